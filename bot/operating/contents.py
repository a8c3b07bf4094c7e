"""What a data folder holds, and whether that is sound. Nothing here changes a file."""

import re
import sqlite3
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from bot.store.database import MIGRATIONS
from bot.store.hashing import KEY_CHECK, matching_hasher
from bot.store.votes import DATABASE_FILE, KEY_FILE
from lmer_engine.learning.store import MODELS
from lmer_engine.library.own.database import LIBRARY
from lmer_engine.library.store import SONGS
from lmer_engine.library.tagging.record import TAGS
from lmer_engine.migrating import apply, format_of
from lmer_engine.sqlite_files import DamageError, reading, require_owner, storage_faults

FORMATS: dict[str, Sequence[Path]] = {DATABASE_FILE: MIGRATIONS} | {
    file.name: file.migrations for file in (SONGS, MODELS, LIBRARY, TAGS)
}


def is_state(name: str) -> bool:
    """Whether a backup holds a file of this name. Any database counts, so that none is missed.

    >>> [is_state(name) for name in ("bot.key", "new.sqlite3", "../bot.sqlite3", "logins.txt")]
    [True, True, False, False]
    """
    return name == KEY_FILE or bool(re.fullmatch(r"\w[\w .()-]{0,200}\.sqlite3", name))


def databases_in(folder: Path) -> list[Path]:
    with storage_faults("A file"):
        paths = folder.iterdir() if folder.exists() else ()
        return sorted(path for path in paths if is_state(path.name) and path.name != KEY_FILE)


def checked_format(path: Path) -> int:
    """A database's format. Raises LmerError if it is damaged or from a newer release."""
    migrations = FORMATS.get(path.name)
    with storage_faults(path.name), reading(path) as sql:
        version = format_of(sql, path.name, migrations) if migrations else 0
        if sql.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
            raise DamageError(path.name, "it fails SQLite's integrity check")
        if migrations and not _has_tables_of(sql, migrations[:version]):
            raise DamageError(path.name, "its tables are not those that lmer made")
    return version


def _has_tables_of(sql: sqlite3.Connection, migrations: Sequence[Path]) -> bool:
    columns = """SELECT tables.name, columns.name
        FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
        WHERE tables.type = 'table'"""
    found = set(sql.execute(columns))
    if not migrations:
        return not found
    with closing(sqlite3.connect(":memory:")) as model:
        apply(model, migrations)
        return found >= set(model.execute(columns))


def check_key(folder: Path) -> None:
    """Raises LmerError unless the folder's key is that of its votes, if it has any."""
    path, rows = folder / DATABASE_FILE, []
    with storage_faults(path.name):
        if path.exists():
            with reading(path) as sql:
                if format_of(sql, path.name, MIGRATIONS):
                    query = "SELECT value FROM meta WHERE name = ?"
                    rows = sql.execute(query, (KEY_CHECK,)).fetchall()
    matching_hasher(folder / KEY_FILE, rows[0][0] if rows else None)


def check_all(folder: Path) -> None:
    for path in databases_in(folder):
        checked_format(path)
    check_key(folder)


def require_bots_user(folder: Path) -> None:
    require_owner(folder / DATABASE_FILE, folder)
