"""How a song moves: valence and arousal from its first section to its last."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from statistics import fmean

from lmer_engine.charts.canvas import Canvas, Chart, text_width
from lmer_engine.charts.style import MUTED, PANEL, QUADRANT_COLOURS, WHITE, WIDTH
from lmer_engine.emotions import FEELINGS, SCALE, quadrant_at
from lmer_engine.results import Analysis, SectionReading

_HEIGHT = 440
_LEFT, _RIGHT = 104, WIDTH - 14
_PANEL_HEIGHT = 184
# Each panel's middle, and the words for its top and its bottom.
_PANELS = ((106, "bright", "dark"), (302, "intense", "quiet"))
_LABELS_AT = 416
_MOST_STOPS = 24


def arc_chart(analysis: Analysis) -> Chart:
    """One dot per section, in its quadrant's colour. Very many sections are averaged in runs."""
    stops = _stops(analysis.sections)
    step = (_RIGHT - _LEFT) / len(stops)
    xs = [_LEFT + step * (index + 0.5) for index in range(len(stops))]
    canvas = _backdrop().copy()
    for axis, (middle, _, _) in enumerate(_PANELS):
        ys = [middle - stop[axis] / SCALE * (_PANEL_HEIGHT / 2 - 8) for stop in stops]
        points = list(zip(xs, ys, strict=True))
        canvas.line(points, WHITE, width=4)
        for point, stop in zip(points, stops, strict=True):
            canvas.dot(point, QUADRANT_COLOURS[quadrant_at(*stop)], radius=min(11, step / 3))
    _label(canvas, [section.kind for section in analysis.sections], xs, step)
    return canvas.finish(_describe(analysis.sections, stops))


def _stops(sections: Sequence[SectionReading]) -> list[tuple[float, float]]:
    count = min(len(sections), _MOST_STOPS)
    cuts = [index * len(sections) // count for index in range(count + 1)]
    runs = [sections[start:end] for start, end in pairwise(cuts)]
    return [(fmean(s.valence for s in run), fmean(s.arousal for s in run)) for run in runs]


def _label(canvas: Canvas, kinds: list[str], xs: list[float], step: float) -> None:
    """Name the sections in full, else by initial, else only the ends: whichever fits."""
    if len(kinds) == len(xs):
        for names in (kinds, [kind[0].upper() for kind in kinds]):
            widths = [text_width(name) for name in names]
            if all((left + right) / 2 + 6 <= step for left, right in pairwise(widths)):
                for x, name in zip(xs, names, strict=True):
                    canvas.text((x, _LABELS_AT), name)
                return
    canvas.text((_LEFT, _LABELS_AT), "start", align=0)
    canvas.text((_RIGHT, _LABELS_AT), "end", align=1)


def _describe(sections: Sequence[SectionReading], stops: list[tuple[float, float]]) -> str:
    feelings = [FEELINGS[quadrant_at(*stop)] for stop in stops]
    turns = [feelings[0], *(now for before, now in pairwise(feelings) if now != before)]
    course = f"{turns[0]} throughout" if len(turns) == 1 else ", then ".join(turns)
    extent = "one section" if len(sections) == 1 else f"{len(sections):,} sections"
    return f"A chart of the song's brightness and energy over its {extent}. It is {course}."


@cache
def _backdrop() -> Canvas:
    canvas = Canvas.blank(WIDTH, _HEIGHT)
    for middle, high, low in _PANELS:
        top, bottom = middle - _PANEL_HEIGHT / 2, middle + _PANEL_HEIGHT / 2
        canvas.box(((_LEFT, top), (_RIGHT, bottom)), PANEL, radius=10)
        canvas.box(((_LEFT, middle - 1), (_RIGHT, middle + 1)), MUTED, opacity=0.35)
        canvas.text((_LEFT - 10, top + 32), high, align=1)
        canvas.text((_LEFT - 10, bottom - 32), low, align=1)
    return canvas
