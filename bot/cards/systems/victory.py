"""Victory rolls in words."""

from dataclasses import asdict

from bot.cards import pictures
from bot.cards.markup import Style, dotted, signed
from bot.cards.pictures import Picture
from bot.cards.systems.wording import OUTCOMES, Wording, asked, extra_dice, modifiers, picked, rating, waivers
from core import limits
from core.check import Modifier
from core.text import capitalised, counted
from core.throw import Throw
from core.victory import HIGHEST_HIT, ContestResult, Hits, VictoryResult, VictoryRoll


def hits(held: Hits) -> str:
    plain = counted(held.successes, "plain success", "plain successes") if held.successes else ""
    return " and ".join(filter(None, [counted(held.vp, "VP") if held.vp else "", plain])) or "no hits"


def cancelling(
    result: ContestResult, names: tuple[str, str], brought: tuple[Hits, Hits], *, damaging: bool = True
) -> list[str]:
    """What cancelled what, and what is left. `names` are already escaped."""
    lost = [side - side.after_losing(result.cancelled) for side in brought]
    cancelled = f"Cancelled one for one: {names[0]} loses {hits(lost[0])}, {names[1]} {hits(lost[1])}."
    if result.winner == "none":
        left = "Equal hits, so the attack does not land." if damaging else "Equal hits."
    else:
        extra = (
            counted(result.left.vp, "extra damage die", "extra damage dice")
            if result.left.vp
            else "no extra damage"
        )
        left = f"{names[result.winner == 'defender']} keeps {hits(result.left)}" + (
            f": {extra}." if damaging else "."
        )
    return [cancelled if result.cancelled else "", left]


def _look(roll: VictoryRoll, face: int) -> pictures.Look:
    return (
        "vp"
        if roll.scores_vp(face)
        else "hit"
        if roll.hits(face)
        else "botch"
        if face > HIGHEST_HIT
        else "miss"
    )


def _faces(result: VictoryResult, style: Style) -> str:
    if style.pictures:
        return pictures.shown(
            style, (Picture(20, face, _look(result.roll, face)) for face in sorted(result.faces))
        )
    groups: dict[str, list[str]] = {"VP": [], "hit": [], "miss": [], "botch": []}
    for face in sorted(result.faces):
        groups[_look(result.roll, face).replace("vp", "VP")].append(str(face))
    shown = {name: " ".join(group) for name, group in groups.items() if group}
    return dotted(*(f"{name} {style.strong(own) if name == 'VP' else own}" for name, own in shown.items()))


def _explanation(result: VictoryResult, throw: Throw) -> str:
    if throw.waiting:
        botches = counted(result.botches, "botch", "botches")
        so_far = "a fumble" if result.outcome == "fumble" else hits(result.left)
        so_far += f", with {botches}" if result.botches else ""
        return f"So far {so_far}. The 1s can add dice, or buy a special effect."
    added, cancelled = result.faces[result.roll.dice :], result.thrown - result.left
    if result.outcome == "fumble":
        botches = counted(result.botches, "botch", "botches")
        twenties = ", after the 20s cancel" if result.botches <= result.thrown.count else ""
        sentences = [f"{botches} against {counted(result.thrown.count, 'hit')}{twenties}: nothing is left."]
    elif cancelled.count:
        twenties = "A 20" if cancelled.count == 1 else "20s"
        sentences = [f"{twenties} cancelled {hits(cancelled)}, leaving {hits(result.left)}."]
    else:
        # The verdict has said it already when there are only VPs.
        sentences = [] if result.left.vp == result.left.count > 0 else [f"{capitalised(hits(result.left))}."]
    if added:
        sentences.append(f"Added for 1s: {' '.join(map(str, added))}.")
    if result.stopped_adding:
        sentences.append(f"Adding stopped at {limits.ADDED_DICE} dice.")
    if throw.ones_spent:
        sentences.append(f"Spent {throw.ones_spent} of the 1s on a special effect.")
    if not result.roll.can_succeed:
        sentences.append("At this goal nothing can hit.")
    return " ".join(sentences)


def _in_full(roll: VictoryRoll, style: Style) -> str:
    base = rating(roll.attribute, style)
    if roll.method == "skilled":
        base += f" + {rating(roll.skill, style)}"
    penalties = tuple(Modifier(-condition.amount, condition.name) for condition in roll.conditions)
    aids = tuple(Modifier(aid.amount, aid.name) for aid in roll.aids if aid.amount)
    parts = ", ".join(filter(None, [base, modifiers(roll.modifiers + aids + penalties, style)]))
    capped = roll.cap is not None and roll.uncapped_vp_target > roll.cap
    notes = [f"capped at {roll.cap}" if capped else "no cap" if roll.cap is None else ""]
    notes += [f"{signed(roll.extra_vp)} gear" if roll.extra_vp else ""]
    notes += [f"{signed(aid.vp)} {style.text(aid.name)}" for aid in roll.aids if aid.vp]
    extra = [Modifier(roll.extra_dice, "extra"), *(Modifier(aid.dice, aid.name) for aid in roll.aids)]
    dice_parts = modifiers(tuple(each for each in extra if each.amount), style)
    vp_parts = ", ".join(filter(None, notes))
    return dotted(
        f"{roll.dice}d20" + (f" ({dice_parts})" if dice_parts else ""),
        {"unskilled": "unskilled", "pure": "pure attribute"}.get(roll.method, ""),
        f"goal {roll.goal}" + (f" ({parts})" if parts != str(roll.goal) else ""),
        f"VP target {roll.vp_target}" + (f" ({vp_parts})" if vp_parts else ""),
        f"damage {signed(roll.extra_damage)}d" if roll.extra_damage else "",
        waivers(roll, style),
        f"spends {roll.wyrd} Wyrd" * bool(roll.wyrd),
    )


def _called(check: VictoryRoll, style: Style) -> str:
    if not (check.skill.from_sheet or check.attribute.from_sheet):
        return _in_full(check, style)
    return dotted(
        f"Goal {modifiers(check.modifiers, style)}" if check.modifiers else "",
        extra_dice(check),
        f"{signed(check.extra_vp)} VP" if check.extra_vp else "",
        asked(check, style),
    )


def _about(roll: VictoryRoll) -> tuple[str, ...]:
    return (
        roll.saved_as,
        roll.weapon,
        " + ".join(filter(None, [roll.attribute.name, roll.skill.name])),
        roll.label,
    )


def _data(result: VictoryResult) -> dict[str, object]:
    return (
        picked(result.roll, "label", "method", "dice", "goal", "vp_target")
        | picked(result, "outcome", "botches", "stopped_adding")
        | asdict(result.left)
    )


WORDING = Wording[VictoryRoll, VictoryResult](
    about=_about,
    in_short=lambda roll: f"{roll.dice}d20 gn {roll.goal} vp {roll.vp_target}",
    in_full=_in_full,
    verdict=lambda result: (
        f"Success: {counted(result.left.vp, 'VP')}" if result.left.vp else OUTCOMES[result.outcome][0]
    ),
    faces=_faces,
    explanation=_explanation,
    data=_data,
    called=_called,
    to_throw=lambda roll: f"{roll.dice}d20, needing **{roll.goal}** or less",
    needs=lambda roll: f"needs **{roll.goal}** or less, **{roll.vp_target}** for a VP",
)
