import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.refusal import Refusal
from core.sheet import Sheet
from core.sheet_text import read_sheet, write_sheet


def traits_in(text):
    return {trait.key: trait.value for trait in read_sheet(text).traits}


@pytest.mark.parametrize(
    "pasted",
    [
        "dex 6, first aid 2, climb 4",
        "Dexterity: 6; First Aid=2; CLIMB 4.",
        "\ufeffDex\t6\r\nFirst Aid\t2\r\n\r\nClimb\t4\r\n",
        "Dex\tFirst Aid\tClimb\n6\t2\t4",
        '"Dex","6"\n"First Aid","2"\n"Climb","4.0"',
        "• dex 6\n- first-aid 2\n1. **climb** ４",
        "| Dex | 6 |\n|---|---|\n| First aid | 2 |\n| Climb | 4 |",
        "Attributes dex 6 Skills first aid 2 climb 4",
        "Body attributes dex 6 Learned Skills first aid 2 climb 4",
        "Dex,6\nFirst aid,2\nClimb,4\nRide,#DIV/0!\nTotal,12",
        "Dex (6), first aid x2 and climb 4d10",
    ],
)
def test_sheets_as_people_paste_them(pasted):
    assert traits_in(pasted) == {"dexterity": 6, "firstaid": 2, "climb": 4}


def test_headings_sort_traits_and_others_are_reported():
    edit = read_sheet("Mira of the Hills\nAttributes\nLuck 5\nNatural Skills\nPerception 3\nRide 2 (luck)")
    assert [(trait.kind, trait.paired_with) for trait in edit.traits] == [
        ("attribute", ""),
        ("skill", ""),
        ("skill", "Luck"),
    ]
    assert edit.skipped == ("Mira of the Hills",)


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("climb 100", "99"),
        ("climb -1", "whole number"),
        ("climb 2.5", "whole number"),
        ("dex 6, dexterity 7", "twice"),
        ("x" * 41 + " 1", "40"),
    ],
)
def test_a_bad_line_is_named(pasted, cause):
    with pytest.raises(Refusal, match=cause):
        read_sheet(pasted)


@settings(max_examples=500)
@given(
    st.lists(
        st.sampled_from(
            ["dex", "climb", "first aid", "Skills", "é", " 4", " 12", " (dex)", ",", "\n", "\t", ":", " "]
        ),
        max_size=12,
    ).map("".join)
)
def test_whatever_is_read_is_written_back_unchanged(pasted):
    sheet = Sheet()
    with contextlib.suppress(Refusal):
        sheet = sheet.with_traits(read_sheet(pasted).traits)
    assert set(read_sheet(write_sheet(sheet)).traits) == set(sheet.traits)
