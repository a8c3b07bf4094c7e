"""Adding songs to the library, and removing them. Neither ever changes one of the user's files."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING

from lmer_engine.errors import LmerError
from lmer_engine.library.own import roots
from lmer_engine.library.own.database import commit_change, drop_unused, my_turn
from lmer_engine.library.own.roots import Name
from lmer_engine.library.own.summary import (
    Skipped,
    Step,
    Summary,
    outdated_notice,
    shown,
    skipped_among_found,
)
from lmer_engine.library.own.survey import Survey
from lmer_engine.model.manifest import Manifest
from lmer_engine.paths import SHIPPED_MODELS

if TYPE_CHECKING:
    from lmer_engine.library.lrclib import Lrclib
    from lmer_engine.library.own.ledger import Item, Ledger
    from lmer_engine.library.own.workers import Workers

Watch = Callable[[Step], object]

_WAITING = Step("Waiting for another scan to end")


def add(
    paths: Name | Iterable[Name] = (),
    *,
    fetch: bool = False,
    jobs: int | None = None,
    scheduler: str | None = None,
    watch: Watch = lambda _step: None,
) -> Summary:
    """Bring the library up to date with some folders and files, or with all added so far.

    ``fetch`` asks LRCLIB for missing lyrics. The work is shared among ``jobs`` cores (all by
    default), or sent to the Dask ``scheduler`` at an address. ``watch`` hears of progress.
    """
    if jobs is not None and jobs < 1:
        raise LmerError(f"I cannot work on {jobs} cores. Give jobs as 1 or more, or leave it out.")
    named = list(map(roots.absolute, _listed(paths)))
    lrclib = _lrclib() if fetch else None
    with my_turn(lambda: watch(_WAITING)) as sql, ExitStack() as cleanup:
        scan = _Scan(sql, cleanup, jobs, watch)
        if scheduler:
            scan.join_cluster(scheduler)
        return scan.run(roots.enrol(sql, named), lrclib)


def remove(paths: Name | Iterable[Name], *, watch: Watch = lambda _step: None) -> int:
    """Forget the songs in some folders and files, and say how many there were."""
    with my_turn(lambda: watch(_WAITING)) as sql:
        before = _count_songs(sql)
        roots.take_out(sql, _listed(paths))
        drop_unused(sql)
        commit_change(sql)
        return before - _count_songs(sql)


class _Scan:
    """It imports the readers and starts the workers only if something has changed."""

    def __init__(
        self, sql: sqlite3.Connection, cleanup: ExitStack, jobs: int | None, watch: Watch
    ) -> None:
        self._sql = sql
        self._cleanup = cleanup
        self._jobs = jobs
        self._watch = watch
        self._version = Manifest.verified(SHIPPED_MODELS).vector_version
        self._analysed = 0

    def join_cluster(self, address: str) -> None:
        from lmer_engine.library.own.cluster import cluster_workers

        self._workers = self._cleanup.enter_context(cluster_workers(address, self._version))

    def run(self, tops: list[Path], lrclib: "Lrclib | None") -> Summary:
        survey = Survey(self._sql, tops)
        for count in survey.look():
            self._watch(Step("Looking for songs", count))
        moved = survey.follow_moves()
        if changed := survey.find_changes(self._version):
            self._read_changes(survey, changed)
        removed, kept = survey.drop_deleted()
        notices = [
            f"{shown(bytes(place))} is out of reach or empty, so what was read there is kept "
            f"(files: {count:,}). If it is gone for good, name it to `lmer library remove`."
            for place, count in kept.items()
        ]
        if lrclib and (trouble := self._fetch(lrclib)):
            notices.append(trouble)
        roots.drop_vanished(self._sql, tops)
        drop_unused(self._sql)
        self._sql.commit()
        if outdated := outdated_notice(self._version):
            notices.append(outdated)
        closed = [
            Skipped(path=shown(os.fsencode(path)), reason=reason)
            for path, reason in survey.closed.items()
        ]
        return Summary(
            songs=_count_songs(self._sql),
            read=changed,
            analysed=self._analysed,
            moved=moved,
            removed=removed,
            skipped=closed + skipped_among_found(self._sql),
            notices=notices,
        )

    def _read_changes(self, survey: Survey, total: int) -> None:
        from lmer_engine.library.own.ledger import EndOfFile, items_in

        items = chain.from_iterable(map(items_in, survey.changes()))
        self._store(items, "Reading files", total, EndOfFile)

    def _fetch(self, lrclib: "Lrclib") -> str | None:
        from lmer_engine.library.own.fetching import Answer, Fetcher

        total, names = self._ledger.wanted()
        fetcher = Fetcher(lrclib)
        if total:
            self._store(fetcher.answers(names), "Asking LRCLIB", total, Answer)
        return fetcher.trouble

    def _store(self, items: Iterator["Item"], doing: str, total: int, counted: type) -> None:
        from lmer_engine.library.own.rounds import in_rounds

        done = 0
        self._watch(Step(doing, done, total, self._analysed))
        for stored, analysed in in_rounds(items, self._ledger, self._workers):
            done += sum(isinstance(item, counted) for item in stored)
            self._analysed += analysed
            self._watch(Step(doing, done, total, self._analysed))

    @cached_property
    def _ledger(self) -> "Ledger":
        from lmer_engine.library.own.ledger import Ledger

        return Ledger(self._sql, self._version)

    @cached_property
    def _workers(self) -> "Workers":
        from lmer_engine.library.own.workers import local_workers

        return self._cleanup.enter_context(local_workers(self._jobs, self._version))


def _listed(paths: Name | Iterable[Name]) -> Iterable[Name]:
    return [paths] if isinstance(paths, str | os.PathLike) else paths


def _lrclib() -> "Lrclib":
    from lmer_engine.library.lrclib import configured_lrclib

    if lrclib := configured_lrclib():
        return lrclib
    raise LmerError("LMER_LRCLIB_URL is empty, which turns LRCLIB off. Unset it, or drop --fetch.")


def _count_songs(sql: sqlite3.Connection) -> int:
    return int(sql.execute("SELECT count(*) FROM outcomes WHERE problem IS NULL").fetchone()[0])
