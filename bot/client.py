"""The Discord client, which holds what the commands share."""

import asyncio
import hashlib
import json
import logging
import pkgutil
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import tasks

from bot import commands
from bot.controls import FormHandler, read_form
from bot.errors import answer_error, answering_errors, log_error
from bot.recent import RecentReadings
from bot.settings import Settings
from bot.store import Store
from lmer_engine import Engine, LmerError

log = logging.getLogger(__name__)

T = TypeVar("T")

# So many slow fetches still end within the 15 minutes that an interaction lasts.
MOST_FETCHES = 10

# The bot never joins a voice channel, so the libraries for that are not missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class LmerBot(discord.Client):
    """Each module of ``bot.commands`` adds its feature to this, through ``setup(bot)``."""

    def __init__(self, settings: Settings, engine: Engine, store: Store) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.settings = settings
        self.engine = engine
        self.store = store
        self.recent = RecentReadings()
        self.forms: dict[str, FormHandler] = {}
        # Each runs from login until the bot closes.
        self.chores: list[tasks.Loop[Any]] = [self._tidy]
        self.tree = app_commands.CommandTree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        self.tree.error(answer_error)
        # Few threads: each busy one takes turns at the GIL from the loop that acknowledges.
        self._workers = ThreadPoolExecutor(max_workers=2, thread_name_prefix="engine")
        # LRCLIB takes one request at a time.
        self._fetcher = ThreadPoolExecutor(max_workers=1, thread_name_prefix="lrclib")
        self._fetches = asyncio.Semaphore(MOST_FETCHES)
        for module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
            import_module(module.name).setup(self)

    async def compute(self, work: Callable[[], T]) -> T:
        """Do work that needs the CPU, such as reading or drawing, off the event loop."""
        return await asyncio.get_running_loop().run_in_executor(self._workers, work)

    async def fetch(self, work: Callable[[], T]) -> T:
        """Do work that waits for LRCLIB, apart from the work that need not."""
        if self._fetches.locked():
            raise LmerError("I don't have that song, and LRCLIB is busy. Try again in a minute.")
        async with self._fetches:
            return await asyncio.get_running_loop().run_in_executor(self._fetcher, work)

    async def setup_hook(self) -> None:
        await self._sync_commands()
        for chore in self.chores:
            chore.start()

    async def on_interaction(self, interaction: "Interaction") -> None:
        if interaction.type is discord.InteractionType.modal_submit:
            async with answering_errors(interaction):
                name, state, values = read_form(interaction)
                await self.forms[name](interaction, state, values)

    async def close(self) -> None:
        for chore in self.chores:
            chore.cancel()
        await super().close()
        for pool in (self._workers, self._fetcher):
            pool.shutdown(wait=False, cancel_futures=True)

    async def _sync_commands(self) -> None:
        """Tell Discord the commands only when they have changed, since it rations that."""
        payload = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        described = json.dumps([self.application_id, payload], sort_keys=True)
        digest = hashlib.sha256(described.encode()).hexdigest()
        if await self.store.database.recall("commands") != digest:
            await self.tree.sync()
            await self.store.database.remember("commands", digest)
            log.info("Registered %d commands with Discord", len(payload))

    @tasks.loop(minutes=10)
    async def _tidy(self) -> None:
        self.recent.drop_expired()
        try:
            await self.store.tidy()
        except Exception as error:  # noqa: BLE001 (an error would end the loop for good)
            log_error(error)


Interaction = discord.Interaction[LmerBot]
