"""The GM's prep: scenes, clues, NPCs, handouts, items' histories and recipes."""

import re
import zlib
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import attrgetter
from typing import Annotated, Literal, NamedTuple, Self, TypeVar

import pydantic
from annotated_types import MaxLen, Predicate

from core import limits
from core.bag import Things, Units
from core.limits import Count, DiscordId, Id, LongText, OptionalName, Remark, Score, Title
from core.reading import names
from core.reading.quantities import read_lots, same_thing
from core.records.party import Character, Listed
from core.refusal import Refusal
from core.sheet import trait_key
from core.text import fold, matches, one_line, squash

WrittenKind = Literal["scene", "clue", "npc", "handout", "note"]
Pace = Literal["action", "incidental"]
ARROW = re.compile(r" ?(?:[-–—=]{1,3} ?>|[→⇒⟶➔➜➡]\ufe0f?) ?")
CueKind = Literal["aloud", "check", "foes", "loot", "peril"]


@dataclass(frozen=True, slots=True, kw_only=True)
class _Note:
    id: Id
    kind: str
    title: Title
    text: LongText = ""
    scene_id: Id | None = None

    @property
    def name(self) -> str:
        return self.title

    @property
    def more_words(self) -> Iterable[str]:
        return ()

    @property
    def body(self) -> str:
        return self.text

    def is_known_to(self, character: Character) -> bool:
        return False

    def matches(self, search: str) -> bool:
        return matches(search, self.kind, self.title, self.text, *self.more_words)


@dataclass(frozen=True, slots=True, kw_only=True)
class Memo(_Note):
    kind: Literal["note"]


@dataclass(frozen=True, slots=True)
class Cue:
    """Something that a scene holds ready, for one tap to send."""

    kind: CueKind
    text: LongText
    # For a check: the clue that a success earns, and what it threatens.
    earns: Remark = ""
    stakes: Remark = ""
    # How many just like it come before it in its scene.
    repeat: Count = 0
    # Once sent: the id of what shows it, which is a check, a fight, loot or a log entry.
    sent: Id | None = None

    @property
    def key(self) -> int:
        """Rides on its button, so that an old card never sends words that it did not show."""
        return zlib.crc32(repr((self.kind, self.text, self.earns, self.stakes, self.repeat)).encode())


def told_apart(cues: Sequence[Cue]) -> tuple[Cue, ...]:
    return tuple(replace(cue, repeat=cues[:place].count(cue)) for place, cue in enumerate(cues))


def cues_length(cues: Iterable[Cue]) -> int:
    return sum(len(cue.text) + len(cue.earns) + len(cue.stakes) for cue in cues)


Cues = Annotated[
    tuple[Cue, ...], MaxLen(limits.CUES), Predicate(lambda cues: cues_length(cues) <= limits.CUES_LENGTH)
]


@dataclass(frozen=True, slots=True, kw_only=True)
class Scene(_Note):
    kind: Literal["scene"]
    pace: Pace = "action"
    played: bool = False
    ways: Annotated[tuple[Remark, ...], MaxLen(limits.WAYS_FORWARD)] = ()
    cues: Cues = ()
    # Rises each time that the party comes to a scene, so the highest marks the current one.
    visit: Count = 0
    # All its loot is offered on one card, which remembers what it has had, however the outline changes.
    loot_id: Id | None = None

    @property
    def lots(self) -> list[Cue]:
        return [cue for cue in self.cues if cue.kind == "loot"]

    @property
    def more_words(self) -> Iterable[str]:
        return [*self.ways, *(cue.text for cue in self.cues)]


@dataclass(frozen=True, slots=True, kw_only=True)
class NpcNote(_Note):
    """An NPC's reason and notes. Its sheet is with the character of the same name."""

    kind: Literal["npc"]
    reason: Remark = ""

    @property
    def more_words(self) -> Iterable[str]:
        return [self.reason]


@dataclass(frozen=True, slots=True, kw_only=True)
class _Revealable(_Note):
    # The journals that hold it.
    known_by: Annotated[tuple[Id, ...], MaxLen(limits.CHARACTERS + limits.NPCS)] = ()
    known_to_all: bool = False
    # The scene that the party was in when it was first revealed.
    found_in: Id | None = None
    # What journals hold, where an outline has changed the text since.
    as_revealed: LongText | None = None

    @property
    def is_revealed(self) -> bool:
        return self.known_to_all or bool(self.known_by)

    def for_players(self) -> Self:
        return self if self.as_revealed is None else replace(self, text=self.as_revealed, as_revealed=None)

    def is_known_to(self, character: Listed) -> bool:
        return self.known_to_all or character.id in self.known_by


@dataclass(frozen=True, slots=True, kw_only=True)
class Clue(_Revealable):
    kind: Literal["clue", "handout"]


