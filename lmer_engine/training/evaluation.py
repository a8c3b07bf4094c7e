"""The model's figures, each measured on songs that the measured part was not trained on."""

import random
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from pydantic import RootModel
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score, r2_score, roc_auc_score
from sklearn.model_selection import cross_val_predict
from sklearn.pipeline import make_pipeline

from lmer_engine.emotions import QUADRANTS
from lmer_engine.engine import Engine
from lmer_engine.errors import LmerError
from lmer_engine.model.heads import Readings
from lmer_engine.model.scores import MOOD_SCORES, POINT, Floats, Ints
from lmer_engine.model.vector import Measurer
from lmer_engine.progress import Track
from lmer_engine.results import Analysis, Result
from lmer_engine.training.cases import cross_validated, folds, head_cases
from lmer_engine.training.corpus import (
    Corpus,
    Labelled,
    label_scores,
    quadrant_numbers,
    tagged_by_listeners,
)

AXES = ("valence", "arousal")
DELETION_SONGS = 300

Read = list[tuple[Labelled, Analysis]]


class Figure(Result):
    measure: str
    value: float
    target: str = ""


class Figures(RootModel[dict[str, Figure]]):
    """Each figure by a short name."""


def macro_f1(labels: Ints | Sequence[int], answers: Ints | Sequence[int]) -> float:
    return 100 * float(f1_score(labels, answers, average="macro"))


def evaluate_model(data: Path, models_dir: Path, track: Track) -> Figures:
    run = Evaluation(Corpus(data), models_dir, track)
    groups = (run.people, run.listeners, run.model_labels, run.ironies, run.rules, run.lines)
    return Figures(
        {
            name: Figure(measure=measure, value=float(f"{value:.3g}"), target=target)
            for group in groups
            for name, measure, value, target in group()
        }
    )


Row = tuple[str, str, float, str]


