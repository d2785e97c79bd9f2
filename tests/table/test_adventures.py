"""An adventure is one thing: beside another, imported again, and removed."""

import pytest

from core import limits
from tests.support.refusals import latest, refused, use
from tests.support.scenario import imported, running, whole_scene
from tests.table.test_any_notes import headings
from tests.table.test_gate import press

MILL = """# The mill
## The yard
> Flour hangs in the air.
- Clue: Prints: Small and bare.
## The lfot
> Sacks lean on the wall.
## The race
> Water roars.
## NPC: Miller
swim 2
Reason: He owes money.

He hums when he lies.
"""
CORRECTED = MILL.replace("lfot", "loft")
FAIR = """# The fair
## The green
> Flags snap.
## NPC: Miller
swim 4
Reason: He wants the prize.
"""
WHOLE = "The mill (whole adventure)"


def titles(table, kind):
    return sorted(title for (title,) in table.query("SELECT title FROM notes WHERE kind = ?", kind))


async def route(gm):
    scene, seen = await gm("prep run", scene="The yard"), []
    while ways := [label for label in scene.buttons if label.startswith("→")]:
        seen.append(ways[0].removeprefix("→ ").removesuffix(" (played)"))
        await gm.press(scene, ways[0])
    return seen


async def note_on(gm, scene, title):
    return await gm.choose(await gm.press(await gm("prep run", scene=scene), "Contents"), title)


async def read_in_journal(player, title):
    return await player.choose(await player("journal"), title)


async def test_two_adventures_keep_their_own_notes_on_an_npc_and_share_its_sheet(tweak):
    gm = tweak.gm
    await gm.press(await imported(gm, MILL), "Run")
    assert (await gm.press(await imported(gm, FAIR), "Run")).text.startswith("### The green")
    first, second = [await note_on(gm, scene, "Miller") for scene in ("The yard", "The green")]
    assert "owes money" in first and "hums" in first and "prize" not in first
    assert "prize" in second and "owes money" not in second
    assert all("Swim 4" in each.text.replace("*", "") for each in (first, second))
    assert tweak.query("SELECT count(*) FROM characters WHERE name = 'Miller'") == [(1,)]


async def test_an_npc_goes_with_the_last_adventure_that_has_them(tweak):
    gm = tweak.gm
    await imported(gm, MILL)
    await imported(gm, FAIR)
    await gm("prep remove", note=WHOLE)
    assert "prize" in await note_on(gm, "The green", "Miller")
    assert "Miller" in str(await gm.typing("gm roll", "who"))
    removed = await gm("prep remove", note="The fair (whole adventure)")
    assert "Miller" not in str(await gm.typing("gm roll", "who"))
    await gm.press(removed, "Undo")
    assert "Miller" in str(await gm.typing("gm roll", "who"))


async def test_a_scene_that_the_file_no_longer_has_is_named_and_off_the_route(tweak):
    gm = tweak.gm
    await imported(gm, MILL)
    answer = await imported(gm, CORRECTED)
    assert "off the route: The lfot\n" in answer and await route(gm) == ["The loft", "The race"]
    assert "- The lfot · no longer in the outline" in headings(
        await gm.press(await gm("prep run"), "Contents")
    )


async def test_undoing_an_import_puts_what_it_dropped_back_on_the_route(tweak):
    await imported(tweak.gm, MILL)
    await tweak.gm.press(await imported(tweak.gm, CORRECTED), "Undo")
    assert await route(tweak.gm) == ["The lfot", "The race"]


async def test_what_is_gone_is_removed_once_and_that_is_undone(tweak):
    gm = tweak.gm
    await imported(gm, MILL)
    answer = await imported(gm, CORRECTED)
    removed = await gm.press(answer, "Remove what is gone")
    assert titles(tweak, "scene") == ["The loft", "The race", "The yard"]
    await refused(tweak, gm.press(answer, "Remove what is gone"), "There is nothing of that left to remove.")
    await refused(tweak, gm.press(answer, "Keep it"), "That has been kept or removed already.")
    await gm.press(removed, "Undo")
    assert "The lfot" in titles(tweak, "scene") and await route(gm) == ["The loft", "The race"]


