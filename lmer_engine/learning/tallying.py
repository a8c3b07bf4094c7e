"""Counts the weighed votes: each song's community reading, and a summary of them all."""

import numpy as np

from lmer_engine.emotions import FEELINGS, MOODS, QUADRANTS
from lmer_engine.learning.agreement import alpha
from lmer_engine.learning.ballots import BLIND, SONG_KEY, Ballots
from lmer_engine.learning.electorate import Electorate
from lmer_engine.learning.serving import Serving
from lmer_engine.learning.store import SongTally
from lmer_engine.learning.weighing import UNRELIABLE, held_to, strengths, within_server
from lmer_engine.library.songs import SongTable
from lmer_engine.model.scores import Floats, Ints
from lmer_engine.results import CommunityReading, VoteSummary

# A reading needs so many voters for one quadrant, with this share of the weight.
FEWEST_AGREEING, LEAST_SHARE = 3, 0.66
# Alpha over fewer lyrics than this, each with two votes or more, is mostly chance.
FEWEST_SHARED = 5
# The most that one server counts for on one song, in whole votes.
SERVER_CAP_ON_A_SONG = 2.0
# A mood is named when this share of those who chose any chose it, and at least two did.
MOOD_SHARE = 0.5


def tally(serving: Serving, electorate: Electorate | None = None) -> VoteSummary:
    electorate = electorate or Electorate.read(serving)
    songs = _song_tallies(electorate)
    votes = electorate.votes
    blind = votes[votes.shown == BLIND]
    answers = _answers(serving, electorate)
    matches = (answers[blind.lyrics] == blind.quadrants)[electorate.readable[blind.lyrics]]
    valence, arousal = (
        _alpha(blind.lyrics[~np.isnan(axis)], axis[~np.isnan(axis), None])
        for axis in blind.points.T
    )
    summary = VoteSummary(
        votes=len(votes),
        voters=len(np.unique(votes.voters)),
        lyrics=len(np.unique(votes.lyrics)),
        blind_votes=len(blind),
        agreement=round(matches.mean(), 3) if len(matches) else None,
        alpha=_alpha(blind.lyrics, np.eye(len(QUADRANTS))[blind.quadrants]),
        alpha_valence=valence,
        alpha_arousal=arousal,
        community_songs=sum(song.reading is not None for song in songs.values()),
    )
    serving.store.keep_tally(songs, summary)
    return summary


def _answers(serving: Serving, electorate: Electorate) -> Ints:
    """Each lyric's quadrant as members are told it, which for a known song draws on its labels."""
    model, known = serving.heads, electorate.entries
    chances = model.heads.read(electorate.vectors).probabilities
    chances[[*known]] = SongTable.read([*known.values()], model.heads, model.shipped).probabilities
    answers: Ints = chances.argmax(axis=1)
    return answers


def _alpha(lyrics: Ints, values: Floats) -> float | None:
    return alpha(lyrics, values) if (np.bincount(lyrics) > 1).sum() >= FEWEST_SHARED else None


def _song_tallies(electorate: Electorate) -> dict[str, SongTally]:
    count, reliable = len(electorate.keys), electorate.reliabilities >= UNRELIABLE
    votes = electorate.votes[reliable]
    uncapped = electorate.reliabilities[reliable] * strengths(votes)
    weights = held_to(SERVER_CAP_ON_A_SONG, uncapped, within_server(votes))
    totals, heads = votes.totals(weights, count), votes.totals(np.ones(len(votes)), count)
    winners = totals.argmax(axis=1)
    agreeing = votes.quadrants == winners[votes.lyrics]
    points, _ = votes[agreeing].mean_points(weights[agreeing], count)
    moods = _mood_shares(votes[agreeing], count)

    songs = {}
    for lyric in np.unique(votes.lyrics).tolist():
        if not (key := electorate.keys[lyric]).startswith(SONG_KEY):
            continue
        winner, voters = int(winners[lyric]), int(heads[lyric].sum())
        share = float(totals[lyric, winner] / totals[lyric].sum())
        reading = None
        if heads[lyric, winner] >= FEWEST_AGREEING and share >= LEAST_SHARE:
            valence, arousal = (None if np.isnan(at) else round(at, 2) for at in points[lyric])
            chosen = np.argsort(-moods[lyric], kind="stable")[:3]
            reading = CommunityReading(
                voters=voters,
                quadrant=QUADRANTS[winner],
                feeling=FEELINGS[QUADRANTS[winner]],
                share=round(share, 2),
                weight=round(totals[lyric, winner], 2),
                valence=valence,
                arousal=arousal,
                moods=[MOODS[mood] for mood in chosen if moods[lyric, mood] >= MOOD_SHARE],
            )
        songs[key.removeprefix(SONG_KEY)] = SongTally(voters, 1 - share, reading)
    return songs


def _mood_shares(votes: Ballots, lyric_count: int) -> Floats:
    choosers = np.bincount(votes.lyrics, votes.moods.any(axis=1), lyric_count)
    chosen = np.column_stack([np.bincount(votes.lyrics, one, lyric_count) for one in votes.moods.T])
    return np.where(chosen >= 2, chosen / choosers.clip(min=1)[:, None], 0)
