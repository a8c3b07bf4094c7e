"""The experiment of Ogino and Yamashita: a model for each mood, on all words and selected words."""

import random
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from scipy.sparse import csr_array
from scipy.stats import rankdata
from sklearn.metrics import roc_auc_score
from sklearn.preprocessing import MultiLabelBinarizer

from lmer_engine.emotions import MOODS
from lmer_engine.errors import LmerError
from lmer_engine.lyrics import Lyric
from lmer_engine.study.exhibits import Cell, Exhibit
from lmer_engine.study.fitting import Array
from lmer_engine.study.fitting.boosting import MoodFit, cross_validate_mood
from lmer_engine.study.fitting.protocols import FOLDS
from lmer_engine.study.fitting.selection import SEED
from lmer_engine.study.paper_figures import OGINO, OGINO_SONGS
from lmer_engine.study.representatives import representative_words
from lmer_engine.study.runner import Runner
from lmer_engine.study.songs import MoodSong

# The shipped model's mood that is nearest to each GEMS emotion.
NEAREST_MOOD = {
    "amazement": "impressed", "calmness": "calm", "joyful activation": "joyful",
    "nostalgia": "nostalgic", "power": "dynamic", "sadness": "sad", "solemnity": "spectacular",
    "tenderness": "romantic", "tension": "anxious",
}  # fmt: skip
# The shipped model learnt from the `train` songs, and its heads from those of the `paper`.
SEEN_SPLITS = ("train", "paper")
WORDS_SHOWN = 8

_VARIANTS = {"all": "All words", "published": "Selected, published", "nested": "Selected, nested"}

MoodReader = Callable[[str], Mapping[str, float]]
"""A model's score for each mood of a text. Raises ``LmerError`` if it cannot read the text."""


@dataclass(frozen=True)
class Example:
    """A whole lyric or its chorus, as each method sees it."""

    song: MoodSong
    words: set[str]
    shipped: Mapping[str, float] | None
    """The shipped model's moods, if it was not trained on this song and can read it."""


def mood_tables(songs: Sequence[MoodSong], read: MoodReader, runner: Runner) -> Iterator[Exhibit]:
    choruses = [replace(song, lyric=chorus) for song in songs if (chorus := _chorus(song.lyric))]
    for part, texts in (("whole lyrics", songs), ("choruses", choruses)):
        examples = [_example(song, read) for song in runner.track(texts, f"Reading {part}")]
        yield from _tables(f"Moods of {part}", examples, _moods(examples), runner)
        voted = [example for example in examples if example.song.gems]
        yield from _tables(f"GEMS votes on {part}", voted, _votes(voted), runner)
        if len(examples) > OGINO_SONGS:
            # Selection flatters most on a set as small as the paper's.
            few = random.Random(SEED).sample(examples, OGINO_SONGS)
            few = [replace(example, shipped=None) for example in few]
            yield from _tables(f"Moods of {OGINO_SONGS} {part}", few, _moods(few), runner)


def column_means(exhibit: Exhibit) -> dict[str, float]:
    """The last row of a mood table."""
    return {
        column: cell
        for column, cell in zip(exhibit.columns, exhibit.rows[-1], strict=True)
        if isinstance(cell, float)
    }


def _chorus(lyric: Lyric) -> Lyric | None:
    sections = tuple(dict.fromkeys(part for part in lyric.sections if part.kind == "chorus"))
    return Lyric(sections) if sections else None


def _example(song: MoodSong, read: MoodReader) -> Example:
    try:
        shipped = None if song.split in SEEN_SPLITS else read(song.lyric.text)
    except LmerError:
        shipped = None
    return Example(song, representative_words(song.lyric), shipped)


def _moods(examples: Sequence[Example]) -> dict[str, Array]:
    return {mood: np.array([mood in example.song.moods for example in examples]) for mood in MOODS}


def _votes(examples: Sequence[Example]) -> dict[str, Array]:
    votes = [example.song.gems or {} for example in examples]
    return {name: np.array([song.get(name, False) for song in votes]) for name in NEAREST_MOOD}


