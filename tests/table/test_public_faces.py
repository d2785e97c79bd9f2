"""An NPC has one public face, and a card keeps the facts of its own time."""

import json

import pytest

from tests.support.campaign import SECRET
from tests.support.fights import MISS, board_of

TRUE_NAME = f"Lord {SECRET}"


async def end(table, board):
    await table.gm.press(await table.gm.press(board, "GM…"), "End the fight")


@pytest.fixture
async def masked(victory):
    """A hidden roll was made before the alias was given, and that fight is over."""
    gm = victory.gm
    await gm("gm npc", name=TRUE_NAME, traits=f"dex 7, dodge 2, shoot 2; Blessing: {SECRET} eye (+1 Shoot)")
    await gm("gm condition add", who=TRUE_NAME, name=f"{SECRET} curse", penalty=3)
    victory.hidden = await gm("gm roll", dice="shoot # from the roof", who=TRUE_NAME, faces=[2, MISS])
    await end(victory, await board_of(gm, foes=f"{TRUE_NAME} as Masked woman"))
    return victory


async def test_a_revealed_roll_shows_its_dice_and_nothing_behind_them(masked):
    assert "Dex 7" in masked.hidden
    (shown,) = (await masked.gm.press(masked.hidden, "Reveal")).in_public
    assert shown.text.startswith("## Masked woman · Shoot · Success: 1 VP")
    assert "needs **7** or less" in shown and "from the roof" in shown
    assert SECRET not in (shown.text + (await masked.ana("party log")).text).lower() and "Dex" not in shown


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("gm roll", {"dice": "shoot", "who": TRUE_NAME, "mode": "open"}),
        ("roll", {"dice": "shoot", "who": "Lord"}),
        ("gm call", {"check": "dodge", "who": f"Mira, {TRUE_NAME}"}),
        ("gm call", {"check": "dodge", "against": f"{TRUE_NAME}: shoot"}),
        ("contest", {"attack": "shoot", "who": TRUE_NAME, "defender": "Mira"}),
        ("contest", {"attack": "shoot", "who": "Mira", "defender": TRUE_NAME}),
        ("fight", {"foes": TRUE_NAME}),
        ("fight", {"foes": f"2 {TRUE_NAME}"}),
        ("fight", {"who": TRUE_NAME}),
    ],
)
async def test_the_alias_outlasts_its_fight_and_the_true_name_is_in_no_public_options(
    masked, command, options
):
    await masked.gm("gm session start")
    answer = await masked.gm(command, **options)
    (shown,) = answer.in_public
    assert answer.private and "Masked woman" in shown and SECRET not in shown.text.lower()
    (rolls,) = (await masked.gm("gm session end")).files.values()
    assert SECRET not in rolls.decode().lower()


async def test_the_gm_goes_by_the_alias_too_and_can_change_it(masked):
    gm = masked.gm
    assert "Yet to roll: Masked woman" in await gm("gm call", check="dodge", who="Masked woman")
    await end(masked, await board_of(gm, foes=f"Masked woman as {TRUE_NAME}"))
    assert TRUE_NAME in await gm("gm roll", dice="shoot", who=TRUE_NAME, mode="open")


async def test_an_alias_is_exported(masked):
    export = (await masked.gm("gm export")).files["party.json"]
    assert "Masked woman" in [each.get("alias") for each in json.loads(export)["characters"]]


async def test_a_secret_condition_that_is_brought_back_stays_off_the_board(masked):
    gm = masked.gm
    await gm.choose(await gm("gm undo"), "has a condition")
    board = await board_of(gm, foes=TRUE_NAME)
    await gm.choose(await gm("gm undo"), "undid")
    assert SECRET in await gm("sheet show", who=TRUE_NAME) and SECRET not in board


async def test_cards_keep_the_peril_of_their_own_time(tweak):
    gm = tweak.gm
    await gm("gm peril", state="on", reason="thin ice")
    roll = await tweak.ana("roll", dice="climb", faces=[9, 3, 5, 5, 1])
    check = await gm("gm call", check="climb", who="Tobin")
    await tweak.bo.press(check, "Roll")
    await gm("gm peril", state="on", reason="wolves")
    await gm.submit(await gm.press(await gm.press(roll, "Consequence…"), "A condition…"), name="Wet")
    await gm.press(check, "Close")
    assert "Wet" in roll and "thin ice" in roll and "thin ice" in check and "wolves" not in check


