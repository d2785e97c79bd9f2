"""A fight is played from its newest card, against foes who need no sheets."""

import re

import pytest

from tests.support.fights import MISS, arm, board_of
from tests.support.panel import hand_over
from tests.support.scenario import running
from tests.support.table import Message

HIT = [2, MISS, MISS, MISS, MISS]


@pytest.fixture
async def armed(table):
    await arm(table)
    return table


def in_public(table):
    stored = table.env.backend.messages[table.channel.id]
    shown = (Message(table.env, table.channel.id, each) for each in stored)
    return [each for each in shown if not each.private and not each.live.content]


async def hurt(gm, card, name, wounds):
    panel = await gm.choose(await gm.press(card, "GM…"), name)
    await gm.submit(await gm.press(panel, "Hurt…"), wounds=str(wounds))


async def give(gm, card, name, edge):
    return await gm.press(await gm.choose(await gm.press(card, "GM…"), name), edge)


class Thumbs:
    """Counts taps, and presses only the newest public card or the presser's own newest private message."""

    def __init__(self, table):
        self.table, self.taps, self.private = table, 0, {}

    @property
    def newest(self):
        return in_public(self.table)[-1]

    async def use(self, player, label, *, private=False):
        card = self.private[player] if private else self.newest
        button = next((each for each in card.buttons if label in each), None)
        self.taps += 1 if button else 2
        answer = await (player.press(card, button) if button else player.choose(card, label))
        assert not answer.refused, answer
        for message in (each for each in answer.messages if each.private):
            self.private[player] = message


async def test_a_firefight_takes_at_most_fifty_taps_and_no_scrolling(table, anywhere):
    gm, thumbs = table.gm, Thumbs(table)
    await gm("party start", name="Far Pilgrims", system="victory")
    players = {"Mira": table.ana, "Tobin": table.bo, "Ysolde": table.cy, "Pell": table.join("Di")}
    if table.channel.name == "thread":
        table.env.backend.add_thread_member(table.channel.id, players["Pell"].id)
    for number, (name, player) in enumerate(players.items()):
        standing = "; Rolls: Defence = dodge" * (number < 2)
        await player(
            "sheet set",
            name=name,
            traits=f"dex 6, end 7, shoot 4, dodge 3; Weapons: Pistol 4d; Armour: 2d{standing}",
        )
    table.die.reseed()
    thumbs.private[gm] = await gm("fight", foes="Bandit, Lookout, Driver, Boss elite")
    for _ in range(3):
        await thumbs.use(gm, "Trained", private=True)
    for name, edge in (("Mira", "Cover"), ("Boss", "Aim")):
        await thumbs.use(gm, "GM…")
        await thumbs.use(gm, name, private=True)
        await thumbs.use(gm, edge, private=True)
    for attack in range(23):
        current = re.search(r"· (.+)'s turn", thumbs.newest.text)[1]
        standing = [name for name in players if name in str(thumbs.newest.parts[2:])]
        target = (
            standing[attack % len(standing)] if current not in players else "Attack" if attack else "Bandit"
        )
        await thumbs.use(players.get(current, gm), target)
        while asked := {"Roll them", "Defend"}.intersection(thumbs.newest.buttons):
            await thumbs.use(gm if "Roll them" in asked else players[target], min(asked))
    await thumbs.use(gm, "GM…")
    await thumbs.use(gm, "End the fight", private=True)
    print(f"23 attacks: 1 command, {thumbs.taps} taps")
    assert table.query("SELECT count(*) FROM contests") == [(23,)] and thumbs.taps <= 50
    assert "The fight is over" in thumbs.newest
    assert all(each.buttons in ([], ["Details"], ["My panel"]) for each in in_public(table))
    assert not re.search("trained|elite|moved", "".join(each.text for each in in_public(table)).lower())


