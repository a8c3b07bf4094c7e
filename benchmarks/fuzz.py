"""Fuzz the parsers: python -m benchmarks.fuzz CORPUS_FOLDER -max_total_time=600

Needs ``pip install atheris``. Arguments go to libFuzzer, which adds to the first folder.
"""

import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["lmer_engine"]):
    from lmer_engine.errors import LmerError
    from lmer_engine.files import read_rows
    from lmer_engine.lyrics import parse_lyric, read_lyric, words_of

FILES = ["song.txt", "songs.csv", "songs.jsonl"]
# A hang is judged by CPU time, since libFuzzer's own clock also runs while the machine is busy.
MOST_SECONDS = 3


def check(data, folder):
    started = time.process_time()
    text = data.decode(errors="replace")
    with suppress(LmerError):
        lyric = parse_lyric(text, text[:20])
        assert all(section.lines for section in lyric.sections)
        assert all(map(words_of, lyric.lines))
        lyric.text.encode()
        read_lyric(text)
    path = folder / FILES[len(data) % len(FILES)]
    path.write_bytes(data)
    with suppress(LmerError):
        list(read_rows(str(path)))
    assert time.process_time() - started < MOST_SECONDS


def main():
    with tempfile.TemporaryDirectory() as folder:
        arguments = [sys.argv[0], "-timeout=120", "-max_len=2048", *sys.argv[1:]]
        atheris.Setup(arguments, lambda data: check(data, Path(folder)))
        atheris.Fuzz()


if __name__ == "__main__":
    main()
