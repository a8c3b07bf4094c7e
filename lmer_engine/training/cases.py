"""Labelled lyrics as cases for the heads, and the heads' readings of cases they have not seen."""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace

import numpy as np
from sklearn.model_selection import StratifiedKFold

from lmer_engine.learning.reference import Reference
from lmer_engine.model.fitting import Cases, fit_heads
from lmer_engine.model.heads import Readings
from lmer_engine.model.scores import Ints
from lmer_engine.model.vector import Measurer
from lmer_engine.progress import Track
from lmer_engine.training.corpus import Corpus, Labelled, label_scores, tagged_by_listeners

FOLDS = 10
LISTENERS_TRUST = 0.3


def measure_cases(measurer: Measurer, songs: Sequence[Labelled], track: Track) -> Cases:
    vectors = [measurer.measure(song.lyric).vector for song in track(songs, "Reading lyrics")]
    return Cases(
        np.array(vectors), label_scores(songs), np.ones(len(songs)), np.full(len(songs), False)
    )


def head_lyrics(corpus: Corpus) -> list[tuple[Labelled, float]]:
    """All that the heads learn from, people's lyrics and the calibration songs first, with trust.

    People draw the quadrants' borders elsewhere than the model labels do, and people decide.
    Listeners' tags describe the recording too, and people labelled no short texts.
    """
    groups = (
        (corpus.people, 1.0),
        (corpus.calibration, 0.1),
        (corpus.excerpts_of(corpus.calibration) + corpus.contrasts(held_out=True), 0.7),
        (tagged_by_listeners(corpus.train + corpus.calibration), LISTENERS_TRUST),
    )
    return [(song, trust) for songs, trust in groups for song in songs]


def head_cases(measurer: Measurer, corpus: Corpus, track: Track) -> Cases:
    songs, trust = zip(*head_lyrics(corpus), strict=True)
    by_people = np.arange(len(songs)) < len(corpus.people)
    return replace(
        measure_cases(measurer, songs, track), trust=np.array(trust), by_people=by_people
    )


def as_reference(cases: Cases) -> Reference:
    """The heads' cases, to ship, so that retraining needs no research data."""
    return Reference(**vars(cases), by_listeners=cases.trust == LISTENERS_TRUST)


def folds(quadrants: Ints) -> Iterator[tuple[Ints, Ints]]:
    """The folds of every cross-validated figure."""
    yield from StratifiedKFold(FOLDS, shuffle=True, random_state=0).split(quadrants, quadrants)


def cross_validated(cases: Cases) -> Readings:
    """A reading of each lyric labelled by people, from heads fitted and calibrated without it."""
    people, others = cases[cases.by_people], cases[~cases.by_people]
    rows, parts = [], []
    for seen, unseen in folds(people.quadrants):
        rows.append(unseen)
        parts.append(fit_heads(people[seen] + others).read(people.vectors[unseen]))
    order = np.argsort(np.concatenate(rows))
    columns = ([getattr(part, field.name) for part in parts] for field in fields(Readings))
    return Readings(*(np.concatenate(column)[order] for column in columns))
