"""Death, the intervention point, Dire Peril and the finishing blow, in any order."""

import pytest

from tests.support.fights import arm, board_of, finishing_blow, four_setbacks, step_in
from tests.support.panel import member, opened
from tests.support.refusals import refused
from tests.table.test_evenings import script_sealed_dice

LANDS, MISSES = [9, 9, 9, 9, 10], [2, 2, 2, 2, 10]


@pytest.fixture
async def hanging(tweak, monkeypatch):
    """A blow hangs over Mira, who has ten gold, and Tobin's player has proposed a plan."""
    script_sealed_dice(tweak, monkeypatch)
    await tweak.ana("bag add", item="10 gold")
    await tweak.gm("gm session start")
    await tweak.gm("gm intervention", action="grant")
    tweak.board = await board_of(tweak.gm, foes="Ogre")
    await four_setbacks(tweak.ana, tweak.board)
    tweak.blow = await finishing_blow(tweak.gm, tweak.board, "Mira")
    tweak.plan = await tweak.bo("intervene", plan="The rope holds")
    return tweak


async def mark_dead(table, name):
    card = await table.gm.press(await member(table.gm, name), "Is dead…")
    return await table.gm.press(card, "Yes, dead")


async def undo_latest(table, label):
    return await table.gm.choose(await table.gm("gm undo"), label)


async def test_a_plan_waits_for_the_blow_and_then_answers_it(hanging):
    before = hanging.contents()
    assert "still hangs over Mira" in (await hanging.gm.press(hanging.plan, "Approve")).messages[-1]
    assert hanging.contents() == before and "only if the blow lands on Mira" in hanging.plan
    assert "Let it fall" in (await hanging.gm("table")).buttons
    await hanging.gm.press(hanging.blow, "GM: let it fall", faces=LANDS)
    await hanging.catch_up()
    assert "Approving spends" in hanging.plan
    assert "Intervention approved" in await hanging.gm.press(hanging.plan, "Approve")
    await hanging.catch_up()
    assert "The party intervened." in hanging.blow
    assert "Undo the intervention first" in await hanging.gm("gm void")


@pytest.mark.parametrize("how", ["misses", "is stopped", "retires", "is removed", "the fight ends"])
async def test_a_plan_lapses_if_the_blow_does_not_land(hanging, how):
    gm = hanging.gm
    if how == "misses":
        await gm.press(hanging.blow, "GM: let it fall", faces=MISSES)
    elif how == "is stopped":
        await step_in(hanging.bo, hanging.blow, "Swim", [9, 9, 9, 10])
    elif how == "retires":
        await hanging.ana("sheet retire")
    elif how == "is removed":
        await gm.press(await gm.choose(await gm.press(hanging.board, "GM…"), "Mira"), "Remove")
    else:
        await gm.press(await gm.press(hanging.board, "GM…"), "End the fight")
    await hanging.catch_up()
    assert "no point was spent" in hanging.plan and not hanging.plan.buttons
    assert "GM: let it fall" not in hanging.blow.buttons
    assert "**held**" in await gm("party status")
    if how != "is removed":
        await gm.choose(listed := await gm("gm undo"), listed.select["options"][0]["label"])
        await hanging.catch_up()
        assert "GM: let it fall" in hanging.blow.buttons and "Approve" in hanging.plan.buttons


async def test_a_blow_does_not_land_by_a_death_after_its_victim_left_the_fight(hanging):
    gm = hanging.gm
    await gm.press(await gm.choose(await gm.press(hanging.board, "GM…"), "Mira"), "Remove")
    await hanging.catch_up()
    withdrawn = hanging.blow.text
    await gm.press(await gm.press(await member(gm, "Mira"), "Is dead…"), "Yes, dead")
    await hanging.catch_up()
    assert hanging.blow.text == withdrawn and "left the fight" in withdrawn


async def test_a_death_withdraws_the_blow_and_the_plan_still_saves_her(hanging):
    gm = hanging.gm
    assert "holds its intervention point" in await gm.press(await member(gm, "Mira"), "Is dead…")
    await mark_dead(hanging, "Mira")
    await hanging.catch_up()
    assert "marked as dead before the blow fell" in hanging.blow and hanging.blow.buttons[0] == "Intervene"
    await hanging.bo("bag take", item="gold", quantity=4)
    asked = await gm.press(hanging.plan, "Approve")
    assert asked.private and "**held**" in await gm("party status")
    (approved,) = (await gm.press(asked, "Save Mira")).in_public
    assert "**Saved from death:** Mira" in approved and "6 gold" in await hanging.ana("bag show")
    await hanging.catch_up()
    assert "Intervene" not in hanging.blow.buttons and "setback" not in await gm("fight")
    recap = (await gm("gm session end")).in_public[0]
    assert "cheated death" in recap and "Mira was saved." in recap and "died" not in recap


