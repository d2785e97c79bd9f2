import re

import pytest


def items_on(card):
    return re.findall(r"^\*\*(.+?)\*\*", card.text, re.M)


async def test_items_stack_and_are_searched_and_sorted_from_the_message(tweak):
    for item, kind in (("Épée", "weapon"), ("Rope", "gear"), ("apple", "food"), ("ROPE", None)):
        assert not (await tweak.ana("bag add", item=item, **({"type": kind} if kind else {}))).private
    bag = await tweak.ana("bag show")
    assert "4 units used, no limit" in bag and items_on(bag) == ["apple", "Épée", "Rope ×2"]
    await tweak.restart()
    assert items_on(await tweak.ana.choose(bag, "type")) == ["apple", "Rope ×2", "Épée"]
    assert items_on(await tweak.ana.choose(bag, "date added")) == ["apple", "Rope ×2", "Épée"]
    assert items_on(await tweak.ana.submit(await tweak.ana.press(bag, "Search…"), search="EPEE")) == ["Épée"]
    assert "Nothing matches “a:b”" in await tweak.ana.submit(
        await tweak.ana.press(bag, "Search…"), search="a:b"
    )
    assert len(items_on(await tweak.ana.press(bag, "Show all"))) == 3


async def test_five_hundred_long_names_page(tweak):
    names = [f"{number:03} {'_' * 76}" for number in range(500)]
    for start in range(0, len(names), 20):
        await tweak.ana(
            "bag add", item=", ".join(f'"{name}"' for name in names[start : start + 20]), type="t" * 40
        )
    bag = await tweak.ana("bag show")
    seen = items_on(bag)
    while "Next" in bag.buttons:
        seen += items_on(await tweak.ana.press(bag, "Next"))
    assert [name.replace("\\", "") for name in seen] == names
    assert len(await tweak.ana.typing("bag drop", "item")) == 25


async def test_giving_dropping_and_the_stash(tweak):
    await tweak.ana("bag add", item="Arrow", quantity=10, units=0.1)
    before = tweak.contents()
    assert "only 10" in await tweak.ana("bag give", item="arrow", who="Tobin", quantity=11)
    assert (await tweak.bo("bag give", item="arrow", who="Tobin", from_="Mira")).refused
    assert tweak.contents() == before
    assert "Tobin receives Arrow ×3 from Mira" in await tweak.ana(
        "bag give", item="arrow", who="Tobin", quantity=3
    )
    await tweak.ana("bag give", item="arrow", who="stash", quantity=5)
    await tweak.cy("bag take", item="arrow", quantity=2)
    await tweak.bo("bag give", item="arrow", who="Tobin")
    await tweak.ana("bag drop", item="arrow")
    held = [items_on(await tweak.ana("bag show", who=name)) for name in ("Mira", "Tobin", "Cy", "stash")]
    assert held == [["Arrow"], ["Arrow ×4"], ["Arrow ×2"], ["Arrow ×2"]]


async def test_containers_sum_and_removing_one_loses_nothing(tweak):
    await tweak.ana("bag container", action="add", kind="pack")
    assert "at most 1 pack" in await tweak.ana("bag container", action="add", kind="pack")
    for _ in range(4):
        await tweak.ana("bag container", action="add", kind="pouch")
    assert "at most 4 pouches" in await tweak.ana("bag container", action="add", kind="pouch")
    await tweak.ana("bag container", action="upgrade", kind="pack", units=30.0, enchanted=True)
    assert "20 of 46 units" in await tweak.ana("bag add", item="Anvil", units=20.0)
    assert "overfull by 4" in await tweak.ana("bag container", action="remove", kind="pack")
    assert items_on(await tweak.ana("bag show")) == ["Anvil"]


async def test_an_unknown_recipe_looks_like_no_recipe(tweak):
    for player in (tweak.ana, tweak.bo):
        for item in ("Herb", "Flask", "Stone"):
            await player("bag add", item=item, quantity=2)
    without = await tweak.bo("bag combine", item="Herb", with_="Flask")
    await tweak.gm("prep recipe", ingredients="2 herb, flask", result="Tonic", skill="arcana", rank=2)
    assert (await tweak.bo("bag combine", item="Herb", with_="Flask")).text == without.text
    assert await tweak.bo.typing("bag combine", "with", item="Herb") == {}
    assert list(await tweak.ana.typing("bag combine", "with", item="Herb")) == ["flask"]
    assert "Mira makes Tonic" in await tweak.ana("bag combine", item="Herb", with_="flask")
    assert items_on(await tweak.ana("bag show")) == ["Flask", "Stone ×2", "Tonic"]


async def test_only_success_shows_that_an_item_has_a_history(tweak):
    for player in (tweak.ana, tweak.bo):
        await player("bag add", item="Ring")
    await tweak.gm("prep lore", item="Ring", who="Mira", text="A king wore it.", difficulty=9)
    failed, namesake = (
        await tweak.ana("bag study", item="Ring", faces=[8, 8, 20]),
        await tweak.bo("bag study", item="Ring"),
    )
    assert failed.private and failed.text.replace("Mira", "Tobin") == namesake.text
    second_tries = [await player("bag study", item="Ring") for player in (tweak.ana, tweak.bo)]
    assert second_tries[0].refused and second_tries[0].text == second_tries[1].text
    await tweak.gm("prep lore", item="Ring", who="Mira", retry=True)
    assert "A king wore it." in await tweak.ana("bag study", item="Ring", faces=[9, 1, 5])
    assert "A king wore it." in await tweak.ana("journal")
    assert "king" not in await tweak.bo("journal")


