"""A name to a song: among the known songs first, then at LRCLIB."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np

from lmer_engine.errors import LmerError
from lmer_engine.library.entries import song_id
from lmer_engine.library.explicit import is_explicit
from lmer_engine.library.known import KnownSongs
from lmer_engine.library.lrclib import Lrclib, Track, configured_lrclib
from lmer_engine.library.songs import SongTable
from lmer_engine.results import Lookup, Song, SongName
from lmer_engine.search.names import LONGEST_NAME, MOST_CHOICES, Match, NameIndex
from lmer_engine.search.names_forms import BREAK, forms

_NOT_FOUND = "I can't find that song. Check the spelling, and give it as Artist - Title."
_UNSURE = "I'm not sure which song you mean."


class NameFinder:
    def __init__(self, known: KnownSongs) -> None:
        self._known = known
        self._searchable_index = lru_cache(1)(_index)
        self._waiting_index = lru_cache(1)(_index)

    def suggest(self, typed: str, limit: int, *, explicit: bool) -> list[Song]:
        songs = self._known.searchable
        allowed = None if explicit else ~songs.explicit
        rows = self._searchable_index(songs).suggest(typed, max(limit, 0), allowed)
        return [songs.song(row) for row in rows]

    def named_in_full(self, name: str) -> str | None:
        """The id of the searchable song whose artist and title these surely are."""
        songs = self._known.searchable
        match = self._searchable_index(songs).match(name)
        return songs.ids[match.row] if match.row is not None and match.has_artist else None

    def look_up(self, name: str, *, explicit: bool, fetch: bool) -> Lookup:
        if self._known.holds(name):
            return self._found(name)
        if re.fullmatch(r"\s*<?(?:https?://|spotify:)\S+\s*", name[: LONGEST_NAME + 1]):
            return Lookup(advice="I can't open links. Give the song as Artist - Title.")
        songs = self._known.searchable
        match = self._searchable_index(songs).match(name, None if explicit else ~songs.explicit)
        if match.row is not None:
            return Lookup(song=songs.song(match.row))
        choices = [
            SongName(id=entry.id, title=entry.title, artist=entry.artist)
            for entry in songs.entries[match.choices]
        ]
        if match.is_ambiguous and choices:
            return Lookup(choices=choices, advice=_UNSURE)

        waiting = self._known.waiting
        kept = self._waiting_index(waiting).match(name)
        # That only one song of a title has been fetched so far says little.
        if kept.row is not None and kept.has_artist:
            return Lookup(song=waiting.song(kept.row))
        try:
            lrclib = configured_lrclib()
            if lrclib and fetch:
                return self._fetch(lrclib, name, choices, explicit=explicit)
        except LmerError as error:
            return Lookup(choices=choices, advice=f"I don't have that song yet. {error}")
        return Lookup(choices=choices, advice=_NOT_FOUND, can_fetch=lrclib is not None)

    def _fetch(self, lrclib: Lrclib, name: str, near: list[SongName], *, explicit: bool) -> Lookup:
        tracks: list[Track] = []
        names: list[SongName] = []
        match = Match(None, [])
        for answer in _answers(lrclib, name):
            # Among copies of one song, the first wins.
            tracks = sorted([*tracks, *filter(_name_of, answer)], key=lambda one: not one.lyrics)
            names = [found for track in tracks if (found := _name_of(track))]
            match = _match(name, tracks, names, explicit=explicit)
            if match.row is not None and tracks[match.row].lyrics:
                return self._keep(tracks[match.row], names[match.row])
        if match.row is not None:
            lack = "lists it as an instrumental" if tracks[match.row].instrumental else "has none"
            raise LmerError(f"I need its lyrics, and LRCLIB {lack}. Try another song.")
        far = [names[row] for row in match.choices]
        choices = _distinct(far + near if match.is_ambiguous else near[:5] + far + near)
        return Lookup(choices=choices, advice=_UNSURE if match.is_ambiguous else _NOT_FOUND)

    def _keep(self, track: Track, name: SongName) -> Lookup:
        key = song_id(name.title, name.artist)
        if not self._known.holds(key):
            self._known.keep(track, name.title, name.artist)
        return self._found(key)

    def _found(self, key: str) -> Lookup:
        return Lookup(song=self._known.only(key).song(0))


def _index(songs: SongTable) -> NameIndex:
    artists = [entry.artist for entry in songs.entries]
    return NameIndex(artists, [entry.title for entry in songs.entries], songs.fame.tolist())


def _answers(lrclib: Lrclib, name: str) -> Iterator[list[Track]]:
    """Ask in one way after another. A search alone can miss, since it stops at 20 unranked."""
    shapes = forms(name, _as_typed)
    if not shapes:
        return
    whole = min((form.words for form in shapes if not form.lost_subtitle), key=len, default="")
    artist, dash, title = whole.partition(f" {BREAK} ")
    if not dash:
        title, _, artist = whole.rpartition(" by ")
    if artist and title:
        yield [*filter(None, [lrclib.get(artist, title)])]
    barest = min((form.words for form in shapes), key=len)
    yield lrclib.search(" ".join(word for word in barest.split() if word not in {BREAK, "by"}))
    if dash:
        yield [*filter(None, [lrclib.get(title, artist)])]


def _match(
    name: str, tracks: Sequence[Track], names: Sequence[SongName], *, explicit: bool
) -> Match:
    def match(rows: Sequence[int]) -> Match:
        index = NameIndex([names[row].artist for row in rows], [names[row].title for row in rows])
        return index.match(name, offered[: len(rows)])

    offered = np.array(
        [
            bool(track.lyrics)
            and (explicit or not is_explicit(f"{track.artist}\n{track.title}\n{track.lyrics}"))
            for track in tracks
        ]
    )
    # A copy with lyrics beats a closer name with none.
    with_lyrics = match(range(sum(bool(track.lyrics) for track in tracks)))
    return with_lyrics if with_lyrics.row is not None else match(range(len(tracks)))


def _name_of(track: Track) -> SongName | None:
    title, artist = (
        "".join(filter(str.isprintable, " ".join((text or "").split())))
        for text in (track.title, track.artist)
    )
    is_usable = title and artist and len(title + artist) < LONGEST_NAME
    return SongName(id=None, title=title, artist=artist) if is_usable else None


def _distinct(names: Sequence[SongName]) -> list[SongName]:
    by_id: dict[str, SongName] = {}
    for name in names:
        by_id.setdefault(song_id(name.title, name.artist), name)
    return list(by_id.values())[:MOST_CHOICES]


def _as_typed(text: str) -> str:
    """LRCLIB ignores punctuation in its own way, and knows "Pt. II" by no other spelling."""
    return " ".join(filter(None, (word.strip('.,"“”') for word in text.lower().split())))
