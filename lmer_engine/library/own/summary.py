"""What a scan reports."""

import sqlite3
from typing import NamedTuple

from lmer_engine.library.own.database import LIBRARY
from lmer_engine.results import Result

_SKIPPED = """
SELECT * FROM (
    SELECT path, NULL AS row, problem, 0 AS serial FROM files WHERE problem NOT NULL
    UNION ALL
    SELECT path, iif(in_table, iif(artist = '', '', artist || ' - ') || title, NULL),
        problem, serial
    FROM outcomes WHERE problem NOT NULL
) {} ORDER BY path, serial"""


class Step(NamedTuple):
    """How far a scan has come."""

    doing: str
    done: int = 0
    total: int | None = None
    analysed: int = 0


class Skipped(Result):
    path: str
    row: str | None = None
    """Which row, if the file is a table and the rest of it was read."""
    reason: str


class Summary(Result):
    songs: int
    """In the whole library, counting each copy of a song."""
    read: int
    """The files that were new or had changed."""
    analysed: int
    """The lyrics in those that had not been seen before."""
    moved: int
    removed: int
    skipped: list[Skipped]
    notices: list[str]
    """Such as that a drive seems to be unplugged."""


def shown(path: bytes) -> str:
    """A path as valid Unicode, which JSON and terminals need."""
    return path.decode(errors="replace")


def outdated_notice(vector_version: str) -> str | None:
    """What to tell a user whose library has songs that must be read again."""
    ((songs, outdated),) = LIBRARY.read(
        "SELECT count(*), sum(vector_version != ?) FROM outcomes WHERE problem IS NULL",
        vector_version,
    )
    if not outdated:
        return None
    return (
        f"Another version of the model read {outdated:,} of the library's {songs:,} songs, "
        "which are left out until `lmer library add` reads them again (with --fetch, if "
        "their lyrics came from LRCLIB)."
    )


def all_skipped() -> list[Skipped]:
    return _as_skipped(LIBRARY.read(_SKIPPED.format("")))


def skipped_among_found(sql: sqlite3.Connection) -> list[Skipped]:
    query = _SKIPPED.format("WHERE path IN (SELECT path FROM found)")
    return _as_skipped(sql.execute(query).fetchall())


def _as_skipped(rows: list[sqlite3.Row]) -> list[Skipped]:
    return [Skipped(path=shown(row["path"]), row=row["row"], reason=row["problem"]) for row in rows]
