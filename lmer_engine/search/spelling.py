"""Mends typing mistakes in a request, and leaves rare words alone."""

import re
from collections.abc import Iterable

from rapidfuzz import process
from rapidfuzz.distance import OSA

from lmer_engine.search.terms import meanings

# From this length on, a word may have two mistakes.
LONG_WORD = 8
_ENDINGS = re.compile(r"(?:'s|s|es|ed|d|ing|ly|y|er|est|ish|ness)$")


class Speller:
    def __init__(self, known: Iterable[str], common: Iterable[str]) -> None:
        """``known`` words are never changed. A mistake is mended to a mood word or a common one."""
        terms = [word for term in meanings() for word in term.split() if word.isalpha()]
        self._targets = list(dict.fromkeys([*terms, *common]))
        self._known = {*known, *self._targets}

    def knows(self, word: str) -> bool:
        stem = _ENDINGS.sub("", word)
        roots = (root for root in (stem, f"{stem}e") if len(root) > 3 and stem != word)
        return word in self._known or not self._known.isdisjoint(roots)

    def mend(self, word: str) -> str:
        """The word that was meant.

        >>> speller = Speller(known=["rake"], common=["raged"])
        >>> [speller.mend(word) for word in ("hapy", "saaaad", "nostalgik", "raked")]
        ['happy', 'sad', 'nostalgic', 'raked']
        """
        if not word.isalpha() or word in self._known:
            return word
        for held in (r"\1", r"\1\1"):
            if (short := re.sub(r"(.)\1{2,}", held, word)) in self._known:
                return short
        if self.knows(word):
            return word
        near = process.extract(
            short, self._targets, scorer=OSA.distance, score_cutoff=1 + (len(short) >= LONG_WORD)
        )
        # In a short word, any slip but a swap could as well be another word.
        return next(
            (
                target
                for target, *_ in near
                if target[0] == short[0] and (len(short) > 3 or sorted(target) == sorted(short))
            ),
            word,
        )
