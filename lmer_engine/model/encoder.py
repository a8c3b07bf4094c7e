"""The fine-tuned encoder: one pass gives every line's share of every score."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnxruntime
from tokenizers import Tokenizer

from lmer_engine.model.scores import REQUEST_HEAD, Floats, Ints
from lmer_engine.model.tokens import LineTokenizer, request_words
from lmer_engine.model_files import ENCODER_FILE, TOKENIZER_FILE


@dataclass(frozen=True)
class LineScores:
    """Each line's scores, summed over its tokens, and how many tokens it has."""

    sums: Floats
    tokens: Ints

    def mean(self, lines: Sequence[int] | slice = slice(None)) -> Floats:
        mean: Floats = self.sums[lines].sum(axis=0) / self.tokens[lines].sum()
        return mean


class Encoder:
    def __init__(self, models_dir: Path, threads: int) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = threads
        # Idle threads would otherwise keep spinning after each pass, and starve other work.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        self._session = onnxruntime.InferenceSession(
            models_dir / ENCODER_FILE,
            options,
            providers=["CPUExecutionProvider"],
            # The fused operator is several times slower than the two that it replaces.
            disabled_optimizers=["SkipLayerNormFusion"],
        )
        self._tokenizer = LineTokenizer(Tokenizer.from_file(str(models_dir / TOKENIZER_FILE)))

    def score(self, lines: Sequence[Sequence[str]]) -> LineScores:
        ids, line_of_token = self._tokenizer.encode(lines)
        # One window a call: int8 scales come from the whole input, so a batch would blur them.
        scores = np.concatenate(
            [
                self._session.run(None, {"ids": window[None]})[0][0, 1:-1]
                for window in self._tokenizer.windows(ids)
            ]
        )
        starts = np.searchsorted(line_of_token, np.arange(len(lines)))
        return LineScores(np.add.reduceat(scores, starts), np.bincount(line_of_token))

    def score_request(self, request: str) -> Floats:
        """What a request for music asks for, laid out as ``model.scores`` says."""
        return self.score([request_words(request)]).mean()[REQUEST_HEAD]
