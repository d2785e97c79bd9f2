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
    # Those of the conditions that help, or that last some rounds.
    edges: tuple[str, ...]
    skills: tuple[Trait, ...]


def face_of(character: Listed, alias: str) -> Face:
    return Face(character.id, alias or character.name, character.owner_id)


def figure_of(
    character: Character,
    alias: str,
    secret_conditions: tuple[str, ...],
    labels: Mapping[Condition, str] | None = None,
) -> Figure:
    """`labels` are a fight's, which knows how long each condition has left."""
    sheet, is_open = character.sheet, not character.is_npc
    known = {
        each: labels[each] if labels else each.label
        for each in character.conditions
        if each.name not in secret_conditions
    }
    return Figure(
        face_of(character, alias),
        health(sheet),
        sheet.vitality if is_open else None,
        sheet.wyrd if is_open else None,
        tuple(known.values()),
        tuple(label for each, label in known.items() if each.is_edge or each.timer),
        sheet.traits if is_open else (),
    )
