import json

import pytest

from bot.store import Vote

SHIFTED = "Shifted to the asker's own taste"


@pytest.fixture
async def gloomy(world, engine):
    """Ada has found twenty calm songs sad."""
    store = world.env.bot.store
    for song in engine.find("calm", 20):
        await store.keep_song(song, engine.song_vector(song.id))
        vote = Vote(lyric=f"song-{song.id}", quadrant="Q3", valence=-3, shown=None)
        await store.cast(vote, world.ada.actor.id, None)


async def turn_on(person):
    panel = (await person.slash("me")).response
    await person.click(panel, "Turn on")
    return panel


async def test_votes_shift_only_the_results_of_whoever_opts_in(world, engine, ferry, gloomy):
    async def calm_songs(person):
        return world.options((await person.slash("mood", request="calm")).response)

    shared = await calm_songs(world.ada)
    panel = await turn_on(world.ada)
    assert panel.ephemeral
    assert "darker" in world.text(panel)
    assert "20 votes" in world.text(panel)
    assert "brightness -" in panel.attachments[0].description

    await world.restart()
    assert await calm_songs(world.ada) != shared == await calm_songs(world.ben)
    for command, options in {
        "analyze": {"text": ferry},
        "song": {"name": "Beatles - Yesterday"},
        "similar": {"name": "Beatles - Yesterday"},
        "artist": {"name": "Beatles"},
        "journey": {"from": "sad", "to": "happy"},
        "mood": {"request": "calm"},
    }.items():
        reply = (await world.ada.slash(command, **options)).response
        assert SHIFTED in world.text(reply)
        for label in {"Why?", "Export"} & set(world.labels(reply)):
            assert SHIFTED in world.text((await world.ada.click(reply, label)).response)
    assert SHIFTED not in world.text((await world.ben.click(reply, "Next")).response)

    await world.ada.click(panel, "Turn off")
    assert await calm_songs(world.ada) == shared
    assert world.rows("listeners") == []


async def test_a_vote_records_the_shifted_answer_that_was_seen(world, engine, gloomy):
    taste = engine.taste_of(await world.env.bot.store.opinions_of(world.ada.actor.id))
    song = next(
        song
        for song in engine.for_listener(taste).find("wistful", 100)
        if engine.song_by_id(song.id).quadrant != song.quadrant and not song.explicit
    )
    await turn_on(world.ada)
    await world.ben.click((await world.ada.slash("song", name=song.id)).response, "Agree")
    vote = world.rows("votes")[-1]
    assert vote["quadrant"] == vote["shown"] == song.quadrant


async def test_with_no_votes_nothing_is_shifted_and_rating_is_offered(world):
    panel = await turn_on(world.ada)
    assert SHIFTED not in world.text((await world.ada.slash("mood", request="calm")).response)
    await world.ada.click(panel, "Rate songs")
    assert "Skip" in world.labels(panel)


async def test_privacy_exports_and_deletes_it(world, gloomy):
    await turn_on(world.ada)
    summary = (await world.ada.slash("privacy")).response
    assert "20 votes and `/me` setting" in world.text(summary)
    [file] = (await world.ada.click(summary, "Export")).response.attachments
    data = json.loads(await file.read())
    assert data["personal_moods"]
    assert data["taste"]["valence"] < 0
    [listener] = world.rows("listeners")
    await world.ada.click(summary, "Delete my data")
    assert listener["voter"].encode() not in world.bytes_on_disk()
    assert "are off" in world.text((await world.ada.slash("me")).response)


async def test_the_operator_can_turn_it_off(world, gloomy, monkeypatch):
    await turn_on(world.ada)
    invitation = (await world.ben.slash("me")).response
    monkeypatch.setenv("LMER_PERSONAL_MOODS", "false")
    await world.restart()
    assert "turned off" in (await world.ada.slash("me")).response.content
    assert "turned off" in (await world.ben.click(invitation, "Turn on")).response.content
    assert SHIFTED not in world.text((await world.ada.slash("mood", request="calm")).response)
    assert "/me" not in world.text((await world.ada.slash("help")).response)
    assert len(world.rows("listeners")) == 1
