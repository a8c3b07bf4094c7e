"""Every song that the engine knows: the catalogue, fetched songs and the user's own library."""

import hashlib
from collections.abc import Callable
from functools import cache, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from lmer_engine.errors import LmerError
from lmer_engine.library.catalogue import CATALOGUE_FILE, Catalogue
from lmer_engine.library.entries import make_entry
from lmer_engine.library.own.store import LibraryStore
from lmer_engine.library.songs import SongTable
from lmer_engine.library.store import SongStore, State
from lmer_engine.lyrics import read_lyric
from lmer_engine.model.heads import NamedHeads
from lmer_engine.model.vector import Measurer
from lmer_engine.results import SongName

if TYPE_CHECKING:
    from lmer_engine.library.lrclib import Track


class KnownSongs:
    """Its tables follow the stores and the heads, even when another process changes those.

    Each table is the same object until it changes.
    """

    def __init__(
        self,
        models_dir: Path,
        measurer: Measurer,
        model: Callable[[], NamedHeads],
        vector_version: str,
    ) -> None:
        self._measurer = measurer
        self._model = model
        self._vector_version = vector_version
        self._store, self._own = SongStore(), LibraryStore()
        shipped = cache(lambda: Catalogue.load(models_dir / CATALOGUE_FILE).entries(vector_version))
        self._catalogue_at = lru_cache(1)(
            lambda model: SongTable.read(shipped(), model.heads, model.shipped)
        )
        self._library_at = lru_cache(1)(
            lambda model, _revision: SongTable.read(self._own.entries(vector_version), model.heads)
        )
        self._searchable_at = lru_cache(1)(
            lambda catalogue, library, _revision: self._shown(
                catalogue + library + self._fetched("approved")
            )
        )
        self._waiting_at = lru_cache(1)(
            lambda _model, _revision: self._shown(self._fetched("waiting"))
        )

    @property
    def catalogue(self) -> SongTable:
        return self._catalogue_at(self._model())

    @property
    def library(self) -> SongTable:
        return self._library_at(self._model(), self._own.revision())

    @property
    def searchable(self) -> SongTable:
        """The catalogue, the library and the approved songs, but for the hidden ones."""
        return self._searchable_at(self.catalogue, self.library, self._store.revision("approved"))

    @property
    def waiting(self) -> SongTable:
        """Anyone can edit LRCLIB, so until approved these are shown only when asked for by name."""
        return self._waiting_at(self._model(), self._store.revision("waiting"))

    def library_to_search(self) -> SongTable:
        """As ``library``, but raises LmerError, with the reason, if that is empty."""
        if not (songs := self.library):
            raise LmerError(self._own.advice(self._vector_version))
        return songs

    def hidden(self) -> list[SongName]:
        songs = self.catalogue + self.library + self._fetched("approved") + self._fetched("waiting")
        rows = sorted(songs.rows[key] for key in self._store.hidden() & songs.rows.keys())
        return [
            SongName(id=one.id, title=one.title, artist=one.artist) for one in songs.entries[rows]
        ]

    def holds(self, song_id: str) -> bool:
        return song_id in self.searchable.rows or song_id in self.waiting.rows

    def only(self, song_id: str) -> SongTable:
        """A table of this one song. Raises LmerError if there is none."""
        table = self.searchable
        if song_id not in table.rows:
            table = self.waiting
        return table[np.array([table.row_of(song_id)])]

    def keep(self, track: "Track", title: str, artist: str) -> None:
        """Read a track and store all but its lyric. Raises LmerError if it cannot be read."""
        measured = self._measurer.measure(read_lyric(track.lyrics, title))
        entry = make_entry(measured, self._measurer.lexicon, title, artist)
        if entry.id in self._store.hidden():
            raise LmerError("The operator has hidden it. Try another song.")
        fingerprint = hashlib.sha256(track.lyrics.encode()).hexdigest()
        self._store.keep_fetched(entry, self._vector_version, track.id, fingerprint)

    def _fetched(self, state: State) -> SongTable:
        return SongTable.read(self._store.entries(state, self._vector_version), self._model().heads)

    def _shown(self, songs: SongTable) -> SongTable:
        hidden = self._store.hidden()
        return (
            songs[np.array([key not in hidden for key in songs.ids])] if hidden and songs else songs
        )
