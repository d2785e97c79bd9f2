"""Recaps, the party's journal, catching up and speaking."""

from tests.support.fights import board_of, finishing_blow, four_setbacks
from tests.support.panel import fill, hand_over, opened, partys_journal
from tests.support.refusals import latest, refused, use
from tests.support.scenario import imported, running, sent

HARBOUR = "## NPC: The harbour master\nKnown as: A stout man\n![Him](https://example.org/him.png)"


async def test_a_recap_holds_what_was_said_and_the_gm_can_rewrite_it(tweak):
    gm, ana = tweak.gm, tweak.ana
    await gm("gm session start")
    await fill(gm, "Say", text="The king is murdered. Nobody saw it.")
    await sent(gm, await running(tweak), "Read aloud")
    await ana.add_to_the_journal(await tweak.bo.actor.send(ana.channel, "Tobin draws *his* knife"))
    recap = await gm("gm session end")
    assert "“The king is murdered. Nobody saw it.”" in recap and "**The stairs** · “Water stands" in recap
    assert r"Bo: “Tobin draws \*his\* knife”" in recap
    asked = await gm.press(recap, "GM: rewrite it…")
    assert "Tobin draws *his* knife" in asked.fields["text"]
    await gm.submit(asked, text="A king fell.")
    assert "A king fell." in recap and "murdered" not in recap and list(recap.files) == ["session-1.json"]
    assert "A king fell." in (await gm("gm session start")).in_public[0]
    later = await gm.choose(await partys_journal(gm, "Recaps"), "Session 1")
    await gm.submit(await gm.press(later, "Rewrite it…"), text="A queen fell.")
    assert "A queen fell." in await partys_journal(ana)
    await gm.choose(await gm("gm undo"), "rewrote")
    chronicle = (await gm("gm export")).files["chronicle.md"].decode()
    assert chronicle.index("A king fell.") < chronicle.index("## Characters")


async def test_a_long_evening_fits_the_form(tweak):
    await tweak.gm("gm session start")
    for number in range(70):
        await use(tweak.gm, "say_sent", 0, text=f"Speech {number} " + "goes on and on " * 30)
    recap = await tweak.gm("gm session end")
    text = (await tweak.gm.press(recap, "GM: rewrite it…")).fields["text"]
    assert "Speech 69" in recap and "earlier events" in recap and 3000 < len(text) <= 4000


async def test_people_are_listed_by_their_faces_once_they_have_been_met(tweak):
    gm, ana = tweak.gm, tweak.ana
    await imported(gm, f"{HARBOUR}\n## NPC: Unmet\nclimb 1\n## Clue: Tracks\nSmall.\n## Clue: Ash\nWarm.")
    assert "Nothing yet" in await partys_journal(ana)
    await fill(gm, "Say", text="Mind the ropes", npc="The harbour master, as A stout man")
    await board_of(gm, foes="2 Rat")
    await gm("prep reveal", note="Tracks")
    await gm("prep reveal", note="Ash", who="Mira")
    journal = await partys_journal(ana)
    assert all(each in journal for each in ("A stout man", "Rat", "Tracks"))
    assert not any(each in str(journal.parts) for each in ("harbour", "Unmet", "Ash"))
    assert "him.png" in str((await ana.choose(journal, "A stout man")).parts)
    await ana.submit(await ana.press(journal, "Search…"), search="ropes")
    assert "A stout man" in journal and "Rat" not in journal


async def test_a_kept_message_goes_when_its_author_says_so_or_is_forgotten(tweak):
    ana, bo = tweak.ana, tweak.bo
    messages = [await bo.actor.send(tweak.channel, text) for text in ("First xyzzy", "Second xyzzy")]
    assert f"/{messages[0].id})" in await ana.add_to_the_journal(messages[0])
    await refused(tweak, ana.add_to_the_journal(messages[0]), "already")
    await ana.add_to_the_journal(messages[1])
    assert not (await tweak.cy.choose(await partys_journal(tweak.cy), "First")).buttons
    await bo.press(await bo.choose(await partys_journal(bo), "First"), "Remove")
    assert "First" not in str(tweak.contents()) and "Second" in await partys_journal(ana)
    await bo.press(await bo("party forget-me"), "Forget me")
    assert "xyzzy" not in str(tweak.contents())
    await refused(tweak, ana.add_to_the_journal((await ana("roll", dice="climb")).live), "no text")
    stranger = ana.at(tweak.new_channel())
    await refused(tweak, use(stranger, "story_written", text="Hello"), "no journal")


async def test_what_was_missed_waits_until_it_is_read_and_tells_their_own_first(tweak):
    gm, ana = tweak.gm, tweak.ana
    await ana("bag add", item="Rope")
    await gm("gm peril", state="on", reason="A flood")
    costly = await gm("roll", dice="climb", who="Mira", faces=[2, 2, 2, 2, 1])
    await gm.choose(await gm.press(costly, "Consequence…"), "Rope", under="lost")
    await gm("gm peril", state="off")
    await gm("gm call", check="climb")
    await ana.press(await ana("table"), "Roll")
    await tweak.restart()
    told = (await opened(ana, "Catch up")).text
    order = [
        told.index(each)
        for each in ("Critical failure", "Mira loses Rope", "A flood", "The Dire Peril passed")
    ]
    assert order == sorted(order) and "Catch up" not in (await ana("table")).buttons
    assert "A flood" in await opened(tweak.cy, "Catch up")


