"""A song's artist and title, from its file's name."""

import os
import re
from typing import NamedTuple

from lmer_engine.files.rows import clean_name

_DASH = re.compile("\\s+(?:--?|[\u2013\u2014])\\s+")
# "07", "1-07" with its disc, and "B2" on a record's side.
_NUMBER = r"(?:\d{1,2}[-.])?\d{1,3}|[A-D]\d"
_TRACK = re.compile(
    rf"(?:{_NUMBER})(?:[.)]\s+(?:-\s+)?|[.)_-](?=[^\W\d]))"  # "7. ", "07-"
    r"|[\[(]\d{1,3}[\])]\s*(?:-\s+)?"
    r"|(?:0\d{1,2}|\d{1,2}[-.]\d\d)\s+(?![-\u2013\u2014]+\s)"
)
_BARE_NUMBER = re.compile(r"(\d{1,3})\s+(?![-\u2013\u2014]+\s)")
# A bare number is taken for a track's in this range, and for part of a name outside it.
_USUAL_TRACKS = range(10, 30)
_NUMBERED_ACT = re.compile(
    r"(?:10 (?:cc|years)|12 stones|16 horsepower|21 (?:pilots|savage)|22-20s|5\.6\.7\.8)\b",
    re.IGNORECASE,
)


class Names(NamedTuple):
    artist: str
    title: str


def names_in(stem: str, track: int | None = None) -> Names:
    """Read "Artist - Title", with or without a track number. ``track`` is the one in its tags.

    >>> names_in("03. Ana - Tide"), names_in("50 Owls - Tide")
    (Names(artist='Ana', title='Tide'), Names(artist='50 Owls', title='Tide'))
    """
    text = _as_text(stem)
    whole = clean_name(text if " " in text else text.replace("_", " ")) or "Untitled"
    name = _without_track(whole, track) or whole
    parts = _DASH.split(name)
    if name == whole and len(parts) > 1 and re.fullmatch(_NUMBER, parts[0]):
        # "311 - Tide" is by a band; "11 - Tide" and "311 - Ana - Tide" are tracks.
        if len(parts) > 2 or not re.fullmatch(r"[1-9]\d\d|[3-9]\d|[A-D]\d", parts[0]):
            del parts[0]
    elif numbers := [at for at in range(1, len(parts) - 1) if re.fullmatch(r"\d\d", parts[at])]:
        del parts[1 : numbers[0] + 1]  # "Artist - Album - 07 - Title"
    return Names(parts[0], " - ".join(parts[1:])) if len(parts) > 1 else Names("", parts[0])


def _without_track(name: str, track: int | None) -> str:
    if _NUMBERED_ACT.match(name):
        return name
    if found := _TRACK.match(name):
        return name[found.end() :]
    found = _BARE_NUMBER.match(name)
    is_track = found and (int(found[1]) == track if track else int(found[1]) in _USUAL_TRACKS)
    return name[found.end() :] if found and is_track else name


def _as_text(name: str) -> str:
    """A name that is not UTF-8 was most likely written by Windows."""
    try:
        return os.fsencode(name).decode()
    except UnicodeError:
        return os.fsencode(name).decode("cp1252", "replace")
