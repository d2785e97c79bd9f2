"""A simulated server with the real bot and a real database, driven as people would drive it."""

import re
import sqlite3
import tempfile
from contextlib import asynccontextmanager, closing
from functools import cache
from pathlib import Path

import discord
import simcord
from simcord import interactions
from simcord.backend import serializers
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle
from simcord.results import ResponseMessage

from bot.client import Bot
from bot.interaction import redrawing
from bot.store import files, schema
from tests.support import discord_limits
from tests.support.controls import check_controls
from tests.support.dice import ScriptedDie

_FIRST_ID = 14
_BASE_PAYLOAD = interactions.base_payload
_PRIVATE = discord.MessageFlags(ephemeral=True).value


class Message:
    """One of the bot's messages, as it stands now."""

    def __init__(self, env, channel_id, message_id):
        self._env = env
        self.stored = env.backend.get_message(channel_id, message_id)
        self.live = ResponseMessage(env, self.stored)
        self.private = self.live.ephemeral

    def __repr__(self):
        return f"<{'private' if self.private else 'public'} {self.text!r}>"

    def __contains__(self, text):
        return text in self.text

    @property
    def text(self):
        return discord_limits.text_of({"components": self.stored.components})

    @property
    def parts(self):
        return list(discord_limits.components_in({"components": self.stored.components}))

    @property
    def buttons(self):
        return [part["label"] for part in self.parts if part["type"] == 2 and not part.get("disabled")]

    @property
    def select(self):
        return next(part for part in self.parts if part["type"] == 3)

    def option(self, label, under=""):
        """The id and value of the first choice with that label, in a list whose placeholder has `under`."""
        lists = (part for part in self.parts if part["type"] == 3 and under in part["placeholder"])
        found = [
            (each["custom_id"], option["value"])
            for each in lists
            for option in each["options"]
            if label in option["label"]
        ]
        assert found, (label, self)
        return found[0]

    @property
    def files(self):
        return {each.filename: self._env.backend.cdn.get(each.url) for each in self.live.attachments}

    @property
    def refused(self):
        return self.private and self.parts[0]["accent_color"] == 0xD9534F and not self.buttons


class Answer:
    """All that the bot did about one interaction. It stands in for the first message sent or updated."""

    def __init__(self, result, messages, payloads):
        # The plain messages that call people.
        self.calls = [message for message in messages if message.live.content]
        messages = [message for message in messages if not message.live.content]
        # The GM's one warning that the bot cannot post here.
        self.advice = [message for message in messages if "I will say this only once" in message]
        messages = [message for message in messages if message not in self.advice]
        self.result = result
        self.form = result.modal
        self.messages = messages
        self.payloads = payloads
        self.corrected = len(messages) == 2 and payloads[0].get("type") == 7

    def __repr__(self):
        return repr(self.form or self.messages)

    def __contains__(self, text):
        return text in self.messages[0]

    def __getattr__(self, name):
        return getattr(self.messages[0], name)

    @property
    def refused(self):
        """A stale card is put right before its press is refused."""
        return self.messages[0].refused or (self.corrected and self.messages[-1].refused)

    @property
    def in_public(self):
        return [message for message in self.messages if not message.private]

    @property
    def fields(self):
        boxes = (part for part in discord_limits.components_in(self.form) if part["type"] == 4)
        return {box["custom_id"]: box.get("value") or "" for box in boxes}

    @property
    def pinged(self):
        """An edit notifies nobody, and a card's notification is empty, so only new plain messages count."""
        named = {int(user) for call in self.calls for user in re.findall(r"<@(\d+)>", call.live.content)}
        allowed = (payload.get("allowed_mentions", {}) for payload in self.payloads if payload.get("content"))
        return named & {int(user) for each in allowed for user in each.get("users", [])}


def _edits_what_was_pressed(request):
    return request.json.get("type") == 7 or (request.method == "PATCH" and request.path.endswith("@original"))


def _redraws_a_scene(env, request, own_token):
    """Whether a request edits a private card that an earlier interaction was answered with."""
    found = re.fullmatch(r"/webhooks/\d+/([^/]+)/messages/(.+)", request.path)
    if request.method != "PATCH" or not found or found[1] == own_token:
        return False
    earlier = env.backend.interactions[env.backend.interaction_tokens[found[1]]]
    message_id = (earlier.message_id or earlier.source_message_id) if found[2] == "@original" else found[2]
    return bool(env.backend.get_message(earlier.channel_id, int(message_id)).flags & _PRIVATE)


