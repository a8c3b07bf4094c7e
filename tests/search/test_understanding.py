import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lmer_engine import LmerError
from lmer_engine.emotions import FEELINGS, MOODS, everyday
from lmer_engine.search.terms import meanings, mentions_in


def share(songs, *quadrants):
    return np.mean([song.quadrant in quadrants for song in songs])


def mean_mood(songs, mood):
    return np.mean([song.moods[mood] for song in songs])


@pytest.mark.parametrize("mood", MOODS)
def test_each_mood_is_found_by_both_its_names(engine, mood):
    for name in {mood, everyday(mood)}:
        page = engine.search(name)
        assert page.understood.startswith(everyday(mood))
        assert mean_mood(page.songs, mood) > 0.5


@pytest.mark.parametrize(("quadrant", "feeling"), FEELINGS.items())
def test_quadrants_are_found_by_number_and_by_name(engine, quadrant, feeling):
    assert share(engine.find(quadrant) + engine.find(feeling), quadrant) == 1


@pytest.mark.parametrize(
    ("text", "mood"),
    [
        ("livid", "angry"),
        ("😭", "sad"),
        ("❤️", "romantic"),
        (":(", "sad"),
        ("</3", "heartbroken"),
        ("hapy", "happy"),
        ("nostalgik", "nostalgic"),
        ("SAAAAD", "sad"),
        ("nothing but sad songs", "sad"),
        ("I'm happy but want something sad", "sad"),
    ],
)
def test_synonyms_emoji_and_typos(engine, text, mood):
    assert mean_mood(engine.find(text), mood) > 0.5


@pytest.mark.parametrize(
    ("text", "quadrants"),
    [
        ("I passed my exam", ["Q1"]),
        ("workout", ["Q1", "Q2"]),
        ("Something for a rainy Sunday, nothing too sad", ["Q4"]),
        ("I feel low, cheer me up", ["Q1", "Q4"]),
        ("I feel low, let me wallow", ["Q3"]),
        ("I'm sad, don't cheer me up", ["Q3"]),
        ("sad songs to help me", ["Q3"]),
        ("so stressed, calm me down", ["Q4"]),
    ],
)
def test_situations(engine, text, quadrants):
    assert share(engine.find(text), *quadrants) >= 0.8


@pytest.mark.parametrize(
    ("text", "mood"),
    [
        ("not sad", "sad"),
        ("I don't want anything angry", "angry"),
        ("happy but not romantic", "romantic"),
        ("sad, no breakup songs", "heartbroken"),
        ("calm, not sad or lonely", "lonely"),
        ("no sad, angry or dark songs", "angry"),
        ("without sadness and anger", "angry"),
        ("I'm sad and want something not sad", "sad"),
    ],
)
def test_a_mood_that_is_ruled_out_stays_out(engine, text, mood):
    page = engine.search(text)
    assert everyday(mood) in page.understood.partition("· not ")[2]
    assert max(song.moods[mood] for song in page.songs) < 0.4


@pytest.mark.parametrize(
    "text",
    [
        "no idea why it is so sad",
        "never been so happy",
        "not sure , maybe calm",
        "can't get enough happy songs",
    ],
)
def test_a_no_that_belongs_to_other_words_rules_nothing_out(text):
    assert "unwanted" not in [mention.stance for mention in mentions_in(text.split())]


@pytest.mark.parametrize(
    "text", ["non romantic happy", "not sad happy", "not angry , sad", "not upbeat and calm"]
)
def test_a_no_does_not_run_on_to_what_is_wanted(text):
    assert [mention.stance for mention in mentions_in(text.split())] == ["unwanted", "wanted"]


@pytest.mark.parametrize(
    ("text", "quadrant"),
    [("High valence, low arousal", "Q4"), ("high arousal and negative valence", "Q2")],
)
def test_a_quadrant_is_found_by_its_axes(engine, text, quadrant):
    assert share(engine.find(text), quadrant) == 1


@pytest.mark.parametrize(
    ("text", "first", "last"),
    [
        ("sad 1990-1995", 1990, 1995),
        ("sad songs between 1990 and 1992", 1990, 1992),
        ("sad, after 1990 and before 1994", 1991, 1993),
        ("sad, from the 60s to the 80s", 1960, 1989),
        ("sad 70s-90s", 1970, 1999),
        ("sad early 90s", 1990, 1994),
        ("sad 1994", 1994, 1994),
        ("sad songs in 1994", 1994, 1994),
        ("sad songs since the late 2000s", 2005, 2019),
        ("I want sad songs released since 2012", 2012, 2019),
    ],
)
def test_a_span_of_years_is_kept_to_and_filled(engine, text, first, last):
    years = [song.year for song in engine.find(text, 500)]
    assert (min(years), max(years)) == (first, last)


@pytest.mark.parametrize("text", ["lonely since 2019", "I've been feeling so alone since 2019"])
def test_when_a_feeling_began_is_no_limit(engine, text):
    assert min(song.year or 9999 for song in engine.find(text, 50)) < 2019


