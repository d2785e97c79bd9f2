"""Log entries, as announcements, as the log's pages and in the chronicle."""

from bot.cards import arithmetic, throws
from bot.cards.card import Button, Card, Row, Select, control_id
from bot.cards.markup import MARKDOWN, PLAIN, bold, dotted, escape, small
from bot.cards.sentences import banked, sentence
from core.bank import Bank
from core.phrases import tr
from core.records import events
from core.records.forgetting import NOBODY
from core.records.log import Around, Entry, LogPage, Seen


def details(entry: Entry, around: Around) -> str:
    """Faces, and what a bank gained and lost."""
    rolled, event = Seen.of(entry).roll, entry.event
    # The sentence about a bonus gives its amounts already.
    is_told = (event.of if isinstance(event, events.Undone) else event.kind) in ("bonus", "carried")
    shares = [
        tr(
            "{name}'s {amount}",
            name=escape(around.names.get(change.character_id, NOBODY)),
            amount=change.amount.losses,
        )
        for change in entry.bank_changes
        if change.amount.losses and entry.character_id and change.character_id != entry.character_id
    ]
    losses = (
        tr("{losses} (of which {shares})", losses=entry.losses, shares=", ".join(shares))
        if shares
        else entry.losses
    )
    lost = tr("spent {spend}", spend=losses) if rolled else tr("lost {losses}", losses=losses)
    return dotted(
        *([throws.faces(rolled.throw, MARKDOWN), arithmetic.in_short(rolled.throw.roll)] if rolled else []),
        lost if entry.losses and (shares or not is_told) else "",
        tr("gained {gains}", gains=entry.gains) if entry.gains and not is_told else "",
        tr("for a check") if rolled and rolled.call_id else "",
        tr("Dire Peril") if rolled and rolled.peril else "",
        tr("unsealed") if rolled and rolled.revealed else "",
        secrecy(entry),
    )


def secrecy(entry: Entry) -> str:
    return {"gm": tr("GMs only"), "thread": tr("private thread")}.get(entry.audience, "")


def headline(entry: Entry, around: Around) -> str:
    told = sentence(entry, MARKDOWN, around)
    number = f"**{entry.shown_number}** · " if entry.shown_number else ""
    return number + (tr("~~{told}~~ undone", told=told) if entry.voided else told)


def announcement(entry: Entry, *more: str) -> Card:
    if entry.voided and entry.event.kind == "shop":
        return Card([tr("The shop has closed.")])
    if entry.voided:
        # A clue's title is part of what was taken back.
        hides = isinstance(entry.event, events.Noted | events.ReadAloud | events.Said)
        return Card([tr("This has been undone.") if hides else headline(entry, Around())])
    return Card([sentence(entry), *more], "secret" if entry.audience == "gm" else "plain")


def undo_button(entry: Entry | None) -> list[Button]:
    return [Button(tr("Undo"), control_id("undo", entry.id))] if entry else []


def bonus(entry: Entry, bank: Bank, reason: str) -> Card:

    lines = [
        banked(bold(entry.name), str(entry.gains or ""), str(entry.losses or "")) + ".",
        escape(reason),
        small(tr("Bank: {bank}", bank=bank)),
    ]
    return Card(lines, "good" if entry.gains else "plain")


def page(log: LogPage) -> Card:
    if not log.entries:
        return Card([tr("There is nothing in the log yet.")])
    lines = [tr("## Log")]
    for entry in log.entries:
        when = f"<t:{entry.at}:d> <t:{entry.at}:t>"
        lines += [headline(entry, log.around), small(dotted(when, details(entry, log.around)))]
    whose = log.character_id or 0
    steps = [
        Button(
            tr("Newer"), control_id("log_page", whose, log.entries[0].id, True), disabled=not log.has_newer
        ),
        Button(
            tr("Older"), control_id("log_page", whose, log.entries[-1].id, False), disabled=not log.has_older
        ),
    ]
    rows: list[Row] = [steps] if log.has_newer or log.has_older else []
    if hidden := [(sentence(entry, PLAIN), entry.id) for entry in log.entries if entry.is_hidden_roll]:
        rows.append(Select(tr("Open a hidden roll, to reveal it"), control_id("open_hidden"), hidden))
    spoken = (each for each in log.entries if each.event.kind == "said" and not each.voided)
    if own := [(sentence(each, PLAIN), each.id) for each in spoken if each.user_id == log.viewer_id]:
        rows.append(Select(tr("Correct something that you said"), control_id("say_open"), own))
    return Card(lines, rows=rows)
