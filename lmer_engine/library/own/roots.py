"""The folders and files that the user has added, and taking them out again."""

import os
import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path

from lmer_engine.errors import LmerError
from lmer_engine.library.own.database import UNDER, path_from, under
from lmer_engine.library.own.summary import shown
from lmer_engine.library.own.walking import SUFFIXES, suffix_of

Name = str | os.PathLike[str]


def absolute(name: Name) -> Path:
    """One spelling for each place. A link to a file keeps its own name, which may be the song's."""
    if not os.fspath(name):  # Such as an unset shell variable, which must not mean "here".
        raise LmerError("One of those paths is empty. Give a folder or a file.")
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's raises at "~song.mp3")
    is_file = suffix_of(path.name) in SUFFIXES and not os.path.isdir(path)  # noqa: PTH112
    return (
        Path(os.path.realpath(path.parent), path.name) if is_file else Path(os.path.realpath(path))
    )


def all_roots(sql: sqlite3.Connection) -> list[Path]:
    return [path_from(row["path"]) for row in sql.execute("SELECT path FROM roots ORDER BY rowid")]


def enrol(sql: sqlite3.Connection, paths: Sequence[Path]) -> list[Path]:
    """Remember the paths, and give what to scan: them, or with none every root."""
    for path in paths:
        _check(sql, path)
    known = set(all_roots(sql))
    for path in paths:
        sql.execute(f"DELETE FROM left_out WHERE {UNDER}", under(path))  # noqa: S608
        is_left_out = any(_holds(sql, "left_out", folder) for folder in path.parents)
        # A folder inside a root is no root itself, so that deleting it is not taken for unplugging.
        if known.isdisjoint(path.parents) or is_left_out or os.path.isfile(path):  # noqa: PTH113
            sql.execute("INSERT OR IGNORE INTO roots VALUES (?)", (bytes(path),))
    sql.commit()
    roots = all_roots(sql)
    if not paths and not roots:
        raise LmerError("Nothing has been added yet. Name a folder: `lmer library add PATH`.")
    # A root inside a named folder may be one that its walk passes over.
    named = set(paths)
    inner = [root for root in roots if not paths or not named.isdisjoint(root.parents)]
    return list(dict.fromkeys([*paths, *inner]))


def drop_vanished(sql: sqlite3.Connection, roots: Iterable[Path]) -> None:
    """Forget the roots that are gone and hold no song, as after a move."""
    for root in roots:
        if not os.path.lexists(root) and not _has_any(sql, "files", root):
            sql.execute("DELETE FROM roots WHERE path = ?", (bytes(root),))


def take_out(sql: sqlite3.Connection, names: Iterable[Name]) -> None:
    paths = [_known_as(sql, name) for name in names]
    for path in paths:
        for table in ("files", "roots", "left_out"):
            sql.execute(f"DELETE FROM {table} WHERE {UNDER}", under(path))  # noqa: S608
    for path in paths:
        if any(_holds(sql, "roots", folder) for folder in path.parents):
            sql.execute("INSERT OR IGNORE INTO left_out VALUES (?)", (bytes(path),))


def _known_as(sql: sqlite3.Connection, name: Name) -> Path:
    # Below a root, a path is kept as it was walked, links and all.
    for path in (absolute(name), Path(os.path.abspath(name))):  # noqa: PTH100
        if _is_known(sql, path):
            return path
    raise LmerError(
        f"The library has nothing from {shown(os.fsencode(name))}, so nothing was removed. "
        "`lmer library list --json` shows each song's path."
    )


def _check(sql: sqlite3.Connection, path: Path) -> None:
    name = shown(bytes(path))
    try:
        path.stat()
    except OSError as error:
        if _is_known(sql, path):
            return
        raise LmerError(f"I cannot open {name} ({error.strerror}). Check the path.") from error
    if not path.is_dir() and suffix_of(path.name) not in SUFFIXES:
        raise LmerError(
            f"{name} is not a kind of file that I read. Give a folder, or one of: "
            f"{' '.join(SUFFIXES)}"
        )


def _is_known(sql: sqlite3.Connection, path: Path) -> bool:
    return _has_any(sql, "files", path) or _has_any(sql, "roots", path)


def _has_any(sql: sqlite3.Connection, table: str, top: Path) -> bool:
    query = f"SELECT 1 FROM {table} WHERE {UNDER} LIMIT 1"  # noqa: S608
    return bool(sql.execute(query, under(top)).fetchall())


def _holds(sql: sqlite3.Connection, table: str, path: Path) -> bool:
    query = f"SELECT 1 FROM {table} WHERE path = ?"  # noqa: S608
    return bool(sql.execute(query, (bytes(path),)).fetchall())
