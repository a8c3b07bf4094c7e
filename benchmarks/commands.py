"""Seconds for each command: cold from the shell, and warm in Python, on small and large inputs.

python -m benchmarks.commands [--songs 100000]
"""

import argparse
import os
import subprocess
import sys
import time
from itertools import count, cycle, islice
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.library_inputs import made_up_lyrics, write_table
from lmer_engine import Engine
from lmer_engine.charts import arc_chart, plane_chart
from lmer_engine.library.own.scanning import add
from lmer_engine.lyrics.limits import MAX_CHARACTERS

REQUESTS = ["rainy sunday", "angry 90s rock", "calm but not sad", "I just got the job"]
SONG = "Adele - Someone Like You"


def seconds(work, times):
    taken = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        taken.append(time.perf_counter() - start)
    return median(taken)


def cold(*arguments, program="lmer"):
    command = [Path(sys.executable).with_name(program), *arguments]
    return seconds(lambda: subprocess.run(command, capture_output=True, check=True), 3)


def reading_times(folder: Path, lyric: str) -> dict:
    (file := folder / "lyric.txt").write_text(lyric, encoding="utf-8")
    engine = Engine.load()
    analysis = engine.analyze(lyric)
    return {
        "lmer --help": cold("--help"),
        "lmer-bot --help": cold("--help", program="lmer-bot"),
        "lmer analyze": cold("analyze", file),
        "lmer analyze --chart": cold("analyze", file, "--chart", folder / "chart.png"),
        "lmer features": cold("features", file),
        "engine.analyze": seconds(lambda: engine.analyze(lyric), 9),
        "plane_chart": seconds(lambda: plane_chart(analysis), 9),
        "arc_chart": seconds(lambda: arc_chart(analysis), 9),
    }


def search_times(folder: Path) -> dict:
    engine, requests = Engine.load(), cycle(REQUESTS)
    key = engine.song(SONG).id
    calls = {
        "find": lambda: engine.find(next(requests)),
        "song": lambda: engine.song(SONG),
        "suggest": lambda: engine.suggest("some"),
        "similar": lambda: engine.similar(key),
        "journey": lambda: engine.journey("heartbroken", "hopeful"),
        "artist": lambda: engine.artist("Adele"),
        "song_to_rate": engine.song_to_rate,
    }
    return {
        "lmer find": cold("find", REQUESTS[0]),
        "lmer find --library": cold("find", REQUESTS[0], "--library"),
        "lmer song": cold("song", SONG),
        "lmer similar": cold("similar", SONG),
        "lmer journey": cold("journey", "heartbroken", "hopeful"),
        "lmer artist": cold("artist", "Adele"),
        "lmer library list": cold("library", "list"),
        "lmer library list --json": cold("library", "list", "--json"),
        "lmer library map": cold("library", "map", "--out", folder / "map.html"),
        "lmer model list": cold("model", "list"),
    } | {f"engine.{name}": seconds(call, 9) for name, call in calls.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--songs", type=int, default=100_000, help="the large library's size")
    songs = parser.parse_args().songs
    longest = next(
        text
        for lines in count(600, -10)
        if len(text := next(made_up_lyrics(lines))) <= MAX_CHARACTERS
    )
    columns = []
    for lyric, size in ((next(made_up_lyrics()), 100), (longest, songs)):
        with TemporaryDirectory() as name:
            folder = Path(name)
            os.environ.update(LMER_DATA_DIR=str(folder / "state"), LMER_LRCLIB_URL="")
            # A lyric is analysed once however many songs have it, which keeps this set-up short.
            write_table(folder / "music", islice(cycle(islice(made_up_lyrics(2), 500)), size))
            add(folder / "music")
            columns.append(reading_times(folder, lyric) | search_times(folder))
    print(f"{'':26}{'small':>8}{'large':>8}")
    for name in columns[0]:
        print(f"{name:26}" + "".join(f"{column[name]:8.3f}" for column in columns))


if __name__ == "__main__":
    main()
