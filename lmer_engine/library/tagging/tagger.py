"""Decides what each audio file's mood tag should become, and makes it so."""

import os
import stat
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO, Literal

from lmer_engine.library.own.summary import shown
from lmer_engine.library.own.walking import identity_of
from lmer_engine.library.tagging import record
from lmer_engine.library.tagging.formats import AudioFile, UntaggableError
from lmer_engine.replacing import is_writable, remove_drafts, replacing
from lmer_engine.results import Result

Action = Literal["add", "update", "same", "keep", "skip"]


class Tagging(Result):
    """What was done to one file's mood tag, or would be."""

    path: str
    action: Action
    """With "keep", someone else set the mood. With "skip", ``error`` says what is wrong."""
    old: list[str]
    new: list[str]
    written: bool
    error: str | None


class Tagger:
    """Touches nothing, in the data folder or among the songs, unless ``write`` is set."""

    def __init__(self, *, write: bool) -> None:
        self._write = write
        self._tidied: set[Path] = set()

    def tag(self, file: Path, song_id: str, moods: Sequence[str], *, as_scanned: bool) -> Tagging:
        """A file that is not as it was scanned may hold another song by now."""
        path = Path(os.path.realpath(file))
        if self._write and path.parent not in self._tidied:
            self._tidied.add(path.parent)
            remove_drafts(path.parent)
        old: list[str] = []
        error = None
        try:
            with _open(path) as source:
                seen = identity_of(os.fstat(source.fileno()))
                audio = AudioFile(source)
                old = audio.moods
                action = _action(path, song_id, old, moods)
                if action in ("add", "update"):
                    _check_replaceable(path, as_scanned=as_scanned)
                    audio.check_safe()
                    if self._write:
                        with record.recording(path, song_id, moods), replacing(path) as draft:
                            audio.copy_with_moods(draft, moods)
                            source.close()  # Windows cannot replace an open file.
                            if identity_of(path.stat()) != seen:
                                raise UntaggableError("another program changed it meanwhile")
        except UntaggableError as refusal:
            action, error = "skip", str(refusal)
        except FileNotFoundError:
            action, error = "skip", "it is not there; plug its drive in, or run `lmer library add`"
        except OSError as fault:
            action, error = "skip", (fault.strerror or str(fault)).lower()
        return Tagging(
            path=shown(bytes(file)),
            action=action,
            old=old,
            new=list(moods),
            written=self._write and action in ("add", "update"),
            error=error,
        )


def _open(path: Path) -> BinaryIO:
    # Opening a pipe that has taken a song's name would never return.
    if not stat.S_ISREG(path.stat().st_mode):
        raise UntaggableError("it is no longer a file")
    return path.open("rb")


def _action(path: Path, song_id: str, old: Sequence[str], new: Sequence[str]) -> Action:
    if not old:
        return "add"
    if list(old) == list(new):
        return "same"
    return "update" if record.is_ours(path, song_id, old) else "keep"


def _check_replaceable(path: Path, *, as_scanned: bool) -> None:
    if not as_scanned:
        raise UntaggableError("it has changed since it was read; run `lmer library add`")
    if not is_writable(path):
        raise UntaggableError("it is read-only")
    if not is_writable(path.parent):
        raise UntaggableError("its folder is read-only")
    if path.stat().st_nlink > 1:
        raise UntaggableError("it has hard links, which tagging would part from it")
