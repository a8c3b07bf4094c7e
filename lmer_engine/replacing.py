"""Changing a file so that a kill or a full disk leaves either the old one or the new one."""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

# Hidden, and with a suffix that no scan or player takes for a song.
_DRAFT = ".lmer-{}.part"


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """An empty draft, which takes the file's place, owner and permissions when the block ends.

    A symbolic link stays, and the file that it leads to is replaced.
    """
    path = Path(os.path.realpath(path))
    exists = os.path.lexists(path)
    if exists and not is_writable(path):
        raise PermissionError(errno.EACCES, "it is read-only")
    draft = path.with_name(_DRAFT.format(secrets.token_hex(8)))
    try:
        with draft.open("x+b") as file:
            if exists:
                _copy_rights(path, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        with suppress(OSError):
            draft.unlink()


def is_writable(path: Path) -> bool:
    """Whether a file is meant to be changed. Root could write to any."""
    return bool(path.stat().st_mode & 0o222) and os.access(path, os.W_OK)


def remove_drafts(folder: Path) -> None:
    """Clear what killed runs left. A run that is still at work then fails, and harms nothing."""
    for draft in folder.glob(_DRAFT.format("[0-9a-f]" * 16)):
        with suppress(OSError):
            draft.unlink()


def _copy_rights(source: Path, draft: Path) -> None:
    old, new = source.stat(), draft.stat()
    if (old.st_uid, old.st_gid) != (new.st_uid, new.st_gid):
        try:
            os.chown(draft, old.st_uid, old.st_gid)
        except PermissionError as error:
            raise PermissionError(errno.EPERM, "it belongs to another user or group") from error
    # This brings access lists and extended attributes too. Writing then renews the time.
    try:
        shutil.copystat(source, draft)
    except PermissionError:
        # Drives such as FAT give every file the same permissions, and refuse to set them.
        if old.st_mode != new.st_mode:
            raise
