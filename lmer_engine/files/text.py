"""Bytes to text."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, filterfalse
from pathlib import Path
from typing import BinaryIO

from lmer_engine.errors import LmerError

# Room for the longest lyric in any encoding, at four bytes a character.
MAX_UPLOAD_BYTES = 256 * 1024

# Left free to choose among all encodings, chardet misreads short Windows files.
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_SAMPLE_BYTES = 64 * 1024

# Gives a text's lines from the start, as often as it is called.
Lines = Callable[[], Iterator[str]]


def decode_text(data: bytes, name: str) -> str:
    r"""The text of a file's bytes. ``name`` is what an error calls the file.

    >>> decode_text(b"Don\x92t leave the caf\xe9", "song.txt") == "Don\u2019t leave the caf\xe9"
    True
    """
    return _cleaned(data.decode(_encoding(data, name), "replace"))


def _encoding(data: bytes, name: str) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=MAX_UPLOAD_BYTES, include_encodings=_ENCODINGS)
    if found["encoding"] is None or data.startswith(rb"{\rtf"):
        raise LmerError(f"{name} is not a plain text file. Save it as UTF-8 text and try again.")
    return found["encoding"]


def _cleaned(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\0", "")


def read_text(path: Path, limit: int = -1) -> str:
    """The text of a file, refused if it holds more than ``limit`` bytes."""
    with _opening(path), path.open("rb") as file:
        return read_stream(file, str(path), limit)


def lines_of(path: Path) -> Lines:
    """A file of any size, one line at a time."""
    with _opening(path), path.open("rb") as file:
        start = file.read(_SAMPLE_BYTES)
        # ASCII fits most encodings, so the sample is from where the first accent is.
        blocks = chain([start], iter(partial(file.read, _SAMPLE_BYTES), b""))
        sample = next(filterfalse(bytes.isascii, blocks), start) + file.read(_SAMPLE_BYTES)
    encoding = _encoding(sample, str(path))

    def lines() -> Iterator[str]:
        with _opening(path), path.open(encoding=encoding, errors="replace") as file:
            yield from map(_cleaned, file)

    return lines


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
