import json

import pytest

from lmer_engine import LmerError
from lmer_engine.library.own.database import LIBRARY
from tests.library.collection import lyric, names, put, reasons


@pytest.fixture
def lacking(music):
    def write(*titles):
        rows = (json.dumps({"artist": "Ana", "title": title, "lyrics": None}) for title in titles)
        return put(music / "songs.jsonl", "\n".join(rows))

    return write


def test_only_the_very_song_is_fetched_and_only_when_asked(lrclib, lacking, add):
    lrclib.add("Ana", "Tide", lyric(0))
    lrclib.add("Ana", "Solo", None, instrumental=True)
    table = lacking("Tide", "Tide (2011 Remaster)", "Tide (Reprise)", "Tides", "Solo")
    add(table)
    assert lrclib.requests == []

    unknown = "It has no lyrics, and LRCLIB has none for it."
    assert reasons(add(fetch=True)) == {
        "Ana - Tide (Reprise)": unknown,
        "Ana - Tides": unknown,
        "Ana - Solo": "LRCLIB lists it as an instrumental.",
    }
    assert names() == ["Ana - Tide", "Ana - Tide (2011 Remaster)"]
    assert lrclib.requests[0][1] == {"artist_name": "Ana", "track_name": "Tide"}
    assert lrclib.requests[0][2].startswith("LMER/0.")

    lrclib.requests.clear()
    lacking("Tides", "Tide")
    add(fetch=True)
    assert (lrclib.requests, names()) == ([], ["Ana - Tide"])


def test_an_old_miss_is_asked_for_again(lrclib, lacking, add):
    add(lacking("Tide"), fetch=True)
    lrclib.add("Ana", "Tide", lyric(0))
    with LIBRARY.transaction() as sql:
        sql.execute("UPDATE fetched SET asked_at = asked_at - 31 * 24 * 3600")
    assert add(fetch=True).songs == 1


def test_a_fetched_song_of_another_vector_version_needs_fetching_again(lrclib, lacking, add):
    lrclib.add("Ana", "Tide", lyric(0))
    add(lacking("Tide"), fetch=True)
    with LIBRARY.transaction() as sql:
        sql.execute("UPDATE readings SET vector_version = 'old'")
    assert "with --fetch" in add().notices[0]
    assert (add(fetch=True).notices, names()) == ([], ["Ana - Tide"])


def test_another_song_in_the_answer_is_not_taken(lrclib, lacking, add):
    lrclib.add("Bo", "Tide", lyric(0))
    lrclib.fault = lambda handler, *_: handler.reply(200, json.dumps(lrclib.tracks[0]))
    assert add(lacking("Tide"), fetch=True).songs == 0


def test_an_outage_stops_the_asking_until_next_time(lrclib, lacking, music, add):
    for number, title in enumerate("ABCDE"):
        lrclib.add("Ana", title, lyric(number))
    lacking(*"ABCDE")
    put(music / "Bo - Sun.txt", lyric(9))
    lrclib.fault = lambda handler, *_: handler.reply(504, "")
    summary = add(music, fetch=True)
    assert (summary.songs, len(lrclib.requests)) == (1, 3)
    assert "error 504" in summary.notices[0]
    lrclib.fault = None
    assert add(fetch=True).songs == 6


def test_a_long_rest_is_obeyed(lrclib, lacking, add):
    lrclib.fault = lambda handler, *_: handler.reply(429, "", Retry_After=600)
    assert "fewer requests" in add(lacking(*"ABC"), fetch=True).notices[0]
    assert len(lrclib.requests) == 1


def test_fetching_with_lrclib_turned_off(music, add):
    with pytest.raises(LmerError, match="LMER_LRCLIB_URL is empty"):
        add(music, fetch=True)
