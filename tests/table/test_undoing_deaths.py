"""Undoing and redoing deaths and plans while blows and perils wait."""

import pytest

from tests.support.fights import board_of, finishing_blow, four_setbacks
from tests.support.panel import member
from tests.table.test_cheating_death import mark_dead, undo_latest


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


@pytest.mark.parametrize("way", ["Undo", "Bring back"])
async def test_a_death_by_an_undo_ends_a_one_roll_peril(tweak, way):
    label = await die_and_live(tweak, way)
    await tweak.gm("gm peril", state="once", who="Mira")
    await undo_latest(tweak, label)
    assert "for Mira's next roll" not in await tweak.gm("table")


async def test_an_approval_is_not_redone_while_a_blow_hangs(tweak):
    await tweak.gm.press(await propose(tweak), "Approve")
    await undo_latest(tweak, "approved")
    await raise_a_blow(tweak)
    await undo_latest(tweak, "undid")
    assert "**held**" in await tweak.gm("party status")


async def test_the_blow_of_an_earlier_fight_follows_an_undo(tweak):
    gm = tweak.gm
    blow = await raise_a_blow(tweak)
    await mark_dead(tweak, "Mira")
    await gm.press(await gm.press(await board_of(gm), "GM…"), "End the fight")
    await board_of(gm, foes="Ogre")
    await undo_latest(tweak, "Mira is dead")
    await tweak.catch_up()
    assert "marked as dead" not in blow
