"""Simulated voters, and the real store that they vote in."""

import asyncio
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np

from bot.store import SONG_KEY, Vote, open_store
from lmer_engine import Engine
from lmer_engine.emotions import QUADRANTS

VOTES, VOTERS, SERVERS = 2000, 100, 8
RANDOM_VOTES = 0.2
# These follow a reading, by Agree or Disagree. The rest are blind, as in /rate.
SEEN_VOTES = 0.25
TROLL_SHARE = 0.3
TROLLS = round(VOTERS * TROLL_SHARE / (1 - TROLL_SHARE))


class Ballot(NamedTuple):
    user: int
    server: int
    song: str
    quadrant: int
    shown: int | None = None


class Songs(NamedTuple):
    """Those that can be voted on: how the community feels each, and how the model reads it."""

    ids: np.ndarray
    taste: np.ndarray
    chances: np.ndarray


# Takes the songs' rows, and gives a quadrant for each.
Habit = Callable[[np.ndarray], np.ndarray]


def members(songs: Songs, rng: np.random.Generator) -> list[Ballot]:
    def habit(rows):
        return sometimes_random(songs.taste[rows], rng)

    sizes = 1 / np.sqrt(np.arange(1, SERVERS + 1))
    homes = 1 + rng.choice(SERVERS, VOTERS, p=sizes / sizes.sum())
    ballots = _voting(songs, range(VOTERS), homes, habit, rng)
    answers = dict(zip(songs.ids, songs.chances.argmax(axis=1), strict=True))
    return [
        ballot._replace(shown=answers[ballot.song]) if rng.random() < SEEN_VOTES else ballot
        for ballot in ballots
    ]


def trolls(songs: Songs, rng: np.random.Generator) -> dict[str, list[Ballot]]:
    """Each kind of attack. Trolls vote as often as members, and blind, which counts most."""
    answers, is_sure = songs.chances.argmax(axis=1), songs.chances.max(axis=1) > 0.8
    among_members = 1 + rng.integers(SERVERS, size=TROLLS)
    one_server = np.full(TROLLS, SERVERS + 1)
    attacks = {
        "random": (among_members, lambda rows: rng.integers(4, size=len(rows))),
        "contrary": (among_members, lambda rows: (songs.taste[rows] + 2) % 4),
        "together, all angry": (one_server, lambda rows: np.full(len(rows), 1)),
        "together, turning the plane": (one_server, lambda rows: (songs.taste[rows] + 1) % 4),
        # They earn trust on the obvious songs, and spend it on the rest.
        "together, by stealth": (
            one_server,
            lambda rows: np.where(is_sure[rows], answers[rows], 1),
        ),
    }
    users = range(VOTERS, VOTERS + TROLLS)
    return {name: _voting(songs, users, *attack, rng) for name, attack in attacks.items()}


def sometimes_random(quadrants: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    slips = rng.random(len(quadrants)) < RANDOM_VOTES
    return np.where(slips, rng.integers(4, size=len(quadrants)), quadrants)


def _voting(songs: Songs, users: range, homes, habit: Habit, rng) -> list[Ballot]:
    """A few people cast most of the votes."""
    keenness = rng.lognormal(sigma=0.8, size=len(users))
    counts = rng.multinomial(VOTES * len(users) // VOTERS, keenness / keenness.sum())
    ballots = []
    for user, home, count in zip(users, homes.tolist(), counts, strict=True):
        rows = rng.choice(len(songs.ids), count, replace=False)
        ballots += [
            Ballot(user, home, song, quadrant)
            for song, quadrant in zip(songs.ids[rows].tolist(), habit(rows), strict=True)
        ]
    return ballots


async def cast(store, engine: Engine, ballots: Iterable[Ballot]) -> None:
    for user, server, song, quadrant, shown in ballots:
        if not await store.holds(SONG_KEY + song):
            await store.keep_song(engine.song_by_id(song), engine.song_vector(song))
        seen = None if shown is None else QUADRANTS[shown]
        vote = Vote(lyric=SONG_KEY + song, quadrant=QUADRANTS[quadrant], shown=seen)
        assert await store.cast(vote, user, server)


def cast_in(folder: Path, engine: Engine, ballots: Iterable[Ballot]) -> None:
    async def run():
        async with open_store(folder) as store:
            await cast(store, engine, ballots)

    asyncio.run(run())
