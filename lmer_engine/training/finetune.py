"""Fine-tunes the encoder on the CPU, resuming from its last checkpoint."""

import random
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional
from transformers import AutoModel

from lmer_engine.model.scores import (
    ASKS_FOR_MOOD,
    AVOIDED_MOOD_SCORES,
    MOOD_SCORES,
    PASSAGE_HEAD,
    POINT,
    QUADRANT_SCORES,
    REQUEST_HEAD,
    SONG_HEAD,
)
from lmer_engine.model.tokens import LineTokenizer
from lmer_engine.progress import Track
from lmer_engine.training.examples import Example, batches, with_passages_dropped

CHECKPOINT_STEPS = 100
# The heads' outputs start small, and the plane runs to 4.
POINT_GAIN = 2.0


@dataclass(frozen=True)
class Recipe:
    base: str
    epochs: int
    rate: float
    head_rate: float
    embedding_rate: float = 0.0
    frozen_layers: int = 0
    dropout: float = 0.0
    dropped_lines: float = 0.15
    seed: int = 0


class Network(torch.nn.Module):  # type: ignore[misc]
    """An encoder with linear heads on each token, so any span's score is its tokens' mean."""

    def __init__(self, recipe: Recipe) -> None:
        super().__init__()
        self.encoder = AutoModel.from_pretrained(
            recipe.base,
            attn_implementation="eager",
            add_pooling_layer=False,
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=recipe.dropout,
        )
        outputs = REQUEST_HEAD.stop
        self.head = torch.nn.Linear(self.encoder.config.hidden_size, outputs)
        gain = torch.ones(outputs)
        with torch.no_grad():
            self.head.bias.fill_(-2)  # Most moods are rare.
            for start in (SONG_HEAD.start, PASSAGE_HEAD.start, REQUEST_HEAD.start):
                self.head.bias[start : start + MOOD_SCORES.start] = 0
                gain[start : start + POINT.stop] = POINT_GAIN
        self.register_buffer("gain", gain)

    def forward(self, ids: torch.Tensor, mask: torch.Tensor | None = None) -> torch.Tensor:
        return self.head(self.encoder(ids, attention_mask=mask).last_hidden_state) * self.gain


def token_scores(
    network: Network, tokenizer: LineTokenizer, group: Sequence[Example]
) -> Sequence[torch.Tensor]:
    """Each example's scores, one row a token."""
    windows = [torch.from_numpy(w) for example in group for w in tokenizer.windows(example.ids)]
    ids = torch.nn.utils.rnn.pad_sequence(windows, batch_first=True)
    lengths = torch.tensor([len(window) for window in windows])[:, None]
    places = torch.arange(ids.shape[1])
    # bfloat16 doubles the speed where the processor has it, and is very slow where it does not.
    native = torch.ops.mkldnn._is_mkldnn_bf16_supported()
    with torch.autocast("cpu", torch.bfloat16, enabled=native):
        scores = network(ids, (places < lengths).long())
    inner = scores.float()[(places > 0) & (places < lengths - 1)]
    rows: Sequence[torch.Tensor] = inner.split([len(example.ids) for example in group])
    return rows


