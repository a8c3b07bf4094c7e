import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import timedelta

import numpy as np
import pytest
from typer.testing import CliRunner

from bot.store import Vote
from lmer_engine import Engine, LmerError
from lmer_engine.cli import app
from lmer_engine.learning import retraining
from lmer_engine.learning.ballots import VOTES_FILE
from lmer_engine.learning.electorate import Electorate
from lmer_engine.learning.history import roll_back
from lmer_engine.learning.retraining import retrain
from lmer_engine.learning.serving import Serving
from lmer_engine.learning.store import MODELS
from lmer_engine.learning.trial import MARGIN
from lmer_engine.paths import data_dir


def change_votes(*statements):
    with closing(sqlite3.connect(data_dir() / VOTES_FILE)) as sql, sql:
        for statement in statements:
            sql.execute(statement)


def lmer(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def test_a_running_engine_switches_to_a_better_version_and_back(
    engine, shipped, voted, calm_taste, ferry
):
    before, catalogue = engine.analyze(ferry), engine.catalogue
    version = json.loads(lmer("retrain", "--json").stdout)
    assert (version["number"], version["serving"], version["votes"]) == (1, True, 800)
    assert version["held_out_score"] > version["rival_score"]
    assert engine.model_versions()[0].reference_score - version["reference_score"] <= MARGIN

    serving, unvoted = Serving(), slice(4000, None)
    then, now = (
        np.mean(
            one.heads.read(calm_taste.vectors).quadrants[unvoted] == calm_taste.quadrants[unvoted]
        )
        for one in (serving.shipped, serving.heads)
    )
    assert now > then + 0.03
    assert engine.analyze(ferry).model == f"{before.model}+1"
    assert engine.catalogue.probabilities[:, 2:].mean() > catalogue.probabilities[:, 2:].mean()
    assert shipped.analyze(ferry) == before

    assert "The shipped model is serving" in lmer("model", "rollback").stderr
    assert engine.analyze(ferry) == before
    assert "Version 1: kept" in lmer("model", "list").stdout
    lmer("model", "rollback", "1")
    assert engine.analyze(ferry).model == f"{before.model}+1"


def test_the_same_votes_again_do_not_beat_the_version_they_made(engine, promoted):
    assert "not changed" in retrain(Serving(), scheduled=True)
    retrain(Serving())
    _, first, second = engine.model_versions()
    assert (first.serving, second.promoted) == (True, False)
    assert "no better than version 1" in second.reason
    with pytest.raises(LmerError, match=r"Version 2 cannot serve.*Choose from 0, 1\."):
        roll_back(Serving(), 2)


def test_a_rollback_holds_until_retraining_is_run_by_hand(engine, promoted, vote, calm_taste):
    roll_back(Serving())
    vote((99, 1, calm_taste.ids[0], 0))
    assert "rollback" in retrain(Serving(), scheduled=True)
    with pytest.raises(LmerError, match="nothing to roll back"):
        roll_back(Serving())
    retrain(Serving())
    assert [version.serving for version in engine.model_versions()] == [False, False, True]


def test_random_votes_promote_nothing(engine, voted):
    change_votes("UPDATE votes SET quadrant = 'Q' || (1 + rowid * 7919 / 41 % 4)")
    retrain(Serving())
    assert [version.serving for version in engine.model_versions()] == [True, False]


def test_wild_ratings_are_left_out_and_the_quadrants_still_teach(voted):
    change_votes("UPDATE votes SET valence = 4, arousal = 4")
    retrain(serving := Serving())
    learnt, shipped = serving.heads.heads.weights, serving.shipped.heads.weights
    assert serving.heads.name.endswith("+1")
    assert (learnt[:, :2] == shipped[:, :2]).all()


def test_a_candidate_outside_the_reference_margin_is_refused(engine, voted, monkeypatch):
    monkeypatch.setattr("lmer_engine.learning.trial.MARGIN", 0)
    retrain(Serving())
    version = engine.model_versions()[-1]
    assert not version.promoted
    assert "reference set" in version.reason


def test_ratings_move_valence_and_arousal(engine, shipped, voted, calm_taste):
    with closing(sqlite3.connect(data_dir() / VOTES_FILE)) as sql, sql:
        sql.executemany(
            "UPDATE votes SET arousal = max(? - 1, -4) WHERE lyric = 'song-' || ?",
            zip(shipped.catalogue.points[:, 1].tolist(), calm_taste.ids, strict=True),
        )
    retrain(Serving())
    assert (engine.catalogue.points - shipped.catalogue.points)[:, 1].mean() < -0.15


def test_too_few_votes_are_recorded_with_the_reason(engine, vote, calm_taste):
    with pytest.raises(LmerError, match="There are no votes"):
        retrain(Serving())
    for votes in ([], [(1, 1, calm_taste.ids[0], 0)]):
        vote(*votes)
        assert "A fair test needs" in retrain(Serving(), scheduled=True)
        retrain(Serving())
        assert engine.model_versions()[-1].reason.endswith(f"has {len(votes)} and {len(votes)}.")


@pytest.mark.parametrize(("withdraw", "rolled_back"), [("forget", False), ("block", True)])
def test_withdrawn_votes_leave_no_trace_in_the_next_version(
    engine, promoted, in_store, vote, calm_taste, withdraw, rolled_back
):
    clean = Serving().heads.heads.weights
    vote(*((99, 1, calm_taste.ids[row], calm_taste.quadrants[row]) for row in range(5000, 5040)))
    roll_back(Serving())
    retrain(Serving())
    assert abs(Serving().heads.heads.weights - clean).max() > 0.01

    in_store(lambda store: getattr(store, withdraw)(99))
    if rolled_back:
        roll_back(Serving())
        roll_back(Serving(), 2)
    retrain(Serving(), scheduled=True)
    assert "version 2 without the votes" in engine.model_versions()[-1].reason
    assert Serving().heads.heads.weights == pytest.approx(clean, abs=1e-6)
    assert ("rollback" in retrain(Serving(), scheduled=True)) == rolled_back


def test_when_every_vote_is_deleted_the_shipped_heads_are_back(promoted):
    change_votes("DELETE FROM votes", "REPLACE INTO meta VALUES ('last_forgotten', 1)")
    retrain(serving := Serving(), scheduled=True)
    assert serving.heads.heads.weights == pytest.approx(serving.shipped.heads.weights)


@pytest.mark.parametrize(
    "change",
    ["quadrant = 'Q2'", "shown = quadrant", "quadrant = 'Q2', voter = rowid, server = rowid"],
    ids=["one answer", "only agree", "an account for each vote"],
)
def test_votes_that_tell_nothing_are_no_fair_test(engine, voted, change):
    change_votes(f"UPDATE votes SET {change}")
    retrain(Serving())
    assert "A fair test needs" in engine.model_versions()[-1].reason


def test_votes_deleted_during_a_retraining_stop_it(engine, voted, in_store, monkeypatch):
    class Interrupted(retraining.Trial):
        def candidate(self, rival):
            in_store(lambda store: store.forget(3))
            return super().candidate(rival)

    monkeypatch.setattr(retraining, "Trial", Interrupted)
    with pytest.raises(LmerError, match="withdrawn"):
        retrain(Serving())
    assert len(engine.model_versions()) == 1


def test_after_new_features_song_votes_train_on_and_paste_votes_wait(
    engine, vote, in_store, calm_taste, ferry
):
    async def paste(store):
        return await store.keep_paste(engine.examine(ferry), timedelta(days=1))

    def counted():
        electorate = Electorate.read(Serving())
        return [electorate.keys[one] for one in electorate.votes.lyrics[electorate.weights > 0]]

    song, key = f"song-{calm_taste.ids[0]}", in_store(paste)
    vote((1, 1, calm_taste.ids[0], 0))
    in_store(lambda store: store.cast(Vote(lyric=key, quadrant="Q3", shown=None), 1, 1))
    change_votes("UPDATE lyrics SET vector_version = 'older', vector = x'00'")
    assert counted() == [song]
    assert Electorate.read(Serving()).vectors[-1].tolist() == calm_taste.vectors[0].tolist()
    in_store(paste)
    assert counted() == [key, song]
    in_store(lambda store: store.database.remember("learn_from_pastes", "0"))
    assert counted() == [song]


def test_a_version_fitted_beside_another_release_does_not_serve(engine, shipped, promoted, ferry):
    with MODELS.transaction() as sql:
        sql.execute("UPDATE versions SET shipped = 'older'")
        sql.execute("UPDATE state SET trained_on = 'older'")
    assert engine.analyze(ferry) == shipped.analyze(ferry)
    retrain(Serving(), scheduled=True)
    assert engine.analyze(ferry).model.endswith("+2")


def test_a_damaged_version_names_the_way_out(promoted, ferry):
    with MODELS.transaction() as sql:
        sql.execute("UPDATE versions SET heads = substr(heads, 1, 500)")
    with pytest.raises(LmerError, match="lmer model rollback"):
        Engine.load()
    lmer("model", "rollback")
    assert Engine.load().analyze(ferry).quadrant == "Q3"


def test_a_damaged_store_does_not_stop_a_running_engine(engine, promoted, ferry):
    reading = engine.analyze(ferry)
    MODELS.path.write_bytes(b"not a database" * 100)
    assert engine.analyze(ferry) == reading
    with pytest.raises(LmerError, match=r"models\.sqlite3 .* damaged"):
        _ = Serving().heads


# It kills itself at the Nth statement that it sends to models.sqlite3 with a transaction open.
KILLED = """
import os, signal, sqlite3, sys
from lmer_engine.learning.serving import Serving
from lmer_engine.learning.store import State, Verdict
serving, connect, left = Serving(), sqlite3.connect, [int(sys.argv[1])]
def trace(statement):
    left[0] -= statement.split()[0] in {"INSERT", "UPDATE", "COMMIT"}
    if not left[0]:
        os.kill(os.getpid(), signal.SIGKILL)
def traced(*arguments, **options):
    sql = connect(*arguments, **options)
    sql.set_trace_callback(trace)
    return sql
sqlite3.connect = traced
serving.store.record([Verdict("", heads=serving.shipped.heads)], "", State(1))
"""


@pytest.mark.parametrize("statement", [1, 2, 3])
def test_a_kill_while_a_version_is_written_leaves_the_old_one_serving(promoted, statement):
    old = Serving().heads
    assert (
        subprocess.run([sys.executable, "-c", KILLED, str(statement)], check=False).returncode == -9
    )
    assert Serving().heads.name == old.name
    assert len(Serving().store.versions()) == 1
