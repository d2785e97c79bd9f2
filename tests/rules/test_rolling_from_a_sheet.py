import pytest

from bot.cards import arithmetic
from bot.cards.markup import PLAIN
from core import notation
from core.refusal import Refusal
from tests.support.sheets import KNIGHT, sheet_from

SHEET = sheet_from(KNIGHT)
ROOFER = sheet_from(
    "climb 4, shoot 3\nGear: Rope +1 +1d Climb\nWeapons: Sling 2d\nRolls: Aimed = sling vs 8, Zap = 3d6",
    "tweak",
)


def read(text, sheet=SHEET, system="victory"):
    return notation.read(text, notation.Reader(system, sheet=sheet))


@pytest.mark.parametrize(
    ("text", "reading", "subject"),
    [
        *(
            (text, "7d20 gn 15 vp 11", "Sabre · Dexterity + Melee")
            for text in (
                "sabre",
                "sab",
                "melee with sabre",
                "melee using my sabre",
                "dex+sabre",
                "melee sabre",
            )
        ),
        ("attack with sabre", "7d20 gn 15 vp 11", "Sabre · Dexterity + Melee · attack"),
        ("revolver -2 dark", "5d20 gn 12 vp 9", "Heavy revolver · Dexterity + Shoot"),
        ("shoot", "5d20 gn 13 vp 10", "Dexterity + Shoot"),
        ("dodge the sabre", "4d20 gn 12 vp 10", "Dexterity + Dodge · the sabre"),
        ("shoot the man with the sabre", "5d20 gn 13 vp 10", "Dexterity + Shoot · the man with the sabre"),
        ("melee with axe", "7d20 gn 15 vp 11", "Dexterity + Melee · with axe"),
        ("feint -1 mud # low", "8d20 gn 12 vp 8", "Feint · Sabre · Dexterity + Melee · low"),
        *(
            (text, "3d20 gn 9 vp 7", "Wits + Lore (Jumproads)")
            for text in ("jumproads", "lore", "lore jumproads", "wits+jumproads", "Lore (Jumproads)", "jumpr")
        ),
        ("oratory", "2d20 gn 6 vp 5", "Passion + Social (Oratory)"),
        ("aircraft", "1d20 gn 5 vp 4", "Tech + Drive (Aircraft)"),
        ("think machine", "1d20 gn 5 vp 4", "Tech + Think Machine"),
        ("stoic mind", "1d20 gn 2 vp 1", "Calm + Stoic mind"),
        ("wits+wyrd", "4d20 gn 10 vp 8", "Wits + Wyrd"),
        ("observe", "3d20 gn 9 vp 7", "Perception + Observe"),
        ("observe ignore keen", "3d20 gn 8 vp 6", "Perception + Observe"),
        ("search", "3d20 gn 8 vp 8", "Perception + Search"),
        ("charm", "6d20 gn 12 vp 9", "Extrovert + Charm"),
        ("charm gracious", "6d20 gn 14 vp 11", "Extrovert + Charm"),
        ("calm rash", "1d20 gn 0 vp -1", "Calm"),
    ],
)
def test_victory(text, reading, subject):
    roll = read(text)
    assert (arithmetic.notation(roll), arithmetic.subject(roll, PLAIN)) == (reading, subject)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("climb", "5d10+1 vs 6"),
        ("climb ignore rope", "4d10 vs 6"),
        ("sling vs 7", "3d10 vs 7"),
        ("aimed +1", "3d10+1 vs 8"),
        ("zap +2", "3d6 + 2"),
    ],
)
def test_tweak(text, reading):
    assert arithmetic.notation(read(text, ROOFER, "tweak")) == reading


@pytest.mark.parametrize(
    ("text", "spelling"),
    [
        ("sarbe", "sabre"),
        ("fient", "feint"),
        ("charm gracous", "charm gracious"),
        ("observe +1 keen", "observe"),
        ("lore heraldry", "lore # heraldry"),
    ],
)
def test_doubtful(text, spelling):
    with pytest.raises(Refusal) as refused:
        read(text)
    assert spelling in refused.value.spellings


def test_named_modifiers_show_on_the_card():
    assert arithmetic.in_full(read("search"), PLAIN) == (
        "3d20 (+1 Lens) · goal 8 (Perception 5 + Search 2, +1 Keen) · VP target 8 (+1 Lens)"
    )
    assert arithmetic.in_full(read("shoot rash"), PLAIN).endswith("Rash does not touch this roll")


def test_a_weapon_kept_as_a_trait_is_no_attribute():
    assert read("melee with rapier", sheet_from("dex 7, melee 8, rapier 5")).goal == 15


@pytest.mark.parametrize(("vitality", "goal"), [("5/8", 11), ("4/8", 9), ("1/8", 3), ("0/8", 1), ("3", 11)])
def test_wounds_lower_every_goal(vitality, goal):
    sheet = sheet_from(f"dex 6, shoot 5, Vitality {vitality}")
    assert (read("shoot", sheet).goal, read("shoot ignore wounds", sheet).goal) == (goal, 11)
    assert read("5d20 gn 11", sheet, "tweak").goal == 11


@pytest.mark.parametrize("text", ["wits+latin", "speak latin", "latin"])
def test_a_speciality_needs_no_brackets(text):
    assert read(text, sheet_from("wits 5, Speak Latin 2")).goal == 7
