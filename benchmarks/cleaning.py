"""What cleaning drops and what is refused: python -m benchmarks.cleaning DATA_FOLDER [--show]"""

import re
import sys
import time
from collections import Counter
from itertools import accumulate
from pathlib import Path

from lmer_engine.errors import LmerError
from lmer_engine.files import read_records
from lmer_engine.lyrics import parse_lyric, read_lyric, words_of
from lmer_engine.lyrics.characters import plain_characters

REFUSAL_TARGETS = {"songs": 1, "excerpts": 3}
# What is plainly not sung, so that the lines left to read are few.
MARK = re.compile(
    r"\[.*?\]|\{.*?\}|\b(?:x ?\d+|\d+ ?x)\b|\(repeat\b.*?\)"
    r"|^\W*(?:repeat )?(?:chorus|verse|bridge|hook|intro|outro)[\W\d]*(?::|$)",
    re.IGNORECASE,
)


def dropped_lines(text, lyric):
    kept = " ".join(lyric.words)
    lines = plain_characters(text).split("\n")
    return [
        line for line in lines if not all(" ".join(words_of(p)) in kept for p in MARK.split(line))
    ]


def refusals(name, texts, show):
    read, refused = [], []
    started = time.process_time()
    for text in texts:
        try:
            read.append((text, read_lyric(text)))
        except LmerError as error:
            refused.append((str(error), text))
    each = (time.process_time() - started) / len(texts)
    print(
        f"{name}: {len(refused)} of {len(texts)} refused, {len(refused) / len(texts):.2%} "
        f"(target under {REFUSAL_TARGETS[name]}%); {each * 1000:.2f} ms of CPU each"
    )
    for reason, text in refused if show else ():
        print(f"    {reason[:30]} {text[:70]!r}")
    return read


def break_f1(lyrics, spelling):
    """F1 of the places where lines end, after each song is joined into one line."""
    right = total = 0
    for lyric in lyrics:
        found = parse_lyric(spelling(" ".join(lyric.lines)))
        ends = [set(accumulate(map(len, each.line_words))) for each in (lyric, found)]
        right += len(ends[0] & ends[1])
        total += len(ends[0]) + len(ends[1])
    return 200 * right / total


def main(folder, show):
    records = {n: list(read_records(folder / f"{n}.jsonl", ["lyrics"])) for n in REFUSAL_TARGETS}
    songs = refusals("songs", [row["lyrics"] for row in records["songs"]], show)
    refusals("excerpts", [row["lyrics"] for row in records["excerpts"]], show)

    dropped = Counter(line.strip() for song in songs for line in dropped_lines(*song))
    lines = sum(len(lyric.lines) for _, lyric in songs)
    print(f"{dropped.total()} lines lose words, besides plain marks; {lines} lines are kept")
    if show:
        print(*sorted(dropped), sep="\n")
    changed = sum(parse_lyric(lyric.text).lines != lyric.lines for _, lyric in songs)
    print(f"{changed} songs change when cleaned twice")

    dev = [parse_lyric(row["lyrics"]) for row in records["songs"] if row["split"] == "dev"]
    bare = break_f1(dev, lambda text: " ".join(words_of(text)))
    print(f"lost line breaks: F1 {break_f1(dev, str):.1f}; no capitals or punctuation: {bare:.1f}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--show" in sys.argv)
