"""Songs on Russell's plane: valence across, arousal up."""

from collections.abc import Sequence
from functools import cache

from lmer_engine.charts.canvas import Canvas, Chart, Point, text_width
from lmer_engine.charts.style import BACKGROUND, QUADRANT_COLOURS, WHITE, WIDTH
from lmer_engine.emotions import FEELINGS, SCALE, SIGNS, Quadrant
from lmer_engine.results import Analysis

_HEIGHT = 480
_SIDE = 18
_BAND = 52
_GAP = 2
_DIRECTIONS = {"more energy": (0, 1), "less energy": (0, -1), "darker": (-1, 0), "brighter": (1, 0)}


class Plane:
    """The four quadrants, ready for any number of songs, ranges and paths.

    >>> plane = Plane()
    >>> plane.path([(-3, -2), (0, 1), (3, 2)])
    >>> plane.song(3, 2)
    >>> plane.finish("From sad to happy.").png[:4]
    b'\\x89PNG'
    """

    def __init__(self, lit: Quadrant | None = None) -> None:
        self._canvas = _backdrop(lit).copy()

    def song(
        self, valence: float, arousal: float, radius: float = 13, tint: Quadrant | None = None
    ) -> None:
        self._canvas.dot(
            _place(valence, arousal), QUADRANT_COLOURS[tint] if tint else WHITE, radius
        )

    def numbered(self, valence: float, arousal: float, number: int) -> None:
        self.song(valence, arousal, radius=16)
        self._canvas.text(_place(valence, arousal), str(number), BACKGROUND, size=22)

    def range(self, valence: tuple[float, float], arousal: tuple[float, float]) -> None:
        corners = _place(valence[0], arousal[0]), _place(valence[1], arousal[1])
        self._canvas.box(corners, WHITE, radius=22, opacity=0.16, outline=2)
        _name_directions(self._canvas)  # again, so that the outline passes behind them

    def path(self, stops: Sequence[tuple[float, float]]) -> None:
        """Join (valence, arousal) pairs in order."""
        self._canvas.line([_place(*stop) for stop in stops], WHITE, width=4)

    def finish(self, alt: str) -> Chart:
        return self._canvas.finish(alt)


def plane_chart(analysis: Analysis) -> Chart:
    """The song as a dot, inside the box of its 80% ranges."""
    plane = Plane(lit=analysis.quadrant)
    plane.range(analysis.valence_range, analysis.arousal_range)
    plane.song(analysis.valence, analysis.arousal)
    return plane.finish(
        f"A map of feelings, with this song in the {analysis.feeling} quarter. "
        f"From -4 to +4, its brightness is {_span(analysis.valence, analysis.valence_range)}. "
        f"Its energy is {_span(analysis.arousal, analysis.arousal_range)}."
    )


def _span(value: float, ends: tuple[float, float]) -> str:
    return f"{value:+z.1f}, likely between {ends[0]:+z.1f} and {ends[1]:+z.1f}"


def _place(valence: float, arousal: float) -> Point:
    across, up = (max(-1, min(1, value / SCALE)) for value in (valence, arousal))
    return WIDTH / 2 + across * (WIDTH / 2 - _SIDE), _HEIGHT / 2 - up * (_HEIGHT / 2 - _BAND)


@cache
def _backdrop(lit: Quadrant | None) -> Canvas:
    canvas = Canvas.blank(WIDTH, _HEIGHT)
    for quadrant, (across, up) in SIGNS.items():
        colour = QUADRANT_COLOURS[quadrant]
        inner = WIDTH / 2 + across * _GAP, _HEIGHT / 2 - up * _GAP
        x, y = _place(across * SCALE, up * SCALE)
        canvas.box((inner, (x, y)), colour, radius=10, opacity=0.55 if quadrant == lit else 0.15)
        # Outside the plane, because clear songs land in its corners.
        canvas.text(((x + inner[0]) / 2, y - up * _BAND / 2), FEELINGS[quadrant], colour, size=30)
    _name_directions(canvas)
    return canvas


def _name_directions(canvas: Canvas) -> None:
    for word, (across, up) in _DIRECTIONS.items():
        x, y = _place(across * SCALE, up * SCALE)
        half_width, half_height = text_width(word) / 2 + 10, 18
        x, y = x - across * (half_width - 10), y + up * (half_height - 2)
        corners = (x - half_width, y - half_height), (x + half_width, y + half_height)
        canvas.box(corners, BACKGROUND, radius=10)
        canvas.text((x, y), word)
