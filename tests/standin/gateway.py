"""The gateway: a session for each shard, with resuming and replay."""

import asyncio
from collections import deque

from aiohttp import web

from tests.standin.payloads import snowflake

HEARTBEAT, IDENTIFY, RESUME, RECONNECT, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 1, 2, 6, 7, 9, 10, 11


class Shard:
    def __init__(self):
        self.session = self.socket = None
        self.sequence = 0
        self.backlog = deque(maxlen=1000)
        self.online = asyncio.Event()

    async def dispatch(self, name, data):
        self.sequence += 1
        self.backlog.append({"op": 0, "t": name, "s": self.sequence, "d": data})
        if self.socket is not None and not self.socket.closed:
            await self.socket.send_json(self.backlog[-1])

    def detach(self):
        socket, self.socket = self.socket, None
        self.online.clear()
        return socket


class Gateway:
    def __init__(self, bot, shard_count):
        self.bot = bot
        self.shards = [Shard() for _ in range(shard_count)]
        self.logins = []
        # Cleared to keep a dropped shard waiting, so that events pile up for it.
        self.accepting = asyncio.Event()
        self.accepting.set()

    def shard_of(self, guild_id):
        return self.shards[(int(guild_id) >> 22) % len(self.shards)]

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41250}})
        async for text in socket:
            if text.type is not web.WSMsgType.TEXT:
                break
            frame = text.json()
            if frame["op"] == HEARTBEAT:
                await socket.send_json({"op": HEARTBEAT_ACK})
            elif frame["op"] == IDENTIFY:
                await self._identify(socket, frame["d"], f"ws://{request.host}/gateway")
            elif frame["op"] == RESUME:
                await self._resume(socket, frame["d"])
        for shard in self.shards:
            if shard.socket is socket:
                shard.detach()
        return socket

    async def _identify(self, socket, data, url):
        await self.accepting.wait()
        place = data.get("shard", [0, 1])
        shard = self.shards[place[0]]
        shard.session, shard.socket, shard.sequence = snowflake(), socket, 0
        shard.backlog.clear()
        self.logins.append("identify")
        ready = {
            "user": self.bot,
            "guilds": [],
            "shard": place,
            "application": {"id": self.bot["id"], "flags": 0},
        }
        await shard.dispatch("READY", {**ready, "session_id": shard.session, "resume_gateway_url": url})
        shard.online.set()

    async def _resume(self, socket, data):
        await self.accepting.wait()
        shard = next((shard for shard in self.shards if shard.session == data["session_id"]), None)
        if not shard:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        self.logins.append("resume")
        seen = data["seq"]
        while missed := next((frame for frame in shard.backlog if frame["s"] > seen), None):
            await socket.send_json(missed)
            seen = missed["s"]
        shard.socket = socket
        await shard.dispatch("RESUMED", {})
        shard.online.set()
