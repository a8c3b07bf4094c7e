"""The scan's assembly line: while workers read one round of lyrics, the next is got from disk."""

import time
from collections.abc import Iterator

from lmer_engine.library.own.ledger import Item, Ledger
from lmer_engine.library.own.songs import Reading, Texts, digest_of
from lmer_engine.library.own.workers import Workers

# A round ends at the first of these, which bound memory and what a stop can lose.
LYRICS_A_WORKER = 48
_ITEMS_A_WORKER = 500
_SECONDS = 2.0


def in_rounds(
    items: Iterator[Item], ledger: Ledger, workers: Workers
) -> Iterator[tuple[list[Item], int]]:
    """Read and store the items. Gives each round once stored, and how many lyrics it analysed."""
    taken: list[Item] = []
    lyrics: dict[bytes, Texts] = {}
    running: Iterator[Reading] = iter(())
    while True:
        next_taken, next_lyrics = _take(items, ledger, workers.count, lyrics)
        readings = dict(zip(lyrics, running, strict=True))
        running = workers.start(list(next_lyrics.values()))
        if taken:
            ledger.write(taken, readings)
            yield taken, len(readings)
        if not next_taken:
            return
        taken, lyrics = next_taken, next_lyrics


def _take(
    items: Iterator[Item], ledger: Ledger, workers: int, in_hand: dict[bytes, Texts]
) -> tuple[list[Item], dict[bytes, Texts]]:
    """The next round's items, and those of their lyrics that have never been read."""
    taken, lyrics = [], {}
    deadline = time.monotonic() + _SECONDS
    for item in items:
        taken.append(item)
        if item.texts:
            digest = digest_of(item.texts)
            if digest not in in_hand and not ledger.has_reading(digest):
                lyrics[digest] = item.texts
        if (
            len(lyrics) >= LYRICS_A_WORKER * workers
            or len(taken) >= _ITEMS_A_WORKER * workers
            or time.monotonic() > deadline
        ):
            break
    # The longest go first, so that the workers end the round together.
    return taken, dict(sorted(lyrics.items(), key=lambda pair: -len(pair[1][0])))
