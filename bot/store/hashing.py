"""Keyed hashes, which stand in for users, servers and lyrics.

The key has its own file, so a copy of the database alone cannot be matched to anyone.
"""

import hmac
import os
import secrets
from pathlib import Path
from tempfile import NamedTemporaryFile

from bot.store.database import Database
from lmer_engine.sqlite_files import StorageError, flush, storage_faults

KEY_CHECK = "key_check"


class WrongKeyError(StorageError):
    pass


class Hasher:
    def __init__(self, key: bytes) -> None:
        self._key = key

    def __call__(self, kind: str, value: object) -> str:
        return hmac.digest(self._key, f"{kind}:{value}".encode(), "sha256")[:16].hex()

    @property
    def check(self) -> str:
        """What a database keeps to know its key by."""
        return self("check", "")


async def load_hasher(path: Path, database: Database) -> Hasher:
    with storage_faults(database.path.name):
        # In one transaction, or shards that start together could each make a key.
        async with database.transaction() as sql:
            expected = await database.recall(KEY_CHECK)
            if expected is None:
                _make_key(path)
            hasher = matching_hasher(path, expected)
            # Written at every start, which also proves that the database can be written to.
            await sql.execute("REPLACE INTO meta VALUES (?, ?)", (KEY_CHECK, hasher.check))
    return hasher


def matching_hasher(path: Path, expected: str | None) -> Hasher:
    """Refuses a lost or swapped key, with which nobody could find or delete their votes."""
    with storage_faults(path.name):
        hasher = Hasher(path.read_bytes().strip() if path.exists() else b"")
    if expected not in {None, hasher.check}:
        raise WrongKeyError(
            f"{path.name} is missing or is not the key of the database beside it: restore it from "
            "a backup, or move the database out of the data folder to start afresh."
        )
    return hasher


def _make_key(path: Path) -> None:
    with storage_faults(path.name):
        if path.exists():
            return
        # A temporary file is readable by its owner only, and a crash leaves no half of a key.
        with NamedTemporaryFile(dir=path.parent, delete=False, buffering=0) as file:
            file.write(secrets.token_hex(32).encode())
            os.fsync(file.fileno())
        Path(file.name).replace(path)
        flush(path.parent)
