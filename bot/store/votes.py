"""Votes, and the feature vectors that they are about."""

import sqlite3
import struct
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import datetime, timedelta
from pathlib import Path

from discord.utils import utcnow
from pydantic import BaseModel, ConfigDict, Field

from bot.store.database import Database, open_database
from bot.store.hashing import Hasher, load_hasher
from bot.store.servers import ServerChoices
from lmer_engine import Examination, FeatureVector, LmerError, Song
from lmer_engine.emotions import SCALE, Quadrant

DATABASE_FILE = "bot.sqlite3"
KEY_FILE = "bot.key"
# A known song's key among the lyrics is this and then its id.
SONG_KEY = "song-"

_UNVOTED = "NOT EXISTS (SELECT 1 FROM votes WHERE lyric = lyrics.key)"


class Vote(BaseModel):
    """One person's view of one lyric."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    lyric: str
    quadrant: Quadrant
    valence: float | None = Field(default=None, ge=-SCALE, le=SCALE)
    arousal: float | None = Field(default=None, ge=-SCALE, le=SCALE)
    shown: Quadrant | None
    """The model's answer, which the voter had seen. None for a blind vote."""
    voted_at: datetime = Field(default_factory=utcnow)
    song: str | None = None
    """The name of a known song, filled in when votes are read back."""


class Store:
    """Takes Discord's ids, and writes only keyed hashes of them."""

    def __init__(self, database: Database, hasher: Hasher) -> None:
        self.database = database
        self._hash = hasher

    async def keep_paste(self, examination: Examination, lifetime: timedelta) -> str:
        """Store a pasted lyric's vector so that it can be voted on, and return its key."""
        key = self._hash("paste", examination.fingerprint)
        vector = examination.vector
        async with self.database.transaction() as sql:
            await sql.execute(
                """INSERT INTO lyrics (key, source, vector_version, vector, expires_at)
                VALUES (?, 'paste', ?, ?, ?)
                ON CONFLICT (key) DO UPDATE SET vector_version = excluded.vector_version,
                    vector = excluded.vector, expires_at = excluded.expires_at""",
                (key, vector.version, _packed(vector), int((utcnow() + lifetime).timestamp())),
            )
        return key

    async def keep_song(self, song: Song, vector: FeatureVector) -> None:
        """Store a known song and its vector, so that a vote on it outlasts the song's source."""
        async with self.database.transaction() as sql:
            await sql.execute(
                """INSERT INTO lyrics (key, source, artist, title, vector_version, vector)
                VALUES (?, 'song', ?, ?, ?, ?)
                ON CONFLICT (key) DO UPDATE SET vector_version = excluded.vector_version,
                    vector = excluded.vector""",
                (f"{SONG_KEY}{song.id}", song.artist, song.title, vector.version, _packed(vector)),
            )

    async def holds(self, lyric: str) -> bool:
        return bool(await self.database.read("SELECT 1 FROM lyrics WHERE key = ?", lyric))

    async def cast(self, vote: Vote, user_id: int, server_id: int | None) -> bool:
        """Store a vote in place of this user's earlier one. False if the lyric is gone."""
        row = vote.model_dump() | {
            "voter": self._hash("user", user_id),
            "server": self._hash("server", server_id) if server_id else None,
            "voted_at": int(vote.voted_at.timestamp()),
        }
        async with self.database.transaction() as sql:
            stored = await sql.execute(
                """INSERT OR REPLACE INTO votes
                    (voter, lyric, server, quadrant, valence, arousal, shown, voted_at)
                SELECT :voter, key, :server, :quadrant, :valence, :arousal, :shown, :voted_at
                FROM lyrics WHERE key = :lyric""",
                row,
            )
        return stored.rowcount > 0

    async def votes_of(self, user_id: int) -> list[Vote]:
        """A user's votes, oldest first."""
        rows = await self.database.read(
            """SELECT lyric, quadrant, valence, arousal, shown, voted_at,
                artist || ' - ' || title AS song
            FROM votes JOIN lyrics ON key = lyric WHERE voter = ? ORDER BY voted_at""",
            self._hash("user", user_id),
        )
        return [Vote.model_validate(dict(row)) for row in rows]

    async def forget(self, user_id: int) -> int:
        """Delete a user's votes, and the lyrics that only they voted on. Returns how many votes."""
        async with self.database.transaction() as sql:
            lyrics = list(
                await sql.execute_fetchall(
                    "DELETE FROM votes WHERE voter = ? RETURNING lyric",
                    (self._hash("user", user_id),),
                )
            )
            await sql.executemany(
                f"DELETE FROM lyrics WHERE key = ? AND {_UNVOTED}",  # noqa: S608
                lyrics,
            )
            if lyrics:
                await sql.execute("REPLACE INTO meta VALUES ('last_forgotten', random())")
        await self.database.empty_log()
        return len(lyrics)

    async def choices_of(self, server_id: int | None) -> ServerChoices:
        rows = await self.database.read(
            "SELECT explicit, private FROM servers WHERE key = ?", self._hash("server", server_id)
        )
        return ServerChoices.model_validate(dict(rows[0]) if rows else {})

    async def set_choices(self, server_id: int, choices: ServerChoices) -> None:
        async with self.database.transaction() as sql:
            await sql.execute(
                "REPLACE INTO servers (key, explicit, private) VALUES (?, ?, ?)",
                (self._hash("server", server_id), choices.explicit, choices.private),
            )

    async def tidy(self) -> None:
        """Drop the vectors that got no vote in time, and any last trace of forgotten users."""
        async with self.database.transaction() as sql:
            await sql.execute(
                f"DELETE FROM lyrics WHERE expires_at <= ? AND {_UNVOTED}",  # noqa: S608
                (utcnow().timestamp(),),
            )
        # secure_delete misses the rare stale copy that SQLite leaves when it moves a row between
        # pages. Rebuilding removes those, but is too slow to do at every deletion.
        forgotten = await self.database.recall("last_forgotten")
        if forgotten and forgotten != await self.database.recall("rebuilt_after"):
            await self.database.rebuild()
            await self.database.remember("rebuilt_after", forgotten)
        await self.database.empty_log()


def _packed(vector: FeatureVector) -> bytes:
    return struct.pack(f"<{len(vector.values)}d", *vector.values)


@asynccontextmanager
async def open_store(folder: Path) -> AsyncIterator[Store]:
    path = folder / DATABASE_FILE
    async with AsyncExitStack() as stack:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # noqa: ASYNC240 (at start-up)
            database = await stack.enter_async_context(open_database(path))
            hasher = await load_hasher(folder / KEY_FILE, database)
        except (OSError, sqlite3.OperationalError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise LmerError(
                f"The data folder {folder} cannot be written to ({cause}): fix that, or set "
                "LMER_DATA_DIR to a folder that this user can write to."
            ) from error
        except sqlite3.DatabaseError as error:
            raise LmerError(
                f"The database {path} is damaged ({error}): restore it from a backup, or move it "
                "away to start afresh."
            ) from error
        yield Store(database, hasher)
