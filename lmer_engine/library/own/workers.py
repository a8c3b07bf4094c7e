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

from joblib import Parallel, delayed, effective_n_jobs, parallel_config

from lmer_engine.errors import LmerError
from lmer_engine.library.own.measuring import measure
from lmer_engine.library.own.songs import Reading, Texts

# About a tenth of a second's work, so that no worker waits long for another to end a round.
_LYRICS_A_TASK = 4


class Workers:
    def __init__(self, parallel: Parallel, count: int, vector_version: str) -> None:
        self._parallel = parallel
        self._vector_version = vector_version
        self._running: Generator[list[Reading], None, None] | None = None
        self.count = count

    def start(self, lyrics: Sequence[Texts]) -> Iterator[Reading]:
        """Set the workers going. The readings, in order, must be taken before the next call."""
        tasks = (lyrics[at : at + _LYRICS_A_TASK] for at in range(0, len(lyrics), _LYRICS_A_TASK))
        calls = [delayed(measure)(list(task), self._vector_version) for task in tasks]
        if not calls:
            return iter(())
        self._running = self._parallel(calls)
        return chain.from_iterable(self._running)

    def stop(self) -> None:
        if self._running:
            # joblib warns that the work in hand goes unused.
            with warnings.catch_warnings(action="ignore"):
                self._running.close()


@contextmanager
def local_workers(jobs: int | None, vector_version: str) -> Iterator[Workers]:
    """One process a core, unless ``jobs`` says how many. With one, it is this process."""
    with parallel_config(
        "loky", inner_max_num_threads=1, initializer=_follow, initargs=(os.getpid(),)
    ):
        try:
            with joined(jobs or -1, vector_version) as workers:
                yield workers
        except BrokenExecutor as error:
            raise LmerError(
                "A worker was stopped, perhaps for lack of memory. What was read is kept: "
                "run the command again, with fewer --jobs."
            ) from error


@contextmanager
def joined(jobs: int, vector_version: str, timeout: float | None = None) -> Iterator[Workers]:
    """The workers of whichever backend joblib has been told to use."""
    with Parallel(jobs, return_as="generator", batch_size=1, timeout=timeout) as parallel:
        workers = Workers(parallel, effective_n_jobs(jobs), vector_version)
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
