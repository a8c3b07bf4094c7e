"""A request's text to what it asks for. Models guess, and mood words overrule the guess."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from lmer_engine.emotions import SCALE
from lmer_engine.errors import LmerError
from lmer_engine.explain.moods import FITTING
from lmer_engine.features.lexicon import Lexicon
from lmer_engine.model.encoder import Encoder
from lmer_engine.model.scores import (
    ASKS_FOR_MOOD,
    AVOIDED_MOOD_SCORES,
    MOOD_SCORES,
    POINT,
    QUADRANT_SCORES,
    Floats,
)
from lmer_engine.model_files import TOKENIZER_FILE
from lmer_engine.search.guessing import REQUEST_MODEL_FILE, RequestModel, clues_of
from lmer_engine.search.limits import Limit, LimitReader, described
from lmer_engine.search.phrasing import PAUSE, Token, tokens_of
from lmer_engine.search.spelling import Speller
from lmer_engine.search.terms import Mention, is_negated, is_plain, meanings, mentions_in
from lmer_engine.search.wish import TIGHT, Wish, between, quadrant_shares

EXAMPLES = '"rainy Sunday, nothing too sad", "I passed my exam" or "angry 90s rock"'

# The say that mood words have beside the models, when they are the whole request.
MOST_SAY = 0.9
# A feeling that is only stated may be one that the person wants to leave.
FELT_SAY = 0.6
# Below this chance, a text asks for no mood.
UNSURE = 0.6
# A word is concrete from this rating of imagery on.
VIVID = 5
_FITTING = np.array([*FITTING.values()])


@dataclass(frozen=True)
class Request:
    wish: Wish
    limits: list[Limit]
    topics: list[str]
    """Concrete words, such as "rain", that a song might share."""
    seed: int

    def describe(self) -> str:
        return " · ".join([self.wish.describe(), *described(self.limits)])


class Understander:
    def __init__(self, encoder: Encoder, models_dir: Path) -> None:
        self._encoder = encoder
        self._lexicon = Lexicon.load(models_dir)
        self._model = RequestModel.load(models_dir / REQUEST_MODEL_FILE)
        known = Tokenizer.from_file(str(models_dir / TOKENIZER_FILE)).get_vocab()
        self._speller = Speller([*known, *self._lexicon.index], self._lexicon.words)

    def is_ordinary(self, word: str) -> bool:
        return word in self._lexicon.index or word in meanings() or word.isdigit()

    def understand(self, text: str, reader: LimitReader) -> Request:
        """Raises LmerError, with examples, if the text asks for no mood."""
        tokens = tokens_of(text)
        mended = [replace(token, word=self._speller.mend(token.word)) for token in tokens]
        # A mended mood word shows where a name may stand, but a name must not be mended.
        limits = reader.read(
            [
                new if new.word in meanings() else old
                for old, new in zip(tokens, mended, strict=True)
            ]
        )
        words = _outside(limits, mended)
        wish = self._wish(words)
        if wish is None:
            raise LmerError(f"I can't tell what mood that asks for. {_advice(limits)}.")
        return Request(wish, limits, self._topics(words), zlib.crc32(" ".join(words).encode()))

    def _wish(self, words: Sequence[str]) -> Wish | None:
        mentions = mentions_in(words)
        termed = {at for mention in mentions for at in range(mention.start, mention.stop)}
        others = [word for at, word in enumerate(words) if at not in termed and not is_plain(word)]
        if not mentions and not any(
            self._speller.knows(word) or not word.isalnum() for word in others
        ):
            return None
        scores = self._model.guess(clues_of(words, self._encoder, self._lexicon))
        coverage = len(mentions) / (len(mentions) + len(others))
        if scores[ASKS_FOR_MOOD] < UNSURE * (1 - coverage**2):
            return None
        return _overruled(_as_wish(scores), mentions, coverage)

    def _topics(self, words: Sequence[str]) -> list[str]:
        lexicon = self._lexicon
        return [
            word
            for at, word in enumerate(words)
            if word in lexicon.index
            and lexicon.norms[lexicon.index[word], -1] >= VIVID
            and not (is_plain(word) or word in meanings() or is_negated(words[:at]))
        ]


def _outside(limits: Sequence[Limit], tokens: Sequence[Token]) -> list[str]:
    """The words that are left to say what mood is wanted."""
    words: list[str] = []
    starts = {limit.start: limit for limit in limits}
    taken = {at for limit in limits for at in range(limit.start, limit.stop)}
    for at, token in enumerate(tokens):
        if at in starts and starts[at].is_excluded:
            while is_negated(words):
                words.pop()
            words.append(PAUSE)
        elif at not in taken:
            words.append(token.word)
    return words


def _advice(limits: Sequence[Limit]) -> str:
    for limit in limits:
        if limit.kind != "language" and not limit.is_excluded:
            return f'Add one, as in "happy {"songs " * (limit.kind != "genre")}{limit.label}"'
    return f"Try {EXAMPLES}"


def _as_wish(scores: Floats) -> Wish:
    """The models' scores, made to agree with each other."""
    quadrants = scores[QUADRANT_SCORES] + quadrant_shares(0.6 * scores[POINT]) / 2
    fitting = np.average(_FITTING, axis=0, weights=quadrants**2)
    return Wish(
        point=scores[POINT].clip(-SCALE, SCALE),
        quadrants=quadrants / quadrants.sum(),
        moods=np.maximum(scores[MOOD_SCORES] * np.sqrt(fitting), 0.001),
        avoided=scores[AVOIDED_MOOD_SCORES],
    )


