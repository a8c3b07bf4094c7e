"""Fits a candidate, and tests it on the reference set and on held-out votes."""

from typing import NamedTuple

import numpy as np

from lmer_engine.learning.contest import CLEAR_LEAD, Recipe, contest
from lmer_engine.learning.electorate import Electorate
from lmer_engine.learning.reference import Reference
from lmer_engine.learning.refitting import Refitter
from lmer_engine.learning.store import Verdict
from lmer_engine.model.heads import Heads

FEWEST_VOTERS, FEWEST_LYRICS = 3, 30
# The most that votes may cost on the lyrics that people labelled: in points of macro F1 against
# the shipped model, and in mean error of valence and arousal.
MARGIN, POINT_MARGIN = 6.0, 0.15
# A candidate outside the margin is tried again nearer to the shipped heads.
STEPS = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5)


class Rival(NamedTuple):
    """The version to beat. The shipped model has learnt from no vote."""

    name: str = "the shipped model"
    last_vote_at: int = -1
    step: float = 0.0


class Trial:
    def __init__(self, electorate: Electorate, shipped: Heads, reference: Reference) -> None:
        counts = electorate.weights > 0
        self._votes, self._weights = electorate.votes[counts], electorate.weights[counts]
        self._refitter = Refitter(shipped, reference, electorate.vectors)

    def verdict(self, rival: Rival) -> Verdict:
        votes, weights, refitter = self._votes, self._weights, self._refitter
        voters, lyrics = (len(np.unique(members)) for members in (votes.voters, votes.lyrics))
        if voters < FEWEST_VOTERS or lyrics < FEWEST_LYRICS:
            return Verdict(
                f"A fair test needs {FEWEST_VOTERS} voters and {FEWEST_LYRICS} lyrics with votes, "
                f"and has {voters:,} and {lyrics:,}."
            )

        reference, shipped = refitter.reference, refitter.shipped
        fitted = refitter.quadrants(votes, weights)
        placed = refitter.points(fitted, votes, weights)
        # Wild ratings are left out, so that they cannot hold back what the quadrants teach.
        if reference.point_error(placed) - reference.point_error(fitted) <= POINT_MARGIN:
            fitted = placed
        for step in STEPS:
            heads = refitter.calibrated(refitter.part_way(fitted, step))
            score = round(reference.score(heads), 1)
            if (lost := reference.score(shipped) - reference.score(heads)) <= MARGIN:
                break
        else:
            reason = f"It lost {lost:.1f} points on the reference set, where {MARGIN:g} is allowed."
            return Verdict(reason, step, score)

        # A learnt rival has seen the held-out votes, so it is made again from its own without them.
        lead, ours, theirs = contest(
            votes,
            weights,
            refitter.vectors,
            candidate=self._recipe(votes.times.max(), step),
            rival=self._recipe(rival.last_vote_at, rival.step),
        )
        won = lead >= CLEAR_LEAD
        outcome = "better" if won else "no better" if lead <= 0 else "not clearly better"
        reason = (
            f"It foresaw held-out votes {outcome} than {rival.name} (a lead of {lead:z.1f} "
            f"standard errors, where {CLEAR_LEAD} is needed)."
        )
        return Verdict(reason, step, score, ours, theirs, heads if won else None)

    def _recipe(self, last_vote_at: int, step: float) -> Recipe:
        refitter, own = self._refitter, self._votes.times <= last_vote_at
        return lambda seen: refitter.part_way(
            refitter.quadrants(self._votes[seen & own], self._weights[seen & own]), step
        )
