import json
import random

import pytest

from lmer_engine.emotions import QUADRANTS, SIGNS

FEELING = {
    "Q1": "dance party happy excited thrilled laugh",
    "Q2": "rage hate scream furious kill fight",
    "Q3": "lonely sad gloomy sorrow weep empty",
    "Q4": "calm serene gentle soft rest peaceful",
}
MOOD = {"Q1": "joyful", "Q2": "angry", "Q3": "sad", "Q4": "calm"}
FILLER = (
    "road window table river paper morning street letter train coat door stone bridge clock field "
    "boat glass wall chair lamp hill shoe bread rope"
)


def made_up_songs(per_quadrant=10, seed=0):
    """Songs whose quadrant shows in one word of each line."""
    rng = random.Random(seed)

    def stanza(quadrant):
        feelings = rng.choices(FEELING[quadrant].split(), k=3)
        return "\n".join(f"the {' '.join(rng.sample(FILLER.split(), 3))} is {f}" for f in feelings)

    return [
        {
            "lyrics": f"[Verse]\n{stanza(quadrant)}\n\n[Chorus]\n{stanza(quadrant)}",
            "quadrant": quadrant,
            "valence": SIGNS[quadrant][0] * rng.uniform(1.5, 3),
            "arousal": SIGNS[quadrant][1] * rng.uniform(1.5, 3),
            "moods": [MOOD[quadrant]],
        }
        for quadrant in QUADRANTS
        for _ in range(per_quadrant)
    ]


@pytest.fixture(scope="session")
def make_songs():
    return made_up_songs


@pytest.fixture
def write(tmp_path):
    def write(rows, name="songs.jsonl"):
        (tmp_path / name).write_text("".join(json.dumps(row) + "\n" for row in rows))
        return tmp_path / name

    return write
