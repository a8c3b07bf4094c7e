"""Fairness and limits."""

import asyncio
import re

import pytest

from benchmarks.load import payloads
from benchmarks.load.payloads import Member, command
from bot.admission import MOST_FOR_A_USER, MOST_IN_HAND, RATE, Admission, BusyError, TooFastError
from bot.workers import WORKERS, Asker, Turns, Workers
from tests.load.waiting import held, until


async def order_of(askers):
    turns, order = Turns(1), []

    async def work(asker):
        await turns.take(asker)
        order.append((asker.server, asker.user))
        turns.give_back()

    await turns.take(Asker())
    waiting = asyncio.gather(*map(work, askers))
    await asyncio.sleep(0)
    turns.give_back()
    await waiting
    return order


async def test_turns_go_round_the_servers_and_then_their_users():
    arrivals = [(1, 1), (1, 1), (1, 1), (1, 2), (2, 3), (2, 3)]
    served = [(1, 1), (2, 3), (1, 2), (2, 3), (1, 1), (1, 1)]
    assert await order_of([Asker(*asker) for asker in arrivals]) == served


async def test_a_reading_does_not_queue_again_for_its_chart():
    assert await order_of([Asker(1, 1), Asker(2, 2, has_had_turn=True)]) == [(2, 2), (1, 1)]


async def test_cancelled_work_gives_its_turn_back():
    workers = Workers()
    for steps in range(1, 2 * WORKERS + 2):
        jobs = [asyncio.create_task(workers.run(int)) for _ in range(3 * WORKERS)]
        for _ in range(steps):
            await asyncio.sleep(0)
        for job in jobs:
            job.cancel()
    assert await asyncio.wait_for(workers.run(lambda: 7), 10) == 7
    workers.close()


def test_no_user_and_no_server_can_fill_the_queue():
    admission, places = Admission(RATE), []

    def fill(askers, refusal):
        before = len(places)
        with pytest.raises(refusal, match=r"Try again in \d+ seconds"):  # noqa: PT012
            for asker in askers:
                place = admission.place_for(asker)
                place.__enter__()
                places.append(place)
        return len(places) - before

    assert fill([Asker(1, 0)] * 1000, TooFastError) == MOST_FOR_A_USER
    fill((Asker(1, user) for user in range(1, 1000)), BusyError)
    assert len(places) == MOST_IN_HAND / 2
    fill((Asker(user, user) for user in range(1000, 2000)), BusyError)
    assert len(places) == MOST_IN_HAND


async def test_a_flood_does_not_hold_up_another_server_or_autocomplete(
    bot, discord, analyze, engine, monkeypatch
):
    with held(monkeypatch, engine, "examine"):
        flood = [await discord.send(analyze, Member(user, server=1)) for user in range(12)]
        other = await discord.send(analyze, Member(99, server=2))
        await until(lambda: all(one.acknowledged.is_set() for one in [*flood, other]))
        assert (await discord.ask(payloads.typing("song", "love"))).answer["choices"]
    await other.ended()
    assert sum(one.answered.is_set() for one in flood) < len(flood) / 2 + WORKERS
    assert all([(await one.ended()).has_chart for one in flood])


async def test_a_full_queue_says_so_at_once(bot, discord, analyze, engine, monkeypatch):
    monkeypatch.setattr("bot.admission.MOST_IN_HAND", 2)
    with held(monkeypatch, engine, "examine"):
        first = await discord.send(analyze)
        refused = await discord.ask(analyze, Member(2))
        assert "too busy" in refused.text
        assert refused.is_private
    assert (await first.ended()).has_chart


async def test_the_rate_limit_is_one_users_and_says_when_to_try_again(bot, discord):
    for sent in range(10 * RATE.at_once):  # noqa: B007
        if text := (await discord.ask(command("help"))).text:
            break
    assert sent >= RATE.at_once
    assert re.search(r"Try again in 1 second\b", text)
    assert (await discord.ask(payloads.typing("song", "love"))).answer["choices"]
    assert (await discord.ask(command("help"), Member(2))).answer["embeds"]
