"""No remark in prep reaches players at one press, whatever kind of line it is in."""

import json

import pytest

from tests.support.panel import opened, ready_made
from tests.support.refusals import latest, refused, use
from tests.support.scenario import imported, running, whole_scene
from tests.table.test_following_fights import in_public

CAST = """# The abbey
## The gate
> Bells.
## Character: Wen
Concept: A ferryman
swim 3
## Character: Anselm (the traitor)
Concept: A monk (in the duke's pay)
climb 2
"""


async def all_that_players_see(table):
    """The channel, and the private cards that a player can ask for."""
    own = [await table.bo(command) for command in ("table", "party log", "party status", "journal")]
    return json.dumps([each.stored.components for each in (*in_public(table), *own)], ensure_ascii=False)


async def press(player, card, start):
    return await player.press(card, next(label for label in card.buttons if label.startswith(start)))


async def on_offer(table):
    return json.dumps((await opened(table.cy, "Make a character")).stored.components)


@pytest.mark.parametrize(
    ("line", "button", "remark", "trimmed", "heard"),
    [
        ("Peril: The mud takes you (an illusion cast by the mayor)", "Peril", "mayor", "The mud", "The mud"),
        ("Shop: Charm (worthless) 3 silver", "Open the shop", "worthless", "Charm 4 silver", "4 silver"),
        ("Loot: Charm (worthless), 3 silver", "Offer the loot", "worthless", "Lucky charm", "Lucky charm"),
        ("Foes: Lurker (really the mayor)", "Fight", "mayor", "Pale lurker", "Pale lurker"),
        ("Foes: Shade. Only silver harms it.", "Fight", "harms", "Grey shade", "Grey shade"),
        ("Foes: 2 Hound - they fear fire", "Fight", "fear", "2 Lean hound", "Lean hound"),
        ("Check: climb -2 Stakes: You use the wrong title", "Check", "wrong title", "swim -2", "swim"),
        ("> A cart (the driver is under it).", "Read aloud", "driver", "A hay cart.", "A hay cart."),
    ],
)
async def test_a_remark_waits_in_a_form_and_the_trimmed_text_goes_out(
    tweak, line, button, remark, trimmed, heard
):
    gm = tweak.gm
    whole = await running(tweak, f"## The ford\n{line}")
    before = tweak.contents()
    for card in (await gm("prep run"), whole):
        asked = await press(gm, card, button)
        assert asked.form and not asked.messages and tweak.contents() == before
    (box,) = (name for name, text in asked.fields.items() if remark in text)
    (sent,) = (await gm.submit(asked, **{box: trimmed})).in_public
    assert heard.lower() in sent.text.lower()
    await gm("gm call", check="climb")
    assert remark not in await all_that_players_see(tweak)


@pytest.mark.parametrize(
    ("line", "button", "heard"),
    [
        ("Peril: The mud takes you (GM: xyzzy)", "Peril", "The mud takes you"),
        ("Shop: Sabre (+1d Climb) 3 silver ||xyzzy||", "Open the shop", "Sabre"),
        ("Loot: Lantern (+1d Climb) (GM: xyzzy)", "Offer the loot", "Lantern"),
        ("Foes: Dr. Voss, Half-orc (secret: xyzzy)", "Fight", "Voss"),
        ("Check: climb vs 7 (GM: xyzzy)", "Check", "7"),
    ],
)
async def test_a_marked_remark_is_held_back_and_the_rest_goes_at_one_press(tweak, line, button, heard):
    (sent,) = (await press(tweak.gm, await running(tweak, f"## The ford\n{line}"), button)).in_public
    assert heard in sent and "xyzzy" not in await all_that_players_see(tweak)


async def test_stakes_on_a_checks_own_line_wait_at_a_victory_table(victory):
    scene = await running(victory, "## The court\nCheck: etiquette -2 Stakes: You use the wrong title")
    asked = await press(victory.gm, scene, "Check")
    (called,) = (await victory.gm.submit(asked, text="etiquette -2", stakes="The duke frowns")).in_public
    assert "Etiquette" in called and "wrong title" not in await all_that_players_see(victory)


async def test_a_trimmed_peril_heads_checks_and_enters_the_recap_as_it_was_sent(tweak):
    gm = tweak.gm
    await gm("gm session start")
    scene = await running(tweak, "## The ford\nPeril: The mud takes you (xyzzy)")
    await gm.submit(await gm.press(scene, "Peril"), text="The mud takes you")
    assert "The mud takes you" in await gm("gm call", check="climb")
    recap = await gm("gm session end")
    assert "The mud takes you" in recap and "xyzzy" not in await all_that_players_see(tweak)


@pytest.mark.parametrize("heading", ["## Background (DM)", "# DM Notes: The mill"])
async def test_a_quotation_under_a_gms_heading_goes_out_only_from_a_form(tweak, heading):
    gm = tweak.gm
    scene = await running(tweak, f"{heading}\n> xyzzy did it.\n\n# The mill\n## The yard\n> Flour hangs.")
    assert "Flour hangs." in (await gm.press(scene, "Read aloud")).in_public[0]
    note = await gm.choose(await gm.press(scene, "Contents"), heading.lstrip("# "))
    assert "xyzzy" in note and "Read aloud" not in note.buttons
    assert (await press(gm, await gm.press(note, "Read a part…"), "1.")).form
    assert "xyzzy" not in await all_that_players_see(tweak)


