"""The library's file, and the one turn at changing it."""

import os
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from lmer_engine.sqlite_files import is_busy, make_private
from lmer_engine.storing import DataFile, migrations_in

LIBRARY = DataFile("library.sqlite3", migrations_in(Path(__file__).with_name("migrations")))

# Whether the column ``path`` is ``:top`` or lies below it.
UNDER = "(path = :top OR (path >= :low AND path < :high))"


def path_from(stored: bytes) -> Path:
    return Path(os.fsdecode(stored))


def under(top: Path | str) -> dict[str, bytes]:
    """The parameters of ``UNDER``."""
    path, slash = os.fsencode(top), os.fsencode(os.sep)
    stem = path.removesuffix(slash)
    return {"top": path, "low": stem + slash, "high": stem + bytes([slash[0] + 1])}


@contextmanager
def my_turn(waiting: Callable[[], object]) -> Iterator[sqlite3.Connection]:
    """A connection for one scan or removal, once any other has ended. Readers do not wait.

    The turn is a lock on an empty database, which the system gives back if its holder is killed.
    """
    with LIBRARY.transaction() as sql, _connect_to_lock() as lock:
        while True:
            try:
                lock.executescript("PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE")
                break
            except sqlite3.OperationalError as error:
                if not is_busy(error):
                    raise
                waiting()
        sql.executescript("PRAGMA foreign_keys = ON")
        yield sql
        sql.commit()


def _connect_to_lock() -> closing[sqlite3.Connection]:
    make_private(path := LIBRARY.path.with_suffix(".lock"))
    return closing(sqlite3.connect(path, timeout=0.5))


def commit_change(sql: sqlite3.Connection) -> None:
    """Commit, and let readers know that the songs have changed."""
    sql.execute("UPDATE revision SET number = random() | 1")
    sql.commit()


def drop_unused(sql: sqlite3.Connection) -> None:
    """Forget the readings and LRCLIB's answers that no song has any more."""
    sql.execute(
        "DELETE FROM fetched WHERE name_id NOT IN (SELECT name_id FROM songs WHERE digest IS NULL)"
    )
    sql.execute(
        """DELETE FROM readings WHERE digest NOT IN (
            SELECT digest FROM songs WHERE digest NOT NULL
            UNION ALL SELECT digest FROM fetched WHERE digest NOT NULL)"""
    )


def pages(sql: sqlite3.Connection, table: str) -> Iterator[sqlite3.Row]:
    """A table's rows, a few at a time, so that no lock is held while they are worked on."""
    query = f"SELECT rowid AS place, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 500"  # noqa: S608
    last = 0
    while rows := sql.execute(query, (last,)).fetchall():
        yield from rows
        last = rows[-1]["place"]
