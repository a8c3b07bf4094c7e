"""The SQLite file: opening it, migrating it, and transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import aiosqlite

from lmer_engine.migrating import pending_scripts

MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))


class Database:
    """Reads have their own connection, so they see only what is committed and never queue."""

    def __init__(self, writer: aiosqlite.Connection, reader: aiosqlite.Connection) -> None:
        self._writer = writer
        self._reader = reader
        self._writing = asyncio.Lock()

    async def read(self, query: str, *parameters: object) -> Sequence[sqlite3.Row]:
        return list(await self._reader.execute_fetchall(query, parameters))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        """Changes that are all on disk when the block ends, or not made at all."""
        async with self._writing:
            try:
                await self._writer.execute("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise

    async def empty_log(self) -> None:
        """Deleted rows linger in the write-ahead log until it is emptied."""
        async with self._writing:
            await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def rebuild(self) -> None:
        """Write the file afresh. This takes time in proportion to its size, and writes wait."""
        async with self._writing:
            await self._writer.execute("VACUUM")

    async def recall(self, name: str) -> str | None:
        rows = await self.read("SELECT value FROM meta WHERE name = ?", name)
        return rows[0]["value"] if rows else None

    async def remember(self, name: str, value: str) -> None:
        async with self.transaction() as sql:
            await sql.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (name, value))


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    # Made here so that only its owner can read it. SQLite gives its logs the same mode.
    with suppress(FileExistsError):
        await asyncio.to_thread(path.touch, mode=0o600, exist_ok=False)
    async with (
        aiosqlite.connect(path, isolation_level=None) as writer,
        aiosqlite.connect(path, isolation_level=None) as reader,
    ):
        reader.row_factory = sqlite3.Row
        [(version,)] = await writer.execute_fetchall("PRAGMA user_version")
        scripts = pending_scripts(path, version, MIGRATIONS)
        for setting in (
            "journal_mode=WAL",
            "synchronous=FULL",
            "secure_delete=ON",
            "foreign_keys=ON",
        ):
            await writer.execute_fetchall(f"PRAGMA {setting}")
        for script in scripts:
            await writer.executescript(script)
        yield Database(writer, reader)