def _overruled(guess: Wish, mentions: Sequence[Mention], coverage: float) -> Wish:
    """The guess, corrected by the mood words in so far as they are the whole request."""
    unwanted = [mention.meaning for mention in mentions if mention.stance == "unwanted"]
    wanted = [mention for mention in mentions if mention.stance == "wanted"]
    say = MOST_SAY * coverage**2
    if not wanted:
        wanted = [mention for mention in mentions if mention.stance == "felt"]
        say *= 1 if coverage == 1 else FELT_SAY
    if not wanted and coverage == 1:
        wanted = [
            replace(mention, meaning=meanings()[mention.meaning.opposite], degree=1)
            for mention in mentions
        ]
    wish = _drawn_to(wanted, guess, say) if wanted else guess
    named = np.max([np.zeros_like(guess.moods), *(m.meaning.moods for m in wanted)], axis=0)
    # Of a term's moods, only the first is surely ruled out: "not lonely" still allows sad.
    ruled_out = np.max([np.zeros_like(named), *(term.moods**3 for term in unwanted)], axis=0)
    avoided = np.maximum(wish.avoided * (1 - wish.moods), ruled_out) * (named < 1)
    avoided *= (named == 0) | (ruled_out == 1)
    return replace(wish, moods=wish.moods * (1 - avoided), avoided=avoided)


def _drawn_to(wanted: Sequence[Mention], guess: Wish, say: float) -> Wish:
    degrees = np.array([mention.degree for mention in wanted])
    points = np.array([mention.meaning.point for mention in wanted])
    groups = np.array([mention.meaning.moods for mention in wanted])
    said = Wish(
        point=(points * degrees[:, None]).mean(axis=0).clip(-SCALE, SCALE),
        quadrants=np.average([quadrant_shares(point) for point in points], axis=0, weights=degrees),
        moods=(groups * degrees[:, None] / degrees.max()).max(axis=0),
    )
    wish = between(guess, said, say)
    if len(set(groups.argmax(axis=1).tolist())) > 1 and say > 0.5:
        wish = replace(wish, blend=tuple(groups**3))
    if len(set(degrees.tolist())) == 1 and degrees[0] != 1 and say > 0.5:
        wish = replace(wish, pull=TIGHT / 2, degree="very" if degrees[0] > 1 else "a bit")
    return wish
