"""No crash loop reaches Discord's 1,000 logins a day."""

from types import SimpleNamespace

import pytest

from benchmarks.load.payloads import command
from bot.allowance import Allowance
from bot.logins import ALLOWANCE, RECORD_FILE, REJECTED_FILE, Logins
from tests.load.waiting import until

DAY = 24 * 3600


@pytest.fixture
def clock(monkeypatch):
    """Time passes only while the bot waits."""
    clock = SimpleNamespace(now=2e9, time=lambda: clock.now)

    async def sleep(seconds):
        clock.now += seconds

    monkeypatch.setattr("bot.logins.time", clock)
    monkeypatch.setattr("bot.logins.asyncio", SimpleNamespace(sleep=sleep))
    return clock


async def times_of_starts(count, folder, clock):
    start, times = clock.now, []
    for _ in range(count):
        await Logins(folder).take_turn()
        times.append(clock.now - start)
    return times


async def test_quick_restarts_are_free_but_a_loop_is_slowed(clock, tmp_path):
    times = await times_of_starts(600, tmp_path, clock)
    assert times[99] == 0
    assert sum(time <= DAY for time in times) == 580


async def test_a_record_that_cannot_be_written_slows_every_login(clock, tmp_path):
    (tmp_path / RECORD_FILE).mkdir()
    assert await times_of_starts(2, tmp_path, clock) == [180, 360]


@pytest.mark.parametrize(("record", "wait"), [("", 0), ("{", 0), ("9" * 30, ALLOWANCE.interval)])
async def test_a_damaged_record_or_a_clock_set_back_locks_nobody_out(clock, tmp_path, record, wait):
    (tmp_path / RECORD_FILE).write_text(record)
    assert await times_of_starts(1, tmp_path, clock) == [wait]


async def test_a_new_session_counts_as_a_login(discord, serving, monkeypatch, log):
    monkeypatch.setattr("bot.logins.ALLOWANCE", Allowance(at_once=2, interval=1000))
    async with serving():
        await discord.gateway.drop(resumable=False)
        await discord.gateway.ready.wait()
        assert (await discord.ask(command("help"))).answer["embeds"]
        await discord.gateway.drop(resumable=False)
        await until(lambda: "Logged in too often" in log.text)
        assert discord.gateway.identifies == 2


@pytest.mark.parametrize(("moved", "is_held"), [(60, True), (DAY, False), (-DAY, False)])
def test_a_rejection_is_private_and_lasts_an_hour(clock, tmp_path, moved, is_held):
    Logins(tmp_path).note_rejected("token")
    record = (tmp_path / REJECTED_FILE).stat()
    clock.now = record.st_mtime + moved
    assert Logins(tmp_path).was_rejected("token") == is_held
    assert record.st_mode & 0o777 == 0o600
