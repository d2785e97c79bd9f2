"""Victory fights, from the board."""

import json
import re

import pytest

from tests.support.fights import MISS, arm, board_of
from tests.support.terminal import direperil

FOES = "2 Thug, Captain xyzzy as Masked woman"
# Mira's five dice: two VPs, which one missing die of Dodge leaves alone.
SHOT = [2, 3, MISS, MISS, MISS, MISS]


@pytest.fixture
async def armed(table):
    await arm(table)
    return table


@pytest.fixture
async def board(armed):
    return await board_of(armed.gm, foes=FOES)


async def panel_of(table, board, name):
    return await table.gm.choose(await table.gm.press(board, "GM…"), name)


async def test_the_board_orders_them_and_keeps_foes_secret(board):
    assert board.text.splitlines() == [
        "## Round 1 · Mira's turn",
        "▶ **Mira** · ▰▰▰▰▰▰▰▰▰ 9/9",
        "*Masked woman* · unhurt",
        "*Thug 1* · unhurt",
        "*Thug 2* · unhurt",
        "**Tobin** · ▰▰▰▰▰▰▰▰▰▰ 10/10",
    ]


async def test_one_choice_settles_an_attack_and_voiding_takes_it_all_back(armed, board):
    before = board.text
    card = await armed.ana.choose(board, "Masked", faces=[*SHOT, 2, 2, 2, 2, 2, 14])
    assert "Mira hits Masked woman: no wounds" in card and "the shield stopped 5" in card
    assert "Masked woman's turn" in board
    assert "shield 1" in await armed.gm.press(board, "GM…")
    assert "xyzzy" not in (await armed.bo.press(card, "Details")).text + (await armed.bo("party log")).text
    await armed.gm("gm void", roll="1")
    assert board.text == before and "Undone" in card
    assert "shield 2" in await armed.gm.press(board, "GM…")


async def test_copies_have_their_own_wounds_and_the_turn_passes_the_fallen(armed, board):
    card = await armed.ana("contest", attack="pistol", defender="thug 2", faces=[*SHOT, 2, 2, 2, 2, 14, 14])
    assert "4 wounds" in card and "Thug 2 is badly hurt." in card and "*Thug 1* · unhurt" in board
    panel = await panel_of(armed, board, "Thug 1")
    await armed.gm.submit(await armed.gm.press(panel, "Hurt…"), wounds="20")
    await armed.gm.press(board, "Pass")
    assert "Thug 2's turn" in board and "*Thug 1* · down" in board
    await armed.gm.submit(await armed.gm.press(panel, "Heal…"), wounds="7")
    assert "Thug 1's turn" in board


async def test_a_player_defends_with_a_tap_and_then_is_not_asked(armed, board):
    await armed.ana.press(board, "Pass")
    card = await armed.gm.choose(board, "Tobin", under="GM", faces=[2, MISS, MISS, MISS])
    assert "Masked woman's turn" in board
    await armed.bo.press(card, "Always defend so", faces=[MISS, MISS, 2, 2, 2, 14, 14, 2, 14])
    assert "2 wounds" in card and " 8/10" in card and " 8/10" in board
    both = await armed.gm.choose(board, "All 2 attack Tobin", faces=[MISS] * 6)
    assert "**Missed:** Thug 1, Thug 2" in both
    assert "Tobin's turn" in board


async def test_a_second_press_or_an_old_board_does_nothing(armed, board):
    attack, target = board.option("Thug 1")
    passing = next(part["custom_id"] for part in board.parts if part.get("label") == "Pass")
    await armed.ana.choose(board, "Thug 1", faces=[MISS] * 5)
    before = armed.contents()
    for player in (armed.ana, armed.gm):
        assert (await player.send_control(attack, board, choice=target)).refused
        assert (await player.send_control(passing, board)).refused
    assert armed.contents() == before


async def test_one_step_further_are_weapon_range_actions_and_a_modifier(armed, board):
    ana = armed.ana
    panel = await ana.press(board, "More…")
    for choice in ("Sabre", "long", "2 actions"):
        await ana.choose(panel, choice)
    await ana.submit(await ana.press(panel, "Modifier…"), choice="+1 flank")
    (card,) = (await ana.choose(panel, "Thug 1", faces=[MISS] * 2)).in_public
    details = await ana.press(card, "Details")
    assert "Sabre" in card and "goal 3" in details and "flank" in details
    assert "Mira's turn (action 2 of 2)" in board


