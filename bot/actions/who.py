"""Finding the character that a person means, among those that they may know of."""

import re
from collections.abc import Sequence
from dataclasses import replace

from bot.actions.turn import Turn, found
from core import limits
from core.party import Character, Person
from core.refusal import Refusal
from core.reports import Suggestion
from core.text import fold, matches, name_meant

MENTION = re.compile(r"<@!?([0-9]{1,20})>")
# Tells namesakes apart in suggestions. Bounded, so that it fits an SQLite integer.
_BY_ID = re.compile(r"id:([0-9]{1,16})")
NOT_STORED = limits.LARGEST_COUNT
"""The id of a character that somebody would have, had they played."""


def own(turn: Turn) -> Character:
    return played_by(turn, turn.user)


def own_if_any(turn: Turn) -> Character:
    """The person's character, or a blank one that is not stored: looking does not join the party."""
    blank = Character(id=NOT_STORED, name=turn.user.name, owner_id=turn.user.id)
    return own(turn) if living(turn, turn.user.id) else blank


def by_id(turn: Turn, character_id: int) -> Character:
    """The character that a button names."""
    if character_id == NOT_STORED:
        return own_if_any(turn)
    character = found(turn.store.characters.get(character_id), "character")
    if character.is_npc:
        turn.require_gm()
    return character


def id_in(typed: str) -> int | None:
    """The id that a suggestion gave in place of a name."""
    match = _BY_ID.fullmatch(typed)
    return int(match[1]) if match else None


def means_stash(typed: str | None) -> bool:
    return fold(typed or "") in ("stash", "the stash", "party", "party stash", "the party's stash")


def living(turn: Turn, user_id: str) -> list[Character]:
    return [character for character in turn.store.characters.owned_by(user_id) if not character.retired]


def in_use(characters: Sequence[Character]) -> Character | None:
    """Which of one player's characters they are playing. A sole one is picked by itself."""
    return characters[0] if len(characters) == 1 else next((c for c in characters if c.in_use), None)


def played_by(turn: Turn, person: Person) -> Character:
    characters = living(turn, person.id)
    if not characters:
        return create(turn, person.name, person.id)
    character = in_use(characters)
    if not character:
        names = ", ".join(character.name for character in characters)
        raise Refusal(f"{person.name} has several characters and none in use: {names}.", "/sheet use")
    if not character.has_sheet and character.name != person.name and turn.writing:
        return turn.store.characters.save(replace(character, name=person.name))
    return character


def create(turn: Turn, name: str, owner_id: str | None) -> Character:
    characters = turn.store.characters
    if not turn.writing:
        return Character(id=NOT_STORED, name=name, owner_id=owner_id)
    if owner_id is None:
        limits.at_most(characters.count_of(npcs=True) + 1, limits.NPCS, "NPCs a party")
    else:
        limits.at_most(
            len(characters.owned_by(owner_id)) + 1, limits.CHARACTERS_A_PLAYER, "characters a player"
        )
        limits.at_most(characters.count_of(npcs=False) + 1, limits.CHARACTERS, "characters a party")
    return characters.save(Character(id=characters.new_id(), name=name, owner_id=owner_id))


def known(turn: Turn) -> list[Character]:
    """To a player, NPCs do not exist."""
    return turn.store.characters.of_players() + (turn.store.characters.npcs() if turn.is_gm else [])


def controlled(turn: Turn) -> list[Character]:
    return known(turn) if turn.is_gm else living(turn, turn.user.id)


def look_up(turn: Turn, typed: str, among: Sequence[Character]) -> Character | None:
    """By @mention, by name, or by a first name that only one has."""
    if mention := MENTION.fullmatch(typed):
        return _mentioned(turn, mention[1])
    if character_id := id_in(typed):
        return next((character for character in among if character.id == character_id), None)
    fits = _called(typed, among)
    if len(fits) > 1:
        raise Refusal(
            f"More than one character is called “{typed}”. Pick one of the suggestions, or @mention."
        )
    return fits[0] if fits else None


def named(typed: str, among: Sequence[Character]) -> Character | None:
    """The only character that a name fits, if there is just one."""
    fits = _called(typed, among)
    return fits[0] if len(fits) == 1 else None


def _called(typed: str, among: Sequence[Character]) -> list[Character]:
    # Some clients send a suggestion's shown text instead of its value.
    keys = {fold(typed), fold(re.sub(r"^@| \((NPC|retired)\)$", "", typed))}
    return [character for character in among if fold(character.name) in keys] or [
        character for character in among if fold(character.name).partition(" ")[0] in keys
    ]


def find(turn: Turn, typed: str | None, among: Sequence[Character] | None = None) -> Character:
    if not typed:
        return own(turn)
    among = known(turn) if among is None else among
    if character := look_up(turn, typed, among):
        return character
    meant = name_meant(typed, (character.name for character in among))
    raise Refusal(
        f"There is no character called “{typed}” here. Pick one of the suggestions, or @mention the player.",
        *([meant] if meant else []),
    )


def find_controlled(turn: Turn, typed: str | None) -> Character:
    character = find(turn, typed)
    require_control(turn, character)
    return character


def require_control(turn: Turn, character: Character) -> None:
    if not turn.is_gm and character.owner_id != turn.user.id:
        raise Refusal(f"{character.name} is not your character. Only their player or a GM can do that.")


def find_several(turn: Turn, typed: str) -> list[Character]:
    """Names with commas or `and` between them, and @mentions."""
    among = known(turn)
    if whole := look_up(turn, typed, among):
        return [whole]
    parts = re.split(r",|;|&|\band\b", MENTION.sub(r",\g<0>,", typed))
    characters = (find(turn, part.strip(), among) for part in parts if part.strip())
    return list({character.id: character for character in characters}.values())


def suggest(characters: Sequence[Character], typed: str) -> list[Suggestion]:
    keys = [fold(character.name) for character in characters]
    return [
        Suggestion(
            character.name + (" (NPC)" if character.is_npc else " (retired)" if character.retired else ""),
            character.name if keys.count(key) == 1 else f"id:{character.id}",
        )
        for character, key in zip(characters, keys, strict=True)
        if matches(typed, character.name)
    ]


def _mentioned(turn: Turn, user_id: str) -> Character:
    person = turn.user if user_id == turn.user.id else turn.caller.mentioned.get(user_id)
    if person:
        return played_by(turn, person)
    if character := in_use(living(turn, user_id)):
        return character
    raise Refusal("That @mention is not a player in this server.")


def means_everyone(typed: str | None) -> bool:
    return fold(typed or "all") in ("all", "everyone", "@everyone", "@here")
