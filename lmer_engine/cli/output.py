"""Results go to standard output; progress and messages go to standard error."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from lmer_engine.errors import LmerError
from lmer_engine.progress import Item

# Titles and lyrics are the user's text, so nothing in them is taken for markup.
stdout = Console(markup=False, highlight=False, emoji=False)
stderr = Console(markup=False, highlight=False, emoji=False, stderr=True, soft_wrap=True)

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]


def plain(text: str) -> str:
    """A user's text on one line, without the control characters that a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]+", " ", text)


def shown_path(path: Path) -> str:
    """A path that can be printed, whatever bytes it holds."""
    return plain(bytes(path).decode(errors="replace"))


def counted(number: int, noun: str) -> str:
    """A number with its noun.

    >>> counted(1, "song"), counted(1200, "file")
    ('1 song', '1,200 files')
    """
    return f"{number:,} {noun}{'s' * (number != 1)}"


def check_suffix(path: Path, what: str, *suffixes: str) -> None:
    """Refuse a name, or a link to one, that a slip of the hand could make a song's."""
    for name in (path, Path(os.path.realpath(path))):
        if name.suffix.lower() not in suffixes:
            raise LmerError(f"{what}, so {shown_path(name)} should end in {' or '.join(suffixes)}.")


def save(path: Path, content: bytes) -> None:
    """Write a whole file, or else leave what was there."""
    from lmer_engine.replacing import replacing

    try:
        if path.exists() and not path.is_file():
            path.write_bytes(content)  # A pipe or a device must not be replaced.
            return
        with replacing(path) as file:
            file.write(content)
    except OSError as error:
        raise LmerError(
            f"I can't write {shown_path(path)} ({error.strerror}). Choose another place."
        ) from error


def track(items: Sequence[Item], description: str, /) -> Iterable[Item]:
    """Show a bar in a terminal, and one line in a log."""
    from rich.progress import track as show_progress

    if not stderr.is_terminal:
        stderr.print(f"{description} ({len(items):,})")
        return items
    return show_progress(items, description, console=stderr, transient=True)
