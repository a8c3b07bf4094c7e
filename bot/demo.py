"""The real bot against simcord's imitation of Discord, in a browser."""

import os
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from tempfile import TemporaryDirectory

import simcord

from bot.launch import SAMPLE_LYRIC, SAMPLE_TITLE, prepared_bot
from bot.settings import Settings
from lmer_engine import LmerError


@asynccontextmanager
async def demo_preview(port: int | None = None) -> AsyncIterator[simcord.Preview]:
    """A channel in which the sample lyric has just been analysed."""
    async with AsyncExitStack() as stack:
        # Through the environment, so that the engine too keeps away from the real data.
        folder = stack.enter_context(TemporaryDirectory(prefix="lmer-demo-"))
        os.environ.update(LMER_DATA_DIR=folder, LMER_LRCLIB_URL="")
        bot = await stack.enter_async_context(prepared_bot(Settings.from_environment()))
        # simcord would count each refusal that the bot has answered as a failure.
        env = await stack.enter_async_context(
            simcord.run(bot, check_errors=False, settle_timeout=30)
        )
        env.backend.bot_user.name = "LMER"
        server = env.create_guild("LMER demo")
        channel = server.create_text_channel("lyrics")
        you = server.add_member(env.create_user("you"))
        await you.slash(channel, "analyze", text=SAMPLE_LYRIC, title=SAMPLE_TITLE)
        try:
            preview = await stack.enter_async_context(
                env.preview(channel, viewers=[you], layout="channel", port=port)
            )
        except (OSError, simcord.SetupError) as error:
            raise LmerError(f"The preview cannot start ({error}): try another --port.") from error
        yield preview


async def show_demo(port: int | None, announce: Callable[[str], None]) -> None:
    async with demo_preview(port) as preview:
        announce(preview.url)
        await preview.wait_closed()
