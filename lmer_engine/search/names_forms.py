"""The ways that one song's name gets written."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from itertools import combinations

# Stands for a dash, a bar or a colon among a name's words.
BREAK = "-"

_LETTERS = {"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "&": " and "}
_SILENT = re.compile(r"[\u0300-\u036f\u200b-\u200f\ufeff'`\u2018\u2019\u02bc]")
_BREAKS = re.compile(r"\s[-~/]+\s|\s-|-\s|--|[\u2012-\u2015|•·]|:\s")
_BRACKETS = re.compile(r"[(\[{【]([^()\[\]{}【】]*)[)\]}】]")
_FILE_NAME = re.compile(r"\.(?:mp3|flac|m4a|ogg|opus|wav|lrc|txt)$", re.IGNORECASE)

_DIGITS = {
    word: str(number)
    for number, word in enumerate(
        ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
    )
}
_ROMAN = {"ii": "2", "iii": "3", "iv": "4", "vii": "7", "viii": "8"}
_PART = re.compile(rf"\b(?:part|pt) ?(\d+|i|{'|'.join(_DIGITS)})\b")
_SAME_WORD = _DIGITS | {
    "u": "you", "ur": "your", "r": "are", "n": "and", "to": "2", "for": "4", "till": "til",
    "until": "til", "luv": "love", "cuz": "cause", "because": "cause", "thru": "through",
    "tonite": "tonight", "mister": "mr", "doctor": "dr", "saint": "st", "okay": "ok",
}  # fmt: skip

_GUEST = r"(?:feat|ft|featuring)"
# What tells recordings or uploads apart, and not songs.
_LABEL = (
    r"(?:official|music|video|audio|lyrics?|visuali[sz]er|hd|hq|4k|mv|remaster(?:ed)?|version|edit"
    r"|remix|mix|live|acoustic|mono|stereo|explicit|clean|radio|single|album|extended|original"
    r"|demo|deluxe|edition|bonus|track|digital|topic|with|(?:19|20)\d\d)"
)
_RECORDING = re.compile(
    rf"{_LABEL}(?: {_LABEL})*|(?:{_GUEST}|prod|live (?:at|in|from|on)) .+"
    r"|.*\b(?:remaster(?:ed)?|remix|mix|version|edit|soundtrack)(?: \d{4})?"
)
# Outside brackets, only what could not be the end of a title.
_TAIL = re.compile(
    r" (?:(?:with )?lyrics|lyric video|music video|official|(?:\d{4} )?remaster(?:ed)?|hd|hq|4k"
    rf"|(?:radio|single|album) (?:edit|version))(?: {_LABEL})*(?= -|$)"
)
_GUESTS = re.compile(rf" {_GUEST} .+?(?= - | by |$)")
_SEQUEL = re.compile(r"\b(?:part \d+|reprise|interlude|intro|outro|sequel|continued)\b|^\d{1,2}$")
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
    return _PART.sub(lambda part: f"part {(_DIGITS | {'i': '1'}).get(part[1], part[1])}", text)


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


def forms(name: str, plain: Callable[[str], str] = fold) -> list[Form]:
    """A name whole, and without each thing that people add to it or leave off.

    >>> [form.words for form in forms("Ana - Tide (Part 2) [Official Video]")]
    ['ana - tide part 2 official video', 'ana - tide part 2']
    """
    # Every second piece was in brackets.
    pieces = [
        f" {BREAK} ".join(map(plain, _BREAKS.split(piece))).strip()
        for piece in _BRACKETS.split(_FILE_NAME.sub("", name.strip()))
    ]
    optional = [at for at in range(1, len(pieces), 2) if not _SEQUEL.search(pieces[at])][-4:]
    found: dict[str, Form] = {}
    for count in range(len(optional) + 1):
        for dropped in combinations(optional, count):
            lost_subtitle = not all(_RECORDING.fullmatch(pieces[at]) for at in dropped)
            kept = " ".join(piece for at, piece in enumerate(pieces) if piece and at not in dropped)
            for trims, words in enumerate(_trimmed(kept), start=count):
                found.setdefault(words, Form(words, trims, lost_subtitle))
    return [form for form in found.values() if form.words]


def _trimmed(words: str) -> list[str]:
    """The words, then shorter and shorter. The longer are kept, since a song can be "Live"."""
    parts = [part.strip() for part in re.split(rf"(?<!\S){BREAK}(?!\S)", words) if part.strip()]
    stages = [" - ".join(parts)]
    if len(parts) > 2 and parts[0].isdigit():  # a track number
        stages.append(" - ".join(parts := parts[1:]))
    for at in range(len(parts) - 1, 0, -1):
        if _RECORDING.fullmatch(parts[at]) and not _SEQUEL.search(parts[at]):
            stages.append(" - ".join(parts := parts[:at] + parts[at + 1 :]))
            if len(parts) <= 2:
                break
    for trimming in (_TAIL, _GUESTS):
        if (shorter := trimming.sub(_sequel_in, stages[-1])) != stages[-1]:
            stages.append(shorter)
    return stages


def _sequel_in(trimming: re.Match[str]) -> str:
    sequel = _SEQUEL.search(trimming[0])
    return f" {sequel[0]}" if sequel else ""
