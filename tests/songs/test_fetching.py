import json
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from lmer_engine import LmerError
from lmer_engine.library.store import SONGS, SongStore
from lmer_engine.paths import data_dir

NAME = "Orla Quenby - Skerry Crossing"


def lmer(*arguments):
    command = [sys.executable, "-c", "from lmer_engine.cli import main; main()", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def change(statement):
    with closing(sqlite3.connect(SONGS.path)) as database, database:
        database.execute(statement)


@pytest.fixture
def crossing(lrclib, ferry):
    lrclib.add("Orla Quenby", "Skerry Crossing", ferry)
    return lrclib


def test_a_catalogue_song_needs_no_network_and_no_data_folder(engine, lrclib):
    song = engine.song("Yesterday by the Beatles (Remastered 2009)")
    assert song.title == "Yesterday"
    assert engine.song(song.id) == song
    assert song in engine.suggest("beatles yest")
    assert lrclib.requests == []
    assert not data_dir().exists()


def test_a_fetched_song_is_read_once_and_kept_without_its_lyric(engine, crossing, ferry):
    song = engine.song(f"{NAME} (Official Video)")
    examination = engine.examine(ferry, "Skerry Crossing")
    assert song.quadrant == examination.analysis.quadrant
    assert engine.song_vector(song.id) == examination.vector
    assert engine.song("skerry crosing by orla quenby") == song
    assert len(crossing.requests) == 1
    on_disk = SONGS.path.read_bytes().lower()
    assert not [
        line for line in ferry.splitlines() if " " in line and line.lower().encode() in on_disk
    ]


def test_it_joins_search_only_while_another_process_has_it_approved(engine, crossing, ferry):
    def is_searched():
        alike = engine.similar(engine.analyze(ferry, "Skerry Crossing"), 5)
        return [song.id in [one.id for one in songs] for songs in (alike, engine.suggest("skerry"))]

    song = engine.song(NAME)
    assert is_searched() == [False, False]
    assert json.loads(lmer("fetched", "list", "--json").stdout)["state"] == "waiting"
    assert lmer("fetched", "approve", song.id, "nonsense").returncode == 1
    assert is_searched() == [False, False]
    assert lmer("fetched", "approve", song.id).returncode == 0
    assert is_searched() == [True, True]
    assert lmer("fetched", "remove", song.id).returncode == 0
    assert is_searched() == [False, False]


@pytest.mark.parametrize(("edit", "state"), [("", "approved"), ("\nand more rain", "waiting")])
def test_an_older_vector_is_renewed_and_an_edit_ends_approval(engine, crossing, edit, state):
    song = engine.song(NAME)
    change("UPDATE songs SET state = 'approved', vector_version = 'old'")
    crossing.tracks[0]["plainLyrics"] += edit
    assert engine.song(NAME).id == song.id
    assert [kept.state for kept in SongStore().listing()] == [state]


@pytest.mark.parametrize(
    "name", ["Skerry Crossing - Orla Quenby", "orla quenby skerry crossing", "skerry crossing"]
)
def test_the_right_record_is_picked_from_nulls_and_near_misses(engine, lrclib, ferry, name):
    lrclib.add(None, "Skerry Crossing", ferry)
    lrclib.add("Orla Quenby", "Skerry Crossing Part 2", ferry)
    lrclib.add("Orla Quenby", "Skerry Crossing", None)
    timed = "\n".join(f"[00:{at:02}.00] {line}" for at, line in enumerate(ferry.splitlines()))
    lrclib.add("Orla Quenby", "Skerry Crossing (Live)", None, syncedLyrics=timed)
    assert engine.song(name).title == "Skerry Crossing (Live)"


def test_a_poor_match_is_offered_and_not_kept(engine, lrclib, ferry):
    lrclib.add("Orla Quenby", "Skerry Crossing Part 2", ferry)
    lrclib.add("Orla Quenby", "Skerry Crossing Again", f"{ferry}\nthis is bullshit")
    with pytest.raises(LmerError, match=r"Did you mean: .*Skerry Crossing Part 2"):
        engine.song(NAME)
    offered = [one.title for one in engine.look_up(NAME, explicit=False).choices if not one.id]
    assert offered == ["Skerry Crossing Part 2"]
    assert SongStore().listing() == []


def test_a_title_alone_is_not_answered_by_whichever_was_fetched_first(engine, crossing, ferry):
    crossing.add("Tam Ferrier", "Skerry Crossing", ferry)
    engine.song(NAME)
    lookup = engine.look_up("skerry crossing")
    assert [one.artist for one in lookup.choices[:2]] == ["Orla Quenby", "Tam Ferrier"]


@pytest.mark.parametrize(
    ("fields", "advice"),
    [
        ({"instrumental": True}, "instrumental"),
        ({"plainLyrics": None}, "has none"),
        ({"plainLyrics": "la la la\n" * 10_000}, "at most"),
        ({"plainLyrics": "Я иду домой по тёмной улице\nи думаю только о тебе"}, "English"),
    ],
)
def test_a_song_that_cannot_be_read_says_why(engine, crossing, fields, advice):
    crossing.tracks[0] |= fields
    with pytest.raises(LmerError, match=advice):
        engine.song(NAME)


def test_choices_are_still_offered_while_lrclib_is_down(engine, lrclib):
    lrclib.fault = lambda handler, *_: handler.reply(500, "")
    lookup = engine.look_up("The Beatles - Yesterday Part 2")
    assert "error 500" in lookup.advice
    assert lookup.choices[0].title == "Yesterday"


def test_threads_that_fetch_at_once_into_a_new_store_all_succeed(engine, lrclib, ferry):
    titles = ["Skerry", "Lighthouse", "Slipway", "Breakwater"]
    for title in titles:
        lrclib.add("Orla Quenby", title, ferry)
    with ThreadPoolExecutor(4) as threads:
        songs = threads.map(engine.song, [f"Orla Quenby - {title}" for title in titles])
    assert [song.title for song in songs] == titles


def test_a_data_folder_that_cannot_be_made_stops_only_fetching(engine, crossing):
    data_dir().write_text("a file")
    assert engine.song("The Beatles - Yesterday").title == "Yesterday"
    with pytest.raises(LmerError, match="LMER_DATA_DIR"):
        engine.song(NAME)


def test_a_newer_or_damaged_store_is_refused_untouched(engine, crossing):
    engine.song(NAME)
    path = SONGS.path
    change("PRAGMA user_version = 99")
    for content, advice in ((path.read_bytes(), "newer release"), (b"junk" * 99, "damaged")):
        path.write_bytes(content)
        with pytest.raises(LmerError, match=advice):
            engine.song(NAME)
        assert path.read_bytes() == content


def test_the_command_prints_a_song_or_exits_with_1():
    song = json.loads(lmer("song", "beatles", "yesterday", "--json").stdout)
    assert {"title", "artist", "year", "quadrant", "valence", "arousal", "moods"} <= song.keys()
    assert "because" not in song
    missing = lmer("song", NAME, "--json")
    assert (missing.returncode, missing.stdout) == (1, "")
    assert "can't find that song" in missing.stderr


def test_a_link_is_explained_and_not_sent_on(engine, lrclib):
    assert "can't open links" in engine.look_up("https://example.org/watch?v=1").advice
    assert lrclib.requests == []
