"""No secret goes out at one press, and what was sent stays as it was sent."""

import json

import pytest

from tests.support.campaign import SECRET
from tests.support.scenario import imported, running, sent

SIDEBAR = f"## The butler did it\n> ##### Running this\n> Keep {SECRET} alive.\n"


async def test_a_heading_is_the_gms_and_only_a_title_is_sent(tweak):
    scene = await running(tweak, f"## {SECRET}\n> Rain.\n## Two {SECRET}\nTitle: The hall\n> Snow.")
    assert SECRET not in await sent(tweak.gm, scene, "Read aloud")
    await tweak.gm.press(scene, f"→ Two {SECRET}")
    assert "## The hall" in await sent(tweak.gm, scene, "Read aloud")
    for command in ("journal", "party log"):
        assert SECRET not in await tweak.ana(command)


async def test_what_is_not_plain_prose_opens_in_a_form(tweak):
    scene = await running(tweak, SIDEBAR)
    form = await tweak.gm.press(scene, "Read aloud")
    assert SECRET in form.fields["text"] and not form.in_public
    (posted,) = (await tweak.gm.submit(form, text="He bows.")).in_public
    assert "He bows." in posted and SECRET not in await tweak.ana("journal")
    assert "He bows." in await sent(tweak.gm, scene, "✓ Read aloud")


async def test_a_list_opens_no_form_but_a_card_that_does(tweak):
    scene = await running(tweak, SIDEBAR + "".join(f"\n> Room {each}.\n" for each in range(12)))
    answer = await tweak.gm.choose(scene, "Running this")
    assert not answer.in_public and (await tweak.gm.press(answer.messages[-1], "Look it over…")).form


async def test_words_that_the_card_cut_short_are_shown_whole_first(tweak):
    scene = await running(tweak, f"## A\n> {'Rain falls. ' * 250}{SECRET}\n\n{'Mine. ' * 600}")
    assert SECRET not in scene
    whole = await tweak.gm.press(scene, "Read aloud")
    assert SECRET in whole and not whole.in_public
    assert SECRET in await sent(tweak.gm, whole, "Send")


async def test_an_old_card_does_not_reveal_a_clues_new_text(tweak):
    card = await tweak.gm("prep add", kind="clue", title="Mud", text="Red.")
    await tweak.gm("prep edit", note="Mud", text=f"It is {SECRET}.")
    answer = await tweak.gm.press(card, "Reveal to all")
    assert SECRET in answer and not answer.in_public


@pytest.mark.parametrize(
    "text",
    [
        "Rain. SECRET: {}",
        "Rain. ||{}||",
        "Rain. Keeper's note: {}",
        "Rain. >!{}!<",
        "Rain. GM note. {}",
        "Rain. _Secret_ — {}",
    ],
)
async def test_a_single_note_holds_back_what_is_marked(tweak, text):
    assert "held back" in await tweak.gm("prep add", kind="clue", title="Mud", text=text.format(SECRET))
    (posted,) = (await tweak.gm("prep reveal", note="Mud")).in_public
    assert "Rain." in posted and SECRET not in posted.text + (await tweak.ana("journal")).text


@pytest.mark.parametrize(
    ("title", "text"),
    [("Mud", "Red (from {})."), ("Mud", "Red. Truth: {}."), ("Mud ({})", "Red."), ("Mud", "<q>{}</q>")],
)
async def test_a_single_note_is_checked_in_a_form(tweak, title, text):
    await tweak.gm("prep add", kind="handout", title=title.format(SECRET), text=text.format(SECRET))
    form = await tweak.gm("prep reveal", note=title.format(SECRET))
    (posted,) = (await tweak.gm.submit(form, title="Mud", text="Red.")).in_public
    for shown in (posted, await tweak.ana("journal"), await tweak.ana("party log")):
        assert "Mud" in shown and SECRET not in shown


async def test_a_history_that_is_to_check_waits_for_the_gm(tweak):
    await tweak.ana("bag add", item="Locket")
    await imported(tweak.gm, f"## History: Locket\nHer mother's (really {SECRET}).")
    studied = await tweak.ana("bag study", item="Locket", faces=[9, 9, 9])
    assert "yet to tell you" in studied and SECRET not in studied.text + (await tweak.ana("journal")).text
    await tweak.gm.submit(
        await tweak.gm.press(await tweak.gm("table"), "Look it over…"), text="Her mother's."
    )
    assert "Her mother's." in await tweak.ana("journal") and "Locket" not in await tweak.bo("journal")
    assert "Look it over…" not in (await tweak.gm("table")).buttons


async def test_each_keeps_what_they_were_given_until_it_is_sent_again(tweak):
    gm = tweak.gm

    async def journals():
        return [(await player("journal")).text.splitlines()[-1] for player in (tweak.ana, tweak.bo)]

    await imported(gm, "## Clue: Mud\nRed.")
    await gm("prep reveal", note="Mud", who="Mira")
    await imported(gm, "## Clue: Mud\nBlue.")
    await gm("prep reveal", note="Mud", who="Tobin")
    await gm("prep edit", note="Mud", text="Green.")
    assert await journals() == ["Red.", "Blue."]
    (posted,) = (await gm("prep reveal", note="Mud")).in_public
    assert await journals() == ["Green.", "Green."]
    await gm.choose(await gm("gm undo"), "to everyone")
    assert await journals() == ["Red.", "Blue."]
    await gm("prep edit", note="Mud", title=SECRET, text=SECRET)
    await gm.choose(await gm("gm undo"), "undid")
    assert await journals() == ["Green.", "Green."] and "Green." in posted
    assert SECRET not in await tweak.ana("journal")


async def test_an_export_whose_copies_and_knowers_disagree_is_refused(tweak):
    await tweak.gm("prep add", kind="clue", title="Mud", text="Red.")
    await tweak.gm("prep reveal", note="Mud", who="Mira")
    party = json.loads((await tweak.gm("gm export")).files["party.json"])
    party["notes"][0]["known_to_all"] = True
    answer = await tweak.gm("gm import", file=("party.json", json.dumps(party).encode()))
    assert "not held by those who know it" in answer
