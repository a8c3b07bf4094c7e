import json
import struct

DAY = 24 * 3600


async def test_paste_why_restart_correct_and_delete(world, engine, ferry):
    ada = world.ada
    reply = (await ada.submit(await ada.slash("analyze"), text=ferry)).response
    assert "Sad or low" in reply.embeds[0].title
    assert "Why sad or low?" in world.text((await ada.click(reply, "Why?")).response)

    await world.restart()
    assert "Paste them again" in (await ada.click(reply, "Why?")).response.content
    form = await ada.click(reply, "Disagree")
    saved = (await ada.submit(form, quadrant="Q4", valence=["1"], arousal=["-3"])).response
    assert saved.ephemeral
    assert "**calm or tender**, slightly bright, very quiet" in saved.content

    [vote], [lyric] = world.rows("votes"), world.rows("lyrics")
    assert [vote[key] for key in ("quadrant", "valence", "arousal", "shown")] == ["Q4", 1, -3, "Q3"]
    vector = engine.examine(ferry).vector
    assert lyric["vector_version"] == vector.version
    assert struct.unpack(f"<{len(vector.values)}d", lyric["vector"]) == vector.values

    summary = (await ada.slash("privacy")).response
    assert summary.ephemeral
    assert "1 vote" in world.text(summary)
    assert "Deleted your 1 vote" in (await ada.click(summary, "Delete my data")).response.content
    assert world.rows("votes") == world.rows("lyrics") == []
    for trace in (vote["voter"].encode(), vote["server"].encode(), lyric["vector"][:64]):
        assert trace not in world.bytes_on_disk()
    assert "nothing about you" in world.text((await ada.slash("privacy")).response)


async def test_one_vote_per_person_per_lyric_which_can_change(world, ferry):
    first, second = await world.ada.analyze(ferry), await world.ben.analyze(ferry.upper())
    await world.ada.submit(await world.ada.click(first, "Disagree"), quadrant="Q2", arousal=["4"])
    await world.ada.click(second, "Agree")
    await world.ben.click(first, "Agree")
    assert len(world.rows("lyrics")) == 1
    assert [(v["quadrant"], v["arousal"]) for v in world.rows("votes")] == [("Q3", None)] * 2


async def test_agreeing_keeps_the_ratings_and_moods_already_given(world, ferry):
    reply = await world.ada.analyze(ferry)
    form = await world.ada.click(reply, "Disagree")
    await world.ada.submit(form, quadrant="Q3", valence=["-2"], dark_moods=["lonely"])
    await world.ada.click(reply, "Agree")
    assert [(vote["valence"], vote["moods"]) for vote in world.rows("votes")] == [(-2, "lonely")]


async def test_a_rating_that_contradicts_the_feeling_is_left_out(world, ferry):
    form = await world.ada.click(await world.ada.analyze(ferry), "Disagree")
    saved = await world.ada.submit(form, quadrant="Q2", valence=["3"], arousal=["0"])
    assert "left out your pick for brightness" in saved.response.content
    [vote] = world.rows("votes")
    assert (vote["quadrant"], vote["valence"], vote["arousal"]) == ("Q2", None, 0)


async def test_only_vectors_with_votes_outlive_their_days(world, ferry, monkeypatch):
    monkeypatch.setenv("LMER_KEEP_DAYS", "1")
    await world.restart()
    voted, unvoted = await world.ada.analyze(ferry), await world.ada.analyze(ferry[:250])
    await world.ada.click(voted, "Agree")
    open_form = await world.ben.click(unvoted, "Disagree")
    # simcord takes real time over every sweep.
    world.env.bot._tidy.change_interval(hours=5)
    await world.env.advance_time(DAY - 1000)
    assert len(world.rows("lyrics")) == 2

    await world.env.advance_time(DAY / 2)
    assert len(world.rows("lyrics")) == 1
    for result in (
        await world.ben.click(unvoted, "Agree"),
        await world.ben.click(unvoted, "Disagree"),
        await world.ben.submit(open_form, quadrant="Q1"),
    ):
        assert world.labels(result.response) == ["Paste lyrics"]
    assert "saved" in (await world.ben.click(voted, "Agree")).response.content


async def test_the_operator_can_turn_learning_from_pastes_off(world, ferry, monkeypatch):
    earlier = await world.ada.analyze(ferry)
    monkeypatch.setenv("LMER_LEARN_FROM_PASTES", "false")
    await world.restart()
    assert world.labels(await world.ada.analyze(ferry[:250])) == ["Why?", "Similar"]
    for label in ("Agree", "Disagree"):
        assert "no longer takes votes" in (await world.ada.click(earlier, label)).response.content
    assert (len(world.rows("lyrics")), world.rows("votes")) == (1, [])


async def test_export_and_delete_touch_only_the_callers_votes(world, ferry):
    reply = await world.ada.analyze(ferry)
    await world.ada.click(reply, "Agree")
    await world.ben.submit(await world.ben.click(reply, "Disagree"), quadrant="Q4")
    summary = (await world.ben.slash("privacy")).response

    [file] = (await world.ben.click(summary, "Export")).response.attachments
    [vote] = json.loads(await file.read())["votes"]
    assert vote["feeling"] == "calm or tender"
    assert not {"voter", "server"} & vote.keys()

    await world.ben.click(summary, "Delete my data")
    assert [vote["quadrant"] for vote in world.rows("votes")] == ["Q3"]
    assert len(world.rows("lyrics")) == 1


async def test_no_text_name_or_id_reaches_the_disk_or_the_log(world, engine, ferry, caplog):
    caplog.set_level("INFO")
    await world.ada.click(await world.ada.analyze(ferry, title="Hebrides"), "Agree")
    kept = world.bytes_on_disk() + caplog.text.encode()
    ids = world.ada.actor.id, world.server.id
    for secret in ("cardigan", "Hebrides", "adalind", engine.examine(ferry).fingerprint, *ids):
        assert str(secret).encode() not in kept
