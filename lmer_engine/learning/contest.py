"""Whether a candidate foresees votes better than the serving model, on voters and songs unseen."""

from collections.abc import Callable
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar

from lmer_engine.learning.ballots import Ballots
from lmer_engine.learning.electorate import chances_of
from lmer_engine.learning.refitting import UNFORESEEABLE
from lmer_engine.model.heads import Heads
from lmer_engine.model.scores import Floats, Ints, softmax

GROUPS = 3
# A lead counts when it is so many standard errors, which chance gives about one time in twenty.
CLEAR_LEAD = 1.65

# Fits heads on the votes that a mask picks.
Recipe = Callable[[NDArray[np.bool_]], Heads]


class Contest(NamedTuple):
    lead: float
    """The candidate's, in log-likelihood, as a number of standard errors."""
    candidate: float
    rival: float
    """How often each agreed with the held-out votes, from 0 to 100."""


def contest(
    votes: Ballots, weights: Floats, vectors: Floats, candidate: Recipe, rival: Recipe
) -> Contest:
    """Each vote is foreseen once by each recipe, fitted with neither its voter nor its lyric."""
    voter_groups = _groups(votes.voters, weights)
    lyric_groups = _groups(votes.lyrics, weights)
    chances = np.zeros((2, len(votes), 4))
    for voter_group, lyric_group in product(range(GROUPS), repeat=2):
        held_out = (voter_groups == voter_group) & (lyric_groups == lyric_group)
        seen = (voter_groups != voter_group) & (lyric_groups != lyric_group)
        for side, recipe in enumerate((candidate, rival)):
            chances[side, held_out] = chances_of(recipe(seen), vectors[votes.lyrics[held_out]])

    ours, theirs = (_log_likelihoods(side, votes.quadrants, weights) for side in chances)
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
        foreseen = softmax(confidence * logits)[rows, voted]
        return np.log((1 - UNFORESEEABLE) * foreseen + UNFORESEEABLE / 4)

    best = minimize_scalar(lambda value: -weights @ at(value), bounds=(0.05, 5), method="bounded")
    return at(best.x)
