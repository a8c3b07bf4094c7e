"""How likely each common word is to open a line, to close one, or to have a capital inside one."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from lmer_engine.lyrics.words import WORD

TABLE = Path(__file__).with_name("line_edges.tsv")
_WORDS_KEPT = 2500


class Edges(NamedTuple):
    """Log odds ratios against the average word. The defaults are those of a rare word."""

    opens: float = -0.7
    closes: float = 0.9
    capital: float = 1.5


@cache
def line_edges() -> dict[str, Edges]:
    rows = (line.split("\t") for line in TABLE.read_text(encoding="utf-8").splitlines()[1:])
    return {word: Edges(*map(float, numbers)) for word, *numbers in rows}


def count_line_edges(lines: Iterable[str]) -> str:
    """The table's text, counted from lines whose breaks are known."""
    total, opens, closes, capitals = (Counter[str]() for _ in range(4))
    for line in lines:
        words = WORD.findall(line)
        if words and not line.isupper():
            total.update(word.lower() for word in words)
            opens[words[0].lower()] += 1
            closes[words[-1].lower()] += 1
            capitals.update(word.lower() for word in words[1:] if word[0].isupper())
    average = math.log(opens.total() / (total.total() - opens.total()))
    rows = ["word\topens\tcloses\tcapital"]
    for word, count in sorted(total.most_common(_WORDS_KEPT)):
        edges = [
            math.log((n[word] + 0.5) / (count - n[word] + 3)) - average for n in (opens, closes)
        ]
        capital = -math.log((capitals[word] + 0.5) / (count - opens[word] + 5))
        rows.append("\t".join([word, *(f"{number:.1f}" for number in (*edges, capital))]))
    return "\n".join(rows) + "\n"
