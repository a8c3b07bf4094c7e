"""The ``lmer-bot`` command. Heavy imports wait until a subcommand runs."""

import logging
import sys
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
    # Typer's boxed help is slow to import.
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.add_typer(moderation_cli.app, name="moderate")

_STREAM = "-"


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


@app.command()
def doctor(
    offline: Annotated[
        bool, typer.Option("--offline", help="Do not ask Discord about the token.")
    ] = False,
) -> None:
    """Check the token, settings, data and model.

    It says how to fix each fault, changes nothing, and exits 1 if it finds any.
    """
    from bot.operating.doctor import examine
    from lmer_engine.paths import data_dir

    colours = {"ok": "green", "note": "yellow", "FAULT": "red"}
    faults = 0
    for verdict, subject, text in examine(data_dir(), offline=offline):
        typer.echo(f"{typer.style(f'{verdict:5}', fg=colours[verdict])} {subject}: {text}")
        faults += verdict == "FAULT"
    if faults:
        raise typer.Exit(1)


@app.command()
def invite(
    application_id: Annotated[
        int | None, typer.Argument(min=1, help="By default, that of DISCORD_TOKEN.")
    ] = None,
) -> None:
    """Print the links that install the bot, with no permissions."""
    from bot.operating.inviting import account_link, id_in, server_link

    if application_id is None:
        from bot.settings import Settings

        token = Settings.from_environment().checked_token()
        if (application_id := id_in(token)) is None:
            from bot.operating.application import application_of

            application_id = application_of(token).id
    typer.echo(f"Add it to a server:\n{server_link(application_id)}\n")
    typer.echo(f"Add it to your account, to use anywhere:\n{account_link(application_id)}")


@app.command()
def backup(
    to: Annotated[
        str | None,  # A Path would lose the slash that marks a folder.
        typer.Argument(
            metavar="[PATH]",
            help="A new file, a folder, or - for standard output. "
            "By default, backups/ in the data folder.",
        ),
    ] = None,
) -> None:
    """Save the databases and their key, even while the bot runs.

    It writes one zip file that only you can read, and prints its path.
    """
    from bot.operating.backups import back_up, back_up_to_stream
    from lmer_engine.data_folder import BACKUP_DAYS
    from lmer_engine.paths import data_dir

    if to != _STREAM:
        typer.echo(back_up(data_dir(), to))
    elif sys.stdout.isatty():
        raise LmerError("A backup is not text: send it to a file or a pipe, or give a path.")
    else:
        back_up_to_stream(data_dir(), sys.stdout.buffer)
    fate = "Delete it within" if to else "The bot deletes it after"
    typer.echo(f"Backed up. {fate} {BACKUP_DAYS} days, since it holds members' votes.", err=True)


@app.command()
def restore(
    file: Annotated[
        typer.FileBinaryRead,
        typer.Argument(metavar="FILE", help="A file from `backup`, or - for standard input."),
    ],
) -> None:
    """Check a backup, and put it in place of the data.

    Stop the bot first. What is replaced is kept for some days, in the data folder.
    """
    from bot.operating import restoring
    from lmer_engine.data_folder import COPY_DAYS
    from lmer_engine.paths import data_dir

    kept = restoring.restore(data_dir(), file)
    typer.echo(f"Restored {data_dir()}.")
    if kept:
        typer.echo(
            f"What was there is in {kept}, for {COPY_DAYS} days or until a member deletes "
            "their data."
        )
    typer.echo("Members who deleted their data after the backup must do so again: tell them.")


def main() -> None:
    try:
        app()
    except LmerError as error:
        raise SystemExit(str(error)) from None