class Evaluation:
    def __init__(self, corpus: Corpus, models_dir: Path, track: Track) -> None:
        self.corpus, self.models_dir, self.track = corpus, models_dir, track
        self.engine = Engine.load(models_dir, learnt=False)

    def analyse(self, songs: Sequence[Labelled], what: str) -> Read:
        """As a user would: from the raw text. A refused text has no reading to measure."""
        read = []
        for song in self.track(songs, f"Reading {what}"):
            try:
                read.append((song, self.engine.analyze(song.record["lyrics"])))
            except LmerError:
                continue
        return read

    @cached_property
    def dev(self) -> Read:
        return self.analyse(self.corpus.split("dev"), "dev songs")

    @cached_property
    def held_out(self) -> Readings:
        measurer = Measurer(self.models_dir, threads=1)
        return cross_validated(head_cases(measurer, self.corpus, self.track))

    def people(self) -> Iterator[Row]:
        songs, readings = self.corpus.people, self.held_out
        labels, name = quadrant_numbers(songs), f"The {len(songs)}, cross-validated"
        yield "people_f1", f"{name}: macro F1", macro_f1(labels, readings.quadrants), "85"
        tfidf = make_pipeline(
            TfidfVectorizer(ngram_range=(1, 2), min_df=2, sublinear_tf=True),
            LogisticRegression(C=10, class_weight="balanced", max_iter=1000),
        )
        texts = [song.lyric.text for song in songs]
        baseline = cross_val_predict(tfidf, texts, labels, cv=folds(labels))
        yield "tfidf_f1", "  TF-IDF alone on the same folds", macro_f1(labels, baseline), ""

        stated, right = readings.probabilities.max(axis=1), readings.quadrants == labels
        yield "stated", "  mean stated confidence, %", 100 * stated.mean(), ""
        yield "right", "  how often it is right, %", 100 * right.mean(), "stated ± 5"
        fifths = np.array_split((stated - right)[np.argsort(stated)], 5)
        gap = 100 * np.mean([abs(fifth.mean()) for fifth in fifths])
        yield "confidence_gap", "  mean gap within fifths of confidence", float(gap), "under 5"

        points = label_scores(songs)[:, POINT]
        placed = ~np.isnan(points[:, 0])
        inside = abs(readings.points - points) <= readings.margins
        for at, axis in enumerate(AXES):
            fit = r2_score(points[placed, at], readings.points[placed, at])
            yield f"people_{axis}_r2", f"The {placed.sum()}: {axis} R²", fit, ""
            covered = 100 * inside[placed, at].mean()
            yield f"people_{axis}_coverage", "  inside the range, %", covered, "80"

    def listeners(self) -> Iterator[Row]:
        """A song that is also among people's lyrics gets its cross-validated answer."""
        by_people = (song.record["song"] for song in self.corpus.people)
        answers = dict(zip(by_people, self.held_out.quadrants.tolist(), strict=True))
        answers |= {song.record["id"]: QUADRANTS.index(read.quadrant) for song, read in self.dev}
        tagged = tagged_by_listeners(self.corpus.songs)
        unseen = [song for song in tagged if song.record["id"] in answers]
        score = macro_f1(quadrant_numbers(unseen), [answers[song.record["id"]] for song in unseen])
        measure = f"MoodyLyrics4Q, {len(unseen)} unseen songs: macro F1"
        yield "moodylyrics4q_f1", measure, score, "58"

    def model_labels(self) -> Iterator[Row]:
        excerpts = self.analyse(self.corpus.excerpts_of(self.corpus.split("dev")), "excerpts")
        for name, read, targets in (
            ("dev", self.dev, (0.75, 0.7)),
            ("excerpt", excerpts, (0.6, 0.55)),
        ):
            for axis, target in zip(AXES, targets, strict=True):
                labels = np.array([song.record[axis] for song, _ in read])
                values = [getattr(analysis, axis) for _, analysis in read]
                low, high = np.transpose(
                    [getattr(analysis, f"{axis}_range") for _, analysis in read]
                )
                measure = f"{len(read)} model-labelled {name} texts: {axis} R²"
                yield f"{name}_{axis}_r2", measure, r2_score(labels, values), str(target)
                covered = 100 * np.mean((low <= labels) & (labels <= high))
                yield f"{name}_{axis}_coverage", "  inside the range, %", covered, "80"
        wanted = label_scores([song for song, _ in self.dev])[:, MOOD_SCORES]
        moods = np.array([list(analysis.moods.values()) for _, analysis in self.dev])
        yield "mood_auc", "Moods on dev: mean AUC", roc_auc_score(wanted, moods), "0.9"
        yield "mood_gap", "  mean gap within tenths of the score", _gap_by_tenths(moods, wanted), ""

    def ironies(self) -> Iterator[Row]:
        songs = self.corpus.held_out_ironies
        read = self.analyse(songs, "ironic lyrics")
        right = sum(song.quadrant == analysis.quadrant for song, analysis in read)
        yield "ironies", f"Ironic or negated lyrics right, of {len(songs)}", right, "75"

    def rules(self) -> Iterator[Row]:
        shown = [(song, rule) for song, read in self.dev for rule in read.explanation.rules]
        stated = 100 * np.mean([rule.confidence for _, rule in shown])
        held = 100 * np.mean([rule.quadrant == song.quadrant for song, rule in shown])
        yield "rules_stated", "Rules shown on dev: mean stated confidence, %", float(stated), ""
        yield "rules_held", "  how often they hold, %", float(held), "stated ± 5"
        by_people = [
            rule.quadrant == song.quadrant
            for song, read in self.analyse(self.corpus.people, "people's lyrics")
            for rule in read.explanation.rules
        ]
        measure = "  how often they hold on people's lyrics, %"
        yield "rules_held_people", measure, float(100 * np.mean(by_people)), ""
        clear = [bool(read.explanation.rules) for _, read in self.dev if not read.close_call]
        yield "rules_given", "  clear dev lyrics that get one, %", float(100 * np.mean(clear)), "75"

    def lines(self) -> Iterator[Row]:
        rng, falls = random.Random(0), []
        for song, read in self.track(self.dev[:DELETION_SONGS], "Deleting lines"):
            distinct = list(dict.fromkeys(song.lyric.lines))
            cited = [line.text for line in read.explanation.lines]
            try:
                drawn = rng.sample(distinct, min(3, len(distinct)))
                falls.append([self._fall(song, read, lines) for lines in (cited, drawn)])
            except LmerError:
                continue  # Too little was left to read.
        cited_fall, random_fall = np.mean(falls, axis=0)
        yield "cited_fall", "Deleting the cited lines: fall in probability", cited_fall, "0.08"
        yield "random_fall", "  deleting three random lines", random_fall, "under a third"

    def _fall(self, song: Labelled, before: Analysis, deleted: Sequence[str]) -> float:
        text = "\n".join(line for line in song.lyric.text.split("\n") if line not in deleted)
        after = self.engine.analyze(text)
        return before.probabilities[before.quadrant] - after.probabilities[before.quadrant]


def _gap_by_tenths(chances: Floats, outcomes: Floats) -> float:
    """The expected calibration error, in points."""
    gaps = np.bincount((chances * 10).astype(int).ravel(), (chances - outcomes).ravel())
    return float(100 * abs(gaps).sum() / chances.size)
