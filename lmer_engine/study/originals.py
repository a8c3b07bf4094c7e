"""The paper's own word lists, read from a folder where the user has them."""

import csv
import io
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np

from lmer_engine.emotions import QUADRANTS
from lmer_engine.errors import LmerError
from lmer_engine.features.content import ngrams
from lmer_engine.features.lexicon import GazetteerWord, with_dropped_g
from lmer_engine.features.semantic import gazetteer_features
from lmer_engine.files.text import read_text
from lmer_engine.lyrics import Lyric, words_of

Extractor = Callable[[Lyric], dict[str, float]]


@dataclass(frozen=True)
class Original:
    """A resource that was found, and the features that it gives."""

    files: str
    extract: Extractor


def load_originals(folder: Path) -> dict[str, Original]:
    """Each resource in the folder, by its name in ``RESOURCES``."""
    if not folder.is_dir():
        raise LmerError(f"{folder} is not a folder. Give --lexicons the folder of word lists.")
    files = sorted(path for path in folder.iterdir() if path.is_file())
    found = {}
    for name, (patterns, load) in RESOURCES.items():
        paths = [path for path in files if any(map(Path(path.name.lower()).match, patterns))]
        if not paths:
            continue
        listed = ", ".join(path.name for path in paths)
        if len(paths) != (needed := len(QUADRANTS) if name == "gazetteers" else 1):
            raise LmerError(
                f"{folder} has {listed} for {name}, which takes {needed}. Keep {needed}."
            )
        try:
            found[name] = Original(listed, load(*paths))
        except (ValueError, KeyError, IndexError, csv.Error) as error:
            raise LmerError(
                f"I cannot read {listed} in {folder} as {name}. "
                "Compare it with the formats in docs/study.md, or move it out of the folder."
            ) from error
    if not found:
        patterns = tuple(pattern for names, _ in RESOURCES.values() for pattern in names)
        raise LmerError(f"{folder} has no word list that I know. Name them {', '.join(patterns)}.")
    return found


def _lines(path: Path) -> list[str]:
    return [line.strip() for line in read_text(path).lower().splitlines() if line.strip()]


def _table(path: Path) -> list[list[str]]:
    """The rows of a comma- or tab-separated file, header first."""
    text = read_text(path)
    delimiter = "\t" if "\t" in text.splitlines()[0] else ","
    return [row for row in csv.reader(io.StringIO(text, newline=None), delimiter=delimiter) if row]


def _gazetteers(*paths: Path) -> Extractor:
    entries = with_dropped_g(
        {
            word: GazetteerWord(quadrant, float(valence), float(arousal))
            for quadrant, path in zip(QUADRANTS, paths, strict=True)
            for word, valence, arousal in (line.rsplit(maxsplit=2) for line in _lines(path))
        }
    )
    return lambda lyric: gazetteer_features(lyric.words, entries)


def _slang(path: Path) -> Extractor:
    terms = {" ".join(words_of(line)) for line in _lines(path)}
    lengths = {term.count(" ") + 1 for term in terms}

    def extract(lyric: Lyric) -> dict[str, float]:
        bags = (ngrams(lyric.line_words, length) for length in lengths)
        return {"slang_count": sum(bag[term] for bag in bags for term in bag.keys() & terms)}

    return extract


def _means(names: Sequence[str], rows: Iterable[Sequence[str]], default: float) -> Extractor:
    """The mean of each rating over the lyric's rated words. A word's first row counts."""
    ratings: dict[str, list[float]] = {}
    for word, *values in rows:
        ratings.setdefault(word.lower(), [float(values[place]) for place in range(len(names))])
    if not ratings:
        raise ValueError("no words")
    ratings = with_dropped_g(ratings)

    def extract(lyric: Lyric) -> dict[str, float]:
        found = [ratings[word] for word in lyric.words if word in ratings]
        means = np.mean(found, axis=0).tolist() if found else [default] * len(names)
        return dict(zip(names, means, strict=True))

    return extract


def _synesketch(path: Path) -> Extractor:
    weights = ("general", "happiness", "sadness", "anger", "fear", "disgust", "surprise")
    return _means([f"synesketch_{name}" for name in weights], map(str.split, _lines(path)), 0)


def _norms(source: str, columns: Mapping[str, str], neutral: float, path: Path) -> Extractor:
    """Ratings from the columns whose headings start as given."""
    header, *rows = _table(path)
    places = [
        [heading.lower().startswith(start) for heading in header].index(True)
        for start in ("word", *columns)
    ]
    names = [f"{source}_{name}" for name in columns.values()]
    return _means(names, ([row[place] for place in places] for row in rows), neutral)


def _shares(names: Iterable[str], categories_of: Callable[[str], Iterable[str]]) -> Extractor:
    zeros = dict.fromkeys(names, 0.0)
    if not zeros:
        raise ValueError("no categories")

    def extract(lyric: Lyric) -> dict[str, float]:
        shares = dict(zeros)
        for word in lyric.words:
            for category in categories_of(word):
                shares[category] += 1 / len(lyric.words)
        return shares

    return extract


def _inquirer(path: Path) -> Extractor:
    header, *rows = _table(path)
    columns = {place: f"gi_{header[place]}" for place in range(2, header.index("Othtags"))}
    entries: dict[str, list[str]] = {}
    for row in rows:
        # "ABOUT#1" is the commonest sense of "about", and comes first.
        word = row[0].lower().partition("#")[0]
        entries.setdefault(word, [name for place, name in columns.items() if row[place].strip()])
    entries = with_dropped_g(entries)
    return _shares(columns.values(), lambda word: entries.get(word, ()))


def _liwc(path: Path) -> Extractor:
    lines = _lines(path)
    end = lines.index("%", 1)
    names = {number: f"liwc_{name}" for number, name, *_ in map(str.split, lines[1:end])}
    entries: dict[str, list[str]] = defaultdict(list)
    for word, *numbers in (line.split("\t") for line in lines[end + 1 :]):
        entries[word] += [names[number] for number in numbers if number in names]

    @cache
    def categories_of(word: str) -> Sequence[str]:
        keys = (word, *(f"{word[:length]}*" for length in range(len(word), 0, -1)))
        return next((entries[key] for key in keys if key in entries), ())

    return _shares(names.values(), categories_of)


_ANEW = {"val": "valence", "aro": "arousal", "dom": "dominance"}
_DAL = {"pleas": "pleasantness", "activ": "activation", "imag": "imagery"}

RESOURCES: dict[str, tuple[tuple[str, ...], Callable[..., Extractor]]] = {
    "gazetteers": (("gazq[1-4]*.txt",), _gazetteers),
    "slang": (("slang*.txt",), _slang),
    "Synesketch": (("synesketch*.txt",), _synesketch),
    "ANEW": (("anew*.csv",), partial(_norms, "anew", _ANEW, 5)),
    "DAL": (("dal*.csv",), partial(_norms, "dal", _DAL, 2)),
    "General Inquirer": (("*inquirer*.csv", "inqtabs.txt"), _inquirer),
    "LIWC": (("*.dic",), _liwc),
}
