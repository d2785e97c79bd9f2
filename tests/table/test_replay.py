"""After any undo, Vitality and shields are what still stands, and a form changes only what its user did."""

import json
import shutil
from pathlib import Path

import pytest

from tests.support.fights import MISS, board_of
from tests.support.scenario import picked
from tests.support.table import open_table
from tests.table.test_fight_access import last


@pytest.fixture
async def duel(table):
    await table.gm("party start", name="Far Pilgrims", system="victory")
    await table.ana("sheet set", name="Mira", traits="dex 6, end 4, dodge 1; Rolls: Defence = dodge")
    await table.bo("sheet set", name="Tobin", traits="dex 7, end 5")
    await table.gm("gm npc", name="Thug", traits="dex 5, shoot 1; Weapons: Rifle 11d")
    table.board = await board_of(table.gm, foes="Thug")
    return table


async def hit(table, wounds):
    """Returns the attack's entry."""
    first = last(table, "log")
    faces = [2, MISS, *[2] * wounds, *[MISS] * (12 - wounds)]
    await table.gm("contest", attack="shoot", who="Thug", defender="Mira", faces=faces)
    return table.query("SELECT min(id) FROM log WHERE id > ?", first)[0][0]


async def hurt(table, wounds):
    controls = await table.gm.press(table.board, "GM…")
    await table.gm.choose(controls, "Mira")
    asked = await table.gm.press(controls, "Hurt…" if wounds > 0 else "Heal…")
    await table.gm.submit(asked, wounds=str(abs(wounds)))
    return last(table, "log")


async def write(table, text):
    assert not (await table.ana("sheet set", traits=text)).refused
    return last(table, "log")


async def undo(table, entry_id):
    answer = await table.gm.send_control("undo_picked", await table.gm("help"), choice=entry_id)
    assert not answer.refused, answer
    return last(table, "log")


async def sheet(table):
    return (await table.ana("sheet show")).text


async def test_each_blow_counts_with_the_wounds_on_its_card(duel):
    first = await hit(duel, 8)
    await hit(duel, 9)
    void = await undo(duel, first)
    assert " 0/9" in await sheet(duel) and " 0/9" in duel.board
    await hurt(duel, -4)
    await undo(duel, void)
    assert " 4/9" in await sheet(duel)


@pytest.mark.parametrize("by_text", [False, True])
async def test_healing_counts_in_its_order(duel, by_text):
    async def change(wounds):
        return await (write(duel, f"vitality {-wounds:+}") if by_text else hurt(duel, wounds))

    first, heal, third = [await change(each) for each in (5, -5, 3)]
    await undo(duel, first)
    assert " 6/9" in await sheet(duel)
    await undo(duel, heal)
    await undo(duel, third)
    assert " 9/9" in await sheet(duel)


async def test_vitality_follows_endurance_for_life(duel):
    wound = await hurt(duel, 3)
    await write(duel, "end 9")
    assert " 11/14" in await sheet(duel)
    await undo(duel, wound)
    assert " 14/14" in await sheet(duel)


async def test_writing_a_track_starts_its_count_afresh(duel):
    wound = await hurt(duel, 3)
    writing = await write(duel, "Vitality 7/10")
    await hurt(duel, 1)
    void = await undo(duel, wound)
    assert " 6/10" in await sheet(duel)
    await undo(duel, void)
    await undo(duel, writing)
    assert " 5/9" in await sheet(duel)


async def test_a_rewritten_shield_gets_no_hits_back(duel):
    await write(duel, "Shield: 1/9, 4 hits")
    hits = [await hit(duel, 2) for _ in range(2)]
    await write(duel, "Shield: 1/9, 5 hits")
    for each in hits:
        await undo(duel, each)
    assert "1/9, 5 hits" in await sheet(duel)


async def test_a_carried_shield_gets_its_hit_back_whoever_holds_it(duel):
    await duel.ana("bag add", item="Aegis (shield 1/9, 4 hits)")
    await duel.ana.press(await picked(duel.ana, "Aegis"), "Equip")
    first, second = [await hit(duel, 2) for _ in range(2)]
    await undo(duel, first)
    assert "3/4 hits" in await duel.ana("bag show")
    await duel.ana("bag give", item="Aegis", who="Tobin")
    await undo(duel, second)
    assert ", 4 hits" in await duel.bo("bag show")


