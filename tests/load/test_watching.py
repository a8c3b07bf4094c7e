"""Logs, metrics and the health check."""

import asyncio
import json
import logging
import os
import re

import aiohttp
from aiohttp.test_utils import unused_port

from benchmarks.load import payloads
from benchmarks.load.loopback import Fault
from benchmarks.load.payloads import command
from benchmarks.load.process import LOG_FILE, TOKEN, running_bot
from bot.logs import Formatter
from tests.load.waiting import until


async def test_the_log_holds_no_secret_no_id_and_nothing_typed(
    bot, discord, analyze, engine, monkeypatch, log
):
    def fail(_, typed, *args, **named):
        raise KeyError(typed)

    discord.faults["edit"].append(Fault(429))
    await discord.ask(analyze)
    for method in ("examine", "suggest"):
        monkeypatch.setattr(type(engine), method, fail)
    [reference] = re.findall(r"`(\w{8})`", (await discord.ask(analyze)).text)
    assert (await discord.ask(payloads.typing("song", "cardigan"))).answer == {"choices": []}
    await discord.ask(command("cardigan"))
    await discord.ask(payloads.submit("lmer:cardigan:cardigan"))
    await discord.gateway.drop()
    await until(lambda: "RESUMED" in log.text)
    logging.getLogger("asyncio").error("Exception in callback send('cardigan')")
    logging.getLogger("discord.http").warning("429 for %s", "/webhooks/1/secret")

    entries = [json.loads(line) for line in log.text.splitlines()]
    assert reference in [entry.get("reference") for entry in entries]
    assert "Webhook ID _ is rate limited. Retrying in 0.05 seconds." in log.text
    assert not re.search(rf"cardigan|secret|{TOKEN}|\d{{15}}", log.text)
    log.clear()


def test_on_a_terminal_the_log_is_plain_text():
    fields = {"name": "bot.gate", "levelname": "INFO", "msg": "Done", "fields": {"seconds": 2}}
    line = Formatter(for_people=True).format(logging.makeLogRecord(fields))
    assert line.endswith(" INFO bot.gate: Done seconds=2")


async def test_health_follows_the_gateway_and_metrics_count(discord, serving, analyze, monkeypatch):
    monkeypatch.setenv("LMER_METRICS_PORT", str(port := unused_port()))

    async def get(path):
        async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
            return response.status, await response.text()

    async with serving() as bot:
        await until(lambda: bot.is_connected)
        assert await get("/health") == (200, '{"status": "ok"}')
        await discord.ask(analyze)
        await discord.ask(command("cardigan"))
        _, figures = await get("/metrics")
        assert 'lmer_interactions_total{name="command analyze",outcome="answered"}' in figures
        assert "lmer_servers 3.0" in figures
        assert "cardigan" not in figures

        monkeypatch.setattr("discord.backoff.ExponentialBackoff.delay", lambda _: 60)
        monkeypatch.setattr(logging.getLogger("discord.client"), "disabled", True)
        discord.faults["gateway"].append(Fault(503))
        await discord.gateway.drop()
        await until(lambda: not discord.faults["gateway"])
        assert await get("/health") == (503, '{"status": "connecting"}')


async def test_a_port_in_use_does_not_stop_the_bot(discord, serving, analyze, monkeypatch, log):
    monkeypatch.setenv("LMER_METRICS_PORT", str(discord.server.port))
    async with serving():
        assert (await discord.ask(analyze)).has_chart
    assert "LMER_METRICS_PORT" in log.text


async def test_a_log_that_nobody_reads_stops_nothing_and_loses_nothing(discord, tmp_path):
    os.mkfifo(tmp_path / LOG_FILE)
    unread = os.open(tmp_path / LOG_FILE, os.O_RDONLY | os.O_NONBLOCK)
    with os.fdopen(unread, "rb") as pipe:
        async with running_bot(discord, tmp_path) as bot:
            for user in range(600):  # more than a pipe holds
                exchange = await discord.send(command("help"), payloads.Member(user))
                await asyncio.wait_for(exchange.answered.wait(), 10)
            bot.process.terminate()
            os.set_blocking(unread, True)
            assert (await asyncio.to_thread(pipe.read)).count(b'"answered"') == 600
