"""Choosing what to take back, and what came of it."""

from collections.abc import Sequence
from dataclasses import replace

from bot.cards import log
from bot.cards.card import Card, Select, control_id
from bot.cards.health import how_they_stand
from bot.cards.markup import PLAIN, dotted, escape, small
from bot.cards.sentences import sentence
from bot.cards.sizes import clipped, first_of
from core.phrases import Phrase, all_of, tr, tr_count
from core.records.faces import Figure
from core.records.log import Around, Entry, Reversal
from core.records.moves import (
    Intervention,
    PerilUse,
    Wound,
)
from core.tracks import Strain

_GIVEN_BACK: dict[type, Phrase] = {
    PerilUse: Phrase("The Dire Peril that it used up holds again."),
    Intervention: Phrase("The party has its intervention point again, and the plan is open."),
}


def chooser(entries: Sequence[Entry], around: Around) -> Card:
    if not entries:
        return Card([tr("There is nothing to undo.")])
    remarks = {entry.id: dotted(log.secrecy(entry), _of_a_mob(entry, around)) for entry in entries}
    options = [
        (dotted(str(entry.shown_number or ""), remarks[entry.id], sentence(entry, PLAIN, around)), entry.id)
        for entry in entries
    ]
    lines = [clipped(f"- {dotted(log.headline(entry, around), remarks[entry.id])}", 200) for entry in entries]
    return Card(
        [tr("## Undo"), *lines, small(tr("Newest first"))],
        "secret",
        [Select(tr("Undo one"), control_id("undo_picked"), options)],
    )


def _of_a_mob(entry: Entry, around: Around) -> str:
    contest = around.contests.get(entry.roll.contest_id or 0) if entry.roll else None
    return tr("all of the mob's attacks") if contest and contest.volley_id else ""


def reversal(report: Reversal) -> Card:
    if not (notice := report.notice):
        return Card([tr("That cannot be undone, and nothing was changed."), *what_stays(report)], "bad")
    told = _brought_back(report, notice) if report.restored else _taken_back(report, notice)
    lines = [*told, *what_stays(report), *map(_standing, report.figures)]
    lines.append("" if report.restored else small(tr("It stays in the log, struck out.")))
    return Card(lines, "secret" if notice.audience == "gm" else "plain")


def what_stays(report: Reversal) -> list[str]:
    return [
        *(
            tr("This stays, since the item has moved on: {sentence}.", sentence=sentence(each))
            for each in report.left_standing[:3]
        ),
        *first_of([escape(each) for each in report.stays], 1200),
    ]


def _standing(figure: Figure) -> str:
    wyrd = f"Wyrd {figure.wyrd.left}/{figure.wyrd.value}" if figure.wyrd else ""
    name = figure.face.name
    return dotted(
        how_they_stand(name, figure.health, figure.vitality) if figure.health else escape(name), wyrd
    )


def _brought_back(report: Reversal, notice: Entry) -> list[str]:
    """Lines for what an undo restored. A speech is not quoted, since it may be undone again."""
    return [
        tr("## Brought back"),
        *(
            clipped(sentence(replace(each, voided=each.tells_words), around=report.around), 700)
            for each in report.restored[:3]
        ),
        dotted(
            (tr("Gave {gains} again.", gains=notice.gains) if notice.gains else ""),
            (tr("Took {losses} again.", losses=notice.losses) if notice.losses else ""),
        ),
    ]


def _taken_back(report: Reversal, notice: Entry) -> list[str]:
    entry, *others = report.entries
    numbers = [str(each.shown_number) for each in others if each.shown_number]
    ids = {each.id for each in report.entries}
    attacks = sum(each.attack_id in ids for each in report.around.contests.values())
    moves = (move for each in report.entries for move in each.changes if entry.roll)
    strained = {
        move.track if isinstance(move, Strain) else "vitality"
        for move in moves
        if isinstance(move, Wound) or (isinstance(move, Strain) and move.loss)
    }
    if attacks > 1:
        heading = tr("All {attacks} of the mob's attacks are undone", attacks=attacks)
    elif entry.roll:
        heading = (
            tr("Roll {shown_number} is undone", shown_number=entry.shown_number)
            if entry.shown_number
            else tr("That roll is undone")
        )
    else:
        heading = tr("Undone")
    return [
        f"## {heading}",
        f"~~{clipped(sentence(entry, around=report.around), 1500)}~~",
        tr("Its contest is over.")
        if entry.roll and entry.roll.contest_id and not entry.roll.is_damage and attacks < 2
        else "",
        _fell_with_it(numbers),
        *(
            tr("{name} is dead.", name=escape(each.name))
            for each in report.entries
            if each.event.kind == "revived"
        ),
        tr("Refunded {gains}.", gains=notice.gains) if notice.gains else "",
        tr("Removed {losses}.", losses=notice.losses) if notice.losses else "",
        tr("Its wounds no longer count.") if strained - {"wyrd"} else "",
        tr("Its Wyrd is given back.") if "wyrd" in strained else "",
        *(_GIVEN_BACK[type(move)]() for move in notice.changes if type(move) in _GIVEN_BACK),
        tr("What was read cannot be unread.") if entry.tells_words else "",
    ]


def _fell_with_it(numbers: Sequence[str]) -> str:
    told = tr_count(
        "Roll {numbers} fell with it.", "Rolls {numbers} fell with it.", len(numbers), numbers=all_of(numbers)
    )
    return told if numbers else ""
