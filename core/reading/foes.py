"""A list of foes: `3 Thug, 2 Goblin rabble, Captain as Masked woman`."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Literal, get_args

from core import limits
from core.reading import names, quantities
from core.reading.names import T
from core.refusal import Refusal
from core.text import capitalised, fold, near_miss

Grade = Literal["rabble", "trained", "elite"]
GRADES: tuple[Grade, ...] = get_args(Grade)

_ALIAS = re.compile(r"(.+) as (.+)", re.I)
_GRADE = "|".join(GRADES)
_GRADE_LAST = re.compile(rf"(?P<name>.+?)[ :(\[–-]+(?P<grade>{_GRADE})[)\]]?", re.I)
_GRADE_FIRST = re.compile(rf"(?P<grade>{_GRADE})(?: (?P<name>.+))?", re.I)
_NPCS_OFFERED = 3


@dataclass(frozen=True, slots=True)
class Mention:
    """One entry of the list, as it was typed."""

    name: str
    copies: int | None
    alias: str = ""
    grade: Grade | None = None
    # A name in quotes is whole, and is never taken for a part of an NPC's or a slip for it.
    is_quoted: bool = False

    def __str__(self) -> str:
        name = f'"{self.name}"' if self.is_quoted else self.name
        parts = (str(self.copies or ""), name, self.grade, self.alias and f"as {self.alias}")
        return " ".join(filter(None, parts))


@dataclass(frozen=True, slots=True)
class Foes(Generic[T]):
    # None for foes who are improvised.
    npc: T | None
    # What players may know them as.
    name: str
    copies: int | None
    # The name came after `as`.
    is_renamed: bool = False
    grade: Grade | None = None


def read_foes(
    text: str, npcs: Sequence[T], blank: Collection[T] = (), *, graded: bool = False
) -> list[Foes[T]]:
    """Asks about the first foe who is in doubt.

    `graded` says that a foe with no sheet needs a grade, as the NPCs in `blank` then do too.
    """
    mentions, foes = mentions_in(text, npcs), []
    for place, mention in enumerate(mentions):
        npc, doubts = npc_of(mention, npcs)
        cause, answers = "", []
        if doubts:
            cause = f"Is “{mention.name}” one of your NPCs, or a new foe?"
            answers = [(each.name, replace(mention, name=each.name)) for each in doubts[:_NPCS_OFFERED]]
            answers.append((f"A new foe: {mention.name}", replace(mention, is_quoted=True)))
        elif graded and not mention.grade and (not npc or npc in blank):
            cause = (
                f"{capitalised(mention.name)} has no sheet. How dangerous is this foe? Players are not told."
            )
            bare = mention if npc else _without_a_mistyped_grade(mention)
            answers = [(capitalised(grade), replace(bare, grade=grade)) for grade in GRADES]
        if answers:
            lists = ((label, (*mentions[:place], each, *mentions[place + 1 :])) for label, each in answers)
            raise names.Question(cause, "foes", *((label, "; ".join(map(str, own))) for label, own in lists))
        foes.append(_foes(mention, npc))
    return foes


def mentions_in(text: str, npcs: Sequence[T]) -> list[Mention]:
    if not any(map(str.isalnum, text)):
        raise Refusal("Name the foes.", "3 Goblin, Captain")
    # In `3 Goblin, rabble` the comma divides nothing.
    joined = re.sub(rf", ?({_GRADE})(?= ?(?:[,;\n]|$))", r" \1", text, flags=re.I)
    return [_mention(lot, text, npcs) for lot in quantities.read_lots(joined, [npc.name for npc in npcs])]


def _mention(lot: quantities.Lot, text: str, npcs: Sequence[T]) -> Mention:
    def is_whole(name: str) -> bool:
        return quantities.is_quoted(name, text) or bool(_called(name, npcs))

    aliased = None if is_whole(lot.name) else _ALIAS.fullmatch(lot.name)
    name, alias = aliased.groups() if aliased else (lot.name, "")
    graded = None if is_whole(name) else _GRADE_LAST.fullmatch(name) or _GRADE_FIRST.fullmatch(name)
    if not graded and (graded := _GRADE_LAST.fullmatch(alias)):
        alias = graded["name"]
    elif graded:
        name = graded["name"] or "Foe"
    name = names.quoted(name) or name
    is_one = re.search(rf"\ban? {re.escape(lot.name)}", text, re.I)
    return Mention(
        name,
        None if is_one else lot.count,
        alias,
        next((each for each in GRADES if graded and each == fold(graded["grade"])), None),
        quantities.is_quoted(name, text),
    )


def _without_a_mistyped_grade(mention: Mention) -> Mention:
    """`Goblin rable` must not put the grade on the board."""
    name, _, last = mention.name.rpartition(" ")
    is_mistyped = name and not mention.is_quoted and near_miss(fold(last), GRADES)
    return replace(mention, name=name) if is_mistyped else mention


def _called(name: str, npcs: Sequence[T]) -> list[T]:
    whole = names.match(name, npcs, names.never).fits
    return whole or [npc for npc in npcs if quantities.same_thing(npc.name, name)]


def npc_of(mention: Mention, npcs: Sequence[T]) -> tuple[T | None, list[T]]:
    """The NPC who is meant, or else any who may be. With neither, the foe is improvised."""
    if called := _called(mention.name, npcs):
        if called[1:]:
            raise Refusal(f"More than one NPC fits “{mention.name}”.", *(each.name for each in called))
        return called[0], []
    if mention.is_quoted or mention.grade:
        return None, []
    found = names.match(mention.name, npcs)
    # Several of `Thug` are Dock Thugs, but several of `Goblin` are hardly Goblin Kings.
    if found.only and ((mention.copies or 1) == 1 or fold(found.only.name).endswith(fold(mention.name))):
        return found.only, []
    return None, found.fits or list(filter(None, [names.meant(mention.name, npcs)]))


def _foes(mention: Mention, npc: T | None) -> Foes[T]:
    # Part of an NPC's name must not publish the rest.
    own = npc.name if npc and _called(mention.name, [npc]) else mention.name
    name = capitalised(names.quoted(mention.alias) or mention.alias or own)
    limits.at_most(len(name), limits.NAME_LENGTH, "characters a name")
    return Foes(npc, name, mention.copies, bool(mention.alias), mention.grade)
