"""A whole analysis against one RoBERTa-base forward pass, on the same songs in the same run.

python -m benchmarks.speed DATA    (needs the train extra, and downloads RoBERTa-base)
"""

import json
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import torch
from transformers import AutoModel, AutoTokenizer

from lmer_engine import Engine, LmerError
from lmer_engine.training.corpus import read_jsonl

SONGS = 100
PEER = "FacebookAI/roberta-base"
EXAMPLE = Path(__file__).parent.parent / "examples" / "ferry.txt"

# A child inherits its parent's ru_maxrss, so the peak is read from /proc.
FIRST_READING = """
import re, sys
from pathlib import Path
from lmer_engine import Engine
Engine.load().analyze(Path(sys.argv[1]).read_text())
print(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])
"""


def milliseconds(work, text):
    start = time.perf_counter()
    work(text)
    return 1000 * (time.perf_counter() - start)


def cold_start():
    start = time.perf_counter()
    peak = subprocess.check_output([sys.executable, "-c", FIRST_READING, EXAMPLE])
    return time.perf_counter() - start, int(peak) / 1024


def main(data: Path) -> None:
    seconds, megabytes = np.median([cold_start() for _ in range(3)], axis=0)
    engine = Engine.load()
    tokenizer = AutoTokenizer.from_pretrained(PEER)
    peer = AutoModel.from_pretrained(PEER, add_pooling_layer=False).eval()

    texts, ours = [], []
    dev = [row["lyrics"] for row in read_jsonl(data / "songs.jsonl") if row["split"] == "dev"]
    for text in dev[: SONGS + 1]:
        try:
            ours.append(milliseconds(engine.analyze, text))
            texts.append(text)
        except LmerError:
            continue
    # The peer's tokenising is not timed, and it stops at 512 tokens where the engine reads on.
    inputs = [tokenizer(text, truncation=True, return_tensors="pt") for text in texts]
    with torch.inference_mode():
        theirs = [milliseconds(lambda tokens: peer(**tokens), tokens) for tokens in inputs]

    analysis_ms, roberta_ms = np.mean(ours[1:]), np.mean(theirs[1:])  # The first warms each up.
    figures = {
        "analysis_ms": analysis_ms,
        "roberta_ms": roberta_ms,
        "times_faster": roberta_ms / analysis_ms,
        "first_reading_s": seconds,
        "peak_mb": megabytes,
    }
    print(json.dumps({name: round(float(value), 2) for name, value in figures.items()}))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
