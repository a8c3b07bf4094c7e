"""What a crowd of users sends, and the count of what came of it."""

import asyncio
import itertools
import random
import re
import time
from collections import Counter, deque
from dataclasses import dataclass

from benchmarks.load import payloads
from benchmarks.load.lyrics import lyric
from benchmarks.load.payloads import Member, command, press

SERVERS = 50
USERS = 2000

_MOODS = ["rainy sunday", "angry workout", "calm and hopeful", "heartbroken", "party in the 80s"]
_TYPED = ["lo", "yest", "the be", "night", "hel", "queen", "dan", "blue m", "i w", "sum"]
_REFUSAL = re.compile(r"Try again in (\d+ seconds?|a minute)")
_FAILURE = re.compile("went wrong|no longer works|command has changed|too slow")


@dataclass(frozen=True, slots=True)
class Result:
    kind: str
    outcome: str
    sent_at: float
    acknowledged_in: float | None
    answered_in: float | None


def outcome_of(exchange, *, needs_chart):
    if not exchange.answered.is_set():
        return "unanswered"
    if _REFUSAL.search(exchange.text):
        return "busy"
    if _FAILURE.search(exchange.text) or (needs_chart and not exchange.has_chart):
        return "failed"
    return "answered"


class Crowd:
    """Presses the buttons of the replies that it has had, as users would."""

    def __init__(self, discord):
        self.discord = discord
        self.results = []
        self._random = random.Random(0)
        self._seeds = itertools.count()
        self._readings = deque(maxlen=50)
        self._lists = deque(maxlen=50)
        self._songs = deque(maxlen=50)

    def someone(self):
        user = self._random.randrange(USERS)
        return Member(user, user % SERVERS)

    def a_reading(self):
        return self._random.choice(self._readings)

    async def warm_up(self):
        """Get the first replies, whose buttons the mix needs."""
        await self.analysis()
        await self._mood()

    async def analysis(self, request=None):
        request = request or command("analyze", text=self._lyric())
        exchange = await self._ask("analysis", request, needs_chart=True)
        if exchange.has_chart and len(payloads.controls_of(exchange.answer)) > 2:
            self._readings.append(exchange.answer)

    async def anything(self):
        """Half of these are analyses, by each of the four ways in."""
        pick = self._random.choice
        shares = {
            self.analysis: 38,
            lambda: self.analysis(payloads.submit("lmer:lyrics:", text=self._lyric())): 4,
            lambda: self.analysis(self.discord.upload(self._lyric())): 4,
            lambda: self.analysis(payloads.message_menu(self._lyric(), Member())): 4,
            lambda: self._ask("autocomplete", payloads.typing("song", pick(_TYPED))): 13,
            lambda: self._ask("autocomplete", payloads.typing("artist", pick(_TYPED))): 2,
            lambda: self._ask("vote", press(self.a_reading(), "agree")): 8,
            lambda: self._ask("form", press(self.a_reading(), "correct")): 2,
            lambda: self._ask("why", press(self.a_reading(), "why")): 5,
            lambda: self._ask("similar", press(self.a_reading(), "similar")): 3,
            self._mood: 6,
            lambda: self._ask("song", command("song", name=pick(self._songs))): 4,
            lambda: self._ask("menu", payloads.choose_first(pick(self._lists))): 2,
            lambda: self._ask("export", press(pick(self._lists), "files")): 1,
            lambda: self._ask("journey", command("journey", **{"from": "sad", "to": "happy"})): 1,
            lambda: self._ask("other", command(pick(["help", "privacy", "analyze"]))): 3,
        }
        [act] = self._random.choices([*shares], [*shares.values()])
        await act()

    async def at_rate(self, act, count, per_second):
        """Send by the clock, whether or not earlier ones have been answered. Gives the results."""
        start, first = time.monotonic(), len(self.results)
        async with asyncio.TaskGroup() as sending:
            for number in range(count):
                await asyncio.sleep(start + number / per_second - time.monotonic())
                sending.create_task(act())
        return self.results[first:]

    async def _mood(self):
        exchange = await self._ask("mood", command("mood", request=self._random.choice(_MOODS)))
        if exchange.answer.get("components"):
            self._lists.append(exchange.answer)
            menu = payloads.controls_of(exchange.answer)[-1]
            self._songs.extend(option["label"] for option in menu["options"])

    async def _ask(self, kind, request, *, needs_chart=False):
        exchange = await self.discord.ask(request, self.someone())
        outcome = outcome_of(exchange, needs_chart=needs_chart)
        times = exchange.sent_at, exchange.acknowledged_in, exchange.answered_in
        self.results.append(Result(kind, outcome, *times))
        return exchange

    def _lyric(self):
        return lyric(next(self._seeds))


def counts_of(results):
    """``busy`` and ``failed`` got a reply, but not what they asked for."""
    outcomes = Counter(result.outcome for result in results)
    waits = [result.acknowledged_in for result in results]
    return {
        "sent": len(results),
        "late": waits.count(None),  # Discord takes no acknowledgement after three seconds
        **{outcome: outcomes[outcome] for outcome in ("unanswered", "busy", "failed")},
        "slowest_acknowledgement_s": round(max(filter(None, waits), default=0), 3),
        "slowest_answer_s": round(max(result.answered_in or 0 for result in results), 3),
    }
