"""Pictures of readings, sized to be legible on a phone."""

from lmer_engine.charts.arc import arc_chart
from lmer_engine.charts.canvas import Chart
from lmer_engine.charts.learning import taste_chart, versions_chart
from lmer_engine.charts.plane import Plane, plane_chart
from lmer_engine.charts.songs import artist_chart, journey_chart, song_chart
from lmer_engine.charts.style import QUADRANT_COLOURS

__all__ = [
    "QUADRANT_COLOURS",
    "Chart",
    "Plane",
    "arc_chart",
    "artist_chart",
    "journey_chart",
    "plane_chart",
    "song_chart",
    "taste_chart",
    "versions_chart",
]