async def test_a_name_off_the_board_waits_for_the_gm(armed, board):
    await armed.gm("gm npc", name="Lurker", traits="dex 5, end 2, dodge 1")
    known, unknown = [
        await armed.ana("contest", attack="pistol", defender=name, faces=SHOT[:5])
        for name in ("Lurker", "Nobody")
    ]
    assert known.buttons == unknown.buttons[:3] == ["Defend", "Other…", "No defence"]
    assert "several" in await armed.ana("contest", attack="pistol", defender="Thug")


async def test_charm_and_dodging_deal_no_damage(armed):
    charm = await armed.ana("contest", attack="extrovert 6 charm 1", defender="Tobin", faces=[2])
    assert "Mira against Tobin" in charm
    await armed.bo.press(charm, "No defence")
    dodged = await armed.ana("contest", attack="6+1", defender="Tobin", faces=[MISS])
    await armed.bo.press(dodged, "Defend", faces=[2, 2])
    assert "Mira wins" in charm and "Tobin wins" in dodged and charm.buttons == dodged.buttons == ["Details"]


async def test_the_board_moves_down_and_survives_a_restart(armed, board):
    await armed.restart()
    lower = await board_of(armed.bo)
    assert board.live.id not in armed.env.backend.messages[armed.channel.id]
    await armed.ana.press(lower, "Pass")
    assert "Masked woman's turn" in lower
    assert "Thug 3" in await board_of(armed.gm, foes="Thug")


async def test_an_unknown_foe_starts_nothing(armed):
    before = armed.contents()
    answer = await armed.gm("fight", foes="2 Thug, Thgu")
    assert "Thug" in answer.buttons and armed.contents() == before


async def test_forty_fighters_with_the_longest_names_fit(armed):
    name = "*_" * 19 + "W"
    await armed.gm("gm npc", name=name, traits="dex 9, end 3, shoot 9, dodge 1")
    board = await board_of(armed.gm, foes=f"38 {name}")
    for number in range(2, 39, 3):
        await armed.gm("gm condition add", who=f"{name[:36]} {number}", name="W" * 40)
    assert len(board.text.splitlines()) == 41
    await armed.gm.press(await panel_of(armed, board, "Tobin"), "Act for…")
    assert "40 fighters" in await armed.gm("fight", foes="Thug")


async def test_a_fight_is_exported_imported_and_forgotten(armed, board):
    await armed.ana.choose(board, "Thug 1", faces=[*SHOT, 2, 2, 2, 2, 14, 14])
    export = (await armed.gm("gm export")).files["party.json"]
    gm = armed.gm.at(armed.new_channel())
    await gm("party start", name="Copy", system="tweak")
    await gm.press(await gm("gm import", file=("party.json", export)), "Replace")
    assert (await board_of(gm)).text == board.text
    broken = json.loads(export)
    broken["fights"].append(broken["fights"][0] | {"id": 5})
    assert "two fights" in await gm("gm import", file=("party.json", json.dumps(broken).encode()))
    await armed.gm.press(await armed.gm.press(board, "GM…"), "End the fight")
    await armed.ana.press(await armed.ana("party forget-me"), "Forget me")
    assert b"Mira" not in (await armed.gm("gm export")).files["party.json"]


async def test_only_a_gm_gets_odds_from_a_foes_sheet(armed, board):
    read = await armed.gm("odds", dice="pistol", who="Mira", against="Thug 2")
    supposed = await armed.ana("odds", dice="shoot", against="5+1, vitality 7")
    figures = [
        re.findall(r"(?:Wounds|Expected wounds|Puts them down): .*", each.text) for each in (read, supposed)
    ]
    assert figures[0] == figures[1] and len(figures[0]) == 3
    assert not read.buttons and supposed.buttons == ["Share"]
    assert (await armed.ana("odds", dice="pistol", against="Thug 2")).refused
    assert "shield 5/10 · armour 2d" in await armed.ana(
        "odds", dice="pistol", against="5+1, armour 2d, shield 5/10"
    )


async def test_a_check_against_one_roll(armed):
    (card,) = (await armed.gm("gm call", check="dodge", against="Thug: dodge", faces=[2])).in_public
    await armed.ana.press(card, "Roll", faces=[2, 3])
    await armed.bo.press(card, "Roll", faces=[MISS, MISS])
    assert "Mira: Wins with 1 VP" in card and "Tobin: Loses" in card
    await armed.gm("gm void", roll="1")
    assert "opposing roll was undone" in card


