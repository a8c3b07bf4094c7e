"""These need the train extra. A tiny encoder with random weights stands in for the real base."""

import numpy as np
import pytest

torch = pytest.importorskip("torch")

from tokenizers import Tokenizer  # noqa: E402
from transformers import BertConfig, BertModel  # noqa: E402

from lmer_engine.model.encoder import Encoder  # noqa: E402
from lmer_engine.model.tokens import LineTokenizer  # noqa: E402
from lmer_engine.model_files import ENCODER_FILE, TOKENIZER_FILE  # noqa: E402
from lmer_engine.paths import SHIPPED_MODELS  # noqa: E402
from lmer_engine.progress import quietly  # noqa: E402
from lmer_engine.training import finetune  # noqa: E402
from lmer_engine.training.corpus import Corpus  # noqa: E402
from lmer_engine.training.examples import lyric_example  # noqa: E402
from lmer_engine.training.export import export_encoder  # noqa: E402


def test_a_stopped_run_resumes_to_the_same_weights_and_exports_them(tmp_path, monkeypatch):
    shape = BertConfig(
        hidden_size=32, num_hidden_layers=2, num_attention_heads=2, intermediate_size=64
    )
    BertModel(shape).save_pretrained(tmp_path / "base")
    recipe = finetune.Recipe(str(tmp_path / "base"), epochs=6, rate=1e-2, head_rate=1e-2)
    vocabulary = Tokenizer.from_file(str(SHIPPED_MODELS / TOKENIZER_FILE))
    tokenizer = LineTokenizer(vocabulary)
    songs = Corpus(tmp_path).contrasts(held_out=True)[:20]
    examples = [lyric_example(tokenizer, song, 1, [song]) for song in songs]
    monkeypatch.setattr(finetune, "CHECKPOINT_STEPS", 2)

    def stop_early(steps, _description):
        yield from steps[:3]
        raise KeyboardInterrupt

    resumed_at = []

    def note_start(steps, _description):
        resumed_at.append(steps[0])
        return steps

    whole = finetune.fine_tune(examples, tokenizer, recipe, tmp_path / "base", quietly)
    with pytest.raises(KeyboardInterrupt):
        finetune.fine_tune(examples, tokenizer, recipe, tmp_path, stop_early)
    resumed = finetune.fine_tune(examples, tokenizer, recipe, tmp_path, note_start)
    assert resumed_at == [2]
    assert torch.equal(resumed.head.weight, whole.head.weight)

    weights = {name: tensor.numpy() for name, tensor in whole.state_dict().items()}
    export_encoder(weights, 2, 2, tmp_path / ENCODER_FILE)
    vocabulary.save(str(tmp_path / TOKENIZER_FILE))
    exported = Encoder(tmp_path, threads=1).score(songs[0].lyric.distinct_lines).mean()
    (tokens,) = finetune.token_scores(whole, tokenizer, examples[:1])
    assert np.allclose(exported, tokens.mean(0).detach(), atol=0.1)
