import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.names import COUNT, accuracy
from lmer_engine import LmerError
from lmer_engine.search.names import NameIndex

SONGS = [
    "Beyoncé - Halo",
    "The Beatles - Let It Be",
    "Ben E. King - Stand by Me",
    "The Rolling Stones - (I Can't Get No) Satisfaction",
    "Pink Floyd - Another Brick in the Wall, Part II",
    "Usher - Confessions",
    "Coldplay - Yellow",
    "Lionel Richie - Hello",
    "Adele - Hello",
    "Oasis - Live Forever",
    "India.Arie - Video",
    "Ke$ha - TiK ToK",
    "Simon & Garfunkel - The Boxer",
    "Bruce Springsteen - Born to Run",
    "Hank Williams - Jambalaya",
    "Jessie J, Ariana Grande & Nicki Minaj - Bang Bang",
    "Prince - 1999",
    "Sufjan Stevens - Chicago",
    "Chicago - Saturday in the Park",
    "Minnie Riperton - Lovin' You",
    "Кино - Группа крови",
    "Ana Reyes - Tide",
    "Ana Reyes - Tide (Remix)",
    "Ana Reyes - Moon (Over Water)",
]
INDEX = NameIndex(*zip(*(song.split(" - ") for song in SONGS), strict=True))


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("beyonce halo", "Halo"),
        ("Halo — BEYONCÉ (Official Video) [HD]", "Halo"),
        ("Let It Be - Remastered 2009 - Beatles", "Let It Be"),
        ("06 - The Beatles - Let It Be.mp3", "Let It Be"),
        ("Beatles, The - Let It Be (Offical Vidoe)", "Let It Be"),
        ("let it be - single version by the beatels", "Let It Be"),
        ("01. Coldplay - Yellow live", "Yellow"),
        ("ColdplayVEVO - Yellow - YouTube", "Yellow"),
        ("Yellow - song and lyrics by Coldplay | Spotify", "Yellow"),
        ("Coldplay - Yellow Lyrics | Genius Lyrics", "Yellow"),
        ("Yellow by Coldplay on Apple Music", "Yellow"),
        ("lyrics to yellow by coldplay", "Yellow"),
        ('Stand by Me - From "The Film" - Ben E. King', "Stand by Me"),
        ("stand by me", "Stand by Me"),
        ("stand by me by ben e king", "Stand by Me"),
        ("rolling stones satisfaction lyrics", "(I Can't Get No) Satisfaction"),
        ("i cant get no satisfaction", "(I Can't Get No) Satisfaction"),
        ("pink floyd - another brick in the wall (pt. 2)", "Another Brick in the Wall, Part II"),
        ("Oasis - Live Forever (Live)", "Live Forever"),
        ("india arie - video (official video)", "Video"),
        ("kesha tiktok", "TiK ToK"),
        ("boxer by simon and garfunkel", "The Boxer"),
        ("springsteen born to run", "Born to Run"),
        ("Ariana Grande ft. Nicki Minaj - Bang Bang", "Bang Bang"),
        ("Prince - 1999 (2019 Remaster)", "1999"),
        ("loving u", "Lovin' You"),
        ("satruday in the park", "Saturday in the Park"),
        ("кино группа крови", "Группа крови"),
        ("ana reyes tide (live)", "Tide"),
        ("ana reyes tide (remix)", "Tide (Remix)"),
        ("tide", "Tide"),
    ],
)
def test_a_song_is_found_however_it_is_written(name, title):
    assert SONGS[INDEX.match(name).row].split(" - ")[1] == title


@pytest.mark.parametrize(
    "name",
    [
        "Depeche Mode - Halo",
        "Halo (Depeche Mode)",
        "Halo feat. Mo Vale Depeche Mode",
        "Halo (feat. Mo Vale) Depeche Mode",
        "Halo - Live at Leeds by Depeche Mode",
        "Usher - Confessions Part II",
        "Usher - Confessions (Pt. 2)",
        "Confessions II Usher",
        "Usher - Confessions (Reprise)",
        "Pink Floyd - Another Brick in the Wall",
        "Pink Floyd - Another Brick in the Wall, Part III",
        "Coldplay - Mellow",
        "The Beatles - Let It Go",
        "The Beatles - Let It Be Me",
        "Hank Williams Jr. - Jambalaya",
        "Prince - 1998",
        "Chicago - Satruday on a Park",
        "Yellow The - Coldplay",
        "Let It Be I - The Beatles",
        "Ana Reyes - Tide A",
        "hal ao",
        "Ana Reyes - Moon (Under Glass)",
        "Chicago",
        "Chicago - Live",
        "Hello",
        "?!",
    ],
)
def test_another_song_is_never_passed_off(name):
    assert INDEX.match(name).row is None


def test_a_shared_title_offers_each_song_that_is_allowed():
    assert [SONGS[row] for row in INDEX.match("hello").choices] == SONGS[7:9]
    allowed = np.arange(len(SONGS)) != 7
    assert INDEX.match("hello", allowed).choices == INDEX.suggest("hello", 5, allowed) == [8]
    assert INDEX.match("zzz qqq").choices == []


@pytest.mark.parametrize(
    ("typed", "first"),
    [("bey", 0), ("let it b", 1), ("beatles - le", 1), ("stand by", 2), ("satisfacton", 3)],
)
def test_autocomplete_follows_what_is_typed(typed, first):
    assert INDEX.suggest(typed, 5)[0] == first


def test_autocomplete_puts_the_whole_title_first_and_then_the_famous():
    index = NameIndex(["A", "B", "C"], ["Rainy Day", "Rain", "Rainbow"], fame=[0.5, 0, 1])
    assert index.suggest("rain", 3) == [1, 2, 0]
    assert index.suggest("", 2) == [2, 0]


@pytest.mark.parametrize("name", ["", " \n", "x" * 201])
def test_an_empty_or_huge_name_is_refused(name):
    with pytest.raises(LmerError, match="That name is"):
        INDEX.match(name)


@given(st.text("ab -()[]|\0\ud800é🎵", min_size=1).filter(str.strip))
def test_odd_text_finds_nothing_in_an_empty_index_and_breaks_no_other(text):
    assert NameIndex([], []).match(text).row is None
    index = NameIndex(["Ana", text], ["Low Tide", text])
    assert index.match("Ana - Low Tide").row == 0
    assert {index.match(text).row, *index.suggest(text, 5)} <= {None, 0, 1}


def test_the_targets_hold_on_the_catalogue(engine):
    songs = [(entry.artist, entry.title) for entry in engine.catalogue.entries]
    outcomes, passed_off = accuracy(songs, seed=0, hard=False)
    assert outcomes["found"] >= 0.97 * COUNT
    assert passed_off["real songs left out"] < 0.01 * COUNT
