"""A party in two places."""

import re

import pytest

from tests.support.fights import MISS, arm, board_of, finishing_blow, four_setbacks
from tests.support.panel import fill, member, opened, partys_journal, split_off
from tests.support.refusals import latest, refused, use
from tests.support.scenario import imported, sent, whole_scene
from tests.support.table import Message

ROADS = """# Two roads
## The vault xyzzy
Title: The vault xyzzy
> Cold xyzzy air breathes from the door.
- Check: climb -> Marks xyzzy
- Clue: Marks xyzzy: Fresh scratches.
- Peril: The xyzzy roof falls
- Foes: 2 Xyzzy wight
- Loot: Candle
- Next: The ford
## The ford
> The river runs high.
- Check: climb
- Foes: Rider
- Next: The vault xyzzy
"""


async def all_that_is_shown_to(player):
    panel = await player("table")
    shown = [panel.text, (await player("party log")).text, (await player("party status")).text]
    shown += [
        (await player("journal")).text,
        str((await partys_journal(player)).parts),
        (await player("party stats")).text,
    ]
    shown.append((await use(player, "catch_up", 0, 2**49, 1)).text)
    shown += await player.typing("contest", "defender")
    stored = player.table.env.backend.messages[player.channel.id]
    return " ".join(
        [*shown, *(str(each.components) for each in stored.values() if not each.flags & 64)]
    ).lower()


def newest(table, channel):
    shown = (Message(table.env, channel.id, each) for each in table.env.backend.messages[channel.id])
    return [each for each in shown if not each.private and not each.live.content][-1]


@pytest.mark.parametrize("system", ["tweak", "victory"])
async def test_a_week_of_play_by_post(table, system):
    await table.gm("party start", name="Pilgrims", system=system)
    for player, name in ((table.ana, "Mira"), (table.bo, "Tobin")):
        await player("sheet set", name=name, traits="dex 9, end 9, climb 4 (dex), dodge 1, fight 1")
    await table.gm("gm rules", setting="double_ones", value="roll")
    await imported(
        table.gm,
        ROADS.replace("wight", "wight rabble").replace("Rider", "Rider rabble")
        if system == "victory"
        else ROADS,
    )
    await table.gm("gm session start")
    vault, ford = table.new_thread(private=True), table.new_thread()
    table.shut_the_bot_out(vault, thread=True)
    ana, bo, in_vault, at_ford = table.ana.at(vault), table.bo.at(ford), table.gm.at(vault), table.gm.at(ford)
    assert "sheets, bags" in await in_vault.press(await opened(in_vault, "Party"), "Split…")
    await split_off(in_vault, "Mira")
    await split_off(at_ford, "Tobin")

    table.let_a_day_pass()
    scenes = {
        in_vault: await whole_scene(in_vault, scene="The vault xyzzy"),
        at_ford: await whole_scene(at_ford, scene="The ford"),
    }
    checks = {}
    for gm, scene in scenes.items():
        await sent(gm, scene, "Read aloud")
        checks[gm] = await sent(gm, scene, "Check: climb")
    assert "Tobin" not in checks[in_vault] and "Mira" not in checks[at_ford]
    assert f"That is in <#{vault.id}>" in await table.ana("table")
    await ana.press(checks[in_vault], "Roll")
    assert "roll no. 1" in checks[in_vault] and "sealed" not in checks[in_vault]
    assert f"<#{vault.id}>: Everyone has rolled" in await at_ford("table")
    await bo.press(checks[at_ford], "Roll")

    table.let_a_day_pass()
    await table.restart()
    scene = await whole_scene(in_vault)
    assert "The vault xyzzy" in scene and "The ford" in (await whole_scene(at_ford)).text.splitlines()[0]
    await in_vault("prep reveal", note="Marks xyzzy")
    assert "xyzzy roof" in await sent(in_vault, scene, "Peril")
    await fill(in_vault, "Say", text="Xyzzy!", name="The xyzzy voice")
    await ana.add_to_the_journal(await ana.actor.send(vault, "I pocket the xyzzy ring"))
    for gm, player in ((in_vault, ana), (at_ford, bo)):
        scene = await whole_scene(gm)
        board = await sent(gm, scene, next(each for each in scene.buttons if "Fight:" in each))
        await player.choose(board, "Climb" if system == "tweak" else "wight 1" if player is ana else "Rider")
        assert "GM…" in newest(table, player.channel).buttons
    assert "DIRE PERIL" in await bo("table") and "xyzzy roof" in await ana("table")

    table.let_a_day_pass()
    for gm in (in_vault, at_ford):
        await gm.press(await gm.press(newest(table, gm.channel), "GM…"), "End the fight")
    await ana.press(await sent(in_vault, await whole_scene(in_vault), "Offer the loot"), "Take Candle")
    assert "xyzzy" not in await all_that_is_shown_to(bo)
    for gm in (in_vault, at_ford):
        await gm.press(await opened(gm, "Party"), "Rejoin")
    recap = await table.gm("gm session end")
    assert "The river runs high" in recap and "xyzzy" not in str(recap.files).lower()
    assert "xyzzy" not in await all_that_is_shown_to(table.bo) + await all_that_is_shown_to(table.cy)
    journal = await table.ana("journal")
    assert "Cold xyzzy air" in journal and "Fresh scratches" in journal and "river" not in journal
    assert "Xyzzy wight" in await partys_journal(table.ana, "People")
    first = (await table.gm("gm export")).files["party.json"]
    elsewhere = table.gm.at(table.new_channel())
    await elsewhere("gm import", file=("party.json", first))
    assert (await elsewhere("gm export")).files["party.json"] == first


