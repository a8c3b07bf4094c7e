"""Whether a lyric is English, and what it is if not."""

import re
import threading
from collections.abc import Sequence
from functools import cache
from itertools import compress
from typing import Any

from lmer_engine.errors import LmerError
from lmer_engine.paths import SHIPPED_MODELS

# Shares of a text's letters that are in common English words.
_PLAINLY_ENGLISH = 0.72
_LIKELY_ENGLISH = 0.55
_LIKELY_PIDGIN = 0.5
_POSSIBLY_ENGLISH = 0.28
_FOREIGN_LINE = 0.3
_MOST_FOREIGN_LINES = 0.4
_LONGEST_WORD = 8  # so that one long name or howl cannot outweigh a line

# A line of names or rare words is still English if one of these holds it together.
_ONLY_ENGLISH = frozenset({"the", "and", "of", "with", "or", "she", "that", "from"})

# Everyday words of Scots, patois and pidgin that the lexicon lacks.
_DIALECT = frozenset({
    "aboot", "alane", "auld", "bairn", "cannae", "cauld", "didnae", "dinnae", "doon", "frae",
    "gane", "hame", "isnae", "lassie", "mair", "oot", "whaur", "wisnae",
    "badmind", "bruk", "bwoy", "cyaan", "deh", "dutty", "guh", "gwaan", "gyal", "inna", "likkle",
    "nuh", "pickney", "pon", "riddim", "seh", "unnu", "waan", "weh", "yuh", "abeg", "wetin",
})  # fmt: skip

_SURE = 0.6
_SAMPLE_CHARACTERS = 3000
# py3langid takes patois and slang for Nigerian Pidgin, but romanised Korean and Japanese too.
_PIDGIN = "pcm"
_NO_LANGUAGE = "zxx"
_LANGUAGE_NAMES = {
    "af": "Afrikaans", "ar": "Arabic", "bg": "Bulgarian", "bn": "Bengali", "bs": "Bosnian",
    "ca": "Catalan", "cs": "Czech", "cy": "Welsh", "da": "Danish", "de": "German", "el": "Greek",
    "es": "Spanish", "et": "Estonian", "fa": "Persian", "fi": "Finnish", "fr": "French",
    "ga": "Irish", "he": "Hebrew", "hi": "Hindi", "hr": "Croatian", "hu": "Hungarian",
    "id": "Indonesian", "is": "Icelandic", "it": "Italian", "ja": "Japanese", "ko": "Korean",
    "la": "Latin", "lt": "Lithuanian", "lv": "Latvian", "ms": "Malay", "nl": "Dutch",
    "nn": "Norwegian", "no": "Norwegian", "pa": "Punjabi", "pl": "Polish", "pt": "Portuguese",
    "ro": "Romanian", "ru": "Russian", "sk": "Slovak", "sl": "Slovene", "sq": "Albanian",
    "sr": "Serbian", "sv": "Swedish", "sw": "Swahili", "ta": "Tamil", "te": "Telugu",
    "th": "Thai", "tl": "Tagalog", "tr": "Turkish", "uk": "Ukrainian", "ur": "Urdu",
    "vi": "Vietnamese", "yue": "Chinese", "zh": "Chinese",
}  # fmt: skip

# Sounds such as "la", "ohhh" and "nanana" belong to every language.
VOCABLE = re.compile(r"(?:[lndbh]a+h?|d?oo+h*|o+h+|a+h+|u+h+|w[ho]+a+h?|h?mm+)++")
_HELD_LETTER = re.compile(r"(.)\1{2,}")
_ENDING = re.compile(r"(?:'s|s|ed|ly|ing?)$")

# Threads that need py3langid at the same moment would each load its 85 MB.
_loading = threading.Lock()


@cache
def _vocabulary() -> frozenset[str]:
    rows = (SHIPPED_MODELS / "lexicon" / "words.tsv").read_text(encoding="utf-8").splitlines()
    return frozenset(row.partition("\t")[0] for row in rows[1:])


@cache
def _identifier() -> Any:  # noqa: ANN401 - py3langid has no types
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def check_english(lines: Sequence[tuple[str, ...]]) -> None:
    """Raise ``LmerError`` unless the lines of lower-case words are mostly English.

    Common words settle nearly every lyric, so py3langid, which is slow to load, is asked last.
    """
    counts = [_english_letters(line) for line in lines]
    share = sum(english for english, _ in counts) / max(sum(total for _, total in counts), 1)
    if share >= _PLAINLY_ENGLISH:
        return
    foreign = [
        english < _FOREIGN_LINE * total and _ONLY_ENGLISH.isdisjoint(line)
        for line, (english, total) in zip(lines, counts, strict=True)
    ]
    is_mixed = sum(foreign) > max(1, _MOST_FOREIGN_LINES * len(lines))
    language, confidence = _identify(lines)
    is_english = language == "en" or (
        language == _PIDGIN
        and (share >= _LIKELY_PIDGIN or not all(map(_DIALECT.isdisjoint, lines)))
    )
    if not is_mixed and (
        (is_english and (share >= _POSSIBLY_ENGLISH or not any(foreign)))
        or (confidence < _SURE and share >= _LIKELY_ENGLISH)
    ):
        return
    if any(foreign):
        language, confidence = _identify(list(compress(lines, foreign)))
    raise LmerError(_refusal(language, confidence))


def _english_letters(line: tuple[str, ...]) -> tuple[int, int]:
    """How many of a line's letters are in English words, and how many it has."""
    vocabulary = _vocabulary()
    english = total = 0
    for word in line:
        size = min(len(word), _LONGEST_WORD) if len(word) > 2 else 1
        if word in vocabulary or word in _DIALECT or _is_inflected(word) or _is_drawn_out(word):
            english += size
        elif word.isdigit() or VOCABLE.fullmatch(word):
            continue
        total += size
    return english, total


def _is_inflected(word: str) -> bool:
    stem = _ENDING.sub("", word)
    return len(stem) > 3 and not _vocabulary().isdisjoint((stem, f"{stem}ing"))


def _is_drawn_out(word: str) -> bool:
    """Whether a word is an English one with a letter held, as in "looove" and "freeee"."""
    return bool(_HELD_LETTER.search(word)) and any(
        len(short := _HELD_LETTER.sub(kept, word)) > 2 and short in _vocabulary()
        for kept in (r"\1", r"\1\1")
    )


def _identify(lines: Sequence[tuple[str, ...]]) -> tuple[str, float]:
    with _loading:
        identifier = _identifier()
    language, confidence = identifier.classify("\n".join(map(" ".join, lines))[:_SAMPLE_CHARACTERS])
    return language, confidence


def _refusal(language: str, confidence: float) -> str:
    if confidence >= _SURE and language == _NO_LANGUAGE:
        return "That looks like random letters, not words. Paste a song's lyrics in English."
    if confidence >= _SURE and language in _LANGUAGE_NAMES:
        return (
            f"These lyrics look {_LANGUAGE_NAMES[language]}, and I can only read English. "
            "Paste a translation instead."
        )
    return (
        "Too few of these words are English, the only language I can read. "
        "Paste English lyrics or a translation instead."
    )
