"""Keyed hashes, which stand in for users, servers and lyrics.

The key has its own file, so a copy of the database alone cannot be matched to anyone.
"""

import hmac
import os
import secrets
from pathlib import Path
from tempfile import NamedTemporaryFile

from bot.store.database import Database
from lmer_engine import LmerError


class Hasher:
    def __init__(self, key: bytes) -> None:
        self._key = key

    def __call__(self, kind: str, value: object) -> str:
        return hmac.digest(self._key, f"{kind}:{value}".encode(), "sha256")[:16].hex()


async def load_hasher(path: Path, database: Database) -> Hasher:
    """Refuses a lost or swapped key, with which nobody could find or delete their votes."""
    expected = await database.recall("key_check")
    hasher = Hasher(_read_key(path, create=expected is None))
    check = hasher("check", "")
    if expected not in {None, check}:
        raise LmerError(
            f"{path} is missing or is not the key of the database beside it: restore it from a "
            "backup, or move the database away to start afresh."
        )
    # Written at every start, which also proves that the database can be written to.
    await database.remember("key_check", check)
    return hasher


def _read_key(path: Path, *, create: bool) -> bytes:
    if create and not path.exists():
        # A temporary file is readable by its owner only, and a crash leaves no half of a key.
        with NamedTemporaryFile(dir=path.parent, delete=False, buffering=0) as file:
            file.write(secrets.token_hex(32).encode())
            os.fsync(file.fileno())
        Path(file.name).replace(path)
    return path.read_bytes().strip() if path.exists() else b""
