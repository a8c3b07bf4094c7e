"""The ``lmer-bot`` command. Heavy imports wait until a subcommand runs."""

import asyncio
import logging
import signal
from collections.abc import Coroutine
from contextlib import suppress
from importlib.util import find_spec
from typing import Annotated

import typer

from lmer_engine import LmerError

app = typer.Typer(
    help="The Discord bot that reads how lyrics feel.",
    no_args_is_help=True,
    add_completion=False,
    # Its tracebacks can show local variables, the token among them.
    pretty_exceptions_enable=False,
)


@app.command()
def run() -> None:
    """Connect to Discord with the token in DISCORD_TOKEN."""
    from bot.launch import serve

    _run(serve(), logging.INFO)


@app.command()
def demo(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="The local port. By default, a free one.")
    ] = None,
    browser: Annotated[bool, typer.Option(help="Open the preview in a browser.")] = True,
) -> None:
    """Try the bot in a browser, with no token and no network."""
    if not (find_spec("simcord") and find_spec("linkify_it")):
        raise LmerError(
            "The demo needs the demo extra: in a checkout, run `pip install '.[demo]'`."
        )
    from bot.demo import show_demo

    def announce(url: str) -> None:
        typer.echo(f"The bot is running at {url}\nType /analyze there. Press Ctrl+C here to stop.")
        if browser:
            typer.launch(url)

    _run(show_demo(port, announce), logging.WARNING)


def main() -> None:
    try:
        app()
    except LmerError as error:
        raise SystemExit(str(error)) from None


def _run(job: Coroutine[None, None, None], log_level: int) -> None:
    """Run a job until it ends, or until Ctrl+C or SIGTERM cancels it and it has cleaned up."""

    async def stoppable() -> None:
        task = asyncio.create_task(job)
        signal.signal(signal.SIGTERM, lambda *_: task.get_loop().call_soon_threadsafe(task.cancel))
        await task

    # Never DEBUG, at which discord.py logs whole payloads and so people's text.
    logging.basicConfig(level=log_level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(stoppable())
