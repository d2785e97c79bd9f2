"""Damage dice in words."""

from bot.cards import pictures
from bot.cards.markup import Style, dotted, signed
from bot.cards.pictures import Picture
from bot.cards.systems.wording import Wording, picked
from core.text import counted
from core.throw import Throw
from core.victory import DamageResult, DamageRoll


def _under(number: int, thrown: tuple[int, ...], style: Style) -> str:
    if style.pictures:
        return pictures.shown(
            style, (Picture(20, face, "hit" if face <= number else "miss") for face in sorted(thrown))
        )
    return " ".join(style.strong(face) if face <= number else str(face) for face in sorted(thrown))


def _in_short(roll: DamageRoll) -> str:
    strength = f" + {roll.strength}d20 from Strength" * bool(roll.strength)
    armour = f" against {roll.armour}d20 armour" * (not roll.armour_waits)
    extra = f" {signed(roll.extra)}d20 extra" if roll.extra else ""
    return f"{roll.weapon}d20 weapon{strength}{extra} + {roll.vp}d20 from VPs{armour}"


def _faces(result: DamageResult, style: Style) -> str:
    throws = (("damage", result.damage_faces), ("armour", result.armour_faces))
    return dotted(*(f"{name} {_under(result.wound_on, own, style)}" for name, own in throws if own))


def _explanation(result: DamageResult, _: Throw) -> str:
    shield = f"{result.shielded} stopped by the shield, " * bool(result.shielded)
    return (
        f"{result.dealt} dealt, {shield}{result.stopped} stopped by armour (at {result.wound_on} or under)."
    )


WORDING = Wording[DamageRoll, DamageResult](
    about=lambda _: ["Damage"],
    in_short=_in_short,
    in_full=lambda roll, _: _in_short(roll),
    verdict=lambda result: counted(result.wounds, "wound") if result.wounds else "No wounds",
    faces=_faces,
    explanation=_explanation,
    data=lambda result: picked(result, "wounds"),
)
