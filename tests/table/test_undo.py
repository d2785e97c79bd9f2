import pytest

from tests.table.test_bags import items_on


async def undo(table, label):
    return await table.gm.choose(await table.gm("gm undo"), label)


def state(table):
    """What play has changed, without the ids and times that a thing's return renews."""
    return [
        table.query("SELECT name, retired, dice, points, sheet, conditions FROM characters ORDER BY id"),
        table.query("SELECT holder_id, name, quantity, units, type FROM items ORDER BY 1, 2"),
        table.query("SELECT json_remove(record, '$.item_id'), item_id IS NULL FROM notes ORDER BY id"),
    ]


CHANGES = {
    "Critical success": ("ana", "roll", {"dice": "1d10 spend 1p", "faces": [9, 20]}),
    "Mira gains 2 dice": ("gm", "gm bonus", {"who": "Mira", "dice": 2, "points": -1}),
    "has a condition": ("gm", "gm condition add", {"who": "Mira", "name": "Cut"}),
    "is rid of": ("gm", "gm condition clear", {"who": "Tobin"}),
    "gains Ring": ("ana", "bag add", {"item": "Ring", "units": 5.0}),
    "gains rope": ("ana", "bag add", {"item": "a rope, 3 nails"}),
    "drops Ring": ("ana", "bag drop", {"item": "2 rings"}),
    "receives Ring": ("ana", "bag give", {"item": "2 rings", "who": "stash"}),
    "makes Chain": ("ana", "bag combine", {"item": "Ring", "with_": "Ring"}),
    "Climb 4 → 1": ("ana", "sheet set", {"traits": "climb 1, remove jump, ride 2\nA new note"}),
    "Rat retired": ("gm", "sheet retire", {"who": "Rat"}),
    "removed the note": ("gm", "prep remove", {"note": "Docks"}),
    "to everyone": ("gm", "prep reveal", {"note": "Ledger"}),
    "to Mira": ("gm", "prep reveal", {"note": "Ledger", "who": "Mira"}),
}


async def test_each_change_is_undone_and_its_undoing_undone(tweak):
    await tweak.gm("gm npc", name="Rat", traits="bite 1")
    await tweak.gm("gm bonus", who="Mira", points=1)
    await tweak.gm("gm condition add", who="Tobin", name="Winded")
    await tweak.ana("bag add", item="Ring x2")
    await tweak.gm("prep lore", item="Ring", text="Old")
    await tweak.gm("prep recipe", ingredients="2 rings", result="Chain")
    await tweak.gm("prep add", kind="scene", title="Docks")
    await tweak.gm("prep add", kind="clue", title="Ledger", scene="Docks")
    before = state(tweak)
    for label, (player, command, options) in CHANGES.items():
        await getattr(tweak, player)(command, **options)
        after = state(tweak)
        await undo(tweak, label)
        assert state(tweak) == before != after, label
        assert "Brought back" in await undo(tweak, "Gil undid")
        assert state(tweak) == after, label
        await undo(tweak, label)


async def test_the_list_is_private_and_newest_first(tweak):
    await tweak.ana("roll", dice="climb", faces=[9, 1, 1, 1, 5])
    await tweak.ana("roll", dice="climb # qwerty", private=True)
    await tweak.gm("gm bonus", who="Tobin", dice=1)
    listing = await tweak.gm("gm undo")
    assert listing.private and [option["label"] for option in listing.select["options"]][:2] == [
        "Tobin gains 1 die",
        "1 · Mira · Success · Climb",
    ]