async def test_a_sustained_check_adds_up_and_a_fumble_empties_it(armed):
    card = await armed.gm("gm call", check="dodge", total=3)
    await armed.ana.press(card, "Roll", faces=[2, 3])
    assert "2 of 3 VPs" in card and (await armed.ana.press(card, "Roll")).refused
    await armed.bo.press(card, "Roll", faces=[19, 19])
    assert "0 of 3 VPs" in card
    await armed.bo.press(card, "Roll", faces=[2, MISS])
    await armed.ana.press(card, "Roll", faces=[2, 3])
    assert "3 of 3 VPs: done!" in card and not card.buttons


async def test_a_foe_answers_to_its_board_name_and_rolls_under_it(armed):
    await armed.gm("gm condition add", who="Captain xyzzy", name="Cursed xyzzy")
    board = await board_of(armed.gm, foes=FOES)
    await armed.gm("gm condition add", who="Masked woman", name="Blinded")
    await armed.gm("sheet rename", who="Thug 1", name="Scarface")
    assert "*Masked woman* · unhurt · Blinded" in board and "Scarface" in board
    answer = await armed.gm("gm roll", dice="melee", who="Captain xyzzy", mode="open", faces=[MISS] * 4)
    (roll,) = answer.in_public
    assert "Masked woman" in roll and "Dex 6" not in roll.text
    assert "xyzzy" not in roll.text + board.text + (await armed.bo("party log")).text


async def test_no_name_goes_on_the_board_by_mistake(armed):
    for options in ({"foes": "Thug", "who": "Mira, Captain"}, {"foes": "Thug as Mira"}, {"foes": ","}):
        assert (await armed.gm("fight", **options)).refused


async def test_a_bare_void_takes_the_whole_attack_and_gives_a_rounds_last_turn_back(armed):
    board = await board_of(armed.gm, foes="Thug", who="Mira")
    await armed.ana.press(board, "Pass")
    before = board.text
    card = await armed.gm.choose(board, "Mira", under="GM", faces=[2, MISS, MISS])
    await armed.ana.press(card, "No defence", faces=[2, 2, 2, 2])
    assert "Round 2" in board and " 5/9" in board
    await armed.gm("gm void")
    assert board.text == before


async def test_a_second_attack_is_marked_and_a_newcomer_waits(armed):
    board = await board_of(armed.gm, foes="Thug")
    first, second = [await armed.ana.choose(board, "Thug", faces=[MISS] * 5) for _ in range(2)]
    assert "had acted" in second and "had acted" not in first
    assert "Thug's turn" in await board_of(armed.gm, foes="Captain xyzzy")


async def test_an_open_attack_lapses_with_the_fight(armed, board):
    card = await armed.gm("contest", attack="shoot", who="Thug 1", defender="Mira", faces=[2, 3, 4])
    defend = next(part["custom_id"] for part in card.parts if part.get("label") == "No defence")
    await armed.gm.press(await armed.gm.press(board, "GM…"), "End the fight")
    assert "fight ended" in card and not card.buttons
    assert "fight is over" in await armed.ana.send_control(defend, card)


async def test_a_sealed_fight_verifies(armed, tmp_path):
    await armed.gm("gm rules", setting="double_ones", value="roll")
    await armed.gm("gm session start")
    board = await board_of(armed.gm, foes=FOES)
    while "shield 2" in await armed.gm.press(board, "GM…") and "down" not in board:
        await armed.ana("contest", attack="pistol +20d", defender="Masked woman")
    file = (await armed.gm("gm session end")).files["session-1.json"]
    (tmp_path / "session.json").write_bytes(file)
    assert b"xyzzy" not in file and direperil("verify", tmp_path / "session.json").exit_code == 0


@pytest.mark.parametrize(
    ("against", "read"),
    [
        ("7+6 armour 3", "armour 3d"),
        ("7+6, end 4", "Vitality 9"),
        ("7+6, Armor: 3d, Vitality 4/9", "armour 3d · Vitality 4"),
        ("7+6, vitality 9, luck 3", "cannot read"),
        ("7+6, shield 5", "cannot read"),
        ("armour 3d", "defence comes first"),
    ],
)
async def test_a_supposed_defender_is_read_whole_or_refused(armed, against, read):
    assert read in await armed.ana("odds", dice="pistol", against=against)
