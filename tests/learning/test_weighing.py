import numpy as np
import pytest

from lmer_engine.learning.agreement import alpha
from lmer_engine.learning.ballots import BLIND, Ballots
from lmer_engine.learning.weighing import PERSON_CAP, SERVER_CAP, capped, reliabilities, strengths

SONGS = 400
TRUTH = np.arange(SONGS) % 4
EXPECTED = 0.05 + 0.8 * np.eye(4)[TRUTH]


def ballots(*groups):
    """Each group is a voter, a server, songs, quadrants and what was shown."""
    columns = np.hstack([np.broadcast_arrays(*group) for group in groups])
    count = columns.shape[1]
    return Ballots(
        *columns, np.full((count, 2), np.nan), np.zeros((count, 30), bool), np.zeros(count, int)
    )


def reliability_by_voter(*groups, expected=EXPECTED):
    votes = ballots(*groups)
    return np.bincount(votes.voters, reliabilities(votes, expected)) / np.bincount(votes.voters)


def test_careful_voters_count_and_random_contrary_or_fixed_ones_do_not():
    songs, rng = np.arange(40), np.random.default_rng(0)
    habits = [TRUTH[songs], rng.integers(4, size=40), (TRUTH[songs] + 2) % 4, 1]
    careful, *trolls = reliability_by_voter(
        *((voter, 0, songs, habit, BLIND) for voter, habit in enumerate(habits))
    )
    assert careful > 0.95
    assert max(trolls) < 0.1


def test_pressing_agree_earns_no_trust_and_counts_less():
    songs = np.arange(40)
    agreeing = (0, 0, songs, TRUTH[songs], TRUTH[songs])
    once = (1, 0, [100], [0], [0])
    keen, newcomer = reliability_by_voter(agreeing, once)
    assert keen == pytest.approx(newcomer)
    agreed, corrected, blind = strengths(ballots((0, 0, [0, 1, 2], 1, [1, 2, BLIND])))
    assert agreed == pytest.approx(0.3 * blind)
    assert corrected == blind


def test_someone_who_only_corrects_is_not_taken_for_contrary():
    songs = np.arange(30)
    runner_up = (TRUTH + 1) % 4
    expected = 0.03 + 0.55 * np.eye(4)[TRUTH] + 0.33 * np.eye(4)[runner_up]
    sensible, perverse = reliability_by_voter(
        (0, 0, songs, runner_up[songs], TRUTH[songs]),
        (1, 0, songs + 100, (TRUTH[songs] + 2) % 4, TRUTH[songs]),
        expected=expected,
    )
    assert sensible > 0.9
    assert perverse < 0.1


def test_a_group_cannot_vouch_for_itself():
    songs = np.arange(30)
    clique = [(voter, voter % 3, songs, (TRUTH[songs] + 1) % 4, BLIND) for voter in range(30)]
    assert reliability_by_voter(*clique).max() < 0.05


def test_a_server_that_earns_trust_and_then_defies_the_others_loses_it():
    songs = np.arange(SONGS)
    sly = np.where(songs % 3, TRUTH, 1)
    honest = [(voter, voter, songs, TRUTH, BLIND) for voter in range(3)]
    alone = reliability_by_voter((0, 0, songs, sly, BLIND))
    *others, among_others = reliability_by_voter(*honest, (3, 3, songs, sly, BLIND))
    assert min(alone[0], *others) > 0.9
    assert among_others < 0.1


def test_no_person_or_server_counts_for_more_than_its_cap():
    keen = (0, 0, np.arange(SONGS), 0, BLIND)
    crowd = [(voter, 1, np.arange(30), 0, BLIND) for voter in range(1, 101)]
    votes = ballots(keen, *crowd, (101, 2, np.arange(5), 0, BLIND))
    by_server = np.bincount(votes.servers, capped(votes, np.ones(len(votes))))
    assert by_server == pytest.approx([PERSON_CAP, SERVER_CAP, 5])


def test_alpha_gives_the_figures_of_krippendorffs_own_example():
    # Four observers and twelve units, from "Computing Krippendorff's Alpha-Reliability" (2011).
    observers = ["123321412...", "1233224125.3", ".3332342251.", "12332441251."]
    units, values = np.array(
        [(unit, int(mark)) for row in observers for unit, mark in enumerate(row) if mark != "."]
    ).T
    assert alpha(units, np.eye(6)[values]) == 0.743
    assert alpha(units, values[:, None].astype(float)) == 0.849
    assert alpha(np.array([0, 1]), np.array([[1.0], [2.0]])) is None
