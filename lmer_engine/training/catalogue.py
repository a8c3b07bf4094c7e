"""Builds the catalogue: each song of the research data once, with its facts and its labels."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import log
from pathlib import Path

import numpy as np
from rapidfuzz import fuzz

from lmer_engine.emotions import MOODS
from lmer_engine.library.catalogue import CATALOGUE_FILE, Catalogue
from lmer_engine.library.entries import Entry, Evidence, make_entry, name_key
from lmer_engine.library.genres import short_genres
from lmer_engine.model.manifest import Manifest
from lmer_engine.model.scores import MOOD_SCORES
from lmer_engine.model.vector import Measurer
from lmer_engine.progress import Track
from lmer_engine.search.guessing import REQUEST_MODEL_FILE
from lmer_engine.training.catalogue_genres import ADDED_GENRES
from lmer_engine.training.catalogue_names import clean_artist, clean_title, usual_spellings
from lmer_engine.training.catalogue_requests import fit_request_model
from lmer_engine.training.corpus import Corpus, Labelled, Record, unlike

TRUST_IN_PEOPLE = 0.85
TRUST_IN_MODEL_LABELS = 0.7
# A label lists its strongest mood first. Each later one counts this much less.
MOOD_FADE = 0.06
SAME_NAME = 85


@dataclass(frozen=True)
class Listing:
    """One song, and every row that holds it. The first row gives its words and labels."""

    title: str
    artist: str
    rows: tuple[Labelled, ...]

    @property
    def records(self) -> list[Record]:
        return [row.record for row in self.rows]


def build_catalogue(corpus: Corpus, out: Path, track: Track) -> None:
    """Write the catalogue, and the linear model of requests, for the model in ``out``."""
    measurer = Measurer(out, threads=1)
    fit_request_model(corpus, measurer.encoder, measurer.lexicon).save(out / REQUEST_MODEL_FILE)
    songs = listings(corpus)
    entries = [
        make_entry(measurer.measure(song.rows[0].lyric), measurer.lexicon, song.title, song.artist)
        for song in track(songs, "Reading the catalogue's songs")
    ]
    version = Manifest.verified(out).vector_version
    Catalogue.of(list(_with_facts(entries, songs, corpus)), version).save(out / CATALOGUE_FILE)


def listings(corpus: Corpus) -> list[Listing]:
    """The songs that have names, with duplicates merged. Covers stay apart."""
    # The rows that people labelled come first, then those of the charts, whose names are best.
    rows = sorted(
        (row for row in corpus.songs if row.record["title"] and row.record["artist"]),
        key=lambda row: (row.record["split"] != "paper", row.record["year"] is None),
    )
    artists = [clean_artist(row.record) for row in rows]
    usual = usual_spellings(artists)
    songs: list[Listing] = []
    neighbours: dict[str, list[int]] = defaultdict(list)
    for row, artist in zip(rows, artists, strict=True):
        song = Listing(clean_title(row.record), usual[artist], (row,))
        keys = name_key(song.title), name_key(song.artist)
        twin = next((at for key in keys for at in neighbours[key] if _same(song, songs[at])), None)
        if twin is None:
            for key in keys:
                neighbours[key].append(len(songs))
            songs.append(song)
        else:
            songs[twin] = replace(songs[twin], rows=(*songs[twin].rows, row))
    return songs


def _same(one: Listing, other: Listing) -> bool:
    """Equal names, or names that nearly agree on the same words."""
    titles, artists = (
        (name_key(one.title), name_key(other.title)),
        (name_key(one.artist), name_key(other.artist)),
    )
    if len(set(titles)) == len(set(artists)) == 1:
        return True
    is_near = all(fuzz.partial_ratio(*names) >= SAME_NAME for names in (titles, artists))
    return is_near and not any(unlike(one.rows[:1], other.rows[:1]))


def _with_facts(
    entries: Sequence[Entry], songs: Sequence[Listing], corpus: Corpus
) -> Iterator[Entry]:
    by_people = {song.record["song"]: song for song in reversed(corpus.people)}
    hits = Counter(song.artist for song in songs if _charted(song))
    raw_genres: dict[str, list[str]] = defaultdict(list)
    for song in songs:
        raw_genres[song.artist] += _raw_genres(song)
    for artist, genre in ADDED_GENRES.items():
        raw_genres[artist] = raw_genres[artist] or [genre]
    for entry, song in zip(entries, songs, strict=True):
        is_dance = any("edmonds_dance" in record["sources"] for record in song.records)
        yield replace(
            entry,
            year=min((record["year"] for record in song.records if record["year"]), default=None),
            # The data's genres describe artists, so one song's serve for the artist's others.
            genres=short_genres(_raw_genres(song) or raw_genres[song.artist] or ["edm"] * is_dance),
            fame=_fame(song, hits[song.artist]),
            evidence=_evidence(song.rows[0], by_people.get(song.records[0]["id"])),
        )


def _raw_genres(song: Listing) -> list[str]:
    return [genre for record in song.records for genre in record["genres"]]


def _charted(song: Listing) -> bool:
    return any(name.startswith("billboard") for row in song.records for name in row["sources"])


def _fame(song: Listing, artists_hits: int) -> float:
    """From the song's place in its year's chart, and from how many hits its artist had."""
    rank = min((record["chart_rank"] or 100 for record in song.records), default=100)
    own = 0.6 - 0.003 * min(rank, 100) if _charted(song) else 0
    return float(own + 0.4 * min(log(1 + artists_hits) / log(16), 1))


def _evidence(song: Labelled, by_people: Labelled | None) -> Evidence:
    scores = song.scores
    for place, mood in enumerate(song.record["moods"]):
        scores[MOOD_SCORES][MOODS.index(mood)] = 1 - MOOD_FADE * place
    if by_people is None:
        return Evidence(scores, TRUST_IN_MODEL_LABELS)
    return Evidence(np.where(np.isnan(by_people.scores), scores, by_people.scores), TRUST_IN_PEOPLE)
