"""Writing what a scan reads. Each round is one transaction, so a stop leaves the library whole."""

import os
import secrets
import sqlite3
import time
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lmer_engine.files.tables import TABLE_SUFFIXES
from lmer_engine.library.entries import song_id
from lmer_engine.library.explicit import is_explicit
from lmer_engine.library.own.absence import mount_of
from lmer_engine.library.own.database import commit_change, pages
from lmer_engine.library.own.fetching import Answer
from lmer_engine.library.own.reading import UnreadableError, songs_in
from lmer_engine.library.own.songs import FoundSong, Reading, Texts, digest_of
from lmer_engine.library.own.walking import AUDIO_SUFFIXES, Source, suffix_of

# LRCLIB grows, so it is asked again for what it lacked this many seconds ago.
MISS_LASTS = 30 * 24 * 3600


class InFile(NamedTuple):
    source: Source
    song: FoundSong

    @property
    def texts(self) -> Texts:
        return self.song.texts


class EndOfFile(NamedTuple):
    source: Source
    problem: str | None = None
    may_pass: bool = False
    texts: Texts = ()


Item = InFile | EndOfFile | Answer


def items_in(source: Source) -> Iterator[Item]:
    try:
        yield from (InFile(source, song) for song in songs_in(source))
    except UnreadableError as error:
        yield EndOfFile(source, str(error), error.may_pass)
    else:
        yield EndOfFile(source)


class Ledger:
    def __init__(self, sql: sqlite3.Connection, vector_version: str) -> None:
        self._sql = sql
        self._vector_version = vector_version
        self._scan = secrets.randbits(62)
        self._mount_of = lru_cache(64)(mount_of)
        self._opened = lru_cache(1)(self._open)

    def has_reading(self, digest: bytes) -> bool:
        query = "SELECT 1 FROM readings WHERE digest = ? AND vector_version = ?"
        return bool(self._sql.execute(query, (digest, self._vector_version)).fetchall())

    def write(self, items: list[Item], readings: dict[bytes, Reading]) -> None:
        self._sql.executemany(
            "INSERT OR REPLACE INTO readings VALUES (?, ?, ?, ?, ?, ?, ?)",
            [(digest, self._vector_version, *reading) for digest, reading in readings.items()],
        )
        for item in items:
            if isinstance(item, InFile):
                self._keep_song(self._opened(item.source), item.song)
            elif isinstance(item, EndOfFile):
                self._close(self._opened(item.source), item)
            else:
                self._sql.execute(
                    "INSERT OR REPLACE INTO fetched VALUES (?, ?, ?, ?)",
                    (item.name_id, _digest(item.texts), item.problem, int(time.time())),
                )
        commit_change(self._sql)

    def wanted(self) -> tuple[int, Iterator[tuple[str, str]]]:
        """How many of the found songs LRCLIB should be asked for, and their artists and titles."""
        self._sql.execute(
            """CREATE TEMP TABLE wanted AS
            SELECT artist, title, min(songs.rowid) AS first FROM songs
            WHERE digest IS NULL AND artist != ''
                AND file IN (SELECT id FROM files JOIN found USING (path))
                AND name_id NOT IN (
                    SELECT name_id FROM fetched LEFT JOIN readings USING (digest)
                    WHERE iif(digest IS NULL, asked_at > ?, vector_version = ?))
            GROUP BY name_id ORDER BY first""",
            (time.time() - MISS_LASTS, self._vector_version),
        )
        (count,) = self._sql.execute("SELECT count(*) FROM wanted").fetchone()
        return count, ((row["artist"], row["title"]) for row in pages(self._sql, "wanted"))

    def _open(self, source: Source) -> int:
        """Mark a file as half read, so that the next scan takes it up if this one stops."""
        mount = os.fsencode(self._mount_of(Path(source.path).parent))
        is_audio = suffix_of(source.path) in AUDIO_SUFFIXES
        (row,) = self._sql.execute(
            """INSERT INTO files (path, is_audio, identity, mount) VALUES (?, ?, '', ?)
            ON CONFLICT (path) DO UPDATE SET mount = excluded.mount, stamp = NULL RETURNING id""",
            (os.fsencode(source.path), is_audio, mount),
        ).fetchall()
        return int(row["id"])

    def _keep_song(self, file: int, song: FoundSong) -> None:
        digest = _digest(song.texts)
        self._sql.execute(
            """INSERT INTO songs VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (file, key) DO UPDATE SET scan = excluded.scan""",
            (
                *(file, digest_of((song._replace(texts=()), digest)), self._scan),
                *(song_id(song.title, song.artist), song.title, song.artist, song.year),
                *(" ".join(song.genres), song.seconds, is_explicit(song.title), song.in_table),
                *(digest, song.problem),
            ),
        )

    def _close(self, file: int, end: EndOfFile) -> None:
        if end.may_pass:  # It keeps its songs, and is tried again.
            self._sql.execute("UPDATE files SET problem = ? WHERE id = ?", (end.problem, file))
            return
        self._sql.execute(
            "UPDATE files SET stamp = ?, identity = ?, problem = ? WHERE id = ?",
            (end.source.stamp, end.source.identity, end.problem, file),
        )
        # One slip in a table's header must not cost hours of reading.
        if not (end.problem and suffix_of(end.source.path) in TABLE_SUFFIXES):
            self._sql.execute("DELETE FROM songs WHERE file = ? AND scan != ?", (file, self._scan))


def _digest(texts: Texts) -> bytes | None:
    return digest_of(texts) if texts else None
