"""The ``lmer`` command. Each subcommand imports what it needs only when it runs."""

import io
import sys

import typer

from lmer_engine.cli import analyze, find, learn, library_map, library_tag, song, study, train
from lmer_engine.cli.library import library
from lmer_engine.cli.output import plain, stderr
from lmer_engine.errors import LmerError

app = typer.Typer(
    help="How a song's words feel.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    # Typer's boxed help takes as long to import as all the rest.
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command()(analyze.analyze)
app.command(short_help="Count the features of Malheiro et al.")(analyze.features)
app.command()(find.find)
app.command()(song.song)
app.command()(find.similar)
app.command()(find.journey)
app.command()(find.artist)
app.add_typer(library, name="library")
library.command()(library_tag.tag)
library.command("map")(library_map.draw_map)
app.add_typer(song.fetched, name="fetched")
app.command(short_help="Refit the model on the bot's votes.")(learn.retrain)
app.add_typer(learn.model, name="model")
app.add_typer(learn.feedback, name="feedback")
app.command()(train.train)
app.command()(train.evaluate)
app.command(short_help="Reproduce the two papers, as an HTML report.")(study.study)


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # JSON is UTF-8, even in a pipe on Windows.
    try:
        app()
    except LmerError as error:
        stderr.print(plain(str(error)), style="red")
        sys.exit(1)
