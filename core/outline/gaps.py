"""What an outline lacks, or holds that will not work at the table."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from core import notation
from core.check import Check
from core.cues import call_options, read_goods
from core.games import game_of
from core.plain import PlainRoll
from core.reading import names
from core.reading.foes import NoSuchFoe, foes_of, lots_of_foes
from core.reading.quantities import same_thing
from core.records.prep import Cue, History, Note, NpcNote, Prep, Revealable, Scene
from core.refusal import Refusal
from core.systems import spent_on
from core.text import counted, fold

_THE_GM = re.compile(r"\b[GD]M\b")
_A_REMARK = re.compile(r"\b(?:if|unless|when|but|they|is|are|was|were|only)\b|^Nothing |[a-z]{4}\. [A-Z]")


@dataclass(frozen=True, slots=True)
class Npc:
    name: str
    has_sheet: bool


@dataclass(frozen=True, slots=True)
class Surroundings:
    """All that an outline's notes may refer to, its own included."""

    prep: Prep
    npcs: Sequence[Npc]
    # Any one of these may read a check.
    readers: Sequence[notation.Reader]
    items: Sequence[str] = ()


def gaps(notes: Sequence[Note], around: Surroundings) -> Iterator[str]:
    items = list(around.items)
    for scene in (note for note in notes if isinstance(note, Scene)):
        of_cues = (gap for cue in scene.cues for gap in _cue(cue, scene, around, items))
        yield from (f"{scene.title}: {gap}" for gap in chain(_ways(scene, around.prep), of_cues))
    for note in notes:
        if any(map(_THE_GM.search, _for_players(note))):
            yield f"{note.title}: text that players will see speaks of the GM."
        if isinstance(note, NpcNote) and not note.reason:
            yield f"{note.title}: the NPC has no reason."
        elif isinstance(note, History) and not (
            note.item_id or any(same_thing(note.title, each) for each in items)
        ):
            yield f"{note.title}: no loot or bag has the item of this history."
    titles = Counter((note.kind, fold(note.title)) for note in notes)
    for note in notes:
        if (times := titles.pop((note.kind, fold(note.title)), 0)) > 1:
            yield f"{note.title}: {times} notes of one kind have this title."


def _for_players(note: Note) -> list[str]:
    if isinstance(note, Scene):
        return [cue.text for cue in note.cues]
    return [note.text] if isinstance(note, Revealable) else []


def _ways(scene: Scene, prep: Prep) -> Iterator[str]:
    yield from (f"the way “{way}” leads nowhere." for way in scene.ways if not prep.destination(way))
    if len(scene.ways) < 2:
        yield f"fewer than two ways forward ({counted(len(scene.ways), 'way') if scene.ways else 'none'})."


def _cue(cue: Cue, scene: Scene, around: Surroundings, items: list[str]) -> Iterator[str]:
    try:
        if cue.kind == "check":
            if cue.earns and not around.prep.earned_by(cue, scene):
                yield f"the check earns “{cue.earns}”, which is no clue."
            if (label := _check(cue.text, around.readers).label) and "#" not in cue.text:
                yield f"the check will show players the words “{label}”. Put # before them if that is meant."
            yield from _opposition(call_options(cue.text)[1] or "", around.npcs)
        elif cue.kind == "foes":
            yield from _foes(cue.text, around.npcs)
        elif cue.kind == "loot":
            named = [each.things.name for each in read_goods(cue.text)]
            items += named
            for name in (each for each in named if f'"{each}"' not in cue.text):
                if re.search(r"\(.*[^\W\d]{3}|\(.*\dd", name):
                    yield f"“{name}” is only a name: players will see the bracket, and it does nothing."
                elif _A_REMARK.search(name):
                    yield f"“{name}” will be offered as an item. Put it in quotes if it is one."
    except Refusal as refusal:
        yield f"the {cue.kind} “{cue.text}” cannot be read. {refusal}"


def _check(text: str, readers: Sequence[notation.Reader]) -> Check:
    check, against, total = call_options(text)
    refusals = []
    for reader in readers:
        try:
            roll = notation.parse(check, replace(reader, for_many=True))
        except Refusal as refusal:
            refusals.append(refusal)
            continue
        if isinstance(roll, PlainRoll):
            refusals.append(Refusal("It is plain dice."))
        elif spent_on(roll) or ((against or total) and not game_of(roll.system).has_contests):
            refusals.append(
                Refusal("A tweak check is not opposed or sustained, and its players choose what to spend.")
            )
        else:
            return roll
    raise refusals[0]


def _opposition(against: str, npcs: Sequence[Npc]) -> Iterator[str]:
    name, _, roll = (part.strip() for part in against.rpartition(":"))
    npc = names.match(name, npcs).only if name else None
    if name and not re.search(r"\d", roll) and not (npc and npc.has_sheet):
        yield f"the check is against “{name}”, who has no sheet."


def _foes(text: str, npcs: Sequence[Npc]) -> Iterator[str]:
    ready = {fold(npc.name) for npc in npcs if npc.has_sheet}
    for lot in (each for each in lots_of_foes(text, npcs) if fold(each.name) not in ready):
        try:
            if not (npc := foes_of(lot, text, npcs).npc).has_sheet:
                yield f"the foe “{npc.name}” has no sheet."
        except NoSuchFoe as missing:
            problem = (
                "fits more than one NPC"
                if missing.is_ambiguous
                else "has no sheet, since no NPC has that name"
            )
            yield f"the foe “{missing.typed}” {problem}."
