import csv
import json
import re

import numpy as np
import pytest
import typer
from typer.testing import CliRunner

from lmer_engine.cli.study import study as study_command
from lmer_engine.errors import LmerError
from lmer_engine.study.exhibits import Exhibit
from lmer_engine.study.experiments import tasks_for
from lmer_engine.study.fitting.selection import Grid
from lmer_engine.study.fitting.svm import Setting
from lmer_engine.study.report import write_report
from lmer_engine.study.run import QUICK, Plan, run_study
from lmer_engine.study.runner import Runner
from lmer_engine.study.songs import read_study_songs

TINY = Plan(1, Grid((30,), (Setting(2, 1),)), quadrants_only=False)


def test_the_whole_study_on_made_up_songs(make_songs, write, tmp_path):
    songs = make_songs()
    others = write([*make_songs(3, seed=1), songs[0]], "others.jsonl")
    study, _ = run_study(write(songs), tmp_path / "out", TINY, Runner(), validation=others)

    for task in (study.quadrant, study.hemisphere, study.meridian, study.quadrant_from_regression):
        assert task["all"].nested > 90 > task["structure"].nested
    assert study.valence["all"].nested > 0.7
    assert list(study.one_against_rest) == ["Q1", "Q2", "Q3", "Q4"]
    assert study.validation["all"] > 90

    page = study.report.read_text(encoding="utf-8")
    assert {int(n) for n in re.findall(r"table (\d+)</h2>", page)} == set(range(3, 22))
    assert "tested on 12 others" in page
    assert all(link.startswith(("#", "data:")) for link in re.findall('(?:src|href)="(.*?)"', page))
    assert len(list(study.report.parent.glob("*.csv"))) == page.count("<section")


def test_the_command_prints_one_json_object(make_songs, write, tmp_path):
    unrated = [{"lyrics": row["lyrics"], "quadrant": row["quadrant"]} for row in make_songs()]
    app = typer.Typer()
    app.command()(study_command)
    options = ["--quick", "--json", "--jobs", "1", "--out", str(tmp_path / "out")]
    done = CliRunner().invoke(app, [str(write(unrated)), *options], catch_exceptions=False)
    printed = json.loads(done.stdout)
    for model in ("content", "all"):
        assert all(60 < printed["quadrant"][model][way] <= 100 for way in ("published", "nested"))
    assert printed["hemisphere"] == {}
    assert set(printed["lexicons"].values()) == {"stand-in"}


def test_the_rest_is_drawn_evenly(make_songs, write):
    task = tasks_for(read_study_songs(write(make_songs(12))))["Q2"]
    assert np.bincount(task.rows // 12).tolist() == [4, 12, 4, 4]


def test_refusals_come_before_the_long_work(make_songs, write, tmp_path):
    data = write(make_songs())
    with pytest.raises(LmerError, match="Validate on other songs"):
        run_study(data, tmp_path, QUICK, Runner(), validation=data)
    with pytest.raises(LmerError, match=r"cannot write .* --out"):
        run_study(data, data / "report", QUICK, Runner())


def test_names_stay_text(tmp_path):
    write_report(tmp_path, "<b>", [Exhibit("t", "T", "", ("A", "B"), [("=1+<i>", -0.5)])])
    assert not re.search("<[bi]>", (tmp_path / "report.html").read_text())
    with (tmp_path / "t.csv").open(encoding="utf-8-sig") as file:
        assert list(csv.reader(file)) == [["A", "B"], ["'=1+<i>", "-0.5"]]
