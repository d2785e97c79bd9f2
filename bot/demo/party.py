"""The party that the demo opens on, set up through the same commands that people use."""

from collections.abc import Awaitable, Callable

from core.rules import System

Slash = Callable[..., Awaitable[object]]


async def set_up(system: System, alex: Slash, sam: Slash, gm: Slash) -> None:
    await gm("party start", name="The Lantern Company", system=system)
    await _sheets(system, alex, sam, gm)
    await _bags(alex, sam, gm)
    await _prep(gm)
    await gm("gm intervention", action="grant")
    if system == "tweak":
        await gm("gm bonus", who="Mira", dice=2, points=3, reason="For last week's plan")
        await gm("gm call", check="jump vs 7 +1 rain # across the rooftops")
        await gm("fight", foes="2 Dock Thug")
    else:
        await gm("fight", foes="2 Dock Thug, Harbour Guard")
        await gm("contest", attack="melee", defender="Mira", who="Harbour Guard")


async def _sheets(system: System, alex: Slash, sam: Slash, gm: Slash) -> None:
    def arms(weapon: str) -> str:
        return f", endurance 4; Weapons: {weapon}; Armour: 2d" if system == "victory" else ""

    mira = "dex 7, wits 6, per 6, climb 4 (dex), jump 4 (dex), shoot 5, dodge 4, alchemy 2 (wits)"
    tobin = "dex 5, str 7, wits 8, per 5, climb 2 (str), melee 5, dodge 3, arcana 4 (wits)"
    await alex("sheet set", name="Mira", traits=mira + arms("Pistol 5d"))
    await sam("sheet set", name="Tobin", traits=tobin + arms("Sabre 5d"))
    await gm(
        "gm npc",
        name="Harbour Guard",
        traits="dex 6, per 5, melee 4, shoot 4, dodge 3, observe 3" + arms("Cutlass 4d"),
    )
    await gm("gm npc", name="Dock Thug", traits="dex 5, str 6, melee 3, dodge 2" + arms("Club 3d"))


async def _bags(alex: Slash, sam: Slash, gm: Slash) -> None:
    await alex("bag container", action="add", kind="pack")
    await alex("bag add", item="Rope, 20 m", units=2.0, type="gear")
    await alex("bag add", item="Marsh reed", quantity=3, units=0.5, type="herb")
    await alex("bag add", item="Lamp oil", type="gear")
    await sam("bag add", item="Tarnished key", units=0.1, type="treasure")
    await gm("bag add", item="Ship's biscuit", quantity=12, units=0.25, who="stash")


async def _prep(gm: Slash) -> None:
    scene, past = "The customs house", "Growing up on the quays"
    await gm("prep recipe", ingredients="2 marsh reed, lamp oil", result="Smoke pot", skill="alchemy")
    await gm("prep lore", item="Tarnished key", text="It opened the tide gate, before that was walled up.")
    await gm("prep add", kind="scene", title=scene, ways="Over the roofs; Bribe the clerk")
    await gm("prep add", kind="clue", title="A wet ledger", scene=scene, text="One ship never pays duty.")
    await gm("prep edit", note=scene, played=True)
    await gm("prep add", kind="npc", title="The harbour master", reason="Her brother sails on that ship.")
    await gm("prep add", kind="handout", title=past, text="The guards change at the second bell.")
    await gm("prep reveal", note=past, who="Mira")
