"""Tweak rolls in words."""

from collections.abc import Mapping
from dataclasses import asdict

from bot.cards import pictures
from bot.cards.markup import Style, dotted, signed
from bot.cards.pictures import Picture
from bot.cards.systems.wording import OUTCOMES, Wording, asked, extra_dice, modifiers, picked, waivers
from core import odds, tweak
from core.bank import Bank
from core.check import Aid, Modifier
from core.systems import Roll
from core.text import counted
from core.throw import Throw
from core.tweak import TweakResult, TweakRoll
from core.victory import VictoryRoll

_HINTS: dict[tweak.Hint, str] = {
    "important_loss": "perhaps something important is lost",
    "hurt": "perhaps an injury",
    "gear_damaged": "perhaps gear is damaged",
    "setback": "perhaps a setback",
    "poor_luck": "a little luck softens it",
    "good_luck": "a real stroke of luck",
}
_WORDS = {
    ("success", "high"): "A high tweak: it goes well.",
    ("success", "low"): "A low tweak: only just.",
    ("failure", "high"): "A high tweak softens it.",
    ("failure", "low"): "A low tweak: it goes badly.",
}


def progress(result: TweakResult) -> str:
    if result.roll.need > 1:
        return f"{result.successes} of {result.roll.need} successes"
    return counted(result.successes, "success", "successes") if result.successes else "No successes"


def hint(result: TweakResult, throw: Throw) -> str:
    if not result.hint:
        level = "high" if result.tweak >= tweak.HIGH else "low" if result.tweak <= tweak.LOW else ""
        return _WORDS.get((result.outcome, level), "") if throw.rules.hints == "on" else ""
    lucky = result.outcome == "lucky_failure"
    die = f"Highest die {max(result.pool)}" if lucky else f"Lowest die {min(result.pool)}"
    return f"{die}: {_HINTS[result.hint]}."


def earnings(throw: Throw, banked: Bank) -> str:
    result = throw.result
    if not isinstance(result, TweakResult) or not banked:
        return ""
    if result.outcome == "critical_success":
        return f"On a roll! Earned {banked}."
    return f"Tweak above {tweak.point_threshold(result.roll, throw.rules)}: earned {banked}."


def helping(roll: Roll) -> Modifier | None:
    """A named bonus, as in `climb +1 rain`, which its writer may have meant as a complication."""
    bonuses = roll.bonuses if isinstance(roll, TweakRoll) else ()
    return next((bonus for bonus in bonuses if bonus.name and bonus.amount > 0), None)


def how_to_hinder(roll: Roll, style: Style) -> str:
    if not isinstance(roll, TweakRoll) or not (bonus := helping(roll)):
        return ""
    typed = f"+{bonus.amount} {style.text(bonus.name)}"
    return f"Here {typed} helps. To hinder, put it after the target: vs {roll.base_target} {typed}"


def _pool(roll: TweakRoll) -> str:
    return f"{roll.dice}d10{signed(roll.bonus) if roll.bonus else ''}"


def _in_full(roll: TweakRoll, style: Style) -> str:
    itemised = any(bonus.name for bonus in roll.bonuses) or len(roll.bonuses) > 1
    return dotted(
        f"{_pool(roll)} vs {roll.target}{_target_parts(roll, style)}{_need(roll)}",
        f"needs {roll.face_needed}+ on a die" if roll.bonus else "",
        "" if roll.skill.value else "no ranks: one die",
        f"{signed(roll.extra_dice)}d extra" if roll.extra_dice else "",
        f"each die {modifiers(roll.bonuses, style)}" if itemised else "",
        *(_aid(aid, style) for aid in roll.aids),
        f"spent {roll.spend}" if roll.spend else "",
        _criticals(roll),
        waivers(roll, style),
    )


def _target_parts(roll: TweakRoll, style: Style) -> str:
    raised = modifiers((*roll.complications, *roll.conditions), style)
    return f" ({roll.base_target}, {raised})" if raised else ""


def _criticals(roll: TweakRoll) -> str:
    high = f"crit {roll.crit_from}–20" if roll.crit_from < 20 else ""
    return dotted(high, f"fail 1–{roll.fail_to}" if roll.fail_to > 1 else "")


