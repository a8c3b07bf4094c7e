"""Fits a candidate, and tests it on the reference set and on held-out votes."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from lmer_engine.learning.contest import CLEAR_LEAD, Recipe, contest
from lmer_engine.learning.electorate import Electorate
from lmer_engine.learning.reference import Reference
from lmer_engine.learning.refitting import Refitter
from lmer_engine.learning.store import Verdict
from lmer_engine.learning.weighing import UNRELIABLE
from lmer_engine.model.heads import Heads

FEWEST_VOTERS, FEWEST_LYRICS = 3, 30
# The most macro F1 that votes may cost the shipped model on the lyrics that people labelled.
MARGIN = 6.0
# A candidate outside the margin is tried again nearer to the shipped heads.
STEPS = (1.0, 0.9, 0.8, 0.7, 0.6, 0.5)


class Rival(NamedTuple):
    """The version to beat. The shipped model has learnt from no vote."""

    name: str = "the shipped model"
    last_vote_at: int = -1
    step: float = 0.0


class Trial:
    def __init__(self, electorate: Electorate, shipped: Heads, reference: Reference) -> None:
        votes, counts = electorate.votes, electorate.weights > 0
        self._votes, self._weights = votes[counts], electorate.weights[counts]
        self._telling = votes[(electorate.trust >= UNRELIABLE) & (votes.shown != votes.quadrants)]
        self._refitter = Refitter(shipped, reference, electorate.vectors)

    def candidate(self, rival: Rival) -> Verdict:
        """Heads fitted on every vote, if they pass both tests."""
        voters, lyrics = (
            len(np.unique(one)) for one in (self._telling.voters, self._telling.lyrics)
        )
        if voters < FEWEST_VOTERS or lyrics < FEWEST_LYRICS:
            return Verdict(
                f"A fair test needs blind or Disagree votes from {FEWEST_VOTERS} reliable "
                f"voters on {FEWEST_LYRICS} lyrics, and has {voters:,} and {lyrics:,}.",
                len(self._votes),
            )
        fitted = self._fitted(int(self._votes.times.max()))
        if not fitted.heads:
            return fitted

        # A learnt rival has seen the held-out votes, so it is made again from its own without them.
        lead, ours, theirs = contest(
            self._votes,
            self._weights,
            self._refitter.vectors,
            candidate=self._recipe(fitted.last_vote_at, fitted.step),
            rival=self._recipe(rival.last_vote_at, rival.step),
        )
        won = lead >= CLEAR_LEAD
        outcome = "better" if won else "no better" if lead <= 0 else "not clearly better"
        return replace(
            fitted,
            reason=f"It foresaw held-out votes {outcome} than {rival.name} (a lead of {lead:z.1f} "
            f"standard errors, where {CLEAR_LEAD} is needed).",
            held_out_score=ours,
            rival_score=theirs,
            heads=fitted.heads if won else None,
        )

    def remade(self, rival: Rival) -> Verdict:
        """A version fitted again on those of its votes that still count."""
        fitted = self._fitted(rival.last_vote_at)
        reason = f"It is {rival.name} without the votes that have been withdrawn. {fitted.reason}"
        return replace(fitted, reason=reason.strip())

    def _fitted(self, last_vote_at: int) -> Verdict:
        """Heads from the votes up to this time, if they can be kept within the margin."""
        refitter, own = self._refitter, self._votes.times <= last_vote_at
        heads = refitter.fit(self._votes[own], self._weights[own])
        for step in STEPS:
            nearer = refitter.calibrated(refitter.part_way(heads, step))
            score = refitter.reference.score(nearer)
            verdict = Verdict("", int(own.sum()), last_vote_at, step, round(score, 1))
            if (lost := refitter.reference.score(refitter.shipped) - score) <= MARGIN:
                return replace(verdict, heads=nearer)
        reason = f"It lost {lost:.1f} points on the reference set, where {MARGIN:g} is allowed."
        return replace(verdict, reason=reason)

    def _recipe(self, last_vote_at: int, step: float) -> Recipe:
        refitter, own = self._refitter, self._votes.times <= last_vote_at
        return lambda seen: refitter.part_way(
            refitter.fit(self._votes[seen & own], self._weights[seen & own]), step
        )
