"""The finishing blow, from its raising to its fall."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import arithmetic, consequences, throws
from bot.cards.card import Button, Card, Field, Form, control_id, selects
from bot.cards.markup import MARKDOWN, Style, dotted, escape, small
from bot.cards.notices import CANCEL
from bot.cards.odds import percent
from bot.cards.sizes import first_of
from bot.cards.systems.tweak import earnings
from core import limits, odds
from core.phrases import tr
from core.records.blows import BlowReport, Threat
from core.records.log import Seen


def card(report: BlowReport, style: Style) -> Card:
    told = _telling(report, style)
    costly = [(entry.name, entry.id) for entry in report.tries if entry.invites_consequence]
    costs = selects(
        tr("GM: a consequence for…"), lambda page: control_id("blow_cost", report.blow.id, page), costly[:25]
    )
    return replace(told, rows=[*told.rows, *costs])


def _telling(report: BlowReport, style: Style) -> Card:
    blow = report.blow
    victim, foe = escape(blow.victim_name), escape(blow.foe_name)
    tries = first_of(
        [
            _roll(
                tr("{name} steps in", name=escape(each.name)),
                each,
                style,
                consequences.told(report.consequences, each),
            )
            for each in report.tries
        ],
        3000,
    )
    fall = [_roll(tr("{foe} strikes", foe=foe), report.fall, style)] if report.fall else []
    if report.saviour:
        ending = tr("{victim} is back on their feet, and the run of setbacks is over.", victim=victim)
        return Card(
            [tr("# {name} stops the blow!", name=escape(report.saviour.name)), *tries, ending], "good"
        )
    if report.struck_at:
        return _struck(report, [*tries, *fall])
    if report.is_withdrawn:
        return Card([tr("## The blow is withdrawn, since {victim} left the fight", victim=victim), *tries])
    if report.fall:
        return Card([tr("# The blow misses {victim}", victim=victim), *tries, *fall], "mixed")
    if report.fight_is_over:
        return Card([tr("## The fight ended before the blow fell on {victim}", victim=victim), *tries])
    lines = [
        tr("# ☠️ DIRE PERIL ☠️"),
        tr("## {victim} is at the mercy of {foe}", victim=victim, foe=foe),
        tr("The finishing blow is raised, and it can kill. **Who steps in?**"),
        *tries,
        small(
            tr(
                "One try each, against {target} · the blow is {dice}, in the open",
                target=blow.target,
                dice=arithmetic.in_short(blow.roll),
            )
        ),
    ]
    buttons = [
        Button(tr("Step in"), control_id("blow_step", blow.id), "primary"),
        Button(tr("GM: let it fall"), control_id("blow_fall", blow.id), "danger"),
    ]
    return Card(lines, "peril", [buttons])


def _struck(report: BlowReport, rolls: Sequence[str]) -> Card:
    """It has landed, or its victim was marked as dead while it hung."""
    victim = escape(report.blow.victim_name)
    lines = [
        tr("# ☠️ The blow lands on {victim}", victim=victim)
        if report.fall
        else tr("## {victim} was marked as dead before the blow fell", victim=victim),
        *rolls,
    ]
    if report.intervention_id:
        lines.append(tr("The party intervened."))
    elif report.fall:
        lines.append(tr("The GM says what it does."))
    if not report.can_intervene:
        return Card(lines, "peril")
    lines.append(tr("**The party holds its intervention point.** If this is death, say how it is cheated."))
    return Card(
        lines, "peril", [[Button(tr("Intervene"), control_id("blow_intervene", report.blow.id), "danger")]]
    )


def _roll(who: str, entry: Seen, style: Style, cost: str = "") -> str:
    throw = entry.throw
    skill = arithmetic.subject(throw.roll, MARKDOWN) if entry.character_id else ""
    how = dotted(
        skill,
        arithmetic.in_short(throw.roll),
        earnings(throw, entry.gains),
        tr("roll no. {shown_number}", shown_number=entry.shown_number),
    )
    return f"**{who}: {throws.verdict(throw)}** · {throws.faces(throw, style)}\n{small(how)}\n{cost}".strip()


def weighing(threat: Threat, token: str) -> Card:
    """Answer 0 changes the blow, and each later one brings it with one of its rolls."""
    chances = [(roll, odds.chance_of_success(roll, threat.rules)) for roll in threat.rolls]
    first = threat.rolls[0]
    lines = [
        tr("## The finishing blow on {victim_name}", victim_name=escape(threat.victim_name)),
        dotted(escape(threat.foe_name), arithmetic.subject(first, MARKDOWN)),
        *(
            tr(
                "{dice}: **{percent}** to land",
                dice=arithmetic.in_short(roll),
                percent=percent(chance),
            )
            for roll, chance in chances
        ),
        "" if chances[0][1] else tr("⚠️ This blow cannot land."),
        small(tr("Nothing is thrown yet. The others can step in before it falls.")),
    ]
    bringing = [
        Button(
            tr("Bring it at {percent}", percent=percent(chance)),
            control_id("answer", token, number),
            "danger",
        )
        for number, (_, chance) in enumerate(chances, start=1)
    ]
    return Card(
        lines, "secret", [bringing, [Button(tr("Change it…"), control_id("answer", token, 0)), CANCEL]]
    )


def form(threat: Threat) -> Form:
    fields = [
        Field("foe", tr("Who strikes"), limits.NAME_LENGTH, threat.foe_name),
        Field(
            "dice",
            tr("Their roll; their best skill if empty"),
            limits.ROLL_LENGTH,
            hint=threat.text,
            required=False,
        ),
    ]
    saving = control_id("blow_weigh", threat.fight_id, threat.victim_id)
    return Form(tr("Finishing blow on {victim_name}", victim_name=threat.victim_name), saving, fields)


def plan_form() -> Form:
    field = Field("plan", tr("How is death avoided?"), limits.PLAN_LENGTH, long=True)
    return Form(tr("Intervene"), control_id("blow_plan"), [field])
