"""Backing up the data folder, as a zip file of its databases and their key."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, ZipFile

from bot.operating.contents import check_all, databases_in, require_bots_user
from bot.store.database import MIGRATIONS, SYNCED_COMMANDS
from bot.store.votes import DATABASE_FILE, KEY_FILE
from lmer_engine import LmerError
from lmer_engine.data_folder import BACKUPS, drop_expired_copies, in_use, scratch_in
from lmer_engine.migrating import format_of
from lmer_engine.sqlite_files import cause_of, flush, make_private, snapshot, storage_faults


def back_up(folder: Path, to: Path | str | None = None) -> Path:
    """Write a new file, wholly or not at all: at ``to``, inside it, or in the data folder."""
    _require_data(folder)
    try:
        if to is None:
            target = dated(folder / BACKUPS, "lmer", ".zip")
        else:
            is_folder = Path(to).is_dir() or str(to).endswith(("/", os.sep))
            target = dated(Path(to), "lmer", ".zip") if is_folder else Path(to)
            if not target.parent.is_dir():
                raise LmerError(f"There is no folder {target.parent}: make it, or name another.")
        _require_unused(target)
        with _archive(folder, beside=target.parent) as archive:
            _require_unused(target)
            archive.rename(target)
        flush(target.parent)
    except OSError as error:
        raise _unwritable(error) from error
    with storage_faults("An expired copy"):
        drop_expired_copies(folder)
    return target


def back_up_to_stream(folder: Path, stream: BinaryIO) -> None:
    _require_data(folder)
    try:
        with _archive(folder, beside=folder) as archive, archive.open("rb") as file:
            shutil.copyfileobj(file, stream)
            stream.flush()
    except OSError as error:
        raise _unwritable(error) from error


def listing(archive: ZipFile) -> bytes:
    """Kept as its comment: a zip file's own list has no checksum, so damage can hide a member."""
    return "\n".join(archive.namelist()).encode()


def dated(folder: Path, stem: str, suffix: str = "") -> Path:
    """An unused name, which sorts by time."""
    stem = f"{stem}-{datetime.now(UTC):%Y%m%dT%H%M%SZ}"
    path, number = folder / f"{stem}{suffix}", 1
    while path.exists():
        number += 1
        path = folder / f"{stem}_{number}{suffix}"
    return path


@contextmanager
def _archive(folder: Path, beside: Path) -> Iterator[Path]:
    with scratch_in(beside) as scratch:
        with in_use(folder):
            for path in databases_in(folder):
                _copy_database(path, scratch)
            with storage_faults(KEY_FILE):
                if (folder / KEY_FILE).exists():
                    shutil.copy(folder / KEY_FILE, scratch)
        # Now is the time to learn that it could not be restored.
        check_all(scratch)
        _forget_commands(scratch / DATABASE_FILE)
        members, archive = sorted(scratch.iterdir()), scratch / "backup.zip"
        make_private(archive)
        # Vectors, the bulk of it, shrink no more at a slower level.
        with ZipFile(archive, "w", ZIP_DEFLATED, compresslevel=1) as zipped:
            for member in members:
                zipped.write(member, member.name)
            zipped.comment = listing(zipped)
        flush(archive)
        yield archive


def _copy_database(path: Path, scratch: Path) -> None:
    with storage_faults(path.name):
        try:
            # An empty file is a database that another process is just making.
            if path.stat().st_size:
                snapshot(path, scratch / path.name)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode in {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE}:
                raise _unwritable(error) from error
            raise


def _forget_commands(copy: Path) -> None:
    """By the time of a restore Discord may have another release's, so they must be sent again."""
    with storage_faults(copy.name):
        if not copy.exists():
            return
        with closing(sqlite3.connect(copy)) as sql, sql:
            if format_of(sql, copy.name, MIGRATIONS):
                sql.execute("DELETE FROM meta WHERE name = ?", (SYNCED_COMMANDS,))


def _require_data(folder: Path) -> None:
    if not databases_in(folder):
        raise LmerError(
            f"There is nothing to back up in {folder}: set LMER_DATA_DIR to the bot's data folder."
        )
    require_bots_user(folder)


def _require_unused(target: Path) -> None:
    if target.exists() or target.is_symlink():
        raise LmerError(f"{target} exists already, and is left as it is: give another name.")


def _unwritable(error: Exception) -> LmerError:
    return LmerError(
        f"The backup cannot be written ({cause_of(error)}): fix that, or name another place."
    )
