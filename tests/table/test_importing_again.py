"""A second import keeps what happened at the table, and asks where it cannot tell."""

from tests.support.scenario import ARCHIVE, imported, running, sent, whole_scene


def held(table):
    return dict(table.query("SELECT name, sum(quantity) FROM items GROUP BY name"))


async def test_a_recipe_that_was_taught_is_known_as_it_now_is(tweak):
    await tweak.gm.press(await imported(tweak.gm), "Teach 1 recipe")
    await imported(tweak.gm, ARCHIVE.replace("candle, rag", "candle, Sabre (5d)"))
    await tweak.ana("bag add", item="candle, Sabre (5d)")
    assert "makes Torch" in await tweak.ana("bag combine", item="candle", with_="Sabre")


async def test_an_edited_cue_keeps_its_tick_and_adds_only_what_is_new(tweak):
    scene = await running(tweak, ARCHIVE.replace("3 Eel", "2 Eel"))
    for label in ("Read aloud", "Fight: 2 Eel"):
        await sent(tweak.gm, scene, label)
    scene = await running(tweak, ARCHIVE.replace("fourth", "fifth"))
    for _ in range(2):
        board = await sent(tweak.gm, scene, "✓ Fight: 3 Eel")
        assert "Eel 3" in board and "Eel 4" not in board
    assert "fifth" in await sent(tweak.gm, scene, "✓ Read aloud")


async def test_loot_that_may_be_reworded_is_asked_about(tweak):
    await sent(tweak.gm, await running(tweak, "## Dock\nLoot: brass key, 5 silver"), "Offer the loot")
    scene = await running(tweak, "## Dock\nLoot: key of brass, 5 silver")
    asked = await tweak.gm.press(scene, "Offer the loot")
    assert "brass key" in asked and not asked.in_public
    await tweak.gm.press(asked, "Nothing is new")
    assert "✓ Offer the loot" in (await whole_scene(tweak.gm)).buttons
    asked = await tweak.gm.press(
        await running(tweak, "## Dock\nLoot: old key, rope, 5 silver"), "Offer the loot"
    )
    await tweak.gm.submit(await tweak.gm.press(asked, "Change the list…"), items="rope")
    await sent(tweak.gm, await whole_scene(tweak.gm), "✓ Offer the loot")
    assert held(tweak) == {"brass key": 1, "silver": 5, "rope": 1}


async def test_outlines_with_different_titles_are_different_adventures(tweak):
    adventure = "# {0}\n## Inn\n> Warm.\n\nIn {0}.\nClue: {0} dust\nNext: Road\n## Road\nOut of {0}."
    await running(tweak, adventure.format("Ash"))
    await tweak.gm("prep edit", note="Inn", played=True)
    answer = await imported(tweak.gm, adventure.format("Elm"))
    scene = await tweak.gm.press(answer, "Run")
    assert "Made 2 scenes" in answer and "In Elm" in scene and "Ash" not in scene
    assert "Out of Elm" in await tweak.gm.press(scene, "→ Road")
    files = (await tweak.gm.press(await tweak.gm("prep list"), "As an outline")).files
    assert len(files) == 2
    for written in files.values():
        assert "Nothing has changed" in await imported(tweak.gm, written.decode())


async def test_an_untitled_outline_that_collides_is_asked_about(tweak):
    await imported(tweak.gm, "# Ash\n## Inn\nOld.\n## Road")
    before = tweak.contents()["notes"]
    asked = await imported(tweak.gm, "## Inn\nNew.")
    assert tweak.contents()["notes"] == before
    assert "Updated 1 scene" in await tweak.gm.press(asked, "Update “Ash”")
    asked = await imported(tweak.gm, "## Inn\nAnother.")
    assert "Made 1 scene" in await tweak.gm.press(asked, "Another adventure")
    assert "Updated 1 scene" in await imported(tweak.gm, "## Inn\nAnother again.")


async def test_one_evenings_notes_are_run(tweak):
    notes = """## Strong start
The bridge burns.
## Scenes
- Ambush: They come at dusk.
- Supper
## Secrets and clues
- [ ] The reeve was bribed
## Important NPCs
- **Ode.** brawl 3
## Potential treasure
- 40 silver
- Sabre (5d)
"""
    gm = tweak.gm
    answer = await imported(gm, notes)
    assert "Made 3 scenes: Strong start, Ambush, Supper" in answer and "Brawl" in await gm(
        "sheet show", who="Ode"
    )
    scene = await gm.choose(await gm.press(answer, "Run"), "Strong start")
    assert "dusk" in await gm.press(scene, "→ Ambush")
    await gm.press(scene, "More…")
    await gm.press(scene, "Clue: The reeve was bribed")
    assert "bribed" in await sent(gm, scene, "To all")
    await gm.press(scene, "Treasure…")
    await sent(gm, scene, "Offer: 40 silver")
    assert held(tweak) == {"silver": 40} and "## Ambush" in await gm.press(scene, "Back")
    written = (await gm.press(await gm("prep list"), "As an outline")).files["prep.md"].decode()
    assert "Nothing has changed" in await imported(gm, written)


async def test_a_history_does_not_wait_for_loot_that_only_shares_letters(tweak):
    await imported(tweak.gm, "## Dock\nLoot: iron key\n## History: Rope\nIt hanged a king.")
    await tweak.ana("bag add", item="Rope")
    assert "hanged a king" in await tweak.ana("bag study", item="Rope", faces=[9, 9, 9])
