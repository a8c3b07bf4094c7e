"""Starting the bot. All that can fail locally does so before Discord is contacted."""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files

import aiohttp
import discord

from bot.client import LmerBot
from bot.replies.reading import reading_reply
from bot.settings import PORTAL_ADVICE, Settings
from bot.store import open_store
from lmer_engine import Engine, LmerError
from lmer_engine.paths import data_dir

log = logging.getLogger(__name__)

SAMPLE_TITLE = "Your Side of the Wardrobe"
SAMPLE_LYRIC = files("bot").joinpath("sample.txt").read_text(encoding="utf-8")

_REJECTED = f"Discord rejected DISCORD_TOKEN: reset and {PORTAL_ADVICE}."
_AUTHENTICATION_FAILED = 4004


@asynccontextmanager
async def prepared_bot(settings: Settings) -> AsyncIterator[LmerBot]:
    """A bot with its database open and its model proven to work."""
    async with open_store(data_dir()) as store:
        engine = Engine.load(threads=1)  # the bot runs several readings at once instead
        # Loads whatever is loaded lazily, so a damaged file shows now and no user waits for it.
        reading_reply(engine.analyze(SAMPLE_LYRIC, SAMPLE_TITLE), SAMPLE_TITLE)
        engine.find("calm")
        engine.look_up(SAMPLE_TITLE, fetch=False)
        yield LmerBot(settings, engine, store)


async def serve() -> None:
    settings = Settings.from_environment()
    token = settings.checked_token()
    # Discord resets the token of a bot that logs in too often, as one in a crash loop would.
    async with prepared_bot(settings) as bot, bot:
        await _log_in(bot, token)
        log.info(
            "Logged in as %s. Add it at https://discord.com/oauth2/authorize?client_id=%s",
            bot.user,
            bot.application_id,
        )
        try:
            await bot.connect()
        except discord.ConnectionClosed as error:
            if error.code == _AUTHENTICATION_FAILED:
                raise LmerError(_REJECTED) from error
            raise LmerError(
                f"Discord closed the connection with code {error.code}: look it up under "
                "Gateway Close Event Codes in Discord's documentation."
            ) from error


async def _log_in(bot: LmerBot, token: str) -> None:
    try:
        await bot.login(token)
    except discord.LoginFailure as error:
        raise LmerError(_REJECTED) from error
    except discord.HTTPException as error:
        raise LmerError(
            f"Discord answered with HTTP {error.status} (code {error.code}) while the bot was "
            "starting: check https://discordstatus.com and try again in a few minutes."
        ) from error
    except (aiohttp.ClientError, OSError) as error:
        raise LmerError(
            f"Discord cannot be reached ({type(error).__name__}): check the network and try again."
        ) from error
