"""Tables that play a message a day."""

from tests.support.fights import MISS, arm, board_of


async def test_only_those_who_are_away_are_called_and_only_once(tweak):
    tweak.let_a_day_pass()
    await tweak.bo("dice", dice="d6")
    check = await tweak.gm("gm call", check="climb", stakes="xyzzy")
    assert check.pinged == {tweak.ana.id}
    assert [each.live.content for each in check.calls] == [
        f"{tweak.ana.mention} Mira has the Climb check to roll."
    ]
    tweak.let_a_day_pass()
    await tweak.restart()
    (card,) = check.in_public
    assert not (await tweak.bo.press(card, "Roll")).pinged
    assert "check to roll" in await tweak.ana.press(check.calls[0], "My panel")
    assert (await tweak.ana.press(card, "Roll")).pinged == {tweak.gm.id}


async def test_always_and_never(tweak):
    await tweak.gm("gm intervention", action="grant")
    await tweak.gm("gm rules", setting="pings", value="always")
    assert (await tweak.ana("intervene", plan="Run")).pinged == {tweak.gm.id}
    await tweak.gm("gm rules", setting="pings", value="never")
    tweak.let_a_day_pass()
    assert not (await tweak.ana("intervene", plan="Hide")).calls


async def test_a_fight_is_handed_on_under_public_names(table):
    await arm(table)
    await table.gm("gm rules", setting="pings", value="always")
    board = await board_of(table.gm, foes="Captain xyzzy as Stranger")
    passed = await table.ana.press(board, "Pass")
    assert passed.calls[0].live.content == f"{table.gm.mention} It is Stranger's turn."
    attack = await table.gm.choose(board, "Mira", under="GM", faces=[2, MISS, MISS, MISS])
    assert attack.pinged == {table.ana.id}
    assert (await table.ana.press(attack, "No defence")).pinged == {table.bo.id}


async def test_a_private_threads_waits_stay_there(victory):
    await victory.gm("gm rules", setting="pings", value="always")
    thread = victory.new_thread(private=True)
    await victory.gm.at(thread)("gm call", check="dodge", who="Mira")
    await victory.gm.at(thread)("contest", attack="shoot", who="Raider", defender="Tobin", faces=[MISS] * 3)
    await victory.gm("gm roll", dice="dodge", who="Mira", faces=[1, 1])
    for player in (victory.ana, victory.bo):
        assert "Nothing is waiting" in await player("table")
    assert "check to roll" in await victory.ana.at(thread)("table")


async def test_a_roll_of_the_called_skill_offers_once_before_any_die(tweak):
    check = await tweak.gm("gm call", check="climb vs 8")
    offers = [await player("roll", dice="climb") for player in (tweak.ana, tweak.bo)]
    assert all(each.private for each in offers) and not tweak.query("SELECT 1 FROM log WHERE kind = 'roll'")
    await tweak.ana.press(offers[0], "Answer the check", faces=[7, 2, 2, 2, 8])
    assert "Mira: Failure" in check
    assert "against 6" in await tweak.bo.press(offers[1], "Just roll", faces=[7, 2, 8])
    assert not (await tweak.bo("roll", dice="climb")).private and "Yet to roll: Tobin" in check


async def test_a_perilous_moment_lasts_until_the_gm_closes_it(tweak):
    await tweak.gm("gm rules", setting="peril_safety", value="on")
    await tweak.gm("gm intervention", action="grant")
    await tweak.gm("gm peril", state="once")
    await tweak.gm("gm roll", dice="3d10")
    tweak.let_a_day_pass()
    await tweak.gm.press(await tweak.ana("intervene", plan="Run"), "Decline")
    await tweak.gm.press(await tweak.gm("table"), "Close the moment")
    assert "No point is needed" in await tweak.ana("intervene", plan="Run")


async def test_each_of_a_persons_characters_is_answered_for_itself(tweak):
    await tweak.ana("sheet set", name="Wren", traits="climb 1")
    await tweak.gm("sheet set", name="Guide", traits="climb 1")
    check = await tweak.gm("gm call", check="climb", who="Wren, Mira, Guide, Tobin")
    panel = await tweak.ana("table")
    assert panel.text.startswith("### Wren") and "Then: Mira" in panel
    for player, own in ((tweak.ana, panel), (tweak.gm, await tweak.gm("table"))):
        await player.press(own, "Roll", faces=[9, 8])
    assert "Yet to roll: Mira" in check and "Tobin <@" in check


async def test_a_split_party_keeps_each_check(tweak):
    await tweak.gm("gm call", check="climb", who="Mira")
    await tweak.gm("gm call", check="swim", who="Tobin")
    await tweak.ana.press(await tweak.ana("roll", dice="climb"), "Answer the check")
    assert "Everyone has rolled the Climb check" in await tweak.gm("table")


async def test_nobody_is_called_in_the_open_for_a_private_threads_check(tweak):
    await tweak.gm.at(tweak.new_thread(private=True))("gm call", check="climb", who="Mira")
    tweak.let_a_day_pass()
    assert not (await tweak.gm("gm peril", state="on")).calls
