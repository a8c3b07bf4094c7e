"""What the encoder is shown: songs with labelled spans, short lyrics and requests, in batches."""

import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

import numpy as np

from lmer_engine.emotions import MOODS, QUADRANTS, quadrant_at
from lmer_engine.model.scores import (
    ASKS_FOR_MOOD,
    AVOIDED_MOOD_SCORES,
    MOOD_SCORES,
    PASSAGE_HEAD,
    POINT,
    QUADRANT_SCORES,
    REQUEST_HEAD,
    REQUEST_SCORE_COUNT,
    SONG_HEAD,
    Floats,
    Ints,
)
from lmer_engine.model.tokens import WINDOW, LineTokenizer, request_words
from lmer_engine.training.corpus import Corpus, Labelled, Record

SPAN_WEIGHT = 0.4
SHORT_WEIGHT = 0.4
REQUEST_WEIGHT = 0.2
WRITTEN_REPEATS = 2
FEWEST_LINES_TO_DROP = 12
BATCH_TOKENS = 3000


@dataclass(frozen=True)
class Target:
    """The scores wanted from the mean of some lines' tokens."""

    head: slice
    lines: Ints
    scores: Floats
    weight: float


@dataclass(frozen=True)
class Example:
    ids: Ints
    line_of_token: Ints
    targets: tuple[Target, ...]


def lyric_example(
    tokenizer: LineTokenizer, song: Labelled, weight: float, excerpts: Sequence[Labelled] = ()
) -> Example:
    """A lyric, with a target for the whole and one for each excerpt found in it."""
    lines = song.lyric.distinct_lines
    targets = [Target(SONG_HEAD, np.arange(len(lines)), song.scores, weight)]
    for excerpt in excerpts:
        span = np.flatnonzero([line in excerpt.lyric.distinct_lines for line in lines])
        if len(span) == len(excerpt.lyric.distinct_lines):
            targets.append(Target(PASSAGE_HEAD, span, excerpt.scores, SPAN_WEIGHT))
    return Example(*tokenizer.encode(lines), tuple(targets))


def request_scores(row: Record) -> Floats:
    scores = np.zeros(REQUEST_SCORE_COUNT, dtype=np.float32)
    if row["valence"] is not None:
        quadrant = quadrant_at(row["valence"], row["arousal"])
        scores[POINT] = row["valence"], row["arousal"]
        scores[QUADRANT_SCORES] = [name == quadrant for name in QUADRANTS]
        scores[MOOD_SCORES] = [mood in row["moods"] for mood in MOODS]
        scores[AVOIDED_MOOD_SCORES] = [mood in row["avoid"] for mood in MOODS]
        scores[ASKS_FOR_MOOD] = 1
    return scores


def request_example(tokenizer: LineTokenizer, row: Record) -> Example:
    target = Target(REQUEST_HEAD, np.arange(1), request_scores(row), REQUEST_WEIGHT)
    return Example(*tokenizer.encode([request_words(row["query"])]), (target,))


def song_examples(corpus: Corpus, tokenizer: LineTokenizer) -> list[Example]:
    by_song = defaultdict(list)
    for excerpt in corpus.excerpts_of(corpus.train):
        by_song[excerpt.record["song"]].append(excerpt)
    return [lyric_example(tokenizer, song, 1, by_song[song.record["id"]]) for song in corpus.train]


def excerpt_examples(corpus: Corpus, tokenizer: LineTokenizer) -> list[Example]:
    return _short_examples(corpus.excerpts_of(corpus.train), tokenizer)


def written_examples(corpus: Corpus, tokenizer: LineTokenizer) -> list[Example]:
    requests = [request_example(tokenizer, row) for row in corpus.requests(held_out=False)]
    contrasts = _short_examples(corpus.contrasts(held_out=False), tokenizer)
    return (requests + contrasts) * WRITTEN_REPEATS


def _short_examples(lyrics: Sequence[Labelled], tokenizer: LineTokenizer) -> list[Example]:
    return [lyric_example(tokenizer, lyric, SHORT_WEIGHT, [lyric]) for lyric in lyrics]


def with_passages_dropped(example: Example, share: float, rng: np.random.Generator) -> Example:
    """A long song without some runs of its lines, cut to one window, and the targets that hold."""
    whole, *spans = example.targets
    if len(whole.lines) < FEWEST_LINES_TO_DROP:
        return example
    # Each line shares its luck with its span, so that spans tend to stay or go whole.
    luck = rng.random(len(whole.lines))
    for span in reversed(spans):
        luck[span.lines] = rng.random()
    lengths = np.bincount(example.line_of_token)
    luckiest = np.argsort(-luck, kind="stable")
    kept = luckiest[(np.cumsum(lengths[luckiest]) <= WINDOW) & (luck[luckiest] > share)]
    if not len(kept):
        return example
    tokens = np.isin(example.line_of_token, kept)
    intact = (span for span in spans if np.isin(span.lines, kept).mean() > 2 / 3)
    return Example(example.ids[tokens], example.line_of_token[tokens], (whole, *intact))


def batches(examples: Sequence[Example], rng: random.Random) -> Iterator[list[list[Example]]]:
    """Shuffled steps. Each mixes a few groups, and a group is of one length, to save padding."""
    groups_in_step = 3
    groups: list[list[Example]] = [[]]
    shuffled = rng.sample(examples, len(examples))
    for example in sorted(shuffled, key=lambda example: ceil(len(example.ids) / 4)):
        if groups[-1] and len(groups[-1]) * len(example.ids) >= BATCH_TOKENS / groups_in_step:
            groups.append([])
        groups[-1].append(example)
    rng.shuffle(groups)
    for start in range(0, len(groups), groups_in_step):
        yield groups[start : start + groups_in_step]
