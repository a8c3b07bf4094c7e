"""Which features separate the classes when they act alone (section 4.4, tables 13 to 19)."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np
from sklearn.neighbors import KernelDensity

from lmer_engine.emotions import QUADRANTS
from lmer_engine.study.exhibits import Cell, Exhibit
from lmer_engine.study.fitting import Array
from lmer_engine.study.fitting.relieff import relieff, unit_range
from lmer_engine.study.plots import density_plots

RANKED, SHOWN = 20, 5
LEAST_SUPPORT, MOST_PER_QUADRANT = 30, 10

# Each of tables 13 to 18 sets some quadrants against others.
CONTRASTS = {
    13: ("arousal", ("Q1", "Q2"), ("Q3", "Q4")),
    14: ("valence", ("Q1", "Q4"), ("Q2", "Q3")),
    15: ("arousal when valence is positive", ("Q1",), ("Q4",)),
    16: ("arousal when valence is negative", ("Q2",), ("Q3",)),
    17: ("valence when arousal is positive", ("Q1",), ("Q2",)),
    18: ("valence when arousal is negative", ("Q4",), ("Q3",)),
}


@dataclass(frozen=True)
class Densities:
    """One feature's density in two classes, on an even grid. The measures are percentages."""

    grid: Array
    first: Array
    second: Array

    @staticmethod
    def estimate(first: Array, second: Array) -> "Densities":
        """Epanechnikov's kernel ends, unlike a Gaussian, so each density has a finite support."""
        both = np.concatenate([first, second])
        # Silverman's rule, with a floor for a class whose songs all have the same value.
        floor = both.std() / 10 or 1
        widths = [2.34 * max(side.std(), floor) * len(side) ** -0.2 for side in (first, second)]
        grid = np.linspace(both.min() - max(widths), both.max() + max(widths), 2000)
        kernels = (
            KernelDensity(kernel="epanechnikov", bandwidth=width).fit(side[:, None])
            for side, width in zip((first, second), widths, strict=True)
        )
        # Where the true density is zero, rounding leaves a trace.
        curves = [np.exp(kernel.score_samples(grid[:, None])) for kernel in kernels]
        return Densities(grid, *(np.where(c > c.max() * 1e-9, c, 0) for c in curves))

    @property
    def intersection_area(self) -> float:
        """Equation 2."""
        return 100 * self._shared / float(np.maximum(self.first, self.second).sum())

    @property
    def discrimination_support(self) -> float:
        """Equation 3."""
        either = int(np.count_nonzero(self.first + self.second))
        return 100 * (either - int(np.count_nonzero(self.second))) / either

    @property
    def discrimination_area(self) -> float:
        """Equation 4."""
        return 100 * (1 - self._shared / float(self.first.sum()))

    @property
    def _shared(self) -> float:
        return float(np.minimum(self.first, self.second).sum())


def density_tables(features: Mapping[str, Array], quadrants: Array) -> Iterator[Exhibit]:
    """``quadrants`` holds each song's quadrant by name."""
    for number, (subject, *sides) in CONTRASTS.items():
        first, second = (np.isin(quadrants, side) for side in sides)
        best = _best_separated(features, first, second)
        labels = [" and ".join(side) for side in sides]
        yield Exhibit(
            f"best_for_{subject.replace(' ', '_')}",
            f"Best features for {subject}, table {number}",
            f"{labels[0]} against {labels[1]}. Of ReliefF's top {RANKED}, the {SHOWN} whose "
            "densities overlap least.",
            ("Feature", "Intersection area, %"),
            [(name, round(pair.intersection_area, 1)) for name, pair in best.items()],
            density_plots({name: (d.grid, d.first, d.second) for name, d in best.items()}, labels),
        )
    yield Exhibit(
        "best_by_quadrant",
        "Best features by quadrant, table 19",
        f"Each quadrant against the other three: its best {MOST_PER_QUADRANT} with a support of "
        f"{LEAST_SUPPORT}% or more. One outlying song can widen a support, so read the area too.",
        ("Quadrant", "Feature", "Discrimination support, %", "Discrimination area, %"),
        [(q, *row) for q in QUADRANTS for row in _discriminating(features, quadrants == q)],
    )


def _best_separated(
    features: Mapping[str, Array], first: Array, second: Array
) -> dict[str, Densities]:
    rows, names = np.flatnonzero(first | second), list(features)
    scaled = unit_range(np.column_stack(list(features.values())), rows)[rows]
    ranked = [names[column] for column in np.argsort(-relieff(scaled, first[rows]))[:RANKED]]
    pairs = {n: Densities.estimate(features[n][first], features[n][second]) for n in ranked}
    return dict(sorted(pairs.items(), key=lambda item: item[1].intersection_area)[:SHOWN])


def _discriminating(features: Mapping[str, Array], inside: Array) -> list[tuple[Cell, ...]]:
    pairs = {
        n: Densities.estimate(values[inside], values[~inside]) for n, values in features.items()
    }
    measured = [(d.discrimination_support, d.discrimination_area, n) for n, d in pairs.items()]
    return [
        (name, round(support, 1), round(area, 1))
        for support, area, name in sorted(measured, reverse=True)[:MOST_PER_QUADRANT]
        if support >= LEAST_SUPPORT
    ]