async def test_a_passage_for_later_does_not_go_out_with_the_first(tweak):
    text = "# The ford\n## The ditch\n> A cart.\n**Read aloud (if they look under it):**\n> The driver."
    scene = await running(tweak, text)
    assert "A cart." in (await tweak.gm.press(scene, "Read aloud: A cart.")).in_public[0]
    assert "driver" not in await all_that_players_see(tweak)
    (second,) = (await tweak.gm.press(scene, "Read aloud: The driver.")).in_public
    assert "The driver." in second and "look under" not in second


async def test_a_clocks_remark_waits_in_a_form(tweak):
    await imported(tweak.gm, "## The pit\nClock: Dawn (xyzzy wakes) 4")
    asked = await tweak.gm.press(await tweak.gm("prep run"), "Show")
    assert asked.fields == {"title": "Dawn"} and not asked.messages
    assert "First light" in (await tweak.gm.submit(asked, title="First light")).in_public[0]
    assert "xyzzy" not in await all_that_players_see(tweak)


async def test_a_quotation_that_an_older_version_stored_under_a_gms_heading_is_to_check(tweak):
    await imported(tweak.gm, "## Background\n> xyzzy did it.")
    tweak.query("UPDATE notes SET record = json_set(record, '$.title', 'Background (DM)')")
    asked = await tweak.gm.press(await whole_scene(tweak.gm), "Read aloud")
    assert asked.form and "xyzzy" not in await all_that_players_see(tweak)


async def test_characters_are_offered_by_the_gm_and_one_with_a_remark_from_a_form(tweak):
    gm = tweak.gm
    answer = await imported(gm, CAST)
    assert "Not offered to players yet" in answer
    listed = await on_offer(tweak)
    assert "Wen" not in listed and "Anselm" not in listed
    offered = await gm.press(answer, "Offer 2 characters")
    listed = await on_offer(tweak)
    assert "Wen" in listed and "Anselm" not in listed
    await gm.submit(await press(gm, offered, "Anselm"), title="Brother Anselm", text="A quiet monk")
    await imported(gm, CAST)
    listed = await on_offer(tweak)
    assert "A quiet monk" in listed
    await ready_made(tweak.cy, "Brother Anselm", "Anselm")
    seen = listed + (await tweak.cy("sheet show")).text + await all_that_players_see(tweak)
    assert "traitor" not in seen and "duke" not in seen


async def test_a_character_is_withdrawn_and_offered_again_from_its_note(tweak):
    gm = tweak.gm
    await gm.press(await imported(gm, CAST), "Offer 2 characters")
    note = await gm.choose(await gm.press(await gm("prep run"), "Contents"), "Wen")
    await gm.press(note, "Withdraw")
    assert "Wen" not in await on_offer(tweak)
    await gm.press(note, "Offer")
    assert "Wen" in await on_offer(tweak)


async def test_a_remark_added_to_an_offered_character_does_not_reach_players(tweak):
    await tweak.gm.press(await imported(tweak.gm, CAST), "Offer 2 characters")
    await imported(tweak.gm, CAST.replace("A ferryman", "A ferryman - xyzzy bought him"))
    assert "xyzzy" not in await on_offer(tweak)


async def test_characters_that_were_on_offer_stay_so_without_their_brackets(tweak):
    await imported(tweak.gm, CAST)
    tweak.query("UPDATE notes SET record = json_remove(record, '$.held_back')")
    listed = await on_offer(tweak)
    assert all(each in listed for each in ("Wen", "Anselm", "A monk"))
    assert "traitor" not in listed and "duke" not in listed


async def test_only_a_gm_offers_and_only_a_character(tweak):
    await imported(tweak.gm, CAST)
    character, scene = (latest(tweak, "notes", title=title) for title in ("Wen", "The gate"))
    for control in ("characters_offer", "character_offer", "character_withdraw"):
        await refused(tweak, use(tweak.ana, control, character), "GM")
    await refused(tweak, use(tweak.gm, "character_offer", scene), "no longer")


@pytest.mark.parametrize(
    "line",
    [
        "Peril: The floor drops - only an illusion",
        "Peril: It drops; an illusion",
        "Foes: 2 Usher, who flee",
        "Foes: Groom aka the vampire",
    ],
)
async def test_a_remark_without_brackets_opens_a_form(tweak, line):
    scene = await running(tweak, f"## Hall\n- {line}")
    assert (await tweak.gm.press(scene, scene.buttons[0])).form


async def test_a_remark_on_a_ready_made_sheet_is_cut_before_it_is_offered(tweak):
    outline = "## Character: Pell\nclimb 2, lore (tides) 1\nGear: Hook (rigged to snap) +1d climb"
    asked = await tweak.gm.press(await imported(tweak.gm, outline), "Offer 1 character")
    await tweak.gm.submit(asked, sheet=asked.fields["sheet"].replace(" (rigged to snap)", ""))
    await ready_made(tweak.cy, "Pell", "Pell")
    assert "Hook" in (sheet := await tweak.cy("sheet show")) and "rigged" not in sheet


async def test_colour_codes_from_a_terminal_hide_no_secret_heading(tweak):
    heading = "\x1b[38:5:196m\x1b[K### GM notes\x1b(B\x1b[m"
    outline = f"## Dock\n> Rain.\n{heading}\n> xyzzy\n## NPC: Eel\n\x1b[32mswim 5\x1b[0m"
    await tweak.gm("prep import", file=("prep.md", outline.encode()))
    assert (await tweak.gm("prep run")).buttons.count("Read aloud") == 1
    assert "Swim **5**" in await tweak.gm("sheet show", who="Eel")
