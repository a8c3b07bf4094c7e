"""What passes between the steps of a scan."""

import hashlib
from typing import NamedTuple

# Each text that may be a song's lyric, the likeliest first. The first that can be read is used.
Texts = tuple[str, ...]


class FoundSong(NamedTuple):
    """What a file says of a song."""

    title: str
    artist: str = ""
    texts: Texts = ()
    year: int | None = None
    genres: tuple[str, ...] = ()
    seconds: float | None = None
    in_table: bool = False
    problem: str | None = None


class Reading(NamedTuple):
    """What the model made of a lyric, laid out as it is stored."""

    refusal: str | None = None
    fingerprint: str | None = None
    vector: bytes | None = None
    words: str | None = None
    explicit: bool | None = None


def digest_of(value: object) -> bytes:
    return hashlib.blake2b(ascii(value).encode(), digest_size=16).digest()


def first_sentence(error: Exception | str) -> str:
    """An error's cause, without advice that was written for someone who pasted a lyric.

    >>> first_sentence("That is an instrumental. Try a song with lyrics.")
    'That is an instrumental.'
    """
    cause, stop, _ = str(error).partition(". ")
    return cause + stop.strip()
