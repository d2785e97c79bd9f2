"""Damage dice in words."""

from bot.cards import pictures
from bot.cards.markup import Style, dotted, signed
from bot.cards.pictures import Picture
from bot.cards.systems.wording import Wording, picked
from core.phrases import tr, tr_count
from core.text import capitalised
from core.throw import Throw
from core.victory import DamageResult, DamageRoll


def _under(number: int, thrown: tuple[int, ...], style: Style) -> str:
    if style.pictures:
        return pictures.shown(
            style, (Picture(20, face, "hit" if face <= number else "miss") for face in sorted(thrown))
        )
    return " ".join(style.strong(face) if face <= number else str(face) for face in sorted(thrown))


def wounds(number: int) -> str:
    return tr_count("{count:,} wound", "{count:,} wounds", number) if number else tr("no wounds")


def _in_short(roll: DamageRoll) -> str:
    return dotted(
        tr("{dice}d20 for the weapon", dice=roll.weapon),
        tr("{dice}d20 from Strength", dice=roll.strength) if roll.strength else "",
        tr("{dice}d20 extra", dice=signed(roll.extra)) if roll.extra else "",
        tr("{dice}d20 from VPs", dice=roll.vp),
        "" if roll.armour_waits else tr("against {dice}d20 armour", dice=roll.armour),
    )


def lines(result: DamageResult, style: Style) -> list[str]:
    """A line for the damage dice, and one for the armour's if any were thrown."""
    damage, armour = (
        _under(result.wound_on, own, style) for own in (result.damage_faces, result.armour_faces)
    )
    return [tr("Damage: {faces}", faces=damage), *([tr("Armour: {faces}", faces=armour)] if armour else [])]


def steps(result: DamageResult) -> list[str]:
    """What was dealt, and what stopped some of it."""
    return [
        tr_count(
            "the damage dice dealt {count:,} wound", "the damage dice dealt {count:,} wounds", result.dealt
        ),
        tr("the shield stopped {wounds}", wounds=result.shielded) if result.shielded else "",
        tr("armour stopped {wounds}", wounds=result.stopped) if result.armour_faces else "",
    ]


def _explanation(result: DamageResult, _: Throw) -> str:
    return capitalised(dotted(*steps(result), tr("a die counts at {face} or under", face=result.wound_on)))


WORDING = Wording[DamageRoll, DamageResult](
    about=lambda _: [tr("Damage")],
    notation=_in_short,
    in_short=_in_short,
    in_full=lambda roll, _: _in_short(roll),
    verdict=lambda result: capitalised(wounds(result.wounds)),
    faces=lambda result, style: dotted(*lines(result, style)),
    explanation=_explanation,
    data=lambda result: picked(result, "wounds"),
)
