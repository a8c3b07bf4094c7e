"""Whatever Discord does, the user gets the answer if that is still possible."""

import pytest

from benchmarks.load import payloads
from benchmarks.load.loopback import Fault
from benchmarks.load.payloads import Member, command, press
from tests.load.waiting import until

pytestmark = pytest.mark.usefixtures("bot")

PASSING = [Fault(429), Fault(500), Fault(503), Fault(0)]


@pytest.mark.parametrize("route", ["callback", "edit"])
async def test_passing_faults_are_retried_with_the_chart_whole(discord, analyze, route):
    for fault in PASSING:
        discord.faults[route].append(fault)
        assert (await discord.ask(analyze)).has_chart
    discord.faults[route].extend(PASSING)
    assert (await discord.ask(analyze)).has_chart
    assert not discord.faults[route]


@pytest.mark.parametrize("status", [0, 502])
async def test_an_acknowledgement_that_arrived_unconfirmed_counts(discord, analyze, status):
    discord.faults["callback"].append(Fault(status, takes_effect=True))
    assert (await discord.ask(analyze)).has_chart


async def test_a_long_outage_ends_in_a_reference(discord, analyze, log):
    discord.faults["edit"].extend([Fault(500)] * 5)
    assert "reference" in (await discord.ask(analyze)).text
    assert "HTTP 500" in log.text
    log.clear()


@pytest.mark.parametrize(
    ("route", "fault"), [("callback", Fault(404, 10062)), ("edit", Fault(401, 50027))]
)
async def test_an_expired_interaction_is_let_go(discord, analyze, log, route, fault):
    discord.faults[route].append(fault)
    expired = await discord.send(analyze)
    await until(lambda: '"outcome": "expired"' in log.text)
    assert discord.requests[route] == 1
    assert not expired.answered.is_set()
    assert (await discord.ask(analyze)).has_chart


async def test_the_answer_to_a_deleted_message_comes_privately(discord, analyze):
    discord.faults["edit"].append(Fault(404, 10008))
    exchange = await discord.ask(analyze)
    assert exchange.has_chart
    assert exchange.is_private


async def test_without_permission_to_attach_the_answer_is_text(discord, analyze):
    discord.faults["edit"].append(Fault(403, 50013))
    exchange = await discord.ask(analyze)
    assert "Sad or low" in exchange.text
    assert not exchange.answer["embeds"]
    assert "saved" in (await discord.ask(press(exchange.answer, "agree"))).text


async def test_an_upload_that_cannot_be_fetched_gets_advice(discord, ferry):
    for faults in ([Fault(404)], [Fault(0)] * 2):  # aiohttp tries a broken GET twice
        discord.faults["file"].extend(faults)
        assert "Upload it again" in (await discord.ask(discord.upload(ferry))).text


async def test_a_dropped_gateway_resumes_and_misses_nothing(discord, analyze):
    in_hand = await discord.send(analyze)
    await discord.gateway.drop()
    missed = await discord.send(analyze)
    assert (await in_hand.ended()).has_chart
    assert (await missed.ended()).has_chart
    assert (discord.gateway.identifies, discord.gateway.resumes) == (1, 1)


async def test_whatever_is_unknown_or_outdated_is_answered(discord, analyze):
    def button(custom_id):
        row = {"type": 1, "components": [{"type": 2, "style": 1, "custom_id": custom_id}]}
        return press(payloads.message({"components": [row]}, Member()), custom_id.split(":")[1])

    no_longer_on_its_message = button("lmer:paste:")
    no_longer_on_its_message["data"]["custom_id"] = "lmer:why:0"
    for request in (button("lmer:gone:1"), button("other:why:"), no_longer_on_its_message):
        assert "no longer works" in (await discord.ask(request)).text
    assert "no longer works" in (await discord.ask(payloads.submit("lmer:gone:"))).text
    for request in (command("gone"), command("mood", renamed="sad")):
        assert "has changed" in (await discord.ask(request)).text
    assert (await discord.ask(payloads.typing("gone", "a"))).answer == {"choices": []}
