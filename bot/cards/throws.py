"""A throw in words: its verdict, its faces, and what they came to."""

from bot.cards import arithmetic
from bot.cards.card import Tone
from bot.cards.markup import Style, dotted
from core import limits, tweak
from core.bank import Bank
from core.plain import PlainResult, ThrownTerm
from core.text import capitalised, counted
from core.throw import WAITING, Throw
from core.tweak import TweakResult
from core.victory import HIGHEST_HIT, ContestResult, DamageResult, Hits, VictoryResult

OUTCOMES: dict[str, tuple[str, Tone]] = {
    "critical_success": ("Critical success", "good"),
    "success": ("Success", "good"),
    "awkward_success": ("Success, at a cost", "mixed"),
    "minimal": ("Minimal success", "mixed"),
    "lucky_failure": ("Failure, with luck", "mixed"),
    "failure": ("Failure", "bad"),
    "critical_failure": ("Critical failure", "bad"),
    "fumble": ("Fumble", "bad"),
    WAITING: ("1s to decide", "plain"),
}
_HINTS: dict[tweak.Hint, str] = {
    "important_loss": "perhaps something important is lost",
    "hurt": "perhaps an injury",
    "gear_damaged": "perhaps gear is damaged",
    "setback": "perhaps a setback",
    "poor_luck": "a little luck softens it",
    "good_luck": "a real stroke of luck",
}


def verdict(throw: Throw) -> str:
    match result := throw.result:
        case PlainResult():
            totals = dotted(*(f"{total:,}" for total in result.totals)).replace("-", "−")
            return f"Total{'s' * (result.roll.repeats > 1)} {totals}"
        case DamageResult():
            return counted(result.wounds, "wound") if result.wounds else "No wounds"
        case VictoryResult() if throw.outcome == "success":
            return f"Success: {counted(result.left.vp, 'VP')}"
    return OUTCOMES[throw.outcome][0]


def tone(throw: Throw) -> Tone:
    return OUTCOMES[throw.outcome][1] if throw.outcome in OUTCOMES else "plain"


def faces(throw: Throw, style: Style) -> str:
    match result := throw.result:
        case TweakResult():
            pool, needed = sorted(result.pool, reverse=True), result.roll.face_needed
            shown = (style.strong(face) if face >= needed else str(face) for face in pool)
            critical = result.outcome not in ("success", "failure")
            return dotted(
                " ".join(shown), f"tweak {style.strong(result.tweak) if critical else result.tweak}"
            )
        case VictoryResult():
            return _victory_faces(result, style)
        case PlainResult():
            each = ((_term_faces(term, style) for term in terms) for terms in result.repeats)
            return dotted(*(arithmetic.formula(result.roll, terms, style, named=False) for terms in each))
        case DamageResult():
            throws = (("damage", result.damage_faces), ("armour", result.armour_faces))
            return dotted(*(f"{name} {_under(result.wound_on, own, style)}" for name, own in throws if own))


def explanation(throw: Throw) -> str:
    match result := throw.result:
        case TweakResult():
            return _tweak_explanation(result)
        case VictoryResult() if throw.waiting:
            return f"So far {hits(result.thrown)}. The 1s can add dice, or buy a special effect."
        case VictoryResult():
            return _victory_explanation(result, throw.ones_spent)
        case DamageResult():
            return (
                f"{result.dealt} dealt, {result.stopped} stopped by armour (at {result.wound_on} or under)."
            )
        case PlainResult():
            return f"Adding stopped at {limits.ADDED_DICE} dice." if result.stopped_adding else ""


def earnings(throw: Throw, banked: Bank) -> str:
    result = throw.result
    if not isinstance(result, TweakResult) or not banked:
        return ""
    if result.outcome == "critical_success":
        return f"On a roll! Earned {banked}."
    return f"Tweak above {tweak.point_threshold(result.roll, throw.rules)}: earned {banked}."


def progress(result: TweakResult) -> str:
    if result.roll.need > 1:
        return f"{result.successes} of {result.roll.need} successes"
    return counted(result.successes, "success", "successes") if result.successes else "No successes"


def hint(result: TweakResult) -> str:
    if not result.hint:
        return ""
    lucky = result.outcome == "lucky_failure"
    die = f"Highest die {max(result.pool)}" if lucky else f"Lowest die {min(result.pool)}"
    return f"{die}: {_HINTS[result.hint]}."


def hits(held: Hits) -> str:
    plain = counted(held.successes, "plain success", "plain successes") if held.successes else ""
    return " and ".join(filter(None, [counted(held.vp, "VP") if held.vp else "", plain])) or "no hits"


def contest_lines(result: ContestResult, names: tuple[str, str], brought: tuple[Hits, Hits]) -> list[str]:
    """What cancelled what, and what is left. `names` are already escaped."""
    lost = [side - side.after_losing(result.cancelled) for side in brought]
    cancelled = f"Cancelled one for one: {names[0]} loses {hits(lost[0])}, {names[1]} {hits(lost[1])}."
    if result.winner == "none":
        left = "Equal hits, so the attack does not land."
    else:
        extra = (
            counted(result.left.vp, "extra damage die", "extra damage dice")
            if result.left.vp
            else "no extra damage"
        )
        left = f"{names[result.winner == 'defender']} keeps {hits(result.left)}: {extra}."
    return [cancelled if result.cancelled else "", left]


def _tweak_explanation(result: TweakResult) -> str:
    hopeless = "" if result.roll.can_succeed else "This roll could not succeed, and was thrown for its tweak."
    return " ".join(filter(None, [f"{progress(result)}.", hint(result), hopeless]))


def _victory_faces(result: VictoryResult, style: Style) -> str:
    groups: dict[str, list[str]] = {"VP": [], "hit": [], "miss": [], "botch": []}
    for face in sorted(result.faces):
        if result.roll.scores_vp(face):
            groups["VP"].append(str(face))
        else:
            group = "hit" if result.roll.hits(face) else "botch" if face > HIGHEST_HIT else "miss"
            groups[group].append(str(face))
    shown = {name: " ".join(group) for name, group in groups.items() if group}
    return dotted(*(f"{name} {style.strong(own) if name == 'VP' else own}" for name, own in shown.items()))


def _victory_explanation(result: VictoryResult, ones_spent: int) -> str:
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
    if ones_spent:
        sentences.append(f"Spent {ones_spent} of the 1s on a special effect.")
    if not result.roll.can_succeed:
        sentences.append("At this goal nothing can hit.")
    return " ".join(sentences)


def _term_faces(thrown: ThrownTerm, style: Style) -> str:
    term, shown = thrown.term, []
    for place, face in enumerate(thrown.faces):
        text = ("−1", "0", "+1")[face - 1] if term.fudge else str(face)
        stands_out = face in term.counting if term.counting else term.explodes and face == term.sides
        shown.append(
            style.struck(text) if place in thrown.dropped else style.strong(text) if stands_out else text
        )
    return f"({' '.join(shown)})"


def _under(number: int, thrown: tuple[int, ...], style: Style) -> str:
    return " ".join(style.strong(face) if face <= number else str(face) for face in sorted(thrown))
