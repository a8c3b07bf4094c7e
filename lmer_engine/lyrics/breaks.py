"""Line breaks that were lost, doubled or written as slashes."""

import math
import re
from collections import Counter, defaultdict
from itertools import islice, pairwise
from statistics import fmean, median

from lmer_engine.lyrics.line_edges import Edges, line_edges
from lmer_engine.lyrics.words import words_of

# Lengths in characters. Among ordinary lines, only a very long one is taken for several.
_RUN_ON = 200
_RUN_ON_AMONG_LONG_LINES = 60
_LONG_LINE = 100

_STANZA_SLASH = re.compile(r" (?:/ ?/|\|\||/ {2,3}/) ")
_LINE_SLASH = re.compile(r" [/|\\] |(?<=[^\s/])/ (?=[A-Z(])")
_TIGHT_SLASH = re.compile(r"(?<=[^\d/])/(?=[^\d/])|(?<=\d)/(?=[A-Z][a-z ])")
_WIDE_GAP = re.compile(r"(?<=[^\s.!?])(?: {2,}|\t+)(?=\S)")
_GLUED_LINES = re.compile(r"(?:(?<=[a-z]{2})|(?<=[a-z][,.!?)']))(?=[A-Z](?![A-Z]))")

_MAX_WORDS = 18
_USUAL_WORDS = 7.5
_LENGTH_SPREAD = 0.42
_LINE_COST = 0.4
_EDGE_WEIGHT = 0.8
_NO_CAPITAL = -6.0
_PUNCTUATION = {",": 1.0, ";": 2.5, ":": 1.5, ".": 3.0, "!": 3.0, "?": 3.0, ")": 2.5}
_REPEAT_WORDS = 4
_REPEAT_EDGE = 2.0


def single_spaced(lines: list[str]) -> list[str]:
    """Where nearly every line is followed by a blank one, only a wider gap ends a stanza."""
    filled = [i for i, line in enumerate(lines) if line]
    gaps = Counter(after - before for before, after in pairwise(filled))
    if len(filled) < 4 or gaps[1] > 0.2 * len(filled) or _are_long(lines):
        return lines
    usual = gaps.most_common(1)[0][0]
    spaced = [lines[filled[0]]]
    for before, after in pairwise(filled):
        spaced += [""] * (after - before > usual) + [lines[after]]
    return spaced


def _are_long(lines: list[str]) -> bool:
    """Whether most of the text is in lines too long to be sung as one."""
    sizes = [len(line) for line in lines if line]
    long = sum(size for size in sizes if size > _LONG_LINE)
    marks = sum(len(line) for line in lines if len(line) <= _LONG_LINE and line[:1] in "[(")
    return len(sizes) == 1 or long > 0.7 * (sum(sizes) - marks)


def with_written_breaks(text: str) -> str:
    r"""Break lines where a slash, a wide gap or a missing space shows that a break was.

    >>> with_written_breaks("Row me home / across the bay // Row 24/7")
    'Row me home\nacross the bay\n\nRow 24/7'
    """
    lines = text.split("\n")
    if "/" not in text and "|" not in text and max(map(len, lines)) <= _RUN_ON_AMONG_LONG_LINES:
        return text
    are_long = _are_long(lines)
    return "\n".join(_with_written_breaks(line, are_long) for line in lines)


def _with_written_breaks(line: str, are_long: bool) -> str:
    if "/" in line or "|" in line or "\\" in line:
        line = _LINE_SLASH.sub("\n", _STANZA_SLASH.sub("\n\n", line))
    if "\n" in line or len(line) <= (_RUN_ON_AMONG_LONG_LINES if are_long else _RUN_ON):
        return line
    for pattern in (_TIGHT_SLASH, _GLUED_LINES, _WIDE_GAP):
        broken, count = pattern.subn("\n", line)
        # One "and/or" or "YouTube" in a long line is not how its breaks were written.
        if 2.5 < line.count(" ") / (count + 1) < 14 and count:
            return broken.replace("//", "\n\n")
    return (
        _WIDE_GAP.sub("\n\n", line)
        if are_long and len(_WIDE_GAP.findall(line)) < len(line) / 80
        else line
    )


