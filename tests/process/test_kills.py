"""The bot is killed in the middle of everything, and all that it keeps is then accounted for."""

import asyncio
import itertools
import json
import random
from collections import Counter
from contextlib import closing

import pytest

from bot.store import bundles, files
from bot.store.party_store import PartyStore
from core.records.moves import ItemMove
from core.tracks import Strain, spent
from tests.standin import payloads
from tests.support.discord_limits import components_in

COINS = 1000
SCENES = 30
FIGHTER = "dex 9, shoot 6, dodge 1, Vitality 99; Weapons: Pistol 1d; Rolls: Defence = dodge"
# Each round has a database of its own, so that checking the whole of it stays quick.
ROUNDS = [(5, 0), *(pytest.param(50, seed, marks=pytest.mark.soak) for seed in range(1, 21))]


class Load:
    """Changes that each touch several rows. Some carry a word, which shows in the log."""

    def __init__(self, standin, seed):
        self.standin, self.chance, self.serial = standin, random.Random(seed), itertools.count()
        self.players = [standin.player(name) for name in ("Bo", "Cy", "Di")]
        self.fight_gm = standin.gm.at(payloads.channel())
        self.fighters = [each.at(self.fight_gm.channel) for each in self.players]
        self.sent = []

    async def set_up(self):
        await self.fight_gm("party start", name="Far Pilgrims", system="victory")
        await self.fight_gm("gm rules", setting="double_ones", value="roll")
        await self.fight_gm("gm npc", name="Thug", traits=FIGHTER)
        for player, fighter in zip(self.players, self.fighters, strict=True):
            await player("bag add", item="Coin", quantity=COINS)
            await self.standin.gm("gm bonus", who=player.user["username"], dice=99, points=999)
            await fighter("sheet set", name=player.user["username"], traits=FIGHTER)
        await self.fight_gm("fight", foes="3 Thug")

    async def send(self, event, word="", source=None):
        exchange = await self.standin.deliver(event, source)
        self.sent.append((word if word in json.dumps(event) else "", exchange))
        await exchange.acknowledged.wait()
        return exchange

    async def play(self):
        word, (ana, bo), gm = f"w{next(self.serial)}w", self.chance.sample(self.players, 2), self.standin.gm
        events = [
            ana.command("roll", dice=f"3d10 vs 3 spend 1d 1p # {word}"),
            gm.command("gm bonus", who=ana.user["username"], dice=1, points=-1, reason=word),
            gm.command("gm void"),
            ana.command("bag give", item="Coin", who=bo.user["username"]),
        ]
        await self.send(self.chance.choice(events), word)

    async def fight(self):
        fighter, thug = self.chance.choice(self.fighters), f"Thug {self.chance.randint(1, 3)}"
        events = [
            fighter.command("contest", attack="shoot", defender=thug),
            self.fight_gm.command("contest", attack="shoot", who=thug, defender=fighter.user["username"]),
            self.fight_gm.command("gm void"),
        ]
        await self.send(self.chance.choice(events))

    async def undo(self):
        gm = self.chance.choice([self.standin.gm, self.fight_gm])
        card = (await gm("gm undo")).message
        for chooser in (each for each in components_in(card) if "options" in each):
            # The coins' first arrival stays, so that their number is known.
            if choices := [each for each in chooser["options"] if "gains" not in each["label"]]:
                await self.send(
                    gm.using(card, chooser | {"options": [self.chance.choice(choices)]}), source=card
                )

    async def import_outline(self):
        word = f"v{next(self.serial)}v"
        outline = "".join(f"## Room {place} of many\n{word}\n" for place in range(SCENES))
        await self.standin.gm("prep import", file=outline.encode())

    async def keep_at(self, work):
        while True:
            await work()


def check_database(database, sent):
    files.check_whole(database)
    files.check_banks(database)
    with closing(files.open_read_only(database)) as connection:
        assert not bundles.unsettled(connection)
        done = {each for (each,) in connection.execute("SELECT id FROM interactions")}
        play, fight = (PartyStore(connection, party_id) for party_id in (1, 2))
        logs = [store.log.for_export() for store in (play, fight)]
        for store, log in zip((play, fight), logs, strict=True):
            check_against_the_log(store, log)
        assert sum(item.quantity for item in play.items.all()) == 3 * COINS
        notes = Counter(note.text for note in play.notes.all())
        assert list(notes.values()) in ([], [SCENES])
    words = Counter(
        getattr(entry.throw.roll if entry.roll else entry.event, "label" if entry.roll else "reason", "")
        for entry in logs[0]
    )
    for word, exchange in sent:
        recorded = exchange.event["id"] in done
        if exchange.text and exchange.text != "Done." and exchange.source is None:
            assert recorded or exchange.private
        if word:
            assert words[word] == recorded
    return Counter(entry.event.kind for log in logs for entry in log) + Counter(
        wound=sum(isinstance(move, Strain) and not move.afresh for entry in logs[1] for move in entry.changes)
    )


def check_against_the_log(store, log):
    """Every item and every track is the sum of the moves made."""
    held, lost = Counter(), Counter()
    for move in (move for entry in log for move in entry.changes):
        if isinstance(move, ItemMove):
            held[move.source_id] -= move.things.quantity
            held[move.target_id] += move.things.quantity
    for move in (move for entry in log if not entry.voided for move in entry.changes):
        if isinstance(move, Strain) and move.track == "vitality":
            lost[move.holder_id] = move.after(lost[move.holder_id])
    del held[None]
    assert held == Counter({item.holder_id: item.quantity for item in store.items.all()})
    assert lost == Counter({each.id: spent(each.sheet, "vitality") for each in store.characters.all()})
    numbers = [entry.number for entry in log if entry.number]
    assert numbers == list(range(1, len(numbers) + 1))
    voids = [entry for entry in log if entry.event.kind == "void" and not entry.voided]
    assert {entry.id for entry in log if entry.voided} == {
        each for void in voids for each in void.event.targets
    }


@pytest.mark.parametrize(("kills", "seed"), ROUNDS)
async def test_kills_under_load_lose_nothing_acknowledged_and_leave_nothing_half_done(playing, kills, seed):
    load = Load(playing, seed)
    await load.set_up()
    for kill in range(kills):
        works = [*[load.play] * 4, load.fight, load.fight, load.undo]
        # A worker takes seconds to start, so only some kills wait for one.
        if kill % 5 == 0:
            await load.import_outline()
            works.append(load.import_outline)
        tasks = [asyncio.create_task(load.keep_at(work)) for work in works]
        await asyncio.sleep(load.chance.uniform(0.1, 0.7))
        await playing.kill(playing.bot)
        for task in tasks:
            task.cancel()
        ended = await asyncio.gather(*tasks, return_exceptions=True)
        assert all(isinstance(each, asyncio.CancelledError | ConnectionError) for each in ended), ended
        # The bot is the first to open the database after the kill, as it would be in use.
        playing.bot = await playing.start()
        logged = check_database(playing.database, load.sent)
        load.sent = []
    print(f"{kills} kills: {dict(logged)}")
    assert all(logged[kind] for kind in ("roll", "void", "outline"))
