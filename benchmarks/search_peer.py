"""The peer: cosine similarity between a request and a lyric, by MiniLM as it is published."""

import zlib

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from platformdirs import user_cache_path
from tokenizers import Tokenizer

MODEL = "Xenova/all-MiniLM-L6-v2"
TOKENS = 128


class Peer:
    def __init__(self, lyrics):
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        weights = hf_hub_download(MODEL, "onnx/model_quantized.onnx")
        self._session = onnxruntime.InferenceSession(weights, options)
        self._tokenizer = Tokenizer.from_file(hf_hub_download(MODEL, "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(TOKENS)
        self._lyrics = self._embed_all(lyrics)

    def best(self, request, count):
        return np.argsort(-self._lyrics @ self._embed(request))[:count]

    def _embed_all(self, lyrics):
        """Kept between runs, since it takes two minutes."""
        path = user_cache_path("lmer", ensure_exists=True) / "minilm-peer.npz"
        known = {}
        if path.exists():
            with np.load(path) as stored:
                known = dict(zip(stored["keys"].tolist(), stored["vectors"], strict=True))
        texts = {zlib.crc32(text.encode()): text for text in lyrics}
        known |= {key: self._embed(text) for key, text in texts.items() if key not in known}
        np.savez(path, keys=list(known), vectors=list(known.values()))
        return np.array([known[zlib.crc32(text.encode())] for text in lyrics])

    def _embed(self, text):
        ids = np.array([self._tokenizer.encode(text).ids])
        inputs = {"input_ids": ids, "attention_mask": ids * 0 + 1, "token_type_ids": ids * 0}
        vector = self._session.run(None, inputs)[0][0].mean(axis=0)
        return vector / np.linalg.norm(vector)
