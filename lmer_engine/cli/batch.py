"""Runs a command over every lyric in some files, going on past those that cannot be read."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import typer
from pydantic import BaseModel
from rich.progress import Progress, SpinnerColumn, TimeElapsedColumn

from lmer_engine.cli.output import plain, stderr, stdout
from lmer_engine.errors import LmerError
from lmer_engine.files import Row, read_rows

Outcome = TypeVar("Outcome", bound=BaseModel)


def as_typed(text: str) -> str:
    """An argument or a file's name as UTF-8, where the locale could not decode its bytes."""
    return text.encode(errors="surrogateescape").decode(errors="replace")


def _rows(files: Sequence[str]) -> Iterator[tuple[str, Row | LmerError]]:
    for name in files:
        try:
            yield from ((name, row) for row in read_rows(name))
        except LmerError as error:
            yield name, error


def run_over(
    files: Sequence[str],
    work: Callable[[Row], Outcome],
    show: Callable[[Outcome, str], None],
    *,
    title: str | None,
    as_json: bool,
) -> None:
    """Print one result or one error for each lyric, in order. Exit with 1 after any error."""
    failed = False
    # Results that scroll past in the terminal are progress enough.
    progress = Progress(
        *(SpinnerColumn(), "{task.completed:,} lyrics read", TimeElapsedColumn()),
        console=stderr,
        transient=True,
        redirect_stdout=False,
        disable=stdout.is_terminal or not stderr.is_terminal,
    )
    with progress:
        task = progress.add_task("", total=None)
        for name, row in _rows(files):
            heading = _heading(name, row)
            try:
                if isinstance(row, LmerError):
                    raise row
                outcome = work(row._replace(title=row.title or as_typed(title or "") or None))
            except LmerError as error:
                failed = True
                cause = as_typed(str(error))
                stderr.print(plain(cause if error is row else f"{heading}: {cause}"), style="red")
                if as_json:
                    typer.echo(json.dumps({"error": cause}))
            else:
                if as_json:
                    typer.echo(outcome.model_dump_json())
                else:
                    show(outcome, heading)
            progress.advance(task)
    if failed:
        raise typer.Exit(1)


def _heading(name: str, row: Row | LmerError) -> str:
    known = [part for part in (row.artist, row.title) if part] if isinstance(row, Row) else []
    return plain(" - ".join(known) or ("Standard input" if name == "-" else as_typed(name)))