async def test_it_says_what_could_not_be_taken_back(tweak):
    await tweak.ana("bag add", item="5 arrows")
    await tweak.ana("bag give", item="3 arrows", who="Tobin")
    await tweak.bo("bag drop", item="2 arrows")
    assert "arrows ×2 had moved on since" in await undo(tweak, "Tobin receives")
    assert items_on(await tweak.ana("bag show")) == ["arrows ×3"]
    await tweak.ana("sheet set", traits="climb 1, jump 1")
    await tweak.ana("sheet set", traits="jump 9")
    assert "left as it is: Jump" in await undo(tweak, "Climb 4 → 1")
    assert "Climb **4** · Jump **9**" in await tweak.ana("sheet show")
    await tweak.gm("gm bonus", who="Tobin", dice=1)
    await tweak.bo("roll", dice="climb spend 1d", faces=[1, 1, 1, 5])
    before = tweak.contents()
    assert "cannot be undone" in await undo(tweak, "Tobin gains 1 die")
    assert tweak.contents() == before


async def test_a_thing_that_was_made_and_is_gone_gives_no_ingredients_back(tweak):
    await tweak.ana("bag add", item="2 herbs")
    await tweak.gm("prep recipe", ingredients="2 herbs", result="Tea")
    await tweak.ana("bag combine", item="herbs", with_="herbs")
    await tweak.ana("bag give", item="Tea", who="Tobin")
    assert (await undo(tweak, "makes Tea")).refused
    assert not items_on(await tweak.ana("bag show"))


async def test_undoing_is_logged_and_as_secret_as_what_it_undoes(victory):
    await victory.gm("gm condition add", who="Raider", name="Cursed")
    assert not (await undo(victory, "Raider has")).in_public
    assert "Gil undid: Raider has a condition" in await victory.gm("party log")
    assert "undid" not in await victory.ana("party log")
    announced = await victory.gm("gm condition add", who="Mira", name="Cut")
    assert "~~Mira has a condition" in (await undo(victory, "Mira has")).in_public[0]
    assert announced.text.endswith("~~ undone") and "Gil undid: Mira has a condition" in await victory.bo(
        "party log"
    )


async def test_a_clue_taken_back_leaves_the_channel(tweak):
    await tweak.gm("prep add", kind="clue", title="Ledger", text="The butler")
    (posted,) = (await tweak.gm("prep reveal", note="Ledger")).in_public
    assert "cannot be unread" in await undo(tweak, "Ledger")
    assert posted.text == "This has been undone." and "Nothing yet" in await tweak.ana("journal")


async def test_a_players_own_edit_and_drop_have_a_button(tweak):
    await tweak.ana.press(await tweak.ana("sheet set", traits="climb 9"), "Undo")
    assert "Climb **4**" in await tweak.ana("sheet show")
    await tweak.ana("bag add", item="Rope")
    dropped = await tweak.ana("bag drop", item="Rope")
    assert (await tweak.bo.press(dropped, "Undo")).refused and dropped.buttons == ["Undo"]
    await tweak.restart()
    await tweak.ana.press(dropped, "Undo")
    assert "~~Mira drops Rope~~" in dropped and not dropped.buttons
    assert items_on(await tweak.ana("bag show")) == ["Rope"]


async def test_a_void_is_not_undone_once_its_roll_has_been_made_again(tweak):
    call = await tweak.gm("gm call", check="climb")
    await tweak.ana.press(call, "Roll")
    await tweak.gm("gm void")
    await tweak.ana.press(call, "Roll")
    assert "has rolled in its place" in await undo(tweak, "Gil undid roll no. 1")


@pytest.mark.parametrize(("mode", "offered"), [("hidden", 3), ("sound", 2)])
async def test_a_bare_void_after_a_secret_throw_asks_which(tweak, mode, offered):
    card = await tweak.ana("roll", dice="climb", faces=[9, 1, 1, 1, 5])
    await tweak.gm("gm roll", dice="2d6", mode=mode)
    question = await tweak.gm("gm void")
    assert question.private and len(question.buttons) == offered and "Undone" not in card
    assert "Roll 1 is undone" in (await tweak.gm.press(question, "1 · Mira · Success · Climb")).in_public[0]


