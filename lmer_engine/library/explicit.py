"""Which songs hold slurs or strong language."""

import re
from functools import cache, lru_cache

from lmer_engine.features.lexicon import Lexicon
from lmer_engine.lyrics import words_of
from lmer_engine.masking import mask_slurs

# Mild oaths, such as "damn" and "hell", are sung on daytime radio and do not count.
_STRONG = re.compile(
    r"fuck|\b(?:mutha|motha|mother)f[uo][ck]|\b(?:fuk|fck|phuck|fucc)"
    r"|\b(?:bull|horse|dip|ape|bat)?shit(?!ake)|\bcunt|\btwats?\b|\bwank(?:er|ing)?s?\b"
    r"|\b(?:ass|arse)holes?\b|\bcocksuck|\bdick(?:head|s\b)|\bblow ?jobs?\b|\bjizz|\btitt(?:y|ies)"
    r"|\btits\b|\bpuss(?:y|ies)\b(?!\W?(?:cat|willow|foot))"
    r"|\b(?:my|his|your|yo|ya|a|that|this|the|big|suck\w*) dick\b(?! (?:clark|tracy|van))"
    r"|\b(?:my|his|your|suck\w*) cock\b"
    # Starred out on the page, but still sung.
    r"|\b(?:mother|mutha)?f(?:\*{2,}|\*+c?k|u\*+)|\bsh?\*+t\b|\bb\*+t?c?h|\bn\*+g*(?:a|er)"
)
# Far more often sung as syllables than said of a person. These count only where a noun stands.
_SYLLABLE = re.compile(
    r"(\b(?:a|an|my|your|ya|his|you|that|this|the|no|another|every) (?:\w+ )?)?\b(?:ho|wop)\b"
)
# These do not make a song explicit, but are too stark to give as the reason for choosing it.
_GRAPHIC = re.compile(r"rap(?:e[sd]?|ing|ists?)|porn\w*|molest\w*|incest\w*|horny")


def is_explicit(text: str) -> bool:
    """Whether a text holds a slur or strong language.

    >>> is_explicit("This is bullshit"), is_explicit("Damn, ho ho ho, a pussycat")
    (True, False)
    """
    text = _SYLLABLE.sub(lambda sung: sung[0] if sung[1] else "", text.lower())
    return bool(_STRONG.search(text)) or any(
        # Masking is slow, so a line is read whole only if one of its words might be a slur.
        any(map(_may_be_slur, words_of(line))) and mask_slurs(line) != line
        for line in set(text.splitlines())
    )


def is_rude_word(word: str) -> bool:
    """Whether a word is unfit to be shown alone, where no phrase gives it an innocent sense."""
    return (
        word in _oaths()
        or _may_be_slur(word)
        or bool(_GRAPHIC.fullmatch(word) or _STRONG.search(word))
    )


@lru_cache(maxsize=50_000)
def _may_be_slur(word: str) -> bool:
    return mask_slurs(word) != word


@cache
def _oaths() -> frozenset[str]:
    return Lexicon.load().words_tagged("swear") | Lexicon.load().words_tagged("slur")
