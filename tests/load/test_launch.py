"""Starting, sharding and stopping."""

import asyncio
import json
from functools import partial

import pytest

from benchmarks.load.loopback import Fault
from benchmarks.load.lyrics import lyric
from benchmarks.load.payloads import Member, command
from benchmarks.load.process import LOG_FILE, TOKEN, running_bot, start_bot
from bot.launch import serve
from bot.operating.backups import back_up
from bot.operating.restoring import restore
from lmer_engine import Engine, LmerError
from lmer_engine.paths import data_dir
from tests.load.waiting import held, until


async def refusal():
    with pytest.raises(LmerError) as error:
        await serve()
    assert "\n" not in str(error.value)
    assert TOKEN not in str(error.value)
    return str(error.value)


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("DISCORD_TOKEN", "", "DISCORD_TOKEN is not set"),
        ("DISCORD_TOKEN", '"made.up.token"', "quotes"),
        ("DISCORD_TOKEN", "made.up\ntoken", "spaces"),
        ("LMER_KEEP_DAYS", "soon", "LMER_KEEP_DAYS is 'soon'"),
        ("LMER_SHARD_IDS", "0,1", "less than the shard count"),
        ("LMER_SHARD_IDS", "first", "LMER_SHARD_IDS is 'first'"),
        ("LMER_DATA_DIR", f"{__file__}/data", "set LMER_DATA_DIR"),
    ],
)
async def test_a_bad_setting_fails_before_connecting(discord, monkeypatch, name, value, advice):
    monkeypatch.setenv(name, value)
    assert advice in await refusal()
    assert not discord.requests


async def test_a_damaged_model_fails_before_connecting(discord, monkeypatch, tmp_path):
    (tmp_path / "manifest.json").write_text("{")
    monkeypatch.setattr(Engine, "load", partial(Engine.load, tmp_path))
    assert "damaged" in await refusal()
    assert not discord.requests


@pytest.mark.usefixtures("_quick")
class TestRefusals:
    @pytest.mark.parametrize(("status", "advice"), [(401, "rejected"), (403, "HTTP 403")])
    async def test_a_refused_login_is_tried_once(self, discord, status, advice):
        discord.faults["login"].append(Fault(status))
        assert advice in await refusal()
        assert discord.requests.total() == 1

    @pytest.mark.parametrize(("code", "advice"), [(4004, "rejected"), (4013, "4013")])
    async def test_a_fatal_close_of_the_gateway_is_explained(self, discord, code, advice):
        discord.gateway.close_code = code
        assert advice in await refusal()
        assert discord.gateway.identifies == 1

    async def test_no_network_is_explained(self, discord):
        await discord.server.close()
        assert "cannot be reached" in await refusal()

    async def test_no_gateway_is_explained(self, discord, monkeypatch, log):
        monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda _: 0)
        discord.faults["gateway"].append(Fault(503))
        assert "gateway cannot be reached" in await refusal()
        log.clear()


async def test_a_rejected_token_is_not_sent_again(discord, serving, monkeypatch):
    discord.faults["login"].append(Fault(401))
    assert await refusal() == await refusal()
    assert discord.requests["login"] == 1
    monkeypatch.setenv("DISCORD_TOKEN", "another.token")
    async with serving():
        assert discord.requests["login"] == 2


async def test_commands_are_synced_only_when_they_or_the_app_change(discord, serving, monkeypatch):
    from bot.commands.help import show_help

    async def syncs_after_a_start():
        async with serving():
            return discord.requests["commands"]

    assert [await syncs_after_a_start(), await syncs_after_a_start()] == [1, 1]
    monkeypatch.setattr(show_help, "description", "Something new")
    assert await syncs_after_a_start() == 2
    discord.application_id = "3"
    assert await syncs_after_a_start() == 3


async def test_commands_are_synced_again_after_a_restore(discord, serving):
    async with serving():
        backup = back_up(data_dir())
    with backup.open("rb") as file:
        restore(data_dir(), file)
    async with serving():
        assert discord.requests["commands"] == 2


async def test_a_failed_sync_does_not_stop_the_bot(discord, serving, analyze, log):
    discord.faults["commands"].append(Fault(503))
    async with serving():
        assert (await discord.ask(analyze)).has_chart
    async with serving():
        assert discord.requests["commands"] == 2
    log.clear()


async def test_it_shards_by_itself_when_discord_requires_it(discord, serving, analyze):
    discord.gateway.least_shards = 2
    async with serving() as bot:
        await until(lambda: bot.is_connected)
        assert len(bot.shards) == 2
        await discord.gateway.drop()
        for server in range(2):
            assert (await discord.ask(analyze, Member(server=server))).has_chart
        assert discord.gateway.resumes == 2


@pytest.mark.parametrize(("ids", "leads"), [("0", True), ("2, 1", False)])
async def test_shards_can_be_split_over_processes(discord, serving, monkeypatch, ids, leads):
    monkeypatch.setenv("LMER_SHARD_COUNT", "3")
    monkeypatch.setenv("LMER_SHARD_IDS", ids)
    async with serving() as bot:
        await until(lambda: bot.is_connected)
        assert {*bot.shards} == {*map(int, ids.split(","))}
        assert len(bot.guilds) == len(bot.shards)
        assert bot.leads == discord.requests["commands"] == leads


async def test_while_stopping_new_and_overdue_work_is_told_to_try_again(
    bot, discord, analyze, engine, monkeypatch
):
    monkeypatch.setattr("bot.gate.SECONDS_TO_FINISH", 0.5)
    with held(monkeypatch, engine, "examine"):
        overdue = await discord.send(analyze)
        await overdue.acknowledged.wait()
        bot.serving.cancel()
        await until(lambda: bot.gate.is_closing)
        assert "restarting" in (await discord.ask(analyze)).text
        assert "restarting" in (await overdue.ended()).text
        await asyncio.wait([bot.serving])


async def test_sigterm_finishes_the_work_in_hand(discord, tmp_path):
    async with running_bot(discord, tmp_path) as bot:
        in_hand = [await discord.send(command("analyze", text=lyric(n))) for n in range(15)]
        await until(lambda: all(one.acknowledged.is_set() for one in in_hand))
        bot.process.terminate()
        assert await bot.process.wait() == 0
    assert all(one.has_chart for one in in_hand)
    entries = [json.loads(line) for line in (tmp_path / LOG_FILE).read_text().splitlines()]
    assert [entry.get("outcome") for entry in entries].count("answered") == len(in_hand)
    assert {entry["level"] for entry in entries} == {"info"}


async def test_a_rejected_token_has_its_own_exit_status(discord, tmp_path):
    discord.faults["login"].append(Fault(401))
    assert await (await start_bot(discord, tmp_path)).wait() == 78
    assert "rejected DISCORD_TOKEN" in (tmp_path / LOG_FILE).read_text()


async def test_a_dead_address_for_resuming_is_given_up(discord, serving, analyze, monkeypatch, log):
    monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda _: 0.01)
    discord.gateway.resume_path = "/gone"
    async with serving():
        await discord.gateway.drop()
        await until(discord.gateway.ready.is_set)
        assert (await discord.ask(analyze)).has_chart
    assert (discord.requests[None], discord.gateway.identifies) == (1, 1)
    log.clear()
