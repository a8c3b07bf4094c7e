import re


def reference_in(result, caplog):
    """The reference that the user got, which must be the log's too."""
    [reference] = re.findall(r"reference `(\w{8})`", result.response.content)
    log = caplog.text
    caplog.clear()
    assert f"Reference {reference}" in log
    return log


async def test_an_engine_fault_gives_a_reference_and_logs_no_text(
    world, ferry, caplog, monkeypatch
):
    monkeypatch.setattr(type(world.engine), "examine", lambda _, text, title: {}[text])
    by_command = await world.ada.slash("analyze", text=ferry)
    logs = [reference_in(by_command, caplog)]
    by_form = await world.ada.submit(await world.ada.slash("analyze"), text=ferry)
    logs.append(reference_in(by_form, caplog))
    for log in logs:
        assert "KeyError" in log
        assert "analyze.py" in log
        assert "cardigan" not in log


async def test_a_vote_that_cannot_be_stored_is_not_confirmed(world, ferry, caplog):
    reply = await world.ada.analyze(ferry)
    async with world.env.bot.store.database.transaction() as sql:
        await sql.execute(
            "CREATE TRIGGER full BEFORE INSERT ON votes BEGIN SELECT RAISE(ABORT, 'full'); END"
        )
    result = await world.ada.click(reply, "Agree")
    assert "SQLITE_CONSTRAINT" in reference_in(result, caplog)
    assert "saved" not in result.response.content

    async with world.env.bot.store.database.transaction() as sql:
        await sql.execute("DROP TRIGGER full")
    assert "saved" in (await world.ada.click(reply, "Agree")).response.content


async def test_a_reply_that_discord_refuses_still_ends_in_an_answer(world, ferry, caplog):
    world.env.inject_error("PATCH", "/webhooks/*", status=400, code=50035)
    result = await world.ada.slash("analyze", text=ferry)
    assert "HTTP 400, code 50035" in reference_in(result, caplog)


async def test_buttons_outlast_discord_pys_view_timeouts(world, ferry):
    reply = await world.ada.analyze(ferry, private=True)
    await world.restart()
    asked = (await world.ada.click(reply, "Why?")).response
    await world.env.advance_time(16 * 60)
    assert (await world.ada.click(asked, "Paste lyrics")).modal
