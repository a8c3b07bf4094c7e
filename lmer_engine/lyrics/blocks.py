"""Lines and marks to blocks of sung lines, with every repeat written out."""

from dataclasses import dataclass, field
from typing import NamedTuple

from lmer_engine.lyrics.limits import MAX_CHARACTERS
from lmer_engine.lyrics.lyric import SectionKind
from lmer_engine.lyrics.marks import Mark, read_line, split_count
from lmer_engine.lyrics.words import WORD, words_of

_RETURNING = frozenset({"chorus", "pre-chorus", "post-chorus"})
# Where verses are unmarked, a longer "chorus" has run on into the next verse.
_LONGEST_OPEN_CHORUS = 12
_USUAL_CHORUS = 4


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
        if wanted < 1 or self.left <= 0:
            return 0
        size = sum(len(line) + 2 for line in lines)
        granted = min(wanted, self.left // max(size, 1))
        self.left = self.left - granted * size if granted == wanted else 0
        return granted


def blocks_of(lines: list[str]) -> list[Block]:
    """The stanzas that are sung.

    >>> [block.lines for block in blocks_of(["Chorus:", "Row x2", "", "Rest", "", "(Chorus)"])]
    [('Row', 'Row'), ('Rest',), ('Row', 'Row')]
    """
    room = _Room(lines)
    stanzas = _stanzas(lines, room)
    marks_verses = any(stanza.mark.kind == "verse" for stanza in stanzas)
    sung: dict[tuple[SectionKind, int | None], tuple[str, ...]] = {}
    blocks: list[Block] = []

    def add(kind: SectionKind | None, text: tuple[str, ...], times: int, written: int) -> None:
        if text:
            blocks.extend([Block(kind, text)] * (written + room.copies(text, times - written)))

    waiting: _Stanza | None = None
    for stanza, following in zip(stanzas, [*stanzas[1:], None], strict=False):
        if waiting:
            stanza.mark, stanza.times = waiting.mark, max(waiting.times, stanza.times)
        waiting, mark, text = None, stanza.mark, tuple(stanza.lines)
        kind = mark.kind
        if kind is None:
            continues = marks_verses and blocks and blocks[-1].kind == "verse"
            add("verse" if continues and not stanza.is_after_break else None, text, stanza.times, 1)
            continue
        earlier = sung.get((kind, mark.number), ())
        if not earlier and (kind in _RETURNING or mark.is_reference):
            earlier = sung.get((kind, None), ())
        if not text and following and _is_heading(mark, earlier, following):
            waiting = stanza
        elif not text:
            add(
                kind,
                earlier if kind not in {"intro", "outro"} or mark.is_reference else (),
                stanza.times,
                0,
            )
        elif (
            (mark.is_reference or (kind == "chorus" and not marks_verses and not mark.number))
            and earlier
            and not _resembles(text, earlier)
        ):
            add(kind, earlier, stanza.times, 0)
            add(None, text, 1, 1)
        else:
            is_open = kind == "chorus" and not marks_verses and len(text) > _LONGEST_OPEN_CHORUS
            add(None if is_open else kind, text, 1 if is_open else stanza.times, 1)
            text = text[:_USUAL_CHORUS] if is_open else text
            sung[kind, mark.number] = text
            if kind != "verse":
                sung[kind, None] = text
    return blocks


def _is_heading(mark: Mark, earlier: tuple[str, ...], following: _Stanza) -> bool:
    """Whether a mark that stands alone names the stanza below it, not one sung before."""
    if following.mark.kind or following.is_after_break or mark.is_reference:
        return False
    return not earlier or _resembles(tuple(following.lines), earlier)


def _resembles(lines: tuple[str, ...], earlier: tuple[str, ...]) -> bool:
    """Whether two stanzas open with much the same words."""
    count = min(len(lines), len(earlier), 8)
    these, those = (set(words_of(" ".join(stanza[:count]))) for stanza in (lines, earlier))
    return len(these & those) >= 0.5 * min(len(these), len(those))


def _stanzas(lines: list[str], room: _Room) -> list[_Stanza]:
    stanzas = [_Stanza()]
    for line in lines:
        current = stanzas[-1]
        if not line:
            if current.lines or current.mark.kind:
                stanzas.append(_Stanza())
            continue
        mark, text = read_line(line)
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
