"""The stand-in as tests use it: starting bots, and doing what players do."""

import asyncio
import os
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from aiohttp import web

from tests.standin import payloads
from tests.standin.gateway import Gateway
from tests.standin.rest import LOADING, UPLOAD_BYTES, Exchange, Rest
from tests.support.discord_limits import components_in

TOKEN = "only.the.standin"
RUN = (sys.executable, "-m", "bot", "run")
REDIRECT = Path(__file__).with_name("redirect")
COMMAND, COMPONENT, TYPING, FORM = 2, 3, 4, 5
# How long a test waits before it gives up. Discord's own deadline is enforced in `rest`.
PATIENCE_SECONDS = 90


async def eventually(condition, patience=PATIENCE_SECONDS):
    async with asyncio.timeout(patience):
        while not (result := condition()):
            await asyncio.sleep(0.02)
    return result


@contextmanager
def workers_suspended(bot):
    """Makes the next heavy command as slow as a test needs."""
    workers = psutil.Process(bot.pid).children()
    for worker in workers:
        worker.suspend()
    try:
        yield
    finally:
        for worker in workers:
            with suppress(psutil.NoSuchProcess):
                worker.resume()


class StandIn:
    def __init__(self, folder, shard_count=1):
        self.folder, self.database = folder, folder / "data/direperil.db"
        bot = payloads.user("bot", bot=True)
        self.gateway, self.rest = Gateway(bot, shard_count), Rest(bot, shard_count)
        self.channel = payloads.channel()
        self.processes = []

    async def __aenter__(self):
        app = web.Application(client_max_size=25 * 2**20)
        app.add_routes([web.get("/gateway", self.gateway.serve), *self.rest.routes()])
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        for process in self.processes:
            await self.kill(process)
        await self._runner.cleanup()

    @property
    def environment(self):
        redirected = {"PYTHONPATH": str(REDIRECT), "STANDIN_PORT": str(self.port)}
        return {"PATH": os.environ["PATH"], "DISCORD_TOKEN": TOKEN, **redirected}

    @property
    def log(self):
        return (self.folder / "bot.log").read_text()

    async def launch(self, *command, **environment):
        with (self.folder / "bot.log").open("a") as log:
            process = await asyncio.create_subprocess_exec(
                *(command or RUN), cwd=self.folder, env=self.environment | environment, stdout=log, stderr=log
            )
        self.processes.append(process)
        return process

    async def start(self, *command, **environment):
        """Launch a bot, and wait until all its shards are connected."""
        for shard in self.gateway.shards:
            shard.detach()
        process = await self.launch(*command, **environment)
        await eventually(lambda: process.returncode is not None or self.online)
        assert self.online, self.log
        return process

    @property
    def online(self):
        return all(shard.online.is_set() for shard in self.gateway.shards)

    async def kill(self, process):
        if process.returncode is None:
            process.kill()
        await process.wait()

    def player(self, name):
        return Player(self, payloads.user(name), self.channel)

    async def deliver(self, event, source=None):
        """Returns without waiting for an answer. The same event may be delivered again."""
        token = payloads.snowflake()
        exchange = self.rest.exchanges[token] = Exchange(event, source)
        await self.gateway.shard_of(event["guild_id"]).dispatch(
            "INTERACTION_CREATE", {**event, "token": token}
        )
        return exchange

    async def answer_to(self, event, source=None):
        exchange = await self.deliver(event, source)
        await asyncio.wait_for(exchange.acknowledged.wait(), PATIENCE_SECONDS)
        await eventually(lambda: not (exchange.message and exchange.message["flags"] & LOADING))
        return exchange


class Player:
    def __init__(self, standin, user, channel):
        self.standin, self.user, self.channel = standin, user, channel
        self.mention = f"<@{user['id']}>"

    def at(self, channel):
        return Player(self.standin, self.user, channel)

    async def __call__(self, command, /, **options):
        return await self.standin.answer_to(self.command(command, **options))

    async def press(self, message, label):
        return await self.use(
            message, next(part for part in components_in(message) if part.get("label") == label)
        )

    async def use(self, message, control):
        return await self.standin.answer_to(self.using(message, control), message)

    async def submit(self, form_id, **fields):
        boxes = ({"type": 4, "custom_id": name, "value": value} for name, value in fields.items())
        data = {"custom_id": form_id, "components": [{"type": 18, "component": box} for box in boxes]}
        return await self.standin.answer_to(self._event(FORM, data))

    def using(self, message, control):
        """A button, or the first choice of a list."""
        data = {"custom_id": control["custom_id"], "component_type": control["type"]}
        data |= {"values": [control["options"][0]["value"]]} if "options" in control else {}
        return {**self._event(COMPONENT, data), "message": dict(message)}

    def command(self, command, /, **options):
        """Bytes are sent as an attachment, a player as a member, and a dict as a channel."""
        root, *path = command.split()
        declared = self.standin.rest.commands[root]
        data = level = {"id": declared["id"], "name": root, "type": 1, "resolved": {}}
        for name in path:
            declared = next(option for option in declared["options"] if option["name"] == name)
            level["options"] = [{"name": name, "type": declared["type"]}]
            (level,) = level["options"]
        types = {option["name"]: option["type"] for option in declared.get("options", [])}
        level["options"] = []
        for name, value in options.items():
            if isinstance(value, bytes):
                file = self.standin.rest.keep_file(name, value, f"127.0.0.1:{self.standin.port}")
                data["resolved"]["attachments"], value = {file["id"]: file}, file["id"]
            elif isinstance(value, Player):
                data["resolved"]["users"], value = {value.user["id"]: value.user}, value.user["id"]
            elif isinstance(value, dict):
                data["resolved"]["channels"], value = {value["id"]: value | {"permissions": "0"}}, value["id"]
            level["options"].append({"name": name, "type": types[name], "value": value})
        return self._event(COMMAND, data)

    def typing(self, command, option, typed):
        event = self.command(command, **{option: typed})
        level = event["data"]
        while "options" in level:
            (level,) = level["options"]
        level["focused"] = True
        return {**event, "type": TYPING}

    def _event(self, kind, data):
        rest = self.standin.rest
        return {
            **{"id": payloads.snowflake(), "type": kind, "version": 1, "data": data},
            **{
                "guild_id": self.channel["guild_id"],
                "channel_id": self.channel["id"],
                "channel": self.channel,
            },
            "member": payloads.member(self.user),
            "application_id": rest.bot["id"],
            "app_permissions": str(rest.permissions.value),
            "attachment_size_limit": UPLOAD_BYTES,
        }


async def terminal(standin, *arguments, **environment):
    """Another `direperil` process: its exit status, and what it printed."""
    before = len(standin.log) if standin.processes else 0
    process = await standin.launch(*RUN[:-1], *arguments, **environment)
    return await process.wait(), standin.log[before:]
