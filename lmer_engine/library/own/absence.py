"""Telling a deleted file from one on a drive that is not plugged in."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

from lmer_engine.library.own.walking import is_hidden


def mount_of(folder: Path) -> Path:
    """Where the drive that holds a folder is mounted."""
    real = Path(os.path.realpath(folder))
    return next((one for one in (real, *real.parents) if os.path.ismount(one)), Path(real.anchor))


class Absences:
    """Judges the known files that a scan did not find."""

    def __init__(self, is_root: Callable[[Path], bool], files_under: Callable[[Path], int]) -> None:
        self._is_root = is_root
        self._files_under = files_under
        self.unplugged = lru_cache(256)(self._unplugged)

    def _unplugged(self, folder: Path, mount: Path) -> Path | None:
        """The folder that seems to be unplugged, or None if a file has simply left this one."""
        if not os.path.ismount(mount):
            return mount
        nearest = next((one for one in (folder, *folder.parents) if os.path.lexists(one)), folder)
        with suppress(OSError):
            if not all(is_hidden(entry.name) for entry in nearest.iterdir()):
                return None
            # An empty folder may be a mount point, unless all that it lost is its own one song.
            if nearest == folder and not self._is_root(folder) and self._files_under(folder) == 1:
                return None
        return nearest