def _tables(
    title: str, examples: Sequence[Example], labels: Mapping[str, Array], runner: Runner
) -> Iterator[Exhibit]:
    """The results and the words picked, for the moods that are common enough to cross-validate."""
    labels = {
        mood: felt for mood, felt in labels.items() if FOLDS <= felt.sum() <= len(felt) - FOLDS
    }
    if not labels:
        return
    binarizer = MultiLabelBinarizer(sparse_output=True)
    flags = csr_array(binarizer.fit_transform([example.words for example in examples]), dtype=float)
    fits = runner.run(
        [partial(cross_validate_mood, flags, felt) for felt in labels.values()], title
    )

    rows = [
        _results(mood, labels[mood], fit, examples) for mood, fit in zip(labels, fits, strict=True)
    ]
    columns = [column for column in rows[0] if any(row[column] is not None for row in rows)]
    means: dict[str, float | None] = {
        c: float(np.mean([v for row in rows if (v := row[c]) is not None])) for c in columns
    }
    name = title.lower().replace(" ", "_")
    named = dict(zip(labels, rows, strict=True)) | {"mean": means}
    unseen = sum(example.shipped is not None for example in examples)
    yield Exhibit(
        name,
        f"{title}, Ogino's table 6",
        f"{len(examples)} songs, {FOLDS}-fold cross-validation, for each mood that {FOLDS} or more "
        "songs have and lack. Accuracies are in %, and Majority is that of always giving the "
        "commoner answer. An AUC of 0.5 is chance. The paper's figures are for Japanese songs."
        + (
            f" The Unseen columns compare AdaBoost on all words with the shipped model, on the "
            f"{unseen} songs that it can read and whose split is neither 'train' nor 'paper'."
            if unseen
            else ""
        ),
        ("Mood", *columns),
        [
            (mood, *(_rounded(column, row[column]) for column in columns))
            for mood, row in named.items()
        ],
    )
    yield Exhibit(
        f"words_for_{name}",
        f"{title}: the words picked",
        "By information gain on all the songs. A word counts against the mood if marked (not).",
        ("Mood", "Selected", "Strongest"),
        [
            (mood, len(fit.selected), _picked(fit, flags, labels[mood], binarizer.classes_))
            for mood, fit in zip(labels, fits, strict=True)
        ],
    )


def _results(
    mood: str, felt: Array, fit: MoodFit, examples: Sequence[Example]
) -> dict[str, float | None]:
    paper = OGINO.get(mood, (None, None))
    results: dict[str, float | None] = {
        "Paper, all words": paper[0],
        "Paper, selected": paper[1],
        "Majority": 100 * max(felt.mean(), 1 - felt.mean()),
    }
    for variant, heading in _VARIANTS.items():
        margins = fit.margins[variant]
        aucs = [roc_auc_score(felt[test], margins[test]) for test in fit.tests]
        results[f"{heading}: accuracy"] = 100 * np.mean((margins > 0) == felt)
        results[f"{heading}: AUC"] = float(np.mean(aucs))

    shipped = {
        row: example.shipped[NEAREST_MOOD.get(mood, mood)]
        for row, example in enumerate(examples)
        if example.shipped
    }
    truth, scores = felt[list(shipped)], np.array(list(shipped.values()))
    headings = ("majority", "AdaBoost AUC", "shipped accuracy", "shipped AUC")
    unseen: Sequence[float | None] = [None] * len(headings)
    if 0 < truth.sum() < len(truth):
        unseen = (
            100 * max(truth.mean(), 1 - truth.mean()),
            roc_auc_score(truth, _ranks_in_fold(fit)[list(shipped)]),
            100 * np.mean((scores > 0.5) == truth),
            roc_auc_score(truth, scores),
        )
    return results | {
        f"Unseen: {name}": value for name, value in zip(headings, unseen, strict=True)
    }


def _ranks_in_fold(fit: MoodFit) -> Array:
    """Margins made comparable between folds, since each fold's model has its own bias."""
    ranks = np.zeros_like(fit.margins["all"])
    for test in fit.tests:
        ranks[test] = rankdata(fit.margins["all"][test]) / (len(test) + 1)
    return ranks


def _rounded(column: str, value: float | None) -> Cell:
    return None if value is None else round(float(value), 3 if "AUC" in column else 1)


def _picked(fit: MoodFit, flags: csr_array, felt: Array, words: Array) -> str:
    strongest = fit.selected[:WORDS_SHOWN]
    leanings = (felt - felt.mean()) @ flags[:, strongest]
    return ", ".join(
        word if leaning > 0 else f"{word} (not)"
        for word, leaning in zip(words[strongest], leanings, strict=True)
    )