async def test_the_controls_go_down_the_channel_and_the_board_comes_with_each_round(armed):
    gm, ana, bo = armed.gm, armed.ana, armed.bo
    first = await ana.choose(await board_of(gm, foes="Thug"), "Thug", faces=[MISS] * 5)
    assert first.text.endswith("Round 1 · Thug's turn") and "No defence" not in first and "Tobin" not in first
    assert (await bo.press(first, "GM: attack Mira")).refused
    second = await gm.press(first, "GM: attack Mira", faces=[MISS] * 3)
    assert "Thug misses Mira" in second and first.buttons == ["Details"]
    await armed.restart()
    await bo.press(second, "Pass")
    assert "▶ **Mira**" in second and "Round 2" in second and second.buttons[0] == "Attack Thug again"
    board = await bo.press(second, "Board")
    assert board.private and "*Thug* · unhurt" in board
    again = next(part["custom_id"] for part in second.parts if "again" in part.get("label", ""))
    await ana.press(second, "Attack Thug again", faces=[MISS] * 5)
    before = armed.contents()
    for player in (ana, gm):
        assert (await player.send_control(again, second)).refused
    assert armed.contents() == before and second.buttons == ["Details"]


async def test_a_wound_names_its_penalty_and_the_fallen_are_no_targets(armed):
    board = await board_of(armed.gm, foes="Thug, Captain xyzzy")
    card = await armed.gm("contest", attack="shoot", who="Thug", defender="Mira", faces=[2, 2, 2])
    await armed.ana.press(card, "No defence", faces=[2] * 6)
    assert "3/9 · wound penalty −4" in card and "goals −4" in board
    await hurt(armed.gm, card, "Thug", 9)
    assert "Thug" not in str((await armed.ana.press(card, "More…")).parts)


async def test_the_end_offers_loot_and_an_npc_and_can_be_undone(armed):
    gm = armed.gm
    board = await board_of(gm, foes="2 Goblin trained")
    await give(gm, board, "Mira", "Cover")
    card = await armed.ana.choose(board, "Goblin 1", faces=[MISS] * 5)
    for name in ("Goblin 1", "Goblin 2"):
        await hurt(gm, card, name, 20)
    assert "The foes are down" in card and (await armed.ana.press(card, "GM: end the fight")).refused
    before = (await gm.press(card, "Board")).text
    spoils = await gm.press(card, "GM: end the fight")
    assert "Blade ×2 · weapon 4d (Melee)" in spoils and "Cover" not in await armed.ana("sheet show")
    (loot,) = (await gm.choose(spoils, "Armour")).in_public
    assert "Armour ×2" in loot and "Blade" not in loot and "Armour" not in spoils
    (board,) = (await gm.press(spoils, "Undo the ending")).in_public
    assert board.text == before and "Cover" in board
    spoils = await gm.press(board, "GM: end the fight")
    await gm.press(spoils, "Keep Goblin as an NPC · trained")
    assert "Armour" not in spoils and "10/10" in await gm("sheet show", who="Goblin")
    await board_of(gm, foes="Goblin")
    assert "Another fight" in (await gm.press(spoils, "Undo the ending")).text


async def test_a_hit_that_is_voided_after_the_end_is_gone_when_the_fight_resumes(armed):
    board = await board_of(armed.gm, foes="1 Thug")
    await armed.ana.choose(board, "Thug", faces=[*HIT, MISS, *[2] * 5])
    spoils = await armed.gm.press(await armed.gm.press(board, "GM…"), "End the fight")
    await armed.gm("gm void", roll="1")
    assert "unhurt" in (await armed.gm.press(spoils, "Undo the ending")).in_public[0]


