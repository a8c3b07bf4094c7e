import numpy as np
import pytest

from lmer_engine.emotions import QUADRANTS, quadrant_at
from lmer_engine.model.fitting import Cases, fit_heads
from lmer_engine.model.heads import Heads
from lmer_engine.model.scores import MOOD_SCORES, POINT, sigmoid
from lmer_engine.model.vector import LOG_WORDS


def noisy_cases(count, seed):
    """Vectors whose encoder scores are the truth, and labels that are a noisy view of it."""
    rng = np.random.default_rng(seed)
    vectors = rng.normal(size=(count, 80))
    vectors[:, POINT] *= 1.5
    vectors[:, LOG_WORDS] = rng.uniform(5, 6, count)
    points = vectors[:, POINT] + rng.normal(scale=0.7, size=(count, 2))
    quadrants = [[quadrant_at(*point) == name for name in QUADRANTS] for point in points]
    moods = rng.random((count, 30)) < sigmoid(2 * vectors[:, MOOD_SCORES] - 1)
    return Cases(
        vectors, np.hstack([points, quadrants, moods]), np.ones(count), np.full(count, True)
    )


@pytest.fixture(scope="module")
def heads():
    return fit_heads(noisy_cases(1500, seed=0))


def test_confidence_ranges_and_moods_are_true_on_new_cases(heads):
    new = noisy_cases(4000, seed=1)
    readings = heads.read(new.vectors)
    right = (readings.quadrants == new.quadrants).mean()
    assert right > 0.65
    assert readings.probabilities.max(axis=1).mean() == pytest.approx(right, abs=0.04)
    inside = abs(readings.points - new.labels[:, POINT]) <= readings.margins
    assert inside.mean(axis=0) == pytest.approx([0.8, 0.8], abs=0.04)
    assert abs(readings.moods - sigmoid(2 * new.vectors[:, MOOD_SCORES] - 1)).mean() < 0.02


def test_the_direction_of_the_answer_is_the_slope_of_its_log_odds(heads):
    vector = noisy_cases(1, seed=2).vectors[0]
    chances = heads.read(vector[None]).probabilities[0]
    nudged = heads.read(vector + 1e-5 * np.eye(80)[:2]).probabilities[:, chances.argmax()]
    slopes = (np.log(nudged / (1 - nudged)) - np.log(chances.max() / (1 - chances.max()))) / 1e-5
    assert heads.towards_answer(vector, chances)[:2] == pytest.approx(slopes, abs=1e-3)


def test_heads_are_saved_as_plain_arrays(heads, tmp_path):
    heads.save(tmp_path / "heads.npz")
    assert np.array_equal(Heads.load(tmp_path / "heads.npz").weights, heads.weights)
