"""Victory rolls in words."""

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
    rating,
    waivers,
)
from core import limits
from core.check import Modifier
from core.phrases import Phrase, all_of, tr, tr_count
from core.text import capitalised
from core.throw import Throw
from core.victory import HIGHEST_HIT, ContestResult, Hits, VictoryResult, VictoryRoll

_LOOKS: dict[pictures.Look, Phrase] = {
    "vp": Phrase("VP {faces}"),
    "hit": Phrase("hit {faces}"),
    "miss": Phrase("miss {faces}"),
    "botch": Phrase("botch {faces}"),
}


def hits(held: Hits) -> str:
    plain = (
        tr_count("{count:,} plain success", "{count:,} plain successes", held.successes)
        if held.successes
        else ""
    )
    vp = tr_count("{count:,} VP", "{count:,} VPs", held.vp) if held.vp else ""
    return all_of([each for each in (vp, plain) if each]) or tr("no hits")


def cancelling(
    result: ContestResult, names: tuple[str, str], brought: tuple[Hits, Hits], *, damaging: bool = True
) -> list[str]:
    """What cancelled what, and what is left. `names` are already escaped."""
    lost = [side - side.after_losing(result.cancelled) for side in brought]
    cancelled = tr(
        "Cancelled one for one: {name} loses {hits}, {other_name} {other_hits}.",
        name=names[0],
        hits=hits(lost[0]),
        other_name=names[1],
        other_hits=hits(lost[1]),
    )
    if result.winner == "none":
        left = tr("Equal hits, so the attack does not land.") if damaging else tr("Equal hits.")
    else:
        kept = {"name": names[result.winner == "defender"], "hits": hits(result.left)}
        if not damaging:
            left = tr("{name} keeps {hits}.", **kept)
        elif result.left.vp:
            left = tr_count(
                "{name} keeps {hits}: {count:,} extra damage die.",
                "{name} keeps {hits}: {count:,} extra damage dice.",
                result.left.vp,
                **kept,
            )
        else:
            left = tr("{name} keeps {hits}: no extra damage.", **kept)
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
    groups: dict[pictures.Look, list[str]] = {each: [] for each in _LOOKS}
    for face in sorted(result.faces):
        groups[_look(result.roll, face)].append(str(face))
    shown = {name: " ".join(group) for name, group in groups.items() if group}
    return dotted(
        *(_LOOKS[look](faces=style.strong(own) if look == "vp" else own) for look, own in shown.items())
    )


def _explanation(result: VictoryResult, throw: Throw) -> str:
    botches = tr_count("{count:,} botch", "{count:,} botches", result.botches)
    if throw.waiting:
        so_far = tr("a fumble") if result.outcome == "fumble" else hits(result.left)
        if result.botches:
            return tr(
                "So far {result}, with {botches}. The 1s can add dice, or buy a special effect.",
                result=so_far,
                botches=botches,
            )
        return tr("So far {result}. The 1s can add dice, or buy a special effect.", result=so_far)
    added, cancelled = result.faces[result.roll.dice :], result.thrown - result.left
    thrown = tr_count("{count:,} hit", "{count:,} hits", result.thrown.count)
    if result.outcome == "fumble" and result.botches <= result.thrown.count:
        sentences = [
            tr(
                "{botches} against {hits}, after the 20s cancel: nothing is left.",
                botches=botches,
                hits=thrown,
            )
        ]
    elif result.outcome == "fumble":
        sentences = [tr("{botches} against {hits}: nothing is left.", botches=botches, hits=thrown)]
    elif cancelled.count:
        sentences = [
            tr_count(
                "A 20 cancelled {hits}, leaving {left}.",
                "20s cancelled {hits}, leaving {left}.",
                cancelled.count,
                hits=hits(cancelled),
                left=hits(result.left),
            )
        ]
    else:
        # The verdict has said it already when there are only VPs.
        sentences = [] if result.left.vp == result.left.count > 0 else [f"{capitalised(hits(result.left))}."]
    if added:
        sentences.append(tr("Added for 1s: {names}.", names=" ".join(map(str, added))))
    if result.stopped_adding:
        sentences.append(tr("Adding stopped at {added_dice} dice.", added_dice=limits.ADDED_DICE))
    if throw.ones_spent:
        sentences.append(tr("Spent {ones_spent} of the 1s on a special effect.", ones_spent=throw.ones_spent))
    if not result.roll.can_succeed:
        sentences.append(tr("At this goal nothing can hit."))
    return " ".join(sentences)


