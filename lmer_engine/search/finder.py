"""Searches one table of songs: by request, by likeness, along a path and by artist."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from functools import cache
from typing import Self

import numpy as np
from numpy.typing import NDArray

from lmer_engine.emotions import FEELINGS, MOODS, quadrant_at
from lmer_engine.errors import LmerError
from lmer_engine.explain.moods import named_moods
from lmer_engine.library.entries import name_key
from lmer_engine.library.genres import GENRES
from lmer_engine.library.songs import Mask, SongTable
from lmer_engine.lyrics import words_of
from lmer_engine.model.scores import Floats, Ints
from lmer_engine.results import Artist, Journey, Page, Song
from lmer_engine.search.artists import Artists
from lmer_engine.search.examples import Example
from lmer_engine.search.limits import WELL_KNOWN, Limit, LimitReader, allowed_by, described
from lmer_engine.search.reasons import stem, with_reason
from lmer_engine.search.understanding import Request, Understander
from lmer_engine.search.wish import NUDGES, Nudge, Wish, between, nudged

MOST_SONGS = 500
MOST_STEPS = 50

# Among songs that fit about equally, these decide. They are small beside a fit, which spans 3.
FAME = 0.12
CHANCE = 0.15
TOPIC = 0.2
SAME_GENRE = 0.1
LIKE_MOODS, LIKE_PLACE = 3.0, 0.3
# What a song loses for each song before it that has its artist, and for one that has its title.
SAME_ARTIST, SAME_TITLE = 0.4, 1.0
# How many songs are shown when none fits.
NEAREST = 3
# In a journey, even steps matter more than moods.
ON_PATH = 2.0


class Finder:
    def __init__(self, songs: SongTable, understander: Understander) -> None:
        self.songs = songs
        self._understander = understander
        self._artists = Artists(songs)
        self._limits = LimitReader(songs, self._artists, understander.is_ordinary)
        # Built when first needed, once for this finder and all its copies.
        self._titles = cache(lambda: _title_keys(songs))
        self._topics = cache(lambda: _rows_by_stem(songs))

    def with_readings(self, songs: SongTable) -> Self:
        """A finder of the same songs, read in another way."""
        finder = copy(self)
        finder.songs = songs
        return finder

    def search(
        self,
        asked: str | Example,
        limit: int,
        page: int,
        nudges: Sequence[Nudge],
        *,
        explicit: bool,
    ) -> Page:
        _check_limit(limit)
        if page < 0 or not NUDGES.keys() >= set(nudges):
            raise LmerError(f"Pages count from 0, and the nudges are {', '.join(NUDGES)}.")
        if isinstance(asked, Example):
            request = asked.request(among=self.songs)
        else:
            request = self._understander.understand(asked, self._limits)
        allowed = self._allowed(request.limits, explicit=explicit)
        wish, understood = request.wish, [request.describe()]
        if net := _net(nudges):
            wish = wish.moved_to(nudged(self._centre(wish, allowed), net))
            understood.append(
                ", ".join(f"{'much ' * (net.count(n) > 1)}{n}" for n in dict.fromkeys(net))
            )
        fit = wish.fit(self.songs)
        score = fit + self._tie_breaks(request)
        fitting = allowed & (fit >= wish.least_fit)
        if fitting.any():
            rows = self._varied(score, fitting)
        else:
            rows = self._varied(score, allowed)[:NEAREST]
            understood.append("none fits well, so these are the nearest")
        shown = rows[page * limit : (page + 1) * limit]
        return Page(
            understood=" · ".join(understood),
            songs=[with_reason(self.songs, row, wish.moods, request.topics) for row in shown],
            has_more=len(rows) > (page + 1) * limit,
        )

    def example_by(self, name: str) -> Example | None:
        """The songs of the artist who has just this name, unless it more likely means itself."""
        key = name_key(name)
        is_rare = self._artists.counts[key] < WELL_KNOWN
        is_words = all(map(self._understander.is_ordinary, words_of(name)))
        if key not in self._artists.rows or (is_words and (is_rare or name.islower())):
            return None
        return Example(self._artists.names[key], self.songs[np.array(self._artists.rows[key])])

    def like_song(self, song: Song, limit: int, *, explicit: bool) -> list[Song]:
        """Songs that feel like this one, but not its covers."""
        moods = np.array([song.moods[mood] for mood in MOODS])
        score = self._likeness(np.array([song.valence, song.arousal]), moods)
        score += SAME_GENRE * self.songs.genres[:, [*map(GENRES.index, song.genres)]].any(axis=1)
        allowed = self._allowed([], explicit=explicit) & (self._titles() != name_key(song.title))
        return self._best(score, allowed, moods, limit)

    def like_reading(
        self, point: Floats, moods: Floats, limit: int, *, explicit: bool
    ) -> list[Song]:
        allowed = self._allowed([], explicit=explicit)
        return self._best(self._likeness(point, moods), allowed, moods, limit)

    def journey(self, start: str, end: str, steps: int, *, explicit: bool) -> Journey:
        if not 2 <= steps <= MOST_STEPS:
            raise LmerError(
                f"A journey has from 2 to {MOST_STEPS} songs, so choose a number in that range."
            )
        first, last = self._end(start, "start"), self._end(end, "end")
        allowed = self._allowed(first.limits + last.limits, explicit=explicit)
        steps = min(steps, len(set(self._titles()[allowed].tolist())))
        stops = np.linspace(
            self._centre(first.wish, allowed), self._centre(last.wish, allowed), steps
        )
        score = self._tie_breaks(first) + self._tie_breaks(last)
        chosen = []
        # The ends choose first, which matters when there are few songs to choose from.
        for step in dict.fromkeys([0, steps - 1, *range(steps)]):
            wish = between(first.wish, last.wish, step / max(steps - 1, 1)).moved_to(stops[step])
            fit = replace(wish, pull=ON_PATH).fit(self.songs)
            row = int(np.where(allowed, fit + score, -np.inf).argmax())
            chosen.append(with_reason(self.songs, row, wish.moods))
            allowed = allowed & (self._titles() != self._titles()[row])
            score -= SAME_ARTIST * (self._artists.leads == self._artists.leads[row])
        # Among few songs a step may have had to take one from elsewhere on the path.
        course = last.wish.point - first.wish.point
        songs = sorted(chosen, key=lambda song: course @ (song.valence, song.arousal))
        return Journey(start=first.describe(), end=last.describe(), songs=songs)

    def artist(self, name: str, *, explicit: bool) -> Artist:
        key = self._artists.named(name)
        songs = self.songs[np.array(self._artists.rows[key])]
        songs = songs if explicit else songs[~songs.explicit]
        if not songs:
            raise LmerError(
                "All that artist's songs here are explicit, and those are hidden. Try another."
            )
        valence, arousal = songs.points.mean(axis=0, dtype=float).round(2).tolist()
        quadrant = quadrant_at(valence, arousal)
        return Artist(
            name=self._artists.names[key],
            feeling=FEELINGS[quadrant],
            valence=valence,
            arousal=arousal,
            top_moods=named_moods(songs.moods.mean(axis=0), quadrant),
            songs=[songs.song(row) for row in np.argsort(-songs.fame, kind="stable").tolist()],
        )

    def _end(self, text: str, which: str) -> Request:
        try:
            return self._understander.understand(text, self._limits)
        except LmerError as error:
            raise LmerError(f"The journey's {which}: {error}") from error

    def _allowed(self, limits: Sequence[Limit], *, explicit: bool) -> Mask:
        allowed = allowed_by(limits, len(self.songs))
        if not allowed.any():
            named = ", ".join(described(limits))
            raise LmerError(
                f"I have no songs like that ({named}). Ask more widely."
                if limits
                else "There are no songs to search. Add some first."
            )
        if not explicit and not (allowed := allowed & ~self.songs.explicit).any():
            raise LmerError("All such songs are explicit, and those are hidden. Ask more widely.")
        return allowed

    def _centre(self, wish: Wish, allowed: Mask) -> Floats:
        """Where the songs that fit best really lie, which is seldom just where the wish does."""
        rows = _top(wish.fit(self.songs), allowed, min(20, int(allowed.sum()) // 8 + 1))
        centre: Floats = self.songs.points[rows].mean(axis=0)
        return centre

    def _tie_breaks(self, request: Request) -> Floats:
        """Chance is seeded by the request's words, so that its pages agree."""
        chance = np.random.default_rng(request.seed).random(len(self.songs))
        shared = np.zeros(len(self.songs))
        for topic in set(map(stem, request.topics)):
            shared[self._topics().get(topic, [])] += 1
        extra: Floats = FAME * self.songs.fame + CHANCE * chance + TOPIC * shared.clip(max=2)
        return extra

    def _likeness(self, point: Floats, moods: Floats) -> Floats:
        songs = self.songs
        sizes = np.linalg.norm(songs.moods, axis=1) * np.linalg.norm(moods)
        cosine = songs.moods @ moods.astype(np.float32) / sizes
        distance = np.hypot(*(songs.points - point).T)
        likeness: Floats = LIKE_MOODS * cosine - LIKE_PLACE * distance + FAME * songs.fame
        return likeness

    def _best(self, score: Floats, allowed: Mask, moods: Floats, limit: int) -> list[Song]:
        _check_limit(limit)
        return [with_reason(self.songs, row, moods) for row in self._varied(score, allowed)[:limit]]

    def _varied(self, score: Floats, allowed: Mask) -> list[int]:
        """The best rows in order, with each artist's later songs and each cover moved down."""
        rows = _top(score, allowed, MOST_SONGS)
        repeats = SAME_ARTIST * _earlier(self._artists.leads[rows].tolist())
        repeats += SAME_TITLE * _earlier(self._titles()[rows].tolist())
        order: list[int] = rows[np.argsort(repeats - score[rows], kind="stable")].tolist()
        return order


