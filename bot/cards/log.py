"""Log entries, as announcements, as the log's pages and in the chronicle."""

from bot.cards import arithmetic, throws
from bot.cards.card import Button, Card, Row, Select, control_id
from bot.cards.markup import MARKDOWN, PLAIN, bold, dotted, escape, small
from bot.cards.sentences import sentence
from core.bank import Bank
from core.records import events
from core.records.forgetting import NOBODY
from core.records.log import Around, Entry, LogPage, Seen


def details(entry: Entry, around: Around) -> str:
    """Faces, and what a bank gained and lost."""
    rolled, event = Seen.of(entry).roll, entry.event
    # The sentence about a bonus gives its amounts already.
    is_told = (event.of if isinstance(event, events.Undone) else event.kind) in ("bonus", "carried")
    shares = [
        f"{escape(around.names.get(change.character_id, NOBODY))}'s {change.amount.losses}"
        for change in entry.bank_changes
        if change.amount.losses and entry.character_id and change.character_id != entry.character_id
    ]
    with_shares = f" (of which {', '.join(shares)})" if shares else ""
    return dotted(
        *([throws.faces(rolled.throw, MARKDOWN), arithmetic.in_short(rolled.throw.roll)] if rolled else []),
        f"{'spent' if rolled else 'lost'} {entry.losses}{with_shares}"
        if entry.losses and (shares or not is_told)
        else "",
        f"gained {entry.gains}" if entry.gains and not is_told else "",
        "for a check" if rolled and rolled.call_id else "",
        "Dire Peril" if rolled and rolled.peril else "",
        "unsealed" if rolled and rolled.revealed else "",
        secrecy(entry),
    )


def secrecy(entry: Entry) -> str:
    return {"gm": "GMs only", "thread": "private thread"}.get(entry.audience, "")


def headline(entry: Entry, around: Around) -> str:
    told = sentence(entry, MARKDOWN, around)
    number = f"**{entry.shown_number}** · " if entry.shown_number else ""
    return f"{number}~~{told}~~ {'voided' if entry.roll else 'undone'}" if entry.voided else number + told


def announcement(entry: Entry, *more: str) -> Card:
    if entry.voided and entry.event.kind == "shop":
        return Card(["The shop has closed."])
    if entry.voided:
        # A clue's title is part of what was taken back.
        hides = isinstance(entry.event, events.Noted | events.ReadAloud | events.Said)
        return Card(["This has been taken back." if hides else headline(entry, Around())])
    return Card([sentence(entry), *more], "secret" if entry.audience == "gm" else "plain")


def undo_button(entry: Entry | None) -> list[Button]:
    return [Button("Undo", control_id("undo", entry.id))] if entry else []


def bonus(entry: Entry, bank: Bank, reason: str) -> Card:
    moves = (
        f"{verb} {amount}" for verb, amount in (("gains", entry.gains), ("loses", entry.losses)) if amount
    )
    lines = [f"{bold(entry.name)} {' and '.join(moves)}.", escape(reason), small(f"Bank: {bank}")]
    return Card(lines, "good" if entry.gains else "plain")


def page(log: LogPage) -> Card:
    if not log.entries:
        return Card(["There is nothing in the log yet."])
    lines = ["## Log"]
    for entry in log.entries:
        when = f"<t:{entry.at}:d> <t:{entry.at}:t>"
        lines += [headline(entry, log.around), small(dotted(when, details(entry, log.around)))]
    whose = log.character_id or 0
    steps = [
        Button("Newer", control_id("log_page", whose, log.entries[0].id, True), disabled=not log.has_newer),
        Button("Older", control_id("log_page", whose, log.entries[-1].id, False), disabled=not log.has_older),
    ]
    rows: list[Row] = [steps] if log.has_newer or log.has_older else []
    if hidden := [(sentence(entry, PLAIN), entry.id) for entry in log.entries if entry.is_hidden_roll]:
        rows.append(Select("Open a hidden roll, to reveal it", control_id("open_hidden"), hidden))
    spoken = (each for each in log.entries if each.event.kind == "said" and not each.voided)
    if own := [(sentence(each, PLAIN), each.id) for each in spoken if each.user_id == log.viewer_id]:
        rows.append(Select("Correct something that you said", control_id("say_open"), own))
    return Card(lines, rows=rows)
