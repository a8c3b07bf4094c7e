import numpy as np
import pytest

from lmer_engine.lyrics import Lyric, Section
from lmer_engine.study.densities import Densities
from lmer_engine.study.moods import mood_tables
from lmer_engine.study.representatives import representative_words
from lmer_engine.study.rules import Rule, conditions_of, levels, quadrant_rules, relations
from lmer_engine.study.runner import Runner
from lmer_engine.study.songs import read_mood_songs


def test_the_three_measures_by_eye():
    pair = Densities(np.arange(4), np.array([1, 1, 2, 0]), np.array([0, 0, 1, 3]))
    assert pair.intersection_area == pytest.approx(100 / 7)
    assert pair.discrimination_support == 50
    assert pair.discrimination_area == 75


def test_densities_that_coincide_and_that_never_meet():
    values = np.linspace(0, 1, 30)
    same, apart = Densities.estimate(values, values), Densities.estimate(values, values + 9)
    assert (same.intersection_area, same.discrimination_support) == (100, 0)
    assert (apart.intersection_area, apart.discrimination_area) == (0, 100)
    assert apart.discrimination_support == pytest.approx(50, abs=1)


def test_a_rule_is_kept_in_its_most_general_form():
    rising = np.arange(20.0)
    features = levels({"anger": rising, "slang": rising * 2, "flat": rising + 1000})
    rules = quadrant_rules(conditions_of(features), np.where(rising >= 17, "Q2", "Q4"))
    assert [rule for rule in rules if rule.then == "Q2"] == [
        Rule(("anger is very high",), "Q2", pytest.approx(0.15), 0.75),
        Rule(("slang is very high",), "Q2", pytest.approx(0.15), 0.75),
    ]
    assert Rule(("anger is low",), "slang is low", pytest.approx(0.2), 1) in relations(features)
    assert len(relations(features)) == 10


def test_only_adjectives_and_intransitive_verbs_count_and_synonyms_merge():
    lines = ("A pretty girl was laughing", "We wanna devour the gorgeous cake")
    assert representative_words(Lyric((Section("verse", lines),))) == {"beautiful", "laugh"}


def test_the_shipped_model_reads_only_songs_that_it_never_saw(make_songs, write):
    rows = [
        row | {
            "split": ("train", "paper", "dev")[number % 3],
            "public_labels": {"gems": {"sadness": 2 if row["quadrant"] == "Q3" else 1}},
        }
        for number, row in enumerate(make_songs(per_quadrant=12))
    ]  # fmt: skip
    read = []

    def spot_words(text):
        read.append(text)
        sad = any(word in text for word in ("lonely", "sad", "gloomy", "sorrow", "weep", "empty"))
        return {"sad": float(sad), "joyful": 0, "angry": 0, "calm": 0}

    songs = read_mood_songs(write(rows))
    tables = {table.name: table for table in mood_tables(songs, spot_words, Runner())}
    assert len(read) == 2 * 16
    assert [text.count("\n\n") for text in read] == [1] * 16 + [0] * 16

    votes = tables["gems_votes_on_whole_lyrics"]
    sadness = dict(zip(votes.columns, votes.rows[0], strict=True))
    assert (sadness["Mood"], sadness["Majority"]) == ("sadness", 75)
    assert sadness["Unseen: shipped AUC"] == 1
    assert sadness["Selected, nested: AUC"] > 0.8
