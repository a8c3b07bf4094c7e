"""What counts as a word."""

import re

WORD = re.compile(r"[^\W_]+(?:'[^\W_]+)*")


def words_of(text: str) -> tuple[str, ...]:
    """The lower-case words of cleaned text.

    >>> words_of("Don't stop, we're DANCIN' (oh-oh)")
    ("don't", 'stop', "we're", 'dancin', 'oh', 'oh')
    """
    return tuple(WORD.findall(text.lower()))
