"""A large teacher labels every passage of the training songs for the small encoder.

A song's label says little about which of its lines earned it. The teacher's labels, about seven
a song, do; the small encoder learns them in the same pass as the song's own.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from math import ceil
from pathlib import Path

import numpy as np
import torch
from tokenizers import Tokenizer

from lmer_engine.model.scores import (
    MOOD_SCORES,
    PASSAGE_HEAD,
    QUADRANT_SCORES,
    SONG_HEAD,
    Floats,
    Ints,
    sigmoid,
    softmax,
)
from lmer_engine.model.tokens import LineTokenizer
from lmer_engine.model_files import ENCODER_FILE, TOKENIZER_FILE
from lmer_engine.progress import Track
from lmer_engine.training.corpus import Corpus, Labelled
from lmer_engine.training.examples import (
    Example,
    Target,
    excerpt_examples,
    song_examples,
    written_examples,
)
from lmer_engine.training.export import export_encoder
from lmer_engine.training.finetune import Network, Recipe, fine_tune, run_name, token_scores

TEACHER = Recipe(
    "FacebookAI/roberta-base",
    epochs=2,
    rate=6e-5,
    head_rate=1e-3,
    frozen_layers=4,
    dropped_lines=0.05,
)
STUDENT = Recipe(
    "sentence-transformers/all-MiniLM-L6-v2",
    epochs=4,
    rate=2.5e-4,
    head_rate=2e-3,
    embedding_rate=5e-4,
)

PASSAGE_WORDS = 32
PASSAGE_WEIGHT = 0.3
_PASSAGES_AT_ONCE = 48


def passages(song: Labelled) -> list[Ints]:
    """The numbers of a song's distinct lines, in even runs about as long as an excerpt."""
    lengths = np.array([len(line) for line in song.lyric.distinct_lines])
    count = ceil(lengths.sum() / PASSAGE_WORDS)
    run_of_line = (np.cumsum(lengths) - lengths / 2) * count // lengths.sum()
    return [np.array(list(run)) for _, run in groupby(range(len(lengths)), run_of_line.__getitem__)]


def label_passages(
    teacher: Network, tokenizer: LineTokenizer, songs: Sequence[Labelled], track: Track
) -> Floats:
    """The teacher's label for each passage of each song, read alone."""
    examples = [
        Example(*tokenizer.encode([song.lyric.distinct_lines[line] for line in lines]), ())
        for song in songs
        for lines in passages(song)
    ]
    order = np.argsort([len(example.ids) for example in examples], kind="stable")
    labels = np.zeros((len(examples), SONG_HEAD.stop), dtype=np.float32)
    with torch.inference_mode():
        for start in track(range(0, len(order), _PASSAGES_AT_ONCE), "Labelling passages"):
            rows = order[start : start + _PASSAGES_AT_ONCE]
            scores = token_scores(teacher, tokenizer, [examples[row] for row in rows])
            labels[rows] = [tokens[:, SONG_HEAD].mean(0).numpy() for tokens in scores]
    labels[:, QUADRANT_SCORES] = softmax(labels[:, QUADRANT_SCORES])
    labels[:, MOOD_SCORES] = sigmoid(labels[:, MOOD_SCORES])
    return labels


def teach(corpus: Corpus, work: Path, track: Track) -> Floats:
    tokenizer = LineTokenizer(Tokenizer.from_pretrained(TEACHER.base))
    examples = song_examples(corpus, tokenizer) + excerpt_examples(corpus, tokenizer)
    saved = work / f"{run_name(examples, TEACHER)}.npy"
    if not saved.exists():
        teacher = fine_tune(examples, tokenizer, TEACHER, work, track)
        unfinished = saved.with_suffix(".part.npy")
        np.save(unfinished, label_passages(teacher, tokenizer, corpus.train, track))
        unfinished.replace(saved)
    return np.asarray(np.load(saved))


def train_student(corpus: Corpus, taught: Floats, out: Path, work: Path, track: Track) -> None:
    """Fine-tune the small encoder, and write it and its tokenizer into the models folder."""
    vocabulary = Tokenizer.from_pretrained(STUDENT.base)
    tokenizer, labels = LineTokenizer(vocabulary), iter(taught)
    examples = excerpt_examples(corpus, tokenizer) + written_examples(corpus, tokenizer)
    for song, example in zip(corpus.train, song_examples(corpus, tokenizer), strict=True):
        more = (Target(PASSAGE_HEAD, run, next(labels), PASSAGE_WEIGHT) for run in passages(song))
        examples.append(replace(example, targets=(*example.targets, *more)))
    student = fine_tune(examples, tokenizer, STUDENT, work, track)

    weights = {name: tensor.numpy() for name, tensor in student.state_dict().items()}
    shape = student.encoder.config
    export_encoder(weights, shape.num_hidden_layers, shape.num_attention_heads, out / ENCODER_FILE)
    vocabulary.save(str(out / TOKENIZER_FILE), pretty=False)
