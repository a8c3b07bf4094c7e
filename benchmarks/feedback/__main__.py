"""What votes gain, what trolls cost, and what a listener gains. The voters are simulated.

python -m benchmarks.feedback --seed 1 --json
python -m benchmarks.feedback --timed 100000
"""

import argparse
import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.feedback.communities import community_scores
from benchmarks.feedback.listeners import BIAS, precisions
from benchmarks.feedback.timing import seconds_to_retrain
from lmer_engine import Engine


def figures(folder: Path, seed: int, bias: float) -> dict:
    rng = np.random.default_rng(seed)
    engine = Engine.load(threads=1, learnt=False)
    print("Listeners", file=sys.stderr)
    precision = precisions(folder / "listeners", engine, rng, bias=bias)
    scores = community_scores(folder, engine, rng)
    losses = {name: round(loss, 2) for name, loss in scores.losses.items()}
    return {
        "gain": round(float(np.mean(scores.after)) - scores.before, 2),
        "loss_to_trolls": max(losses.values()),
        "personal_gain": round(precision[30] - precision[0], 3),
        "seed": seed,
        "macro_f1_before": round(scores.before, 2),
        "macro_f1_after": [round(score, 2) for score in scores.after],
        "loss_by_attack": losses,
        "precision_by_votes": {count: round(share, 3) for count, share in precision.items()},
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--json", action="store_true")
    parser.add_argument("--bias", type=float, default=BIAS, help="the size of a listener's bias")
    parser.add_argument("--timed", type=int, metavar="VOTES", help="only time `lmer retrain`")
    options = parser.parse_args()
    with TemporaryDirectory() as folder:
        os.environ.update(LMER_DATA_DIR=str(Path(folder, "state")), LMER_LRCLIB_URL="")
        if options.timed:
            result = seconds_to_retrain(options.timed, options.seed)
        else:
            with threadpool_limits(1):  # The fits are small, and threads only slow them.
                result = figures(Path(folder), options.seed, options.bias)
    if options.json:
        print(json.dumps(result))
    else:
        print(*(f"{name}: {value}" for name, value in result.items()), sep="\n")


if __name__ == "__main__":
    main()
