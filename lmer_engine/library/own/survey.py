"""What is on disk, set against what the library knows. The lists are tables, to spare memory."""

import os
import sqlite3
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from lmer_engine.library.own.absence import Absences, mount_of
from lmer_engine.library.own.database import UNDER, commit_change, pages, path_from, under
from lmer_engine.library.own.roots import all_roots
from lmer_engine.library.own.walking import Closed, Source, walk

_TABLES = """
CREATE TEMP TABLE found (path BLOB UNIQUE, sidecars BLOB, stamp TEXT, identity TEXT);
CREATE TEMP TABLE lost (path BLOB UNIQUE, mount BLOB);
"""


class Survey:
    def __init__(self, sql: sqlite3.Connection, roots: Sequence[Path]) -> None:
        self._sql = sql
        self._roots = roots
        self.closed: dict[str, str] = {}
        """Why each of these paths could not be looked at."""
        sql.executescript(_TABLES)

    def look(self) -> Iterator[int]:
        """Walk the roots, giving the count of files so far."""
        left_out = {os.fsdecode(row["path"]) for row in self._sql.execute("SELECT * FROM left_out")}
        for count, (root, one) in enumerate(walk(self._roots, left_out), 1):
            if isinstance(one, Closed):
                self.closed[one.path] = one.reason
                continue
            path, sidecars = os.fsencode(one.path), os.fsencode("/".join(one.sidecars))
            self._sql.execute(
                "INSERT OR IGNORE INTO found VALUES (?, ?, ?, ?)",
                (path, sidecars, one.stamp, one.identity),
            )
            if root.name in one.sidecars:  # Naming a song's lyric file names its audio.
                self._sql.execute("INSERT OR IGNORE INTO roots VALUES (?)", (path,))
            if count % 500 == 0:
                self._sql.commit()
                yield count
        self._sql.commit()

    def follow_moves(self) -> int:
        """Give their new paths to the files that have moved, even from another root."""
        self._sql.executescript(
            """CREATE TEMP TABLE moves AS
            SELECT id, files.path AS old, found.path AS new FROM found JOIN files USING (identity)
            WHERE found.path NOT IN (SELECT path FROM files)"""
        )
        moved = 0
        for move in pages(self._sql, "moves"):
            if not os.path.lexists(move["old"]):
                mount = os.fsencode(mount_of(path_from(move["new"]).parent))
                moved += self._sql.execute(
                    "UPDATE OR IGNORE files SET path = ?, mount = ? WHERE path = ?",
                    (move["new"], mount, move["old"]),
                ).rowcount
        if moved:
            commit_change(self._sql)
        return moved

    def find_changes(self, vector_version: str) -> int:
        """Count the files that are new, changed, half read, or read by another model."""
        self._sql.execute(
            """CREATE TEMP TABLE changes AS
            SELECT found.rowid AS found FROM found LEFT JOIN files USING (path)
            WHERE found.stamp IS NOT files.stamp OR files.id IN (
                SELECT file FROM songs JOIN readings USING (digest) WHERE vector_version != ?)
            ORDER BY found.rowid""",
            (vector_version,),
        )
        return int(self._sql.execute("SELECT count(*) FROM changes").fetchone()[0])

    def changes(self) -> Iterator[Source]:
        for change in pages(self._sql, "changes"):
            row = self._sql.execute("SELECT * FROM found WHERE rowid = ?", change[1:]).fetchone()
            sidecars = tuple(filter(None, os.fsdecode(row["sidecars"]).split("/")))
            yield Source(os.fsdecode(row["path"]), sidecars, row["stamp"], row["identity"])

    def drop_deleted(self) -> tuple[int, Counter[Path]]:
        """Forget the deleted files. Gives their count, and how many are out of reach where."""
        for root in self._roots:
            self._sql.execute(
                f"INSERT OR IGNORE INTO lost SELECT path, mount FROM files WHERE {UNDER}"  # noqa: S608
                " AND path NOT IN (SELECT path FROM found)",
                under(root),
            )
        absences = Absences(set(all_roots(self._sql)), self.closed)
        kept: Counter[Path] = Counter()
        for row in pages(self._sql, "lost"):
            if place := absences.out_of_reach(path_from(row["path"]), path_from(row["mount"])):
                kept[place] += 1
                self._sql.execute("DELETE FROM lost WHERE rowid = ?", (row["place"],))
        gone = self._sql.execute("DELETE FROM files WHERE path IN (SELECT path FROM lost)").rowcount
        if gone:
            commit_change(self._sql)
        return gone, kept
