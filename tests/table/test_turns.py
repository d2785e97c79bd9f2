"""All that a fighter, or a mob, can do with a turn."""

import re

import pytest

from tests.support.fights import MISS, arm, board_of
from tests.support.panel import fill
from tests.support.refusals import latest, refused, use
from tests.table.test_following_fights import Thumbs


@pytest.fixture
async def armed(table):
    await arm(table)
    return table


async def test_a_firefight_as_people_play_it_takes_one_command_and_at_most_85_taps(table, anywhere):
    gm, thumbs = table.gm, Thumbs(table)
    await gm("party start", name="Far Pilgrims", system="victory")
    players = {"Mira": table.ana, "Tobin": table.bo, "Ysolde": table.cy, "Pell": table.join("Di")}
    if table.channel.name == "thread":
        table.env.backend.add_thread_member(table.channel.id, players["Pell"].id)
    knacks = (
        "Rolls: Defence = dodge; Abilities: Burst = pistol -1 +3 dmg",
        "Rolls: Defence = dodge\nVitality 17/19",
        "Vitality 16/19",
        "faith 8, focus 5, Wyrd 3; Abilities: Mend = faith+focus spend 1 wyrd then heal 1+vp",
    )
    for (name, player), knack in zip(players.items(), knacks, strict=True):
        await player("sheet set", name=name, traits="dex 6, end 14, calm 3, focus 1, shoot 4, dodge 3")
        await player("sheet set", traits=f"Weapons: Pistol 4d; Armour: 2d; {knack}")
    await table.cy("bag add", item="Elixir (heal 3)")
    await gm(
        "gm npc",
        name="Thug",
        traits="dex 5, end 25, shoot 3, melee 3, dodge 1; Weapons: Club 3d, Revolver 3d",
    )
    daze = "Abilities: Daze = psi+focus against calm+focus then give Dazed -2 for 2 rounds"
    await gm(
        "gm npc",
        name="Witch",
        traits=f"dex 5, end 25, shoot 1, dodge 1, psi 9, focus 6; Weapons: Dart 2d; {daze}",
    )
    await gm("gm npc", name="Thug", traits="vitality 30")
    table.die.reseed()
    thumbs.private[gm] = await gm("fight", foes="4 Thug, Witch")

    async def do(player, *labels):
        await thumbs.use(player, labels[0])
        for label in labels[1:]:
            await thumbs.use(player, label, private=True)

    async def split():
        await do(gm, "More…", "Revolver")
        thumbs.taps += 2
        await gm.submit(await gm.press(thumbs.private[gm], "Split the attacks…"), shares="Mira: 2\nTobin: 1")

    turns = {
        (1, "Thug 1"): lambda: do(gm, "More…", "Take cover"),
        (1, "Mira"): lambda: do(table.ana, "More…", "Use…", "Burst", "Thug 4"),
        (2, "Tobin"): lambda: do(table.bo, "More…", "Full defence"),
        (2, "Thug 1"): split,
        (2, "Ysolde"): lambda: do(table.cy, "More…", "Use…", "Elixir", "Ysolde"),
        (2, "Pell"): lambda: do(players["Pell"], "More…", "Use…", "Mend", "Tobin"),
        (2, "Witch"): lambda: do(gm, "More…", "Use…", "Daze", "Mira"),
    }
    attacks = "SELECT count(*) FROM contests WHERE strike IS NOT NULL"
    while table.query(attacks)[0][0] < 23:
        round_, current = re.search(r"Round (\d+) · (.+)'s turn", thumbs.newest.text).groups()
        if special := turns.pop((int(round_), current), None):
            await special()
        else:
            await thumbs.use(players.get(current, gm), "Thug 1" if current in players else "Tobin")
        while asked := {"Roll them", "Defend"}.intersection(thumbs.newest.buttons):
            await thumbs.use(gm, min(asked))
        if (round_, current) == ("1", "Witch"):
            # The fourth thug falls, which is no part of the count.
            fight, thug = latest(table, "fights"), latest(table, "characters", name="Thug 4")
            await use(gm, "fight_hurt", fight, thug, True, wounds="30")
    await do(gm, "GM…", "End the fight")
    print(f"{table.query(attacks)[0][0]} attacks: 1 command, {thumbs.taps} taps")
    assert not turns and thumbs.taps <= 85
    told = (await gm("gm export")).files["chronicle.md"].decode()
    assert all(
        each in told for each in ("take cover", "defends fully", "uses Elixir", "Burst", "Mend", "Daze")
    )


