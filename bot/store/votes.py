"""Votes, and the feature vectors that they are about."""

import struct
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import timedelta
from pathlib import Path

from discord.utils import utcnow

from bot.store.blocks import MARK_FORGOTTEN, Blocks
from bot.store.database import Database, open_database
from bot.store.hashing import Hasher, load_hasher
from bot.store.rating import Offers
from bot.store.records import Holdings, Vote
from bot.store.reports import Reports
from bot.store.servers import ServerChoices
from lmer_engine import Examination, FeatureVector, Opinion, Song
from lmer_engine.emotions import Quadrant
from lmer_engine.learning.ballots import SONG_KEY, VOTES_FILE

DATABASE_FILE = VOTES_FILE
KEY_FILE = "bot.key"
# A taste is worked out at each request, from this many of the member's latest votes.
MOST_OPINIONS = 300

_UNVOTED = "NOT EXISTS (SELECT 1 FROM votes WHERE lyric = lyrics.key)"


class Store:
    """Takes Discord's ids, and writes only keyed hashes of them."""

    def __init__(self, database: Database, hasher: Hasher) -> None:
        self.database = database
        self.blocks = Blocks(database)
        self.reports = Reports(database, hasher)
        self.offers = Offers()
        self._hash = hasher

    def voter(self, user_id: int) -> str:
        """What stands in for a user in every table."""
        return self._hash("user", user_id)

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
            "voter": self.voter(user_id),
            "moods": " ".join(vote.moods) or None,
            "server": self._hash("server", server_id) if server_id else None,
            "voted_at": int(vote.voted_at.timestamp()),
        }
        async with self.database.transaction() as sql:
            stored = await sql.execute(
                """INSERT OR REPLACE INTO votes
                    (voter, lyric, server, quadrant, valence, arousal, moods, shown, voted_at)
                SELECT :voter, key, :server, :quadrant, :valence, :arousal, :moods, :shown,
                    :voted_at
                FROM lyrics WHERE key = :lyric""",
                row,
            )
            await sql.execute("REPLACE INTO meta VALUES ('last_vote', random())")
        return stored.rowcount > 0

    async def votes_of(self, user_id: int, lyric: str | None = None) -> list[Vote]:
        """A user's votes, oldest first, or only their vote on one lyric."""
        rows = await self.database.read(
            """SELECT lyric, quadrant, valence, arousal, moods, shown, voted_at,
                iif(artist = '', title, artist || ' - ' || title) AS song
            FROM votes JOIN lyrics ON key = lyric
            WHERE voter = ? AND lyric = coalesce(?, lyric) ORDER BY voted_at""",
            self.voter(user_id),
            lyric,
        )
        return [Vote(**dict(row) | {"moods": (row["moods"] or "").split()}) for row in rows]

    async def songs_rated_by(self, user_id: int) -> set[str]:
        rows = await self.database.read(
            "SELECT lyric FROM votes WHERE voter = ? AND lyric GLOB ?",
            self.voter(user_id),
            f"{SONG_KEY}*",
        )
        return {row["lyric"].removeprefix(SONG_KEY) for row in rows}

    async def others_on(self, lyric: str, user_id: int) -> dict[Quadrant, int]:
        """How many other voters chose each quadrant, the most chosen first."""
        rows = await self.database.read(
            """SELECT quadrant, count(*) AS voters FROM votes
            WHERE lyric = ? AND voter != ? AND voter NOT IN blocked
            GROUP BY quadrant ORDER BY voters DESC, quadrant""",
            lyric,
            self.voter(user_id),
        )
        return {row["quadrant"]: row["voters"] for row in rows}

    async def opinions_of(self, user_id: int) -> list[Opinion]:
        """A user's latest votes that may be learnt from, oldest first, with their vectors."""
        rows = await self.database.read(
            """SELECT quadrant, valence, arousal, shown, vector_version, vector, source, key
            FROM votes JOIN lyrics ON key = lyric
            WHERE voter = ? AND (source = 'song' OR ('learn_from_pastes', '0') NOT IN meta)
            ORDER BY voted_at DESC LIMIT ?""",
            self.voter(user_id),
            MOST_OPINIONS,
        )
        return [
            Opinion(
                vector=FeatureVector(
                    version=row["vector_version"], values=_unpacked(row["vector"])
                ),
                song_id=row["key"].removeprefix(SONG_KEY) if row["source"] == "song" else None,
                **{name: row[name] for name in ("quadrant", "valence", "arousal", "shown")},
            )
            for row in reversed(rows)
        ]

    async def block(self, user_id: int) -> bool:
        """Make a user's votes count for nothing. False if they were blocked already."""
        return await self.blocks.add(self.voter(user_id))

    async def has_personal_moods(self, user_id: int) -> bool:
        query = "SELECT 1 FROM listeners WHERE voter = ?"
        return bool(await self.database.read(query, self.voter(user_id)))

    async def set_personal_moods(self, user_id: int, *, on: bool) -> None:
        async with self.database.transaction() as sql:
            await sql.execute(
                "REPLACE INTO listeners VALUES (?)"
                if on
                else "DELETE FROM listeners WHERE voter = ?",
                (self.voter(user_id),),
            )

    async def holdings_of(self, user_id: int) -> Holdings:
        return Holdings(
            votes=await self.votes_of(user_id),
            reports=await self.reports.sent_by(user_id),
            personal_moods=await self.has_personal_moods(user_id),
            blocked=await self.blocks.holds(self.voter(user_id)),
        )

    async def forget(self, user_id: int) -> int:
        """Delete all of a user but a block, and the lyrics that only they voted on.

        Returns how many votes they had.
        """
        voter = (self.voter(user_id),)
        self.offers.forget(user_id)
        async with self.database.transaction() as sql:
            changes_before = sql.total_changes
            lyrics = list(
                await sql.execute_fetchall(
                    "DELETE FROM votes WHERE voter = ? RETURNING lyric", voter
                )
            )
            await sql.executemany(
                f"DELETE FROM lyrics WHERE key = ? AND {_UNVOTED}",  # noqa: S608
                lyrics,
            )
            await sql.execute("DELETE FROM reports WHERE reporter = ?", voter)
            await sql.execute("DELETE FROM listeners WHERE voter = ?", voter)
            # A blocked voter's votes have gone from learning already.
            if lyrics and not await self.blocks.holds(*voter):
                await sql.execute(MARK_FORGOTTEN)
            if has_erased := sql.total_changes > changes_before:
                await sql.execute("REPLACE INTO meta VALUES ('last_erased', random())")
        await self.database.empty_log()
        if has_erased:
            await self.database.drop_copies()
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
        """Drop whatever has expired, and any last trace of forgotten users."""
        self.offers.drop_expired()
        await self.database.expire_copies()
        await self.reports.drop_expired()
        async with self.database.transaction() as sql:
            await sql.execute(
                f"DELETE FROM lyrics WHERE expires_at <= ? AND {_UNVOTED}",  # noqa: S608
                (utcnow().timestamp(),),
            )
        # secure_delete misses the rare stale copy that SQLite leaves when it moves a row between
        # pages. Rebuilding removes those, but is too slow to do at every deletion.
        recall = self.database.recall
        erased = await recall("last_erased") or await recall("last_forgotten")
        if erased and erased != await recall("rebuilt_after"):
            await self.database.rebuild()
            await self.database.remember("rebuilt_after", erased)
        await self.database.empty_log()


def _packed(vector: FeatureVector) -> bytes:
    return struct.pack(f"<{len(vector.values)}d", *vector.values)


def _unpacked(vector: bytes) -> tuple[float, ...]:
    return struct.unpack(f"<{len(vector) // 8}d", vector)


@asynccontextmanager
async def open_store(folder: Path) -> AsyncIterator[Store]:
    async with open_database(folder / DATABASE_FILE) as database:
        yield Store(database, await load_hasher(folder / KEY_FILE, database))
