"""Tweak fights: setbacks, consequences and the finishing blow."""

import pytest

from tests.support.fights import board_of, finishing_blow, four_setbacks, step_in
from tests.support.table import with_a_tweak_party


@pytest.fixture
async def board(tweak):
    await tweak.gm("gm npc", name="Ogre", traits="smash 2")
    return await board_of(tweak.gm, foes="Ogre")


@pytest.fixture
async def blow(tweak, board):
    await four_setbacks(tweak.ana, board)
    return await finishing_blow(tweak.gm, board, "Mira")


async def test_the_board_counts_public_setbacks_at_the_gms_target(tweak, board):
    await tweak.gm.choose(board, "Target 8")
    assert "4d10 against 8" in await tweak.ana.choose(board, "Climb", faces=[7, 2, 2, 2, 17])
    assert "A low tweak" in await tweak.bo.choose(board, "Jump", faces=[9, 4])
    await tweak.gm("gm roll", dice="climb", who="Mira", mode="hidden", faces=[2, 2, 2, 2, 8])
    await tweak.gm("gm condition add", who="Mira", name="Winded")
    assert "**Mira** · 1 setback · Winded" in board and "/" not in board
    assert not any("finish" in label for label in board.buttons)


async def test_an_ally_stops_the_blow(tweak, board, blow):
    assert "DIRE PERIL" in blow and "4 setbacks" in board
    assert (await tweak.ana.press(blow, "Step in")).refused
    await step_in(tweak.bo, blow, "Swim", faces=[9, 2, 2, 8])
    assert "Tobin stops the blow!" in blow and "Step in" not in blow.buttons and "setback" not in board


async def test_the_blow_lands_and_the_party_intervenes(tweak, blow):
    await tweak.gm("gm rules", setting="peril_safety", value="on")
    await step_in(tweak.bo, blow, "Swim", faces=[2, 2, 2, 8])
    assert "one try" in await tweak.bo.press(blow, "Step in")
    await tweak.gm.press(blow, "GM: let it fall", faces=[9, 2, 8])
    assert "The blow lands on Mira" in blow and "Intervene" not in blow.buttons
    await tweak.gm("gm intervention", action="grant")
    plan = await tweak.ana.submit(await tweak.ana.press(blow, "Intervene"), plan="The floor gives way")
    assert (await tweak.ana.press(plan, "Agree")).refused
    await tweak.bo.press(plan, "Agree")
    await tweak.bo.press(plan, "Object")
    assert "Objected: Bo" in plan and "Agreed" not in plan
    await tweak.gm.press(plan, "Approve")
    assert "Intervene" not in blow.buttons
    await tweak.bo.press(await tweak.bo("party forget-me"), "Forget me")
    assert str(tweak.bo.id).encode() not in (await tweak.gm("gm export")).files["party.json"]


async def test_a_consequence_is_shown_and_falls_with_its_roll(tweak):
    await tweak.ana("bag add", item="Rope")
    roll = await tweak.ana("roll", dice="climb", faces=[9, 3, 5, 5, 1])
    chooser = await tweak.gm.press(roll, "Consequence…")
    assert "damaged" in next(part for part in chooser.parts if "custom_id" in part)["placeholder"]
    await tweak.gm.choose(chooser, "Rope")
    asked = await tweak.gm.press(await tweak.gm.press(roll, "Consequence…"), "A condition…")
    await tweak.gm.submit(asked, name="Burnt hands")
    assert "Mira damages Rope" in roll and "Burnt hands" in roll and "damaged" in await tweak.ana("bag show")
    await tweak.gm("gm void")
    assert "damaged" not in await tweak.ana("bag show") and "Burnt" not in await tweak.ana("sheet show")


async def test_a_called_roll_takes_a_consequence_on_the_calls_card(tweak):
    card = await tweak.gm("gm call", check="climb")
    await tweak.bo.press(card, "Roll", faces=[2, 2, 1])
    asked = await tweak.gm.press(await tweak.gm.choose(card, "Tobin"), "A condition…")
    await tweak.gm.submit(asked, name="Sprain")
    assert "Sprain" in card


