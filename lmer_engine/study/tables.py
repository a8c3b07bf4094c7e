"""The experiments' results, laid out as the paper's tables 3 to 12."""

from collections.abc import Iterator, Mapping

from lmer_engine.emotions import QUADRANTS
from lmer_engine.study.exhibits import Cell, Exhibit
from lmer_engine.study.experiments import PROTOCOLS, Experiment
from lmer_engine.study.fitting.selection import ADDITIONS, GROUPS
from lmer_engine.study.paper_figures import MALHEIRO
from lmer_engine.study.plots import protocol_plot

COMBINED = (*GROUPS, "all")
TITLES: dict[str, str] = {
    "quadrant": "Quadrants",
    "hemisphere": "Arousal hemispheres",
    "meridian": "Valence meridians",
    "valence": "Valence regression (R²)",
    "arousal": "Arousal regression (R²)",
    "quadrant_from_regression": "Quadrants from regression",
    **{quadrant: f"{quadrant} against the rest" for quadrant in map(str, QUADRANTS)},
}
# By feature set, combined, and as baseline plus new features.
TABLE_NUMBERS = {"quadrant": (3, 4, 10), "hemisphere": (5, 6, 11), "meridian": (7, 8, 12)}

_SCORES = ("Paper", "Published", "Nested")
_COLUMNS = ("Model", "Ranked", "Selected", *_SCORES)
_SIZES = "Ranked and Selected count the features, under the published protocol."


def headline(experiments: Mapping[str, Experiment]) -> Exhibit:
    lines = [("Quadrants, content alone", experiments["quadrant"].figures("content"))]
    lines += [(TITLES[name], experiment.figures("all")) for name, experiment in experiments.items()]
    return Exhibit(
        "headline",
        "Headline figures",
        "Macro F1 unless marked, with all features. Paper is what Malheiro et al. report on their "
        "180 songs. Published selects features and tunes on all the songs before cross-validating, "
        "as the paper appears to. Nested does both inside each training fold, and is the figure to "
        "expect on new songs like these.",
        ("Experiment", *_SCORES),
        [(title, figures.paper, figures.published, figures.nested) for title, figures in lines],
        protocol_plot({title: figures for title, figures in lines if "R²" not in title}),
    )


def experiment_tables(experiments: Mapping[str, Experiment]) -> Iterator[Exhibit]:
    for name, experiment in experiments.items():
        if name in TABLE_NUMBERS:
            yield from _classification(experiment)
        elif name not in QUADRANTS:
            rows = [(model, *_scores(experiment, model)) for model in COMBINED]
            note = "SVMs with an RBF kernel. The signs of the two predictions give the quadrant."
            yield Exhibit(name, f"{TITLES[name]}, section 4.1", note, ("Model", *_SCORES), rows)
    if against := [experiment for name, experiment in experiments.items() if name in QUADRANTS]:
        yield Exhibit(
            "one_against_rest",
            "One quadrant against the rest, table 9",
            f"Each quadrant's songs against as many drawn evenly from the other three. {_SIZES}",
            ("Quadrant", *_COLUMNS[1:]),
            [(experiment.name, *_row(experiment, "all")[1:]) for experiment in against],
        )


def validation_table(scores: Mapping[str, float], tested: int, left_out: int) -> Exhibit:
    return Exhibit(
        "validation",
        "Validation, section 4.2.1",
        f"Quadrants, trained on all the study's songs and tested on {tested} others. "
        f"Songs left out for being in both files: {left_out}.",
        ("Model", "Paper", "Macro F1"),
        [(model, MALHEIRO["validation"].get(model), value) for model, value in scores.items()],
    )


def _classification(experiment: Experiment) -> Iterator[Exhibit]:
    name, title = experiment.name, TITLES[experiment.name]
    by_set, combined, added = TABLE_NUMBERS[name]
    singles = [model for model in experiment.choices if model not in (*COMBINED, *ADDITIONS)]
    for suffix, heading, models, against in (
        ("by_set", f"by feature set, table {by_set}", singles, "count:words_1"),
        ("combined", f"combined, table {combined}", COMBINED, "all"),
        ("added", f"with new features added, table {added}", ["content", *ADDITIONS], "content"),
    ):
        yield Exhibit(
            f"{name}_{suffix}",
            f"{title} {heading}",
            f"{_SIZES} Each p compares the row with '{against}' by Wilcoxon's rank-sum test over "
            "the folds. Folds share songs, so p is smaller than it should be.",
            (*_COLUMNS, *(f"p, {protocol}" for protocol in PROTOCOLS)),
            [(*_row(experiment, model), *_tests(experiment, model, against)) for model in models],
        )


def _row(experiment: Experiment, model: str) -> tuple[Cell, ...]:
    choice = experiment.choices[model]
    return model, choice.offered, len(choice.columns), *_scores(experiment, model)


def _scores(experiment: Experiment, model: str) -> tuple[Cell, ...]:
    figures = experiment.figures(model)
    return figures.paper, figures.published, figures.nested


def _tests(experiment: Experiment, model: str, against: str) -> list[Cell]:
    return [
        None if model == against else float(f"{experiment.p_value(model, against, protocol):.2g}")
        for protocol in PROTOCOLS
    ]
