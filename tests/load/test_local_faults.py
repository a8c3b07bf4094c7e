"""The database, the disk, the workers and LRCLIB."""

import asyncio
import errno
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest
from discord import app_commands

from benchmarks.load import payloads
from benchmarks.load.lyrics import lyric
from benchmarks.load.payloads import Member, command, press
from bot.store.votes import DATABASE_FILE
from bot.workers import MOST_STUCK, WORKERS
from lmer_engine import LmerError
from lmer_engine.paths import data_dir
from lmer_engine.sqlite_files import storage_faults
from tests.load.waiting import held, until


@contextmanager
def locked_database():
    with closing(sqlite3.connect(data_dir() / DATABASE_FILE, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


@pytest.fixture
def _impatient(monkeypatch):
    monkeypatch.setattr("bot.gate.SECONDS_TO_ACKNOWLEDGE", 0.05)


async def test_a_locked_database_holds_up_votes_but_not_analyses(bot, discord, analyze):
    reading = (await discord.ask(analyze)).answer
    with locked_database():
        vote = await discord.send(press(reading, "agree"))
        others = [await discord.send(command("analyze", text=lyric(n))) for n in range(3)]
        for exchange in others:
            assert (await exchange.ended()).has_chart
        assert vote.acknowledged.is_set()
        assert not vote.answered.is_set()
    assert "saved" in (await vote.ended()).text


async def test_a_full_disk_refuses_votes_but_not_analyses(bot, discord, analyze, log):
    reading = (await discord.ask(analyze)).answer
    async with bot.store.database.transaction() as sql:
        await sql.execute("PRAGMA max_page_count = 1")  # which it raises to the present size
    for number in range(6):
        exchange = await discord.ask(command("analyze", text=lyric(number)))
        assert exchange.has_chart
    assert "Agree" not in str(exchange.answer["components"])

    for user in range(100):
        vote = await discord.ask(press(reading, "agree"), Member(user))
        assert ("saved" in vote.text) == bool(await bot.store.votes_of(vote.who.user_id))
        if "saved" not in vote.text:
            break
    assert "reference" in vote.text
    assert "SQLITE_FULL" in log.text
    log.clear()


@pytest.mark.usefixtures("_impatient")
async def test_a_stalled_handler_is_acknowledged_for_it(bot, discord, analyze, monkeypatch):
    released, choices_of = asyncio.Event(), bot.store.choices_of

    async def stalled(server):
        await released.wait()
        return await choices_of(server)

    monkeypatch.setattr(bot.store, "choices_of", stalled)
    reading, form = await discord.send(analyze), await discord.send(command("analyze"))
    await until(lambda: reading.acknowledged.is_set() and form.acknowledged.is_set())
    released.set()
    assert (await reading.ended()).has_chart
    assert reading.is_private
    assert "too slow to open the form" in (await form.ended()).text


@pytest.mark.usefixtures("_impatient")
async def test_a_stalled_autocomplete_offers_nothing(bot, discord, engine, monkeypatch):
    with held(monkeypatch, engine, "suggest"):
        assert (await discord.ask(payloads.typing("song", "love"))).answer == {"choices": []}


async def test_a_handler_that_never_answers_gives_a_reference(bot, discord, log):
    @app_commands.command()
    async def silent(interaction):
        pass

    bot.tree.add_command(silent)
    assert "reference" in (await discord.ask(command("silent"))).text
    log.clear()


async def test_advice_about_storage_goes_to_the_operator(bot, discord, engine, monkeypatch, log):
    def fail(*_, **__):
        with storage_faults("songs.sqlite3"):
            raise OSError(errno.ENOSPC, "")

    monkeypatch.setattr(type(engine), "search", fail)
    text = (await discord.ask(command("mood", request="sad"))).text
    assert "reference" in text
    assert "sqlite3" not in text
    assert "the disk is full" in log.text
    log.clear()


async def test_a_worker_that_dies_is_one_error(bot, discord, analyze, engine, monkeypatch, log):
    with monkeypatch.context() as broken:
        broken.setattr(type(engine), "examine", lambda *_: sys.exit())
        for _ in range(WORKERS + 1):
            assert "reference" in (await discord.ask(analyze)).text
    assert (await discord.ask(analyze)).has_chart
    log.clear()


async def test_hung_workers_are_replaced_until_none_is_left(
    bot, discord, analyze, engine, monkeypatch, log
):
    async def hang(count):
        with monkeypatch.context() as hasty:
            hasty.setattr("bot.workers.SECONDS_FOR_A_JOB", 0.05)
            for _ in range(count):
                assert "reference" in (await discord.ask(command("mood", request="sad"))).text

    with held(monkeypatch, engine, "search"):
        await hang(MOST_STUCK - 1)
        assert (await discord.ask(analyze)).has_chart
        await hang(1)
        with pytest.raises(LmerError, match="stuck"):
            await bot.serving
    log.clear()


async def test_lrclib_hanging_or_down_delays_nothing_else(lrclib, bot, discord, analyze):
    lrclib.fault = lambda handler, *_: lrclib.released.wait(30) and handler.reply(504, "")
    unknown = await discord.send(command("song", name="Zyxwv Quartet - Qwghlm Harbour"))
    await until(lambda: lrclib.requests)
    assert (await discord.ask(analyze)).has_chart
    lrclib.released.set()
    assert "LRCLIB" in (await unknown.ended()).text
