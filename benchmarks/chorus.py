"""Chorus F1 over lines, with the marks removed: python -m benchmarks.chorus DATA_FOLDER"""

import re
import sys
from difflib import SequenceMatcher
from pathlib import Path
from statistics import fmean

from lmer_engine.files import read_rows
from lmer_engine.lyrics import parse_lyric, words_of

TARGETS = {"with blank lines": 88, "without": 82}
MARK = re.compile(r"(\[[^\]]*\])\n?")
CHORUS = re.compile(r"\[\s*(chorus|hook|refrain)", re.IGNORECASE)


def unmarked(text):
    """The lines left without marks, each with whether its mark called it a chorus.

    The truth is read here and not by the parser, so that the parser's faults count against it.
    """
    lines, is_chorus = [], False
    for part in MARK.split(text):
        if MARK.fullmatch(part):
            is_chorus = bool(CHORUS.match(part))
        elif part:
            lines += [(line, is_chorus) for line in part.removesuffix("\n").split("\n")]
    return lines


def counts(lines):
    """Chorus lines found rightly, found in all, and marked."""
    truth = [
        (words_of(line.replace("\u2019", "'")), chorus) for line, chorus in lines if words_of(line)
    ]
    sections = parse_lyric("\n".join(line for line, _ in lines)).sections
    found = [(words_of(line), s.kind == "chorus") for s in sections for line in s.lines]
    matcher = SequenceMatcher(None, [w for w, _ in truth], [w for w, _ in found], autojunk=False)
    right = sum(
        truth[a + i][1] and found[b + i][1]
        for a, b, size in matcher.get_matching_blocks()
        for i in range(size)
    )
    return right, sum(chorus for _, chorus in found), sum(chorus for _, chorus in truth)


def f1(right, found, marked):
    return 200 * right / (found + marked) if found + marked else 100.0


def measure(songs):
    """For each target, F1 over all lines and the mean of each song's F1."""
    forms = songs, [[entry for entry in song if entry[0].strip()] for song in songs]
    results = {}
    for name, form in zip(TARGETS, forms, strict=True):
        each = [counts(song) for song in form]
        results[name] = f1(*map(sum, zip(*each, strict=True))), fmean(f1(*song) for song in each)
    return results


def main(folder):
    songs = [unmarked(row.lyrics) for row in read_rows(str(folder / "chorus_marked.jsonl"))]
    for half, rows in {"tuned on": songs[::2], "held out": songs[1::2]}.items():
        for name, (overall, mean) in measure(rows).items():
            print(
                f"{half} ({len(rows)} songs), {name}: F1 {overall:.1f} "
                f"(target {TARGETS[name]}), mean by song {mean:.1f}"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
