import asyncio
import json

import pytest
from typer.testing import CliRunner

from bot import moderation_cli
from bot.commands.report import MOST_NOTICES
from bot.store import reports
from lmer_engine import Engine, LmerError
from tests.bot.conftest import Person

PROBLEM = "The **ferret** reading is wrong @everyone'); DROP TABLE votes; \x1b[2J"
CROSSING = "Orla Quenby - Skerry Crossing"


def user_payload(person):
    return {"id": str(person.actor.id), "username": "x", "discriminator": "0", "avatar": None}


@pytest.fixture
def application(world):
    """What Discord says of the application, over simcord's answer, in which the bot owns itself."""
    http, changes = world.env.bot.http, {}
    ask = http.application_info

    async def application_info():
        return await ask() | changes

    http.application_info = application_info
    return changes


@pytest.fixture
def owner(world, application):
    person = Person(world.env.create_user("ottoline"))
    application["owner"] = user_payload(person)
    return person


@pytest.fixture
def terminal(engine, monkeypatch):
    monkeypatch.setattr(Engine, "load", lambda: engine)

    async def run(*arguments):
        result = await asyncio.to_thread(
            CliRunner().invoke,
            moderation_cli.app,
            list(map(str, arguments)),
            catch_exceptions=False,
        )
        assert result.exit_code == 0
        return result.output

    return run


async def said(person, command, **options):
    return (await person.slash(command, **options)).response.content


async def test_a_report_reaches_the_owner_who_hides_the_song(world, owner, caplog):
    caplog.set_level("INFO")
    sent = (await world.ada.slash("report", problem=PROBLEM, song="beatles yesterday")).response
    assert sent.ephemeral
    [notice] = owner.actor.dm_channel.history()
    assert "ferret" not in notice.content + caplog.text

    report = (await owner.click(notice, "Read it")).response
    assert report.ephemeral
    assert "\\*\\*ferret\\*\\* reading is wrong @\u200beveryone'); DROP" in world.text(report)
    assert "adalind" not in world.text(report)
    assert "is hidden" in (await owner.click(report, "Hide song")).response.content
    assert not (await world.ada.slash("song", name="Beatles - Yesterday")).response.embeds
    await owner.click(report, "Close")
    assert report.content == "Report 1 is closed. No report is open."

    songs = (await owner.slash("moderate songs")).response
    await owner.choose(songs, world.options(songs)[0]["value"])
    assert (await world.ada.slash("song", name="Beatles - Yesterday")).response.embeds


async def test_only_the_present_owner_can_use_any_command_or_control(world, owner, application):
    for _ in range(2):
        await world.ada.slash("report", problem="Wrong.", song="Beatles - Yesterday")
    await owner.slash("moderate hide", song="Beatles - Help")
    report = (await owner.slash("moderate reports")).response
    songs = (await owner.slash("moderate songs")).response
    application["owner"] = user_payload(world.ben)

    results = [await owner.click(report, label) for label in world.labels(report)]
    results += [await owner.choose(songs, world.options(songs)[0]["value"])]
    for command in world.env.bot.tree.get_command("moderate").commands:
        options = {option.name: str(world.ada.actor.id) for option in command.parameters}
        results.append(await owner.slash(command.qualified_name, **options))
    assert len(results) == 13
    for result in results:
        assert "Only whoever runs" in (result.followups or [result.response])[0].content
    assert (len(world.rows("reports")), world.rows("blocked")) == (2, [])
    assert [song.title for song in world.engine.hidden_songs()] == ["Help!"]


async def test_a_teams_admins_and_developers_are_its_operators(world, application):
    roles = [("admin", 2), ("developer", 2), ("read_only", 2), ("admin", 1)]
    people = [Person(world.env.create_user(f"member{at}")) for at in range(len(roles))]
    members = [
        {"user": user_payload(person), "role": role, "membership_state": state, "permissions": []}
        for person, (role, state) in zip(people, roles, strict=True)
    ]
    application["team"] = {"id": "1", "name": "t", "icon": None, "members": members}
    await world.ada.slash("report", problem="Wrong.")
    for person, is_operator in zip(people, [True, True, False, False], strict=True):
        assert bool(person.actor.dm_channel.history()) == is_operator
        assert bool((await person.slash("moderate reports")).response.embeds) == is_operator


@pytest.mark.parametrize("status", [403, 404])
async def test_a_report_is_kept_when_the_owner_cannot_be_told(world, owner, status):
    world.env.inject_error("POST", "/channels/*/messages", status=status)
    assert "saved" in await said(world.ada, "report", problem="Wrong.", song="qzx vvk")
    assert "qzx vvk (not found)" in world.text((await owner.slash("moderate reports")).response)


