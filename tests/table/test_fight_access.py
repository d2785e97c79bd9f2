"""Every control of a fight, tried by everyone."""

import sqlite3
from contextlib import closing

from tests.support.fights import FIGHT_CONTROLS, MISS, arm, board_of, finishing_blow, four_setbacks
from tests.support.panel import opened
from tests.table.test_access import ANYONE, GM, OWNER_OR_GM, attempt, chosen, typed


def in_victory(fight, step, mira, foe, attack):
    aim = f"{fight}:{step}:{mira}:r:-1:short:0:"
    return {
        "fight_board": ("", {}, ANYONE),
        "fight_attack": (f"{fight}:{step}:0", chosen(foe), OWNER_OR_GM | {"other"}),
        "fight_pass": (f"{fight}:{step}", {}, OWNER_OR_GM),
        "fight_more": (fight, {}, ANYONE - {"visitor"}),
        "aim": (aim, chosen("long"), OWNER_OR_GM),
        "aim_more": (aim, {}, OWNER_OR_GM),
        "aim_at": (aim, chosen(foe), OWNER_OR_GM),
        "aim_split": (f"{fight}:{step}:{foe}::-1:short:0:", typed(shares="Mira: 1"), GM),
        "fight_stance": (f"{fight}:{step}:{mira}:Cover:0", {}, OWNER_OR_GM),
        "stand": (f"{fight}:{mira}", {}, OWNER_OR_GM),
        "stood": (f"{fight}:{mira}", typed(defence="dodge"), OWNER_OR_GM),
        "fight_act_for": (f"{fight}:{foe}", {}, GM),
        **dict.fromkeys(("fight_gm", "fight_back", "fight_add", "fight_end"), (fight, {}, GM)),
        "fight_pick": (f"{fight}:0", chosen(foe), GM),
        "fight_added": (fight, typed(foes="Thug"), GM),
        "fight_move": (f"{fight}:{mira}:1", {}, GM),
        "fight_remove": (f"{fight}:{foe}", {}, GM),
        "fight_wounds": (f"{fight}:{mira}:0", {}, GM),
        "fight_hurt": (f"{fight}:{foe}:1", typed(wounds="2"), GM),
        "fight_edge": (f"{fight}:{mira}:Cover:1", {}, GM),
        "fight_turn": (f"{attack}:contest:{fight}:{step}:{mira}:pass:0", {}, OWNER_OR_GM),
        "always_defend": (attack, {}, OWNER_OR_GM),
        "contest_details": (attack, {}, ANYONE),
    }


def in_tweak(fight, step, mira, tobin, ogre, blow, roll, item, plan, clock):
    return {
        "fight_skill": (f"{fight}:{step}:0:{mira}", chosen("Climb"), OWNER_OR_GM),
        "fight_target": (fight, chosen(7), GM),
        "blow_offer": (f"{fight}:0", chosen(tobin), GM),
        "blow_raise": (f"{fight}:{tobin}", {}, GM),
        "show_table": (f"fight:{fight}", {}, GM),
        "blow_bring": (f"{fight}:{tobin}", typed(foe="Ogre", dice="3d10"), GM),
        "blow_weigh": (f"{fight}:{tobin}", typed(foe="Ogre", dice="3d10"), GM),
        "blow_step": (blow, {}, {"other"}),
        "blow_try": (f"{blow}:0", chosen("Swim"), {"other"}),
        "blow_fall": (blow, {}, GM),
        "blow_intervene": (blow, {}, ANYONE),
        "blow_plan": ("", typed(plan="Run"), ANYONE),
        "vote": (f"{plan}:1", {}, {"other"}),
        "consequence": (roll, {}, GM),
        "fight_step": (f"{roll}:Cornered", {}, GM),
        "foe_step": (f"{roll}:0", chosen(f"{ogre} Down"), GM),
        "call_cost": ("1:0", chosen(roll), GM),
        "blow_cost": (f"{blow}:0", chosen(roll), GM),
        "cost_condition": (roll, {}, GM),
        "cost_given": (roll, typed(name="Hurt", penalty="1"), GM),
        "cost_clock": (roll, chosen(clock), GM),
        "cost_item": (f"{roll}:lost:0", chosen(item), GM),
        "cost_count": (f"{roll}:lost:{item}:1", {}, GM),
    }


