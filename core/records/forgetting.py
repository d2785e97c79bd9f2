"""Records without one person in them."""

from dataclasses import dataclass, replace

from core.bank import Change
from core.records.events import Declared, Event, Happened, Rolled, Undone, Worded, Wrote
from core.records.log import Entry
from core.records.moves import Handover
from core.systems import system_of
from core.tracks import Strain

NOBODY = "Someone"
_REMOVED = "(removed)"


@dataclass(frozen=True, slots=True)
class Leaver:
    user_id: str
    character_ids: frozenset[int]


def anonymous(entry: Entry, leaver: Leaver) -> Entry:
    """Faces and numbers stay, so that the others' log has no gaps and sealed sessions still verify."""
    made = entry.user_id == leaver.user_id
    about = (
        entry.character_id in leaver.character_ids
        or entry.person_id == leaver.user_id
        or (made and (entry.goes_by_its_roller or isinstance(entry.event, Wrote)))
        or any(
            isinstance(m, Handover) and leaver.user_id in (m.giver_id, m.receiver_id) for m in entry.changes
        )
    )
    if about:
        # These hold only numbers, and others' banks and Vitality are worked out from them.
        counted = tuple(move for move in entry.changes if isinstance(move, Change | Strain))
        entry = replace(entry, character_id=None, person_id=None, name=NOBODY, changes=counted)
    if made:
        entry = replace(entry, user_id=None, user_name=NOBODY)
    return replace(entry, event=_wordless(entry.event, about))


def _wordless(event: Event, about_them: bool) -> Event:
    match event:
        case Rolled(throw=throw):
            return replace(
                event,
                typed="",
                effect="",
                edges=(),
                throw=replace(throw, roll=system_of(throw.roll).nameless(throw.roll)),
            )
        case Declared():
            return replace(event, reason=event.reason and _REMOVED)
        case Happened() | Undone():
            return event
    return (
        Worded("worded", event.of if isinstance(event, Worded) else event.kind, _REMOVED)
        if about_them
        else event
    )