def _lyric_loss(scores: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
    # A label near an axis could have gone either way, so half of the target says how near.
    positive, agitated = torch.sigmoid(1.5 * wanted[:, POINT]).T
    negative, calm = 1 - positive, 1 - agitated
    soft = torch.stack(
        [positive * agitated, negative * agitated, negative * calm, positive * calm], dim=1
    )
    quadrants = (wanted[:, QUADRANT_SCORES] + soft) / 2
    point_error = (scores[:, POINT] - wanted[:, POINT]) ** 2
    return (
        point_error @ torch.tensor([0.15, 0.25])
        + 0.5 * functional.cross_entropy(scores[:, QUADRANT_SCORES], quadrants, reduction="none")
        + 5 * _yes_no_loss(scores[:, MOOD_SCORES], wanted[:, MOOD_SCORES]).mean(1)
    )


def _request_loss(scores: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
    asks = wanted[:, ASKS_FOR_MOOD]
    avoided = _yes_no_loss(scores[:, AVOIDED_MOOD_SCORES], wanted[:, AVOIDED_MOOD_SCORES]).mean(1)
    mood = _lyric_loss(scores, wanted) + 5 * avoided
    return asks * mood + _yes_no_loss(scores[:, ASKS_FOR_MOOD], asks)


def _yes_no_loss(scores: torch.Tensor, wanted: torch.Tensor) -> torch.Tensor:
    return functional.binary_cross_entropy_with_logits(scores, wanted, reduction="none")


def _group_loss(network: Network, tokenizer: LineTokenizer, group: list[Example]) -> torch.Tensor:
    spans = [
        (tokens[np.isin(example.line_of_token, target.lines), target.head].mean(0), target)
        for example, tokens in zip(group, token_scores(network, tokenizer, group), strict=True)
        for target in example.targets
    ]
    total = torch.zeros(())
    losses = (SONG_HEAD, _lyric_loss), (PASSAGE_HEAD, _lyric_loss), (REQUEST_HEAD, _request_loss)
    for head, loss in losses:
        if chosen := [(mean, target) for mean, target in spans if target.head == head]:
            scores = torch.stack([mean for mean, _ in chosen])
            wanted = torch.from_numpy(np.array([target.scores for _, target in chosen]))
            weights = torch.tensor([float(target.weight) for _, target in chosen])
            total = total + loss(scores, wanted) @ weights
    return total


def _steps(examples: Sequence[Example], recipe: Recipe) -> list[list[list[Example]]]:
    dropper, shuffler = np.random.default_rng(recipe.seed), random.Random(recipe.seed)
    return [
        step
        for _ in range(recipe.epochs)
        for step in batches(
            [with_passages_dropped(example, recipe.dropped_lines, dropper) for example in examples],
            shuffler,
        )
    ]


def _optimiser(network: Network, recipe: Recipe) -> torch.optim.Optimizer:
    embeddings = network.encoder.embeddings.word_embeddings.weight
    network.encoder.embeddings.requires_grad_(recipe.embedding_rate > 0)
    network.encoder.encoder.layer[: recipe.frozen_layers].requires_grad_(False)
    body = [weights for weights in network.encoder.parameters() if weights is not embeddings]
    groups = [
        {"params": body, "lr": recipe.rate},
        {"params": [embeddings], "lr": recipe.embedding_rate},
        {"params": network.head.parameters(), "lr": recipe.head_rate},
    ]
    return torch.optim.AdamW(groups, weight_decay=0.01, fused=True)


def run_name(examples: Sequence[Example], recipe: Recipe) -> str:
    """Names a run's files, so that a changed recipe or changed data never resumes an old run."""
    checksum = zlib.crc32(repr(recipe).encode())
    for example in examples:
        for array in (example.ids, *(target.scores for target in example.targets)):
            checksum = zlib.crc32(array.tobytes(), checksum)
    return f"{Path(recipe.base).name}-{checksum:08x}"


def fine_tune(
    examples: Sequence[Example],
    tokenizer: LineTokenizer,
    recipe: Recipe,
    work: Path,
    track: Track,
) -> Network:
    torch.manual_seed(recipe.seed)
    network = Network(recipe)
    network.train()
    steps = _steps(examples, recipe)
    optimiser = _optimiser(network, recipe)
    warm_up = max(1, len(steps) // 20)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / warm_up, 1 - step / len(steps))
    )
    parts = {"network": network, "optimiser": optimiser, "schedule": schedule}
    checkpoint = work / f"{run_name(examples, recipe)}.pt"
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        for name, part in parts.items():
            part.load_state_dict(saved[name])
    for number in track(range(schedule.last_epoch, len(steps)), f"Fine-tuning {recipe.base}"):
        torch.manual_seed(recipe.seed + number)  # A resumed run draws the same dropout.
        for group in steps[number]:
            (_group_loss(network, tokenizer, group) / 16).backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        if (number + 1) % CHECKPOINT_STEPS == 0 or number + 1 == len(steps):
            unfinished = checkpoint.with_suffix(".part")
            torch.save({name: part.state_dict() for name, part in parts.items()}, unfinished)
            unfinished.replace(checkpoint)
    network.eval()
    return network
