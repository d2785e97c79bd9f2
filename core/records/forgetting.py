"""Records without one person in them."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from core import gate
from core.bank import Change
from core.records.events import Consumed, Declared, Event, Retold, Rolled, Worded
from core.records.kinds import KINDS
from core.records.log import Entry
from core.records.moves import ConditionMove, Handover, Move, Tick
from core.systems import system_of
from core.tracks import Strain

NOBODY = "Someone"
REMOVED = "(removed)"


@dataclass(frozen=True, slots=True)
class Leaver:
    user_id: str
    character_ids: frozenset[int]


def anonymous(entry: Entry, leaver: Leaver) -> Entry:
    """An entry without its person.

    Faces and numbers stay, so that the others' log has no gaps and sealed sessions still verify.
    """
    made = entry.user_id == leaver.user_id
    about = (
        entry.character_id in leaver.character_ids
        or entry.person_id == leaver.user_id
        or (made and (entry.goes_by_its_roller or KINDS[entry.event.kind].erasure == "own"))
        or any(
            isinstance(m, Handover) and leaver.user_id in (m.giver_id, m.receiver_id) for m in entry.changes
        )
    )
    if about:
        # These hold only numbers, and others' banks, Vitality and clocks are worked out from them.
        counted = tuple(move for move in entry.changes if isinstance(move, Change | Strain | Tick))
        entry = replace(entry, character_id=None, person_id=None, name=NOBODY, changes=counted)
    else:
        others = (move for move in entry.changes if not _is_a_condition_of(leaver, move))
        entry = replace(entry, changes=tuple(others))
    if made:
        entry = replace(entry, user_id=None, user_name=NOBODY)
    if (
        isinstance(event := entry.event, Rolled | Consumed)
        and event.deed
        and event.deed.target_id in leaver.character_ids
    ):
        entry = replace(entry, event=replace(event, deed=replace(event.deed, target_id=0, target_name="")))
    # What somebody wrote stays theirs, whoever came to play its character.
    is_theirs = made if KINDS[entry.event.kind].erasure == "own" else about
    return replace(entry, event=_wordless(entry.event, is_theirs))


def unquoted(recap: Entry, speakers: Collection[str]) -> Entry:
    """A rewritten recap without the lines that still quote some people."""
    if not isinstance(retold := recap.event, Retold):
        return recap
    openings = tuple(f"{each}: “" for each in speakers)
    kept = (line for line in retold.text.splitlines() if not line.startswith(openings))
    return replace(recap, event=replace(retold, text=gate.chosen("\n".join(kept).strip() or REMOVED)))


def speakers_among(entries: Iterable[Entry], leaver: Leaver) -> set[str]:
    """The names under which a recap would quote somebody's speeches and kept messages."""
    quoted = (each for each in entries if getattr(each.event, "of", each.event.kind) in ("said", "kept"))
    return {
        each.name
        for each in quoted
        if each.character_id in leaver.character_ids or each.person_id == leaver.user_id
    }


def _is_a_condition_of(leaver: Leaver, move: Move) -> bool:
    """A rest, or the end of a fight, holds the conditions that it took from several characters."""
    return isinstance(move, ConditionMove) and move.character_id in leaver.character_ids


def _wordless(event: Event, about_them: bool) -> Event:
    match KINDS[event.kind].erasure, event:
        case "nothing", _:
            return event
        case "reason", Declared() as declared:
            return replace(declared, reason=declared.reason and REMOVED)
        case "words", Rolled(throw=throw) as rolled:
            nameless = replace(throw, roll=system_of(throw.roll).nameless(throw.roll))
            deed = rolled.deed and replace(rolled.deed, name="", effect=None, needs_gm=False)
            return replace(rolled, typed="", effect="", edges=(), throw=nameless, deed=deed)
    kind = event.of if isinstance(event, Worded) else event.kind
    return Worded("worded", kind, REMOVED) if about_them else event
