"""Loot on offer, and money."""

import json

import pytest

from tests.support.panel import fill
from tests.support.scenario import picked, running, sent


async def offered(table, items):
    return await fill(table.gm, "Loot or a shop", items=items)


async def test_players_take_things_and_the_last_goes_to_one(tweak):
    loot = await offered(tweak, "2 candles, brass key")
    assert not loot.private
    last = next(part["custom_id"] for part in loot.parts if part.get("label") == "Take brass key")
    await tweak.ana.press(loot, "Take brass key")
    late = await tweak.bo.send_control(last, loot)
    assert late.refused and "Mira" in late
    await tweak.bo.press(loot, "Take 1 of the candles")
    assert "Mira takes brass key" in loot and "Tobin takes candles" in loot
    await tweak.bo.press(loot, "The rest to the stash")
    assert "Nothing is left" in loot and not loot.buttons
    assert tweak.query("SELECT name, sum(quantity) FROM items GROUP BY name") == [
        ("brass key", 1),
        ("candles", 2),
    ]


async def test_money_is_split_evenly_and_takes_no_space(tweak):
    await tweak.ana("bag container", action="add", kind="pouch")
    loot = await offered(tweak, "41 silver, 1 gp, 2 silver spoons")
    await tweak.cy("roll", dice="1d10")
    await tweak.bo.press(loot, "Split the money")
    assert "20 silver each for Mira, Tobin" in loot and "**silver**" in loot and "spoons ×2" in loot
    bag = await tweak.ana("bag show")
    assert "**Purse:** 20 silver" in bag and "0 of 4 units" in bag
    await tweak.ana.press(await picked(tweak.ana, "silver"), "Split evenly")
    assert "10 silver" in await tweak.ana("bag show") and "30 silver" in await tweak.bo("bag show")


async def test_takings_and_offers_are_undone(tweak):
    loot = await offered(tweak, "brass key, 40 silver")
    await tweak.ana.press(loot, "Take brass key")
    await tweak.ana.press(loot, "Split the money")
    assert (await tweak.gm.choose(await tweak.gm("gm undo"), "offered")).refused
    for label in ("split", "takes"):
        await tweak.gm.choose(await tweak.gm("gm undo"), label)
    assert "Take brass key" in loot.buttons and "silver ×40" in loot
    await tweak.gm.choose(await tweak.gm("gm undo"), "offered")
    assert not tweak.query("SELECT * FROM items")


async def test_a_long_list_is_chosen_from(tweak):
    loot = await offered(
        tweak, ", ".join(f"2 {'x' * 30}{first}{second}" for first in "abcde" for second in "bcdfghjklm")
    )
    assert "Mira takes" in await tweak.ana.choose(loot, "Take all")


async def test_loot_outlives_an_export_and_a_forgotten_taker(tweak):
    loot = await offered(tweak, "2 candles, Sabre (5d)")
    await tweak.ana.press(loot, "Take 1 of the candles")
    await tweak.ana.press(await tweak.ana("party forget-me"), "Forget me")
    export = (await tweak.gm("gm export")).files["party.json"]
    assert b"Mira" not in export and b'"gear"' not in export
    other = tweak.gm.at(tweak.new_channel())
    await other("gm import", file=("party.json", export))
    assert json.loads((await other("gm export")).files["party.json"]) == json.loads(export)


async def test_no_bag_can_be_taken_from_as_loot(tweak):
    await tweak.ana("bag add", item="Rope")
    ((holder, item),) = tweak.query("SELECT holder_id, id FROM items")
    assert (await tweak.bo.send_control(f"loot_take:{holder}:{item} 1", await tweak.bo("help"))).refused


TWO_LOTS = "## Dock\n- Loot: 40 silver, rope\n- Loot: 25 silver, lamp"


async def test_an_edited_lot_takes_nothing_from_another(tweak):
    await sent(tweak.gm, await running(tweak, TWO_LOTS), "Offer the loot: 40 silver, rope")
    scene = await running(tweak, TWO_LOTS.replace("rope", "rope, hook"))
    assert "silver ×65" in await sent(tweak.gm, scene, "Offer the loot: 25 silver, lamp")
    loot = await sent(tweak.gm, scene, "Offer the loot: 40 silver, rope, hook")
    assert "silver ×65" in loot and "**rope**" in loot and "**hook**" in loot


async def test_a_lot_that_is_taken_back_stays_so_until_it_is_offered_again(tweak):
    scene = await running(tweak, TWO_LOTS)
    for label in scene.buttons[:2]:
        await sent(tweak.gm, scene, label)
    await tweak.gm.choose(await tweak.gm("gm undo"), "lamp")
    assert "silver ×40" in await sent(tweak.gm, scene, "✓ Offer the loot: 40 silver, rope")
    assert "silver ×65" in await sent(tweak.gm, scene, "Offer the loot: 25 silver, lamp")


async def test_a_crown_is_no_coin(tweak):
    await tweak.ana("bag add", item="Crown")
    await tweak.bo.press(await offered(tweak, "40 crowns"), "Split the money")
    await tweak.ana("bag give", item="Crown", who="Tobin")
    bag = await tweak.bo("bag show")
    assert "**Purse:** 20 crowns" in bag and "**Crown**" in bag


@pytest.mark.parametrize(
    ("before", "after", "pressed", "held"),
    [
        (("40 silver", "25 silver"), ("50 silver", "25 silver"), 1, {"silver": 65}),
        (("40 silver", "25 silver"), ("rope", "25 silver"), 1, {"silver": 65}),
        (("40 silver", "40 silver, lamp"), ("45 silver", "40 silver, lamp"), 0, {"silver": 45}),
        (("Crown", "rope"), ("Crown, 40 crowns", "rope"), 0, {"Crown": 1, "crowns": 40}),
    ],
)
async def test_each_lot_answers_for_its_own(tweak, before, after, pressed, held):
    for lots, place in ((before, 0), (after, pressed)):
        scene = await running(tweak, "## Dock" + "".join(f"\n- Loot: {lot}" for lot in lots))
        await sent(tweak.gm, scene, scene.buttons[place])
    assert dict(tweak.query("SELECT name, quantity FROM items")) == held


async def test_what_was_taken_back_of_an_edited_lot_can_be_offered_again(tweak):
    for lot in ("40 silver", "40 silver, hook"):
        await sent(tweak.gm, await running(tweak, f"## Dock\nLoot: {lot}"), "Offer the loot")
    await tweak.gm.choose(await tweak.gm("gm undo"), "silver")
    assert "silver ×40" in await sent(tweak.gm, await tweak.gm("prep run"), "Offer the loot")


async def test_one_counted_crown_joins_the_purse(tweak):
    await tweak.ana("bag add", item="40 crowns")
    await tweak.ana("bag add", item="1 crown")
    assert "**Purse:** 41 crowns" in await tweak.ana("bag show")