class Player:
    def __init__(self, table, actor, channel):
        self.table, self.actor, self.channel = table, actor, channel
        self.id, self.mention = actor.id, actor.mention

    def at(self, channel):
        return Player(self.table, self.actor, channel)

    async def __call__(self, command, /, faces=(), **options):
        options = {name.removesuffix("_"): getattr(value, "actor", value) for name, value in options.items()}
        where = [] if self.in_dm else [self.channel]
        answer = await self._act(self.actor.slash(*where, command, **options), faces)
        if self.table.sends_what_is_held_back and not answer.form:
            for label in {"Show the table", "Let the table hear it"}.intersection(answer.buttons):
                answer.messages += (await self.press(answer, label)).in_public
        return answer

    async def press(self, message, label, faces=()):
        return await self._act(self.actor.click(message.live, label=label), faces)

    async def choose(self, message, label, faces=(), under=""):
        custom_id, value = message.option(label, under)
        return await self._act(self.actor.select(message.live, [value], custom_id=custom_id), faces, message)

    async def submit(self, asked, faces=(), **values):
        """A list is given the label, or labels, to choose."""
        lists = {
            part["custom_id"]: part["options"]
            for part in discord_limits.components_in(asked.form)
            if part["type"] == 3
        }
        chosen = {
            name: [each["value"] for each in options if each.get("default")]
            for name, options in lists.items()
        }
        for name in lists.keys() & values.keys():
            by_label = {each["label"]: each["value"] for each in lists[name]}
            labels = values.pop(name)
            chosen[name] = [by_label[label] for label in ([labels] if isinstance(labels, str) else labels)]
        filled = {**asked.fields, **{name: own for name, own in chosen.items() if own}, **values}
        return await self._act(self.actor.submit_modal(asked.result, filled), faces)

    async def send_control(self, custom_id, beside, choice=None, fields=None):
        """Any control at all, whether or not a message offers it to this person."""
        data = {"custom_id": custom_id, "component_type": 2}
        if choice is not None:
            data |= {"component_type": 3, "values": [str(choice)]}
        if fields is not None:
            boxes = ({"type": 4, "custom_id": name, "value": value} for name, value in fields.items())
            data = {"custom_id": custom_id, "components": [{"type": 18, "component": box} for box in boxes]}
        kind = 3 if fields is None else 5
        pressed = {"message": serializers.message_payload(self.table.env.backend, beside.stored)}
        return await self._act(
            self.actor._dispatch_interaction(
                kind, self.channel, data, source_message_id=beside.live.id, extra=pressed
            ),
            list_on=None if choice is None else beside,
        )

    async def add_to_the_journal(self, message):
        return await self._act(self.actor.context_menu(self.channel, "Add to the journal", message))

    async def tick(self, message, *labels):
        chosen = [message.option(label) for label in labels]
        values = [value for _, value in chosen]
        return await self._act(
            self.actor.select(message.live, values, custom_id=chosen[0][0]), list_on=message
        )

    async def typing(self, command, option, typed="", **filled):
        """The suggestions, by their shown text."""
        choices = await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        discord_limits.check_payload({"choices": choices})
        return {choice["name"]: choice["value"] for choice in choices}

    @property
    def in_dm(self):
        return hasattr(self.actor, "dm_channel")

    async def _act(self, acting, faces=(), list_on=None):
        """`list_on` is the message of the list that was chosen from."""
        env, die = self.table.env, self.table.die
        die.queued.extend(faces)
        shown = env.backend.messages.get(self.channel.id, {})
        first, before = len(env.http_requests), set(shown)
        was = list_on and discord_limits.outline({"components": list_on.stored.components})
        lists_of_users = {part["custom_id"] for part in list_on.parts if part["type"] == 5} if list_on else ()
        result = await acting
        assert result.acknowledged
        token = result._interaction.token
        requests = [each for each in env.http_requests[first:] if not _redraws_a_scene(env, each, token)]
        payloads = [request.json for request in requests if request.json]
        for payload in payloads:
            discord_limits.check_payload(payload)
            check_controls(payload)
        edits = [each.json for each in requests if each.json and _edits_what_was_pressed(each)]
        assert edits or not list_on, "the list keeps its choice, so the same cannot be chosen again"
        assert not any(each in str(edits) for each in lists_of_users), (
            "a list of users has to change to be cleared"
        )
        shown = env.backend.messages.get(self.channel.id, {})
        new = [each for each in shown if each not in before]
        # An edit that only frees a list is no part of the answer.
        if list_on and new and discord_limits.outline(edits[0].get("data") or edits[0]) == was:
            edits, payloads = [], payloads[1:]
        pressed = result._interaction.source_message_id
        updated = [pressed] if edits and pressed in shown else []
        messages = [Message(env, self.channel.id, message_id) for message_id in updated + new]
        assert not die.queued, messages
        # What a reply that was deferred on a slow machine leaves behind.
        return Answer(result, [message for message in messages if message.text != "Done."], payloads)


