"""The synonym table for Ogino and Yamashita's method, so that a study needs no WordNet."""

from collections import defaultdict
from pathlib import Path

from lmer_engine.features.lexicon import tsv_rows
from lmer_engine.model_files import WORDS_FILE
from lmer_engine.training.wordnet import Sense, WordNet

REPRESENTATIVES_FILE = Path("lexicon/representatives.tsv")

# "wan" is the first half of "wanna".
_AUXILIARIES = ("be", "have", "do", "get", "wan")


def build_representatives(out: Path) -> None:
    """Write the table for the words in the models folder ``out``.

    A verb is intransitive if either of its two commonest senses can be. Words merge when they
    share that sense, or are adjectives of one cluster.
    """
    words = [row[0] for row in tsv_rows(out / WORDS_FILE)]
    lines = ["word\tpart\trepresentative"]
    for part in ("adj", "verb"):
        wordnet = WordNet(part)
        groups: dict[Sense, dict[str, str]] = defaultdict(dict)
        for word in words:
            base = wordnet.base_form(word)
            common = [s for s in wordnet.senses(word)[:2] if part == "adj" or s.intransitive]
            if base and common and base not in _AUXILIARIES:
                groups[common[0].head or common[0]][word] = base
        for sense, bases in groups.items():
            # Name the group after a word that lyrics use, if its sense has one.
            name = next((word for word in sense.words if word in bases.values()), sense.words[0])
            lines += [f"{word}\t{part}\t{name}" for word in bases]
    (out / REPRESENTATIVES_FILE).write_text("\n".join(lines) + "\n", encoding="utf-8")
