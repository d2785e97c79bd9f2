"""What is refused about notes, scenes and clocks, and what a clock's title keeps from players."""

import json

from tests.support.campaign import SECRET
from tests.support.refusals import latest, refused, use
from tests.support.scenario import imported
from tests.table.test_following_fights import in_public


async def test_notes_and_scenes(tweak):
    gm = tweak.gm
    await imported(gm, "## The stairs\n- Foes: 3 Eel\n- Clue: Wet prints: Small.\n- Clue: Wet rope: Cut.")
    await refused(tweak, gm("prep edit", note="Wet"), "More than one note fits “Wet”.")
    await refused(tweak, gm("prep edit", note="Wet rope", played=True), "goes with a note of the kind scene")
    await refused(tweak, gm("prep edit", note="The stairs", scene="none"), "does not belong to another")
    clue = latest(tweak, "notes", kind="clue")
    await refused(tweak, use(gm, "note_checked", clue, 0, "awaited", title="Rope"), "Nobody is waiting")
    await gm("fight", foes="Ogre")
    asked = await gm.press(await gm("prep run"), "Fight: 3 Eel")
    await use(gm, "fight_end", latest(tweak, "fights"))
    await gm("fight", foes="Troll")
    await refused(tweak, gm.press(asked, "Add them to it"), "Another fight has begun since you pressed.")


async def test_bringing_back_what_has_no_place(tweak):
    gm, ana = tweak.gm, tweak.ana
    await ana("bag add", item="Ring")
    await gm("prep lore", item="Ring", text="Old")
    await gm("prep remove", note="Ring")
    removal = latest(tweak, "log")
    await gm("prep lore", item="Ring", text="Older")
    await refused(tweak, use(gm, "undo", removal), "“Ring” has another history now.")
    await ana("bag drop", item="Ring")
    await refused(tweak, use(gm, "undo", removal), "its history has nothing to return to")
    await use(gm, "undo_picked", choice=latest(tweak, "log"))
    void = latest(tweak, "log")
    await use(ana, "confirm_forget", tweak.query("SELECT id FROM parties")[0][0])
    await refused(tweak, use(gm, "undo_picked", choice=void), "no longer there to bring back")


async def a_clock_and_a_costly_roll(table, title, steps):
    await use(table.gm, "clock_made", 0, title=title, steps=str(steps))
    await table.ana("roll", dice="climb", faces=[2, 2, 2, 2, 1])
    return latest(table, "notes"), latest(table, "log")


async def test_a_clock_stops_at_both_ends(tweak):
    gm = tweak.gm
    clock, roll = await a_clock_and_a_costly_roll(tweak, "Dawn", 2)
    await refused(tweak, use(gm, "clock", clock, 0, 1, "back"), "“Dawn” is empty already.")
    for _ in range(2):
        await use(gm, "clock", clock, 0, 1, "on")
    await refused(tweak, use(gm, "clock", clock, 0, 1, "on"), "“Dawn” is full already.")
    await refused(tweak, use(gm, "cost_clock", roll, choice=clock), "“Dawn” is full already.")


async def test_a_showing_is_not_brought_back_beside_a_later_one(tweak):
    clock, _ = await a_clock_and_a_costly_roll(tweak, "Dawn", 2)
    await use(tweak.gm, "clock", clock, 0, 1, "show")
    await use(tweak.gm, "undo", latest(tweak, "log"))
    hidden = latest(tweak, "log")
    await use(tweak.gm, "clock", clock, 0, 1, "show")
    await refused(tweak, use(tweak.gm, "undo", hidden), "shown again since")


async def test_a_remark_in_a_clocks_title_never_reaches_players(tweak):
    gm = tweak.gm
    clock, roll = await a_clock_and_a_costly_roll(tweak, f"Dawn ({SECRET})", 4)
    await gm.submit(await use(gm, "clock", clock, 0, 1, "show"))
    assert SECRET in await use(gm, "clock", clock, 0, 1, "on")
    await use(gm, "cost_clock", roll, choice=clock)

    async def check():
        await tweak.catch_up()
        channel = json.dumps([each.stored.components for each in in_public(tweak)])
        for seen in (channel, (await tweak.bo("party log")).text, (await tweak.bo("table")).text):
            assert "Dawn" in seen and SECRET not in seen

    await check()
    await use(gm, "undo_picked", choice=latest(tweak, "log"))
    await check()
