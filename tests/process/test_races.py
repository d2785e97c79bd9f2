import asyncio
import random

from tests.standin.server import eventually, workers_suspended
from tests.support.discord_limits import text_of


async def test_twelve_attempts_to_spend_the_same_dice_give_one_roll(playing):
    answers = await asyncio.gather(*(playing.ana("roll", dice="climb spend 2d") for _ in range(12)))
    assert sum("does not cover" in answer.text and answer.private for answer in answers) == 11
    assert "roll no. 2" in (await playing.ana("dice", dice="d6")).text


async def test_an_interaction_delivered_twice_happens_once_even_across_a_kill(playing):
    event = playing.gm.command("gm bonus", who="Mira", dice=1)
    first, second = await asyncio.gather(playing.answer_to(event), playing.answer_to(event))
    await playing.kill(playing.bot)
    await playing.start()
    third = await playing.answer_to(event)
    assert "gains" in first.text and all(
        "done already" in each.text and each.private for each in (second, third)
    )
    assert "3 dice" in (await playing.ana("party status")).text


async def test_six_players_pressing_at_once_all_end_up_on_the_card(playing):
    players = [playing.player(f"Player{number}") for number in range(6)]
    call = (await playing.gm("gm call", check="3d10 vs 7")).message
    jitter = random.Random(1)
    playing.rest.delay = lambda: jitter.uniform(0.1, 0.6)
    presses = await asyncio.gather(*(player.press(call, "Roll") for player in players * 2))
    await eventually(lambda: sum(len(press.followups) + press.private for press in presses) == 6)
    await eventually(lambda: all(f"**Player{number}: " in text_of(call) for number in range(6)))
    settled = text_of(call)
    await asyncio.sleep(0.7)
    assert text_of(call) == settled


async def test_two_plans_approved_at_once_spend_one_point(playing):
    await playing.gm("gm intervention", action="grant")
    plans = [(await playing.ana("intervene", plan=plan)).message for plan in ("Jump", "Swim")]
    await asyncio.gather(*(playing.gm.press(plan, "Approve") for plan in plans * 2))
    assert (await playing.gm("party log")).text.count("approved") == 1


async def test_one_users_flood_is_refused_while_others_are_served(playing):
    flood = [asyncio.create_task(playing.ana("odds", dice="30d20 gn 18")) for _ in range(30)]
    roll, odds = await playing.gm("roll", dice="3"), await playing.gm("odds", dice="3")
    assert "roll no. 1" in roll.text and odds.message["attachments"]
    texts = [answer.text for answer in await asyncio.gather(*flood)]
    assert sum("Mean VPs" in text for text in texts) == 1
    assert sum("still working" in text for text in texts) == 29


async def test_a_roll_made_during_the_last_export_stops_the_deletion(playing):
    await playing.ana("party stats")
    question = (await playing.gm("gm delete")).message
    with workers_suspended(playing.bot):
        deleting = await playing.gm.press(question, "Delete")
        await playing.ana("roll", dice="climb")
    await eventually(lambda: len(deleting.followups) == 2)
    assert "nothing was removed" in text_of(deleting.followups[1])
    assert "Mira" in (await playing.ana("party status")).text


async def test_a_note_saved_during_the_last_export_is_not_lost(playing):
    question = await playing.gm("gm delete")
    await playing.gm("gm export")
    with workers_suspended(playing.bot):
        deleting = await playing.gm.press(question.message, "Delete")
        await playing.gm("prep add", kind="note", title="Late")
    await eventually(lambda: deleting.followups[1:])
    assert "nothing was removed" in str(deleting.followups[1])
    assert "Late" in (await playing.gm("prep list")).text


async def test_two_hands_on_the_last_item_give_it_to_one(playing):
    await playing.gm("prep import", file=b"## Dock\nLoot: brass key")
    await playing.gm.press((await playing.gm("prep run")).message, "Offer the loot")
    loot = dict((await eventually(lambda: playing.rest.posted))[0])
    hands = [playing.player(f"Player {number}") for number in range(8)]
    await asyncio.gather(*(hand("roll", dice="1d10") for hand in hands))
    await asyncio.gather(*(hand.press(loot, "Take brass key") for hand in hands))
    bags = [(await hand("bag show")).text for hand in hands]
    assert sum("brass key" in bag for bag in bags) == 1


async def test_buying_many_times_at_once_never_overdraws_a_purse(playing):
    buyers = [playing.ana, playing.player("Bo")]
    for buyer in buyers:
        await buyer("bag add", item="12 silver")
    await playing.gm("prep import", file=b"## Dock\nShop: rope 5 silver")
    await playing.gm.press((await playing.gm("prep run")).message, "Open the shop")
    shop = dict((await eventually(lambda: playing.rest.posted))[0])
    await asyncio.gather(*(buyer.press(shop, "Buy rope · 5 silver") for buyer in buyers * 5))
    for buyer in buyers:
        bag = (await buyer("bag show")).text
        assert "**Purse:** 2 silver" in bag and "rope ×2" in bag


async def test_many_presses_on_one_turn_pass_it_once(playing):
    await playing.gm("party start", name="Night Owls", system="victory")
    await playing.ana("sheet set", traits="dex 6, melee 9, end 4\nWeapons: Sabre 1d")
    await playing.gm("fight", foes="Ogre elite, Imp rabble")
    board = dict((await eventually(lambda: playing.rest.posted))[0])
    answers = await asyncio.gather(*(each.press(board, "Pass") for each in (playing.ana, playing.gm) * 4))
    await eventually(lambda: sum(len(each.followups) + each.private for each in answers) == 7)
    assert "Round 1 · Ogre's turn" in (await playing.ana("fight")).text
