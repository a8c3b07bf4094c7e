"""How much text is read."""

from lmer_engine.errors import LmerError

# Repeats are written out only while the lyric stays under this too, so work stays linear.
MAX_CHARACTERS = 50_000


def check_length(text: str) -> None:
    if len(text) > MAX_CHARACTERS:
        raise LmerError(
            f"That is {len(text):,} characters, and I read at most {MAX_CHARACTERS:,}. "
            "Send one song at a time."
        )
