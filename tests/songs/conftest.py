from tests.loopback_lrclib import lrclib  # noqa: F401
