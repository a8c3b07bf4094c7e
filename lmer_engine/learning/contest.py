"""Whether a candidate foresees votes better than the serving model, on voters and songs unseen."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar

from lmer_engine.learning.ballots import Ballots
from lmer_engine.learning.refitting import UNFORESEEABLE
from lmer_engine.learning.taste import RATING_SPREAD
from lmer_engine.model.heads import Heads
from lmer_engine.model.scores import Floats, Ints, softmax

GROUPS = 3
# A lead counts when it is so many standard errors, which chance gives about one time in twenty.
CLEAR_LEAD = 1.65

# Fits heads on the votes that a mask picks.
Recipe = Callable[[NDArray[np.bool_]], Heads]


class Contest(NamedTuple):
    lead: float
    """The candidate's, in standard errors of the log-likelihood of quadrants and ratings."""
    candidate: float
    rival: float
    """How often each agreed with the held-out votes, from 0 to 100."""


def contest(
    votes: Ballots, weights: Floats, vectors: Floats, candidate: Recipe, rival: Recipe
) -> Contest:
    """Each vote is foreseen once by each recipe, fitted with neither its voter nor its lyric."""
    voter_groups = _groups(votes.voters, weights)
    lyric_groups = _groups(votes.lyrics, weights)
    chances, points = np.zeros((2, len(votes), 4)), np.zeros((2, len(votes), 2))
    for voter_group, lyric_group in product(range(GROUPS), repeat=2):
        held_out = (voter_groups == voter_group) & (lyric_groups == lyric_group)
        seen = (voter_groups != voter_group) & (lyric_groups != lyric_group)
        for side, recipe in enumerate((candidate, rival)):
            read = recipe(seen).read(vectors[votes.lyrics[held_out]])
            chances[side, held_out], points[side, held_out] = read.probabilities, read.points

    nearness = np.exp(-0.5 * ((points - votes.points) / RATING_SPREAD) ** 2)
    ratings = np.nansum(_with_slips(nearness), axis=2)
    ours, theirs = ratings + [_log_likelihoods(side, votes.quadrants, weights) for side in chances]
    lead = np.average(ours - theirs, weights=weights)
    # Votes on one lyric rise and fall together, so the error is taken over lyrics.
    error = np.linalg.norm(np.bincount(votes.lyrics, weights * (ours - theirs - lead)))
    agreements = 100 * np.average(chances.argmax(axis=2) == votes.quadrants, 1, weights)
    return Contest(float(lead * weights.sum() / (error + 1e-6)), *agreements.round(1).tolist())


def _groups(members: Ints, weights: Floats) -> Ints:
    """Dealt out in order of weight, so that the groups weigh about alike."""
    ranks = np.argsort(np.argsort(np.bincount(members, weights), kind="stable"))
    return ranks[members] % GROUPS


def _log_likelihoods(chances: Floats, voted: Ints, weights: Floats) -> Floats:
    """At the confidence that suits this side best, so that merely being less sure wins nothing."""
    logits, rows = np.log(chances + 1e-9), np.arange(len(voted))

    def at(confidence: float) -> Floats:
        return _with_slips(softmax(confidence * logits)[rows, voted])

    best = minimize_scalar(lambda value: -weights @ at(value), bounds=(0.05, 5), method="bounded")
    return at(best.x)


def _with_slips(likelihoods: Floats) -> Floats:
    """Their logarithms, with a floor, so that no wild vote decides the contest."""
    return np.log((1 - UNFORESEEABLE) * likelihoods + UNFORESEEABLE / 4)
