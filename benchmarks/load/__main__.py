"""The real bot, in its own process, against a Discord on loopback. Needs Linux.

python -m benchmarks.load --json                   bursts, a steady rate and kills
python -m benchmarks.load --json --memory 50000    memory over so many interactions
python -m benchmarks.load --json --servers 2500    memory for each server
"""

import argparse
import asyncio
import json
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.load import phases


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON")
    parser.add_argument("--seconds", type=int, default=30, help="of steady and of mixed load")
    parser.add_argument("--kills", type=int, default=20)
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--memory", type=int, nargs="?", const=50_000, metavar="INTERACTIONS")
    instead.add_argument("--servers", type=int, nargs="?", const=2500)
    options = parser.parse_args()

    start = time.monotonic()
    with TemporaryDirectory(prefix="lmer-load-", ignore_cleanup_errors=True) as folder:
        if options.memory:
            job = phases.memory(Path(folder), options.memory)
        elif options.servers:
            job = phases.servers(Path(folder), options.servers)
        else:
            job = phases.under_load(Path(folder), options.seconds, options.kills)
        figures = asyncio.run(job) | {"seconds": round(time.monotonic() - start)}
    if options.json:
        print(json.dumps(figures))
    else:
        print("\n".join(f"{name}: {value}" for name, value in figures.items()))


if __name__ == "__main__":
    main()
