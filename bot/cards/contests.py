"""A contest's one card, from the attack to the damage."""

from bot.cards import arithmetic, rolls, throws
from bot.cards.card import Button, Card, Field, Form, Row, control_id
from bot.cards.markup import MARKDOWN, code, dotted, escape, mention, small, struck
from bot.cards.systems.victory import cancelling
from core import limits
from core.records.contests import ContestReport
from core.records.log import Entry
from core.victory import Hits


def card(report: ContestReport) -> Card:
    party, contest = report.party, report.contest
    lines = [f"## {_heading(report)}", rolls.peril_mark(party, report.attack.logged.peril)]
    for side, entry in zip(("Attack", "Defence"), report.rolls, strict=False):
        verdict = throws.verdict(entry.throw)
        lines += [f"### {side} · {struck(verdict) if entry.voided else verdict}", *_throw(report, entry)]
    if contest.undefended:
        lines.append(f"### No defence from {escape(contest.defender_name)}")
    if result := report.result:
        names = escape(report.attack.name), escape(contest.defender_name)
        brought = report.attack.throw.hits, report.defence.throw.hits if report.defence else Hits()
        lines += ["### Result", *cancelling(result, names, brought)]
    if report.damage:
        lines += [f"### Damage · {throws.verdict(report.damage.throw)}", *_throw(report, report.damage)[1:]]
    awaited: tuple[str, ...] = ()
    if report.waiting_roll:
        awaited = rolls.awaited(party, report.waiting_roll)
    elif not contest.answered and not report.voided:
        awaited = (report.defender_user_id,) if report.defender_user_id else party.gm_ids
        lines.append(f"{mention(awaited)} Defend with {code(contest.proposed_defence)}?".strip())
    return Card(lines, "peril" if report.attack.logged.peril else "plain", _rows(report), awaited)


def defence_form(report: ContestReport) -> Form:
    field = Field("dice", "Your defence", limits.ROLL_LENGTH, hint="dex+dodge, or dex 7 dodge 6")
    return Form(
        f"{report.contest.defender_name} defends", control_id("defend_with", report.contest.id), [field]
    )


def damage_form(report: ContestReport) -> Form:
    fields = [
        Field("weapon", "Weapon dice (VPs are added for you)", 4, hint="5"),
        Field("armour", "Armour dice", 4, hint="0", required=False),
    ]
    return Form("Damage", control_id("roll_damage", report.contest.id), fields)


def _heading(report: ContestReport) -> str:
    if not report.result:
        attacks = f"{escape(report.attack.name)} attacks {escape(report.contest.defender_name)}"
        return f"{struck(attacks)} Void" if report.voided else attacks
    return f"{escape(report.victor.name)} wins" if report.victor else "No victor"


def _throw(report: ContestReport, entry: Entry) -> list[str]:
    if entry.voided:
        return [*map(struck, rolls.body(entry)[:2]), small(rolls.footer(entry))]
    return [
        *rolls.body(entry),
        rolls.mortality(entry),
        rolls.effect_line(report.party, entry),
        small(dotted(arithmetic.in_full(entry.throw.roll, MARKDOWN), rolls.footer(entry))),
    ]


def _rows(report: ContestReport) -> list[Row]:
    contest_id = report.contest.id
    if report.waiting_roll and not report.voided:
        return rolls.effect_rows(report.waiting_roll)
    if report.victor and not report.damage:
        return [[Button("Damage…", control_id("damage", contest_id), "primary")]]
    if report.contest.answered or report.voided:
        return []
    answers = [
        Button("Defend", control_id("defend", contest_id), "primary"),
        Button("Other…", control_id("defend_other", contest_id)),
        Button("No defence", control_id("no_defence", contest_id)),
    ]
    return [answers]