@pytest.mark.parametrize(
    ("typed", "answers", "told"),
    [
        ("3 Goblin rabble", [], "**Goblin 3** · 8/8 · rabble"),
        ("2 elite Guard, Thug", [], "**Guard 2** · 12/12 · elite"),
        ("Ogre (Trained) as Big shape", [], "**Big shape** · 10/10 · trained"),
        ("2 Goblin, rabble", [], "**Goblin 2** · 8/8 · rabble"),
        ("2 Goblin rable", ["Rabble"], "**Goblin 2** · 8/8 · rabble"),
        ("2 Thug, Thgu", ["Thug"], "**Thug 3** · 7/7"),
        ("Thgu", ["A new foe: Thgu", "Elite"], "**Thgu** · 12/12 · elite"),
        ("3 Captain", ["A new foe: Captain", "Rabble"], "**Captain 3** · 8/8"),
        ("Orc x3 trained", [], "**Orc 3** · 10/10 · trained"),
        ("2 Thgu rabble", ["Thug"], "**Thug 2** · 7/7"),
        ("Thug elite", ["A new foe: Thug"], "**Thug 1** · 12/12 · elite"),
        ("Priest", ["Trained"], "**Priest 1** · 10/10 · trained"),
    ],
)
async def test_foes_as_they_are_typed(armed, typed, answers, told):
    await armed.gm("prep add", kind="npc", title="Priest")
    before = armed.contents()
    answer = await armed.gm("fight", foes=typed)
    for label in answers:
        assert armed.contents() == before
        answer = await armed.gm.press(answer, label)
    assert told in answer and not re.search("rab+le|trained|elite", answer.in_public[0].text.lower())


async def test_a_mob_takes_one_line_and_one_card(armed):
    board = await board_of(armed.gm, foes="10 Rat rabble", who="Mira")
    assert board.text.splitlines()[2:] == ["*Rat 1–10* · unhurt"]
    await hurt(armed.gm, board, "Rat 5", 1)
    assert "*Rat 1–4* · unhurt\n*Rat 5* · hurt\n*Rat 6–10* · unhurt" in board
    card = await armed.ana.choose(board, "Rat 1", faces=[MISS] * 5)
    faces = [*[MISS] * 3, 2, MISS, MISS, 2, MISS, MISS, *[MISS] * 21]
    (card,) = (await armed.gm.press(card, "GM: all 10 attack Mira", faces=faces)).in_public
    assert "**On target:** Rat 2, Rat 3" in card and "Mira has to defend" in await armed.ana("table")
    await armed.ana.press(card, "Defend", faces=[2, 2, MISS, MISS, 2, 2, MISS, MISS])
    assert "10 foes attack Mira: 2 wounds" in card and "Rat 3 (2 wounds)" in card and "Round 2" in card
    assert "Rat 10 misses Mira" in await armed.bo.press(card, "Details")
    await armed.gm("gm void", roll="4")
    assert "**Undone:** Rat 3" in card and "9/9" in board and "7/9" not in card
    notice = await armed.gm("gm void")
    assert "Missed" not in card and "All 9 of the mob's attacks are undone" in notice
    assert "GM: all 10 attack Mira again" in notice.buttons


async def test_a_grade_is_never_published_nor_cut_from_a_tweak_name(armed):
    for typed in ("Orc elite archer", "Orc/elite", "3 Orc (elite, secretly cowards)"):
        assert "Players would see the grade" in await armed.gm("fight", foes=typed)
    await armed.gm("party start", name="Owls", system="tweak")
    assert "*Elite Guard*" in await board_of(armed.gm, foes="Elite Guard")


async def test_the_controls_stay_with_their_fighter_and_in_their_channel(armed):
    card = await armed.ana.choose(await board_of(armed.gm, foes="Thug"), "Thug", faces=[MISS] * 5)
    await armed.gm.press(card, "Pass")
    assert "for Tobin's turn" in (await armed.ana.press(card, "Attack Thug")).text
    await armed.ana.at(armed.new_thread())("roll", dice="1d6")
    assert "Attack Thug" in card.buttons
    assert "Attack Thug" in (await armed.gm("dice", dice="1d6")).buttons and card.buttons == ["Details"]


