"""The library on the plane, as one HTML page that asks the network for nothing."""

import base64
import hashlib
import json
from pathlib import Path
from string import Template

from lmer_engine.charts.style import QUADRANT_COLOURS
from lmer_engine.emotions import FEELINGS, QUADRANTS, SCALE, SIGNS
from lmer_engine.explain.moods import named_moods
from lmer_engine.library.songs import SongTable


def map_page(songs: SongTable) -> bytes:
    """The page holds each song's names, place and moods, and neither its path nor its words."""
    page, style, script = (
        Path(__file__).with_name(f"page.{kind}").read_text(encoding="utf-8")
        for kind in ("html", "css", "js")
    )
    # With no "<", no title can end the script element that holds the data.
    data = json.dumps(_data(songs), ensure_ascii=False, separators=(",", ":"))
    filled = Template(page).substitute(
        style=style,
        script=script,
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        data=data.replace("<", "\\u003c"),
    )
    return filled.encode(errors="replace")


def _data(songs: SongTable) -> dict[str, object]:
    quadrants = songs.probabilities.argmax(axis=1).tolist()
    points = songs.points.astype(float).round(2).tolist()
    mood_sets: dict[str, int] = {}
    rows: list[tuple[str, str, float, float, int, int]] = []
    for entry, (valence, arousal), quadrant, chances in zip(
        songs.entries, points, quadrants, songs.moods, strict=True
    ):
        moods = ", ".join(named_moods(chances, QUADRANTS[quadrant]))
        mood_set = mood_sets.setdefault(moods, len(mood_sets))
        rows.append((entry.artist, entry.title, valence, arousal, quadrant, mood_set))
    return {
        "scale": SCALE,
        "quadrants": [
            {"feeling": FEELINGS[name], "signs": SIGNS[name], "rgb": QUADRANT_COLOURS[name]}
            for name in QUADRANTS
        ],
        "moodSets": list(mood_sets),
        "rows": sorted(rows, key=lambda row: (row[0].casefold(), row[1].casefold())),
    }
