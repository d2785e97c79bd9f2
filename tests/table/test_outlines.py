"""Prep going in as an outline, and coming out as one."""

from tests.support.campaign import SECRET
from tests.support.scenario import ARCHIVE, imported, picked, running, sent, whole_scene


async def outline_of(gm):
    return (await gm.press(await gm("prep list"), "As an outline")).files["prep.md"].decode()


async def test_one_command_says_what_it_made_and_tells_players_nothing(tweak):
    before = [(await tweak.ana(command)).text for command in ("party log", "journal", "table")]
    answer = await imported(tweak.gm)
    assert answer.private and not answer.in_public
    assert "Made 3 scenes: The stairs, The stacks" in answer and "No gaps" in answer
    assert "Bite **3**" in await tweak.gm("sheet show", who="Eel")
    assert [(await tweak.ana(command)).text for command in ("party log", "journal", "table")] == before


async def test_pasted_into_the_form_that_the_panel_opens(tweak):
    form = await tweak.gm.press(await tweak.gm("table"), "Scene")
    answer = await tweak.gm.submit(form, outline="## Dock\nNext: The moon")
    assert "1 gap" in answer and "“The moon” leads nowhere" in answer
    assert "## Dock" in await tweak.gm.press(await tweak.gm("table"), "Scene")


async def test_importing_again_keeps_what_was_revealed_played_and_taken(tweak):
    scene = await running(tweak)
    loot = await sent(tweak.gm, scene, "Offer the loot")
    await tweak.ana.press(loot, "Take brass key")
    await tweak.gm("prep reveal", note="Wet prints")
    await tweak.gm.press(scene, "→ The stacks")
    await tweak.gm("gm npc", name="Eel", traits="Vitality 2/6")
    assert "Nothing has changed" in await imported(tweak.gm)

    again = ARCHIVE.replace("going down.", f"{SECRET}.").replace("2 candles", "3 candles, a rope")
    answer = await imported(tweak.gm, again.replace("bite 3", "bite 4, Vitality 7"))
    assert "Updated 1 scene: The stairs" in answer and "Players keep the earlier text of 1 note" in answer
    assert "Vitality: 3/7" in (await tweak.gm("gm npc", name="Eel")).fields["traits"]
    assert "going down" in await tweak.ana("journal") and "Nothing" in await tweak.ana(
        "journal", search=SECRET
    )
    assert "## The stacks" in await tweak.gm("prep run")
    scene = await whole_scene(tweak.gm, scene="The stairs")
    assert "played" in scene
    loot = await sent(tweak.gm, scene, "Offer the loot")
    assert (
        "candles ×3" in loot and "**rope**" in loot and "**brass key**" not in loot and "silver ×41" in loot
    )
    await tweak.gm("prep reveal", note="Wet prints")
    assert SECRET in await tweak.ana("journal")


async def test_an_import_is_undone_and_brought_back(tweak):
    answer = await imported(tweak.gm)
    first = await outline_of(tweak.gm)
    second = await imported(
        tweak.gm, ARCHIVE.replace("an hour", "a day").replace("bite 3", "bite 9") + "## Roof"
    )
    await tweak.gm.press(second, "Undo")
    assert await outline_of(tweak.gm) == first
    await tweak.gm.press(answer, "Undo")
    assert "No notes yet" in await tweak.gm("prep list")
    assert (await tweak.gm("sheet show", who="Eel")).refused
    await tweak.gm.choose(await tweak.gm("gm undo"), "undid: Gil imported")
    assert await outline_of(tweak.gm) == first


async def test_undo_leaves_what_players_have_and_what_was_edited_since(tweak):
    answer = await imported(tweak.gm)
    await tweak.gm("prep reveal", note="Wet prints", who="Mira")
    await tweak.gm("prep edit", note="The stacks", text="Mine")
    assert "left as they are: Wet prints, The stacks" in await tweak.gm.press(answer, "Undo")
    assert "Wet prints" in await tweak.ana("journal")
    await imported(tweak.gm)
    assert tweak.query("SELECT retired FROM characters WHERE name = 'Eel'") == [(0,)]


async def test_an_npc_retired_in_play_stays_retired(tweak):
    await imported(tweak.gm)
    await tweak.gm("sheet retire", who="Eel")
    assert "Nothing has changed" in await imported(tweak.gm)


async def test_the_prep_comes_back_as_an_outline_that_changes_nothing(tweak):
    await imported(tweak.gm)
    await tweak.gm("prep add", kind="handout", title="1. *Odd*", text="Check: this\n> and [[this]]")
    await tweak.gm("gm npc", name="Rat", traits="bite 1")
    written = await outline_of(tweak.gm)
    other = tweak.gm.at(tweak.new_channel())
    await other("party start", name="Night Owls", system="tweak")
    await imported(other, written)
    assert await outline_of(other) == written
    assert "Nothing has changed" in await imported(tweak.gm, written)


