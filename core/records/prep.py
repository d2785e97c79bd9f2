"""The GM's prep: scenes, clues, NPCs, handouts, items' histories and recipes."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import Annotated, Literal, TypeVar

import pydantic
from annotated_types import MaxLen

from core import limits
from core.bag import Things, Units
from core.limits import Count, DiscordId, Id, LongText, OptionalName, Remark, Score, Title
from core.reading import names
from core.reading.quantities import read_lots, same_thing
from core.records.party import Character
from core.refusal import Refusal
from core.sheet import trait_key
from core.text import matches, one_line

WrittenKind = Literal["scene", "clue", "npc", "handout", "note"]
Pace = Literal["action", "incidental"]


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

    def is_known_to(self, character: Character) -> bool:
        return False

    def matches(self, search: str) -> bool:
        return matches(search, self.kind, self.title, self.text, *self.more_words)


@dataclass(frozen=True, slots=True, kw_only=True)
class Memo(_Note):
    kind: Literal["note"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Scene(_Note):
    kind: Literal["scene"]
    pace: Pace = "action"
    played: bool = False
    ways: Annotated[tuple[Remark, ...], MaxLen(limits.WAYS_FORWARD)] = ()

    @property
    def more_words(self) -> Iterable[str]:
        return self.ways


@dataclass(frozen=True, slots=True, kw_only=True)
class NpcNote(_Note):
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

    def is_known_to(self, character: Character) -> bool:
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


@dataclass(frozen=True, slots=True, kw_only=True)
class Recipe(_Note):
    """Its title is what it makes."""

    kind: Literal["recipe"]
    # The skill and the rank that know it.
    skill: OptionalName = ""
    difficulty: Score = 0
    ingredients: Annotated[tuple[Things, ...], MaxLen(limits.INGREDIENTS)] = ()
    units: Units = 1

    @property
    def more_words(self) -> Iterable[str]:
        return [ingredient.name for ingredient in self.ingredients]

    def is_known_to(self, character: Character) -> bool:
        return (self.rank_of(character) or 0) >= self.difficulty

    def rank_of(self, character: Character) -> int | None:
        """In its skill, or the best of that skill's specialities."""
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


@dataclass(frozen=True, slots=True)
class Prep:
    """A party's notes, with the names of the characters who may know them."""

    notes: tuple[Note, ...]
    characters: dict[int, str]

    def of_type(self, kind: type[N]) -> list[N]:
        return [note for note in self.notes if isinstance(note, kind)]

    def scene_of(self, note: Note) -> Scene | None:
        return (
            next((scene for scene in self.of_type(Scene) if scene.id == note.scene_id), None)
            if note.scene_id
            else None
        )

    def knowers(self, note: Revealable) -> list[str]:
        if note.known_to_all:
            return ["everyone"]
        return [self.characters[known] for known in note.known_by if known in self.characters]

    @property
    def _clues(self) -> list[Clue]:
        return [clue for clue in self.of_type(Clue) if clue.kind == "clue"]

    @property
    def missed_clues(self) -> list[Clue]:
        played = {scene.id for scene in self.of_type(Scene) if scene.played}
        return [clue for clue in self._clues if clue.scene_id in played and not self.knowers(clue)]

    @property
    def scenes_without_a_clue(self) -> list[Scene]:
        with_one = {clue.scene_id for clue in self._clues}
        return [scene for scene in self.of_type(Scene) if scene.pace == "action" and scene.id not in with_one]

    @property
    def dead_ends(self) -> list[Scene]:
        return [scene for scene in self.of_type(Scene) if len(scene.ways) < 2]

    @property
    def npcs_without_a_reason(self) -> list[NpcNote]:
        return [npc for npc in self.of_type(NpcNote) if not npc.reason]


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
    prep: Prep
    replaced: Note | None = None
    # A recipe's skill is on no sheet.
    skill_unknown: bool = False


@dataclass(frozen=True, slots=True)
class Journal:
    character: Character
    notes: tuple[Note, ...]
