"""The mood in an MP3's ID3v2 tag.

The frame is spliced in among the others, which keep their bytes. Saving with mutagen would
respell dates, drop frames that it finds odd, rewrite ID3v1 and leave ID3v2.2 behind.
"""

import io
import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, BinaryIO

from mutagen.id3 import ID3, Frames_2_2, ID3NoHeaderError, ParseID3v1

_HEADER_SIZE = 10
_UNSYNCHRONISED, _EXTENDED, _FOOTER = 0x80, 0x40, 0x10
_NO_TAG = b"ID3\x04" + bytes(6)
_SHORT_NAMES: dict[str, str] = {kind.__base__.__name__: name for name, kind in Frames_2_2.items()}


def is_mood(key: str) -> bool:
    return key.upper() in ("TMOO", "TXXX:MOOD")


def copy_with_moods(source: BinaryIO, target: BinaryIO, moods: Sequence[str]) -> None:
    header, body, end = _split(source)
    version = header[3]
    # TMOO, and several values in a frame, came with ID3v2.4.
    mood = ("TMOO", "\0".join(moods)) if version == 4 else ("TXXX", "mood\0" + "; ".join(moods))
    added = [mood, *_from_id3v1(source, version)]
    body = b"".join(_frame(*frame, version) for frame in added) + _without_moods(header, body)
    if version < 4 and header[5] & _UNSYNCHRONISED:
        body = re.sub(rb"\xff(?=[\0\xe0-\xff]|\Z)", b"\xff\0", body)
    target.write(header[:6] + _size(len(body)) + body)
    source.seek(end)
    shutil.copyfileobj(source, target)


def _split(file: BinaryIO) -> tuple[bytes, bytes, int]:
    """The tag's header, its frames and padding, and where it ends."""
    file.seek(0)
    header = file.read(_HEADER_SIZE)
    if not header.startswith(b"ID3"):
        return _NO_TAG, b"", 0
    version, flags = header[3], header[5]
    if version not in (2, 3, 4) or (version == 2 and flags & _EXTENDED):
        raise ValueError("unknown kind of ID3 tag")
    body = file.read(_number(header[6:]))
    end = file.tell() + _HEADER_SIZE * bool(flags & _FOOTER)
    if version < 4 and flags & _UNSYNCHRONISED:
        body = body.replace(b"\xff\0", b"\xff")
    # Its checksum would no longer hold. Some taggers set the flag and start with a frame.
    if flags & _EXTENDED and not body[:4].isalnum():
        body = body[_number(body[:4]) + 4 * (version == 3) :]
    return header[:5] + bytes([flags & ~(_EXTENDED | _FOOTER)]) + header[6:], body, end


def _without_moods(header: bytes, body: bytes) -> bytes:
    version = header[3]
    width, head = (3, 6) if version == 2 else (4, 10)
    kept, start = [], 0
    while (name := body[start : start + width]).isalnum():
        size = _number(body[start + width : start + 2 * width], 7 if version == 4 else 8)
        frame = body[start : start + head + size]
        start += len(frame)
        alone = io.BytesIO(header[:5] + b"\0" + _size(len(frame)) + frame)
        if name not in (b"TMOO", b"TXXX", b"TXX") or not any(map(is_mood, _frames(alone))):
            kept.append(frame)
    return b"".join(kept) + body[start:]


def _from_id3v1(file: BinaryIO, version: int) -> Iterator[tuple[str, str]]:
    """Players stop reading ID3v1 once ID3v2 has any text, so the first text brings it along."""
    if any(key.startswith(("T", "COMM", "USLT")) for key in _frames(file)):
        return
    file.seek(max(file.seek(0, io.SEEK_END) - 128, 0))
    if (tail := file.read()).startswith(b"TAG"):
        for name, frame in (ParseID3v1(tail, max(version, 3)) or {}).items():
            yield name, "eng\0" * (name == "COMM") + str(frame)


def _frames(file: BinaryIO) -> Any:  # noqa: ANN401
    file.seek(0)
    with suppress(ID3NoHeaderError):
        return ID3(file, translate=False, load_v1=False)
    return {}


def _frame(name: str, text: str, version: int) -> bytes:
    content = b"\0" + text.encode("latin-1", errors="replace")
    if version == 2:
        return _SHORT_NAMES[name].encode() + len(content).to_bytes(3) + content
    return name.encode() + _size(len(content), 7 if version == 4 else 8) + bytes(2) + content


def _number(digits: bytes, bits: int = 7) -> int:
    return sum(digit << bits * place for place, digit in enumerate(reversed(digits)))


def _size(number: int, bits: int = 7) -> bytes:
    return bytes(number >> bits * place & (1 << bits) - 1 for place in (3, 2, 1, 0))
