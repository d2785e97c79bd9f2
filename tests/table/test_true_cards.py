"""A message always agrees with what is stored."""

import sqlite3

import pytest

from bot.store.party_store import PartyStore
from core.records.archive import TABLES
from tests.support.clock import move_clock


@pytest.mark.parametrize("restarted", [False, True])
async def test_a_voided_roll_is_struck_out_and_comes_back(tweak, restarted):
    card = await tweak.ana("roll", dice="climb", faces=[9, 1, 1, 1, 5])
    first = card.text
    if restarted:
        await tweak.restart()
    notice = await tweak.gm("gm void")
    assert card.text.startswith("## ~~Mira · Climb · Success~~ Undone") and not card.buttons
    await tweak.gm.choose(await tweak.gm("gm undo"), "undid roll no. 1")
    assert card.text == first and card.buttons == ["Again"] and notice.text.endswith("~~ undone")


async def test_a_card_that_cannot_be_edited_corrects_itself_at_the_next_press(tweak):
    card = await tweak.ana("roll", dice="climb", faces=[9, 1, 1, 1, 5])
    tweak.env.inject_error("PATCH", "/channels/*", status=403, code=50001)
    await tweak.gm("gm void")
    assert card.buttons == ["Again"]
    answer = await tweak.ana.press(card, "Again")
    assert "was undone" in answer.messages[1] and "Undone" in card and not card.buttons


async def test_voiding_an_attack_voids_its_defence_and_damage(victory):
    card = await victory.ana("contest", attack="6+2", defender="Tobin", defence="6+1", faces=[2, 3])
    await victory.bo.press(card, "Defend", faces=[18])
    await victory.ana.submit(await victory.ana.press(card, "Damage…"), weapon="1")
    assert "Rolls 2 and 3 fell with it" in await victory.gm("gm void", roll="1")
    assert (
        card.text.startswith("## ~~Mira attacks Tobin~~ Undone") and "wound" not in card and not card.buttons
    )
    log = await victory.cy("party log")
    assert log.text.count("~~ undone") == 3 and "Mira against Tobin" in log
    assert "no public rolls" in await victory.cy("party stats")


async def test_a_voided_answer_to_a_check_is_struck_out(tweak):
    call = await tweak.gm("gm call", check="climb")
    await tweak.ana.press(call, "Roll", faces=[9, 1, 1, 1, 5])
    await tweak.gm("gm void")
    assert "~~Mira: Success~~" in call and "Yet to roll: Mira" in call


async def test_a_lapsed_plan_loses_its_buttons(tweak):
    await tweak.gm("gm intervention", action="grant")
    first, second = [await tweak.ana("intervene", plan=plan) for plan in ("Jump", "Swim")]
    await tweak.gm.press(first, "Approve")
    assert "Intervention lapsed" in second and not second.buttons
    assert "Ana proposed an intervention: Swim" in await tweak.bo("party log")


async def test_a_revealed_roll_no_longer_says_hidden(tweak):
    hidden = (await tweak.gm("gm roll", dice="2d6")).messages[0]
    await tweak.gm.press(hidden, "Reveal")
    assert "hidden" not in hidden and "roll no. 1" in hidden and not hidden.buttons


@pytest.mark.parametrize("state", ["on", "once"])
async def test_an_open_check_loses_its_peril_when_that_ends(tweak, state):
    await tweak.gm("gm peril", state=state)
    call = await tweak.gm("gm call", check="climb")
    await tweak.ana.press(call, "Roll")
    await tweak.gm("gm peril", state="off")
    assert "☠️" not in call and call.text.count("in Dire Peril") == 1
    await tweak.bo.press(call, "Roll")
    assert call.text.count("in Dire Peril") == 1


async def test_a_practice_roll_is_in_no_peril(tweak):
    await tweak.gm("gm rules", setting="peril_safety", value="on")
    await tweak.gm("gm peril", state="on")
    card = await tweak.ana("roll", dice="1d10 practice", faces=[1, 1])
    assert "Critical failure" in card and "PERIL" not in card and "Death" not in card


async def test_waiting_ones_count_the_botches(victory):
    assert "So far 1 VP, with 1 botch." in await victory.ana("roll", dice="shoot", faces=[1, 1, 20, 15, 15])
    assert "So far a fumble, with 3 botches." in await victory.ana(
        "roll", dice="shoot", faces=[1, 1, 19, 19, 19]
    )


