"""The files that a feature vector depends on. Naming them loads nothing."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from zipfile import BadZipFile

from lmer_engine.errors import LmerError

ENCODER_FILE = Path("encoder.onnx")
TOKENIZER_FILE = Path("tokenizer.json")
NGRAMS_FILE = Path("ngrams.npz")
WORDS_FILE = Path("lexicon/words.tsv")
GAZETTEERS_FILE = Path("lexicon/gazetteers.tsv")


@contextmanager
def reading_model(path: Path) -> Iterator[Path]:
    """Turn whatever goes wrong while a model file is read into advice."""
    try:
        yield path
    except (OSError, EOFError, ValueError, KeyError, zlib.error, BadZipFile) as error:
        raise LmerError(
            f"The model file {path} is missing or damaged. Reinstall lmer, or run `lmer train`."
        ) from error
