import pytest

from tests.support.sheets import KNIGHT


@pytest.mark.parametrize("route", ["option", "form", "file"])
async def test_a_sheet_is_pasted_whole_and_rolled_from(victory, route):
    cy = victory.cy
    if route == "form":
        answer = await cy.submit(await cy("sheet set", name="Ysolde"), traits=KNIGHT)
    else:
        given = (
            {"traits": KNIGHT.replace("\n", " ")}
            if route == "option"
            else {"file": ("y.md", KNIGHT.encode())}
        )
        answer = await cy("sheet set", name="Ysolde", **given)
    assert answer.private and "Not read" not in answer and "Rank: Baronet" in answer
    assert (await victory.bo("sheet show", who="Ysolde")).text.splitlines() == [
        "## Ysolde",
        "**Vitality** ▰▰▰▰▰▰▰▰▰▰ 10/10",
        "**Wyrd** ▰▰▰▰ 4/4",
        "**Body**: Strength **5** · Dexterity **8** · Endurance **5**",
        "**Mind**: Wits **6** · Perception **5** · Tech **4**",
        "**Spirit**: Extrovert **6** · Introvert **2** · Passion **4** · Calm **2**",
        "**Natural skills**: Charm **6** · Dodge **4** · Melee **7** · Observe **3** · Shoot **5**",
        "**Learned skills**: Lore (Jumproads) **3** · Social (Oratory) **2** · Drive (Aircraft) **1** · "
        "Search **2** · Think Machine **1**",
        "**Weapons**: Sabre 6d (Melee) · Heavy revolver 5d (Shoot) +1",
        "**Armour**: Leather jerkin 4d",
        "**Shield**: Standard 5/10, 10 hits",
        "**Blessings**: Gracious (+2 Extrovert with guests) · Keen (+1 Observe, Search)",
        "**Curses**: Rash (-2 Calm when insulted)",
        "**Gear**: Lens (+1d +1vp Search)",
        "**Saved rolls**: Feint = sabre -2 +1d",
    ]
    assert "Feint · Sabre" in await cy("roll", dice="feint", faces=[15] * 8)
    before = victory.contents()
    assert "Nothing changed" in await cy.submit(await cy("sheet set"))
    assert victory.contents() == before


async def test_named_modifiers_act_in_odds_and_called_checks(victory):
    await victory.cy("sheet set", traits=KNIGHT)
    assert "3d20 (+1 Lens)" in await victory.cy("odds", dice="search")
    call = await victory.gm("gm call", check="charm gracious", who="Cy")
    assert "goal 14 (Extrovert 6 + Charm 6, +2 Gracious)" in await victory.cy.press(
        call, "Roll", faces=[15] * 6
    )


async def test_notes_are_for_the_owner_and_the_gms(victory):
    await victory.ana("sheet set", traits="wits 7\nShe is the lost heir.")
    for reader in (victory.ana, victory.gm):
        assert "lost heir" in await reader("sheet show", who="Mira")
    for command in ("sheet show", "party log"):
        assert "lost heir" not in await victory.bo(command, who="Mira")
    data = (await victory.gm("gm export")).files["party.json"]
    elsewhere = victory.gm.at(victory.new_channel())
    await elsewhere("gm import", file=("party.json", data))
    assert "lost heir" in await elsewhere("sheet show", who="Mira")


async def test_one_button_fills_in_the_starting_values(victory):
    answer = await victory.ana("sheet set", traits="observe 6")
    await victory.ana.press(answer, "Fill in 10 starting values")
    sheet = await victory.ana("sheet show")
    assert "Strength **3**" in sheet and "Observe **6**" in sheet and "8/8" in sheet


async def test_a_change_shows_before_and_after(victory):
    assert "Shoot 5 → 6" in await victory.ana("sheet set", traits="shoot +1")
    await victory.gm("sheet set", who="Mira", traits="endurance 3")
    assert "Vitality 8 → 3/8" in await victory.gm("sheet set", who="Mira", traits="vitality -5")
    assert "−4 wounds" in await victory.ana("roll", dice="dodge", faces=[9, 9])
    assert (await victory.bo("sheet set", who="Mira", traits="vitality -1")).refused


async def test_a_table_of_several_asks_which(tweak):
    question = await tweak.cy("sheet set", file=("party.csv", b"Name,Climb,Swim\nWren,4,1\nTam,2,5\n"))
    assert question.buttons == ["Wren", "Tam", "Cancel"]
    assert "## Tam's sheet\nClimb **2** · Swim **5**" in await tweak.cy.press(question, "Tam")


async def test_a_long_reading_comes_whole_as_a_file(tweak):
    story = "\n".join(f"Chapter {number} of her story is long and sad." for number in range(200))
    answer = await tweak.ana("sheet set", file=("mira.txt", f"ride 2\n{story}".encode()))
    assert b"Chapter 199 of" in answer.files["reading.txt"]
    assert (await tweak.ana("sheet set")).fields == {"traits": ""}


@pytest.mark.parametrize(
    ("data", "cause"), [(b"x" * (256 * 1024 + 1), "256 KiB"), (b"\xff\xd8\xff", "not text")]
)
async def test_a_file_that_is_no_sheet_changes_nothing(tweak, data, cause):
    before = tweak.contents()
    assert cause in await tweak.gm("gm npc", name="Rat", file=("rat.txt", data))
    assert tweak.contents() == before
