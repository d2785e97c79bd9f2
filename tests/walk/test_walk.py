"""Features meet at random, and after every step the party has to add up and keep its secrets."""

import json
import random
import re
import sqlite3
from contextlib import closing

import pytest

from bot.actions import archives, subjects
from bot.actions.turn import Caller, Turn
from bot.cards import subjects as cards
from bot.cards.card import Select
from bot.cards.sizes import laid_out
from core import limits
from core.records.log import EntryReport
from core.records.party import Person
from core.records.subjects import Subject
from tests.support.table import Message, Player, open_table
from tests.table.test_evenings import script_sealed_dice
from tests.walk.fates import Fates
from tests.walk.model import Model
from tests.walk.prep import MARKED, TRIMMING, UNMARKED
from tests.walk.steps import Steps

_STEPS_BETWEEN_REDRAWS = 10


class Walk:
    def __init__(self, table, system, seed, connection):
        self.table, self.connection = table, connection
        self.model, self.fates = Model(), Fates()
        self.steps = Steps(table, system, random.Random(seed), self.fates)
        self.party = None
        # What players have been able to see since the last check.
        self.seen = []
        self.trail = []

    def turn(self):
        gm = self.table.gm
        return Turn(self.connection, Caller("", Person(str(gm.id), "Gil"), str(gm.channel.id)), None)

    def overhear(self, monkeypatch):
        """Note whatever is sent to a player, and the options of every command that is answered in public."""
        act, call, walk = Player._act, Player.__call__, self

        async def acting(person, *args, **kwargs):
            first = len(walk.table.env.http_requests)
            answer = await act(person, *args, **kwargs)
            walk.trail.append(answer)
            if person.channel is walk.steps.apart.thread:
                return answer
            for message in answer.messages:
                for viewer in [person] if message.private else walk.steps.messages:
                    walk.steps.messages.get(viewer, []).append(message)
            if person.id != walk.table.gm.id and not walk.steps.apart.was_handed_to(person):
                sent = walk.table.env.http_requests[first:]
                walk.seen.append(json.dumps([each.json for each in sent if walk.is_in_the_open(each)]))
            return answer

        async def calling(person, command, /, **options):
            walk.trail.append((command, options))
            answer = await call(person, command, **options)
            if answer.messages and not answer.private and person.channel is not walk.steps.apart.thread:
                walk.seen.append(str(options))
            return answer

        monkeypatch.setattr(Player, "_act", acting)
        monkeypatch.setattr(Player, "__call__", calling)

    def is_in_the_open(self, request):
        """A player's act may redraw the GM's own card, or the board in the private thread."""
        env, thread = self.table.env, self.steps.apart.thread
        if request.method != "PATCH":
            return True
        _, kind, own, token, *_ = request.path.split("/")
        if kind == "channels":
            return int(own) != thread.id
        earlier = env.backend.interactions[env.backend.interaction_tokens[token]]
        return earlier.channel_id != thread.id and earlier.user_id != self.table.gm.id

    async def step(self, doing):
        self.steps.meant, self.steps.saves = [], None
        await doing()
        archive = archives.export(self.turn())
        before, self.party = self.party, archive.model_dump(mode="json", exclude_defaults=True)
        self.model.take_in(self.party, before, self.steps.meant)
        tracks = {each.id: each.sheet.vitality for each in archive.characters}
        shown = {own: (track.left, track.value) for own, track in tracks.items() if track}
        self.model.check(self.party, shown)
        self.fates.take_in(self.party, self.steps.saves)
        self.check_fates(archive)

    def check_fates(self, archive):
        turn = self.turn()
        blows = [subjects.report(turn, Subject("blow", each.id)) for each in archive.blows]
        plans = (subjects.report(turn, Subject("plan", each.id)).plan for each in archive.plans)
        self.fates.check(
            {
                each.blow.id: "hangs" if each.is_waiting else "struck" if each.struck_at else "nothing"
                for each in blows
            },
            {each.blow.id for each in blows if each.can_intervene},
            {each.text: each.state for each in plans},
            {each.id: (each.filled, each.shown) for each in archive.notes if each.kind == "clock"},
        )

    def check_secrets(self):
        stored = self.table.env.backend.messages[self.table.channel.id].values()
        public = (str([each.content, each.components]) for each in stored if not each.flags & 64)
        revealed = str([each["event"] for each in self.party["log"] if each["event"].get("revealed")])
        for text in (*self.seen, *public):
            for marker in re.findall(r"zz\w+", text.lower()):
                # A line may have been cut short in the middle of a label.
                assert "zzlabel".startswith(marker[:7]) and marker in revealed, f"{marker} is in {text}"
        self.seen.clear()

    async def check_cards(self):
        await self.table.catch_up()
        turn = self.turn()
        for kind, own, channel_id, message_id in self.table.query(
            "SELECT kind, id, channel_id, message_id FROM messages"
        ):
            if kind == "plan" and not turn.store.plans.get(own):
                continue
            report = subjects.report(turn, Subject(kind, own))
            # The first telling of a gift or a bonus says more than a later one would.
            if isinstance(report, EntryReport) and not (
                report.entry.roll or report.entry.voided or report.entry.event.kind in ("shop", "said")
            ):
                continue
            fresh, message = cards.card(report, {}), Message(self.table.env, int(channel_id), int(message_id))
            assert message.text == laid_out(fresh).text
            controls = (each for row in fresh.rows for each in ([row] if isinstance(row, Select) else row))
            assert [part["custom_id"] for part in message.parts if "custom_id" in part] == [
                each.id for each in controls
            ]

    async def check_export(self):
        first = (await self.table.gm("gm export")).files["party.json"]
        elsewhere = self.table.gm.at(self.table.new_channel())
        assert not (await elsewhere("gm import", file=("party.json", first))).refused
        assert (await elsewhere("gm export")).files["party.json"] == first


