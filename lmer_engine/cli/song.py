"""``lmer song``, and ``lmer fetched`` for the songs that it brings from LRCLIB."""

from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Table
from rich.text import Text

from lmer_engine.cli.output import AsJson, counted, plain, stderr, stdout
from lmer_engine.emotions import everyday

if TYPE_CHECKING:
    from lmer_engine import CommunityReading

fetched = typer.Typer(help="Review the songs fetched from LRCLIB.", no_args_is_help=True)

Ids = Annotated[
    list[str], typer.Argument(metavar="ID...", help="From `lmer fetched list`.", show_default=False)
]


def song(
    name: Annotated[
        list[str],
        typer.Argument(metavar="NAME", help='Such as "Artist - Title".', show_default=False),
    ],
    as_json: AsJson = False,
) -> None:
    """Say how a song feels, by its name. One that is not known is fetched from LRCLIB."""
    from lmer_engine import Engine
    from lmer_engine.masking import mask_slurs

    found = Engine.load().song(" ".join(name))
    if as_json:
        typer.echo(found.model_dump_json(exclude={"because"}))
        return
    rows = {
        "Valence": f"{found.valence:+.1f}",
        "Arousal": f"{found.arousal:+.1f}",
        "Moods": ", ".join(found.top_moods),
        "Words": ", ".join(found.words),
        "Genres": ", ".join(found.genres),
        "Community": _in_words(found.community) if found.community else "",
    }
    table = Table.grid(padding=(0, 2))
    for label, value in rows.items():
        if value:
            table.add_row(Text(label, "dim"), value)
    heading = f"{found.artist} - {found.title}" + (f" ({found.year})" if found.year else "")
    verdict = f"{found.feeling.capitalize()} ({found.quadrant})"
    stdout.print(Text(mask_slurs(plain(heading)), "dim"), Text(verdict, "bold"), table, sep="\n")


def _in_words(votes: "CommunityReading") -> str:
    place = {"valence": votes.valence, "arousal": votes.arousal}
    support = f"{votes.share:.0%} of the vote from {counted(votes.voters, 'voter')}"
    lines = (
        f"{votes.feeling.capitalize()} ({votes.quadrant}), with {support}",
        ", ".join(f"{axis} {value:+.1f}" for axis, value in place.items() if value is not None),
        ", ".join(map(everyday, votes.moods)),
    )
    return "\n".join(filter(None, lines))


@fetched.command("list")
def list_fetched(as_json: AsJson = False) -> None:
    """Show each fetched song, and whether it is approved."""
    from lmer_engine.library.store import SongStore

    songs = SongStore().listing()
    if not songs:
        stderr.print("No song has been fetched yet. `lmer song NAME` fetches one.")
    elif as_json:
        typer.echo("\n".join(kept.model_dump_json() for kept in songs))
    else:
        table = Table("Id", "Song", "State", "LRCLIB id", box=None, pad_edge=False)
        table.columns[0].no_wrap = True
        for kept in songs:
            name = plain(f"{kept.artist} - {kept.title}") + (" (explicit)" if kept.explicit else "")
            table.add_row(kept.id, name, kept.state, kept.origin)
        stdout.print(table)


@fetched.command()
def approve(ids: Ids) -> None:
    """Let songs appear in searches and autocomplete. A running bot notices at once."""
    from lmer_engine.library.store import SongStore

    SongStore().approve(ids)
    stderr.print(f"Approved {len(set(ids))}.")


@fetched.command()
def remove(ids: Ids) -> None:
    """Forget songs. Asking for one by name fetches it afresh, unapproved."""
    from lmer_engine.library.store import SongStore

    SongStore().remove(ids)
    stderr.print(f"Removed {len(set(ids))}.")