async def test_reports_are_rationed_even_after_deleting_them(world, owner):
    for _ in range(reports.MOST_AN_HOUR):
        assert "saved" in await said(world.ada, "report", problem=PROBLEM)
    summary = (await world.ada.slash("privacy")).response
    [file] = (await world.ada.click(summary, "Export")).response.attachments
    assert json.loads(await file.read())["reports"][0]["text"] == PROBLEM
    await world.ada.click(summary, "Delete my data")
    assert "Deleted your 3 reports" in summary.content
    assert b"ferret" not in world.bytes_on_disk()

    assert "in an hour" in await said(world.ada, "report", problem="Again.")
    assert "saved" in await said(world.ben, "report", problem="Mine.")
    await world.env.advance_time(3601)
    assert "saved" in await said(world.ada, "report", problem="Again.")


async def test_waiting_reports_are_bounded_and_expire(world, owner, monkeypatch):
    monkeypatch.setattr(reports, "MOST_AN_HOUR", 100)
    answers = [await said(world.ada, "report", problem="x") for _ in range(reports.MOST_OPEN + 1)]
    assert "reports waiting" in answers[-1]
    assert "saved" in await said(world.ben, "report", problem="Mine.")
    assert len(owner.actor.dm_channel.history()) == MOST_NOTICES

    monkeypatch.setattr(reports, "KEPT_FOR", reports.KEPT_FOR / 1e6)
    await world.env.advance_time(601)
    assert world.rows("reports") == []


async def test_a_block_outlasts_deleting_ones_data(world, owner, ferry):
    await world.ada.click(await world.ada.analyze(ferry), "Agree")
    await world.ada.slash("report", problem="Spam.")
    report = (await owner.slash("moderate reports")).response
    assert "votes (1) count" in (await owner.click(report, "Block sender")).response.content

    summary = (await world.ada.slash("privacy")).response
    await world.ada.click(summary, "Delete my data")
    assert "has blocked you" in summary.content
    assert "blocked" in await said(world.ada, "report", problem="More spam.")
    [row] = world.rows("blocked")
    assert row["voter"] in world.text((await owner.slash("moderate blocked")).response)
    assert str(world.ada.actor.id).encode() not in world.bytes_on_disk()

    assert "not a Discord user id" in await said(owner, "moderate unblock", voter="adalind")
    assert "Unblocked" in await said(owner, "moderate unblock", voter=world.ada.actor.mention)
    assert "saved" in await said(world.ada, "report", problem="Sorry.")


async def test_the_owner_approves_a_fetched_song(world, owner, lrclib, ferry):
    lrclib.add("Orla Quenby", "Skerry Crossing", ferry)
    await world.ada.slash("song", name=CROSSING)
    assert CROSSING in world.text((await owner.slash("moderate songs")).response)
    assert "is approved" in await said(owner, "moderate approve", song=CROSSING.lower())
    assert (await world.ada.complete("song", "orla quenby"))[0]["name"] == CROSSING
    assert "No song of that name" in await said(owner, "moderate approve", song=CROSSING)


async def test_the_terminal_moderates_a_running_bot(world, owner, terminal):
    await world.ada.slash("report", problem=PROBLEM)
    listed = await terminal("reports")
    assert "**ferret**" in listed
    assert "\x1b" not in listed
    await terminal("block", "--report", 1)
    assert "already" in await terminal("block", world.ada.actor.id)
    assert "blocked" in await said(world.ada, "report", problem="Again.")
    await terminal("unblock", (await terminal("blocked")).split()[0])
    await terminal("close", 1)
    assert world.rows("reports") == world.rows("blocked") == []

    await terminal("hide", "Beatles", "-", "Yesterday")
    assert not (await world.ada.slash("song", name="Beatles - Yesterday")).response.embeds
    await terminal("unhide", (await terminal("songs")).split()[0])
    assert (await world.ada.slash("song", name="Beatles - Yesterday")).response.embeds


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        (["block", "123456789012345678"], "has not run"),
        (["block"], "Say whom"),
        (["hide", "crazy"], "Did you mean"),
        (["unhide", "crazy"], "No hidden song"),
    ],
)
async def test_the_terminal_explains_what_it_cannot_do(terminal, arguments, advice):
    with pytest.raises(LmerError, match=advice):
        await terminal(*arguments)


def test_moderate_is_offered_only_in_direct_messages_with_the_bot(world):
    tree = world.env.bot.tree
    assert tree.get_command("moderate").to_dict(tree)["contexts"] == [1]


async def test_a_voter_is_unblocked_from_the_list_of_blocks(world, owner):
    assert not (await owner.slash("moderate blocked")).response.components
    await owner.slash("moderate block", voter=str(world.ada.actor.id))
    listed = (await owner.slash("moderate blocked")).response
    [option] = world.options(listed)
    assert "Unblocked" in (await owner.choose(listed, option["value"])).response.content
    assert world.rows("blocked") == []
