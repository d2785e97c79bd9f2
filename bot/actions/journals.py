"""Characters' journals: what was read aloud, and what they learnt, by scene."""

from dataclasses import replace

from bot.actions import who
from bot.actions.turn import Turn, found
from core import limits
from core.records.journals import Journal, Learnt
from core.records.party import Character


def journal(turn: Turn, name: str | None) -> Journal:
    return _journal(turn, who.find_controlled(turn, name))


def journal_again(turn: Turn, character_id: int) -> Journal:
    return _journal(turn, who.controlled_by_id(turn, character_id))


def entry(turn: Turn, character_id: int, entry_id: int) -> Learnt:
    entries = journal_again(turn, character_id).entries
    return found(next((each for each in entries if each.id == entry_id), None), "entry")


def _journal(turn: Turn, character: Character) -> Journal:
    """A scene's title may give the plot away, so it shows only once a passage has borne it."""
    notes, heard = turn.store.notes.all(), turn.store.log.passages(limits.JOURNAL_PASSAGES)
    titles: dict[int | None, str] = {each.scene_id: each.title for each in heard.values() if each.title}
    heard_in = {each.scene_id for each in heard.values()}
    visits: dict[int | None, int] = {each.id: each.visit for each in notes if each.kind == "scene"}
    passages = [
        Learnt(own, "aloud", each.title, each.text, each.scene_id) for own, each in reversed(heard.items())
    ]
    known = [Learnt.of(note, character.id) for note in reversed(notes) if note.is_known_to(character)]
    entries = [
        replace(
            each,
            scene=titles.get(each.scene_id, ""),
            scene_id=each.scene_id if visits.get(each.scene_id) or each.scene_id in heard_in else None,
        )
        for each in (*passages, *known)
    ]
    entries.sort(key=lambda each: (-visits.get(each.scene_id, 0), -(each.scene_id or 0)))
    return Journal(character, tuple(entries))
