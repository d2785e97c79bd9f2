"""How a roll was read, and how its numbers arose."""

from collections.abc import Iterable

from bot.cards.markup import PLAIN, Style, dotted, signed
from core.check import Aid, Check, Modifier, Modifiers, Rating
from core.plain import Operator, PlainRoll, Span, Term
from core.text import counted
from core.throw import Roll
from core.tweak import TweakRoll
from core.victory import DamageRoll, VictoryRoll

Worded = tuple[str, int]
"""Part of a formula, and how tightly it binds."""
_OPERATORS = {"+": ("+", 1), "-": ("−", 1), "*": ("×", 2), "/": ("÷", 2)}
_WHOLE = 3


def subject(roll: Roll, style: Style) -> str:
    """The traits rolled, and the label."""
    if isinstance(roll, DamageRoll):
        return "Damage"
    names = [roll.attribute.name] if isinstance(roll, VictoryRoll) else []
    names += [roll.skill.name] if isinstance(roll, Check) else []
    traits = " + ".join(filter(None, names))
    means = dotted(roll.saved_as, roll.weapon) if isinstance(roll, Check) else ""
    return dotted(*map(style.text, (means, traits, roll.label)))


def in_short(roll: Roll) -> str:
    """The dice and what they need, with no user's text."""
    match roll:
        case TweakRoll():
            need = f" need {roll.need}" if roll.need > 1 else ""
            return f"{_pool(roll)} vs {roll.target}{need}"
        case VictoryRoll():
            return f"{roll.dice}d20 gn {roll.goal} vp {roll.vp_target}"
        case PlainRoll():
            return f"{roll.repeats}x " * (roll.repeats > 1) + formula(
                roll, map(_term, roll.terms), PLAIN, named=False
            )
        case DamageRoll():
            return f"{roll.weapon}d20 weapon + {roll.vp}d20 from VPs against {roll.armour}d20 armour"


def in_full(roll: Roll, style: Style) -> str:
    match roll:
        case TweakRoll():
            return dotted(_tweak(roll, style), _waivers(roll, style))
        case VictoryRoll():
            return dotted(_victory(roll, style), _waivers(roll, style))
        case PlainRoll():
            return f"{roll.repeats}x " * (roll.repeats > 1) + formula(roll, map(_term, roll.terms), style)
        case _:
            return in_short(roll)


def formula(roll: PlainRoll, terms: Iterable[str], style: Style, *, named: bool = True) -> str:
    """Plain dice with the given wording for each term."""
    if not roll.formula:
        parts = [
            f"{'−' if term.negative else '+'} {text}" for term, text in zip(roll.terms, terms, strict=True)
        ]
        parts += [f"{signed(roll.constant)[0]} {abs(roll.constant)}"] if roll.constant else []
        return " ".join(parts).removeprefix("+ ")

    def number(value: int | Rating) -> Worded:
        return (
            str(value) if isinstance(value, int) else _rating(value, style) if named else str(value.value)
        ), _WHOLE

    def combined(sign: Operator, left: Worded, right: Worded) -> Worded:
        shown, binding = _OPERATORS[sign]
        return f"{_bound(left, binding)} {shown} {_bound(right, binding + 1)}", binding

    worded = ((text, _WHOLE) for text in terms)
    return roll.fold(worded, number, lambda each: (f"−{_bound(each, _WHOLE)}", _WHOLE), combined)[0]


def _bound(part: Worded, binding: int) -> str:
    return part[0] if part[1] >= binding else f"({part[0]})"


def helping(roll: Roll) -> Modifier | None:
    """A named bonus, as in `climb +1 rain`, which its writer may have meant as a complication."""
    bonuses = roll.bonuses if isinstance(roll, TweakRoll) else ()
    return next((bonus for bonus in bonuses if bonus.name and bonus.amount > 0), None)


def how_to_hinder(roll: Roll, style: Style) -> str:
    if not isinstance(roll, TweakRoll) or not (bonus := helping(roll)):
        return ""
    typed = f"+{bonus.amount} {style.text(bonus.name)}"
    return f"Here {typed} helps. To hinder, put it after the target: vs {roll.base_target} {typed}"


