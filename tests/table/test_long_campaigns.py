"""No limit ends a campaign, and forgetting goes through all of a long one."""

import asyncio
import json
import sqlite3
from contextlib import closing

from bot.store import records, schema
from core import limits
from tests.support.long_campaign import Campaign
from tests.support.panel import fill
from tests.support.refusals import refused
from tests.support.scenario import imported


async def test_retired_npcs_leave_room_for_a_fight(victory, monkeypatch):
    monkeypatch.setattr(limits, "NPCS", 5)
    answer = await imported(
        victory.gm, "".join(f"## NPC: {name}\ndex 3\n" for name in ("Al", "Bea", "Cob", "Dee"))
    )
    await refused(victory, victory.gm("fight", foes="3 Goblin rabble"), "5 NPCs in play")
    await victory.gm.press(answer, "Undo")
    assert not (await victory.gm("fight", foes="3 Goblin rabble")).refused
    export = (await victory.gm("gm export")).files["party.json"]
    assert "imported" in await victory.gm.at(victory.new_channel())("gm import", file=("party.json", export))
    listed = await victory.gm("gm undo")
    await refused(victory, victory.gm.choose(listed, "outline"), "5 NPCs in play")


async def test_a_player_who_has_lost_many_characters_can_make_another(tweak, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS_A_PLAYER", 1)
    await refused(tweak, tweak.ana("sheet set", name="Wren", traits="swim 1"), "in play a player")
    await tweak.ana("sheet retire")
    assert not (await tweak.ana("sheet set", name="Wren", traits="swim 1")).refused
    await refused(tweak, tweak.ana("sheet use", name="Mira"), "in play a player")


async def test_an_import_that_is_undone_and_brought_back_keeps_what_play_did(tweak):
    answer = await imported(tweak.gm, "## Dock\n> Rain.\n## Recipe: Torch\nIngredients: rag, oil")
    await tweak.gm.press(answer, "Teach 1 recipe")
    before = tweak.contents()["notes"]
    await tweak.gm.press(answer, "Undo")
    assert not tweak.contents()["notes"]
    assert "Rain" not in tweak.query("SELECT changes FROM log WHERE kind = 'void'")[0][0]
    assert "Brought back" in await tweak.gm.choose(await tweak.gm("gm undo"), "outline")
    assert sorted(tweak.contents()["notes"]) == sorted(before)


async def test_forgetting_takes_a_cured_condition_from_a_rest_and_leaves_the_others(tweak):
    for name, condition in (("Mira", "Xyzzy"), ("Tobin", "Limp")):
        await tweak.gm("gm condition add", who=name, name=condition)
    await fill(tweak.gm, "Rest", cleared=["Mira: Xyzzy", "Tobin: Limp"])
    for _ in range(2):
        await tweak.gm.choose(await tweak.gm("gm undo"), "rests")
    await tweak.ana.press(await tweak.ana("party forget-me"), "Forget me")
    assert "Xyzzy" not in str(tweak.contents())
    await tweak.gm.choose(await tweak.gm("gm undo"), "The party rests")
    assert "Limp" in await tweak.bo("sheet show")


def test_an_upgrade_takes_the_conditions_of_those_who_were_forgotten_before(tmp_path):
    schema.migrate(path := tmp_path / "old.db", schema.migrations()[:7])
    moves = [
        {"character_id": own, "condition": {"name": name}, "gained": False}
        for own, name in ((1, "Limp"), (2, "Xyzzy"))
    ]
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(
            """INSERT INTO characters
               (party_id, id, name, has_sheet, in_use, retired, dice, points, sheet, conditions)
               VALUES (1, 1, 'Tobin', 1, 1, 0, 0, 0, '{}', '[]')"""
        )
        connection.execute(
            """INSERT INTO log
               (party_id, id, at, audience, channel_id, user_name, name, voided, changes, event)
               VALUES (1, 1, 1, 'table', '1', '', '', 0, ?, '{"kind":"rested"}')""",
            (json.dumps(moves),),
        )
    schema.migrate(path, schema.migrations())
    with closing(sqlite3.connect(path)) as connection:
        assert json.loads(connection.execute("SELECT changes FROM log").fetchone()[0]) == moves[:1]


async def test_forgetting_goes_through_an_evening_of_fights_in_steps(table, monkeypatch):
    monkeypatch.setattr(records, "FORGOTTEN_AT_A_TIME", 3)
    users = [{"id": str(each.id), "username": each.actor.name} for each in (table.gm, table.ana, table.bo)]
    await asyncio.to_thread(Campaign(table.database, str(table.channel.id), users).play_until, 1)
    assert "Mira" in str(table.contents()["fights"]) and "Mira" in str(table.contents()["contests"])
    await table.ana.press(await table.ana("party forget-me"), "Forget me")
    assert "Mira" not in str(table.contents()) and "Tobin" in str(table.contents()["fights"])


async def test_commits_reach_the_disk_on_macos(table):
    asked = table.env.bot.services.database.write(lambda each: each.execute("PRAGMA fullfsync").fetchone())
    assert await asked == (1,)
