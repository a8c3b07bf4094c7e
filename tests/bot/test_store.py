import asyncio
import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest

from bot.store import Vote, open_store
from bot.store.votes import DATABASE_FILE, KEY_FILE
from lmer_engine import LmerError, Opinion
from lmer_engine.data_folder import COPIES


@pytest.fixture
async def folder(tmp_path):
    """A data folder that has been used once."""
    async with open_store(tmp_path / "data"):
        return tmp_path / "data"


async def refusal(folder):
    with pytest.raises(LmerError) as error:
        async with open_store(folder):
            pass
    return str(error.value)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def query(folder, sql):
    with closing(sqlite3.connect(folder / DATABASE_FILE)) as database:
        return database.execute(sql).fetchall()


def test_the_database_uses_wal_and_only_its_owner_can_read_it(folder):
    assert query(folder, "PRAGMA journal_mode") == [("wal",)]
    assert {path.stat().st_mode & 0o777 for path in folder.iterdir()} == {0o600}


async def test_a_database_from_a_newer_release_is_refused_untouched(folder):
    query(folder, "PRAGMA user_version = 999")
    before = contents(folder)
    assert "newer release" in await refusal(folder)
    assert contents(folder) == before


async def test_a_damaged_database_is_refused_untouched(folder):
    (folder / DATABASE_FILE).write_bytes(b"not a database" * 100)
    before = contents(folder)
    assert "is damaged" in await refusal(folder)
    assert contents(folder) == before


async def test_a_lost_key_is_not_silently_replaced(folder):
    (folder / KEY_FILE).unlink()
    assert "restore it" in await refusal(folder)
    assert not (folder / KEY_FILE).exists()


async def test_a_failed_migration_changes_nothing(folder, tmp_path, monkeypatch):
    from bot.store import database

    broken = tmp_path / "9999_broken.sql"
    broken.write_text("DROP TABLE votes; nonsense;")
    monkeypatch.setattr(database, "MIGRATIONS", [*database.MIGRATIONS, broken])
    await refusal(folder)
    assert query(folder, "SELECT count(*) FROM votes") == [(0,)]
    assert query(folder, "PRAGMA user_version") == [(len(database.MIGRATIONS) - 1,)]


async def test_deleting_from_a_busy_database_leaves_no_trace(folder, engine, ferry):
    examination = engine.examine(ferry)
    async with open_store(folder) as store:
        lyrics = [
            await store.keep_paste(
                examination.model_copy(update={"fingerprint": str(number)}), timedelta(days=1)
            )
            for number in range(10)
        ]
        votes = [Vote(lyric=lyric, quadrant="Q1", shown=None) for lyric in lyrics]
        users = range(1, 41)
        await asyncio.gather(*(store.cast(vote, user, 7) for vote in votes for user in users))
        voters = query(folder, "SELECT DISTINCT voter FROM votes")
        assert [await store.forget(user) for user in users[::2]] == [10] * 20

        assert query(folder, "PRAGMA freelist_count") != [(0,)]
        await store.tidy()
        assert query(folder, "PRAGMA freelist_count") == [(0,)]

        gone = set(voters) - set(query(folder, "SELECT voter FROM votes"))
        assert len(gone) == 20
        on_disk = b"".join(contents(folder).values())
        assert [voter for (voter,) in gone if voter.encode() in on_disk] == []


async def test_opinions_give_back_the_vectors_that_were_voted_on(folder, engine, ferry):
    song, examination = engine.song("Beatles - Yesterday"), engine.examine(ferry)
    async with open_store(folder) as store:
        await store.keep_song(song, engine.song_vector(song.id))
        paste = await store.keep_paste(examination, timedelta(days=1))
        blind = Vote(lyric=f"song-{song.id}", quadrant="Q4", moods=["calm", "sad"], shown=None)
        await store.cast(blind, 1, None)
        await store.cast(Vote(lyric=paste, quadrant="Q3", valence=-2, shown="Q2"), 1, None)
        opinions = {one.song_id: one for one in await store.opinions_of(1)}
        assert opinions[song.id].vector == engine.song_vector(song.id)
        assert opinions[None] == Opinion(
            vector=examination.vector, quadrant="Q3", valence=-2, shown="Q2"
        )
        assert query(folder, "SELECT moods FROM votes ORDER BY rowid") == [("calm sad",), (None,)]
        assert await store.opinions_of(2) == []

        await store.database.remember("learn_from_pastes", "0")
        assert [one.song_id for one in await store.opinions_of(1)] == [song.id]


def test_a_vote_takes_only_known_moods():
    with pytest.raises(ValueError, match="peckish"):
        Vote(lyric="", quadrant="Q1", moods=["peckish"], shown=None)


async def test_learning_is_told_only_when_the_votes_that_count_change(folder, engine, ferry):
    async with open_store(folder) as store:

        async def tells(change):
            before = await store.database.recall("last_forgotten")
            await change
            return await store.database.recall("last_forgotten") != before

        paste = await store.keep_paste(engine.examine(ferry), timedelta(days=1))
        await store.cast(Vote(lyric=paste, quadrant="Q1", shown=None), 1, None)
        assert not await tells(store.block(2))
        assert await tells(store.block(1))
        assert not await tells(store.block(1))
        assert await tells(store.blocks.remove(store.voter(1)))
        await store.block(1)
        assert not await tells(store.forget(1))


async def test_deleting_reaches_the_automatic_copies_and_disturbs_learning_only_for_votes(folder):
    copy = folder / COPIES / DATABASE_FILE
    copy.parent.mkdir()
    copy.touch()
    async with open_store(folder) as store:
        await store.forget(1)
        assert copy.exists()
        await store.reports.add(1, "Wrong.", None, None)
        await store.forget(1)
        assert not copy.exists()
        assert await store.database.recall("last_forgotten") is None
