"""Masking slurs in text that is quoted back."""

import re
import unicodedata
from functools import cache
from itertools import groupby

from lmer_engine.features.lexicon import Lexicon

# The lexicon holds only words that are frequent in lyrics.
_RARE_SLURS = (
    "beaner", "biatch", "chinaman", "chink", "coon", "dago", "darkie", "darky", "dyke", "golliwog",
    "gook", "gyppo", "homo", "honkey", "injun", "jap", "jigaboo", "kike", "lesbo", "mongoloid",
    "nigguh", "paki", "pickaninny", "pikey", "poofter", "raghead", "redskin", "retard", "shemale",
    "slutty", "spastic", "spaz", "spic", "squaw", "towelhead", "tranny", "wetback", "wigger", "wog",
    "wop", "yid", "zipperhead",
)  # fmt: skip

# These are masked inside longer words too.
_STEMS = ("bitch", "faggot", "nigga", "nigger", "niggress")

# A word with an innocent sense is masked unless it stands in a phrase that shows that sense.
_HARMLESS = (
    r"(?:ho|hey|heigh|hi|heave|gung|land|tally|yo|westward|oh|whoa)(?:\W{1,3}ho)+",
    r"ho(?=\W{1,3}(?:hey|hum|chi minh)\b)",
    r"(?:garden|row to|rake and|shovel and) hoe|hoe\W?down",
    r"crackers|cracker (?:jack|barrel)|(?:graham|christmas|animal|cream|fire|nut|safe)\Wcracker",
    r"oriental (?:rug|carpet)s?",
    r"chinks? (?:of light|in \w+ armou?r)",
    r"spic\Wand\Wspan",
    r"(?:doo|do|shoo)(?:\Wwop)+",
    r"maine coon|coon (?:dog|hound)s?",
    r"homo sapiens?",
    r"van dyke",
    r"snigger\w*|niggard\w*",
)

_STAND_INS = {"a": "a4@", "e": "e3", "i": "i1!", "o": "o0", "s": "s5$"}
_LOOKALIKES = dict(zip("асеіорху’", "aceiopxy'", strict=True))  # noqa: RUF001


def mask_slurs(text: str) -> str:
    """Replace all but the first letter of each slur with asterisks.

    >>> mask_slurs("You WHORES! Ho ho ho, pass the spices")
    'You W*****! Ho ho ho, pass the spices'
    """
    letters = list(text)
    for match in _pattern().finditer("".join(map(_plain, text))):
        if match["harmless"] is None:
            letters[match.start() + 1 : match.end()] = "*" * (len(match[0]) - 1)
    return "".join(letters)


def _plain(character: str) -> str:
    """One character for one, so that a match's place is also its place in the text."""
    letter = unicodedata.normalize("NFKD", character)[0].lower()[0]
    return _LOOKALIKES.get(letter, letter)


@cache
def _pattern() -> re.Pattern[str]:
    # "word's" needs no entry: a match ends at the apostrophe.
    slurs = {
        word.partition("'")[0] for word in (*Lexicon.load().words_tagged("slur"), *_RARE_SLURS)
    }
    words = "|".join(_spellings(form) for slur in sorted(slurs) for form in _with_plurals(slur))
    stems = "|".join(map(_spellings, _STEMS))
    return re.compile(
        rf"(?<![a-z])(?:(?P<harmless>{'|'.join(_HARMLESS)})|{words})(?![a-z])|{stems}"
    )


def _with_plurals(word: str) -> tuple[str, ...]:
    if word.endswith(("s", "z")):
        return (word,)
    if word.endswith("y"):
        return word, f"{word}s", f"{word[:-1]}ies"
    return word, f"{word}s", f"{word}z", *([f"{word}es"] if word.endswith(("ch", "o")) else [])


def _spellings(word: str) -> str:
    """A pattern for a word with digits for letters and, if it is long, with letters held."""
    # A short word stretches into harmless ones: "hoo", "woop".
    held = ",20" if len(word) >= 5 else ""
    return word[0] + "".join(
        f"[{_STAND_INS.get(letter, letter)}]{{{len(list(run))}{held}}}"
        for letter, run in groupby(word[1:])
    )
