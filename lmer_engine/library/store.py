"""Fetched songs, and the songs that the operator has hidden."""

from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import numpy as np

from lmer_engine.errors import LmerError
from lmer_engine.library.entries import Entry
from lmer_engine.results import Result
from lmer_engine.storing import DataFile, migrations_in

SONGS = DataFile("songs.sqlite3", migrations_in(Path(__file__).with_name("migrations")))

State = Literal["waiting", "approved"]


class KeptSong(Result):
    """What the operator sees when deciding whether to approve a song."""

    id: str
    title: str
    artist: str
    state: State
    explicit: bool
    source: str
    origin: str


class SongStore:
    def keep_fetched(
        self, entry: Entry, vector_version: str, lrclib_id: int, fingerprint: str
    ) -> None:
        """Add a song, or renew it. An approval lasts only for as long as the lyric is the same."""
        with SONGS.transaction() as sql:
            sql.execute(
                """INSERT INTO songs (id, title, artist, source, origin, state, fingerprint,
                    vector_version, vector, words, explicit, kept_at)
                VALUES (?, ?, ?, 'lrclib', ?, 'waiting', ?, ?, ?, ?, ?, strftime('%s'))
                ON CONFLICT (id) DO UPDATE SET
                    state = iif(fingerprint = excluded.fingerprint, state, excluded.state),
                    (origin, fingerprint, vector_version, vector, words, explicit) = (
                        excluded.origin, excluded.fingerprint, excluded.vector_version,
                        excluded.vector, excluded.words, excluded.explicit)
                WHERE source = excluded.source""",
                (
                    *(entry.id, entry.title, entry.artist, lrclib_id, fingerprint, vector_version),
                    *(entry.vector.astype("<f4").tobytes(), " ".join(entry.words), entry.explicit),
                ),
            )

    def approve(self, ids: Sequence[str]) -> None:
        self._change_all("UPDATE songs SET state = 'approved' WHERE id = ?", ids)

    def remove(self, ids: Sequence[str]) -> None:
        self._change_all("DELETE FROM songs WHERE id = ?", ids)

    def hide(self, song_id: str) -> None:
        """Keep a song from any source out of every list and lookup."""
        with SONGS.transaction() as sql:
            sql.execute("INSERT OR IGNORE INTO hidden VALUES (?)", (song_id,))

    def unhide(self, song_id: str) -> None:
        with SONGS.transaction() as sql:
            sql.execute("DELETE FROM hidden WHERE id = ?", (song_id,))

    def hidden(self) -> frozenset[str]:
        return frozenset(row["id"] for row in SONGS.read("SELECT id FROM hidden"))

    def listing(self) -> list[KeptSong]:
        """Every song, oldest first."""
        rows = SONGS.read("SELECT * FROM songs ORDER BY kept_at, rowid")
        return [KeptSong.model_validate(dict(row)) for row in rows]

    def revision(self, state: State) -> int:
        """A number that changes with the songs in this state. It is 0 until there are some."""
        rows = SONGS.read("SELECT revision FROM revisions WHERE state = ?", state)
        return int(rows[0]["revision"]) if rows else 0

    def entries(self, state: State, vector_version: str) -> list[Entry]:
        """The songs in a state that heads of this vector version can read."""
        rows = SONGS.read(
            "SELECT * FROM songs WHERE state = ? AND vector_version = ? ORDER BY rowid",
            state,
            vector_version,
        )
        return [
            Entry(
                id=row["id"],
                title=row["title"],
                artist=row["artist"],
                vector=np.frombuffer(row["vector"], "<f4"),
                words=tuple(row["words"].split()),
                explicit=bool(row["explicit"]),
                source="lrclib",
            )
            for row in rows
        ]

    def _change_all(self, statement: str, ids: Sequence[str]) -> None:
        with SONGS.transaction() as sql:
            for key in dict.fromkeys(ids):
                if not key.isascii() or not sql.execute(statement, (key,)).rowcount:
                    raise LmerError(
                        f"No fetched song has the id {key!r}, so nothing was changed. "
                        "`lmer fetched list` shows the ids."
                    )
