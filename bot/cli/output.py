"""Throws as the terminal prints them: lines to read, or JSON whose keys are a public interface."""

from dataclasses import asdict

from bot.cards import arithmetic, throws
from bot.cards.markup import PLAIN
from core.plain import PlainResult
from core.throw import Throw
from core.tweak import TweakResult
from core.victory import ContestResult, VictoryResult


def throw_lines(throw: Throw) -> list[str]:
    result = throw.result
    return [
        throws.verdict(throw),
        arithmetic.subject(throw.roll, PLAIN),
        throws.faces(throw, PLAIN),
        throws.explanation(throw),
        throws.earnings(throw, result.earned) if isinstance(result, TweakResult) else "",
        arithmetic.in_full(throw.roll, PLAIN),
        arithmetic.how_to_hinder(throw.roll, PLAIN),
    ]


def contest_lines(result: ContestResult, attack: Throw, defence: Throw) -> list[str]:
    lines = ["No victor" if result.winner == "none" else f"The {result.winner} wins"]
    for side, throw in (("Attack", attack), ("Defence", defence)):
        verdict, *rest = throw_lines(throw)
        lines += [f"{side}: {verdict}", *(f"  {line}" for line in rest if line)]
    return lines + throws.contest_lines(result, ("Attacker", "Defender"), (attack.hits, defence.hits))


def throw_data(throw: Throw) -> dict[str, object]:
    data: dict[str, object] = {"system": throw.roll.system, "faces": throw.faces}
    match result := throw.result:
        case TweakResult(roll):
            data |= _attributes(roll, "label", "dice", "bonus", "target", "need")
            data |= _attributes(result, "pool", "tweak", "outcome", "successes", "hint")
            data |= {"spent": asdict(roll.spend), "earned": asdict(result.earned)}
        case VictoryResult(roll):
            data |= _attributes(roll, "label", "method", "dice", "goal", "vp_target")
            data |= _attributes(result, "outcome", "botches", "stopped_adding") | asdict(result.left)
        case PlainResult(roll):
            data |= {"label": roll.label, "total": result.total, "totals": result.totals}
    return data


def contest_data(result: ContestResult, attack: Throw, defence: Throw) -> dict[str, object]:
    sides = {"attack": throw_data(attack), "defence": throw_data(defence)}
    return _attributes(result, "winner", "cancelled") | asdict(result.left) | sides


def _attributes(source: object, *names: str) -> dict[str, object]:
    return {name: getattr(source, name) for name in names}