async def test_catching_up_says_whether_a_blow_landed(tweak):
    gm, bo = tweak.gm, tweak.bo
    await four_setbacks(tweak.ana, board := await board_of(gm, foes="Ogre"))
    blow = await finishing_blow(gm, board, "Mira")
    assert "is fighting Ogre.\nA finishing blow hangs over Mira." in await use(bo, "panel_go", "story")
    await gm.press(blow, "GM: let it fall", faces=[9, 9, 9, 9, 8])
    assert "A finishing blow landed on Mira." in await use(bo, "panel_go", "story")


async def test_a_player_speaks_with_a_portrait_and_corrects_it(tweak):
    ana = tweak.ana
    await ana("sheet set", traits="climb 4; Portrait: https://example.org/mira_a,b.png")
    speech, receipt = (await fill(ana, "Say", text="Folow me")).messages
    assert "### Mira" in speech and "https://example.org/mira_a,b.png" in str(speech.parts)
    await ana.submit(await ana.press(receipt, "Correct it…"), text="Follow me")
    assert "Follow me" in speech and "Folow" not in await tweak.bo("party log")
    said = latest(tweak, "log", kind="said")
    await refused(tweak, use(ana, "say_corrected", said, text="Follow me"), "changes nothing")
    await refused(tweak, use(tweak.gm, "say_correct", said), "Only whoever said that")
    await tweak.gm.choose(await tweak.gm("gm undo"), "corrected")
    assert "Folow me" in speech
    await ana.press(await ana.choose(await ana("party log"), "Folow"), "Undo")
    await refused(tweak, use(ana, "say_correct", said), "been undone")
    await refused(tweak, use(tweak.gm, "show_table", "entry", said), "nothing to show")
    assert "cannot be shown" in await ana("sheet set", traits="Portrait: http://example.org/a.png")


async def test_a_correction_that_cannot_be_made_in_place_is_posted_anew(tweak):
    tweak.shut_the_bot_out()
    receipt = (await fill(tweak.gm, "Say", text="Nort")).messages[-1]
    await tweak.restart()
    corrected = await tweak.gm.submit(await tweak.gm.press(receipt, "Correct it…"), text="North")
    assert [each.text for each in corrected.in_public] == ["North"] and "a new one" in receipt


async def test_a_name_that_is_close_to_a_secret_one_asks(tweak):
    gm = tweak.gm
    await imported(gm, HARBOUR)
    for typed in ("harbour master", "Harbor mastr", "Harbourmaster"):
        asked = await fill(gm, "Say", text="Halt", name=typed)
        assert (
            not asked.in_public and "### A stout man" in (await gm.press(asked, "A stout man")).in_public[0]
        )
    asked = await fill(gm, "Say", text="Halt", name="Guild master")
    assert "### Guild master" in (await gm.press(asked, "Guild master")).in_public[0]


async def test_many_short_lines_keep_their_end(tweak):
    (speech,) = (await fill(tweak.gm, "Say", text="a\n" * 998 + "z", name="Bard")).in_public
    assert speech.text.endswith("z")


async def test_what_a_player_wrote_stays_theirs_when_their_character_is_handed_over(tweak):
    ana, cy = tweak.ana, tweak.cy
    await ana.submit(await ana.press(await ana("journal"), "Write…"), text="I distrust xyzzy")
    await hand_over(tweak.gm, "Mira", cy)
    assert "xyzzy" not in await cy("journal") and "xyzzy" in await opened(ana, "Journal")
    assert "xyzzy" in await tweak.gm("journal", who="Mira")
    await cy.press(await cy("party forget-me"), "Forget me")
    await ana.press(await ana.choose(await ana("journal"), "xyzzy"), "Remove")
    assert "xyzzy" not in await ana("journal")


async def test_a_rewritten_recap_stops_quoting_somebody_who_is_forgotten(tweak):
    gm, ana = tweak.gm, tweak.ana
    await gm("gm session start")
    await tweak.bo.add_to_the_journal(await ana.actor.send(ana.channel, "I hid the xyzzy"))
    asked = await gm.press(await gm("gm session end"), "GM: rewrite it…")
    await gm.submit(asked, text=asked.fields["text"] + "\nIt rained.")
    await ana.press(await ana("party forget-me"), "Forget me")
    (opening,) = (await gm("gm session start")).in_public
    assert "It rained." in opening and "xyzzy" not in opening


async def test_the_partys_journal_turns_to_its_second_page(tweak):
    for number in range(12):
        await use(tweak.ana, "story_written", text=f"Note {number}.")
    first = await partys_journal(tweak.ana)
    assert "Note 0." not in first
    assert "Note" in await use(tweak.ana, "story_page", "all", 2, "")
