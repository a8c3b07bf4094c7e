"""The engine: text in, a reading and its reasons out."""

import hashlib
import os
from collections.abc import Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from lmer_engine.emotions import FEELINGS, MOODS, QUADRANTS, SCALE
from lmer_engine.errors import LmerError
from lmer_engine.explain.arc import describe_arc, read_sections
from lmer_engine.explain.evidence import strongest_lines, strongest_words
from lmer_engine.explain.moods import named_moods
from lmer_engine.explain.rules import RULES_FILE, RuleBook
from lmer_engine.library.catalogue import CATALOGUE_FILE, Catalogue
from lmer_engine.library.songs import SongTable
from lmer_engine.lyrics import read_lyric
from lmer_engine.model.heads import HEADS_FILE, Heads
from lmer_engine.model.manifest import Manifest
from lmer_engine.model.vector import Measured, Measurer
from lmer_engine.paths import SHIPPED_MODELS
from lmer_engine.results import (
    Analysis,
    Artist,
    Examination,
    Explanation,
    FeatureVector,
    Journey,
    Lookup,
    Page,
    Song,
)
from lmer_engine.search.finder import Finder
from lmer_engine.search.understanding import Understander
from lmer_engine.search.wish import Nudge

if TYPE_CHECKING:
    from lmer_engine.library.fetched import KnownSongs
    from lmer_engine.search.names_lookup import NameFinder

# One song is too small a job to share among more threads than this.
MOST_THREADS = 4


