import asyncio
import itertools
import json
import random
from contextlib import closing

import pytest

from bot.store import files

COINS = 1000


async def keep_busy(standin, players, chance, serial, sent):
    """Changes that each touch several rows, each carrying a word that shows in the log."""
    while True:
        word, (ana, bo) = f"w{next(serial)}w", chance.sample(players, 2)
        event = chance.choice(
            [
                ana.command("roll", dice=f"3d10 vs 3 spend 1d 1p # {word}"),
                standin.gm.command("gm bonus", who=ana.user["username"], dice=1, points=-1, reason=word),
                standin.gm.command("gm void"),
                ana.command("bag give", item="Coin", who=bo.user["username"]),
            ]
        )
        exchange = await standin.deliver(event)
        sent.append((word if word in json.dumps(event) else "", exchange))
        await exchange.acknowledged.wait()


def check_database(database, sent):
    files.check_whole(database)
    files.check_banks(database)
    with closing(files.open_read_only(database)) as connection:
        done = {each for (each,) in connection.execute("SELECT id FROM interactions")}
        words = [
            each
            for (each,) in connection.execute(
                "SELECT coalesce(json_extract(event, '$.throw.roll.label'), json_extract(event, '$.reason')) "
                "FROM log"
            )
        ]
        assert connection.execute("SELECT sum(quantity) FROM items").fetchone() == (3 * COINS,)
        assert connection.execute(
            """SELECT count(number) = coalesce(max(number), 0), sum(voided) = sum(kind = 'void'),
                      sum(kind = 'item_given') = sum(kind = 'item_received') FROM log"""
        ).fetchone() == (1, 1, 1)
    for word, exchange in sent:
        recorded = exchange.event["id"] in done
        if exchange.text and exchange.text != "Done.":
            assert recorded != exchange.private
        if word:
            assert words.count(word) == recorded


@pytest.mark.parametrize("kills", [5, pytest.param(200, marks=pytest.mark.soak)])
async def test_kills_under_load_lose_nothing_acknowledged_and_leave_nothing_half_done(playing, kills):
    chance, serial, acknowledged = random.Random(kills), itertools.count(), 0
    players = [playing.player(name) for name in ("Bo", "Cy", "Di")]
    for player in players:
        await player("bag add", item="Coin", quantity=COINS)
        await playing.gm("gm bonus", who=player.user["username"], dice=99, points=999)
    for _ in range(kills):
        sent = []
        load = [asyncio.create_task(keep_busy(playing, players, chance, serial, sent)) for _ in range(8)]
        await asyncio.sleep(chance.uniform(0.02, 0.4))
        await playing.kill(playing.bot)
        for task in load:
            task.cancel()
        await asyncio.gather(*load, return_exceptions=True)
        # The bot is the first to open the database after the kill, as it would be in use.
        playing.bot = await playing.start()
        check_database(playing.database, sent)
        acknowledged += sum(bool(exchange.text) and not exchange.private for _, exchange in sent)
    print(f"{kills} kills, {acknowledged} acknowledged changes")
    assert acknowledged > kills
