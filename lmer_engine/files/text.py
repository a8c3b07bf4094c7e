"""Bytes to text."""

import codecs
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from lmer_engine.errors import LmerError

# Room for the longest lyric in any encoding, at four bytes a character.
MAX_UPLOAD_BYTES = 256 * 1024

# Left free to choose among all encodings, charset-normalizer misreads short Windows files.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
# A stray NUL is padding, but other low control codes are only found in binary data.
_NOT_TEXT = re.compile(r"\A(?:%PDF-|\{\\rtf|\x00)|[\x01-\x06]")
# Enough of a table's start to show its encoding.
_SAMPLE_BYTES = 64 * 1024

# Gives a text's lines from the start, as often as it is called.
Lines = Callable[[], Iterator[str]]


def decode_text(data: bytes, name: str) -> str:
    r"""The text of a file's bytes. ``name`` is what an error calls the file.

    >>> decode_text(b"Don\x92t leave the caf\xe9", "song.txt") == "Don\u2019t leave the caf\xe9"
    True
    """
    return _cleaned(data.decode(_encoding(data, name)))


def _encoding(data: bytes, name: str) -> str:
    encoding = "utf_8" if _is_utf8(data) else _guessed_encoding(data)
    if encoding is None or _NOT_TEXT.search(data.decode(encoding)):
        raise LmerError(f"{name} is not a plain text file. Save it as UTF-8 text and try again.")
    return encoding


def _is_utf8(data: bytes) -> bool:
    """charset-normalizer can turn down valid UTF-8 for one odd sign, such as an arrow."""
    try:
        return "\0" not in data.decode()  # UTF-16 without its mark is valid UTF-8 too.
    except UnicodeDecodeError:
        return False


def _guessed_encoding(data: bytes) -> str | None:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=_ENCODINGS, preemptive_behaviour=False).best()
    return match.encoding if match else None


def _cleaned(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\0", "")


def read_text(path: Path, limit: int = -1) -> str:
    """The text of a file, refused if it holds more than ``limit`` bytes."""
    with _opening(path), path.open("rb") as file:
        return read_stream(file, str(path), limit)


def lines_of(path: Path) -> Lines:
    """A file of any size, one line at a time."""
    with _opening(path), path.open("rb") as file:
        sample = file.read(_SAMPLE_BYTES)
        # The sample must not end inside a character.
        while not sample[-2:].isascii() and len(sample) < 2 * _SAMPLE_BYTES:
            if not (more := file.read(4)):
                break
            sample += more
    encoding = _encoding(sample, str(path))

    def lines() -> Iterator[str]:
        with _opening(path), path.open(encoding=encoding, errors="lmer_windows") as file:
            yield from map(_cleaned, file)

    return lines


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    """A Windows file looks like UTF-8 until its first accent, which may come after the sample."""
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error("lmer_windows", _as_windows)


@contextmanager
def _opening(path: Path) -> Iterator[None]:
    try:
        yield
    except IsADirectoryError as error:
        raise LmerError(
            f"I cannot open {path}, which is a folder. Name the files in it."
        ) from error
    except OSError as error:
        raise LmerError(f"I cannot open {path} ({error.strerror}). Check the path.") from error


def read_stream(stream: BinaryIO, name: str, limit: int) -> str:
    """The text of a stream, of which no more is read than it takes to see that it is too big."""
    data = stream.read(limit + 1 if limit >= 0 else -1)
    if 0 <= limit < len(data):
        raise LmerError(
            f"{name} is over {limit // 1024} KB, too big for one lyric. "
            "Give one song a file, or put many in a .csv or .jsonl table."
        )
    return decode_text(data, name)
