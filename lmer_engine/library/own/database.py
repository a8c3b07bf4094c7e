"""The library's file."""

import os
from pathlib import Path

from lmer_engine.storing import DataFile, migrations_in

LIBRARY = DataFile("library.sqlite3", migrations_in(Path(__file__).with_name("migrations")))


def path_from(stored: bytes) -> Path:
    return Path(os.fsdecode(stored))
