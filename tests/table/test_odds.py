import pytest

from core import limits
from tests.support.refusals import refused


async def test_the_first_suggestion_is_the_roll_as_it_will_be_read(tweak):
    await tweak.gm("gm condition add", who="Mira", name="winded")
    first = next(iter((await tweak.ana.typing("roll", "dice", "climb vs 7")).items()))
    assert first == ("climb vs 7 → 4d10 vs 8 · 76%", "climb vs 7")
    cards = [await tweak.ana("roll", dice=typed, faces=[8, 1, 1, 1, 5]) for typed in first]
    assert cards[0].text == cards[1].text.replace("roll no. 2", "roll no. 1")


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("climb vs", "needs a whole number"),
        ("clmb", "but Climb is"),
        ("climb spend 9d", "does not cover"),
        ("30d10 vs 2", ">99%"),
        ("1d10 vs 11", "· 0%"),
        ("9d10 vs 10 need 9", "<1%"),
    ],
)
async def test_previews_say_what_is_wrong_and_never_round_to_certainty(tweak, typed, shown):
    assert shown in next(iter(await tweak.ana.typing("roll", "dice", typed)))


@pytest.mark.parametrize("length", [85, 97, 99, 100, 101, 200])
async def test_a_long_roll_is_never_cut_into_another(tweak, length):
    typed = "climb " + "x" * (length - 12) + " vs 10"
    for shown, value in (await tweak.ana.typing("roll", "dice", typed)).items():
        assert value == typed == shown.partition(" →")[0]
    assert "against 10" in await tweak.ana("roll", dice=typed)


async def test_suggestions_offer_ones_own_traits_and_recent_rolls(victory):
    await victory.ana("roll", dice="shoot -2 dark")
    await victory.bo("roll", dice="melee # qwerty")
    offered = list((await victory.ana.typing("roll", "dice")).values())
    assert offered == ["shoot -2 dark", "shoot", "dodge", "dex", "wits"]
    assert "dex+shoot" in (await victory.ana.typing("roll", "dice", "dex+s")).values()
    assert "d20" not in str(await victory.ana.typing("roll", "dice", "shoot", who="Raider"))


async def test_odds_are_private_with_a_chart_and_can_be_shared_once(tweak):
    await tweak.gm("gm bonus", who="Mira", dice=2, points=2)
    odds = await tweak.ana("odds", dice="climb vs 10")
    assert odds.private and odds.text.startswith("## Success: 34.4%")
    assert "Spending the whole bank (2 dice · 2 points): 88.2%" in odds
    assert odds.files["odds.png"].startswith(b"\x89PNG")
    alt = next(part for part in odds.parts if part["type"] == 12)["items"][0]["description"]
    assert "No spending" in alt and "Whole bank" in alt and "10: 88%" in alt
    await tweak.restart()
    shared = await tweak.ana.press(odds, "Share")
    assert not shared.private and shared.text == odds.text and shared.files == odds.files
    assert (await tweak.ana.press(odds, "Share")).refused


async def test_victory_and_contest_odds(victory):
    assert "Success: 92.4%" in await victory.ana("odds", dice="shoot")
    contest = await victory.ana("odds", dice="shoot", against="7+6")
    assert "Attacker wins: 21.3%" in contest and "Defender wins: 62.7%" in contest and contest.files
    assert "type its numbers" in await victory.ana("odds", dice="6+5", against="Raider")
    assert "Dex 5 + Dodge 2" in await victory.gm("odds", dice="6+5", against="Raider")


async def test_heavy_commands_are_limited_for_each_person(tweak):
    for _ in range(limits.HEAVY_A_MINUTE):
        assert not (await tweak.ana("party stats")).refused
    assert "a minute" in await tweak.ana("odds", dice="climb")
    assert not (await tweak.ana("roll", dice="climb")).refused
    assert not (await tweak.bo("party stats")).refused


async def test_a_gms_suggestions(victory):
    await victory.ana("bag add", item="Ring")
    assert "shoot → 3d20 gn 8 vp 6" in str(await victory.gm.typing("gm roll", "dice", "sh", who="Raider"))
    assert list(await victory.gm.typing("gm call", "check", "dex+me")) == ["dex+me", "dex+melee"]
    ((shown, value),) = (await victory.gm.typing("prep lore", "item", "ri")).items()
    assert shown == "Ring (Mira)" and "Saved" in await victory.gm("prep lore", item=value, text="Old")


async def test_armour_is_not_ignored_for_a_roll_with_no_weapon(victory):
    await refused(victory, victory.ana("odds", dice="6+5", against="6+3, armour 2d"), "Wounds need a weapon")
