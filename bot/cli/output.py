"""Throws as the terminal prints them: lines to read, or JSON whose keys are a public interface."""

from dataclasses import asdict

from bot.cards import arithmetic, throws
from bot.cards.markup import PLAIN
from bot.cards.systems import wording
from bot.cards.systems.tweak import earnings, how_to_hinder
from bot.cards.systems.victory import cancelling
from bot.cards.systems.wording import picked
from core.sheet import Sheet
from core.throw import Throw
from core.victory import ContestResult, DamageResult


def throw_lines(throw: Throw) -> list[str]:
    return [
        throws.verdict(throw),
        arithmetic.subject(throw.roll, PLAIN),
        throws.faces(throw, PLAIN),
        throws.explanation(throw),
        earnings(throw, throw.earned),
        arithmetic.in_full(throw.roll, PLAIN),
        how_to_hinder(throw.roll, PLAIN),
    ]


def contest_lines(result: ContestResult, attack: Throw, defence: Throw) -> list[str]:
    lines = ["No victor" if result.winner == "none" else f"The {result.winner} wins"]
    for side, throw in (("Attack", attack), ("Defence", defence)):
        verdict, *rest = throw_lines(throw)
        lines += [f"{side}: {verdict}", *(f"  {line}" for line in rest if line)]
    return lines + cancelling(result, ("Attacker", "Defender"), (attack.hits, defence.hits))


def throw_data(throw: Throw) -> dict[str, object]:
    return {"system": throw.roll.system, "faces": throw.faces} | wording(throw.roll).data(throw.result)


def contest_data(result: ContestResult, attack: Throw, defence: Throw) -> dict[str, object]:
    sides = {"attack": throw_data(attack), "defence": throw_data(defence)}
    return picked(result, "winner", "cancelled") | asdict(result.left) | sides


def damage_data(throw: Throw | None, defender: Sheet) -> dict[str, object] | None:
    if not throw or not isinstance(result := throw.result, DamageResult):
        return None
    track = defender.vitality
    return {
        "faces": throw.faces,
        "dice": len(result.damage_faces),
        "wounds": result.dealt,
        "shield": result.shielded,
        "armour": result.stopped,
        "taken": result.wounds,
        "vitality": max(track.left - result.wounds, 0) if track else None,
    }


def damage_lines(throw: Throw | None, defender: Sheet | None) -> list[str]:
    if not throw or defender is None or not (data := damage_data(throw, defender)):
        return []
    verdict, *rest = throw_lines(throw)
    left = [] if data["vitality"] is None else [f"Vitality left: {data['vitality']}"]
    return [f"Damage: {verdict}", *(f"  {line}" for line in rest if line), *left]
