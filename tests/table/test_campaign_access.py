"""Every control of a campaign, tried by everyone."""

from tests.support.fights import CAMPAIGN_CONTROLS, arm
from tests.support.panel import fill, opened
from tests.table.test_access import ANYONE, GM, OWNER, OWNER_OR_GM, chosen, typed
from tests.table.test_fight_access import last, try_each


def id_on(card, name):
    return next(
        each for part in card.parts if (each := part.get("custom_id", "")).startswith(name)
    ).partition(":")[2]


async def a_campaign(table):
    gm, ana = table.gm, table.ana
    await arm(table)
    await ana("sheet set", traits="vitality -1")
    await ana("sheet set", traits="XP 40\nEquipment: rope")
    await ana("bag add", item="20 silver")
    await fill(gm, "Loot or a shop", wares="Lamp 5 silver")
    shop = last(table, "log")
    await gm("gm call", check="dodge")
    mira, silver = last(table, "characters WHERE name = 'Mira'"), last(table, "items")
    mark = id_on(await opened(ana, "Improve"), "improve_new")
    key = id_on(await opened(table.cy, "Make a character"), "start_as")
    await table.bo("sheet set", name="Wen", traits="dex 3")
    wen = last(table, "characters")
    await gm("gm peril", state="on")
    await gm("gm intervention", action="grant")
    await gm.send_control(f"party_do:{wen}:dead", await gm("help"))
    death = last(table, "log")
    await ana("intervene", plan="We pray")
    cases = {
        "party_rename": (f"{wen}:token", {}, GM),
        "plan_saves": (f"{last(table, 'plans')}:{death}:all", {}, GM),
        "sheet_of_the_dead": (wen, {}, ANYONE),
        "session_calm": ("", {}, GM),
        "party_page": ("1", {}, GM),
        "party_pick": ("", chosen(mira), GM),
        "party_do": (f"{mira}:dead", {}, GM),
        "party_hurt": (f"{mira}:1", typed(wounds="2"), GM),
        "party_hand": (mira, chosen(table.bo.id), GM),
        "party_experience": ("", typed(amount="3"), GM),
        "party_rest": ("", {}, GM),
        "session_tidy": (last(table, "calls"), {}, GM),
        "improve": (mira, {}, OWNER_OR_GM),
        "improve_pick": (f"{mark}:0", chosen("shoot"), OWNER_OR_GM),
        "improve_new": (mark, {}, OWNER_OR_GM),
        "improve_learn": (mark, typed(name="Ride"), OWNER_OR_GM),
        "start_page": ("1", {}, ANYONE),
        "start_as": (key, {}, ANYONE),
        "start_named": (key, typed(name="Pell"), ANYONE),
        "sheet_switch": ("", chosen(mira), OWNER),
        "sheet_unpack": (mira, {}, OWNER_OR_GM),
        "bag_paying": (mira, {}, OWNER_OR_GM),
        "bag_paid": ("", typed(amount="3", coin=str(silver), receiver="nobody"), OWNER_OR_GM),
        "shop_buy": (f"{shop}:0", {}, OWNER),
        "journal_write": (mira, {}, OWNER_OR_GM),
        "journal_written": (mira, typed(text="Dear diary"), OWNER_OR_GM),
    }
    assert cases.keys() == CAMPAIGN_CONTROLS
    return cases


async def test_as_everyone(table):
    await try_each(table, await a_campaign(table), from_a_rival=False)