async def test_wounds_by_a_forgotten_player_still_count(duel):
    await duel.bo("sheet set", traits="shoot 1; Weapons: Pistol 2d")
    await duel.bo("contest", attack="shoot", defender="Mira", faces=[2, MISS, 2, 2, MISS])
    later = await hurt(duel, 3)
    await duel.bo.press(await duel.bo("party forget-me"), "Forget me")
    await undo(duel, later)
    assert " 7/9" in await sheet(duel)


@pytest.mark.parametrize("written", ["", "Vitality 9"])
async def test_a_sheets_form_changes_only_what_its_user_changed(duel, written):
    await write(duel, f"Shield: 5/9, 4 hits\nwits 3\n{written}")
    await hurt(duel, 3)
    asked = await duel.ana("sheet set")
    await hurt(duel, 3)
    await write(duel, "wits 5; Shield: 5/9, 2 hits; Note: owes money")
    await duel.restart()
    await duel.ana.submit(
        asked, traits=asked.fields["traits"].replace("Dex: 6", "Dex: 8").replace("Dodge: 1\n", "")
    )
    shown = await sheet(duel)
    for kept in (" 3/9", "Wits **5**", "2/4 hits", "owes money", "Dexterity **8**"):
        assert kept in shown
    assert "Dodge **" not in shown


async def test_an_items_form_changes_only_what_its_user_changed(duel):
    await duel.ana("bag add", item="Aegis (shield 1/9, 4 hits)")
    await duel.ana.press(await picked(duel.ana, "Aegis"), "Equip")
    asked = await duel.ana.press(await picked(duel.ana, "Aegis"), "Edit…")
    await hit(duel, 2)
    await duel.gm.submit(await duel.gm.press(await picked(duel.gm, "Aegis", who="Mira"), "Edit…"), units="3")
    await duel.ana.submit(asked, does=asked.fields["does"] + "\narmour 1d")
    assert "**Aegis** · 3u · armour 1d; shield 1/9, 3/4 hits" in await duel.ana("bag show")


async def test_a_wound_from_a_release_is_voided_as_it_was_then(tmp_path, workers):
    released = Path(__file__).parents[1] / "fixtures/format-5-released.db"
    async with open_table(shutil.copy(released, tmp_path / "table.db"), workers) as table:
        table.set_old_ids_aside()
        ((wound,),) = table.query("""SELECT id FROM log WHERE instr(changes, '"shield_hits"')""")

        async def brute():
            return (await table.gm("sheet show", who="Brute 2")).text

        before = await brute()
        assert " 7/8" in before and "1 hits" in before
        await table.gm("sheet set", who="Brute 2", traits="vitality -3")
        later = last(table, "log")
        void = await undo(table, wound)
        assert " 5/8" in await brute() and "2 hits" in await brute()
        await undo(table, later)
        assert " 8/8" in await brute()
        await undo(table, void)
        assert await brute() == before


async def test_a_damaged_item_that_has_moved_on_is_not_doubled(tweak):
    await tweak.ana("bag add", item="Rope")
    roll = await tweak.ana("roll", dice="climb", faces=[9, 3, 5, 5, 1])
    await tweak.gm.choose(await tweak.gm.press(roll, "Consequence…"), "Rope", under="damaged")
    cost = last(tweak, "log")
    await tweak.ana("bag give", item="Rope (damaged)", who="Tobin")
    assert "nothing can be exchanged" in await tweak.gm.send_control(f"undo:{cost}", roll)
    assert "This stays, since the item has moved on: Mira damages Rope" in await tweak.gm("gm void")
    assert tweak.query("SELECT name, quantity FROM items") == [("Rope (damaged)", 1)]


