"""The charts' colours and type size."""

from lmer_engine.emotions import Quadrant

Colour = tuple[int, int, int]

BACKGROUND: Colour = (24, 26, 32)
PANEL: Colour = (37, 40, 49)
MUTED: Colour = (170, 176, 190)
WHITE: Colour = (255, 255, 255)

QUADRANT_COLOURS: dict[Quadrant, Colour] = {
    "Q1": (250, 196, 60),
    "Q2": (248, 108, 100),
    "Q3": (108, 156, 255),
    "Q4": (84, 208, 160),
}

# A phone shows a chart at about half size, which makes this type 12 points.
WIDTH = 640
TEXT_SIZE = 25
