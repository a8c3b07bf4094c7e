"""Starting the bot. All that can fail locally does so before Discord is contacted."""

import asyncio
import gc
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files

import aiohttp
import discord

from bot.client import LmerBot, ShardedBot
from bot.logins import Logins, RejectedTokenError, UnreachableError
from bot.monitor import monitoring
from bot.operating.inviting import server_link
from bot.replies.reading import reading_reply
from bot.settings import Settings
from bot.store import open_store
from bot.workers import WornOutError
from lmer_engine import Engine, LmerError
from lmer_engine.paths import data_dir

log = logging.getLogger(__name__)

SAMPLE_TITLE = "Your Side of the Wardrobe"
SAMPLE_LYRIC = files("bot").joinpath("sample.txt").read_text(encoding="utf-8")

_AUTHENTICATION_FAILED = 4004
_SHARDING_REQUIRED = 4011


class _MustShardError(LmerError):
    pass


@asynccontextmanager
async def prepared_bot(settings: Settings) -> AsyncIterator[LmerBot]:
    """A bot with its database open and its model proven to work."""
    async with open_store(data_dir()) as store:
        engine = Engine.load(threads=1)  # the bot runs several readings at once instead
        # Loads whatever is loaded lazily, so a damaged file shows now and no user waits for it.
        reading_reply(engine.analyze(SAMPLE_LYRIC, SAMPLE_TITLE), SAMPLE_TITLE)
        engine.find("calm")
        engine.look_up(SAMPLE_TITLE, fetch=False)
        yield (ShardedBot if settings.shard_count else LmerBot)(settings, engine, store)


async def serve() -> None:
    """Run the bot until this is cancelled, and then finish the work in hand."""
    settings = Settings.from_environment()
    token = settings.checked_token()
    logins = Logins(data_dir())
    if logins.was_rejected(token):
        raise RejectedTokenError
    async with prepared_bot(settings) as bot:
        gc.freeze()  # or each full collection would stop the loop to go through the model
        try:
            try:
                await _run(bot, token)
            except _MustShardError:
                if settings.shard_count:
                    raise
                log.warning("Discord requires shards, so starting as many as it advises")
                await _run(ShardedBot(settings, bot.engine, bot.store), token)
        except RejectedTokenError:
            logins.note_rejected(token)
            raise


async def _run(bot: LmerBot, token: str) -> None:
    async with bot, monitoring(bot):
        await bot.logins.take_turn()
        await _log_in(bot, token)
        log.info("Logged in as %s. Add it at %s", bot.user, server_link(bot.application_id))
        # Tasks of their own, so that a cancellation leaves the connection up while work ends.
        connection = asyncio.create_task(_connect(bot))
        worn_out = asyncio.create_task(bot.workers.worn_out.wait())
        try:
            await asyncio.wait([connection, worn_out], return_when=asyncio.FIRST_COMPLETED)
            if not connection.done():
                raise WornOutError
            connection.result()
        finally:
            log.info("Stopping")
            worn_out.cancel()
            try:
                await bot.gate.close()
            finally:
                await bot.close()
                connection.cancel()


async def _connect(bot: LmerBot) -> None:
    try:
        await bot.connect()
    except discord.ConnectionClosed as error:
        if error.code == _AUTHENTICATION_FAILED:
            raise RejectedTokenError from error
        if error.code == _SHARDING_REQUIRED:
            raise _MustShardError(
                "Discord requires more shards: raise LMER_SHARD_COUNT."
            ) from error
        raise LmerError(
            f"Discord closed the connection with code {error.code}: look it up under "
            "Gateway Close Event Codes in Discord's documentation."
        ) from error
    except (AttributeError, discord.GatewayNotFound) as error:
        # When its first connection fails, discord.py tries to resume a session that is None.
        if isinstance(error, AttributeError) and error.name != "sequence":
            raise
        raise LmerError(
            "Discord's gateway cannot be reached: check the network and try again."
        ) from error


async def _log_in(bot: LmerBot, token: str) -> None:
    try:
        await bot.login(token)
    except discord.LoginFailure as error:
        raise RejectedTokenError from error
    except discord.HTTPException as error:
        raise LmerError(
            f"Discord answered with HTTP {error.status} (code {error.code}) while the bot was "
            "starting: check https://discordstatus.com and try again in a few minutes."
        ) from error
    except (aiohttp.ClientError, OSError) as error:
        raise UnreachableError(error) from error
