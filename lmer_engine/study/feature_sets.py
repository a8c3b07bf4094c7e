"""The feature sets of the paper's section 3.2.5, from the product's own feature code."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

import numpy as np
from scipy.sparse import csc_array, hstack
from sklearn.feature_extraction import DictVectorizer

from lmer_engine.errors import LmerError
from lmer_engine.features.lexicon import STANCE_TAGS
from lmer_engine.features.paper import paper_features
from lmer_engine.features.semantic import EXTREMES, RATINGS, SHARES, WEIGHTS
from lmer_engine.lyrics import Lyric
from lmer_engine.study.fitting.selection import GROUPS, FeatureTable
from lmer_engine.study.originals import Original

# The paper's ten bags, and the stemmed words of its table 7.
BAGS = (
    "words_1", "words_2", "words_3", "stems_1", "stems_nostop_1", "stems_nostop_2",
    "stems_nostop_3", "pos_2", "pos_3", "pos_4", "pos_5",
)  # fmt: skip

_AS_ANEW = ("emotive_valence", "emotive_arousal", "mean_dominance")
_AS_INQUIRER = tuple(f"{name}_share" for name in STANCE_TAGS + EXTREMES)
STAND_INS = {
    "Synesketch": WEIGHTS,
    "ANEW": _AS_ANEW,
    "DAL": tuple(name for name in RATINGS if name not in _AS_ANEW),
    "General Inquirer": _AS_INQUIRER,
    "LIWC": tuple(name for name in SHARES if name not in _AS_INQUIRER),
}

Features = Mapping[str, float | None]


def feature_table(lyrics: Iterable[Lyric], originals: Mapping[str, Original]) -> FeatureTable:
    rows = defaultdict(list)
    for lyric in lyrics:
        for key, features in _feature_sets(lyric, originals).items():
            rows[key].append(features)

    names: list[str] = []
    blocks = []
    sets: dict[str, dict[str, np.ndarray]] = {group: {} for group in GROUPS}
    for (group, name), songs in rows.items():
        block, columns = _block(songs)
        # A bag has no columns when no two songs share an n-gram.
        if columns:
            sets[group][name] = np.arange(len(columns)) + len(names)
            names += columns
            blocks.append(block)
    if not sets["content"]:
        raise LmerError("No two of these songs share a word. Check the 'lyrics' column.")
    is_ngram = np.isin(np.arange(len(names)), np.concatenate(list(sets["content"].values())))
    return FeatureTable(hstack(blocks, format="csc"), names, sets, is_ngram)


def _feature_sets(
    lyric: Lyric, originals: Mapping[str, Original]
) -> dict[tuple[str, str], Features]:
    features = paper_features(lyric)
    bags: dict[str, dict[str, float]] = {
        f"{f}:{bag}": {} for bag in BAGS for f in ("count", "tfidf")
    }
    for name, value in features.content.items():
        if (bag := name.rpartition(":")[0]) in bags:
            bags[bag][name] = value

    tags = {name: count for name, count in features.style.items() if name.startswith("pos_")}
    total = sum(tags.values())
    parts = {
        "capitals": {name: n for name, n in features.style.items() if "capital" in name},
        "slang": {"slang_count": features.style["slang_count"]},
        "gazetteers": {name: n for name, n in features.semantic.items() if "gazetteer" in name},
        **{part: {n: features.semantic[n] for n in names} for part, names in STAND_INS.items()},
        **{part: original.extract(lyric) for part, original in originals.items()},
    }
    return {
        **{("content", name): bag for name, bag in bags.items()},
        ("style", "tag counts"): tags,
        ("style", "tag shares"): {f"{name}_share": count / total for name, count in tags.items()},
        ("style", "slang and capitals"): parts["slang"] | parts["capitals"],
        ("structure", "verses and choruses"): features.structure,
        ("semantic", "LIWC categories"): parts["LIWC"],
        ("semantic", "gazetteers and norms"): parts["gazetteers"] | parts["ANEW"] | parts["DAL"],
        ("semantic", "Inquirer categories"): parts["General Inquirer"],
        ("semantic", "emotion weights"): parts["Synesketch"],
    }


def _block(songs: list[Features]) -> tuple[csc_array, list[str]]:
    """The features that two or more songs have. An unknown value becomes the median."""
    songs_with = Counter(name for song in songs for name in song)
    medians = {
        name: np.median([value for song in songs if (value := song[name]) is not None] or [0])
        for name in {name for song in songs for name, value in song.items() if value is None}
    }
    kept = [
        {
            name: medians[name] if v is None else v
            for name, v in song.items()
            if songs_with[name] > 1
        }
        for song in songs
    ]
    if not any(kept):
        return csc_array((len(songs), 0)), []
    vectorizer = DictVectorizer(dtype=np.float32)
    return csc_array(vectorizer.fit_transform(kept)), vectorizer.feature_names_
