"""Speaking, pictures, clocks and random tables."""

import json

import pytest

from tests.support.fights import board_of
from tests.support.panel import fill, opened
from tests.support.scenario import imported, whole_scene
from tests.support.table import with_a_tweak_party
from tests.table.test_following_fights import in_public

OUTLINE = """# The marsh

## The causeway
> Reeds close in on both sides.
![The causeway](https://example.org/causeway.png)

Abbot Crane watches from the reeds.
![xyzzy map](https://example.org/xyzzy.png)
- Clock: The riders catch up 3
- Clue: A boot: Still wet. ![A boot](https://example.org/boot.png)

### Table: Omens
- 1-3 A heron lifts off.
- 4: Tactics: xyzzy
- 5-6 Bells. (GM: xyzzy)

## NPC: Aaron
swim 1

## NPC: Abbot Crane
![A hood](https://example.org/hood.png)
Known as: Hooded monk
swim 2
"""


@pytest.fixture
async def scene(table, anywhere):
    await with_a_tweak_party(table)
    await imported(table.gm, OUTLINE)
    return await table.gm("prep run")


def addresses(message):
    return [
        each.rpartition("/")[2]
        for each in json.dumps(message.stored.components).split('"')
        if "example.org" in each
    ][:1]


def all_that_is_public(table):
    return json.dumps([each.stored.components for each in in_public(table)])


async def test_an_npc_speaks_under_its_alias_and_a_slip_is_taken_back(table, scene):
    gm = table.gm
    form = await gm.press(scene, "Say")
    assert "Narration" in (listed := json.dumps(form.form)) and listed.index("Abbot") < listed.index("Aaron")
    *_, speech, after = (
        await gm.submit(form, text="Turn back, **now**.", npc="Abbot Crane, as Hooded monk")
    ).messages
    assert speech.text == "### Hooded monk\n> Turn back, \\*\\*now\\*\\*." and addresses(speech) == [
        "hood.png"
    ]
    assert "Hooded monk: “Turn back" in await table.ana("table") and "Turn back" in await table.bo(
        "party log"
    )
    *_, slip, after = (await gm.submit(await gm.press(after, "Say more"), text="xyzzy")).messages
    assert "Hooded monk" in slip and "gone from the channel" in await gm.press(after, "Undo")
    assert "Hooded monk" in (await fill(gm, "Say", text="Go.", name="abbot crane")).in_public[0]
    assert "Hooded monk" in await board_of(gm, foes="Abbot Crane")
    seen = all_that_is_public(table) + (await table.bo("party log")).text + (await table.bo("table")).text
    assert "xyzzy" not in seen and "Abbot" not in seen


async def test_a_slip_that_cannot_be_reached_is_said_to_be_so(tweak):
    tweak.shut_the_bot_out()
    after = (await fill(tweak.gm, "Say", text="Oops")).messages[-1]
    await tweak.restart()
    assert "by hand" in await tweak.gm.press(after, "Undo")


async def test_a_picture_goes_with_its_text_and_stays_as_it_was_sent(table, scene):
    gm = table.gm
    assert "example.org" not in all_that_is_public(table)
    (passage,) = (await gm.press(scene, "Read aloud")).in_public
    (clue,) = (await gm.press(await gm.press(scene, "Clue: A boot"), "To all")).in_public
    assert (addresses(passage), addresses(clue)) == (["causeway.png"], ["boot.png"])
    report = await imported(gm, OUTLINE.replace("boot.png", "other.png"))
    assert "xyzzy map” (a picture with no place" in report and "earlier text" in report
    assert addresses(await table.ana.choose(await table.ana("journal"), "A boot")) == ["boot.png"]
    assert "xyzzy" not in all_that_is_public(table)


async def test_a_clock_is_secret_until_shown_and_then_stays_true(table, scene):
    gm = table.gm

    def bars():
        return [each.text for each in in_public(table) if "riders" in each]

    before = all_that_is_public(table), (await table.bo("party log")).text, (await table.bo("table")).text
    await gm.press(scene, "The riders catch up 0/3 +1")
    assert before == (
        all_that_is_public(table),
        (await table.bo("party log")).text,
        (await table.bo("table")).text,
    )
    await gm.press(scene, "Show")
    moved = await gm.press(scene, "The riders catch up 1/3 +1")
    assert bars() == ["**The riders catch up** ▰▰▱ 2/3"] and "2/3" in await table.bo("table")
    assert bool(moved.in_public) == table.env.bot.services.channels.is_closed(table.channel.id)
    await imported(gm, OUTLINE.replace("up 3", "up 4"))
    assert bars() == ["**The riders catch up** ▰▰▱▱ 2/4"]
    await gm.choose(await gm("gm undo"), "moved the clock “The riders catch up”: 2/3")
    assert "▰▱▱▱ 1/4" in bars()[0]
    await gm.press(await opened(gm, "Clocks"), "Remove")
    assert "▰" not in all_that_is_public(table).encode().decode("unicode-escape")


@pytest.mark.parametrize("is_shown", [False, True])
async def test_a_costly_roll_moves_a_clock_until_it_is_voided(tweak, is_shown):
    gm = tweak.gm
    clocks = await gm.submit(await gm.press(await opened(gm, "Clocks"), "A new clock…"), title="xyzzy")
    if is_shown:
        await gm.press(clocks, "Show")
    roll = await tweak.ana("roll", dice="climb", faces=[9, 3, 5, 5, 1])
    await gm.choose(await gm.press(roll, "Consequence…"), "xyzzy")
    assert "1/6" in await opened(gm, "Clocks") and ("xyzzy" in roll) == is_shown
    await gm("gm void")
    assert "0/6" in await opened(gm, "Clocks")
    await gm.choose(await gm("gm undo"), "undid")
    assert "1/6" in await opened(gm, "Clocks")
    assert ("xyzzy" in all_that_is_public(tweak) + (await tweak.bo("party log")).text) == is_shown


