"""What a study finds: tables for people, and headline figures for programs."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import Field

from lmer_engine.results import Result

Cell = str | int | float | None


@dataclass(frozen=True)
class Exhibit:
    """A table of the report, and perhaps a plot. ``name`` also names its CSV."""

    name: str
    title: str
    note: str
    columns: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    png: bytes | None = None


class Figures(Result):
    """One result under both protocols: macro F1 from 0 to 100, or R² for a regression."""

    published: float
    nested: float
    paper: float | None
    """What Malheiro et al. report on their own 180 songs."""


class Study(Result):
    """What ``lmer study --json`` prints. An experiment that was not run is empty."""

    songs: int
    repeats: int
    lexicons: dict[str, str]
    """For each of the paper's resources, the file used or "stand-in"."""
    quadrant: dict[str, Figures]
    hemisphere: dict[str, Figures] = Field(default_factory=dict)
    meridian: dict[str, Figures] = Field(default_factory=dict)
    valence: dict[str, Figures] = Field(default_factory=dict)
    arousal: dict[str, Figures] = Field(default_factory=dict)
    quadrant_from_regression: dict[str, Figures] = Field(default_factory=dict)
    one_against_rest: dict[str, Figures] = Field(default_factory=dict)
    validation: dict[str, float] = Field(default_factory=dict)
    moods: dict[str, dict[str, float]] = Field(default_factory=dict)
    """For each mood experiment, the mean of each column over its moods."""
    report: Path
