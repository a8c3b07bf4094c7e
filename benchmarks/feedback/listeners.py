"""Listeners with a steady bias: how much their own votes improve their own searches."""

import asyncio
from contextlib import suppress
from pathlib import Path

import numpy as np

from benchmarks.feedback.voters import Ballot, cast, sometimes_random
from bot.store import open_store
from lmer_engine import Engine, LmerError
from lmer_engine.emotions import QUADRANTS, quadrant_at
from lmer_engine.model.scores import POINT
from lmer_engine.training.corpus import WRITTEN, read_jsonl

LISTENERS, REQUESTS = 96, 16
# How far across the plane a listener feels every song from its label, and their scatter about that.
BIAS, SCATTER = 2.0, 0.5


def precisions(folder: Path, engine: Engine, rng, vote_counts=(0, 10, 30), bias=BIAS) -> dict:
    """By number of votes: the share of a search's top ten felt in the quadrant asked for."""
    songs = engine.catalogue
    labels = np.array([entry.evidence.scores[POINT] for entry in songs.entries], dtype=float)
    written = _requests_by_quadrant()
    found = {count: [] for count in vote_counts}

    async def listen(store, user, angle):
        points = labels + bias * np.array([np.cos(angle), np.sin(angle)])
        points += rng.normal(scale=SCATTER, size=points.shape)
        felt = np.array([QUADRANTS.index(quadrant_at(*point)) for point in points])
        voted = rng.choice(np.flatnonzero(songs.fame > 0.5), max(vote_counts), replace=False)
        ballots = [
            Ballot(user, 1, songs.ids[row], quadrant)
            for row, quadrant in zip(voted, sometimes_random(felt[voted], rng), strict=True)
        ]
        requests = [
            (choices[number], wanted)
            for wanted, choices in enumerate(written)
            for number in rng.choice(len(choices), REQUESTS // len(QUADRANTS), replace=False)
        ]
        for count in vote_counts:
            await cast(store, engine, ballots[:count])
            own = engine.for_listener(engine.taste_of(await store.opinions_of(user)))
            for request, wanted in requests:
                with suppress(LmerError):  # A request that is not understood has no top ten.
                    top = [songs.rows[song.id] for song in own.find(request, 15)]
                    unvoted = [row for row in top if row not in voted][:10]
                    found[count].append(np.sum(felt[unvoted] == wanted) / 10)

    async def run():
        angles = 2 * np.pi * (np.arange(LISTENERS) + rng.random()) / LISTENERS
        async with open_store(folder) as store:
            for user, angle in enumerate(angles):
                await listen(store, user, angle)

    asyncio.run(run())
    return {count: float(np.mean(shares)) for count, shares in found.items()}


def _requests_by_quadrant() -> list[list[str]]:
    requests = {quadrant: [] for quadrant in QUADRANTS}
    for path in sorted(WRITTEN.glob("requests/*.jsonl")):
        for row in read_jsonl(path):
            if row.get("valence") and row["arousal"]:
                requests[quadrant_at(row["valence"], row["arousal"])].append(row["query"])
    return list(requests.values())
