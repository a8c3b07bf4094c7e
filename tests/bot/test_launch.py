"""Starting up, with real discord.py against a stand-in for Discord on loopback."""

import json
from collections import Counter
from functools import partial

import discord
import pytest
import yarl
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.launch import serve
from lmer_engine import Engine, LmerError

USER = {"id": "1", "username": "lmer", "discriminator": "0", "avatar": None}


class LoopbackDiscord:
    """Accepts a login unless told otherwise, then closes the gateway with ``close_code``."""

    def __init__(self):
        self.requests = Counter()
        self.login_status = 200
        self.close_code = 4004
        self.application_id = "2"

    async def answer(self, request):
        name = request.path.rpartition("/")[2] or "gateway"
        self.requests[name] += 1
        if name == "gateway":
            return await self.gateway(request)
        application = {"id": self.application_id, "name": "lmer", "description": "", "icon": None}
        application |= {"bot_public": True, "bot_require_code_grant": False}
        application |= {"owner": USER, "verify_key": ""}
        body = [] if name == "commands" else USER if "users" in request.path else application
        return web.Response(
            body=json.dumps(body).encode(),
            status=self.login_status,
            content_type="application/json",
        )

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 45000}})
        async for message in socket:
            if message.json()["op"] == 2:
                await socket.close(code=self.close_code)
        return socket


@pytest.fixture(autouse=True)
async def fake(monkeypatch):
    fake = LoopbackDiscord()
    app = web.Application()
    app.router.add_route("*", "/{path:.*}", fake.answer)
    async with TestServer(app) as fake.server:
        monkeypatch.setattr(discord.http.Route, "BASE", str(fake.server.make_url("/api")))
        gateway = yarl.URL(f"ws://127.0.0.1:{fake.server.port}/")
        monkeypatch.setattr(discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", gateway)
        monkeypatch.setenv("DISCORD_TOKEN", "made.up.token")
        yield fake


async def refusal():
    with pytest.raises(LmerError) as error:
        await serve()
    assert "\n" not in str(error.value)
    assert "made.up" not in str(error.value)
    return str(error.value)


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("DISCORD_TOKEN", "", "DISCORD_TOKEN is not set"),
        ("DISCORD_TOKEN", '"made.up.token"', "quotes"),
        ("DISCORD_TOKEN", "made.up\ntoken", "spaces"),
        ("LMER_KEEP_DAYS", "soon", "LMER_KEEP_DAYS is 'soon'"),
        ("LMER_DATA_DIR", f"{__file__}/data", "set LMER_DATA_DIR"),
    ],
)
async def test_a_bad_setting_fails_before_connecting(fake, monkeypatch, name, value, advice):
    monkeypatch.setenv(name, value)
    assert advice in await refusal()
    assert not fake.requests


async def test_a_damaged_model_fails_before_connecting(fake, monkeypatch, tmp_path):
    (tmp_path / "manifest.json").write_text("{")
    monkeypatch.setattr(Engine, "load", partial(Engine.load, tmp_path))
    assert "damaged" in await refusal()
    assert not fake.requests


@pytest.mark.parametrize(("status", "advice"), [(401, "rejected DISCORD_TOKEN"), (403, "HTTP 403")])
async def test_a_refused_login_is_tried_once(fake, status, advice):
    fake.login_status = status
    assert advice in await refusal()
    assert fake.requests.total() == 1


@pytest.mark.parametrize(("code", "advice"), [(4004, "rejected DISCORD_TOKEN"), (4011, "4011")])
async def test_a_fatal_close_of_the_gateway_is_explained(fake, code, advice):
    fake.close_code = code
    assert advice in await refusal()
    assert fake.requests["gateway"] == 1


async def test_no_network_is_explained(fake):
    await fake.server.close()
    assert "cannot be reached" in await refusal()


async def test_commands_are_synced_only_when_they_or_the_app_change(fake, monkeypatch):
    from bot.commands.help import show_help

    await refusal()
    await refusal()
    assert fake.requests["commands"] == 1
    monkeypatch.setattr(show_help, "description", "Something new")
    await refusal()
    fake.application_id = "3"
    await refusal()
    assert fake.requests["commands"] == 3
