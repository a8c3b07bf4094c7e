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

from bot import chores, commands
from bot.controls import FormHandler, read_form, read_id
from bot.errors import logging_errors
from bot.gate import SECONDS_TO_ACKNOWLEDGE, Gate
from bot.logins import Logins
from bot.recent import RecentReadings
from bot.settings import Settings
from bot.store import Store
from bot.store.database import SYNCED_COMMANDS
from bot.workers import Workers
from lmer_engine import Engine, LmerError
from lmer_engine.paths import data_dir

log = logging.getLogger(__name__)

T = TypeVar("T")

# So many slow fetches still end within the 15 minutes that an interaction lasts.
MOST_FETCHES = 10

_SECONDS_TO_SYNC = 20

# The bot never joins a voice channel, so the libraries for that are not missing.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


class LmerBot(discord.Client):
    """Each module of ``bot.commands`` adds its feature to this, through ``setup(bot)``."""

    def __init__(self, settings: Settings, engine: Engine, store: Store, **options: Any) -> None:  # noqa: ANN401
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
            **options,
        )
        self.settings = settings
        self.engine = engine
        self.store = store
        self.gate = Gate()
        self.workers = Workers()
        self.logins = Logins(data_dir())
        self.recent = RecentReadings()
        self.forms: dict[str, FormHandler] = {}
        # Each runs from login until the bot closes.
        self.chores: list[chores.Chore] = [self._tidy, self._keep_commands_synced]
        self.tree = _GatedTree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        self._completer = ThreadPoolExecutor(max_workers=1, thread_name_prefix="complete")
        # LRCLIB takes one request at a time.
        self._fetcher = ThreadPoolExecutor(max_workers=1, thread_name_prefix="lrclib")
        self._fetches = asyncio.Semaphore(MOST_FETCHES)
        for module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
            import_module(module.name).setup(self)

    @property
    def leads(self) -> bool:
        """Whether this process does the chores that only one of several should."""
        return not self.settings.shard_ids or 0 in self.settings.shard_ids

    @property
    def is_connected(self) -> bool:
        return self.is_ready() and self.ws.open

    async def compute(self, work: Callable[[], T]) -> T:
        """Do work that needs the CPU, such as reading or drawing, in its turn and off the loop."""
        return await self.workers.run(work)

    async def complete(self, work: Callable[[], T]) -> T:
        """Do an autocomplete's work, which cannot wait in the queue."""
        job = asyncio.get_running_loop().run_in_executor(self._completer, work)
        # By then the gate has offered nothing, so work that has not begun is dropped.
        return await asyncio.wait_for(job, SECONDS_TO_ACKNOWLEDGE)

    async def fetch(self, work: Callable[[], T]) -> T:
        """Do work that waits for LRCLIB, apart from the work that need not."""
        if self._fetches.locked():
            raise LmerError("I don't have that song, and LRCLIB is busy. Try again in a minute.")
        async with self._fetches:
            return await asyncio.get_running_loop().run_in_executor(self._fetcher, work)

    async def setup_hook(self) -> None:
        with logging_errors():
            await self._sync_commands()
        for chore in self.chores:
            chores.start(chore)

    async def on_disconnect(self) -> None:
        """Have any later try use the main gateway.

        discord.py would try the session's own address for ever, even once that has gone (its
        issue 10511). Shards have no ``ws`` here, and go back by themselves.
        """
        if self.ws:
            self.ws.gateway = self.ws.DEFAULT_GATEWAY

    async def before_identify_hook(self, shard_id: int | None, *, initial: bool = False) -> None:
        if not initial:  # the first was counted at start-up
            await self.logins.take_turn()
        await super().before_identify_hook(shard_id, initial=initial)

    async def on_interaction(self, interaction: "Interaction") -> None:
        """discord.py has by now given each command and each known control to the gate."""
        name, state = read_id(interaction)
        if interaction.type is discord.InteractionType.modal_submit and name in self.forms:
            await self.gate.attend(
                interaction,
                f"form {name}",
                lambda: self.forms[name](interaction, state, read_form(interaction)),
            )
        else:
            await self.gate.attend(interaction, "unknown", _refuse_outdated)

    async def close(self) -> None:
        for chore in self.chores:
            chore.cancel()
        await super().close()
        self.workers.close()
        for pool in (self._completer, self._fetcher):
            pool.shutdown(wait=False, cancel_futures=True)

    async def _sync_commands(self) -> None:
        """Tell Discord the commands only when they have changed, since it rations that."""
        payload = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        described = json.dumps([self.application_id, payload], sort_keys=True)
        digest = hashlib.sha256(described.encode()).hexdigest()
        if self.leads and await self.store.database.recall(SYNCED_COMMANDS) != digest:
            # discord.py would sleep through a 429 of any length.
            await asyncio.wait_for(self.tree.sync(), _SECONDS_TO_SYNC)
            await self.store.database.remember(SYNCED_COMMANDS, digest)
            log.info("Registered %d commands with Discord", len(payload))

    @tasks.loop(hours=1)
    async def _keep_commands_synced(self) -> None:
        """In case Discord refused at start-up."""
        if self._keep_commands_synced.current_loop:
            await self._sync_commands()

    @tasks.loop(minutes=10)
    async def _tidy(self) -> None:
        self.recent.drop_expired()
        if self.leads:
            await self.store.tidy()


class ShardedBot(LmerBot, discord.AutoShardedClient):
    """With no ``shard_count`` in its settings, it runs as many shards as Discord advises."""

    def __init__(self, settings: Settings, engine: Engine, store: Store) -> None:
        shard_ids = list(settings.shard_ids) or None
        super().__init__(
            settings, engine, store, shard_count=settings.shard_count, shard_ids=shard_ids
        )

    @property
    def is_connected(self) -> bool:
        return self.is_ready() and not any(shard.is_closed() for shard in self.shards.values())


Interaction = discord.Interaction[LmerBot]


class _GatedTree(app_commands.CommandTree[LmerBot]):
    async def _call(self, interaction: Interaction) -> None:
        # The public hooks run before a command or after it, but not around it.
        call, command = super()._call, interaction.command
        kind = "complete" if interaction.type is discord.InteractionType.autocomplete else "command"
        name = f"{kind} {command.qualified_name}" if command else "unknown"
        await self.client.gate.attend(interaction, name, lambda: call(interaction))

    async def on_error(self, _: Interaction, error: app_commands.AppCommandError, /) -> None:
        raise error  # to the gate


async def _refuse_outdated() -> None:
    raise LmerError("That is from an older message, and no longer works. Use the command again.")
