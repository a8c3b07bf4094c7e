"""A file named on the command line to the lyrics in it."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from lmer_engine.errors import LmerError
from lmer_engine.files.tables import TABLE_SUFFIXES, Record, read_records, tabbed_records
from lmer_engine.files.text import MAX_UPLOAD_BYTES, read_stream, read_text

# Terminal colours, control codes, and the half surrogate pairs that JSON can spell.
_UNPRINTABLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f\ud800-\udfff]")


class Row(NamedTuple):
    """One lyric, not yet cleaned, with what its table says about it."""

    lyrics: str
    title: str | None = None
    artist: str | None = None


def read_rows(name: str) -> Iterator[Row | LmerError]:
    """The lyrics in a lyric file, in standard input (``-``) or in a table, in order.

    A row that cannot be read is given as its error; a file that cannot be read raises.
    """
    path = Path(name)
    if path.suffix.lower() in TABLE_SUFFIXES:
        return _rows(read_records(path, ["lyrics"]), name)
    if name == "-":
        name = "Standard input"
        text = read_stream(sys.stdin.buffer, name, MAX_UPLOAD_BYTES)
    else:
        text = read_text(path, MAX_UPLOAD_BYTES)
    records = tabbed_records(text, name)
    return _rows(records, name) if records else iter([Row(text)])


def _rows(records: Iterator[Record | LmerError], name: str) -> Iterator[Row | LmerError]:
    return (
        record if isinstance(record, LmerError) else _row(record, f"Row {number} of {name}")
        for number, record in enumerate(records, 1)
    )


def _row(record: Record, place: str) -> Row | LmerError:
    if not (lyrics := lyrics_in(record)):
        return LmerError(f"{place} has no text under 'lyrics'. Fill it in or remove the row.")
    return Row(lyrics, clean_name(record.get("title")), clean_name(record.get("artist")))


def lyrics_in(record: Record) -> str | None:
    """A row's lyric, which JSON may give as a list of lines."""
    lyrics = record["lyrics"]
    if isinstance(lyrics, list) and all(isinstance(line, str) for line in lyrics):
        lyrics = "\n".join(lyrics)
    return lyrics if isinstance(lyrics, str) and lyrics.strip() else None


def clean_name(value: object) -> str | None:
    """A title or an artist, which JSON may give as a number (1999), a list or an object.

    >>> clean_name([{"id": 7, "name": "Ana"}, "Bo", None])
    'Ana, Bo'
    """
    if isinstance(value, list):
        value = ", ".join(filter(None, map(clean_name, value)))
    if isinstance(value, dict):
        value = value.get("name")
    if value is None or value != value:  # pandas writes a missing value as NaN
        return None
    return " ".join(_UNPRINTABLE.sub(" ", str(value)).split()) or None
