"""The bag as one window, and what items do."""

import pytest

from core.sheet_text.item_stats import read_stats, with_stats, write_stats
from tests.support.fights import MISS, arm
from tests.support.scenario import picked


async def test_everything_is_done_from_the_window(tweak):
    ana = tweak.ana
    window = await ana.press(await ana("table"), "Bag")
    await ana.submit(await ana.press(window, "Add…"), items="9 herbs\nflask\nrag")
    await ana.choose(window, "herbs")
    await ana.choose(window, "3", under="How many")
    assert "Tobin receives herbs ×3 from Mira" in (await ana.choose(window, "Tobin")).in_public[0]
    for label in ("Stash 1", "Drop 1"):
        await ana.choose(window, "herbs")
        assert (await ana.press(window, label)).in_public
    assert "herbs ×4" in window
    await ana.choose(window, "rag")
    await ana.submit(await ana.press(window, "Edit…"), name="Silk", units="0,5", type_="cloth")
    assert "**Silk** · 0.5u · cloth" in window
    assert "learns nothing" in await ana.press(window, "Study")
    await ana.press(window, "Back")
    await ana.press(window, "The stash")
    await ana.choose(window, "herbs")
    await ana.press(window, "Take")
    assert "herbs ×5" in await ana.press(window, "My bag")


async def test_combining_lists_only_what_this_character_knows(tweak):
    await tweak.gm("prep recipe", ingredients="2 herbs, flask", result="Tonic", skill="arcana")
    await tweak.gm("prep recipe", ingredients="herb, rag", result="Poultice", skill="swim")
    await tweak.gm("prep recipe", ingredients="rag, flask", result="Lamp")
    await tweak.ana("bag add", item="2 herbs")
    window = await picked(tweak.ana, "herbs")
    (ways,) = (part["options"] for part in window.parts if "Combine" in part.get("placeholder", ""))
    assert [each["label"] for each in ways] == ["flask → Tonic"]
    assert "the bag holds none" in await tweak.ana.choose(window, "Tonic")
    await tweak.ana("bag add", item="flask")
    await tweak.ana.choose(window, "Tonic")
    assert "**Tonic**" in window and "herbs" not in window


async def test_anothers_bag_offers_nothing_to_pick(tweak):
    await tweak.ana("bag add", item="Rope")
    assert "Pick" not in str((await tweak.bo("bag show", who="Mira")).parts)


async def test_an_item_works_for_whoever_has_it_in_use(tweak):
    async def dice(player):
        return next(iter(await player.typing("roll", "dice", "climb"))).split("→ ")[1][:4]

    await tweak.ana("bag add", item="Claws (+1d Climb)")
    assert await dice(tweak.ana) == "4d10"
    await tweak.ana.press(await picked(tweak.ana, "Claws"), "Equip")
    assert await dice(tweak.ana) == "5d10" and "**Equipped:** Claws" in await tweak.ana("sheet show")
    assert "Claws" not in (await tweak.ana("sheet set")).fields["traits"]
    await tweak.ana("bag give", item="Claws", who="Tobin")
    assert (await dice(tweak.ana), await dice(tweak.bo)) == ("4d10", "2d10")
    await tweak.gm.choose(await tweak.gm("gm undo"), "receives")
    assert await dice(tweak.ana) == "5d10"
    await tweak.ana("bag give", item="Claws", who="Tobin")
    await tweak.bo.press(await picked(tweak.bo, "Claws"), "Equip")
    assert await dice(tweak.bo) == "3d10"


async def test_weapons_armour_and_shields_fight(table):
    await arm(table)
    await table.ana("bag add", item="Blaster (7d)")
    await table.bo("bag add", item="Vest (4d), Mail (1d), Belt (shield 1/1, 2 hits)")
    for player, label in ((table.ana, "Blaster"), (table.bo, "Vest"), (table.bo, "Mail"), (table.bo, "Belt")):
        await player.press(await picked(player, label), "Equip")
    assert (await table.bo("bag show")).text.count("equipped") == 2
    attack = await table.ana("contest", attack="shoot", defender="Tobin", faces=[10, *[MISS] * 4])
    await table.bo.press(attack, "No defence", faces=[5, 5, 5, *[MISS] * 4, MISS])
    assert "2 wounds" in attack and "1/1, 1/2 hits" in await table.bo("bag show")
    await table.gm("gm void")
    assert "1/1, 2 hits" in await table.bo("bag show")


