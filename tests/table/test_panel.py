"""Whole evenings, with /table as the only command typed."""

from tests.support.fights import MISS, PANEL_CONTROLS
from tests.support.panel import fill, opened
from tests.support.refusals import use
from tests.table.test_access import ANYONE, GM, OWNER_OR_GM, chosen, typed
from tests.table.test_fight_access import last, try_each


async def test_an_evening_of_tweak(table, anywhere):
    gm, ana, bo = table.gm, table.ana, table.bo
    started = await fill(gm, "Start a party…", name="Night Owls", system="Tweak: d10s rolled high")
    await ana.submit(
        await ana.press(await ana.press(started, "My panel"), "Paste a sheet…"),
        name="Mira",
        traits="climb 4, jump 3, sneak 2, swim 2, ride 1",
    )
    await fill(bo, "Paste a sheet…", name="Tobin", traits="climb 2")
    await opened(gm, "Start a session")
    assert "Mira gains 1 die" in (await fill(gm, "Reward", whom="Mira")).text.replace("*", "")
    assert "armour" not in await opened(gm, "Settings")
    await opened(gm, "End the session")

    panel = await ana("table")
    assert panel.buttons[:5] == ["Climb", "Jump", "Sneak", "Swim", "Adjust…"]
    roll = await ana.press(panel, "Jump", faces=[9, 2, 2, 8])
    assert roll.text.startswith("## Mira · Jump · Success")
    assert (await ana.choose(panel, "Ride", faces=[2, 8])).in_public
    for label in ("Sheet", "Bag", "Journal"):
        assert "Mira" in await ana.press(panel, label)
    await ana.press(panel, "Adjust…")
    await ana.choose(panel, "Target 9")
    await ana.press(panel, "+1 die")
    assert "67% to succeed" in panel
    assert "5d10 against 9" in (await ana.press(panel, "Roll", faces=[9, 2, 2, 2, 2, 8])).in_public[0]

    await fill(gm, "Condition", whom="Tobin", name="Winded", skills=["Climb", "Swim"])
    check = await fill(gm, "Check", skill="Climb", difficulty="Target 7")
    panel = await bo("table")
    assert panel.text.startswith("### Tobin has the Climb check to roll") and "called a check" in panel
    await bo.press(panel, "Roll", faces=[7, 2, 8])
    assert "Tobin: Failure" in check and "Nothing is waiting" in await bo.press(panel, "My panel")
    await ana.press(await ana("table"), "Roll", faces=[7, 2, 2, 2, 8])
    await gm.press(await gm("table"), "Close it")
    assert "rid of Winded" in await fill(gm, "Condition", cleared="Tobin: Winded")

    hidden = await fill(gm, "Screen", pool="2 dice", faces=[9, 2, 8])
    assert hidden.private and "rattle" in hidden.in_public[0]
    await fill(gm, "An NPC", name="Ogre", traits="smash 2")
    assert "Ogre 2" in (await fill(gm, "Fight", foe="Ogre", count="2 copies")).in_public[0]
    await fill(gm, "Peril", reason="The roof falls")
    await fill(gm, "Reward", reward="The party's intervention point")
    plan = await fill(ana, "Intervene…", plan="We dive")
    await gm.press(await gm("table"), "Approve")
    assert "approved" in plan
    assert "Undone" in await gm.choose(await gm.press(await gm("table"), "Undo"), "Winded")


