"""Random tables that name their dice, and the d66."""

from collections import Counter
from itertools import product

import pytest

from core.outline.drafts import Destination, draft
from core.random_tables import roll_on, with_dice_rolled
from tests.support.terminal import as_json, direperil

TWO_DICE = list(product(range(1, 7), repeat=2))


def read(dice, rows, heading="Table: Tide"):
    lines = "\n".join(f"| {faces} | {text} |" for faces, text in rows.items())
    drafted = draft(
        f"## Quay\nGulls.\n\n## {heading}\n| {dice} | Tide |\n|---|---|\n{lines}\n", Destination()
    )
    scene, table = drafted.outline.notes
    assert (scene.kind, table.kind) == ("scene", "table")
    return table, drafted.gaps


def showing(*faces, sides=6):
    left = list(faces)

    def die(asked):
        assert asked == sides
        return left.pop(0)

    return die


def results(table):
    return Counter(roll_on(table.entries, table.dice, showing(*faces))[1] for faces in TWO_DICE)


@pytest.mark.parametrize("heading", ["Table: Tide", "Tide"])
def test_a_table_for_2d6_has_the_chances_of_2d6_under_any_heading(heading):
    table, gaps = read("2d6", {"2": "Ebb", "3-9": "Slack", "10+": "Flood"}, heading)
    assert (table.title, table.dice, list(gaps)) == ("Tide", "2d6", [])
    assert results(table) == {"Ebb": 1, "Slack": 29, "Flood": 6}


def test_a_table_for_d66_reads_tens_and_units_and_has_no_holes():
    table, gaps = read("d66", {"11-16": "Ebb", "21-56": "Slack", "61-65": "Flood", "66": "Bore"})
    assert not gaps and results(table) == {"Ebb": 6, "Slack": 24, "Flood": 5, "Bore": 1}
    assert roll_on(table.entries, table.dice, showing(6, 1)) == (61, "Flood")


def test_a_row_may_list_its_numbers():
    table, gaps = read("d6", {"1,3": "Ebb", "2": "Slack", "4, 5, 6": "Flood"})
    rolled = [roll_on(table.entries, table.dice, showing(face))[1] for face in range(1, 7)]
    assert not gaps and rolled == ["Ebb", "Slack", "Ebb", "Flood", "Flood", "Flood"]


def test_a_real_hole_is_a_gap_and_is_rolled_again():
    table, (gap,) = read("2d6", {"2-6": "Ebb", "8-12": "Flood"})
    assert "no entry has 7" in gap
    assert roll_on(table.entries, table.dice, showing(3, 4, 6, 6)) == (12, "Flood")


@pytest.mark.parametrize(
    ("text", "faces", "rolled"),
    [
        ("2d6 crabs", [3, 4], "7 crabs"),
        ("d6+2 crabs and 1d6 gulls", [1, 5], "3 crabs and 5 gulls"),
        ("1d6 x 10 silver", [4], "40 silver"),
        ("Room d66", [2, 5], "Room 25"),
        ("Climb out with 4d10 vs 7", [], "Climb out with 4d10 vs 7"),
    ],
)
def test_dice_in_a_result_are_rolled(text, faces, rolled):
    assert with_dice_rolled(text, showing(*faces)) == rolled


@pytest.mark.parametrize(
    ("roll", "faces", "total"),
    [("d66", "4,2", 42), ("1d66", "1,6", 16), ("d66+3", "6,6", 69), ("2d66", "1,2,3,4", 46)],
)
def test_a_d66_is_two_d6(roll, faces, total):
    assert as_json("roll", roll, "--faces", faces)["total"] == total


def test_a_d66_shows_no_seven_and_takes_no_operator():
    assert direperil("roll", "d66", "--faces", "7,1").exit_code
    exploding = direperil("roll", "d66!")
    assert exploding.exit_code and "tens and units" in exploding.stderr
