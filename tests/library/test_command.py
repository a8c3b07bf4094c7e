import os
import resource
import signal
import time

import pytest

from lmer_engine.library.own.database import LIBRARY, my_turn
from tests.library.collection import SPANISH, contents, files, lyric, put, put_table, start_lmer

SONGS = 400


def test_add_list_and_remove(lmer, music, ferry, engine):
    song = put(music / os.fsdecode(b"01 - Zo\xeb - [red]Ferry.txt"), ferry)
    put(music / "Río.txt", SPANISH)
    added = lmer("library", "add", "music", "--jobs", 1)
    assert added.status == 0
    assert f"Spanish, and I can only read English.\n  {music}/Río.txt" in added.out
    assert "Skipped 1. The library has 1 song." in added.out

    (row,), alone = lmer("library", "list", "--json").rows, engine.analyze(ferry)
    assert (row["artist"], row["title"], row["year"]) == ("Zoë", "[red]Ferry", None)
    assert (row["quadrant"], row["valence"]) == (alone.quadrant, pytest.approx(alone.valence))
    assert (len(row["moods"]), os.path.dirname(row["path"])) == (30, str(music))  # noqa: PTH120
    assert "because" not in row
    assert lmer("library", "list").out.startswith("Zoë - [red]Ferry")
    assert lmer("library", "list", "--skipped", "--json").rows[0]["path"] == f"{music}/Río.txt"

    assert "Removed 1 song" in lmer("library", "remove", "music/").out
    assert "library is empty" in lmer("library", "list").err
    assert song.exists()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL], ids=["ctrl-c", "killed"])
def test_a_stopped_scan_leaves_no_worker_and_carries_on(music, add, stop):
    table = put_table(music / "songs.jsonl", range(SONGS))
    with start_lmer("add", table, "--jobs", 2, start_new_session=True) as scan:
        while not files() and scan.poll() is None:
            time.sleep(0.01)
        (os.killpg if stop == signal.SIGINT else os.kill)(scan.pid, stop)
        _, errors = scan.communicate(timeout=30)  # It returns once no worker holds the pipes.
    assert "Traceback" not in errors
    kept = len(files())
    assert 0 < kept < SONGS
    summary = add()
    assert (summary.analysed, summary.songs) == (SONGS - kept, SONGS)


def test_a_second_scan_waits_its_turn_and_readers_do_not(music, add):
    add(put(music / "Ana - Tide.txt", lyric(0)))
    with my_turn(pytest.fail):
        second = start_lmer("add", put(music / "Bo - Sun.txt", lyric(1)), "--jobs", 1)
        assert "Waiting for another scan" in second.stderr.readline()
        assert len(files()) == 1
    second.communicate(timeout=60)
    assert (second.returncode, len(files())) == (0, 2)


def test_a_full_disk_leaves_the_library_whole(music, add):
    add(put_table(music / "first.jsonl", range(3)))
    before, room = contents(), LIBRARY.path.stat().st_size + 8192
    table = put_table(music / "more.jsonl", range(3, 60))

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    with start_lmer("add", table, "--jobs", 1, preexec_fn=limit) as scan:
        _, errors = scan.communicate(timeout=60)
    assert scan.returncode == 1
    assert errors.splitlines()[-1].startswith("library.sqlite3 in the data folder cannot")
    assert contents() == before
    assert LIBRARY.read("PRAGMA integrity_check")[0][0] == "ok"
    assert add().songs == 60
