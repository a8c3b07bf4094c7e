"""Blocks to sections. Marks are believed; what is unmarked is judged by how it repeats."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from lmer_engine.lyrics.blocks import Block
from lmer_engine.lyrics.chorus import line_scores
from lmer_engine.lyrics.lyric import Section
from lmer_engine.lyrics.repetition import repetition
from lmer_engine.lyrics.words import words_of

# Every line is compared with every other, so a very long text is judged a part at a time.
WINDOW_LINES = 200
_NOT_CHORUS = (-5.0, -5.0)
# What a change between verse and chorus must gain, in log odds, with no blank line to show it.
_CHANGE_COST = 1.5
_CHANGE_COST_IN_STANZA = 5.0
_LONGEST_STANZA = 12
_SHORTEST_SECTION = 4


def sections_of(blocks: list[Block]) -> tuple[Section, ...]:
    """The sections of a lyric's stanzas, in order."""
    scores = [] if all(block.kind for block in blocks) else _scores(blocks)
    sections: list[Section] = []
    start = 0
    for kind, lines in blocks:
        if kind:
            sections.append(Section(kind, lines))
        else:
            sections += _unmarked_sections(lines, scores[start : start + len(lines)])
        start += len(lines)
    return tuple(sections)


def numbered_lines(blocks: Sequence[Block]) -> tuple[list[tuple[str, ...]], list[int]]:
    """The words of each line, and the number of its stanza."""
    words = {line: words_of(line) for line in {line for block in blocks for line in block.lines}}
    return (
        [words[line] for block in blocks for line in block.lines],
        [number for number, block in enumerate(blocks) for _ in block.lines],
    )


def _scores(blocks: list[Block]) -> list[Sequence[float]]:
    lines, stanzas = numbered_lines(blocks)
    windows = -(-len(lines) // WINDOW_LINES)
    size = -(-len(lines) // windows)
    scores: list[Sequence[float]] = []
    for start in range(0, len(lines), size):
        song = repetition(lines[start : start + size], stanzas[start : start + size])
        scores += line_scores(song).tolist() if song.repeats else [_NOT_CHORUS] * len(song.features)
    return scores


def _unmarked_sections(lines: tuple[str, ...], scores: list[Sequence[float]]) -> Iterator[Section]:
    cost = _CHANGE_COST if len(lines) > _LONGEST_STANZA else _CHANGE_COST_IN_STANZA
    labels = _steady_labels([chorus for chorus, _ in scores], cost)
    openings = [opening for _, opening in scores]
    start = 0
    for is_chorus, run in groupby(labels):
        end = start + len(list(run))
        for part in _parts(start, end, openings):
            yield Section("chorus" if is_chorus else "verse", lines[part])
        start = end


def _steady_labels(odds: list[float], change_cost: float) -> list[bool]:
    """The labels with the best sum of log odds, less a cost for each change (Viterbi)."""
    leads: list[float] = []  # how far the best path ending in a chorus is ahead of the other
    for value in odds:
        leads.append(value + (max(-change_cost, min(leads[-1], change_cost)) if leads else 0))
    labels = [leads.pop() > 0]
    for lead in reversed(leads):
        labels.append(lead > 0 if abs(lead) > change_cost else labels[-1])
    return labels[::-1]


def _parts(start: int, end: int, openings: list[float]) -> Iterator[slice]:
    """Cut a run that is too long for one section wherever a new one plainly opens."""
    if end - start > _LONGEST_STANZA:
        for i in range(start, end - _SHORTEST_SECTION + 1):
            if openings[i] > 0 and i - start >= _SHORTEST_SECTION:
                yield slice(start, i)
                start = i
    yield slice(start, end)
