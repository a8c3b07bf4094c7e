"""Results go to standard output; progress and messages go to standard error."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.progress import track as show_progress

from lmer_engine.errors import LmerError
from lmer_engine.progress import Item

# Titles and lyrics are the user's text, so nothing in them is taken for markup.
stdout = Console(markup=False, highlight=False, emoji=False)
stderr = Console(markup=False, highlight=False, emoji=False, stderr=True, soft_wrap=True)

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]


def plain(text: str) -> str:
    """A user's text on one line, without the control characters that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", text)


def save(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise LmerError(
            f"I can't write {path} ({error.strerror}). Choose another place."
        ) from error


def track(items: Sequence[Item], description: str, /) -> Iterable[Item]:
    """Show a bar in a terminal, and one line in a log."""
    if not stderr.is_terminal:
        stderr.print(f"{description} ({len(items):,})")
        return items
    return show_progress(items, description, console=stderr, transient=True)
