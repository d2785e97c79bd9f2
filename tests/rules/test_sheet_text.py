import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.reading.names import Question
from core.refusal import Refusal
from core.sheet import Armour, Boon, SavedRoll, Sheet, Shield, Trait, Weapon
from core.sheet_text import merge, read_sheet, text_of, write_sheet
from core.text import one_line, squash
from tests.support.sheets import KNIGHT, sheet_from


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
        "Dex\n6\nFirst aid\n2\nClimb\n4",
        "Saved,2026-03-01\n\nValue,,Trait\n6,,Dex\n2,,First aid\n4,,Climb",
        "Skill;Rank;Total\nDex;6,0;9\nFirst aid;2;8\nClimb;4;10",
        "#,Trait,Value,Notes\n1,Dex,6,quick\n2,First aid,2,\n3,Climb,4,",
        "Dex,6,,First aid,2\nClimb,4,,,",
        "Dex ●●●●●●○○\nFirst aid ●●○○○\nClimb ●●●●○",
        "## Mira\n> Age: 34\n> Dex 6\n\nPhysical: First aid 2, Climb 4\nShe has 2 brothers.",
        "Dex +6\nFirst aid +2\nClimb +4\n\nEquipment\n- Rope x2\n- Torch (3)",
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
        ("Agility d8", "Dice are not ranks"),
        ("flask: 3d6", "Dice are not ranks"),
        ("Climb 3/5", "whole number"),
        ("Climb,4,2", "more than one number"),
        ("Shoot 5 with pistols", "more than a name"),
        ("Dodge", "no number"),
        ("Vitality: -10/-8/-6/0/X/X", "what is left"),
        ("Vitality 10 (now 6)", "what is left"),
        ("Wepon: Rapier 5d", "weapon"),
        ("Skill,Rank\nShoot,about 5", "does not fit its header"),
        ("Blessing: Keen (+2 Perception hearing only)", "circumstance"),
        ("Vitality 12/10", "what is left"),
        ("Weapons: Sword 2d6", "5d"),
        ("Shield: Dueling 5/10", "hits"),
        ("Armour: Plate 7+7d", "one number"),
        ("Gear: Synthsilk (3d)", "Armour:"),
        ("Blessing: Tall (+1 Vitality)", "changes rolls"),
        ("Blessing: Handsome (+1 Chram)", "Charm"),
    ],
)
def test_a_doubtful_line_is_named_with_its_cause_and_costs_nothing_else(pasted, cause):
    edit = read_sheet(f"Luck 2\n{pasted}\n\nWits 3")
    (doubt,) = edit.doubts
    assert cause in doubt.cause and doubt.line in edit.rest.notes
    assert {trait.name: trait.value for trait in edit.traits if trait.name != "Dex"} == {"Luck": 2, "Wits": 3}


@pytest.mark.parametrize("between", ["\n", "\r\n", "\n\n", " "])
def test_a_whole_sheet_with_its_lines_apart_or_glued(between):
    sheet = sheet_from(between.join(KNIGHT.splitlines()))
    assert {trait.name: trait.value for trait in sheet.traits} == {
        **{"Strength": 5, "Dexterity": 8, "Endurance": 5, "Wits": 6, "Perception": 5, "Tech": 4},
        **{"Extrovert": 6, "Introvert": 2, "Passion": 4, "Calm": 2, "Charm": 6, "Dodge": 4, "Melee": 7},
        **{"Observe": 3, "Shoot": 5, "Lore (Jumproads)": 3, "Social (Oratory)": 2, "Drive (Aircraft)": 1},
        **{"Search": 2, "Think Machine": 1, "Wyrd": 4, "Vitality": 10},
    }
    assert sheet.weapons == (Weapon("Sabre", 6, "Melee"), Weapon("Heavy revolver", 5, "Shoot", 1))
    assert (sheet.armour, sheet.shield) == (Armour("Leather jerkin", 4), Shield("Standard", 5, 10, 10))
    assert sheet.boons == (
        Boon("blessing", "Gracious", 2, skills=("Extrovert",), circumstance="with guests"),
        Boon("blessing", "Keen", 1, skills=("Observe", "Search")),
        Boon("curse", "Rash", -2, skills=("Calm",), circumstance="when insulted"),
        Boon("gear", "Lens", 0, 1, 1, ("Search",)),
    )
    assert sheet.rolls == (SavedRoll("Feint", "sabre -2 +1d"),)
    assert "Speak Latin (2 pts)" in sheet.notes
    assert sheet.notes[-1] == "Knighted at Pandemonium in 4996, the 2nd of her house."


