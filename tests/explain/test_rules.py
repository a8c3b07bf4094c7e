import numpy as np
import pytest

from lmer_engine import SectionReading
from lmer_engine.emotions import MOODS
from lmer_engine.explain.arc import describe_arc
from lmer_engine.explain.moods import named_moods
from lmer_engine.explain.phrases import FEATURES
from lmer_engine.explain.rules import RuleBook
from lmer_engine.training.apriori import MinedRule, mine_rules


def test_apriori_finds_a_pair_only_where_it_beats_its_parts():
    # Item 0 alone means class 0. Items 1 and 2 mean class 1 only together.
    has_item = np.array([[1, 1, 0], [1, 0, 1], [0, 1, 1], [0, 1, 1]], dtype=bool)
    rules = mine_rules(has_item, np.array([0, 0, 1, 1]), min_support=0.25, min_confidence=0.9)
    assert list(rules) == [MinedRule((0,), 0, 0.5, 1.0), MinedRule((1, 2), 1, 0.5, 1.0)]


def test_only_rules_that_are_met_and_say_something_new_are_chosen():
    book = RuleBook(
        edges=np.tile([1.0, 2.0, 3.0, 4.0], (len(FEATURES), 1)),
        features=np.array([[0, 1], [2, 3], [2, 2], [3, 3], [4, 4], [5, 5]]),
        levels=np.array([[4, 0], [4, 4], [4, 4], [4, 4], [4, 4], [4, 4]]),
        quadrants=np.array([1, 1, 1, 1, 0, 1]),
        confidences=np.linspace(0.9, 0.6, 6),
    )
    assert book.met(np.full(len(FEATURES), 5.0), quadrant=1) == [1, 5]


def test_named_moods_do_not_contradict_the_quadrant():
    chances = {"happy": 0.9, "lonely": 0.6, "longing": 0.5, "angry": 0.4, "sad": 0.1}
    scores = np.array([chances.get(mood, 0) for mood in MOODS])
    assert named_moods(scores, "Q3") == ["lonely", "yearning"]
    assert named_moods(scores, "Q2") == ["lonely", "yearning", "angry"]


@pytest.mark.parametrize(
    ("start", "end", "arc"),
    [
        (-2.0, 1.5, "Starts lonely, ends hopeful"),
        (-0.6, 0.6, None),
        (-3.5, -0.5, None),
        (-3.0, 0.1, None),
    ],
)
def test_an_arc_is_told_only_when_the_song_clearly_crosses_over(start, end, arc):
    sections = [
        SectionReading(kind="verse", text="la", valence=valence, arousal=-1, mood=mood)
        for valence, mood in ((start, "lonely"), (end, "hopeful"))
    ]
    assert describe_arc(sections) == arc
