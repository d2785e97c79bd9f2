"""How a roll was read, and how its numbers arose."""

from bot.cards.markup import Style, dotted, signed
from core.check import Check, Modifier, Modifiers, Rating
from core.plain import PlainRoll, Term
from core.text import counted
from core.throw import Roll
from core.tweak import TweakRoll
from core.victory import DamageRoll, VictoryRoll


def subject(roll: Roll, style: Style) -> str:
    """The traits rolled, and the label."""
    if isinstance(roll, DamageRoll):
        return "Damage"
    names = [roll.attribute.name] if isinstance(roll, VictoryRoll) else []
    names += [roll.skill.name] if isinstance(roll, Check) else []
    return dotted(style.text(" + ".join(filter(None, names))), style.text(roll.label))


def in_short(roll: Roll) -> str:
    """The dice and what they need, with no user's text."""
    match roll:
        case TweakRoll():
            need = f" need {roll.need}" if roll.need > 1 else ""
            return f"{_pool(roll)} vs {roll.target}{need}"
        case VictoryRoll():
            return f"{roll.dice}d20 gn {roll.goal} vp {roll.vp_target}"
        case PlainRoll():
            terms = " ".join(f"{'−' if term.negative else '+'} {_term(term)}" for term in roll.terms)
            constant = f" {signed(roll.constant)[0]} {abs(roll.constant)}" if roll.constant else ""
            return terms.removeprefix("+ ") + constant
        case DamageRoll():
            return f"{roll.weapon}d20 weapon + {roll.vp}d20 from VPs against {roll.armour}d20 armour"


def in_full(roll: Roll, style: Style) -> str:
    match roll:
        case TweakRoll():
            return dotted(_tweak(roll, style), _waivers(roll, style))
        case VictoryRoll():
            return dotted(_victory(roll, style), _waivers(roll, style))
        case _:
            return in_short(roll)


def called(check: TweakRoll | VictoryRoll, style: Style) -> str:
    """A check before any character's own numbers are put in."""
    dice = f"{signed(check.extra_dice)}d" if check.extra_dice else ""
    if isinstance(check, VictoryRoll):
        typed = not (check.skill.from_sheet or check.attribute.from_sheet)
        gear = f"{signed(check.extra_vp)} VP" if check.extra_vp else ""
        goal = f"Goal {_modifiers(check.modifiers, style)}" if check.modifiers else ""
        parts = [in_full(check, style)] if typed else [goal, dice, gear]
        return dotted(*parts)
    return dotted(
        "" if check.skill.from_sheet else f"{check.skill.value}d10",
        f"Target {check.target}{_target_parts(check, style)}",
        f"need {counted(check.need, 'success', 'successes')}" if check.need > 1 else "",
        f"each die {_modifiers(check.bonuses, style)}" if check.bonuses else "",
        dice,
        _criticals(check),
    )


def _pool(roll: TweakRoll) -> str:
    return f"{roll.dice}d10{signed(roll.bonus) if roll.bonus else ''}"


def _tweak(roll: TweakRoll, style: Style) -> str:
    need = f" need {roll.need}" if roll.need > 1 else ""
    itemised = any(bonus.name for bonus in roll.bonuses) or len(roll.bonuses) > 1
    return dotted(
        f"{_pool(roll)} vs {roll.target}{_target_parts(roll, style)}{need}",
        f"needs {roll.face_needed}+ on a die" if roll.bonus else "",
        "" if roll.skill.value else "no ranks: one die",
        f"{signed(roll.extra_dice)}d extra" if roll.extra_dice else "",
        f"each die {_modifiers(roll.bonuses, style)}" if itemised else "",
        f"spent {roll.spend}" if roll.spend else "",
        _criticals(roll),
    )


def _target_parts(roll: TweakRoll, style: Style) -> str:
    raised = _modifiers((*roll.complications, *roll.conditions), style)
    return f" ({roll.base_target}, {raised})" if raised else ""


def _criticals(roll: TweakRoll) -> str:
    high = f"crit {roll.crit_from}–20" if roll.crit_from < 20 else ""
    return dotted(high, f"fail 1–{roll.fail_to}" if roll.fail_to > 1 else "")


def _victory(roll: VictoryRoll, style: Style) -> str:
    base = _rating(roll.attribute, style)
    if roll.method == "skilled":
        base += f" + {_rating(roll.skill, style)}"
    penalties = tuple(Modifier(-condition.amount, condition.name) for condition in roll.conditions)
    parts = ", ".join(filter(None, [base, _modifiers(roll.modifiers + penalties, style)]))
    capped = roll.cap is not None and roll.uncapped_vp_target > roll.cap
    notes = [f"capped at {roll.cap}" if capped else "no cap" if roll.cap is None else ""]
    notes += [f"{signed(roll.extra_vp)} gear" if roll.extra_vp else ""]
    vp_parts = ", ".join(filter(None, notes))
    return dotted(
        f"{roll.dice}d20" + (f" ({signed(roll.extra_dice)} extra)" if roll.extra_dice else ""),
        {"unskilled": "unskilled", "pure": "pure attribute"}.get(roll.method, ""),
        f"goal {roll.goal}" + (f" ({parts})" if parts != str(roll.goal) else ""),
        f"VP target {roll.vp_target}" + (f" ({vp_parts})" if vp_parts else ""),
    )


def _rating(rating: Rating, style: Style) -> str:
    return f"{style.text(rating.name)} {rating.value}".strip()


def _modifiers(modifiers: Modifiers, style: Style) -> str:
    return ", ".join(f"{signed(each.amount)} {style.text(each.name)}".strip() for each in modifiers)


def _waivers(roll: Check, style: Style) -> str:
    if roll.waived:
        return f"ignoring {', '.join(map(style.text, roll.waived))}"
    return "no condition to ignore" if roll.ignoring else ""


def _term(term: Term) -> str:
    keep = f"k{'l' if term.keep_lowest else 'h'}{term.keep}" if term.keep else ""
    return f"{term.count}d{term.sides}{keep}"
