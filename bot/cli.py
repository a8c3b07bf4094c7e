"""The ``lmer-bot`` command. Heavy imports wait until a subcommand runs."""

import logging
from importlib.util import find_spec
from typing import Annotated

import typer

from bot import moderation_cli
from lmer_engine import LmerError

app = typer.Typer(
    help="The Discord bot that reads how lyrics feel.",
    no_args_is_help=True,
    add_completion=False,
    # Its tracebacks can show local variables, the token among them.
    pretty_exceptions_enable=False,
)
app.add_typer(moderation_cli.app, name="moderate")


@app.command()
def run() -> None:
    """Connect to Discord with the token in DISCORD_TOKEN."""
    from bot.running import run_bot

    run_bot()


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
    from bot.running import run_until_stopped

    def announce(url: str) -> None:
        typer.echo(f"The bot is running at {url}\nType /analyze there. Press Ctrl+C here to stop.")
        if browser:
            typer.launch(url)

    run_until_stopped(show_demo(port, announce), logging.WARNING)


def main() -> None:
    try:
        app()
    except LmerError as error:
        raise SystemExit(str(error)) from None
