"""What votes have taught: each model version's scores, and one listener's taste."""

from collections.abc import Sequence

from lmer_engine.charts.canvas import Canvas, Chart
from lmer_engine.charts.plane import Plane
from lmer_engine.charts.style import MUTED, PANEL, QUADRANT_COLOURS, WHITE, WIDTH, Colour
from lmer_engine.results import ModelVersion, Taste

_TOP, _ROW, _GAP = 56, 78, 8
_LEFT, _RIGHT = 170, WIDTH - 84
_LABELS, _VOTES = QUADRANT_COLOURS["Q3"], QUADRANT_COLOURS["Q4"]


def taste_chart(taste: Taste) -> Chart:
    """A line from the plane's middle to where this listener feels a song that lies there."""
    plane = Plane()
    plane.path([(0, 0), (taste.valence, taste.arousal)])
    plane.song(0, 0, radius=7)
    plane.song(taste.valence, taste.arousal)
    return plane.finish(
        f"A map of feelings, with your shift from the middle: brightness {taste.valence:+z.1f} "
        f"and energy {taste.arousal:+z.1f}, on scales from -4 to +4."
    )


def versions_chart(versions: Sequence[ModelVersion]) -> Chart:
    """A row for each version, with a bar from 0 to 100 for each of its scores."""
    canvas = Canvas.blank(WIDTH, _TOP + len(versions) * (_ROW + _GAP))
    canvas.text((_LEFT, _TOP / 2), "training songs", _LABELS, align=0)
    if any(version.held_out_score is not None for version in versions):
        canvas.text((_LEFT + 210, _TOP / 2), "unseen votes", _VOTES, align=0)
    for at, version in enumerate(versions):
        top = _TOP + at * (_ROW + _GAP)
        upper, lower = top + _ROW * 0.29, top + _ROW * 0.71
        canvas.box(((_GAP, top), (WIDTH - _GAP, top + _ROW)), PANEL, radius=10)
        ink = WHITE if version.serving else MUTED
        canvas.text((2 * _GAP, upper), _name(version), ink, align=0)
        canvas.text((2 * _GAP, lower), _fate(version), ink, align=0)
        _bar(canvas, upper, version.reference_score, _LABELS, lit=version.serving)
        _bar(canvas, lower, version.held_out_score, _VOTES, lit=version.serving)
        if version.rival_score is not None:
            x = _across(version.rival_score)
            canvas.line([(x, lower - 15), (x, lower + 15)], WHITE, width=4)
    return canvas.finish(f"A chart of model versions. {' '.join(map(_describe, versions))}")


def _bar(canvas: Canvas, y: float, score: float | None, colour: Colour, *, lit: bool) -> None:
    if score is not None:
        corners = (_LEFT, y - 10), (_across(score), y + 10)
        canvas.box(corners, colour, radius=4, opacity=1 if lit else 0.5)
        canvas.text((WIDTH - 2 * _GAP, y), f"{score:.1f}", colour, align=1)


def _across(score: float) -> float:
    return _LEFT + (_RIGHT - _LEFT) * score / 100


def _name(version: ModelVersion) -> str:
    return f"version {version.number}" if version.number else "original"


def _fate(version: ModelVersion) -> str:
    return "in use" if version.serving else "retired" if version.promoted else "not used"


def _describe(version: ModelVersion) -> str:
    scores = {
        "on the training songs": version.reference_score,
        "on unseen votes": version.held_out_score,
        "to beat": version.rival_score,
    }
    known = (f", {score:.1f} {name}" for name, score in scores.items() if score is not None)
    return f"{_name(version).capitalize()}: {_fate(version)}{''.join(known)}."
