"""The manual's steps and commands, tried as a new user would."""

import pytest

from tests.support.manual import blocks, slash_commands
from tests.support.panel import fill, opened, ready_made
from tests.table.test_evenings import script_sealed_dice
from tests.table.test_three_evenings import SYSTEMS

NUMBERS = ("total", "penalty", "experience")


@pytest.mark.parametrize("system", SYSTEMS)
async def test_the_gms_first_evening(table, system, monkeypatch):
    script_sealed_dice(table, monkeypatch)
    gm, ana, (title, rogue, _) = table.gm, table.ana, SYSTEMS[system]
    await fill(gm, "Start a party…", name="Ferrymen", system=title)
    await ready_made(ana, rogue, "Mira")
    (outline,) = blocks("markdown", "docs/gm.md")
    imported = await gm.submit(await gm("prep import"), outline=outline)
    assert "1 gap" in imported
    await opened(gm, "Start a session")
    scene = (await gm.press(imported, "Run")).messages[-1]
    assert "nobody is aboard" in (await gm.press(scene, "Read aloud")).in_public[0]
    (check,) = (await gm.press(scene, "Check: observe")).in_public
    await ana.press(check, "Roll", faces=[6] * (5 if system == "victory" else 3))
    await gm.press(scene, "Refresh")
    assert "Clue: Cut rope" in scene.buttons
    await gm.press(scene, "Cut rope → Mira")
    assert "cut from this side" in await opened(ana, "Journal")
    said = await gm.submit(await gm.press(scene, "Say"), text="Go home.", npc="Old Nan, as Woman in grey")
    assert "Woman in grey" in said.in_public[0]
    await gm.press(said.messages[-1], "Undo")
    await gm.press(scene, "The river rises 0/4 +1")
    assert "1/4" in (await gm.press(scene, "Show")).in_public[0]
    assert (await gm.press(await gm.press(scene, "Roll: Omens", faces=[1]), "Send it")).in_public
    assert "For sale" in (await gm.press(scene, "Open the shop")).in_public[0]
    await gm.press(scene, "→ The far bank")
    await gm.press(scene, "Read aloud")
    fight = await gm.press(scene, "Fight: 2 Lurker")
    (board,) = (await gm.press(fight, "Rabble") if system == "victory" else fight).in_public
    await gm.press(await gm.press(board, "GM…"), "End the fight")
    assert "brass key" in (await gm.press(await opened(gm, "Scene"), "Offer the loot")).in_public[0]
    *_, recap, after = (await opened(gm, "End the session")).messages
    assert "fought Lurker ×2" in recap and "Give experience…" in after.buttons


async def test_every_command_with_named_options_is_accepted(table):
    gm, examples = table.gm, list(slash_commands())
    await gm("party start", name="Ferrymen", system="victory")
    for player, name in ((gm, "Scout"), (table.ana, "Mira")):
        await player("sheet set", name=name, traits="dex 6, climb 4 (dex), jump 3 (dex)\nWeapons: Rapier 5d")
    await gm("gm npc", name="Thug 2", traits="dex 4, end 4")
    await gm("bag add", item="Rope")
    assert len(examples) > 15
    for command, options in examples:
        is_tweak = " vs " in str(options) or options.get("setting") == "base_target"
        await gm("party start", name="Ferrymen", system="tweak" if is_tweak else "victory")
        typed = {name: int(value) if name in NUMBERS else value for name, value in options.items()}
        assert not (answer := await gm(command, **typed)).refused, (command, options, answer)
