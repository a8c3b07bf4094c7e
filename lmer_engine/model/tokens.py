"""Lines of words to the encoder's tokens, the same in training and in use."""

import re
import unicodedata
from collections.abc import Sequence
from math import ceil

import numpy as np
from tokenizers import Tokenizer

from lmer_engine.lyrics import words_of
from lmer_engine.model.scores import Ints

WINDOW = 254
LINE_END = ","


def request_words(request: str) -> tuple[str, ...]:
    """A request's words. The encoder knows no emoji, so it reads their names.

    >>> request_words("Rainy Sunday \N{CRYING FACE}")
    ('rainy', 'sunday', 'crying', 'face')
    """

    def spell(match: re.Match[str]) -> str:
        symbol = match[0]
        return f" {unicodedata.name(symbol)} " if unicodedata.category(symbol) == "So" else symbol

    return words_of(re.sub(r"[^\x00-\x7f]", spell, request.replace("\u2019", "'")))


class LineTokenizer:
    """Ends each line with a comma, which no word holds, so every token knows its line."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        tokenizer.no_truncation()
        tokenizer.no_padding()
        self._tokenizer = tokenizer
        self._start, self._line_end, self._stop = tokenizer.encode(LINE_END).ids

    def encode(self, lines: Sequence[Sequence[str]]) -> tuple[Ints, Ints]:
        """The token ids, and the line that each belongs to."""
        text = " ".join(" ".join(words) + LINE_END for words in lines)
        ids = np.array(self._tokenizer.encode(text, add_special_tokens=False).ids, dtype=np.int64)
        ends = ids == self._line_end
        # Unicode normalisation can turn an odd character into a comma; it must not add a line.
        return ids, np.minimum(np.cumsum(ends) - ends, len(lines) - 1)

    def windows(self, ids: Ints) -> list[Ints]:
        """Even pieces that cover all the tokens, each between a start and a stop token."""
        pieces = np.array_split(ids, ceil(len(ids) / WINDOW))
        return [np.concatenate(([self._start], piece, [self._stop])) for piece in pieces]
