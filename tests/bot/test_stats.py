import asyncio
from datetime import UTC, datetime

import pytest

from bot.replies.rating import button_label
from bot.replies.stats import MOST_VERSIONS, stats_reply
from bot.store import Vote
from lmer_engine import Engine, VoteSummary
from lmer_engine.learning.serving import Serving
from lmer_engine.learning.tallying import tally


async def test_stats_before_any_vote(world):
    reply = (await world.ada.slash("stats")).response
    assert not reply.ephemeral
    assert "No votes yet" in world.text(reply)
    assert "white mark" not in world.text(reply)
    assert "Original: in use" in reply.attachments[0].description


async def test_votes_reach_stats_and_the_song_by_the_bots_own_schedule(world, monkeypatch):
    engine = world.engine = Engine.load(threads=1)
    world.learns = True
    await world.restart()
    store, song = world.env.bot.store, engine.song("Beatles - Yesterday")
    await store.keep_song(song, engine.song_vector(song.id))
    vote = Vote(
        lyric=f"song-{song.id}", quadrant="Q4", valence=2, arousal=-2, moods=["calm"], shown=None
    )
    for user_id in range(1, 6):
        await store.cast(vote, user_id, None)
    await world.env.advance_time(61)

    assert "**5 votes** by 5 members" in world.text((await world.ada.slash("stats")).response)
    reply = (await world.ada.slash("song", name=song.id)).response
    assert song.feeling.capitalize() in reply.embeds[0].title
    assert "calm or tender (5 voters, 100% agree)\n**Their moods:** calm\n" in world.text(reply)
    assert "The community gives it +2.0 and -2.0" in reply.attachments[0].description

    monkeypatch.setattr(engine, "song_to_rate", lambda *_, **__: engine.song_by_id(song.id))
    question = (await world.ben.slash("rate")).response
    assert "calm" not in world.text(question)
    await world.ben.click(question, button_label("Q3"))
    assert "Others: calm or tender (5)\nCommunity:" in question.content


def test_a_long_history_shows_the_shipped_the_serving_and_the_latest_versions(engine):
    [shipped] = engine.model_versions()
    learnt = {"made_at": datetime.now(UTC), "reason": "*" * 5000, "held_out_score": 61.25}
    versions = [
        shipped.model_copy(
            update={"number": number, "serving": number == 3} | (learnt if number else {})
        )
        for number in range(400)
    ]
    summary = VoteSummary(votes=1, voters=1, lyrics=1, agreement=0.0, alpha=-0.001)
    reply = stats_reply(summary, versions)
    agreement, models = (field.value for field in reply.embed.fields)
    assert "**0%**" in agreement
    assert "**0.00** on feeling" in agreement
    assert "**version 3**" in models
    assert "***" not in models
    described = reply.files[0].description.split(" versions. ")[1]
    assert described.count(" on the training songs") == MOST_VERSIONS
    assert all(name in described for name in ("Original", "Version 3: in use", "Version 399"))


@pytest.mark.parametrize(
    ("promoted", "score", "outcome"),
    [(True, 80, "gave version 1"), (False, 80, "did not pass"), (False, None, "too few votes")],
)
def test_the_last_training_is_told_in_plain_words(engine, promoted, score, outcome):
    [shipped] = engine.model_versions()
    facts = {"promoted": promoted, "reference_score": score, "made_at": datetime.now(UTC)}
    latest = shipped.model_copy(update={"number": 1, "serving": False} | facts)
    reply = stats_reply(VoteSummary(), [shipped, latest])
    assert outcome in reply.embed.fields[-1].value
    assert ("Version 1" in reply.files[0].description) == (score is not None)
    assert ("white mark" in reply.embed.footer.text) == (score is not None)


async def test_whoever_always_picks_the_bots_answer_agrees_with_it_in_stats(world, engine):
    question = (await world.ada.slash("rate")).response
    for _ in range(15):
        answer = engine.song_by_id(world.asked(question)).quadrant
        await world.ada.click(question, button_label(answer))
    summary = await asyncio.to_thread(tally, Serving())
    assert (summary.blind_votes, summary.agreement) == (15, 1)
