"""The process around the bot: its signals, its log and its exit status."""

import asyncio
import logging
import os
import signal
import sys
import threading
from collections.abc import Coroutine
from contextlib import suppress

from bot.errors import log_error
from bot.gate import SECONDS_TO_FINISH
from bot.launch import serve
from bot.logins import RejectedTokenError
from bot.logs import start_logging
from bot.workers import WornOutError
from lmer_engine import LmerError

# EX_CONFIG in sysexits.h. A supervisor can tell from it that a restart will not help.
REJECTED_STATUS = 78

_SECONDS_TO_CLOSE = 5
# The loop gives up the GIL at each system call, and by default waits 5 ms to get it back from a
# worker. That would add up to seconds over a burst of acknowledgements.
_SWITCH_SECONDS = 0.0005


def run_bot() -> None:
    """Serve Discord until told to stop. Raises LmerError for a fault that the operator can fix."""
    sys.setswitchinterval(_SWITCH_SECONDS)
    try:
        run_until_stopped(serve(), logging.INFO)
    except RejectedTokenError as error:
        sys.stderr.write(f"{error}\n")
        raise SystemExit(REJECTED_STATUS) from None
    except WornOutError:
        _exit_within(_SECONDS_TO_CLOSE, status=1)
        raise
    except LmerError:
        raise
    except Exception as error:  # noqa: BLE001 (Python would print its message)
        log_error(error)
        raise SystemExit(1) from None


def run_until_stopped(job: Coroutine[None, None, None], log_level: int) -> None:
    """Run a process's one job until it ends, or until Ctrl+C or SIGTERM cancels it."""

    async def stoppable() -> None:
        task = asyncio.create_task(job)

        def stop(*_: object) -> None:
            _exit_within(SECONDS_TO_FINISH + _SECONDS_TO_CLOSE, status=0)
            task.get_loop().call_soon_threadsafe(task.cancel)

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, stop)
        await task

    log = start_logging(log_level)
    try:
        with suppress(asyncio.CancelledError):
            asyncio.run(stoppable())
    finally:
        log.flush()  # so that a fault's message comes last


def _exit_within(seconds: float, status: int) -> None:
    """Python waits for every thread before it exits, even one that is stuck."""
    timer = threading.Timer(seconds, os._exit, [status])
    timer.daemon = True
    timer.start()