async def test_an_approval_is_undone_with_those_whom_it_saved(hanging):
    gm = hanging.gm
    await mark_dead(hanging, "Mira")
    await gm.press(await gm.press(hanging.plan, "Approve"), "Save Mira")
    assert "Undo that first" in await undo_latest(hanging, "Mira is dead")
    notice = await undo_latest(hanging, "approved")
    assert "Mira is dead." in notice and "intervention point again" in notice
    assert "10 gold" in await gm("bag show", who="stash") and "**held**" in await gm("party status")
    await undo_latest(hanging, "undid")
    assert "10 gold" in await hanging.ana("bag show") and "**none**" in await gm("party status")


async def test_the_gm_says_whom_a_plan_saves(tweak):
    gm = tweak.gm
    await tweak.cy("sheet set", name="Old Wen", traits="climb 1")
    await mark_dead(tweak, "Old Wen")
    await gm("gm rules", setting="peril_safety", value="on")
    await gm("gm intervention", action="grant")
    await mark_dead(tweak, "Mira")
    plan = await tweak.bo("intervene", plan="We leap")
    assert "Agreed: Ana" in await tweak.ana.press(plan, "Agree")
    asked = await gm.press(plan, "Approve")
    await mark_dead(tweak, "Tobin")
    assert "Mira, Tobin" in await gm.press(asked, "Save Mira") and "Wen" not in asked
    assert "**Saved from death:** Tobin" in (await gm.choose(asked, "Tobin")).in_public[0]
    assert "**Mira** (dead)" in await opened(gm, "Party")


async def test_the_dead_can_be_read_and_brought_back_at_any_time(tweak):
    await tweak.ana.submit(await tweak.ana.press(await tweak.ana("journal"), "Write…"), text="Dear diary")
    await mark_dead(tweak, "Mira")
    for _ in range(16):
        await tweak.bo("roll", dice="climb")
    sheet = await opened(tweak.ana, "Mira's sheet")
    assert "Mira (dead)" in sheet and "Dear diary" in await tweak.ana.press(sheet, "Journal")
    assert "Dear diary" in await tweak.ana("journal") and "Dear diary" in await tweak.gm(
        "journal", who="Mira"
    )
    assert "Climb **4**" in await tweak.bo("sheet show", who="Mira")
    assert "not your character" in await tweak.bo("journal", who="Mira")
    (told,) = (await tweak.gm.press(await member(tweak.gm, "Mira"), "Bring back")).in_public
    assert "Mira is alive after all" in told and "Mira" in await tweak.ana("roll", dice="climb")


@pytest.mark.parametrize("way", ["Bring back", "Undo", "a plan"])
async def test_one_whose_name_was_taken_comes_back_under_another(tweak, way):
    gm = tweak.gm
    await tweak.ana("bag add", item="10 gold")
    await gm("gm intervention", action="grant")
    await mark_dead(tweak, "Mira")
    await tweak.ana("sheet set", name="Mira", traits="swim 1")
    if way == "Bring back":
        asked = await gm.press(await member(gm, "Mira (dead)"), "Bring back")
    elif way == "Undo":
        asked = await undo_latest(tweak, "Mira is dead")
    else:
        asked = await gm.press(
            await gm.press(await tweak.bo("intervene", plan="Run"), "Approve"), "Save Mira"
        )
    assert "needs another name" in asked and "10 gold" in await gm("bag show", who="stash")
    assert "already a character" in await gm.submit(await gm.press(asked, "Another name…"), name="Tobin")
    await gm.submit(await gm.press(asked, "Another name…"), name="Old Mira")
    assert "10 gold" in await gm("bag show", who="Old Mira") and "(dead)" not in await opened(gm, "Party")


async def test_an_attack_on_the_dead_lapses(table):
    await arm(table)
    await board_of(table.gm, foes="Thug")
    attack = await table.gm("contest", attack="shoot", who="Thug", defender="Tobin", faces=[2, 17, 17])
    await mark_dead(table, "Tobin")
    assert "was gone before this was settled" in attack and "Defend" not in attack.buttons
    assert "Still open" not in await table.gm("fight")


async def test_ending_a_session_asks_about_the_peril(tweak):
    gm = tweak.gm
    await gm("gm session start")
    await gm("gm peril", state="once", who="Mira")
    assert "for Mira's next roll" in await gm("table")
    asked = (await gm("gm session end")).messages[-1]
    assert "still in **Dire Peril**" in asked and "still in **Dire Peril**" in await gm("gm session start")
    assert "has passed" in (await gm.press(asked, "End the Dire Peril")).in_public[0]
    assert "Peril" not in asked and "DIRE PERIL" not in await gm("table")


async def test_a_one_roll_peril_goes_with_its_character(tweak):
    await tweak.gm("gm peril", state="once", who="Mira")
    await mark_dead(tweak, "Mira")
    assert "DIRE PERIL" not in await tweak.gm("table")
    await undo_latest(tweak, "Mira is dead")
    assert "for Mira's next roll" in await tweak.gm("table")