async def test_an_evening_of_victory(table, anywhere):
    gm, ana = table.gm, table.ana
    await fill(gm, "Start a party…", name="Far Pilgrims", system="Victory: d20s rolled low")
    await fill(
        ana,
        "Paste a sheet…",
        name="Mira",
        traits="dex 6, end 4, shoot 3, dodge 2\nWeapons: Pistol 2d\nRolls: Snipe = shoot +1d",
    )
    await fill(gm, "An NPC", name="Thug", traits="dex 5, end 2, shoot 2, dodge 1\nWeapons: Revolver 3d")
    invitation = await opened(gm, "Post the panel's button")
    settings = await opened(gm, "Settings")
    assert "Ask before rolling double 1s" in settings and "_" not in settings
    await gm.choose(settings, "Damage")
    assert "count at 12 or under" in (await gm.choose(settings, "12")).in_public[0]

    panel = await ana.press(invitation, "My panel")
    ones = await ana.press(panel, "Snipe", faces=[1, 1, MISS, MISS])
    await ana.submit(await ana.press(await ana("table"), "Special effect…"), effect="The lamp bursts")
    await gm.choose(await gm("table"), "2 of")
    assert "Success" in ones and "The lamp bursts" in ones
    assert "Goal −2" in await fill(gm, "Check", skill="Dodge", difficulty="−2")
    await ana.press(await ana("table"), "Roll", faces=[2, 3])
    assert "Thug" in await fill(gm, "Screen", npc="Thug", skill="Shoot", faces=[2, 3])

    (board,) = (await fill(gm, "Fight", foe="Thug")).in_public
    await ana.choose(
        await ana.press(await ana("table"), "Attack…"), "Thug", faces=[2, MISS, MISS, MISS, 2, 2, 13]
    )
    await gm.choose(await gm.press(await gm("table"), "Attack…"), "Mira", faces=[2, MISS])
    await ana.press(await ana("table"), "Defend", faces=[MISS, MISS, 2, 2, 13, 13])
    assert "Round 2" in board and " 7/9" in await ana("table")


async def test_the_fullest_panel_fits(tweak):
    await tweak.gm(
        "sheet set",
        name="W" * 40,
        traits=", ".join(f"{'skill' * 7} {a}{b} 2" for a in "bcdfghjklm" for b in "aeiouyrstwqx"),
    )
    await tweak.gm("gm intervention", action="grant")
    await tweak.gm("gm call", check="climb")
    for _ in range(3):
        await tweak.ana("intervene", plan="*" * 1000)
    panel = await tweak.gm("table")
    assert panel.text.startswith("### WWW") and "Log" in panel.buttons
    for label in ("Check", "Screen", "Peril", "Reward", "Condition"):
        assert (await opened(tweak.gm, label)).form


async def a_panel(tweak):
    await tweak.gm("gm npc", name="Ogre xyzzy", traits="smash 2")
    mira = last(tweak, "characters WHERE name = 'Mira'")
    gms = {
        "panel_started": ("", typed(name="Mine", system="tweak")),
        "panel_pasted": ("1", typed(name="Rat", traits="bite 1")),
        "panel_gm": ("screen", {}),
        "rattle": ("", {}),
        "panel_check": ("", typed(skill="Climb")),
        "panel_screen": ("", typed(mode="hidden", pool="3")),
        "panel_fight": ("", typed(foe="Ogre", count="0")),
        "panel_peril": ("", typed(state="on")),
        "panel_reward": ("", typed(reward="1 0", whom=f"id:{mira}")),
        "panel_condition": ("", typed(whom=f"id:{mira}", name="Hurt")),
        "panel_setting": ("", chosen("hints")),
        "panel_set": ("hints", chosen("off")),
    }
    cases = {
        **{name: (*use, GM) for name, use in gms.items()},
        **dict.fromkeys(("panel", "panel_open", "panel_start"), ("", {}, ANYONE)),
        "panel_go": ("log", {}, ANYONE),
        "panel_roll": (f"{mira}:Climb", {}, OWNER_OR_GM),
        "panel_skill": (f"{mira}:0", chosen("Climb"), OWNER_OR_GM),
        "choose": (f"f:0:{mira}:t:0:0:0:0:Climb", chosen(7), OWNER_OR_GM),
        "throw": (f"f:0:{mira}:0:0:0:0:0:Climb", {}, OWNER_OR_GM),
        "panel_adjust": (f"{mira}:target:0:0:0:0:Climb", chosen(7), OWNER_OR_GM),
    }
    assert cases.keys() == PANEL_CONTROLS
    return cases


async def test_every_control_of_the_panel_as_everyone(tweak):
    await try_each(tweak, await a_panel(tweak), from_a_rival=False)


async def test_the_panel_names_every_shown_clock_and_a_fight_that_goes_on(tweak):
    for title in ("Dawn", "Flood"):
        asked = await tweak.gm.press(await opened(tweak.gm, "Clocks"), "A new clock…")
        clocks = await tweak.gm.submit(asked, title=title)
        *_, show = (part["custom_id"] for part in clocks.parts if part.get("label") == "Show")
        await tweak.gm.send_control(show, clocks)
    await tweak.gm("fight", foes="Rat")
    panel = await tweak.ana("table")
    assert "-# Dawn 0/6" in panel and "**Flood**" in panel
    assert "is fighting Rat" in await use(tweak.ana, "panel_go", "story")
