"""Numbers to a reading: the frozen models that score a lyric, and the heads that read them."""
