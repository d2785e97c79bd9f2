"""A text's reading, through calls that every version of the rules library accepts."""

import random

from core import notation
from core.check import Condition
from core.refusal import Refusal
from core.rules import Rules
from core.sheet import Sheet, Trait
from core.sheet_text import read_sheet
from core.throw import throw

_VALUES = {
    **{"Dex": 6, "Wits": 5, "Perception": 4, "Strength": 7, "Luck": 3, "Shoot": 5, "Melee": 4, "Climb": 4},
    **{"First Aid": 2, "Lore (Jumproads)": 4, "Etiquette": 3, "Rapier": 5, "Wyrd": 5, "Vitality": 3},
}
SHEET = Sheet(tuple(Trait(name, value) for name, value in _VALUES.items()))
HURT = (Condition("Hurt shoulder", 2, ("Shoot", "Climb")),)
_NUMBERS = ("dice", "bonus", "target", "need", "goal", "vp_target", "practice", "label")


def of_roll(text, table):
    """`table` is a system, “none” before one is chosen, or “sum” for /dice. None is a refusal."""
    reader = notation.Reader(None if table == "none" else table, sheet=SHEET, conditions=HURT)
    try:
        roll = notation.read_sum(text) if table == "sum" else notation.read(text, reader)
    except Refusal:
        return None
    chance = random.Random(text)
    thrown = throw(roll, lambda sides: chance.randint(1, sides), Rules())
    numbers = {name: getattr(roll, name) for name in _NUMBERS if hasattr(roll, name)}
    return {"system": roll.system, "faces": list(thrown.faces), "outcome": thrown.outcome, **numbers}


def of_sheet(text):
    try:
        edit = read_sheet(text)
    except Refusal:
        return None
    return [[trait.name, trait.value, trait.heading, trait.paired_with] for trait in edit.traits]