async def test_peril_for_one_character_is_their_next_rolls_alone(tweak):
    assert "Mira can die" in await tweak.gm("gm peril", state="once", who="Mira")
    rolls = [await player("roll", dice="3d10") for player in (tweak.gm, tweak.bo, tweak.ana, tweak.ana)]
    assert ["DIRE PERIL" in each for each in rolls] == [False, False, True, False]


async def test_a_typed_roll_in_a_fight_is_against_the_boards_target(tweak, board):
    await tweak.gm.choose(board, "Target 12")
    assert "against 12" in await tweak.ana("roll", dice="climb") and "against 5" in await tweak.ana(
        "roll", dice="climb vs 5"
    )
    assert "against 6" in await tweak.cy("roll", dice="3")


async def test_stepping_in_can_cost_and_a_missed_blow_can_come_again(tweak, board, blow):
    await step_in(tweak.bo, blow, "Swim", faces=[2, 2, 2, 1])
    asked = await tweak.gm.press(await tweak.gm.choose(blow, "Tobin"), "A condition…")
    await tweak.gm.submit(asked, name="Dazed")
    await tweak.gm.press(blow, "GM: let it fall", faces=[2, 2, 8])
    assert "Dazed" in blow and "misses" in blow
    await four_setbacks(tweak.ana, board)
    second = await finishing_blow(tweak.gm, board, "Mira")
    await tweak.gm.press(await tweak.gm.press(board, "GM…"), "End the fight")
    assert "fight ended" in second and not second.buttons


async def test_the_finishing_blow_is_the_foes_best_against_the_base_target(tweak, board):
    await tweak.gm("gm npc", name="Ogre", traits="sneak 1, smash 5")
    await tweak.gm.choose(board, "Target 11")
    await four_setbacks(tweak.ana, board)
    weighed = await tweak.gm.press(board, "☠️ GM: finish Mira…")
    assert weighed.private and "Ogre · Smash\n5d10 against 6: **97%** to land" in weighed
    assert weighed.buttons[:3] == ["Bring it at 97%", "Bring it at 83%", "Bring it at 41%"]
    await tweak.gm.press(weighed, "Change it…")
    changed = await tweak.gm.submit(await tweak.gm.press(weighed, "Change it…"), dice="2d10 vs 11")
    assert "cannot land" in changed
    assert "2d10 against 11" in (await tweak.gm.press(changed, "Bring it at 0%")).in_public[0]


async def test_a_foe_needs_only_a_name_and_each_roll_carries_the_next(table, anywhere):
    tweak = await with_a_tweak_party(table)
    card = await board_of(tweak.gm, foes="2 Wolf")
    await tweak.gm.press(await tweak.gm.choose(await tweak.gm.press(card, "GM…"), "Mira"), "Aim")
    for number in range(4):
        earlier = card
        (card,) = (await tweak.ana.choose(card, "Climb", faces=[2, 2, 2, 2, 8])).in_public[-1:]
        assert ("Aim helps by 1" in card) == ("needs **5**" in card) == (number == 0)
        assert "My skills…" in card.buttons and (number == 0 or earlier.buttons == ["Again", "Consequence…"])
    assert "Mira: 4 setbacks" in card
    blow = await finishing_blow(tweak.gm, card, "Mira")
    assert "4d10 against 6" in blow and "My skills…" not in card.buttons + blow.buttons
    await tweak.gm.press(blow, "GM: let it fall", faces=[2, 2, 2, 2, 8])
    await tweak.gm.choose(blow, "Target 8")
    assert "against 8" in await tweak.bo.choose(blow, "Swim")


async def test_my_skills_can_be_chosen_from_again(tweak, board):
    skills = await tweak.ana.press(board, "My skills…")
    for _ in range(3):
        assert (await tweak.ana.choose(skills, "Climb")).in_public
        await tweak.bo.choose(board, "Swim")
