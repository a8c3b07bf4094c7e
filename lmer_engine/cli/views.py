"""Readings and features, laid out for a terminal."""

from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING

from rich.columns import Columns
from rich.table import Table
from rich.text import Text

from lmer_engine.cli.output import plain, stdout
from lmer_engine.emotions import FEELINGS
from lmer_engine.masking import mask_slurs
from lmer_engine.results import Analysis

if TYPE_CHECKING:
    from lmer_engine.features.paper import PaperFeatures

COMMONEST_NGRAMS = 12


def show_analysis(analysis: Analysis, heading: str) -> None:
    chances = analysis.probabilities
    verdict = f"{analysis.feeling.capitalize()} ({analysis.quadrant})"
    verdict += f", {min(chances[analysis.quadrant], 0.99):.0%} sure"
    if rival := analysis.close_call:
        verdict += f". A close call with {FEELINGS[rival]} ({chances[rival]:.0%})"
    why = analysis.explanation
    rows = {
        "Valence": [_with_range(analysis.valence, analysis.valence_range)],
        "Arousal": [_with_range(analysis.arousal, analysis.arousal_range)],
        "Moods": [", ".join(analysis.top_moods)],
        "Arc": [analysis.arc or ""],
        "Rules": [rule.text for rule in why.rules],
        "Words": [", ".join(why.words)],
        "Lines": [f"“{line.text}”" for line in why.lines],
        "Sections": [
            f"{part.kind:<11} valence {part.valence:+.1f}  arousal {part.arousal:+.1f}  {part.mood}"
            for part in analysis.sections
            if len(analysis.sections) > 1
        ],
    }
    table = Table.grid(padding=(0, 2))
    for name, lines in rows.items():
        if any(lines):
            table.add_row(Text(name, "dim"), Text(mask_slurs("\n".join(map(plain, lines)))))
    stdout.print(Text(heading, "dim"), Text(verdict, "bold"), table, "", sep="\n")


def _with_range(value: float, span: tuple[float, float]) -> str:
    return f"{value:+.1f}  (80% range {span[0]:+.1f} to {span[1]:+.1f})"


def show_features(features: "PaperFeatures", heading: str) -> None:
    counts = Counter(
        {
            name.rpartition(":")[2]: count
            for name, count in features.content.items()
            if name.startswith("count:words_nostop_")
        }
    )
    groups: dict[str, Mapping[str, float | None]] = {
        f"Content (the commonest n-grams; --json has all {len(features.content):,} features)": dict(
            counts.most_common(COMMONEST_NGRAMS)
        ),
        "Style": features.style,
        "Structure": features.structure,
        "Semantic": features.semantic,
    }
    stdout.print(heading, style="dim")
    for group, values in groups.items():
        stdout.print(group, style="bold")
        cells = [
            Text(f"{name} {'unknown' if value is None else f'{value:.3g}'}")
            for name, value in values.items()
        ]
        stdout.print(Columns(cells, equal=True, padding=(0, 2)), "")
