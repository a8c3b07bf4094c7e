"""Fitted models are stored as plain arrays, which load under any version of scikit-learn."""

from dataclasses import dataclass, fields
from io import BytesIO
from pathlib import Path
from typing import Self

import numpy as np

from lmer_engine.model_files import reading_model


@dataclass(frozen=True)
class Arrays:
    """A dataclass of arrays, kept as one ``.npz`` file."""

    @classmethod
    def load(cls, path: Path) -> Self:
        with reading_model(path):
            return cls.from_bytes(path.read_bytes())

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        with np.load(BytesIO(content)) as stored:
            return cls(**{field.name: stored[field.name] for field in fields(cls)})

    def save(self, path: Path) -> None:
        path.write_bytes(self.to_bytes())

    def to_bytes(self) -> bytes:
        file = BytesIO()
        np.savez_compressed(
            file, **{field.name: getattr(self, field.name) for field in fields(self)}
        )
        return file.getvalue()
