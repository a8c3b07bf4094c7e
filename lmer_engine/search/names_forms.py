"""The ways that one song's name gets written."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from itertools import combinations, groupby

from rapidfuzz.distance import OSA

# Stands for a dash, a bar or a colon among a name's words.
BREAK = "-"

_LETTERS = {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "&": " and "}
_SILENT = re.compile(r"[\u0300-\u036f\u200b-\u200f\ufeff'`\u2018\u2019\u02bc]")
_BREAKS = re.compile(r"\s[-~/]+\s|\s-|-\s|--|[\u2012-\u2015|•·]|:\s")
_BRACKETS = re.compile(r"[(\[{【]([^()\[\]{}【】]*)[)\]}】]")
_FILE_NAME = re.compile(r"\.(?:mp3|flac|m4a|ogg|opus|wav|lrc|txt)$", re.IGNORECASE)

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_DIGITS = {word: str(number) for number, word in enumerate(_NUMBERS)} | {"i": "1"}
_ROMAN = {"ii": "2", "iii": "3", "iv": "4", "vii": "7", "viii": "8"}
_PART = re.compile(rf"\b(?:part|pt) ?(\d+|{'|'.join(_DIGITS)})\b")
_SAME_WORD = {str(number): word for number, word in enumerate(_NUMBERS)} | {
    "u": "you", "ur": "your", "r": "are", "n": "and", "to": "two", "for": "four", "till": "til",
    "until": "til", "luv": "love", "cuz": "cause", "because": "cause", "thru": "through",
    "tonite": "tonight", "mister": "mr", "doctor": "dr", "saint": "st", "okay": "ok",
}  # fmt: skip

_GUEST = r"(?:feat|ft|featuring)"
# What tells recordings or uploads apart, and not songs.
_LABEL = (
    r"(?:official|music|video|audio|lyrics?|visuali[sz]er|hd|hq|4k|mv|remaster(?:ed)?|version|edit"
    r"|remix|mix|live|acoustic|mono|stereo|explicit|clean|radio|single|album|extended|original"
    r"|demo|deluxe|edition|bonus|track|digital|topic|youtube|with|(?:19|20)\d\d)"
)
_LABELS = rf"{_LABEL}(?: {_LABEL})*"
_WORD = r"(?!by\b)[^ -]\S*"
_NAMED = (
    rf"(?:{_GUEST}|prod(?:uced)?(?: by)?|from|live (?:at|in|from|on))(?: {_WORD})+"
    rf"|(?:{_WORD} )+(?:remaster(?:ed)?|remix|mix|version|edit|soundtrack)(?: \d{{4}})?"
)
_RECORDING = re.compile(rf"{_LABELS}|{_NAMED}")
_END = r"(?= - | by |$)"
# What can go from outside brackets, in order, and whether it may take a name with it.
_TRIMMINGS = (
    (re.compile(r"^\d{1,3} - (?=.+ - )"), False),  # a track number
    (re.compile(rf" - {_LABELS}{_END}"), False),
    (
        re.compile(
            r"(?<!-) (?:(?:with )?lyrics|lyric video|music video|official|hd|hq|4k"
            rf"|(?:\d{{4}} )?remaster(?:ed)?|(?:radio|single|album) (?:edit|version))"
            rf"(?: {_LABEL})*{_END}"
        ),
        False,
    ),
    (re.compile(r"^lyrics (?:(?:to|of|for) )?(?!-)|vevo(?= - )"), False),
    (re.compile(r"^0\d (?!-)|(?<!-) (?:live|video|audio|acoustic|remix)$"), True),
    (re.compile(rf" - (?:{_NAMED}){_END}"), True),
    (re.compile(rf"(?<= -) {_LABEL}(?: {_LABEL})+(?= )"), False),
    (re.compile(rf" {_GUEST}(?: {_WORD})+{_END}"), True),
)
# What a page's title or a player adds to a name.
_PAGE_TITLE = re.compile(
    r"(?<= - )song (?:and lyrics )?by | \| (?:spotify|genius lyrics|azlyrics\.com|deezer)$"
    r"| on apple music$",
    re.IGNORECASE,
)
_SEQUEL = re.compile(
    r"^(?:part|pt)\b|\bpart \d|\b(?:interlude|intro|outro|sequel|continued)\b|^(?:\w+ )?\d$"
)
_MOST_SUBTITLES = 3
_JOINERS = re.compile(rf" (?:and|with|x|vs|{_GUEST}) ")


def fold(text: str) -> str:
    """Plain lower-case words, with accents and punctuation gone.

    >>> fold("Ke$ha & P!nk: Déjà Vu, Pt. II")
    'kesha and pink deja vu part 2'
    """
    text = text.casefold().replace("\u00b4", "")
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text).casefold()
    for letter, plain in _LETTERS.items():
        text = text.replace(letter, plain)
    text = re.sub(r"\$(?=[a-z])|(?<=[a-z])\$", "s", _SILENT.sub("", text))
    text = re.sub(r"(?<=[a-z])!(?=[a-z])", "i", text)
    text = " ".join(_ROMAN.get(word, word) for word in re.findall(r"[^\W_]+", text))
    return _PART.sub(lambda part: f"part {_DIGITS.get(part[1], part[1])}", text)


def spellings(words: str) -> set[str]:
    """Folded words with no spaces, as written and as they sound, with and without an article.

    >>> sorted(spellings("loving u") & spellings("lovin you"))
    ['lovinyou']
    """
    sounded = " ".join(_SAME_WORD.get(word) or re.sub("ing$", "in", word) for word in words.split())
    return {
        form.replace(" ", "")
        for text in (words, sounded)
        for form in (text, text.removeprefix("the "))
    }


def members(artist: str) -> list[str]:
    """Each act in a credit, folded.

    >>> members("Ana, Bo feat. The Owls")
    ['ana', 'bo', 'the owls']
    """
    parts = (fold(part) for part in re.split(r"[,;/+]", artist))
    return [member for part in parts for member in _JOINERS.split(part) if member]


@dataclass(frozen=True)
class Form:
    """A name's folded words with some of its trimmings left out."""

    words: str
    trims: int
    lost_subtitle: bool
    lost_names: bool
    """Whether words such as a guest's name went, which might have been the artist's."""


