"""``lmer library tag``."""

import os
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from lmer_engine.cli.output import AsJson, counted, plain, shown_path, stderr, stdout, track
from lmer_engine.cli.own_songs import own_songs
from lmer_engine.errors import LmerError

if TYPE_CHECKING:
    from lmer_engine.library.own.store import LibraryFile
    from lmer_engine.library.tagging.tagger import Action, Tagging

_STYLES = {"add": "green", "update": "green", "keep": "yellow", "skip": "red"}


def tag(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(metavar="PATH", help="Only the songs in these folders or files."),
    ] = None,
    write: Annotated[bool, typer.Option("--write", help="Change the files.")] = False,
    as_json: AsJson = False,
) -> None:
    """Put moods in your audio files' tags. Without --write, only show the changes.

    A mood that someone else set is kept.
    """
    try:
        from lmer_engine.library.tagging.tagger import Tagger
    except ModuleNotFoundError as error:
        raise LmerError(
            "Tagging needs mutagen. Install lmer's tags extra: pip install '.[tags]'."
        ) from error
    from lmer_engine import Engine
    from lmer_engine.library.own.store import LibraryStore

    engine = Engine.load()
    songs, tagger = own_songs(engine), Tagger(write=write)
    files = _audio_files(LibraryStore().files(engine.vector_version), paths or [])
    counts: Counter[Action] = Counter()
    # Changes that scroll past in the terminal are progress enough.
    for file in files if stdout.is_terminal else track(files, "Checking audio files"):
        song = songs.song(songs.row_of(file.entry.id))
        tagging = tagger.tag(file.path, song.id, song.top_moods, as_scanned=file.is_unchanged())
        if tagging.written:
            LibraryStore().restamp(file.path)
        counts[tagging.action] += 1
        if as_json:
            typer.echo(tagging.model_dump_json(exclude_none=True))
        elif tagging.action != "same":
            action = (f"{tagging.action:<7}", _STYLES[tagging.action])
            line = Text.assemble(action, plain(f"{tagging.path}: {_change(tagging)}"))
            stdout.print(line, soft_wrap=True)
    stderr.print(_summary(counts, written=write))
    if write and counts["skip"]:
        raise typer.Exit(1)


def _audio_files(every: Iterable["LibraryFile"], paths: list[Path]) -> list["LibraryFile"]:
    """Each file once, however many links lead to it."""
    files = {Path(os.path.realpath(file.path)): file for file in every if file.is_audio}
    if not files:
        raise LmerError(
            "The library has no audio files with lyrics. Add some with `lmer library add PATH`."
        )
    chosen = {} if paths else files
    for path in paths:
        root = os.path.realpath(path)
        inside = {
            real: file
            for real, file in files.items()
            if real.is_relative_to(root) or file.path.is_relative_to(root)
        }
        if not inside:
            raise LmerError(
                f"The library has no audio files with lyrics in {shown_path(path)}. "
                "Add them with `lmer library add` first."
            )
        chosen |= inside
    return sorted(chosen.values(), key=lambda file: file.path)


def _change(tagging: "Tagging") -> str:
    old, new = "; ".join(tagging.old), "; ".join(tagging.new)
    return {
        "add": new,
        "update": f"{old} → {new}",
        "keep": f"{old} (the lyrics read as {new})",
        "skip": f"{tagging.error}",
    }[tagging.action]


def _summary(counts: Counter["Action"], *, written: bool) -> str:
    changes = counts["add"] + counts["update"]
    others = {
        "already right": counts["same"],
        "kept with someone else's mood": counts["keep"],
        "skipped and left untouched": counts["skip"],
    }
    parts = [f"{'Tagged' if written else 'Would tag'} {counted(changes, 'file')}"]
    parts += [f"{number:,} {state}" for state, number in others.items() if number]
    advice = " Nothing was changed: add --write to do it." if changes and not written else ""
    return f"{'; '.join(parts)}.{advice}"
