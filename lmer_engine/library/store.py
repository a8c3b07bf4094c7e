"""Songs beyond the catalogue, in SQLite. Reading makes no file and needs no right to write."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Literal

import numpy as np

from lmer_engine.errors import LmerError
from lmer_engine.library.entries import Entry
from lmer_engine.migrating import pending_scripts
from lmer_engine.paths import data_dir
from lmer_engine.results import Result

SONGS_FILE = "songs.sqlite3"
MIGRATIONS = sorted(Path(__file__).with_name("migrations").glob("*.sql"))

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
    """Each call has a connection of its own, so threads and processes can share the file."""

    @property
    def path(self) -> Path:
        return data_dir() / SONGS_FILE

    def keep_fetched(
        self, entry: Entry, vector_version: str, lrclib_id: int, fingerprint: str
    ) -> None:
        """Add a song, or renew it. An approval lasts only for as long as the lyric is the same."""
        with self._connection() as sql:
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

    def listing(self) -> list[KeptSong]:
        """Every song, oldest first."""
        rows = self._read("SELECT * FROM songs ORDER BY kept_at, rowid")
        return [KeptSong.model_validate(dict(row)) for row in rows]

    def revision(self, state: State) -> int:
        """A number that changes with the songs in this state. It is 0 until there are some."""
        rows = self._read("SELECT revision FROM revisions WHERE state = ?", state)
        return int(rows[0]["revision"]) if rows else 0

    def entries(self, state: State, vector_version: str) -> list[Entry]:
        """The songs in a state that heads of this vector version can read."""
        rows = self._read(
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
            )
            for row in rows
        ]

    def _change_all(self, statement: str, ids: Sequence[str]) -> None:
        with self._connection() as sql:
            for key in dict.fromkeys(ids):
                if not key.isascii() or not sql.execute(statement, (key,)).rowcount:
                    raise LmerError(
                        f"No fetched song has the id {key!r}, so nothing was changed. "
                        "`lmer fetched list` shows the ids."
                    )

    def _read(self, query: str, *parameters: str) -> list[sqlite3.Row]:
        # Path.exists raises where the folder is closed to this user.
        if not os.path.exists(self.path):  # noqa: PTH110
            return []
        with self._connection() as sql:
            return sql.execute(query, parameters).fetchall()

    @contextmanager
    def _connection(self) -> Iterator[sqlite3.Connection]:
        """One transaction, on a database that is up to date."""
        path = self.path
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(sqlite3.connect(path)) as sql:
                sql.row_factory = sqlite3.Row
                _migrate(sql, path)
                with sql:
                    yield sql
        except (OSError, sqlite3.OperationalError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise LmerError(
                f"{SONGS_FILE} in the data folder cannot be used ({cause}): fix that, or set "
                "LMER_DATA_DIR to a folder that this user can write to."
            ) from error
        except sqlite3.DatabaseError as error:
            raise LmerError(
                f"{SONGS_FILE} in the data folder is damaged ({error}): restore it from a backup, "
                "or move it away to start afresh."
            ) from error


def _migrate(sql: sqlite3.Connection, path: Path) -> None:
    def pending() -> list[str]:
        # Named by its file alone, since the bot passes errors on to its users.
        version = sql.execute("PRAGMA user_version").fetchone()[0]
        return pending_scripts(Path(path.name), version, MIGRATIONS)

    while scripts := pending():
        try:
            sql.executescript(scripts[0])
        except sqlite3.OperationalError:
            sql.rollback()
            if pending() == scripts:  # Otherwise another process got there first.
                raise
