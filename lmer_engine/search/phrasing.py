"""A request as words and pauses."""

import re
import unicodedata
from dataclasses import dataclass

from lmer_engine.emotions import quadrant_at
from lmer_engine.errors import LmerError

MAX_REQUEST_CHARACTERS = 500
PAUSE = ","
OWNERS = {"my", "your", "his", "her", "their", "our"}
MUSIC = re.compile(
    r"songs?|music|tracks?|tunes?|hits?|ballads?|anthems?|playlist|classics?|bangers?|stuff|vibes?"
)

_EMOTICONS = {
    r"</3": "\N{BROKEN HEART}",
    r"<3+": "\N{HEAVY BLACK HEART}",
    r">:-?\(+": "\N{ANGRY FACE}",
    r"[:;=]'?-?\(+|T[_.]T|;[_-];": "\N{CRYING FACE}",
    r";-?\)+": "\N{WINKING FACE}",
    r"[:=]-?(?:\)+|D)|\^_?\^": "\N{SMILING FACE WITH SMILING EYES}",
    r":-?[pP]|[xX]D": "\N{FACE WITH STUCK-OUT TONGUE}",
}
_AXIS = r"(high|positive|low|negative)[ -](valence|arousal|energy)"
_BOTH_AXES = re.compile(rf"\b{_AXIS}\W+(?:(?:and|but|with) )?{_AXIS}\b", re.IGNORECASE)
_TOKEN = re.compile(r"[^\W_]+(?:['$][^\W_]+)*|\S")


@dataclass(frozen=True)
class Token:
    word: str
    """In lower case and without accents. It may also be an emoji, or ``PAUSE``."""
    is_capitalised: bool = False


def tokens_of(request: str) -> list[Token]:
    """Raises LmerError if the request is too long.

    >>> [token.word for token in tokens_of("Café R&B... not low-key :(")]
    ['cafe', 'r', 'and', 'b', ',', 'not', 'low', 'key', '😢']
    """
    if len(request) > MAX_REQUEST_CHARACTERS:
        raise LmerError(
            f"That request is over {MAX_REQUEST_CHARACTERS} characters. Say it in a sentence."
        )
    for pattern, emoji in _EMOTICONS.items():
        request = re.sub(rf"(?<!\S)(?:{pattern})(?!\w)", emoji, request)
    request = unicodedata.normalize("NFKD", request.replace("\u2019", "'").replace("&", " and "))
    request = "".join(c for c in request if unicodedata.category(c) not in ("Mn", "Cf", "Cs"))
    request = re.sub(r"(?<=\b\w)!(?=\w)", "i", request)  # P!nk
    request = re.sub(r"(\d\d'?s?) ?[-\u2013] ?(?='?\d\d)", r"\1 to ", request)
    request = _BOTH_AXES.sub(_as_quadrant, request)
    tokens: list[Token] = []
    for text in _TOKEN.findall(re.sub(r"\s[-\u2013\u2014]\s|\n", PAUSE, request)):
        if text[0].isalnum() or unicodedata.category(text[0]) == "So":
            tokens.append(Token(text.lower(), is_capitalised=text[0].isupper()))
        elif text in ",.;:!?()" and tokens and tokens[-1].word != PAUSE:
            tokens.append(Token(PAUSE))
    return tokens[:-1] if tokens and tokens[-1].word == PAUSE else tokens


def _as_quadrant(axes: re.Match[str]) -> str:
    """A quadrant's number in place of words such as "high valence, low arousal"."""
    signs = {
        axis.lower() == "valence": 1 if level.lower() in ("high", "positive") else -1
        for level, axis in (axes.group(1, 2), axes.group(3, 4))
    }
    return quadrant_at(signs[True], signs[False]).lower() if len(signs) == 2 else axes[0]
