"""Fit the weights that find choruses and lost line breaks.

Run as ``python -m lmer_engine.training.chorus DATA_FOLDER``. The network learns from the even
rows of ``chorus_marked.jsonl`` and from the training songs whose verses and choruses are marked.
The odd rows, and every song that shares lines with one, are left out to measure it on.
"""

import random
import sys
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path

import numpy as np
import torch
from torch import nn

from lmer_engine.files import read_records
from lmer_engine.lyrics import line_edges, parse_lyric
from lmer_engine.lyrics.blocks import Block
from lmer_engine.lyrics.chorus import ROUNDS, WEIGHTS
from lmer_engine.lyrics.cleaning import clean
from lmer_engine.lyrics.repetition import repetition
from lmer_engine.lyrics.structure import WINDOW_LINES, numbered_lines

_WIDTH = 24
_EPOCHS = 14
_DROPOUT = 0.15
_BATCH = 16
_NETWORKS = 4

Example = tuple[torch.Tensor, torch.Tensor, torch.Tensor]


class ChorusNetwork(nn.Module):  # type: ignore[misc]
    """What ``lyrics.chorus.line_scores`` computes, for a batch and with dropout."""

    def __init__(self, features: int, neighbour_kinds: int) -> None:
        super().__init__()
        self.first = nn.Linear(features, _WIDTH)
        self.rounds = nn.ModuleList(
            nn.Linear(_WIDTH * (neighbour_kinds + 1), _WIDTH) for _ in range(ROUNDS)
        )
        self.last = nn.Linear(_WIDTH, 2)
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(self, features: torch.Tensor, neighbours: torch.Tensor) -> torch.Tensor:
        state = self.first(features).relu()
        for layer in self.rounds:
            sent = self.dropout(state)
            heard = torch.cat([sent, *(neighbours @ sent[:, None]).unbind(1)], dim=-1)
            state = state + layer(heard).relu()
        return self.last(state)


def _lyrics(path: Path) -> list[str]:
    records = [record for record in read_records(path, ["lyrics"]) if isinstance(record, dict)]
    return [str(record["lyrics"]) for record in records if record.get("split", "train") == "train"]


def _long_lines(blocks: list[Block]) -> set[tuple[str, ...]]:
    return {line for line in numbered_lines(blocks)[0] if len(line) > 4}


def marked_songs(folder: Path) -> Iterator[list[Block]]:
    """Each fully marked song once, but none that is measured on."""
    marked = _lyrics(folder / "chorus_marked.jsonl")
    seen = {line for text in marked[1::2] for line in _long_lines(clean(text))}
    for text in marked[::2] + _lyrics(folder / "songs.jsonl"):
        blocks = clean(text)
        sizes = [len(block.lines) for block in blocks if block.kind]
        is_marked = {"verse", "chorus"} <= {block.kind for block in blocks}
        total = sum(len(block.lines) for block in blocks)
        if is_marked and 0.85 * total <= sum(sizes) and total <= WINDOW_LINES:
            lines = _long_lines(blocks)
            if len(lines & seen) <= 0.1 * len(lines):
                seen |= lines
                yield blocks


def _example(blocks: list[Block], kept_breaks: float, rng: random.Random) -> Example:
    """A song with only a share of its blank lines left."""
    lines, _ = numbered_lines(blocks)
    labels = [(b.kind == "chorus", i == 0, True) for b in blocks for i in range(len(b.lines))]
    stanzas = accumulate(int(opens and rng.random() < kept_breaks) for _, opens, _ in labels)
    song = repetition(lines, list(stanzas))
    return torch.tensor(song.features), torch.tensor(song.neighbours), torch.tensor(labels).float()


def _padded(examples: list[Example]) -> Example:
    size = max(len(features) for features, _, _ in examples)
    pad = nn.functional.pad
    return (
        torch.stack([pad(x, (0, 0, 0, size - len(x))) for x, _, _ in examples]),
        torch.stack([pad(n, (0, size - len(x)) * 2) for x, n, _ in examples]),
        torch.stack([pad(y, (0, 0, 0, size - len(x))) for x, _, y in examples]),
    )


def _fit_network(songs: list[list[Block]], seed: int) -> ChorusNetwork:
    rng = random.Random(seed)
    torch.manual_seed(seed)
    examples = [_example(song, kept, rng) for song in songs for kept in (1.0, 0.7, 0.0)]
    examples.sort(key=lambda example: len(example[0]) + 8 * rng.random())
    batches = [_padded(examples[i : i + _BATCH]) for i in range(0, len(examples), _BATCH)]
    network = ChorusNetwork(examples[0][0].shape[1], examples[0][1].shape[0])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, _EPOCHS * len(batches))
    for _ in range(_EPOCHS):
        for features, neighbours, labels in rng.sample(batches, len(batches)):
            targets, is_line = labels[..., :2], labels[..., 2:]
            loss = nn.functional.binary_cross_entropy_with_logits(
                network(features, neighbours), targets, weight=is_line
            )
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    return network


def save_networks(songs: list[list[Block]]) -> None:
    states = [_fit_network(songs, seed).state_dict() for seed in range(_NETWORKS)]
    stacked = {name: torch.stack([s[name] for s in states]).half().numpy() for name in states[0]}
    np.savez_compressed(WEIGHTS, **stacked)


def main(folder: Path) -> None:
    save_networks(list(marked_songs(folder)))
    songs = map(parse_lyric, _lyrics(folder / "songs.jsonl"))
    lines = (line for song in songs for line in dict.fromkeys(song.lines))
    line_edges.TABLE.write_text(line_edges.count_line_edges(lines), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
