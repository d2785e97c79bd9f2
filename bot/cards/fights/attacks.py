"""A contest in brief: a line for each throw, what it did, and the arithmetic in small print."""

from bot.cards import deeds, rolls, throws
from bot.cards.health import how_they_stand
from bot.cards.markup import MARKDOWN, Style, dotted, escape, listed, small, struck
from bot.cards.sizes import clipped
from bot.cards.systems import damage
from bot.cards.systems.victory import hits
from core.phrases import tr
from core.records.contests import ContestReport
from core.records.log import Seen
from core.victory import DamageResult, VictoryRoll

_A_LIST = 500


def lines(report: ContestReport, style: Style) -> list[str]:
    thrown = [_side(report, entry, MARKDOWN if report.voided else style) for entry in report.rolls]
    if report.contest.undefended and not report.is_a_plain_miss:
        thrown.append(
            tr("No defence from {defender_name}", defender_name=escape(report.contest.defender_name))
        )
    if report.damage and isinstance(result := report.damage.throw.result, DamageResult):
        thrown += damage.lines(result, style)
    if report.voided:
        return [
            tr("## {struck} Undone", struck=struck(heading(report))),
            *map(struck, thrown),
            small(rolls.footer(report.attack)),
        ]
    peril = "☠️ " if any(entry.logged.peril for entry in report.rolls) else ""
    effects = (rolls.effect_line(report.party, entry) for entry in report.rolls if entry.logged.effect)
    waiting = throws.explanation(report.waiting_roll.throw) if report.waiting_roll else ""
    rest = [
        " ".join(filter(None, [rolls.wyrd_paid(report.attack), *effects])),
        waiting or aftermath(report) or " ".join(filter(None, map(rolls.mortality, report.rolls))),
        small(
            dotted(
                (tr("DIRE PERIL") if peril else ""),
                deeds.out_of_turn(report.contest.extra),
                *_arithmetic(report),
                rolls.footer(report.attack),
            )
        ),
    ]
    return [f"## {peril}{heading(report)}", *thrown, *rest]


def of_a_mob(report: ContestReport) -> list[str]:
    """Several attacks on one defender, told by how they went."""
    attacks = report.attacks
    hits = [each for each in attacks if each.victor == each.attack]
    dealt = [each for each in hits if each.damage]
    wounds = sum(int(each.damage.outcome) for each in dealt if each.damage)
    kinds = [
        (tr("Hit"), [each.attack.name + _wounds(each) for each in hits]),
        (tr("On target"), [each.attack.name for each in attacks if each.awaits_defence]),
        (tr("Missed"), [each.attack.name for each in attacks if each.result and each not in hits]),
        (tr("Undone"), [each.attack.name for each in attacks if each.voided]),
    ]
    is_settled = not any(each.awaits_defence or each.offers_damage or each.voided for each in attacks)
    peril = "☠️ " if report.attack.logged.peril else ""
    attack = tr(
        "{number} foes attack {defender}", number=len(attacks), defender=escape(report.contest.defender_name)
    )
    return [
        f"## {peril}{attack}: {damage.wounds(wounds)}" if is_settled else f"## {peril}{attack}",
        *(clipped(f"**{kind}:** {listed(names)}", _A_LIST) for kind, names in kinds if names),
        aftermath(dealt[-1]) if dealt and not any(each.voided for each in attacks) else "",
        small(
            dotted(
                (tr("DIRE PERIL") if peril else ""),
                *dict.fromkeys(rolls.edges(entry) for each in attacks for entry in each.rolls),
                tr("from roll no. {shown_number}", shown_number=report.attack.shown_number),
            )
        ),
    ]


def _wounds(report: ContestReport) -> str:
    return f" ({damage.wounds(int(report.damage.outcome))})" if report.damage else ""


def heading(report: ContestReport) -> str:
    if report.deed:
        won = tr("it works") if report.victor == report.attack else tr("it fails")
        return deeds.heading(report.attack, report.deed, won if report.result else "")
    how = _how_it_went(report)
    return f"{how}: {damage.wounds(int(report.damage.outcome))}" if report.damage and report.victor else how


def _how_it_went(report: ContestReport) -> str:
    names = {"attacker": escape(report.attack.name), "defender": escape(report.contest.defender_name)}
    if not report.result:
        return (
            tr("{attacker} attacks {defender}", **names)
            if report.is_attack
            else tr("{attacker} against {defender}", **names)
        )
    if not report.contest.is_one_stroke or (report.damage and report.victor != report.attack):
        return tr("{name} wins", name=escape(report.victor.name)) if report.victor else tr("No victor")
    if report.result.winner == "attacker":
        return tr("{attacker} hits {defender}", **names)
    if report.attack.outcome == "fumble":
        return tr("{attacker} fumbles against {defender}", **names)
    return tr("{attacker} misses {defender}", **names)


def _side(report: ContestReport, entry: Seen, style: Style) -> str:
    """One side's throw. It goes by its weapon or skill if the heading has said whose it is."""
    roll = entry.throw.roll
    if not isinstance(roll, VictoryRoll):
        raise ValueError("both sides of a contest are victory rolls")
    used = (roll.saved_as if entry == report.attack else "") or roll.weapon or roll.skill.name
    used = used if report.contest.is_one_stroke else ""
    return dotted(
        f"{escape(used or entry.name)}: {throws.faces(entry.throw, style)}",
        tr("needs {goal}", goal=roll.goal),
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
    if not report.result:
        return []
    if report.result.winner != "attacker":
        own, *others = (hits(entry.throw.hits) for entry in report.rolls)
        return [tr("{attack} against {defence}", attack=own, defence=others[0]) if others else own]
    won = tr("won by {hits}", hits=hits(report.result.left))
    result = report.damage.throw.result if report.damage else None
    return [won, *(damage.steps(result) if isinstance(result, DamageResult) else ())]
