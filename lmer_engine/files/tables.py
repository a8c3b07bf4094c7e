"""CSV and JSON Lines tables to records."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from lmer_engine.errors import LmerError
from lmer_engine.files.text import read_text

Record = dict[str, object]

_JSON_SUFFIXES = (".jsonl", ".ndjson")
TABLE_SUFFIXES = (".csv", ".tsv", *_JSON_SUFFIXES)

_DELIMITERS = ",;\t|"
_ROWS_SEARCHED_FOR_HEADER = 20
_OTHER_NAMES = {
    "lyrics": ("lyric", "song_lyrics", "lyrics_text", "text"),
    "title": ("song_title", "track_title", "song_name", "track_name", "song", "track"),
    "artist": ("artist_name", "artists", "performer"),
}

# One over-long cell is that row's problem, and must not stop the parser in mid-cell.
csv.field_size_limit(2**31 - 1)


def read_records(path: Path, required: Sequence[str]) -> Iterator[Record | LmerError]:
    """Each row of a table in order, keyed by lower-case column name, or why it cannot be read.

    Blank rows are skipped. A file that cannot be read, or lacks a required column, raises.
    """
    suffix = path.suffix.lower()
    if suffix not in TABLE_SUFFIXES:
        raise LmerError(f"{path} is not a table that I can read. Save it as .csv or .jsonl.")
    read = _json_records if suffix in _JSON_SUFFIXES else _csv_records
    return read(read_text(path), str(path), required)


def _column_names(headings: Iterable[str]) -> list[str]:
    names = [re.sub(r"[\W_]+", "_", heading.lower()).strip("_") for heading in headings]
    for name, other_names in _OTHER_NAMES.items():
        present = [other for other in other_names if other in names]
        if present and name not in names:
            names[names.index(present[0])] = name
    return names


def _missing(required: Sequence[str], present: Iterable[str]) -> str:
    return " or ".join(f"'{name}'" for name in sorted(set(required).difference(present)))


def _json_records(text: str, name: str, required: Sequence[str]) -> Iterator[Record | LmerError]:
    # Not splitlines(), which also splits at separators that JSON allows inside a string.
    lines = enumerate(io.StringIO(text, newline=None), 1)
    rows = [(n, _json_record(line, f"Line {n} of {name}")) for n, line in lines if line.strip()]
    fields = {field for _, row in rows if isinstance(row, dict) for field in row}
    if missing := _missing(required, fields):
        raise LmerError(
            f"{name} has no {missing} field. Write one JSON object a line, each with that field."
        )
    return (
        LmerError(f"Line {number} of {name} has no {missing} field. Add it.")
        if isinstance(row, dict) and (missing := _missing(required, row))
        else row
        for number, row in rows
    )


def _json_record(line: str, place: str) -> Record | LmerError:
    try:
        value = json.loads(line.strip().removeprefix("\ufeff"), strict=False)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        return LmerError(f"{place} is not a JSON object. Write one whole object a line.")
    return dict(zip(_column_names(value), value.values(), strict=True))


def _csv_records(text: str, name: str, required: Sequence[str]) -> Iterator[Record | LmerError]:
    """Take as header the row and the delimiter that give the required columns."""
    headers = []
    for delimiter in _DELIMITERS:
        rows = _csv_rows(text, delimiter)
        for number, cells in islice(rows, _ROWS_SEARCHED_FOR_HEADER):
            if cells and not _missing(required, columns := _column_names(cells)):
                headers.append((number, columns, rows))
                break
    if not headers:
        _, first = next(_csv_rows(text, ","), (0, None))
        missing = _missing(required, _column_names(first or ())) or "named"
        raise LmerError(f"{name} has no {missing} column. Name the columns in its first row.")
    _, columns, rows = min(headers, key=lambda header: (-len(header[1]), header[0]))
    if twice := [column for column in required if columns.count(column) > 1]:
        raise LmerError(f"{name} has two '{twice[0]}' columns. Rename or remove one.")
    return (_csv_record(columns, cells, f"Line {number} of {name}") for number, cells in rows)


def _csv_rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str] | None]]:
    """Each row that is not blank, after its line number. Broken quoting gives None."""
    reader = csv.reader(
        io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    while True:
        number = reader.line_num + 1
        try:
            cells = [cell.strip() for cell in next(reader)]
        except StopIteration:
            return
        except csv.Error:
            yield number, None
        else:
            if any(cells):
                yield number, cells


def _csv_record(columns: list[str], cells: list[str] | None, place: str) -> Record | LmerError:
    if cells is None:
        return LmerError(f'{place} has an unmatched quote. Write a quote inside a cell as "".')
    if any(cells[len(columns) :]):
        return LmerError(f"{place} has more cells than the header. Put its text in double quotes.")
    cells += [""] * (len(columns) - len(cells))
    return {column: cell for column, cell in zip(columns, cells, strict=False) if column}
