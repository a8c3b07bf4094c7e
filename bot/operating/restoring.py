"""Putting a backup in place of the data folder's databases and key."""

import lzma
import os
import shutil
import zlib
from pathlib import Path
from typing import BinaryIO
from zipfile import BadZipFile, ZipFile

from bot.operating.backups import dated, listing
from bot.operating.contents import FORMATS, check_all, databases_in, is_state, require_bots_user
from bot.store.hashing import WrongKeyError
from bot.store.votes import DATABASE_FILE
from lmer_engine import LmerError
from lmer_engine.data_folder import COPIES, RESTORING, alone_in, scratch_in
from lmer_engine.sqlite_files import DamageError, flush, make_private, storage_faults

_LOGS = ("-wal", "-shm", "-journal")
# RuntimeError is for a password or an unknown compression; ValueError, for a garbled name.
_BAD_ARCHIVE = (BadZipFile, EOFError, RuntimeError, ValueError, zlib.error, lzma.LZMAError)


def restore(folder: Path, backup: BinaryIO) -> Path | None:
    """Returns where the replaced files are kept, or None if there were none."""
    with storage_faults("A file"):
        require_bots_user(folder)
        with scratch_in(folder) as scratch:
            unpacked = scratch / "unpacked"
            if backup.seekable():
                _unpack(backup, unpacked)
            else:
                with (scratch / "backup.zip").open("w+b") as copy:
                    shutil.copyfileobj(backup, copy)
                    _unpack(copy, unpacked)
            _check(unpacked, folder)
            with alone_in(folder):
                return _swap(folder, unpacked)


def _unpack(backup: BinaryIO, into: Path) -> None:
    try:
        with ZipFile(backup) as archive:
            names, members = archive.namelist(), archive.infolist()
            if not all(map(is_state, names)) or len(set(map(str.lower, names))) < len(names):
                raise _refused("holds files that `lmer-bot backup` does not write")
            is_cut = any(member.header_offset < 0 for member in members)
            if is_cut or archive.comment not in {b"", listing(archive)}:
                raise BadZipFile
            if sum(member.file_size for member in members) > shutil.disk_usage(into.parent).free:
                raise _refused("is larger than the disk's free space", "free some and try again")
            for name in names:
                make_private(into / name)
                with archive.open(name) as packed, (into / name).open("wb") as file:
                    shutil.copyfileobj(packed, file)
                flush(into / name)
    except _BAD_ARCHIVE as error:
        raise _refused("is damaged, or is not a zip file from `lmer-bot backup`") from error


def _check(unpacked: Path, folder: Path) -> None:
    sizes = {path.name: path.stat().st_size for path in databases_in(unpacked)}
    if not sizes.keys() & FORMATS.keys() or not all(sizes.values()):
        raise _refused("holds none of lmer's databases, or an empty one")
    # Such as a backup of another machine's library.
    if DATABASE_FILE not in sizes and (folder / DATABASE_FILE).exists():
        raise _refused(
            "is not a bot's, and would remove the votes",
            f"try another backup, or move {DATABASE_FILE} out of the data folder",
        )
    try:
        check_all(unpacked)
    except DamageError as error:
        raise _refused(f"has a bad {error.name} ({error.cause})") from error
    except WrongKeyError as error:
        raise _refused("lacks the key of its votes") from error
    except LmerError as error:
        raise LmerError(f"The backup cannot be restored. {error}") from error


def _refused(fault: str, advice: str = "try another backup") -> LmerError:
    return LmerError(f"The backup {fault}, so nothing was changed: {advice}.")


def _swap(folder: Path, unpacked: Path) -> Path | None:
    """While ``aside`` exists the bot refuses the folder, and another restore carries on from it."""
    aside = folder / RESTORING
    aside.mkdir(mode=0o700, exist_ok=True)
    flush(folder)
    # A log goes with its database, which it completes, and which sorts first. Left here, it
    # would be played into the restored one.
    for path in sorted(folder.iterdir()):
        if not any(is_state(path.name.removesuffix(log)) for log in _LOGS):
            continue
        if (aside / path.name).exists():
            path.unlink()  # A restore that was stopped put this one here.
        else:
            path.rename(aside / path.name)
    flush(aside)
    for path in list(unpacked.iterdir()):
        if is_state(path.name):
            path.replace(folder / path.name)
    flush(folder)

    kept = dated(folder / COPIES, "replaced") if any(aside.iterdir()) else None
    if kept:
        kept.parent.mkdir(mode=0o700, exist_ok=True)
        os.utime(aside)  # It expires by this time.
        aside.rename(kept)
    else:
        aside.rmdir()
    flush(folder)
    return kept
