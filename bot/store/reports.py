"""Members' reports: the one text of theirs that is stored."""

from datetime import timedelta

from cachetools import TTLCache
from discord.utils import utcnow

from bot.store.database import Database
from bot.store.hashing import Hasher
from bot.store.records import Report
from lmer_engine import LmerError

KEPT_FOR = timedelta(days=30)
MOST_AN_HOUR = 3
MOST_OPEN = 10

_SELECT = "SELECT number, text, song, song_id, made_at FROM reports"


class Reports:
    def __init__(self, database: Database, hasher: Hasher) -> None:
        self._database = database
        self._hash = hasher
        # Apart from the table, so that deleting one's reports does not reset the limit.
        self._sent_lately: TTLCache[str, int] = TTLCache(
            100_000, 3600, timer=lambda: utcnow().timestamp()
        )

    async def add(self, user_id: int, text: str, song: str | None, song_id: str | None) -> int:
        """Store a report and return its number. Raises LmerError if the user has sent too many."""
        reporter = self._hash("user", user_id)
        async with self._database.transaction() as sql:
            sent = self._sent_lately.get(reporter, 0)
            if sent >= MOST_AN_HOUR:
                raise LmerError(f"You have just sent {sent} reports. Send this one in an hour.")
            rows = await sql.execute_fetchall(
                """INSERT INTO reports (reporter, text, song, song_id, made_at)
                SELECT ?, ?, ?, ?, ? WHERE (SELECT count(*) FROM reports WHERE reporter = ?) < ?
                RETURNING number""",
                (reporter, text, song, song_id, int(utcnow().timestamp()), reporter, MOST_OPEN),
            )
            if not rows:
                raise LmerError(
                    f"You have {MOST_OPEN} reports waiting. Send this one once they have been read."
                )
            self._sent_lately[reporter] = sent + 1
        [(number,)] = rows
        return int(number)

    async def count(self) -> int:
        return int((await self._database.read("SELECT count(*) FROM reports"))[0][0])

    async def waiting(self, start: int = 0, limit: int = -1) -> list[Report]:
        """The open reports from this number on, oldest first."""
        return await self._read("WHERE number >= ? ORDER BY number LIMIT ?", start, limit)

    async def sent_by(self, user_id: int) -> list[Report]:
        return await self._read("WHERE reporter = ? ORDER BY number", self._hash("user", user_id))

    async def sender_of(self, number: int) -> str:
        """The keyed hash of whoever sent a report."""
        rows = await self._database.read("SELECT reporter FROM reports WHERE number = ?", number)
        if not rows:
            raise LmerError(f"Report {number} is not open. List the reports to see which are.")
        return str(rows[0]["reporter"])

    async def close(self, number: int) -> bool:
        """Delete a report. False if it was not open."""
        async with self._database.transaction() as sql:
            deleted = await sql.execute("DELETE FROM reports WHERE number = ?", (number,))
        return deleted.rowcount > 0

    async def drop_expired(self) -> None:
        self._sent_lately.expire()
        async with self._database.transaction() as sql:
            await sql.execute(
                "DELETE FROM reports WHERE made_at <= ?", ((utcnow() - KEPT_FOR).timestamp(),)
            )

    async def _read(self, condition: str, *parameters: object) -> list[Report]:
        rows = await self._database.read(f"{_SELECT} {condition}", *parameters)
        return [Report.model_validate(dict(row)) for row in rows]
