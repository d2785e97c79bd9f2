"""What players may see of a character. Public cards are given these, which cannot hold an NPC's secrets."""

from collections.abc import Mapping
from dataclasses import dataclass

from core.check import Condition
from core.combat import Health, health
from core.limits import DiscordId, Id, Name
from core.records.party import Character, Listed
from core.sheet import Trait


@dataclass(frozen=True, slots=True)
class Face:
    id: Id
    # An NPC's alias, if it has one.
    name: Name
    # None for an NPC.
    owner_id: DiscordId | None = None


@dataclass(frozen=True, slots=True)
class Figure:
    """A fighter as the table sees them. Only a player's character has numbers and skills."""

    face: Face
    health: Health | None
    vitality: Trait | None
    wyrd: Trait | None
    conditions: tuple[str, ...]
    # The same, without how each helps.
    briefly: tuple[str, ...]
    skills: tuple[Trait, ...]


def face_of(character: Listed, alias: str) -> Face:
    return Face(character.id, alias or character.name, character.owner_id)


def figure_of(
    character: Character,
    alias: str,
    secret_conditions: tuple[str, ...],
    rounds_left: Mapping[Condition, int | None] | None = None,
) -> Figure:
    """What the table sees of a character. Only a fight knows how many rounds each condition has left."""
    sheet, is_open = character.sheet, not character.is_npc
    known = {
        each: (rounds_left or {}).get(each)
        for each in character.conditions
        if each.name not in secret_conditions
    }
    return Figure(
        face_of(character, alias),
        health(sheet),
        sheet.vitality if is_open else None,
        sheet.wyrd if is_open else None,
        tuple(each.label_with(left) for each, left in known.items()),
        tuple(each.label_with(left, in_brief=True) for each, left in known.items()),
        sheet.traits if is_open else (),
    )
