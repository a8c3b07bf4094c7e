import asyncio
import json
import os
import sys
from datetime import timedelta

import pytest
from discord.utils import utcnow

from bot import learning
from bot.learning import Learning, run_child
from bot.settings import Settings
from bot.store import Vote, open_store
from lmer_engine.paths import data_dir

PYTHON = (sys.executable, "-S", "-c")


class Rig:
    """The real store and schedule, with a clock to set and a small program in place of `lmer`."""

    def __init__(self, store, monkeypatch, log):
        self.store, self.monkeypatch, self.log = store, monkeypatch, log
        self.now = utcnow()
        monkeypatch.setattr(learning, "utcnow", lambda: self.now)
        self.ends_with("pass")
        self.restart()

    def ends_with(self, code):
        noting = (
            f"import os, sys; print(sys.argv[1], file=open({str(self.log)!r}, 'a'), flush=True)"
        )
        self.monkeypatch.setattr(learning, "LMER", (*PYTHON, f"{noting}; {code}"))

    def restart(self, **settings):
        self.learning = Learning(Settings(**settings), self.store)

    async def run_after(self, **wait):
        """The commands that the schedule starts once this long has passed."""
        self.now += timedelta(**wait)
        self.log.write_text("")
        await self.learning.retrain_if_due()
        await self.learning.tally_if_changed()
        return self.log.read_text().split()


@pytest.fixture
async def rig(monkeypatch, tmp_path):
    async with open_store(data_dir()) as store:
        yield Rig(store, monkeypatch, tmp_path / "started")


@pytest.fixture
def vote(rig, engine):
    async def cast(user_id):
        song = engine.song("Beatles - Yesterday")
        await rig.store.keep_song(song, engine.song_vector(song.id))
        await rig.store.cast(Vote(lyric=f"song-{song.id}", quadrant="Q3", shown=None), user_id, 1)

    return cast


async def test_a_tally_follows_each_change_of_the_votes_and_nothing_else(rig, vote):
    assert await rig.run_after(minutes=1) == []
    for change, user_id in [(vote, 1), (vote, 2), (rig.store.block, 1), (rig.store.forget, 2)]:
        await change(user_id)
        rig.restart()
        assert await rig.run_after(minutes=1) == ["feedback"]
        assert await rig.run_after(minutes=1) == []


async def test_retraining_keeps_its_clock_across_restarts(rig):
    assert await rig.run_after(hours=0) == await rig.run_after(hours=23) == []
    rig.restart()
    assert await rig.run_after(hours=1) == ["retrain"]
    rig.restart()
    assert await rig.run_after(hours=23) == []
    assert await rig.run_after(days=-400) == []
    assert await rig.run_after(hours=24) == ["retrain"]
    rig.restart(retrain_hours=0)
    assert await rig.run_after(days=999) == []


@pytest.mark.parametrize(
    ("failure", "logged"),
    [
        ("sys.exit('No room.')", "No room."),
        ("os.kill(os.getpid(), 9)", "status -9"),
        ("import time; time.sleep(60)", "was stopped"),
    ],
)
async def test_a_failed_child_is_logged_and_retried_later(rig, vote, caplog, failure, logged):
    await rig.run_after(hours=0)
    await vote(1)
    with pytest.MonkeyPatch.context() as patch:
        if "sleep" in failure:
            patch.setattr(learning, "TIME_LIMIT", timedelta(seconds=0.2))
        rig.ends_with(failure)
        await rig.run_after(hours=24)
    assert caplog.text.count(logged) == 2
    caplog.clear()
    rig.ends_with("pass")
    assert await rig.run_after(minutes=1) == []
    assert await rig.run_after(minutes=15) == ["retrain", "feedback"]


async def test_a_child_has_no_token_one_thread_and_a_low_priority(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    monkeypatch.setenv("discord_token", "secret")
    status, said = await run_child(
        *PYTHON,
        "import json, os, time\n"
        "while os.nice(0) < 19: time.sleep(0.01)\n"
        "print(json.dumps(['secret' in os.environ.values(), os.environ['OMP_NUM_THREADS']]))",
    )
    assert (status, json.loads(said)) == (0, [False, "1"])


async def test_a_child_is_killed_when_its_chore_is_cancelled(tmp_path):
    note = tmp_path / "pid"
    note.touch()
    code = f"import os, time; open({str(note)!r}, 'w').write(str(os.getpid())); time.sleep(60)"
    chore = asyncio.create_task(run_child(*PYTHON, code))
    while not note.read_text():  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    chore.cancel()
    await asyncio.wait([chore])
    with pytest.raises(ProcessLookupError):
        os.kill(int(note.read_text()), 0)


async def test_each_start_records_whether_pastes_may_be_learnt_from(world, monkeypatch):
    world.learns = True
    for setting, recorded in (("false", "0"), ("true", "1")):
        monkeypatch.setenv("LMER_LEARN_FROM_PASTES", setting)
        await world.restart()
        assert await world.env.bot.store.database.recall("learn_from_pastes") == recorded
