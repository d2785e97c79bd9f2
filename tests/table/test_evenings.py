"""Two whole evenings, as transcripts, with a restart in the middle of each."""

from bot.actions import throwing
from core.seal import SealedDie


def script_sealed_dice(table, monkeypatch):
    class Scripted(SealedDie):
        def __call__(self, sides):
            super().__call__(sides)
            return table.die(sides)

    monkeypatch.setattr(throwing, "SealedDie", Scripted)


async def test_an_evening_of_tweak(table, anywhere, monkeypatch):
    script_sealed_dice(table, monkeypatch)
    gm, ana, bo, cy = table.gm, table.ana, table.bo, table.cy
    await gm("party start", name="Roof Runners", system="tweak")
    await ana("sheet set", name="Mira", traits="jump 4, climb 3")
    await bo("sheet set", name="Tobin", traits="jump 2, sneak 3")
    await gm("gm npc", name="Watchman", traits="observe 2")
    assert "Session 1 begins" in await gm("gm session start")

    # Mira scales the wall in style, and Tobin slips past a guard who rolls unseen.
    assert "On a roll! Earned 1 die · 2 points." in await ana(
        "roll", dice="climb the wall", faces=[7, 2, 3, 20]
    )
    assert "## Tobin · Sneak · Success" in await bo("roll", dice="sneak vs 7", faces=[9, 4, 1, 8])
    watch = await gm("gm roll", dice="observe vs 8", who="Watchman", faces=[10, 3, 11])
    assert "Dice rattle" in watch.in_public[0]
    assert "rolled by Gil" in await gm.press(watch, "Reveal")

    # The chase reaches a gap. Cy has joined late, with no sheet.
    await gm("gm condition add", who="Tobin", name="twisted ankle", skills="jump")
    await gm("gm intervention", action="grant")
    await gm("gm peril", state="on", reason="five storeys up")
    (gap,) = (await gm("gm call", check="jump vs 7 +1 rain", stakes="the cobbles below")).in_public
    chooser = await ana.press(gap, "Adjust…")
    await ana.press(chooser, "+1 point")

    await table.restart()

    await ana.press(chooser, "+1 die")
    # The restart has lost the token that could edit the check, so a bot that is shut out posts it again.
    gap = ((await ana.press(chooser, "Roll", faces=[7, 2, 5, 6, 4, 1])).in_public or [gap])[0]
    assert "**Mira: Success, at a cost**" in gap and "perhaps an injury" in gap
    await cy.submit(await cy.press(gap, "Roll"), skill="1", faces=[8, 17])
    assert "**Cy: Success**" in gap and "Yet to roll: Tobin" in gap
    await bo.press(gap, "Roll", faces=[8, 3, 1])
    assert "**Tobin: Critical failure**" in gap and "**At stake:** the cobbles below" in gap

    # The party saves him, and the GM strikes out a roll made by mistake.
    plan = await cy("intervene", plan="Mira catches his sleeve")
    assert "Intervention approved" in await gm.press(plan, "Approve")
    await gm("gm peril", state="off")
    await bo("roll", dice="sneak", faces=[9, 9, 9, 20])
    assert "Removed 1 die · 2 points." in await gm("gm void")

    recap = await gm("gm session end")
    assert "☠️ Dire Peril · five storeys up\nThe party cheated death: Mira catches his sleeve" in recap


async def test_an_evening_of_victory(table, anywhere, monkeypatch):
    script_sealed_dice(table, monkeypatch)
    gm, ana, bo, cy = table.gm, table.ana, table.bo, table.cy
    await gm("party start", name="Far Pilgrims", system="victory")
    await ana(
        "sheet set", name="Mira", traits="Attributes\nDexterity 6\nPerception 5\nSkills\nShoot 5\nObserve 2"
    )
    await bo("sheet set", name="Tobin", traits="dex 7, per 4, dodge 3, observe 1")
    await cy("sheet set", name="Ka’el", traits="per 8, wits 9")
    await gm("gm npc", name="Raider", traits="dex 5, melee 3, dodge 2")
    await gm("gm session start")

    # Does anyone notice the ambush?
    ambush = await gm("gm call", check="observe -1 dusk")
    await ana.press(ambush, "Roll", faces=[4, 12])
    await cy.press(ambush, "Roll", faces=[6])
    await gm.press(ambush, "Roll for the rest", faces=[19])
    for result in ("**Mira: Success: 1 VP**", "**Ka’el: Minimal success**", "**Tobin: Fumble**"):
        assert result in ambush

    # A raider falls on Tobin.
    await gm("gm peril", state="once", reason="a blade from behind")
    blow = await gm("contest", attack="melee", who="Raider", defender="Tobin", faces=[2, 5, 8])
    assert "DIRE PERIL" in blow

    await table.restart()

    await bo.press(blow, "Defend", faces=[9, 15, 16])
    assert "Raider wins" in blow and "2 VPs" in blow
    await gm.submit(await gm.press(blow, "Damage…"), weapon="2", armour="1", faces=[3, 13, 14, 7, 5])
    assert "Raider wins: 2 wounds" in blow
    await gm("gm condition add", who="Tobin", name="gashed", penalty=2)

    # Mira's answer has two 1s in it, and she has an idea.
    shot = await ana("contest", attack="shoot", defender="Raider", faces=[1, 1, 10, 15, 16])
    await ana.submit(await ana.press(shot, "Special effect…"), effect="The blade flies from his hand")
    await gm.choose(shot, "2 of")
    await gm.press(shot, "Defend", faces=[7, 18])
    assert shot.text.startswith("## Mira wins") and "PERIL" not in shot
    assert "goal 8 (Dex 7 + Dodge 3, −2 gashed)" in await bo("roll", dice="dodge", faces=[4, 9, 11])
    assert "3d20 · pure attribute" in await cy("roll", dice="wits # who sent them?", faces=[3, 9, 18])

    recap = await gm("gm session end")
    assert "☠️ Dire Peril · a blade from behind" in recap
