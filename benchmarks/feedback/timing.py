"""How long ``lmer retrain`` takes, from start to exit, with a learnt version to beat."""

import json
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import numpy as np

from benchmarks.feedback.voters import cast_in, sometimes_random
from lmer_engine import Engine
from lmer_engine.emotions import QUADRANTS, SIGNS
from lmer_engine.learning.ballots import VOTES_FILE
from lmer_engine.model.heads import HEADS_FILE, Heads
from lmer_engine.paths import SHIPPED_MODELS, data_dir

VOTES_EACH, SERVERS = 20, 200


def seconds_to_retrain(count: int, seed: int) -> dict:
    """The slowest case: each vote is on a paste of its own, and has valence and arousal."""
    rng, engine = np.random.default_rng(seed), Engine.load(learnt=False)
    songs = np.array([entry.vector for entry in engine.catalogue.entries], dtype=float)
    vectors = (songs[rng.integers(len(songs), size=count)] * 3 + rng.choice(songs, count)) / 4
    # These voters find lyrics calmer than the model does.
    chances = Heads.load(SHIPPED_MODELS / HEADS_FILE).read(vectors).probabilities * [1, 1, 3, 3]
    quadrants = [QUADRANTS[one] for one in sometimes_random(chances.argmax(axis=1), rng)]
    cast_in(data_dir(), engine, [])

    result = {"votes": count}
    for name, rows in (
        ("first", range(count * 9 // 10)),
        ("seconds", range(count * 9 // 10, count)),
    ):
        # In bulk, since the store would wait for the disk at each vote.
        with closing(sqlite3.connect(data_dir() / VOTES_FILE)) as sql, sql:
            sql.executemany(
                """INSERT INTO lyrics (key, source, vector_version, vector)
                VALUES (?, 'paste', ?, ?)""",
                (
                    (row, engine.vector_version, vectors[row].astype("<f8").tobytes())
                    for row in rows
                ),
            )
            sql.executemany(
                """INSERT INTO votes (voter, lyric, server, voted_at, quadrant, valence, arousal)
                VALUES (?, ?, ?, ?, ?, ?, ?)""",
                (
                    (voter, row, voter % SERVERS, row, quadrants[row], *SIGNS[quadrants[row]])
                    for row in rows
                    for voter in [row // VOTES_EACH]
                ),
            )
        start = time.perf_counter()
        command = [sys.executable, "-m", "lmer_engine", "retrain", "--json"]
        version = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)
        result |= {
            name: round(time.perf_counter() - start, 1),
            f"{name}_verdict": version["reason"],
        }
    return result