@pytest.mark.parametrize(
    ("text", "example", "quadrant"),
    [
        ("songs like adele", "Adele", "Q3"),
        ("Something that sounds like Metallica", "Metallica", "Q2"),
        ("like Yesterday by the Beatles", "The Beatles - Yesterday", "Q3"),
    ],
)
def test_an_example_finds_other_songs_that_feel_alike(engine, text, example, quadrant):
    page = engine.search(text)
    assert page.understood.endswith(f"· like {example}")
    assert sum(song.quadrant == quadrant for song in page.songs) >= 8
    assert not any(f"{song.artist} - {song.title}".startswith(example) for song in page.songs)


@pytest.mark.parametrize("text", ["like a prayer", "music like heart", "I feel like a queen"])
def test_a_comparison_is_not_an_example(engine, text):
    assert "like" not in engine.search(text).understood


def test_alternatives_are_said_to_be_so(engine):
    assert engine.search("angry metal or punk").understood.endswith("· metal or punk")


def test_every_opposite_is_a_term():
    assert {meaning.opposite for meaning in meanings().values()} <= meanings().keys()


def test_degree(engine):
    slight, strong = (
        np.mean([song.valence for song in engine.find(text)]) for text in ("a bit sad", "very sad")
    )
    assert strong + 0.8 < slight < 0


def test_a_blend_has_both_moods(engine):
    songs = engine.find("sad but hopeful")
    assert min(mean_mood(songs, "sad"), mean_mood(songs, "hopeful")) > 0.45


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("sad 80s songs", lambda song: 1980 <= song.year < 1990),
        ("happy, from the sixties or '70s", lambda song: 1960 <= song.year < 1980),
        ("sad songs from 1994", lambda song: song.year == 1994),
        ("angry songs before 1980", lambda song: song.year < 1980),
        ("sad, not from the 90s", lambda song: (song.year or 0) // 10 != 199),
        ("angry clean rap", lambda song: not song.explicit and "hip-hop" in song.genres),
        ("family-friendly angry rap", lambda song: not song.explicit),
        ("angry rap without swear words", lambda song: not song.explicit),
        ("happy songs by P!nk", lambda song: "Pink" in song.artist),
        ("sad folk rock", lambda song: "folk" in song.genres),
        ("angry rap, no swearing", lambda song: not song.explicit),
        ("angry rap", lambda song: "hip-hop" in song.genres),
        ("romantic R&B", lambda song: "R&B" in song.genres),
        ("hapy 90s pop", lambda song: "pop" in song.genres and song.year // 10 == 199),
        ("happy, no rock or pop", lambda song: not {"rock", "pop"} & {*song.genres}),
        ("sad songs by adele", lambda song: song.artist == "Adele"),
        ("sad songs by taylor swfit", lambda song: "Taylor Swift" in song.artist),
        ("happy beatles", lambda song: song.artist == "The Beatles"),
        ("sad Queen songs", lambda song: "Queen" in song.artist),
        ("happy songs by earth, wind & fire", lambda song: song.artist.startswith("Earth")),
    ],
)
def test_years_genres_and_artists_narrow_the_songs(engine, text, holds):
    songs = engine.find(text)
    assert songs
    assert all(map(holds, songs))


@pytest.mark.parametrize(
    "text",
    [
        "happy, I feel like a queen",
        "calm music by the sea",
        "calm songs by the fireplace",
        "angry, betrayed by the police",
        "sad train journey",
        "lonely in my 30s",
        "lonely in my late 30s",
        "sad, my dog died in 2019",
        "happy songs to clean the house to",
        "calm after the 2020 election",
        "sad after a recent breakup",
        "gentle, to rock the baby",
        "calm to soothe my soul",
        "happy country road drive",
    ],
)
def test_ordinary_words_are_not_limits(engine, text):
    assert "·" not in engine.search(text).understood.replace("· not", "")


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("", "Try .*rainy"),
        ("asdfgh", "Try .*rainy"),
        ("what time is it", "Try .*rainy"),
        ("play some music", "Try .*rainy"),
        ("songs by Adele", "happy songs by Adele"),
        ("no country", "Try .*rainy"),
        ("sad songs by Elvis", "not sure which artist.*Presley"),
        ("sad songs by Zxqv Plorp", "no songs by that artist"),
        ("happy 2020s", "from the 2020s"),
        ("sad " * 200, "over 500 characters"),
    ],
)
def test_refusals_say_what_to_do(engine, text, advice):
    with pytest.raises(LmerError, match=advice):
        engine.find(text)


PIECES = ["not", "sad", "by", ",", "the", "80s", "rock", "or", "Adele", "very", "_", "🙂", "songs"]


@given(st.text(max_size=40) | st.lists(st.sampled_from(PIECES), max_size=7).map(" ".join))
def test_any_text_gets_songs_or_advice(engine, text):
    try:
        songs = engine.find(text)
    except LmerError:
        return
    assert all(song.because for song in songs)
    assert songs