async def test_a_closed_check_keeps_who_did_not_roll(tweak):
    await tweak.cy("sheet set", name="Kael", traits="climb 1")
    check = await tweak.gm("gm call", check="climb")
    await tweak.cy.press(check, "Roll")
    await tweak.gm.press(check, "Close")
    await tweak.ana("sheet retire")
    await tweak.bo("sheet rename", name="Toby")
    await tweak.gm("gm void")
    assert "undone" in check and "Did not roll: Mira, Tobin" in check
    await tweak.bo.press(await tweak.bo("party forget-me"), "Forget me")
    await tweak.catch_up()
    assert "Tob" not in check and "Tob" not in str(tweak.contents())


async def test_every_open_check_is_told_of_peril(tweak):
    checks = [await tweak.gm("gm call", check="climb") for _ in range(7)]
    await tweak.gm("gm peril", state="on")
    await tweak.catch_up()
    assert all("DIRE PERIL" in each for each in checks)


async def test_an_attack_whose_turn_was_passed_lapses_with_its_fight(victory):
    board = await board_of(victory.gm, foes="Raider", who="Tobin")
    await victory.bo.press(board, "Pass")
    attack = await victory.gm.choose(board, "Tobin", under="GM:", faces=[2, MISS, MISS])
    await victory.gm.press(board, "Pass")
    await end(victory, board)
    assert not attack.buttons


async def test_a_newcomer_is_awaited_by_the_open_check_but_not_by_finished_ones(tweak):
    finished = await tweak.gm("gm call", check="swim")
    await tweak.gm.press(finished, "Roll for the rest")
    check = await tweak.gm("gm call", check="climb")
    await tweak.cy("sheet set", name="Kael", traits="climb 1")
    await tweak.ana("sheet set", name="Second", traits="climb 1")
    assert "Kael" in check and "Kael" not in finished and "Second" not in check
    assert "Kael has the Climb check to roll" in await tweak.cy("table")


async def test_a_check_in_a_private_thread_lists_only_those_named_or_answering(tweak):
    thread = tweak.new_thread(private=True)
    check = await tweak.gm.at(thread)("gm call", check="climb")
    assert "Anyone may roll" in check
    await tweak.ana.at(thread).press(check, "Roll")
    assert "Mira:" in check and "Tobin" not in check


async def test_the_log_says_what_came_back(tweak):
    await tweak.gm("gm bonus", who="Tobin", dice=2)
    await tweak.gm.choose(await tweak.gm("gm undo"), "Tobin gains 2 dice")
    await tweak.gm.choose(await tweak.gm("gm undo"), "Gil undid: Tobin gains 2 dice")
    assert "Gil brought back: Tobin gains 2 dice" in await tweak.bo("table")


async def test_a_lasting_alias_does_not_take_anothers_name(victory):
    gm = victory.gm
    await gm("gm npc", name="Lord xyzzy", traits="dex 9, end 4")
    await gm("gm npc", name="Usher", traits="dex 2")
    await gm("fight", foes="Lord xyzzy as Usher")
    await gm.send_control(f"fight_end:{victory.query('SELECT id FROM fights')[0][0]}", await gm("help"))
    assert "xyzzy" not in await gm("sheet show", who="Usher")


async def test_undo_keeps_a_latecomers_condition_off_the_board(victory):
    gm = victory.gm
    for name in ("Usher", "Shade"):
        await gm("gm npc", name=name, traits="dex 2, end 4")
    await gm("fight", foes="Usher")
    await gm("gm condition add", who="Shade", name="xyzzy")
    await gm("gm condition clear", who="Shade", name="xyzzy")
    await gm("fight", foes="Shade")
    await gm.choose(await gm("gm undo"), "xyzzy")
    assert "xyzzy" in await gm("sheet show", who="Shade") or "Xyzzy" in await gm("sheet show", who="Shade")
    assert "xyzzy" not in (await victory.ana("fight")).text.lower()
