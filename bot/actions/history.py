"""Looking back through the log."""

import re
from itertools import islice

from bot.actions import references, undo, who
from bot.actions.turn import Turn
from bot.store.log import Viewer
from core.limits import LARGEST_COUNT
from core.records.log import Entry, LogPage, Reversal
from core.refusal import Refusal
from core.stats import Stats, tally
from core.text import fold

_PAGE_SIZE = 10
_HIDDEN_OFFERED = 5


def latest(turn: Turn, name: str | None) -> LogPage:
    return page(turn, who.to_read(turn, name).id if name else None, LARGEST_COUNT, newer=False)


def page(turn: Turn, character_id: int | None, edge: int, newer: bool) -> LogPage:
    viewer = Viewer(turn.is_gm, turn.caller.channel_id)
    entries = turn.store.log.page(viewer, character_id, edge, newer=newer, size=_PAGE_SIZE + 1)
    more, shown = len(entries) > _PAGE_SIZE, entries[:_PAGE_SIZE]
    if newer:
        return LogPage(
            tuple(reversed(shown)),
            references.around(turn, shown),
            character_id,
            has_older=True,
            has_newer=more,
        )
    return LogPage(
        tuple(shown),
        references.around(turn, shown),
        character_id,
        has_older=more,
        has_newer=edge < LARGEST_COUNT,
    )


def stats(turn: Turn, name: str | None) -> Stats:
    return stats_of(turn, who.to_read(turn, name).id if name else None)


def stats_of(turn: Turn, character_id: int | None) -> Stats:
    return tally(turn.store.log.standing_public_rolls(character_id), character_id)


def suggest_rolls(turn: Turn) -> list[Entry]:
    turn.require_gm()
    hidden = islice(
        (entry for entry in turn.store.log.latest_standing() if entry.is_hidden_roll), _HIDDEN_OFFERED
    )
    return sorted([*turn.store.log.last_public_rolls(_PAGE_SIZE), *hidden], key=lambda entry: -entry.id)


def last_if_unseen(turn: Turn) -> list[Entry]:
    """When the last throw was not seen here: that one, if it was a roll, and the last that was."""
    turn.require_gm()
    throws = (
        entry
        for entry in turn.store.log.latest_standing()
        if entry.event.kind in ("roll", "sound", "consumed", "acted")
    )
    if turn.audience == "thread":
        throws = (
            each for each in throws if each.audience != "thread" or each.channel_id == turn.caller.channel_id
        )
    last = next(throws, None)
    if not last or last.audience in ("table", turn.audience):
        return []
    return [entry for entry in (last, _last_here(turn)) if entry and entry.roll]


def void(turn: Turn, typed: str | None) -> Reversal:
    turn.require_gm()
    if not typed:
        entry = undo.whole_of(turn, last) if (last := _last_here(turn)) else None
    elif entry_id := who.id_in(typed):
        entry = turn.store.log.get(entry_id)
    elif number := re.fullmatch(r"(?:roll ?|#)?([0-9]{1,15})(?: ·.*)?", fold(typed)):
        turn.require_whole_table()
        entry = turn.store.log.numbered(int(number[1]))
    else:
        entry = None
    if not entry or (typed and not entry.roll) or entry.audience == "roller":
        cause = f"There is no roll {typed}. A roll's number is at the foot of its card."
        raise Refusal(cause, "/party log") if typed else Refusal("There is no roll here to void.")
    if entry.voided:
        raise Refusal(f"{f'Roll {entry.number}' if entry.number else 'That roll'} has been voided already.")
    return undo.announced(turn, undo.reverse(turn, entry, alone=bool(typed)))


def _last_here(turn: Turn) -> Entry | None:
    if turn.audience == "thread":
        return turn.store.log.last_roll_in_thread(turn.caller.channel_id)
    log = turn.store.log
    rolls = log.last_public_rolls(1)
    # Using an item or taking a stance stands where a roll would.
    acts = (
        each
        for kind in ("consumed", "acted")
        for each in log.standing_since(kind, rolls[0].id if rolls else 0, 1)
    )
    return max(
        (*rolls, *(each for each in acts if each.audience == "table")), key=lambda each: each.id, default=None
    )
