"""The real bot and the real discord.py, against the benchmark's Discord on loopback."""

import asyncio
import logging
import threading
from contextlib import asynccontextmanager, suppress

import pytest
from discord.gateway import KeepAliveHandler

from benchmarks.load.child import point_at
from benchmarks.load.loopback import loopback_discord
from benchmarks.load.payloads import command
from benchmarks.load.process import TOKEN
from bot import launch
from bot.logs import Formatter
from lmer_engine import Engine
from tests.loopback_lrclib import lrclib  # noqa: F401


@pytest.fixture
async def discord(monkeypatch, _isolated_state):
    async with loopback_discord() as discord:
        point_at(discord.server.port, monkeypatch.setattr)
        monkeypatch.setenv("DISCORD_TOKEN", TOKEN)
        monkeypatch.setenv("LMER_METRICS_PORT", "0")
        yield discord


@pytest.fixture
def _quick(engine, monkeypatch):
    """No model to load, and discord.py's pauses of whole seconds a hundredth as long."""
    sleep = asyncio.sleep
    monkeypatch.setattr(Engine, "load", lambda **_: engine)
    monkeypatch.setattr(
        asyncio, "sleep", lambda pause: sleep(pause / 100 if pause in {1, 3, 5, 7, 9} else pause)
    )


@pytest.fixture
def serving(discord, monkeypatch, _quick):
    """Runs ``serve``, and gives the connected bot, with the task as its ``serving``."""
    bots, watched = [], launch.monitoring

    def monitoring(bot):
        bot._connection.guild_ready_timeout = 0.05
        bots.append(bot)
        return watched(bot)

    monkeypatch.setattr(launch, "monitoring", monitoring)

    @asynccontextmanager
    async def serving():
        discord.gateway.ready.clear()
        task = asyncio.create_task(launch.serve())
        try:
            await asyncio.wait_for(discord.gateway.ready.wait(), 30)
            bots[-1].serving = task
            yield bots[-1]
        finally:
            if task.cancel():
                with suppress(asyncio.CancelledError):
                    await task
            # discord.py leaves its socket and heartbeat behind if it is stopped in mid-login.
            # A process would have ended, but here they would upset a later test.
            for thread in threading.enumerate():
                if isinstance(thread, KeepAliveHandler):
                    await thread.ws.close()

    return serving


@pytest.fixture
async def bot(serving):
    async with serving() as bot:
        yield bot


@pytest.fixture
def analyze(ferry):
    return command("analyze", text=ferry)


@pytest.fixture(autouse=True)
def log(caplog):
    """The log as the bot writes it. A test that expects an error reads it and then clears it."""
    caplog.set_level(logging.INFO)
    formatter = caplog.handler.formatter
    caplog.handler.setFormatter(Formatter(for_people=False))
    yield caplog
    caplog.handler.setFormatter(formatter)
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert [record.getMessage() for record in errors] == []
