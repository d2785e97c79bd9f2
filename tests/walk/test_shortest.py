"""The shortest ways to faults that the walk's models refuse. Each loses its mark when it is mended."""

import pytest

from tests.support.fights import arm, board_of, finishing_blow, four_setbacks
from tests.support.panel import member, opened
from tests.support.table import open_table, with_a_tweak_party
from tests.table.test_cheating_death import mark_dead, undo_latest

not_mended = pytest.mark.xfail(strict=True, raises=AssertionError, reason="not mended yet")


@pytest.fixture
async def table(tmp_path, workers):
    async with open_table(tmp_path / "table.db", workers) as opened_table:
        yield opened_table


@pytest.fixture
async def tweak(table):
    return await with_a_tweak_party(table)


async def raise_a_blow(table):
    table.board = await board_of(table.gm, foes="Ogre")
    await four_setbacks(table.ana, table.board)
    return await finishing_blow(table.gm, table.board, "Mira")


async def propose(table):
    await table.gm("gm intervention", action="grant")
    return await table.bo("intervene", plan="Run")


async def die_and_live(table, way):
    """Returns the label of the entry whose undoing makes Mira dead again."""
    await mark_dead(table, "Mira")
    if way == "Undo":
        await undo_latest(table, "Mira is dead")
        return "undid"
    await table.gm.press(await member(table.gm, "Mira"), "Bring back")
    return "alive after all"


async def test_an_open_plan_says_that_a_new_blow_hangs(tweak):
    plan = await propose(tweak)
    await raise_a_blow(tweak)
    await tweak.catch_up()
    assert "only if the blow lands on Mira" in plan


@not_mended
async def test_a_death_after_leaving_the_fight_reopens_no_plan(tweak):
    gm = tweak.gm
    await raise_a_blow(tweak)
    plan = await propose(tweak)
    await gm.press(await gm.choose(await gm.press(tweak.board, "GM…"), "Mira"), "Remove")
    await mark_dead(tweak, "Mira")
    await tweak.catch_up()
    assert "Intervention lapsed" in plan


@not_mended
@pytest.mark.parametrize("way", ["Undo", "Bring back"])
async def test_a_death_by_an_undo_leaves_the_plan_open(tweak, way):
    label = await die_and_live(tweak, way)
    await raise_a_blow(tweak)
    plan = await propose(tweak)
    await undo_latest(tweak, label)
    await tweak.catch_up()
    assert "Approve" in plan.buttons


@not_mended
@pytest.mark.parametrize("way", ["Undo", "Bring back"])
async def test_a_death_by_an_undo_ends_a_one_roll_peril(tweak, way):
    label = await die_and_live(tweak, way)
    await tweak.gm("gm peril", state="once", who="Mira")
    await undo_latest(tweak, label)
    assert "for Mira's next roll" not in await tweak.gm("table")


@not_mended
async def test_an_approval_is_not_redone_while_a_blow_hangs(tweak):
    await tweak.gm.press(await propose(tweak), "Approve")
    await undo_latest(tweak, "approved")
    await raise_a_blow(tweak)
    await undo_latest(tweak, "undid")
    assert "**held**" in await tweak.gm("party status")


@not_mended
async def test_an_old_form_leaves_a_full_charge_alone(table):
    await arm(table)
    await table.ana("sheet set", traits="Shield: 1/2, 2/4 hits")
    form = await table.ana("sheet set")
    await table.ana("sheet set", traits="Shield: 1/2, 5/6 hits")
    await table.ana.submit(form, traits=form.fields["traits"].replace("Melee: 2", "Melee: 3"))
    assert "5/6 hits" in await table.ana("sheet show")


@not_mended
async def test_a_rest_does_not_keep_a_full_charge_that_was_undone(table):
    await arm(table)
    for hits in (3, 7, 5):
        await table.ana("sheet set", traits=f"Shield: 1/2, {hits} hits")
    await opened(table.gm, "Rest")
    await undo_latest(table, "3 hits → 1/2, 7 hits")
    assert ", 5 hits" in await table.ana("sheet show")


@not_mended
async def test_the_blow_of_an_earlier_fight_follows_an_undo(tweak):
    gm = tweak.gm
    blow = await raise_a_blow(tweak)
    await mark_dead(tweak, "Mira")
    await gm.press(await gm.press(await board_of(gm), "GM…"), "End the fight")
    await board_of(gm, foes="Ogre")
    await undo_latest(tweak, "Mira is dead")
    await tweak.catch_up()
    assert "marked as dead" not in blow


@not_mended
async def test_a_shield_that_an_undo_leaves_alone_keeps_its_hits(table):
    await arm(table)
    for shield in ("1/2, 1 hits", "1/2, 2 hits", "1/3, 2 hits"):
        await table.ana("sheet set", traits=f"Shield: {shield}")
    await undo_latest(table, "→ 1/2, 2 hits")
    assert "1/3, 2 hits" in await table.ana("sheet show")


@not_mended
async def test_a_plan_outlasts_a_withdrawn_blow_if_somebody_died_under_it(tweak):
    gm = tweak.gm
    await raise_a_blow(tweak)
    plan = await propose(tweak)
    await mark_dead(tweak, "Tobin")
    await gm.press(await gm.press(await board_of(gm), "GM…"), "End the fight")
    await tweak.catch_up()
    assert "Approve" in plan.buttons
