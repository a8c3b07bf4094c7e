"""What each part of the model earns and costs, and where the model is right.

python -m benchmarks.parts DATA
"""

import sys
import time
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import numpy as np
from sklearn.metrics import r2_score

from lmer_engine.features.form import form_features
from lmer_engine.features.semantic import semantic_features
from lmer_engine.features.structure import structure_features
from lmer_engine.features.style import style_features
from lmer_engine.library.genres import short_genres
from lmer_engine.model.fitting import fit_heads
from lmer_engine.model.scores import POINT
from lmer_engine.model.vector import ENCODER, FORM, LOG_WORDS, NGRAMS, SEMANTIC, Measurer
from lmer_engine.paths import SHIPPED_MODELS
from lmer_engine.progress import quietly
from lmer_engine.training.cases import cross_validated, head_cases, head_lyrics, measure_cases
from lmer_engine.training.corpus import Corpus
from lmer_engine.training.evaluation import macro_f1


def without(cases, part):
    vectors = cases.vectors.copy()
    vectors[:, part] = 0
    vectors[:, LOG_WORDS] = cases.vectors[:, LOG_WORDS]  # The heads need the length.
    return replace(cases, vectors=vectors)


def plus(cases, songs, features):
    added = [[value or 0 for value in features(song.lyric).values()] for song in songs]
    return replace(cases, vectors=np.hstack([cases.vectors, added]))


def milliseconds(work, songs):
    start = time.process_time()
    for song in songs:
        work(song.lyric)
    return f"{1000 * (time.process_time() - start) / len(songs):.2f}"


def print_row(name, cases, dev, cost):
    people = macro_f1(cases[cases.by_people].quadrants, cross_validated(cases).quadrants)
    read = fit_heads(cases).read(dev.vectors)
    valence, arousal = r2_score(dev.labels[:, POINT], read.points, multioutput="raw_values")
    dev_f1 = macro_f1(dev.quadrants, read.quadrants)
    print(f"| {name} | {people:.1f} | {dev_f1:.1f} | {valence:.3f} | {arousal:.3f} | {cost} |")


def print_groups(songs, right):
    groups = defaultdict(list)
    for song, is_right in zip(songs, right, strict=True):
        year, words = song.record["year"], len(song.lyric.words)
        length = "under 150" if words < 150 else "150 to 299" if words < 300 else "300 or more"
        names = [f"Words: {length}", f"Decade: {year // 10}0s" if year else "Decade: unknown"]
        for name in names + [f"Genre: {genre}" for genre in short_genres(song.record["genres"])]:
            groups[name].append(is_right)
    print("\n| Group | Songs | Right, % |\n|---|---|---|")
    for name, outcomes in sorted(groups.items()):
        if len(outcomes) >= 25:
            print(f"| {name} | {len(outcomes)} | {100 * np.mean(outcomes):.0f} |")


def main(data: Path) -> None:
    corpus, measurer = Corpus(data), Measurer(SHIPPED_MODELS, threads=1)
    songs = corpus.split("dev")
    cases, dev = head_cases(measurer, corpus, quietly), measure_cases(measurer, songs, quietly)
    print("| Heads | The 689, F1 | dev, F1 | Valence R² | Arousal R² | The part's ms |")
    print("|---|---|---|---|---|---|")
    print_row("As shipped", cases, dev, "")
    for name, part, work in (
        ("encoder", ENCODER, lambda lyric: measurer.encoder.score(lyric.distinct_lines)),
        ("word model", NGRAMS, measurer.ngrams.word_scores),
        ("form features", FORM, form_features),
        (
            "semantic features",
            SEMANTIC,
            lambda lyric: semantic_features(lyric.words, measurer.lexicon),
        ),
    ):
        cost = milliseconds(work, songs[:200])
        print_row(f"Without the {name}", without(cases, part), without(dev, part), cost)
    for name, features in (("style", style_features), ("structure", structure_features)):
        features(songs[-1].lyric)
        cost = milliseconds(features, songs[:200])
        added = (
            plus(cases, [song for song, _ in head_lyrics(corpus)], features),
            plus(dev, songs, features),
        )
        print_row(f"With the {name} features", *added, cost)
    print_groups(songs, fit_heads(cases).read(dev.vectors).quadrants == dev.quadrants)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
