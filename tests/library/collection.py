"""Songs of our own to scan, and ways to see what the library made of them."""

import json
import subprocess
import sys
from itertools import product

from lmer_engine.library.own.store import LibraryStore
from lmer_engine.model.manifest import Manifest
from lmer_engine.paths import SHIPPED_MODELS

VERSION = Manifest.verified(SHIPPED_MODELS).vector_version
LMER = [sys.executable, "-c", "from lmer_engine.cli import main; main()"]
SPANISH = "Te espero junto al río cada noche\ny nunca vuelves a mi lado\nmi corazón llora por ti"

_THINGS = ["river", "morning", "window", "garden", "letter", "candle", "highway", "mountain"]
_WORDS = list(product(_THINGS, _THINGS, ["cry", "dance", "wait", "sing", "fight", "dream", "run"]))


def lyric(number):
    """A different short lyric for each number up to 447."""
    first, second, verb = _WORDS[number]
    return f"I {verb} alone beside the {first}\nand you are gone beyond the {second}"


def put(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path


def put_table(path, numbers):
    rows = ({"artist": "Ana", "title": f"Song {n}", "lyrics": lyric(n)} for n in numbers)
    return put(path, "".join(json.dumps(row) + "\n" for row in rows))


def files():
    return list(LibraryStore().files(VERSION))


def names():
    return sorted(f"{one.entry.artist} - {one.entry.title}" for one in files())


def contents():
    return [
        (entry.id, entry.title, entry.vector.tobytes(), entry.words, path)
        for entry, path, *_ in files()
    ]


def reasons(summary):
    return {one.row or one.path.rpartition("/")[2]: one.reason for one in summary.skipped}


def start_lmer(*arguments, **options):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen([*LMER, "library", *map(str, arguments)], **pipes, **options)