async def test_a_table_is_rolled_behind_the_screen_and_sent_without_the_gms_words(table, scene):
    gm = table.gm
    drawn = await gm.press(scene, "Roll: Omens", faces=[3])
    assert "A heron" in drawn and not drawn.in_public and "Omens" not in await table.bo("party log")
    assert (await gm.press(drawn, "Send it")).in_public[0].text == "A heron lifts off."
    assert (await gm.press(await gm.press(scene, "Roll: Omens", faces=[4]), "Send it")).form
    drawn = await gm.choose(await whole_scene(gm), "Omens", faces=[6])
    assert (await gm.press(drawn, "Send it")).in_public[0].text == "Bells."


async def test_the_stage_is_exported_and_written_back_as_an_outline(tweak):
    await imported(tweak.gm, OUTLINE)
    (written,) = (await tweak.gm.press(await tweak.gm("prep list"), "As an outline")).files.values()
    assert "Nothing has changed" in await imported(tweak.gm, written.decode())
    await fill(tweak.gm, "Say", text="Hush.", npc="Abbot Crane, as Hooded monk")
    export = (await tweak.gm("gm export")).files["party.json"]
    elsewhere = tweak.gm.at(tweak.new_channel())
    await elsewhere("gm import", file=("party.json", export))
    assert (await elsewhere("gm export")).files["party.json"] == export and b"hood.png" in export


async def test_another_adventure_leaves_an_npcs_alias_and_portrait(tweak):
    await imported(tweak.gm, OUTLINE.replace("A hood", "Abbot Crane"))
    await imported(tweak.gm, "# Second\n## Hall\n> Dust.\n## NPC: Abbot Crane\nswim 3")
    (speech,) = (await fill(tweak.gm, "Say", text="Go.", name="Abbot Crane")).in_public
    assert addresses(speech) == ["hood.png"] and "Abbot" not in all_that_is_public(tweak)


async def test_an_import_says_when_a_fight_has_given_another_name(tweak):
    await imported(tweak.gm, OUTLINE)
    board = await board_of(tweak.gm, foes="Abbot Crane as Beggar")
    await tweak.gm.press(await tweak.gm.press(board, "GM…"), "End the fight")
    assert "players still see “Beggar”" in await imported(tweak.gm, OUTLINE)


async def test_saying_more_keeps_the_speaker_until_another_is_given(tweak):
    gm = tweak.gm
    await imported(gm, OUTLINE)
    said = await fill(gm, "Say", text="One.", name="Boy")
    for given, heard in (({}, "Boy"), ({"npc": "Aaron"}, "Aaron"), ({"name": "Girl"}, "Girl")):
        said = await gm.submit(await gm.press(said.messages[-1], "Say more"), text="More.", **given)
        assert said.in_public[0].text.startswith(f"### {heard}")


async def test_a_clock_keeps_its_moves_through_imports_and_says_when_it_is_full(tweak):
    gm, outline = tweak.gm, "# Tale\n## Pit\n> Dark.\n## Clock: Dawn {}\nThe dogs come."
    await imported(gm, outline.format("2/6"))
    await gm.press(await gm("prep run"), "Dawn 2/6 +1")
    await gm.press(await imported(gm, outline.format("1")), "Undo")
    assert "3/6" in await whole_scene(gm)
    (written,) = (await gm.press(await gm("prep list"), "As an outline")).files.values()
    assert b"Dawn 2/6" in written
    await imported(gm, outline.format("4/6"))
    full = await gm.press(await gm("prep run"), "Dawn 5/6 +1")
    assert "The dogs come" in full.messages[-1] and not full.in_public


async def test_a_clocks_title_is_seen_whole_before_it_is_shown(tweak):
    await imported(tweak.gm, "## Pit\nClock: The ritual begins and the mayor dies 4")
    asked = await tweak.gm.press(await tweak.gm("prep run"), "Show")
    assert "mayor" in asked and not asked.in_public
    assert "mayor" in (await tweak.gm.press(asked, "Send")).in_public[0]


async def test_an_undone_move_is_posted_anew_if_the_bar_cannot_be_edited(tweak):
    gm = tweak.gm
    tweak.shut_the_bot_out()
    clocks = await gm.submit(await gm.press(await opened(gm, "Clocks"), "A new clock…"), title="Dawn")
    for label in ("Show", "Dawn 0/6 +1"):
        await gm.press(clocks, label)
    await tweak.restart()
    await gm.choose(await gm("gm undo"), "moved the clock")
    assert in_public(tweak)[-1].text.endswith("▱ 0/6")


async def test_an_export_with_an_overfull_clock_is_refused(tweak):
    await imported(tweak.gm, "## Pit\nClock: Dawn 2/6")
    party = json.loads((await tweak.gm("gm export")).files["party.json"])
    next(note for note in party["notes"] if note["kind"] == "clock")["begins"] = 7
    refusal = await tweak.gm("gm import", file=("party.json", json.dumps(party).encode()))
    assert refusal.refused and "more than full" in refusal
