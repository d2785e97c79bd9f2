"""A void or an undo leaves nothing behind, and counts that play keeps stay right."""

import shutil
from pathlib import Path

import pytest

from tests.support.fights import MISS, arm, board_of
from tests.support.panel import fill, opened
from tests.support.refusals import latest, use
from tests.support.scenario import imported, picked
from tests.support.table import open_table
from tests.table.test_fight_access import last


@pytest.fixture
async def fight(table):
    """Everybody has Vitality 9, a rifle of eleven dice, and one die to shoot or dodge with."""
    sheet = "dex 6, end 4, shoot 1, dodge 1; Weapons: Rifle 11d; Rolls: Defence = dodge"
    await table.gm("party start", name="Far Pilgrims", system="victory")
    await table.ana("sheet set", name="Mira", traits=sheet)
    await table.gm("gm npc", name="Xyzzy", traits=sheet)
    await board_of(table.gm, foes="Xyzzy as Hooded man")
    return table


async def hit(table, wounds, attacker="Mira", defender="Hooded man"):
    faces = [2, MISS, *[2] * wounds, *[MISS] * (12 - wounds)]
    return (
        await table.gm("contest", attack="shoot", who=attacker, defender=defender, faces=faces)
    ).in_public[0]


async def press(table, control, **given):
    return await table.gm.send_control(control, await table.gm("help"), **given)


async def end(table):
    return await press(table, f"fight_end:{last(table, 'fights')}")


async def undo(table, label):
    return await table.gm.choose(await table.gm("gm undo"), label)


async def test_the_notice_says_who_is_up_and_carries_the_fight(fight):
    await hit(fight, 5)
    second = await hit(fight, 4)
    assert "Hooded man is down." in second
    notice = await fight.gm("gm void", roll="1")
    await fight.catch_up()
    assert "Hooded man is hurt." in notice and "Board" in notice.buttons and "Xyzzy" not in notice
    assert "down" not in second and second.buttons == ["Details"]
    await undo(fight, "undid roll no. 1")
    await fight.catch_up()
    assert "Hooded man is down." in second and not notice.buttons


async def test_no_card_gives_a_vitality_that_a_void_has_overtaken(fight):
    _, graze, last_hit = [await hit(fight, wounds, "Hooded man", "Mira") for wounds in (4, 0, 5)]
    assert "5/9" in graze and "0/9" in last_hit
    notice = await fight.gm("gm void", roll="1")
    await fight.catch_up()
    assert "4/9" in notice and "/9" not in graze and "/9" not in last_hit
    await fight.restart()
    await fight.gm("roll", dice="2d6")
    assert "Roll 1 is undone" in notice and "/9" not in notice and not notice.buttons


async def test_the_summary_of_a_fight_follows_a_void(fight):
    await hit(fight, 9, "Hooded man", "Mira")
    (summary,) = (await end(fight)).in_public
    assert "**Down:** Mira" in summary
    await fill(fight.gm, "Rest")
    await fight.gm("gm void", roll="1")
    await fight.catch_up()
    assert "Down" not in summary and "**Unhurt:** Mira, Hooded man" in summary


@pytest.mark.parametrize("in_the_next_fight", [False, True])
async def test_aim_does_not_outlive_its_fight(fight, in_the_next_fight):
    mira = last(fight, "characters WHERE name = 'Mira'")
    await press(fight, f"fight_edge:{last(fight, 'fights')}:{mira}:Aim:1")
    await hit(fight, 1)
    await end(fight)
    if in_the_next_fight:
        await board_of(fight.gm, foes="Xyzzy")
    assert "Aim has ended with its fight." in await fight.gm("gm void", roll="1")
    assert "Aim" not in await fight.ana("sheet show")


async def test_a_named_roll_of_a_mob_falls_alone(table):
    await arm(table)
    board = await board_of(table.gm, foes="3 Rat elite", who="Tobin")
    (card,) = (await table.gm.choose(board, "All 3 attack Tobin", faces=[MISS] * 21)).in_public
    assert "all of the mob's attacks" in await table.gm("gm undo")
    assert "Roll 1 is undone" in await table.gm("gm void", roll="1")
    assert "**Missed:** Rat 2, Rat 3" in card
    assert "All 2 of the mob's attacks are undone" in await undo(table, "Rat 2")


