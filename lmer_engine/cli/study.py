"""``lmer study``."""

from pathlib import Path
from typing import Annotated

import typer

from lmer_engine.cli.output import AsJson, stdout, track
from lmer_engine.errors import LmerError


def study(
    data: Annotated[
        Path,
        typer.Argument(
            help="A .jsonl or .csv with lyrics and quadrant, and maybe title, valence and arousal."
        ),
    ],
    out: Annotated[Path, typer.Option(help="The folder for the report.")] = Path("study-report"),
    quick: Annotated[
        bool, typer.Option("--quick", help="Only the quadrants, once, with a small grid.")
    ] = False,
    validate: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Also train on DATA and test on this file.")
    ] = None,
    lexicons: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Use the paper's word lists in this folder.")
    ] = None,
    moods: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Also run Ogino's experiment on this file's moods."),
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, help="Folds to run at once.", show_default="one a core")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Reproduce the two papers on labelled songs, as an HTML report and CSVs.

    A stopped run resumes where it left off.
    """
    from rich.table import Column, Table

    from lmer_engine.paths import data_dir

    try:
        from lmer_engine.study.run import FULL, QUICK, run_study
        from lmer_engine.study.runner import Runner
    except ModuleNotFoundError as error:
        raise LmerError(
            f"The study needs {error.name}. Install lmer's study extra: pip install '.[study]'."
        ) from error

    results, headline = run_study(
        data,
        out,
        QUICK if quick else FULL,
        Runner(data_dir() / "study-cache", jobs or -1, track),
        validation=validate,
        lexicons=lexicons,
        moods=moods,
    )
    if as_json:
        typer.echo(results.model_dump_json())
        return
    first, *scores = headline.columns
    table = Table(first, *(Column(name, justify="right") for name in scores), box=None)
    for row in headline.rows:
        table.add_row(*map(str, row))
    stdout.print(table)
    typer.echo(f"\nScores are macro F1 unless marked. The full report is {results.report}")
