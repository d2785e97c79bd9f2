"""Running notes that were written for another game, by pointing at their parts."""

import asyncio
import json
import re
from math import inf
from types import SimpleNamespace

import pytest

from bot.interaction import following
from core import plain
from core.notation import terms
from tests.support.panel import fill
from tests.support.refusals import refused
from tests.support.scenario import imported, running, whole_scene
from tests.support.terminal import direperil
from tests.table.test_gate import all_that_players_see, press

TOWER = """# The tower

## Introduction
For four heroes of the third level.

## The cellars

### The well
> Cold air rises.

A ghoul hides here. It is the baron's son.

### The vault
Dust lies on everything.

## The roof
> Wind.
"""


def headings(contents):
    return [line for line in contents.text.splitlines() if line.lstrip().startswith("- ")]


async def every_page(gm, scene):
    parts = await gm.press(scene, "Read a part…")
    while True:
        yield parts
        if "Next" not in parts.buttons:
            return
        await gm.press(parts, "Next")


async def test_a_gms_own_paragraph_is_trimmed_and_read_as_a_passage(tweak):
    gm = tweak.gm
    await imported(gm, TOWER)
    parts = await gm.press(await gm("prep run", scene="The well"), "Read a part…")
    assert parts.private and "Cold air rises." in parts
    asked = await press(gm, parts, "2. A ghoul")
    assert asked.fields == {"title": "", "text": "A ghoul hides here. It is the baron's son."}
    answer = await gm.submit(asked, title="The shaft", text="Something hides here.")
    assert "Something hides here." in answer.in_public[0] and "Read a part…" in answer.buttons
    assert "The shaft" in (await tweak.bo("journal")).text
    assert "baron" not in await all_that_players_see(tweak)


async def test_a_passage_that_is_read_as_a_part_is_ticked(tweak):
    gm = tweak.gm
    scene = await running(tweak, "## The well\n> Cold air rises. It stinks.")
    asked = await press(gm, await gm.press(scene, "Read a part…"), "1.")
    (passage,) = (await gm.submit(asked, text="Cold air rises.")).in_public
    assert "stinks" not in passage and "✓ Read aloud" in scene.buttons


async def test_every_paragraph_of_a_scene_that_was_split_is_on_some_page(tweak):
    gm, paragraphs = (
        tweak.gm,
        [f"Shelf {n} is bare. {'Dust lies thick. ' * 18}".strip() for n in range(1, 31)],
    )
    await imported(gm, "## The stacks\n" + "\n\n".join(paragraphs))
    assert tweak.query("SELECT count(*) FROM notes") > [(2,)]
    shown, buttons = [], []
    async for page in every_page(gm, await gm("prep run")):
        shown += re.findall(r"(?m)^\*\*\d+\.\*\* (.*)$", page.text)
        buttons += [label for label in page.buttons if label[0].isdigit()]
    assert shown == paragraphs and len(buttons) == 30
    assert (await gm.press(page, buttons[-1])).fields["text"] == paragraphs[-1]
    assert "Read a part…" in (await gm.press(page, "Back")).buttons


async def test_a_part_that_has_changed_is_not_opened(tweak):
    parts = await tweak.gm.press(await running(tweak, "## The well\nA ghoul."), "Read a part…")
    await imported(tweak.gm, "## The well\nA rat.")
    await refused(tweak, press(tweak.gm, parts, "1."), "That text has changed")


@pytest.mark.parametrize(
    ("button", "values", "heard"),
    [
        ("Check", {"other": "climb vs 7"}, "climb"),
        ("Fight", {"foes": "Ghoul"}, "Ghoul"),
        ("Loot", {"items": "brass key"}, "brass key"),
    ],
)
@pytest.mark.parametrize("is_whole", [False, True])
async def test_what_the_outline_did_not_declare_is_a_press_away(tweak, is_whole, button, values, heard):
    gm = tweak.gm
    await imported(gm, TOWER)
    scene = await (whole_scene(gm, scene="The well") if is_whole else gm("prep run", scene="The well"))
    answer = await gm.submit(await gm.press(scene, button), **values)
    assert heard.lower() in answer.in_public[0].text.lower()
    assert "# The well" in scene and "Read a part…" in scene.buttons


async def test_run_opens_nested_contents_after_an_introduction_and_they_open_any_heading(tweak):
    gm = tweak.gm
    contents = await gm.press(await imported(gm, TOWER), "Run")
    assert headings(contents) == [
        "- Introduction",
        "- The cellars",
        "  - The well",
        "  - The vault",
        "- The roof",
    ]
    assert headings(await gm("prep run")) == headings(contents)
    scene = await gm.choose(contents, "The vault")
    assert scene.text.startswith("### The vault") and "The vault" in await gm("prep run")
    contents = await gm.press(scene, "Contents")
    assert "  - ▶ **The vault**" in headings(contents)
    assert (await gm.choose(contents, "The cellars")).text.startswith("### The well")


