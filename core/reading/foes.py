"""A list of foes: `3 Thug, 2 Goblin rabble, Captain as Masked woman`."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Generic, Literal, get_args

from core import limits, markers
from core.phrases import is_english, tr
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
    """Read a list of foes, and ask about the first who is in doubt.

    `graded` says that a foe with no sheet needs a grade, as the NPCs in `blank` then do too.
    """
    mentions, foes = mentions_in(text, npcs, graded=graded), []
    for place, mention in enumerate(mentions):
        npc, doubts = npc_of(mention, npcs)
        if npc and mention.grade and npc not in blank and not mention.is_quoted:
            doubts = [npc]
        cause, answers = _which_npc(mention, doubts) if doubts else ("", [])
        if graded and not (doubts or mention.grade) and (not npc or npc in blank):
            cause, answers = _which_grade(mention, npc)
        if answers:
            lists = ((label, (*mentions[:place], each, *mentions[place + 1 :])) for label, each in answers)
            raise names.Question(cause, "foes", *((label, "; ".join(map(str, own))) for label, own in lists))
        foes.append(_foes(mention, npc))
    return foes


def _which_npc(mention: Mention, npcs: Sequence[T]) -> tuple[str, list[tuple[str, Mention]]]:
    answers = [(each.name, replace(mention, name=each.name, grade=None)) for each in npcs[:_NPCS_OFFERED]]
    answers.append((tr("A new foe: {name}", name=mention.name), replace(mention, is_quoted=True)))
    return tr("Is “{name}” one of your NPCs, or a new foe?", name=mention.name), answers


def _which_grade(mention: Mention, npc: T | None) -> tuple[str, list[tuple[str, Mention]]]:
    name, _, last = mention.name.rpartition(" ")
    remark = ""
    if npc and not _called(mention.name, [npc]):
        mention = replace(mention, name=npc.name, alias=mention.alias or mention.name)
    elif name and not (npc or mention.is_quoted) and near_miss(fold(last), GRADES):
        # `Goblin rable` must not put the grade on the board.
        mention, remark = (
            replace(mention, name=name),
            tr("I left out “{word}”. To keep it, put the name in quotes.", word=last),
        )
    cause = tr(
        "{name} has no sheet. How dangerous is this foe? Players are not told.",
        name=capitalised(mention.name),
    )
    return f"{cause} {remark}".strip(), [
        (capitalised(markers.term(grade)), replace(mention, grade=grade)) for grade in GRADES
    ]


def mentions_in(text: str, npcs: Sequence[T], *, graded: bool) -> list[Mention]:
    if not any(map(str.isalnum, text)):
        raise Refusal(tr("Name the foes."), "3 Goblin, Captain")
    for grade in GRADES if graded and not is_english() else ():
        text = re.sub(rf"(?i)(?<=[ (]){re.escape(markers.term(grade))}(?=\)?(?:[,;]|$| as ))", grade, text)
    mentions: list[Mention] = []
    for lot in quantities.read_lots(text, [npc.name for npc in npcs]):
        mention = _mention(lot, text, npcs, graded=graded)
        if mention.name or not mentions or mentions[-1].grade or lot.count:
            mentions.append(replace(mention, name=mention.name or "Foe"))
        else:
            # In `3 Goblin, rabble` the grade is the goblins'.
            mentions[-1] = replace(mentions[-1], grade=mention.grade)
    return mentions


def _mention(lot: quantities.Lot, text: str, npcs: Sequence[T], *, graded: bool) -> Mention:
    def is_whole(name: str) -> bool:
        return quantities.is_quoted(name, text) or bool(_called(name, npcs))

    aliased = None if is_whole(lot.name) else _ALIAS.fullmatch(lot.name)
    name, alias = aliased.groups() if aliased else (lot.name, "")
    found = _GRADE_LAST.fullmatch(name) or _GRADE_FIRST.fullmatch(name)
    if found and graded and not is_whole(name):
        name = found["name"] or ""
    elif found := _GRADE_LAST.fullmatch(alias) if graded else None:
        alias = found["name"]
    name = names.quoted(name) or name
    grades = "|".join((_GRADE, *(re.escape(markers.term(each)) for each in GRADES)))
    if graded and not is_whole(name) and re.search(rf"\b(?:{grades})\b", name, re.I):
        raise Refusal(
            tr(
                "Players would see the grade in “{name}”. Put it after the name, or put the whole name in "
                "quotes.",
                name=name,
            ),
            "3 Goblin elite",
        )
    is_one = re.search(rf"\ban? {re.escape(lot.name)}", text, re.I)
    grade = next((each for each in GRADES if found and each == fold(found["grade"])), None)
    return Mention(name, None if is_one else lot.count, alias, grade, quantities.is_quoted(name, text))


def _called(name: str, npcs: Sequence[T]) -> list[T]:
    whole = names.match(name, npcs, names.never).fits
    return whole or [npc for npc in npcs if quantities.same_thing(npc.name, name)]


def npc_of(mention: Mention, npcs: Sequence[T]) -> tuple[T | None, list[T]]:
    """The NPC who is meant, or else any who may be. With neither, the foe is improvised."""
    if called := _called(mention.name, npcs):
        if called[1:]:
            raise Refusal(
                tr("More than one NPC fits “{name}”.", name=mention.name), *(each.name for each in called)
            )
        return called[0], []
    if mention.is_quoted:
        return None, []
    found = names.match(mention.name, npcs)
    # Several of `Thug` are Dock Thugs, but several of `Goblin` are hardly Goblin Kings.
    is_one = (mention.copies or 1) == 1
    if found.only and not mention.grade and (is_one or fold(found.only.name).endswith(fold(mention.name))):
        return found.only, []
    return None, found.fits or list(filter(None, [names.meant(mention.name, npcs)]))


def _foes(mention: Mention, npc: T | None) -> Foes[T]:
    # Part of an NPC's name must not publish the rest.
    own = npc.name if npc and _called(mention.name, [npc]) else mention.name
    name = capitalised(names.quoted(mention.alias) or mention.alias or own)
    limits.at_most(len(name), limits.NAME_LENGTH, "The limit is {most:,} characters a name.")
    return Foes(npc, name, mention.copies, bool(mention.alias), mention.grade)
