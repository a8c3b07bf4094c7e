"""A list of songs as a file for a spreadsheet or a playlist importer."""

import csv
import io
from collections.abc import Sequence

from lmer_engine.results import Song

_COLUMNS = ("title", "artist", "year", "feeling", "valence", "arousal", "moods", "because")
# A spreadsheet runs a cell that starts with one of these as a formula.
_FORMULA_STARTS = ("=", "+", "-", "@")


def songs_as_csv(songs: Sequence[Song]) -> bytes:
    """A table with a header, in UTF-8 with the mark that Excel needs to see that."""
    table = io.StringIO()
    writer = csv.writer(table)
    writer.writerow(_COLUMNS)
    for song in songs:
        cells = song.model_dump() | {"moods": ", ".join(song.top_moods)}
        writer.writerow(_as_cell(cells[column]) for column in _COLUMNS)
    return table.getvalue().encode("utf-8-sig")


def songs_as_text(songs: Sequence[Song]) -> bytes:
    """One "Artist - Title" a line, which playlist importers read."""
    names = (" - ".join(filter(None, (song.artist, song.title))) for song in songs)
    return "".join(f"{_one_line(name)}\n" for name in names).encode()


def _as_cell(value: object) -> object:
    if not isinstance(value, str):
        return value
    text = _one_line(value)
    return f"'{text}" if text.startswith(_FORMULA_STARTS) else text


def _one_line(text: str) -> str:
    return " ".join(text.split())
