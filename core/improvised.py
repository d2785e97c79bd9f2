"""The sheets of foes whom a GM has only named."""

from core import vocabulary
from core.reading.foes import Grade
from core.sheet import Armour, Sheet, Trait, Weapon

# Every trait's value, the weapons' dice, and the armour's.
_NUMBERS: dict[Grade, tuple[int, int, int]] = {"rabble": (3, 3, 0), "trained": (5, 4, 2), "elite": (7, 5, 4)}
_ATTRIBUTES = tuple(name for group in ("Body", "Mind", "Spirit") for name in vocabulary.GROUPS[group])


def sheet_for(grade: Grade) -> Sheet:
    value, damage, armour = _NUMBERS[grade]
    return Sheet(
        traits=tuple(Trait(name, value) for name in (*_ATTRIBUTES, *vocabulary.NATURAL_SKILLS)),
        weapons=(Weapon("Blade", damage, "Melee"), Weapon("Pistol", damage, "Shoot")),
        armour=Armour("", armour) if armour else None,
    )
