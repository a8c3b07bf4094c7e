"""`lmer library add` against RoBERTa-base, on the same lyrics and cores in the same run.

python -m benchmarks.library [DATA]    (needs ffmpeg, psutil and the train extra)
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import islice
from pathlib import Path

import psutil
from joblib import cpu_count

from benchmarks import library_inputs as inputs

PEER = "FacebookAI/roberta-base"
BATCH_SIZES = (1, 4, 16)
LMER = [sys.executable, "-c", "from lmer_engine.cli import main; main()"]


def scan(folder):
    """The whole command's summary, its seconds, and the peak of its processes' summed RSS."""
    settings = os.environ | {"LMER_DATA_DIR": f"{folder}-state", "LMER_LRCLIB_URL": ""}
    peak = 0
    with tempfile.TemporaryFile() as output, ThreadPoolExecutor(1) as waiter:
        start = time.perf_counter()
        command = subprocess.Popen(
            [*LMER, "library", "add", folder, "--json"], env=settings, stdout=output
        )
        end = waiter.submit(lambda: (command.wait(), time.perf_counter()))
        while not end.done():
            with suppress(psutil.NoSuchProcess):
                top = psutil.Process(command.pid)
                tree = [top, *top.children(recursive=True)]
                peak = max(peak, sum(one.memory_info().rss for one in tree))
            time.sleep(0.25)
        status, ended = end.result()
        if status:
            sys.exit(f"The scan of {folder} failed.")
        output.seek(0)
        return json.load(output), ended - start, peak / 1e6


def first_and_second_scan(folder, lyrics, peer_songs):
    summary, seconds, megabytes = scan(folder)
    again, seconds_again, _ = scan(folder)
    assert again["read"] == again["analysed"] == 0
    # Skipped and repeated lyrics cost time, and do not count.
    speed = min(summary["songs"], summary["analysed"]) / seconds
    peer_speed = roberta_speed(lyrics[:peer_songs])
    return {
        "songs": summary["songs"],
        "skipped": len(summary["skipped"]),
        "seconds": seconds,
        "songs_per_second": speed,
        "roberta_songs_per_second": peer_speed,
        "times_roberta": speed / peer_speed,
        "peak_mb": megabytes,
        "rescan_seconds": seconds_again,
        "rescan_percent": 100 * seconds_again / seconds,
    }


def roberta_speed(lyrics):
    """Its best songs a second. Loading and tokenising are not timed, and it stops at 512 tokens."""
    import torch
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(PEER)
    model = AutoModel.from_pretrained(PEER, add_pooling_layer=False).eval()
    by_length = sorted(lyrics, key=lambda text: -len(tokenizer(text, truncation=True).input_ids))

    def forward(batch):
        with torch.inference_mode():
            model(**batch)

    def speed(size, at_once):
        torch.set_num_threads(cpu_count() // at_once)
        batches = [
            tokenizer(by_length[at : at + size], truncation=True, padding=True, return_tensors="pt")
            for at in range(0, len(lyrics), size)
        ]
        with ThreadPoolExecutor(at_once) as pool:
            list(pool.map(forward, batches[-1:] * at_once))  # Warms it up.
            start = time.perf_counter()
            list(pool.map(forward, batches))
            return len(lyrics) / (time.perf_counter() - start)

    # The cores share each batch, or each takes a song of its own.
    return max(*(speed(size, 1) for size in BATCH_SIZES), speed(1, cpu_count()))


def memory_growth(scratch, most):
    """Peak memory at a tenth of the songs and at all, half as files and half as a table's rows."""
    figures = {}
    for name, songs in (("tenth", most // 10), ("all", most)):
        lyrics = inputs.made_up_lyrics(lines_a_part=2)
        inputs.write_texts(scratch / name, islice(lyrics, songs // 2))
        inputs.write_table(scratch / name, islice(lyrics, songs - songs // 2))
        summary, _, megabytes = scan(scratch / name)
        figures |= {f"{name}_songs": summary["songs"], f"{name}_peak_mb": megabytes}
    return figures | {"growth_percent": 100 * (megabytes / figures["tenth_peak_mb"] - 1)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", nargs="?", type=Path, help="research data; else lyrics are made up")
    parser.add_argument("--audio", type=int, default=3000, help="audio files; 0 for none")
    parser.add_argument("--lyrics", type=int, default=10_000, help="rows of a table; 0 for none")
    parser.add_argument("--flat", type=int, default=0, help="short lyrics for the memory check")
    parser.add_argument("--peer-songs", type=int, default=96, help="lyrics to time RoBERTa on")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()

    results = {}
    with tempfile.TemporaryDirectory() as scratch:
        for name, write in (("audio", inputs.write_audio), ("lyrics", inputs.write_table)):
            if songs := getattr(options, name):
                source = (
                    inputs.real_lyrics(options.data) if options.data else inputs.made_up_lyrics()
                )
                lyrics, folder = list(islice(source, songs)), Path(scratch, name)
                write(folder, lyrics)
                results[name] = first_and_second_scan(folder, lyrics, options.peer_songs)
        if options.flat:
            results["flat"] = memory_growth(Path(scratch), options.flat)
    figures = {"cores": cpu_count()} | {
        f"{part}_{name}": round(value, 2)
        for part, measured in results.items()
        for name, value in measured.items()
    }
    lines = (f"{name:<34}{value:>10,}" for name, value in figures.items())
    print(json.dumps(figures) if options.json else "\n".join(lines))


if __name__ == "__main__":
    main()