class Engine:
    """Reads lyrics. One engine can serve many threads."""

    def __init__(self, models_dir: Path, threads: int) -> None:
        self._models_dir = models_dir
        self._manifest = Manifest.verified(models_dir)
        self._measurer = Measurer(models_dir, threads)
        self._heads = Heads.load(models_dir / HEADS_FILE)
        self._rules = RuleBook.load(models_dir / RULES_FILE)
        self._finder_of = lru_cache(1)(
            lambda songs: Finder(songs, Understander(self._measurer.encoder, models_dir))
        )

    @classmethod
    def load(
        cls, models_dir: str | Path = SHIPPED_MODELS, *, threads: int | None = None
    ) -> "Engine":
        """Load the shipped model, or one that ``lmer train`` built.

        ``threads`` share each reading; give 1 when several readings run at once.
        Raises LmerError if a model file is missing or damaged.
        """
        return cls(Path(models_dir), threads or min(os.cpu_count() or 1, MOST_THREADS))

    def analyze(self, text: str, title: str | None = None) -> Analysis:
        """How a lyric feels, and why. Raises LmerError if the text is not an English lyric."""
        return self._analysis(self._measurer.measure(read_lyric(text, title)))

    def examine(self, text: str, title: str | None = None) -> Examination:
        """An analysis, with what must be stored to learn from a vote on it."""
        measured = self._measurer.measure(read_lyric(text, title))
        return Examination(
            analysis=self._analysis(measured),
            vector=FeatureVector(
                version=self._manifest.vector_version, values=tuple(measured.vector.tolist())
            ),
            fingerprint=hashlib.sha256(" ".join(measured.lyric.words).encode()).hexdigest(),
        )

    def find(self, request: str, limit: int = 10, *, explicit: bool = True) -> list[Song]:
        """The songs that best fit a request. Raises LmerError if it asks for no mood."""
        return self.search(request, limit, explicit=explicit).songs

    def search(
        self,
        request: str,
        limit: int = 10,
        *,
        page: int = 0,
        nudges: Sequence[Nudge] = (),
        explicit: bool = True,
    ) -> Page:
        """As ``find``, with what was understood. Pages count from 0, and never overlap.

        Each of ``nudges`` moves the request a step: "calmer", "more energetic", "brighter" or
        "darker". With ``explicit=False``, songs with slurs or strong language are left out.
        """
        return self._finder.search(request, limit, page, nudges, explicit=explicit)

    def similar(
        self, to: str | Analysis | FeatureVector, limit: int = 10, *, explicit: bool = True
    ) -> list[Song]:
        """Songs that feel like a song (given by its id), an analysis or a stored vector."""
        if isinstance(to, str):
            return self._finder.like_song(self.song_by_id(to), limit, explicit=explicit)
        if isinstance(to, Analysis):
            point, moods = np.array([to.valence, to.arousal]), np.array([*to.moods.values()])
        elif to.version == self._manifest.vector_version:
            reading = self._heads.read(np.array([to.values]))
            point, moods = reading.points[0], reading.moods[0]
        else:
            raise LmerError("That reading came from an older model. Analyse the lyrics again.")
        return self._finder.like_reading(point, moods, limit, explicit=explicit)

    def journey(self, start: str, end: str, steps: int = 10, *, explicit: bool = True) -> Journey:
        """A playlist of ``steps`` songs that moves evenly from one request to another."""
        return self._finder.journey(start, end, steps, explicit=explicit)

    def artist(self, name: str, *, explicit: bool = True) -> Artist:
        """An artist's songs. Raises LmerError, with the nearest names, if there are none."""
        return self._finder.artist(name, explicit=explicit)

    def song(self, name: str) -> Song:
        """The song of this name, fetched from LRCLIB if need be. Raises LmerError unless sure."""
        lookup = self.look_up(name)
        if lookup.song:
            return lookup.song
        choices = "; ".join(f"{one.artist} - {one.title}" for one in lookup.choices[:5])
        raise LmerError(lookup.advice + (f" Did you mean: {choices}?" if choices else ""))

    def look_up(self, name: str, *, explicit: bool = True, fetch: bool = True) -> Lookup:
        """As ``song``, giving choices in place of an error. A ``Song.id`` serves as a name.

        ``explicit=False`` keeps explicit songs out of the choices, but a sure match is given
        either way. With ``fetch=False``, LRCLIB is not asked.
        """
        return self._names.look_up(name, explicit=explicit, fetch=fetch)

    def suggest(self, prefix: str, limit: int = 25, *, explicit: bool = True) -> list[Song]:
        """Songs whose names complete what has been typed so far, the best known first."""
        return self._names.suggest(prefix, limit, explicit=explicit)

    def song_by_id(self, song_id: str) -> Song:
        """The song that has this ``Song.id``. Raises LmerError if there is none."""
        table, row = self._known.place_of(song_id)
        return table.song(row)

    def song_vector(self, song_id: str) -> FeatureVector:
        """What must be stored to learn from a vote on a known song."""
        table, row = self._known.place_of(song_id)
        values = table.entries[row].vector.tolist()
        return FeatureVector(version=self._manifest.vector_version, values=values)

    @cached_property
    def catalogue(self) -> SongTable:
        """The shipped songs as the present heads read them, loaded when first needed."""
        stored = Catalogue.load(self._models_dir / CATALOGUE_FILE)
        return SongTable.read(stored.entries(self._manifest.vector_version), self._heads)

    @cached_property
    def _known(self) -> "KnownSongs":
        from lmer_engine.library.fetched import KnownSongs

        version = self._manifest.vector_version
        return KnownSongs(self.catalogue, self._measurer, self._heads, version)

    @cached_property
    def _names(self) -> "NameFinder":
        from lmer_engine.search.names_lookup import NameFinder

        return NameFinder(self._known)

    @property
    def _finder(self) -> Finder:
        return self._finder_of(self._known.searchable)

    def _analysis(self, measured: Measured) -> Analysis:
        reading = self._heads.read(measured.vector[None])
        chances, point, margins = reading.probabilities[0], reading.points[0], reading.margins[0]
        answer, runner_up = np.argsort(-chances)[:2].tolist()
        quadrant = QUADRANTS[answer]
        is_close = reading.close_calls[0]
        valence, arousal = point.round(2).tolist()
        ranges = np.clip([point - margins, point + margins], -SCALE, SCALE).T.round(2).tolist()
        sections = read_sections(measured, point)
        towards_answer = self._heads.towards_answer(measured.vector, chances)
        return Analysis(
            title=measured.lyric.title,
            quadrant=quadrant,
            feeling=FEELINGS[quadrant],
            probabilities=dict(zip(QUADRANTS, chances.tolist(), strict=True)),
            close_call=QUADRANTS[runner_up] if is_close else None,
            valence=valence,
            arousal=arousal,
            valence_range=ranges[0],
            arousal_range=ranges[1],
            moods=dict(zip(MOODS, reading.moods[0].round(4).tolist(), strict=True)),
            top_moods=named_moods(reading.moods[0], quadrant),
            sections=sections,
            arc=describe_arc(sections),
            explanation=Explanation(
                # On a close call, no rule holds as often as it says.
                rules=[] if is_close else self._rules.explain(measured, answer),
                words=strongest_words(measured, towards_answer, self._measurer.lexicon),
                lines=strongest_lines(measured, towards_answer),
            ),
            model=self._manifest.version,
        )
