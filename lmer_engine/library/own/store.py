"""The library's songs, as the last scan left them."""

import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lmer_engine.library.entries import Entry, song_id
from lmer_engine.library.own.database import LIBRARY, path_from
from lmer_engine.library.own.summary import outdated_notice
from lmer_engine.library.own.walking import identity_of

UNKNOWN_ARTIST = "Unknown artist"


class LibraryFile(NamedTuple):
    entry: Entry
    stored_path: bytes
    is_audio: bool
    seconds: float | None
    identity: str

    @property
    def path(self) -> Path:
        """The audio file, or else the lyric file or the table."""
        return path_from(self.stored_path)

    def is_unchanged(self) -> bool:
        """Whether the file is still the one that was scanned."""
        try:
            now = identity_of(self.path.stat())
        except OSError:
            return False
        # Without the inode, which some drives make anew each time that they are plugged in.
        return now.split()[1:] == self.identity.split()[1:]


class LibraryStore:
    def revision(self) -> int:
        """A number that changes whenever the songs do. It is 0 until there is a library."""
        rows = LIBRARY.read("SELECT number FROM revision")
        return int(rows[0]["number"]) if rows else 0

    def entries(self, vector_version: str) -> list[Entry]:
        """The songs that heads of this vector version can read. Copies of one song count once."""
        by_id: dict[str, Entry] = {}
        for _, entry in self._songs(vector_version):
            by_id.setdefault(entry.id, entry)
        return list(by_id.values())

    def files(self, vector_version: str) -> Iterator[LibraryFile]:
        """Where each of those songs is, the oldest first. Copies of one song share its id."""
        for row, entry in self._songs(vector_version):
            is_audio = bool(row["is_audio"])
            yield LibraryFile(entry, row["path"], is_audio, row["seconds"], row["identity"])

    def restamp(self, path: Path) -> None:
        """Note that a file which was rewritten still holds the same song."""
        identity = identity_of(path.stat())
        with LIBRARY.transaction() as sql:
            sql.execute("UPDATE files SET identity = ? WHERE path = ?", (identity, bytes(path)))

    def advice(self, vector_version: str) -> str | None:
        """What to tell a user whose library is empty, or has songs that must be read again."""
        if LIBRARY.read("SELECT 1 FROM outcomes WHERE problem IS NULL LIMIT 1"):
            return outdated_notice(vector_version)
        return "The library is empty. Add songs with `lmer library add PATH`."

    def _songs(self, vector_version: str) -> Iterator[tuple[sqlite3.Row, Entry]]:
        rows = LIBRARY.read(
            "SELECT * FROM outcomes WHERE problem IS NULL AND vector_version = ?"
            " ORDER BY file, serial",
            vector_version,
        )
        first_lyric: dict[str, str] = {}
        for row in rows:
            # The first lyric of a name has the id that the catalogue would give it. Any other
            # lyric of that name, and any with no artist, is told apart by its words.
            key, words = row["name_id"], row["fingerprint"]
            if not row["artist"] or first_lyric.setdefault(key, words) != words:
                key = song_id(words, key)
            yield row, _entry(row, key)


def _entry(row: sqlite3.Row, key: str) -> Entry:
    return Entry(
        id=key,
        title=row["title"],
        artist=row["artist"] or UNKNOWN_ARTIST,
        vector=np.frombuffer(row["vector"], "<f4"),
        words=tuple(row["words"].split()),
        explicit=bool(row["explicit"]),
        year=row["year"],
        genres=tuple(row["genres"].split()),
        source="library",
    )
