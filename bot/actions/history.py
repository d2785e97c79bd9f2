"""Looking back through the log, and striking a mistake out of it."""

from dataclasses import replace

from bot.actions import banks, calls, contests, who
from bot.actions.turn import Turn
from bot.store.log import Viewer
from core.bank import Change, withdraw
from core.limits import LARGEST_COUNT
from core.log import Entry
from core.refusal import Refusal
from core.reports import LogPage, Voided
from core.stats import Stats, tally

_PAGE_SIZE = 10


def latest(turn: Turn, name: str | None) -> LogPage:
    return page(turn, who.find(turn, name).id if name else 0, LARGEST_COUNT, newer=False)


def page(turn: Turn, character_id: int, edge: int, newer: bool) -> LogPage:
    viewer = Viewer(turn.is_gm, turn.caller.channel_id)
    entries = turn.store.log.page(viewer, character_id, edge, newer=newer, size=_PAGE_SIZE + 1)
    more, shown = len(entries) > _PAGE_SIZE, entries[:_PAGE_SIZE]
    if newer:
        return LogPage(tuple(reversed(shown)), character_id, has_older=True, has_newer=more)
    return LogPage(tuple(shown), character_id, has_older=more, has_newer=edge < LARGEST_COUNT)


def stats(turn: Turn, name: str | None) -> Stats:
    return stats_of(turn, who.find(turn, name).id if name else 0)


def stats_of(turn: Turn, character_id: int) -> Stats:
    return tally(turn.store.log.standing_public_rolls(character_id), character_id)


def suggest_rolls(turn: Turn) -> list[Entry]:
    turn.require_gm()
    return turn.store.log.last_public_rolls(_PAGE_SIZE)


def void(turn: Turn, number: int | None) -> Voided:
    """Take back what a roll earned, as far as it is still there, and then refund what it spent."""
    turn.require_gm()
    entry = _to_void(turn, number)
    changes: list[Change] = []
    for change in entry.changes:
        changes += withdraw(change.amount.gains, banks.sources(turn, change.character_id))
    refunds = (Change(change.character_id, change.amount.losses) for change in entry.changes)
    changes += [
        refund for refund in refunds if refund.amount and turn.store.characters.get(refund.character_id)
    ]
    entry = turn.store.log.save(replace(entry, voided=True))
    notice = replace(
        turn.entry("void", text=f"roll {entry.number}" if entry.number else "a roll"),
        audience=entry.audience,
        character_id=entry.character_id,
        person_id=entry.user_id if entry.goes_by_its_roller else None,
        name=entry.name,
        changes=tuple(changes),
    )
    damage_of = entry.contest_id if entry.throw.roll.system == "damage" else None
    reopened = contests.report(turn, damage_of) if damage_of else None
    return Voided(entry, turn.record(notice), calls.report_for(turn, entry), reopened)


def _to_void(turn: Turn, number: int | None) -> Entry:
    log = turn.store.log
    if number is None:
        in_thread = turn.audience == "thread"
        entry = (
            log.last_roll_in_thread(turn.caller.channel_id)
            if in_thread
            else next(iter(log.last_public_rolls(1)), None)
        )
        if not entry:
            raise Refusal("There is no roll here to void.")
        return entry
    turn.require_whole_table()
    if not (entry := log.numbered(number)):
        raise Refusal(f"There is no roll {number}. A roll's number is at the foot of its card.", "/party log")
    if entry.voided:
        raise Refusal(f"Roll {number} has been voided already.")
    return entry
