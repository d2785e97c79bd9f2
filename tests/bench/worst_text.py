"""The slowest text found for each reader, below its limits, while another table rolls."""

import asyncio
import json
import re
from itertools import cycle, islice, product

from tests.bench.measure import report, slowest_reply_during
from tests.standin import payloads

TRAITS = ["".join(letters) + "th" for letters in product("bcdfgklmnp", "aeiou", "rlnm")]
STRANGERS = ["zq" + "".join(letters) for letters in product("abcdefghijklmnopqrstuvwxyz", repeat=2)]


def repeated(start, pattern, length):
    """Each `#` in the pattern is a word that no sheet has."""
    parts = (pattern.replace("#", word) for word in islice(cycle(STRANGERS), length))
    return (start + "".join(parts))[: length - 1] + "x"


async def beside_the_worst_text(table):
    await table.start()
    gm, ana, quiet = table.player("Gil"), table.player("Ana"), table.player("Eve").at(payloads.channel())
    await gm("party start", name="Night Owls", system="victory")
    await ana("sheet set", name="Mira", traits=", ".join(f"{name} 3" for name in TRAITS))
    await gm("gm npc", name="Thug", traits="dex 5")
    await ana("bag add", item="Rope")
    (rope,) = re.findall(r'"label": "Rope", "value": "(\d+)"', json.dumps((await ana("bag show")).message))

    def edit(does):
        return ana.submit(f"item_edited:{rope}", name="Rope", units="1", does=does)

    sheets = (
        "\n".join(["Gear: ga +1 " + "1 " * 240 + "x"] * 12),
        repeated("Armour: ", "5d ", 6000),
        repeated("Gear: ga +1 ", "+1 #, ", 6000),
        repeated("Weapons: a 5d ", "3 #s ", 6000),
        repeated("", "remove #\n", 6000),
    )
    files = ((sheets[0] + "\n") * 40, "\n".join([repeated("Gear: ga +1 ", "+1 #, ", 480)] * 500))
    fields = {
        "a sheet": [lambda text=text: ana("sheet set", traits=text) for text in sheets],
        "a sheet's file": [lambda text=text: ana("sheet set", file=text.encode()) for text in files],
        "what an item does": [
            lambda: edit("+1 " + "1 " * 1990 + "x"),
            lambda: edit(repeated("+1 ", "# (+1 #), ", 700)),
            lambda: edit(repeated("+1 ", "(a) ", 4000)),
        ],
        "a list of items": [
            lambda: ana("bag add", item=repeated("+1 ", "-1 ", 2000)),
            lambda: ana("bag add", item=repeated("", "a (+1 # #), ", 750)),
            lambda: gm.submit("loot_offered", items=repeated("", "5d ", 2000)),
            lambda: gm("fight", foes=repeated("", "a ", 1000)),
            lambda: gm("prep recipe", ingredients=repeated("", "a ", 1000), result="Soap"),
        ],
        "a roll or a condition": [
            lambda: ana("roll", dice=repeated("", "a:", 300)),
            lambda: ana("roll", dice=repeated("", "# ", 300)),
            lambda: gm("gm condition add", who="Mira", name="Sore", skills=repeated("", "# 1, ", 300)),
        ],
    }
    for field, uses in fields.items():
        slowest = 0
        for use in uses:
            working = asyncio.ensure_future(use())
            slowest = max(slowest, await slowest_reply_during(table, quiet, working))
            await working
        what = f"Slowest roll during the worst text for {field}, against 250 ms"
        report(what, slowest / 0.25, f"{slowest * 1000:.0f} ms", at_most=1)
    assert " ERROR " not in table.log, table.log
