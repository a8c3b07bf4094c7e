"""An SQLite file in the data folder. Reading makes no file and needs no right to write."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from lmer_engine.data_folder import in_use
from lmer_engine.migrating import format_of, migrate
from lmer_engine.paths import data_dir
from lmer_engine.sqlite_files import PATIENCE, reading, storage_faults


@dataclass(frozen=True)
class DataFile:
    """Each call has a connection of its own, so threads and processes can share the file.

    There is no write-ahead log, with which a reader would need to write, and so would fail on a
    full disk or in a read-only folder. Readers wait only while a writer commits.
    """

    name: str
    migrations: Sequence[Path]

    @property
    def path(self) -> Path:
        return data_dir() / self.name

    def read(self, query: str, *parameters: object) -> list[sqlite3.Row]:
        path = self.path
        # Path.exists raises where the folder is closed to this user.
        if not os.path.exists(path):  # noqa: PTH110
            return []
        with storage_faults(self.name), reading(path) as sql:
            if format_of(sql, self.name, self.migrations) < len(self.migrations):
                with in_use(path.parent):
                    migrate(path, self.migrations)
            sql.row_factory = sqlite3.Row
            return sql.execute(query, parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Changes that are all made when the block ends, or not at all."""
        path = self.path
        with storage_faults(self.name), in_use(path.parent):
            migrate(path, self.migrations)
            with closing(sqlite3.connect(path, timeout=PATIENCE)) as sql, sql:
                # Spilling changes into the file before the commit would lock readers out.
                sql.execute("PRAGMA cache_spill=OFF")
                sql.execute("PRAGMA secure_delete=ON")
                sql.row_factory = sqlite3.Row
                yield sql


def migrations_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.sql"))
