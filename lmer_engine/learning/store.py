"""Model versions and the last tally, in SQLite, where each change is whole or not made."""

import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from lmer_engine.model.heads import Heads
from lmer_engine.results import CommunityReading, VoteSummary
from lmer_engine.storing import DataFile, migrations_in

MODELS = DataFile("models.sqlite3", migrations_in(Path(__file__).with_name("migrations")))


class State(NamedTuple):
    serving: int = 0
    made_at: int = 0
    """Tells this version from another of its number, as after a restore."""
    rolled_back: bool = False
    trained_on: str = ""
    tally: int = 0


@dataclass(frozen=True)
class Verdict:
    """What a retraining found. It has heads only if they are to serve."""

    reason: str
    step: float = 1.0
    reference_score: float | None = None
    held_out_score: float | None = None
    rival_score: float | None = None
    heads: Heads | None = None


@dataclass(frozen=True)
class Basis:
    """The votes that a retraining read."""

    votes: int
    last_vote_at: int
    withdrawals: str
    digest: str


class SongTally(NamedTuple):
    voters: int
    disagreement: float
    reading: CommunityReading | None


@dataclass(frozen=True, eq=False)
class Tally:
    """It is compared by identity, so a cache can be keyed on it."""

    songs: Mapping[str, SongTally]


@dataclass(frozen=True)
class LearntStore:
    shipped: str
    """Only versions that were fitted beside this shipped model can serve."""

    def state(self) -> State:
        rows = MODELS.read(
            """SELECT ifnull(number, 0), ifnull(made_at, 0), rolled_back, trained_on, tally
            FROM state LEFT JOIN versions ON number = serving AND shipped = ?""",
            self.shipped,
        )
        return State(*rows[0]) if rows else State()

    def heads(self, number: int) -> Heads:
        return Heads.from_bytes(self.version(number)["heads"])

    def version(self, number: int) -> sqlite3.Row:
        return MODELS.read("SELECT * FROM versions WHERE number = ?", number)[0]

    def versions(self) -> list[sqlite3.Row]:
        """Oldest first, without their heads."""
        return MODELS.read(
            """SELECT number, made_at, shipped, reason, votes, reference_score, held_out_score,
                rival_score, heads NOT NULL AS promoted
            FROM versions ORDER BY number"""
        )

    def record(self, verdict: Verdict, basis: Basis, otherwise: int) -> int:
        """Add a version, which serves if it has heads. If it has none, ``otherwise`` serves."""
        heads = verdict.heads and verdict.heads.to_bytes()
        with MODELS.transaction() as sql:
            [(number,)] = sql.execute(
                """INSERT INTO versions VALUES (NULL, strftime('%s'), :shipped, :reason, :votes,
                    :last_vote_at, :withdrawals, :step, :reference_score, :held_out_score,
                    :rival_score, :heads) RETURNING number""",
                {**vars(verdict), **vars(basis), "shipped": self.shipped, "heads": heads},
            )
            sql.execute(
                "UPDATE state SET serving = ?, rolled_back = 0, trained_on = ?",
                (number if heads else otherwise, basis.digest),
            )
        return int(number)

    def roll_back_to(self, number: int) -> None:
        with MODELS.transaction() as sql:
            sql.execute("UPDATE state SET serving = ?, rolled_back = 1", (number,))

    def keep_tally(self, songs: Mapping[str, SongTally], summary: VoteSummary) -> None:
        rows = (
            (key, voters, disagreement, reading and reading.model_dump_json())
            for key, (voters, disagreement, reading) in songs.items()
        )
        with MODELS.transaction() as sql:
            sql.execute("DELETE FROM songs")
            sql.executemany("INSERT INTO songs VALUES (?, ?, ?, ?)", rows)
            sql.execute(
                "UPDATE state SET tally = random(), summary = ?", (summary.model_dump_json(),)
            )

    def tally(self) -> Tally:
        return Tally(
            {
                key: SongTally(
                    voters, disagreement, reading and CommunityReading.model_validate_json(reading)
                )
                for key, voters, disagreement, reading in MODELS.read("SELECT * FROM songs")
            }
        )

    def summary(self) -> VoteSummary:
        rows = MODELS.read("SELECT summary FROM state")
        return VoteSummary.model_validate_json(rows[0]["summary"] if rows else "{}")
