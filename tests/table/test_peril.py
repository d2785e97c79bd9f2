from tests.support.clock import move_clock


async def test_peril_is_announced_and_marks_every_card(tweak):
    announced = await tweak.gm("gm peril", state="on", reason="the bridge burns")
    assert not announced.private and announced.text.startswith("# ☠️ DIRE PERIL")
    await tweak.restart()
    for command, options in (("roll", {"dice": "3"}), ("dice", {"dice": "d6"}), ("party status", {})):
        assert "DIRE PERIL** · the bridge burns" in await tweak.ana(command, **options)
    await tweak.gm("gm peril", state="off")
    assert "PERIL" not in await tweak.ana("roll", dice="3")


async def test_once_belongs_to_the_gms_next_roll_which_is_open(tweak):
    await tweak.gm("gm peril", state="once")
    assert "PERIL" not in await tweak.ana("roll", dice="climb")
    for mode in ("hidden", "sound"):
        assert "only be open" in await tweak.gm("gm roll", dice="3", mode=mode)
    card = await tweak.gm("gm roll", dice="3")
    assert not card.private and "DIRE PERIL" in card
    assert (await tweak.gm("gm roll", dice="3")).private


async def test_once_covers_a_whole_called_check(tweak):
    await tweak.gm("gm peril", state="once")
    call = await tweak.gm("gm call", check="climb")
    assert "DIRE PERIL" in await tweak.ana.press(call, "Roll")
    assert "Dire Peril: **off**" in await tweak.ana("party status")


async def test_only_approval_spends_the_point_and_only_once(tweak):
    assert "no intervention point" in await tweak.ana("intervene", plan="We jump")
    await tweak.gm("gm add", who=tweak.cy)
    await tweak.gm("gm intervention", action="grant")
    assert (await tweak.gm("gm intervention", action="grant")).refused
    declined, first, second = [await tweak.ana("intervene", plan=plan) for plan in ("Pray", "Jump", "Swim")]
    assert (await tweak.ana.press(first, "Approve")).refused
    assert "No point was spent" in await tweak.gm.press(declined, "Decline")
    await tweak.restart()
    approve, late = (plan.parts[-2]["custom_id"] for plan in (first, second))
    assert "Intervention approved" in await tweak.gm.press(first, "Approve")
    assert "approved already" in await tweak.cy.send_control(approve, first)
    await tweak.gm("gm intervention", action="grant")
    assert "lapsed" in second and (await tweak.cy.send_control(late, second)).refused
    assert "**held**" in await tweak.ana("party status")


async def test_peril_safety_says_whether_death_is_possible(tweak):
    await tweak.gm("gm rules", setting="peril_safety", value="on")
    assert "nobody can die" in await tweak.ana("party status")
    assert "cannot kill" in await tweak.ana("roll", dice="1d10", faces=[1, 1])
    assert "No point is needed" in await tweak.ana("intervene", plan="Run")
    await tweak.gm("gm peril", state="on")
    assert "Death is possible" in await tweak.ana("roll", dice="1d10", faces=[1, 1])


async def test_a_roll_under_once_can_be_answered_after_other_rolls(tweak):
    await tweak.gm("gm rules", setting="peril_safety", value="on")
    await tweak.gm("gm intervention", action="grant")
    await tweak.gm("gm peril", state="once")
    await tweak.gm.at(tweak.new_thread(private=True))("gm roll", dice="3")
    assert "DIRE PERIL" in await tweak.gm("gm roll", dice="climb", who="Mira")
    await tweak.bo("dice", dice="d6")
    assert "can still kill" in await tweak.ana("party status")
    assert not (await tweak.ana("intervene", plan="A ledge")).refused
    await tweak.gm("gm peril", state="off")
    assert "No point is needed" in await tweak.ana("intervene", plan="A ledge")


async def test_peril_that_is_on_does_not_run_out(tweak, monkeypatch):
    await tweak.gm("gm rules", setting="peril_safety", value="on")
    await tweak.gm("gm intervention", action="grant")
    await tweak.gm("gm peril", state="on")
    move_clock(monkeypatch, 24 * 60 * 60)
    assert not (await tweak.ana("intervene", plan="A ledge")).refused
