"""Telling a name or a title from a sung line."""

import re

from lmer_engine.lyrics.words import WORD

ARTIST_AND_TITLE = re.compile(r"\S (?:[\u2013\u2014-]|by) \S")
_SMALL_WORD = re.compile(r"a|an|and|the|of|in|on|to|for|at|by|with|from|or|x|feat|ft|de|van|\d.*")


def is_name(text: str, max_words: int = 8) -> bool:
    """Whether text is short and In Title Case.

    >>> is_name("Ana & the Night Owls"), is_name("Hold me close")
    (True, False)
    """
    words = WORD.findall(text)
    if not 0 < len(words) <= max_words or (text.isupper() and len(words) > 2):
        return False
    return not text.islower() and all(w[0].isupper() or _SMALL_WORD.fullmatch(w) for w in words)
