"""A folder to the files in it that may hold songs. None of them is opened."""

import hashlib
import os
import re
import stat
import unicodedata
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lmer_engine.files.tables import TABLE_SUFFIXES

AUDIO_SUFFIXES = (".mp3", ".flac", ".ogg", ".oga", ".opus", ".m4a", ".wav", ".aiff", ".aif", ".wma")
LYRIC_SUFFIXES = (".lrc", ".txt")
SUFFIXES = (*AUDIO_SUFFIXES, *LYRIC_SUFFIXES, *TABLE_SUFFIXES)

# Where Windows and network drives keep deleted files and thumbnails.
_SYSTEM_FOLDERS = {"$RECYCLE.BIN", "System Volume Information", "lost+found", "@eaDir", "#recycle"}
# "._Tide.mp3" is macOS's note on a song, but "...And Tide" and ".38 Owls" are names.
_HIDDEN = re.compile(r"\.(?!\.\.|\d+ )")


class Source(NamedTuple):
    """An audio file, a lyric file or a table."""

    path: str
    sidecars: tuple[str, ...]
    """The names of the lyric files beside it that are of the same song."""
    stamp: str
    identity: str


class Closed(NamedTuple):
    """A file or folder that could not be looked at. What was known of it is kept."""

    path: str
    reason: str


def suffix_of(name: str) -> str:
    return name[name.rfind(".") :].lower()


def is_hidden(name: str) -> bool:
    """Whether a name is the system's own."""
    return name in _SYSTEM_FOLDERS or bool(_HIDDEN.match(name))


def walk(roots: Sequence[Path], left_out: Container[str]) -> Iterator[tuple[Path, Source | Closed]]:
    """What lies in each folder, in a fixed order, or the song or table that a file is part of."""
    owners_in = lru_cache(8)(_owners_in)  # A shell's * can name thousands of files in one folder.
    for root in roots:
        if os.path.isdir(root):  # noqa: PTH112 (Path.is_dir raises in a closed folder)
            yield from ((root, one) for one in _tree(root, left_out) if one.path not in left_out)
        elif os.path.lexists(root):
            folder = str(root.parent)
            for name, sidecars in owners_in(folder).get(root.name, [(root.name, ())]):
                yield root, _source(folder, name, sidecars)


def _tree(root: Path, left_out: Container[str]) -> Iterator[Source | Closed]:
    visited: set[str] = set()
    pending = [str(root)]
    while pending:
        folder = pending.pop()
        try:
            files, folders, closed = _listing(folder)
        except OSError as error:
            yield _closed(folder, error)
            continue
        yield from closed
        # Players and downloaders leave .json files everywhere, so those must be named.
        groups = _groups([name for name in files if suffix_of(name) != ".json"])
        yield from (_source(folder, name, sidecars) for name, sidecars in groups.items())
        pending += reversed(
            [path for path in folders if path not in left_out and _is_new(path, root, visited)]
        )


def _owners_in(folder: str) -> dict[str, list[tuple[str, tuple[str, ...]]]]:
    """The songs that each file in a folder is part of."""
    owners = defaultdict(list)
    with suppress(OSError):
        for name, sidecars in _groups(_listing(folder)[0]).items():
            for part in (name, *sidecars):
                owners[part].append((name, sidecars))
    return owners


def _listing(folder: str) -> tuple[list[str], list[str], list[Closed]]:
    """The names of a folder's files, the paths of its folders, and its broken links."""
    files, folders, closed = [], [], []
    with os.scandir(folder) as entries:
        for entry in entries:
            if is_hidden(entry.name):
                continue
            try:
                if entry.is_symlink():
                    entry.stat()
                if entry.is_dir():
                    folders.append(entry.path)
                elif entry.is_file() and suffix_of(entry.name) in SUFFIXES:
                    files.append(entry.name)
            except OSError as error:
                closed.append(_closed(entry.path, error))
    return sorted(files), sorted(folders), closed


def _is_new(folder: str, root: Path, visited: set[str]) -> bool:
    """Whether a folder is not reached another way. Links are followed only out of the root."""
    if not Path(folder).is_symlink() and not visited:
        return True
    real = Path(os.path.realpath(folder))
    if real.is_relative_to(root):
        return str(real) == folder
    if root.is_relative_to(real) or str(real) in visited:
        return False
    visited.add(str(real))
    return True


def _groups(names: Sequence[str]) -> dict[str, tuple[str, ...]]:
    """Each song's file, with its lyric files.

    >>> _groups(["Rain.lrc", "Rain.txt", "Tide.MP3", "tide.LRC"])
    {'Tide.MP3': ('tide.LRC',), 'Rain.lrc': ('Rain.txt',)}
    """
    groups: dict[str, tuple[str, ...]] = {}
    exactly, loosely = defaultdict(list), defaultdict(list)
    for name in names:
        if suffix_of(name) not in LYRIC_SUFFIXES:
            groups[name] = ()
        if suffix_of(name) in AUDIO_SUFFIXES:
            exactly[_stem(name)].append(name)
            loosely[_folded(_stem(name))].append(name)
            loosely[_folded(name)].append(name)  # "Tide.mp3.lrc"
    for suffix in LYRIC_SUFFIXES:
        for name in (name for name in names if suffix_of(name) == suffix):
            owners = exactly.get(_stem(name)) or loosely.get(_folded(_stem(name)), [])
            for owner in owners:
                groups[owner] += (name,)
            if not owners:
                groups[name], exactly[_stem(name)] = (), [name]
    return groups


def _stem(name: str) -> str:
    return name.rpartition(".")[0]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


def _source(folder: str, name: str, sidecars: tuple[str, ...]) -> Source | Closed:
    # Not pathlib, which would be most of a rescan's time.
    paths = [os.path.join(folder, one) for one in (name, *sidecars)]  # noqa: PTH118
    try:
        states = list(map(os.stat, paths))
    except OSError as error:
        return _closed(paths[0], error)
    own = states[0]
    if not stat.S_ISREG(own.st_mode):
        return Closed(paths[0], "It is not an ordinary file.")
    # Taggers can keep a file's size and modification time, but not its ctime.
    facts = [name, sidecars, *((one.st_size, one.st_mtime_ns, one.st_ctime_ns) for one in states)]
    stamp = hashlib.blake2b(ascii(facts).encode(), digest_size=8).hexdigest()
    return Source(paths[0], sidecars, stamp, identity_of(own))


def identity_of(state: os.stat_result) -> str:
    """What stays the same when a file moves within its drive."""
    return f"{state.st_ino} {state.st_size} {state.st_mtime_ns}"


def cannot_open(error: OSError) -> str:
    return f"It cannot be opened ({error.strerror})."


def _closed(path: str, error: OSError) -> Closed:
    return Closed(path, cannot_open(error))
