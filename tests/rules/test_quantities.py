import pytest

from core.reading.quantities import read_lots, same_thing
from core.refusal import Refusal


def lots(text, known=()):
    return [(lot.quantity, lot.name) for lot in read_lots(text, known)]


@pytest.mark.parametrize(
    "text",
    [
        "3 darts",
        "darts x3",
        "3x darts",
        "3 × darts",
        "darts (3)",
        "darts: 3",
        "darts, 3",
        "three darts",
        "darts 3x",
    ],
)
def test_a_count(text):
    assert lots(text) == [(3, "darts")]


@pytest.mark.parametrize(
    "name",
    [
        *(
            "10-foot pole",
            "+1 sword",
            "Rope, 50 ft",
            "50 ft rope",
            "Rope (50 ft)",
            "9mm rounds",
            "Box 3",
            "Longsword + 1",
            "Size 10 boots",
            "Seven League Boots",
            "Box containing 3 rings",
        ),
        *("Bag of 20 marbles", "Mortar and pestle", "Level 2 scroll", "2 handed axe", "Potion (red, weak)"),
    ],
)
def test_a_name(name):
    assert lots(name) == lots(f'"{name}"') == [(1, name)]


@pytest.mark.parametrize(
    "text",
    [
        "2 candles, a brass key, Rope, 50 ft; 1,200 silver",
        "Loot:\n- 2 candles\n- brass key\n- Rope, 50 ft\n- 1200 silver\n",
        "- candles x2 - brass key - Rope, 50 ft - 1200 silver",
        "1. 2 candles 2. brass key 3. Rope, 50 ft 4. silver (1200)",
        '2 candles a brass key, "Rope, 50 ft" and 1200 silver.',
    ],
)
def test_a_list(text):
    assert lots(text) == [(2, "candles"), (1, "brass key"), (1, "Rope, 50 ft"), (1200, "silver")]


def test_a_known_name_stays_whole():
    assert lots("2 Sword, rusty, 7 League Boots", ["Sword, rusty", "7 league boots"]) == [
        (2, "Sword, rusty"),
        (1, "7 League Boots"),
    ]


@pytest.mark.parametrize(
    "text", ["2d6 coins", "1.5 cheeses", "0 darts", "3 darts x2", "2-3 eggs", "a, " * 51]
)
def test_what_is_doubtful_is_refused(text):
    with pytest.raises(Refusal):
        read_lots(text)


def test_plurals():
    for pair in ("Torch torches", "knife knives", "axe axes", "ruby rubies", "glove gloves", "staff staves"):
        assert same_thing(*pair.split())
    assert same_thing("Potion of healing", "potions of healing")
    for pair in ("cap capes", "glass glasses", "pin pines", "bas bass"):
        assert not same_thing(*pair.split())
