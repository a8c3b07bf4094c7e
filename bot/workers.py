"""The threads that do the engine's work, and the fair queue in front of them."""

import asyncio
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import ContextVar
from dataclasses import dataclass
from typing import TypeVar

from bot import metrics
from lmer_engine import LmerError

T = TypeVar("T")
K = TypeVar("K")
V = TypeVar("V")

# More would only take turns at the GIL, with each other and with the loop that acknowledges.
WORKERS = 2
SECONDS_FOR_A_JOB = 60
MOST_STUCK = 4


@dataclass
class Asker:
    """Whom one interaction's work is for. Outside servers, a user is a server of their own."""

    server: int = 0
    user: int = 0
    has_had_turn: bool = False


ASKER: ContextVar[Asker | None] = ContextVar("asker", default=None)

_Turn = asyncio.Future[None]


class Turns:
    """A semaphore that goes round the servers, and within each server round its users."""

    def __init__(self, at_once: int) -> None:
        self._free = at_once
        self._servers: dict[int, dict[int, deque[_Turn]]] = {}
        # An interaction's later jobs, such as its chart, do not go to the back again.
        self._begun: deque[_Turn] = deque()

    async def take(self, asker: Asker) -> None:
        turn: _Turn = asyncio.get_running_loop().create_future()
        if asker.has_had_turn:
            self._begun.append(turn)
        else:
            self._servers.setdefault(asker.server, {}).setdefault(asker.user, deque()).append(turn)
        self._hand_out()
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self.give_back()
            raise
        asker.has_had_turn = True

    def give_back(self) -> None:
        self._free += 1
        self._hand_out()

    def _hand_out(self) -> None:
        while self._free and (self._begun or self._servers):
            turn = self._begun.popleft() if self._begun else self._next_in_round()
            if not turn.cancelled():
                self._free -= 1
                turn.set_result(None)

    def _next_in_round(self) -> _Turn:
        server, users = _pop_first(self._servers)
        user, turns = _pop_first(users)
        turn = turns.popleft()
        if turns:
            users[user] = turns
        if users:
            self._servers[server] = users
        return turn


def _pop_first(items: dict[K, V]) -> tuple[K, V]:
    key = next(iter(items))
    return key, items.pop(key)


class WorkerError(Exception):
    """A job tried to end its thread, or never ended."""


class WornOutError(LmerError):
    def __init__(self) -> None:
        super().__init__("Too many workers are stuck: start the bot again.")


class Workers:
    """A thread cannot be killed, so one that hangs is left behind and a spare takes its place."""

    def __init__(self) -> None:
        self._turns = Turns(WORKERS)
        self._pool = ThreadPoolExecutor(WORKERS + MOST_STUCK, thread_name_prefix="engine")
        self._stuck = 0
        self.worn_out = asyncio.Event()
        """Set once no spare is left, when only a restart helps."""

    async def run(self, work: Callable[[], T]) -> T:
        await self._turns.take(ASKER.get() or Asker())
        started = time.monotonic()
        try:
            job = asyncio.get_running_loop().run_in_executor(self._pool, _contained, work)
            await asyncio.wait([job], timeout=SECONDS_FOR_A_JOB)
        finally:
            self._turns.give_back()
            metrics.WORKING.inc(max(0, time.monotonic() - started))
        if job.done():
            return job.result()
        self._count_stuck(1)
        job.add_done_callback(lambda _: self._count_stuck(-1))
        raise WorkerError

    def close(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)

    def _count_stuck(self, change: int) -> None:
        self._stuck += change
        metrics.STUCK.set(self._stuck)
        if self._stuck >= MOST_STUCK:
            self.worn_out.set()


def _contained(work: Callable[[], T]) -> T:
    try:
        return work()
    except Exception:
        raise
    except BaseException as error:  # SystemExit would end the loop, and a Rust panic go unanswered
        raise WorkerError from error
