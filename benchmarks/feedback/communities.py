"""Communities that feel songs as MoodyLyrics4Q does, with and without trolls.

Its labels are Çano and Morisio's, from listeners' Last.fm tags, and follow the recording's feel.
"""

import os
import shutil
import sys
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks.feedback.voters import Songs, cast_in, members, trolls
from bot.store.votes import KEY_FILE
from lmer_engine import Engine
from lmer_engine.emotions import QUADRANTS
from lmer_engine.explain.rules import RULES_FILE
from lmer_engine.features.lexicon import tsv_rows
from lmer_engine.learning.reference import REFERENCE_FILE, Reference, macro_f1
from lmer_engine.learning.retraining import retrain
from lmer_engine.learning.serving import Serving
from lmer_engine.model.fitting import Cases, fit_heads
from lmer_engine.model.heads import HEADS_FILE
from lmer_engine.model.manifest import Manifest
from lmer_engine.paths import SHIPPED_MODELS

# Each community votes on all folds but one, and is scored on that one.
FOLDS = 5
# One pass over the folds is noisy by half a point, so the gain is a mean. Trolls join the first.
REPEATS = 3


class Scores(NamedTuple):
    """Macro F1 on songs that nobody voted on."""

    before: float
    after: list[float]
    losses: dict[str, float]


def tagged_songs(engine: Engine) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The ids, quadrants and vectors of the catalogue's songs that MoodyLyrics4Q has."""
    ids, names = zip(*tsv_rows(Path(__file__).with_name("moodylyrics4q.tsv")), strict=True)
    songs = engine.catalogue
    vectors = np.array([songs.entries[songs.rows[key]].vector for key in ids], dtype=np.float32)
    return np.array(ids), np.array([*map(QUADRANTS.index, names)]), vectors


def model_without_tags(models: Path) -> Path:
    """The shipped heads have learnt from these very labels, so voters could teach them nothing."""
    shutil.copytree(SHIPPED_MODELS, models)
    whole = Reference.load(models / REFERENCE_FILE)
    kept = Reference(**{name: rows[~whole.by_listeners] for name, rows in vars(whole).items()})
    kept.save(models / REFERENCE_FILE)
    fit_heads(Cases(kept.vectors, kept.labels, kept.trust, kept.by_people)).save(
        models / HEADS_FILE
    )
    Manifest.write(models, [HEADS_FILE, RULES_FILE])
    return models


def community_scores(folder: Path, engine: Engine, rng) -> Scores:
    serving = Serving(model_without_tags(folder / "models"))
    ids, taste, vectors = tagged_songs(engine)
    chances = serving.shipped.heads.read(vectors).probabilities
    answers = defaultdict(lambda: np.zeros(len(ids), dtype=int))
    for repeat in range(REPEATS):
        folds = rng.permutation(len(ids)) % FOLDS
        for fold in range(FOLDS):
            print(f"Community {repeat * FOLDS + fold + 1} of {REPEATS * FOLDS}", file=sys.stderr)
            voted = folds != fold
            songs = Songs(ids[voted], taste[voted], chances[voted])
            honest = folder / f"members{repeat}-{fold}"
            honest.mkdir()
            (honest / KEY_FILE).write_text(rng.bytes(32).hex())  # so that a seed gives one result
            cast_in(honest, engine, members(songs, rng))
            attacks = {} if repeat else trolls(songs, rng)
            for name, ballots in {repeat: [], **attacks}.items():
                state = shutil.copytree(honest, folder / "community")
                cast_in(state, engine, ballots)
                os.environ["LMER_DATA_DIR"] = str(state)
                retrain(serving := Serving(serving.models_dir))
                answers[name][~voted] = serving.heads.heads.read(vectors[~voted]).quadrants
                shutil.rmtree(state)
    scores = {name: macro_f1(taste, given) for name, given in answers.items()}
    after = [scores.pop(repeat) for repeat in range(REPEATS)]
    losses = {attack: after[0] - score for attack, score in scores.items()}
    return Scores(macro_f1(taste, chances.argmax(axis=1)), after, losses)
