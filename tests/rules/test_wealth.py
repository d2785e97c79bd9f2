"""Reading experience, money and prices."""

import pytest

from core.cues import read_wares
from core.refusal import Refusal
from core.sheet_text import read_sheet, wealth


@pytest.mark.parametrize(
    ("text", "experience", "money", "traits"),
    [
        ("Experience 12", 12, {}, []),
        ("dex 6 xp 120 cash 50 climb 4", 120, {"cash": 50}, ["Dex", "Climb"]),
        ("Cash 100 firebirds\nXP: 12", 12, {"firebirds": 100}, []),
        ("Cash: 1,200 gp, 5 silver pieces; climb 2", None, {"gp": 1200, "silver pieces": 5}, ["Climb"]),
        ("Gold: 1,200\ndex 5, 2,500 crowns", None, {"gold": 1200, "crowns": 2500}, ["Dex"]),
        ("GP: 15, SP: 30, CP: 4\n12 XP", 12, {"gp": 15, "sp": 30, "cp": 4}, []),
        ("Money: 12 gp 5 sp 3 cp", None, {"gp": 12, "sp": 5, "cp": 3}, []),
        ("Cash: 50 on hand\nMoney: $250", None, {"cash": 50, "dollars": 250}, []),
        ("She owes Harl a horse, 300 gold, and an apology.\nExperience 3 years in the navy", None, {}, []),
        ("Firebirds: 250", None, {"firebirds": 250}, []),
        ("Money: 7 shells", None, {"shells": 7}, []),
        ("| Climb | 3 |\n| Gold | 300 |\n| XP | 4 |", 4, {"gold": 300}, ["Climb"]),
        ("Talons 4, CR 5, Wealth 2", None, {}, ["Talons", "CR", "Wealth"]),
        ("climb 2, XP 12/30, Cash: 2.5 gold", None, {}, ["Climb"]),
    ],
)
def test_a_sheets_wealth(text, experience, money, traits):
    edit = read_sheet(text)
    read = edit.experience, wealth.money_in(edit.rest.notes), [each.name for each in edit.traits]
    assert read == (experience, money, traits)


@pytest.mark.parametrize(
    "text", ["Equipment: rope, 3 torches", "Inventory\n- rope\n- 3 torches", "Items: rope; 3 torches"]
)
def test_a_sheets_equipment(text):
    assert (
        wealth.equipment_in(read_sheet(f"climb 2\n{text}").rest.notes).replace("\n", ", ")
        == "rope, 3 torches"
    )


@pytest.mark.parametrize(
    "text",
    [
        "rope 5 gp",
        "rope: 5gp",
        "Gear:\n- rope 5 gp",
        "| Item | Cost | Weight |\n| rope | 5 gp | 10 lb |",
        "- rope – 5 gp each",
        "rope (5 gp)",
        "rope, 5 gp",
        "rope for 5 gp.",
        "rope\t5 gp",
    ],
)
def test_a_price(text):
    (ware,), unread = read_wares(text)
    assert not unread
    assert (str(ware.things), str(ware.price)) == ("rope", "gp ×5")


@pytest.mark.parametrize(
    "text",
    [
        "rope",
        "rope 50 ft",
        "rope: 50 feet",
        "rope 5 gp and lamp 2 gp",
        "rope 1.5 gp",
        "rope 1 gp 5 sp",
        "rope 0 gp",
        "5 gp",
        "rope 2-3 gp",
    ],
)
def test_a_doubtful_price_is_refused(text):
    with pytest.raises(Refusal):
        read_wares(text)


def test_a_ware_that_cannot_be_read_is_named_and_the_rest_go_in():
    wares, (unread,) = read_wares("rope, lamp 5 gp, Sabre (5d), 30 gp")
    assert [str(each.things) for each in wares] == ["lamp", "Sabre"] and "“rope”" in unread
