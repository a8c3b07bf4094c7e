"""``lmer find``, ``similar``, ``journey`` and ``artist``."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Column, Table
from rich.text import Text

from lmer_engine.cli.output import AsJson, plain, save, stderr, stdout
from lmer_engine.errors import LmerError

if TYPE_CHECKING:
    from lmer_engine import Song


def _list_file(path: Path | None) -> Path | None:
    if path and path.suffix.lower() not in (".csv", ".txt"):
        raise LmerError(f"A list is saved as CSV or text, so {path} should end in .csv or .txt.")
    return path


Limit = Annotated[int, typer.Option("--limit", "-n", help="How many songs.")]
Clean = Annotated[
    bool, typer.Option("--clean", help="Leave out songs with slurs or strong language.")
]
Export = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Also save the list, as .csv or .txt.", callback=_list_file),
]


def find(
    request: Annotated[
        list[str],
        typer.Argument(metavar="REQUEST", help='Such as "rainy Sunday, nothing too sad".'),
    ],
    limit: Limit = 10,
    clean: Clean = False,
    export: Export = None,
    as_json: AsJson = False,
) -> None:
    """Find songs for a mood, an activity or a situation."""
    from lmer_engine import Engine

    page = Engine.load().search(" ".join(request), limit, explicit=not clean)
    _show(f"Understood: {page.understood}", page.songs, export, as_json=as_json)


def similar(
    name: Annotated[
        list[str],
        typer.Argument(metavar="NAME", help='Such as "Artist - Title", or a file with a lyric.'),
    ],
    limit: Limit = 10,
    clean: Clean = False,
    export: Export = None,
    as_json: AsJson = False,
) -> None:
    """Find songs whose words feel like a song's."""
    from lmer_engine import Engine
    from lmer_engine.files import read_rows

    engine, named = Engine.load(), " ".join(name)
    if named == "-" or named.lower().endswith((".txt", ".lrc")):
        (row,) = read_rows(named)
        if isinstance(row, LmerError):
            raise row
        analysis = engine.analyze(row.lyrics, row.title)
        heading, songs = (
            f"Like this lyric: {', '.join(analysis.top_moods)}",
            engine.similar(analysis, limit, explicit=not clean),
        )
    else:
        song = engine.song(named)
        heading = f"Like {song.artist} - {song.title}: {', '.join(song.top_moods)}"
        songs = engine.similar(song.id, limit, explicit=not clean)
    _show(heading, songs, export, as_json=as_json)


def journey(
    start: Annotated[str, typer.Argument(metavar="FROM", help='Such as "heartbroken".')],
    end: Annotated[str, typer.Argument(metavar="TO", help='Such as "ready to dance".')],
    steps: Annotated[int, typer.Option("--steps", "--limit", "-n", help="How many songs.")] = 10,
    clean: Clean = False,
    export: Export = None,
    as_json: AsJson = False,
) -> None:
    """Make a playlist that moves from one mood to another in even steps."""
    from lmer_engine import Engine

    path = Engine.load().journey(start, end, steps, explicit=not clean)
    _show(f"From {path.start} to {path.end}", path.songs, export, as_json=as_json)


def artist(
    name: Annotated[list[str], typer.Argument(metavar="NAME")],
    clean: Clean = False,
    export: Export = None,
    as_json: AsJson = False,
) -> None:
    """Say how an artist's songs feel."""
    from lmer_engine import Engine

    found = Engine.load().artist(" ".join(name), explicit=not clean)
    heading = f"{found.name}: {found.feeling} on average ({', '.join(found.top_moods)})"
    _show(heading, found.songs, export, as_json=as_json)


def _show(heading: str, songs: Sequence["Song"], export: Path | None, *, as_json: bool) -> None:
    from lmer_engine.library.export import songs_as_csv, songs_as_text
    from lmer_engine.masking import mask_slurs

    if export:
        save(export, (songs_as_csv if export.suffix.lower() == ".csv" else songs_as_text)(songs))
    (stderr if as_json else stdout).print(Text(mask_slurs(plain(heading)), "dim"))
    if as_json:
        for song in songs:
            typer.echo(song.model_dump_json())
        return
    table = Table.grid(Column(justify="right", style="dim"), Column(), padding=(0, 1))
    for number, song in enumerate(songs, 1):
        facts = f" ({song.year})" * bool(song.year) + " [explicit]" * song.explicit
        why = song.because or ", ".join(song.top_moods).capitalize()
        table.add_row(
            f"{number}.",
            Text.assemble(
                (mask_slurs(plain(f"{song.artist} - {song.title}")), "bold"),
                (f"{facts}  valence {song.valence:+.1f}, arousal {song.arousal:+.1f}", "dim"),
                f"\n{why}",
            ),
        )
    stdout.print(table)
