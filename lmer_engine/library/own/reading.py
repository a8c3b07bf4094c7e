"""An audio file, a lyric file or a table to the songs in it, with their lyrics as written."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ftfy import fix_encoding
from tinytag import TinyTag, TinyTagException

from lmer_engine.errors import LmerError
from lmer_engine.files.rows import clean_name, lyrics_in
from lmer_engine.files.tables import TABLE_SUFFIXES, Record, read_records, tabbed_records
from lmer_engine.files.text import MAX_UPLOAD_BYTES, read_text
from lmer_engine.library.genres import short_genres
from lmer_engine.library.own.names import names_in
from lmer_engine.library.own.notes import is_note
from lmer_engine.library.own.songs import FoundSong, first_sentence
from lmer_engine.library.own.walking import AUDIO_SUFFIXES, Source, cannot_open, suffix_of

_LONGEST_NAME = 200
# As tinytag names them: LYRICS, UNSYNCED LYRICS, and ffmpeg's lyrics-eng, but not LYRICIST.
_LYRICS_TAG = re.compile(r"(?:(?:un)?synced[ _]?)?lyrics(?:[-:_ ]+(?:\w{2,3})?)?|uslt")
_SIGNATURE = re.compile(rb"ID3|fLaC|OggS|....ftyp", re.DOTALL)
_LRC_NAME = re.compile(r"\[(ar|ti):((?:[^\[\]\r\n]|\[[^\[\]\r\n]*\])*)\]", re.IGNORECASE)
# What rippers write when they know no name.
_PLACEHOLDER = re.compile(
    r"[<\[]?unknown(?: artist| title)?[>\]]?|various artists|(?:audio ?)?track ?\d+", re.IGNORECASE
)
# Some write a path, and the bot must never show one.
_PATH = re.compile(
    r"(?:[a-z]:[\\/]|\\\\\w|~?/[^/]+/\w|file:/).*|.*[\\/].*\.(?:mp3|flac|m4a|ogg|opus|wav|lrc|txt)",
    re.IGNORECASE,
)


class UnreadableError(Exception):
    def __init__(self, reason: str, *, may_pass: bool) -> None:
        super().__init__(reason)
        self.may_pass = may_pass
        """Whether the fault is in getting at the file, and not in what it holds."""


def songs_in(source: Source) -> Iterator[FoundSong]:
    """Raises UnreadableError if the file cannot be read, for a table perhaps midway."""
    path = Path(source.path)
    try:
        yield from _songs(path, [path.with_name(name) for name in source.sidecars])
    except (LmerError, OSError) as error:
        cause = error if isinstance(error, OSError) else error.__cause__
        if isinstance(cause, OSError):
            raise UnreadableError(cannot_open(cause), may_pass=True) from error
        message = str(error).replace(source.path, "It")
        for name in source.sidecars:
            message = message.replace(str(path.with_name(name)), "Its lyric file")
        raise UnreadableError(first_sentence(message), may_pass=False) from error


def _songs(path: Path, sidecars: Sequence[Path]) -> Iterable[FoundSong]:
    if suffix_of(path.name) in TABLE_SUFFIXES:
        return _rows(read_records(path, ["lyrics"]), path)
    if suffix_of(path.name) in AUDIO_SUFFIXES:
        return [_audio(path, sidecars)]
    text = read_text(path, MAX_UPLOAD_BYTES)
    if records := tabbed_records(text, str(path)):
        return _rows(records, path)
    if suffix_of(path.name) == ".txt" and is_note(path.stem, text):
        raise LmerError("It is a note or a log, not a lyric.")
    return [_song(path, [text, *_texts(sidecars, needed=False)], TinyTag())]


def _audio(path: Path, sidecars: Sequence[Path]) -> FoundSong:
    broken = LmerError("It is damaged, or is not audio.")
    try:
        tags = _tags(path)
    except TinyTagException as error:
        raise broken from error.__cause__
    if not tags.samplerate:
        raise broken
    fields = sorted(filter(_LYRICS_TAG.fullmatch, tags.other))
    inside = [text for field in fields for text in _whole(tags.other[field])]
    timed = [one for one in sidecars if suffix_of(one.name) == ".lrc"]
    plain = [one for one in sidecars if one not in timed]
    texts = [*_texts(timed, needed=not inside and not plain), *inside]
    return _song(path, [*texts, *_texts(plain, needed=not texts)], tags)


def _tags(path: Path) -> TinyTag:
    """Downloaders give files the wrong suffix, which tinytag would trust over their first bytes."""
    with path.open("rb") as file:
        start = file.read(8)
        file.seek(0)
        is_flac_after_id3 = start.startswith(b"ID3") and suffix_of(path.name) == ".flac"
        by_content = _SIGNATURE.match(start) and not is_flac_after_id3
        return TinyTag.get(None if by_content else path, file)


def _whole(values: list[str]) -> list[str]:
    """Some taggers save each line of a lyric as a value of its own."""
    return ["\n".join(values)] if all(map(_is_one_line, values)) else values


def _is_one_line(text: str) -> bool:
    return len(text.strip().splitlines()) < 2


def _texts(sidecars: Sequence[Path], *, needed: bool) -> Iterator[str]:
    """One that is not text is passed over, if the song has a lyric elsewhere."""
    for path in sidecars:
        try:
            text = read_text(path, MAX_UPLOAD_BYTES)
        except LmerError as error:
            if needed or isinstance(error.__cause__, OSError):
                raise
        else:
            # Its name is the song's, so only its text can show it to be a note.
            if suffix_of(path.name) == ".lrc" or not is_note("", text):
                yield text


def _song(path: Path, texts: Sequence[str], tags: TinyTag) -> FoundSong:
    named = names_in(path.stem, tags.track)
    in_lrc = {tag.lower(): name for text in texts[:1] for tag, name in _LRC_NAME.findall(text)}
    distinct = dict.fromkeys(filter(None, map(str.strip, texts)))
    return FoundSong(
        title=_first_name(tags.title, in_lrc.get("ti")) or named.title,
        artist=_first_name(tags.artist, in_lrc.get("ar"), named.artist, tags.albumartist),
        texts=tuple(sorted(distinct, key=_is_one_line)),  # One line is most often an advert.
        year=_year(tags.year),
        genres=_genres([tags.genre, *tags.other.get("genre", ())]),
        seconds=tags.duration or None,
    )


def _rows(records: Iterable[Record | LmerError], path: Path) -> Iterator[FoundSong]:
    for row, record in enumerate(records, 1):
        if isinstance(record, LmerError):
            place, _, fault = str(record).partition(f" of {path} ")
            yield FoundSong(place, in_table=True, problem=first_sentence(f"It {fault}"))
            continue
        yield FoundSong(
            title=_name(record.get("title")) or f"Row {row}",
            artist=_first_name(record.get("artist")),
            texts=(lyrics,) if (lyrics := lyrics_in(record)) else (),
            year=_year(record.get("year")),
            genres=_genres(record.get("genre")),
            in_table=True,
        )


def _first_name(*values: object) -> str:
    names = filter(None, map(_name, values))
    return next((name for name in names if not _PLACEHOLDER.fullmatch(name)), "")


def _name(value: object) -> str:
    # Old taggers wrote UTF-8 and Windows text in fields that are marked as Latin-1.
    name = clean_name(fix_encoding(value) if isinstance(value, str) else value) or ""
    return "" if _PATH.fullmatch(name[:_LONGEST_NAME]) else name[:_LONGEST_NAME]


def _year(value: object) -> int | None:
    """
    >>> _year("1994-03-08"), _year("8/3/1994"), _year(19940308), _year("0000")
    (1994, 1994, 1994, None)
    """
    found = re.search(r"(?<!\d)(1[89]\d\d|20\d\d)(?:[01]\d[0-3]\d)?(?!\d)", str(value))
    return int(found[1]) if found else None


def _genres(value: object) -> tuple[str, ...]:
    return short_genres(re.split(r"[,;/|]", clean_name(value) or ""))
