"""What is refused about fights, finishing blows and the intervention point."""

import json

from tests.support.fights import arm, board_of, finishing_blow, four_setbacks, step_in
from tests.support.refusals import latest, refused, use


def step(table):
    return table.query("SELECT step FROM fights")[-1][0]


async def test_a_fight_needs_fighters_and_a_system(table):
    await table.gm("party start", name="Night Owls", system="tweak")
    await refused(table, table.gm("fight"), "There is nobody to fight.")
    await refused(table, table.gm("fight", foes="stash"), "“Stash” cannot be a character's name.")
    # Whoever imports a party that was never started becomes its GM.
    export = json.loads((await table.gm("gm export")).files["party.json"]) | {"party": {}}
    importer = table.ana.at(table.new_channel())
    await importer("gm import", file=("party.json", json.dumps(export).encode()))
    await refused(table, importer("fight", foes="Ogre"), "A fight needs the party's system.")


async def test_a_victory_fight(table):
    await arm(table)
    gm, ana = table.gm, table.ana
    await gm("gm condition add", who="Tobin", name="Cover", penalty=1)
    board = await board_of(gm, foes="Thug, Captain xyzzy")
    fight = latest(table, "fights")
    mira, tobin, thug = (latest(table, "characters", name=name) for name in ("Mira", "Tobin", "Thug"))
    await refused(table, use(gm, "fight_edge", fight, tobin, "Cover", True), "that is no edge")
    await refused(table, use(gm, "fight_edge", fight, mira, "Aim", False), "That edge has ended already.")
    await refused(table, use(ana, "fight_skill", fight, step(table), 0, choice="Dodge"), "rolled with /roll")
    await ana.choose(board, "Thug", faces=[1, 1, 18, 18, 18])
    await refused(table, use(ana, "fight_attack", fight, step(table), 0, choice=thug), "is still open")
    for each in (tobin, thug):
        await use(gm, "fight_hurt", fight, each, True, wounds="99")
    await refused(table, table.bo("contest", attack="melee", defender="Captain xyzzy"), "Tobin is down.")
    await use(gm, "fight_end", fight)
    await refused(table, gm("fight", foes="Thug"), "Thug is still down from before.")


async def test_the_end_of_a_fight(tweak):
    gm = tweak.gm
    await gm("gm npc", name="Thug", traits="climb 1; Weapons: Club 3d")
    await board_of(gm, foes="Ogre, Thug")
    fight, ogre = latest(tweak, "fights"), latest(tweak, "characters", name="Ogre")
    await refused(tweak, use(gm, "fight_pass", fight, step(tweak)), "It is nobody's turn.")
    await refused(
        tweak, use(gm, "blow_raise", fight, latest(tweak, "characters", name="Mira")), "Mira is not,"
    )
    await gm.press(await use(gm, "fight_end", fight), "Undo the ending")
    resumed = latest(tweak, "log", kind="void")
    await refused(tweak, use(gm, "fight_keep", fight, ogre), "That fight is not over.")
    await use(gm, "fight_target", fight, choice=8)
    await refused(tweak, use(gm, "undo_picked", choice=resumed), "That fight has gone on since.")
    _, club = (await use(gm, "fight_end", fight)).option("Club")
    await refused(tweak, use(gm, "fight_gm", fight), "That fight is over.")
    await use(gm, "fight_loot", fight, choice=club)
    await refused(tweak, use(gm, "fight_loot", fight, choice=club), "That has been offered already.")
    await use(gm, "fight_keep", fight, ogre)
    await refused(tweak, use(gm, "fight_keep", fight, ogre), "You have an NPC of that name already.")


async def test_a_blow_that_no_longer_hangs(tweak):
    gm, bo = tweak.gm, tweak.bo
    await gm("gm intervention", action="grant")
    board = await board_of(gm, foes="Ogre")
    await four_setbacks(tweak.ana, board)
    fight, mira = latest(tweak, "fights"), latest(tweak, "characters", name="Mira")
    await refused(tweak, use(gm, "blow_weigh", fight, mira, dice="2d6"), "The finishing blow is a tweak roll")
    card = await finishing_blow(gm, board, "Mira")
    await bo("intervene", plan="The rope holds")
    blow, plan = latest(tweak, "blows"), latest(tweak, "plans")

    async def it_cannot_fall_until_that_is_undone(words):
        await refused(tweak, use(gm, "blow_fall", blow), words)
        await refused(tweak, use(gm, "decide_plan", plan, True), "The blow did not land")
        await use(gm, "undo_picked", choice=latest(tweak, "log"))
        await tweak.catch_up()

    await step_in(bo, card, "Swim", [9, 9, 9, 10])
    await it_cannot_fall_until_that_is_undone("That blow has been stopped.")
    await gm.press(card, "GM: let it fall", faces=[2, 2, 2, 2, 10])
    await it_cannot_fall_until_that_is_undone("That blow has fallen.")
    await tweak.ana("sheet retire")
    await it_cannot_fall_until_that_is_undone("That blow was withdrawn, since Mira was out of the fight.")
    await use(gm, "fight_end", fight)
    await it_cannot_fall_until_that_is_undone("That fight is over.")


async def test_the_intervention_point(tweak):
    gm = tweak.gm
    await gm("gm peril", state="on")

    async def approve():
        await gm("gm intervention", action="grant")
        await gm.press(await tweak.bo("intervene", plan="We leap"), "Approve")
        return latest(tweak, "log", kind="intervention_spent")

    first, second = await approve(), await approve()
    await refused(tweak, use(gm, "undo_picked", choice=first), "granted, removed or spent since")
    await use(gm, "undo_picked", choice=second)
    await refused(tweak, use(gm, "undo_picked", choice=second), "That has been undone already.")
    await use(gm, "decide_plan", latest(tweak, "plans"), False)
    await refused(tweak, use(gm, "undo_picked", choice=latest(tweak, "log", kind="void")), "declined since")
    await gm("gm remove", who=gm, confirm=True)
    await refused(tweak, tweak.bo("intervene", plan="We hide"), "A GM has to approve a plan")
