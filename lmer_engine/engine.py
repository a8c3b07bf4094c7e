"""The engine: text in, a reading and its reasons out."""

import hashlib
import os
from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import replace
from pathlib import Path
from typing import Self

import numpy as np

from lmer_engine.errors import LmerError
from lmer_engine.explain.analysis import explained
from lmer_engine.explain.rules import RULES_FILE, RuleBook
from lmer_engine.learning.community import blended
from lmer_engine.learning.history import model_versions
from lmer_engine.learning.serving import Serving
from lmer_engine.learning.taste import as_felt, fit_taste
from lmer_engine.library.songs import SongTable
from lmer_engine.lyrics import read_lyric
from lmer_engine.model.heads import Heads, Readings
from lmer_engine.model.scores import Floats
from lmer_engine.model.vector import Measured, Measurer
from lmer_engine.paths import SHIPPED_MODELS
from lmer_engine.results import (
    Analysis,
    Artist,
    Examination,
    FeatureVector,
    Journey,
    Lookup,
    ModelVersion,
    Opinion,
    Page,
    Song,
    SongName,
    Taste,
    VoteSummary,
)
from lmer_engine.search.finder import Finder
from lmer_engine.search.shelves import Scope, Shelves
from lmer_engine.search.wish import Nudge

# One song is too small a job to share among more threads than this.
MOST_THREADS = 4


