"""What a void took back, and how those whom it touched stand now."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

from bot.actions import references
from bot.actions.turn import Turn
from core.records.events import Undone
from core.records.faces import Figure, figure_of
from core.records.log import Around, Entry, Reversal
from core.records.moves import Wound
from core.tracks import Strain, Track

_FIGURES_TOLD = 10


def report(turn: Turn, notice: Entry, *, with_figures: bool) -> Reversal | None:
    """What an undo took back.

    None for an entry that is no void, or that is from before voids named their entries.
    """
    if not (entries := _targets(turn, notice)):
        return None
    restored = tuple(
        each for each in _targets(turn, entries[0]) if each.audience != "gm" or notice.audience == "gm"
    )
    around = references.around(turn, restored or entries)
    reversal = Reversal(entries, notice, around, restored)
    return as_all_stand(turn, reversal) if with_figures else reversal


def as_all_stand(turn: Turn, reversal: Reversal) -> Reversal:
    """Add how those whom an undo touched stand now. Its action cannot tell, since its bundle comes later."""
    if not reversal.notice:
        return reversal
    figures = _figures(turn, reversal.notice, reversal.restored or reversal.entries, reversal.around)
    return replace(reversal, figures=tuple(islice(figures, _FIGURES_TOLD)))


def _targets(turn: Turn, entry: Entry) -> tuple[Entry, ...]:
    if not isinstance(void := entry.event, Undone):
        return ()
    log = turn.store.log
    return tuple(filter(None, [*map(log.get, void.targets)] or [log.numbered(void.number or 0)]))


def _figures(turn: Turn, notice: Entry, entries: Sequence[Entry], around: Around) -> Iterator[Figure]:
    """Those whose Vitality or Wyrd it changed. An NPC goes only by a name that the table has heard."""
    if not turn.party.game.has_tracks:
        return
    heard = {each.defender_id: each.defender_name for each in around.contests.values()}
    heard |= {each.character_id: each.name for each in around.entries.values() if each.roll}
    heard |= {each.character_id: each.name for each in entries if each.event.kind == "affected"}
    for own, track in dict(_strained(entries)).items():
        character, fighter = turn.store.characters.get(own), turn.fighter(own)
        if not character or character.retired or not (character.sheet.vitality or character.sheet.wyrd):
            continue
        if not character.is_npc or notice.audience == "gm":
            yield figure_of(character, "", ())
        elif track == "vitality" and (name := fighter.name if fighter else heard.get(own)):
            yield figure_of(character, name, tuple(each.name for each in character.conditions))


def _strained(entries: Iterable[Entry]) -> Iterator[tuple[int, Track]]:
    for move in (move for entry in entries for move in entry.changes):
        if isinstance(move, Wound):
            yield move.character_id, "vitality"
        elif isinstance(move, Strain) and move.track != "shield" and (move.loss or move.afresh):
            yield move.holder_id, move.track