@dataclass(frozen=True, slots=True, kw_only=True)
class History(_Revealable):
    kind: Literal["lore"]
    # What studying rolls.
    skill: OptionalName = ""
    difficulty: Score = 0
    # Its stack, until its item is dropped or used up, and which of the stack bears it, from the bottom.
    item_id: Id | None = None
    place: Count = 0
    tried_by: Annotated[tuple[DiscordId, ...], MaxLen(limits.CHARACTERS)] = ()
    # From an outline: while it has no item, it waits for one of its title.
    by_name: bool = False

    @property
    def more_words(self) -> Iterable[str]:
        return ["history"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Recipe(_Note):
    """Its title is what it makes."""

    kind: Literal["recipe"]
    # The skill and the rank that know it.
    skill: OptionalName = ""
    difficulty: Score = 0
    ingredients: Annotated[tuple[Things, ...], MaxLen(limits.INGREDIENTS)] = ()
    units: Units = 1
    # From an outline: nobody knows it until a GM teaches it.
    held_back: bool = False

    @property
    def more_words(self) -> Iterable[str]:
        return [ingredient.name for ingredient in self.ingredients]

    @property
    def body(self) -> str:
        return f"Made from {' + '.join(map(str, self.ingredients))}."

    def is_known_to(self, character: Character) -> bool:
        return not self.held_back and (self.rank_of(character) or 0) >= self.difficulty

    def rank_of(self, character: Character) -> int | None:
        """In its skill, or the best of that skill's specialities."""
        if own := character.sheet.get(self.skill):
            return own.value
        found = names.match(trait_key(self.skill), character.sheet.traits, names.never, attrgetter("aliases"))
        return max((trait.value for trait in found.fits), default=None)

    def is_made_of(self, things: Collection[str]) -> bool:
        own = list(self.more_words)
        both_ways = ((own, things), (things, own))
        return all(any(same_thing(a, b) for b in others) for some, others in both_ways for a in some)


Note = Annotated[Memo | Scene | NpcNote | Clue | History | Recipe, pydantic.Field(discriminator="kind")]
Revealable = Clue | History
N = TypeVar("N", bound=Note)
REVEALABLE = ("clue", "handout", "lore")


def rewritten(old: Note, new: Note) -> Note:
    """The new words, with all that play has done to the old."""
    new = replace(new, id=old.id)
    if isinstance(old, Scene) and isinstance(new, Scene):
        sent = {cue.key: cue.sent for cue in old.cues if cue.sent}
        cues = tuple(replace(cue, sent=sent.get(cue.key)) if sent or cue.sent else cue for cue in new.cues)
        return replace(new, played=old.played, visit=old.visit, loot_id=old.loot_id, cues=cues)
    if isinstance(old, Recipe) and isinstance(new, Recipe):
        is_same = replace(new, held_back=old.held_back, scene_id=old.scene_id, text=old.text) == old
        return replace(new, held_back=old.held_back or not is_same)
    if isinstance(old, History) and isinstance(new, History):
        new = replace(new, item_id=old.item_id, place=old.place, tried_by=old.tried_by, by_name=old.by_name)
    if isinstance(old, Revealable) and isinstance(new, Revealable):
        seen = old.for_players().text
        return replace(
            new,
            known_by=old.known_by,
            known_to_all=old.known_to_all,
            found_in=old.found_in,
            as_revealed=seen if old.is_revealed and seen != new.text else None,
        )
    return new


def for_the_log(note: Note) -> Note:
    """The log keeps no list of players, whom forgetting would not find there."""
    return replace(note, tried_by=()) if isinstance(note, History) else note


class Heading(NamedTuple):
    """A note without its text, which is enough to find it by."""

    id: int
    kind: str
    title: str

    @property
    def name(self) -> str:
        return self.title


@dataclass(frozen=True)
class Prep:
    """A party's notes, with the names of the characters who may know them."""

    notes: tuple[Note, ...]
    characters: dict[int, str]

    def of_type(self, kind: type[N]) -> list[N]:
        return [note for note in self.notes if isinstance(note, kind)]

    @cached_property
    def scenes(self) -> dict[int | None, Scene]:
        return {scene.id: scene for scene in self.of_type(Scene)}

    @property
    def current(self) -> Scene | None:
        """Before the party has come to any, the first that is not played and holds more than prose."""
        scenes = self.scenes.values()
        visited = max((each for each in scenes if each.visit), key=attrgetter("visit"), default=None)
        return visited or min(
            scenes, key=lambda each: (each.played, not (each.cues or each.ways)), default=None
        )

    def scene_of(self, note: Note) -> Scene | None:
        return self.scenes.get(note.scene_id)

    def within(self, scene: Scene) -> list[Note]:
        return self._by_scene.get(scene.id, [])

    @cached_property
    def _by_scene(self) -> dict[int | None, list[Note]]:
        by_scene: dict[int | None, list[Note]] = {}
        for note in self.notes:
            by_scene.setdefault(note.scene_id, []).append(note)
        return by_scene

    def destination(self, way: str) -> Scene | None:
        """`The stacks`, `stacks`, or `Wade across -> The stacks`."""
        named = (way, ARROW.split(way)[-1], *re.split(r": | \(| - ", way)[:1])
        return next(filter(None, (self._scenes_by_title.get(title_key(each)) for each in named)), None)

    @cached_property
    def _scenes_by_title(self) -> dict[str, Scene]:
        return {title_key(scene.title): scene for scene in reversed(self.scenes.values())}

    def earned_by(self, cue: Cue, scene: Scene) -> Clue | None:
        """By its title or, among the scene's own, by a part of it."""
        namesakes = self._clues_by_title.get(title_key(cue.earns), []) if cue.earns else []
        if namesakes or not cue.earns:
            return min(namesakes, key=lambda clue: clue.scene_id != scene.id, default=None)
        return names.match(cue.earns, [each for each in self.within(scene) if isinstance(each, Clue)]).only

    @cached_property
    def _clues_by_title(self) -> dict[str, list[Clue]]:
        by_title: dict[str, list[Clue]] = {}
        for clue in self.of_type(Clue):
            by_title.setdefault(title_key(clue.title), []).append(clue)
        return by_title

    def knowers(self, note: Revealable) -> list[str]:
        if note.known_to_all:
            return ["everyone"]
        return [self.characters[known] for known in note.known_by if known in self.characters]

    @property
    def _clues(self) -> list[Clue]:
        return [clue for clue in self.of_type(Clue) if clue.kind == "clue"]

    @property
    def missed_clues(self) -> list[Clue]:
        played = {scene.id for scene in self.scenes.values() if scene.played}
        return [clue for clue in self._clues if clue.scene_id in played and not self.knowers(clue)]

    @property
    def stray_clues(self) -> list[Clue]:
        return [clue for clue in self._clues if not self.scene_of(clue) and not self.knowers(clue)]

    @property
    def scenes_without_a_clue(self) -> list[Scene]:
        with_one = {clue.scene_id for clue in self._clues}
        return [each for each in self.scenes.values() if each.pace == "action" and each.id not in with_one]

    @property
    def dead_ends(self) -> list[Scene]:
        return [scene for scene in self.scenes.values() if len(scene.ways) < 2]

    @property
    def npcs_without_a_reason(self) -> list[NpcNote]:
        return [npc for npc in self.of_type(NpcNote) if not npc.reason]


def title_key(title: str) -> str:
    """What makes two mentions of a title one."""
    return squash(fold(title).removeprefix("the ")) or fold(title)


def read_ways(text: str) -> tuple[str, ...]:
    """One a line or, in a command's one-line option, with semicolons between."""
    parts = text.splitlines() if "\n" in text else text.split(";")
    ways = tuple(way for part in parts if (way := one_line(part).lstrip("-•* ")))
    limits.at_most(len(ways), limits.WAYS_FORWARD, "ways forward a scene")
    limits.at_most(max(map(len, ways), default=0), limits.REMARK_LENGTH, "characters a way forward")
    return ways


def read_ingredients(text: str, known: Collection[str] = ()) -> tuple[Things, ...]:
    """`2 herbs, flask`, `herb x2 + flask` and `herb, herb, flask` are one recipe."""
    merged: list[Things] = []
    for lot in read_lots(text, known):
        place = next(
            (place for place, each in enumerate(merged) if same_thing(each.name, lot.name)), len(merged)
        )
        earlier = merged[place] if merged[place:] else Things(lot.name, 0)
        merged[place : place + 1] = [Things(earlier.name, earlier.quantity + lot.quantity)]
        limits.at_most(merged[place].quantity, limits.QUANTITY, "of one item")
    limits.at_most(len(merged), limits.INGREDIENTS, "ingredients a recipe")
    if sum(ingredient.quantity for ingredient in merged) < 2:
        raise Refusal("A recipe combines at least two things, with commas between them.", "2 herbs, flask")
    return tuple(merged)


@dataclass(frozen=True, slots=True)
class NoteReport:
    note: Note
    # Only its scene, and the names.
    prep: Prep
    replaced: Note | None = None
    # A recipe's skill is on no sheet.
    skill_unknown: bool = False
    # An NPC's other half.
    character: Character | None = None


def fingerprint(note: Note) -> int:
    """Tells whether what a form shows of a note has changed since."""
    shown = note.title, note.text, getattr(note, "ways", ()), getattr(note, "reason", "")
    return zlib.crc32(repr(shown).encode()) + 1
