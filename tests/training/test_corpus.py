import json

import numpy as np
import pytest
from tokenizers import Tokenizer

from lmer_engine.features.lexicon import Lexicon
from lmer_engine.lyrics import parse_lyric
from lmer_engine.model.tokens import WINDOW, LineTokenizer
from lmer_engine.model_files import TOKENIZER_FILE
from lmer_engine.paths import SHIPPED_MODELS
from lmer_engine.training.corpus import Corpus, Labelled
from lmer_engine.training.examples import lyric_example, with_passages_dropped
from lmer_engine.training.ngrams import fit_ngrams

LABEL = {"quadrant": "Q3", "valence": -2, "arousal": -2, "moods": ["sad"]}


def labelled(text, **label):
    record = LABEL | label
    return Labelled(parse_lyric(text), record["quadrant"], record)


@pytest.fixture(scope="module")
def tokenizer():
    return LineTokenizer(Tokenizer.from_file(str(SHIPPED_MODELS / TOKENIZER_FILE)))


def test_measured_songs_their_covers_and_their_excerpts_are_never_trained_on(tmp_path, ferry):
    other = "A kettle sings upon the stove\nand all the spoons are polished bright"
    songs = [
        ("dev", "dev", ferry),
        ("cover", "train", ferry.upper().replace("FERRY", "STEAMER")),
        ("other", "train", other),
    ]
    files = {
        "songs": [
            {"id": name, "split": split, "artist": "Anon", "lyrics": text}
            for name, split, text in songs
        ],
        "excerpts": [{"song": name, "lyrics": text[:60]} for name, _, text in songs],
        "malheiro180": [],
        "malheiro771_part": [],
    }
    for name, rows in files.items():
        (tmp_path / f"{name}.jsonl").write_text("\n".join(json.dumps(LABEL | row) for row in rows))
    corpus = Corpus(tmp_path)
    learnt = corpus.train + corpus.calibration
    assert [song.record["id"] for song in learnt] == ["other"]
    assert [excerpt.record["song"] for excerpt in corpus.excerpts_of(learnt)] == ["other"]


def test_held_out_written_lyrics_are_not_among_the_training_ones(tmp_path):
    corpus = Corpus(tmp_path)
    trained = {song.lyric.words for song in corpus.contrasts(held_out=False)}
    measured = corpus.held_out_ironies + corpus.contrasts(held_out=True)
    assert len(corpus.held_out_ironies) == 100
    assert trained.isdisjoint(song.lyric.words for song in measured)


def test_windows_cover_every_token_once(tokenizer):
    lines = [("line", "number", str(number), "don't") for number in range(100)]
    ids, line_of_token = tokenizer.encode(lines)
    windows = tokenizer.windows(ids)
    assert max(map(len, windows)) <= WINDOW + 2
    assert np.array_equal(np.concatenate([window[1:-1] for window in windows]), ids)
    assert np.bincount(line_of_token).tolist() == [7] * 100


def test_dropping_passages_keeps_only_targets_whose_lines_remain(tokenizer, ferry):
    excerpt = labelled(ferry.split("\n\n")[0])
    example = lyric_example(tokenizer, labelled(ferry), 1, [excerpt])
    rng = np.random.default_rng(0)
    cuts = [with_passages_dropped(example, 0.5, rng) for _ in range(20)]
    assert {len(cut.targets) for cut in cuts} == {1, 2}
    assert all((len(cut.targets) == 2) == (0 in cut.line_of_token) for cut in cuts)


def test_the_word_model_scores_a_word_it_never_saw_by_its_ratings():
    songs = [
        labelled("so sad and lonely tonight", valence=-3),
        labelled("so happy and merry tonight", valence=3),
    ]
    model = fit_ngrams(songs * 5, Lexicon.load())
    valence = model.word_scores(parse_lyric("miserable zzyzx delighted"))[:, 0]
    assert valence[0] < valence[1] == 0 < valence[2]
