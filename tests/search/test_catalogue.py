import csv
import io
import json
import re
import shutil
from dataclasses import replace

import numpy as np
import pytest

from lmer_engine import Engine, LmerError
from lmer_engine.emotions import QUADRANTS, quadrant_at
from lmer_engine.library.catalogue import CATALOGUE_FILE, Catalogue
from lmer_engine.library.explicit import is_explicit, is_rude_word
from lmer_engine.library.export import songs_as_csv, songs_as_text
from lmer_engine.library.genres import short_genres
from lmer_engine.library.songs import SongTable
from lmer_engine.masking import mask_slurs
from lmer_engine.model.heads import HEADS_FILE, Heads
from lmer_engine.paths import SHIPPED_MODELS
from lmer_engine.progress import quietly
from lmer_engine.training.catalogue import build_catalogue
from lmer_engine.training.catalogue_names import clean_artist, clean_title
from lmer_engine.training.corpus import Corpus


def test_the_shipped_catalogue_is_clean(engine):
    table = engine.catalogue
    assert len(table.rows) == len(table) > 9200
    assert not any(re.search(r"[\[\]_\u200b]|, The$", entry.artist) for entry in table.entries)
    words = " , ".join({word for entry in table.entries for word in entry.words})
    assert mask_slurs(words) == words
    assert not is_explicit(words)
    placed = [QUADRANTS.index(quadrant_at(*point)) for point in table.points.tolist()]
    assert placed == table.probabilities.argmax(axis=1).tolist()


def test_readings_follow_new_heads_less_where_there_are_labels(engine):
    heads = Heads.load(SHIPPED_MODELS / HEADS_FILE)
    flat = replace(heads, weights=heads.weights * 0)
    labelled = list(engine.catalogue.entries[:50])
    bare = [replace(entry, evidence=None) for entry in labelled]
    little, much = (
        np.abs(SongTable.read(entries, flat).moods - SongTable.read(entries, heads).moods).mean()
        for entries in (labelled, bare)
    )
    assert 0 < little < much / 2


def test_joined_tables_hold_each_song_once(engine):
    table = engine.catalogue
    empty = SongTable.read([], Heads.load(SHIPPED_MODELS / HEADS_FILE))
    assert (empty + table[np.arange(3)] + table[np.arange(2, 5)] + empty).ids == table.ids[:5]


def test_a_catalogue_of_another_model_is_refused():
    with pytest.raises(LmerError, match="another model"):
        Catalogue.load(SHIPPED_MODELS / CATALOGUE_FILE).entries("0-other")


@pytest.mark.parametrize(
    ("text", "explicit"),
    [
        ("what the f*ck", True),
        ("MOTHERFUCKER", True),
        ("you whore", True),
        ("he calls her a cheap ho", True),
        ("Ho! The ferry comes, wop wop wop", False),
        ("you say hey ho, ho ho ho", False),
        ("Dick Clark on a damn cocktail, ho ho ho", False),
        ("Scunthorpe shiitake", False),
    ],
)
def test_what_counts_as_explicit(text, explicit):
    assert is_explicit(text) == explicit


def test_stark_words_are_not_shown_alone():
    assert [*filter(is_rude_word, ["raping", "wop", "rapid", "grape"])] == ["raping", "wop"]


@pytest.mark.parametrize(
    ("artist", "title", "source", "clean"),
    [
        ("rain", "the corrs", "nju_musicmood", "The Corrs - Rain"),
        ("ida marsh", "last ferry", "nju_musicmood", "Ida Marsh - Last Ferry"),
        ("a-ha", "ferry", "gems1160", "a-ha - ferry"),
        ("Gulls", "Ferry [Live From The Pier]", "gems1160", "Gulls - Ferry"),
    ],
)
def test_names_are_cleaned(artist, title, source, clean):
    row = {"artist": artist, "title": title, "sources": [source]}
    assert f"{clean_artist(row)} - {clean_title(row)}" == clean


def test_genres_that_only_sound_alike_are_kept_apart():
    assert short_genres(["reggaeton", "adult standards", "permanent wave"]) == ("pop", "rock")


def test_exports_keep_names_as_text(engine):
    song = engine.find("sad")[0].model_copy(update={"title": ' =SUM(1,"2")\nx', "artist": "@Zoë"})
    (row,) = csv.DictReader(io.StringIO(songs_as_csv([song]).decode("utf-8-sig")))
    assert (row["title"], row["artist"]) == ('\'=SUM(1,"2") x', "'@Zoë")
    assert float(row["valence"]) == song.valence < 0
    assert songs_as_text([song]).decode() == '@Zoë - =SUM(1,"2") x\n'


def test_a_build_cleans_merges_and_prefers_peoples_labels(tmp_path, ferry):
    song = {
        "split": "train", "year": None, "chart_rank": None, "genres": [], "sources": ["mirex_like"],
        "quadrant": "Q3", "valence": -2, "arousal": -2, "moods": ["sad"], "lyrics": ferry,
    }  # fmt: skip
    files = {
        "songs": [
            song | {"id": "a", "artist": "Marsh, Ida [1]", "title": "Ferry", "split": "paper"},
            song | {"id": "b", "artist": "Ida Marsh Band", "title": "Ferry (Remix)", "year": 1999},
            song | {"id": "c", "artist": "Gulls", "title": "Ferry Shit", "genres": ["pop rap"]},
            song | {"id": "d", "artist": "Slayer", "title": "Gangway"},
        ],
        "malheiro180": [],
        "malheiro771_part": [{"song": "a", "quadrant": "Q4", "lyrics": ferry}],
        "queries": [],
    }
    for name, rows in files.items():
        (tmp_path / f"{name}.jsonl").write_text("\n".join(map(json.dumps, rows)))
    models = shutil.copytree(SHIPPED_MODELS, tmp_path / "models")
    build_catalogue(Corpus(tmp_path), models, quietly)

    built = Engine.load(models)
    merged, cover, heavy = map(built.catalogue.song, range(len(built.catalogue)))
    assert (merged.artist, merged.title, merged.year) == ("Ida Marsh", "Ferry", 1999)
    assert (merged.quadrant, cover.quadrant) == ("Q4", "Q3")
    assert (merged.explicit, cover.explicit, cover.genres) == (False, True, ["hip-hop"])
    assert heavy.genres == ["metal"]
    assert built.find("sad hip-hop")[0].id == cover.id
