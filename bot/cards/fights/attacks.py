"""A contest in brief: contest, damage, shield, armour and Vitality in at most five lines."""

from bot.cards import deeds, rolls, throws
from bot.cards.health import how_they_stand
from bot.cards.markup import MARKDOWN, Style, dotted, escape, listed, small, struck
from bot.cards.sizes import clipped
from bot.cards.systems.victory import hits
from core.records.contests import ContestReport
from core.records.log import Seen
from core.text import capitalised, counted
from core.victory import DamageResult, VictoryRoll

_MOST_LINES = 5
_A_LIST = 500


def lines(report: ContestReport, style: Style) -> list[str]:
    thrown = [_side(report, entry, MARKDOWN if report.voided else style) for entry in report.rolls]
    if report.contest.undefended and not report.is_a_plain_miss:
        thrown.append(f"No defence from {escape(report.contest.defender_name)}")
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
        " ".join(filter(None, [rolls.wyrd_paid(report.attack), *effects])),
        waiting or aftermath(report) or " ".join(filter(None, map(rolls.mortality, report.rolls))),
        small(
            dotted(
                "DIRE PERIL" * bool(peril),
                deeds.out_of_turn(report.contest.extra),
                *_arithmetic(report),
                rolls.footer(report.attack),
            )
        ),
    ]
    # Each throw has a line to itself while there is room.
    while len(thrown) + sum(map(bool, rest)) >= _MOST_LINES:
        thrown[:2] = [" | ".join(thrown[:2])]
    return [f"## {peril}{heading(report)}", *thrown, *rest]


def of_a_mob(report: ContestReport) -> list[str]:
    """Several attacks on one defender, told by how they went."""
    attacks = report.attacks
    hits = [each for each in attacks if each.victor == each.attack]
    dealt = [each for each in hits if each.damage]
    wounds = sum(int(each.damage.outcome) for each in dealt if each.damage)
    kinds = {
        "Hit": [each.attack.name + _wounds(each) for each in hits],
        "On target": [each.attack.name for each in attacks if each.awaits_defence],
        "Missed": [each.attack.name for each in attacks if each.result and each not in hits],
        "Void": [each.attack.name for each in attacks if each.voided],
    }
    is_settled = not any(each.awaits_defence or each.offers_damage or each.voided for each in attacks)
    peril = "☠️ " * report.attack.logged.peril
    total = f": {counted(wounds, 'wound') if wounds else 'no wounds'}" * is_settled
    return [
        f"## {peril}{len(attacks)} foes attack {escape(report.contest.defender_name)}{total}",
        *(clipped(f"**{kind}:** {listed(names)}", _A_LIST) for kind, names in kinds.items() if names),
        aftermath(dealt[-1]) if dealt and not kinds["Void"] else "",
        small(
            dotted(
                "DIRE PERIL" * bool(peril),
                *dict.fromkeys(rolls.edges(entry) for each in attacks for entry in each.rolls),
                f"from roll {report.attack.shown_number}",
            )
        ),
    ]


def _wounds(report: ContestReport) -> str:
    return f" ({throws.verdict(report.damage.throw).lower()})" if report.damage else ""


def heading(report: ContestReport) -> str:
    attacker, defender = escape(report.attack.name), escape(report.contest.defender_name)
    if report.deed:
        won = "it works" if report.victor == report.attack else "it fails"
        return deeds.heading(report.attack, report.deed, won if report.result else "")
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
    used = (roll.saved_as if entry == report.attack else "") or roll.weapon or roll.skill.name
    used = used if report.contest.is_one_stroke else ""
    return dotted(
        f"{escape(used or entry.name)}: {throws.faces(entry.throw, style)}",
        f"needs {roll.goal}",
        rolls.edges(entry),
    )


def aftermath(report: ContestReport) -> str:
    """How the damage left its target, unless a void has since made that untrue."""
    if report.deed:
        return deeds.aftermath(report.party, report.attack, report.deed)
    dealt = report.damage.logged if report.damage else None
    if not dealt or not dealt.aftermath or dealt.overtaken:
        return ""
    name = report.contest.defender_name if report.victor == report.attack else report.attack.name
    return how_they_stand(name, dealt.aftermath.health, dealt.aftermath.track)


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
