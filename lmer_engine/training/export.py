"""Writes the fine-tuned encoder as an int8 ONNX graph of onnxruntime's fused operators.

Tracing PyTorch gives hundreds of small operators that the optimiser fuses only for some versions
of transformers. Naming the fused ones directly is shorter, and always fast.
"""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from onnx import ModelProto, TensorProto, helper, numpy_helper
from onnxruntime.quantization import quantize_dynamic

from lmer_engine.model.scores import Floats
from lmer_engine.model.tokens import WINDOW

FUSED = "com.microsoft"
EPSILON = 1e-12


class _Graph:
    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self.weights = weights
        self.nodes: list[object] = []
        self.constants: list[object] = []

    def add(self, operator: str, *inputs: str | np.ndarray, **attributes: object) -> str:
        """Add an operator on named values and arrays, and give its output's name."""
        output = f"{operator}_{len(self.nodes)}"
        names = []
        for place, value in enumerate(inputs):
            names.append(value if isinstance(value, str) else f"{output}_input_{place}")
            if not isinstance(value, str):
                self.constants.append(numpy_helper.from_array(value, names[-1]))
        self.nodes.append(helper.make_node(operator, names, [output], output, **attributes))
        return output

    def pair(self, name: str) -> tuple[Floats, Floats]:
        return self.weights[f"{name}.weight"].T, self.weights[f"{name}.bias"]

    def dense(self, value: str, weight: Floats, bias: Floats) -> str:
        return self.add("Add", self.add("MatMul", value, weight), bias)

    def norm(self, name: str, value: str) -> str:
        scale, bias = self.pair(f"{name}.LayerNorm")
        return self.add("LayerNormalization", value, scale, bias, epsilon=EPSILON)

    def dense_and_norm(self, name: str, value: str, skipped: str) -> str:
        weight, bias = self.pair(f"{name}.dense")
        return self.norm(name, self.add("Add", self.dense(value, weight, bias), skipped))

    def embeddings(self, name: str) -> str:
        words, places, kinds = (
            self.weights[f"{name}.{part}_embeddings.weight"]
            for part in ("word", "position", "token_type")
        )
        length = self.add("Shape", "ids", start=1)
        used = self.add("Slice", places[: WINDOW + 2] + kinds[0], np.array([0]), length)
        return self.norm(name, self.add("Add", self.add("Gather", words, "ids"), used))

    def layer(self, name: str, hidden: str, heads: int) -> str:
        parts = [self.pair(f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        weight, bias = (np.hstack(arrays) for arrays in zip(*parts, strict=True))
        attended = self.add("Attention", hidden, weight, bias, domain=FUSED, num_heads=heads)
        hidden = self.dense_and_norm(f"{name}.attention.output", attended, hidden)
        weight, bias = self.pair(f"{name}.intermediate.dense")
        wide = self.add("BiasGelu", self.add("MatMul", hidden, weight), bias, domain=FUSED)
        return self.dense_and_norm(f"{name}.output", wide, hidden)


def float_graph(weights: Mapping[str, Floats], layers: int, heads: int) -> ModelProto:
    """From one window of token ids to each token's scores."""
    graph = _Graph(weights)
    hidden = graph.embeddings("encoder.embeddings")
    for number in range(layers):
        hidden = graph.layer(f"encoder.encoder.layer.{number}", hidden, heads)
    weight, bias = (array * weights["gain"] for array in graph.pair("head"))
    scores = graph.dense(hidden, weight, bias)
    body = helper.make_graph(
        graph.nodes,
        "encoder",
        [helper.make_tensor_value_info("ids", TensorProto.INT64, [1, "tokens"])],
        [helper.make_tensor_value_info(scores, TensorProto.FLOAT, [1, "tokens", len(bias)])],
        graph.constants,
    )
    versions = [helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)]
    return helper.make_model(body, opset_imports=versions, ir_version=9)


def export_encoder(weights: Mapping[str, Floats], layers: int, heads: int, path: Path) -> None:
    # Full-range weights overflow on processors without VNNI, which would change the readings.
    quantize_dynamic(
        float_graph(weights, layers, heads),
        path,
        per_channel=True,
        reduce_range=True,
        extra_options={"DefaultTensorType": TensorProto.FLOAT},
    )
