import math
import shutil
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lmer_engine.errors import LmerError
from lmer_engine.features.lexicon import Lexicon
from lmer_engine.features.semantic import semantic_features
from lmer_engine.lyrics import words_of
from lmer_engine.model_files import GAZETTEERS_FILE, WORDS_FILE
from lmer_engine.paths import SHIPPED_MODELS

WORDS = """word\tvalence\tarousal\tdominance\timagery\ttags
the\t5\t2\t5\t1\t
i\t5\t3\t6\t2\thuman
raging\t1\t9\t7\t6\tanger hostile
hate\t2\t7\t5\t3\tanger
serene\t8\t1\t6\t4\tpeace
"""
GAZETTEERS = """word\tquadrant\tvalence\tarousal
raging\tQ2\t1\t3
hate\tQ2\t1.25\t2.5
serene\tQ4\t2.75\t1
"""


@pytest.fixture
def counted(tmp_path):
    (tmp_path / "lexicon").mkdir()
    (tmp_path / WORDS_FILE).write_text(WORDS)
    (tmp_path / GAZETTEERS_FILE).write_text(GAZETTEERS)
    words = words_of("I hate the ragin' zzz, zzz, zzz, serene")
    return semantic_features(words, Lexicon.load(tmp_path))


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("gazetteer_q1_count", 0),
        ("gazetteer_q1_valence", 2),
        ("gazetteer_q2_count", 2),
        ("gazetteer_q2_valence", 1.125),
        ("gazetteer_q2_arousal", 2.75),
        ("gazetteer_q4_count", 1),
        ("gazetteer_valence", 5 / 3),
        ("gazetteer_arousal", 6.5 / 3),
        ("mean_valence", 21 / 5),
        ("mean_arousal", 22 / 5),
        ("mean_dominance", 29 / 5),
        ("mean_imagery", 16 / 5),
        ("valence_spread", math.sqrt(119 / 5 - (21 / 5) ** 2)),
        ("emotive_valence", 11 / 3),
        ("emotive_arousal", 17 / 3),
        ("anger_weight", 9 / 13),
        ("peace_weight", 4 / 13),
        ("joy_weight", 0),
        ("anger_share", 2 / 8),
        ("hostile_share", 1 / 8),
        ("first_person_share", 1 / 8),
        ("very_pleasant_share", 1 / 8),
        ("very_unpleasant_share", 2 / 8),
        ("agitated_share", 2 / 8),
        ("calm_share", 1 / 8),
    ],
)
def test_a_lyric_counted_by_eye(counted, name, expected):
    assert counted[name] == pytest.approx(expected)


@given(st.lists(st.sampled_from(["love", "the", "rage", "cryin", "zzyzx", ""])))
def test_keys_are_fixed_and_values_finite(words):
    features = semantic_features(words, Lexicon.load())
    assert list(features) == list(semantic_features(["sun"], Lexicon.load()))
    assert len(features) >= 70
    assert all(map(math.isfinite, features.values()))


def test_the_lexicon_spells_words_as_lyrics_do():
    lexicon = Lexicon.load()
    assert all(words_of(word) == (word,) for word in lexicon.index)
    assert len(lexicon.rows(words_of("Don't, I'm fallin', y'all, nothin'"))) == 5
    assert lexicon.index["thin"] != lexicon.index["thing"]


@pytest.mark.parametrize("file", [WORDS_FILE, GAZETTEERS_FILE])
@pytest.mark.parametrize("content", [b"", b"\xff\xfe\x00", b"word\nhalf\ta row"])
def test_a_damaged_table_is_named(tmp_path, file, content):
    shutil.copytree(SHIPPED_MODELS / "lexicon", tmp_path / "lexicon")
    (tmp_path / file).write_bytes(content)
    with pytest.raises(LmerError, match=file.name):
        Lexicon.load(tmp_path)


def test_the_light_features_import_no_heavy_library():
    code = (
        "import sys, lmer_engine.features.semantic, lmer_engine.features.structure;"
        "print({'nltk', 'sklearn', 'scipy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
