"""The votes that count, as arrays. The bot writes their database, and this only reads it."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, fields
from typing import Self

import numpy as np
from numpy.typing import NDArray

from lmer_engine.emotions import MOODS, QUADRANTS
from lmer_engine.errors import LmerError
from lmer_engine.model.scores import Floats, Ints
from lmer_engine.paths import data_dir
from lmer_engine.sqlite_files import reading, storage_faults

VOTES_FILE = "bot.sqlite3"
# A known song's key among the lyrics is this and then its id.
SONG_KEY = "song-"
BLIND = -1

_QUADRANT_NUMBERS = {None: BLIND} | {name: number for number, name in enumerate(QUADRANTS)}
_COUNTED = """FROM votes JOIN lyrics ON key = lyric WHERE voter NOT IN (SELECT voter FROM blocked)
    AND (source = 'song' OR NOT EXISTS
        (SELECT 1 FROM meta WHERE name = 'learn_from_pastes' AND value = '0'))"""


@dataclass(frozen=True)
class Ballots:
    """One row a vote. Voters, servers and lyrics are numbered from 0."""

    voters: Ints
    servers: Ints
    """All the votes cast outside servers count as one server's."""
    lyrics: Ints
    quadrants: Ints
    shown: Ints
    """The quadrant that the voter had seen, or ``BLIND``."""
    points: Floats
    """NaN where not given."""
    moods: NDArray[np.bool_]
    times: Ints

    def __len__(self) -> int:
        return len(self.voters)

    def __getitem__(self, rows: NDArray[np.bool_]) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    def totals(self, weights: Floats, lyric_count: int) -> Floats:
        """The weight that each lyric has for each quadrant."""
        cells = self.lyrics * len(QUADRANTS) + self.quadrants
        sums = np.bincount(cells, weights, lyric_count * len(QUADRANTS))
        return sums.astype(float).reshape(-1, len(QUADRANTS))

    def mean_points(self, weights: Floats, lyric_count: int) -> tuple[Floats, Floats]:
        """Each lyric's mean valence and arousal, or NaN, and the weight behind each."""
        given = weights[:, None] * ~np.isnan(self.points)
        support, sums = (
            np.column_stack([np.bincount(self.lyrics, axis, lyric_count) for axis in values.T])
            for values in (given, given * np.nan_to_num(self.points))
        )
        return sums / np.where(support > 0, support, np.nan), support.astype(float)


@contextmanager
def vote_database() -> Iterator[sqlite3.Connection]:
    """One unchanging view of the bot's database. Raises LmerError if there is none."""
    path = data_dir() / VOTES_FILE
    with storage_faults(VOTES_FILE):
        if not path.exists():
            raise LmerError(
                f"There are no votes in {data_dir()}. Set LMER_DATA_DIR to the bot's data folder."
            )
        with reading(path) as sql:
            sql.row_factory = sqlite3.Row
            sql.execute("BEGIN")
            if not sql.execute("SELECT 1 FROM sqlite_master WHERE name = 'blocked'").fetchone():
                raise LmerError(f"{VOTES_FILE} is in an older format. Start the bot to update it.")
            yield sql


def counted_votes(sql: sqlite3.Connection, columns: str) -> list[sqlite3.Row]:
    """All but the votes of blocked voters, and those on pastes if the operator turned that off."""
    return sql.execute(f"SELECT {columns} {_COUNTED} ORDER BY lyric, voter").fetchall()


def withdrawals(sql: sqlite3.Connection) -> str:
    """A mark that changes whenever votes are deleted or stop counting."""
    marks = sql.execute(
        """SELECT value FROM meta WHERE name = 'last_forgotten'
            OR (name = 'learn_from_pastes' AND value = '0') ORDER BY name"""
    )
    return " ".join(mark for (mark,) in marks)


def read_ballots(sql: sqlite3.Connection) -> tuple[Ballots, list[str]]:
    """The votes, and each numbered lyric's key."""
    rows = counted_votes(
        sql, "voter, ifnull(server, ''), lyric, quadrant, shown, valence, arousal, moods, voted_at"
    )
    voters, servers, lyrics, quadrants, shown, valences, arousals, moods, times = (
        zip(*rows, strict=True) if rows else [()] * 9
    )
    chosen = np.zeros((len(rows), len(MOODS)), dtype=bool)
    for row, names in enumerate(moods):
        if names:
            chosen[row, [*map(MOODS.index, names.split())]] = True
    ballots = Ballots(
        voters=_numbered(voters),
        servers=_numbered(servers),
        lyrics=_numbered(lyrics),
        quadrants=np.array([_QUADRANT_NUMBERS[name] for name in quadrants], dtype=int),
        shown=np.array([_QUADRANT_NUMBERS[name] for name in shown], dtype=int),
        points=np.array([valences, arousals], dtype=float).T,
        moods=chosen,
        times=np.array(times, dtype=int),
    )
    return ballots, list(dict.fromkeys(lyrics))


def stored_vectors(sql: sqlite3.Connection, vector_version: str) -> Iterator[tuple[str, Floats]]:
    rows = sql.execute("SELECT key, vector FROM lyrics WHERE vector_version = ?", (vector_version,))
    return ((key, np.frombuffer(vector, "<f8")) for key, vector in rows)


def _numbered(keys: Sequence[str]) -> Ints:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys], dtype=int)
