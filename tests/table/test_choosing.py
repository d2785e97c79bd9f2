"""What is shown is what is thrown, and a finishing blow ends as it should everywhere."""

import pytest

from tests.support.fights import board_of, finishing_blow, four_setbacks, step_in
from tests.support.panel import opened
from tests.table.test_fight_access import last


@pytest.fixture
async def board(tweak):
    await tweak.gm("gm npc", name="Ogre", traits="smash 2")
    return await board_of(tweak.gm, foes="Ogre")


async def raised(tweak, board, player, name):
    await four_setbacks(player, board)
    return await finishing_blow(tweak.gm, board, name)


async def adjusting(player):
    panel = await player("table")
    await player.press(panel, "Adjust…")
    return panel


def id_of(message, label):
    return next(part["custom_id"] for part in message.parts if part.get("label") == label)


async def test_a_second_press_of_roll_throws_and_spends_nothing(tweak):
    await tweak.gm("gm bonus", who="Mira", dice=2)
    chooser = await adjusting(tweak.ana)
    await tweak.ana.press(chooser, "+1 die")
    roll = id_of(chooser, "Roll")
    assert (await tweak.ana.press(chooser, "Roll", faces=[2, 2, 2, 2, 2, 8])).in_public
    assert "Adjust…" in chooser.buttons
    again = await tweak.ana.send_control(roll, chooser)
    assert "nothing was thrown" in again and "Bank: 1 die" in again and not again.in_public


async def test_a_spend_that_the_bank_no_longer_covers_is_asked_about(tweak):
    await tweak.gm("gm bonus", who="Mira", dice=1)
    chooser = await adjusting(tweak.ana)
    await tweak.ana.press(chooser, "+1 die")
    await tweak.gm("gm bonus", who="Mira", dice=-1)
    assert not (await tweak.ana.press(chooser, "Roll")).in_public and "4d10, needing" in chooser
    assert "4d10 against 6" in (await tweak.ana.press(chooser, "Roll")).in_public[0]


async def test_a_target_that_has_moved_is_shown_before_it_is_thrown_against(tweak, board):
    await tweak.gm.choose(board, "Target 8")
    chooser = await adjusting(tweak.ana)
    assert "4d10 against 8" in chooser
    await tweak.gm.choose(board, "Target 6")
    assert not (await tweak.ana.press(chooser, "Roll")).in_public and "4d10 against 6" in chooser


async def test_the_panel_and_the_lists_show_targets_with_conditions(tweak, board):
    await tweak.gm("gm condition add", who="Tobin", name="Winded", penalty=2)
    assert (await tweak.bo.press(board, "My skills…")).option("Swim: 3d10 against 8")
    blow = await raised(tweak, board, tweak.ana, "Mira")
    assert "needing **8**" in await tweak.bo.press(blow, "Step in")
    old_list = await tweak.bo.send_control(
        f"blow_try:{last(tweak, 'blows')}:0", await tweak.bo("help"), choice="Swim"
    )
    assert "nothing was thrown" in old_list and "Tobin" not in blow
    check = await tweak.gm("gm call", check="climb vs 7")
    panel = await tweak.bo("table")
    assert "2d10 against 9" in panel
    await tweak.gm("gm condition clear", who="Tobin")
    assert "2d10 against 7" in await tweak.bo.press(panel, "Roll") and "Tobin:" not in check


@pytest.mark.parametrize("ending", ["stopped", "missed", "intervention"])
async def test_a_blow_that_comes_to_nothing_ends_the_run_everywhere(tweak, board, ending):
    gm = tweak.gm
    await gm("gm intervention", action="grant")
    blow = await raised(tweak, board, tweak.ana, "Mira")
    if ending == "stopped":
        await step_in(tweak.bo, blow, "Swim", faces=[9, 2, 2, 8])
    else:
        await gm.press(await gm("table"), "Let it fall", faces=[2 if ending == "missed" else 9, 2, 8])
    if ending == "intervention":
        assert "4 setbacks" in board
        await gm.press(
            await tweak.ana.submit(await tweak.ana.press(blow, "Intervene"), plan="Duck"), "Approve"
        )
        await gm("gm intervention", action="grant")
        assert "Intervene" not in blow.buttons
    for shown in (board, await gm("party status"), await gm("sheet show", who="Mira")):
        assert "setback" not in shown


async def test_a_point_granted_after_the_fight_does_not_answer_its_blow(tweak, board):
    blow = await raised(tweak, board, tweak.ana, "Mira")
    await tweak.gm.press(blow, "GM: let it fall", faces=[9, 2, 8])
    await tweak.gm.press(await tweak.gm.press(board, "GM…"), "End the fight")
    await tweak.gm("gm intervention", action="grant")
    assert not blow.buttons


async def test_two_blows_are_both_offered_and_both_end_with_the_fight(tweak, board):
    await tweak.bo("sheet set", traits="climb 4")
    blows = [await raised(tweak, board, *each) for each in ((tweak.ana, "Mira"), (tweak.bo, "Tobin"))]
    assert "hangs over Mira" in await tweak.bo("table") and "hangs over Tobin" in await tweak.ana("table")
    panel = await tweak.gm("table")
    assert "over Mira waits for you" in panel and "over Tobin waits for you" in panel
    await tweak.gm.press(await tweak.gm.press(board, "GM…"), "End the fight")
    assert not any(each.buttons for each in blows)


async def test_a_tweak_fight_takes_no_attack(tweak, board):
    ogre = last(tweak, "characters WHERE name = 'Ogre'")
    attacking = f"fight_attack:{last(tweak, 'fights')}:99:0"
    assert "A tweak fight has no attacks" in await tweak.ana.send_control(attacking, board, choice=ogre)


async def test_forms_show_their_own_systems_examples(tweak):
    for answer in (await tweak.cy("sheet set"), await opened(tweak.gm, "An NPC")):
        assert "climb 4" in str(answer.form) and "shoot" not in str(answer.form)
    await tweak.gm("party start", name="Night Owls", system="victory")
    assert "bonus" not in str((await opened(tweak.gm, "Reward")).form)
    assert not (await tweak.gm("gm bonus", who="Mira", dice=1)).refused


async def test_a_retired_character_throws_nothing(tweak):
    chooser = await tweak.ana("table")
    await tweak.ana.press(chooser, "Adjust…")
    await tweak.ana("sheet retire", who="Mira")
    assert "has retired" in await tweak.ana.press(chooser, "Roll")