def _title_keys(songs: SongTable) -> NDArray[np.object_]:
    return np.array([name_key(entry.title) for entry in songs.entries], dtype=object)


def _rows_by_stem(songs: SongTable) -> dict[str, list[int]]:
    """The songs that have each stem among their words or in their title."""
    by_word = defaultdict(list)
    for row, entry in enumerate(songs.entries):
        for word in {*entry.words, *words_of(entry.title)}:
            by_word[word].append(row)
    by_stem: dict[str, list[int]] = defaultdict(list)
    for word, rows in by_word.items():
        by_stem[stem(word)] += rows
    return by_stem


def _check_limit(limit: int) -> None:
    if not 1 <= limit <= MOST_SONGS:
        raise LmerError(
            f"A list has from 1 to {MOST_SONGS} songs, so choose a limit in that range."
        )


def _net(nudges: Sequence[Nudge]) -> list[Nudge]:
    """The nudges that are left when opposite ones have cancelled."""
    total = np.array([NUDGES[nudge] for nudge in nudges], dtype=int).reshape(-1, 2).sum(axis=0)
    return [nudge for nudge, step in NUDGES.items() for _ in range(total @ step)]


def _top(score: Floats, allowed: Mask, count: int) -> Ints:
    rows = np.flatnonzero(allowed)
    if len(rows) > count:
        rows = np.sort(rows[np.argpartition(-score[rows], count)[:count]])
    return rows[np.argsort(-score[rows], kind="stable")]


def _earlier(keys: Sequence[object]) -> Floats:
    """How many times each key has come before."""
    seen: Counter[object] = Counter()
    counts = []
    for key in keys:
        counts.append(seen[key])
        seen[key] += 1
    return np.array(counts, dtype=float)
