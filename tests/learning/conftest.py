import asyncio
import shutil
from types import SimpleNamespace

import numpy as np
import pytest

from benchmarks.feedback.voters import Ballot, cast_in, sometimes_random
from bot.store import open_store
from lmer_engine import Engine
from lmer_engine.learning.retraining import retrain
from lmer_engine.learning.serving import Serving
from lmer_engine.paths import data_dir


@pytest.fixture(scope="session")
def shipped():
    return Engine.load(threads=1, learnt=False)


@pytest.fixture(scope="session")
def calm_taste(shipped):
    """The catalogue as felt by people who find songs calmer than the model does."""
    songs = shipped.catalogue
    vectors = np.array([entry.vector for entry in songs.entries], dtype=np.float32)
    chances = Serving(learnt=False).shipped.heads.read(vectors).probabilities
    quadrants = (chances * [1, 1, 4, 4]).argmax(axis=1)
    return SimpleNamespace(ids=songs.ids, vectors=vectors, quadrants=quadrants)


@pytest.fixture(scope="session")
def _voted_folders(tmp_path_factory, shipped, calm_taste):
    """Forty such people cast 20 votes each on the first 4,000 songs. Retrained, and not."""
    rng, root = np.random.default_rng(0), tmp_path_factory.mktemp("voted")
    rows = rng.choice(4000, 800, replace=False)
    quadrants = sometimes_random(calm_taste.quadrants[rows], rng)
    ballots = [
        Ballot(vote % 40, 1 + vote % 4, calm_taste.ids[row], quadrant)
        for vote, (row, quadrant) in enumerate(zip(rows, quadrants, strict=True))
    ]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("LMER_DATA_DIR", str(root / "after"))
        cast_in(root / "before", shipped, ballots)
        shutil.copytree(root / "before", root / "after")
        retrain(Serving())
    return root


@pytest.fixture
def voted(_voted_folders):
    shutil.copytree(_voted_folders / "before", data_dir())


@pytest.fixture
def promoted(_voted_folders):
    shutil.copytree(_voted_folders / "after", data_dir())


@pytest.fixture
def in_store():
    """Runs an async function of the bot's real store."""

    async def run(action):
        async with open_store(data_dir()) as store:
            return await action(store)

    return lambda action: asyncio.run(run(action))


@pytest.fixture
def vote(shipped):
    return lambda *ballots: cast_in(data_dir(), shipped, [Ballot(*one) for one in ballots])
