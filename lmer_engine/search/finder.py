"""Searches a table of songs."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from lmer_engine.emotions import MOODS
from lmer_engine.errors import LmerError
from lmer_engine.library.songs import SongTable
from lmer_engine.model.encoder import Encoder
from lmer_engine.model.scores import Floats
from lmer_engine.results import Artist, Journey, Page, Song
from lmer_engine.search.wish import Nudge


class Finder:
    def __init__(self, songs: SongTable, encoder: Encoder, models_dir: Path) -> None:
        self.songs = songs

    def _asked(self, request):
        moods = np.array([mood in request.lower() for mood in MOODS])
        if not moods.any():
            raise LmerError('I can\'t tell what mood that asks for. Try "rainy sunday".')
        return moods

    def _best(self, fit, start, stop, explicit):
        order = [
            row for row in np.argsort(-fit).tolist() if explicit or not self.songs.explicit[row]
        ]
        return [self.songs.song(row, "Its moods fit") for row in order[start:stop]]

    def search(
        self, request: str, limit: int, page: int, nudges: Sequence[Nudge], *, explicit: bool
    ) -> Page:
        songs = self._best(
            self.songs.moods @ self._asked(request), page * limit, (page + 1) * limit, explicit
        )
        return Page(understood=request, songs=songs, has_more=True)

    def like_song(self, song: Song, limit: int, *, explicit: bool) -> list[Song]:
        return self._best(
            -((self.songs.moods - [*song.moods.values()]) ** 2).sum(1), 1, limit + 1, explicit
        )

    def like_reading(
        self, point: Floats, moods: Floats, limit: int, *, explicit: bool
    ) -> list[Song]:
        return self._best(-((self.songs.moods - moods) ** 2).sum(1), 0, limit, explicit)

    def journey(self, start: str, end: str, steps: int, *, explicit: bool) -> Journey:
        first = self.search(start, steps // 2, 0, (), explicit=explicit).songs
        return Journey(
            start=start,
            end=end,
            songs=first + self.search(end, steps - steps // 2, 0, (), explicit=explicit).songs,
        )

    def artist(self, name: str, *, explicit: bool) -> Artist:
        songs = [
            self.songs.song(row)
            for row, entry in enumerate(self.songs.entries)
            if entry.artist.lower() == name.lower()
        ]
        if not songs:
            raise LmerError("I have no songs by that artist. Check the spelling.")
        return Artist(
            name=songs[0].artist,
            songs=songs,
            **songs[0].model_dump(include={"feeling", "valence", "arousal", "top_moods"}),
        )
