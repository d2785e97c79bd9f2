"""The REST side: an interaction's three seconds and one first answer, messages, permissions and faults."""

import asyncio
import json
import re
import time
from dataclasses import dataclass, field

import discord
from aiohttp import web

from bot.cards import pictures
from tests.standin import payloads
from tests.support import discord_limits

EPHEMERAL, LOADING = 1 << 6, 1 << 7
DEADLINE_SECONDS = 3
UPLOAD_BYTES = 10 * 2**20
MESSAGE, DEFER, DEFER_UPDATE, UPDATE = 4, 5, 6, 7


class Rejection(Exception):
    """Its arguments are the HTTP status and Discord's error code."""


@dataclass
class Exchange:
    """One delivery of an interaction, and what the bot did about it."""

    event: dict
    source: dict | None = None
    sent: float = field(default_factory=time.perf_counter)
    acknowledged: asyncio.Event = field(default_factory=asyncio.Event)
    latency: float | None = None
    callback: dict | None = None
    message: dict | None = None
    followups: list = field(default_factory=list)

    @property
    def text(self):
        return discord_limits.text_of(self.message or {})

    @property
    def private(self):
        return bool(self.message["flags"] & EPHEMERAL)


class Rest:
    def __init__(self, bot, shard_count):
        self.bot, self.shard_count = bot, shard_count
        self.permissions = discord.Permissions.text() | discord.Permissions(view_channel=True)
        self.threads, self.archived = set(), set()
        self.commands, self.exchanges, self.messages, self.files = {}, {}, {}, {}
        self.posted, self.faults, self.past_limits = [], [], []
        self.requests = 0
        self.application = payloads.application(bot)
        self.servers = [{"id": payloads.channel()["guild_id"], "name": "Game night"}]
        self.logins_left = 1000
        # Every request that was not a GET.
        self.changes = 0
        # Stands for the trip to Discord and back.
        self.delay = lambda: 0
        # As after the bot's first start.
        self.emoji = [{"id": payloads.snowflake(), "name": each.name} for each in pictures.ALL]

    def _add_emoji(self, request, body):
        self.emoji.append({"id": payloads.snowflake(), "name": body["name"]})
        return self.emoji[-1]

    def fail(self, path, status, code=0, times=1):
        self.faults += [(path, status, code)] * times

    def routes(self):
        routes = [
            ("GET", "/users/@me", self._me),
            ("GET", "/oauth2/applications/@me", lambda *_: self.application),
            ("GET", "/gateway/bot", self._gateway),
            ("GET", "/users/@me/guilds", self._servers),
            ("GET", "/applications/{app}/commands", lambda *_: list(self.commands.values())),
            ("PUT", "/applications/{app}/commands", self._sync),
            ("GET", "/applications/{app}/emojis", lambda *_: {"items": self.emoji}),
            ("POST", "/applications/{app}/emojis", self._add_emoji),
            ("POST", "/interactions/{id}/{token}/callback", self._callback),
            ("POST", "/webhooks/{app}/{token}", self._followup),
            ("PATCH", "/webhooks/{app}/{token}/messages/@original", self._edit_original),
            ("POST", "/channels/{channel}/messages", self._post),
            ("PATCH", "/channels/{channel}/messages/{message}", self._edit),
            ("DELETE", "/channels/{channel}/messages/{message}", self._delete),
        ]
        endpoints = [
            web.route(method, f"/api{path}", self._endpoint(answer)) for method, path, answer in routes
        ]
        return [*endpoints, web.get("/files/{id}", self._download)]

    def keep_file(self, name, data, host):
        file_id = payloads.snowflake()
        self.files[file_id] = data
        url = f"http://{host}/files/{file_id}"
        return {"id": file_id, "filename": name, "size": len(data), "url": url, "proxy_url": url}

    def _endpoint(self, answer):
        async def handle(request):
            self.requests += 1
            self.changes += request.method != "GET"
            try:
                body = await self._body(request)
                if delay := self.delay():
                    await asyncio.sleep(delay)
                if fault := next((fault for fault in self.faults if re.search(fault[0], request.path)), None):
                    self.faults.remove(fault)
                    raise Rejection(*fault[1:])
                status, content = 200, answer(request, body)
            except ConnectionResetError:
                # The bot was killed in the middle of an upload.
                return web.Response(status=400)
            except Rejection as rejection:
                status, code = rejection.args
                content = {"code": code, "message": "Rejected", "retry_after": 0.2}
            # discord.py wants exactly this content type, and retries a 429 only if it came by a proxy.
            headers = {"Content-Type": "application/json", "Via": "1.1 stand-in"}
            return web.Response(body=json.dumps(content).encode(), status=status, headers=headers)

        return handle

    async def _body(self, request):
        if not request.can_read_body:
            return None
        if request.content_type == "application/json":
            body = await request.json()
        else:
            form = await request.post()
            body = json.loads(form["payload_json"])
            parts = (part for part in form.values() if isinstance(part, web.FileField))
            files = [self.keep_file(part.filename, part.file.read(), request.host) for part in parts]
            if any(file["size"] > UPLOAD_BYTES for file in files):
                raise Rejection(413, 40005)
            body.get("data", body)["attachments"] = files
        try:
            (discord_limits.check_commands if request.method == "PUT" else discord_limits.check_payload)(body)
        except AssertionError as error:
            self.past_limits.append(error)
            raise Rejection(400, 50035) from error
        return body

    async def _download(self, request):
        return web.Response(body=self.files[request.match_info["id"]])

    def _me(self, request, body):
        return self.bot

    def _servers(self, request, body):
        return [each | {"permissions": str(self.permissions.value)} for each in self.servers]

    def _gateway(self, request, body):
        limit = {"total": 1000, "remaining": self.logins_left, "reset_after": 0, "max_concurrency": 1}
        return {
            "url": f"ws://{request.host}/gateway",
            "shards": self.shard_count,
            "session_start_limit": limit,
        }

    def _sync(self, request, body):
        ours = {"application_id": self.bot["id"], "version": "1"}
        self.commands = {
            each["name"]: {"description": "", **each, **ours, "id": payloads.snowflake()} for each in body
        }
        return list(self.commands.values())

    def _callback(self, request, body):
        exchange = self.exchanges[request.match_info["token"]]
        if exchange.callback:
            raise Rejection(400, 40060)
        if (age := time.perf_counter() - exchange.sent) > DEADLINE_SECONDS:
            raise Rejection(404, 10062)
        kind, data = body["type"], body.get("data") or {}
        if kind in (MESSAGE, DEFER):
            exchange.message = self._create(exchange.event["channel_id"], data)
            exchange.message["flags"] |= LOADING * (kind == DEFER)
        elif kind in (DEFER_UPDATE, UPDATE):
            exchange.message = self._change(exchange.source["id"], data)
        exchange.callback, exchange.latency = body, age
        exchange.acknowledged.set()
        resource = {"type": kind} | ({"message": exchange.message} if kind in (MESSAGE, UPDATE) else {})
        return {
            "interaction": {"id": exchange.event["id"], "type": exchange.event["type"]},
            "resource": resource,
        }

    def _answered(self, request):
        exchange = self.exchanges[request.match_info["token"]]
        if not exchange.callback:
            raise Rejection(404, 10015)
        return exchange

    def _followup(self, request, body):
        exchange = self._answered(request)
        if exchange.message["flags"] & LOADING:
            return self._edit_original(request, body)
        exchange.followups.append(self._create(exchange.event["channel_id"], body))
        return exchange.followups[-1]

    def _edit_original(self, request, body):
        return self._change(self._answered(request).message["id"], body)

    def _post(self, request, body):
        channel_id, held = request.match_info["channel"], self.permissions
        if not held.view_channel:
            raise Rejection(403, 50001)
        may_send = held.send_messages_in_threads if channel_id in self.threads else held.send_messages
        if not may_send or (body.get("attachments") and not held.attach_files):
            raise Rejection(403, 50013)
        self.posted.append(self._create(channel_id, body))
        return self.posted[-1]

    def _edit(self, request, body):
        if not self.permissions.view_channel:
            raise Rejection(403, 50001)
        return self._change(request.match_info["message"], body)

    def _delete(self, request, body):
        if not self.messages.pop(request.match_info["message"], None):
            raise Rejection(404, 10008)
        return {}

    def _create(self, channel_id, body):
        message = payloads.message(self.bot, channel_id, body.get("flags", 0) & EPHEMERAL)
        self.messages[message["id"]] = message
        if not message["flags"]:
            self.archived.discard(channel_id)
        return self._change(message["id"], body)

    def _change(self, message_id, body):
        if not (message := self.messages.get(message_id)):
            raise Rejection(404, 10008)
        if message["channel_id"] in self.archived and not message["flags"] & EPHEMERAL:
            raise Rejection(400, 50083)
        message.update({key: body[key] for key in ("content", "components", "attachments") if body.get(key)})
        message["flags"] = message["flags"] & EPHEMERAL | body.get("flags", 0) & ~EPHEMERAL
        return message
