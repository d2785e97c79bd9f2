async def test_one_tap_each_with_their_own_ranks_and_conditions(tweak):
    await tweak.gm("gm condition add", who="Tobin", name="winded")
    call = await tweak.gm("gm call", check="climb vs 7 +1 rain")
    await tweak.ana.press(call, "Roll", faces=[8, 1, 2, 3, 17])
    assert "**Mira: Success**" in call and "Yet to roll: Tobin" in call and "earned 0 dice · 1 point" in call
    assert "rolled for this check already" in await tweak.ana.press(call, "Roll")
    await tweak.restart()
    await tweak.bo.press(call, "Roll", faces=[8, 8, 5])
    assert "**Tobin: Failure**" in call and "2d10 against 9 (7, +1 rain, +1 winded)" in call
    assert "Yet to roll" not in call


async def test_the_chooser_shows_the_face_the_chance_and_what_helps_more(tweak):
    await tweak.gm("gm bonus", who="Mira", dice=1, points=2)
    call = await tweak.gm("gm call", check="climb vs 10")
    chooser = await tweak.ana.press(call, "Adjust…")
    assert chooser.private and chooser.buttons == ["+1 die", "+1 point", "Roll"]
    assert (
        "## 34% to succeed" in chooser and "Next die: 41% · Next point: 59%\nA point helps more." in chooser
    )
    for step in ("+1 point", "+1 point", "+1 die", "−1 point"):
        await tweak.ana.press(chooser, step)
    assert "## 67% to succeed" in chooser and "5d10, needing **9**" in chooser
    await tweak.restart()
    roll = chooser.parts[-1]["custom_id"]
    await tweak.ana.press(chooser, "Roll", faces=[9, 1, 1, 1, 1, 5])
    assert "**Mira: Success**" in call and "Bank: 0 dice · 1 point" in call
    assert (await tweak.ana.send_control(roll, chooser)).refused
    assert "+1 die" not in (await tweak.bo.press(call, "Adjust…")).buttons


async def test_missing_ranks_are_asked_for_once(tweak):
    call = await tweak.gm("gm call", check="swim")
    chooser = await tweak.ana.press(call, "Adjust…")
    await tweak.ana.submit(await tweak.ana.press(chooser, "Add ranks…"), skill="２")
    await tweak.ana.press(chooser, "Roll", faces=[6, 1, 5])
    assert "Mira added Swim 2 to their sheet for this check." in call
    await tweak.cy.submit(await tweak.cy.press(call, "Roll"), skill="", faces=[1, 5])
    assert "**Mira: Success**" in call and "**Cy: Failure**" in call and "no ranks: one die" in call
    second = await tweak.gm("gm call", check="swim")
    assert not (await tweak.ana.press(second, "Roll")).form
    assert not (await tweak.cy.press(second, "Roll")).form


async def test_ranks_are_asked_for_before_spending_too(tweak):
    await tweak.gm("gm bonus", who=tweak.cy.mention, dice=1)
    call = await tweak.gm("gm call", check="swim")
    assert "whole number" in await tweak.cy.submit(await tweak.cy.press(call, "Adjust…"), skill="lots")
    chooser = await tweak.cy.submit(await tweak.cy.press(call, "Adjust…"), skill="3")
    assert chooser.private and "3d10, needing **6**" in chooser


async def test_a_check_for_those_named(tweak):
    call = await tweak.gm("gm call", check="climb", who=f"Mira, {tweak.cy.mention}")
    assert "Yet to roll: Mira" in call and "Cy" in call
    assert "not called for your character" in await tweak.bo.press(call, "Roll")
    assert await tweak.gm.typing("gm call", "who", "Mira, t") == {"Mira, Tobin": "Mira, Tobin"}


async def test_the_gm_rolls_for_the_rest_or_closes(tweak):
    call = await tweak.gm("gm call", check="climb need 3")
    for label in ("Roll for the rest", "Close"):
        assert (await tweak.ana.press(call, label)).refused
    await tweak.gm.press(call, "Roll for the rest", faces=[6, 6, 1, 1, 5, 6, 1, 5])
    assert "2 of 3 successes" in call and "1 of 3 successes" in call and "rolled by Gil" in call
    closed = await tweak.gm("gm call", check="climb")
    await tweak.gm.press(closed, "Close")
    assert "Did not roll: Mira, Tobin" in closed and not closed.buttons


async def test_stakes_are_unseen_until_a_critical_failure(tweak):
    answer = await tweak.gm("gm call", check="climb", stakes="a long fall")
    (call,) = answer.in_public
    assert answer.private
    await tweak.ana.press(call, "Roll", faces=[1, 1, 1, 1, 2])
    assert "a long fall" not in call
    await tweak.bo.press(call, "Roll", faces=[1, 1, 1])
    assert "**At stake:** a long fall" in call


async def test_earning_can_be_kept_to_called_checks(tweak):
    await tweak.gm("gm rules", setting="earning", value="called")
    assert "Only called checks earn" in await tweak.bo("roll", dice="climb", faces=[9, 9, 20])
    call = await tweak.gm("gm call", check="climb")
    assert "Bank: 1 die · 2 points" in await tweak.bo.press(call, "Roll", faces=[9, 9, 20])


async def test_a_victory_check_with_ones_to_settle(victory):
    call = await victory.gm("gm call", check="dodge -1 mud")
    ones = (await victory.ana.press(call, "Roll", faces=[1, 1])).messages[1]
    assert "1s to decide" in call
    await victory.ana.press(ones, "Roll them", faces=[2, 18])
    assert "**Mira: Success: 3 VPs**" in call
    form = await victory.cy.press(call, "Roll")
    await victory.cy.submit(form, attribute="5", skill="", faces=[4])
    assert "**Cy: Minimal success**" in call


async def test_a_voided_roll_can_be_made_again(tweak):
    call = await tweak.gm("gm call", check="climb")
    await tweak.ana.press(call, "Roll")
    await tweak.gm("gm void")
    assert "Yet to roll: Mira" in call
    assert not (await tweak.ana.press(call, "Roll")).refused


async def test_thirty_characters_fit_on_the_card(tweak):
    for number in range(30):
        await tweak.gm("gm npc", name=f"Guard {number}", traits="climb 30")
    call = await tweak.gm("gm call", check="climb", who=", ".join(f"Guard {number}" for number in range(30)))
    await tweak.gm.press(call, "Roll for the rest")
    assert all(f"**Guard {number}: " in call for number in range(30))


async def test_the_gm_is_told_whom_the_rest_left_out(victory):
    await victory.cy("sheet set", traits="climb 2")
    call = await victory.gm("gm call", check="dodge", who="everyone")
    problem = (await victory.gm.press(call, "Roll for the rest", faces=[2] * 8)).messages[1]
    assert problem.private and "Cy: There is no Dexterity" in problem and "Yet to roll: Cy" in call