async def test_notes_stored_without_their_headings_get_a_flat_list(tweak):
    await imported(tweak.gm, TOWER)
    tweak.query("UPDATE notes SET record = json_remove(record, '$.under', '$.order')")
    assert headings(await tweak.gm("prep run")) == [
        "- Introduction",
        "- The well",
        "- The vault",
        "- The roof",
    ]


async def test_long_contents_are_paged_and_open_at_the_scene(tweak):
    gm = tweak.gm
    await imported(gm, "\n".join(f"## Room {n}\n> Dust." for n in range(1, 31)))
    contents = await gm.press(await gm("prep run", scene="Room 28"), "Contents")
    assert headings(contents) == ["- Room 26", "- Room 27", "- ▶ **Room 28**", "- Room 29", "- Room 30"]
    assert len(headings(await gm.press(contents, "Previous"))) == 25


@pytest.mark.parametrize(
    ("first", "opens_it"),
    [
        ("> Rain.", True),
        ("Check: climb", True),
        ("Foes: Rat", True),
        ("Loot: rope", False),
        ("Hello.", False),
    ],
)
async def test_run_opens_a_first_scene_with_a_passage_a_check_or_foes(tweak, first, opens_it):
    opened = await tweak.gm.press(await imported(tweak.gm, f"# Tale\n## One\n{first}\n## Two\n> Sun."), "Run")
    assert opened.text.startswith("### One" if opens_it else "### Tale")


async def test_run_opens_a_lone_scene_whatever_it_holds(tweak):
    opened = await tweak.gm.press(await imported(tweak.gm, "# Tale\n## One\nHello."), "Run")
    assert opened.text.startswith("### One")


async def test_an_outline_with_no_scene_says_so_and_can_still_be_read_from(tweak):
    gm = tweak.gm
    await refused(tweak, gm("prep run"), "Your prep has no scene yet.")
    answer = await imported(gm, "# Papers\n## Handout: The deed\nThe mill is yours.")
    assert "It has no scene." in answer and "No gaps." in answer
    note = await gm.choose(await gm.press(answer, "Run"), "The deed")
    asked = await press(gm, await gm.press(note, "Read a part…"), "1.")
    assert "The mill is yours." in (await gm.submit(asked)).in_public[0]


async def test_the_short_card_cuts_at_a_sentence(tweak):
    passage, own = "The rain falls on the old grey roofs. " * 20, "The warden is asleep at his post. " * 9
    await imported(tweak.gm, f"## Gate\n> {passage}\n## Yard\n{own}")
    for title, sentence in (("Gate", "grey roofs"), ("Yard", "his post")):
        (line,) = (
            each for each in (await tweak.gm("prep run", scene=title)).text.splitlines() if sentence in each
        )
        assert line.rstrip(" …").endswith(f"{sentence}.") and line.count(sentence) < 9


@pytest.mark.parametrize("fights", [["Ghoul"], ["Ghoul", "Wight", "Rat"]])
async def test_a_crowded_short_card_keeps_its_way_on_and_its_fights(tweak, fights):
    lines = [
        *(f"> Passage {n}. {'The rain falls on the old grey roofs. ' * 12}\n\nThen.\n" for n in range(3)),
        *(f"- Check: climb vs {n}\n- Clue: Mark {n}: Chalk.\n- Clock: Bell {n} tolls 4" for n in (6, 7)),
        *(f"- Foes: {name}" for name in fights),
        "- Next: The yard, The long gallery above the hall, The keeper's house",
    ]
    await imported(tweak.gm, "## Gate\n" + "\n".join(lines) + "\n## The yard\n> Mud.")
    scene = await tweak.gm("prep run")
    offered = scene.buttons + [each["label"] for part in scene.parts for each in part.get("options", [])]
    assert {"→ The yard", *(f"Fight: {name}" for name in fights)} <= set(offered)


async def test_a_scene_that_is_slow_to_draw_rests_and_is_then_redrawn(tweak, monkeypatch):
    rests = []

    async def sleep(seconds):
        rests.append(seconds > 0)

    await imported(tweak.gm, "## Stairs\nSmall.")
    scene = await tweak.gm("prep run")
    monkeypatch.setattr(following, "_SLOW_SECONDS", -1)
    monkeypatch.setattr(following, "_REST_SECONDS", 1000)
    monkeypatch.setattr(following, "asyncio", SimpleNamespace(sleep=sleep, gather=asyncio.gather))
    for size in ("Large", "Huge"):
        await imported(tweak.gm, f"## Stairs\n{size}.")
    assert "Huge" in scene and rests[-1]


