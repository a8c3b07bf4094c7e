"""The voters whom the operator has blocked. Their votes stay, and count for nothing."""

from bot.store.database import Database

# Learning watches this value, and drops what it took from votes that no longer count.
MARK_FORGOTTEN = "REPLACE INTO meta VALUES ('last_forgotten', random())"


class Blocks:
    """A ``voter`` is the keyed hash of a user's id."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def add(self, voter: str) -> bool:
        """False if they were blocked already."""
        return await self._change("INSERT OR IGNORE INTO blocked VALUES (?)", voter)

    async def remove(self, voter: str) -> bool:
        """False if they were not blocked."""
        return await self._change("DELETE FROM blocked WHERE voter = ?", voter)

    async def holds(self, voter: str) -> bool:
        return bool(await self._database.read("SELECT 1 FROM blocked WHERE voter = ?", voter))

    async def listing(self) -> dict[str, int]:
        """Each blocked voter's number of votes, the latest block first."""
        rows = await self._database.read(
            """SELECT voter, (SELECT count(*) FROM votes WHERE votes.voter = blocked.voter)
            FROM blocked ORDER BY rowid DESC"""
        )
        return {voter: votes for voter, votes in rows}  # noqa: C416 (rows are not typed as pairs)

    async def _change(self, statement: str, voter: str) -> bool:
        async with self._database.transaction() as sql:
            changed = (await sql.execute(statement, (voter,))).rowcount > 0
            has_voted = "SELECT 1 FROM votes WHERE voter = ? LIMIT 1"
            if changed and await sql.execute_fetchall(has_voted, (voter,)):
                await sql.execute(MARK_FORGOTTEN)
        return changed
