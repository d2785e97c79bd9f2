"""What an outline lacks, or holds that will not work at the table."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core import notation
from core.plain import PlainRoll
from core.reading.cues import call_options, read_goods
from core.reading.foes import NoSuchFoe, foes_of, lots_of_foes
from core.reading.quantities import same_thing
from core.records.prep import Cue, History, Note, NpcNote, Prep, Scene
from core.refusal import Refusal
from core.sheet_text.item_stats import hides_stats
from core.text import counted, fold
from core.tweak import TweakRoll


@dataclass(frozen=True, slots=True)
class Npc:
    name: str
    has_sheet: bool


@dataclass(frozen=True, slots=True)
class Setting:
    """All that an outline's notes may refer to, its own included."""

    prep: Prep
    npcs: Sequence[Npc]
    # Any one of these may read a check.
    readers: Sequence[notation.Reader]
    items: Sequence[str] = ()


def gaps(notes: Sequence[Note], setting: Setting) -> Iterator[str]:
    items = list(setting.items)
    for scene in (note for note in notes if isinstance(note, Scene)):
        found = [
            *_ways(scene, setting.prep),
            *(gap for cue in scene.cues for gap in _cue(cue, scene, setting, items)),
        ]
        yield from (f"{scene.title}: {gap}" for gap in found)
    for note in notes:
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


def _ways(scene: Scene, prep: Prep) -> Iterator[str]:
    yield from (f"the way “{way}” leads nowhere." for way in scene.ways if not prep.destination(way))
    if len(scene.ways) < 2:
        yield f"fewer than two ways forward ({counted(len(scene.ways), 'way') if scene.ways else 'none'})."


def _cue(cue: Cue, scene: Scene, setting: Setting, items: list[str]) -> Iterator[str]:
    try:
        if cue.kind == "check":
            if cue.earns and not setting.prep.earned_by(cue, scene):
                yield f"the check earns “{cue.earns}”, which is no clue."
            _check(cue.text, setting.readers)
        elif cue.kind == "foes":
            yield from _foes(cue.text, setting.npcs)
        elif cue.kind == "loot":
            named = [each.things.name for each in read_goods(cue.text)]
            items += named
            yield from (f"“{name}” is only a name, and does nothing." for name in named if hides_stats(name))
    except Refusal as refusal:
        yield f"the {cue.kind} “{cue.text}” cannot be read. {refusal}"


def _check(text: str, readers: Sequence[notation.Reader]) -> None:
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
        elif isinstance(roll, TweakRoll) and (against or total or roll.spend):
            refusals.append(
                Refusal("A tweak check is not opposed or sustained, and its players choose what to spend.")
            )
        else:
            return
    raise refusals[0]


def _foes(text: str, npcs: Sequence[Npc]) -> Iterator[str]:
    for lot in lots_of_foes(text, npcs):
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
