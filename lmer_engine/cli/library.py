"""``lmer library``: add, list and remove the user's own songs."""

import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, Annotated

import typer

from lmer_engine.cli.output import AsJson, counted, plain, stderr

if TYPE_CHECKING:
    from lmer_engine.library.own.summary import Skipped, Step, Summary

library = typer.Typer(help="Read your own music.", no_args_is_help=True)

NAMED_FOR_A_REASON = 25
SECONDS_BETWEEN_LOG_LINES = 10


@library.command()
def add(
    paths: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[PATH]...",
            help="Folders, audio files, lyric files or tables. With none, all added so far.",
            show_default=False,
        ),
    ] = None,
    fetch: Annotated[
        bool, typer.Option("--fetch", help="Ask LRCLIB for missing lyrics, by artist and title.")
    ] = False,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="How many cores to use.", show_default="all")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Send the lyrics to this Dask cluster.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Read the songs that are new or have changed. It is safe to stop and run again."""
    from lmer_engine.library.own import scanning

    try:
        with _progress() as watch:
            summary = scanning.add(
                paths or (), fetch=fetch, jobs=jobs, scheduler=scheduler, watch=watch
            )
    except KeyboardInterrupt:
        stderr.print("Stopped. What was read is kept: run the same command to carry on.")
        raise typer.Exit(130) from None
    if as_json:
        typer.echo(summary.model_dump_json())
    else:
        _show_summary(summary, fetched=fetch)


@library.command("list")
def list_songs(
    skipped: Annotated[
        bool, typer.Option("--skipped", help="Show what was skipped instead, and why.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Show each song, and how its words feel."""
    from pydantic_core import to_json

    from lmer_engine.learning.serving import Serving
    from lmer_engine.library.own.store import LibraryStore
    from lmer_engine.library.own.summary import all_skipped, shown
    from lmer_engine.library.songs import SongTable

    if skipped:
        for one in all_skipped():
            typer.echo(one.model_dump_json() if as_json else f"{_place(one)}: {one.reason}")
        return
    serving, store = Serving(), LibraryStore()
    files = sorted(
        store.files(serving.vector_version),
        key=lambda one: (one.entry.artist.casefold(), one.entry.title.casefold(), one.stored_path),
    )
    songs = SongTable.read([one.entry for one in files], serving.heads.heads)
    for row, file in enumerate(files):
        song = songs.song(row)
        if as_json:
            fields = song.model_dump(exclude={"because"}) | {"path": shown(file.stored_path)}
            line = to_json(fields).decode()
        else:
            name = plain(f"{song.artist} - {song.title}")
            line = f"{name:<44}  {song.feeling:<16}  {', '.join(song.top_moods)}"
        sys.stdout.write(f"{line}\n")  # typer.echo would flush each of them.
    sys.stdout.flush()
    if advice := store.advice(serving.vector_version):
        stderr.print(advice)


@library.command()
def remove(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Folders or files.", show_default=False)
    ],
) -> None:
    """Forget songs. Your files are not touched."""
    from lmer_engine.library.own import scanning

    with _progress() as watch:
        count = scanning.remove(paths, watch=watch)
    typer.echo(f"Removed {counted(count, 'song')} from the library. Your files are untouched.")


@contextmanager
def _progress() -> Iterator[Callable[["Step"], None]]:
    """A bar in a terminal, and a line now and then in a log."""
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    bar = Progress(
        *(TextColumn("{task.description}"), BarColumn(), TimeRemainingColumn()),
        console=stderr,
        transient=True,
        disable=not stderr.is_terminal,
    )
    doing, logged_at = "", 0.0

    def watch(step: "Step") -> None:
        nonlocal doing, logged_at
        text = step.doing + (f": {step.done:,}" if step.done or step.total else "")
        text += (
            f" of {step.total:,} ({counted(step.analysed, 'lyric')} analysed)" if step.total else ""
        )
        if step.doing != doing:
            for task in bar.task_ids:
                bar.remove_task(task)
            bar.add_task(text, total=step.total)
            doing, logged_at = step.doing, -SECONDS_BETWEEN_LOG_LINES
        bar.update(bar.task_ids[0], description=text, completed=step.done)
        if bar.disable and time.monotonic() - logged_at >= SECONDS_BETWEEN_LOG_LINES:
            stderr.print(text)
            logged_at = time.monotonic()

    with bar if stderr.is_terminal else nullcontext():
        yield watch


def _show_summary(summary: "Summary", *, fetched: bool) -> None:
    _show_skipped(summary.skipped)
    if not fetched and any(one.reason == "It has no lyrics." for one in summary.skipped):
        typer.echo("`lmer library add --fetch` asks LRCLIB for the missing lyrics.")
    for notice in summary.notices:
        typer.echo(plain(notice))
    changes = [
        f"read {counted(summary.read, 'file')}" if summary.read else "",
        f"analysed {counted(summary.analysed, 'lyric')}" if summary.analysed else "",
        f"followed {counted(summary.moved, 'move')}" if summary.moved else "",
        f"forgot {counted(summary.removed, 'file')}" if summary.removed else "",
    ]
    told = ", ".join(filter(None, changes)).capitalize() or "Nothing has changed"
    skipped = f" Skipped {len(summary.skipped):,}." if summary.skipped else ""
    typer.echo(f"{told}.{skipped} The library has {counted(summary.songs, 'song')}.")


def _show_skipped(skipped: Sequence["Skipped"]) -> None:
    by_reason = defaultdict(list)
    for one in skipped:
        by_reason[one.reason].append(one)
    for reason, group in by_reason.items():
        typer.echo(f"Skipped {len(group):,}: {reason}")
        for one in group[:NAMED_FOR_A_REASON]:
            typer.echo(f"  {_place(one)}")
        if more := len(group[NAMED_FOR_A_REASON:]):
            typer.echo(f"  and {more:,} more, which `lmer library list --skipped` shows")


def _place(skipped: "Skipped") -> str:
    return plain(skipped.path + (f" ({skipped.row})" if skipped.row else ""))
