import asyncio
import errno
import io
import itertools
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

from bot.operating.backups import back_up
from bot.operating.restoring import restore
from bot.store import Vote, open_store
from lmer_engine import LmerError
from lmer_engine.learning.store import MODELS
from lmer_engine.library.store import SONGS, SongStore
from tests.operating.formats import ANA, BEN, unpack

LMER_BOT = [sys.executable, "-c", "from bot.cli import main; main()"]
VOTES = "SELECT count(*) FROM votes"


@pytest.fixture
def backup(folder, tmp_path):
    return back_up(folder, tmp_path / "saved.zip")


def members_of(backup):
    with ZipFile(backup) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(members):
    with ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return stream


def test_a_backup_is_one_private_file_of_every_database(folder, lmer_bot, query):
    query(folder / "later.sqlite3", "CREATE TABLE anything (a)")
    (folder / "logins.txt").write_text("1")
    first, second = (Path(lmer_bot("backup").stdout.strip()) for _ in range(2))
    assert sorted((folder / "backups").iterdir()) == [first, second]
    assert first.stat().st_mode & 0o777 == 0o600
    assert set(members_of(first)) == {"bot.key", "bot.sqlite3", "later.sqlite3", "songs.sqlite3"}


async def test_a_backup_among_writes_has_every_vote_confirmed_before_it(folder, tmp_path, query):
    async with open_store(folder) as store:
        vote = Vote(lyric=(await store.votes_of(BEN))[0].lyric, quadrant="Q1", shown=None)
        for user in range(1000, 1020):
            await store.cast(vote, user, None)
        saving = asyncio.create_task(asyncio.to_thread(back_up, folder, tmp_path))
        users = itertools.count(2000)
        while not saving.done():
            assert await store.cast(vote, next(users), None)
    assert restore(tmp_path / "new", io.BytesIO(saving.result().read_bytes())) is None
    assert query(tmp_path / "new" / "bot.sqlite3", VOTES)[0][0] >= 23
    async with open_store(tmp_path / "new") as store:
        assert len(await store.votes_of(1019)) == 1


def test_a_backup_goes_through_pipes(folder, tmp_path, query):
    saved = subprocess.run([*LMER_BOT, "backup", "-"], capture_output=True, check=True)
    elsewhere = os.environ | {"LMER_DATA_DIR": str(tmp_path / "new")}
    subprocess.run([*LMER_BOT, "restore", "-"], input=saved.stdout, env=elsewhere, check=True)
    assert query(tmp_path / "new" / "bot.sqlite3", VOTES) == [(3,)]


def said_with_room_for(size, *words):
    resource = pytest.importorskip("resource")
    return subprocess.run(
        [*LMER_BOT, *words],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        check=False,
    ).stdout


def test_no_room_for_a_backup_is_not_blamed_on_the_data(folder, tmp_path, contents):
    before = contents(tmp_path)
    assert said_with_room_for(40_000, "backup", tmp_path).startswith(
        b"The backup cannot be written"
    )
    assert contents(tmp_path) == before


def test_no_room_to_open_a_database_is_called_a_full_disk(folder, query):
    query(folder / "bot.sqlite3", "PRAGMA journal_mode = WAL")
    assert b"the disk is full" in said_with_room_for(10_000, "doctor", "--offline")


