"""Finding songs by name, and the speed of autocomplete: python -m benchmarks.names [SEED]

Names come from the shipped catalogue. The matcher was tuned on seeds 0, 1 and 7.
"""

import random
import re
import string
import sys
import time
import unicodedata
from collections import Counter
from statistics import quantiles

from lmer_engine import Engine
from lmer_engine.library.entries import name_key
from lmer_engine.search.names import NameIndex

COUNT = 500
LAYOUTS = (
    "{a} - {t}", "{t} - {a}", "{t} by {a}", "{a} {t}", "{t} {a}", '{a} "{t}"', "{a} \u2013 {t}",
    "{a}: {t}", "{t}, {a}", "{a} | {t}",
)  # fmt: skip
TITLE_ENDS = (
    " (Remastered 2011)", " - 2009 Remaster", " (feat. Mo Vale)", " ft. Mo Vale", " (Live)",
    " - Single Version", " - Live at Leeds", " (Radio Edit)", " [Explicit]",
)  # fmt: skip
NAME_ENDS = (
    " (Official Video)", " [Official Audio]", " (Lyrics)", " lyrics", ".mp3", " | Official Video",
    " (Official Music Video) [HD]",
)  # fmt: skip
SUBTITLE = re.compile(r"\((?!Pt|Part|Reprise).*?\)")
ACCENTS = dict(zip("aeioun", "áéïöüñ", strict=True))


def with_typo(text, rng):
    places = [at for at, letter in enumerate(text[:-1]) if letter.isalpha()]
    if not places:
        return text
    at, letter = rng.choice(places), rng.choice(string.ascii_lowercase)
    slip = rng.choice([text[at + 1], text[at + 1] + text[at], letter + text[at + 1]])
    return text[:at] + rng.choice([slip, slip, slip, letter + text[at : at + 2]]) + text[at + 2 :]


def with_other_accents(text, rng):
    if not text.isascii():
        return unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode()
    return "".join(ACCENTS.get(letter, letter) if rng.random() < 0.2 else letter for letter in text)


def mangled(artist, title, rng):
    """A layout and a letter case, with each other kind of damage by chance."""

    def sometimes(chance, change, text):
        return change(text) if rng.random() < chance else text

    title = sometimes(0.3, lambda text: SUBTITLE.sub("", text).strip() or text, title)
    artist = sometimes(0.3, lambda text: text.removeprefix("The ").split(", ")[0], artist)
    title = sometimes(0.3, lambda text: re.sub(r"['\u2019,.!?]", "", text), title)
    title = sometimes(0.4, lambda text: with_typo(text, rng), title)
    artist = sometimes(0.25, lambda text: with_typo(text, rng), artist)
    title = sometimes(0.3, lambda text: text + rng.choice(TITLE_ENDS), title)
    artist = sometimes(0.08, lambda text: f"{text} feat. Mo Vale", artist)
    name = rng.choice(LAYOUTS).format(a=artist, t=title)
    name = sometimes(0.15, lambda text: with_other_accents(text, rng), name)
    name = sometimes(0.3, lambda text: text + rng.choice(NAME_ENDS), name)
    return rng.choice([str, str, str.lower, str.upper])(name)


def near_misses(songs, rng):
    """Names that are not in ``songs``, each made from one that is."""
    words = [word for _, title in songs for word in title.split() if word.isalpha()]

    def reworded(title):
        parts = title.split()
        parts[rng.randrange(len(parts))] = rng.choice(words)
        return " ".join(parts)

    changes = {
        "same title, another artist": lambda a, t: (rng.choice(songs)[0], t),
        "same artist, one word changed": lambda a, t: (a, reworded(t)),
        "same artist, one word more": lambda a, t: (a, f"{t} {rng.choice(words)}"),
        "a sequel": lambda a, t: (a, t + rng.choice([" Part 2", " (Pt. II)", " II", " (Reprise)"])),
    }
    known = {(name_key(artist), name_key(title)) for artist, title in songs}
    for kind, change in changes.items():
        names = [change(*song) for song in rng.sample(songs, 2 * COUNT)]
        yield kind, [name for name in names if tuple(map(name_key, name)) not in known][:COUNT]


def accuracy(songs, seed, hard=True):
    """Counts by outcome, for mangled names and for each kind of song that is not there."""
    rng = random.Random(seed)
    songs = rng.sample(songs, len(songs))
    absent, present = songs[:COUNT], songs[COUNT:]
    index = NameIndex(*zip(*present, strict=True))
    outcomes = Counter()
    for row in range(COUNT):
        match = index.match(mangled(*present[row], rng))
        missed = "offered" if row in match.choices else "lost"
        outcomes["found" if match.row == row else missed if match.row is None else "wrong"] += 1
    passed_off = {
        kind: sum(index.match(mangled(*name, rng)).row is not None for name in names)
        for kind, names in [
            ("real songs left out", absent),
            *(near_misses(present, rng) if hard else ()),
        ]
    }
    return outcomes, passed_off


def milliseconds(work, inputs):
    """The median and 95th percentile of CPU time."""
    times = []
    for value in inputs:
        start = time.process_time()
        work(value)
        times.append(1000 * (time.process_time() - start))
    cuts = quantiles(times, n=20)
    return f"median {cuts[9]:.1f} ms, 95% {cuts[18]:.1f} ms"


def main(seed):
    engine, rng = Engine.load(threads=1), random.Random(seed)
    songs = [(entry.artist, entry.title) for entry in engine.catalogue.entries]
    outcomes, passed_off = accuracy(songs, seed)
    print(f"Of {COUNT} mangled names (target: 97% found): {dict(outcomes)}")
    for kind, count in passed_off.items():
        print(f"Of {COUNT} absent, {kind}: {count} found another (target: under 1%)")

    names = [mangled(*song, rng) for song in rng.sample(songs, 200)]
    prefixes = [name[: rng.randrange(20)] for name in names]
    engine.suggest("warm up?")
    timing = milliseconds(lambda typed: engine.suggest(typed, explicit=False), prefixes)
    print(f"Autocomplete, {len(songs):,} songs (target: 50 ms): {timing}")
    print(f"Look-up: {milliseconds(lambda name: engine.look_up(name, fetch=False), names)}")

    many = songs + [(rng.choice(songs)[0], rng.choice(songs)[1]) for _ in range(10**5 - len(songs))]
    start = time.process_time()
    index = NameIndex(*zip(*many, strict=True))
    index.match("warm up")
    print(f"Indexing 100,000 names: {time.process_time() - start:.1f} s")
    allowed = engine.catalogue.explicit.take(range(len(many)), mode="wrap") == 0
    timing = milliseconds(lambda typed: index.suggest(typed, 25, allowed), prefixes)
    print(f"Autocomplete, 100,000 names (target: 100 ms): {timing}")
    print(f"Look-up: {milliseconds(index.match, names)}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2)
