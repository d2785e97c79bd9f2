"""Tweak rolls in words."""

from collections.abc import Mapping
from dataclasses import asdict

from bot.cards import pictures
from bot.cards.markup import Style, dotted, signed
from bot.cards.pictures import Picture
from bot.cards.systems.wording import (
    OUTCOMES,
    Wording,
    aid_named,
    asked,
    extra_dice,
    modifiers,
    picked,
    waivers,
)
from core import odds, tweak
from core.bank import Bank
from core.check import Aid, Modifier
from core.phrases import Phrase, tr, tr_count
from core.systems import Roll
from core.throw import Throw
from core.tweak import TweakResult, TweakRoll
from core.victory import VictoryRoll

_HINTS: dict[tweak.Hint, Phrase] = {
    "important_loss": Phrase("Lowest die {face}: perhaps something important is lost."),
    "hurt": Phrase("Lowest die {face}: perhaps an injury."),
    "gear_damaged": Phrase("Lowest die {face}: perhaps gear is damaged."),
    "setback": Phrase("Lowest die {face}: perhaps a setback."),
    "poor_luck": Phrase("Highest die {face}: a little luck softens it."),
    "good_luck": Phrase("Highest die {face}: a real stroke of luck."),
}
_WORDS = {
    ("success", "high"): Phrase("A high tweak: it goes well."),
    ("success", "low"): Phrase("A low tweak: only just."),
    ("failure", "high"): Phrase("A high tweak softens it."),
    ("failure", "low"): Phrase("A low tweak: it goes badly."),
}


def progress(result: TweakResult) -> str:
    if result.roll.need > 1:
        return tr("{successes} of {need} successes", successes=result.successes, need=result.roll.need)
    return (
        tr_count("{count:,} success", "{count:,} successes", result.successes)
        if result.successes
        else tr("No successes")
    )


def hint(result: TweakResult, throw: Throw) -> str:
    if not result.hint:
        level = "high" if result.tweak >= tweak.HIGH else "low" if result.tweak <= tweak.LOW else ""
        return str(_WORDS.get((result.outcome, level), "")) if throw.rules.hints == "on" else ""
    return _HINTS[result.hint](face=(max if result.outcome == "lucky_failure" else min)(result.pool))


def earnings(throw: Throw, banked: Bank) -> str:
    result = throw.result
    if not isinstance(result, TweakResult) or not banked:
        return ""
    if result.outcome == "critical_success":
        return tr("On a roll! Earned {banked}.", banked=banked)
    return tr(
        "Tweak above {point_threshold}: earned {banked}.",
        point_threshold=tweak.point_threshold(result.roll, throw.rules),
        banked=banked,
    )


def helping(roll: Roll) -> Modifier | None:
    """A named bonus, as in `climb +1 rain`, which its writer may have meant as a complication."""
    bonuses = roll.bonuses if isinstance(roll, TweakRoll) else ()
    return next((bonus for bonus in bonuses if bonus.name and bonus.amount > 0), None)


def how_to_hinder(roll: Roll, style: Style) -> str:
    if not isinstance(roll, TweakRoll) or not (bonus := helping(roll)):
        return ""
    typed = f"+{bonus.amount} {style.text(bonus.name)}"
    return tr(
        "Here {typed} helps. To hinder, put it after the target: vs {base_target} {typed}",
        typed=typed,
        base_target=roll.base_target,
    )


def _pool(roll: TweakRoll) -> str:
    return f"{roll.dice}d10{signed(roll.bonus) if roll.bonus else ''}"


def _in_full(roll: TweakRoll, style: Style) -> str:
    itemised = any(bonus.name for bonus in roll.bonuses) or len(roll.bonuses) > 1
    return dotted(
        tr("{pool} against {target}", pool=_pool(roll), target=roll.target) + _target_parts(roll, style),
        _need(roll),
        tr("needs {face_needed}+ on a die", face_needed=roll.face_needed) if roll.bonus else "",
        "" if roll.skill.value else tr("no ranks: one die"),
        tr("{extra_dice}d extra", extra_dice=signed(roll.extra_dice)) if roll.extra_dice else "",
        tr("each die {modifiers}", modifiers=modifiers(roll.bonuses, style)) if itemised else "",
        *(_aid(aid, style) for aid in roll.aids),
        tr("spent {spend}", spend=roll.spend) if roll.spend else "",
        _criticals(roll),
        waivers(roll, style),
    )


def _target_parts(roll: TweakRoll, style: Style) -> str:
    raised = modifiers((*roll.complications, *roll.conditions), style)
    return f" ({roll.base_target}, {raised})" if raised else ""