async def test_an_adventure_that_comes_in_parts_is_kept_in_their_order(tweak):
    gm, second = tweak.gm, "# The mill\n## The weir\n> Foam.\n## The sea\n> Salt."
    await imported(gm, MILL)
    answer = await imported(gm, second)
    await gm.press(await gm.press(answer, "Keep it"), "Undo")
    assert "no longer in the outline" in await gm.press(await gm("prep run"), "Contents")
    await gm.press(answer, "Keep it")
    await refused(tweak, gm.press(answer, "Remove what is gone"), "There is nothing of that left to remove.")
    assert "No longer in the file" not in await imported(gm, second.replace("Foam", "Spray"))
    assert await route(gm) == ["The lfot", "The race", "The weir", "The sea"]


@pytest.mark.parametrize(
    ("now", "label"),
    [("Flour hangs in the still air.", "✓ Read aloud"), ("Three dogs bark behind a gate.", "Read aloud")],
)
async def test_a_passage_stays_ticked_if_corrected_but_not_if_replaced(tweak, now, label):
    await tweak.gm.press(await running(tweak, MILL), "Read aloud")
    assert label in (await running(tweak, MILL.replace("Flour hangs in the air.", now))).buttons


async def test_a_shop_opened_at_new_prices_closes_its_old_card(tweak):
    gm, ana, text = tweak.gm, tweak.ana, "## Market\nShop: Rope {} silver"
    await ana("bag add", item="20 silver")
    (old,) = (await gm.press(await running(tweak, text.format(5)), "Open the shop")).in_public
    buying = next(part["custom_id"] for part in old.parts if "custom_id" in part)
    new = (await press(gm, await running(tweak, text.format(8)), ("Open the", "✓ Open the"))).in_public[-1]
    assert "closed" in old and "closed" in await ana.send_control(buying, old)
    await ana.press(new, "Buy Rope · 8 silver")
    assert "12 silver" in await ana("bag show")


async def test_a_taught_recipe_whose_result_changes_is_still_one_recipe(tweak):
    text = "# Crafts\n## Recipe: Soft boots (+{}d Sneak)\nIngredients: boots, felt"
    await tweak.gm.press(await imported(tweak.gm, text.format(1)), "Teach 1 recipe")
    await imported(tweak.gm, text.format(2))
    assert len(titles(tweak, "recipe")) == 1
    await tweak.ana("bag add", item="boots, felt")
    await tweak.ana("bag combine", item="boots", with_="felt")
    assert "+2d" in await tweak.ana("bag show")


async def test_an_adventure_is_removed_in_one_step_and_undone_as_it_was(tweak):
    gm = tweak.gm
    await imported(gm, FAIR)
    await gm.press(await gm.press(await imported(gm, MILL), "Run"), "Read aloud")
    contents = await gm.press(await gm("prep run"), "Contents")
    before = tweak.query("SELECT id, record FROM notes ORDER BY id")
    removed = await gm.press(contents, "Remove the adventure")
    assert titles(tweak, "scene") == ["The green"] and not titles(tweak, "clue")
    assert not removed.in_public and "mill" not in await tweak.bo("party log")
    await gm.press(removed, "Undo")
    assert tweak.query("SELECT id, record FROM notes ORDER BY id") == before


async def test_removing_an_adventure_by_its_bare_title_asks_first(tweak):
    await imported(tweak.gm, MILL)
    assert WHOLE in await tweak.gm.typing("prep remove", "note", "mill")
    asked = await tweak.gm("prep remove", note="the mill")
    assert "Remove all of the adventure" in asked and len(titles(tweak, "scene")) == 3
    await tweak.gm.press(asked, "Remove the adventure")
    assert not titles(tweak, "scene")


