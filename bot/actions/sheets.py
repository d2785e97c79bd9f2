"""Characters and their sheets."""

from dataclasses import replace

from bot.actions import who
from bot.actions.turn import Turn, found
from core import limits
from core.log import Entry
from core.party import Character
from core.refusal import Refusal
from core.reports import SheetChange, Suggestion
from core.sheet import Sheet
from core.sheet_text import fingerprint, read_sheet
from core.text import fold, matches, shortened


def found_or_begun(turn: Turn, name: str | None, npc: bool) -> Character:
    """The character whose sheet this sets: an existing one, or a new one."""
    if npc:
        turn.require_gm()
    elif not name:
        return who.own(turn)
    name = str(name)
    mine = turn.store.characters.npcs() if npc else who.living(turn, turn.user.id)
    if existing := next((c for c in mine if fold(name) in (fold(c.name), f"id:{c.id}")), None):
        return existing
    _require_free_name(turn, name, npc=npc)
    # The first sheet takes over the character that its player has rolled as so far, bank and all.
    if unnamed := next((character for character in mine if not character.has_sheet), None):
        return replace(unnamed, name=name)
    return who.create(turn, name, None if npc else turn.user.id)


def for_form(turn: Turn, name: str | None, npc: bool) -> tuple[Character, bool]:
    """The character, and whether it is stored as it stands. Nothing is, until the form comes back."""
    character = found_or_begun(turn, name, npc)
    return character, turn.store.characters.get(character.id) == character


def set_traits(turn: Turn, name: str | None, npc: bool, text: str, shown: int = 0) -> SheetChange:
    """`shown` is the fingerprint of the sheet that a form held; lines deleted from it are then removed."""
    edit = read_sheet(text)
    character = found_or_begun(turn, name, npc)
    before = character.sheet
    for removal in edit.removals:
        if not before.get(removal):
            raise Refusal(f"{character.name}'s sheet has no “{removal}” to remove.")
    whole = shown == fingerprint(before)
    if not (edit.traits or edit.removals or (whole and not edit.skipped)):
        raise Refusal(
            "There is no trait in that. Each needs a name and a number.", "dex 6, shoot 5 (dex), climb 4"
        )
    sheet = (Sheet() if whole else before.without(edit.removals)).with_traits(edit.traits)
    another = not (npc or character.has_sheet) and len(who.living(turn, turn.user.id)) > 1
    return SheetChange(save_sheet(turn, _begin(turn, character), sheet), edit, before, another)


def set_traits_of(turn: Turn, character_id: int, text: str, shown: int) -> SheetChange:
    character = found(turn.store.characters.get(character_id), "character")
    if character.retired or character.owner_id not in (None, turn.user.id):
        raise Refusal("That sheet is not yours to edit now.")
    return set_traits(turn, f"id:{character.id}", character.is_npc, text, shown)


def save_sheet(turn: Turn, character: Character, sheet: Sheet) -> Character:
    """Every edit is in the log."""
    differences = []
    for trait in sheet.traits:
        old = character.sheet.get(trait.name)
        if old != trait:
            was = f"{old.value} → " if old and old.value != trait.value else ""
            pairing = f" ({trait.paired_with})" if trait.paired_with else ""
            differences.append(f"{trait.name} {was}{trait.value}{pairing}")
    differences += [f"{old.name} removed" for old in character.sheet.traits if not sheet.get(old.name)]
    character = turn.store.characters.save(replace(character, sheet=sheet))
    if differences:
        turn.log("sheet", character, shortened(", ".join(differences), limits.NOTE_LENGTH))
    return character


def use(turn: Turn, name: str) -> Character:
    """Picking a retired character brings them back."""
    character = who.find(turn, name, turn.store.characters.owned_by(turn.user.id))
    if character.owner_id != turn.user.id:
        raise Refusal(f"{character.name} is not your character.")
    if character.retired:
        _require_free_name(turn, character.name, npc=False)
    return _put_in_use(turn, replace(character, retired=False))


def rename(turn: Turn, name: str, whose: str | None) -> Entry:
    character = who.find_controlled(turn, whose)
    if fold(name) != fold(character.name):
        _require_free_name(turn, name, npc=character.is_npc)
    renamed = turn.store.characters.save(replace(character, name=name, has_sheet=True))
    return turn.log("renamed", renamed, character.name)


def retire(turn: Turn, whose: str | None) -> Entry:
    if not whose and not who.living(turn, turn.user.id):
        raise Refusal("You have no character here to retire.")
    character = who.find_controlled(turn, whose)
    turn.store.characters.save(replace(character, retired=True, in_use=False))
    return turn.log("retired", character)


def suggest_own(turn: Turn, typed: str) -> list[Suggestion]:
    return who.suggest(turn.store.characters.owned_by(turn.user.id), typed)


def suggest_npcs(turn: Turn, typed: str) -> list[Suggestion]:
    """By their bare names, since any other text would start a new NPC."""
    turn.require_gm()
    return [
        Suggestion(npc.name, npc.name) for npc in turn.store.characters.npcs() if matches(typed, npc.name)
    ]


def _begin(turn: Turn, character: Character) -> Character:
    """A player's new sheet is the one that they play."""
    if character.has_sheet:
        return character
    character = replace(character, has_sheet=True)
    return turn.store.characters.save(character) if character.is_npc else _put_in_use(turn, character)


def _put_in_use(turn: Turn, character: Character) -> Character:
    for other in who.living(turn, turn.user.id):
        turn.store.characters.save(replace(other, in_use=False))
    return turn.store.characters.save(replace(character, in_use=True))


def _require_free_name(turn: Turn, name: str, *, npc: bool) -> None:
    """A player may take an NPC's name: refusing it would give the NPC away."""
    if who.MENTION.search(name) or who.id_in(name) or who.means_stash(name) or not fold(name):
        raise Refusal(f"“{name}” cannot be a character's name.")
    others = who.known(turn) if npc else turn.store.characters.of_players()
    if any(fold(other.name) == fold(name) for other in others):
        raise Refusal(f"There is already a character called “{name}” in this party.")
