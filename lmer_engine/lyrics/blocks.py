"""Lines and marks to blocks of sung lines, with every repeat written out."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import NamedTuple

from lmer_engine.lyrics.limits import MAX_CHARACTERS
from lmer_engine.lyrics.lyric import SectionKind
from lmer_engine.lyrics.marks import Mark, read_line, split_count
from lmer_engine.lyrics.words import WORD, words_of

_RETURNING = frozenset({"chorus", "pre-chorus", "post-chorus"})
# Where verses are unmarked, a longer "chorus" has run on into the next verse.
_LONGEST_OPEN_CHORUS = 12
_USUAL_CHORUS = 4
_STANZAS_SEARCHED = 12


class Block(NamedTuple):
    """A stanza, with its kind if the text marks it."""

    kind: SectionKind | None
    lines: tuple[str, ...]


@dataclass
class _Stanza:
    mark: Mark = field(default_factory=Mark)
    lines: list[str] = field(default_factory=list)
    times: int = 1
    is_after_break: bool = False


class _Room:
    """The characters left for writing out repeats."""

    def __init__(self, lines: list[str]) -> None:
        self.left = MAX_CHARACTERS - sum(len(line) + 2 for line in lines)

    def copies(self, lines: tuple[str, ...], wanted: int) -> int:
        if wanted < 1 or not lines or self.left <= 0:
            return 0
        size = sum(len(line) + 2 for line in lines)
        granted = min(wanted, self.left // size)
        self.left = self.left - granted * size if granted == wanted else 0
        return granted


def blocks_of(lines: list[str]) -> list[Block]:
    """The stanzas that are sung.

    >>> [block.lines for block in blocks_of(["Chorus:", "Row x2", "", "Rest", "", "(Chorus)"])]
    [('Row', 'Row'), ('Rest',), ('Row', 'Row')]
    """
    room = _Room(lines)
    stanzas = _stanzas(lines, room)
    song = _Song(room, marks_verses=any(stanza.mark.kind == "verse" for stanza in stanzas))
    for stanza, following in zip_longest(stanzas, stanzas[1:]):
        if following and song.is_heading(stanza, following):
            following.mark, following.times = stanza.mark, max(stanza.times, following.times)
        else:
            song.add(stanza)
    return song.blocks


@dataclass
class _Song:
    """The blocks so far, and what each mark has stood for."""

    room: _Room
    marks_verses: bool
    blocks: list[Block] = field(default_factory=list)
    sung: dict[tuple[SectionKind | None, int | None], tuple[str, ...]] = field(default_factory=dict)

    def is_heading(self, stanza: _Stanza, following: _Stanza) -> bool:
        """Whether a mark that stands alone names the stanza below it, not one sung before."""
        if (
            stanza.lines
            or stanza.mark.is_reference
            or following.mark.kind
            or following.is_after_break
        ):
            return False
        if stanza.mark.kind == "intro":
            return self.marks_verses
        earlier = self._earlier(stanza.mark)
        return not earlier or _resembles(tuple(following.lines), earlier)

    def add(self, stanza: _Stanza) -> None:
        mark, lines = stanza.mark, tuple(stanza.lines)
        earlier = self._earlier(mark)
        is_open_chorus = mark.kind == "chorus" and not self.marks_verses
        may_refer = mark.is_reference or (is_open_chorus and not mark.number)
        if not mark.kind:
            follows_verse = self.marks_verses and self.blocks and self.blocks[-1].kind == "verse"
            self._write(
                "verse" if follows_verse and not stanza.is_after_break else None,
                lines,
                stanza.times,
            )
        elif not lines or (may_refer and earlier and not _resembles(lines, earlier)):
            self.blocks += [Block(mark.kind, earlier)] * self.room.copies(earlier, stanza.times)
            self._write(None, lines, 1)
        elif is_open_chorus and len(lines) > _LONGEST_OPEN_CHORUS:
            self._write(None, lines, 1)
            self.sung[mark.kind, None] = lines[:_USUAL_CHORUS]
        else:
            self._write(mark.kind, lines, stanza.times)
            self.sung[mark.kind, None] = self.sung[mark.kind, mark.number] = lines

    def _write(self, kind: SectionKind | None, lines: tuple[str, ...], times: int) -> None:
        self.blocks += [Block(kind, lines)] * (bool(lines) + self.room.copies(lines, times - 1))

    def _earlier(self, mark: Mark) -> tuple[str, ...]:
        """The lines that a mark would refer to."""
        if mark.kind in _RETURNING or mark.is_reference:
            found = self.sung.get((mark.kind, mark.number)) or self.sung.get((mark.kind, None))
            return found or (self._unmarked(mark) if mark.is_reference else ())
        return self.sung.get((mark.kind, mark.number), ()) if mark.number else ()

    def _unmarked(self, mark: Mark) -> tuple[str, ...]:
        """What "repeat chorus" or "repeat first verse" means when that stanza had no mark."""
        stanzas = [block.lines for block in self.blocks[:_STANZAS_SEARCHED] if not block.kind]
        if mark.kind == "verse" and mark.number == 1 and stanzas:
            return stanzas[0]
        if mark.kind != "chorus" or len(stanzas) < 3:
            return ()
        commonest, count = Counter(stanzas).most_common(1)[0]
        return commonest if count > 1 else stanzas[1]


def _resembles(lines: tuple[str, ...], earlier: tuple[str, ...]) -> bool:
    """Whether two stanzas open with much the same words."""
    count = min(len(lines), len(earlier), 8)
    these, those = (set(words_of(" ".join(stanza[:count]))) for stanza in (lines, earlier))
    return len(these & those) >= 0.5 * min(len(these), len(those))


def _stanzas(lines: list[str], room: _Room) -> list[_Stanza]:
    stanzas = [_Stanza()]
    readings = {line: read_line(line) for line in set(lines) if line}
    for line in lines:
        current = stanzas[-1]
        if not line:
            if current.lines or current.mark.kind:
                stanzas.append(_Stanza())
            continue
        mark, text = readings[line]
        if mark and mark.kind:
            stanzas.append(_Stanza(mark, times=mark.times))
        elif mark and mark.times > 1:
            _repeat(stanzas, mark.times)
        elif mark:
            stanzas.append(_Stanza(is_after_break=True))
        if not text:
            continue
        text, times = split_count(text)
        if WORD.search(text):
            stanzas[-1].lines += [text] * (1 + room.copies((text,), times - 1))
        elif times > 1:
            _repeat(stanzas, times)
    return [stanza for stanza in stanzas if stanza.lines or stanza.mark.kind]


def _repeat(stanzas: list[_Stanza], times: int) -> None:
    """A count on a line of its own repeats the stanza that it closes or opens."""
    stanzas[-1].times = times
    if stanzas[-1].lines:
        stanzas.append(_Stanza())
