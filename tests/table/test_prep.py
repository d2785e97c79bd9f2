async def test_a_note_is_written_edited_in_a_form_found_and_removed(tweak):
    note = await tweak.gm("prep add", kind="scene", title="The docks")
    assert note.private
    form = await tweak.gm.press(note, "Edit…")
    await tweak.gm.submit(form, text="Fog.\nCafé lights.", ways="Swim; or wade")
    assert "Fog.\nCafé lights." in note and "- Swim; or wade" in note
    assert (await tweak.gm("prep edit", note="docks")).fields["text"] == "Fog.\nCafé lights."
    assert "No note matches" in await tweak.gm("prep list", search="tavern")
    assert "Fog." in await tweak.gm.choose(await tweak.gm("prep list", search="cafe"), "The docks")
    assert "Fog." in await tweak.gm(
        "prep remove", note=(await tweak.gm.typing("prep remove", "note"))["The docks (scene)"]
    )
    assert "No notes yet" in await tweak.gm("prep list")


async def test_the_longest_text_arrives_whole(tweak):
    text = "*" * 4000
    await tweak.gm("prep add", kind="handout", title="Stars", text=text)
    await tweak.gm("prep reveal", note="Stars", who="Mira")
    entry = await tweak.ana.choose(await tweak.ana("journal"), "Stars")
    assert entry.files == {"whole-text.txt": text.encode()}


async def test_a_reveal_to_one_is_never_announced(tweak):
    await tweak.gm("prep add", kind="handout", title="Your past", text="You were a spy.")
    log = await tweak.bo("party log")
    assert not (await tweak.gm("prep reveal", note="Your past", who="Mira")).in_public
    journal = await tweak.ana("journal", search="SPY")
    assert journal.private and "You were a spy." in journal
    assert "Nothing yet" in await tweak.bo("journal")
    assert (await tweak.bo("journal", who="Mira")).refused
    assert (await tweak.bo("party log")).text == log.text


async def test_a_reveal_to_all_is_posted_apart_from_the_command(tweak):
    await tweak.gm("prep add", kind="clue", title="A ledger", text="One ship paid nothing.")
    answer = await tweak.gm("prep reveal", note="a ledger")
    assert answer.private and "One ship paid nothing." in answer.in_public[0]
    assert "A ledger" in await tweak.cy("journal")


async def test_review_finds_what_a_stuck_table_has_missed(tweak):
    docks = await tweak.gm("prep add", kind="scene", title="Docks", ways="Swim; Row")
    await tweak.gm("prep add", kind="scene", title="Ambush", ways="Fight")
    await tweak.gm("prep add", kind="scene", title="Supper", pace="incidental", ways="Eat; Talk")
    await tweak.gm("prep add", kind="npc", title="Clerk")
    await tweak.gm("prep add", kind="npc", title="Captain", reason="Debt")
    for title in ("Ledger", "Footprint"):
        await tweak.gm("prep add", kind="clue", title=title, scene="Docks")
    await tweak.gm("prep reveal", note="Footprint", who="Tobin")
    assert "nobody has" not in await tweak.gm("prep review")
    await tweak.gm.press(docks, "Mark played")
    review = await tweak.gm("prep review")
    assert review.text.splitlines()[1:] == [
        *("### Clues from played scenes that nobody has", "- **Ledger** · Docks"),
        *("### Action scenes with no clue", "- Ambush"),
        *("### Scenes with fewer than two ways forward", "- Ambush"),
        *("### NPCs with no reason", "- Clerk"),
        *("### Who knows what", "- Footprint: Tobin"),
    ]
    await tweak.gm.press(review, "Reveal: Ledger")
    assert "Ledger: everyone" in review and "Ledger" in await tweak.ana("journal")


async def test_many_notes_page(tweak):
    await tweak.gm("prep add", kind="scene", title="Docks")
    await tweak.gm("prep edit", note="Docks", played=True)
    for number in range(25):
        await tweak.gm("prep add", kind="clue", title=f"Clue {number:02}", scene="Docks")
    assert "Clue 24" in await tweak.gm.press(await tweak.gm("prep review"), "Next")
    assert "Clue 14" in await tweak.gm.press(await tweak.gm("prep list"), "Next")
    for number in range(11):
        await tweak.gm("prep reveal", note=f"Clue {number:02}", who="Mira")
    assert "Clue 00" in await tweak.ana.press(await tweak.ana("journal"), "Next")


async def test_a_long_text_that_is_refused_comes_back_as_a_file(tweak):
    form = await tweak.gm.press(await tweak.gm("prep add", kind="scene", title="Docks"), "Edit…")
    refusal = await tweak.gm.submit(form, text="x" * 4000, ways="\n".join("abcdefghijk"))
    assert "10 ways forward" in refusal and b"x" * 4000 in refusal.files["typed.txt"]