def test_a_refused_backup_leaves_nothing_behind(folder, backup, tmp_path, contents, monkeypatch):
    def refusal(source, target):
        before = contents(tmp_path)
        with pytest.raises(LmerError) as error:
            back_up(source, target)
        assert contents(tmp_path) == before
        return str(error.value)

    def fill_disk(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    assert "exists already" in refusal(folder, backup)
    assert "exists already" in refusal(folder, folder / "bot.sqlite3")
    assert "no folder" in refusal(folder, tmp_path / "unplugged" / "a.zip")
    assert "no folder" in refusal(folder, f"{tmp_path}/unplugged/")
    assert "nothing to back up" in refusal(tmp_path / "unused", None)
    monkeypatch.setattr(ZipFile, "write", fill_disk)
    assert "No space" in refusal(folder, tmp_path)
    (folder / "bot.key").unlink()
    assert "bot.key is missing" in refusal(folder, tmp_path)
    SONGS.path.write_text("junk" * 99)
    assert "songs.sqlite3 in the data folder is damaged" in refusal(folder, tmp_path)


async def test_restore_keeps_what_it_replaces_with_its_log(
    folder, backup, lmer_bot, query, leave_log
):
    leave_log(folder / "bot.sqlite3", "DELETE FROM votes WHERE shown NOT NULL")
    SONGS.path.write_text("junk" * 99)
    query(folder / "later.sqlite3", "CREATE TABLE anything (a)")
    said = lmer_bot("restore", backup).stdout

    [kept] = (folder / "copies").iterdir()
    assert str(kept) in said
    assert query(kept / "bot.sqlite3", VOTES) == [(1,)]
    assert (kept / "later.sqlite3").exists()
    restored = [path for path in folder.iterdir() if path.is_file()]
    assert {path.name for path in restored} == {*members_of(backup), "in-use.lock"}
    assert {path.stat().st_mode & 0o777 for path in restored} == {0o600}
    assert len(SongStore().listing()) == 2
    async with open_store(folder) as store:
        assert len(await store.votes_of(ANA)) == 2


async def test_restore_is_refused_while_the_folder_is_in_use(folder, backup, lmer_bot):
    async with open_store(folder):
        other = await asyncio.create_subprocess_exec(
            *LMER_BOT, "restore", backup, stderr=subprocess.PIPE
        )
        assert b"stop it and try again" in (await other.communicate())[1]
        assert other.returncode == 1
    with SONGS.transaction(), pytest.raises(LmerError, match="stop it"):
        lmer_bot("restore", backup)
    assert lmer_bot("restore", backup).exit_code == 0


def with_format(database, version):
    return database[:60] + version.to_bytes(4) + database[64:]


@pytest.mark.parametrize(
    ("name", "change", "advice"),
    [
        ("bot.key", lambda _: b"another key", "lacks the key"),
        ("bot.key", None, "lacks the key"),
        ("bot.sqlite3", None, "would remove the votes"),
        ("bot.sqlite3", lambda _: b"", "an empty one"),
        ("bot.sqlite3", lambda old: old[:9000], "bad bot.sqlite3"),
        ("bot.sqlite3", lambda old: old.replace(b"Q4", b"Q9", 1), "bad bot.sqlite3"),
        ("bot.sqlite3", lambda old: old.replace(b"explicit TEXT", b"implicit TEXT"), "bad bot"),
        ("bot.sqlite3", lambda old: with_format(old, 2), "its tables"),
        ("bot.sqlite3", lambda old: with_format(old, 0), "its tables"),
        ("bot.sqlite3", lambda old: with_format(old, 99), "newer release"),
        ("songs.sqlite3", lambda old: with_format(old, 99), "newer release"),
        *[
            (name, lambda _: b"", "does not write")
            for name in ("../out.sqlite3", "in/a.sqlite3", "bot.sqlite3-wal", "BOT.sqlite3")
        ],
    ],
)
def test_a_bad_backup_changes_nothing(folder, backup, tmp_path, contents, name, change, advice):
    members = members_of(backup)
    old = members.pop(name, None)
    before = contents(tmp_path)
    with pytest.raises(LmerError, match=advice):
        restore(folder, zipped(members | ({name: change(old)} if change else {})))
    assert contents(tmp_path) == before


def test_another_programs_database_is_no_backup(backup, tmp_path):
    with pytest.raises(LmerError, match="none of lmer's databases"):
        restore(tmp_path / "new", zipped({"notes.sqlite3": members_of(backup)["songs.sqlite3"]}))


def test_a_cut_or_garbled_archive_is_refused_or_restores_whole(folder, backup, contents):
    whole, rng = backup.read_bytes(), random.Random(0)
    # Mostly in the list of members at the end, which has no checksum.
    places = [*range(len(whole) - 240, len(whole)), *rng.sample(range(len(whole)), 20)]
    garbled = [whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :] for at in places]
    for content in [b"", whole[:-30], whole[30:], zipped({}).getvalue(), *garbled]:
        before = contents(folder)
        backup.with_name("bad.zip").write_bytes(content)
        try:
            with backup.with_name("bad.zip").open("rb") as file:
                shutil.rmtree(restore(folder, file))
        except LmerError as error:
            assert str(error).startswith("The backup")  # noqa: PT017
            assert contents(folder) == before
        else:
            assert contents(folder) == members_of(backup)


class Killed(BaseException):
    pass


async def test_a_restore_stopped_at_any_step_can_be_run_again(
    backup, tmp_path, monkeypatch, query, leave_log
):
    def stopping(move, steps_left):
        def moved(*paths):
            if not next(steps_left):
                raise Killed
            return move(*paths)

        return moved

    for step in itertools.count():
        folder = unpack(tmp_path / str(step), "bot.1.sql", "songs.1.sql")
        leave_log(folder / "bot.sqlite3", "DELETE FROM votes WHERE shown NOT NULL")
        with monkeypatch.context() as patch:
            steps_left = itertools.count(step, -1)
            for name in ("rename", "replace"):
                patch.setattr(Path, name, stopping(getattr(Path, name), steps_left))
            try:
                restore(folder, io.BytesIO(backup.read_bytes()))
                break
            except Killed:
                pass
        with pytest.raises(LmerError, match="run `lmer-bot restore` again"):
            async with open_store(folder):
                pass
        kept = restore(folder, io.BytesIO(backup.read_bytes()))
        assert [query(one / "bot.sqlite3", VOTES) for one in (folder, kept)] == [[(3,)], [(1,)]]
    assert step == 9


@pytest.mark.skipif(os.name != "posix" or os.geteuid(), reason="needs root")
def test_root_is_kept_from_leaving_files_that_the_bot_cannot_open(folder, backup, lmer_bot):
    os.chown(folder / "bot.sqlite3", 10001, 10001)
    for command in (["backup"], ["restore", backup]):
        with pytest.raises(LmerError, match="sudo -u '#10001'"):
            lmer_bot(*command)
    with pytest.raises(LmerError, match="sudo -u '#10001'"), MODELS.transaction():
        pass
    assert not MODELS.path.exists()
