import asyncio
import json
import struct

import discord
import pytest

from bot import client
from bot.settings import Settings
from bot.song_names import look_up
from bot.store import open_store
from lmer_engine import LmerError
from lmer_engine.library.store import SongStore
from tests.bot.conftest import Person

CROSSING = "Orla Quenby - Skerry Crossing"


@pytest.fixture
def rude(engine):
    """An explicit song whose name is not."""
    return next(song for song in engine.suggest("eminem", 50) if song.title == "Stan")


@pytest.fixture
def manager(world):
    role = world.server.create_role("managers", permissions=discord.Permissions(manage_guild=True))
    return Person(world.server.add_member(world.env.create_user("cy"), roles=[role]), world.channel)


async def test_complete_read_restart_vote_and_delete(world, engine, monkeypatch):
    choice, *_ = await world.ada.complete("song", "beatles yest")
    reply = (await world.ada.slash("song", name=choice["value"])).response
    song = engine.song_by_id(choice["value"])
    assert "Beatles - Yesterday" in world.text(reply)
    assert song.feeling.capitalize() in reply.embeds[0].title
    assert world.labels(reply) == ["Similar", "Agree", "Disagree"]
    assert world.rows("lyrics") == []

    monkeypatch.setenv("LMER_LEARN_FROM_PASTES", "false")
    await world.restart()
    await world.ada.submit(await world.ada.click(reply, "Disagree"), quadrant="Q2")
    [lyric], [vote] = world.rows("lyrics"), world.rows("votes")
    assert (lyric["title"], vote["quadrant"], vote["shown"]) == ("Yesterday", "Q2", song.quadrant)
    values = engine.song_vector(song.id).values
    assert struct.unpack(f"<{len(values)}d", lyric["vector"]) == values

    summary = (await world.ada.slash("privacy")).response
    [file] = (await world.ada.click(summary, "Export")).response.attachments
    assert json.loads(await file.read())["votes"][0]["song"].endswith("Beatles - Yesterday")
    await world.ada.click(summary, "Delete my data")
    assert world.rows("lyrics") == []


@pytest.mark.parametrize(("command", "shows"), [("song", "The dot"), ("similar", "feel like it")])
async def test_an_unclear_name_offers_choices(world, command, shows):
    reply = (await world.ada.slash(command, name="crazy")).response
    assert "not sure" in reply.content
    option = world.options(reply)[1]
    copy = (await world.ben.choose(reply, option["value"])).response
    assert copy.ephemeral
    assert "not sure" in reply.content
    await world.ada.choose(reply, option["value"])
    for message in (copy, reply):
        assert option["description"] in world.text(message)
        assert shows in world.text(message)
        assert not message.content


async def test_a_fetched_song_is_completed_only_once_approved(world, engine, lrclib, ferry):
    lrclib.add("Orla Quenby", "Skerry Crossing", ferry)
    lrclib.add("@everyone **Tam**", "Skerry Crossing", ferry)
    reply = (await world.ada.slash("song", name="skerry crossing")).response
    await world.ada.choose(reply, CROSSING)
    assert "LRCLIB" in world.text(reply)
    assert "saved" in (await world.ada.click(reply, "Agree")).response.content
    assert "feel like it" in world.text((await world.ada.click(reply, "Similar")).response)
    assert b"cardigan in" not in world.bytes_on_disk()

    async def completions():
        return [choice["name"] for choice in await world.ada.complete("song", "orla quenby")]

    assert CROSSING not in await completions()
    SongStore().approve([engine.song(CROSSING).id])
    assert await completions() == [CROSSING]


async def test_lrclib_being_down_is_explained(world, lrclib):
    lrclib.fault = lambda handler, *_: handler.reply(429, "", Retry_After="30")
    assert "Try again in" in (await world.ada.slash("song", name=CROSSING)).response.content


