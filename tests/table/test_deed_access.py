"""Every control of abilities, items and help, tried by everyone."""

from tests.support.fights import DEED_CONTROLS, arm
from tests.support.panel import opened
from tests.table.test_access import GM, OWNER_OR_GM, chosen, typed
from tests.table.test_campaign_access import id_on
from tests.table.test_fight_access import last, try_each


async def some_abilities(table):
    gm, ana = table.gm, table.ana
    await arm(table)
    await ana("sheet set", traits="Abilities: Jeer = melee then give Rattled -1")
    mira, tobin = (last(table, f"characters WHERE name = '{name}'") for name in ("Mira", "Tobin"))
    listing = await opened(ana, "Use…")
    key = id_on(listing, "use_pick").split(":")[-1]
    await ana.press(await ana.press(listing, listing.buttons[0]), "Tobin", faces=[2, 2])
    jeer = last(table, "log")
    await gm("gm call", check="sneak", who="Tobin")
    helped = last(table, "calls")
    await gm("gm call", check="sneak", who="Mira")
    after = last(table, "log")
    cases = {
        "use_list": (mira, {}, OWNER_OR_GM),
        "use_pick": (f"{mira}:{after}:{key}", {}, OWNER_OR_GM),
        "use_on": (f"{mira}:{after}:{key}:0:", chosen(tobin), OWNER_OR_GM),
        "deed_decide": (f"{jeer}:1", {}, GM),
        "ability_new": (f"{mira}:", {}, OWNER_OR_GM),
        "ability_made": (mira, typed(name="Mend", knack="heals", skill="Melee"), OWNER_OR_GM),
        "ability_details": (f"{mira}:{key[1:]}", {}, OWNER_OR_GM),
        "ability_refined": (f"{mira}:{key[1:]}", typed(condition="Shaken", amount="2"), OWNER_OR_GM),
        "call_help": (helped, {}, {"owner"}),
        "call_learn": (f"{last(table, 'calls')}:{mira}", {}, OWNER_OR_GM),
    }
    assert cases.keys() == DEED_CONTROLS
    return cases


async def test_as_everyone(table):
    await try_each(table, await some_abilities(table))
