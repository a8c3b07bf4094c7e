"""Work on a schedule, which neither an error nor a change of the system's clock upsets."""

from datetime import timedelta
from functools import wraps
from typing import Any

from discord.ext import tasks
from discord.utils import utcnow

from bot.errors import logging_errors

Chore = tasks.Loop[Any]


def start(chore: Chore) -> None:
    work = chore.coro

    @wraps(work)
    async def run(*arguments: object) -> None:
        with logging_errors():  # An error would end the loop for good.
            await work(*arguments)
        # discord.py counts every run from the first, by the wall clock. Set back, that would
        # stall the chore; set forward, or after a suspend, it would make up each missed run.
        pause = timedelta(
            hours=chore.hours or 0, minutes=chore.minutes or 0, seconds=chore.seconds or 0
        )
        chore._next_iteration = utcnow() + pause  # type: ignore[assignment]

    chore.coro = run
    chore.start()
