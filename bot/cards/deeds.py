"""What an ability or an item did, on the card of its roll or its use."""

from bot.cards.card import Button, Card, control_id
from bot.cards.health import how_they_stand
from bot.cards.markup import dotted, escape, mention, small
from bot.cards.sentences import sentence
from core import abilities, markers
from core.phrases import tr, tr_count
from core.records import events
from core.records.deeds import DeedReport
from core.records.log import Entry, EntryReport
from core.records.moves import Action, ConditionMove
from core.records.party import Party
from core.sheet import Effect


def in_words(effect: Effect | None) -> str:
    """What it would do."""
    if not effect:
        return ""
    if effect.kind == "heal":
        return (
            tr("Heals {amount}, and 1 for each VP", amount=effect.amount)
            if effect.adds_vp
            else tr("Heals {amount}", amount=effect.amount)
        )
    if effect.kind == "harm":
        return tr_count(
            "Harms like a weapon of {count:,} die", "Harms like a weapon of {count:,} dice", effect.amount
        )
    if effect.kind == "cure":
        return tr("Cures one condition")
    lasting = tr_count("for {count:,} round", "for {count:,} rounds", effect.rounds) if effect.rounds else ""
    return dotted(tr("Gives {condition}", condition=escape(str(abilities.condition_of(effect)))), lasting)


def heading(entry: Entry, deed: DeedReport, verdict: str) -> str:
    """`verdict` stands for what it did, where it did nothing."""
    user, name, target = escape(entry.name), escape(deed.name), escape(deed.target_name)
    is_on_another = entry.deed and entry.deed.target_id not in (0, entry.character_id)
    act = (
        tr("{user} uses {name} on {target}", user=user, name=name, target=target)
        if is_on_another
        else tr("{user} uses {name}", user=user, name=name)
    )
    result = "" if deed.awaited else _result(deed.outcome) if deed.outcome else verdict
    return f"{act}: {result}" if result and result != name else act


def _result(outcome: events.Affected) -> str:
    if not outcome.condition:
        return tr("heals {amount}", amount=outcome.amount) if outcome.amount else tr("healed")
    name = escape(outcome.condition.shown_name)
    return tr("cures {name}", name=name) if outcome.how == "cure" else name


def aftermath(party: Party, entry: Entry, deed: DeedReport) -> str:
    """How it left its target, or that it waits for a GM."""
    if deed.awaited:
        return f"{mention(party.gm_ids)} {request(deed)}"
    if not (outcome := deed.outcome) or outcome.how == "cure" or outcome.overtaken:
        return ""
    if outcome.aftermath:
        return how_they_stand(deed.target_name, outcome.aftermath.health, outcome.aftermath.track)
    if not (condition := outcome.condition):
        return ""
    lasting = {"fight": tr("until the fight ends"), "scene": tr("until the scene ends")}.get(
        condition.lasts or "", ""
    )
    if condition.timer and entry.deed:
        lasting = tr_count(
            "for {count:,} round", "for {count:,} rounds", condition.timer.round - entry.deed.round
        )
    return dotted(f"{escape(deed.target_name)}: {escape(str(condition))}", lasting)


def request(deed: DeedReport) -> str:
    effect = (
        tr("Cures {cures}", cures=escape(markers.term(deed.cures))) if deed.cures else in_words(deed.awaited)
    )
    return tr(
        "May {name} take effect on {target_name}? {effect}",
        name=escape(deed.name),
        target_name=escape(deed.target_name),
        effect=effect,
    )


def leave_buttons(entry_id: int) -> list[Button]:
    return [
        Button(tr("GM: allow it"), control_id("deed_decide", entry_id, True), "primary"),
        Button(tr("GM: refuse it"), control_id("deed_decide", entry_id, False)),
    ]


def out_of_turn(is_extra: bool) -> str:
    return tr("⚠️ had acted this round") if is_extra else ""


def consumed(report: EntryReport, deed: DeedReport) -> Card:
    lines = [
        "## " + heading(report.entry, deed, tr("no effect")),
        aftermath(report.party, report.entry, deed),
        small(dotted(tr("One is used up"), out_of_turn(deed.is_extra))),
    ]
    return Card(
        lines, "good" if deed.outcome else "plain", [leave_buttons(report.entry.id) if deed.awaited else []]
    )


def stance(entry: Entry) -> Card:
    given = next(
        (move.condition for move in entry.changes if isinstance(move, ConditionMove) and move.gained), None
    )
    is_extra = not any(isinstance(move, Action) for move in entry.changes)
    return Card(
        [f"## {sentence(entry)}", small(dotted(escape(given.label) if given else "", out_of_turn(is_extra)))]
    )
