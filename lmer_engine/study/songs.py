"""The user's labelled songs, checked before any long work starts."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from lmer_engine.emotions import MOODS, QUADRANTS, SCALE, Quadrant
from lmer_engine.errors import LmerError
from lmer_engine.files import read_records
from lmer_engine.files.tables import Record
from lmer_engine.lyrics import Lyric, parse_lyric
from lmer_engine.study.fitting.protocols import FOLDS

DIMENSIONS = ("valence", "arousal")
# As in Ogino and Yamashita's baseline, an emotion counts when two people felt it.
VOTES_NEEDED = 2

Read = TypeVar("Read")


@dataclass(frozen=True)
class Song:
    lyric: Lyric
    quadrant: Quadrant
    ratings: dict[str, float]
    """Valence and arousal, if the file has them."""


@dataclass(frozen=True)
class MoodSong:
    lyric: Lyric
    moods: frozenset[str]
    gems: dict[str, bool] | None
    """Whether listeners felt each GEMS emotion, if they voted on this song."""
    split: str


def read_songs(path: Path) -> list[Song]:
    """Songs to test on."""
    return _read(path, "quadrant", _song)


def read_study_songs(path: Path) -> list[Song]:
    """Songs to cross-validate on: enough in each quadrant, and all rated or none."""
    songs = read_songs(path)
    counts = Counter(song.quadrant for song in songs)
    if few := [f"{counts[q]} in {q}" for q in QUADRANTS if counts[q] < FOLDS]:
        raise LmerError(
            f"{path} has too few songs: {', '.join(few)}. "
            f"{FOLDS}-fold cross-validation needs {FOLDS} in each quadrant, so add more."
        )
    if any(song.ratings for song in songs):
        for name in DIMENSIONS:
            _check_ratings(songs, name, path)
    return songs


def read_mood_songs(path: Path) -> list[MoodSong]:
    songs = _read(path, "moods", _mood_song)
    counts = Counter(mood for song in songs for mood in song.moods)
    if not any(FOLDS <= count <= len(songs) - FOLDS for count in counts.values()):
        raise LmerError(
            f"{path} has too few songs: no mood has {FOLDS} with it and {FOLDS} without. Add more."
        )
    return songs


def _read(path: Path, label: str, convert: Callable[[Lyric, Record], Read]) -> list[Read]:
    songs = []
    for number, record in enumerate(read_records(path, ["lyrics", label]), 1):
        if isinstance(record, LmerError):
            raise record
        try:
            songs.append(convert(_lyric(record), record))
        except LmerError as error:
            raise LmerError(f"Row {number} of {path}: {error}") from error
    if not songs:
        raise LmerError(f"{path} has no songs. Add a row for each.")
    return songs


def _lyric(record: Record) -> Lyric:
    text, title = record["lyrics"], record.get("title")
    lyric = parse_lyric(text if isinstance(text, str) else "", str(title) if title else None)
    if not lyric.words:
        raise LmerError("there are no words under 'lyrics'. Fill it in or remove the row.")
    return lyric


def _song(lyric: Lyric, record: Record) -> Song:
    quadrant = "Q" + str(record["quadrant"]).strip().upper().removeprefix("Q")
    if quadrant not in QUADRANTS:
        raise LmerError(f"the quadrant {record['quadrant']!r} is unknown. Use Q1, Q2, Q3 or Q4.")
    given = [name for name in DIMENSIONS if record.get(name) not in (None, "")]
    return Song(lyric, quadrant, {name: _rating(name, record[name]) for name in given})


def _rating(name: str, value: object) -> float:
    error = LmerError(f"the {name} {value!r} is not a number from -4 to 4. Correct or rescale it.")
    try:
        rating = float(str(value).replace(",", "."))
    except ValueError:
        raise error from None
    if not abs(rating) <= SCALE:
        raise error
    return rating


def _check_ratings(songs: Sequence[Song], name: str, path: Path) -> None:
    for number, song in enumerate(songs, 1):
        if name not in song.ratings:
            raise LmerError(
                f"Row {number} of {path} has no '{name}'. "
                "Give every song both valence and arousal, or remove both columns."
            )
    if not min(s.ratings[name] for s in songs) < 0 < max(s.ratings[name] for s in songs):
        raise LmerError(f"The {name} in {path} never crosses zero. Rescale it to run from -4 to 4.")


def _mood_song(lyric: Lyric, record: Record) -> MoodSong:
    # A list in JSON; in a CSV, names with anything between them.
    moods = frozenset(re.findall(r"\w[\w-]*", str(record["moods"] or "").lower()))
    if unknown := sorted(moods.difference(MOODS)):
        raise LmerError(f"the mood {unknown[0]!r} is unknown. Use any of {', '.join(MOODS)}.")
    public = record.get("public_labels")
    votes = public.get("gems") if isinstance(public, dict) else None
    if votes and not (isinstance(votes, dict) and all(isinstance(n, int) for n in votes.values())):
        raise LmerError("'gems' is not a count of votes for each emotion. Correct or remove it.")
    gems = {name: count >= VOTES_NEEDED for name, count in votes.items()} if votes else None
    return MoodSong(lyric, moods, gems, str(record.get("split") or ""))
