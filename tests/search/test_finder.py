import json
from collections import Counter

import numpy as np
import pytest
from typer.testing import CliRunner

from lmer_engine import FeatureVector, LmerError
from lmer_engine.cli import app


def ids(songs):
    return [song.id for song in songs]


def points(songs):
    return np.array([(song.valence, song.arousal) for song in songs])


def test_pages_follow_on_from_each_other(engine):
    pages = [engine.search("sad", 5, page=page) for page in range(4)]
    assert ids(song for page in pages for song in page.songs) == ids(engine.find("sad", 20))
    assert pages[-1].has_more
    assert not engine.search("sad songs by Adele", 100).has_more


def test_sad_requests_get_different_songs_by_varied_well_known_artists(engine):
    lists = [engine.find(text) for text in ("sad", "sad songs", "something sad", "unhappy")]
    assert len({song.id for songs in lists for song in songs}) >= 22
    assert all(max(Counter(song.artist for song in songs).values()) <= 2 for songs in lists)
    table = engine.catalogue
    assert table.fame[[table.row_of(key) for key in ids(lists[0])]].mean() > table.fame.mean()


def test_a_reason_names_the_mood_and_only_the_songs_own_words(engine):
    for song in engine.find("lonely"):
        assert "lonely" in song.because.lower()
        assert all(word.partition("”")[0] in song.words for word in song.because.split("“")[1:])


@pytest.mark.parametrize("text", ["nostalgic", "playful", "dark"])
@pytest.mark.parametrize(
    ("nudge", "direction"),
    [("calmer", (0, -1)), ("more energetic", (0, 1)), ("brighter", (1, 0)), ("darker", (-1, 0))],
)
def test_a_nudge_moves_the_songs_its_way(engine, text, nudge, direction):
    page = engine.search(text, nudges=[nudge])
    moved = points(page.songs).mean(axis=0) - points(engine.find(text)).mean(axis=0)
    assert moved @ direction > 0.2
    assert page.understood.endswith(nudge)


def test_opposite_nudges_cancel(engine):
    assert engine.search("sad", nudges=["calmer", "more energetic"]) == engine.search("sad")


def test_songs_that_do_not_fit_are_not_passed_off(engine):
    page = engine.search("happy songs by Joy Division")
    assert "nearest" in page.understood
    assert not any(song.because.startswith("Happy") for song in page.songs)


def test_explicit_songs_can_be_hidden_everywhere(engine):
    rude = next(song for song in engine.find("angry rap") if song.explicit)
    songs = [
        *engine.find("angry rap", explicit=False),
        *engine.similar(rude.id, explicit=False),
        *engine.journey("angry rap", "sensual", explicit=False).songs,
        *engine.artist("Rihanna", explicit=False).songs,
    ]
    assert not any(song.explicit for song in songs)


def test_similar_songs_are_near_and_are_not_the_song(engine):
    song = engine.find("heartbroken")[0]
    like = engine.similar(song.id)
    assert song.title not in [other.title for other in like]
    assert np.linalg.norm(points(like) - points([song]), axis=1).max() < 1.5


def test_a_reading_and_its_stored_vector_find_songs_of_its_quadrant(engine, ferry):
    examined = engine.examine(ferry)
    for source in (examined.analysis, examined.vector):
        assert {song.quadrant for song in engine.similar(source)} == {examined.analysis.quadrant}
    with pytest.raises(LmerError, match="older model"):
        engine.similar(FeatureVector(version="0-old", values=(1.0,)))


@pytest.mark.parametrize(("start", "end"), [("sad", "happy"), ("furious", "serene")])
def test_a_journey_takes_even_steps(engine, start, end):
    songs = engine.journey(start, end, 8).songs
    assert len({song.artist for song in songs}) == 8
    assert [songs[0].quadrant, songs[-1].quadrant] == [
        engine.find(text)[0].quadrant for text in (start, end)
    ]
    path = points(songs)
    astray = np.linalg.norm(path - np.linspace(path[0], path[-1], 8), axis=1)
    assert astray.mean() < np.linalg.norm(path[-1] - path[0]) / 7 / 2
    assert (np.diff(path @ (path[-1] - path[0])) > 0).all()


def test_a_journey_among_few_songs_repeats_none(engine):
    songs = engine.journey("sad songs by Adele", "happy", 50).songs
    assert sorted(ids(songs)) == sorted(ids(engine.artist("adele").songs))
    assert songs[0].valence < -2 < 0 < songs[-1].valence


def test_a_journey_says_which_end_it_cannot_read(engine):
    with pytest.raises(LmerError, match="end: I can't tell"):
        engine.journey("sad", "asdfgh")


def test_an_artist_is_found_despite_spelling_and_shared_credits(engine):
    assert engine.artist("beyonse").name == engine.artist("BEYONCE").name == "Beyoncé"
    assert len({song.artist for song in engine.artist("Calvin Harris").songs}) > 1
    with pytest.raises(LmerError, match="Did you mean Bruce Springsteen"):
        engine.artist("springsteen")


@pytest.mark.parametrize(
    "call",
    [
        lambda engine: engine.find("sad", 0),
        lambda engine: engine.find("sad", 501),
        lambda engine: engine.search("sad", page=-1),
        lambda engine: engine.search("sad", nudges=["louder"]),
        lambda engine: engine.journey("sad", "happy", 1),
        lambda engine: engine.similar("no such id"),
        lambda engine: engine.artist(""),
    ],
)
def test_bad_arguments_are_refused(engine, call):
    with pytest.raises(LmerError):
        call(engine)


def test_find_prints_one_song_a_line_and_saves_the_list(engine, tmp_path):
    saved = tmp_path / "list.txt"
    arguments = ["find", "sad", "80s", "--limit", "3", "--json", "--export", str(saved)]
    result = CliRunner().invoke(app, arguments)
    songs = [json.loads(line) for line in result.stdout.splitlines()]
    assert songs == [song.model_dump() for song in engine.find("sad 80s", 3)]
    assert "from the 1980s" in result.stderr
    names = [f"{song['artist']} - {song['title']}" for song in songs]
    assert saved.read_text(encoding="utf-8").splitlines() == names


@pytest.mark.parametrize(
    ("arguments", "heading"),
    [
        (["similar", "Adele - Hello"], "Like Adele - Hello"),
        (["similar", "-"], "Like this lyric"),
        (["journey", "sad", "happy", "--steps", "4"], "From sad"),
        (["artist", "the", "beatles"], "The Beatles: "),
    ],
)
def test_each_command_lists_songs(arguments, heading, ferry):
    result = CliRunner().invoke(app, arguments, input=ferry)
    assert result.stdout.startswith(heading)
    assert "4. " in result.stdout
