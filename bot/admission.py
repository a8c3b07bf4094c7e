"""Which interactions are taken on: a rate for each user, and a bound on the work in hand."""

import math
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from cachetools import TTLCache

from bot.allowance import Allowance
from bot.workers import Asker
from lmer_engine import LmerError

RATE = Allowance(at_once=120, interval=1)
# Discord asks for completions as the user types.
TYPING_RATE = Allowance(at_once=240, interval=0.2)
MOST_IN_HAND = 600
MOST_FOR_A_USER = 60

_MOST_USERS = 100_000


class BusyError(LmerError):
    pass


class TooFastError(LmerError):
    pass


class Admission:
    def __init__(self, rate: Allowance) -> None:
        self._rate = rate
        self._full_at: TTLCache[int, float] = TTLCache(_MOST_USERS, rate.time_to_fill)
        self._servers: Counter[int] = Counter()
        self._users: Counter[int] = Counter()

    @contextmanager
    def place_for(self, asker: Asker) -> Iterator[None]:
        """Hold a place while the block runs. Raises BusyError or TooFastError if there is none."""
        now, full_at = time.monotonic(), self._full_at.get(asker.user, 0)
        if wait := math.ceil(self._rate.wait(full_at, now)):
            raise TooFastError(
                f"That is faster than I allow. Try again in {wait} second{'s' * (wait > 1)}."
            )
        if self._users[asker.user] >= MOST_FOR_A_USER:
            raise TooFastError("I'm still on your earlier requests. Try again in 10 seconds.")
        # A server never holds more places than are left, so it cannot shut the others out.
        if self._servers[asker.server] >= MOST_IN_HAND - self._servers.total():
            raise BusyError("I'm too busy to take that on right now. Try again in 30 seconds.")
        self._full_at[asker.user] = self._rate.spend(full_at, now)
        held = ((self._servers, asker.server), (self._users, asker.user))
        for counts, key in held:
            counts[key] += 1
        try:
            yield
        finally:
            for counts, key in held:
                counts[key] -= 1
                if not counts[key]:
                    del counts[key]
