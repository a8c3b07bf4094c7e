"""The SQLite file: opening it, migrating it, and transactions."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

import aiosqlite

from lmer_engine.data_folder import drop_automatic_copies, drop_expired_copies, in_use
from lmer_engine.migrating import migrate
from lmer_engine.sqlite_files import storage_faults
from lmer_engine.storing import migrations_in

MIGRATIONS = migrations_in(Path(__file__).with_name("migrations"))
# The name under which the digest of the commands that Discord has is remembered.
SYNCED_COMMANDS = "commands"

_SECONDS_IN_LINE = 10


class Database:
    """Reads have their own connection, so they see only what is committed and never queue."""

    def __init__(
        self, path: Path, writer: aiosqlite.Connection, reader: aiosqlite.Connection
    ) -> None:
        self.path = path
        self._writer = writer
        self._reader = reader
        self._writing = asyncio.Lock()

    async def read(self, query: str, *parameters: object) -> Sequence[sqlite3.Row]:
        return list(await self._reader.execute_fetchall(query, parameters))

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        """Changes that are all on disk when the block ends, or not made at all."""
        async with self._turn():
            try:
                await self._writer.execute("BEGIN IMMEDIATE")
                yield self._writer
                await self._writer.commit()
            except BaseException:
                await self._writer.rollback()
                raise

    async def empty_log(self) -> None:
        """Deleted rows linger in the write-ahead log until it is emptied."""
        async with self._turn():
            await self._writer.execute_fetchall("PRAGMA wal_checkpoint(TRUNCATE)")

    async def rebuild(self) -> None:
        """Write the file afresh. This takes time in proportion to its size, and writes wait."""
        async with self._turn():
            await self._writer.execute("VACUUM")

    @asynccontextmanager
    async def _turn(self) -> AsyncIterator[None]:
        """Raises TimeoutError, or each waiting writer would sit out another's lock in turn."""
        async with asyncio.timeout(_SECONDS_IN_LINE):
            await self._writing.acquire()
        try:
            yield
        finally:
            self._writing.release()

    async def drop_copies(self) -> None:
        """What is deleted here lingers in the copies kept before a migration or a restore."""
        await asyncio.to_thread(drop_automatic_copies, self.path.parent)

    async def expire_copies(self) -> None:
        await asyncio.to_thread(drop_expired_copies, self.path.parent)

    async def recall(self, name: str) -> str | None:
        rows = await self.read("SELECT value FROM meta WHERE name = ?", name)
        return rows[0]["value"] if rows else None

    async def remember(self, name: str, value: str) -> None:
        async with self.transaction() as sql:
            await sql.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (name, value))


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Makes or migrates the file, and keeps a restore out of its folder while it is open."""
    async with AsyncExitStack() as stack:
        with storage_faults(path.name):
            stack.enter_context(in_use(path.parent))
            await asyncio.to_thread(migrate, path, MIGRATIONS)
            writer = await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None))
            reader = await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None))
            reader.row_factory = sqlite3.Row
            for setting in (
                "journal_mode=WAL",
                "synchronous=FULL",
                "secure_delete=ON",
                "foreign_keys=ON",
            ):
                await writer.execute_fetchall(f"PRAGMA {setting}")
        yield Database(path, writer, reader)
