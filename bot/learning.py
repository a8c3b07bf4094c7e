"""Tallying votes and retraining while the bot runs, each in a process of its own."""

import asyncio
import logging
import os
import sys
from contextlib import suppress
from datetime import datetime, timedelta

from discord.ext import tasks
from discord.utils import utcnow

from bot.settings import Settings
from bot.store import Store

log = logging.getLogger(__name__)

# Without -P, a clone in the working folder would run instead, which may be another release.
LMER = (sys.executable, "-P", "-m", "lmer_engine")
TALLY = ("feedback", "tally")
RETRAIN = ("retrain", "--scheduled")

# Far more than either needs, since a busy bot leaves them little of the CPU.
TIME_LIMIT = timedelta(minutes=20)
RETRY_AFTER = timedelta(minutes=15)

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class Learning:
    """Its clocks are in the database, so a restart neither loses work nor repeats it."""

    def __init__(self, settings: Settings, store: Store) -> None:
        self._settings = settings
        self._database = store.database
        self._failed_at: dict[tuple[str, ...], datetime] = {}

    @tasks.loop(minutes=1)
    async def learn(self) -> None:
        await self.record_settings()
        if self.learn.current_loop:  # A bot that has just started is busy enough.
            await self.retrain_if_due()
            await self.tally_if_changed()

    async def record_settings(self) -> None:
        """Learning reads this from the database, so that it holds in a terminal too."""
        wanted = str(int(self._settings.learn_from_pastes))
        if await self._database.recall("learn_from_pastes") != wanted:
            await self._database.remember("learn_from_pastes", wanted)

    async def tally_if_changed(self) -> None:
        # Read first, so that a vote cast during the tally brings another.
        changes = ("last_vote", "last_forgotten", "learn_from_pastes", "retrained_at")
        state = repr([await self._database.recall(name) for name in changes])
        tallied = await self._database.recall("tallied")
        if tallied is None and not await self._database.read("SELECT 1 FROM votes LIMIT 1"):
            return
        if state != tallied and await self._succeeds(TALLY):
            await self._database.remember("tallied", state)

    async def retrain_if_due(self) -> None:
        if not self._settings.retrain_hours:
            return
        now, last = utcnow().timestamp(), await self._database.recall("retrained_at")
        # The wait starts at the first run, and again if the system's clock was set back.
        starts = last is None or float(last) > now
        is_due = now - float(last or now) >= self._settings.retrain_hours * 3600
        if starts or (is_due and await self._succeeds(RETRAIN)):
            await self._database.remember("retrained_at", str(int(now)))

    async def _succeeds(self, command: tuple[str, ...]) -> bool:
        """Run a command, unless it has failed lately."""
        if command in self._failed_at and abs(utcnow() - self._failed_at[command]) < RETRY_AFTER:
            return False
        try:
            status, said = await run_child(*LMER, *command)
        except TimeoutError:
            status, said = None, f"It was stopped after {TIME_LIMIT}."
        except OSError as error:
            status, said = None, f"It could not start ({error.strerror})."
        name = " ".join(command)
        if status != 0:
            self._failed_at[command] = utcnow()
            log.error("`lmer %s` failed (status %s), and will be retried. %s", name, status, said)
        elif command == RETRAIN:
            log.info("`lmer %s`: %s", name, said)
        return status == 0


async def run_child(*command: str) -> tuple[int | None, str]:
    """A program's exit status and last words. It is killed if cancelled or past the time limit."""
    inherited = {key: value for key, value in os.environ.items() if "DISCORD_" not in key.upper()}
    child = await asyncio.create_subprocess_exec(
        *command,
        env=inherited | _ONE_THREAD,
        stdin=asyncio.subprocess.DEVNULL,
        stdout=asyncio.subprocess.PIPE,
        stderr=asyncio.subprocess.STDOUT,
    )
    try:
        if sys.platform != "win32":
            with suppress(OSError):  # It may have ended already.
                os.setpriority(os.PRIO_PROCESS, child.pid, 19)
        async with asyncio.timeout(TIME_LIMIT.total_seconds()):
            output, _ = await child.communicate()
    finally:
        if child.returncode is None:
            with suppress(ProcessLookupError):
                child.kill()
            await child.communicate()
    return child.returncode, " ".join(output.decode(errors="replace").split())[-400:]