@pytest.mark.parametrize("who", [None, "Mira"])
async def test_voiding_the_roll_that_used_up_peril_brings_it_back(tweak, who):
    roller = tweak.ana if who else tweak.gm
    await tweak.gm("gm peril", state="once", reason="thin ice", **({"who": who} if who else {}))
    await roller("roll", dice="3d10")
    assert "holds again" in await tweak.gm("gm void")
    assert "next roll · thin ice" in await tweak.ana("party status")
    assert "DIRE PERIL" in await roller("roll", dice="3d10")
    await tweak.gm("gm peril", state="off")
    await tweak.gm("gm void")
    assert "Dire Peril: **off**" in await tweak.ana("party status")


async def test_undoing_a_new_sheet_puts_the_earlier_character_back_in_use(tweak):
    await tweak.ana("sheet set", name="Second", traits="swim 1")
    await tweak.ana("sheet use", name="Mira")
    await tweak.ana.press(await tweak.ana("sheet set", name="Pell", traits="swim 2"), "Undo")
    assert "## Mira" in await tweak.ana("sheet show") and "Pell" not in await tweak.ana("party status")
    await undo(tweak, last(tweak, "log"))
    assert "## Pell" in await tweak.ana("sheet show")


async def test_undoing_a_first_sheet_keeps_what_was_banked_before_it(tweak):
    await tweak.cy("roll", dice="1d10", faces=[9, 20])
    await tweak.cy.press(await tweak.cy("sheet set", name="Kael", traits="swim 2"), "Undo")
    assert "**Cy** · 1 die" in await tweak.cy("party status")
    assert "Paste a sheet…" in (await tweak.cy("table")).buttons


async def test_a_sheet_that_was_undone_can_be_made_again_under_its_name(tweak):
    for _ in range(2):
        await tweak.gm.press(await tweak.gm("gm npc", name="Ogre", traits="smash 2"), "Undo")
        assert (await tweak.gm("sheet show", who="Ogre")).refused
    assert tweak.query("SELECT count(*) FROM characters WHERE name = 'Ogre'") == [(1,)]


async def test_what_a_copy_of_a_foe_learnt_does_not_spoil_the_export(tweak):
    gm = tweak.gm
    await gm("gm npc", name="Ogre", traits="arcana 1")
    board = await board_of(gm, foes="2 Ogre")
    await gm("bag add", item="Ring", who="Ogre 1")
    await gm("prep lore", item="Ring", text="Cursed")
    assert "Cursed" in await gm("bag study", item="Ring", who="Ogre 1", faces=[9, 8])
    copy_id = last(tweak, "characters WHERE name = 'Ogre 1'")
    await gm.press(await gm.press(board, "GM…"), "End the fight")
    assert not tweak.query("SELECT 1 FROM notes WHERE instr(record, ?)", str(copy_id))
    export = json.loads((await gm("gm export")).files["party.json"])
    # As a release wrote it.
    export["notes"][0]["known_by"] = [copy_id]
    elsewhere = gm.at(tweak.new_channel())
    assert "has been imported" in await elsewhere(
        "gm import", file=("party.json", json.dumps(export).encode())
    )


async def test_a_player_cannot_undo_what_they_did_to_an_npc_while_a_gm(tweak):
    await tweak.gm("gm add", who=tweak.bo)
    edit = await tweak.bo("gm npc", name="Ogre", traits="smash 2")
    await tweak.gm("gm remove", who=tweak.bo)
    assert (await tweak.bo.press(edit, "Undo")).refused


async def test_a_form_that_changes_only_the_most_keeps_a_later_wound(victory):
    await victory.ana("sheet set", traits="Vitality 7/10")
    form = await victory.ana("sheet set")
    await victory.ana("sheet set", traits="vitality -3")
    await victory.ana.submit(form, traits=form.fields["traits"].replace("7/10", "7/12"))
    assert "4/12" in await victory.ana("sheet show")


async def test_a_track_that_is_brought_back_is_as_spent_as_before(victory):
    await victory.ana("sheet set", traits="Wyrd 5")
    await victory.ana("sheet set", traits="wyrd -2")
    first = victory.query("SELECT id FROM log ORDER BY id DESC LIMIT 2")[1][0]
    await victory.gm.send_control(f"undo:{first}", await victory.gm("help"))
    assert "Wyrd" not in await victory.ana("sheet show")
    await victory.gm.choose(await victory.gm("gm undo"), "undid")
    assert "3/5" in await victory.ana("sheet show")
