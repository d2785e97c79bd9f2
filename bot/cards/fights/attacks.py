"""A contest in brief: contest, damage, shield, armour and Vitality in at most five lines."""

from bot.cards import rolls, throws
from bot.cards.markup import MARKDOWN, Style, dotted, escape, small, struck
from bot.cards.sheets import gauge
from bot.cards.systems.victory import hits
from core.records.contests import ContestReport
from core.records.log import Seen
from core.text import capitalised
from core.victory import DamageResult, VictoryRoll

_MOST_LINES = 5


def lines(report: ContestReport, style: Style) -> list[str]:
    thrown = [_side(report, entry, MARKDOWN if report.voided else style) for entry in report.rolls]
    thrown += [f"No defence from {escape(report.contest.defender_name)}"] * report.contest.undefended
    thrown += [capitalised(throws.faces(report.damage.throw, style))] if report.damage else []
    if report.voided:
        return [
            f"## {struck(heading(report))} Void",
            struck(" | ".join(thrown)),
            small(rolls.footer(report.attack)),
        ]
    peril = "☠️ " * any(entry.logged.peril for entry in report.rolls)
    effects = (rolls.effect_line(report.party, entry) for entry in report.rolls if entry.logged.effect)
    waiting = throws.explanation(report.waiting_roll.throw) if report.waiting_roll else ""
    rest = [
        " ".join(effects),
        waiting or aftermath(report) or " ".join(filter(None, map(rolls.mortality, report.rolls))),
        small(
            dotted(
                "DIRE PERIL" * bool(peril),
                "⚠️ had acted this round" * report.contest.extra,
                *_arithmetic(report),
                rolls.footer(report.attack),
            )
        ),
    ]
    # Each throw has a line to itself while there is room.
    while len(thrown) + sum(map(bool, rest)) >= _MOST_LINES:
        thrown[:2] = [" | ".join(thrown[:2])]
    return [f"## {peril}{heading(report)}", *thrown, *rest]


def heading(report: ContestReport) -> str:
    attacker, defender = escape(report.attack.name), escape(report.contest.defender_name)
    if not report.result:
        return f"{attacker} {'attacks' if report.is_attack else 'against'} {defender}"
    wounds = f": {throws.verdict(report.damage.throw).lower()}" if report.damage else ""
    if not report.contest.is_one_stroke or (report.damage and report.victor != report.attack):
        return f"{escape(report.victor.name)} wins{wounds}" if report.victor else "No victor"
    if report.result.winner != "attacker":
        return f"{attacker} {'fumbles against' if report.attack.outcome == 'fumble' else 'misses'} {defender}"
    return f"{attacker} hits {defender}{wounds}"


def _side(report: ContestReport, entry: Seen, style: Style) -> str:
    """Under the weapon or skill where the heading has said whose each is."""
    roll = entry.throw.roll
    if not isinstance(roll, VictoryRoll):
        raise ValueError("both sides of a contest are victory rolls")
    used = (roll.weapon or roll.skill.name) if report.contest.is_one_stroke else ""
    return f"{escape(used or entry.name)}: {throws.faces(entry.throw, style)} · needs {roll.goal}"


def aftermath(report: ContestReport) -> str:
    after = report.damage.logged.aftermath if report.damage else None
    name = escape(report.contest.defender_name if report.victor == report.attack else report.attack.name)
    if not after:
        return ""
    if after.track:
        return f"{name} {gauge(after.track)}" + ", and down." * (after.health == "down")
    return f"{name} is {after.health}."


def _arithmetic(report: ContestReport) -> list[str]:
    if not report.result or report.result.winner != "attacker":
        return [" against ".join(hits(entry.throw.hits) for entry in report.rolls)] if report.result else []
    parts = [hits(report.result.left)]
    if report.damage and isinstance(result := report.damage.throw.result, DamageResult):
        parts += [
            f"damage {len(result.damage_faces)}d: {result.dealt}",
            f"shield: {result.shielded}" if result.shielded else "",
            f"armour {len(result.armour_faces)}d: {result.stopped}" if result.armour_faces else "",
        ]
    return parts
