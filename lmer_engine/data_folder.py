"""The data folder as a whole: who is using it, and how long copies of it last."""

import shutil
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from lmer_engine.sqlite_files import StorageError, is_busy, make_private, storage_faults

LOCK_FILE = "in-use.lock"
# Holds the files that a restore is replacing, until it has finished.
RESTORING = "restoring"
# What is kept unasked, before a migration or a restore.
COPIES = "copies"
COPY_DAYS = 7
BACKUPS = "backups"
BACKUP_DAYS = 30

_SCRATCH = "lmer-unfinished-"
_DAYS_KEPT = {
    f"{COPIES}/*": COPY_DAYS,
    f"{BACKUPS}/lmer-*.zip": BACKUP_DAYS,
    f"{_SCRATCH}*": 1,
    f"{BACKUPS}/{_SCRATCH}*": 1,
}


@contextmanager
def in_use(folder: Path) -> Iterator[None]:
    """Keep a restore out of the folder. Any number of programs can hold this at once."""
    busy = "The data folder is being restored: try again when that has finished."
    with _locked(folder, "BEGIN; SELECT * FROM sqlite_master", busy):
        require_whole(folder)
        yield


@contextmanager
def alone_in(folder: Path) -> Iterator[None]:
    """Keep the bot, and whatever else writes, out of the folder."""
    busy = "The bot or another lmer command is using the data folder: stop it and try again."
    with _locked(folder, "PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE", busy):
        yield


@contextmanager
def _locked(folder: Path, locking: str, busy: str) -> Iterator[None]:
    # An empty database, since SQLite's locks work on every platform and end with the process.
    with storage_faults(LOCK_FILE):
        make_private(folder / LOCK_FILE)
        lock = sqlite3.connect(folder / LOCK_FILE, timeout=0.5, check_same_thread=False)
    with closing(lock):
        with storage_faults(LOCK_FILE):
            try:
                lock.executescript(locking)
            except sqlite3.OperationalError as error:
                if is_busy(error):
                    raise StorageError(busy) from error
                raise
        yield


def require_whole(folder: Path) -> None:
    if (folder / RESTORING).exists():
        raise StorageError(
            "A restore of the data folder was stopped midway: run `lmer-bot restore` again."
        )


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """A private folder for unfinished files. One that a killed program leaves behind expires."""
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=_SCRATCH, dir=folder) as scratch:
        yield Path(scratch)


def drop_expired_copies(folder: Path) -> None:
    """Copies hold votes that their voters may have deleted since, so none lasts."""
    for pattern, days in _DAYS_KEPT.items():
        _drop(folder, pattern, made_before=time.time() - days * 24 * 3600)


def drop_automatic_copies(folder: Path) -> None:
    _drop(folder, f"{COPIES}/*", made_before=float("inf"))


def _drop(folder: Path, pattern: str, made_before: float) -> None:
    for path in list(folder.glob(pattern)):
        with suppress(FileNotFoundError):  # Another process got there first.
            if path.lstat().st_mtime >= made_before:
                continue
            if path.is_dir() and not path.is_symlink():
                shutil.rmtree(path)
            else:
                path.unlink()
