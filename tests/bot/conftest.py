import logging
import sqlite3
from contextlib import AsyncExitStack, closing

import pytest
import simcord

from bot.client import LmerBot
from bot.learning import Learning
from bot.settings import Settings
from bot.store import open_store
from bot.store.votes import DATABASE_FILE
from lmer_engine.paths import data_dir
from tests.loopback_lrclib import lrclib  # noqa: F401


class Person:
    """A simcord actor whose every interaction must be acknowledged, and answered in the end."""

    def __init__(self, actor, channel=None):
        self.actor = actor
        self.place = [channel] if channel else []

    async def slash(self, name, /, **options):
        return answered(await self.actor.slash(*self.place, name, **options))

    async def analyze(self, text, **options):
        return (await self.slash("analyze", text=text, **options)).response

    async def say(self, content="", **options):
        return await self.actor.send(*self.place, content, **options)

    async def menu(self, message):
        return answered(await self.actor.context_menu(*self.place, "Analyze lyrics", message))

    async def click(self, message, label):
        return answered(await self.actor.click(message, label=label))

    async def choose(self, message, value):
        return answered(await self.actor.select(message, [value]))

    async def complete(self, name, typed):
        choices = await self.actor.autocomplete(*self.place, name, "name", typed)
        assert len(choices) <= 25
        assert all(0 < len(text) <= 100 for one in choices for text in (one["name"], one["value"]))
        return choices

    async def submit(self, form, **values):
        return answered(await self.actor.submit_modal(form, values))


def answered(result):
    assert result.acknowledged
    assert result.modal or result.response.content or result.response.embeds
    return result


class World:
    """The real bot, engine and database, in a server with two members."""

    def __init__(self, engine):
        self.engine = engine
        self.learns = False  # or every test that moves the clock would start processes
        self.stores = AsyncExitStack()

    async def new_bot(self):
        await self.stores.aclose()
        store = await self.stores.enter_async_context(open_store(data_dir()))
        bot = LmerBot(Settings.from_environment(), self.engine, store)
        if not self.learns:
            bot.chores = [chore for chore in bot.chores if chore.coro is not Learning.learn.coro]
        return bot

    def enter(self, env):
        self.env = env
        self.server = env.create_guild()
        self.channel = self.server.create_text_channel("lyrics")
        self.ada, self.ben = (
            Person(self.server.add_member(env.create_user(name)), self.channel)
            for name in ("adalind", "benedikt")
        )
        self.ada_in_private = Person(self.ada.actor.user)

    async def restart(self):
        await self.env.restart_bot(await self.new_bot())

    def rows(self, table):
        with closing(sqlite3.connect(data_dir() / DATABASE_FILE)) as database:
            database.row_factory = sqlite3.Row
            return [dict(row) for row in database.execute(f"SELECT * FROM {table}")]

    def bytes_on_disk(self):
        return b"".join(path.read_bytes() for path in data_dir().rglob("*") if path.is_file())

    @staticmethod
    def labels(message):
        controls = [control for row in message.components for control in row["components"]]
        return [control["label"] for control in controls if "label" in control]

    @staticmethod
    def asked(message):
        """The id of the song that a /rate message asks about."""
        return message.components[0]["components"][0]["custom_id"].split(":")[2]

    @staticmethod
    def options(message):
        """The options of a message's menu."""
        [menu] = message.components[-1]["components"]
        return menu["options"]

    @staticmethod
    def text(message):
        """Every word that a message shows."""
        parts = [message.content]
        for embed in message.embeds:
            parts += [embed.author.name, embed.title, embed.description, embed.footer.text]
            parts += [part for field in embed.fields for part in (field.name, field.value)]
        return "\n".join(filter(None, parts))


@pytest.fixture
async def world(engine):
    world = World(engine)
    async with world.stores:
        # simcord counts handled refusals as errors. Unexpected ones are caught through the log.
        env = simcord.Env(await world.new_bot(), check_errors=False, settle_timeout=60)
        await env.start()
        world.enter(env)
        yield world
        await env.shutdown()


@pytest.fixture(autouse=True)
def _no_errors_logged(caplog):
    """A test that expects an error reads the log and then clears it."""
    yield
    records = caplog.get_records("setup") + caplog.get_records("call")
    assert [record.getMessage() for record in records if record.levelno >= logging.ERROR] == []
