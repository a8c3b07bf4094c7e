"""The one error handler, for commands, buttons and forms alike."""

import asyncio
import logging
import secrets
import sqlite3
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import aiohttp
import discord
from discord import app_commands

from bot import metrics
from bot.acknowledging import Acknowledgement, persistently
from bot.logs import frames_of, summary_of
from bot.replies import Reply
from bot.replies.quoting import quote
from bot.responding import offer_nothing, respond
from lmer_engine import LmerError
from lmer_engine.sqlite_files import StorageError

log = logging.getLogger(__name__)

T = TypeVar("T")
F = TypeVar("F")

SECONDS_TO_STALL = 1

# Unknown webhook, unknown interaction and invalid webhook token.
_EXPIRED = {10015, 10062, 50027}


def cause_of(error: Exception) -> Exception:
    match error:
        case app_commands.CommandInvokeError():
            return error.original
        case app_commands.CommandNotFound() | app_commands.CommandSignatureMismatch():
            return LmerError("That command has changed. Reload Discord, and see /help.")
    return error


def is_advice(error: Exception) -> bool:
    """Whether an error's message is for the user. A StorageError's is for the operator."""
    return isinstance(error, LmerError) and not isinstance(error, StorageError)


def has_expired(error: Exception) -> bool:
    """Whether Discord takes no more answers to the interaction."""
    return isinstance(error, discord.HTTPException) and error.code in _EXPIRED


async def answer_error(interaction: discord.Interaction, error: Exception) -> None:
    """Pass on an LmerError's advice. For anything else, give a reference that is in the log."""
    if has_expired(error):
        log.warning("An interaction expired before it was answered: %s", summary_of(error))
        return
    if is_advice(error):
        # It may name a file or quote the lyric.
        text = quote(str(error), limit=500)
    else:
        text = (
            "Something went wrong on my side. Try again, and if it keeps happening, "
            f"send `/report` with the reference `{log_error(error)}`."
        )
    try:
        if interaction.type is discord.InteractionType.autocomplete:
            await offer_nothing(interaction)
        elif Acknowledgement.of(interaction).keeps_message:
            await persistently(lambda: interaction.followup.send(text, ephemeral=True))
        else:
            await respond(interaction, Reply(text))
    except (discord.HTTPException, aiohttp.ClientError, OSError) as refusal:
        log.warning("Could not tell the user of an error: %s", summary_of(refusal))


async def unless_stalled(job: Coroutine[Any, Any, T], fallback: F) -> T | F:
    """Use the database for something that a reply can do without, if it is locked or full."""
    task = asyncio.create_task(job)
    try:
        # Shielded, since a transaction that is cancelled still waits for its lock.
        return await asyncio.wait_for(asyncio.shield(task), SECONDS_TO_STALL)
    except (sqlite3.Error, StorageError, OSError) as error:  # a TimeoutError is an OSError
        metrics.STALLS.inc()
        log.warning("Answering without the database: %s", summary_of(error))
        return fallback
    finally:
        task.cancel()


@contextmanager
def logging_errors() -> Iterator[None]:
    """For work that the bot can go on without."""
    try:
        yield
    except Exception as error:  # noqa: BLE001
        log_error(error)


def log_error(error: Exception) -> str:
    """Log an error's kind and place, and return the reference. Its message could quote a user."""
    reference = secrets.token_hex(4)
    metrics.ERRORS.inc()
    log.error(
        "Reference %s: %s\n%s",
        reference,
        summary_of(error),
        frames_of(error),
        extra={"fields": {"reference": reference}},
    )
    return reference
