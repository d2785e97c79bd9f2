"""A change to many notes or characters runs in steps, and is still made whole or not at all."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.actions import ledger, settling
from bot.interaction import bundling
from bot.store import records
from core.records.archive import Archive
from tests.support.fights import MISS, board_of
from tests.support.panel import split_off
from tests.support.refusals import latest, refused, use
from tests.support.scenario import imported
from tests.support.table import open_table

FIXTURES = Path(__file__).parents[1] / "fixtures"
FIRST = """# Tide
## Dock
> Rain falls.
Clue: Prints: Small and bare.
Clock: Dawn 6
## Cellar
Cold.
## NPC: Eel
bite 3
"""
SECOND = (
    FIRST.replace("Rain", "Snow")
    .replace("Small", "Large")
    .replace("Cellar", "Attic")
    .replace("bite 3", "bite 5")
)
SECOND += "Shield: Ward 5/10, 4 hits\n"
WAITING = "SELECT count(*) FROM bundles WHERE role NOT IN ('replaced', 'written', 'sheets')"


@pytest.fixture(autouse=True)
def smallest_steps(monkeypatch):
    monkeypatch.setattr(records, "_ROWS_AT_A_TIME", 3)
    monkeypatch.setattr(settling, "STEP_SECONDS", -1)
    monkeypatch.setattr(ledger, "_HOLDERS_AT_ONCE", 1)


def played(table):
    return {
        name: table.query(f"SELECT * FROM {name}")
        for name in ("notes", "characters", "items", "log", "bundles")
    }


def text_of(table, title):
    return table.query("SELECT record FROM notes WHERE title = ?", title)[0][0]


async def after_each_commit(table, monkeypatch, acting):
    """Copies of the database as a kill would leave it, after each of an interaction's transactions."""
    database, copies = table.env.bot.services.database, []
    write = database.write

    async def write_and_copy(work):
        result = await write(work)
        with closing(sqlite3.connect(table.database)) as live:
            copies.append(copy := sqlite3.connect(":memory:"))
            live.backup(copy)
        return result

    with monkeypatch.context() as patch:
        patch.setattr(database, "write", write_and_copy)
        assert not (await acting).refused
    return copies


def put_back(table, copy):
    with closing(sqlite3.connect(table.database)) as live:
        copy.backup(live)


async def undo_last(table):
    return await use(table.gm, "undo", latest(table, "log"))


async def wound_everybody(table):
    await table.cy("sheet set", name="Wren", traits="climb 1")
    for player in (table.ana, table.bo, table.cy):
        await player("sheet set", traits="Vitality 3/9, Wyrd 1/4")


async def rest(table):
    return await table.gm.send_control("party_rest", await table.gm("help"), fields={})


@pytest.mark.parametrize("act", ["import", "undo", "removal", "rest"])
async def test_a_kill_after_any_step_leaves_all_of_a_change_or_none(victory, monkeypatch, act):
    await imported(victory.gm, FIRST)
    await (wound_everybody(victory) if act == "rest" else imported(victory.gm, SECOND))
    acting = {
        "import": lambda: imported(victory.gm, FIRST),
        "undo": lambda: undo_last(victory),
        "removal": lambda: victory.gm("prep remove", note="Tide (whole adventure)"),
        "rest": lambda: rest(victory),
    }[act]
    before = played(victory)
    copies = await after_each_commit(victory, monkeypatch, acting())
    after, outcomes, half_made = played(victory), [], 0
    for copy in copies:
        put_back(victory, copy)
        half_made += played(victory) not in (before, after)
        await victory.restart()
        outcomes.append([before, after].index(played(victory)))
    assert half_made > 2 and outcomes == sorted(outcomes) and outcomes[-1]


async def test_nobody_sees_or_changes_a_party_that_is_half_rewritten(victory, monkeypatch):
    await imported(victory.gm, FIRST)
    copies = await after_each_commit(victory, monkeypatch, imported(victory.gm, SECOND))
    whole = (await victory.gm("gm export")).files["party.json"]
    begun = next(each for each in copies if each.execute("SELECT max(due_bundle) FROM parties").fetchone()[0])
    put_back(victory, begun)
    assert "Attic" in await victory.gm("prep list")
    put_back(victory, begun)
    assert (await victory.gm("gm export")).files["party.json"] == whole
    put_back(victory, begun)
    await victory.gm("prep edit", note="Prints", text="Muddy.")
    assert victory.query(WAITING) == [(0,)] and "Muddy." in text_of(victory, "Prints")