async def test_a_fighter_who_died_is_on_the_board_once_both_are_undone(fight):
    await press(fight, f"party_do:{last(fight, 'characters WHERE owner_id')}:dead")
    await end(fight)
    await undo(fight, "ended the fight")
    await undo(fight, "Mira is dead")
    assert "**Mira**" in await fight.gm("fight")


async def test_foes_who_fall_after_an_ending_is_undone_offer_their_arms(table):
    await arm(table)
    await board_of(table.gm, foes="3 Rat rabble")

    async def fell(name):
        rat = last(table, f"characters WHERE name = '{name}'")
        await press(table, f"fight_hurt:{last(table, 'fights')}:{rat}:1", fields={"wounds": "20"})

    await fell("Rat 1")
    spoils = await end(table)
    await table.gm.choose(spoils, "Blade")
    await table.gm.press(spoils, "Undo the ending")
    await fell("Rat 2")
    await fell("Rat 3")
    spoils = await end(table)
    assert "Blade ×2" in spoils and "Pistol ×3" in spoils
    assert "Blade ×3" in (await table.gm.choose(spoils, "Blade")).in_public[0]


async def test_a_clock_is_replayed(tweak):
    await imported(tweak.gm, "## Pit\nClock: Dawn 6")
    clock = last(tweak, "notes WHERE kind = 'clock'")
    for doing in ("on", "back"):
        await press(tweak, f"clock:{clock}:0:1:{doing}")
    for label in ("1/6", "0/6"):
        await undo(
            tweak, f"Gil moved the clock “Dawn”: {label}" if label == "1/6" else "GMs only · Gil moved"
        )
        assert "0/6" in await opened(tweak.gm, "Clocks")


async def test_a_shield_keeps_its_full_charge(fight):
    async def written(text):
        await fight.ana("sheet set", traits=text)
        return (await fight.ana("sheet show")).text

    await written("Shield: Duelling 5/10, 15 hits")
    await fight.ana.press(await fight.ana("sheet set", traits="shield -3"), "The shield has 12 hits")
    assert "12/15 hits" in await fight.ana("sheet show")
    assert "Nothing changed" in await fight.ana.submit(await fight.ana("sheet set"))
    await fill(fight.gm, "Rest")
    assert ", 15 hits" in await fight.ana("sheet show")
    assert ", 20 hits" in await written("Shield: Duelling 5/10, 20 hits")
    assert "9/20 hits" in await written("Shield: Duelling 5/10, 9 hits")
    await undo(fight, "15 hits → 5/10, 20 hits")
    assert "9/15 hits" in await fight.ana("sheet show")
    assert "4/8 hits" in await written("Shield: Duelling 5/10,4/8 hits")
    assert ", 3 hits" in await written("Shield: Assault 5/10, 3 hits")
    assert "come before its full charge" in await fight.ana("sheet set", traits="Shield: 5/10, 9/8 hits")


async def test_a_carried_shield_is_rested_to_the_charge_that_it_came_with(fight):
    await fight.ana("bag add", item="Aegis (shield 1/9, 2/4 hits)")
    await fight.ana.submit(
        await fight.ana.press(await picked(fight.ana, "Aegis"), "Edit…"), does="shield 1/9, 1 hit"
    )
    assert "1/4 hits" in await fight.ana("bag show")
    await fill(fight.gm, "Rest")
    assert ", 4 hits" in await fight.ana("bag show")


async def test_a_released_shield_and_clock_are_replayed(tmp_path, workers):
    """Mira wrote 20 hits, then another shield of 15, and then 12. Dawn took three steps that stand."""
    stored = Path(__file__).parents[1] / "fixtures" / "format-7-released.history-db"
    async with open_table(shutil.copy(stored, tmp_path / "old.db"), workers) as table:
        table.set_old_ids_aside()
        await fill(table.gm, "Rest")
        assert "Duelling 5/10, 15 hits" in await table.ana("sheet show")
        step = last(table, "log WHERE kind = 'clock_moved' AND NOT voided")
        await press(table, f"undo:{step}")
        assert "2/4" in await opened(table.gm, "Clocks")
        assert "earlier text" not in await table.gm("prep list")
        assert "✓ Offer the loot" in (await table.gm.press(await table.gm("prep run"), "More…")).buttons


