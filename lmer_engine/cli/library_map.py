"""``lmer library map``."""

from pathlib import Path
from typing import Annotated

import typer

from lmer_engine.cli.output import check_suffix, counted, save, shown_path, stderr
from lmer_engine.cli.own_songs import own_songs


def draw_map(
    out: Annotated[
        Path, typer.Option("--out", "-o", metavar="FILE", help="Where the page goes.")
    ] = Path("library-map.html"),
) -> None:
    """Save a web page that maps your songs. It has a search, and works offline."""
    from lmer_engine import Engine
    from lmer_engine.library.map import map_page

    check_suffix(out, "The map is a web page", ".html", ".htm")
    songs = own_songs(Engine.load())
    save(out, map_page(songs))
    stderr.print(f"Saved {counted(len(songs), 'song')} in {shown_path(out)}. Open it in a browser.")
