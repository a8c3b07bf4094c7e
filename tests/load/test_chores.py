"""What the bot does on a schedule."""

import asyncio
import datetime
from types import SimpleNamespace

import pytest
from discord.ext import tasks

from bot.client import LmerBot
from bot.learning import LMER, run_child
from tests.load.waiting import until


@pytest.fixture
def as_chore(monkeypatch):
    def as_chore(work, **interval):
        chore = tasks.loop(**interval)(work)

        def with_chore(*parts):
            bot = LmerBot(*parts)
            bot.chores = [chore]
            return bot

        monkeypatch.setattr("bot.launch.LmerBot", with_chore)

    return as_chore


@pytest.fixture
def clock(monkeypatch):
    """The wall clock that discord.py sees is ``ahead`` of the real one."""
    clock = SimpleNamespace(ahead=datetime.timedelta())

    class Moved(datetime.datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.datetime.now(tz) + clock.ahead

    for module in ("discord.utils", "discord.ext.tasks"):
        moved = SimpleNamespace(**vars(datetime) | {"datetime": Moved})
        monkeypatch.setattr(f"{module}.datetime", moved)
    return clock


async def test_a_chore_goes_on_after_an_error(serving, as_chore, log):
    async def failing():
        raise KeyError

    as_chore(failing, seconds=0.01)
    async with serving():
        await until(lambda: log.text.count("KeyError") > 4)
    log.clear()


async def test_a_clock_set_back_holds_up_no_chore(serving, as_chore, clock):
    async def set_back():
        clock.ahead -= datetime.timedelta(days=1)

    as_chore(set_back, seconds=0.01)
    async with serving():
        await until(lambda: clock.ahead.days < -3)


async def test_a_clock_set_forward_brings_no_rush_of_chores(serving, as_chore, clock):
    async def set_forward():
        clock.ahead += datetime.timedelta(days=1)

    as_chore(set_forward, minutes=1)
    async with serving():
        for _ in range(20):
            await asyncio.sleep(0)
    assert clock.ahead.days == 1


async def test_learning_runs_the_installed_release_and_not_a_clone(tmp_path, monkeypatch):
    (tmp_path / "lmer_engine").mkdir()
    (tmp_path / "lmer_engine" / "__init__.py").write_text("raise SystemExit('Another release')")
    monkeypatch.chdir(tmp_path)
    assert (await run_child(*LMER, "--help"))[0] == 0
