"""The catalogue, with the songs that have been fetched since."""

import hashlib
from functools import lru_cache
from typing import TYPE_CHECKING

from lmer_engine.library.entries import make_entry
from lmer_engine.library.songs import SongTable
from lmer_engine.library.store import SongStore, State
from lmer_engine.lyrics import read_lyric
from lmer_engine.model.heads import Heads
from lmer_engine.model.vector import Measurer

if TYPE_CHECKING:
    from lmer_engine.library.lrclib import Track


class KnownSongs:
    """Its tables follow the store, even when another process changes that."""

    def __init__(
        self, catalogue: SongTable, measurer: Measurer, heads: Heads, vector_version: str
    ) -> None:
        self._measurer = measurer
        self._heads = heads
        self._vector_version = vector_version
        self._store = SongStore()
        self._searchable_at = lru_cache(1)(
            lambda revision: catalogue + self._read("approved") if revision else catalogue
        )
        self._waiting_at = lru_cache(1)(lambda _revision: self._read("waiting"))

    @property
    def searchable(self) -> SongTable:
        """The catalogue and the approved songs. It is the same object until they change."""
        return self._searchable_at(self._store.revision("approved"))

    @property
    def waiting(self) -> SongTable:
        """Anyone can edit LRCLIB, so until approved these are shown only when asked for by name."""
        return self._waiting_at(self._store.revision("waiting"))

    def holds(self, song_id: str) -> bool:
        return song_id in self.searchable.rows or song_id in self.waiting.rows

    def place_of(self, song_id: str) -> tuple[SongTable, int]:
        """The table and the row of a song. Raises LmerError if there is none."""
        table = self.searchable
        if song_id not in table.rows:
            table = self.waiting
        return table, table.row_of(song_id)

    def keep(self, track: "Track", title: str, artist: str) -> None:
        """Read a track and store all but its lyric. Raises LmerError if it cannot be read."""
        measured = self._measurer.measure(read_lyric(track.lyrics, title))
        entry = make_entry(measured, self._measurer.lexicon, title, artist)
        fingerprint = hashlib.sha256(track.lyrics.encode()).hexdigest()
        self._store.keep_fetched(entry, self._vector_version, track.id, fingerprint)

    def _read(self, state: State) -> SongTable:
        return SongTable.read(self._store.entries(state, self._vector_version), self._heads)
