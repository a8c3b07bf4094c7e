"""How a song's lines repeat one another, as numbers. Only words and stanza breaks count."""

from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lmer_engine.lyrics.words import words_of

Array = NDArray[np.float32]

SAME_LINE = 0.65
_FILLERS = frozenset(words_of("oh ooh yeah la na ah whoa woah hey uh mm da ha doo"))
_OPENERS = ("and", "cause", "but", "so", "i", "oh")


class Repetition(NamedTuple):
    """Each line's features, and for each kind of neighbour a matrix that averages over them."""

    features: Array
    neighbours: Array
    repeats: bool


def repetition(lines: Sequence[tuple[str, ...]], stanzas: Sequence[int]) -> Repetition:
    """Describe lines, given each one's words and the number of its stanza."""
    count = len(lines)
    numbers = {line: i for i, line in enumerate(dict.fromkeys(lines))}
    index = np.array([numbers[line] for line in lines])
    shared = _shared_items((*line, *pairwise(line)) for line in numbers)[index][:, index]
    size = shared.diagonal()
    others = 1 - np.eye(count, dtype=np.float32)
    similarity = shared / np.sqrt(size[:, None] * size) * others
    contained = shared / size[:, None] * others
    same = (similarity > SAME_LINE).astype(np.float32)
    place = np.arange(count, dtype=np.float32)
    distance = place - place[:, None]
    far = np.abs(distance) > 4
    stanza = np.array(stanzas)
    together = (stanza == stanza[:, None]).astype(np.float32)
    stanza_size = together.sum(1)
    # A passage that returns is a diagonal stripe of similar lines.
    padded = np.pad(similarity, 1)
    before, after = padded[:-2, :-2], padded[2:, 2:]
    stripe = (before + similarity + after) / 3 * far
    first_of_run = same * (np.pad(same, ((0, 0), (1, 0)))[:, :-1] == 0)
    returns = (first_of_run * far).sum(1)
    stripes = (stripe > 0.55).sum(1)
    words = np.array([len(line) for line in lines], dtype=np.float32)
    endings = np.unique([line[-1][-2:] for line in lines], return_inverse=True)[1]
    rhymes = (endings == endings[:, None]) * (1 - same)
    opens = np.diff(stanza, prepend=-1) != 0
    columns = [
        similarity.max(1),
        (similarity * far).max(1),
        (similarity * ~far).max(1),
        (similarity * (distance < -4)).max(1),
        (similarity * (distance > 4)).max(1),
        (similarity * (1 - together)).max(1),
        (contained * far).max(1),
        (contained.T * far).max(1),
        (contained * ~far).max(1),
        stripe.max(1),
        (same * before).max(1),
        (same * after).max(1),
        (same * (1 - before)).max(1),
        (same * (1 - after)).max(1),
        np.log1p(same.sum(1)),
        np.log1p(returns),
        np.log1p(stripes),
        returns / max(returns.max(), 1),
        stripes / max(stripes.max(), 1),
        np.log1p((similarity * similarity).sum(1)),
        place / count,
        np.exp(-place / 4),
        np.exp((place + 1 - count) / 4),
        (place + np.minimum(distance * same, 0).min(1)) / count,
        (place + np.maximum(distance * same, 0).max(1)) / count,
        np.log(words) - 2,
        np.log(words / words.mean()),
        np.append(rhymes.diagonal(1), 0),
        np.append(0, rhymes.diagonal(1)),
        opens,
        np.roll(opens, -1),
        np.log(stanza_size) / 2,
        stanza_size / count,
        np.full(count, np.log(count) - 4),
    ]
    wording = np.array([_wording(line) for line in numbers], dtype=np.float32)[index]
    kinds = [
        distance == -1,
        distance == 1,
        (distance < -1) & ~far,
        (distance > 1) & ~far,
        together,
        similarity**3 + stripe**3,
        others,
    ]
    neighbours = np.array(kinds, dtype=np.float32)
    neighbours /= np.maximum(neighbours.sum(2, keepdims=True), 1)
    features = np.hstack([np.array(columns, dtype=np.float32).T, wording])
    return Repetition(features, neighbours, bool(same.any()))


def _shared_items(lines: Iterable[Iterable[Hashable]]) -> Array:
    """For each two lines, how many different items both hold."""
    numbers: dict[Hashable, int] = {}
    items = [[numbers.setdefault(item, len(numbers)) for item in line] for line in lines]
    holds = np.zeros((len(items), len(numbers)), dtype=np.float32)
    for row, columns in zip(holds, items, strict=True):
        row.put(columns, 1)
    return holds @ holds.T


def _wording(line: tuple[str, ...]) -> list[float]:
    return [
        len(set(line)) / len(line),
        sum(map(_FILLERS.__contains__, line)) / len(line),
        "you" in line,
        *(line[0] == opener for opener in _OPENERS),
    ]