def forms(name: str, plain: Callable[[str], str] = fold) -> list[Form]:
    """A name whole, and without each thing that people add to it or leave off.

    >>> [form.words for form in forms("Ana - Tide (Part 2) [Official Video]")]
    ['ana - tide part 2 official video', 'ana - tide part 2']
    """
    # Every second piece was in brackets.
    pieces = [
        f" {BREAK} ".join(map(plain, _BREAKS.split(piece))).strip()
        for piece in _BRACKETS.split(_PAGE_TITLE.sub("", _FILE_NAME.sub("", name.strip())))
    ]
    optional = [at for at in range(1, len(pieces), 2) if not _marks_sequel(pieces[at])]
    labels = {at for at in optional if _RECORDING.fullmatch(pieces[at])}
    subtitles = [at for at in optional if at not in labels][-_MOST_SUBTITLES:]

    def without(dropped: Container[int]) -> list[str]:
        words = " ".join(piece for at, piece in enumerate(pieces) if at not in dropped).split()
        return [" ".join(run) for is_break, run in groupby(words, BREAK.__eq__) if not is_break]

    whole = f" {BREAK} ".join(without(()))
    found = {whole: Form(whole, 0, lost_subtitle=False, lost_names=False)}
    for count in range(len(subtitles) + 1):
        for dropped in combinations(subtitles, count):
            stages = _trimmed(without({*labels, *dropped}))
            for trims, (words, lost_names) in enumerate(stages, start=count + len(labels)):
                found.setdefault(words, Form(words, trims, bool(dropped), lost_names))
    return [form for form in found.values() if form.words]


def _trimmed(parts: list[str]) -> Iterator[tuple[str, bool]]:
    """The words, shorter and shorter, and whether names went. A song can be called "Live"."""
    words, lost_names = f" {BREAK} ".join(parts), False
    yield words, lost_names
    for trimming, takes_names in _TRIMMINGS:
        while (found := [*trimming.finditer(words)]) and not _marks_sequel(found[-1][0]):
            words = words[: found[-1].start()] + words[found[-1].end() :]
            lost_names |= takes_names
            yield words, lost_names


def _marks_sequel(words: str) -> bool:
    return bool(_SEQUEL.search(words)) or any(
        OSA.distance(word, "reprise") <= 1 for word in words.split()
    )
