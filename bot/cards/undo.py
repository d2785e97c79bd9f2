"""Choosing what to take back, and what came of it."""

from collections.abc import Sequence
from typing import assert_never

from bot.cards import log
from bot.cards.card import Card, Select, control_id
from bot.cards.markup import PLAIN, dotted, escape, listed, small
from bot.cards.sentences import sentence
from bot.cards.sizes import clipped, first_of
from core.bank import Change
from core.records.log import Around, Entry, Reversal
from core.records.moves import (
    Absence,
    ConditionMove,
    Debut,
    Ending,
    Handover,
    ItemEdit,
    ItemMove,
    Knowledge,
    Move,
    NoteMove,
    PerilUse,
    Retirement,
    Rewrite,
    SheetMove,
    Tick,
    Training,
    Wound,
)
from core.sheet_text.edit import entries_of
from core.sheet_text.writing import kind_of
from core.tracks import Strain


def chooser(entries: Sequence[Entry], around: Around) -> Card:
    if not entries:
        return Card(["There is nothing to undo."])
    options = [
        (dotted(str(entry.number or ""), log.secrecy(entry), sentence(entry, PLAIN, around)), entry.id)
        for entry in entries
    ]
    lines = [
        clipped(f"- {dotted(log.headline(entry, around), log.secrecy(entry))}", 200) for entry in entries
    ]
    return Card(
        ["## Undo", *lines, small("Newest first")],
        "secret",
        [Select("Take one back", control_id("undo_picked"), options)],
    )


def reversal(report: Reversal) -> Card:
    entry, *others = report.entries
    kept = [_kept(move, entry) for move in report.kept]
    if not (notice := report.notice):
        return Card(["That cannot be taken back, and nothing was changed.", *kept], "bad")
    if report.restored:
        back = [clipped(sentence(each), 1000) for each in report.restored[:3]]
        bank = dotted(
            f"Gave {notice.gains} again." * bool(notice.gains),
            f"Took {notice.losses} again." * bool(notice.losses),
        )
        return Card(["## Brought back", *back, bank], "secret" if notice.audience == "gm" else "plain")
    numbers = [str(each.number) for each in others if each.number]
    ends_contest = entry.roll and entry.roll.contest_id and entry.throw.roll.system != "damage"
    moves = (move for each in report.entries for move in each.changes if entry.roll)
    strained = {getattr(move, "track", "vitality") for move in moves if isinstance(move, Wound | Strain)}
    roll = f"Roll {entry.number}" if entry.number else "That roll"
    lines = [
        f"## {roll} is void" if entry.roll else "## Undone",
        f"~~{clipped(sentence(entry), 1500)}~~",
        "Its contest is over." if ends_contest else "",
        f"{'Rolls' if numbers[1:] else 'Roll'} {' and '.join(numbers)} fell with it." if numbers else "",
        f"Refunded {notice.gains}." if notice.gains else "",
        f"Took back {notice.losses}." if notice.losses else "",
        "Its wounds no longer count." if strained - {"wyrd"} else "",
        "Its Wyrd is given back." if "wyrd" in strained else "",
        "The Dire Peril that it used up holds again."
        if any(isinstance(move, PerilUse) for move in notice.changes)
        else "",
        *(f"This stays, since the item has moved on: {sentence(each)}." for each in report.left_standing[:3]),
        *first_of(kept, 1500),
        "What was read cannot be unread."
        if entry.event.kind in ("read_aloud", "said")
        or any(isinstance(m, Knowledge) and m.known for m in entry.changes)
        else "",
        small("It stays in the log, struck out."),
    ]
    return Card(lines, "secret" if notice.audience == "gm" else "plain")


def _kept(move: Move, entry: Entry) -> str:
    match move:
        case Change():
            verb = "earned" if entry.roll else "gave"
            return f"{move.amount} that it {verb} had been used already, and stays used."
        case SheetMove():
            changed = listed(each.name or kind_of(each) for each in entries_of(move.after))
            return f"Changed again since, and left as it is: {changed or 'the sheet'}."
        case ConditionMove():
            return (
                f"{escape(move.condition.name)} has been {'cleared' if move.gained else 'given again'} since."
            )
        case Wound() | Strain() | PerilUse() | Ending() | Training():
            return ""

        case Tick():
            return "That clock has been removed since."
        case Absence():
            return "They have gone away or come back since."
        case Handover():
            return "That character has gone to somebody else since."
        case Debut():
            return "Somebody else has that name now."
        case Retirement():
            return (
                "They have come back since, or their name has been taken."
                if move.retired
                else "They have retired since."
            )
        case ItemMove():
            return f"{escape(str(move.things))} had moved on since, and could not be moved back."
        case ItemEdit():
            return f"{escape(move.now.name)} has changed or moved on since."
        case Rewrite():
            titles = clipped(listed(note.title for note in move.written), 1000)
            return f"Edited, revealed or played since, and left as they are: {titles}."
        case NoteMove() | Knowledge():
            return "That note has been removed, brought back or sent again since."
        case _:
            assert_never(move)
