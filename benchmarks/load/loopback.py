"""Discord on loopback. It times every interaction, and has faults on demand."""

import asyncio
import json
import time
from collections import Counter, defaultdict, deque
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from aiohttp import web
from aiohttp.test_utils import TestServer

from benchmarks.load import payloads
from benchmarks.load.gateway import Gateway

SECONDS_TO_ACKNOWLEDGE = 3
# Discord would wait 15 minutes.
SECONDS_TO_ANSWER = 90
PRIVATE = 64

_MESSAGE, _THINKING, _THINKING_IN_PLACE = 4, 5, 6
_PNG_START, _PNG_END = b"\x89PNG", b"IEND\xaeB`\x82"


@dataclass
class Exchange:
    """One interaction, and what the bot did about it. Times are seconds after it was sent."""

    who: payloads.Member
    sent_at: float = field(default_factory=time.monotonic)
    acknowledged_in: float | None = None
    answered_in: float | None = None
    is_private: bool = False
    answer: dict = field(default_factory=dict)
    """A message, a form or a list of choices."""
    has_chart: bool = False
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def text(self):
        return self.answer.get("content", "")

    @property
    def age(self):
        return time.monotonic() - self.sent_at

    async def ended(self):
        with suppress(TimeoutError):
            await asyncio.wait_for(self.answered.wait(), SECONDS_TO_ANSWER)
        return self

    def finish(self, answer, files):
        self.answer, self.answered_in = answer, self.age
        self.has_chart = any(png.startswith(_PNG_START) and png.endswith(_PNG_END) for png in files)
        self.answered.set()


@dataclass
class Fault:
    status: int = 0
    """0 breaks the connection instead."""
    code: int = 0
    takes_effect: bool = False
    """Whether the request is carried out all the same."""

    def response(self, request):
        if not self.status:
            request.transport.abort()
        return reply({"code": self.code, "message": "", "retry_after": 0.05}, self.status or 500)


def reply(body, status=200):
    # discord.py wants this exact type, and takes a 429 with no Via for a ban by Cloudflare.
    headers = {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)


class LoopbackDiscord:
    def __init__(self, servers):
        self.gateway = Gateway(servers)
        self.application_id = payloads.APPLICATION_ID
        self.requests = Counter()
        self.faults = defaultdict(deque)
        """By a route's name, what its next requests meet."""
        self._exchanges = WeakValueDictionary()
        self._uploads = {}
        self.app = web.Application(middlewares=[self._with_faults])
        original = "/api/webhooks/{app}/{token}/messages/@original"
        self.app.add_routes(
            [
                web.get("/", self.gateway.serve, name="gateway"),
                web.get("/api/users/@me", self._me, name="login"),
                web.get("/api/oauth2/applications/@me", self._application, name="application"),
                web.get("/api/gateway/bot", self._shards, name="shards"),
                web.put("/api/applications/{app}/commands", self._commands, name="commands"),
                web.post(
                    "/api/interactions/{id}/{token}/callback", self._callback, name="callback"
                ),
                web.patch(original, self._message, name="edit"),
                web.post("/api/webhooks/{app}/{token}", self._message, name="followup"),
                web.get("/files/{name}", self._file, name="file"),
            ]
        )
        self.server = TestServer(self.app, host="127.0.0.1")

    async def send(self, request, who=None):
        exchange = Exchange(who or payloads.Member())
        interaction = payloads.interaction(exchange.who, request)
        self._exchanges[interaction["token"]] = exchange
        await self.gateway.deliver(exchange.who.server, interaction)
        return exchange

    async def ask(self, request, who=None):
        return await (await self.send(request, who)).ended()

    def upload(self, text):
        name = payloads.snowflake()
        self._uploads[name] = text.encode()
        return payloads.upload(str(self.server.make_url(f"/files/{name}")), len(text.encode()))

    @web.middleware
    async def _with_faults(self, request, handler):
        name = request.match_info.route.name
        self.requests[name] += 1
        if not self.faults[name]:
            with suppress(ConnectionError):  # the bot was killed halfway through its request
                return await handler(request)
            return web.Response(status=400)
        fault = self.faults[name].popleft()
        await (handler(request) if fault.takes_effect else request.read())
        return fault.response(request)

    async def _me(self, _):
        return reply(payloads.bot_user())

    async def _application(self, _):
        return reply(payloads.application(self.application_id))

    async def _shards(self, request):
        limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
        url = f"ws://{request.host}/"
        return reply(
            {"url": url, "shards": self.gateway.least_shards, "session_start_limit": limit}
        )

    async def _commands(self, _):
        return reply([])

    async def _file(self, request):
        return web.Response(body=self._uploads.pop(request.match_info["name"]))

    async def _callback(self, request):
        body, files = await _body_of(request)
        exchange = self._exchanges.get(request.match_info["token"])
        if exchange and exchange.acknowledged.is_set():
            return Fault(400, 40060).response(request)
        if not exchange or exchange.age > SECONDS_TO_ACKNOWLEDGE:
            return Fault(404, 10062).response(request)
        kind, data = body["type"], body.get("data") or {}
        exchange.acknowledged_in = exchange.age
        exchange.is_private = bool(data.get("flags", 0) & PRIVATE)
        exchange.acknowledged.set()
        if kind not in {_THINKING, _THINKING_IN_PLACE}:
            exchange.finish(
                payloads.message(data, exchange.who) if kind == _MESSAGE else data, files
            )
        return reply({"interaction": {"id": request.match_info["id"], "type": payloads.COMMAND}})

    async def _message(self, request):
        body, files = await _body_of(request)
        exchange = self._exchanges.get(request.match_info["token"])
        if not (exchange and exchange.acknowledged.is_set()):
            return Fault(404, 10015).response(request)
        if request.method == "POST":
            exchange.is_private = bool(body.get("flags", 0) & PRIVATE)
        exchange.finish(payloads.message(body, exchange.who), files)
        return reply(exchange.answer)


async def _body_of(request):
    if request.content_type == "application/json":
        return await request.json(), []
    parts = {part.name: await part.read() async for part in await request.multipart()}
    return json.loads(parts.pop("payload_json")), [*parts.values()]


@asynccontextmanager
async def loopback_discord(servers=3):
    discord = LoopbackDiscord(servers)
    await discord.server.start_server(access_log=None)
    try:
        yield discord
    finally:
        await discord.server.close()