async def walk(system, seed, route, tmp_path, workers, monkeypatch, language="en"):
    """`route` gives the steps that follow the opening. Returns the kinds of control that were used."""
    # A walk imports faster than a person could, and must not depend on the time that it takes.
    monkeypatch.setattr(limits, "HEAVY_A_MINUTE", 1000)
    async with open_table(tmp_path / "table.db", workers) as table:
        table.die.reseed(seed)
        script_sealed_dice(table, monkeypatch)
        with closing(sqlite3.connect(table.database, isolation_level=None)) as connection:
            walking = Walk(table, system, seed, connection)
            walking.overhear(monkeypatch)
            try:
                for doing in walking.steps.opening():
                    await walking.step(doing)
                if language != "en":
                    await walking.step(lambda: table.gm("gm rules", setting="language", value=language))
                for number, doing in enumerate(route(walking.steps), start=1):
                    await walking.step(doing)
                    if number % _STEPS_BETWEEN_REDRAWS == 0:
                        await walking.check_cards()
                        walking.check_secrets()
                walking.seen += map(str, (await table.gm("gm session end")).files.values())
                walking.check_secrets()
                await walking.check_export()
            except AssertionError:
                print(*walking.fates.story(), *walking.trail[-25:], sep="\n")
                raise
            return walking.steps.used


@pytest.mark.parametrize("system", ["tweak", "victory"])
async def test_a_short_walk(system, tmp_path, workers, monkeypatch):
    await walk(system, 0, lambda steps: [steps.next] * 130, tmp_path, workers, monkeypatch)


@pytest.mark.parametrize(
    ("system", "seed"),
    [
        ("victory", 3),
        *(
            pytest.param(each, seed, marks=pytest.mark.soak)
            for each in ("tweak", "victory")
            for seed in (4, 5, 6)
        ),
    ],
)
async def test_a_walk_in_german(system, seed, tmp_path, workers, monkeypatch):
    await walk(system, seed, lambda steps: [steps.next] * 130, tmp_path, workers, monkeypatch, "de")


@pytest.mark.parametrize("remark", [MARKED, UNMARKED], ids=["marked", "unmarked"])
async def test_every_line_is_sent_without_its_remark(remark, tmp_path, workers, monkeypatch):
    await walk("tweak", 0, lambda steps: steps.prep.tour(remark), tmp_path, workers, monkeypatch)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(1, 21))
@pytest.mark.parametrize("system", ["tweak", "victory"])
async def test_ten_thousand_steps(system, seed, tmp_path, workers, monkeypatch):
    await walk(system, seed, lambda steps: [steps.next] * 250, tmp_path, workers, monkeypatch)


@pytest.mark.soak
@pytest.mark.parametrize("seed", range(1, 5))
@pytest.mark.parametrize("system", ["tweak", "victory"])
async def test_a_walk_among_dangers(system, seed, tmp_path, workers, monkeypatch):
    await walk(system, seed, lambda steps: [steps.dangers.next] * 200, tmp_path, workers, monkeypatch)


@pytest.mark.soak
@pytest.mark.parametrize(("system", "seed"), [("tweak", 1), ("victory", 2)])
async def test_a_walk_through_prep(system, seed, tmp_path, workers, monkeypatch):
    used = await walk(system, seed, lambda steps: [steps.prep.next] * 200, tmp_path, workers, monkeypatch)
    pointing = {"parts_page", "part_open", "scene_list", "contents_open"}
    assert not {*TRIMMING, *pointing, "characters_offer", "adventure_remove", "undo"} - used
