import re

import pytest

HOSTILE = [
    "@everyone",
    "`tick`",
    "**bold**",
    "||spoiler||",
    "slash\\",
    "<@1> [a](https://b.c)",
    "-# __x__ ~~y~~",
]


def unescaped_markup(text):
    return re.findall(r"[@`|<\[]", re.sub(r"\\.", "", text))


async def test_the_card_gives_verdict_faces_arithmetic_and_bank(tweak):
    await tweak.gm("gm bonus", who="Mira", dice=2, points=3)
    await tweak.gm("gm condition add", who="Mira", name="wounded")
    card = await tweak.ana(
        "roll", dice="climb vs 7 +1 chased +1 rain spend 2d 2p # up the tower", faces=[8, 9, 2, 5, 6, 4, 1]
    )
    assert not card.private
    assert card.text.splitlines() == [
        "## Mira · Climb · Success, at a cost",
        "**9** **8** 6 5 4 2 · tweak **1** · a d10 needs **8**",
        "up the tower · Lowest die 2: perhaps an injury.",
        "-# 6d10+2 against 10 (7, +1 chased, +1 rain, +1 wounded) · needs 8+ on a die · spent 2 dice · 2 "
        "points · Bank: 0 dice · 1 point · roll no. 1",
    ]
    assert len(card.payloads) == 1


async def test_a_victory_card(table):
    card = await table.ana("roll", dice="dex 6 shoot 5 -2 dark", faces=[14, 9, 5, 20, 1, 3])
    assert card.text.splitlines() == [
        "## Ana · Dexterity + Shoot · Success: 3 VPs",
        "VP **1 3 5** · hit 9 · miss 14 · botch 20 · needs **9** or less, **6** for a VP",
        "A 20 cancelled 1 plain success, leaving 3 VPs. Added for 1s: 3.",
        "-# 5d20 · goal 9 (Dexterity 6 + Shoot 5, −2 dark) · VP target 6 · roll no. 1",
    ]


@pytest.mark.parametrize("place", ["channel", "thread", "private thread", "forum post", "voice", "dm"])
async def test_a_roll_is_the_first_thing_typed_anywhere(table, place):
    player = {
        "channel": lambda: table.ana,
        "thread": lambda: table.ana.at(table.new_thread()),
        "private thread": lambda: table.ana.at(table.new_thread(private=True)),
        "forum post": lambda: table.ana.at(table.new_thread(table.guild.create_forum_channel("forum"))),
        "voice": lambda: table.ana.at(table.guild.create_voice_channel("voice")),
        "dm": lambda: table.alone("Solo"),
    }[place]()
    card = await player("roll", dice="2d10", faces=[6, 1, 20])
    assert "Critical success" in card and "Bank: 1 die · 2 points" in card
    assert "1 die · 2 points" in await player("party status")


async def test_overspending_rolls_nothing(tweak):
    await tweak.gm("gm bonus", who="Mira", dice=1)
    before = tweak.contents()
    refusal = await tweak.ana("roll", dice="climb spend 2d")
    assert refusal.refused and "holds 1 die · 0 points" in refusal and "`spend 1d 0p`" in refusal
    assert tweak.contents() == before


async def test_a_refused_first_roll_stores_nothing(table):
    refusal = await table.ana("roll", dice="4d10 spnd 2d")
    assert refusal.refused and "`4d10 spend 2d`" in refusal
    assert not any(table.contents().values())


async def test_a_private_roll_is_practice_and_unseen(tweak):
    card = await tweak.ana("roll", dice="climb # qwerty", private=True, faces=[9, 9, 9, 9, 20])
    assert card.private and "practice" in card and not card.in_public[1:]
    assert "**Mira** · 0 dice · 0 points" in await tweak.ana("party status")
    assert "qwerty" not in await tweak.gm("party log")
    assert (await tweak.ana.press(card, "Again")).private
    assert (await tweak.ana("roll", dice="climb spend 1d", private=True)).refused


