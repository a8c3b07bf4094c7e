"""The list of a model's files, which names its version and shows whether it is whole."""

import zlib
from collections.abc import Iterable
from pathlib import Path

from pydantic import BaseModel

from lmer_engine.model_files import (
    ENCODER_FILE,
    GAZETTEERS_FILE,
    NGRAMS_FILE,
    TOKENIZER_FILE,
    WORDS_FILE,
    reading_model,
)

MANIFEST_FILE = Path("manifest.json")

# Raise this when a change to the code alters what a feature vector holds.
VECTOR_LAYOUT = 1
_FROZEN_FILES = (ENCODER_FILE, TOKENIZER_FILE, NGRAMS_FILE, WORDS_FILE, GAZETTEERS_FILE)


class Manifest(BaseModel):
    checksums: dict[str, int]

    @classmethod
    def write(cls, models_dir: Path, fitted_files: Iterable[Path]) -> None:
        names = sorted(file.as_posix() for file in (*_FROZEN_FILES, *fitted_files))
        manifest = cls(checksums={name: _checksum(models_dir / name) for name in names})
        (models_dir / MANIFEST_FILE).write_text(manifest.model_dump_json(indent=2) + "\n")

    @classmethod
    def verified(cls, models_dir: Path) -> "Manifest":
        """A flipped byte in the weights would load, and give wrong readings without a sign."""
        with reading_model(models_dir / MANIFEST_FILE) as path:
            manifest = cls.model_validate_json(path.read_bytes())
        for name, checksum in manifest.checksums.items():
            with reading_model(models_dir / name) as path:
                if _checksum(path) != checksum:
                    raise ValueError("wrong checksum")
        return manifest

    @property
    def version(self) -> str:
        return f"lmer-{self._digest(self.checksums)}"

    @property
    def vector_version(self) -> str:
        """Vectors of one version can be read by any heads fitted on that version."""
        return f"{VECTOR_LAYOUT}-{self._digest(file.as_posix() for file in _FROZEN_FILES)}"

    def _digest(self, names: Iterable[str]) -> str:
        return f"{zlib.crc32(str([self.checksums[name] for name in names]).encode()):08x}"


def _checksum(path: Path) -> int:
    return zlib.crc32(path.read_bytes())