@pytest.mark.parametrize(
    ("text", "left", "most"),
    [
        ("Vitality 10", 10, 10),
        ("Vitality 7/10", 7, 10),
        ("Vitality\t7 of 10", 7, 10),
        ("Vitality: -10/-8/-6/-4/-2/0/0/0", 8, 8),
        ("Vitality,-10 / -8 / -6 / -4 / -2 / O", 6, 6),
        ("End 4", 9, 9),
    ],
)
def test_tracks(text, left, most):
    track = sheet_from(text).vitality
    assert (track.left, track.value) == (left, most)


@pytest.mark.parametrize("text", ["Climb 4d", "Shield 4", "Curse: 4", "Weapons 4", "Body 4", "M16: 4"])
def test_these_are_still_traits(text):
    assert [trait.value for trait in read_sheet(text).traits] == [4]


@pytest.mark.parametrize(
    ("text", "weapon"),
    [
        ("Knife 3 DMG", Weapon("Knife", 3, "Melee")),
        ("Weapons: Autofeed 5d (shoot) +1", Weapon("Autofeed", 5, "Shoot", 1)),
        ("Weapons\n- Longbow (4d, range 40/60)", Weapon("Longbow", 4, "Shoot")),
        ("Weapon: Knuckles, DMG 3, goal -1 (Fight)", Weapon("Knuckles", 3, "Fight", -1)),
        (
            "| Weapon | Goal | DMG | Range |\n|-|-|-|-|\n| Laser | +1 | 5 | 10/20 |",
            Weapon("Laser", 5, "Shoot", 1),
        ),
        ("Crossbow 4\nWeapons: Crossbow 6d", Weapon("Crossbow", 6, "Crossbow")),
        ("Weapons: Spear", Weapon("Spear", None, "Melee")),
        ("Equipment: rope, Dirk (4d)", Weapon("Dirk", 4, "Melee")),
    ],
)
def test_weapons(text, weapon):
    assert read_sheet(text).rest.weapons == (weapon,)


@pytest.mark.parametrize(
    "table", ["Name,Climb,Swim\nMira,4,1\nTam,2,5", "\tMira\tTam\nClimb\t4\t2\nSwim\t1\t5"]
)
def test_a_table_of_several_takes_the_one_named_or_asks(table):
    assert read_sheet(table, name="tam").traits == (Trait("Climb", 2), Trait("Swim", 5))
    with pytest.raises(Question) as asked:
        read_sheet(table)
    assert asked.value.spellings == ("Mira", "Tam")


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b'{"name": "Mira", "system": {"body": 4}}', "JSON from Foundry"),
        (b'[{"trait": "Climb", "value": 4}]', "JSON from another program"),
        (b"\x89PNG\r\n\x1a\n", "not text"),
        ("Climb 4".encode("utf-16-le"), "not plain text"),
        (b"Climb 4\n" * 40_000, "256 KiB"),
        (b"x" * 12_001, "12,000 characters"),
        ("\n".join(f"line {n} of a story" for n in range(501)).encode(), "500 lines"),
    ],
)
def test_what_is_no_sheet_is_refused_with_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_sheet(text_of(data))


def edited(sheet, text, system="victory", whole=False):
    return merge(sheet, read_sheet(text, sheet), system, whole=whole)


def test_a_signed_number_alone_is_a_change():
    sheet = sheet_from("shoot 5, climb 1, endurance 4")
    assert edited(sheet, "shoot +1").sheet.get("shoot").value == 6
    assert edited(sheet, "shoot +1, swim 2").sheet.get("shoot").value == 1
    assert edited(sheet, "swim +2").sheet.get("swim").value == 2
    hurt = edited(sheet, "vitality -3").sheet
    assert (hurt.vitality.left, edited(hurt, "vitality +9").sheet.vitality.left) == (6, 9)
    assert edited(sheet_from("vitality 5"), "vitality +1", "tweak").sheet.get("vitality").value == 6
    with pytest.raises(Refusal, match="the value that it has"):
        edited(sheet, "shoot +5, climb +1")


@pytest.mark.parametrize(
    "typo", ["Dodge: 4o", "Dodge four", "Dodge:", "Ddoge: 4", "odg: 6", "Dodge: 400", "Dg 4x", ": 4"]
)
def test_a_mistyped_line_in_the_form_deletes_nothing(typo):
    sheet = sheet_from(KNIGHT)
    merged = edited(sheet, write_sheet(sheet).replace("Dodge: 4", typo), whole=True)
    assert merged.sheet.get("dodge").value == 4 and [each.name for each in merged.spared] == ["Dodge"]


def test_a_saved_roll_that_cannot_be_rolled_is_doubtful():
    merged = edited(sheet_from("dex 6, shoot 5"), "Rolls: Snipe = shot +1d, Quick = shoot -2")
    assert [each.name for each in merged.sheet.rolls] == ["Quick"] and "Shoot" in merged.doubts[0].cause


