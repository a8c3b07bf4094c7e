import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store import database, open_store
from lmer_engine import LmerError, sqlite_files, storing
from lmer_engine.library.store import SONGS
from lmer_engine.paths import data_dir

FILL = """WITH numbers(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers LIMIT 100)
    SELECT n || hex(zeroblob(30000)) FROM numbers"""


@pytest.fixture(autouse=True)
def _impatient(monkeypatch):
    for module in (sqlite_files, storing):
        monkeypatch.setattr(module, "PATIENCE", 0)


def test_a_writer_with_more_than_its_cache_holds_does_not_stop_a_reader():
    with SONGS.transaction() as sql:
        sql.execute(f"INSERT INTO hidden {FILL}")
        assert SONGS.read("SELECT count(*) FROM hidden")[0][0] == 0
    assert SONGS.read("SELECT count(*) FROM hidden")[0][0] == 100


@pytest.mark.parametrize("name", ["state", "Zoë's #1 100%? mix"])
def test_its_files_are_private_whatever_the_folder_is_called(tmp_path, monkeypatch, name):
    monkeypatch.setenv("LMER_DATA_DIR", str(tmp_path / name))
    with SONGS.transaction() as sql:
        sql.execute("INSERT INTO hidden VALUES ('a')")
    assert len(SONGS.read("SELECT * FROM hidden")) == 1
    assert {path.stat().st_mode & 0o777 for path in data_dir().iterdir()} == {0o600}
    assert data_dir().stat().st_mode & 0o777 == 0o700


def test_a_full_disk_and_a_lock_each_get_their_own_advice():
    with pytest.raises(LmerError, match="disk is full"), SONGS.transaction() as sql:
        sql.executescript(f"PRAGMA max_page_count = 20; INSERT INTO hidden {FILL}")
    with closing(sqlite3.connect(SONGS.path)) as other:
        other.execute("BEGIN EXCLUSIVE")
        with pytest.raises(LmerError, match="locked by another program"):
            SONGS.read("SELECT 1")


def test_a_broken_constraint_is_not_called_damage():
    with pytest.raises(sqlite3.IntegrityError), SONGS.transaction() as sql:
        sql.execute("INSERT INTO hidden VALUES ('a'), ('a')")


async def test_the_bots_writers_do_not_wait_in_line_for_ever(monkeypatch):
    monkeypatch.setattr(database, "_SECONDS_IN_LINE", 0.01)
    async with open_store(data_dir()) as store:
        async with store.database.transaction():
            with pytest.raises(TimeoutError):
                await asyncio.create_task(store.database.remember("a", "1"))
        await store.database.remember("a", "2")
        assert await store.database.recall("a") == "2"
