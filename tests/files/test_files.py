import csv
import io
import json
import random
import sys
import tracemalloc

import pytest

from lmer_engine.errors import LmerError
from lmer_engine.files import MAX_UPLOAD_BYTES, Row, decode_text, read_records, read_rows
from lmer_engine.lyrics import MAX_CHARACTERS

WORDS = 'Don’t leave the café, my love\nI said "stay"; you went'
ROWS = [Row(WORDS, "Café", "Ana"), Row("Row me home", "1999", None)]


@pytest.fixture
def rows_of(tmp_path):
    def read(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(read_rows(str(path)))

    return read


def table(header=Row._fields, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([header, *ROWS])
    return text.getvalue()


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("text", [WORDS, WORDS + "…", "It’s over"])
def test_text_is_decoded(encoding, text):
    assert decode_text(text.encode(encoding), "song.txt") == text


@pytest.mark.parametrize("odd", ["↑", "從開始", "\x92\x85\x93", "♪♪♪ ♫♫♫ ★★★"])
def test_utf8_is_never_taken_for_something_else(odd):
    for text in (f"Row me{odd}home", f"{'Row me home ' * 99}{odd}"):
        assert decode_text(text.encode(), "song.txt") == text


@pytest.mark.parametrize("padding", [1, 2, 3])
def test_nul_padding_is_dropped(padding):
    assert decode_text(WORDS.encode() + bytes(padding), "song.txt") == WORDS


@pytest.mark.parametrize(
    "data",
    [
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0",
        b"PK\x03\x04\x14\0\x06\0\x08\0word/document.xml",
        b"%PDF-1.7\n1 0 obj",
        rb"{\rtf1\ansi Row me home}",
        bytes(64),
        random.Random(0).randbytes(2000),
    ],
    ids=["png", "docx", "pdf", "rtf", "zeros", "random"],
)
def test_binary_is_refused_by_name(data):
    with pytest.raises(LmerError, match=r"song\.txt is not a plain text file"):
        decode_text(data, "song.txt")


def test_the_longest_lyric_fits_an_upload_in_any_encoding():
    assert len(("a" * MAX_CHARACTERS).encode("utf-32")) <= MAX_UPLOAD_BYTES


def test_a_lyric_file_is_one_row(rows_of):
    assert rows_of("song.lrc", WORDS.encode("cp1252")) == [Row(WORDS)]


def test_a_dash_is_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(WORDS.encode("utf-16"))))
    assert list(read_rows("-")) == [Row(WORDS)]