async def test_namesakes_that_differ_never_merge(tweak):
    await tweak.ana("bag add", item="Sword (5d)")
    await tweak.bo("bag add", item="2 swords")
    assert "receives Sword (5d Melee)" in await tweak.ana("bag give", item="Sword", who="Tobin")
    await tweak.gm.choose(await tweak.gm("gm undo"), "receives")
    assert "**Sword** · 1u · weapon 5d" in await tweak.ana("bag show")
    assert "swords (plain)" in await tweak.bo("bag give", item="swords", who="Mira")


async def test_resizing_a_stack_is_announced_and_can_be_undone(tweak):
    await tweak.ana("bag add", item="Rations", quantity=4)
    added = await tweak.ana("bag add", item="Rations", units=3.0)
    assert "The whole stack, **Rations ×5**, now takes 3u each, not 1u" in added
    await tweak.ana.press(added, "Undo")
    assert "**Rations ×4** · 4u" in await tweak.ana("bag show")


async def test_an_edit_that_cannot_be_read_loses_nothing(tweak):
    await tweak.ana("bag add", item="Rope, Hook")
    window = await picked(tweak.ana, "Rope")
    for typed, cause in (
        ({"does": "glows"}, "cannot read"),
        ({"name": "hooks"}, "already"),
        ({"units": "1,000"}, "a number"),
    ):
        answer = await tweak.ana.submit(await tweak.ana.press(window, "Edit…"), **typed)
        assert answer.refused and cause in answer


@pytest.mark.parametrize(
    ("typed", "name", "does"),
    [
        ("Sabre (5d)", "Sabre", "weapon 5d (Melee)"),
        ("Old pistol (4d +1)", "Old pistol", "weapon 4d (Shoot) +1"),
        ("Widowmaker (5d shoot)", "Widowmaker", "weapon 5d (Shoot)"),
        ("Leather jerkin (2d)", "Leather jerkin", "armour 2d"),
        ("Cloak (2d armour; +1 Sneak when dark)", "Cloak", "armour 2d; +1 Sneak when dark"),
        ("Mark 2 scanner (+1d Search)", "Mark 2 scanner", "+1d Search"),
        ("Belt (5/10, 15 hits)", "Belt", "shield 5/10, 15 hits"),
        *(
            (each, each, "")
            for each in ("Sword (+1)", "Rations (3d)", "Rope (50 ft)", "Potion (2d4+2)", "Wand (3/10)")
        ),
    ],
)
def test_what_a_bracket_says(typed, name, does):
    read, stats = with_stats(typed)
    assert (read, write_stats(stats)) == (name, does)
    assert read_stats(name, does) == stats


async def test_undo_never_puts_a_second_armour_on(tweak):
    await tweak.ana("bag add", item="Jerkin (1d), Plate (4d)")
    await tweak.ana.press(await picked(tweak.ana, "Jerkin"), "Equip")
    await tweak.ana("bag give", item="Jerkin", who="Tobin")
    await tweak.ana.press(await picked(tweak.ana, "Plate"), "Equip")
    await tweak.gm.choose(await tweak.gm("gm undo"), "receives")
    assert (await tweak.ana("bag show")).text.count("equipped") == 1


async def test_a_list_keeps_namesakes_apart_and_a_bare_name_then_means_the_bags(tweak):
    await tweak.ana("bag add", item="Pick (+1d climb), Pick, Pick (+1d climb)")
    await tweak.ana("bag add", item="pick")
    assert tweak.query("SELECT name, quantity FROM items ORDER BY id") == [("Pick", 3), ("Pick (plain)", 1)]


async def test_a_recipe_makes_what_its_bracket_says(tweak):
    await tweak.gm("prep recipe", ingredients="reed, oil", result="Smoke pot (+1d Climb)", skill="arcana")
    await tweak.ana("bag add", item="reed, oil")
    await tweak.ana("bag combine", item="reed", with_="oil")
    assert r"**Smoke pot** · 1u · \+1d Climb" in await tweak.ana("bag show")