async def test_a_hidden_roll_is_voided_privately(tweak):
    hidden = await tweak.gm("gm roll", dice="2d6", faces=[3, 4])
    (notice,) = hidden.in_public
    rattle, log = notice.text, (await tweak.ana("party log")).text
    answer = await tweak.gm("gm void", roll=next(iter(await tweak.gm.typing("gm void", "roll"))))
    assert "That roll is undone" in answer and not answer.in_public
    assert notice.text == rattle and (await tweak.ana("party log")).text == log
    assert (
        (await tweak.gm.press(hidden.messages[0], "Reveal")).refused
        and "Undone" in hidden
        and not hidden.buttons
    )


async def test_a_drop_is_not_brought_back_once_the_item_has_moved_on(tweak):
    await tweak.ana("bag add", item="Gem")
    await tweak.ana.press(await tweak.ana("bag drop", item="Gem"), "Undo")
    await tweak.ana("bag give", item="Gem", who="Tobin")
    assert "cannot be brought back" in await undo(tweak, "undid: Mira drops")
    assert tweak.query("SELECT sum(quantity) FROM items") == [(1,)]


async def test_a_spend_that_cannot_be_paid_again_stays_void(tweak):
    await tweak.gm("gm bonus", who="Tobin", dice=2)
    await tweak.bo("roll", dice="climb spend 2d", faces=[2, 2, 2, 2, 5])
    await tweak.gm("gm void")
    await tweak.bo("roll", dice="climb spend 2d", faces=[2, 2, 2, 2, 5])
    assert "cannot be brought back" in await undo(tweak, "undid roll no. 1")


async def test_a_defence_is_not_brought_back_without_its_attack(victory):
    await victory.gm("contest", attack="6+1", defender="Raider", who="Mira", faces=[2, 17, 17])
    for number in "21":
        await victory.gm("gm void", roll=number)
    assert "Bring that roll back first" in await undo(victory, "undid roll no. 2")


async def test_undoing_a_gain_takes_the_plain_one(tweak):
    for player in (tweak.ana, tweak.bo):
        await player("bag add", item="Ring")
    await tweak.gm("prep lore", item="Ring", who="Mira", text="The One")
    await tweak.ana("bag give", item="Ring", who="Tobin")
    await undo(tweak, "Tobin gains Ring")
    assert tweak.query("SELECT item_id FROM notes") == tweak.query("SELECT id FROM items")
    await tweak.bo("bag give", item="Ring", who="Mira")
    assert tweak.query("SELECT item_id FROM notes") == tweak.query("SELECT id FROM items")


async def test_a_history_comes_back_to_its_item_wherever_that_is(tweak):
    await tweak.bo("bag add", item="Orb")
    await tweak.gm("prep lore", item="Orb", text="Old")
    await tweak.gm("prep remove", note="Orb")
    await tweak.bo("bag give", item="Orb", who="Mira")
    await undo(tweak, "removed the note")
    assert tweak.query("SELECT item_id FROM notes") == tweak.query("SELECT id FROM items")


async def test_a_bare_void_after_a_private_threads_roll_asks_which(tweak):
    await tweak.bo("roll", dice="climb")
    await tweak.ana.at(tweak.new_thread(private=True))("roll", dice="climb")
    assert not (await tweak.gm("gm void")).in_public
    assert not tweak.query("SELECT 1 FROM log WHERE voided")


async def test_a_reveal_that_is_brought_back_shows_its_text_again(tweak):
    await tweak.gm("prep add", kind="clue", title="Ledger", text="One ship never pays")
    (card,) = (await tweak.gm("prep reveal", note="Ledger")).in_public
    first = card.text
    await undo(tweak, "revealed")
    assert "ship" not in card
    await undo(tweak, "undid: Gil revealed")
    assert card.text == first


async def test_the_log_shows_what_a_restored_bonus_gave(tweak):
    await tweak.gm("gm bonus", who="Mira", dice=2)
    for label in ("Mira gains 2 dice", "undid: Mira gains"):
        await tweak.gm.choose(await tweak.gm("gm undo"), label)
    assert "Gil brought back: Mira gains 2 dice" in await tweak.ana("party log")
