"""A reader for WordNet's database files, as Debian's ``wordnet-base`` installs them.

NLTK's own reader needs a ``lexnames`` file, which that package leaves out.
"""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from lmer_engine.errors import LmerError

PARTS = ("noun", "verb", "adj", "adv")

# WordNet's rules for undoing regular inflection, as (ending, replacement).
_ENDINGS = {
    "noun": [("s", ""), ("es", ""), ("ies", "y")],
    "verb": [
        ("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", ""),
    ],
    "adj": [("er", "e"), ("er", ""), ("est", "e"), ("est", "")],
    "adv": [],
}  # fmt: skip

# The sentence frames with no object, such as "Somebody ----s" and "Something is ----ing PP".
_INTRANSITIVE_FRAMES = {1, 2, 3, 4, 22, 23}


@dataclass(frozen=True)
class Sense:
    """One meaning, with the words that share it."""

    words: tuple[str, ...]
    intransitive: bool
    head: "Sense | None"
    """For an adjective on the edge of a cluster, the sense at its centre."""


class WordNet:
    """The senses of one part of speech. ``WNSEARCHDIR`` names the folder, as it does for ``wn``."""

    def __init__(self, part: str) -> None:
        folder = Path(os.environ.get("WNSEARCHDIR", "/usr/share/wordnet"))
        if not (folder / f"data.{part}").is_file():
            raise LmerError(
                f"WordNet is not in {folder}. Install wordnet-base, or set WNSEARCHDIR."
            )
        self._part = part
        self._data = {line[:8]: line for line in _entries(folder / f"data.{part}")}
        index = map(str.split, _entries(folder / f"index.{part}"))
        self._offsets = {fields[0]: fields[-int(fields[2]) :] for fields in index}
        irregular = map(str.split, _entries(folder / f"{part}.exc"))
        self._irregular = {fields[0]: fields[1:] for fields in irregular}

    def base_form(self, word: str) -> str | None:
        """The dictionary form of a word, or None if it is not of this part of speech."""
        regular = [
            word.removesuffix(old) + new for old, new in _ENDINGS[self._part] if word.endswith(old)
        ]
        candidates = (*self._irregular.get(word, ()), word, *regular)
        return next((base for base in candidates if base in self._offsets), None)

    def senses(self, word: str) -> list[Sense]:
        """A word's meanings, commonest first."""
        base = self.base_form(word)
        return [self._sense(offset) for offset in self._offsets[base]] if base else []

    def _sense(self, offset: str) -> Sense:
        record = self._data[offset].partition("|")[0]
        fields = record.split()
        words = fields[4 : 4 + 2 * int(fields[3], 16) : 2]
        frames = {int(frame) for frame in re.findall(r"\+ (\d\d) \w\w\b", record)}
        return Sense(
            # An adjective may carry its position, as in "afraid(p)".
            words=tuple(word.partition("(")[0].lower() for word in words),
            intransitive=bool(frames & _INTRANSITIVE_FRAMES),
            head=self._sense(fields[fields.index("&") + 1]) if fields[2] == "s" else None,
        )


def _entries(path: Path) -> list[str]:
    # Each file opens with its licence, on indented lines.
    return [line for line in path.read_text("utf-8").splitlines() if not line.startswith(" ")]