async def test_edges_help_their_own_side_and_are_told_in_words(armed):
    gm = armed.gm
    board = await board_of(gm, foes="Thug")
    for name, edge in (("Mira", "Aim"), ("Mira", "Cover"), ("Thug", "Cover")):
        await give(gm, board, name, edge)
    assert "Aim (helps the next attack by 2), Cover (helps defences by 2)" in board
    assert "needs **11**" in await armed.ana("roll", dice="shoot", faces=[MISS] * 5)
    card = await armed.ana.choose(board, "Thug", faces=[*HIT, 8])
    assert "needs 13 · Aim helps by 2" in card and "needs 8 · Cover helps by 2" in card and "Aim" not in board
    await gm("gm void")
    assert "Aim" in board
    await give(gm, board, "Mira", "End aim")
    assert "has an edge: Blessed (helps by 1)" in await gm(
        "gm condition add", who="Mira", name="Blessed", penalty=-1
    )
    assert "**9** for a VP · Blessed helps by 1" in await armed.ana("roll", dice="shoot", faces=[MISS] * 5)


async def test_an_edge_that_an_npc_came_with_stays_secret(armed):
    await armed.gm("gm condition add", who="Thug", name="xyzzy charm", penalty=-1)
    card = await armed.ana.choose(await board_of(armed.gm, foes="Thug"), "Thug", faces=[*HIT, 2])
    assert "needs 7" in card and "xyzzy" not in card


@pytest.mark.parametrize(("answer", "thug_stays"), [("Add them to it", True), ("End it first", False)])
async def test_a_scene_asks_before_it_joins_a_running_fight(armed, answer, thug_stays):
    await board_of(armed.gm, foes="Thug")
    scene = await running(armed, "## Pit\n- Foes: 2 Rat")
    assert not (await armed.gm.press(scene, "Fight: 2 Rat")).in_public
    asked = (await armed.gm.press(scene, answer)).messages[-1]
    (board,) = (await armed.gm.press(asked, "Rabble")).in_public
    assert "Rat 2" in board and ("Thug" in board) == thug_stays


async def test_a_beast_bites_with_its_own_skill(armed):
    read = await armed.gm("gm npc", name="Wolf", traits="dex 5, end 3, fight 6; Weapons: Bite 3d")
    assert "Bite would be unskilled" in read
    assert "unskilled" not in await armed.gm("gm npc", name="Wolf", traits="bite 4")
    board = await board_of(armed.gm, foes="Wolf", who="Tobin")
    card = await armed.gm.choose(board, "Tobin", under="GM", faces=[MISS] * 4)
    assert "Bite: " in card and "needs 9" in card


async def test_a_retired_npcs_real_name_is_not_improvised_onto_the_board(armed):
    gm = armed.gm
    board = await board_of(gm, foes="Thug as Masked man")
    await gm("sheet retire", who="Thug")
    assert (await gm("fight", foes="Thug rabble")).refused
    await gm.press(await gm.press(board, "GM…"), "End the fight")
    refused = await gm("fight", foes="Thug rabble")
    assert refused.refused and "Thug as Masked man" in refused and not refused.in_public
    assert "Thug" not in await board_of(gm, foes="Thug as Masked man rabble")


async def test_a_waiting_attack_names_the_player_who_was_handed_its_defender(armed):
    attack = await armed.gm("contest", attack="shoot", who="Thug", defender="Mira", faces=[2, MISS, MISS])
    await hand_over(armed.gm, "Mira", armed.cy)
    assert armed.cy.mention in attack.in_public[0] and armed.ana.mention not in attack.in_public[0]


async def test_an_ending_is_not_redone_over_what_a_foe_was_given_since(armed):
    gm = armed.gm
    await armed.ana("bag add", item="rope")
    over = await gm.press(await gm.press(await board_of(gm, foes="2 Thug"), "GM…"), "End the fight")
    await gm.press(over.messages[0], "Undo the ending")
    await gm("bag give", item="rope", who="Thug 1", from_="Mira")
    assert "given something since" in await gm.choose(await gm("gm undo"), "ended the fight")
    assert "rope" in await gm("bag show", who="Thug 1")
