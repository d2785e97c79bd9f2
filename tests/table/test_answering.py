"""A player changes a called check, or helps another with it."""

import pytest

from tests.support.fights import MISS
from tests.support.refusals import latest, refused, use

BRAVE = "sneak 2; Blessing: Quiet (+1 Sneak when it is dark)"


async def test_a_typed_answer_keeps_all_that_it_named(victory):
    ana = victory.ana
    await ana("sheet set", traits=BRAVE)
    call = await victory.gm("gm call", check="dex+sneak -1")
    asked = await ana("roll", dice="dex+sneak +2 help with quiet")
    await ana.press(asked, "Answer the check", faces=[10, MISS])
    assert "needs **10**" in call and "Changed: +2 help · with Quiet" in call


async def test_adjust_offers_a_modifier_a_blessing_and_another_skill(victory):
    ana = victory.ana
    await ana("sheet set", traits=BRAVE)
    call = await victory.gm("gm call", check="dex+sneak")
    chooser = await ana.press(call, "Adjust…")
    await ana.press(chooser, next(each for each in chooser.buttons if "Quiet" in each))
    assert "needing **9** or less" in chooser
    await ana.choose(chooser, "Shoot")
    await ana.choose(chooser, "+2")
    await ana.press(chooser, "Roll", faces=[13, *[MISS] * 4])
    assert "Mira: Minimal success" in call and "Shoot 5 · +2" in call


async def test_help_adds_its_vps_and_is_the_helpers_answer(victory):
    ana, bo = victory.ana, victory.bo
    call = await victory.gm("gm call", check="dex+dodge")
    await bo.press(call, "Help", faces=[2, 2, *[MISS] * 4])
    assert "Tobin helps Mira" in call and "Tobin helps Mira" in await ana("party log")
    await refused(victory, bo.press(call, "Roll"), "has rolled for this check")
    await refused(victory, ana.press(call, "Help"), "Somebody has helped Mira")
    await victory.cy("sheet set", name="Kael", traits="dex 3, dodge 1")
    await victory.cy.press(call, "Roll")
    await ana.press(call, "Roll", faces=[10, MISS])
    assert "needs **10**" in call and call.text.count("Help adds 2 to the goal.") == 2


async def test_help_in_tweak_adds_a_die_and_earns_nothing(tweak):
    call = await tweak.gm("gm call", check="climb", who="Mira")
    await refused(tweak, tweak.ana.press(call, "Help"), "somebody else who has yet to roll")
    await tweak.bo.press(call, "Help", faces=[9, 2, 20])
    await tweak.ana.press(call, "Roll", faces=[2, 2, 2, 2, 9, 8])
    assert "Mira: Success" in call and "0 dice · 0 points" in await tweak.bo("sheet show")


async def test_a_skill_that_the_sheet_lacks_is_rolled_unskilled_at_one_press(tweak):
    call = await tweak.gm("gm call", check="swim")
    await tweak.ana.press(call, "Roll", faces=[9, 8])
    assert "Mira: Success" in call and "Swim" not in await tweak.ana("sheet show")
    tobin = latest(tweak, "characters", name="Tobin")
    await refused(tweak, use(tweak.bo, "call_learn", latest(tweak, "calls"), tobin), "on that sheet already")


async def test_adjust_on_the_panel_with_an_empty_bank_shows_none_of_the_gms_buttons(tweak):
    await tweak.gm("gm call", check="climb")
    panel = await tweak.ana("table")
    assert panel.buttons.count("Adjust…") == 1
    assert "to succeed" in await tweak.ana.press(panel, "Adjust…") and "Close" not in panel.buttons


@pytest.mark.parametrize(("check", "typed"), [("dex+sneak +2", "dex+sneak +2 help"), ("dex", "dex +2 help")])
async def test_a_named_modifier_is_never_taken_for_the_gms(victory, check, typed):
    await victory.ana("sheet set", traits=BRAVE)
    call = await victory.gm("gm call", check=check)
    await victory.ana.press(await victory.ana("roll", dice=typed), "Answer the check")
    assert "Changed: +2 help" in call


async def test_extra_damage_leaves_the_goal_alone(victory):
    assert "needs 11" in (await victory.ana("roll", dice="6+5 +2 extra damage")).text.replace("*", "")
