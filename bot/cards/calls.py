"""A called check's card, and the private steps on the way to it."""

from collections.abc import Sequence

from bot.cards import arithmetic, consequences, rolls, throws
from bot.cards.card import Button, Card, Field, Form, Row, buttons_or_lists, control_id, selects
from bot.cards.markup import MARKDOWN, Style, bold, dotted, escape, listed, mention, signed, small, struck
from bot.cards.odds import percent
from bot.cards.sheets import setback_run
from bot.cards.sizes import first_of, fits
from bot.cards.systems import wording
from bot.cards.systems.tweak import earnings, how_to_hinder
from bot.cards.systems.victory import hits
from bot.cards.systems.wording import modifiers, rating
from core import answers, odds
from core.answers import AnyCheck
from core.check import Aid
from core.phrases import tr
from core.records.calls import CallReport, Helping, Offer, RanksNeeded
from core.records.events import SheetEdited
from core.records.faces import Face
from core.records.forgetting import NOBODY
from core.records.log import SETBACKS_FOR_A_CUE, Seen
from core.records.party import CharacterReport
from core.systems import Roll, spent_on
from core.throw import DISASTERS
from core.tweak import TweakRoll
from core.victory import VictoryRoll


def stakes_kept() -> Card:
    return Card([tr("The stakes stay hidden unless somebody fails critically.")], "secret")


def card(report: CallReport, style: Style) -> Card:
    call = report.call
    title = arithmetic.subject(call.check, MARKDOWN)
    head = [
        tr("## Check: {title}", title=title) if title else tr("## Check"),
        rolls.peril_mark(report.in_peril and not call.check.practice, report.peril_reason),
        arithmetic.called(call.check, MARKDOWN),
        small(how_to_hinder(call.check, MARKDOWN)),
        *_opposition(report, style),
    ]
    foot = [
        _progress(report),
        *_ranks_added(report),
        _stakes(report),
        _waiting(report),
        small(tr("Closed by the GM.") if call.closed else ""),
    ]
    lines = [*head, *(line for entry in report.entries for line in _result(report, entry, style)), *foot]
    if style is MARKDOWN and not fits(lines):
        brief = (
            dotted(
                _verdict(report, entry),
                tr("roll no. {shown_number}", shown_number=entry.shown_number) if entry.shown_number else "",
            )
            for entry in report.rolls
        )
        lines = [*head, *brief, *foot, small(tr("Faces are in `/party log`."))]
    return Card(lines, "peril" if head[1] else "plain", _rows(report))


def offer(offered: Offer, token: str) -> Card:
    """Answer 0 rolls what was typed, and answer 1 rolls it for the check."""
    call, roll = offered.call, offered.roll
    lines = [
        tr("## Is this your answer to the check?"),
        dotted(arithmetic.subject(call.check, MARKDOWN), arithmetic.called(call.check, MARKDOWN)),
        _changes(call.check, roll),
        dotted(
            wording(roll).to_throw(roll),
            tr("{percent} to succeed", percent=percent(odds.chance_of_success(roll, offered.rules))),
        ),
        tr("Spends **{spend}**", spend=spent_on(roll)) if spent_on(roll) else "",
        small(
            tr("Nothing has been thrown. What the GM called stays as it is, and what you added counts too.")
        ),
    ]
    buttons = [
        Button(tr("Answer the check"), control_id("answer", token, 1), "primary"),
        Button(tr("Just roll"), control_id("answer", token, 0)),
    ]
    return Card(lines, "mixed", [buttons])


def whom_to_help(helping: Helping) -> Card:
    names = [(each.name, each.id) for each in helping.candidates]
    return Card(
        [tr("## Whom do you help?"), small(tr("Helping is your answer to the check."))],
        rows=buttons_or_lists(tr("Help…"), lambda own: control_id("call_help", helping.call_id, own), names),
    )


def _changes(check: AnyCheck, roll: Roll) -> str:
    """What a player changed about the check that was called."""
    if not isinstance(roll, TweakRoll | VictoryRoll):
        return ""
    own = answers.changes(check, roll)
    parts = [
        " + ".join(rating(each, MARKDOWN) for each in own.traits),
        modifiers(own.modifiers, MARKDOWN),
        tr("target {modifiers}", modifiers=modifiers(own.complications, MARKDOWN))
        if own.complications
        else "",
        f"{signed(own.dice)}d" if own.dice else "",
        tr("{vp} VP", vp=signed(own.vp)) if own.vp else "",
        tr("with {names}", names=listed(own.invoking)) if own.invoking else "",
        tr("ignoring {names}", names=listed(own.ignoring)) if own.ignoring else "",
    ]
    return tr("Changed: {changes}", changes=dotted(*parts)) if any(parts) else ""


def _help(aid: Aid) -> str:
    if aid.dice:
        return tr("Help adds a die.")
    return (
        tr("Help adds {amount} to the goal.", amount=aid.amount)
        if aid.amount
        else tr("The help adds nothing.")
    )


def _ranks_added(report: CallReport) -> list[str]:
    edits = ((each.name, each.event) for each in report.ranks_added)
    added = [
        tr(
            "{name} added {trait} {rank} to their sheet for this check.",
            name=escape(name),
            trait=escape(difference.name),
            rank=difference.now,
        )
        for name, event in edits
        if isinstance(event, SheetEdited)
        for difference in event.differences
        if difference.now != "0"
    ]
    return first_of(added, 500)


