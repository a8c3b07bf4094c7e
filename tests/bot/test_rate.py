import json
import re

import pytest

from bot.replies.rating import button_label
from bot.store import ServerChoices
from lmer_engine import LmerError
from lmer_engine.emotions import FEELINGS, MOODS, QUADRANTS
from lmer_engine.library.store import SongStore
from lmer_engine.sqlite_files import StorageError

SAD, CALM = button_label("Q3"), button_label("Q4")


@pytest.fixture
def only(engine, monkeypatch):
    """Makes /rate choose among these songs alone, in order."""

    def narrow(*names):
        songs = [engine.song(name) for name in names]

        def song_to_rate(exclude, *, explicit):
            for song in songs:
                if song.id not in exclude:
                    return song
            raise LmerError("There is no song left.")

        monkeypatch.setattr(engine, "song_to_rate", song_to_rate)
        return songs

    return narrow


async def test_one_tap_casts_a_blind_vote_then_shows_the_answers_and_the_next_song(world, engine):
    question = (await world.ada.slash("rate")).response
    song = engine.song_by_id(world.asked(question))
    assert question.ephemeral
    assert not question.attachments
    assert question.embeds[0].colour is None
    assert not any(feeling in world.text(question) for feeling in FEELINGS.values())
    assert sorted(re.findall(r":(Q\d)", json.dumps(question.components))) == list(QUADRANTS)
    assert world.rows("lyrics") == []

    await world.restart()
    await world.ada.click(question, CALM)
    [vote] = world.rows("votes")
    assert (vote["lyric"], vote["quadrant"], vote["shown"]) == (f"song-{song.id}", "Q4", None)
    assert re.search(f"You: .*calm or tender.*\nMe: .*{song.feeling}", question.content)
    assert "Others: no votes yet" in question.content
    assert world.asked(question) != song.id


async def test_the_form_takes_ratings_and_any_of_the_moods_blind(world):
    question = (await world.ada.slash("rate")).response
    form = await world.ada.click(question, "In detail")
    menus = [label["component"] for label in form.modal["components"][3:]]
    assert sorted(one["value"] for menu in menus for one in menu["options"]) == sorted(MOODS)
    moods = {"bright_moods": ["serenity", "hopeful"], "dark_moods": ["longing"]}
    await world.ada.submit(form, quadrant="Q4", valence=["2"], arousal=["3"], **moods)
    [vote] = world.rows("votes")
    assert (vote["valence"], vote["arousal"], vote["shown"]) == (2, None, None)
    assert vote["moods"] == "serenity hopeful longing"
    assert "fairly bright, serene, hopeful, yearning" in question.content
    assert "left out your pick for energy" in question.content


async def test_others_votes_show_only_afterwards_and_without_the_blocked(world, only):
    only("Beatles - Yesterday")
    await world.ben.click((await world.ben.slash("rate")).response, SAD)
    first, second = [(await world.ada.slash("rate")).response for _ in range(2)]
    assert "sad" not in world.text(first)
    await world.ada.click(first, CALM)
    assert "Others: sad or low (1)" in first.content
    assert "no song left" in first.content

    await world.env.bot.store.block(world.ben.actor.id)
    await world.ada.click(second, CALM)
    assert "Others: no votes yet" in second.content


async def test_a_vote_changed_after_the_answers_is_not_blind(world, only):
    song, _ = only("Beatles - Yesterday", "Beatles - Help")
    first, stale = [(await world.ada.slash("rate")).response for _ in range(2)]

    def vote():
        [row] = world.rows("votes")
        return row["quadrant"], row["shown"]

    await world.ada.click(first, button_label(song.quadrant))
    await world.ada.click((await world.ada.slash("song", name=song.id)).response, "Agree")
    assert vote() == (song.quadrant, None)

    await world.restart()
    await world.ada.click(stale, button_label("Q2"))
    assert vote() == ("Q2", song.quadrant)
    await world.ada.submit(await world.ada.click(first, "Change last"), quadrant="Q1")
    assert vote() == ("Q1", song.quadrant)


