"""The known songs, made ready to search. Each index is built once, and again only on a change."""

from collections.abc import Callable, Collection
from functools import cache, cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np

from lmer_engine.learning.community import blended, row_to_rate, with_community, worth_of_votes
from lmer_engine.learning.serving import Serving
from lmer_engine.learning.store import Tally
from lmer_engine.library.known import KnownSongs
from lmer_engine.library.songs import SongTable
from lmer_engine.model.vector import Measurer
from lmer_engine.results import Song
from lmer_engine.search.examples import Example, example_name
from lmer_engine.search.finder import Finder
from lmer_engine.search.understanding import Understander

if TYPE_CHECKING:
    from lmer_engine.search.names_lookup import NameFinder

# Every song, the whole library, or the songs of the library that have these ids.
Scope = bool | frozenset[str]


class Shelves:
    def __init__(self, measurer: Measurer, serving: Serving) -> None:
        models_dir, vector_version = serving.models_dir, serving.vector_version
        self.known = KnownSongs(models_dir, measurer, lambda: serving.heads, vector_version)
        self._serving = serving
        self._understander = cache(lambda: Understander(measurer.encoder, models_dir))
        self._every_song, self._own_songs = self._shelf(), self._shelf()
        self._worth = lru_cache(1)(
            lambda songs, tally: worth_of_votes(songs, serving.heads.heads, tally)
        )

    def finder(self, *, library: Scope) -> Finder:
        if library is False:
            return self._every_song(self.known.searchable, self._serving.tally)
        songs = self.known.library_to_search()
        if library is not True:
            songs = songs[np.array([key in library for key in songs.ids])]
        return self._own_songs(songs, self._serving.tally)

    @cached_property
    def names(self) -> "NameFinder":
        from lmer_engine.search.names_lookup import NameFinder

        return NameFinder(self.known)

    def example_in(self, request: str) -> Example | None:
        """A title alone is no example: "like a prayer" may well describe a mood."""
        if not (name := example_name(request)):
            return None
        if example := self.finder(library=False).example_by(name):
            return example
        if not (key := self.names.named_in_full(name)):
            return None
        song = blended(self.one(key))
        return Example(f"{song.entries[0].artist} - {song.entries[0].title}", song)

    def one(self, song_id: str) -> SongTable:
        return with_community(self.known.only(song_id), self._serving.tally)

    def to_rate(self, exclude: Collection[str], *, explicit: bool) -> Song:
        songs = self.known.searchable
        worth = self._worth(songs, self._serving.tally)
        return songs.song(row_to_rate(songs, worth, exclude, explicit=explicit))

    def _shelf(self) -> Callable[[SongTable, Tally], Finder]:
        """Tallies come often and change only readings, so they do not rebuild the indexes."""
        indexed = lru_cache(1)(lambda songs: Finder(songs, self._understander()))
        return lru_cache(1)(
            lambda songs, tally: indexed(songs).with_readings(blended(with_community(songs, tally)))
        )