class Engine:
    """Reads lyrics. One engine can serve many threads, and follows what is learnt and added."""

    def __init__(self, models_dir: Path, threads: int, *, learnt: bool = True) -> None:
        self._serving = Serving(models_dir, learnt=learnt)
        self.vector_version = self._serving.vector_version
        _ = self._serving.heads  # so that a damaged store is reported now, and not of a lyric
        self._measurer = Measurer(models_dir, threads)
        self._rules = RuleBook.load(models_dir / RULES_FILE)
        self._shelves = Shelves(self._measurer, self._serving)
        self._taste: Taste | None = None

    @classmethod
    def load(
        cls,
        models_dir: str | Path = SHIPPED_MODELS,
        *,
        threads: int | None = None,
        learnt: bool = True,
    ) -> "Engine":
        """Load the shipped model, or one that ``lmer train`` built.

        ``threads`` share each reading; give 1 when several readings run at once. With
        ``learnt=False``, votes play no part.
        Raises LmerError if a model file is lost or damaged.
        """
        threads = threads or min(os.cpu_count() or 1, MOST_THREADS)
        return cls(Path(models_dir), threads, learnt=learnt)

    def analyze(self, text: str, title: str | None = None) -> Analysis:
        """How a lyric feels, and why. Raises LmerError if the text is not an English lyric."""
        return self._analysis(self._measurer.measure(read_lyric(text, title)))

    def examine(self, text: str, title: str | None = None) -> Examination:
        """An analysis, with what must be stored to learn from a vote on it."""
        measured = self._measurer.measure(read_lyric(text, title))
        return Examination(
            analysis=self._analysis(measured),
            vector=self._stamped(measured.vector),
            fingerprint=hashlib.sha256(" ".join(measured.lyric.words).encode()).hexdigest(),
        )

    def find(
        self, request: str, limit: int = 10, *, explicit: bool = True, library: Scope = False
    ) -> list[Song]:
        """The songs that best fit a request. Raises LmerError if it asks for no mood."""
        return self.search(request, limit, explicit=explicit, library=library).songs

    def search(
        self,
        request: str,
        limit: int = 10,
        *,
        page: int = 0,
        nudges: Sequence[Nudge] = (),
        explicit: bool = True,
        library: Scope = False,
    ) -> Page:
        """As ``find``, with what was understood. Pages count from 0, and never overlap.

        Each of ``nudges`` moves the request a step: "calmer", "more energetic", "brighter" or
        "darker". With ``explicit=False``, songs with slurs or strong language are left out.
        With ``library=True``, only the songs of the user's own library are searched, and
        with a frozenset of ids, only those of them.
        """
        example = self._shelves.example_in(request)
        asked = replace(example, songs=self._felt(example.songs)) if example else request
        return self._finder(library=library).search(asked, limit, page, nudges, explicit=explicit)

    def similar(
        self,
        to: str | Analysis | FeatureVector,
        limit: int = 10,
        *,
        explicit: bool = True,
        library: Scope = False,
    ) -> list[Song]:
        """Songs that feel like a song (given by its id), an analysis or a stored vector."""
        finder = self._finder(library=library)
        if isinstance(to, str):
            song = self._felt(blended(self._shelves.one(to))).song(0)
            return finder.like_song(song, limit, explicit=explicit)
        if isinstance(to, Analysis):
            point, moods = np.array([to.valence, to.arousal]), np.array([*to.moods.values()])
        elif to.version == self.vector_version:
            reading = self._read(self._serving.heads.heads, np.array(to.values))
            point, moods = reading.points[0], reading.moods[0]
        else:
            raise LmerError("That reading came from an older model. Analyse the lyrics again.")
        return finder.like_reading(point, moods, limit, explicit=explicit)

    def journey(
        self,
        start: str,
        end: str,
        steps: int = 10,
        *,
        explicit: bool = True,
        library: Scope = False,
    ) -> Journey:
        """A playlist of ``steps`` songs that moves evenly from one request to another."""
        return self._finder(library=library).journey(start, end, steps, explicit=explicit)

    def artist(self, name: str, *, explicit: bool = True, library: Scope = False) -> Artist:
        """An artist's songs. Raises LmerError, with the nearest names, if there are none."""
        return self._finder(library=library).artist(name, explicit=explicit)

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
        lookup = self._shelves.names.look_up(name, explicit=explicit, fetch=fetch)
        return Lookup(song=self.song_by_id(lookup.song.id)) if lookup.song else lookup

    def suggest(self, prefix: str, limit: int = 25, *, explicit: bool = True) -> list[Song]:
        """Songs whose names complete what has been typed so far, the best known first."""
        return self._shelves.names.suggest(prefix, limit, explicit=explicit)

    def song_by_id(self, song_id: str) -> Song:
        """The song that has this ``Song.id``. Raises LmerError if there is none."""
        return self._felt(self._shelves.one(song_id)).song(0)

    def song_vector(self, song_id: str) -> FeatureVector:
        """What must be stored to learn from a vote on a known song."""
        return self._stamped(self._shelves.known.only(song_id).entries[0].vector)

    def song_to_rate(self, exclude: Collection[str] = (), *, explicit: bool = True) -> Song:
        """A well-known song on which a vote would teach most, other than those of these ids."""
        return self._shelves.to_rate(exclude, explicit=explicit)

    def hidden_songs(self) -> list[SongName]:
        """The songs that the operator has hidden from searches and lookups."""
        return self._shelves.known.hidden()

    def taste_of(self, opinions: Sequence[Opinion]) -> Taste:
        """What one listener's votes say of how they differ from the shared model."""
        songs, heads = self._shelves.known.searchable, self._serving.heads.heads
        # A known song's reading is surer than its vector's, and outlasts a change of features.
        on_songs = [one for one in opinions if one.song_id in songs.rows]
        on_others = [
            one
            for one in opinions
            if one.song_id not in songs.rows and one.vector.version == self.vector_version
        ]
        known = songs[np.array([songs.rows[str(one.song_id)] for one in on_songs], dtype=int)]
        vectors = np.array([one.vector.values for one in on_others])
        read = heads.read(vectors.reshape(-1, len(heads.centre)))
        return fit_taste(
            on_songs + on_others,
            np.vstack([known.points, read.points]),
            np.vstack([known.probabilities, read.probabilities]),
        )

    def for_listener(self, taste: Taste) -> Self:
        """This engine, with its readings and searches shifted to a taste. It costs nothing."""
        engine = copy(self)
        engine._taste = taste
        return engine

    def vote_summary(self) -> VoteSummary:
        return self._serving.store.summary()

    def model_versions(self) -> list[ModelVersion]:
        """The shipped model, then what each retraining made."""
        return model_versions(self._serving)

    @property
    def catalogue(self) -> SongTable:
        """The shipped songs as the present heads read them, loaded when first needed."""
        return self._shelves.known.catalogue

    @property
    def library(self) -> SongTable:
        """The user's own songs as the present heads read them."""
        return self._shelves.known.library

    def _finder(self, *, library: Scope) -> Finder:
        finder = self._shelves.finder(library=library)
        return finder.with_readings(self._felt(finder.songs))

    def _felt(self, songs: SongTable) -> SongTable:
        if self._taste is None:
            return songs
        return songs.with_columns(**as_felt(self._taste, songs))

    def _read(self, heads: Heads, vector: Floats) -> Readings:
        reading = heads.read(vector[None])
        return replace(reading, **as_felt(self._taste, reading)) if self._taste else reading

    def _analysis(self, measured: Measured) -> Analysis:
        model = self._serving.heads
        reading = self._read(model.heads, measured.vector)
        return explained(measured, reading, model, self._rules, self._measurer.lexicon)

    def _stamped(self, vector: Floats) -> FeatureVector:
        return FeatureVector(version=self.vector_version, values=vector.tolist())
