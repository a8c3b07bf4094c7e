"""Runs folds in parallel and keeps each on disk, so that a stopped study resumes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

import joblib

from lmer_engine.progress import Track, quietly
from lmer_engine.study import fitting

Outcome = TypeVar("Outcome")


@dataclass(frozen=True)
class Runner:
    cache: Path | None = None
    jobs: int = 1
    track: Track = quietly

    def run(self, calls: Sequence["partial[Outcome]"], description: str) -> list[Outcome]:
        """Each call's result, in order. Calls take numbers only: no lyric reaches the cache."""
        # joblib notices a change to the cached function, but not to what that function calls.
        code = joblib.hash([p.read_bytes() for p in sorted(Path(*fitting.__path__).glob("*.py"))])
        memory = joblib.Memory(self.cache and self.cache / code, verbose=0)
        outcomes = joblib.Parallel(self.jobs, return_as="generator")(
            joblib.delayed(memory.cache(call.func))(*call.args) for call in calls
        )
        return [
            outcome for _, outcome in zip(self.track(calls, description), outcomes, strict=True)
        ]
