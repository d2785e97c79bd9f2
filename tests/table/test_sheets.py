import string
from itertools import islice, product


async def test_the_first_sheet_takes_over_the_bank(table):
    await table.ana("roll", dice="1d10", faces=[9, 20])
    report = await table.ana("sheet set", name="Ka’el", traits="Backstory, climb 4; Swim: 2")
    assert "Climb **4** · Swim **2**" in report and "**Kept as notes**\n- Backstory" in report
    for spelling in ("Ka'el", "ka’el", table.ana.mention):
        assert "Bank: 1 die · 2 points" in await table.bo("sheet show", who=spelling)
    assert (await table.bo("sheet set", name="KA'EL", traits="climb 1")).refused


async def test_edits_keep_other_traits_and_are_logged(tweak):
    await tweak.ana("sheet set", traits="climb 5, remove jump")
    sheet = await tweak.ana("sheet show")
    assert "Climb **5** · Arcana **2**" in sheet and "Jump" not in sheet
    assert "Climb 4 → 5, Jump removed" in await tweak.bo("party log")


async def test_a_doubtful_line_costs_nothing_else(tweak):
    report = await tweak.ana("sheet set", traits="climb 9, swim 2.5")
    assert "Changed: Climb 4 → 9" in report and "“swim 2.5”: A trait takes one whole number" in report
    before = tweak.contents()
    assert "“swim 2.5”" in await tweak.ana("sheet set", traits="swim 2.5")
    assert tweak.contents() == before


async def test_the_form_holds_the_sheet_and_hands_back_what_it_refuses(tweak):
    form = await tweak.ana("sheet set")
    assert form.fields == {"traits": "Climb: 4\nJump: 3\nArcana: 2"}
    refusal = await tweak.ana.submit(form, traits="Ride: 300")
    assert refusal.refused and "> Ride: 300" in refusal
    form = await tweak.ana("sheet set")
    await tweak.restart()
    assert "Removed: Jump, Arcana" in await tweak.ana.submit(form, traits="Climb\t6")


async def test_a_stale_form_removes_nothing_that_it_never_showed(tweak):
    form = await tweak.ana("sheet set")
    await tweak.ana("sheet set", traits="ride 2")
    await tweak.ana.submit(form)
    assert "Ride **2**" in await tweak.ana("sheet show")


async def test_several_characters(tweak):
    await tweak.ana("sheet set", name="Wren", traits="climb 1")
    assert "Wren · Climb" in await tweak.ana("roll", dice="climb")
    assert "Mira · Climb" in await tweak.ana("roll", dice="climb", who="Mira")
    await tweak.ana("sheet use", name="mira")
    assert "Mira is now called Mirabel" in await tweak.ana("sheet rename", name="Mirabel")
    await tweak.ana("sheet retire")
    assert "Wren · Climb" in await tweak.ana("roll", dice="climb")
    assert list(await tweak.ana.typing("sheet use", "name")) == ["Mirabel (retired)", "Wren"]
    await tweak.ana("sheet use", name="Mirabel")
    assert "Climb **4**" in await tweak.ana("sheet show")


async def test_players_cannot_open_or_find_an_npc(victory):
    assert "Shoot **3**" in await victory.gm("sheet show", who="Raider")
    assert (await victory.ana("sheet show", who="Raider")).refused
    assert list(await victory.ana.typing("sheet show", "who")) == ["Mira", "Tobin"]
    assert await victory.ana.typing("gm npc", "name") == {}
    assert "Raider (NPC)" in await victory.gm.typing("roll", "who")
    assert "Raider" not in await victory.ana("party log")
    assert "3d20, needs 8" in await victory.gm("gm roll", dice="shoot", who="Raider", mode="open")


async def test_the_largest_sheet_pages(tweak):
    names = [
        "".join(letters).ljust(40, "x") for letters in islice(product(string.ascii_lowercase, repeat=2), 197)
    ]
    for half in (names[:100], names[100:]):
        await tweak.ana("sheet set", traits=", ".join(f"{name} 99" for name in half))
    assert "200 traits" in await tweak.ana("sheet set", traits="ride 1")
    sheet, seen = await tweak.ana("sheet show"), ""
    while "Next" in sheet.buttons:
        seen += sheet.text
        await tweak.ana.press(sheet, "Next")
    assert all(name.capitalize() in seen + sheet.text for name in names)
    await tweak.ana.submit(await tweak.ana("sheet set"), traits="climb 1")
    assert "the sheet has 200" in await tweak.ana("sheet set", traits="climb 2")


async def test_conditions_apply_to_their_skills_and_can_be_waived(tweak):
    added = await tweak.gm(
        "gm condition add", who="Mira", name="Hurt shoulder", penalty=2, skills="climb, swim"
    )
    assert not added.private
    assert "against 8 (6, +2 Hurt shoulder)" in await tweak.ana("roll", dice="climb")
    assert "3d10 against 6 · " in await tweak.ana("roll", dice="jump")
    assert "against 6 · ignoring Hurt shoulder" in await tweak.ana("roll", dice="climb ignore shoulder")
    assert "Hurt shoulder (penalty 2 on Climb, Swim)" in await tweak.bo("sheet show", who="Mira")
    assert list(await tweak.gm.typing("gm condition clear", "name", who="Mira")) == ["Hurt shoulder"]
    await tweak.gm("gm condition clear", who="Mira")
    assert "4d10 against 6 · " in await tweak.ana("roll", dice="climb")


async def test_a_condition_lowers_a_victory_goal(victory):
    await victory.gm("gm condition add", who="Mira", name="Dazed", penalty=2)
    assert "goal 9 (Dex 6 + Shoot 5, −2 Dazed) · VP target 6" in await victory.ana("roll", dice="shoot")


async def test_only_gms_see_a_run_of_setbacks_with_a_cue_at_four(tweak):
    for faces in ([1, 5], [9, 1], [1, 20]):
        await tweak.ana("roll", dice="1d10", faces=faces)
    status = await tweak.gm("party status")
    assert status.private and "3 setbacks" in status and "⚠️" not in status
    await tweak.ana("roll", dice="1d10", faces=[1, 1])
    assert "4 setbacks in a row (GMs only). ⚠️" in await tweak.gm("sheet show", who="Mira")
    cue = (await tweak.gm("gm call", check="climb")).messages[1]
    assert cue.private and "4 setbacks" in cue
    for command in ("party status", "sheet show"):
        assert "setback" not in await tweak.ana(command)
    await tweak.ana("roll", dice="1d10", faces=[9, 5])
    assert "5 setbacks" in await tweak.gm("party status")
    await tweak.ana("roll", dice="1d10", faces=[9, 6])
    assert "setback" not in await tweak.gm("party status")


async def test_a_form_makes_its_character_only_when_it_is_sent(tweak):
    before = tweak.contents()
    forms = [
        await tweak.bo("sheet set", name="Wren: the Second"),
        await tweak.cy("sheet set"),
        await tweak.gm("gm npc", name="Rat"),
    ]
    assert tweak.contents() == before
    assert "This is a new character" in await tweak.bo.submit(forms[0], traits="climb 1")
    assert "Wren: the Second · Climb" in await tweak.bo("roll", dice="climb")
    assert "## Cy's sheet" in await tweak.cy.submit(forms[1], traits="climb 1")
    await tweak.gm.submit(forms[2], traits="bite 1")
    assert "NPC" in await tweak.gm("sheet show", who="Rat")