def afterwards(fight, entry, goblin, blade):
    return {
        "fight_resume": (entry, {}, GM),
        "fight_keep": (f"{fight}:{goblin}", {}, GM),
        "fight_loot": (fight, chosen(blade), GM),
    }


def last(table, source):
    return table.query(f"SELECT max(id) FROM {source}")[0][0]


async def try_each(table, cases, *, from_a_rival=True, only_a_rival=False):
    people = {"gm": table.gm, "owner": table.ana, "other": table.bo, "visitor": table.cy}
    await table.cy.at(rivals := table.new_channel())("party start", name="Rivals", system="tweak")
    beside = {player: await player("help") for player in (*people.values(), table.cy.at(rivals))}
    with closing(sqlite3.connect(":memory:")) as snapshot, closing(sqlite3.connect(table.database)) as live:
        live.backup(snapshot)
        for name, (arguments, given, allowed) in cases.items():
            for role, player in zip((*people, *["rival"] * from_a_rival), beside, strict=False):
                if only_a_rival and role != "rival":
                    continue
                await attempt(
                    table,
                    role,
                    allowed,
                    player.send_control(
                        f"{name}:{arguments}" if arguments else name, beside[player], **given
                    ),
                )
                snapshot.backup(live)


def test_none_is_left_out():
    assert (in_victory(*range(5)) | in_tweak(*range(10)) | afterwards(*range(4))).keys() == FIGHT_CONTROLS


async def a_victory_fight(table):
    await arm(table)
    await board_of(table.gm, foes="Captain xyzzy as Masked woman, Thug")
    await table.gm("contest", attack="shoot", who="Thug", defender="Mira", faces=[2, MISS, MISS])
    mira, foe = (last(table, f"characters WHERE name LIKE '{name}%'") for name in ("Mira", "Captain"))
    return in_victory(*table.query("SELECT id, step FROM fights")[0], mira, foe, last(table, "contests"))


async def a_tweak_fight(tweak):
    await tweak.gm("gm npc", name="Ogre xyzzy", traits="smash 2")
    await tweak.bo("sheet set", traits="climb 4")
    board = await board_of(tweak.gm, foes="Ogre")
    for player in (tweak.ana, tweak.bo):
        await four_setbacks(player, board)
    await tweak.ana("roll", dice="1d10", faces=[2, 1])
    roll = last(tweak, "log")
    await finishing_blow(tweak.gm, board, "Mira")
    await tweak.ana("bag add", item="Rope")
    await tweak.gm("gm intervention", action="grant")
    await tweak.ana("intervene", plan="Run")
    await tweak.gm.submit(
        await tweak.gm.press(await opened(tweak.gm, "Clocks"), "A new clock…"), title="xyzzy"
    )
    fighters = (last(tweak, f"characters WHERE name LIKE '{name}%'") for name in ("Mira", "Tobin", "Ogre"))
    ids = last(tweak, "blows"), roll, last(tweak, "items"), last(tweak, "plans"), last(tweak, "notes")
    return in_tweak(*tweak.query("SELECT id, step FROM fights")[0], *fighters, *ids)


async def a_fight_that_is_over(table):
    await arm(table)
    board = await board_of(table.gm, foes="Goblin rabble")
    goblin = last(table, "characters")
    panel = await table.gm.choose(await table.gm.press(board, "GM…"), "Goblin")
    await table.gm.submit(await table.gm.press(panel, "Hurt…"), wounds="9")
    spoils = await table.gm.press(board, "GM: end the fight")
    return afterwards(last(table, "fights"), last(table, "log"), goblin, spoils.option("Blade")[1])


async def test_afterwards(table):
    await try_each(table, await a_fight_that_is_over(table))


async def test_in_victory(table):
    await try_each(table, await a_victory_fight(table))


async def test_in_tweak(tweak):
    await try_each(tweak, await a_tweak_fight(tweak))
