"""The four gazetteers, built by the procedure of Malheiro et al., section 3.2.4."""

import csv
from pathlib import Path

from lmer_engine.emotions import Quadrant, quadrant_at
from lmer_engine.errors import LmerError
from lmer_engine.features.lexicon import NEUTRAL, Lexicon
from lmer_engine.model_files import GAZETTEERS_FILE
from lmer_engine.training.wordnet import PARTS, WordNet

# The terms of Russell's circumplex (1980), less "at ease", which is two words.
SEEDS = frozenset((
    "happy", "delighted", "excited", "astonished", "aroused", "tense", "alarmed", "angry",
    "afraid", "annoyed", "distressed", "frustrated", "miserable", "sad", "gloomy", "depressed",
    "bored", "droopy", "tired", "sleepy", "calm", "relaxed", "satisfied", "content", "serene",
    "glad", "pleased",
))  # fmt: skip

# Rarer senses bring in words that are synonyms only in a dictionary.
COMMON_SENSES = 3

# Emotional in a dictionary, but nearly always sung as prepositions.
FUNCTION_WORDS = frozenset(("like", "down"))


def build_gazetteers(data_dir: Path, out: Path) -> None:
    """Write the gazetteers under the models folder ``out``."""
    lexicon = Lexicon.from_table(data_dir / "words.tsv", gazetteers={})
    places = _clear_places(lexicon)
    emotional = SEEDS | _same_emotion_as_seeds(data_dir / "lexicons" / "wnaffect.tsv")
    chosen = _with_synonyms(emotional & places.keys(), places)

    lines = ["word\tquadrant\tvalence\tarousal"]
    for word in sorted(chosen, key=lambda word: (places[word], word)):
        # From the scale of 1 to 9 to DAL's 1 to 3, as the paper does with ANEW.
        valence, arousal = (lexicon.norms[lexicon.index[word], :2] + 3) / 4
        lines.append(f"{word}\t{places[word]}\t{valence:g}\t{arousal:g}")
    (out / GAZETTEERS_FILE).parent.mkdir(parents=True, exist_ok=True)
    (out / GAZETTEERS_FILE).write_text("\n".join(lines) + "\n", encoding="utf-8")


def _clear_places(lexicon: Lexicon) -> dict[str, Quadrant]:
    """The words rated well inside a quadrant. This test replaces the paper's two judges."""
    barred = lexicon.words_tagged("slur") | FUNCTION_WORDS
    offsets = lexicon.norms[:, :2] - NEUTRAL
    return {
        word: quadrant_at(valence, arousal)
        for word, (valence, arousal) in zip(lexicon.words, offsets, strict=True)
        if abs(valence) >= 2 and abs(arousal) >= 1 and word not in barred
    }


def _same_emotion_as_seeds(path: Path) -> set[str]:
    if not path.is_file():
        raise LmerError(f"{path} is missing. Put WordNet-Affect's terms there and train again.")
    with path.open(encoding="utf-8", newline="") as file:
        terms = [(row["term"], row["category"]) for row in csv.DictReader(file, delimiter="\t")]
    categories = {category for term, category in terms if term in SEEDS}
    return {term for term, category in terms if category in categories}


def _with_synonyms(words: frozenset[str], places: dict[str, Quadrant]) -> set[str]:
    """Add WordNet's synonyms and their inflections, where they lie in the same quadrant."""
    chosen = set(words)
    for wordnet in map(WordNet, PARTS):
        synonyms = {
            (synonym, places[word])
            for word in words
            for sense in wordnet.senses(word)[:COMMON_SENSES]
            for synonym in sense.words
        }
        chosen |= {word for word in places if (wordnet.base_form(word), places[word]) in synonyms}
    return chosen