async def test_again_is_the_owners_and_never_spends(tweak):
    await tweak.gm("gm bonus", who="Mira", dice=4)
    card = await tweak.ana("roll", dice="climb spend 2d", faces=[1] * 6 + [5])
    await tweak.restart()
    for other in (tweak.bo, tweak.gm):
        assert (await other.press(card, "Again")).refused
    again = await tweak.ana.press(card, "Again", faces=[1] * 4 + [5])
    assert "4d10 against 6 · roll no. 2" in again and not again.private
    assert "Bank: 2 dice · 0 points" in await tweak.ana("sheet show")


async def test_a_gm_rolls_for_others_and_the_card_says_so(victory):
    for name, who in (("Mira", "mira"), ("Raider", "Raider"), ("Tobin", victory.bo.mention)):
        card = await victory.gm("roll", dice="dodge", who=who)
        assert card.text.startswith(f"## {name} · ") and "rolled by Gil" in card
    assert (await victory.ana("roll", dice="dodge", who="Tobin")).refused
    npc, nobody = [await victory.ana("roll", dice="dodge", who=name) for name in ("Raider", "Nobody")]
    assert npc.text.replace("Raider", "Nobody") == nobody.text


async def test_only_a_gm_widens_criticals_where_there_is_one(table):
    assert "Critical success" in await table.ana("roll", dice="1d10 crit 19", faces=[9, 19])
    await table.gm("party start", name="P", system="tweak")
    assert "for a GM" in await table.ana("roll", dice="1d10 crit 19")
    assert "Critical success" in await table.gm("roll", dice="1d10 crit 19", faces=[9, 19])


@pytest.mark.parametrize(
    ("command", "dice", "faces", "total"),
    [
        ("roll", "2d6+3", [2, 5], 10),
        ("roll", "4d6kh3", [1, 6, 3, 4], 13),
        ("roll", "d%", [73], 73),
        ("dice", "2d20kl1 - 1d4 + 2", [15, 7, 3], 6),
        ("dice", "3d10+2", [1, 2, 3], 8),
    ],
)
async def test_plain_dice(tweak, command, dice, faces, total):
    card = await tweak.ana(command, dice=dice, faces=faces)
    assert card.text.startswith(f"## Mira · Total {total}\n")
    assert (await tweak.ana.press(card, "Again", faces=faces)).text.startswith(f"## Mira · Total {total}\n")


@pytest.mark.parametrize("text", HOSTILE)
async def test_names_and_labels_stay_text(table, text):
    player = table.join("someone", nick=text)
    answers = [
        await player("party start", name=text, system="tweak"),
        await player("roll", dice=f"3d10 # {text}"),
        await player("gm condition add", who=player.mention, name=text),
        await player("gm bonus", who=player.mention, dice=1, reason=text),
        await player("gm peril", state="on", reason=text),
        await player("bag add", item=text, type=text),
        await player("bag show"),
        await player("prep add", kind="note", title=text, text=text),
        await player("party log"),
    ]
    for answer in answers:
        ours = re.sub(r"<t:\d+:\w>|`/[^`]*`", "", answer.text)
        assert not unescaped_markup(ours) and not answer.pinged and not answer.refused
        assert text in re.sub(r"\\(.)", r"\1", answer.text)


async def test_the_largest_rolls_fit_whole(table):
    player = table.join("someone", nick="_" * 32)
    await player("party start", name="P", system="victory")
    await player("gm rules", setting="double_ones", value="roll")
    await player("gm peril", state="on", reason="*" * 300)
    for number in range(12):
        await player("gm condition add", who=player.mention, name=f"{number:_>40}", penalty=0)
    for dice, faces in (
        ("30d20 gn 18", [1] * 130),
        ("30d10 vs 99", [10] * 31),
        ("200d1000kl1", [1000] * 200),
    ):
        label = "|" * (297 - len(dice))
        card = await player("roll", dice=f"{dice} # {label}", faces=faces)
        assert "\\|" * len(label) in card and "…" not in card


