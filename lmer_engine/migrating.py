"""Numbered SQL files, which bring an SQLite database up to date."""

from collections.abc import Sequence
from pathlib import Path

from lmer_engine.errors import LmerError


def pending_scripts(path: Path, version: int, migrations: Sequence[Path]) -> list[str]:
    """What to run on a database whose ``user_version`` is given. Each is one transaction."""
    if version > len(migrations):
        raise LmerError(
            f"{path} was written by a newer release (format {version}; this one knows up to "
            f"{len(migrations)}), so it is left untouched: upgrade lmer."
        )
    return [
        f"BEGIN IMMEDIATE; {script.read_text(encoding='utf-8')}\n"
        f"PRAGMA user_version = {number}; COMMIT;"
        for number, script in enumerate(migrations[version:], start=version + 1)
    ]