@pytest.fixture
def meanwhile(table, monkeypatch):
    """Runs the next of some statements whenever a bundle has been stored, as another person's change."""
    statements, store = [], bundling.store

    async def store_and_change(*args):
        await store(*args)
        if statements:
            table.query(statements.pop(0))

    monkeypatch.setattr(bundling, "store", store_and_change)
    return statements


async def test_what_changes_while_an_undo_is_worked_out_is_not_lost(victory, meanwhile):
    await imported(victory.gm, FIRST)
    await imported(victory.gm, SECOND)
    meanwhile.append("UPDATE notes SET record = replace(record, 'Large', 'Muddy')")
    meanwhile.append(
        "UPDATE characters SET sheet = replace(sheet, '\"value\":5', '\"value\":7') WHERE name = 'Eel'"
    )
    await undo_last(victory)
    assert "Muddy" in text_of(victory, "Prints")
    assert "Rain" in text_of(victory, "Dock")
    assert "Bite **7**" in await victory.gm("sheet show", who="Eel") and victory.query(WAITING) == [(0,)]


async def test_a_change_that_does_not_bear_on_it_does_not_delay_it(victory, meanwhile):
    meanwhile += ["UPDATE characters SET dice = dice"] * 2
    assert "Made" in await imported(victory.gm, FIRST) and meanwhile


async def test_a_party_that_keeps_changing_refuses_and_keeps_nothing(victory, meanwhile):
    await imported(victory.gm, FIRST)
    before = played(victory)
    meanwhile += ["UPDATE notes SET record = record"] * 9
    assert "kept changing" in (await undo_last(victory)).messages[-1]
    assert played(victory) == before


async def test_too_many_notes_coming_back_are_refused_whole(victory, monkeypatch):
    await imported(victory.gm, FIRST)
    await victory.gm("prep remove", note="Tide (whole adventure)")
    monkeypatch.setattr("core.limits.NOTES", 4)
    await refused(victory, undo_last(victory), "4 notes a party")


async def test_a_rest_and_experience_reach_those_who_are_left_for_later(victory):
    await wound_everybody(victory)
    sheets = "SELECT sheet, experience FROM characters WHERE owner_id"
    wounded = victory.query(sheets)
    assert (await rest(victory)).in_public[0].text.count("Vitality 9/9") == 3
    rested = victory.query(sheets)
    undone = await undo_last(victory)
    assert undone.text.count("3/9") == 3
    assert victory.query(sheets) == wounded
    await undo_last(victory)
    await use(victory.gm, "party_experience", amount="2")
    assert victory.query(sheets) == [(sheet, 2) for sheet, _ in rested]
    await undo_last(victory)
    assert victory.query(sheets) == rested


async def test_an_npcs_form_changes_only_its_own_part_after_an_import(victory):
    await imported(victory.gm, FIRST)
    asked = await victory.gm("gm npc", name="Eel")
    await imported(victory.gm, SECOND)
    name, text = next((name, text) for name, text in asked.fields.items() if "Bite" in text)
    await victory.gm.submit(asked, **{name: f"{text}\nswim 2"})
    sheet = await victory.gm("sheet show", who="Eel")
    assert "Bite **5**" in sheet and "Swim **2**" in sheet


async def test_an_import_is_undone_in_the_party_that_was_made_from_an_export(victory):
    await imported(victory.gm, FIRST)
    first = json.loads((await victory.gm("gm export")).files["party.json"])
    await imported(victory.gm, SECOND)
    data = (await victory.gm("gm export")).files["party.json"]
    assert b"bundle" not in data and Archive.read(data).log[-1].changes[-1].sheets
    gm = victory.gm.at(victory.new_channel())
    await gm("gm import", file=("party.json", data))
    await gm.choose(await gm("gm undo"), "outline")
    undone = json.loads((await gm("gm export")).files["party.json"])
    assert (undone["notes"], undone["characters"]) == (first["notes"], first["characters"])