def _in_full(roll: VictoryRoll, style: Style) -> str:
    base = rating(roll.attribute, style)
    if roll.method == "skilled":
        base += f" + {rating(roll.skill, style)}"
    penalties = tuple(Modifier(-condition.amount, condition.name) for condition in roll.conditions)
    aids = tuple(Modifier(aid.amount, aid_named(aid)) for aid in roll.aids if aid.amount)
    parts = ", ".join(filter(None, [base, modifiers(roll.modifiers + aids + penalties, style)]))
    capped = roll.cap is not None and roll.uncapped_vp_target > roll.cap
    notes = [tr("capped at {cap}", cap=roll.cap) if capped else tr("no cap") if roll.cap is None else ""]
    notes += [tr("{extra_vp} gear", extra_vp=signed(roll.extra_vp)) if roll.extra_vp else ""]
    notes += [f"{signed(aid.vp)} {style.text(aid.name)}" for aid in roll.aids if aid.vp]
    extra = [Modifier(roll.extra_dice, tr("extra")), *(Modifier(aid.dice, aid.name) for aid in roll.aids)]
    dice_parts = modifiers(tuple(each for each in extra if each.amount), style)
    vp_parts = ", ".join(filter(None, notes))
    return dotted(
        f"{roll.dice}d20" + (f" ({dice_parts})" if dice_parts else ""),
        {"unskilled": tr("unskilled"), "pure": tr("pure attribute")}.get(roll.method, ""),
        tr("goal {goal}", goal=roll.goal) + (f" ({parts})" if parts != str(roll.goal) else ""),
        tr("VP target {vp_target}", vp_target=roll.vp_target) + (f" ({vp_parts})" if vp_parts else ""),
        tr("damage dice {amount}", amount=signed(roll.extra_damage)) if roll.extra_damage else "",
        waivers(roll, style),
        (tr("spends {wyrd} Wyrd", wyrd=roll.wyrd) if roll.wyrd else ""),
    )


def _called(check: VictoryRoll, style: Style) -> str:
    if not (check.skill.from_sheet or check.attribute.from_sheet):
        return _in_full(check, style)
    return dotted(
        tr("Goal {modifiers}", modifiers=modifiers(check.modifiers, style)) if check.modifiers else "",
        extra_dice(check),
        tr("{extra_vp} VP", extra_vp=signed(check.extra_vp)) if check.extra_vp else "",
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
    notation=lambda roll: f"{roll.dice}d20 gn {roll.goal} vp {roll.vp_target}",
    in_short=lambda roll: tr(
        "{dice}d20, needs {goal} ({vp_target} for a VP)",
        dice=roll.dice,
        goal=roll.goal,
        vp_target=roll.vp_target,
    ),
    in_full=_in_full,
    verdict=lambda result: (
        tr_count("Success: {count:,} VP", "Success: {count:,} VPs", result.left.vp)
        if result.left.vp
        else OUTCOMES[result.outcome][0]()
    ),
    faces=_faces,
    explanation=_explanation,
    data=_data,
    called=_called,
    to_throw=lambda roll: tr("{dice}d20, needing **{goal}** or less", dice=roll.dice, goal=roll.goal),
    needs=lambda roll: tr(
        "needs **{goal}** or less, **{vp_target}** for a VP", goal=roll.goal, vp_target=roll.vp_target
    ),
)
