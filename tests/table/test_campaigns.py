"""Experience, rest, money and remembering, each against undo, export and forgetting."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from core import combat, growth
from core.games import GAMES
from core.records.archive import Archive
from tests.support.fights import MISS, arm, board_of
from tests.support.panel import fill, hand_over, member, opened, ready_made
from tests.support.table import open_table
from tests.table.test_released_formats import FIXTURES


@pytest.fixture
async def armed(table):
    await arm(table)
    return table


async def undone(gm, words):
    return await gm.choose(await gm("gm undo"), words)


async def exported(gm):
    return (await gm("gm export")).files["party.json"]


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
async def test_each_ready_made_character_is_on_budget_and_can_roll(table, game):
    await table.gm("party start", name="Owls", system=game.name)
    assert len(game.ready_made) == 6
    for each in game.ready_made:
        player = table.join(each.title)
        panel = await ready_made(player, each.title, f"The {each.title}")
        assert (await player.press(panel, panel.buttons[0])).in_public
        assert "Purse" in await opened(player, "Bag")
    for character in Archive.read(await exported(table.gm)).characters:
        *spent, highest = growth.points_over(character.sheet, game)
        assert not any(spent) and highest <= 0 and len(character.sheet.notes) == 1, character
        assert not list(combat.weapon_warnings(character.sheet))
    assert "for your GM to judge" in await player("sheet set", traits="ride 4")


async def test_a_pasted_sheets_cash_and_equipment_go_into_the_bag_once(armed):
    read = await armed.ana("sheet set", traits="XP: 12\nCash: 1,250 firebirds\nEquipment: rope, 3 torches")
    assert "For the bag" in read and "Experience: 12" in await armed.ana("sheet show")
    (packed,) = (await armed.ana.press(read, "Put belongings in the bag")).in_public
    assert (await armed.ana.press(read, "Put belongings in the bag")).refused
    bag = await armed.ana("bag show")
    assert "1,250 firebirds" in bag and "torches ×3" in bag
    await armed.ana.press(packed, "Undo")
    assert "Empty" in await armed.ana("bag show") and "Cash: 1250" in await armed.ana("sheet show")


async def test_a_sheet_that_is_pasted_again_doubles_nothing(armed):
    for text in ("Gold: 7", "Silver: 3", "XP 12\nGold: 9\nEquipment: rope"):
        read = await armed.ana("sheet set", traits=text)
    await armed.ana.press(read, "Put belongings in the bag")
    read = await armed.ana("sheet set", traits="XP 2\nGold: 9\nEquipment: rope, lamp")
    assert "12 → 2" in read
    await armed.ana.press(await armed.ana.press(read, "Put belongings in the bag"), "Only what is new")
    bag = await armed.ana("bag show")
    assert "3 silver · 9 gold" in bag and "**rope**" in bag and "lamp" in bag


async def test_an_outlines_character_is_offered_once_without_the_gms_words(armed):
    outline = "## Character: Wen\nStr 5, XP: 4\nGold: 12\n\nEquipment:\n- pole\n\nShe is the traitor, xyzzy."
    answer = await armed.gm("prep import", file=("prep.md", outline.encode()))
    assert "Wen" not in await opened(armed.cy, "Make a character")
    await armed.gm.press(answer, "Offer 1 character")
    await ready_made(armed.cy, "Wen", "Wenna")
    seen = "".join([(await opened(armed.cy, place)).text for place in ("Sheet", "Bag")])
    assert all(each in seen for each in ("Experience: 4", "12 gold", "pole")) and "xyzzy" not in seen
    assert "Wen" not in await opened(armed.join("Di"), "Make a character")


async def test_a_stored_trait_called_xp_stays_until_its_line_is_written_again(armed):
    armed.query(
        """UPDATE characters SET sheet = '{"traits":[{"name":"XP","value":3}]}' WHERE name = 'Mira'"""
    )
    form = await armed.ana("sheet set")
    await armed.ana.submit(form, traits=form.fields["traits"] + "\ndex 5")
    assert "XP" in await armed.ana("roll", dice="dex+xp")
    await armed.ana("sheet set", traits="XP: 3")
    sheet = await armed.ana("sheet show")
    assert "Experience: 3" in sheet and "XP" not in sheet


async def test_improving_costs_what_it_showed_and_can_be_undone(armed):
    gm, ana = armed.gm, armed.ana
    assert "Improve" not in (await ana("table")).buttons
    assert "Mira, Tobin each gain 18 experience" in await gm("gm bonus", who="everyone", experience=18)
    stale, card = await opened(ana, "Improve"), await opened(ana, "Improve")
    assert "**Shoot 5 → 6** costs 10\n-# 6d20, needs 12 (9 for a VP) · success" in card
    assert card.option("Dex 6 → 7 · costs 18 · Shoot: 5d20, needs 12")
    (bought,) = (await ana.choose(card, "Shoot 5")).in_public
    before = armed.contents()
    assert "nothing was spent" in await ana.choose(stale, "Melee") and armed.contents() == before
    assert "has 8 experience" in card and "Shoot" not in card
    assert "already" in await ana.submit(await ana.press(card, "A new skill, for 2…"), name="dodge")
    await ana.submit(await ana.press(card, "A new skill, for 2…"), name="ride")
    assert "has spent some" in await undone(gm, "gain 18")
    await ana.press(bought, "Undo")
    sheet = await ana("sheet show")
    assert "Shoot **5**" in sheet and "Ride **1**" in sheet and "Experience: 16" in sheet
    assert "limit" in await gm("gm bonus", who="Mira", experience=9999)
    await gm("gm rules", setting="skill_cost", value="1")
    await ana("sheet set", traits="melee 10")
    card = await opened(ana, "Improve")
    assert "**Shoot 5 → 6** costs 5" in card and "Melee" not in card


async def test_a_rite_costs_wyrd_whatever_comes_of_it(armed):
    await armed.ana("sheet set", traits="faith 6, focus 1, Wyrd 3 Rolls: Pray = faith+focus spend 2 wyrd")
    assert "Spent 2 Wyrd, and has 1 left" in await armed.ana("roll", dice="pray", faces=[MISS])
    assert "only 1 is left" in await armed.ana("roll", dice="pray")
    assert "none on the sheet" in await armed.bo("roll", dice="melee spend a wyrd")
    assert not (await armed.ana("roll", dice="pray", private=True)).refused
    await armed.gm("gm void")
    assert "Wyrd 3/3" in await armed.ana("table")
    await armed.gm("party start", name="Owls", system="tweak")
    for dice in ("4d10 spend 1 wyrd", "5d20 gn 11 spend 1 wyrd"):
        assert (await armed.ana("roll", dice=dice)).refused


async def test_one_rest_restores_everybody_and_one_undo_takes_it_back(armed):
    gm = armed.gm
    await armed.ana("sheet set", traits="Wyrd 1/4, Shield: 1/1, 2 hits")
    card = await gm("contest", attack="shoot", who="Thug", defender="Mira", faces=[2, MISS, MISS])
    await armed.ana.press(card, "No defence", faces=[2] * 4)
    await gm.submit(await gm.press(await member(gm, "Tobin"), "Hurt…"), wounds="3")
    await gm("gm condition add", who="Tobin", name="Lame")
    before = (await opened(gm, "Party")).text
    assert "**Mira** · Vitality 6/9 · Wyrd 1/4 · shield 1/2\n**Tobin** · Vitality 7/10 · Lame" in before
    (rest,) = (await fill(gm, "Rest")).in_public
    assert "Vitality 9/9 · Wyrd 4/4 · shield 2" in rest and "Lame" in await opened(gm, "Party")
    assert (await fill(gm, "Rest")).refused
    await gm.press(rest, "Undo")
    assert (await opened(gm, "Party")).text == before


async def test_one_who_is_away_is_left_out_until_they_roll(armed):
    gm = armed.gm
    await gm("gm rules", setting="pings", value="always")
    await gm.press(await member(gm, "Tobin"), "Is away")
    check = await gm("gm call", check="dodge")
    assert "Tobin" not in check and check.pinged == {armed.ana.id}
    assert "Tobin" not in await board_of(gm, foes="Thug")
    assert not (await gm("contest", attack="shoot", who="Thug", defender="Tobin", faces=[2, 3, 4])).pinged
    await armed.bo("roll", dice="melee", faces=[MISS, MISS])
    assert "Tobin" in check and "away" not in await opened(gm, "Party")


async def test_the_dead_cannot_act_and_leave_their_things_to_the_stash(armed):
    await armed.ana("bag add", item="Rope, 5 gold")
    panel = await armed.ana("table")
    await armed.gm.press(await armed.gm.press(await member(armed.gm, "Mira"), "Is dead…"), "Yes, dead")
    assert (await armed.ana.press(panel, "Shoot")).refused and "dead" in await armed.ana(
        "sheet use", name="Mira"
    )
    assert "Rope" in await armed.bo("bag show", who="stash")
    await undone(armed.gm, "is dead")
    assert "5 gold" in await armed.ana("bag show")


async def test_a_character_goes_whole_to_another_player_and_the_giver_can_be_forgotten(armed):
    gm, ana, bo = armed.gm, armed.ana, armed.bo
    await ana.submit(await ana.press(await opened(ana, "Journal"), "Write…"), text="I owe Tobin")
    await hand_over(gm, "Mira", bo)
    await undone(gm, "now played")
    assert "I owe Tobin" in await opened(ana, "Journal")
    await hand_over(gm, "Mira", bo)
    assert (await ana("journal", who="Mira")).refused
    await bo.choose(await opened(bo, "Sheet"), "Mira")
    assert "I owe Tobin" not in await opened(bo, "Journal")
    await ana.press(await ana("party forget-me"), "Forget me")
    export = await exported(gm)
    assert b"Mira" in export and str(ana.id).encode() not in export and b"I owe" not in export


async def test_paying_any_amount_of_one_coin(armed):
    ana = armed.ana
    await ana("bag add", item="1000 gp, 300 gold pieces")
    bag = await opened(ana, "Bag")
    assert "1,300 gp" in bag
    for amount, receiver in (("1,200", "Tobin"), ("30", "The stash"), ("3", "Nobody: it is spent")):
        assert (await ana.submit(await ana.press(bag, "Pay…"), amount=amount, receiver=receiver)).in_public
    assert "67 gp" in bag and "1 gp more" in await ana.submit(await ana.press(bag, "Pay…"), amount="68")
    assert (await ana.submit(await ana.press(bag, "Pay…"), amount="1.5")).refused
    assert (await ana.submit(await ana.press(bag, "Pay…"), amount="2 gold")).in_public and "65 gp" in bag
    assert "no “silver”" in await ana.submit(await ana.press(bag, "Pay…"), amount="2 silver")
    assert "“How much”" in await ana.submit(await ana.press(bag, "Pay…"), amount="9" * 8)


async def test_an_older_bag_gets_one_stack_of_each_coin(tmp_path, workers):
    shutil.copy(FIXTURES / "format-5-released.db", path := tmp_path / "old.db")
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("UPDATE items SET name = 'GP' WHERE name = 'Trinket 0'")
        old.execute("UPDATE items SET name = 'gold pieces', quantity = 9 WHERE name = 'Trinket 1'")
    export = (FIXTURES / "format-5-released.json").read_bytes()
    export = export.replace(b'"Trinket 0"', b'"GP"').replace(b'"Trinket 1"', b'"gold pieces"')
    async with open_table(path, workers) as table:
        table.set_old_ids_aside()
        assert "**Purse:** 10 GP\n" in await table.ana("bag show")
        elsewhere = table.new_channel()
        await table.gm.at(elsewhere)("gm import", file=("party.json", export))
        assert "**Purse:** 2 GP\n" in await table.ana.at(elsewhere)("bag show")


async def test_a_purchase_is_whole_and_a_shop_can_close(armed):
    gm, ana = armed.gm, armed.ana
    await ana("bag add", item="35 silver pieces")
    shop = await fill(gm, "Loot or a shop", wares="Sabre (5d): 30 sp\n3 torches 1 gold")
    receipt = (await ana.press(shop, "Buy Sabre · 30 sp")).messages[-1]
    assert "Mira buys Sabre for 30 sp" in shop and "lacks 25 sp" in await ana.press(shop, "Buy Sabre · 30 sp")
    await ana("bag give", item="Sabre", who="Tobin")
    assert (await ana.press(receipt, "Undo")).refused
    await armed.bo("bag give", item="Sabre", who="Mira")
    await ana.press(receipt, "Undo")
    assert "buys" not in shop and "35 silver" in await ana("bag show")
    buying = next(part["custom_id"] for part in shop.parts if "custom_id" in part)
    assert (await ana.press(shop, "GM: close the shop")).refused
    await gm.press(shop, "GM: close the shop")
    assert "closed" in shop and "closed" in await ana.send_control(buying, shop)


async def test_a_private_clue_shows_on_its_players_panel_alone(armed):
    await armed.gm("gm rules", setting="pings", value="always")
    await armed.gm("gm session start")
    await armed.gm("prep add", kind="clue", title="xyzzy", text="A tunnel.")
    given = await armed.gm("prep reveal", note="xyzzy", who="Mira")
    assert not given.in_public and not given.calls and "learnt" not in await armed.bo("table")
    assert "A tunnel." in await opened(armed.ana, "Read it")
    assert "learnt" not in await armed.ana("table") and "xyzzy" not in await armed.gm("gm session end")


async def test_a_journals_own_notes_are_private_exported_and_removable(armed):
    journal = await opened(armed.ana, "Journal")
    await armed.ana.submit(await armed.ana.press(journal, "Write…"), text="xyzzy **plan**")
    assert "xyzzy \\*\\*plan" in journal and "journal" not in await armed.bo("party log")
    assert json.loads(await exported(armed.gm))["log"][-1]["event"]["text"] == "xyzzy **plan**"
    await armed.ana.press(await armed.ana.choose(journal, "xyzzy"), "Remove")
    assert "xyzzy" not in await opened(armed.ana, "Journal")
