"""Fitted models are stored as plain arrays, which load under any version of scikit-learn."""

from dataclasses import dataclass, fields
from pathlib import Path
from typing import Self

import numpy as np

from lmer_engine.features.lexicon import reading_model


@dataclass(frozen=True)
class Arrays:
    """A dataclass of arrays, kept as one ``.npz`` file."""

    @classmethod
    def load(cls, path: Path) -> Self:
        with reading_model(path), path.open("rb") as file, np.load(file) as stored:
            return cls(**{field.name: stored[field.name] for field in fields(cls)})

    def save(self, path: Path) -> None:
        np.savez_compressed(
            path, **{field.name: getattr(self, field.name) for field in fields(self)}
        )
