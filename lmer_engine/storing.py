"""An SQLite file in the data folder. Reading makes no file and needs no right to write."""

import os
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

from lmer_engine.errors import LmerError
from lmer_engine.migrating import pending_scripts
from lmer_engine.paths import data_dir


@dataclass(frozen=True)
class DataFile:
    """Each call has a connection of its own, so threads and processes can share the file."""

    name: str
    migrations: Sequence[Path]

    @property
    def path(self) -> Path:
        return data_dir() / self.name

    def read(self, query: str, *parameters: object) -> list[sqlite3.Row]:
        # Path.exists raises where the folder is closed to this user.
        if not os.path.exists(self.path):  # noqa: PTH110
            return []
        with self.transaction() as sql:
            return sql.execute(query, parameters).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Changes that are all made when the block ends, or not at all."""
        path = self.path
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with closing(sqlite3.connect(path)) as sql:
                sql.row_factory = sqlite3.Row
                self._migrate(sql)
                with sql:
                    yield sql
        except (OSError, sqlite3.OperationalError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            raise LmerError(
                f"{self.name} in the data folder cannot be used ({cause}): fix that, or set "
                "LMER_DATA_DIR to a folder that this user can write to."
            ) from error
        except sqlite3.DatabaseError as error:
            raise LmerError(
                f"{self.name} in the data folder is damaged ({error}): restore it from a backup, "
                "or move it away to start afresh."
            ) from error

    def _migrate(self, sql: sqlite3.Connection) -> None:
        def pending() -> list[str]:
            # Named by its file alone, since the bot passes errors on to its users.
            version = sql.execute("PRAGMA user_version").fetchone()[0]
            return pending_scripts(Path(self.name), version, self.migrations)

        while scripts := pending():
            try:
                sql.executescript(scripts[0])
            except sqlite3.OperationalError:
                sql.rollback()
                if pending() == scripts:  # Otherwise another process got there first.
                    raise


def migrations_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("*.sql"))