def _criticals(roll: TweakRoll) -> str:
    high = tr("critical from {tweak}", tweak=roll.crit_from) if roll.crit_from < 20 else ""
    return dotted(high, tr("critical up to {tweak}", tweak=roll.fail_to) if roll.fail_to > 1 else "")


def _aid(aid: Aid, style: Style) -> str:
    amounts = (f"{signed(amount)}{unit}" for amount, unit in ((aid.amount, ""), (aid.dice, "d")) if amount)
    return f"{' '.join(amounts)} {style.text(aid_named(aid))}"


def _explanation(result: TweakResult, throw: Throw) -> str:
    hopeless = (
        "" if result.roll.can_succeed else tr("This roll could not succeed, and was thrown for its tweak.")
    )
    return " ".join(filter(None, [f"{progress(result)}.", hint(result, throw), hopeless]))


def _beyond_the_verdict(result: TweakResult, throw: Throw) -> str:
    """What a brief card adds to the verdict. It counts the successes only if several were needed."""
    return (hint if result.roll.need == 1 and result.roll.can_succeed else _explanation)(result, throw)


def spending_advice(roll: Roll, with_more: Mapping[str, TweakRoll | VictoryRoll]) -> str:
    """`with_more` is the roll with one more die, and with one more point, where the bank has them."""
    if not isinstance(roll, TweakRoll):
        return ""
    if not roll.can_succeed:
        return tr(
            "It takes {gains} more to have any chance.",
            gains=Bank(roll.need - roll.dice, roll.face_needed - 10).gains,
        )
    if odds.exact_chance(roll) == 1:
        return tr("It cannot fail, so there is no need to spend more.")
    chances = [odds.exact_chance(each) for each in with_more.values() if isinstance(each, TweakRoll)]
    if len(chances) < 2:
        return ""
    die, point = chances
    return (
        tr("They help equally.")
        if die == point
        else tr("A die helps more.")
        if die > point
        else tr("A point helps more.")
    )


def cost_hinted(throw: Throw) -> tuple[str, str]:
    """The key of what a roll's hint says that it costs, and that hint in words."""
    result = throw.result
    return (result.hint or "", hint(result, throw)) if isinstance(result, TweakResult) else ("", "")


def _to_throw(roll: TweakRoll) -> str:
    return tr_count(
        "{dice}d10, needing **{face}** or more on a die",
        "{dice}d10, needing **{face}** or more on {count} dice",
        roll.need,
        dice=roll.dice,
        face=roll.face_needed,
    )


def _need(roll: TweakRoll) -> str:
    return tr("need {count} successes", count=roll.need) if roll.need > 1 else ""


def _called(check: TweakRoll, style: Style) -> str:
    return dotted(
        "" if check.skill.from_sheet else f"{check.skill.value}d10",
        tr("Target {target}", target=check.target) + _target_parts(check, style),
        _need(check),
        tr("each die {modifiers}", modifiers=modifiers(check.bonuses, style)) if check.bonuses else "",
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
        return dotted(dice, tr("tweak {tweak}", tweak=pictures.shown(style, [tweak_die])))
    return dotted(
        " ".join(shown), tr("tweak {tweak}", tweak=style.strong(result.tweak) if critical else result.tweak)
    )


def _data(result: TweakResult) -> dict[str, object]:
    return (
        picked(result.roll, "label", "dice", "bonus", "target", "need")
        | picked(result, "pool", "tweak", "outcome", "successes", "hint")
        | {"spent": asdict(result.roll.spend), "earned": asdict(result.earned)}
    )


WORDING = Wording[TweakRoll, TweakResult](
    about=lambda roll: (roll.saved_as, roll.weapon, roll.skill.name, roll.label),
    notation=lambda roll: f"{_pool(roll)} vs {roll.target}" + (f" need {roll.need}" if roll.need > 1 else ""),
    in_short=lambda roll: dotted(
        tr("{pool} against {target}", pool=_pool(roll), target=roll.target), _need(roll)
    ),
    in_full=_in_full,
    verdict=lambda result: OUTCOMES[result.outcome][0](),
    faces=_faces,
    explanation=_explanation,
    data=_data,
    beyond_the_verdict=_beyond_the_verdict,
    dice_beside_the_pool=1,
    called=_called,
    to_throw=_to_throw,
    needs=lambda roll: tr_count(
        "a d10 needs **{face}**", "needs **{face}** on {count} dice", roll.need, face=roll.face_needed
    ),
)