async def test_only_a_gm_removes_or_keeps(tweak):
    await imported(tweak.gm, MILL)
    await imported(tweak.gm, CORRECTED)
    scene = latest(tweak, "notes", kind="scene")
    await refused(tweak, use(tweak.ana, "adventure_remove", scene, False), "GM")
    await refused(tweak, use(tweak.ana, "dropped_keep", scene), "GM")
    await refused(tweak, tweak.ana("prep remove", note=WHOLE), "GM")
    assert not await tweak.ana.typing("prep remove", "note", "mill")


async def test_a_taught_recipe_outlives_its_adventure(tweak):
    answer = await imported(tweak.gm, f"{MILL}## Recipe: Torch\nIngredients: candle, rag")
    await tweak.gm.press(answer, "Teach 1 recipe")
    await tweak.gm("prep remove", note=WHOLE)
    await tweak.ana("bag add", item="candle, rag")
    assert "Torch" in await tweak.ana("bag combine", item="candle", with_="rag") and not titles(
        tweak, "scene"
    )


async def test_removing_an_adventure_makes_room_for_the_next(tweak, monkeypatch):
    gm = tweak.gm
    monkeypatch.setattr(limits, "NOTES", 6)
    await imported(gm, MILL)
    await gm("prep reveal", note="Prints")
    importing = gm("prep import", file=("prep.md", FAIR.encode()))
    await refused(tweak, importing, "The limit is 6 notes a party. Remove an adventure that is over.")
    await gm("prep remove", note=WHOLE)
    assert "Made 1 scene" in await imported(gm, FAIR)


@pytest.mark.parametrize("removed", ["Prints", WHOLE])
async def test_journals_keep_what_was_given_through_removal_forgetting_and_export(tweak, removed):
    gm = tweak.gm
    await gm.press(await running(tweak, MILL), "Read aloud")
    await gm("prep reveal", note="Prints", who="Mira")
    await gm("prep reveal", note="Prints", who="Tobin")
    await tweak.cy("sheet set", name="Wen", traits="swim 1")
    await gm("prep remove", note=removed)
    assert "Prints" not in await gm("prep list") and "Small and bare." in await read_in_journal(
        tweak.ana, "Prints"
    )
    await tweak.ana.press(await tweak.ana("party forget-me"), "Forget me")
    export, elsewhere = (await gm("gm export")).files["party.json"], tweak.new_channel()
    assert b"Mira" not in export
    assert (await gm.at(elsewhere)("gm import", file=("party.json", export))).in_public
    assert (await gm.at(elsewhere)("gm export")).files["party.json"] == export
    for channel in (tweak.channel, elsewhere):
        assert "Small and bare." in await read_in_journal(tweak.bo.at(channel), "Prints")
        assert "Flour" in await tweak.bo.at(channel)("journal")
        assert "Prints" not in await tweak.cy.at(channel)("journal")


@pytest.mark.parametrize("way", ["undo", "import again"])
async def test_a_journal_has_a_clue_once_when_its_adventure_comes_back(tweak, way):
    gm = tweak.gm
    await imported(gm, MILL)
    await gm("prep reveal", note="Prints")
    before = (await tweak.bo("journal")).text
    removed = await gm("prep remove", note=WHOLE)
    await (gm.press(removed, "Undo") if way == "undo" else imported(gm, MILL))
    assert (await tweak.bo("journal")).text == before and "Prints" in await whole_scene(gm)


async def test_undoing_an_import_leaves_journals_what_they_were_given(tweak):
    answer = await imported(tweak.gm, MILL)
    await tweak.gm("prep reveal", note="Prints")
    await tweak.gm.press(answer, "Undo")
    assert "Small and bare." in await read_in_journal(tweak.bo, "Prints")