@pytest.mark.parametrize("second_place", ["thread", "the party's channel"])
async def test_a_fight_in_a_second_place_asks(table, second_place):
    await arm(table)
    there = table.gm.at(table.new_thread())
    here = table.gm.at(table.new_thread()) if second_place == "thread" else table.gm
    first = await board_of(there, foes="2 Thug", who="Mira")
    asked = await here("fight", foes="Thug", who="Tobin")
    assert asked.buttons == ["Add to that fight", "Split them off", "Cancel"]
    second = (await here.press(asked, "Split them off")).in_public[-1]
    assert "Tobin" in second and "Mira" not in second and "Mira" in first and "Tobin" not in first
    await refused(table, here.press(await opened(here, "Party"), "Rejoin"), "both have a fight")
    await refused(table, use(here, "fight_gm", first.parts[-1]["custom_id"].split(":")[1]), "another part")
    await refused(table, here("fight", who="Mira"), "Mira is with another part")
    assert "Round" not in await table.ana.at(here.channel)("roll", dice="shoot", faces=[MISS] * 5)


async def test_a_second_fight_can_join_the_first(table):
    await arm(table)
    await board_of(table.gm.at(table.new_thread()), foes="2 Thug", who="Mira")
    joined = await table.gm.press(await table.gm("fight", foes="Thug", who="Tobin"), "Add to that fight")
    assert all(each in joined.in_public[0] for each in ("Mira", "Tobin", "Thug 3"))


async def test_splitting_and_rejoining_are_undone_with_their_fight(tweak):
    gm, thread = tweak.gm, tweak.gm.at(tweak.new_thread())
    board = await board_of(thread, foes="Ogre")
    await split_off(thread, "Mira")
    assert "Tobin" not in board and (await gm("fight", foes="")).refused
    await gm.press(await opened(gm, "Party"), "Rejoin")
    assert "Tobin" in board
    await gm.choose(await gm("gm undo"), "Back with the party")
    assert "Tobin" not in board and "Rejoin" in (await opened(gm, "Party")).buttons
    await gm.choose(await gm("gm undo"), "The party splits")
    assert "Tobin" in board and "Rejoin" not in (await opened(gm, "Party")).buttons


async def test_a_private_fight_goes_on_in_the_open_only_after_a_question(tweak):
    gm = tweak.gm.at(tweak.new_thread(private=True))
    await split_off(gm, "Mira")
    split = latest(tweak, "log")
    await board_of(gm, foes="Ogre")
    await refused(tweak, use(gm, "undo", split), "would show the whole table")
    asked = await gm.press(await opened(gm, "Party"), "Rejoin")
    assert "who would see its foes" in asked and "Rejoin" in (await opened(gm, "Party")).buttons
    await gm.press(asked, "Rejoin")
    assert "Ogre" in await tweak.bo("fight")


async def test_death_is_cheated_in_a_private_thread(tweak):
    thread = tweak.new_thread(private=True)
    gm, ana = tweak.gm.at(thread), tweak.ana.at(thread)
    await tweak.gm("gm intervention", action="grant")
    await split_off(gm, "Mira")
    board = await board_of(gm, foes="Xyzzy")
    await four_setbacks(ana, board)
    blow = await finishing_blow(gm, newest(tweak, thread), "Mira")
    await board_of(tweak.gm, foes="Rat")
    await gm.press(blow, "GM: let it fall", faces=[9, 9, 9, 9, 8])
    await gm.press(await gm.press(await member(gm, "Mira"), "Is dead…"), "Yes, dead")
    assert "Mira is dead" in await tweak.bo("party log")
    (plan,) = (await ana.submit(await ana.press(blow, "Intervene"), plan="A xyzzy ruse")).in_public
    await refused(
        tweak, use(tweak.gm, "decide_plan", latest(tweak, "plans"), True), "belongs to a private thread"
    )
    await gm.press(await gm.press(plan, "Approve"), "Save Mira")
    assert "The party intervened" in blow and "xyzzy" not in await all_that_is_shown_to(tweak.bo)


