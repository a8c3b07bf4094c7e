from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from lmer_engine import ModelVersion, SectionReading
from lmer_engine.charts import QUADRANT_COLOURS, Plane, arc_chart, plane_chart, versions_chart
from lmer_engine.emotions import FEELINGS, SIGNS


@pytest.fixture(scope="module")
def analysis(engine, ferry):
    return engine.analyze(ferry)


def pixels(chart):
    return np.asarray(Image.open(BytesIO(chart.png)), dtype=int)


def with_sections(analysis, places):
    sections = [
        SectionReading(kind="verse", text="", valence=valence, arousal=arousal, mood="sad")
        for valence, arousal in places
    ]
    return analysis.model_copy(update={"sections": sections})


@pytest.mark.parametrize("quadrant", SIGNS)
def test_a_song_is_drawn_in_its_own_quadrant(quadrant):
    across, up = SIGNS[quadrant]
    plane = Plane()
    plane.song(2 * across, 2 * up)
    drawn = pixels(plane.finish(""))
    rows, columns = np.nonzero((drawn != pixels(Plane().finish(""))).any(axis=2))
    assert set(np.sign(columns - drawn.shape[1] / 2)) == {across}
    assert set(np.sign(drawn.shape[0] / 2 - rows)) == {up}


def test_the_plane_shows_the_range_and_says_it_in_words(analysis):
    song = {"quadrant": "Q3", "feeling": FEELINGS["Q3"], "valence": -2.0, "arousal": -0.01}
    wide, narrow = (
        plane_chart(analysis.model_copy(update=song | {"valence_range": ends}))
        for ends in ((-4.0, 1.5), (-2.0, -2.0))
    )
    assert wide.png != narrow.png
    assert "sad or low" in wide.alt
    assert "-2.0, likely between -4.0 and +1.5" in wide.alt
    assert "energy is +0.0" in wide.alt


def test_drawing_leaves_the_cached_backdrops_clean(analysis):
    before = plane_chart(analysis), arc_chart(analysis)
    other = with_sections(analysis, [(3, 3)]).model_copy(update={"valence": 0.0})
    assert (plane_chart(other), arc_chart(other)) != before
    assert (plane_chart(analysis), arc_chart(analysis)) == before


def test_the_arc_runs_from_the_first_section_to_the_last(analysis):
    chart = arc_chart(with_sections(analysis, [(-3, -3), (3, 3)]))
    top_panel = pixels(chart)[:200]
    sad, happy = (
        np.argwhere((top_panel == QUADRANT_COLOURS[quadrant]).all(axis=2)).mean(axis=0)
        for quadrant in ("Q3", "Q1")
    )
    assert happy[0] < sad[0]
    assert happy[1] > sad[1]
    assert "sad or low, then happy or excited" in chart.alt


@pytest.mark.parametrize("count", [1, 2, 12, 24, 25, 5000])
def test_the_arc_copes_with_any_number_of_sections(analysis, count):
    places = [(4, 4) if index % 2 else (-4, -4) for index in range(count)]
    chart = arc_chart(with_sections(analysis, places))
    assert pixels(chart).shape == (440, 640, 3)
    assert len(chart.png) < 100_000
    assert len(chart.alt) <= 1024


@pytest.mark.parametrize("score", [25, 60])
def test_a_versions_bar_grows_with_its_score(score):
    def lit_width(score):
        version = ModelVersion(
            number=7,
            made_at=None,
            promoted=True,
            serving=True,
            reason="",
            votes=0,
            reference_score=score,
            held_out_score=None,
            rival_score=None,
        )
        chart = versions_chart([version])
        assert f"Version 7: in use, {score:.1f} on the training songs." in chart.alt
        bars = pixels(chart)[:, :560]  # without the figures beside them
        return (bars == QUADRANT_COLOURS["Q3"]).all(axis=2).sum(axis=1).max()

    assert lit_width(score) / lit_width(100) == pytest.approx(score / 100, abs=0.01)
