"""Looking back through the log."""

import re
from itertools import islice

from bot.actions import references, undo, who
from bot.actions.turn import Turn
from core.limits import LARGEST_COUNT
from core.phrases import tr
from core.records.log import Entry, LogPage, Reversal
from core.refusal import Refusal
from core.stats import Stats, tally
from core.text import fold

_PAGE_SIZE = 10
_HIDDEN_OFFERED = 5


def latest(turn: Turn, name: str | None) -> LogPage:
    return page(turn, who.to_read(turn, name).id if name else None, LARGEST_COUNT, newer=False)


def page(turn: Turn, character_id: int | None, edge: int, newer: bool) -> LogPage:
    entries = turn.store.log.page(turn.viewer, character_id, edge, newer=newer, size=_PAGE_SIZE + 1)
    more, shown = len(entries) > _PAGE_SIZE, entries[:_PAGE_SIZE]
    if newer:
        return LogPage(
            tuple(reversed(shown)),
            references.around(turn, shown),
            character_id,
            has_older=True,
            has_newer=more,
            viewer_id=turn.user.id,
        )
    return LogPage(
        tuple(shown),
        references.around(turn, shown),
        character_id,
        has_older=more,
        has_newer=edge < LARGEST_COUNT,
        viewer_id=turn.user.id,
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
    own = (
        each for each in turn.store.log.latest_standing() if each.shown_number and each.place == turn.place
    )
    open_rolls = (
        islice(own, _PAGE_SIZE) if turn.place and turn.group else turn.store.log.last_public_rolls(_PAGE_SIZE)
    )
    return sorted([*open_rolls, *hidden], key=lambda entry: -entry.id)


def last_if_unseen(turn: Turn) -> list[Entry]:
    """When the last throw was not seen here: that one, if it was a roll, and the last that was."""
    turn.require_gm()
    throws = (
        entry
        for entry in turn.store.log.latest_standing()
        if entry.event.kind in ("roll", "sound", "consumed", "acted")
    )
    last = next((each for each in throws if _is_of_this_place(turn, each)), None)
    if not last or last.audience in ("table", turn.audience):
        return []
    return [entry for entry in (last, _last_here(turn)) if entry and entry.roll]


def _is_of_this_place(turn: Turn, entry: Entry) -> bool:
    """Another group's play is never the last thing here, nor is one private thread's in another."""
    is_in_another_thread = turn.place and entry.place and entry.place != turn.place
    return turn.party.group(entry.group_id) == turn.group and not is_in_another_thread


def void(turn: Turn, typed: str | None) -> Reversal:
    turn.require_gm()
    if not typed:
        entry = undo.whole_of(turn, last) if (last := _last_here(turn)) else None
    elif entry_id := who.id_in(typed):
        entry = turn.store.log.get(entry_id)
    elif number := re.fullmatch(r"(?:roll ?|#)?([0-9]{1,15})(?: ·.*)?", fold(typed)):
        turn.require_a_table()
        log, wanted = turn.store.log, int(number[1])
        entry = log.numbered_in_thread(turn.place, wanted) if turn.place else log.numbered(wanted)
    else:
        entry = None
    if not entry or (typed and not entry.roll) or entry.audience == "roller":
        cause = tr("There is no roll {typed}. A roll's number is at the foot of its card.", typed=typed)
        raise Refusal(cause, "/party log") if typed else Refusal(tr("There is no roll here to undo."))
    if entry.voided:
        raise Refusal(
            tr("Roll {number} has been undone already.", number=entry.shown_number)
            if entry.shown_number
            else tr("That roll has been undone already.")
        )
    return undo.announced(turn, undo.reverse(turn, entry, alone=bool(typed)))


def _last_here(turn: Turn) -> Entry | None:
    log = turn.store.log
    if turn.place:
        rolls = list(filter(None, [log.last_roll_in_thread(turn.place)]))
    else:
        rolls = log.last_public_rolls(1, turn.group_id if turn.party.groups else None)
    # Using an item or taking a stance stands where a roll would.
    acts = (
        each
        for kind in ("consumed", "acted")
        for each in log.standing_since(kind, rolls[0].id if rolls else 0, _PAGE_SIZE)
    )
    return max(
        (*rolls, *(each for each in acts if each.place == turn.place and _is_of_this_place(turn, each))),
        key=lambda each: each.id,
        default=None,
    )
