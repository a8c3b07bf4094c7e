import threading

import discord
import pytest

from lmer_engine import LmerError
from lmer_engine.files import MAX_UPLOAD_BYTES

ALL_BUTTONS = ["Why?", "Similar", "Agree", "Disagree"]
PNG = b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR" + bytes(range(256))


async def test_the_reply_gives_the_feeling_moods_reason_and_picture(world, engine, ferry):
    result = await world.ada.slash("analyze", text=ferry, title="The Ferry")
    reply, analysis = result.response, engine.analyze(ferry, "The Ferry")
    assert not reply.ephemeral
    [embed], [picture] = reply.embeds, reply.attachments
    assert embed.author.name == "The Ferry"
    assert "Sad or low" in embed.title
    assert "%" in embed.description
    assert all(mood in embed.description for mood in analysis.top_moods)
    assert len(embed) < 500
    assert "sad or low" in picture.description
    assert embed.image.description == picture.description
    assert (await picture.read()).startswith(b"\x89PNG")
    assert world.labels(reply) == ALL_BUTTONS


async def test_the_engine_runs_off_the_loop_after_the_acknowledgement(world, ferry, monkeypatch):
    examine, seen = world.engine.examine, []

    def watched(_, text, title):
        seen.append((threading.current_thread(), world.env.http_requests[-1].path))
        return examine(text, title)

    monkeypatch.setattr(type(world.engine), "examine", watched)
    await world.ada.analyze(ferry)
    [(thread, last_request)] = seen
    assert thread is not threading.current_thread()
    assert last_request.endswith("/callback")


async def test_why_shows_the_evidence_and_the_arc_to_whoever_asks(world, engine, ferry):
    why = (await world.ben.click(await world.ada.analyze(ferry), "Why?")).response
    analysis = engine.analyze(ferry)
    assert why.ephemeral
    assert analysis.explanation.lines[0].text[:30] in world.text(why)
    assert analysis.explanation.words[0] in world.text(why)
    assert "6 sections" in why.attachments[0].description


async def test_why_forgets_after_an_hour_and_asks_for_the_lyric(world, ferry):
    reply = await world.ada.analyze(ferry)
    await world.env.advance_time(3601)
    asked = (await world.ada.click(reply, "Why?")).response
    assert "Paste them again" in asked.content
    form = await world.ada.click(asked, "Paste lyrics")
    again = (await world.ada.submit(form, text=ferry)).response
    assert again.ephemeral
    assert world.labels(again) == ALL_BUTTONS


async def test_the_form_keeps_its_title_and_privacy_across_a_restart(world, ferry):
    form = await world.ada.slash("analyze", title="The Ferry", private=True)
    assert form.modal["components"][1]["component"]["value"] == "The Ferry"
    await world.restart()
    reply = (await world.ada.submit(form, text=ferry, title="The Ferry")).response
    assert reply.ephemeral
    assert reply.embeds[0].author.name == "The Ferry"


async def test_it_works_in_a_direct_message(world, ferry):
    reply = await world.ada_in_private.analyze(ferry)
    await world.ada_in_private.click(reply, "Agree")
    assert [vote["server"] for vote in world.rows("votes")] == [None]


