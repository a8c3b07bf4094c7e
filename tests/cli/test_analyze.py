import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest
from PIL import Image


def test_json_is_the_engines_own_result(lmer, engine, ferry):
    run = lmer("analyze", "-", "--title", "The Ferry", "--json", stdin=ferry.encode("utf-16"))
    assert (run.status, run.err) == (0, "")
    assert run.rows == [engine.analyze(ferry, "The Ferry").model_dump(mode="json")]


def test_a_reading_is_told_in_everyday_words(lmer, ferry):
    Path("ferry.txt").write_text(ferry)
    run = lmer("analyze", "ferry.txt")
    assert "Sad or low (Q3)" in run.out
    assert "in 10 lyrics like this" in " ".join(run.out.split())


def test_a_bad_row_or_file_gives_an_error_line_and_the_rest_go_on(lmer, engine, ferry):
    with Path("songs.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["title", "lyrics"], ["A", ferry], ["B", "?!"], ["C", ferry]])
    run = lmer("analyze", "missing.txt", "songs.csv", "--json")
    assert run.status == 1
    assert [row.get("title") or "error" in row for row in run.rows] == [True, "A", True, "C"]
    assert run.rows[3] == engine.analyze(ferry, "C").model_dump(mode="json")


def test_a_title_cannot_style_or_command_the_terminal(lmer, ferry):
    Path("one.jsonl").write_text(json.dumps({"title": "[red]x\x1b[2J", "lyrics": ferry}))
    out = lmer("analyze", "one.jsonl").out
    assert "[red]x" in out
    assert "\x1b" not in out


@pytest.mark.parametrize("data", [b"", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4])
def test_an_empty_or_binary_file_gets_one_line(lmer, data):
    Path("song.txt").write_bytes(data)
    run = lmer("analyze", "song.txt")
    assert (run.status, run.out, len(run.err.splitlines())) == (1, "", 1)


def test_a_missing_model_gets_one_line(lmer):
    run = lmer("analyze", "-", "--models", "nowhere")
    assert (run.status, len(run.err.splitlines())) == (1, 1)
    assert "missing or damaged" in run.err


def test_the_chart_is_saved_for_one_song_only(lmer, ferry):
    assert lmer("analyze", "-", "--chart", "arc.png", stdin=ferry.encode()).status == 0
    with Image.open("arc.png") as picture:
        assert picture.format == "PNG"
    assert "one song" in lmer("analyze", "a.txt", "b.txt", "--chart", "arc.png").err
    assert "can't write" in lmer("analyze", "-", "--chart", "no/a.png", stdin=ferry.encode()).err


def test_features_has_the_papers_four_groups(lmer, ferry):
    (row,) = lmer("features", "-", "--title", "The Ferry", "--json", stdin=ferry.encode()).rows
    assert (len(row["style"]), len(row["structure"])) == (39, 12)
    assert len(row["semantic"]) >= 70
    assert row["content"]["count:words_1:ferry"] == row["structure"]["title_count"] == 6
    assert "title_count unknown" in lmer("features", "-", stdin=ferry.encode()).out


@pytest.mark.parametrize("command", ["train", "evaluate"])
def test_missing_research_data_is_named(lmer, command):
    run = lmer(command, "--data", "nowhere")
    assert run.status == 1
    assert "Give --data" in run.err


def test_help_loads_no_numerical_library():
    program = "import sys, lmer_engine.cli; print(*{'numpy', 'pydantic'} & sys.modules.keys())"
    assert not subprocess.check_output([sys.executable, "-c", program]).strip()


def test_arguments_that_the_locale_cannot_decode_are_shown(lmer, ferry):
    Path("caf\udce9.txt").write_text(ferry)
    assert lmer("analyze", "caf\udce9.txt").out.startswith("caf\ufffd.txt")
    run = lmer("analyze", "caf\udce9.txt", "\udce9", "--title", "Caf\udcc3\udca9", "--json")
    assert run.rows[0]["title"] == "Café"
    assert "open \ufffd " in run.rows[1]["error"]


def test_features_do_not_wait_for_libraries_that_they_do_not_use(ferry):
    command = [sys.executable, "-X", "importtime", "-m", "lmer_engine", "features", "-", "--json"]
    run = subprocess.run(command, input=ferry, capture_output=True, text=True, check=True)
    assert json.loads(run.stdout)["content"]
    assert "nltk.stem" in run.stderr
    assert "scipy._lib" not in run.stderr
