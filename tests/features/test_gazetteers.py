from pathlib import Path

import pytest

from lmer_engine.emotions import quadrant_at
from lmer_engine.errors import LmerError
from lmer_engine.features.lexicon import Lexicon
from lmer_engine.model_files import GAZETTEERS_FILE
from lmer_engine.paths import SHIPPED_MODELS
from lmer_engine.training.gazetteers import build_gazetteers
from lmer_engine.training.wordnet import WordNet

needs_wordnet = pytest.mark.skipif(
    not Path("/usr/share/wordnet").is_dir(), reason="needs wordnet-base"
)


def test_every_word_lies_in_its_quadrant():
    gazetteers = Lexicon.load().gazetteers
    assert all(quadrant_at(v - 2, a - 2) == quadrant for quadrant, v, a in gazetteers.values())
    examples = [gazetteers[word].quadrant for word in ("joy", "agony", "gloom", "serene")]
    assert examples == ["Q1", "Q2", "Q3", "Q4"]


@needs_wordnet
def test_the_shipped_gazetteers_can_be_rebuilt(shared, tmp_path):
    build_gazetteers(shared / "data", tmp_path)
    built, shipped = (folder / GAZETTEERS_FILE for folder in (tmp_path, SHIPPED_MODELS))
    assert built.read_text() == shipped.read_text()


@needs_wordnet
def test_wordnet_undoes_inflection_and_knows_frames():
    verbs = WordNet("verb")
    assert [verbs.base_form(word) for word in ("ran", "cries", "table_leg")] == ["run", "cry", None]
    assert "weep" in verbs.senses("crying")[1].words
    assert verbs.senses("sleep")[0].intransitive
    assert not verbs.senses("devour")[0].intransitive


def test_missing_wordnet_is_explained(tmp_path, monkeypatch):
    monkeypatch.setenv("WNSEARCHDIR", str(tmp_path))
    with pytest.raises(LmerError, match="wordnet-base"):
        WordNet("noun")
