"""``lmer-bot moderate``. It works whether or not the bot runs, and heavy imports wait."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from lmer_engine import LmerError

if TYPE_CHECKING:
    from bot.store import Store

T = TypeVar("T")

app = typer.Typer(
    help="Read reports, block voters, and hide or approve songs.", no_args_is_help=True
)

_VOTER_HELP = "A Discord user id, or a code from `blocked`."
Song = Annotated[
    list[str],
    typer.Argument(metavar="SONG", help='An id, or "Artist - Title".', show_default=False),
]


@app.command()
def reports() -> None:
    """Show the open reports, oldest first."""
    lines = []
    for report in _with_store(lambda store: store.reports.waiting()):
        about = f" about {report.song} ({report.song_id or 'not found'})" if report.song else ""
        lines.append(f"{report.number}. {report.made_at:%Y-%m-%d %H:%M} UTC{about}: {report.text}")
    _say(*lines or ["No report is open."])


@app.command()
def close(number: Annotated[int, typer.Argument(min=1, max=2**53, help="From `reports`.")]) -> None:
    """Delete a report that has been dealt with."""
    from bot import moderation

    _say(_with_store(lambda store: moderation.close_report(store, number)))


@app.command()
def block(
    voter: Annotated[str | None, typer.Argument(help=_VOTER_HELP, show_default=False)] = None,
    report: Annotated[
        int | None, typer.Option(min=1, max=2**53, help="Block whoever sent this report.")
    ] = None,
) -> None:
    """Stop counting a member's votes, and refuse their reports."""
    from bot import moderation

    if (voter is None) == (report is None):
        raise LmerError("Say whom to block: give either a user id or --report NUMBER.")

    async def act(store: "Store") -> str:
        if report:
            return await moderation.block(store, await store.reports.sender_of(report))
        return await moderation.block(store, moderation.voter_named(store, voter or ""))

    _say(_with_store(act))


@app.command()
def unblock(voter: Annotated[str, typer.Argument(help=_VOTER_HELP, show_default=False)]) -> None:
    """Count a member's votes again."""
    from bot import moderation

    _say(_with_store(lambda store: moderation.unblock(store, moderation.voter_named(store, voter))))


@app.command()
def blocked() -> None:
    """Show the blocked voters' codes, the latest first."""
    voters = _with_store(lambda store: store.blocks.listing())
    _say(*[f"{code}  votes: {votes:,}" for code, votes in voters.items()] or ["Nobody is blocked."])


@app.command()
def songs() -> None:
    """Show the songs that are hidden, or waiting for approval."""
    from bot.moderation import full_name, waiting_songs
    from lmer_engine import Engine

    groups = {"hidden ": Engine.load().hidden_songs(), "waiting": waiting_songs()}
    lines = [f"{song.id}  {state}  {full_name(song)}" for state in groups for song in groups[state]]
    _say(*lines or ["No song is hidden or waiting."])


@app.command()
def hide(song: Song) -> None:
    """Keep a song out of every list and lookup."""
    from bot import moderation
    from lmer_engine import Engine

    _say(moderation.hide(Engine.load(), " ".join(song)))


@app.command()
def unhide(song: Song) -> None:
    """Show a hidden song again."""
    from bot import moderation
    from lmer_engine import Engine

    _say(moderation.unhide(Engine.load(), " ".join(song)))


@app.command()
def approve(song: Song) -> None:
    """Let a song that was fetched from LRCLIB appear in lists."""
    from bot import moderation

    _say(moderation.approve(" ".join(song)))


def _with_store(act: Callable[["Store"], Awaitable[T]]) -> T:
    from bot.store.votes import DATABASE_FILE, open_store
    from lmer_engine.paths import data_dir

    # In a new database, a block would seem to work and touch nobody.
    if not (data_dir() / DATABASE_FILE).exists():
        raise LmerError(f"The bot has not run in {data_dir()}: set LMER_DATA_DIR as it does.")

    async def opened() -> T:
        async with open_store(data_dir()) as store:
            return await act(store)

    return asyncio.run(opened())


def _say(*lines: str) -> None:
    from lmer_engine.cli.output import plain

    typer.echo("\n".join(map(plain, lines)))
