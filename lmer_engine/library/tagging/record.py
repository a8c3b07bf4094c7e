"""Which moods LMER wrote. This is kept in the data folder, so that a song gains no other tag."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from lmer_engine.storing import DataFile, migrations_in

TAGS = DataFile("tags.sqlite3", migrations_in(Path(__file__).parent / "migrations"))


def is_ours(path: Path, song_id: str, moods: Sequence[str]) -> bool:
    """Whether LMER wrote just these moods to this file, here or where it used to be."""
    rows = TAGS.read(
        "SELECT path FROM written WHERE (path = ? OR song_id = ?) AND moods = ?",
        *_row(path, song_id, moods),
    )
    return any(row["path"] == bytes(path) or not os.path.lexists(row["path"]) for row in rows)


@contextmanager
def recording(path: Path, song_id: str, moods: Sequence[str]) -> Iterator[None]:
    """While the file is written both its old and its new moods count, in case of a kill."""
    row = _row(path, song_id, moods)
    with TAGS.transaction() as sql:
        sql.execute("INSERT OR REPLACE INTO written VALUES (?, ?, ?)", row)
    yield
    with TAGS.transaction() as sql:
        sql.execute("DELETE FROM written WHERE path = ?1 AND moods != ?3", row)


def _row(path: Path, song_id: str, moods: Sequence[str]) -> tuple[bytes, str, str]:
    return bytes(path), song_id, ";".join(moods)