class Table:
    def __init__(self, env, database, workers, die):
        self.env, self.database, self.workers, self.die = env, database, workers, die
        # The fixtures hold these people's ids, which would otherwise shift with the number of commands.
        env.backend._reserved_ids.clear()
        env.backend._sequences = dict.fromkeys(env.backend._sequences, _FIRST_ID)
        self.sends_what_is_held_back = False
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("table")
        self.gm, self.ana, self.bo, self.cy = map(self.join, ("Gil", "Ana", "Bo", "Cy"))

    def join(self, name, *, manages_server=False, nick=None):
        roles = (
            [self.guild.create_role("admin", permissions=discord.Permissions(manage_guild=True))]
            if manages_server
            else []
        )
        return Player(
            self, self.guild.add_member(self.env.create_user(name), roles=roles, nick=nick), self.channel
        )

    def new_channel(self, name="elsewhere"):
        return self.guild.create_text_channel(name)

    def new_thread(self, parent=None, *, private=False):
        thread = self.env.backend.create_thread(
            (parent or self.channel).id, "thread", self.gm.id, type=12 if private else 11
        )
        if private:
            for player in (self.gm, self.ana):
                self.env.backend.add_thread_member(thread.id, player.id)
        return ChannelHandle(self.env, self.guild, thread)

    def shut_the_bot_out(self, channel=None, *, thread=False):
        """Make a channel private. In a thread, only refusals show it. Returns what lets the bot in."""
        channel, backend = channel or self.channel, self.env.backend
        if thread:
            self.env.inject_error(
                "*", f"/channels/{channel.id}/messages*", status=403, code=50001, times=None
            )
            return backend.faults.clear
        overwrites = backend.get_channel(channel.id).overwrites
        overwrites.append(Overwrite(backend.bot_user.id, 1, 0, discord.Permissions(view_channel=True).value))
        return overwrites.clear

    def move_to_a_private_thread(self):
        """Everybody but the bot is in it."""
        self.channel = self.new_thread(private=True)
        for player in (self.gm, self.ana, self.bo, self.cy):
            self.env.backend.add_thread_member(self.channel.id, player.id)
            player.channel = self.channel
        return self.shut_the_bot_out(thread=True)

    def set_old_ids_aside(self):
        """The simulator hands out the same ids each time: to these people, but to all else too."""
        self.query("DELETE FROM interactions")
        self.query("UPDATE messages SET message_id = substr(message_id, 2)")

    async def catch_up(self):
        """Make the edits that were put off."""
        while await redrawing.catch_up(self.env.bot.services):
            pass

    def alone(self, name):
        user = self.env.create_user(name)
        return Player(self, user, user.dm_channel)

    async def restart(self, **options):
        await self.env.bot.services.close()
        await self.env.restart_bot(Bot(self.database, self.workers, self.die, **options))

    def let_a_day_pass(self):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            connection.execute("UPDATE log SET at = at - 86400")

    def query(self, statement, *values):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    async def as_a_trial(self, acting):
        """What an interaction would say. The database and the dice are then put back."""
        with (
            closing(sqlite3.connect(":memory:")) as snapshot,
            closing(sqlite3.connect(self.database)) as live,
        ):
            live.backup(snapshot)
            self.die.reseed()
            answer = await acting
            snapshot.backup(live)
        return answer.form["title"] if answer.form else [message.text for message in answer.messages]

    def contents(self):
        """Everything stored, but for the ids of interactions and messages, and parties' change counters."""
        listing = (
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('interactions', 'messages')"
        )
        with closing(sqlite3.connect(self.database)) as connection:
            tables = connection.execute(listing).fetchall()
            contents = {name: connection.execute(f"SELECT * FROM {name}").fetchall() for (name,) in tables}
        return contents | {"parties": [row[:-4] + row[-3:-1] for row in contents["parties"]]}


@cache
def _empty_database():
    with tempfile.TemporaryDirectory() as folder:
        schema.migrate(path := Path(folder, "empty.db"), schema.migrations())
        return path.read_bytes()


@asynccontextmanager
async def open_table(database, workers):
    die = ScriptedDie()
    if not Path(database).exists():
        Path(database).write_bytes(_empty_database())
    schema.migrate(database, schema.migrations())
    # Not simcord.run, which has to end in the task that began it, as a fixture does not.
    env = simcord.Env(Bot(database, workers, die), shard_count=1, settle_timeout=120)
    await env.start()
    try:
        yield Table(env, database, workers, die)
    finally:
        await env.bot.services.close()
        await env.shutdown()
    files.check_banks(database)


def set_everyones_locale(locale, monkeypatch):
    def payload(*arguments, **named):
        record, made = _BASE_PAYLOAD(*arguments, **named)
        return record, made | {"locale": locale}

    monkeypatch.setattr(interactions, "base_payload", payload)


async def with_a_tweak_party(table):
    await table.gm("party start", name="Night Owls", system="tweak")
    await table.ana("sheet set", name="Mira", traits="climb 4, jump 3, arcana 2")
    await table.bo("sheet set", name="Tobin", traits="climb 2, swim 3")
    return table