def _aid(aid: Aid, style: Style) -> str:
    amounts = (f"{signed(amount)}{unit}" for amount, unit in ((aid.amount, ""), (aid.dice, "d")) if amount)
    return f"{' '.join(amounts)} {style.text(aid.name)}"


def _explanation(result: TweakResult, throw: Throw) -> str:
    hopeless = "" if result.roll.can_succeed else "This roll could not succeed, and was thrown for its tweak."
    return " ".join(filter(None, [f"{progress(result)}.", hint(result, throw), hopeless]))


def _beyond_the_verdict(result: TweakResult, throw: Throw) -> str:
    """Where one success is enough, their number adds nothing."""
    return (hint if result.roll.need == 1 and result.roll.can_succeed else _explanation)(result, throw)


def spending_advice(roll: Roll, with_more: Mapping[str, TweakRoll | VictoryRoll]) -> str:
    """`with_more` is the roll with one more die, and with one more point, where the bank has them."""
    if not isinstance(roll, TweakRoll):
        return ""
    if not roll.can_succeed:
        return f"It takes {Bank(roll.need - roll.dice, roll.face_needed - 10).gains} more to have any chance."
    if odds.exact_chance(roll) == 1:
        return "It cannot fail, so there is no need to spend more."
    chances = [odds.exact_chance(each) for each in with_more.values() if isinstance(each, TweakRoll)]
    if len(chances) < 2:
        return ""
    die, point = chances
    return "They help equally." if die == point else f"A {'die' if die > point else 'point'} helps more."


def cost_hinted(throw: Throw) -> tuple[str, str]:
    """The key of what a roll's hint says that it costs, and that hint in words."""
    result = throw.result
    return (result.hint or "", hint(result, throw)) if isinstance(result, TweakResult) else ("", "")


def _to_throw(roll: TweakRoll) -> str:
    how_many = "a die" if roll.need == 1 else f"{roll.need} dice"
    return f"{roll.dice}d10, needing **{roll.face_needed}** or more on {how_many}"


def _need(roll: TweakRoll) -> str:
    return f" need {roll.need}" if roll.need > 1 else ""


def _called(check: TweakRoll, style: Style) -> str:
    return dotted(
        "" if check.skill.from_sheet else f"{check.skill.value}d10",
        f"Target {check.target}{_target_parts(check, style)}",
        f"need {counted(check.need, 'success', 'successes')}" if check.need > 1 else "",
        f"each die {modifiers(check.bonuses, style)}" if check.bonuses else "",
        extra_dice(check),
        _criticals(check),
        asked(check, style),
    )


def _faces(result: TweakResult, style: Style) -> str:
    pool, needed = sorted(result.pool, reverse=True), result.roll.face_needed
    shown = (style.strong(face) if face >= needed else str(face) for face in pool)
    critical = result.outcome not in ("success", "failure")
    if style.pictures:
        dice = pictures.shown(
            style, (Picture(10, face, "hit" if face >= needed else "miss") for face in pool)
        )
        tweak_die = Picture(20, result.tweak, "critical" if critical else "tweak")
        return f"{dice} {pictures.shown(style, [tweak_die])}"
    return dotted(" ".join(shown), f"tweak {style.strong(result.tweak) if critical else result.tweak}")


def _data(result: TweakResult) -> dict[str, object]:
    return (
        picked(result.roll, "label", "dice", "bonus", "target", "need")
        | picked(result, "pool", "tweak", "outcome", "successes", "hint")
        | {"spent": asdict(result.roll.spend), "earned": asdict(result.earned)}
    )


WORDING = Wording[TweakRoll, TweakResult](
    about=lambda roll: (roll.saved_as, roll.weapon, roll.skill.name, roll.label),
    in_short=lambda roll: f"{_pool(roll)} vs {roll.target}{_need(roll)}",
    in_full=_in_full,
    verdict=lambda result: OUTCOMES[result.outcome][0],
    faces=_faces,
    explanation=_explanation,
    data=_data,
    beyond_the_verdict=_beyond_the_verdict,
    dice_beside_the_pool=1,
    called=_called,
    to_throw=_to_throw,
    needs=lambda roll: f"needs **{roll.face_needed}**" + f" on {roll.need} dice" * (roll.need > 1),
)