async def test_a_slow_lrclib_holds_up_nobody_else(engine, lrclib, ferry, tmp_path):
    """Without simcord, which lets no interaction start until the last has settled."""
    lrclib.add("Orla Quenby", "Skerry Crossing", ferry)
    lrclib.hold_replies()
    async with open_store(tmp_path) as store, client.LmerBot(Settings(), engine, store) as bot:
        waiting = [
            asyncio.create_task(look_up(bot, CROSSING, explicit=True))
            for _ in range(client.MOST_FETCHES + 1)
        ]
        [refused], held = await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
        with pytest.raises(LmerError, match="busy"):
            refused.result()
        assert (await look_up(bot, "Beatles - Yesterday", explicit=True)).song
        assert not any(task.done() for task in held)
        lrclib.released.set()
        assert {lookup.song.title for lookup in await asyncio.gather(*held)} == {"Skerry Crossing"}
    assert len(lrclib.requests) == 1


async def explicit_shown(world, engine, person, rude):
    """Whether each way of meeting an explicit song shows one."""

    def any_explicit(values):
        return any(engine.song_by_id(one["value"]).explicit for one in values)

    async def listed(command, **options):
        reply = (await person.slash(command, **options)).response
        return bool(reply.components) and any_explicit(world.options(reply))

    return {
        any_explicit(await person.complete("song", "eminem")),
        bool((await person.slash("song", name=rude.id)).response.embeds),
        bool((await person.slash("similar", name=rude.id)).response.embeds),
        await listed("song", name="Eminem - Stan Part 2"),
        await listed("artist", name="Eminem"),
        await listed("mood", request="angry songs by Eminem"),
        await listed("journey", **{"from": "angry songs by Eminem", "to": "sad"}),
    }


async def test_explicit_songs_follow_the_channel_and_the_settings(world, engine, rude, manager):
    late = world.server.create_text_channel("late")
    restricted = Person(world.ada.actor, late)

    async def shown():
        world.env.bot.get_channel(late.id).nsfw = True  # simcord's channels have no such flag
        return [await explicit_shown(world, engine, one, rude) for one in (world.ada, restricted)]

    assert await shown() == [{False}, {True}]
    await manager.slash("settings", explicit="everywhere")
    await world.restart()
    assert await shown() == [{True}, {True}]
    assert "hidden" in (await world.ada_in_private.slash("song", name=rude.id)).response.content
    await manager.slash("settings", explicit="nowhere")
    assert await shown() == [{False}, {False}]
    assert str(world.server.id).encode() not in world.bytes_on_disk()


async def test_a_server_can_make_replies_private_by_default(world, manager, ferry):
    await manager.slash("settings", explicit="nowhere")
    saved = (await manager.slash("settings", private=True)).response
    assert "Never" in saved.content
    ada = world.ada
    for result in (
        await ada.slash("mood", request="sad"),
        await ada.slash("song", name="Beatles - Yesterday"),
        await ada.slash("analyze", text=ferry),
        await ada.submit(await ada.slash("analyze"), text=ferry),
        await ada.menu(await ada.say(ferry)),
    ):
        assert result.response.ephemeral
    assert not (await ada.slash("mood", request="sad", private=False)).response.ephemeral


async def test_only_managers_can_change_the_settings(world):
    command = world.env.bot.tree.get_command("settings")
    assert command.default_permissions.manage_guild
    command.default_permissions = None  # as when a server opens the command to everyone
    try:
        await world.env.bot.tree.sync()
        reply = (await world.ada.slash("settings", explicit="everywhere")).response
    finally:
        command.default_permissions = discord.Permissions(manage_guild=True)
    assert "Manage Server" in reply.content
    assert world.rows("servers") == []


async def test_autocomplete_answers_whatever_happens(world, engine, monkeypatch, caplog):
    assert len(await world.ada.complete("song", "")) == 25
    assert "Beatles" in (await world.ada.complete("artist", "beatl"))[0]["name"]
    await world.ada.complete("artist", "((🎵" * 60)
    monkeypatch.setattr(engine, "suggest", None)
    assert await world.ada.complete("song", "secret") == []
    assert "TypeError" in caplog.text
    caplog.clear()
