"""How a song moves: a reading for each section, and a sentence when it ends somewhere new."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from lmer_engine.emotions import SCALE, quadrant_at
from lmer_engine.explain.moods import named_moods
from lmer_engine.model.scores import MOOD_SCORES, PASSAGE_HEAD, POINT, Floats, sigmoid
from lmer_engine.model.vector import Measured
from lmer_engine.results import SectionReading

# Sections of a steady song differ by up to about this much, so less is not called a change.
REAL_MOVE = 2.0
CLEAR_OF_AXIS = 0.4
_FRAMING = ("intro", "outro")


def read_sections(measured: Measured, song_point: Floats) -> list[SectionReading]:
    """Each section's place, such that the sections average out to the song's own."""
    lyric, lines = measured.lyric, measured.lines
    numbers = {line: number for number, line in enumerate(lyric.distinct_lines)}
    sung = map(numbers.__getitem__, lyric.line_words)
    shift = song_point - lines.mean()[PASSAGE_HEAD][POINT]
    readings = []
    for section in lyric.sections:
        scores = lines.mean(list(islice(sung, len(section.lines))))[PASSAGE_HEAD]
        valence, arousal = np.clip(scores[POINT] + shift, -SCALE, SCALE).round(2).tolist()
        moods = named_moods(sigmoid(scores[MOOD_SCORES]), quadrant_at(valence, arousal))
        readings.append(
            SectionReading(
                kind=section.kind,
                text=section.text,
                valence=valence,
                arousal=arousal,
                mood=moods[0],
            )
        )
    return readings


def describe_arc(sections: Sequence[SectionReading]) -> str | None:
    """Such as "Starts lonely, ends hopeful", if the song clearly crosses an axis on its way."""
    first = next((section for section in sections if section.kind not in _FRAMING), sections[0])
    last = sections[-1]
    crossed = any(
        start * end < 0
        and min(abs(start), abs(end)) >= CLEAR_OF_AXIS
        and abs(end - start) >= REAL_MOVE
        for start, end in ((first.valence, last.valence), (first.arousal, last.arousal))
    )
    return f"Starts {first.mood}, ends {last.mood}" if crossed and first.mood != last.mood else None
