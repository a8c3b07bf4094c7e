"""What every SQLite file in the data folder needs: making, reading, copying, and advice."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from lmer_engine.errors import LmerError

# Seconds to wait for another connection's lock.
PATIENCE = 20

# The second is met on opening a database with a write-ahead log, whose index then cannot grow.
_NO_ROOM = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE}


class StorageError(LmerError):
    """A fault of the disk, the data folder or a database. Its message holds no path."""


class DamageError(StorageError):
    def __init__(self, name: str, cause: str) -> None:
        super().__init__(name, cause)
        self.name, self.cause = name, cause

    def __str__(self) -> str:
        return (
            f"{self.name} in the data folder is damaged ({self.cause}): restore it from a backup "
            "with `lmer-bot restore`, or move it out of the folder to start afresh."
        )


@contextmanager
def storage_faults(name: str) -> Iterator[None]:
    """Turn faults met while using the data folder's file of this name into advice."""
    try:
        yield
    except (OSError, sqlite3.OperationalError) as error:
        raise StorageError(f"{name} in the data folder {_advice(error)}.") from error
    except sqlite3.DatabaseError as error:
        if _code(error) in {sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB}:
            raise DamageError(name, str(error)) from error
        raise  # The other kinds, such as a broken constraint, are faults of the code.


def is_busy(error: Exception) -> bool:
    return _code(error) == sqlite3.SQLITE_BUSY


def cause_of(error: Exception) -> str:
    """An error's words, without the path that an OSError has."""
    return (error.strerror or type(error).__name__) if isinstance(error, OSError) else str(error)


def _advice(error: Exception) -> str:
    if is_busy(error):
        return "is locked by another program: try again when that has finished"
    code = getattr(error, "sqlite_errorcode", None)
    if code in _NO_ROOM or getattr(error, "errno", None) == errno.ENOSPC:
        return "cannot be written, since the disk is full: free some space and try again"
    return (
        f"cannot be used ({cause_of(error)}): fix that, or set LMER_DATA_DIR to a folder that "
        "this user can write to"
    )


def _code(error: Exception) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def make_private(path: Path) -> None:
    """Make an empty file that only its owner can read, unless there is one."""
    if path.exists():
        return
    require_owner(*sorted(path.parent.glob("*.sqlite3")))
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    # An existing file is never opened: closing it would drop this process's SQLite locks on it.
    with suppress(FileExistsError):
        path.touch(mode=0o600, exist_ok=False)


def require_owner(*paths: Path) -> None:
    """Root can use any folder, but leaves files in it that the data's owner cannot open.

    The owner is that of the first of the paths that exists.
    """
    if os.name != "posix" or os.geteuid() != 0:
        return
    if owner := next((path.stat().st_uid for path in paths if path.exists()), 0):
        raise StorageError(
            f"The data belongs to user {owner}, and this is root: run the command as that user, "
            f"with `sudo -u '#{owner}'` and the same LMER_DATA_DIR."
        )


def reading(path: Path) -> closing[sqlite3.Connection]:
    """A connection that neither makes the database nor leaves it changed."""
    # On closing, a writable connection folds a write-ahead log into the file. A read-only one
    # does not, but where there was no log it leaves an empty one behind.
    mode = "ro" if Path(f"{path}-wal").exists() else "rw"
    address = f"{path.absolute().as_uri()}?mode={mode}"
    return closing(sqlite3.connect(address, uri=True, timeout=PATIENCE))


def snapshot(source: Path, target: Path) -> None:
    """Copy a database as it is at one moment, with no trace of deleted rows, to a new file."""
    make_private(target)
    with reading(source) as sql:
        sql.execute("VACUUM INTO ?", (target.absolute().as_uri(),))
    flush(target)


def flush(path: Path) -> None:
    """Wait until a file's contents, or a folder's names, are on the disk."""
    if path.is_dir() and os.name == "nt":  # Windows cannot open a folder.
        return
    descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