@pytest.mark.parametrize(
    "content",
    [
        table(),
        table(delimiter=";").encode("cp1252"),
        table(delimiter="\t").encode("utf-16"),
        table(quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
        table(lineterminator="\r", quoting=csv.QUOTE_ALL),
        table([" Lyrics ", "TITLE", "Artist"]),
        table(["text", "Song Title", "artist_name"]),
        table(["Lyrics", "Name", "Artist Name(s)"]),
        "sep=;\r\n" + table(delimiter=";"),
        "My songs,,\r\n,,\r\n" + table() + ",,\r\n\r\n",
        "Lyrics\r\n\r\n" + table(),
        table().replace("Café", "\x1b[32mCafé\xa0\x1b[0m"),
    ],
    ids=range(12),
)
def test_csv_as_spreadsheets_save_it(rows_of, content):
    assert rows_of("songs.CSV", content) == ROWS


def test_a_table_of_one_column(rows_of):
    assert rows_of("a.csv", 'lyrics\nRow; row | row\n"Rest, now"\n') == [
        Row("Row; row | row"),
        Row("Rest, now"),
    ]


RECORDS = [
    {"Lyrics": WORDS.split("\n"), "title": "Café", "artist": ["Ana"]},
    {"lyrics": "Row me home", "title": 1999, "artist": float("nan")},
]


@pytest.mark.parametrize(
    "content", ["\r\n\r\n".join(map(json.dumps, RECORDS)), json.dumps(RECORDS, indent=2)]
)
def test_json_lines_and_arrays(rows_of, content):
    assert rows_of("songs.jsonl", content) == ROWS


def test_a_line_separator_inside_json_is_text(rows_of):
    assert rows_of("a.jsonl", '{"lyrics": "a\u2028b"}\n' * 2) == [Row("a\u2028b")] * 2


@pytest.mark.parametrize(
    ("name", "bad", "cause"),
    [
        ("a.csv", ",Empty", "Row 2 .* no text"),
        ("a.csv", "Row, row,Boat", "Line 3 .* more cells"),
        ("a.csv", '"Row "on" now",Boat', "Line 3 .* quote"),
        ("a.jsonl", '{"lyrics": "cut', "Line 2 .* not a JSON object"),
        ("a.jsonl", "[" * 5000, "Line 2 .* not a JSON object"),
        ("a.jsonl", '{"title": "Boat"}', "Line 2 .* no 'lyrics'"),
        ("a.jsonl", '{"lyrics": 7}', "Row 2 .* no text"),
    ],
    ids=range(7),
)
def test_a_bad_row_keeps_its_place_and_the_rest_go_on(rows_of, name, bad, cause):
    head, good = ("lyrics,title\n", "Row") if name == "a.csv" else ("", '{"lyrics": "Row"}')
    first, error, last = rows_of(name, f"{head}{good}\n{bad}\n{good}\n")
    assert first == last == Row("Row")
    with pytest.raises(LmerError, match=cause):
        raise error


def test_a_huge_cell_does_not_stop_a_table(rows_of):
    rows = rows_of("a.csv", f'lyrics\n"{"row " * 50_000}"\nRest\n')
    assert [len(row.lyrics) for row in rows] == [199_999, 4]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "title,words\nBoat,Row", "no 'lyrics' column"),
        ("a.csv", "", "no 'lyrics' column"),
        ("a.csv", "lyrics,Lyrics\nRow,Rest", "two 'lyrics' columns"),
        ("a.jsonl", '{"words": "Row"}', "no 'lyrics' field"),
        ("a.txt", "a" * (MAX_UPLOAD_BYTES + 1), "over 256 KB"),
    ],
    ids=range(5),
)
def test_an_unreadable_file_raises(rows_of, name, content, cause):
    with pytest.raises(LmerError, match=cause):
        rows_of(name, content)


@pytest.mark.parametrize("name", ["missing.txt", "missing.csv", "."])
def test_a_bad_path_raises_before_any_row_is_asked_for(tmp_path, name):
    with pytest.raises(LmerError, match="cannot open"):
        read_rows(str(tmp_path / name))


def test_records_keep_every_column(tmp_path):
    path = tmp_path / "votes.csv"
    path.write_text("Quadrant;Chart Rank\nQ1;7\nQ2\n")
    assert list(read_records(path, ["quadrant"])) == [
        {"quadrant": "Q1", "chart_rank": "7"},
        {"quadrant": "Q2", "chart_rank": ""},
    ]


def test_a_spreadsheet_saved_as_unicode_text_is_a_table(rows_of):
    assert rows_of("songs.txt", table(delimiter="\t").encode("utf-16")) == ROWS
    assert rows_of("song.txt", "Lyrics\t\nRow me home") == [Row("Lyrics\t\nRow me home")]


def test_songs_listed_inside_a_json_object_are_its_rows(rows_of):
    songs = [{"trackName": t, "artistName": a, "plainLyrics": words} for words, t, a in ROWS]
    assert rows_of("album.json", json.dumps({"name": "Salt", "songs": songs})) == ROWS


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize("filler", ["Row me home", "It’s a long way to the café"])
def test_a_long_table_is_decoded_to_its_end(rows_of, encoding, filler):
    lines = ["lyrics", *[filler] * 9000, "Don’t leave the café"]
    assert rows_of("a.csv", "\n".join(lines).encode(encoding)) == list(map(Row, lines[1:]))


@pytest.mark.parametrize(("name", "row"), [("a.csv", "{}\n"), ("a.jsonl", '{{"lyrics": "{}"}}\n')])
def test_a_table_is_not_held_in_memory(tmp_path, name, row):
    path = tmp_path / name
    path.write_text(row.format("lyrics") + row.format("Row me home " * 400) * 2000)
    next(read_rows(str(path)))  # Imports what it needs.
    tracemalloc.start()
    count = sum(1 for _ in read_rows(str(path)))
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert count >= 2000
    assert peak < path.stat().st_size / 4


def test_a_folder_is_called_a_folder(tmp_path):
    with pytest.raises(LmerError, match="is a folder"):
        read_rows(str(tmp_path))
