"""Numbered SQL files, which bring an SQLite database up to date."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path

from lmer_engine.data_folder import COPIES, drop_expired_copies, scratch_in
from lmer_engine.sqlite_files import PATIENCE, StorageError, flush, make_private, reading, snapshot


def format_of(sql: sqlite3.Connection, name: str, migrations: Sequence[Path]) -> int:
    """How many migrations a database has had. Raises LmerError if that is more than there are."""
    version: int = sql.execute("PRAGMA user_version").fetchone()[0]
    if version > len(migrations):
        raise StorageError(
            f"{name} was written by a newer release (format {version}; this one knows up to "
            f"{len(migrations)}), so it is left untouched: upgrade lmer."
        )
    return version


def migrate(path: Path, migrations: Sequence[Path]) -> None:
    """Make a database, or copy it and bring it up to date, wholly or not at all."""
    make_private(path)
    with reading(path) as sql:
        if format_of(sql, path.name, migrations) == len(migrations):
            return
    with closing(sqlite3.connect(path, timeout=PATIENCE, isolation_level=None)) as sql:
        sql.execute("PRAGMA secure_delete=ON")
        sql.execute("BEGIN IMMEDIATE")
        # Asked again under the lock, since another process may have got there first.
        version = format_of(sql, path.name, migrations)
        if 0 < version < len(migrations):
            _keep_copy(path, version)
        apply(sql, migrations[version:])
        sql.execute(f"PRAGMA user_version = {len(migrations)}")
        sql.execute("COMMIT")
    with suppress(PermissionError):  # Only its owner may.
        path.chmod(0o600)  # The first release let others read songs.sqlite3.


def apply(sql: sqlite3.Connection, migrations: Sequence[Path]) -> None:
    # One by one, since executescript would end the transaction.
    for migration in migrations:
        for statement in _statements(migration.read_text(encoding="utf-8")):
            sql.execute(statement)


def _statements(script: str) -> Iterator[str]:
    statement = ""
    for piece in script.split(";"):
        statement += f"{piece};"
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
    yield statement


def _keep_copy(path: Path, version: int) -> None:
    drop_expired_copies(path.parent)
    copy = path.parent / COPIES / f"{path.stem}.format-{version}{path.suffix}"
    with scratch_in(copy.parent) as scratch:
        snapshot(path, scratch / path.name)
        (scratch / path.name).replace(copy)
    flush(copy.parent)
