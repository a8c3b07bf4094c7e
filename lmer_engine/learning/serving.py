"""The heads and the tally that hold now. They follow the store, whichever process changes it."""

from functools import cached_property, lru_cache
from pathlib import Path

from lmer_engine.errors import LmerError
from lmer_engine.learning.reference import REFERENCE_FILE, Reference
from lmer_engine.learning.store import LearntStore, State, Tally
from lmer_engine.model.heads import HEADS_FILE, Heads, NamedHeads
from lmer_engine.model.manifest import Manifest
from lmer_engine.paths import SHIPPED_MODELS


class Serving:
    def __init__(self, models_dir: Path = SHIPPED_MODELS, *, learnt: bool = True) -> None:
        manifest = Manifest.verified(models_dir)
        version, self.vector_version = manifest.version, manifest.vector_version
        self.models_dir = models_dir
        self.store = LearntStore(version)
        self.shipped = NamedHeads(version, Heads.load(models_dir / HEADS_FILE))
        self._learnt = learnt
        self._last_state: State | None = None
        self._heads_of = lru_cache(1)(
            lambda number, _made_at: NamedHeads(
                f"{version}+{number}", self.store.heads(number), self.shipped.heads
            )
        )
        self._tally_at = lru_cache(1)(
            lambda revision: self.store.tally() if revision else Tally({})
        )

    @property
    def heads(self) -> NamedHeads:
        """The same object until another version serves."""
        state = self._state()
        return self._heads_of(state.serving, state.made_at) if state.serving else self.shipped

    @property
    def tally(self) -> Tally:
        """The same object until the next tally."""
        return self._tally_at(self._state().tally)

    @cached_property
    def reference(self) -> Reference:
        return Reference.load(self.models_dir / REFERENCE_FILE)

    def _state(self) -> State:
        try:
            self._last_state = self.store.state() if self._learnt else State()
        except LmerError:
            # A locked file or a full disk is no reason to stop reading with the model in hand.
            if self._last_state is None:
                raise
        return self._last_state
