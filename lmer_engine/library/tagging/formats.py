"""Reads and writes the mood field of each audio format, and proves that nothing else changed."""

import mmap
import re
import shutil
import struct
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import BinaryIO

import mutagen
from mutagen.apev2 import APENoHeaderError, APEv2
from mutagen.flac import FLAC
from mutagen.mp3 import MP3
from mutagen.mp4 import MP4, Atoms
from mutagen.ogg import OggFileType, OggPage

from lmer_engine.library.tagging import id3

_VORBIS_MOOD = "MOOD"
_MP4_MOOD = "----:com.apple.iTunes:MOOD"


class UntaggableError(Exception):
    """Why one file must be left as it is."""


class AudioFile:
    """An open song. Raises UntaggableError if it cannot be tagged."""

    def __init__(self, file: BinaryIO, kind: type[mutagen.FileType] | None = None) -> None:
        self._file = file
        with _parsing():
            file.seek(0)
            self._audio = (kind or mutagen.File)(file)
            if not isinstance(self._audio, (MP3, MP4, FLAC, OggFileType)):
                raise UntaggableError("it is not an MP3, FLAC, Ogg, Opus or M4A file")
            self._tags = dict(self._audio.tags or {})
            found = [value for key in self._tags if _is_mood(key) for value in self._tags[key]]
            if isinstance(self._audio, MP3):
                found += _ape_moods(file)
        self.moods = [mood.strip() for value in found for mood in _separate(value) if mood.strip()]

    def check_safe(self) -> None:
        """Refuse a file that mutagen cannot save without harm."""
        audio, file = self._audio, self._file
        with _parsing():
            file.seek(0)
            if isinstance(audio, MP4):
                # mutagen corrects the offsets of only the first fragment.
                if b"moof" in Atoms(file):
                    raise UntaggableError("it is a fragmented MP4; remux it with `ffmpeg -c copy`")
            elif not isinstance(audio, MP3) and audio.tags is not None:
                comments = audio.tags.write(framing=False)
                if not _holds(audio, file, comments):
                    raise UntaggableError(
                        "saving would change a malformed tag; mend it in a tag editor"
                    )

    def copy_with_moods(self, target: BinaryIO, moods: Sequence[str]) -> None:
        """Write the whole song to an empty file, and read it back."""
        with _parsing():
            if isinstance(self._audio, MP3):
                id3.copy_with_moods(self._file, target, moods)
            else:
                self._file.seek(0)
                shutil.copyfileobj(self._file, target)
                _set_moods(type(self._audio), target, moods)
        copy = AudioFile(target, type(self._audio))  # Its name does not tell its kind.
        others = (key for key in self._tags if not _is_mood(key))
        if (
            copy.moods != list(moods)
            or any(repr(copy._tags.get(key)) != repr(self._tags[key]) for key in others)
            or copy._audio.info.pprint() != self._audio.info.pprint()
        ):
            raise UntaggableError(
                "a tagged copy did not read back the same; mend it in a tag editor"
            )


@contextmanager
def _parsing() -> Iterator[None]:
    try:
        yield
    # On damaged files, mutagen lets more than its own errors through.
    except (mutagen.MutagenError, ValueError, LookupError, EOFError, struct.error) as error:
        cause = error.args[0] if error.args else None
        if isinstance(cause, OSError) and cause.errno:
            raise cause from error
        raise UntaggableError("it is damaged, or not audio") from error


def _is_mood(key: str) -> bool:
    return id3.is_mood(key) or key.upper() in (_VORBIS_MOOD, _MP4_MOOD.upper())


def _separate(value: object) -> list[str]:
    """Taggers that save ID3v2.3 join several values with a semicolon or a slash."""
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    return re.split(r"[;/\0]", text)


def _ape_moods(file: BinaryIO) -> list[str]:
    """foobar2000 and Mp3tag can keep an MP3's tags in APEv2."""
    with suppress(APENoHeaderError):
        return [str(APEv2(file).get("mood", ""))]
    return []


def _holds(audio: mutagen.FileType, file: BinaryIO, comments: bytes) -> bool:
    """Whether a FLAC or Ogg file has these very bytes."""
    if isinstance(audio, FLAC):
        with mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            return content.find(comments, 0) >= 0
    packets: list[bytes] = []
    # A header page is at position 0, or at -1 where no packet ends on it.
    while (page := OggPage(file)).position <= 0:
        packets += page.packets if page.serial == audio.info.serial else []
    return comments in b"".join(packets + page.packets)


def _set_moods(kind: type[mutagen.FileType], file: BinaryIO, moods: Sequence[str]) -> None:
    file.seek(0)
    audio = kind(file)
    if audio.tags is None:
        audio.add_tags()
    for key in filter(_is_mood, list(audio.keys())):
        del audio[key]
    if kind is MP4:
        audio[_MP4_MOOD] = [mood.encode() for mood in moods]
    else:
        audio.tags.extend((_VORBIS_MOOD, mood) for mood in moods)
    file.seek(0)
    audio.save(file)