def with_lost_breaks(lines: list[str]) -> list[str]:
    """Split run-on lines at the likeliest places.

    >>> with_lost_breaks(["I rowed to Boston in the rain And I have not been home again, my love"])
    ['I rowed to Boston in the rain', 'And I have not been home again, my love']
    """
    if max(map(len, lines), default=0) <= _RUN_ON_AMONG_LONG_LINES:
        return lines
    limit = _RUN_ON_AMONG_LONG_LINES if _are_long(lines) else _RUN_ON
    run_ons = {
        i: line.split() for i, line in enumerate(lines) if len(line) > limit and line[0] != "["
    }
    if not run_ons:
        return lines
    in_order = iter(_break_scores([token for tokens in run_ons.values() for token in tokens]))
    scores = {i: list(islice(in_order, len(tokens))) for i, tokens in run_ons.items()}
    # A first split tells how long this song's own lines are.
    first = [line for i in run_ons for line in _best_lines(run_ons[i], scores[i], _USUAL_WORDS)]
    usual = median(line.count(" ") + 1 for line in first)
    split = {i: _best_lines(run_ons[i], scores[i], usual) for i in run_ons}
    return [part for i, line in enumerate(lines) for part in split.get(i, [line])]


def _break_scores(tokens: list[str]) -> list[float]:
    """The log odds that a line opens at each token."""
    words = [" ".join(words_of(token)) for token in tokens]
    table, rare = line_edges(), Edges()
    edges = [table.get(word, rare) for word in words]
    capitals = [token.lstrip("\"'(")[:1].isupper() for token in tokens]
    telling = sum(
        is_capital and edge.capital > 2 for is_capital, edge in zip(capitals, edges, strict=True)
    )
    opens_with_capitals = 0.035 * len(tokens) < telling and sum(capitals) < 0.6 * len(tokens)
    repeat_edges = _repeat_edges(words)
    scores = [0.0]
    for i in range(1, len(tokens)):
        score = _EDGE_WEIGHT * (edges[i].opens + edges[i - 1].closes)
        score += _PUNCTUATION.get(tokens[i - 1].rstrip("\"'")[-1:], 0.0)
        if opens_with_capitals:
            score += edges[i].capital if capitals[i] else _NO_CAPITAL
        scores.append(score + _REPEAT_EDGE * repeat_edges[i] if words[i] else -math.inf)
    # The same words are broken the same way each time that they return.
    contexts = [tuple(tokens[max(0, i - 3) : i + 3]) for i in range(len(tokens))]
    by_context = defaultdict(list)
    for context, score in zip(contexts, scores, strict=True):
        by_context[context].append(score)
    shared = {context: fmean(found) for context, found in by_context.items()}
    return [max(shared[context], -30.0) for context in contexts]


def _repeat_edges(words: list[str]) -> list[int]:
    """At each word, how many of these hold: a repeated run starts here, one ended just before."""
    runs = [tuple(words[i : i + _REPEAT_WORDS]) for i in range(len(words) - _REPEAT_WORDS + 1)]
    padded = ["", *words, ""]
    before, after = defaultdict(set), defaultdict(set)
    for i, run in enumerate(runs):
        before[run].add(padded[i])
        after[run].add(padded[i + _REPEAT_WORDS + 1])
    edges = [0] * (len(words) + 1)
    for i, run in enumerate(runs):
        edges[i] += len(before[run]) > 1
        edges[i + _REPEAT_WORDS] += len(after[run]) > 1
    return edges


def _best_lines(tokens: list[str], scores: list[float], usual_words: float) -> list[str]:
    """The split with the best sum of break scores and line-length scores."""
    length_scores = [
        -_LINE_COST - (math.log(max(count, 1) / usual_words) / _LENGTH_SPREAD) ** 2 / 2
        for count in range(_MAX_WORDS + 1)
    ]
    best = [(0.0, 0)]
    for end in range(1, len(tokens) + 1):
        opening = scores[end] if end < len(tokens) else 0.0
        total, start = max(
            (best[start][0] + length_scores[end - start], start)
            for start in range(max(0, end - _MAX_WORDS), end)
        )
        best.append((total + opening, start))
    lines, end = [], len(tokens)
    while end:
        start = best[end][1]
        lines.append(" ".join(tokens[start:end]))
        end = start
    return lines[::-1]
