"""Smooth shapes and text on a Pillow image."""

import math
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw, ImageFont

from lmer_engine.charts.style import BACKGROUND, MUTED, TEXT_SIZE, Colour

Point = tuple[float, float]

# Pillow's shapes have jagged edges, so each is drawn this much larger and shrunk.
_ZOOM = 3


@dataclass(frozen=True)
class Chart:
    """A picture, and what it shows in words for people who cannot see it."""

    png: bytes
    alt: str


class Canvas:
    """An image being drawn on. Places are in pixels from the top left."""

    def __init__(self, image: Image.Image) -> None:
        self.image = image

    @classmethod
    def blank(cls, width: int, height: int) -> "Canvas":
        return cls(Image.new("RGB", (width, height), BACKGROUND))

    def copy(self) -> "Canvas":
        return Canvas(self.image.copy())

    def box(
        self,
        corners: tuple[Point, Point],
        colour: Colour,
        *,
        radius: float = 0,
        opacity: float = 1,
        outline: int = 0,
    ) -> None:
        """A rounded box between two opposite corners. Only its fill can be translucent."""
        with self._shape(corners, colour, margin=1) as (draw, places):
            xs, ys = zip(*places, strict=True)
            draw.rounded_rectangle(
                (min(xs), min(ys), max(xs), max(ys)),
                radius * _ZOOM,
                fill=round(255 * opacity),
                outline=255 if outline else None,
                width=outline * _ZOOM,
            )

    def dot(self, centre: Point, colour: Colour, radius: float) -> None:
        """A disc with a dark rim, which sets it off from whatever is beneath."""
        for paint, size in ((BACKGROUND, radius + 3), (colour, radius)):
            with self._shape([centre], paint, margin=size + 1) as (draw, places):
                draw.circle(places[0], size * _ZOOM, fill=255)

    def line(self, points: Sequence[Point], colour: Colour, width: int) -> None:
        with self._shape(points, colour, margin=width) as (draw, places):
            draw.line(places, fill=255, width=width * _ZOOM, joint="curve")

    def text(
        self,
        at: Point,
        text: str,
        colour: Colour = MUTED,
        *,
        align: float = 0.5,
        size: int = TEXT_SIZE,
    ) -> None:
        """ASCII text that starts (``align`` 0), is centred or ends (1) at a place."""
        mask = _lettering(text, size)
        corner = round(at[0] - mask.width * align), round(at[1] - mask.height / 2)
        self.image.paste(colour, corner, mask)

    def finish(self, alt: str) -> Chart:
        png = BytesIO()
        # On flat colours, run-length coding is as small as a full search and much faster.
        self.image.save(png, "PNG", compress_type=zlib.Z_RLE)
        return Chart(png.getvalue(), alt)

    @contextmanager
    def _shape(
        self, points: Sequence[Point], colour: Colour, margin: float
    ) -> Iterator[tuple[ImageDraw.ImageDraw, list[Point]]]:
        """Lend an enlarged mask and the points' places on it, then paint through it."""
        xs, ys = zip(*points, strict=True)
        left, top = math.floor(min(xs) - margin), math.floor(min(ys) - margin)
        width, height = math.ceil(max(xs) + margin) - left, math.ceil(max(ys) + margin) - top
        mask = Image.new("L", (width * _ZOOM, height * _ZOOM))
        yield ImageDraw.Draw(mask), [((x - left) * _ZOOM, (y - top) * _ZOOM) for x, y in points]
        self.image.paste(colour, (left, top), mask.reduce(_ZOOM))


def text_width(text: str) -> int:
    return _lettering(text, TEXT_SIZE).width


@lru_cache(maxsize=256)
def _lettering(text: str, size: int) -> Image.Image:
    # Pillow's own font, so the system needs none. Set large and shrunk, it is spaced evenly.
    font = ImageFont.load_default(size * _ZOOM)
    mask = Image.new("L", (math.ceil(font.getlength(text)) + 2 * _ZOOM, size * _ZOOM * 4 // 3))
    ImageDraw.Draw(mask).text((_ZOOM, size * _ZOOM), text, 255, font, "ls", stroke_width=1)
    return mask.reduce(_ZOOM)
