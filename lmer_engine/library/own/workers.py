"""Sharing lyrics among this machine's cores, or a Dask cluster's, through joblib."""

import os
import signal
import threading
import time
import warnings
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from itertools import chain
from math import ceil

from joblib import Parallel, cpu_count, delayed, effective_n_jobs, parallel_config

from lmer_engine.errors import LmerError
from lmer_engine.library.own.measuring import measure
from lmer_engine.library.own.songs import Reading, Texts

# About a tenth of a second's work, so that no worker waits long for another to end a round.
_LYRICS_A_THREAD = 4
# A process holds its own models, about 300 MB. Its threads share them, but take turns
# outside the encoder, which is a quarter of the work: past this many, another process is needed.
_FEW_PROCESSES = 2
_MOST_THREADS = 5


class Workers:
    def __init__(self, parallel: Parallel, threads: int, vector_version: str) -> None:
        self._parallel = parallel
        self._threads = threads
        self._vector_version = vector_version
        self._running: Generator[list[Reading], None, None] | None = None
        self.count = effective_n_jobs(parallel.n_jobs) * threads

    def start(self, lyrics: Sequence[Texts]) -> Iterator[Reading]:
        """Set the workers going. The readings, in order, must be taken before the next call."""
        size = _LYRICS_A_THREAD * self._threads
        calls = [
            delayed(measure)(lyrics[at : at + size], self._vector_version, self._threads)
            for at in range(0, len(lyrics), size)
        ]
        if not calls:
            return iter(())
        self._running = self._parallel(calls)
        return chain.from_iterable(self._running)

    def stop(self) -> None:
        if self._running:
            # joblib warns that the work in hand goes unused.
            with warnings.catch_warnings(action="ignore"):
                self._running.close()


def processes_and_threads(jobs: int) -> tuple[int, int]:
    """How many processes it takes to read some lyrics at once, and how many threads in each.

    >>> [processes_and_threads(jobs) for jobs in (1, 2, 4, 10, 40)]
    [(1, 1), (2, 1), (2, 2), (2, 5), (8, 5)]
    """
    threads = min(ceil(jobs / _FEW_PROCESSES), _MOST_THREADS)
    return ceil(jobs / threads), threads


@contextmanager
def local_workers(jobs: int | None, vector_version: str) -> Iterator[Workers]:
    """Enough to fill every core, or else ``jobs`` of them. With one, it is this process."""
    # The spare threads use the cores that others leave while they wait their turn.
    processes, threads = processes_and_threads(jobs or cpu_count() * 5 // 4)
    with parallel_config(
        "loky", inner_max_num_threads=1, initializer=_follow, initargs=(os.getpid(),)
    ):
        try:
            with joined(processes, vector_version, threads=threads) as workers:
                yield workers
        except BrokenExecutor as error:
            raise LmerError(
                "A worker was stopped, perhaps for lack of memory. What was read is kept: "
                "run the command again, with fewer --jobs."
            ) from error


@contextmanager
def joined(
    jobs: int, vector_version: str, *, threads: int = 1, timeout: float | None = None
) -> Iterator[Workers]:
    """The workers of whichever backend joblib has been told to use."""
    with Parallel(jobs, return_as="generator", batch_size=1, timeout=timeout) as parallel:
        workers = Workers(parallel, threads, vector_version)
        try:
            yield workers
        finally:
            workers.stop()


def _follow(parent: int) -> None:
    """Leave Ctrl+C to the scan, and end with it even if it is killed."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(0.5)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
