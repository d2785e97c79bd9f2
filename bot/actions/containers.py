"""The packs, pouches and pockets that a character wears."""

from dataclasses import replace
from itertools import count
from typing import Literal

from bot.actions import who
from bot.actions.turn import Turn
from core import markers
from core.bag import STARTER_UNITS, Container, ContainerKind, check_wearable
from core.phrases import tr
from core.records import events
from core.records.bags import Handling
from core.records.party import Character
from core.records.suggestions import Suggestion
from core.refusal import Refusal
from core.text import capitalised, fold, matches

Action = Literal["add", "upgrade", "remove"]


def change(
    turn: Turn,
    action: Action,
    kind: ContainerKind,
    name: str | None,
    units: float | None,
    enchanted: bool | None,
    whose: str | None,
) -> Handling:
    character = who.find_controlled(turn, whose)
    worn = list(character.containers)
    if action == "add":
        container = Container(kind, _new_name(character, kind, name), STARTER_UNITS[kind])
    else:
        container = _worn(character, kind, name)
        worn.remove(container)
    if action == "upgrade" and units is None and enchanted is None:
        raise Refusal(
            tr("Say how many units {name} holds now.", name=container.name), f"units:{container.units + 4:g}"
        )
    if action != "remove":
        container = replace(
            container,
            units=container.units if units is None else units,
            enchanted=container.enchanted if enchanted is None else enchanted,
        )
        worn.append(container)
    check_wearable(worn)
    character = turn.store.characters.save(replace(character, containers=tuple(worn)))
    entry = turn.log(events.Worn("containers", action, container.name, container.units), character)
    return Handling(entry, (character,))


def suggest(turn: Turn, typed: str, whose: str | None) -> list[Suggestion]:
    worn = who.find_controlled(turn, whose).containers
    return [
        Suggestion(container.name, container.name) for container in worn if matches(typed, container.name)
    ]


def _new_name(character: Character, kind: ContainerKind, name: str | None) -> str:
    taken = {fold(container.name) for container in character.containers}
    if name and fold(name) in taken:
        raise Refusal(
            tr(
                "{character} wears “{name}” already. Give this one another name.",
                character=character.name,
                name=name,
            )
        )
    numbered = (f"{kind} {number}" if number > 1 else kind for number in count(1))
    return name or capitalised(next(free for free in numbered if free not in taken))


def _worn(character: Character, kind: ContainerKind, name: str | None) -> Container:
    of_kind = [container for container in character.containers if container.kind == kind]
    fits = [
        container
        for container in of_kind
        if not name or fold(container.name) == fold(markers.as_stored(name))
    ]
    if not of_kind:
        raise Refusal(
            tr("{name} wears nothing of the kind “{kind}”.", name=character.name, kind=kind), "action:add"
        )
    # Among containers that differ only in name, any will do.
    if len({(container.units, container.enchanted) for container in fits}) != 1:
        raise Refusal(tr("Name the one that you mean."), *(f"name:{container.name}" for container in of_kind))
    return fits[-1]
