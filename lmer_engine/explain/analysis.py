"""A measured lyric and its reading, put together as an analysis with its reasons."""

import numpy as np

from lmer_engine.emotions import FEELINGS, MOODS, QUADRANTS, SCALE
from lmer_engine.explain.arc import describe_arc, read_sections
from lmer_engine.explain.evidence import strongest_lines, strongest_words
from lmer_engine.explain.moods import named_moods
from lmer_engine.explain.rules import RuleBook
from lmer_engine.features.lexicon import Lexicon
from lmer_engine.model.heads import NamedHeads, Readings
from lmer_engine.model.vector import Measured
from lmer_engine.results import Analysis, Explanation


def explained(
    measured: Measured, reading: Readings, model: NamedHeads, rules: RuleBook, lexicon: Lexicon
) -> Analysis:
    chances, point, margins = reading.probabilities[0], reading.points[0], reading.margins[0]
    answer, runner_up = np.argsort(-chances)[:2].tolist()
    quadrant = QUADRANTS[answer]
    is_close = reading.close_calls[0]
    valence, arousal = point.round(2).tolist()
    ranges = np.clip([point - margins, point + margins], -SCALE, SCALE).T.round(2).tolist()
    sections = read_sections(measured, point)
    towards_answer = model.heads.towards_answer(measured.vector, chances)
    return Analysis(
        title=measured.lyric.title,
        quadrant=quadrant,
        feeling=FEELINGS[quadrant],
        probabilities=dict(zip(QUADRANTS, chances.tolist(), strict=True)),
        close_call=QUADRANTS[runner_up] if is_close else None,
        valence=valence,
        arousal=arousal,
        valence_range=ranges[0],
        arousal_range=ranges[1],
        moods=dict(zip(MOODS, reading.moods[0].round(4).tolist(), strict=True)),
        top_moods=named_moods(reading.moods[0], quadrant),
        sections=sections,
        arc=describe_arc(sections),
        explanation=Explanation(
            # On a close call, no rule holds as often as it says.
            rules=[] if is_close else rules.explain(measured, answer),
            words=strongest_words(measured, towards_answer, lexicon),
            lines=strongest_lines(measured, towards_answer),
        ),
        model=model.name,
    )
