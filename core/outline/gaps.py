"""What an outline lacks, or holds that will not work at the table."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain

from core import notation
from core.check import Check
from core.cues import call_options, read_goods, read_wares
from core.games import game_of
from core.phrases import either, first_few, tr, tr_count
from core.plain import PlainRoll
from core.random_tables import flaws
from core.reading import names
from core.reading.foes import mentions_in, npc_of
from core.reading.quantities import is_quoted, same_thing
from core.records.adventures import Prep
from core.records.prep import Cue, History, Note, NpcNote, Pregenerated, RandomTable, Scene
from core.records.sendings import screening
from core.refusal import Refusal
from core.rules import System
from core.sheet import Sheet
from core.sheet_text import merge, read_sheet
from core.systems import spent_on
from core.text import fold, one_line, shortened

_NAMED = 3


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


def gaps(notes: Sequence[Note], around: Surroundings, doubts: Sequence[str]) -> Iterator[str]:
    """An outline's gaps. What would stop play comes first, and then the reader's `doubts`."""
    scenes = [note for note in notes if isinstance(note, Scene)]
    items, remarks = list(around.items), list[str]()
    for scene in scenes:
        lost = (
            tr("the way “{way}” leads nowhere.", way=way)
            for way in scene.ways
            if not around.prep.destination(way, scene)
        )
        of_cues = (gap for cue in scene.cues for gap in _cue(cue, scene, around, items, remarks))
        yield from (f"{scene.title}: {gap}" for gap in chain(lost, of_cues))
    for note in notes:
        if isinstance(note, History) and not (
            note.item_id or any(same_thing(note.title, each) for each in items)
        ):
            yield tr("{title}: no loot or bag has the item of this history.", title=note.title)
    for character in (note for note in notes if isinstance(note, Pregenerated)):
        yield from (f"{character.title}: {gap}" for gap in _ready_made(character, around.readers[0].system))
    for table in (note for note in notes if isinstance(note, RandomTable)):
        yield from (f"{table.title}: {flaw}" for flaw in flaws(table.entries, table.dice))
    yield from chain(doubts, remarks)


def advice(notes: Sequence[Note]) -> Iterator[str]:
    """What could be better in an outline that works, each kind of it once."""
    scenes = [note for note in notes if isinstance(note, Scene)]
    titles = Counter((note.kind, fold(note.title)) for note in notes)
    repeated = {fold(note.title): note.title for note in notes if titles[note.kind, fold(note.title)] > 1}
    unreasoned = [note.title for note in notes if isinstance(note, NpcNote) and not note.reason]
    dead_ends = [scene.title for scene in scenes if len(scene.ways) < 2 and not scene.is_hoard]
    if repeated:
        yield tr_count(
            "{count:,} title is given to several notes of one kind: {titles}.",
            "{count:,} titles are given to several notes of one kind: {titles}.",
            len(repeated),
            titles=first_few(list(repeated.values()), _NAMED),
        )
    if unreasoned:
        yield tr_count(
            "{count:,} NPC has no reason: {titles}. “Reason:” can say what they want.",
            "{count:,} NPCs have no reason: {titles}. “Reason:” can say what they want.",
            len(unreasoned),
            titles=first_few(unreasoned, _NAMED),
        )
    if dead_ends:
        yield tr_count(
            "{count:,} scene has fewer than two ways forward: {titles}. “Next:” can offer a choice.",
            "{count:,} scenes have fewer than two ways forward: {titles}. “Next:” can offer a choice.",
            len(dead_ends),
            titles=first_few(dead_ends, _NAMED),
        )


def _ready_made(character: Pregenerated, system: System | None) -> Iterator[str]:
    try:
        merged = merge(Sheet(), read_sheet(character.for_players.sheet), system)
    except Refusal as refusal:
        yield tr("the sheet cannot be read. {cause}", cause=refusal.cause)
    else:
        yield from [] if merged.sheet.traits else [tr("the sheet has no traits.")]
        yield from (
            tr("“{line}” is not read. {cause}", line=doubt.line, cause=doubt.cause)
            for doubt in merged.doubts[:1]
        )


def _cue(cue: Cue, scene: Scene, around: Surroundings, items: list[str], remarks: list[str]) -> Iterator[str]:
    """Adds the cue's things to `items`, and to `remarks` what is amiss but would not stop play."""
    try:
        if cue.kind == "check":
            if cue.earns and not around.prep.earned_by(cue, scene):
                yield tr("the check earns “{earns}”, which is no clue.", earns=cue.earns)
            label = _check(cue.text, around.readers).label
            if label and "#" not in cue.text and not screening(scene, cue).is_to_check:
                yield tr(
                    "the check will show players the words “{label}”. Put # before them if that is meant.",
                    label=label,
                )
            yield from _opposition(call_options(cue.text)[1] or "", around.npcs)
        elif cue.kind == "foes":
            yield from _foes(cue.text, around.npcs)
        elif cue.kind == "shop":
            wares, unread = read_wares(cue.text)
            items += (each.things.name for each in wares)
            yield from (
                tr("the shop will open without one thing. {cause}", cause=cause) for cause in unread[:_NAMED]
            )
        elif cue.kind == "loot":
            goods, doubts = read_goods(cue.text)
            items += (each.things.name for each in goods)
            remarks += (
                tr("{title}: you will be asked about the loot. {doubt}", title=scene.title, doubt=doubt)
                for doubt in doubts[:1]
            )
            remarks += (
                tr(
                    "{title}: “{name}” is only a name, so its bracket does nothing.",
                    title=scene.title,
                    name=name,
                )
                for name in (each.things.name for each in goods if not doubts)
                if not is_quoted(name, cue.text) and re.search(r"\(.*(?:\dd|[+-]\d)", name)
            )
    except Refusal as refusal:
        yield tr("“{text}” cannot be read. {cause}", text=shortened(one_line(cue.text), 80), cause=refusal)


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
            refusals.append(Refusal(tr("It is plain dice.")))
        elif spent_on(roll) or ((against or total) and not game_of(roll.system).has_contests):
            refusals.append(
                Refusal(
                    tr("A tweak check is not opposed or sustained, and its players choose what to spend.")
                )
            )
        else:
            return roll
    raise refusals[0]


def _opposition(against: str, npcs: Sequence[Npc]) -> Iterator[str]:
    name, _, roll = (part.strip() for part in against.rpartition(":"))
    npc = names.match(name, npcs).only if name else None
    if name and not re.search(r"\d", roll) and not (npc and npc.has_sheet):
        yield tr("the check is against “{name}”, who has no sheet.", name=name)


def _foes(text: str, npcs: Sequence[Npc]) -> Iterator[str]:
    ready = {fold(npc.name) for npc in npcs if npc.has_sheet}
    for mention in mentions_in(text, npcs, graded=True):
        if mention.grade or fold(mention.name) in ready:
            continue
        npc, doubts = npc_of(mention, npcs)
        if doubts:
            yield tr(
                "the foe “{name}” may be {names}.",
                name=mention.name,
                names=either([each.name for each in doubts[:_NAMED]]),
            )
        elif npc and not npc.has_sheet:
            yield tr("the foe “{name}” has no sheet, and will be improvised.", name=npc.name)
        elif not (npc or mention.is_quoted):
            yield tr(
                "the foe “{name}” has no sheet, since no NPC has that name, so it is improvised.",
                name=mention.name,
            )