@pytest.mark.parametrize(("system", "faces"), [("tweak", [10, 5]), ("victory", [2])])
async def test_a_history_travels_with_its_item(victory, system, faces):
    await victory.gm("party start", name="P", system=system)
    await victory.ana("bag add", item="Ring")
    await victory.gm.submit(await victory.gm("prep lore", item="Ring"), text="A king wore it.")
    await victory.ana("bag give", item="Ring", who="stash")
    await victory.bo("bag take", item="Ring")
    await victory.ana("bag add", item="Ring")
    assert "learns nothing" in await victory.ana("bag study", item="Ring")
    assert "A king wore it." in await victory.bo("bag study", item="Ring", faces=faces)


async def test_only_the_item_named_is_dropped(tweak):
    for item in ("Earring", "Ring of keys"):
        await tweak.ana("bag add", item=item)
    assert "mean Ring of keys?" in await tweak.ana("bag drop", item="Ring")
    assert "receives Ring of keys" in await tweak.ana("bag give", item="ring", who="Tobin")
    assert (await tweak.ana("bag give", item="ring", who="Tobin")).refused


async def test_writing_a_history_does_not_show_in_who_may_study(tweak):
    for item in ("Cup", "Key"):
        await tweak.ana("bag add", item=item)
        await tweak.ana("bag study", item=item)
    await tweak.gm("prep lore", item="Cup", text="Old", difficulty=99)
    cup, key = [await tweak.ana("bag study", item=item) for item in ("Cup", "Key")]
    assert cup.text.replace("Cup", "Key") == key.text
    await tweak.gm("prep lore", item="Cup", difficulty=5, retry=True)
    assert "Old" in await tweak.ana("bag study", item="Cup", faces=[5, 1, 5])
    assert (await tweak.ana("bag study", item="Cup")).refused


async def test_a_lent_item_comes_back_with_its_history(tweak):
    for player in (tweak.ana, tweak.bo):
        await player("bag add", item="Coin")
    await tweak.gm("prep lore", item="Coin", who="Mira", text="Forged")
    await tweak.ana("bag give", item="Coin", who="Tobin")
    await tweak.bo("bag give", item="Coin", who="Mira")
    assert "Forged" in await tweak.ana("bag study", item="Coin", faces=[9, 9, 5])
    assert "Forged" in (await tweak.gm("prep lore", item="Coin", who="Mira", text="Stolen")).messages[1]


async def test_a_gm_empties_a_retired_characters_bag(tweak):
    await tweak.bo("bag add", item="Crown", units=5.0)
    await tweak.ana("bag add", item="Crown")
    await tweak.bo("sheet retire")
    assert "Tobin (retired)" in await tweak.gm.typing("bag give", "from")
    assert "joins a stack that takes 1u each" in await tweak.gm(
        "bag give", item="Crown", who="Mira", from_="Tobin"
    )


async def test_a_pasted_list_is_counted_and_plurals_stack(tweak):
    await tweak.ana("bag add", item="Torch")
    added = await tweak.ana("bag add", item="3 torches, Darts x5, a 10-foot pole, Rope, 50 ft, 50 silver")
    assert "Mira gains Torch ×3 · Darts ×5 · 10-foot pole · Rope, 50 ft · silver ×50." in added
    await tweak.ana("bag add", item="7 league boots", quantity=1)
    await tweak.ana("bag give", item="2 darts", who="Tobin")
    await tweak.ana("bag drop", item="a torch")
    assert items_on(await tweak.ana("bag show")) == [
        *("Purse:", "10-foot pole", "7 league boots", "Darts ×3", "Rope, 50 ft", "Torch ×3")
    ]


async def test_stacks_that_were_stored_apart_stay_apart(tweak):
    await tweak.ana("bag add", item="Torch, Lamp")
    tweak.query("UPDATE items SET name = 'torches' WHERE name = 'Lamp'")
    await tweak.ana("bag add", item="2 torches")
    assert items_on(await tweak.ana("bag show")) == ["Torch", "torches ×3"]


async def test_a_recipe_with_a_comma_a_number_and_a_plural_is_crafted(tweak):
    await tweak.ana("bag add", item="Hook x2, Rope, 50 ft, 10-foot pole")
    saved = await tweak.gm(
        "prep recipe", ingredients="2 hooks, Rope, 50 ft, 10-foot pole", result="2 grapnels"
    )
    assert "⚠️" not in saved
    (partners,) = await tweak.ana.typing("bag combine", "with", item="Hook")
    assert "Mira makes grapnels ×2" in await tweak.ana("bag combine", item="Hook", with_=partners)
    assert "No sheet has Arcanna" in await tweak.gm(
        "prep recipe", ingredients="x, y", result="z", skill="arcanna"
    )
