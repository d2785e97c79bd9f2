"""An NPC is one thing. Its reason and notes are a note, its sheet a character's, and its name joins them."""

from collections.abc import Sequence

from bot.actions import who
from bot.actions.fights import roster
from bot.actions.turn import Turn
from core import limits
from core.records.party import Character
from core.records.prep import Note, NpcNote
from core.sheet import Sheet
from core.text import fold


def without_a_note(turn: Turn, notes: Sequence[Note]) -> list[NpcNote]:
    """A blank note for each, under the character's id. It is stored once something is written in it."""
    noted = {fold(note.title) for note in notes if note.kind == "npc"}
    return [
        NpcNote(id=npc.id, kind="npc", title=npc.name)
        for npc in roster.templates(turn)
        if fold(npc.name) not in noted
    ]


def character_of(turn: Turn, note: Note) -> Character | None:
    npcs = turn.store.characters.npcs() if note.kind == "npc" else []
    return who.whole_if_any(turn, next((each for each in npcs if fold(each.name) == fold(note.title)), None))


def give_a_sheet(turn: Turn, note: Note) -> None:
    """An empty one, so that the NPC can be named wherever a character can."""
    has_room = turn.store.characters.count_of(npcs=True) < limits.NPCS
    if note.kind == "npc" and has_room and not who.objection_to(note.title, who.taken_names(turn, npc=True)):
        who.create(turn, note.title, None, Sheet())
