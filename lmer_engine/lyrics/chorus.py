"""Small networks that score each line as part of a chorus, and as the start of a section."""

from functools import cache
from pathlib import Path

import numpy as np

from lmer_engine.lyrics.repetition import Array, Repetition

WEIGHTS = Path(__file__).with_name("chorus.npz")
ROUNDS = 3


@cache
def _weights() -> dict[str, Array]:
    with np.load(WEIGHTS) as file:
        return {name: file[name].astype(np.float32) for name in file.files}


def line_scores(song: Repetition) -> Array:
    """Two log odds a line: that it is in a chorus, and that it opens a section.

    In each round a line hears from the lines beside it, its stanza, its repeats and the song.
    The first axis of every weight runs over the networks, whose scores are averaged.
    """
    state = np.maximum(_layer("first", song.features), 0)
    for i in range(ROUNDS):
        heard = np.concatenate([state, *(song.neighbours[:, None] @ state)], axis=-1)
        state = state + np.maximum(_layer(f"rounds.{i}", heard), 0)
    scores: Array = _layer("last", state).mean(0)
    return scores


def _layer(name: str, inputs: Array) -> Array:
    return inputs @ _weights()[f"{name}.weight"].mT + _weights()[f"{name}.bias"][:, None]
