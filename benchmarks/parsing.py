"""Time and memory of reading text up to the limit: python -m benchmarks.parsing"""

import random
import sys
import time
import tracemalloc
from contextlib import suppress
from pathlib import Path

from lmer_engine.errors import LmerError
from lmer_engine.lyrics import MAX_CHARACTERS, read_lyric

SONG = (Path(__file__).parent.parent / "examples" / "ferry.txt").read_text(encoding="utf-8")
SIZES = [MAX_CHARACTERS // 4, MAX_CHARACTERS // 2, MAX_CHARACTERS]
# Four times the text takes four times as long if work is linear, and sixteen if it is quadratic.
MOST_GROWTH = 7
TOO_QUICK_TO_COMPARE = 0.02


def shuffled(separator, words_each):
    rng, words = random.Random(0), SONG.split()
    return "".join(" ".join(rng.choices(words, k=words_each)) + separator for _ in range(12_000))


SHAPES = {
    "songs": SONG,
    "one endless line": shuffled(" ", 1),
    "one endless lower-case line": shuffled(" ", 1).lower(),
    "one endless word": "a",
    "lines that never repeat": shuffled("\n", 5),
    "tiny stanzas": shuffled("\n\n", 1),
    "one-letter lines": "i\n",
    "blank lines": "\n",
    "spaces": " ",
    "open brackets": "[",
    "nested brackets": "[({<",
    "closed brackets": "[the]",
    "section marks": "[Chorus]\nrow on\n",
    "references": f"[Chorus]\n{SONG[:200]}\n\n" + "[Chorus x16]\n" * 5000,
    "repeat counts": "row me home (x99)\n",
    "folded stamps": "[0:1]" * 400 + SONG[:60] * 30 + "\n",
    "subtitles": "1\n00:00:01,000 --> 00:00:02,000\nrow me home\n\n",
    "chords": "Am F/C G7 ",
    "tags": "<i><a href=",
    "entities": "&amp;amp;",
    "emphasis": "*a _b ",
    "mojibake": "don\xe2\u20ac\u2122t go ",
    "adverts": "See You might also like 1 Contributor Embed\n",
    "digits": "1",
}


def read(text):
    with suppress(LmerError):
        read_lyric(text)


def seconds(text):
    started = time.process_time()
    read(text)
    return time.process_time() - started


def peak_bytes(text):
    tracemalloc.start()
    read(text)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def main():
    read("cuando cae la noche sobre el puerto")  # loads py3langid, which is not what is measured
    print(f"one song: {min(seconds(SONG) for _ in range(50)) * 1000:.2f} ms")
    print(f"over the limit: {seconds('a' * 100 * MAX_CHARACTERS) * 1000:.2f} ms")
    print(f"{'characters':28}", *(f"{size:>18,}" for size in SIZES))
    is_linear = True
    for name, unit in SHAPES.items():
        texts = [(unit * (size // len(unit) + 1))[:size] for size in SIZES]
        times = [min(seconds(text), seconds(text)) for text in texts]
        peaks = [peak_bytes(text) for text in texts]
        grows = times[-1] > max(MOST_GROWTH * times[0], TOO_QUICK_TO_COMPARE)
        grows |= peaks[-1] > MOST_GROWTH * peaks[0]
        is_linear &= not grows
        cells = (f"{t * 1000:6.0f} ms {p / 1e6:5.1f} MB" for t, p in zip(times, peaks, strict=True))
        print(f"{name:28}", *cells, "NOT LINEAR" * grows, flush=True)
    return not is_linear


if __name__ == "__main__":
    sys.exit(main())
