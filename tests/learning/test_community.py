import csv
import json

import pytest
from typer.testing import CliRunner

from bot.store import Vote
from lmer_engine import LmerError, Opinion, Taste
from lmer_engine.cli import app
from lmer_engine.emotions import QUADRANTS, quadrant_at
from lmer_engine.learning.serving import Serving
from lmer_engine.learning.tallying import tally
from lmer_engine.library.store import SongStore


@pytest.fixture
def sad_song(shipped):
    return shipped.find("sad and lonely")[0]


@pytest.fixture
def say(shipped, in_store, sad_song):
    async def cast(store, users, server, fields):
        await store.keep_song(sad_song, shipped.song_vector(sad_song.id))
        for user in users:
            await store.cast(Vote(lyric=f"song-{sad_song.id}", shown=None, **fields), user, server)

    def say(users, server=1, count=True, **fields):
        in_store(lambda store: cast(store, users, server, fields))
        return tally(Serving()) if count else None

    return say


def test_enough_agreement_shows_beside_the_model_and_steers_search(engine, say, sad_song, in_store):
    def found(request):
        return sad_song.id in [song.id for song in engine.find(request, 30)]

    say([1, 2], quadrant="Q4", valence=2, moods=("hopeful", "calm"))
    assert engine.song_by_id(sad_song.id).community is None
    assert found("sad and lonely")

    summary = say([3], quadrant="Q4", valence=2, moods=("hopeful",))
    song = engine.song(f"{sad_song.artist} - {sad_song.title}")
    assert song.quadrant == "Q3"
    assert song.community.model_dump(exclude={"feeling", "weight"}) == {
        "voters": 3,
        "quadrant": "Q4",
        "share": 1,
        "valence": 2,
        "arousal": None,
        "moods": ["hopeful", "calm"],
    }
    assert (summary.votes, summary.agreement, summary.community_songs) == (3, 0, 1)
    assert engine.vote_summary() == summary
    assert not found("sad and lonely")
    assert summary.alpha is None

    in_store(lambda store: store.forget(3))
    tally(Serving())
    assert engine.song_by_id(sad_song.id).community is None


def test_a_few_new_accounts_cannot_turn_a_song_round_but_a_dozen_members_can(engine, say, sad_song):
    def as_searched():
        return next(one for one in engine.artist(sad_song.artist).songs if one.id == sad_song.id)

    say(range(3), quadrant="Q1")
    assert (as_searched().quadrant, as_searched().community.quadrant) == ("Q3", "Q1")
    say(range(3, 12), quadrant="Q1")
    assert as_searched().quadrant == "Q1"


def test_one_crowded_server_cannot_outvote_the_rest_on_a_song(engine, say, sad_song):
    for server in range(1, 17):
        say([server], server, quadrant="Q3", count=False)
    say(range(100, 160), 99, quadrant="Q1")
    assert engine.song_by_id(sad_song.id).community.quadrant == "Q3"


def test_songs_to_rate_are_well_known_and_in_doubt(engine):
    heads, songs, seen = Serving().shipped.heads, engine.catalogue, set()
    for _ in range(30):
        song = engine.song_to_rate(seen, explicit=False)
        entry = songs.entries[songs.rows[song.id]]
        assert song.id not in seen
        assert not song.explicit
        assert entry.fame > 0.5
        assert heads.read(entry.vector[None].astype(float)).probabilities.max() < 0.6
        seen.add(song.id)
    with pytest.raises(LmerError, match="every song"):
        engine.song_to_rate(songs.ids)


def test_a_hidden_song_is_gone_until_it_is_shown_again(engine, say, sad_song):
    say([1], quadrant="Q3")
    SongStore().hide(sad_song.id)
    assert sad_song.id not in [song.id for song in engine.find("sad and lonely")]
    assert engine.look_up(sad_song.id).song is None
    assert [song.title for song in engine.hidden_songs()] == [sad_song.title]
    assert tally(Serving()).votes == 0
    SongStore().unhide(sad_song.id)
    assert engine.find("sad and lonely")[0] == sad_song


def test_ten_votes_teach_a_taste_which_shifts_only_that_listener(engine, ferry):
    songs = [engine.catalogue.song(row) for row in range(10)]
    opinions = [
        Opinion(
            vector=engine.song_vector(song.id),
            song_id=song.id if song.year else None,
            quadrant=quadrant_at(song.valence + 2, song.arousal),
            valence=min(song.valence + 2, 4),
        )
        for song in songs
    ]
    taste = engine.taste_of(opinions)
    assert taste.valence > 1.2
    assert "brighter" in taste.summary
    shared, own = engine.analyze(ferry), engine.for_listener(taste).analyze(ferry)
    assert own.valence == pytest.approx(shared.valence + taste.valence, abs=0.02)
    assert own.probabilities["Q4"] > shared.probabilities["Q4"]
    assert sum(own.probabilities.values()) == pytest.approx(1)
    assert engine.analyze(ferry) == shared


def test_no_votes_are_no_shift(engine):
    taste = engine.taste_of([])
    assert (taste.valence, taste.arousal, taste.votes) == (0, 0, 0)
    assert engine.for_listener(taste).find("calm") == engine.find("calm")


@pytest.mark.parametrize(("request_", "wanted"), [("angry", "Q2"), ("happy party", "Q1")])
def test_a_listener_who_feels_songs_calmer_gets_livelier_ones(engine, request_, wanted):
    own = engine.for_listener(Taste(valence=0, arousal=-2.5, votes=30, summary=""))
    theirs, shared = own.find(request_), engine.find(request_)
    assert {song.quadrant for song in theirs} == {wanted}
    assert sum(engine.song_by_id(song.id).arousal for song in theirs) > sum(
        song.arousal for song in shared
    )


def test_an_export_has_no_voter_server_or_time_and_no_formula(voted, in_store, shipped, tmp_path):
    async def prepare(store):
        song = shipped.catalogue.song(9000).model_copy(update={"title": "=1+1"})
        await store.keep_song(song, shipped.song_vector(song.id))
        await store.cast(Vote(lyric=f"song-{song.id}", quadrant="Q1", shown=None), 99, 1)
        await store.block(0)
        return await store.database.read("SELECT voter, server FROM votes")

    hashes = {value for row in in_store(prepare) for value in row}
    lines = CliRunner().invoke(app, ["feedback", "export"]).stdout.splitlines()
    CliRunner().invoke(app, ["feedback", "export", str(table := tmp_path / "votes.csv")])
    rows = list(csv.DictReader(table.read_text("utf-8-sig").splitlines()))
    assert len(lines) == len(rows) == 800 + 1 - 20
    assert lines == sorted(lines)
    assert not any(one in text for text in (table.read_text(), "".join(lines)) for one in hashes)
    assert "'=1+1" in {row["title"] for row in rows}
    assert json.loads(lines[0])["quadrant"] in QUADRANTS
    assert len(rows[0]["month"]) == len("2027-01")
