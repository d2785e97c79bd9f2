"""A campaign in each system, with /table and /prep import as its only commands."""

import pytest

from tests.support.panel import fill, hand_over, member, opened, ready_made
from tests.support.table import Player

OUTLINE = """# The ferry

## The landing
Title: The landing
> The ferry is on the far bank, and nobody is aboard.
- Check: observe
- Clue: Cut rope: It was cut from this side.
- Loot: 21 {coin}
- Shop: rope 5 {coin}, Lamp (+1d Observe) 900 {coin}
- Next: The far bank

## The far bank
> Something has dragged the ferryman into the reeds.
- Peril: The current
- Foes: Lurker

## Character: Brother Anselm
Concept: A monk who has lost his abbey.
dex 5, per 6, end 4, observe 4, melee 2
Cash: 9 {coin}
Background: You set the fire. xyzzy
"""
SYSTEMS = {
    "tweak": ("Tweak: d10s rolled high", "Burglar", "silver"),
    "victory": ("Victory: d20s rolled low", "Thief", "firebirds"),
}


@pytest.fixture
def typed(monkeypatch):
    commands, call = set(), Player.__call__
    monkeypatch.setattr(
        Player, "__call__", lambda self, name, /, **rest: commands.add(name) or call(self, name, **rest)
    )
    return commands


async def whole_scene(gm):
    return await gm.press(await opened(gm, "Scene"), "More…")


async def sent(gm, label):
    return await gm.press(await whole_scene(gm), label)


@pytest.mark.parametrize("system", SYSTEMS)
async def test_three_evenings(table, anywhere, typed, system):
    gm, ana, bo, cy = table.gm, table.ana, table.bo, table.cy
    title, rogue, coin = SYSTEMS[system]
    await fill(gm, "Start a party…", name="Ferrymen", system=title)
    imported = await gm("prep import", file=("ferry.md", OUTLINE.format(coin=coin).encode()))
    await gm.press(imported, "Offer 1 character")

    assert "Previously" not in (await opened(gm, "Start a session")).in_public[0]
    panel = await ready_made(ana, rogue, "Mira")
    assert "Mira" in (await ana.press(panel, "Sneak")).in_public[0]
    assert "xyzzy" not in await opened(bo, "Make a character")
    await ready_made(bo, "Brother Anselm", "Brother Anselm")
    assert "xyzzy" in await opened(bo, "Sheet") and "Anselm" not in await opened(cy, "Make a character")
    for label in ("Read aloud", "Check: observe"):
        await sent(gm, label)
    scene = await sent(gm, "Clue: Cut rope")
    await gm.press(scene, "To all")
    (loot,) = (await sent(gm, "Offer the loot")).in_public
    await ana.press(loot, "Split the money")
    assert f"10 {coin} each for Mira, Brother Anselm; 1 {coin} stays on offer" in loot
    (shop,) = (await sent(gm, "Open the shop")).in_public
    assert f"14 {coin}" in (await bo.press(shop, f"Buy rope · 5 {coin}")).messages[-1]
    assert f"lacks 886 {coin}" in await bo.press(shop, f"Buy Lamp · 900 {coin}")
    *_, recap, loose_ends = (await opened(gm, "End the session")).messages
    assert "**The landing** · “The ferry is on" in recap and "roll" not in recap
    assert "The party learnt of **Cut rope**." in recap
    await gm.submit(await gm.press(loose_ends, "Give experience…"), amount="9")
    assert "Closed 1 check" in await gm.press(loose_ends, "Close 1 open check")

    await table.restart()
    (opening,) = (await opened(gm, "Start a session")).in_public
    assert "Previously…" in opening and "Cut rope" in opening
    assert "Observe" in (await bo.choose(await opened(bo, "Improve"), "Observe")).in_public[0]
    await gm.press(await member(gm, "Anselm"), "Is away")
    await sent(gm, "→ The far bank")
    for label in ("Read aloud", "Peril"):
        await sent(gm, label)
    fight = await sent(gm, "Fight: Lurker")
    (board,) = (await gm.press(fight, "Rabble") if system == "victory" else fight).in_public
    assert "Anselm" not in board
    await gm.press(await gm.press(board, "GM…"), "End the fight")
    await gm.submit(await gm.press(await member(gm, "Mira"), "Condition…"), name="Soaked")
    await opened(gm, "End the session")

    (opening,) = (await opened(gm, "Start a session")).in_public
    assert (
        "“Something has dragged" in opening
        and "fought Lurker" in opening
        and "improved Observe to 5" in opening
    )
    assert "far bank" not in opening and "fought Lurker" in await bo("table")
    rest = await fill(gm, "Rest", cleared="Mira: Soaked")
    assert "rid of Soaked" in rest.in_public[0]
    await hand_over(gm, "Anselm", cy)
    assert "xyzzy" in await opened(cy, "Sheet") and "Cut rope" in await opened(cy, "Journal")
    await gm.press(await gm.press(await member(gm, "Mira"), "Is dead…"), "Yes, dead")
    await ready_made(ana, rogue, "Wren")
    assert "Mira died.\nWren joined the party." in (await opened(gm, "End the session")).in_public[0]
    assert typed == {"table", "prep import"}
