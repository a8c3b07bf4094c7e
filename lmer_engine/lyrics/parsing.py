"""Pasted text to a Lyric."""

from lmer_engine.lyrics.characters import plain_characters
from lmer_engine.lyrics.cleaning import clean
from lmer_engine.lyrics.limits import MAX_CHARACTERS, check_length
from lmer_engine.lyrics.lyric import Lyric
from lmer_engine.lyrics.refusals import check_readable
from lmer_engine.lyrics.structure import sections_of

_MAX_PASSES = 6


def parse_lyric(text: str, title: str | None = None) -> Lyric:
    r"""Clean a text and find its sections, refusing it only if it is too long.

    >>> parse_lyric("[Chorus: Ana]\nRow me home (x2)\n3Embed").sections
    (Section(kind='chorus', lines=('Row me home', 'Row me home')),)
    """
    check_length(text)
    title = " ".join(plain_characters(title[:MAX_CHARACTERS]).split()) or None if title else None
    lyric = Lyric(sections_of(clean(text)), title)
    # One wrapping can hide another, so clean until nothing more comes off.
    for _ in range(_MAX_PASSES):
        if lyric.lines == _written_lines(text) or len(text := lyric.text) > MAX_CHARACTERS:
            break
        blocks = clean(text)
        if lyric.lines != tuple(line for block in blocks for line in block.lines):
            lyric = Lyric(sections_of(blocks), title)
    return lyric


def _written_lines(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split("\n"))))


def read_lyric(text: str, title: str | None = None) -> Lyric:
    """As ``parse_lyric``, but raise ``LmerError`` unless the text is an English lyric."""
    lyric = parse_lyric(text, title)
    check_readable(lyric, text)
    return lyric
