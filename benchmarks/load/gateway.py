"""Discord's gateway: sessions that identify, get their servers, drop and resume."""

import asyncio
import json
from collections import deque
from contextlib import suppress

from aiohttp import web

from benchmarks.load import payloads

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11


class Session:
    def __init__(self, socket, shard):
        self.socket = socket
        self.shard = shard
        self.sequence = 0
        self.replay = deque(maxlen=100)

    def owns(self, server):
        number, count = self.shard
        return (int(payloads.server_id(server)) >> 22) % count == number

    async def dispatch(self, event, data):
        self.sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self.sequence, "d": data})
        self.replay.append((self.sequence, frame))
        with suppress(ConnectionError):  # it is sent again when the session resumes
            await self.socket.send_str(frame)


class Gateway:
    def __init__(self, servers):
        self.servers = servers
        self.sessions = {}
        self.identifies = self.resumes = 0
        self.close_code = None
        """What every login is closed with."""
        self.least_shards = 1
        self.resume_path = "/"
        self.ready = asyncio.Event()

    async def deliver(self, server, interaction):
        [session] = [one for one in self.sessions.values() if one.owns(server)]
        await session.dispatch("INTERACTION_CREATE", interaction)

    async def drop(self, *, resumable=True):
        self.ready.clear()
        for key, session in list(self.sessions.items()):
            if not resumable:
                del self.sessions[key]
            await session.socket.close(code=4000)

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                if frame.type is not web.WSMsgType.TEXT:
                    break
                op, data = frame.json()["op"], frame.json()["d"]
                if op == HEARTBEAT:
                    await socket.send_json({"op": HEARTBEAT_ACK})
                elif op == IDENTIFY:
                    await self._identify(socket, data, f"ws://{request.host}{self.resume_path}")
                elif op == RESUME:
                    await self._resume(socket, data)
        return socket

    async def _identify(self, socket, data, url):
        self.identifies += 1
        shard = data.get("shard", [0, 1])
        if code := self.close_code or (shard[1] < self.least_shards and 4011):
            await socket.close(code=code)
            return
        session, key = Session(socket, shard), payloads.snowflake()
        self.sessions = {k: one for k, one in self.sessions.items() if one.shard != shard}
        self.sessions[key] = session
        servers = [server for server in range(self.servers) if session.owns(server)]
        ready = {"v": 10, "user": payloads.bot_user(), "session_id": key, "resume_gateway_url": url}
        ready["guilds"] = [{"id": payloads.server_id(one), "unavailable": True} for one in servers]
        await session.dispatch("READY", ready | ({"shard": shard} if "shard" in data else {}))
        for server in servers:
            await session.dispatch("GUILD_CREATE", payloads.guild(server))
        self.ready.set()

    async def _resume(self, socket, data):
        session = self.sessions.get(data["session_id"])
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        self.resumes += 1
        session.socket = socket
        for sequence, frame in list(session.replay):
            if sequence > data["seq"]:
                await socket.send_str(frame)
        await session.dispatch("RESUMED", {})
        self.ready.set()
