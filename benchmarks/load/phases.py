"""The measurements, each of which returns its figures."""

import asyncio
import itertools
import math
import random
import signal
import time

from benchmarks.load.loopback import loopback_discord
from benchmarks.load.payloads import Member, command, press
from benchmarks.load.process import running_bot
from benchmarks.load.traffic import SERVERS, Crowd, counts_of
from bot.store import open_store

BURST = 200
# A little over the target of 20, since the rate counts the wait for the last reply too.
STEADY_RATE = 21
MIXED_RATE = 30
VOTES_A_SECOND = 100


async def under_load(folder, seconds, kills):
    async with loopback_discord(SERVERS) as discord:
        crowd = Crowd(discord)
        async with running_bot(discord, folder) as bot:
            await crowd.warm_up()
            steady = await _analyses(crowd, bot, STEADY_RATE * seconds, STEADY_RATE)
            # The worst burst: every one is an analysis.
            burst = await _analyses(crowd, bot, BURST, BURST)
            mixed, _ = await asyncio.gather(
                crowd.at_rate(crowd.anything, MIXED_RATE * seconds, MIXED_RATE),
                _later(seconds / 2, crowd.at_rate(crowd.anything, BURST, BURST)),
            )
            peak = bot.megabytes("VmHWM")
        return {
            **counts_of(crowd.results),
            **await _killed_while_voting(crowd, folder, kills),
            "analyses_per_second": steady["analyses_per_second"],
            "p95_s": steady["p95_s"],
            "peak_mb": peak,
            "steady": steady,
            "burst": burst,
            "mixed": counts_of(mixed),
        }


async def memory(folder, interactions):
    """The mix, as fast as the bot answers it. Growth is over the last four fifths."""
    async with loopback_discord(SERVERS) as discord, running_bot(discord, folder) as bot:
        crowd = Crowd(discord)
        await crowd.warm_up()

        async def keep_asking(until):
            while len(crowd.results) < until:
                await crowd.anything()

        samples = []
        for tenth in range(1, 11):
            await asyncio.gather(*(keep_asking(interactions * tenth / 10) for _ in range(12)))
            samples.append(bot.megabytes())
        return counts_of(crowd.results) | {
            "mb_after_each_tenth": samples,
            "growth_mb": round(samples[-1] - samples[1], 1),
            "peak_mb": bot.megabytes("VmHWM"),
        }


async def servers(folder, count):
    """What it costs to be in so many servers, beyond being in two."""
    costs = []
    for joined in (2, count):
        async with loopback_discord(joined) as discord, running_bot(discord, folder) as bot:
            await discord.ask(command("help"))  # answered only once the servers have been read
            costs.append((bot.megabytes(), bot.cpu_seconds()))
    (few_mb, few_cpu), (many_mb, many_cpu) = costs
    return {
        "servers": count,
        "idle_mb": few_mb,
        "with_servers_mb": many_mb,
        "kb_per_server": round((many_mb - few_mb) * 1024 / (count - 2), 1),
        "cpu_ms_per_server": round((many_cpu - few_cpu) * 1000 / (count - 2), 2),
    }


async def _later(seconds, job):
    await asyncio.sleep(seconds)
    await job


async def _analyses(crowd, bot, count, per_second):
    """Only a reply with its chart counts. Any other is taken to have been infinitely slow."""
    cpu = bot.cpu_seconds()
    results = await crowd.at_rate(crowd.analysis, count, per_second)
    read = [result for result in results if result.outcome == "answered"]
    start = min(result.sent_at for result in results)
    end = max((result.sent_at + result.answered_in for result in read), default=math.inf)
    waits = sorted(round(result.answered_in, 3) for result in read) + [None] * (count - len(read))
    return counts_of(results) | {
        "sent_within_s": round(max(result.sent_at for result in results) - start, 3),
        "analyses_per_second": round(len(read) / (end - start), 1),
        "median_s": waits[count // 2],
        "p95_s": waits[math.ceil(0.95 * count) - 1],
        "cpu_ms_per_analysis": round((bot.cpu_seconds() - cpu) * 1000 / count, 1),
    }


async def _killed_while_voting(crowd, folder, kills):
    """Each vote is from a new user, so that none replaces another."""
    discord, pause = crowd.discord, random.Random(0).uniform
    users, votes = itertools.count(10**6), []

    async def keep_voting():
        for user in users:
            who = Member(user, user % SERVERS)
            votes.append(await discord.send(press(crowd.a_reading(), "agree"), who))
            await asyncio.sleep(1 / VOTES_A_SECOND)

    start, statuses = time.monotonic(), []
    for _ in range(kills):
        async with running_bot(discord, folder) as bot:
            first, voting = len(votes), asyncio.create_task(keep_voting())
            await asyncio.sleep(pause(0.1, 0.5))
            await votes[first].ended()
        voting.cancel()
        statuses.append(bot.process.returncode)
    confirmed = [vote.who.user_id for vote in votes if "saved" in vote.text]
    async with open_store(folder / "data") as store:
        lost = [user_id for user_id in confirmed if not await store.votes_of(user_id)]
    return {
        "kills": statuses.count(-signal.SIGKILL),
        "votes_confirmed": len(confirmed),
        "votes_lost": len(lost),
        "votes_cut_off": sum(not vote.answered.is_set() for vote in votes),
        "seconds_per_restart": round((time.monotonic() - start) / max(kills, 1), 1),
    }