async def test_every_members_command_is_offered_to_user_installs_everywhere(world):
    commands = await world.env.bot.http.get_global_commands(world.env.bot.application_id)
    assert {"analyze", "Analyze lyrics", "help", "privacy"} <= {c["name"] for c in commands}
    limited = [
        c for c in commands if (c["integration_types"], c["contexts"]) != ([0, 1], [0, 1, 2])
    ]
    assert [command["name"] for command in limited] == ["moderate", "settings"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
async def test_an_upload_is_read(world, ferry, encoding):
    upload = ("ferry.txt", ferry.replace("\n", "\r\n").encode(encoding))
    [embed] = (await world.ada.slash("analyze", file=upload)).response.embeds
    assert "Sad or low" in embed.title
    assert embed.author.name == "ferry.txt"


async def test_a_big_upload_is_refused_without_downloading_it(world, monkeypatch):
    monkeypatch.delattr(discord.Attachment, "read")
    result = await world.ada.slash("analyze", file=("big.txt", b"a" * (MAX_UPLOAD_BYTES + 1)))
    assert "big.txt is over 256 KB" in result.response.content
    assert result.response.ephemeral


async def test_a_binary_file_gets_advice(world):
    reply = (await world.ada.slash("analyze", file=("cover.png", PNG))).response
    assert "cover.png is not a plain text file" in reply.content
    assert world.rows("lyrics") == []


async def test_an_empty_paste_gets_the_engines_advice(world, engine):
    with pytest.raises(LmerError) as refusal:
        engine.analyze(" \n ")
    reply = (await world.ada.submit(await world.ada.slash("analyze"), text=" \n ")).response
    assert reply.content.replace("\\", "") == str(refusal.value)
    assert world.labels(reply) == []


async def test_text_and_a_file_together_are_refused(world, ferry):
    reply = await world.ada.analyze(ferry, file=("ferry.txt", ferry.encode()))
    assert "both text and a file" in reply.content


async def test_the_message_menu_stores_nothing_and_offers_no_vote(world, ferry):
    reply = (await world.ben.menu(await world.ada.say(ferry))).response
    assert "Sad or low" in reply.embeds[0].title
    assert world.labels(reply) == ["Why?", "Similar"]
    assert (await world.ben.click(reply, "Why?")).response.embeds
    assert world.rows("lyrics") == []


async def test_the_message_menu_finds_the_lyric_wherever_it_is(world, ferry):
    long_paste = await world.ada.say("look", attachments=[("message.txt", ferry.encode())])
    with_picture = await world.ada.say(ferry, attachments=[("cover.png", PNG)])
    forward = await world.ada.actor.forward(with_picture, world.channel)
    other_bot = world.server.create_webhook(world.channel, "lyrics bot")
    in_embed = await other_bot.send(embed=discord.Embed(description=ferry))
    for message in (long_paste, with_picture, forward, in_embed):
        assert "Sad or low" in world.text((await world.ben.menu(message)).response)


async def test_a_message_without_words_gets_advice(world):
    message = await world.ada.say(attachments=[("cover.png", PNG)])
    assert "no words to read" in (await world.ben.menu(message)).response.content


async def test_slurs_are_masked_in_titles_file_names_and_evidence(world):
    lyric = "I hate you, whore, I'll burn your house\nYou lying whore, I scream with rage\n" * 4
    titled = await world.ada.analyze(lyric, title="Whore")
    messages = [
        titled,
        (await world.ada.click(titled, "Why?")).response,
        (await world.ada.slash("analyze", file=("my_whore.txt", lyric.encode()))).response,
        (await world.ada.slash("analyze", file=("my_whore.png", PNG))).response,
    ]
    for message in messages:
        shown = world.text(message).lower().replace("\\", "")
        assert "whore" not in shown
        assert "w****" in shown


async def test_help_says_how_to_ask_and_where_to_report(world, monkeypatch):
    monkeypatch.setenv("LMER_CONTACT", "the moderators")
    await world.restart()
    shown = world.text((await world.ada.slash("help")).response)
    assert all(part in shown for part in ("/analyze", "/privacy", "the moderators"))
    assert all(f"`/{name}`" in shown for name in ("mood", "similar", "journey", "artist", "song"))
    assert len(shown) < 700  # a phone's screen


async def test_with_no_contact_nobody_is_sent_round_in_a_circle(world):
    for result in (
        await world.ada.slash("help"),
        await world.ada.slash("privacy"),
        await world.ada.slash("report", problem="Wrong."),
    ):
        assert "whoever runs this bot" not in world.text(result.response)