def called(check: TweakRoll | VictoryRoll, style: Style) -> str:
    """A check before any character's own numbers are put in."""
    dice = f"{signed(check.extra_dice)}d" if check.extra_dice else ""
    if isinstance(check, VictoryRoll):
        typed = not (check.skill.from_sheet or check.attribute.from_sheet)
        gear = f"{signed(check.extra_vp)} VP" if check.extra_vp else ""
        goal = f"Goal {_modifiers(check.modifiers, style)}" if check.modifiers else ""
        parts = [in_full(check, style)] if typed else [goal, dice, gear, _asked(check, style)]
        return dotted(*parts)
    return dotted(
        "" if check.skill.from_sheet else f"{check.skill.value}d10",
        f"Target {check.target}{_target_parts(check, style)}",
        f"need {counted(check.need, 'success', 'successes')}" if check.need > 1 else "",
        f"each die {_modifiers(check.bonuses, style)}" if check.bonuses else "",
        dice,
        _criticals(check),
        _asked(check, style),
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
        *(_aid(aid, style) for aid in roll.aids),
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
    aids = tuple(Modifier(aid.amount, aid.name) for aid in roll.aids if aid.amount)
    parts = ", ".join(filter(None, [base, _modifiers(roll.modifiers + aids + penalties, style)]))
    capped = roll.cap is not None and roll.uncapped_vp_target > roll.cap
    notes = [f"capped at {roll.cap}" if capped else "no cap" if roll.cap is None else ""]
    notes += [f"{signed(roll.extra_vp)} gear" if roll.extra_vp else ""]
    notes += [f"{signed(aid.vp)} {style.text(aid.name)}" for aid in roll.aids if aid.vp]
    extra = [Modifier(roll.extra_dice, "extra"), *(Modifier(aid.dice, aid.name) for aid in roll.aids)]
    dice_parts = _modifiers(tuple(each for each in extra if each.amount), style)
    vp_parts = ", ".join(filter(None, notes))
    return dotted(
        f"{roll.dice}d20" + (f" ({dice_parts})" if dice_parts else ""),
        {"unskilled": "unskilled", "pure": "pure attribute"}.get(roll.method, ""),
        f"goal {roll.goal}" + (f" ({parts})" if parts != str(roll.goal) else ""),
        f"VP target {roll.vp_target}" + (f" ({vp_parts})" if vp_parts else ""),
    )


def _rating(rating: Rating, style: Style) -> str:
    return f"{style.text(rating.name)} {rating.value}".strip()


def _modifiers(modifiers: Modifiers, style: Style) -> str:
    return ", ".join(f"{signed(each.amount)} {style.text(each.name)}".strip() for each in modifiers)


def _aid(aid: Aid, style: Style) -> str:
    amounts = (f"{signed(amount)}{unit}" for amount, unit in ((aid.amount, ""), (aid.dice, "d")) if amount)
    return f"{' '.join(amounts)} {style.text(aid.name)}"


def _asked(check: Check, style: Style) -> str:
    lists = (("with", check.invoking), ("ignoring", check.ignoring))
    return dotted(*(f"{verb} {', '.join(map(style.text, names))}" for verb, names in lists if names))


def _waivers(roll: Check, style: Style) -> str:
    idle = [name for name in roll.invoking if name not in (*roll.waived, *(aid.name for aid in roll.aids))]
    waived = f"ignoring {', '.join(map(style.text, roll.waived))}" if roll.waived else ""
    return dotted(
        waived or ("no condition to ignore" if roll.ignoring else ""),
        f"{', '.join(map(style.text, idle))} does not touch this roll" if idle else "",
    )


def _term(term: Term) -> str:
    parts = [
        f"{term.count}d{'F' if term.fudge else term.sides}",
        f"r{'r' if term.reroll_until_gone else 'o'}{_span(term.reroll).lstrip('=')}" if term.reroll else "",
        "!" * term.explodes,
        f"k{'l' if term.keep_lowest else 'h'}{term.keep}" if term.keep else "",
        f"d{'h' if term.keep_lowest else 'l'}{term.drop}" if term.drop else "",
        _span(term.counting, term.sides) if term.counting else "",
    ]
    return "".join(parts)


def _span(faces: Span, sides: int = 0) -> str:
    if faces.low == faces.high != sides:
        return f"={faces.low}"
    return f"<={faces.high}" if faces.low == 1 and faces.high != sides else f">={faces.low}"
