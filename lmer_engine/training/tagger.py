"""Teach NLTK's perceptron tagger to tag lyrics as spaCy does, but from lower-case words alone."""

import gzip
import json
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

from nltk.tag.perceptron import PerceptronTagger

from lmer_engine.errors import LmerError
from lmer_engine.features.tagging import (
    PENN_TAGS,
    TAGGER_FILE,
    TaggedLine,
    load_tagger,
    treebank_tokens,
)
from lmer_engine.lyrics import Lyric, words_of

SEED = 0
TRAINING_LYRICS = 1500
# Weights smaller than this rarely change a tag, and make up most of the file.
SMALLEST_WEIGHT = 0.3


def train_tagger(lyrics: Sequence[Lyric], out: Path) -> None:
    """Train on a seeded sample of the lyrics, and write the weights into the models folder."""
    sample = random.Random(SEED).sample(list(lyrics), min(TRAINING_LYRICS, len(lyrics)))
    fit_tagger(list(spacy_tagged(sample)), out)


def fit_tagger(lines: Sequence[TaggedLine], out: Path) -> None:
    # NLTK shuffles with the global generator, and only after its first pass.
    random.seed(SEED)
    tagger = PerceptronTagger(load=False)
    tagger.train(random.sample(list(lines), len(lines)))
    weights, sure_tags, classes = tagger.encode_json_obj()
    kept = {
        feature: strong
        for feature, by_tag in weights.items()
        if (strong := {tag: round(w, 1) for tag, w in by_tag.items() if abs(w) >= SMALLEST_WEIGHT})
    }
    text = json.dumps([kept, sure_tags, sorted(classes)], sort_keys=True, separators=(",", ":"))
    (out / TAGGER_FILE).write_bytes(gzip.compress(text.encode(), mtime=0))


def tagger_agreement(lyrics: Sequence[Lyric], models_dir: Path) -> float:
    """The share of tokens, over distinct lines, that get the tag that spaCy gives them."""
    return float(load_tagger(models_dir).accuracy([list(line) for line in spacy_tagged(lyrics)]))


def spacy_tagged(lyrics: Sequence[Lyric]) -> Iterator[TaggedLine]:
    """Each distinct line as our tokens. spaCy sees it as written, with capitals and commas."""
    try:
        import spacy

        teacher = spacy.load("en_core_web_sm", enable=["tok2vec", "tagger"])
    except (ImportError, OSError) as error:
        raise LmerError(
            "Training the tagger needs spaCy and its en_core_web_sm model. "
            "Install conda-forge's spacy and spacy-model-en_core_web_sm."
        ) from error
    lines = dict.fromkeys(line for lyric in lyrics for line in lyric.lines)
    for doc in teacher.pipe(lines):
        tag_at = [token.tag_ for token in doc for _ in token.text_with_ws.lower()]
        text, end, tagged = doc.text.lower(), 0, []
        for token in treebank_tokens(words_of(text)):
            start = text.index(token, end)
            end = start + len(token)
            tagged.append((token, tag_at[start]))
        # spaCy gives a word a tag of its own, such as XX, only when it is lost.
        if all(tag in PENN_TAGS for _, tag in tagged):
            yield tuple(tagged)
