"""Characters and their sheets."""

from dataclasses import dataclass, replace

from bot.actions import ledger, who
from bot.actions.turn import Turn, found
from core.reading import names
from core.reading.suggestions import Suggestion
from core.records import events
from core.records.log import Entry
from core.records.moves import Retirement
from core.records.party import Character
from core.records.sheets import SheetChange
from core.refusal import Refusal
from core.sheet import Sheet
from core.sheet_changes import differences
from core.sheet_text import SheetEdit, fingerprint, merge
from core.text import fold, matches


@dataclass(frozen=True, slots=True)
class Subject:
    """Whose sheet a command is about, as its options say."""

    name: str | None = None
    npc: bool = False
    whose: str | None = None


def found_or_begun(turn: Turn, subject: Subject) -> Character:
    """The character whose sheet this sets: an existing one, or a new one."""
    if subject.npc:
        turn.require_gm()
    owner_id = None if subject.npc else turn.user.id
    if subject.whose:
        named = who.find_controlled(turn, subject.whose, asking="who")
        if not subject.name:
            return named
        owner_id = named.owner_id
    elif not subject.name:
        return who.own(turn)
    return _called(turn, subject.name, owner_id)


def _called(turn: Turn, typed: str, owner_id: str | None) -> Character:
    """Part of a name could mean that character, or a new one. Quotes say that it is the whole name."""
    name = names.quoted(typed) or typed
    theirs = who.living(turn, owner_id) if owner_id else turn.store.characters.npcs()
    if existing := next(
        (c for c in theirs if {fold(name), fold(typed)} & {fold(c.name), f"id:{c.id}"}), None
    ):
        return who.whole(turn, existing)
    _require_free_name(turn, name, npc=owner_id is None)
    # The first sheet takes over the character that its player has rolled as so far, bank and all.
    if unnamed := next((character for character in theirs if not character.has_sheet), None):
        return replace(who.whole(turn, unnamed), name=name)
    is_prepared = owner_id is None and turn.store.notes.npc_called(name)
    if name == typed and not is_prepared and (fits := names.match(name, theirs).fits):
        raise names.Question(
            f"Is “{name}” a new character?",
            "name",
            *((f"No, edit {each.name}", f"id:{each.id}") for each in fits[:4]),
            (f"Yes, start {name}", f'"{name}"'),
        )
    return who.create(turn, name, owner_id)


def draft(turn: Turn, subject: Subject) -> tuple[Character, bool]:
    """The character, and whether it is stored as it stands. Nothing is, until its sheet has been read."""
    character = found_or_begun(turn, subject)
    return character, turn.store.characters.get(character.id) == character


def edit_sheet(turn: Turn, subject: Subject, edit: SheetEdit, shown: int = 0) -> SheetChange:
    """`shown` is the fingerprint of the sheet that a form held; lines deleted from it are then removed."""
    character = found_or_begun(turn, subject)
    before, system = character.sheet, turn.party.system
    whole = shown == fingerprint(before) and not edit.shifts
    merged = turn.read(merge, before, edit, system, whole=whole)
    another = not character.has_sheet and len(who.living(turn, character.owner_id or "")) > 1
    character = _begin(turn, character)
    entry = save_sheet(turn, character, merged.sheet)
    return SheetChange(
        replace(character, sheet=merged.sheet), edit, merged, before, system, whole, another, entry
    )


def by_button(turn: Turn, character_id: int) -> Subject:
    character = found(turn.store.characters.get(character_id), "character")
    if character.retired or not (turn.is_gm or character.owner_id == turn.user.id):
        raise Refusal("That sheet is not yours to edit now.")
    return Subject(whose=f"id:{character.id}")


def fill_in(turn: Turn, character_id: int) -> SheetChange:
    subject = by_button(turn, character_id)
    if not (missing := found_or_begun(turn, subject).sheet.missing_starting_values):
        raise Refusal("That sheet has all its starting values.")
    return edit_sheet(turn, subject, SheetEdit(missing))


def save_sheet(turn: Turn, character: Character, sheet: Sheet) -> Entry | None:
    if sheet == character.sheet:
        return None
    edited = events.SheetEdited(
        "sheet", differences(character.sheet, sheet, tracks=turn.party.system != "tweak")
    )
    return turn.log(edited, character, ledger.sheet_move(character.id, character.sheet, sheet))


def use(turn: Turn, name: str) -> Character:
    """Picking a retired character brings them back."""
    character = who.find(turn, name, turn.store.characters.owned_by(turn.user.id))
    if character.owner_id != turn.user.id:
        raise Refusal(f"{character.name} is not your character.")
    if character.retired:
        _require_free_name(turn, character.name, npc=False)
        turn.log(events.Happened("returned"), character, Retirement(character.id, False))
    return _put_in_use(turn, replace(character, retired=False))


def rename(turn: Turn, name: str, whose: str | None) -> Entry:
    character = who.find_controlled(turn, whose, asking="who")
    if fold(name) != fold(character.name):
        _require_free_name(turn, name, npc=character.is_npc)
    if character.is_npc and (note := turn.store.notes.npc_called(character.name)):
        if turn.store.notes.npc_called(name) not in (None, note):
            raise Refusal(f"There is already an NPC called “{name}” in your prep.")
        turn.store.notes.save(replace(note, title=name))
    turn.touch_open_calls()
    turn.store.fights.rename(character.id, character.name, name)
    renamed = turn.store.characters.save(replace(character, name=name, has_sheet=True))
    return turn.log(events.Renamed("renamed", character.name), renamed)


def retire(turn: Turn, whose: str | None) -> Entry:
    if not whose and not who.living(turn, turn.user.id):
        raise Refusal("You have no character here to retire.")
    character = who.find_controlled(turn, whose, asking="who")
    return turn.log(events.Happened("retired"), character, Retirement(character.id, True))


def suggest_own(turn: Turn, typed: str) -> list[Suggestion]:
    return who.suggest(turn.store.characters.owned_by(turn.user.id), typed)


def suggest_npcs(turn: Turn, typed: str) -> list[Suggestion]:
    """By their bare names, since any other text would start a new NPC."""
    turn.require_gm()
    named = [*(npc.name for npc in turn.store.characters.npcs()), *turn.store.notes.npc_titles().values()]
    each_once = {fold(name): name for name in reversed(named)}.values()
    return [Suggestion(name, name) for name in reversed(each_once) if matches(typed, name)]


def _begin(turn: Turn, character: Character) -> Character:
    """A player's new sheet is the one that they play."""
    if character.has_sheet:
        return character
    character = replace(character, has_sheet=True)
    return turn.store.characters.save(character) if character.is_npc else _put_in_use(turn, character)


def _put_in_use(turn: Turn, character: Character) -> Character:
    for other in who.living(turn, character.owner_id or ""):
        turn.store.characters.set_fields(other.id, in_use=False)
    return turn.store.characters.save(replace(character, in_use=True))


def _require_free_name(turn: Turn, name: str, *, npc: bool) -> None:
    if objection := who.objection_to(name, who.taken_names(turn, npc=npc)):
        raise Refusal(objection)