async def test_a_change_shows_in_place_and_leaves_the_next_question(world, engine):
    question = (await world.ada.slash("rate")).response
    song = engine.song_by_id(world.asked(question))
    await world.ada.click(question, CALM)
    asked = world.asked(question)
    await world.env.bot.store.forget(world.ada.actor.id)  # and so, that the answer was seen
    for quadrant in QUADRANTS:
        await world.ada.submit(await world.ada.click(question, "Change last"), quadrant=quadrant)
        assert re.search(f"You: .*{FEELINGS[quadrant]}", question.content)
        assert world.asked(question) == asked
        [vote] = world.rows("votes")
        assert (vote["lyric"], vote["shown"]) == (f"song-{song.id}", song.quadrant)


async def test_agreeing_later_confirms_the_details_that_are_kept(world, only):
    [song] = only("Beatles - Yesterday")
    form = await world.ada.click((await world.ada.slash("rate")).response, "In detail")
    await world.ada.submit(form, quadrant=song.quadrant, dark_moods=["lonely"])
    reading = (await world.ada.slash("song", name=song.id)).response
    assert "lonely" in (await world.ada.click(reading, "Agree")).response.content


async def test_adding_moods_afterwards_leaves_the_feeling_blind(world):
    question = (await world.ada.slash("rate")).response
    await world.ada.click(question, CALM)
    form = await world.ada.click(question, "Change last")
    await world.ada.submit(form, quadrant="Q4", bright_moods=["serenity"])
    assert [(vote["moods"], vote["shown"]) for vote in world.rows("votes")] == [("serenity", None)]


@pytest.mark.parametrize(
    ("command", "name"), [("song", "Beatles - Yesterday"), ("artist", "Beatles")]
)
async def test_looking_the_song_up_first_makes_the_vote_not_blind(
    world, engine, only, command, name
):
    best_known = engine.artist("Beatles").songs[0].id
    [song] = only(name if command == "song" else best_known)
    question = (await world.ada.slash("rate")).response
    await world.ada.slash(command, name=name)
    await world.ada.click(question, CALM)
    assert [vote["shown"] for vote in world.rows("votes")] == [song.quadrant]


async def test_no_song_comes_back_once_rated_or_skipped(world, only):
    songs = only("Beatles - Yesterday", "Beatles - Help", "Beatles - Let It Be")
    question = (await world.ada.slash("rate")).response
    await world.ada.click(question, "Skip")
    assert not question.content
    await world.ada.click(question, SAD)
    assert world.asked((await world.ada.slash("rate")).response) == songs[2].id
    assert world.asked((await world.ben.slash("rate")).response) == songs[0].id
    assert songs[0].id.encode() not in world.bytes_on_disk()


async def test_explicit_songs_are_not_offered_where_they_are_hidden(world, engine):
    clean = [
        key
        for key, rude in zip(engine.catalogue.ids, engine.catalogue.explicit, strict=True)
        if not rude
    ]
    world.env.bot.store.offers.spent = lambda _: set(clean)
    assert world.labels((await world.ada.slash("rate")).response) == []
    await world.env.bot.store.set_choices(world.server.id, ServerChoices(explicit="everywhere"))
    assert engine.song_by_id(world.asked((await world.ada.slash("rate")).response)).explicit


async def test_a_song_hidden_while_it_is_asked_can_still_be_skipped(world):
    question = (await world.ada.slash("rate")).response
    song_id = world.asked(question)
    SongStore().hide(song_id)
    [refusal] = (await world.ada.click(question, SAD)).followups
    assert "don't have that song" in refusal.content
    assert world.rows("votes") == []
    await world.ada.click(question, "Skip")
    assert world.asked(question) != song_id


async def test_a_storage_fault_after_a_vote_is_not_quoted(world, engine, monkeypatch, caplog):
    def fail(*_, **__):
        raise StorageError("songs.sqlite3 is damaged")

    question = (await world.ada.slash("rate")).response
    monkeypatch.setattr(engine, "song_to_rate", fail)
    [apology] = (await world.ada.click(question, SAD)).followups
    assert "reference" in apology.content
    assert "sqlite3" not in apology.content + world.text(question)
    assert len(world.rows("votes")) == 1
    caplog.clear()
