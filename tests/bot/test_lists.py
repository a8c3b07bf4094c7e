import csv
import io

import pytest

from bot.listing import MOST_NUDGES
from bot.replies.lists import list_reply

NUDGES = ["Calmer", "More energetic", "Brighter", "Darker"]
LONG = "something sad and lonely for a long walk home through the zinnias, with nothing angry in it"


def ids(world, message):
    return [option["value"] for option in world.options(message)]


async def exported(person, message):
    table, names = (await person.click(message, "Export")).response.attachments
    rows = list(csv.DictReader(io.StringIO((await table.read()).decode("utf-8-sig"))))
    assert (await names.read()).decode().splitlines() == [
        f"{row['artist']} - {row['title']}".removeprefix("'") for row in rows
    ]
    return [row["title"] for row in rows]


@pytest.mark.parametrize("request_", ["sad: zinnias 😢", LONG])
async def test_pages_outlive_a_restart_and_leave_no_history(world, engine, caplog, request_):
    caplog.set_level("INFO")
    songs = engine.find(request_, 20, explicit=False)
    reply = (await world.ada.slash("mood", request=request_)).response
    assert world.labels(reply) == [*NUDGES, "Next", "Export"]
    assert ids(world, reply) == [song.id for song in songs[:10]]
    assert reply.embeds[0].description.count("](https://www.youtube.com/results?") == 10
    reasons = reply.embeds[0].description.splitlines()[1::2]
    assert reasons[0].startswith("*" + songs[0].because.split()[0].lower())
    assert all(reason.count("“") == 2 and len(reason) < 50 for reason in reasons)

    await world.restart()
    await world.ada.click(reply, "Next")
    assert ids(world, reply) == [song.id for song in songs[10:]]
    assert "**11. " in world.text(reply)
    assert await exported(world.ben, reply) == [song.title for song in songs]
    await world.ada.click(reply, "Back")
    assert ids(world, reply) == [song.id for song in songs[:10]]
    assert b"zinnias" not in world.bytes_on_disk() + caplog.text.encode()


async def test_a_long_request_that_is_masked_keeps_its_order(world):
    reply = (await world.ada.slash("mood", request=f"{LONG}, you bitch")).response
    first = ids(world, reply)
    await world.ada.click(reply, "Next")
    await world.ada.click(reply, "Back")
    assert ids(world, reply) == first


@pytest.mark.parametrize(("typed", "artist"), [("p!nk", "Pink"), ("the beatels", "The Beatles")])
async def test_artists_are_completed_however_they_are_spelt(world, typed, artist):
    assert artist in [choice["name"] for choice in await world.ada.complete("artist", typed)]


async def test_another_member_gets_a_private_copy_to_page_through(world):
    reply = (await world.ada.slash("mood", request="happy")).response
    copy = (await world.ben.click(reply, "Next")).response
    assert copy.ephemeral
    await world.ben.click(copy, "Next")
    assert "**21. " in world.text(copy)
    assert "**1. " in world.text(reply)
    opened = (await world.ben.choose(reply, ids(world, reply)[0])).response
    assert opened.ephemeral
    assert world.labels(opened) == ["Similar", "Agree", "Disagree"]


async def test_nudges_move_the_list_add_up_and_cancel(world, engine):
    def total(axis):
        return sum(getattr(engine.song_by_id(key), axis) for key in ids(world, reply))

    reply = (await world.ada.slash("mood", request="nostalgic")).response
    first = ids(world, reply)
    for there, back, axis in (
        ("More energetic", "Calmer", "arousal"),
        ("Brighter", "Darker", "valence"),
    ):
        before = total(axis)
        await world.ada.click(reply, there)
        assert total(axis) > before
        await world.ada.click(reply, back)
        assert ids(world, reply) == first
    for _ in range(MOST_NUDGES):
        await world.ada.click(reply, "Darker")
    assert "Darker" not in world.labels(reply)


async def test_an_error_leaves_the_list_in_place(world, engine, monkeypatch, caplog):
    reply = (await world.ada.slash("mood", request="happy")).response
    monkeypatch.setattr(engine, "search", None)
    [error] = (await world.ada.actor.click(reply, label="Next")).followups
    assert error.ephemeral
    assert "reference" in error.content
    assert "**1. " in world.text(reply)
    caplog.clear()


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("mood", {"request": "what is the capital of France"}),
        ("mood", {"request": " "}),
        ("artist", {"name": "Orla Quenby"}),
        ("song", {"name": "zzzz qqqq"}),
        ("journey", {"from": "→", "to": "happy"}),
    ],
)
async def test_what_finds_nothing_gets_advice_and_no_songs(world, command, options):
    reply = (await world.ada.slash(command, **options)).response
    assert reply.content
    assert not reply.embeds


async def test_a_journey_has_its_picture_and_exports_in_order(world, engine):
    reply = (await world.ada.slash("journey", songs=15, **{"from": LONG, "to": "happy"})).response
    songs = engine.journey(LONG, "happy", 15, explicit=False).songs
    assert ids(world, reply) == [song.id for song in songs]
    assert (await reply.attachments[0].read()).startswith(b"\x89PNG")
    assert world.labels(reply) == ["Export"]
    assert await exported(world.ada, reply) == [song.title for song in songs]


async def test_an_artist_can_be_paged_to_the_end(world, engine):
    reply = (await world.ada.slash("artist", name="the beatles")).response
    while "Next" in world.labels(reply):
        await world.ada.click(reply, "Next")
    assert len(reply.attachments) == 1
    songs = engine.artist("Beatles", explicit=False).songs
    assert await exported(world.ada, reply) == [song.title for song in songs]


async def test_an_artists_average_counts_the_songs_that_it_cannot_list(world, engine):
    artist = engine.artist("Eminem")
    hidden = {song.id for song in artist.songs if song.explicit}
    reply = (await world.ada.slash("artist", name="eminem")).response
    assert f"Not listed here: {len(hidden)} explicit songs." in world.text(reply)
    assert artist.feeling != engine.artist("Eminem", explicit=False).feeling
    assert artist.feeling in reply.embeds[0].title
    assert not hidden & set(ids(world, reply))


async def test_similar_works_on_any_reading_while_it_is_held(world, engine, ferry):
    expected = [song.id for song in engine.similar(engine.analyze(ferry), explicit=False)]
    pasted = await world.ada.analyze(ferry)
    for reading in (pasted, (await world.ada.menu(await world.ada.say(ferry))).response):
        assert ids(world, (await world.ben.click(reading, "Similar")).response) == expected
    await world.restart()
    assert world.labels((await world.ben.click(pasted, "Similar")).response) == ["Paste lyrics"]


@pytest.mark.parametrize("name", ["*" * 99, "雨" * 99, "@everyone [x](http://a.example) " * 3])
def test_odd_names_stay_text_and_within_the_limits(engine, name):
    song = engine.find("sad", 1)[0].model_copy(update={"title": name, "artist": name})
    embed = list_reply(name * 9, name * 9, [song] * 15, first=1).embed
    assert len(embed.description) <= 4096
    assert max(len(embed.title), len(embed.author.name)) <= 256
    assert "@everyone" not in embed.description
    assert "](http://a" not in embed.description
