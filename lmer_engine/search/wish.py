"""What a request asks for, and how well each song fits it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from lmer_engine.emotions import MOODS, SCALE, SIGNS, everyday
from lmer_engine.library.songs import SongTable
from lmer_engine.model.scores import Floats, sigmoid

Nudge = Literal["calmer", "more energetic", "brighter", "darker"]

NUDGES: dict[Nudge, tuple[int, int]] = {
    "calmer": (0, -1),
    "more energetic": (0, 1),
    "brighter": (1, 0),
    "darker": (-1, 0),
}
NUDGE_STEP = 1.25

# What each part of a fit is worth. Being in the wanted quadrant is worth 1.
ANY_MOOD = 1.0
EVERY_MOOD = 1.0
BLEND = 1.5
AVOIDED = 3.0
# A song needs the quadrant or a wanted mood to reach this.
ENOUGH = 0.7
# The cost of a song's distance from the wanted point, when that is a guess and when it is meant.
LOOSE, TIGHT = 0.05, 0.6
NAMED_FROM = 0.4


def _no_moods() -> Floats:
    return np.zeros(len(MOODS))


@dataclass(frozen=True, eq=False)
class Wish:
    point: Floats
    quadrants: Floats
    moods: Floats
    """The chance that each mood is wanted, and in ``avoided``, that it is ruled out."""
    avoided: Floats = field(default_factory=_no_moods)
    blend: tuple[Floats, ...] = ()
    """Groups of moods, when a song should have something of each: "sad but hopeful"."""
    pull: float = LOOSE
    degree: str = ""

    def fit(self, songs: SongTable) -> Floats:
        # Squared, so that one sure mood or quadrant is worth more than several faint ones.
        wanted, quadrants = self.moods**2, self.quadrants**2
        groups = np.column_stack([wanted / wanted.max(), self.avoided, *self.blend])
        held, unwanted, *parts = (songs.moods @ groups.astype(np.float32)).T
        fit: Floats = (
            songs.probabilities @ (quadrants / quadrants.max())
            + ANY_MOOD * np.tanh(1.5 * held)
            + EVERY_MOOD * held * wanted.max() / wanted.sum()
            - AVOIDED * unwanted
            - self.pull * np.hypot(*(songs.points - self.point).T)
        )
        return fit + BLEND * np.min(parts, axis=0).clip(max=0.7) if parts else fit

    @property
    def least_fit(self) -> float:
        """Below this, a song is not what was asked for."""
        return ENOUGH - 3 * self.pull

    def moved_to(self, point: Floats) -> "Wish":
        """The same moods, as far as they can be had at another place on the plane."""
        return replace(self, point=point, quadrants=quadrant_shares(point), pull=TIGHT)

    def named_moods(self) -> list[str]:
        strongest = np.argsort(-self.moods, kind="stable")[:3]
        shown = strongest[self.moods[strongest] >= 0.55 * self.moods.max()]
        return [everyday(MOODS[mood]) for mood in shown]

    def describe(self) -> str:
        """Such as "a bit sad, lonely · not angry"."""
        wanted = f"{self.degree} {', '.join(self.named_moods())}".strip()
        strongest = np.argsort(-self.avoided, kind="stable")[:3]
        avoided = [everyday(MOODS[mood]) for mood in strongest if self.avoided[mood] >= NAMED_FROM]
        return f"{wanted} · not {' or '.join(avoided)}" if avoided else wanted


def quadrant_shares(point: Floats) -> Floats:
    """How far a point belongs to each quadrant. Near an axis, it belongs to both sides."""
    shares: Floats = sigmoid(2 * np.array([*SIGNS.values()]) * point).prod(axis=1)
    return shares


def nudged(point: Floats, nudges: Sequence[Nudge]) -> Floats:
    steps = sum((np.array(NUDGES[nudge]) for nudge in nudges), start=np.zeros(2))
    return np.clip(point + NUDGE_STEP * steps, -SCALE, SCALE)


def between(one: Wish, other: Wish, share: float) -> Wish:
    """The wish that lies ``share`` of the way from one to the other."""
    return Wish(
        point=one.point + share * (other.point - one.point),
        quadrants=one.quadrants + share * (other.quadrants - one.quadrants),
        moods=one.moods + share * (other.moods - one.moods),
        avoided=one.avoided + share * (other.avoided - one.avoided),
    )
