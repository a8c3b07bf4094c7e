"""``lmer analyze`` and ``lmer features``."""

import sys
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from lmer_engine.cli.output import AsJson, save
from lmer_engine.errors import LmerError
from lmer_engine.paths import SHIPPED_MODELS

Files = Annotated[
    list[str],
    typer.Argument(
        metavar="FILE...",
        help="A lyric, - for standard input, or a .csv or .jsonl with a lyrics column.",
        show_default=False,
    ),
]
Title = Annotated[str | None, typer.Option(help="The song's title, where a table gives none.")]
Models = Annotated[
    Path,
    typer.Option(metavar="DIR", help="A folder that `lmer train` built.", show_default="shipped"),
]


def analyze(
    files: Files,
    title: Title = None,
    chart: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save a PNG of how the song moves.")
    ] = None,
    models: Models = SHIPPED_MODELS,
    as_json: AsJson = False,
) -> None:
    """Say how lyrics feel, and why."""
    from lmer_engine import Analysis, Engine
    from lmer_engine.cli.batch import run_over
    from lmer_engine.cli.views import show_analysis
    from lmer_engine.files import Row
    from lmer_engine.files.tables import TABLE_SUFFIXES

    if chart and (len(files) > 1 or Path(files[0]).suffix.lower() in TABLE_SUFFIXES):
        raise LmerError("--chart draws one song. Give it one lyric file, not several or a table.")
    if chart and chart.suffix.lower() != ".png":
        raise LmerError(f"The chart is a PNG picture, so {chart} should end in .png.")
    engine = Engine.load(models)

    def read(row: Row) -> Analysis:
        analysis = engine.analyze(row.lyrics, row.title)
        if chart:
            from lmer_engine.charts import arc_chart

            save(chart, arc_chart(analysis).png)
        return analysis

    run_over(files, read, show_analysis, title=title, as_json=as_json)


def features(
    files: Files, title: Title = None, models: Models = SHIPPED_MODELS, as_json: AsJson = False
) -> None:
    """Count the content, style, structure and semantic features of Malheiro et al."""
    _import_nltk_alone()
    from lmer_engine.cli.batch import run_over
    from lmer_engine.cli.views import show_features
    from lmer_engine.features.paper import paper_features
    from lmer_engine.lyrics import read_lyric

    run_over(
        files,
        lambda row: paper_features(read_lyric(row.lyrics, row.title), models),
        show_features,
        title=title,
        as_json=as_json,
    )


def _import_nltk_alone() -> None:
    """NLTK spends two seconds importing these if it can, for parts that are not used here."""
    hidden = {"scipy", "sklearn"} - sys.modules.keys()
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module("nltk")
    finally:
        for name in hidden:
            del sys.modules[name]
