"""How much each vote counts: its voter's reliability, then caps on people and on servers."""

from dataclasses import replace

import numpy as np

from lmer_engine.learning.ballots import BLIND, Ballots
from lmer_engine.model.scores import Floats, Ints, softmax

# Agreeing with an answer on the screen is weaker evidence than giving it blind.
SEEN_AGREEMENT = 0.3
# The most that one person and one server can count for, in whole votes.
PERSON_CAP, SERVER_CAP = 50.0, 400.0
# Among many servers, one may count for this share of what all the others do, if that is more.
SERVER_SHARE = 0.2
# Below this reliability, a voter counts towards no threshold.
UNRELIABLE = 0.15
# Accounts are free, so one counts for half until it has cast so many votes.
PROVING_VOTES = 2
NEWCOMERS_VOTES = 3

# A voter says what a lyric's listeners feel this often, and otherwise whatever they tend to say.
_CARE = np.array([0.0, 0.3, 0.6, 0.9])
_BEFORE_ANY_VOTE = np.array([0.3, 0.1, 0.3, 0.3])
_RELIABILITY = np.array([0.0, 0.2, 1.0, 1.0])
# Honest listeners often differ from labels, so no quadrant is held impossible.
_DOUBT = 0.12
_ROUNDS = 3
# Other servers back an honest server's corrections at least this often. Each server starts with
# so many made-up checks at that rate.
_USUAL_BACKING, _FREE_CHECKS = 0.35, 15


def reliabilities(votes: Ballots, expected: Floats) -> Floats:
    """From 0 to 1 for each vote's voter. ``expected`` is each lyric's chances before any vote.

    The first round goes by ``expected`` alone, so a group cannot vouch for itself. Later rounds
    add the other voters on the same lyric, as far as they have proved reliable.
    """
    before = np.log(expected + _DOUBT)[votes.lyrics]
    reliable: Floats = np.zeros(len(votes))
    for _ in range(_ROUNDS):
        chances = softmax(before + _peers(votes, reliable * strengths(votes), len(expected)))
        reliable = _judged(votes, chances)
        reliable *= _backing(votes, reliable * strengths(votes), expected)
    return reliable


def newcomers_standing(votes: Ballots, expected: Floats) -> Floats:
    """A few votes say little of one voter, so newcomers are also judged as if they were one."""
    is_new = np.bincount(votes.voters)[votes.voters] <= NEWCOMERS_VOTES
    pooled = replace(votes, voters=is_new.astype(int))
    return np.where(is_new, _judged(pooled, expected[votes.lyrics] + _DOUBT), 1)


def strengths(votes: Ballots) -> Floats:
    """What each vote would count for if its voter were wholly reliable."""
    cast = np.bincount(votes.voters)[votes.voters]
    proven: Floats = cast / (cast + PROVING_VOTES)
    return proven * np.where(votes.shown == votes.quadrants, SEEN_AGREEMENT, 1.0)


def capped(votes: Ballots, weights: Floats) -> Floats:
    """The weights, scaled down where a person or a server would count for too much."""
    weights = held_to(PERSON_CAP, weights, votes.voters)
    others = weights.sum() - np.bincount(votes.servers, weights)
    return held_to(np.maximum(SERVER_CAP, SERVER_SHARE * others), weights, votes.servers)


def held_to(cap: float | Floats, weights: Floats, groups: Ints) -> Floats:
    """The weights, scaled so that no group's add up to more than the cap.

    >>> held_to(2, np.ones(5), np.array([0, 1, 1, 1, 1])).tolist()
    [1.0, 0.5, 0.5, 0.5, 0.5]
    """
    scaled: Floats = weights * (cap / np.maximum(np.bincount(groups, weights), cap))[groups]
    return scaled


def within_server(votes: Ballots) -> Ints:
    """A number for each vote, shared by the votes from one server on one lyric."""
    pairs = votes.lyrics * (votes.servers.max(initial=0) + 1) + votes.servers
    return np.unique(pairs, return_inverse=True)[1]


def _peers(votes: Ballots, weights: Floats, lyric_count: int) -> Floats:
    """The log-odds that the other votes on each vote's lyric give to each quadrant."""
    # Members of one server talk to each other, so theirs are not independent opinions.
    weights = held_to(2, weights, within_server(votes))
    others = votes.totals(weights, lyric_count)[votes.lyrics]
    others[np.arange(len(votes)), votes.quadrants] -= weights
    log_odds: Floats = 2 * np.log1p(2 * others.clip(min=0))
    return log_odds


def _backing(votes: Ballots, weights: Floats, expected: Floats) -> Floats:
    """From 0 to 1 for each vote's server: how far other servers agree where it defies the model.

    This finds a group that earns trust on obvious songs and spends it on the rest.
    """
    groups = within_server(votes)
    weights = held_to(1, weights, groups)
    own = replace(votes, lyrics=groups).totals(weights, len(votes))[groups]
    elsewhere = votes.totals(weights, len(expected))[votes.lyrics] - own
    defies = weights * (votes.quadrants != expected.argmax(axis=1)[votes.lyrics])
    backed = np.bincount(votes.servers, defies * elsewhere[np.arange(len(votes)), votes.quadrants])
    checked = np.bincount(votes.servers, defies * elsewhere.sum(axis=1))
    share = (backed / _USUAL_BACKING + _FREE_CHECKS) / (checked + _FREE_CHECKS)
    backing: Floats = share.clip(max=1)[votes.servers] ** 2
    return backing


def _judged(votes: Ballots, chances: Floats) -> Floats:
    rows, voted = np.arange(len(votes)), votes.quadrants
    # Anyone can press Agree, so that proves nothing. A correction is bound to differ from what
    # was shown, so it is judged only among the other three quadrants.
    telling = votes.shown != voted
    possible = np.arange(4) != np.where(telling, votes.shown, BLIND)[:, None]
    own = np.eye(4)[voted] * telling[:, None]
    habits = np.column_stack([np.bincount(votes.voters, column) for column in own.T])
    habits = (habits[votes.voters] - own + 3) * possible
    careful, careless = (
        shares[rows, voted] / shares.sum(axis=1) for shares in (chances * possible, habits)
    )
    evidence = np.log(np.outer(careful, _CARE) + np.outer(careless, 1 - _CARE)) * telling[:, None]
    by_voter = np.column_stack([np.bincount(votes.voters, column) for column in evidence.T])
    reliable: Floats = softmax(by_voter + np.log(_BEFORE_ANY_VOTE)) @ _RELIABILITY
    return reliable[votes.voters]