async def test_a_shared_bank_pools_and_unpools_without_loss(tweak):
    await tweak.gm("gm bonus", who="Mira", dice=1)
    await tweak.gm("gm bonus", who="Tobin", dice=2, points=1)
    await tweak.gm("gm rules", setting="bank", value="shared")
    assert "Bank: 1 die · 1 point" in await tweak.ana("roll", dice="climb spend 2d", faces=[1] * 6 + [5])
    await tweak.gm("gm rules", setting="bank", value="personal")
    assert "**Tobin** · 1 die · 1 point" in await tweak.ana("party status")


async def test_help_starts_with_a_roll_that_works_whatever_the_sheet(table):
    await table.ana("sheet set", traits="dex 9, shoot 1, climb 1")
    for system in ("tweak", "victory"):
        started = await table.gm("party start", name="P", system=system)
        page = await table.ana("help")
        assert page.private and f"### {system.title()}" in page
        for example in (re.search("with `(.+?)`", page.text)[1], re.search("`/roll (.+?)`", started.text)[1]):
            assert not (await table.ana("roll", dice=example)).refused
    assert "/gm call" in await table.ana.choose(page, "For the GM")


@pytest.mark.parametrize(
    ("topic", "system", "command", "option"),
    [
        ("tweak", "tweak", "roll", "dice"),
        ("victory", "victory", "roll", "dice"),
        ("dice", "tweak", "roll", "dice"),
        ("sheets", "victory", "sheet set", "traits"),
        ("bag", "tweak", "bag add", "item"),
    ],
)
async def test_every_example_in_the_help_works(table, topic, system, command, option):
    await table.gm("party start", name="P", system=system)
    await table.ana("sheet set", traits="dex 9, wits 4, shoot 1, climb 1, Wyrd 3")
    await table.gm("gm bonus", who="Ana", dice=9, points=9)
    examples = re.findall("`(.+?)`", (await table.ana("help", topic=topic)).text)
    examples = [each for each in examples if each[0] != "/" and (" " in each or command == "roll")]
    assert examples
    for example in examples:
        answer = await table.ana(command, **{option: example})
        assert not answer.refused and "notes" not in answer, example


async def test_a_named_bonus_says_that_it_helps_and_how_to_hinder(tweak):
    shown = next(iter(await tweak.ana.typing("roll", "dice", "climb +1 rain")))
    assert shown == "climb +1 rain → 4d10+1 vs 6 · +1 helps; to hinder, put it after the target · 97%"
    card = await tweak.ana("roll", dice=f"{shown} vs 7")
    assert (
        "4d10+1 against 7" in card
        and "+1 rain helps. To hinder, put it after the target: vs 7 +1 rain" in card
    )
    assert "helps" not in await tweak.ana("roll", dice="climb vs 7 +1 rain")


async def test_what_is_typed_after_any_preview_is_read(tweak):
    for typed, more, reading in (("2d6+3", " +2", "2d6 + 5"), ("climb vs", " 8", "4d10 against 8")):
        shown = next(iter(await tweak.ana.typing("roll", "dice", typed)))
        assert "→" in shown and reading in await tweak.ana("roll", dice=shown + more)


async def test_again_takes_a_sums_trait_from_todays_sheet(tweak):
    card = await tweak.ana("dice", dice="1d20+climb", faces=[9])
    await tweak.ana("sheet set", traits="climb +1")
    assert "Total 13" in card and "1d20 + Climb 5" in await tweak.ana.press(card, "Again")


async def test_long_arithmetic_is_under_details(tweak):
    complications = " ".join(
        f"+1 trouble {word}" for word in ("north", "south", "east", "west", "above", "below", "within")
    )
    card = await tweak.ana("roll", dice=f"climb vs 2 {complications}")
    assert "4d10 against 9" in card and "north" not in card
    assert "+1 trouble north" in await tweak.bo.press(card, "Details")
