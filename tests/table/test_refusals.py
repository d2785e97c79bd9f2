"""A refusal names its own cause. One for another cause would hide a check that had gone missing."""

from tests.table import test_access
from tests.table.test_access import GM, commands, controls

walk = test_access.walk

FOR_THE_GM = "That is for this party's GM: Gil."
NOT_YOURS = "Mira is not your character. Only their player or a GM can do that."
NOT_YOUR_ONES = "Those 1s are not yours. Only the roller or a GM decides what they do."
NOT_YOUR_DEFENCE = "This attack is not on your character. Only Mira's player or a GM can answer it."
NOT_YOUR_DAMAGE = "The damage is Mira's to roll, or a GM's."
NOT_CALLED = "This check was not called for your character."
ONLY_GM = "You are this party's only GM"

# Where the cause is neither of the first two.
CAUSES = {
    "party start": "Night Owls already plays here, and only its GM can change that: Gil.",
    "party forget-me": ONLY_GM,
    "confirm_forget": ONLY_GM,
    "sheet set": "There is already a character called “Mira” in this party.",
    "sheet use": "There is no character or player called “Mira” here.",
    **dict.fromkeys(("save_sheet", "fill_sheet"), "That sheet is not yours to edit now."),
    "undo": FOR_THE_GM,
    "roll_details": "That is not",
    "answer": "question",
    "gm link": "That takes a GM of this channel's party.",
    "gm unlink": "That takes a GM of this channel's party.",
    "again": "Only whoever made that roll can repeat it.",
    "share_odds": "Only whoever asked for those odds can share them.",
    **dict.fromkeys(("roll_ones", "effect", "propose_effect", "price"), NOT_YOUR_ONES),
    **dict.fromkeys(("defend", "defend_other", "defend_with", "no_defence"), NOT_YOUR_DEFENCE),
    **dict.fromkeys(("damage", "roll_damage"), NOT_YOUR_DAMAGE),
    **dict.fromkeys(("call_roll", "call_spend"), NOT_CALLED),
    ("price", "owner"): "A GM names the price.",
    ("call_roll", "gm"): "This check is not for a character of yours.",
    ("call_spend", "gm"): "This check is not for a character of yours.",
}


def turned_away(walk, name, allowed):
    usual = CAUSES.get(name, FOR_THE_GM if allowed == GM else NOT_YOURS)
    for role, player in walk.people.items():
        if role not in allowed:
            yield player, CAUSES.get((name, role), usual)


async def test_whoever_may_not_is_told_why(table, walk):
    for name, (options, allowed) in commands(table, walk.export).items():
        for player, cause in turned_away(walk, name, allowed):
            assert cause in await player(name, **options), name
    beside = {player: await player("help") for player in walk.people.values()}
    for name, (arguments, given, allowed) in controls(walk.ids).items():
        for player, cause in turned_away(walk, name, allowed):
            assert cause in await player.send_control(f"{name}:{arguments}", beside[player], **given), name


async def assert_refusals(table, *cases):
    before = table.contents()
    for player, command, options, cause in cases:
        answer = await player(command, **options)
        assert answer.refused and cause in answer, (command, answer)
    assert table.contents() == before


async def test_with_no_party(table):
    await assert_refusals(
        table,
        (table.ana, "gm roll", {"dice": "3d10"}, "this party has none yet"),
        (table.ana, "party forget-me", {}, "Nobody has played here"),
        (table.ana, "sheet retire", {}, "You have no character here to retire."),
    )


