"""A contest's one card, from the attack to the damage."""

from dataclasses import replace

from bot.cards import deeds, rolls, throws
from bot.cards.card import Button, Card, Field, Form, Row, Select, control_id
from bot.cards.fights import attacks
from bot.cards.markup import MARKDOWN, Style, code, dotted, escape, mention, small, struck
from bot.cards.sizes import MESSAGE, first_of
from bot.cards.systems.victory import cancelling
from core import limits
from core.phrases import tr, tr_as
from core.records.contests import ContestReport
from core.records.log import Seen
from core.text import shortened
from core.victory import Hits


def card(report: ContestReport, style: Style) -> Card:
    """In brief, with the whole arithmetic a press away."""
    lines = attacks.of_a_mob(report) if report.others else attacks.lines(report, style)
    # The attack that the table has yet to deal with, if there is one.
    due = next((each for each in report.attacks if each.awaits_defence), None)
    due = due or next((each for each in report.attacks if each.offers_damage or each.lapsed), report)
    rows = _rows(due)
    if due.lapsed:
        why = (
            tr("The fight ended before this was settled.")
            if due.fight_is_over
            else tr("One of the two was gone before this was settled.")
        )
        lines, rows = [*lines[:4], small(why)], []
    elif due.awaits_defence and not due.waiting_roll:
        awaited = (due.defender_user_id,) if due.defender_user_id else report.party.gm_ids
        lines.append(f"{mention(awaited)} {_question(due)}".strip())
    if due.result or (report.others and not rows):
        buttons = [each for row in rows if not isinstance(row, Select) for each in row]
        rows = [[*buttons, Button(tr("Details"), control_id("contest_details", report.subject.id))]]
    return Card(lines, "peril" if report.attack.logged.peril else "plain", rows)


def _question(due: ContestReport) -> str:
    """An NPC's defence is from its sheet, so it is not shown."""
    if due.contest.defender_id and not due.defender_user_id:
        return tr("Defend?") if due.is_attack else tr("Resist?")
    roll = code(due.contest.proposed_defence)
    return tr("Defend with {roll}?", roll=roll) if due.is_attack else tr("Resist with {roll}?", roll=roll)


def details(report: ContestReport) -> Card:
    if not report.others:
        return Card(_in_full(report))
    each_in_brief = [
        "\n".join(filter(None, attacks.lines(each, MARKDOWN))).removeprefix("## ") for each in report.attacks
    ]
    return Card([*first_of(each_in_brief, MESSAGE - 100), small(tr("Every roll is in `/party log`."))])


def _in_full(report: ContestReport) -> list[str]:
    contest = report.contest
    lines = [
        f"## {attacks.heading(report)}",
        rolls.peril_mark(report.attack.logged.peril, report.peril_reason),
    ]
    for side, entry in zip(
        (tr_as("heading", "Attack"), tr("Defence"))
        if report.is_attack
        else (tr("Attempt"), tr("Resistance")),
        report.rolls,
        strict=False,
    ):
        verdict = throws.verdict(entry.throw)
        lines += [f"### {side} · {struck(verdict) if entry.voided else verdict}", *_throw(report, entry)]
    if contest.undefended and not report.is_a_plain_miss:
        lines.append(tr("### No defence from {defender_name}", defender_name=escape(contest.defender_name)))
    if result := report.result:
        names = escape(report.attack.name), escape(contest.defender_name)
        brought = report.attack.throw.hits, report.defence.throw.hits if report.defence else Hits()
        lines += [tr("### Result"), *cancelling(result, names, brought, damaging=report.is_damaging)]
    if report.damage:
        lines += [
            tr("### Damage · {verdict}", verdict=throws.verdict(report.damage.throw)),
            *_throw(report, report.damage)[1:],
        ]
        lines.append(attacks.aftermath(report))
    return lines


def defence_form(report: ContestReport, *, is_lacking: bool = False) -> Form:
    """`is_lacking` says that the defender's sheet cannot roll what was proposed."""
    field = Field("dice", tr("Your defence"), limits.ROLL_LENGTH, hint=tr("dex+dodge, or dex 7 dodge 6"))
    if is_lacking:
        hint = tr(
            "The sheet cannot roll {proposed_defence}. Give its two numbers, as in 5+3.",
            proposed_defence=report.contest.proposed_defence,
        )
        field = replace(field, label=tr("The numbers that the sheet lacks"), hint=shortened(hint, 100))
    return Form(
        tr("{defender_name} defends", defender_name=report.contest.defender_name),
        control_id("defend_with", report.subject.id),
        [field],
    )


def damage_form(report: ContestReport) -> Form:
    strike = report.contest.strike if report.victor == report.attack else None
    fields = [
        Field(
            "weapon",
            tr("Weapon dice (VPs are added for you)"),
            4,
            str(strike.weapon + strike.strength) if strike else "",
            "5",
        ),
        Field("armour", tr("Armour dice"), 4, hint=tr("Empty for those on their sheet"), required=False),
    ]
    return Form(tr("Damage"), control_id("roll_damage", report.subject.id), fields)


def _throw(report: ContestReport, entry: Seen) -> list[str]:
    if entry.voided:
        return [*map(struck, rolls.body(entry)[:2]), small(rolls.footer(entry))]
    return [
        *rolls.body(entry, is_unasked=report.contest.rolled_by_itself(entry.id)),
        rolls.mortality(entry),
        rolls.effect_line(report.party, entry),
        small(
            dotted(
                rolls.working(entry),
                rolls.footer(entry, in_full=True),
            )
        ),
    ]


def _rows(report: ContestReport) -> list[Row]:
    contest_id = report.subject.id
    if report.waiting_roll and not report.voided:
        return rolls.effect_rows(report.waiting_roll)
    if report.deed and report.deed.awaited:
        return [deeds.leave_buttons(report.attack.id)]
    if report.offers_damage:
        return [[Button(tr("Damage…"), control_id("damage", contest_id), "primary")]]
    if report.contest.answered or report.voided:
        return []
    answers = [
        Button(tr("Defend"), control_id("defend", contest_id), "primary"),
        Button(tr("Other…"), control_id("defend_other", contest_id)),
        Button(tr("No defence"), control_id("no_defence", contest_id)),
    ]
    always = [Button(tr("Always defend so"), control_id("always_defend", contest_id))]
    return (
        [answers, always]
        if report.contest.fight_id and report.defender_user_id and report.is_attack
        else [answers]
    )