def cue(characters: Sequence[CharacterReport]) -> Card | None:
    runs = [report for report in characters if (report.setbacks or 0) >= SETBACKS_FOR_A_CUE]
    return (
        Card([f"{bold(run.character.name)}: {setback_run(run)}" for run in runs], "secret") if runs else None
    )


def not_rolled_for(problems: Sequence[str]) -> Card:
    return Card([tr("These could not be rolled for:"), *map(escape, problems)], "bad")


def ranks_form(needed: RanksNeeded, *, then_adjust: bool) -> Form:
    fields = [
        Field(
            "skill",
            tr("Ranks in {name}", name=name),
            4,
            hint=tr("Leave empty to roll unskilled"),
            required=False,
        )
        if name == needed.call.check.skill.name
        else Field("attribute", name, 4, hint="6")
        for name in needed.traits
    ]
    form_id = control_id("call_ranks", needed.call.id, needed.character.id, then_adjust)
    return Form(tr("Not on {name}'s sheet yet", name=needed.character.name), form_id, fields)


def _opposition(report: CallReport, style: Style) -> list[str]:
    if not (entry := report.against):
        return [small(tr("The opposing roll was undone."))] * bool(report.call.against_id)
    return [
        tr("Against {name}: {hits}", name=bold(entry.name), hits=hits(entry.throw.hits)),
        throws.faces(entry.throw, style),
        small(dotted(arithmetic.in_short(entry.throw.roll), rolls.footer(entry))),
    ]


def _progress(report: CallReport) -> str:
    if not report.call.total:
        return ""
    if report.is_reached:
        return tr("### {gathered} of {total} VPs: done!", gathered=report.gathered, total=report.call.total)
    return tr("### {gathered} of {total} VPs", gathered=report.gathered, total=report.call.total)


def _verdict(report: CallReport, entry: Seen) -> str:
    verdict = throws.verdict(entry.throw)
    if helped := entry.logged.helps:
        return tr(
            "**{name} helps {helped}: {verdict}**",
            name=escape(entry.name),
            helped=escape(report.helped_names.get(helped, NOBODY)),
            verdict=verdict,
        )
    if report.against and not entry.is_waiting and entry.outcome != "fumble":
        result = report.contest(entry)
        verdict = {
            "attacker": tr("Wins with {hits}", hits=hits(result.left)),
            "defender": tr("Loses"),
            "none": tr("No victor"),
        }[result.winner]
    return f"**{escape(entry.name)}: {verdict}**"


def _result(report: CallReport, entry: Seen, style: Style) -> list[str]:
    throw = entry.throw
    if entry.voided:
        return [small(dotted(struck(f"{escape(entry.name)}: {throws.verdict(throw)}"), rolls.footer(entry)))]
    told = _help(answers.help_from(throw)) if entry.logged.helps else throws.beyond_the_verdict(throw)
    aid = answers.help_in(throw.roll)
    proxy = tr("rolled by {user_name}", user_name=escape(entry.user_name)) if entry.logged.by_proxy else ""
    return [
        _verdict(report, entry),
        dotted(throws.faces(throw, style), arithmetic.needs(throw.roll), rolls.edges(entry)),
        "" if entry.logged.veiled else _changes(report.call.check, throw.roll),
        " ".join(
            filter(
                None, [_help(aid) if aid else "", told, earnings(throw, entry.gains), rolls.mortality(entry)]
            )
        ),
        "" if entry.is_waiting else rolls.effect_line(report.party, entry),
        consequences.told(report.consequences, entry),
        small(
            dotted(
                rolls.working(entry),
                rolls.footer(entry),
                proxy,
                (tr("in Dire Peril") if entry.logged.peril and (not report.in_peril) else ""),
            )
        ),
    ]


def _stakes(report: CallReport) -> str:
    struck = any(entry.outcome in DISASTERS for entry in report.rolls)
    return (
        tr("**At stake:** {stakes}", stakes=escape(report.call.stakes))
        if struck and report.call.stakes
        else ""
    )


def _waiting(report: CallReport) -> str:
    if report.call.closed:
        return (
            tr("Did not roll: {names}", names=", ".join(escape(c.name) for c in report.waiting))
            if report.waiting
            else ""
        )
    if not report.waiting:
        return "" if report.attempts else tr("Anyone may roll.")
    return tr("Yet to roll: {names}", names=", ".join(map(_awaited, report.waiting)))


def _awaited(character: Face) -> str:
    return f"{escape(character.name)} {mention([character.owner_id] if character.owner_id else [])}".strip()


def _rows(report: CallReport) -> list[Row]:
    call = report.call
    costly = [(entry.name, entry.id) for entry in report.rolls if entry.invites_consequence]
    costs = selects(tr("GM: a consequence for…"), lambda page: control_id("call_cost", call.id, page), costly)
    if call.closed or report.is_reached:
        return costs
    own = [
        Button(tr("Roll"), control_id("call_roll", call.id), "primary"),
        Button(tr("Adjust…"), control_id("call_spend", call.id)),
        Button(tr("Help"), control_id("call_help", call.id), disabled=not report.waiting),
    ]
    rest = Button(tr("Roll for the rest"), control_id("call_rest", call.id), disabled=not report.waiting)
    return [own, [rest, Button(tr("Close"), control_id("call_close", call.id))], *costs]