async def test_the_scenes_card_stays_true_while_its_token_lasts(tweak, monkeypatch):
    gm, text = tweak.gm, "## Stairs\n- Check: climb vs 7 -> Prints\n- Clue: Prints: Small."
    await imported(gm, text)
    scene = await gm("prep run")
    (called,) = (await press(gm, scene, "Check")).in_public
    await tweak.ana.press(called, "Roll", faces=[9, 9, 9, 9, 10])
    assert "Prints → Mira" in scene.buttons
    await imported(gm, text.replace("Small", "Huge"))
    assert "Huge" in scene
    # A card's age is taken from the real clock, which the simulator's does not move.
    monkeypatch.setattr(following, "time", SimpleNamespace(monotonic=lambda: inf))
    await imported(gm, text.replace("Small", "Webbed"))
    assert "Huge" in scene and "Webbed" in await gm.press(scene, "Refresh")


async def test_a_scenes_card_that_became_another_is_not_drawn_over(tweak):
    await imported(tweak.gm, "## Stairs\n> Wet.")
    parts = await tweak.gm.press(await tweak.gm("prep run"), "Read a part…")
    await imported(tweak.gm, "## Stairs\n> Dry.")
    assert "Press one to trim it" in parts


async def test_the_gms_later_answers_lead_back_to_the_scene(tweak):
    gm = tweak.gm
    await imported(gm, TOWER)
    assert "Scene" not in (await gm("prep list")).buttons
    await gm("prep run", scene="The vault")
    for answer in (await gm("prep list"), await gm("party status"), await gm("gm roll", dice="2d6")):
        private = next(each for each in answer.messages if each.private)
        assert (await gm.press(private, "Scene")).text.startswith("### The vault")
    assert "Scene" not in (await tweak.ana("party status")).buttons
    assert "Scene" not in (await gm("gm call", check="climb")).buttons


async def test_a_table_is_rolled_with_its_dice_and_so_is_its_result(tweak):
    gm = tweak.gm
    rows = "| 2d6 | Met |\n|---|---|\n| 2-6 | Nobody. |\n| 7-12 | 2d4 wolves howl. |"
    assert "No gaps." in await imported(gm, f"# North\n## Road\n> Mud.\n\n### Meetings\n{rows}")
    drawn = await gm.press(await gm("prep run"), "Roll: Meetings", faces=[3, 5, 4, 1])
    assert "rolled 8" in drawn and not drawn.in_public
    assert (await gm.press(drawn, "Send it")).in_public[0].text == "5 wolves howl."


async def test_a_d66_is_rolled_as_tens_and_units(tweak):
    rolled = await tweak.ana("roll", dice="d66", faces=[5, 2])
    assert "52" in rolled and "d66" in rolled


async def test_a_d66_that_was_stored_as_one_die_verifies_beside_a_new_one(tweak, monkeypatch, tmp_path):
    await tweak.gm("gm session start")
    with monkeypatch.context() as released:
        released.setattr(terms, "dice_of", plain.Term)
        # Readings are cached, so this text is one that no other roll has.
        await tweak.ana("roll", dice="d66 # as one die")
    await tweak.ana("roll", dice="d66")
    (data,) = (await tweak.gm("gm session end")).files.values()
    assert [len(each["throw"]["faces"]) for each in json.loads(data)["rolls"]] == [1, 2]
    (path := tmp_path / "session.json").write_bytes(data)
    assert direperil("verify", path).exit_code == 0


@pytest.mark.parametrize("from_the_outline", [True, False])
async def test_one_unreadable_ware_is_named_and_the_rest_are_sold(tweak, from_the_outline):
    gm, wares = tweak.gm, "rope 5 silver, moonbeams, lamp 2 silver"
    if from_the_outline:
        assert "moonbeams" in await imported(gm, f"## Market\nShop: {wares}")
        answer = await gm.press(await whole_scene(gm), "Open the shop")
    else:
        answer = await fill(gm, "Loot or a shop", wares=wares)
        assert answer.messages[-1].private and "moonbeams" in answer.messages[-1]
    (shop,) = answer.in_public
    assert [each.lower() for each in shop.buttons[:2]] == ["buy rope · 5 silver", "buy lamp · 2 silver"]
    assert "moonbeams" not in shop


async def test_advice_is_in_the_review_and_is_no_gap(tweak):
    answer = await imported(tweak.gm, "## Gate\n> Shut.\n- Next: Yard\n## Yard\n> Mud.\n## NPC: Eel\nswim 5")
    assert "No gaps." in answer and "fewer than two" not in answer
    assert "fewer than two ways forward" in await tweak.gm("prep review")
    assert "### 1 gap\n" in await imported(tweak.gm, "## Gate\n> Shut.\n- Next: Nowhere\n## Yard\n> Mud.")
