"""``python -m lmer_engine`` is ``lmer``, for a process that cannot count on PATH."""

from lmer_engine.cli import main

if __name__ == "__main__":
    main()
