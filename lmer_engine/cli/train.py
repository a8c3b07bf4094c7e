"""``lmer train`` and ``lmer evaluate``."""

import logging
from pathlib import Path
from typing import Annotated

import typer

from lmer_engine.cli.analyze import Models
from lmer_engine.cli.output import AsJson, stderr, stdout, track
from lmer_engine.errors import LmerError
from lmer_engine.paths import SHIPPED_MODELS, data_dir

Data = Annotated[Path, typer.Option(metavar="DIR", help="The folder of research data.")]
USUAL_DATA = Path("../shared/data")


def train(
    data: Data = USUAL_DATA,
    out: Annotated[Path, typer.Option(metavar="DIR", help="Where the model goes.")] = Path(
        "models"
    ),
    stage: Annotated[
        list[str] | None,
        typer.Option(
            help="Rebuild only this, on the model in --out: lexicon, tagger, ngrams, encoder, "
            "heads or catalogue. May be repeated."
        ),
    ] = None,
) -> None:
    """Rebuild the model on the CPU with a fixed seed. Run it again to resume after a stop."""
    from lmer_engine.training.build import build

    logging.basicConfig(format="%(message)s")
    logging.getLogger("lmer_engine").setLevel(logging.INFO)
    try:
        build(data, out, data_dir() / "training", stage, track)
    except ModuleNotFoundError as error:
        raise LmerError(
            f'Training needs {error.name}. In a checkout, run: pip install ".[train]"'
        ) from error
    except OSError as error:
        raise LmerError(
            f"Training stopped: {error}. Fix that and run it again to resume."
        ) from error
    stderr.print(f"The model is in {out}.")


def evaluate(
    data: Data = USUAL_DATA, models: Models = SHIPPED_MODELS, as_json: AsJson = False
) -> None:
    """Measure the model on songs that it was not trained on."""
    from rich.table import Table

    from lmer_engine.training.evaluation import evaluate_model

    figures = evaluate_model(data, models, track)
    if as_json:
        typer.echo(figures.model_dump_json())
        return
    table = Table("Measure", "Figure", "Target", box=None)
    for figure in figures.root.values():
        table.add_row(figure.measure, f"{figure.value:g}", figure.target)
    stdout.print(table)
