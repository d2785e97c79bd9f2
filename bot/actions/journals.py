"""Characters' journals: what was read aloud, and what they learnt, by scene."""

from dataclasses import replace
from itertools import takewhile

from bot.actions import who
from bot.actions.turn import Turn, found
from bot.store.log import Viewer
from core import gate, limits
from core.gate import NOTHING
from core.records.events import ReadAloud, Wrote
from core.records.journals import Journal, Learnt
from core.records.log import Entry
from core.records.moves import Knowledge
from core.records.party import Character, Listed

_NEWS = 5


def journal(turn: Turn, name: str | None) -> Journal:
    character = who.to_read(turn, name)
    who.require_control(turn, character)
    return _journal(turn, character)


def journal_again(turn: Turn, character_id: int) -> Journal:
    """A journal, for its buttons.

    Somebody who has no character still has what they wrote, in the journal of a blank one.
    """
    is_blank = turn.seat.party_id and not (
        turn.store.characters.get(character_id) or who.living(turn, turn.user.id)
    )
    return _journal(turn, who.own_if_any(turn) if is_blank else who.controlled_by_id(turn, character_id))


def keepers(turn: Turn) -> list[Listed]:
    """The characters whose journals this person may open."""
    return [each for each in who.readable(turn) if turn.is_gm or each.owner_id == turn.user.id]


def entry(turn: Turn, character_id: int, entry_id: int) -> Learnt:
    entries = journal_again(turn, character_id).entries
    return found(next((each for each in entries if each.id == entry_id), None))


def _journal(turn: Turn, character: Character) -> Journal:
    """A scene's title may give the plot away, so it shows only once a passage has borne it."""
    notes, witness = turn.store.notes.all(), Viewer(character_ids=(character.id,))
    read = turn.store.log.between(witness, 0, limits.LARGEST_COUNT, ["read_aloud"], limits.JOURNAL_PASSAGES)
    heard = {
        each.id: each.event
        for each in reversed(read)
        if isinstance(each.event, ReadAloud) and each.was_witnessed_by(character.id)
    }
    titles: dict[int | None, str] = {each.scene_id: each.title for each in heard.values() if each.title}
    heard_in = {each.scene_id for each in heard.values()}
    visits: dict[int | None, int] = {each.id: each.visit for each in notes if each.kind == "scene"}
    passages = [
        Learnt(own, "aloud", each.title, each.text, each.scene_id, pictures=each.pictures)
        for own, each in reversed(heard.items())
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
    own = (
        Learnt(each.id, "wrote", NOTHING, gate.chosen(each.event.text))
        for each in _written(turn, character)
        if isinstance(each.event, Wrote)
    )
    return Journal(character, (*entries, *own), unread(turn, character))


def _written(turn: Turn, character: Character) -> list[Entry]:
    """What a player wrote stays theirs when a character changes hands, and moves to their next journal."""
    log = turn.store.log
    notes = log.standing_of("wrote", character.id, limits.JOURNAL_NOTES)
    if turn.is_gm and character.owner_id != turn.user.id:
        return notes
    others = log.players_of(character.id) - {turn.user.id}
    owned = {each.id for each in turn.store.characters.owned_by(turn.user.id)}
    left_behind = (
        each for each in log.written_by(turn.user.id, limits.JOURNAL_NOTES) if each.character_id not in owned
    )
    return [*(each for each in notes if each.user_id not in others), *(() if turn.is_gm else left_behind)]


def write(turn: Turn, character_id: int, text: str) -> Entry:
    """Write a note in a journal. Like the rest of a journal, it is for its player and the GMs."""
    character = who.to_act_as(turn, character_id)
    written = len(turn.store.log.standing_of("wrote", character.id, limits.JOURNAL_NOTES))
    limits.at_most(written + 1, limits.JOURNAL_NOTES, "The limit is {most:,} notes of your own a journal.")
    return turn.log(Wrote("wrote", text), character, secret=True)


def unread(turn: Turn, character: Character) -> tuple[int, ...]:
    """The notes that a character alone was given since their player last opened the journal."""
    given = (
        turn.store.log.standing_of("note_revealed", character.id, _NEWS)
        if character.owner_id == turn.user.id
        else []
    )
    new = takewhile(lambda entry: not turn.store.notices.has(turn.user.id, f"read {entry.id}"), given)
    return tuple(move.note_id for entry in new for move in entry.changes if isinstance(move, Knowledge))


def mark_as_read(turn: Turn, character_id: int) -> None:
    for entry in turn.store.log.standing_of("note_revealed", character_id, 1):
        turn.store.notices.add_once(turn.user.id, f"read {entry.id}")