async def test_the_chooser_throws_nothing_at_a_target_that_it_did_not_show(tweak):
    await tweak.gm("gm bonus", who="Mira", points=3)
    chooser = await tweak.ana.press(await tweak.gm("gm call", check="climb vs 10"), "Adjust…")
    await tweak.gm("gm condition add", who="Mira", name="Cut", penalty=2)
    await tweak.ana.press(chooser, "Roll")
    assert "has changed" in chooser and "It takes 0 dice · 2 points more" in chooser
    assert "Failure" in await tweak.ana.press(chooser, "Roll", faces=[9, 9, 9, 9, 5])


@pytest.mark.parametrize("attacker", ["ana", "gm"])
async def test_defending_does_not_publish_an_npcs_whole_name(victory, attacker):
    await victory.gm("gm npc", name="Vex the Traitor", traits="dex 5, dodge 1")
    card = await getattr(victory, attacker)(
        "contest", attack="6+1", defender="Vex", faces=[18, 2][: 1 + (attacker == "gm")]
    )
    if attacker == "ana":
        await victory.gm.press(card, "Defend", faces=[2])
    assert card.text.startswith("## Vex wins")
    assert "Traitor" not in card.text + (await victory.bo("party log")).text


async def test_the_log_tells_of_checks_effects_the_stash_and_shares(tweak):
    await tweak.gm("gm call", check="climb vs 8", stakes="qwerty")
    ones = await tweak.bo("roll", dice="2d20 gn 9", faces=[1, 1])
    await tweak.bo.submit(await tweak.bo.press(ones, "Special effect…"), effect="Sparks")
    await tweak.gm.choose(ones, "2 of")
    await tweak.ana("bag add", item="Rope", who="stash")
    await tweak.bo("bag drop", item="Rope", who="stash")
    await tweak.gm("gm rules", setting="bank", value="shared")
    await tweak.gm("gm bonus", who="Tobin", dice=1)
    await tweak.ana("roll", dice="jump spend 1d")
    log = await tweak.cy("party log")
    for told in (
        "Gil called a check: Climb · Target 8",
        "special effect: Sparks",
        "Bo drops Rope from the stash",
        "(of which Tobin's 1 die · 0 points)",
    ):
        assert told in log
    assert "qwerty" not in log


async def test_a_recap_posted_again_is_of_that_evening(tweak):
    await tweak.gm("gm bonus", who="Mira", dice=2)
    await tweak.gm("gm session start")
    await tweak.gm("gm peril", state="on", reason="the flood")
    await tweak.ana("dice", dice="2d6")
    recap = await tweak.gm("gm session end")
    assert recap.text.splitlines()[1:-1] == ["☠️ Dire Peril · the flood"]
    await tweak.gm("gm peril", state="off")
    await tweak.gm("gm bonus", who="Mira", dice=-1, points=5)
    await tweak.gm("gm intervention", action="grant")
    await tweak.gm("gm rules", setting="bank", value="shared")
    await tweak.ana("sheet rename", name="Mirabel")
    await tweak.bo("sheet retire")
    await tweak.cy("sheet set", traits="climb 1")
    assert (await tweak.gm("gm session end")).text == recap.text
    assert "Secret: `" in await tweak.cy.press(recap, "Check the dice")


async def test_a_new_character_is_no_second_try_at_a_check(tweak):
    call = await tweak.gm("gm call", check="3d10")
    await tweak.ana.press(call, "Roll")
    await tweak.ana("sheet retire")
    assert "Mira has rolled for this check already" in await tweak.ana.press(call, "Roll")


async def test_a_clock_set_back_breaks_neither_peril_nor_ids_nor_a_sessions_length(tweak, monkeypatch):
    await tweak.gm("gm rules", setting="peril_safety", value="on")
    await tweak.gm("gm session start")
    move_clock(monkeypatch, 600)
    gone = await tweak.gm("prep add", kind="note", title="First")
    tweak.query("DELETE FROM notes")
    await tweak.gm("gm peril", state="once")
    await tweak.gm("gm roll", dice="3")
    move_clock(monkeypatch, -86_400)
    await tweak.ana("dice", dice="d6")
    assert "can still kill" in await tweak.ana("party status")
    await tweak.gm("prep add", kind="note", title="Second")
    assert "gone" in await tweak.gm.press(gone, "Edit…")
    move_clock(monkeypatch, 1860)
    assert "0 h 41 min" in await tweak.gm("gm session end")


async def test_every_table_of_a_party_is_in_the_one_list(table):
    columns = table.query(
        "SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE c.name = 'party_id'"
    )
    store = PartyStore(sqlite3.connect(":memory:"), 0)
    assert {each.table for each in store.tables.values()} == {name for (name,) in columns} - {
        "imports",
        "counts",
        "counted_moves",
    }
    assert store.exported.keys() == set(TABLES)