@pytest.mark.parametrize(
    "stored", ["format-5-released.scene-db", "format-7-full.scene-db", "format-8-full.scene-db"]
)
async def test_an_import_from_before_bundles_is_undone_and_brought_back(stored, tmp_path, workers):
    async with open_table(shutil.copy(FIXTURES / stored, tmp_path / "old.db"), workers) as table:
        table.set_old_ids_aside()
        titles = "SELECT title FROM notes ORDER BY id"
        before = table.query(titles)
        await use(table.gm, "undo", latest(table, "log", kind="outline"))
        assert len(table.query(titles)) < len(before)
        await undo_last(table)
        assert table.query(titles) == before


@pytest.mark.parametrize(
    ("was", "now"),
    [("Shield: Ward 5/10, 4 hits", "Shield: Ward 5/10, 9 hits"), ("Vitality 9", "Vitality 4/9")],
)
async def test_an_outline_that_changes_only_tracks_reaches_every_npc(victory, was, now):
    sheets = "SELECT DISTINCT sheet FROM characters WHERE name LIKE 'Eel%'"
    await imported(victory.gm, "".join(f"## NPC: Eel {each}\n{was}\n" for each in "ABC"))
    before = victory.query(sheets)
    await imported(victory.gm, "".join(f"## NPC: Eel {each}\n{now}\n" for each in "ABC"))
    assert len(victory.query(sheets)) == 1 and victory.query(sheets) != before
    await undo_last(victory)
    assert victory.query(sheets) == before and victory.query(WAITING) == [(0,)]


async def test_an_undo_says_how_an_npc_stands_on_its_new_sheet(victory):
    await imported(victory.gm, "## NPC: Eel\nbite 3")
    await imported(victory.gm, "## NPC: Eel\nVitality 6/12")
    assert "Eel" not in await undo_last(victory)
    assert "badly hurt" in await undo_last(victory)


async def test_a_count_that_is_left_for_later_still_corrects_its_cards(victory):
    await wound_everybody(victory)
    await rest(victory)
    rested = latest(victory, "log")
    await victory.gm("gm npc", name="Ogre", traits="dex 6, shoot 1; Weapons: Rifle 11d")
    await victory.cy("sheet set", traits="dex 6, dodge 1; Rolls: Defence = dodge")
    faces = [2, MISS, *[2] * 6, *[MISS] * 6]
    (hit,) = (await victory.gm("contest", attack="shoot", who="Ogre", defender="Wren", faces=faces)).in_public
    await victory.catch_up()
    assert "3/9" in hit
    await use(victory.gm, "undo", rested)
    await victory.catch_up()
    assert "3/9" not in hit


@pytest.mark.logs_errors
@pytest.mark.parametrize("amount", [-6000, 2])
async def test_a_part_that_cannot_be_made_does_not_shut_the_party_out(victory, amount):
    await use(victory.gm, "party_experience", amount="2")
    export = json.loads((await victory.gm("gm export")).files["party.json"])
    moves = export["log"][-1]["changes"]
    moves[:1] = [moves[0] | {"experience": amount}] * 2
    gm = victory.gm.at(victory.new_channel())
    await gm("gm import", file=("party.json", json.dumps(export).encode()))
    assert "Undone" in await gm.choose(await gm("gm undo"), "experience")
    assert "Mira" in await gm("party status") and victory.query(WAITING) == [(0,)]


async def test_undoing_a_rest_keeps_time_in_another_groups_fight(victory):
    await wound_everybody(victory)
    await victory.bo("sheet set", traits="dex 9, Vitality 0/9")
    await rest(victory)
    rested, thread = latest(victory, "log"), victory.new_thread()
    gm, bo, cy = (each.at(thread) for each in (victory.gm, victory.bo, victory.cy))
    await victory.cy("sheet set", traits="dex 8, Vitality 9/9")
    await split_off(gm, "Tobin", "Wren")
    board = await board_of(gm, foes="Raider")
    for player in (bo, cy, gm):
        (board, *_) = (await player.press(await player.press(board, "More…"), "Full defence")).in_public
    defending = "SELECT name FROM characters WHERE owner_id AND conditions != '[]'"
    assert victory.query(defending) == [("Wren",)]
    await use(victory.gm, "undo", rested)
    # Tobin is down, so his turn never came to end his defence.
    assert ("Tobin",) in victory.query(defending)