PIECES = [
    *KNIGHT.splitlines(),
    *("dex", "climb", "first aid", "Skills", "é", " 4", " 12", " (dex)", ",", "\n", "\t", ":", " ", "|", "/"),
    *(
        "Weapons",
        "Gear",
        "Note: ",
        "Vitality",
        " 5d",
        " +1",
        " when wet",
        "(",
        ")",
        "remove ",
        "=",
        '"',
        "Age",
    ),
]
PASTED = st.lists(st.sampled_from(PIECES), max_size=10).map("".join)
ANY_NAME = st.text(min_size=1, max_size=20).map(one_line).filter(squash)
STORED = st.lists(
    st.builds(
        Trait,
        ANY_NAME | st.sampled_from(["Age", "Skills", "Remove x", "Note"]),
        st.integers(0, 99),
        st.sampled_from([None, "attribute", "skill"]),
    ),
    max_size=4,
)


@settings(max_examples=400)
@given(STORED, PASTED | st.text(max_size=30), st.sampled_from(["victory", "tweak"]))
def test_saving_the_form_unchanged_changes_nothing(stored, pasted, system):
    sheet = Sheet().with_traits(stored)
    with contextlib.suppress(Refusal):
        sheet = edited(sheet, pasted, system).sheet
    merged = edited(sheet, write_sheet(sheet), system, whole=True)
    assert (merged.sheet, merged.doubts, merged.spared) == (sheet, (), ())


def test_a_written_sheet_reads_the_same_on_a_new_character():
    sheet = sheet_from(KNIGHT)
    assert write_sheet(sheet_from(write_sheet(sheet))) == write_sheet(sheet)


@pytest.mark.parametrize(
    "secret", ["## Background\nSecretly has Psi 3, tell nobody.\n\nOwes Vargo 40", "Secret: Psi 4, Urge 2"]
)
def test_nothing_under_a_heading_for_notes_becomes_a_public_trait(secret):
    edit = read_sheet(f"Luck 2\n{secret}\n## Skills\nRide 1")
    assert [trait.name for trait in edit.traits] == ["Luck", "Ride"] and secret.split("\n")[
        -1
    ] in edit.rest.notes


@pytest.mark.parametrize("effect", ["+2 Perception, hearing only", "+2 Perception - hearing only"])
def test_words_after_a_modifiers_skills_are_its_circumstance(effect):
    (boon,) = read_sheet(f"Blessing: Keen ({effect})").rest.boons
    assert (boon.skills, boon.circumstance) == (("Perception",), "for hearing only")


@pytest.mark.parametrize(
    ("text", "traits"),
    [
        ("Passion / Calm 3/5", {"passion": 3, "calm": 5}),
        ("Social (Leadership 3, Oratory 2)", {"socialleadership": 3, "socialoratory": 2}),
        ("- ~~Ride 2~~ Ride 3", {"ride": 3}),
        ("dex 5 Fencing: Parry, Slash Wyrd: 5", {"dexterity": 5, "wyrd": 5}),
        ("| Armor | Defense |\n|-|-|\n| Leather | 4d |", {}),
        ("Hit it with a stick 3", {"hititwithastick": 3}),
    ],
)
def test_other_ways_of_writing_traits(text, traits):
    assert traits_in(text) == traits


def test_changes_that_are_glued_or_could_be_values():
    sheet = sheet_from("shoot 5, dodge 2, vitality 7/10")
    assert [trait.left for trait in edited(sheet, "shoot+1 dodge+1 vitality -2 (stabbed).").sheet.traits] == [
        6,
        3,
        5,
    ]
    for doubtful in ("shoot +1, ride +1", "vitality 6"):
        with pytest.raises(Refusal, match=r"\?"):
            edited(sheet, doubtful)


@pytest.mark.parametrize(
    "line",
    [
        "The spell costs 1",
        "Tarpaulin: 4x6 metres",
        "Essence: 2,5",
        "Axes 3→5",
        "| Weapon | Kind | Harm |\n|--|--|--|\n| Dirk | Blade | 4 |",
        "| Weapon | Damage |\n|--|--|\n| Pin | 1D2 |",
        "| Perk | Cost | Page |\n|--|--|--|\n| Fit | [15] | B55 |",
    ],
)
def test_a_line_that_does_not_fit_is_a_note_and_is_named(line):
    edit = read_sheet(f"Climb 3\n\n{line}")
    assert [each.name for each in edit.traits] == ["Climb"] and not edit.rest.weapons and edit.skipped


def test_a_bracket_or_a_remark_costs_nothing():
    text = "Energy shield (5/15, 20 hits)\nBrawling 4 — as a boy at sea\nChatty (+2 Charm)\nThe Sight 3"
    edit = read_sheet(text)
    assert [(each.name, each.value) for each in edit.traits] == [("Brawling", 4), ("The Sight", 3)]
    assert (edit.rest.shield.hits, edit.rest.boons[0].name, len(edit.skipped)) == (20, "Chatty", 1)
