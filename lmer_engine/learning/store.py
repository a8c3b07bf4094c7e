"""Model versions and the last tally, in SQLite, where each change is whole or not made."""

import sqlite3
import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile

from lmer_engine.errors import LmerError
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
    votes: int = 0
    last_vote_at: int = 0
    step: float = 1.0
    reference_score: float | None = None
    held_out_score: float | None = None
    rival_score: float | None = None
    heads: Heads | None = None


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
        try:
            return Heads.from_bytes(self.version(number)["heads"])
        except (ValueError, EOFError, BadZipFile, zlib.error) as error:
            raise LmerError(
                f"Model version {number} is damaged. Run `lmer model rollback`."
            ) from error

    def version(self, number: int) -> sqlite3.Row:
        return MODELS.read("SELECT * FROM versions WHERE number = ?", number)[0]

    def versions(self) -> list[sqlite3.Row]:
        """Oldest first, without their heads."""
        return MODELS.read(
            """SELECT number, made_at, shipped, reason, votes, reference_score, held_out_score,
                rival_score, heads NOT NULL AS promoted
            FROM versions ORDER BY number"""
        )

    def record(self, verdicts: Sequence[Verdict], withdrawals: str, state: State) -> None:
        """Add versions. The one that has heads serves, or else the one that ``state`` names."""
        serving = state.serving
        with MODELS.transaction() as sql:
            for verdict in verdicts:
                heads = verdict.heads and verdict.heads.to_bytes()
                facts = {"shipped": self.shipped, "withdrawals": withdrawals, "heads": heads}
                [(number,)] = sql.execute(
                    """INSERT INTO versions VALUES (NULL, strftime('%s'), :shipped, :reason, :votes,
                        :last_vote_at, :withdrawals, :step, :reference_score, :held_out_score,
                        :rival_score, :heads) RETURNING number""",
                    vars(verdict) | facts,
                )
                serving = number if heads else serving
            sql.execute(
                "UPDATE state SET serving = ?, rolled_back = ?, trained_on = ?",
                (serving, state.rolled_back, state.trained_on),
            )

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
