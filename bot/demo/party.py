"""The party that the demo opens on, set up through the same commands and buttons that people use."""

from collections.abc import Awaitable, Callable
from importlib import resources
from typing import Any

from core.games import game_of
from core.rules import System

Act = Callable[..., Awaitable[Any]]
_FIRST_CHECKS = {"tweak": "Check: climb vs 7 +1 rain", "victory": "Check: per+observe"}


_FIRST_WORDS = {
    "tweak": {"name": "The harbour master", "text": "Go home. There is nothing in that house but paper."},
    "victory": {
        "name": "Captain Oss",
        "text": "Ship on the field, this is the tower. Lift off while you can.",
    },
}


def scenario(system: System) -> bytes:
    return resources.files(__package__).joinpath(f"{system}.md").read_bytes()


async def set_up(system: System, alex: Act, sam: Act, gm: Act, gm_presses: Act, gm_submits: Act) -> None:
    await gm("party start", name="The Lantern Company", system=system)
    await _sheets(system, alex, sam)
    await _bags(alex, gm)
    await gm("gm intervention", action="grant")
    await gm("gm bonus", who="everyone", experience=10, reason="For last week")
    if game_of(system).has_banks:
        await gm("gm bonus", who="Mira", dice=2, points=3, reason="For last week's plan")
    imported = await gm("prep import", file=("scenario.md", scenario(system)))
    await gm_presses(imported.response, label="Teach 1 recipe")
    scene = (await gm("prep run")).response
    await gm_presses(scene, label="Read aloud")
    await gm_submits(await gm_presses(scene, label="Say"), {"npc": ["0"], **_FIRST_WORDS[system]})
    for label in ("Show", _FIRST_CHECKS[system]):
        await gm_presses(scene, label=label)


async def _sheets(system: System, alex: Act, sam: Act) -> None:
    def arms(weapon: str) -> str:
        return f", endurance 4; Weapons: {weapon}; Armour: 2d" if game_of(system).has_tracks else ""

    mira = "dex 7, wits 6, per 6, climb 4 (dex), jump 4 (dex), shoot 5, dodge 4, sneak 3, alchemy 2 (wits)"
    tobin = "dex 5, str 7, wits 8, per 5, climb 2 (str), jump 2 (str), melee 5, dodge 3, arcana 4 (wits)"
    await alex("sheet set", name="Mira", traits=f"{mira}, observe 3{arms('Pistol 5d')}")
    await sam("sheet set", name="Tobin", traits=f"{tobin}, observe 3{arms('Sabre 5d')}")


async def _bags(alex: Act, gm: Act) -> None:
    await alex("bag container", action="add", kind="pack")
    await alex("bag add", item="Rope, 20 m, 3 marsh reeds, lamp oil, 12 silver")
    await gm("bag add", item="Ship's biscuit", quantity=12, units=0.25, who="stash")
