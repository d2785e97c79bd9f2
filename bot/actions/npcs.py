"""An NPC is one thing. Its reason and notes are a note, its sheet a character's, and its name joins them."""

from collections.abc import Iterable

from bot.actions import who
from bot.actions.fights import roster
from bot.actions.turn import Turn
from core import limits
from core.records.moves import Retirement
from core.records.party import Character, Listed
from core.records.prep import Heading, Note, NpcNote
from core.sheet import Sheet
from core.text import fold


def without_a_note(turn: Turn) -> list[Heading]:
    """The NPCs who have only a sheet.

    Each has a blank note under the character's id, which is stored once something is written in it.
    """
    noted = set(map(fold, turn.store.notes.npc_titles().values()))
    return [Heading(npc.id, "npc", npc.name) for npc in roster.templates(turn) if fold(npc.name) not in noted]


def blank_note(heading: Heading) -> NpcNote:
    return NpcNote(id=heading.id, kind="npc", title=heading.title)


def character_of(turn: Turn, note: Note) -> Character | None:
    npcs = turn.store.characters.npcs() if note.kind == "npc" else []
    return who.whole_if_any(turn, next((each for each in npcs if fold(each.name) == fold(note.title)), None))


def give_a_sheet(turn: Turn, note: Note) -> None:
    """Give an NPC's note an empty sheet, so that the NPC can be named wherever a character can."""
    has_room = turn.store.characters.count_of(npcs=True) < limits.NPCS
    if note.kind == "npc" and has_room and not who.objection_to(note.title, who.taken_names(turn, npc=True)):
        who.create(turn, note.title, None, Sheet())


def retirements_with_their_notes(turn: Turn, npcs: Iterable[Listed]) -> list[Retirement]:
    """The moves that retire NPCs whose notes are removed.

    Each keeps the alias that its note gave, so that a fight does not post its real name.
    """
    # All are read before any is written, since a write would have every alias read again.
    aliases = {npc.id: who.alias_of(turn, npc) for npc in npcs}
    for npc_id, alias in aliases.items():
        turn.store.characters.set_fields(npc_id, alias=alias)
    return [Retirement(npc_id, True) for npc_id in aliases]
