"""``lmer find``, ``similar``, ``journey`` and ``artist``."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.text import Text

from lmer_engine.cli.output import (
    AsJson,
    check_suffix,
    counted,
    plain,
    save,
    shown_path,
    stderr,
    stdout,
)
from lmer_engine.cli.own_songs import own_songs, playable_files
from lmer_engine.errors import LmerError

if TYPE_CHECKING:
    from lmer_engine import Song

Limit = Annotated[int, typer.Option("--limit", "-n", help="How many songs.")]
Clean = Annotated[
    bool, typer.Option("--clean", help="Leave out songs with slurs or strong language.")
]
Library = Annotated[bool, typer.Option("--library", help="Only songs of your own library.")]
M3u = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Save a playlist of your audio files. Implies --library."),
]
Export = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Also save the list, as .csv or .txt.")
]


def find(
    request: Annotated[
        list[str],
        typer.Argument(metavar="REQUEST", help='Such as "rainy Sunday, nothing too sad".'),
    ],
    limit: Limit = 10,
    clean: Clean = False,
    library: Library = False,
    m3u: M3u = None,
    export: Export = None,
    as_json: AsJson = False,
) -> None:
    """Find songs for a mood, an activity or a situation."""
    listing = _Listing(m3u, export, library=library, as_json=as_json)
    page = listing.engine.search(
        " ".join(request), limit, explicit=not clean, library=listing.library
    )
    listing.give(f"Understood: {page.understood}", page.songs, asked=limit)


def similar(
    name: Annotated[
        list[str],
        typer.Argument(metavar="NAME", help='Such as "Artist - Title", or a file with a lyric.'),
    ],
    limit: Limit = 10,
    clean: Clean = False,
    library: Library = False,
    m3u: M3u = None,
    export: Export = None,
    as_json: AsJson = False,
) -> None:
    """Find songs whose words feel like a song's."""
    from lmer_engine import Analysis
    from lmer_engine.files import read_rows

    listing = _Listing(m3u, export, library=library, as_json=as_json)
    engine, named = listing.engine, " ".join(name)
    example: Analysis | str
    if named == "-" or named.lower().endswith((".txt", ".lrc")):
        (row,) = read_rows(named)
        if isinstance(row, LmerError):
            raise row
        example = engine.analyze(row.lyrics, row.title)
        heading = f"Like this lyric: {', '.join(example.top_moods)}"
    else:
        song = engine.song(named)
        example = song.id
        heading = f"Like {song.artist} - {song.title}: {', '.join(song.top_moods)}"
    songs = engine.similar(example, limit, explicit=not clean, library=listing.library)
    listing.give(heading, songs, asked=limit)


def journey(
    start: Annotated[str, typer.Argument(metavar="FROM", help='Such as "heartbroken".')],
    end: Annotated[str, typer.Argument(metavar="TO", help='Such as "ready to dance".')],
    steps: Annotated[int, typer.Option("--steps", "--limit", "-n", help="How many songs.")] = 10,
    clean: Clean = False,
    library: Library = False,
    m3u: M3u = None,
    export: Export = None,
    as_json: AsJson = False,
) -> None:
    """Make a playlist that moves evenly from one mood to another."""
    listing = _Listing(m3u, export, library=library, as_json=as_json)
    path = listing.engine.journey(start, end, steps, explicit=not clean, library=listing.library)
    listing.give(f"From {path.start} to {path.end}", path.songs, asked=steps)


def artist(
    name: Annotated[list[str], typer.Argument(metavar="NAME")],
    clean: Clean = False,
    library: Library = False,
    m3u: M3u = None,
    export: Export = None,
    as_json: AsJson = False,
) -> None:
    """Say how an artist's songs feel."""
    listing = _Listing(m3u, export, library=library, as_json=as_json)
    found = listing.engine.artist(" ".join(name), explicit=not clean, library=listing.library)
    heading = f"{found.name}: {found.feeling} on average ({', '.join(found.top_moods)})"
    listing.give(heading, found.songs)


class _Listing:
    """Which songs a list may draw on, and where it goes."""

    def __init__(
        self, m3u: Path | None, export: Path | None, *, library: bool, as_json: bool
    ) -> None:
        from lmer_engine import Engine

        if m3u:
            check_suffix(m3u, "The playlist is an M3U file", ".m3u", ".m3u8")
        if export:
            check_suffix(export, "A list is saved as CSV or text", ".csv", ".txt")
        self._m3u, self._export, self._as_json = m3u, export, as_json
        self.engine = Engine.load()
        self._files = playable_files(self.engine) if m3u else {}
        if library and not m3u:
            own_songs(self.engine)
        self.library = frozenset(self._files) or library

    def give(self, heading: str, songs: Sequence["Song"], asked: int = 0) -> None:
        from lmer_engine.library.export import files_as_m3u, songs_as_csv, songs_as_text

        if not songs:
            raise LmerError("There are no other songs to choose from. Add some to the library.")
        if self._export:
            as_file = songs_as_csv if self._export.suffix.lower() == ".csv" else songs_as_text
            save(self._export, as_file(songs))
        if self._m3u:
            save(self._m3u, files_as_m3u([self._files[song.id] for song in songs], self._m3u))
        _show(heading, songs, as_json=self._as_json)
        if self._m3u:
            short = f" You asked for {asked}, but no more fit." * (len(songs) < asked)
            stderr.print(f"Saved {counted(len(songs), 'song')} in {shown_path(self._m3u)}.{short}")


def _show(heading: str, songs: Sequence["Song"], *, as_json: bool) -> None:
    from rich.table import Column, Table

    from lmer_engine.masking import mask_slurs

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