async def test_what_experience_buys(fight):
    await fight.ana("sheet set", traits="Vitality 7/10, Urge 1, Hubris 1, XP 50")
    card = await opened(fight.ana, "Improve")
    assert not {"urge", "hubris"} & {each["value"] for each in card.select["options"]}
    assert "Vitality rises to 11." in (await fight.ana.choose(card, "End")).in_public[0]
    assert "8/11" in await fight.ana("sheet show")
    offer = await fight.ana.submit(await fight.ana.press(card, "A new skill, for 2…"), name="Sneak")
    await fight.ana.press(offer, offer.buttons[0])
    assert "Sneak **3**" in (sheet := await fight.ana("sheet show")) and "Experience: 38" in sheet


async def test_experience_for_everyone_reaches_a_second_character(tweak):
    await tweak.ana("sheet set", name="Wren", traits="swim 2")
    assert "Mira, Tobin, Wren each gain 3" in (await fill(tweak.gm, "Experience", amount="3")).in_public[0]


async def test_a_consequence_says_how_many_and_when_a_clock_is_full(tweak):
    await tweak.ana("bag add", item="40 silver")
    await imported(tweak.gm, "## Pit\nClock: Dawn 1/2")
    roll = await tweak.ana("roll", dice="1d10", faces=[1, 1])
    counts = await tweak.gm.choose(await tweak.gm.press(roll, "Consequence…"), "silver", under="lost")
    await tweak.gm.submit(await tweak.gm.press(counts, "Another number…"), number="12")
    assert "Mira loses 12 silver" in roll and "28 silver" in await tweak.ana("bag show")
    moved = await tweak.gm.choose(await tweak.gm.press(roll, "Consequence…"), "Dawn")
    assert "The clock is full: Dawn" in moved.messages[-1] and not moved.in_public


async def test_the_log_says_who_was_wounded(fight):
    await fight.ana("contest", attack="shoot", defender="Hooded man", faces=[2, MISS, 2, *[MISS] * 11])
    log = await fight.bo("party log")
    assert "Mira deals 1 wound to Hooded man" in log and "rolled by" not in log


async def test_an_onlooker_takes_no_loot(tweak):
    (loot,) = (await fill(tweak.gm, "Loot or a shop", items="rope")).in_public
    before = tweak.contents()
    assert "You have no character" in await tweak.cy.press(loot, loot.buttons[0])
    assert tweak.contents() == before


async def test_a_clock_reads_the_same_after_an_import_as_after_a_replay(tweak):
    await imported(tweak.gm, "# T\n## Pit\nClock: Dawn 3")
    clock = latest(tweak, "notes", kind="clock")
    for _ in range(3):
        await use(tweak.gm, "clock", clock, 0, 1, "on")
    await imported(tweak.gm, "# T\n## Pit\nClock: Dawn 2")
    await use(tweak.gm, "clock", clock, 0, 1, "back")
    await imported(tweak.gm, "# T\n## Pit\nClock: Dawn 8")
    assert "2/8" in await opened(tweak.gm, "Clocks")
    await use(tweak.gm, "clock", clock, 0, 1, "on")
    await tweak.gm.choose(await tweak.gm("gm undo"), "moved the clock")
    assert "2/8" in await opened(tweak.gm, "Clocks")


async def test_a_rest_keeps_no_charge_that_is_undone_later(fight):
    await fight.ana("sheet set", traits="Shield: Duelling 5/10, 3 hits")
    await fight.ana("sheet set", traits="Shield: Duelling 5/10, 5/7 hits")
    await fill(fight.gm, "Rest")
    await undo(fight, "5/7 hits")
    assert "Duelling 5/10, 3 hits" in await fight.ana("sheet show")


async def test_a_new_shield_keeps_its_hits_when_the_one_before_is_undone(victory):
    for text in ("Shield: 1/2, 2 hits", "Shield: 1/3, 2 hits"):
        await victory.ana("sheet set", traits=text)
    listed = await victory.gm("gm undo")
    await victory.gm.send_control(listed.select["custom_id"], listed, listed.select["options"][1]["value"])
    assert "1/3, 2 hits" in await victory.ana("sheet show")
