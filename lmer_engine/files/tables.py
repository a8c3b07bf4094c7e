"""CSV and JSON Lines tables to records."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from lmer_engine.errors import LmerError
from lmer_engine.files.text import Lines, lines_of

Record = dict[str, object]

_JSON_SUFFIXES = (".jsonl", ".ndjson", ".json")
TABLE_SUFFIXES = (".csv", ".tsv", *_JSON_SUFFIXES)

_DELIMITERS = ",;\t|"
_ROWS_SEARCHED_FOR_HEADER = 20
_OTHER_NAMES = {
    "lyrics": ("lyric", "song_lyrics", "lyrics_text", "plainlyrics", "text"),
    "title": (
        *("song_title", "track_title", "song_name", "track_name", "songname", "trackname"),
        *("song", "track", "name"),
    ),
    "year": ("release_year", "release_date", "released", "date"),
    "genre": ("genres",),
    "artist": (
        *("artist_name", "artistname", "artists", "artist_s", "artist_name_s", "track_artist"),
        *("primary_artist", "performer", "band", "singer"),
    ),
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
    return read(lines_of(path), str(path), required)


def tabbed_records(text: str, name: str) -> Iterator[Record | LmerError] | None:
    """The rows of a spreadsheet that was saved or copied as text, or None for any other text."""
    headings = text.partition("\n")[0].split("\t")
    is_table = sum(map(bool, map(str.strip, headings))) > 1 and "lyrics" in _column_names(headings)
    if not is_table:
        return None
    return _csv_records(lambda: io.StringIO(text, newline=None), name, ["lyrics"])


def _column_names(headings: Iterable[str]) -> list[str]:
    names = [re.sub(r"[\W_]+", "_", heading.lower()).strip("_") for heading in headings]
    for name, other_names in _OTHER_NAMES.items():
        present = [other for other in other_names if other in names]
        if present and name not in names:
            names[names.index(present[0])] = name
    return names


def _missing(required: Sequence[str], present: Iterable[str]) -> str:
    return " or ".join(f"'{name}'" for name in sorted(set(required).difference(present)))


def _json_records(lines: Lines, name: str, required: Sequence[str]) -> Iterator[Record | LmerError]:
    absent = set(required)
    for _, value in _json_values(lines):
        if not (absent := absent.difference(_json_record(value) or ())):
            break
    if absent:
        raise LmerError(
            f"{name} has no {_missing(list(absent), ())} field. "
            "Write one JSON object a line, each with that field."
        )
    return (
        _checked(_json_record(value), f"{place} of {name}", required)
        for place, value in _json_values(lines)
    )


def _json_values(lines: Lines) -> Iterator[tuple[str, object]]:
    """Each line's value, or each item if the whole file is one array or one object."""
    early = islice(filter(str.strip, lines()), _ROWS_SEARCHED_FOR_HEADER)
    objects = sum(line[0] == "{" and line.rstrip()[-1] == "}" for line in early)
    # JSON Lines are never held whole, since they may not fit in memory.
    whole = _parsed("".join(lines())) if objects < 2 else None
    if isinstance(whole, dict) and "lyrics" not in _column_names(whole):
        whole = whole.get("songs") or whole.get("tracks") or whole
    if isinstance(whole, list | dict):
        items = whole if isinstance(whole, list) else [whole]
        return ((f"Item {number}", item) for number, item in enumerate(items, 1))
    numbered = enumerate(lines(), 1)
    return ((f"Line {number}", _parsed(line)) for number, line in numbered if line.strip())


def _parsed(text: str) -> object:
    try:
        return json.loads(text.strip().removesuffix(","), strict=False)
    except (ValueError, RecursionError):
        return None


def _json_record(value: object) -> Record | None:
    if not isinstance(value, dict):
        return None
    return dict(zip(_column_names(value), value.values(), strict=True))


def _checked(row: Record | None, place: str, required: Sequence[str]) -> Record | LmerError:
    if row is None:
        return LmerError(f"{place} is not a JSON object. Write one whole object a line.")
    if missing := _missing(required, row):
        return LmerError(f"{place} has no {missing} field. Add it.")
    return row


def _csv_records(lines: Lines, name: str, required: Sequence[str]) -> Iterator[Record | LmerError]:
    """Take as header the widest early row, under any delimiter, with the required columns."""
    headers = [
        (number, columns, delimiter)
        for delimiter in _DELIMITERS
        for number, cells in islice(_csv_rows(lines, delimiter), _ROWS_SEARCHED_FOR_HEADER)
        if cells and not _missing(required, columns := _column_names(cells))
    ]
    if not headers:
        _, first = next(_csv_rows(lines, ","), (0, None))
        missing = _missing(required, _column_names(first or ())) or "named"
        raise LmerError(f"{name} has no {missing} column. Name the columns in its first row.")
    start, columns, delimiter = min(headers, key=lambda header: (-len(header[1]), header[0]))
    if twice := [column for column in required if columns.count(column) > 1]:
        raise LmerError(f"{name} has two '{twice[0]}' columns. Rename or remove one.")
    return (
        _csv_record(columns, cells, f"Line {number} of {name}")
        for number, cells in _csv_rows(lines, delimiter)
        if number > start
    )


def _csv_rows(lines: Lines, delimiter: str) -> Iterator[tuple[int, list[str] | None]]:
    """Each row that is not blank, after its line number. Broken quoting gives None."""
    reader = csv.reader(lines(), delimiter=delimiter, skipinitialspace=True, strict=True)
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