async def test_the_gm_picks_the_blows_target_from_three_chances(tweak):
    board = await board_of(tweak.gm, foes="Ogre")
    for _ in range(4):
        await tweak.ana.choose(board, "Climb", faces=[9, 9, 9, 9, 5])
    weighed = await tweak.gm.press(board, "☠️ GM: finish Mira…")
    assert weighed.buttons[:3] == ["Bring it at 94%", "Bring it at 76%", "Bring it at 34%"]
    assert "4d10 against 10" in (await tweak.gm.press(weighed, "Bring it at 34%")).in_public[0]


async def test_a_plan_from_before_the_blow_waits_for_it_and_lapses_with_it(tweak):
    await tweak.gm("gm intervention", action="grant")
    board = await board_of(tweak.gm, foes="Ogre")
    await four_setbacks(tweak.ana, board)
    plan = await tweak.bo("intervene", plan="I catch her")
    blow = await finishing_blow(tweak.gm, board, "Mira")
    await tweak.catch_up()
    assert "only if the blow lands on Mira" in plan
    await tweak.gm.press(blow, "GM: let it fall", faces=MISSES)
    await tweak.catch_up()
    assert "no point was spent" in plan


async def test_a_plan_with_somebody_to_save_outlasts_a_miss(hanging):
    await mark_dead(hanging, "Tobin")
    await hanging.gm.press(hanging.blow, "GM: let it fall", faces=MISSES)
    assert "Save Tobin" in (await hanging.gm.press(hanging.plan, "Approve")).buttons


async def test_bringing_her_back_leaves_nothing_to_intervene_in(hanging):
    await mark_dead(hanging, "Mira")
    await hanging.gm.press(await member(hanging.gm, "Mira"), "Bring back")
    await hanging.catch_up()
    assert "Intervene" not in hanging.blow.buttons


async def test_undoing_a_return_stashes_what_she_has_gained_since(tweak):
    await mark_dead(tweak, "Mira")
    await tweak.gm.press(await member(tweak.gm, "Mira"), "Bring back")
    await tweak.ana("bag add", item="crown")
    await undo_latest(tweak, "alive after all")
    assert "crown" in await tweak.bo("bag show", who="stash")


async def test_a_return_can_be_undone_after_the_plans_author_is_forgotten(hanging):
    await mark_dead(hanging, "Mira")
    await hanging.gm.press(await hanging.gm.press(hanging.plan, "Approve"), "Save Mira")
    await hanging.bo.press(await hanging.bo("party forget-me"), "Forget me")
    assert "Mira is dead" in await undo_latest(hanging, "Mira")


async def test_a_plan_stops_naming_a_victim_who_is_forgotten(hanging):
    await hanging.ana.press(await hanging.ana("party forget-me"), "Forget me")
    await hanging.catch_up()
    assert "Mira" not in hanging.plan


async def test_a_new_name_is_not_stored_once_its_question_is_lost(tweak):
    await mark_dead(tweak, "Mira")
    await tweak.ana("sheet set", name="Mira", traits="swim 1")
    asked = await tweak.gm.press(await member(tweak.gm, "Mira (dead)"), "Bring back")
    form = await tweak.gm.press(asked, "Another name…")
    await tweak.restart()
    await refused(tweak, tweak.gm.submit(form, name="Old Mira"), "no longer kept")


async def test_a_player_stands_for_their_dead_character_whose_journal_is_closed(tweak):
    journal = await tweak.ana("journal")
    await mark_dead(tweak, "Mira")
    assert "Mira" in await tweak.gm("sheet show", who=tweak.ana.mention)
    await refused(tweak, tweak.ana.press(journal, "Write…"), "Mira is dead.")


async def test_the_moment_of_a_blow_ends_with_the_session(hanging):
    await hanging.gm("gm rules", setting="peril_safety", value="on")
    await hanging.gm.press(hanging.blow, "GM: let it fall", faces=LANDS)
    await hanging.gm("gm session end")
    await refused(hanging, hanging.bo("intervene", plan="Too late"), "No point is needed")


async def test_a_blow_that_hangs_over_a_sessions_end_can_be_answered(hanging):
    await hanging.gm("gm rules", setting="peril_safety", value="on")
    await hanging.gm("gm session end")
    await hanging.gm.press(hanging.blow, "GM: let it fall", faces=LANDS)
    assert (await hanging.ana.press(hanging.blow, "Intervene")).form


async def test_a_player_stands_for_the_last_of_theirs_to_die(tweak):
    await tweak.ana("sheet set", name="Nell", traits="swim 1")
    for name in ("Nell", "Mira"):
        await mark_dead(tweak, name)
    assert "Mira" in await tweak.ana("sheet show")
