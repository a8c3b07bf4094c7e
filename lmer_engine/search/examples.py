"""A request that gives an example in place of a mood: "songs like Adele"."""

import re
import zlib
from dataclasses import dataclass

import numpy as np

from lmer_engine.library.songs import SongTable
from lmer_engine.search.limits import Limit
from lmer_engine.search.names import LONGEST_NAME
from lmer_engine.search.phrasing import MUSIC
from lmer_engine.search.understanding import Request
from lmer_engine.search.wish import TIGHT, Wish

_LIKE = re.compile(
    rf"(?:(?:i want|give me|play|find|some|more|something|anything|that|{MUSIC.pattern})\s+)*"
    r"(?:(?:sounds?|feels?)\s+)?(?:like|similar to)\s+(\S.*)",
    re.IGNORECASE,
)


def example_name(request: str) -> str | None:
    """What may be the name of a song or an artist, if the request says nothing else.

    >>> example_name("More songs like Low Tide by Ana"), example_name("I like rain")
    ('Low Tide by Ana', None)
    """
    found = len(request) <= LONGEST_NAME and _LIKE.fullmatch(request.strip())
    return found[1] if found else None


@dataclass(frozen=True)
class Example:
    name: str
    songs: SongTable

    def request(self, among: SongTable) -> Request:
        """A wish for other songs that feel as these do on average."""
        wish = Wish(
            point=self.songs.points.mean(axis=0, dtype=float),
            quadrants=self.songs.probabilities.mean(axis=0, dtype=float),
            moods=self.songs.moods.mean(axis=0, dtype=float),
            pull=TIGHT,
        )
        others = np.full(len(among), True)
        others[[among.rows[key] for key in self.songs.ids if key in among.rows]] = False
        limit = Limit("artist", f"like {self.name}", others, 0, 0)
        return Request(wish, [limit], topics=[], seed=zlib.crc32(self.name.encode()))