async def test_running_the_party(tweak):
    gm, annex = tweak.gm, tweak.new_channel("annex")
    await gm("gm link", channel=annex)
    await gm("gm npc", name="Raider", traits="climb 1")
    await assert_refusals(
        tweak,
        (gm, "gm add", {"who": gm}, "Gil is a GM here already."),
        (gm, "gm remove", {"who": tweak.ana}, "Ana is not a GM here."),
        (gm, "gm link", {"channel": annex}, "That channel plays in this party already."),
        (gm, "gm unlink", {}, "That is the party's own channel."),
        (gm, "gm unlink", {"channel": tweak.new_channel()}, "That channel is not linked to this party."),
        (gm, "gm peril", {"state": "off"}, "The party is not in Dire Peril."),
        (gm, "gm intervention", {"action": "remove"}, "no intervention point to remove"),
        (gm, "gm session end", {}, "No session has been started."),
        (gm, "gm void", {}, "There is no roll here to undo."),
        (gm, "gm void", {"roll": "7"}, "There is no roll 7."),
        (gm, "gm bonus", {"who": "Mira"}, "Say how many dice or points to give."),
        (gm, "gm bonus", {"who": "Mira", "dice": -1}, "There is none of that to take"),
        (gm, "gm bonus", {"who": "Raider", "dice": 1}, "NPCs have no bank."),
        (gm, "gm call", {"check": "2d6"}, "not plain dice"),
        (gm, "gm call", {"check": "climb spend 1d"}, "Each player chooses what to spend."),
        (gm, "gm condition clear", {"who": "Mira"}, "Mira has no conditions."),
        (gm, "gm rules", {"setting": "gravity", "value": "on"}, "There is no setting called “gravity”."),
    )


async def test_doing_a_thing_twice(tweak):
    gm = tweak.gm
    await gm("gm session start")
    await gm("gm peril", state="on")
    await gm("gm intervention", action="grant")
    await tweak.ana("roll", dice="climb")
    await gm("gm void")
    await gm("prep add", kind="clue", title="Tracks")
    await gm("prep reveal", note="Tracks")
    await assert_refusals(
        tweak,
        (gm, "gm session start", {}, "Session 1 is still running."),
        (gm, "gm peril", {"state": "once"}, "Dire Peril holds for every roll already."),
        (gm, "gm intervention", {"action": "grant"}, "holds its intervention point already"),
        (gm, "gm void", {"roll": "1"}, "Roll 1 has been undone already."),
        (gm, "prep reveal", {"note": "Tracks"}, "Everyone has that already."),
        (gm, "prep reveal", {"note": "Tracks", "who": "Mira"}, "Mira has that already."),
    )


async def test_sheets_and_bags(tweak):
    ana = tweak.ana
    await ana("bag add", item="Rope", quantity=2)
    await assert_refusals(
        tweak,
        (ana, "roll", {"dice": "climb spend 1d"}, "Mira's bank holds 0 dice · 0 points"),
        (ana, "sheet set", {"traits": "remove swim"}, "The sheet has no"),
        (ana, "sheet rename", {"name": "tobin"}, "There is already a character called “tobin”"),
        (ana, "sheet rename", {"name": "stash"}, "“stash” cannot be a character's name."),
        (ana, "sheet use", {"name": tweak.bo.mention}, "Tobin is not your character."),
        (ana, "bag drop", {"item": "Lamp"}, "Mira has no “Lamp”."),
        (ana, "bag drop", {"item": "Rope", "quantity": 3}, "That bag holds only 2 of “Rope”."),
        (ana, "bag give", {"item": "Rope", "who": "Mira", "from": "Mira"}, "That is the bag that it is in."),
        (ana, "bag combine", {"item": "Rope", "with": "Rope"}, "Mira knows no way to combine those."),
        (
            ana,
            "bag container",
            {"action": "remove", "kind": "pack"},
            "Mira wears nothing of the kind “pack”.",
        ),
    )


async def test_contests(victory):
    ana, bo, gm = victory.ana, victory.bo, victory.gm
    await assert_refusals(
        victory,
        (ana, "contest", {"attack": "dodge", "defender": "Mira"}, "Mira cannot be both sides of a contest."),
        (gm, "contest", {"attack": "6+2", "defender": "A wolf"}, "no character or NPC called “A wolf”"),
    )
    answered, voided = [await ana("contest", attack="6+2", defender="Tobin", faces=[8, 18]) for _ in range(2)]
    late = await bo.press(answered, "Other…")
    await bo.press(answered, "No defence")
    assert "That attack has been answered already." in await bo.submit(late, dice="6+2")
    assert "no damage to roll" in await ana.submit(await ana.press(answered, "Damage…"), weapon="0")
    defend = voided.parts[-3]["custom_id"]
    await gm("gm void")
    assert "A roll of that contest was undone" in await bo.send_control(defend, voided)