async def test_a_void_takes_the_last_roll_of_its_own_place(tweak):
    thread = tweak.new_thread(private=True)
    await split_off(gm := tweak.gm.at(thread), "Mira")
    for player in (tweak.bo, tweak.ana.at(thread), tweak.ana.at(thread)):
        await player("roll", dice="climb")
    assert "Tobin" in await tweak.gm("gm void")
    assert re.search("Roll 1 is undone.*Mira", (await gm("gm void", roll="1")).text, re.S)


async def test_refusals(tweak):
    gm, thread, other = tweak.gm, tweak.gm.at(tweak.new_thread()), tweak.gm.at(tweak.new_thread())
    mira, tobin = (latest(tweak, "characters", name=name) for name in ("Mira", "Tobin"))
    await refused(tweak, use(gm, "party_split"), "The rest of the party plays in this channel")
    await refused(tweak, use(tweak.ana.at(thread.channel), "party_split", choice=mira), "for this party's GM")
    await refused(tweak, use(thread, "party_split", choice=1), "has left play")
    await split_off(thread, "Mira")
    first = latest(tweak, "log")
    await refused(tweak, use(thread, "party_split", choice=mira), "play here already")
    await refused(tweak, use(other, "party_split", choice=mira), "Another group has")
    await gm("gm call", check="climb")
    await refused(
        tweak, use(tweak.ana, "call_roll", latest(tweak, "calls"), mira), "another part of the party"
    )
    await use(thread, "party_split", choice=f"{mira},{tobin}")
    await refused(tweak, use(gm, "undo", first), "rejoined or changed since")
    await gm("prep add", kind="clue", title="Tracks")
    await refused(tweak, gm("prep reveal", note="Tracks"), "Nobody's character is here")
    await thread.press(await thread("fight", foes="Ogre"), "End the fight")
    ending = latest(tweak, "log", kind="fight_ended")
    rejoin = next(
        part["custom_id"] for part in (await opened(gm, "Party")).parts if part.get("label") == "Rejoin"
    )
    await use(gm, rejoin)
    await refused(tweak, use(gm, rejoin), "rejoined the party already")
    await refused(tweak, use(gm, "undo", ending), "group has rejoined")


async def apart_in_private(table):
    await arm(table)
    thread = table.new_thread(private=True)
    await split_off(table.gm.at(thread), "Mira")
    return table.gm.at(thread)


async def test_a_scenes_loot_is_found_once(tweak):
    await arm(tweak)
    await imported(tweak.gm, "## Market\n- Loot: Apple")
    there = tweak.gm.at(tweak.new_thread())
    await split_off(there, "Mira")
    for gm in (there, tweak.gm):
        scene = await gm("prep run", scene="Market")
        if "More…" in scene.buttons:
            scene = await gm.press(scene, "More…")
        offer = next(each for each in scene.buttons if "loot" in each.lower() and each != "Loot")
        await gm.press(scene, offer)
    assert tweak.query("SELECT sum(quantity) FROM items WHERE name = 'Apple'") == [(1,)]
    hideout = tweak.gm.at(tweak.new_thread(private=True))
    await split_off(hideout, "Tobin")
    control = next(each["custom_id"] for each in scene.parts if each.get("label") == offer)
    await refused(tweak, hideout.send_control(control, await hideout("help")), "has found that loot")


async def test_a_clue_that_both_groups_have_is_the_partys(tweak):
    there = await apart_in_private(tweak)
    await imported(tweak.gm, "## Clue: Gossip\nThe king is ill.")
    assert "those who are here" in await tweak.gm("prep reveal", note="Gossip")
    assert "Gossip" not in await partys_journal(tweak.bo)
    await there("prep reveal", note="Gossip")
    assert "Gossip" in await partys_journal(tweak.bo)


async def test_nothing_is_done_to_an_outsider_in_a_private_thread_but_all_hear_of_peril(tweak):
    there = await apart_in_private(tweak)
    await refused(tweak, there("gm condition add", who="Tobin", name="Cursed"), "another part of the party")
    await refused(tweak, there("gm call", check="climb", who="Tobin"), "another part of the party")
    await there("gm peril", state="on", reason="xyzzy")
    shown = await all_that_is_shown_to(tweak.bo)
    assert "declared dire peril" in shown and "xyzzy" not in shown
    asked = await there.press(await opened(there, "Party"), "Split…")
    (ticks,) = (each for each in asked.parts if "options" in each)
    assert [each["label"] for each in ticks["options"] if each["default"]] == ["Mira"]


@pytest.mark.parametrize("declared_there", [False, True])
async def test_a_roll_in_a_private_group_uses_only_the_peril_declared_there(tweak, declared_there):
    apart = tweak.gm.at(tweak.new_thread(private=True))
    await split_off(apart, "Mira")
    await (apart if declared_there else tweak.gm)("gm peril", state="once")
    await apart("gm call", check="climb")
    assert tweak.query("SELECT peril FROM parties") == [("off" if declared_there else "once",)]