async def test_all_of_it_goes_in_or_none(tweak):
    await imported(tweak.gm, "".join(f"## Room {number} of many\n" for number in range(995)))
    before = tweak.contents()
    for data, cause in (
        (ARCHIVE.encode(), "1,000 notes"),
        (b"\xff\xd8\xff", "not text"),
        (b"x" * 2**21, "1 MiB"),
    ):
        answer = await tweak.gm("prep import", file=("prep.md", data))
        assert answer.refused and cause in answer
    assert tweak.contents() == before


async def test_many_gaps_come_whole_as_a_file(tweak):
    answer = await imported(tweak.gm, "".join(f"## Room {number}\nNext: Out\n" for number in range(200)))
    assert len(answer.files["gaps.txt"].splitlines()) == 200


async def test_a_recipe_is_known_once_it_is_taught(tweak):
    answer = await imported(tweak.gm)
    await tweak.ana("bag add", item="candle, rag")
    assert (await tweak.ana("bag combine", item="candle", with_="rag")).refused
    await tweak.gm.press(answer, "Teach 1 recipe")
    await imported(tweak.gm)
    assert "makes Torch" in await tweak.ana("bag combine", item="candle", with_="rag")


async def test_a_history_waits_for_its_loot_and_is_found_by_either_word(tweak):
    scene = await running(tweak)
    await tweak.bo("bag add", item="brass key")
    assert "learns nothing" in await tweak.bo("bag study", item="brass key")
    await tweak.ana.press(await sent(tweak.gm, scene, "Offer the loot"), "Take brass key")
    assert "lower door" in await tweak.ana.press(await picked(tweak.ana, "key"), "Study", faces=[9, 9, 9])
    for word in ("history", "lore"):
        assert "Brass key" in await tweak.ana("journal", search=word)
        assert "Brass key" in await tweak.gm("prep list", search=word)


async def test_a_history_that_no_loot_brings_goes_to_the_item_studied(tweak):
    await tweak.ana("bag add", item="Locket")
    await imported(tweak.gm, "## History: locket\nHer mother's.")
    assert "Her mother's" in await tweak.ana("bag study", item="Locket", faces=[9, 9, 9])


async def test_an_npc_is_one_thing(tweak):
    gm = tweak.gm
    await gm("gm npc", name="Ona", traits="sail 4")
    assert "- Ona" in await gm("prep review")
    await gm("prep add", kind="npc", title="ona", reason="Debt", text="Limps.")
    note = await gm("prep add", kind="npc", title="Ona", text="Hums.")
    for card in (note, await gm("sheet show", who="Ona")):
        assert all(each in card for each in ("Sail **4**", "Debt", "Limps.\n\nHums."))
    await gm("sheet rename", who="Ona", name="Una")
    await gm("prep edit", note="Una", title="Ina")
    assert list(await gm.typing("prep edit", "note")) == ["Ina (npc)"]
    assert list(await gm.typing("gm npc", "name")) == ["Ina"]
    await gm("prep remove", note="Ina")
    assert (await gm("sheet show", who="Ina")).refused
    await gm.choose(await gm("gm undo"), "removed the note")
    assert "Debt" in await gm("sheet show", who="Ina")

    note = await gm("prep add", kind="npc", title="Clerk")
    await gm.submit(await gm.press(note, "Sheet…"), traits="count 5")
    assert "Count" in await gm("gm roll", dice="count", who="Clerk")


async def test_no_change_to_the_outline_offers_anything_twice(tweak):
    async def offer_all():
        scene = await whole_scene(tweak.gm)
        for key in [part["custom_id"] for part in scene.parts if "Offer" in part.get("label", "")]:
            await tweak.gm.send_control(key, scene)
        return dict(tweak.query("SELECT name, sum(quantity) FROM items GROUP BY name"))

    first = await imported(tweak.gm, "## Dock\nLoot: 10 silver\nLoot: 10 silver\nLoot: Sabre (5d)")
    assert await offer_all() == {"silver": 20, "Sabre": 1}
    await imported(tweak.gm, "## Dock\nLoot: rope\nLoot: 25 silver, Sabre (5d)")
    assert await offer_all() == (everything := {"silver": 25, "Sabre": 1, "rope": 1})
    await tweak.gm.press(await imported(tweak.gm, "## Dock"), "Undo")
    assert await offer_all() == everything
    await tweak.gm.press(first, "Undo")
    await imported(tweak.gm, "## Dock\nLoot: 20 silver")
    assert await offer_all() == everything


async def test_another_adventures_namesake_is_another_clue(tweak):
    await imported(tweak.gm, "## Mill\nClue: A letter: Pay up.")
    await tweak.gm("prep reveal", note="A letter")
    assert "Made 1 clue" in await imported(tweak.gm, "## Castle\nClue: A letter: The king is dead.")
