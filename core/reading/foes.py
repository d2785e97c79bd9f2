"""A list of foes: `3 Thug, Captain as Masked woman`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from core import limits
from core.reading import names, quantities
from core.reading.names import T
from core.refusal import Refusal
from core.text import capitalised

_ALIAS = re.compile(r"(.+) as (.+)", re.I)


@dataclass(frozen=True, slots=True)
class Foes(Generic[T]):
    npc: T
    # What players may know them as.
    name: str
    copies: int | None
    # The name came after `as`.
    is_renamed: bool = False


class NoSuchFoe(Refusal):
    def __init__(self, typed: str, is_ambiguous: bool, *near: str) -> None:
        problem = "More than one NPC fits" if is_ambiguous else "There is no NPC called"
        super().__init__(f"{problem} “{typed}”, so nothing was changed. /gm npc keeps an NPC's sheet.", *near)
        self.args = (typed, is_ambiguous, *near)
        self.typed, self.is_ambiguous = typed, is_ambiguous


def read_foes(text: str, npcs: Sequence[T]) -> list[Foes[T]]:
    return [foes_of(lot, text, npcs) for lot in lots_of_foes(text, npcs)]


def lots_of_foes(text: str, npcs: Sequence[T]) -> list[quantities.Lot]:
    if not any(map(str.isalnum, text)):
        raise Refusal("Name the foes, from your NPCs.", "3 Thug, Captain")
    return quantities.read_lots(text, [npc.name for npc in npcs])


def foes_of(lot: quantities.Lot, text: str, npcs: Sequence[T]) -> Foes[T]:
    aliased = None if names.match(lot.name, npcs, names.never).fits else _ALIAS.fullmatch(lot.name)
    typed = aliased[1] if aliased else lot.name
    found = names.match(typed, npcs)
    if not found.whole and (singular := [npc for npc in npcs if quantities.same_thing(npc.name, typed)]):
        found = names.Match(singular, True)
    if not (npc := found.only):
        near = found.fits or list(filter(None, [names.meant(typed, npcs)])) or npcs
        raise NoSuchFoe(typed, bool(found.fits), *(each.name for each in near[:3]))
    # Part of an NPC's name must not publish the rest.
    name = capitalised(
        names.quoted(aliased[2]) or aliased[2] if aliased else npc.name if found.whole else typed
    )
    limits.at_most(len(name), limits.NAME_LENGTH, "characters a name")
    is_one = re.search(rf"\ban? {re.escape(lot.name)}", text, re.I)
    return Foes(npc, name, None if is_one else lot.count, bool(aliased))
