"""The real bot, commands and database, behind a simulated Discord in the browser."""

import asyncio
import signal
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

import simcord

from bot.client import Bot
from bot.store import schema
from bot.workers import Workers
from core.rules import System

_PARTY = "The Lantern Company"
_SET_UP: list[tuple[str, str, dict[str, Any]]] = [
    (
        "Alex",
        "sheet set",
        {
            "name": "Mira",
            "traits": "dex 7, wits 6, per 6, climb 4 (dex), jump 4 (dex), shoot 5, dodge 4, alchemy 2 (wits)",
        },
    ),
    (
        "Sam",
        "sheet set",
        {
            "name": "Tobin",
            "traits": "dex 5, str 7, wits 8, per 5, climb 2 (str), melee 5, dodge 3, arcana 4 (wits)",
        },
    ),
    (
        "GM",
        "gm npc",
        {"name": "Harbour Guard", "traits": "dex 6, per 5, melee 4, shoot 4, dodge 3, observe 3"},
    ),
    ("Alex", "bag container", {"action": "add", "kind": "pack"}),
    ("Alex", "bag add", {"item": "Rope, 20 m", "units": 2.0, "type": "gear"}),
    ("Alex", "bag add", {"item": "Marsh reed", "quantity": 3, "units": 0.5, "type": "herb"}),
    ("Alex", "bag add", {"item": "Lamp oil", "type": "gear"}),
    ("Sam", "bag add", {"item": "Tarnished key", "units": 0.1, "type": "treasure"}),
    ("GM", "bag add", {"item": "Ship's biscuit", "quantity": 12, "units": 0.25, "who": "stash"}),
    (
        "GM",
        "prep recipe",
        {"ingredients": "2 marsh reed, lamp oil", "result": "Smoke pot", "skill": "alchemy"},
    ),
    (
        "GM",
        "prep lore",
        {"item": "Tarnished key", "text": "It opened the tide gate, before the gate was walled up."},
    ),
    (
        "GM",
        "prep add",
        {"kind": "scene", "title": "The customs house", "ways": "Over the roofs; Bribe the clerk"},
    ),
    (
        "GM",
        "prep add",
        {
            "kind": "clue",
            "title": "A wet ledger",
            "scene": "The customs house",
            "text": "One ship paid no duty, three nights running.",
        },
    ),
    ("GM", "prep edit", {"note": "The customs house", "played": True}),
    (
        "GM",
        "prep add",
        {"kind": "npc", "title": "The harbour master", "reason": "Her brother sails on that ship."},
    ),
    (
        "GM",
        "prep add",
        {
            "kind": "handout",
            "title": "Growing up on the quays",
            "text": "The guards change at the second bell.",
        },
    ),
    ("GM", "prep reveal", {"note": "Growing up on the quays", "who": "Mira"}),
    ("GM", "gm intervention", {"action": "grant"}),
]
_OPENING: dict[System, list[tuple[str, str, dict[str, Any]]]] = {
    "tweak": [
        ("GM", "gm bonus", {"who": "Mira", "dice": 2, "points": 3, "reason": "For last week's plan"}),
        ("GM", "gm call", {"check": "jump vs 7 +1 rain # across the rooftops"}),
    ],
    "victory": [("GM", "contest", {"attack": "melee", "defender": "Mira", "who": "Harbour Guard"})],
}
_TO_TRY = {
    "tweak": "  Press Roll or Spend… on the check.\n  /roll dice:climb vs 7\n  /odds dice:jump vs 9",
    "victory": "  Press Defend on the contest.\n  /roll dice:shoot -2 dark\n  /odds dice:shoot against:7+6",
}
_WELCOME = """\
The demo is at {url}

Nothing here reaches Discord, and nothing is kept. Switch between Alex, Sam and the GM above the chat.
As Alex:
{to_try}
  /bag show, /journal, /party status, /help
As the GM:
  /gm peril state:on reason:the roof gives way
  /gm roll dice:observe who:Harbour Guard
  /prep review
`direperil demo --system {other}` plays the other system. Ctrl+C stops."""


def run(system: System, port: int | None) -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder, closing(Workers()) as workers, suppress(KeyboardInterrupt):
        asyncio.run(_serve(Path(folder, "demo.db"), workers, system, port))


async def _serve(database: Path, workers: Workers, system: System, port: int | None) -> None:
    schema.migrate(database, schema.migrations())
    bot = Bot(database, workers)
    try:
        async with simcord.run(bot, shard_count=1, settle_timeout=60) as env:
            env.backend.bot_user.name = "Dire Peril"
            guild = env.create_guild("Game night")
            channel = guild.create_text_channel("table")
            people = {name: guild.add_member(env.create_user(name)) for name in ("Alex", "Sam", "GM")}
            start = ("GM", "party start", {"name": _PARTY, "system": system})
            for name, command, options in (start, *_SET_UP, *_OPENING[system]):
                await people[name].slash(channel, command, **options)
            async with env.preview(
                channel, viewers=list(people.values()), layout="channel", port=port
            ) as preview:
                other = "victory" if system == "tweak" else "tweak"
                print(_WELCOME.format(url=preview.url, to_try=_TO_TRY[system], other=other), flush=True)
                await preview.wait_closed()
    finally:
        await bot.services.database.close()
