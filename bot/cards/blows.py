"""The finishing blow, from its raising to its fall."""

from dataclasses import replace

from bot.cards import arithmetic, consequences, throws
from bot.cards.card import Button, Card, Field, Form, control_id, selects
from bot.cards.markup import MARKDOWN, Style, dotted, escape, small
from bot.cards.notices import CANCEL
from bot.cards.odds import percent
from bot.cards.sizes import first_of
from bot.cards.systems.tweak import earnings
from core import limits, odds
from core.records.blows import BlowReport, Threat
from core.records.log import Seen


def card(report: BlowReport, style: Style) -> Card:
    told = _telling(report, style)
    costly = [(entry.name, entry.id) for entry in report.tries if entry.invites_consequence]
    costs = selects(
        "GM: a consequence for…", lambda page: control_id("blow_cost", report.blow.id, page), costly[:25]
    )
    return replace(told, rows=[*told.rows, *costs])


def _telling(report: BlowReport, style: Style) -> Card:
    blow = report.blow
    victim, foe = escape(blow.victim_name), escape(blow.foe_name)
    tries = first_of(
        [
            _roll(f"{escape(each.name)} steps in", each, style, consequences.told(report.consequences, each))
            for each in report.tries
        ],
        3000,
    )
    fall = [_roll(f"{foe} strikes", report.fall, style)] if report.fall else []
    if report.saviour:
        ending = f"{victim} is back on their feet, and the run of setbacks is over."
        return Card([f"# {escape(report.saviour.name)} stops the blow!", *tries, ending], "good")
    if report.has_landed:
        held = report.can_intervene
        last = "**The party holds its intervention point.** If this is death, say how it is cheated."
        lines = [
            f"# ☠️ The blow lands on {victim}",
            *tries,
            *fall,
            "The party intervened." if report.intervention_id else "The GM says what it does.",
            last * held,
        ]
        return Card(
            lines, "peril", [[Button("Intervene", control_id("blow_intervene", blow.id), "danger")] * held]
        )
    if report.fall:
        return Card([f"# The blow misses {victim}", *tries, *fall], "mixed")
    if report.fight_is_over:
        return Card([f"## The fight ended before the blow fell on {victim}", *tries])
    lines = [
        "# ☠️ DIRE PERIL ☠️",
        f"## {victim} is at the mercy of {foe}",
        "The finishing blow is raised, and it can kill. **Who steps in?**",
        *tries,
        small(
            f"One try each, against {blow.target} · the blow is {arithmetic.in_short(blow.roll)}, in the open"
        ),
    ]
    buttons = [
        Button("Step in", control_id("blow_step", blow.id), "primary"),
        Button("GM: let it fall", control_id("blow_fall", blow.id), "danger"),
    ]
    return Card(lines, "peril", [buttons])


def _roll(who: str, entry: Seen, style: Style, cost: str = "") -> str:
    throw = entry.throw
    skill = arithmetic.subject(throw.roll, MARKDOWN) if entry.character_id else ""
    how = dotted(skill, arithmetic.in_short(throw.roll), earnings(throw, entry.gains), f"roll {entry.number}")
    return f"**{who}: {throws.verdict(throw)}** · {throws.faces(throw, style)}\n{small(how)}\n{cost}".strip()


def weighing(threat: Threat, token: str) -> Card:
    chance = odds.chance_of_success(threat.roll, threat.rules)
    lines = [
        f"## {percent(chance)} to land on {escape(threat.victim_name)}",
        dotted(
            escape(threat.foe_name),
            arithmetic.subject(threat.roll, MARKDOWN),
            arithmetic.in_short(threat.roll),
        ),
        "" if chance else "⚠️ This blow cannot land.",
        small("Nothing is thrown yet. The others can step in before it falls."),
    ]
    buttons = [
        Button("Bring the blow", control_id("answer", token, 0), "danger"),
        Button("Change it…", control_id("answer", token, 1)),
        CANCEL,
    ]
    return Card(lines, "secret", [buttons])


def form(threat: Threat) -> Form:
    fields = [
        Field("foe", "Who strikes", limits.NAME_LENGTH, threat.foe_name),
        Field(
            "dice",
            "Their roll; their best skill if empty",
            limits.ROLL_LENGTH,
            hint=threat.text,
            required=False,
        ),
    ]
    saving = control_id("blow_weigh", threat.fight_id, threat.victim_id)
    return Form(f"Finishing blow on {threat.victim_name}", saving, fields)


def plan_form() -> Form:
    field = Field("plan", "How is death avoided?", limits.PLAN_LENGTH, long=True)
    return Form("Intervene", control_id("blow_plan"), [field])
