"""How well and how fast requests find songs: python -m benchmarks.search DATA_FOLDER [MODELS]"""

import sys
import time
from dataclasses import replace
from itertools import cycle, islice
from pathlib import Path

import numpy as np

from benchmarks.search_peer import Peer
from lmer_engine import Engine, LmerError
from lmer_engine.emotions import quadrant_at
from lmer_engine.library.entries import song_id
from lmer_engine.library.songs import SongTable
from lmer_engine.model.encoder import Encoder
from lmer_engine.model.heads import HEADS_FILE, Heads
from lmer_engine.paths import SHIPPED_MODELS
from lmer_engine.search.finder import Finder
from lmer_engine.search.understanding import Understander
from lmer_engine.training.catalogue import listings
from lmer_engine.training.catalogue_requests import held_out_requests
from lmer_engine.training.corpus import Corpus, read_jsonl

TOP = 10
VARIED_REQUESTS = 120
LARGE = 100_000


def top_ids(finder, request):
    try:
        return [song.id for song in finder.search(request, TOP, 0, (), explicit=True).songs]
    except LmerError:
        return []


def judge(requests, answers, labels):
    """Shares of ten places a request. A place left empty, as by a refusal, is a miss."""
    quadrant = mood = avoided = 0
    for request, ids in zip(requests, answers, strict=True):
        wanted = quadrant_at(request["valence"], request["arousal"])
        for label in map(labels.get, ids):
            quadrant += label["quadrant"] == wanted
            mood += not set(label["moods"]).isdisjoint(request["moods"])
            avoided += not set(label["moods"]).isdisjoint(request["avoid"])
    places, ruling_out = TOP * len(requests), TOP * sum(bool(row["avoid"]) for row in requests)
    different = len({key for ids in answers[:VARIED_REQUESTS] for key in ids})
    return quadrant / places, mood / places, avoided / ruling_out, different


def milliseconds(finder, requests):
    """The median and the 95th percentile of a search's CPU time, once the indexes are built."""
    times = []
    for row in requests:
        start = time.process_time()
        top_ids(finder, row["query"])
        times.append(1000 * (time.process_time() - start))
    return np.percentile(times, [50, 95])


def enlarged(entries, count):
    """The same songs again and again, each time under other artists."""
    return [
        replace(entry, id=str(number), artist=f"{entry.artist} {number // len(entries)}")
        for number, entry in enumerate(islice(cycle(entries), count))
    ]


def main(folder, models=SHIPPED_MODELS):
    corpus, models = Corpus(Path(folder)), Path(models)
    catalogue = Engine.load(models, threads=1).catalogue
    heads, understander = Heads.load(models / HEADS_FILE), Understander(Encoder(models, 1), models)
    labels = {song_id(song.title, song.artist): song.records[0] for song in listings(corpus)}
    unseen = {
        row.record["id"] for row in corpus.calibration + corpus.split("dev") + corpus.split("paper")
    }
    alone = SongTable.read([replace(entry, evidence=None) for entry in catalogue.entries], heads)
    never_seen = alone[np.array([labels[key]["id"] in unseen for key in alone.ids])]

    kept = held_out_requests(corpus, tuning=False)
    published = {row["query"] for row in read_jsonl(corpus.folder / "queries.jsonl")}
    requests = [row for row in kept if row["query"] in published]
    queries = [row["query"] for row in requests]
    finder = Finder(catalogue, understander)
    finders = {
        "The catalogue": finder,
        "Read by the engine alone": Finder(alone, understander),
        f"The same, on {len(never_seen):,} unseen songs": Finder(never_seen, understander),
    }
    answers = {name: [top_ids(one, query) for query in queries] for name, one in finders.items()}
    peer = Peer([labels[key]["lyrics"] for key in catalogue.ids])
    answers["Plain MiniLM"] = [
        [catalogue.ids[row] for row in peer.best(query, TOP)] for query in queries
    ]

    print(f"{len(catalogue):,} songs, {catalogue.explicit.sum():,} explicit")
    print(f"{(catalogue.years == 0).mean():.0%} have no year")
    print(f"{1 - catalogue.genres.any(axis=1).mean():.0%} have no genre")
    print(
        f"{len(requests)} requests, {sum(bool(row['avoid']) for row in requests)} rule out a mood"
    )
    print(f"{'':36}quadrant   mood  ruled out  different")
    for name, found in answers.items():
        print("{:36}{:8.1%}{:7.1%}{:11.1%}{:11}".format(name, *judge(requests, found, labels)))
    print(f"{'Target (75% for the engine alone)':36}     85%    85%   10% most        700")

    for name, asks in (("that ask for a mood", True), ("that ask for none", False)):
        texts = [row["query"] for row in kept if (row["valence"] is not None) == asks]
        refused = sum(not top_ids(finder, text) for text in texts)
        print(f"Refused: {refused} of {len(texts)} texts {name}")

    large = Finder(SongTable.read(enlarged(catalogue.entries, LARGE), heads), understander)
    for one, target in ((finder, 20), (large, 100)):
        median, slow = milliseconds(one, requests)
        print(f"{len(one.songs):,} songs: {median:.1f} ms, 95% within {slow:.1f} (target {target})")


if __name__ == "__main__":
    main(*sys.argv[1:])
