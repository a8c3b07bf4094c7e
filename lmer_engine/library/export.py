"""A list of songs as a file for a spreadsheet, a playlist importer or a player."""

import csv
import io
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from lmer_engine.library.own.store import LibraryFile
from lmer_engine.results import Song

_COLUMNS = ("title", "artist", "year", "feeling", "valence", "arousal", "moods", "because")
# A spreadsheet runs a cell that starts with one of these as a formula.
_FORMULA_STARTS = ("=", "+", "-", "@")
# Control characters, line separators, and the stand-ins for bytes that are not UTF-8.
_UNFIT_FOR_A_LINE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def songs_as_csv(songs: Sequence[Song]) -> bytes:
    rows = (song.model_dump() | {"moods": ", ".join(song.top_moods)} for song in songs)
    return rows_as_csv(_COLUMNS, rows)


def rows_as_csv(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    """A table with a header, in UTF-8 with the mark that Excel needs to see that."""
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(columns)
    writer.writerows([_as_cell(row[column]) for column in columns] for row in rows)
    return table.getvalue().encode("utf-8-sig")


def songs_as_text(songs: Sequence[Song]) -> bytes:
    """One "Artist - Title" a line, which playlist importers read."""
    names = (" - ".join(filter(None, (song.artist, song.title))) for song in songs)
    return "".join(f"{_one_line(name)}\n" for name in names).encode()


def files_as_m3u(files: Sequence[LibraryFile], playlist: Path) -> bytes:
    """An extended M3U in UTF-8, to be saved at ``playlist``."""
    lines = ["#EXTM3U"]
    for file in files:
        name = _UNFIT_FOR_A_LINE.sub(" ", f"{file.entry.artist} - {file.entry.title}")
        seconds = max(round(file.seconds), 1) if file.seconds else -1
        lines += f"#EXTINF:{seconds},{_one_line(name)}", _location(file.path, playlist)
    return "".join(f"{line}\n" for line in lines).encode()


def _location(song: Path, playlist: Path) -> str:
    """Relative where the playlist is kept with the music, so that they can move together."""
    real = Path(os.path.realpath(playlist))
    folder, place = real.parent, str(song)
    # Players disagree on where ".." leads from behind a link.
    if str(real) == os.path.abspath(playlist):  # noqa: PTH100
        near = folder if folder.parent == Path(folder.anchor) else folder.parent
        if song.is_relative_to(near):
            place = os.path.relpath(song, folder)
            # Otherwise it could be taken for a comment or an address, or be trimmed.
            if re.match(r"[#\s]|[^/]*:", place):
                place = f".{os.sep}{place}"
    return song.as_uri() if _UNFIT_FOR_A_LINE.search(place) else place


def _as_cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = _one_line(value)
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def _one_line(text: str) -> str:
    return " ".join(text.split())
