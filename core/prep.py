"""The GM's prep. One kind of note serves for scenes, clues, NPCs, handouts, items' histories and recipes."""

from collections.abc import Collection
from dataclasses import dataclass
from operator import attrgetter
from typing import Annotated, Literal

from annotated_types import MaxLen

from core import limits
from core.bag import Quantity, Units
from core.limits import Count, DiscordId, Id, LongText, OptionalName, Remark, Score, Title
from core.party import Character
from core.reading import names
from core.reading.quantities import read_lots, same_thing
from core.refusal import Refusal
from core.sheet import trait_key
from core.text import fold, matches, one_line

WrittenKind = Literal["scene", "clue", "npc", "handout", "note"]
NoteKind = Literal[WrittenKind, "lore", "recipe"]
Pace = Literal["action", "incidental"]

REVEALABLE = ("clue", "handout", "lore")


@dataclass(frozen=True, slots=True)
class Ingredient:
    name: Title
    quantity: Quantity = 1


@dataclass(frozen=True, slots=True, kw_only=True)
class Note:
    id: Id
    kind: NoteKind
    title: Title
    text: LongText = ""
    scene_id: Id | None = None
    # A scene's.
    pace: Pace = "action"
    played: bool = False
    ways: Annotated[tuple[Remark, ...], MaxLen(limits.WAYS_FORWARD)] = ()
    # An NPC's.
    reason: Remark = ""
    # The journals that hold it.
    known_by: Annotated[tuple[Id, ...], MaxLen(limits.CHARACTERS + limits.NPCS)] = ()
    known_to_all: bool = False
    # What studying rolls, or what knowing a recipe takes.
    skill: OptionalName = ""
    difficulty: Score = 0
    # A history's stack, until its item is dropped or used up, and the players who have had their try.
    item_id: Id | None = None
    # Which of the stack bears it, counted from the bottom.
    place: Count = 0
    tried_by: Annotated[tuple[DiscordId, ...], MaxLen(limits.CHARACTERS)] = ()
    # A recipe's. Its title is what it makes.
    ingredients: Annotated[tuple[Ingredient, ...], MaxLen(limits.INGREDIENTS)] = ()
    units: Units = 1

    @property
    def name(self) -> str:
        return self.title

    def is_known_to(self, character: Character) -> bool:
        if self.kind != "recipe":
            return self.known_to_all or character.id in self.known_by
        return (self.rank_of(character) or 0) >= self.difficulty

    def rank_of(self, character: Character) -> int | None:
        """In the note's skill, or the best of its specialities."""
        fits = names.match(
            trait_key(self.skill), character.sheet.traits, names.never, attrgetter("aliases")
        ).fits
        return max((trait.value for trait in fits), default=None) if self.skill else None

    def is_made_of(self, things: Collection[str]) -> bool:
        own = [ingredient.name for ingredient in self.ingredients]
        return all(
            any(same_thing(a, b) for b in others)
            for some, others in ((own, things), (things, own))
            for a in some
        )

    @property
    def ingredient_keys(self) -> frozenset[str]:
        return frozenset(fold(ingredient.name) for ingredient in self.ingredients)

    def matches(self, search: str) -> bool:
        ingredients = (ingredient.name for ingredient in self.ingredients)
        return matches(search, self.kind, self.title, self.text, self.reason, *self.ways, *ingredients)


@dataclass(frozen=True, slots=True)
class Prep:
    """A party's notes, with the names of the characters who may know them."""

    notes: tuple[Note, ...]
    characters: dict[int, str]

    def of_kind(self, kind: NoteKind) -> list[Note]:
        return [note for note in self.notes if note.kind == kind]

    def scene_of(self, note: Note) -> Note | None:
        return (
            next((scene for scene in self.notes if scene.id == note.scene_id), None)
            if note.scene_id
            else None
        )

    def knowers(self, note: Note) -> list[str]:
        if note.known_to_all:
            return ["everyone"]
        return [self.characters[known] for known in note.known_by if known in self.characters]

    @property
    def missed_clues(self) -> list[Note]:
        played = {scene.id for scene in self.of_kind("scene") if scene.played}
        return [clue for clue in self.of_kind("clue") if clue.scene_id in played and not self.knowers(clue)]

    @property
    def scenes_without_a_clue(self) -> list[Note]:
        with_one = {clue.scene_id for clue in self.of_kind("clue")}
        return [
            scene for scene in self.of_kind("scene") if scene.pace == "action" and scene.id not in with_one
        ]

    @property
    def dead_ends(self) -> list[Note]:
        return [scene for scene in self.of_kind("scene") if len(scene.ways) < 2]

    @property
    def npcs_without_a_reason(self) -> list[Note]:
        return [npc for npc in self.of_kind("npc") if not npc.reason]


def read_ways(text: str) -> tuple[str, ...]:
    """One a line or, in a command's one-line option, with semicolons between."""
    parts = text.splitlines() if "\n" in text else text.split(";")
    ways = tuple(way for part in parts if (way := one_line(part).lstrip("-•* ")))
    limits.at_most(len(ways), limits.WAYS_FORWARD, "ways forward a scene")
    limits.at_most(max(map(len, ways), default=0), limits.REMARK_LENGTH, "characters a way forward")
    return ways


def read_ingredients(text: str, known: Collection[str] = ()) -> tuple[Ingredient, ...]:
    """`2 herbs, flask`, `herb x2 + flask` and `herb, herb, flask` are one recipe."""
    merged: list[Ingredient] = []
    for lot in read_lots(text, known):
        place = next(
            (place for place, each in enumerate(merged) if same_thing(each.name, lot.name)), len(merged)
        )
        earlier = merged[place] if merged[place:] else Ingredient(lot.name, 0)
        merged[place : place + 1] = [Ingredient(earlier.name, earlier.quantity + lot.quantity)]
        limits.at_most(merged[place].quantity, limits.QUANTITY, "of one item")
    limits.at_most(len(merged), limits.INGREDIENTS, "ingredients a recipe")
    if sum(ingredient.quantity for ingredient in merged) < 2:
        raise Refusal("A recipe combines at least two things, with commas between them.", "2 herbs, flask")
    return tuple(merged)
