"""Telling a deleted file from one on a drive that is not plugged in."""

import os
from collections.abc import Container
from functools import lru_cache
from pathlib import Path

from lmer_engine.library.own.walking import is_hidden


def mount_of(folder: Path) -> Path:
    """Where the drive that holds a folder is mounted."""
    real = Path(os.path.realpath(folder))
    return next((one for one in (real, *real.parents) if os.path.ismount(one)), Path(real.anchor))


class Absences:
    """Judges the known files that a scan did not find."""

    def __init__(self, roots: Container[Path], closed: Container[str]) -> None:
        self._roots = roots
        self._closed = closed
        self._is_vacant = lru_cache(256)(_is_vacant)

    def out_of_reach(self, path: Path, mount: Path) -> Path | None:
        """The place that cannot be seen now, or None if the file is deleted."""
        for place in (path, *path.parents):
            if str(place) in self._closed:
                return place
        # A container or a network share can show a root as empty, with nothing unmounted.
        for folder in path.parents:
            if folder in self._roots and self._is_vacant(folder):
                return folder
        if path in self._roots and not os.path.lexists(path.parent):
            return path.parent
        return None if os.path.ismount(mount) and not self._is_vacant(mount) else mount


def _is_vacant(folder: Path) -> bool:
    try:
        return all(is_hidden(entry.name) for entry in folder.iterdir())
    except OSError:
        return True
