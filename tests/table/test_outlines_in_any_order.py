"""Remarks in unusual places, and adventures that are imported, renamed and removed in any order."""

import pytest

from tests.support.panel import opened
from tests.support.refusals import latest, refused, use
from tests.support.scenario import imported, running, whole_scene


@pytest.mark.parametrize(
    ("line", "button"),
    [
        ("Foes: Lurker (elite, really the mayor)", "Fight"),
        ("Foes: Lurker (x2 really the mayor)", "Fight"),
        ("Foes: Lurker: elite mayor", "Fight"),
        ("Foes: Lurker -> the mayor", "Fight"),
        ("Foes: Lurker（the mayor）", "Fight"),
        ("Foes: Lurker B. Really the mayor.", "Fight"),
        ("Loot: Sword (5d, secretly cursed)", "Offer"),
        ("Loot: Sword (5d) cursed by the mayor", "Offer"),
        ("Loot: Book of lore (forged)", "Offer"),
        ("Shop: Charm (+1d Sneak, cursed by the mayor) 3 silver", "Open the shop"),
        ("Peril: The mud takes you {an illusion}", "Peril"),
        ("Title: The mill - the mayor's hideout\n> Rain.", "Read aloud"),
    ],
)
async def test_a_remark_opens_a_form(tweak, line, button):
    scene = await running(tweak, f"## Mill\n{line}")
    answer = await tweak.gm.press(scene, next(label for label in scene.buttons if button in label))
    assert answer.form and not answer.in_public


@pytest.mark.parametrize("foes", ["Lurker (elite)", "Lurker (x2, elite)", "2 Lurker - rabble, Eel: elite"])
async def test_a_grade_or_a_count_is_no_remark(victory, foes):
    scene = await running(victory, f"## Mill\nFoes: {foes}")
    assert not (await victory.gm.press(scene, next(each for each in scene.buttons if "Fight:" in each))).form


async def test_a_taught_recipe_does_not_gain_a_remark(tweak):
    recipe = "## Recipe: Cloak ({})\nIngredients: wool, dye"
    await tweak.gm.press(await imported(tweak.gm, recipe.format("+1d Sneak")), "Teach 1 recipe")
    assert "may hold a remark" in await imported(tweak.gm, recipe.format("+2d Sneak, cursed by the mayor"))
    assert "mayor" not in await tweak.ana("journal")


async def test_a_marked_heading_covers_clues_and_tables(tweak):
    table = "| d4 | Truth |\n|---|---|\n| 1-4 | The mayor did it. |"
    await imported(tweak.gm, f"## Mill\n> Rain.\n## DM Notes\n- Clue: Killer: the mayor.\n\n{table}")
    assert (await tweak.gm("prep reveal", note="Killer")).refused
    drawn = await use(tweak.gm, "table_roll", latest(tweak, "notes", kind="table"))
    assert (await tweak.gm.press(drawn, "Send it")).form


async def test_the_prep_is_written_out_while_a_scene_is_off_the_route(tweak):
    for room in ("Loft", "Attic"):
        await imported(tweak.gm, f"# Mill\n## {room}\n> Dust.")
    written = (await tweak.gm.press(await tweak.gm("prep list"), "As an outline")).files["prep.md"]
    assert b"Loft" in written and b"Attic" in written


async def test_outlines_with_no_title_drop_only_their_own_scenes(tweak):
    await imported(tweak.gm, "## Cave\n> Dark.\n## Pool\n> Wet.")
    assert "No longer" not in await imported(tweak.gm, "## Tower\n> Tall.\n## Roof\n> Windy.")
    assert "off the route: Roof\n" in await imported(tweak.gm, "## Tower\n> Tall.\n## Top\n> Windy.")


async def test_a_renamed_scene_takes_its_clue_and_clock_along(tweak):
    outline = "# Mill\n## Gate\n> Shut.\n## {}\n- Clue: Prints: Small.\n- Clock: Dawn 4"
    await imported(tweak.gm, outline.format("Yard"))
    await tweak.gm("prep reveal", note="Prints")
    answer = await imported(tweak.gm, outline.format("Court"))
    assert "off the route: Yard\n" in answer and (await opened(tweak.gm, "Clocks")).text.count("Dawn") == 1
    assert "has that already" in await tweak.gm("prep reveal", note="Prints")


async def test_a_removal_is_not_undone_over_a_new_import(tweak):
    await imported(tweak.gm, outline := "# Mill\n## Yard\n> Mud.")
    removed = await tweak.gm("prep remove", note="Mill (whole adventure)")
    await imported(tweak.gm, outline)
    await refused(tweak, tweak.gm.press(removed, "Undo"), "imported again since")


async def test_an_npc_goes_by_the_alias_of_the_adventure_in_play(tweak):
    for title, alias in (("Mill", "Masked man"), ("Town", "Kind host")):
        await imported(
            tweak.gm, f"# {title}\n## {title} gate\nFoes: Miller\n## NPC: Miller\nKnown as: {alias}"
        )
    scene = await whole_scene(tweak.gm, scene="Mill gate")
    assert "Masked man" in (await tweak.gm.press(scene, "Fight: Miller")).in_public[0]


async def test_a_removed_npcs_real_name_stays_off_the_board(tweak):
    scene = "# Mill\n## Gate\nFoes: Miller\n"
    await imported(tweak.gm, f"{scene}## NPC: Miller\nKnown as: Masked man")
    await tweak.gm.press(await imported(tweak.gm, scene), "Remove what is gone")
    answer = await tweak.gm.press(await whole_scene(tweak.gm), "Fight: Miller")
    assert not answer.in_public and "Masked man" in answer.messages[-1]


async def test_a_character_that_the_file_has_dropped_is_no_longer_offered(tweak):
    outline = "# Mill\n## Gate\n> Shut.\n## Character: {}\nclimb 3"
    await tweak.gm.press(await imported(tweak.gm, outline.format("Bea")), "Offer 1 character")
    assert "Bea" in await opened(tweak.cy, "Make a character")
    await imported(tweak.gm, outline.format("Trixie"))
    assert "Bea" not in (await opened(tweak.cy, "Make a character")).buttons


async def test_a_shop_with_new_prices_is_offered_again(tweak):
    await tweak.gm.press(await running(tweak, "## Mill\nShop: rope 5 silver"), "Open the shop")
    await imported(tweak.gm, "## Mill\nShop: rope 9 silver")
    assert "Open the shop" in (await tweak.gm("prep run")).buttons
