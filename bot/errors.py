"""The one error handler, for commands, buttons and forms alike."""

import logging
import secrets
import sqlite3
import traceback
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord
from discord import app_commands

from bot.replies import Reply
from bot.replies.quoting import quote
from bot.responding import respond
from lmer_engine import LmerError

log = logging.getLogger(__name__)


async def answer_error(interaction: discord.Interaction, error: Exception) -> None:
    """Pass on an LmerError's advice. For anything else, give a reference that is in the log."""
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, LmerError):
        # It may name a file or quote the lyric.
        text = quote(str(error), limit=500)
    else:
        text = (
            "Something went wrong on my side. Try again, and if it keeps happening, "
            f"report reference `{log_error(error)}` (`/help` says to whom)."
        )
    try:
        if interaction.response.type is discord.InteractionResponseType.deferred_message_update:
            await interaction.followup.send(text, ephemeral=True)  # and leave the message as it is
        else:
            await respond(interaction, Reply(text))
    except discord.HTTPException as refusal:
        log.warning("Could not tell the user of an error: %s", _summary(refusal))


@asynccontextmanager
async def answering_errors(interaction: discord.Interaction) -> AsyncIterator[None]:
    """For buttons and forms, whose errors discord.py would only log, leaving the user waiting."""
    try:
        yield
    except Exception as error:  # noqa: BLE001
        await answer_error(interaction, error)


def log_error(error: Exception) -> str:
    """Log an error's kind and place, and return the reference. Its message could quote a user."""
    reference = secrets.token_hex(4)
    frames = "".join(traceback.format_tb(error.__traceback__)).rstrip()
    log.error("Reference %s: %s\n%s", reference, _summary(error), frames)
    return reference


def _summary(error: Exception) -> str:
    kind = type(error).__name__
    match error:
        case discord.HTTPException(status=status, code=code):
            return f"{kind} (HTTP {status}, code {code})"
        case sqlite3.Error(sqlite_errorname=detail) | OSError(strerror=str(detail)):
            return f"{kind} ({detail})"
    return kind
