import os
import re
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

import lmer_engine
from bot.operating.contents import FORMATS, checked_format
from bot.store import ServerChoices, open_store
from lmer_engine import LmerError, migrating
from lmer_engine.library.store import SONGS, SongStore
from lmer_engine.paths import data_dir
from lmer_engine.storing import DataFile
from tests.operating.formats import ANA, BEN, DUMPS, SERVER, database_of, unpack


async def use(name):
    if name == "bot.sqlite3":
        async with open_store(data_dir()):
            return
    file = DataFile(name, FORMATS[name])
    file.read("SELECT 1")
    with file.transaction():
        pass


def tables_of(path):
    with closing(sqlite3.connect(path)) as sql:
        sql.row_factory = sqlite3.Row
        names = sql.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        return {name: list(map(dict, sql.execute(f"SELECT * FROM {name}"))) for (name,) in names}


def extended(tmp_path, script):
    (tmp_path / "next.sql").write_text(script)
    return DataFile(SONGS.name, [*SONGS.migrations, tmp_path / "next.sql"])


@pytest.mark.parametrize("dump", DUMPS)
async def test_every_released_format_opens_whole_and_is_copied_first(dump):
    path = unpack(data_dir(), dump) / database_of(dump)
    before, version = tables_of(path), checked_format(path)
    await use(path.name)

    assert checked_format(path) == len(FORMATS[path.name])
    after = tables_of(path)
    for table, rows in before.items():
        for row in rows:
            assert any(row.items() <= kept.items() for kept in after[table]), table
    copies = list(data_dir().glob("copies/*"))
    if version == len(FORMATS[path.name]):
        assert copies == []
    else:
        assert [copy.name for copy in copies] == [f"{path.stem}.format-{version}.sqlite3"]
        assert tables_of(copies[0]) == before
        assert {one.stat().st_mode & 0o777 for one in (path, *copies)} == {0o600}


def test_the_present_formats_have_dumps():
    """If not, run ``python -m tests.operating.formats``."""
    present = {f"{Path(name).stem}.{len(steps)}.sql" for name, steps in FORMATS.items()}
    assert present - set(DUMPS) == set()


async def test_the_first_releases_votes_and_songs_mean_what_they_did(folder):
    async with open_store(folder) as store:
        votes = await store.votes_of(ANA) + await store.votes_of(BEN)
        assert [(v.quadrant, v.valence, v.shown, v.voted_at.day, v.song) for v in votes] == [
            ("Q3", -3, "Q3", 1, None),
            ("Q4", None, "Q3", 2, "Orla Quenby - Skerry Crossing"),
            ("Q2", None, None, 3, None),
        ]
        assert await store.choices_of(SERVER) == ServerChoices(explicit="nowhere", private=True)
        voted_on = (await store.opinions_of(ANA))[1].vector
    songs = SongStore()
    assert [(song.title, song.state) for song in songs.listing()] == [
        ("Skerry Crossing", "approved"),
        ("Zoë's Wardrobe", "waiting"),
    ]
    [entry] = songs.entries("approved", voted_on.version)
    assert tuple(entry.vector.tolist()) == voted_on.values


def test_doctor_and_restore_know_every_database():
    sources = (path.read_text("utf-8") for path in Path(lmer_engine.__file__).parent.rglob("*.py"))
    names = {name for source in sources for name in re.findall(r'"(\w+\.sqlite3)"', source)}
    assert names == set(FORMATS)


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("was_killed", [False, True])
async def test_a_newer_database_is_refused_untouched(name, was_killed, query, leave_log, contents):
    await use(name)
    (leave_log if was_killed else query)(data_dir() / name, "PRAGMA user_version = 99")
    before = contents(data_dir())
    with pytest.raises(LmerError, match=f"^{name} was written by a newer release"):
        await use(name)
    assert contents(data_dir()) == before


def test_a_failure_undoes_every_step(folder, tmp_path):
    before = SONGS.path.read_bytes()
    with pytest.raises(LmerError, match="nonsense"):
        extended(tmp_path, "DELETE FROM songs; nonsense;").read("SELECT 1")
    assert SONGS.path.read_bytes() == before


def test_nothing_is_migrated_if_it_cannot_be_copied(folder):
    (folder / "copies").write_text("in the way")
    with pytest.raises(LmerError, match=r"songs\.sqlite3") as error:
        SongStore().listing()
    assert str(folder) not in str(error.value)
    assert checked_format(SONGS.path) == 1


def test_racing_readers_migrate_once(folder, tmp_path):
    file = extended(tmp_path, "-- a; comment\nUPDATE songs SET title = title || ';'; -- the end")
    with ThreadPoolExecutor(8) as threads:
        titles = threads.map(lambda _: file.read("SELECT min(title) FROM songs")[0][0], range(8))
    assert set(titles) == {"Skerry Crossing;"}


def test_a_new_database_needs_no_copy(tmp_path):
    migrating.migrate(tmp_path / "new" / SONGS.name, SONGS.migrations)
    assert [path.name for path in (tmp_path / "new").iterdir()] == [SONGS.name]


async def test_a_deletion_reaches_the_copy(folder, contents):
    async with open_store(folder) as store:
        voter = store.voter(BEN).encode()
        assert voter in contents(folder)["copies/bot.format-1.sqlite3"]
        await store.forget(BEN)
        await store.tidy()
    assert voter not in b"".join(contents(folder).values())


async def test_copies_and_backups_expire_and_other_files_do_not(folder):
    ages = {"copies/a": 8, "backups/lmer-a.zip": 31, "lmer-unfinished-a": 2}
    kept = {"copies/b": 6, "backups/lmer-b.zip": 29, "lmer-unfinished-b": 0, "backups/mine.zip": 99}
    for name, days in (ages | kept).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).touch()
        os.utime(folder / name, (time.time() - days * 86400,) * 2)
    async with open_store(folder) as store:
        await store.tidy()
    assert {name for name in ages | kept if (folder / name).exists()} == set(kept)
