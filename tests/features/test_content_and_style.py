import json
import math
import shutil

import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from lmer_engine.errors import LmerError
from lmer_engine.features.content import FREQUENCIES_FILE, content_features, ngram_counts
from lmer_engine.features.paper import paper_features
from lmer_engine.features.style import style_features
from lmer_engine.features.tagging import TAGGER_FILE, tagged_lines
from lmer_engine.lyrics import Lyric, Section, parse_lyric
from lmer_engine.paths import SHIPPED_MODELS
from lmer_engine.training.frequencies import build_document_frequencies
from lmer_engine.training.tagger import fit_tagger


def verse(*lines):
    return Lyric((Section("verse", lines),))


def test_bags_counted_by_eye():
    bags = ngram_counts(verse("The dogs walked home", "The dog is walking"))
    assert len(bags) == 16
    assert bags["words_1"]["the"] == 2
    assert bags["words_3"].keys() == {
        "the dogs walked", "dogs walked home", "the dog is", "dog is walking",
    }  # fmt: skip
    assert bags["words_nostop_2"] == {"dogs walked": 1, "walked home": 1, "dog walking": 1}
    assert bags["stems_2"]["the dog"] == 2
    assert bags["stems_nostop_1"] == {"dog": 2, "walk": 2, "home": 1}
    assert bags["pos_4"]["DT NN VBZ VBG"] == 1
    assert bags["pos_5"] == {}


def test_tfidf_is_scikit_learns(tmp_path):
    shutil.copy(SHIPPED_MODELS / TAGGER_FILE, tmp_path)
    texts = ["rain rain on the roof", "the sun on the road", "the rain"]
    build_document_frequencies([verse(text) for text in texts], tmp_path)
    features = content_features(verse(texts[0]), tmp_path)

    vectorizer = TfidfVectorizer()
    expected = vectorizer.fit_transform(texts)
    for word in texts[0].split():
        weight = expected[0, vectorizer.vocabulary_[word]]
        assert features[f"tfidf:words_1:{word}"] == pytest.approx(weight)
    assert features["count:words_1:rain"] == 2


def test_style_counted_by_eye():
    features = style_features(verse("I don't LOVE the cold river", "A girl in Paris, I'm a homie"))
    assert len(features) == 39
    assert (features["pos_PRP"], features["pos_DT"], features["pos_IN"]) == (2, 3, 1)
    assert sum(count for name, count in features.items() if name.startswith("pos_")) == 15
    assert features["all_capitals_count"] == 1
    assert features["capitalised_count"] == 2
    assert features["slang_count"] == 1


def test_tags_ignore_case_and_follow_context():
    (line,) = tagged_lines(verse("I LOVE YOUR LOVE"))
    assert line == (("i", "PRP"), ("love", "VBP"), ("your", "PRP$"), ("love", "NN"))


def test_training_the_tagger_twice_gives_the_same_file(tmp_path):
    lines = [(("we", "PRP"), ("row", "VBP")), (("a", "DT"), ("row", "NN"))] * 5
    fit_tagger(lines, tmp_path)
    first = (tmp_path / TAGGER_FILE).read_bytes()
    fit_tagger(lines, tmp_path)
    assert (tmp_path / TAGGER_FILE).read_bytes() == first
    assert tagged_lines(verse("We row", "A row"), tmp_path) == tuple(lines[:2])


@pytest.mark.parametrize("text", ["oh", "the", "İ 99 日本語"])
def test_a_tiny_lyric_has_finite_features(text):
    groups = paper_features(verse(text)).model_dump()
    assert groups["structure"].pop("title_count") is None
    assert all(math.isfinite(value) for group in groups.values() for value in group.values())


def test_a_whole_song_as_json(ferry):
    groups = json.loads(paper_features(parse_lyric(ferry)).model_dump_json())
    assert list(groups) == ["content", "style", "structure", "semantic"]
    assert (groups["structure"]["verse_count"], groups["structure"]["chorus_count"]) == (3, 3)


@pytest.mark.parametrize("file", [TAGGER_FILE, FREQUENCIES_FILE])
def test_a_truncated_model_is_named(tmp_path, file):
    for name in (TAGGER_FILE, FREQUENCIES_FILE):
        shutil.copy(SHIPPED_MODELS / name, tmp_path)
    (tmp_path / file).write_bytes((SHIPPED_MODELS / file).read_bytes()[:5000])
    with pytest.raises(LmerError, match=file.name):
        content_features(verse("rain"), tmp_path)
