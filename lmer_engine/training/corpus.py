"""The research data as labelled lyrics, split so that nothing measured is ever trained on."""

import json
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from lmer_engine.emotions import MOODS, QUADRANTS, Quadrant
from lmer_engine.errors import LmerError
from lmer_engine.features.lexicon import tsv_rows
from lmer_engine.lyrics import Lyric, parse_lyric
from lmer_engine.model.scores import Floats, Ints

WRITTEN = Path(__file__).parent / "written"

# One artist in this many is kept from the frozen models, so that the heads see honest scores.
CALIBRATION_SHARE = 12
# A training song is a near-duplicate when it shares this much of a measured song's phrasing.
DUPLICATE_OVERLAP = 0.25
PHRASE_WORDS = 5
# One in this many written pairs and requests is kept from the encoder.
HELD_OUT_SHARE = 5

Record = dict[str, Any]


@dataclass(frozen=True)
class Labelled:
    """A lyric with its label, and the rest of its row."""

    lyric: Lyric
    quadrant: Quadrant
    record: Record = field(repr=False)

    @property
    def scores(self) -> Floats:
        """The label in the order of ``SCORE_NAMES``, with NaN for what was not labelled."""
        moods = self.record.get("moods")
        return np.array(
            [self.record.get("valence", np.nan), self.record.get("arousal", np.nan)]
            + [self.quadrant == quadrant for quadrant in QUADRANTS]
            + [np.nan if moods is None else mood in moods for mood in MOODS],
            dtype=np.float32,
        )


def quadrant_numbers(songs: Sequence[Labelled]) -> Ints:
    return np.array([QUADRANTS.index(song.quadrant) for song in songs])


def label_scores(songs: Sequence[Labelled]) -> Floats:
    return np.array([song.scores for song in songs])


def tagged_by_listeners(songs: Sequence[Labelled]) -> list[Labelled]:
    """The songs of MoodyLyrics4Q among these, with its quadrant as their only label."""
    return [
        Labelled(song.lyric, quadrant, {"id": song.record["id"]})
        for song in songs
        if (quadrant := song.record["public_labels"].get("moodylyrics4q"))
    ]


def read_jsonl(path: Path) -> list[Record]:
    if not path.is_file():
        raise LmerError(f"{path} is missing. Give --data the folder that holds the research data.")
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]


def _labelled(path: Path) -> list[Labelled]:
    songs = [
        Labelled(parse_lyric(row["lyrics"], row.get("title")), row["quadrant"], row)
        for row in read_jsonl(path)
    ]
    return [song for song in songs if song.lyric.sections]


def _scenes() -> list[Record]:
    """Model-written activities and situations, each with the moods of its row."""
    return [
        {
            "query": query,
            "valence": float(valence),
            "arousal": float(arousal),
            "moods": moods.split(),
            "avoid": [],
        }
        for moods, valence, arousal, queries in tsv_rows(WRITTEN / "scenes.tsv")
        for query in queries.split(", ")
    ]


def _one_in(share: int, key: str) -> bool:
    return zlib.crc32(key.encode()) % share == 0


def _phrases(lyric: Lyric) -> set[int]:
    words = lyric.words
    return set(map(hash, zip(*(words[start:] for start in range(PHRASE_WORDS)), strict=False)))


def unlike(songs: Sequence[Labelled], others: Sequence[Labelled]) -> Iterator[Labelled]:
    """The songs that are no cover, remix or copy of any of the others."""
    holders = defaultdict(list)
    sizes = []
    for number, other in enumerate(others):
        phrases = _phrases(other.lyric)
        sizes.append(len(phrases))
        for phrase in phrases:
            holders[phrase].append(number)
    for song in songs:
        phrases = _phrases(song.lyric)
        shared = Counter(
            number for phrase in phrases & holders.keys() for number in holders[phrase]
        )
        if all(
            count < DUPLICATE_OVERLAP * min(len(phrases), sizes[number])
            for number, count in shared.items()
        ):
            yield song


class Corpus:
    """The files of a research data folder, each read when first needed."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @cached_property
    def songs(self) -> list[Labelled]:
        return _labelled(self.folder / "songs.jsonl")

    def split(self, name: str) -> list[Labelled]:
        return [song for song in self.songs if song.record["split"] == name]

    @cached_property
    def people(self) -> list[Labelled]:
        """The 689 lyrics labelled by people: the paper's 180, then 509 of its validation set."""
        files = ("malheiro180.jsonl", "malheiro771_part.jsonl")
        return [song for name in files for song in _labelled(self.folder / name)]

    @cached_property
    def _trainable(self) -> list[Labelled]:
        measured = [*self.split("dev"), *self.split("paper"), *self.people]
        return list(unlike(self.split("train"), measured))

    @cached_property
    def calibration(self) -> list[Labelled]:
        """Model-labelled songs that the heads see and the frozen models do not."""
        return [
            song
            for song in self._trainable
            if _one_in(CALIBRATION_SHARE, re.sub(r"\W", "", song.record["artist"].lower()))
        ]

    @cached_property
    def train(self) -> list[Labelled]:
        """The model-labelled songs that the frozen models learn from."""
        return list(unlike(self._trainable, self.calibration))

    @cached_property
    def _excerpts(self) -> list[Labelled]:
        return _labelled(self.folder / "excerpts.jsonl")

    def excerpts_of(self, songs: Sequence[Labelled]) -> list[Labelled]:
        ids = {song.record["id"] for song in songs}
        return [excerpt for excerpt in self._excerpts if excerpt.record["song"] in ids]

    def contrasts(self, *, held_out: bool) -> list[Labelled]:
        """Model-written pairs that differ by a negation, an irony or a late turn."""
        pairs = [
            row for path in sorted(WRITTEN.glob("contrasts/*.jsonl")) for row in _labelled(path)
        ]
        return [row for row in pairs if (row.record["group"] % HELD_OUT_SHARE == 0) == held_out]

    @cached_property
    def held_out_ironies(self) -> list[Labelled]:
        return _labelled(WRITTEN / "held_out_ironies.jsonl")

    def requests(self, *, held_out: bool) -> list[Record]:
        """Model-written requests for music. One that asks for no mood has no valence."""
        files = [self.folder / "queries.jsonl", *sorted(WRITTEN.glob("requests/*.jsonl"))]
        rows = [row for path in files for row in read_jsonl(path)]
        chosen = [row for row in rows if _one_in(HELD_OUT_SHARE, row["query"]) == held_out]
        return chosen if held_out else chosen + _scenes()