async def test_stances_use_the_action_and_end_in_their_time(armed):
    gm, ana = armed.gm, armed.ana
    board = await board_of(gm, foes="Thug", who="Mira")
    (card,) = (await ana.press(await ana.press(board, "More…"), "Full defence")).in_public
    assert "Mira defends fully" in card and "Thug's turn" in card
    attack = await gm.press(card, "GM: attack Mira", faces=[2, MISS, MISS])
    await ana.press(attack, "Defend", faces=[2, 2])
    assert "Full defence helps by 4" in attack and "Full defence wears off Mira" in attack
    more = await ana.press(await ana.press(attack, "More…"), "All-out attack")
    (blow,) = (await ana.choose(more, "Thug", faces=[MISS] * 5)).in_public
    assert "needs 15" in blow and "All-out attack" in board
    await gm("gm void")
    assert "All-out attack" not in board and "Mira's turn" in board


async def test_a_second_action_keeps_its_penalty_and_its_range_however_it_is_made(armed):
    ana = armed.ana
    more = await ana.press(await board_of(armed.gm, foes="Thug", who="Mira"), "More…")
    await ana.choose(more, "3 actions")
    await ana.choose(more, "long range")
    (first,) = (await ana.choose(more, "Thug", faces=[MISS] * 5)).in_public
    second = await ana.press(first, "Attack Thug again · long range", faces=[MISS] * 5)
    third = await ana("contest", attack="sabre", defender="Thug", faces=[MISS] * 2)
    assert "needs 3" in first and "needs 3" in second and "needs 2" in third
    assert "Sabre" in await ana.press(third, "More…")


async def test_somebody_who_has_a_weapon_can_punch(armed):
    await armed.bo("sheet set", traits="fight 2")
    more = await armed.bo.press(await board_of(armed.gm, foes="Thug", who="Tobin"), "More…")
    await armed.bo.choose(more, "Bare hands")
    assert "Fight" in (await armed.bo.choose(more, "Thug", faces=[MISS] * 2)).in_public[0]


async def test_extra_damage_leaves_the_goal_alone(armed):
    ana = armed.ana
    assert "needs **8**" in await ana("roll", dice="sabre +2 dmg")
    await board_of(armed.gm, foes="Thug")
    hit = await ana("contest", attack="sabre +2 dmg", defender="Thug", faces=[8, MISS, MISS, *[2] * 7])
    assert "7 wounds" in hit
    assert "6d and VPs" in str((await ana("odds", dice="pistol +2 dmg", against="6+3")).parts)
    assert "Total" in await ana("roll", dice="1d8 +3 damage")


async def test_any_roll_in_a_tweak_fight_leads_on_in_three_taps(tweak):
    gm = tweak.gm
    board = await board_of(gm, foes="Ogre")
    setback = await tweak.ana.choose(board, "Climb", faces=[2, 2, 2, 2, 8])
    await gm.press(await gm.press(setback, "Consequence…"), "Disarmed")
    assert "Disarmed" in setback and "Disarmed" in board
    success = await tweak.bo.choose(setback, "Swim", faces=[9, 2, 2, 8])
    roll = latest(tweak, "log", kind="roll")
    await gm.choose(await gm.press(success, "Consequence…"), "Ogre", under="down")
    assert "The foes are down" in success
    fight, mira = latest(tweak, "fights"), latest(tweak, "characters", name="Mira")
    await refused(tweak, use(gm, "fight_stance", fight, 99, mira, "Cover", False), "edges come from rolls")
    await gm.press(success, "GM: end the fight")
    assert "Disarmed" not in await tweak.ana("sheet show")
    await refused(tweak, use(gm, "fight_step", roll, "Cover"), "fight is over")


async def test_a_split_that_cannot_be_made(armed):
    gm = armed.gm
    board = await board_of(gm, foes="2 Thug", who="Tobin")
    asked = await gm.press(await gm.press(board, "More…"), "Split the attacks…")
    assert asked.fields == {"shares": "Tobin: 2"}
    await refused(armed, gm.submit(asked, shares="Tobin: 3"), "the mob has 2")
    asked = await gm.press(await gm.press(board, "More…"), "Split the attacks…")
    await refused(armed, gm.submit(asked, shares="Tobin twice"), "a colon and a number")


async def test_a_rest_can_give_back_a_little(armed):
    await armed.ana("sheet set", traits="vitality -5")
    await fill(armed.gm, "Rest", amount="2")
    assert "6/9" in await armed.ana("sheet show")
