"""Rationing logins across restarts. Discord resets the token of a bot that makes 1,000 a day."""

import asyncio
import hashlib
import logging
import os
import time
from contextlib import suppress
from pathlib import Path

from bot import metrics
from bot.allowance import Allowance
from bot.settings import PORTAL_ADVICE
from lmer_engine import LmerError

log = logging.getLogger(__name__)

# At most 100 + 480 in any 24 hours.
ALLOWANCE = Allowance(at_once=100, interval=180)
RECORD_FILE = "logins.txt"
REJECTED_FILE = "rejected.txt"

# Not for ever, in case the fault was Discord's.
_REJECTED_SECONDS = 3600


class RejectedTokenError(LmerError):
    def __init__(self) -> None:
        super().__init__(f"Discord rejected DISCORD_TOKEN: reset and {PORTAL_ADVICE}.")


class UnreachableError(LmerError):
    def __init__(self, cause: Exception) -> None:
        super().__init__(
            f"Discord cannot be reached ({type(cause).__name__}): check the network and try again."
        )


class Logins:
    """The record is in the data folder, so it covers every shard and every process."""

    def __init__(self, folder: Path) -> None:
        self._record = folder / RECORD_FILE
        self._rejected = folder / REJECTED_FILE

    async def take_turn(self) -> None:
        """Wait until one more login is allowed, and count it."""
        while wait := ALLOWANCE.wait(self._full_at(), time.time()):
            log.warning("Logged in too often, so waiting %.0f s before the next time", wait)
            await asyncio.sleep(wait)
        try:
            self._write(ALLOWANCE.spend(self._full_at(), time.time()))
        except OSError:
            log.warning("Cannot record a login, so waiting %.0f s first", ALLOWANCE.interval)
            await asyncio.sleep(ALLOWANCE.interval)
        metrics.LOGINS.inc()

    def note_rejected(self, token: str) -> None:
        with suppress(OSError):
            self._rejected.touch(mode=0o600)
            self._rejected.write_bytes(_digest(token))

    def was_rejected(self, token: str) -> bool:
        try:
            age = abs(time.time() - self._rejected.stat().st_mtime)  # The clock may be set back.
            return age < _REJECTED_SECONDS and self._rejected.read_bytes() == _digest(token)
        except OSError:
            return False

    def _full_at(self) -> float:
        try:
            full_at = int(self._record.read_bytes()) / 1000
        except (OSError, ValueError):
            return 0
        # Any later time means that the clock has been set back.
        if full_at > (latest := time.time() + ALLOWANCE.time_to_fill):
            with suppress(OSError):
                self._write(latest)
                return latest
            return 0
        return full_at

    def _write(self, full_at: float) -> None:
        # In place and at a fixed width, which works on a full disk and never leaves it empty.
        with os.fdopen(os.open(self._record, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
            file.write(b"%019d\n" % (full_at * 1000))
            file.truncate()


def _digest(token: str) -> bytes:
    return hashlib.sha256(token.encode()).hexdigest().encode()
