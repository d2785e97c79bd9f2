"""Where a list or a sheet could mean two things, the bot asks before it stores anything."""

import pytest

from tests.support.panel import opened
from tests.support.scenario import running


def held(table):
    return dict(table.query("SELECT name, quantity FROM items"))


@pytest.mark.parametrize(
    ("text", "things"),
    [
        ("Healing potion x2 (heals 2d)", {"Healing potion (heals 2d)": 2}),
        ("[[Rope]], 2 [[Gear/Torch|torches]], [Map](map.md)", {"Rope": 1, "torches": 2, "Map": 1}),
        ("| Item | Qty | |---|---| | Rope | 2 | | Map | - |", {"Rope": 2, "Map": 1}),
        ("### Found\n- **Rope**\n- 5'000 silver", {"Rope": 1, "silver": 5000}),
        ("2,5 gp", {}),
        ("Item\tQty\nRope\t2\nTorch\t5", {"Rope": 2, "Torch": 5}),
        ("| # | Item |\n|--|--|\n| 1 | Rope |\n| 2 | Map |", {}),
        ("- ~~Rope~~\n- Map", {}),
    ],
)
async def test_a_list_as_it_is_pasted(tweak, text, things):
    await tweak.ana("bag add", item=text)
    assert held(tweak) == things


async def test_a_doubtful_list_is_shown_first(tweak):
    asked = await tweak.ana(
        "bag add", item="- 2 Sabres (5d)\n- Boots — they ignore ice, and snow\n- 2d6 gems"
    )
    assert "1 Boots" in asked and not held(tweak) and not asked.in_public
    await tweak.ana.press(asked, "Yes, these")
    assert held(tweak) == {"Sabres": 2, "Boots": 1, "2d6 gems": 1}


async def test_the_loot_form_asks_about_columns_that_it_leaves_out(tweak):
    form = await opened(tweak.gm, "Loot or a shop")
    asked = await tweak.gm.submit(
        form, items="| Qty | Item | Where |\n|--|--|--|\n| - | Map | - |\n| 3 | Pins | Desk |"
    )
    assert "left out: Where" in asked and not held(tweak)
    (offered,) = (await tweak.gm.press(asked, "Yes, these")).in_public
    assert held(tweak) == {"Map": 1, "Pins": 3} and "Desk" not in offered


async def test_a_scenes_doubtful_loot_is_shown_first(tweak):
    asked = await tweak.gm.press(await running(tweak, "## A\nLoot: a ring, if they dig"), "Offer the loot")
    assert not held(tweak)
    assert (await tweak.gm.press(asked, "Offer these")).in_public


async def test_an_order_is_not_taken_for_a_trait(victory):
    await victory.ana("sheet set", traits="Vitality 4/10; Shield: 5/10, 3 hits")
    await victory.ana.press(await victory.ana("sheet set", traits="heal 2"), "Vitality +2")
    await victory.ana.press(await victory.ana("sheet set", traits="shield +1"), "The shield has 4 hits")
    sheet = await victory.ana("sheet show")
    assert "6/10" in sheet and "4 hits" in sheet and "Heal" not in sheet
    await victory.ana.press(await victory.ana("sheet set", traits="heal 2"), "A trait: Heal 2")
    assert "Heal" in await victory.ana("sheet show")


async def test_each_alias_of_one_npc_is_as_typed(victory):
    await victory.gm("gm npc", name="Thug", traits="dex 4, end 4")
    (board,) = (await victory.gm("fight", foes="Thug as Marl, Thug as Bors")).in_public
    assert "*Marl*" in board and "*Bors*" in board


async def test_dice_in_another_alphabet(tweak):
    assert "Total 6" in (await tweak.ana("roll", dice="3к6", faces=[1, 2, 3])).text.replace("*", "")
    assert "3d6" in await tweak.ana("roll", dice="3х6")
