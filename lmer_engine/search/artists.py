"""Who sings what, counting each artist of a shared credit."""

import re
from collections import Counter, defaultdict

import numpy as np
from rapidfuzz import fuzz, process

from lmer_engine.errors import LmerError
from lmer_engine.library.entries import name_key
from lmer_engine.library.songs import SongTable
from lmer_engine.model.scores import Ints

_JOINS = re.compile(r", |/| (?:&|\+|and|with|x|vs\.?|feat\.?|ft\.?|featuring) ", re.IGNORECASE)
SURE, NEAR = 85, 70
LONGEST_NAME = 200


class Artists:
    """Artists by their ``name_key``."""

    def __init__(self, songs: SongTable) -> None:
        by_credit = defaultdict(list)
        for row, entry in enumerate(songs.entries):
            by_credit[entry.artist].append(row)
        keys = {credit: name_key(credit) for credit in by_credit}
        self.names = {key: credit for credit, key in keys.items() if key}
        self.rows: dict[str, list[int]] = defaultdict(list)
        self.leads: Ints = np.zeros(len(songs), dtype=int)
        """A number for each song's first artist."""
        numbers: dict[str, int] = {}
        for credit, rows in by_credit.items():
            members = [name for name in _JOINS.split(credit) if self._is_artist(name)]
            for key, name in {name_key(name): name for name in (credit, *members) if name}.items():
                self.names.setdefault(key, name)
                self.rows[key] += rows
            lead = name_key(members[0]) if members else keys[credit]
            self.leads[rows] = numbers.setdefault(lead, len(numbers))
        self.counts = Counter({key: len(rows) for key, rows in self.rows.items()})

    def _is_artist(self, part: str) -> bool:
        """Whether a part of a credit is a name. No part of "Earth, Wind and Fire" is."""
        return name_key(part) in self.names or (
            " " in part and not part.lower().startswith(("the ", "his ", "her "))
        )

    def sure_of(self, name: str) -> str | None:
        """The key of the artist who has this name, give or take a typing mistake."""
        key = name_key(name)
        if key in self.names:
            return key
        near = self._near(key, SURE)
        return near[0] if len(near) == 1 else None

    def named(self, name: str) -> str:
        """As ``sure_of``, but raises LmerError with the nearest names."""
        name = name[:LONGEST_NAME]
        if key := self.sure_of(name):
            return key
        part = re.compile(rf"(?<!\w){re.escape(name.strip())}(?!\w)", re.IGNORECASE)
        holders = [key for key, _ in self.counts.most_common() if part.search(self.names[key])]
        near = dict.fromkeys(
            [*holders[:3], *self._near(name_key(name), NEAR)] if name.strip() else []
        )
        choices = " or ".join(self.names[key] for key in list(near)[:3])
        advice = f"Did you mean {choices}?" if choices else "Check the spelling, or try another."
        if holders and choices:
            raise LmerError(f"I'm not sure which artist you mean. {advice}")
        raise LmerError(f"I have no songs by that artist. {advice}")

    def _near(self, key: str, cutoff: int) -> list[str]:
        found = process.extract(key, self.rows.keys(), scorer=fuzz.ratio, score_cutoff=cutoff)
        return [name for name, *_ in found]
