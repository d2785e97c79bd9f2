"""The GM's prep: scenes, clues, NPCs, handouts, items' histories and recipes."""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, replace
from operator import attrgetter
from typing import Annotated, Literal, NamedTuple, Self, TypeVar

import pydantic
from annotated_types import Interval, MaxLen, Predicate
from rapidfuzz.fuzz import ratio

from core import asides, gate, limits, marks
from core.bag import Things, Units
from core.gate import NOTHING, Public, Screened
from core.limits import (
    Count,
    DiscordId,
    Id,
    LongText,
    OptionalName,
    OptionalTitle,
    Remark,
    Score,
    Signed,
    Title,
)
from core.phrases import tr
from core.random_tables import Chances, Dice
from core.reading import names
from core.reading.quantities import read_lots, same_thing
from core.ready_made import ReadyMade
from core.records.copies import (
    EVERYONE,
    Copies,
    Copy,
    OptionalPublicTitle,
    PublicText,
    Screening,
    Wording,
    grouped,
)
from core.records.groups import Group
from core.records.illustrations import Illustration, Illustrations
from core.records.party import Character, Listed
from core.refusal import Refusal
from core.sheet import trait_key
from core.sheet_text.item_stats import with_stats
from core.text import fold, matches, one_line

WrittenKind = Literal["scene", "clue", "npc", "handout", "note"]
Pace = Literal["action", "incidental"]
ARROW = re.compile(r" ?(?:[-–—=]{1,3} ?>|[→⇒⟶➔➜➡]\ufe0f?) ?")
_HALF_ALIKE, _FEW_WORDS_ALIKE = 50, 40
_HEADING_LEVELS = 7
Steps = Annotated[int, Interval(ge=1, le=limits.CLOCK_STEPS)]
CueKind = Literal["aloud", "check", "foes", "loot", "shop", "peril"]


@dataclass(frozen=True, slots=True, kw_only=True)
class _Note:
    id: Id
    kind: str
    title: Title
    text: LongText = ""
    scene_id: Id | None = None
    # The title of the outline that it came from, if that had one.
    adventure: OptionalTitle = ""
    # The headings above its own in that outline. A note that was only a line there has None.
    under: Annotated[tuple[Title, ...], MaxLen(_HEADING_LEVELS)] | None = None
    # Where it stands among its adventure's notes.
    order: Count = 0
    # Its adventure was imported again without it. Until its GM keeps or removes it, it is `dropped`.
    absence: Literal["dropped", "kept"] | None = None

    @property
    def name(self) -> str:
        return self.title

    @property
    def more_words(self) -> Iterable[str]:
        return ()

    @property
    def body(self) -> str:
        return self.text

    @property
    def is_under_a_mark(self) -> bool:
        """Whether its heading, or one above it, is marked as the GM's."""
        return any(map(asides.is_a_marked_heading, (self.title, *(self.under or ()))))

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
    # Its text when it was sent, if an outline has changed that since.
    sent_as: LongText | None = None
    # A passage's.
    pictures: Illustrations = ()

    @property
    def key(self) -> int:
        """A checksum of its words.

        Rides on its button, so that an old card never sends words that it did not show.
        """
        return marks.of(self._marked)

    @property
    def released_key(self) -> int:
        return marks.as_released(self._marked)

    @property
    def _marked(self) -> tuple[object, ...]:
        return self.kind, self.text, self.earns, self.stakes, self.repeat, *self.pictures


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
    # The last to come to it were a group, so it is not where the rest are.
    is_apart: bool = False
    # All its loot is offered on one card, which remembers what it has had, however the outline changes.
    loot_id: Id | None = None
    # What players see over its passages. Scenes from before there was such a thing have None.
    public_title: OptionalTitle | None = None
    # Where it stands on its adventure's route. One that was written by hand is on none.
    place: Count = 0
    # It only lists an adventure's treasure, which can be offered from any scene.
    is_hoard: bool = False

    def as_played_by(self, group: Group | None) -> Self:
        """The scene with only what one group has been sent of it. Loot is found once, by whoever is first."""
        if not group:
            return self
        sent = {each.key: each.shown_by for each in group.sent if each.scene_id == self.id}
        cues = (
            cue if cue.kind == "loot" else replace(cue, sent=sent.get(cue.key), sent_as=None)
            for cue in self.cues
        )
        return replace(self, cues=tuple(cues))

    @property
    def title_for_players(self) -> str:
        return self.title if self.public_title is None else self.public_title

    @property
    def is_an_introduction(self) -> bool:
        return not any(cue.kind in ("aloud", "check", "foes") for cue in self.cues)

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
    # The only name that players see, unless a fight has given it another.
    alias: OptionalName = ""
    portrait: Illustration | None = None

    @property
    def more_words(self) -> Iterable[str]:
        return [self.reason]


@dataclass(frozen=True, slots=True, kw_only=True)
class Clock(_Note):
    """A count toward something that will happen."""

    kind: Literal["clock"]
    steps: Steps
    # The steps that its outline fills, and how far the GM has moved it from there.
    begins: Score = 0
    moved: Signed = 0
    shown: bool = False
    # The title as its GM trimmed it, if it had to be checked before it was shown.
    shown_as: OptionalPublicTitle = NOTHING

    @property
    def filled(self) -> int:
        return min(max(self.begins + self.moved, 0), self.steps)

    def after(self, ticks: int) -> Self:
        """The clock moved by some steps. It stops at empty and at full."""
        return replace(self, moved=min(max(self.filled + ticks, 0), self.steps) - self.begins)

    @property
    def is_full(self) -> bool:
        return self.filled == self.steps

    @property
    def is_under_way(self) -> bool:
        return bool(self.shown or self.filled) and not self.is_full

    @property
    def is_to_check(self) -> bool:
        return not (self.shown or self.shown_as) and gate.names(self.title).is_to_check

    @property
    def title_for_players(self) -> Public:
        return self.shown_as or gate.bare_name(self.title) or gate.chosen("A clock")


@dataclass(frozen=True, slots=True, kw_only=True)
class RandomTable(_Note):
    kind: Literal["table"]
    entries: Chances
    # What its header says to roll. Without that, every number with an entry is equally likely.
    dice: Dice = ""

    @property
    def more_words(self) -> Iterable[str]:
        return [entry.text for entry in self.entries]


@dataclass(frozen=True, slots=True, kw_only=True)
class Pregenerated(_Note):
    """A ready-made character from an outline. Its text is the GM's own."""

    kind: Literal["character"]
    concept: Remark = ""
    sheet: LongText = ""
    background: LongText = ""
    # Players cannot pick it until a GM offers it.
    held_back: bool = False
    # Its name and concept as the GM trimmed them, if they had to be checked.
    offered_as: Wording | None = None
    # Its sheet and background, likewise.
    offered_with: tuple[PublicText, PublicText] | None = None

    @property
    def more_words(self) -> Iterable[str]:
        return [self.concept]

    def is_held_back_in(self, adventure: str) -> bool:
        return self.held_back and self.adventure == adventure and not self.absence

    @property
    def words_for_players(self) -> Wording:
        """Its name and concept. One that was on offer before GMs had to offer them loses its brackets."""
        return self.offered_as or Wording(gate.bare_name(self.title), gate.bare_prose(self.concept))

    @property
    def for_players(self) -> ReadyMade:
        words = self.words_for_players
        return ReadyMade(
            words.title, words.text, *(self.offered_with or (each.text for each in self.long_texts))
        )

    @property
    def long_texts(self) -> tuple[Screened, Screened]:
        return gate.sheet(self.sheet), gate.prose(self.background)

    @property
    def screening(self) -> Screening:
        concept = gate.prose(self.concept)
        is_to_check = any(each.is_to_check for each in (concept, *self.long_texts))
        return Screening(gate.names(self.title), replace(concept, is_to_check=is_to_check))


@dataclass(frozen=True, slots=True, kw_only=True)
class _Revealable(_Note):
    # The journals that hold it.
    known_by: Annotated[tuple[Id, ...], MaxLen(limits.CHARACTERS + limits.NPCS)] = ()
    known_to_all: bool = False
    # The scene that the party was in when it was first revealed.
    found_in: Id | None = None
    # What those journals hold, which does not change with the note.
    copies: Copies = ()
    # Only in notes from before `copies`: what journals hold, where an outline had changed the text since.
    as_revealed: LongText | None = None
    pictures: Illustrations = ()

    @property
    def is_revealed(self) -> bool:
        return self.known_to_all or bool(self.known_by)

    @property
    def version(self) -> int:
        return marks.of((self.title, self.text, *self.pictures))

    def is_source_of(self, copy: Copy) -> bool:
        """Whether a copy was made from the note as it is now."""
        return marks.fits(copy.version, (self.title, self.text, *self.pictures), released_plus=1)

    @property
    def screening(self) -> Screening:
        """What players would be sent now. A history's title is its item's name, which they know."""
        if self.kind == "lore":
            return Screening(Screened(gate.bare_name(self.title) or "A history"), gate.prose(self.text))
        return Screening(gate.prose(self.title), gate.prose(self.text))

    @property
    def given_as(self) -> str:
        """What kind of thing a journal calls it."""
        return self.kind

    @property
    def held(self) -> dict[int, Copy]:
        """The copy of each who knows it, by a character's id or EVERYONE."""
        return {holder: copy for copy, holders in self.with_copies().copies for holder in holders}

    def with_copies(self) -> Self:
        """The note with what its journals hold written down, as it has to be before its words change."""
        if self.copies or not self.is_revealed:
            return self
        is_current = self.as_revealed is None
        text = self.text if is_current else self.as_revealed or ""
        copy = Copy(gate.chosen(self.title), gate.chosen(text), self.version * is_current)
        holders = (*self.known_by, *([EVERYONE] if self.known_to_all else []))
        return replace(self, copies=((copy, holders),), as_revealed=None)

    def held_as(self, held: Mapping[int, Copy]) -> Self:
        return replace(
            self,
            known_by=tuple(holder for holder in held if holder != EVERYONE),
            known_to_all=EVERYONE in held,
            copies=grouped(held),
            as_revealed=None,
        )

    def only_among(self, is_there: Callable[[int], object]) -> Self:
        """The note without the knowledge of characters who are gone."""
        held = {holder: copy for holder, copy in self.held.items() if holder == EVERYONE or is_there(holder)}
        return self if len(held) == len(self.held) else self.held_as(held)

    def copy_of(self, character_id: int) -> Copy | None:
        held = self.held
        return held.get(character_id) or held.get(EVERYONE)

    def is_current_for(self, holder: int) -> bool:
        return (copy := self.copy_of(holder)) is not None and self.is_source_of(copy)

    @property
    def has_earlier_copies(self) -> bool:
        return any(not (copy.is_awaited or self.is_source_of(copy)) for copy in self.held.values())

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
class Keepsake(_Revealable):
    """What journals hold of a note that has been removed. It is no part of the prep."""

    kind: Literal["keepsake"]
    was: Literal["clue", "handout", "lore"]

    @classmethod
    def of(cls, note: Clue | History) -> Self:
        given = {holder: copy for holder, copy in note.held.items() if not copy.is_awaited}
        found_in = note.found_in or note.scene_id
        return cls(id=note.id, kind="keepsake", was=note.kind, title=note.title, found_in=found_in).held_as(
            given
        )

    @property
    def given_as(self) -> str:
        return self.was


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
        return tr("Made from {ingredients}.", ingredients=" + ".join(map(str, self.ingredients)))

    def is_known_to(self, character: Character) -> bool:
        return not self.held_back and (self.rank_of(character) or 0) >= self.difficulty

    def rank_of(self, character: Character) -> int | None:
        """A sheet's ranks in its skill, or in the best of that skill's specialities."""
        if own := character.sheet.get(self.skill):
            return own.value
        found = names.match(trait_key(self.skill), character.sheet.traits, names.never, attrgetter("aliases"))
        return max((trait.value for trait in found.fits), default=None)

    def for_a_bag(self, folded_names: Set[str]) -> Self:
        """The recipe with its ingredients as a bag calls them, where `Sabre (5d)` is just `Sabre`."""
        named = (
            each if fold(each.name) in folded_names else replace(each, name=with_stats(each.name)[0])
            for each in self.ingredients
        )
        return replace(self, ingredients=tuple(named))

    def is_made_of(self, things: Collection[str]) -> bool:
        own = list(self.more_words)
        both_ways = ((own, things), (things, own))
        return all(any(same_thing(a, b) for b in others) for some, others in both_ways for a in some)


Note = Annotated[
    Memo | Scene | NpcNote | Pregenerated | Clock | RandomTable | Clue | History | Keepsake | Recipe,
    pydantic.Field(discriminator="kind"),
]
Revealable = Clue | History | Keepsake
N = TypeVar("N", bound=Note)
REVEALABLE = ("clue", "handout", "lore")


def rewritten(old: Note, new: Note) -> Note:
    """The new words, with all that play has done to the old."""
    new = filed_as(replace(new, id=old.id), old)
    if isinstance(old, Scene) and isinstance(new, Scene):
        cues = _as_played(old.cues, new.cues)
        return replace(
            new, played=old.played, visit=old.visit, is_apart=old.is_apart, loot_id=old.loot_id, cues=cues
        )
    if isinstance(old, Clock) and isinstance(new, Clock):
        return replace(
            new,
            moved=old.moved,
            shown=old.shown,
            shown_as=old.shown_as if new.title == old.title else NOTHING,
        )
    if isinstance(old, Pregenerated) and isinstance(new, Pregenerated):
        is_as_offered = (old.title, old.concept) == (new.title, new.concept) and (
            old.long_texts == new.long_texts
            or not (old.offered_with or any(each.is_to_check for each in new.long_texts))
        )
        offer = replace(
            new, held_back=old.held_back, offered_as=old.offered_as, offered_with=old.offered_with
        )
        return offer if is_as_offered else new
    if isinstance(old, Recipe) and isinstance(new, Recipe):
        return replace(new, held_back=old.held_back)
    if isinstance(old, History) and isinstance(new, History):
        new = replace(new, item_id=old.item_id, place=old.place, tried_by=old.tried_by, by_name=old.by_name)
    if isinstance(old, Revealable) and isinstance(new, Revealable):
        is_same = (new.title, new.text, new.pictures) == (old.title, old.text, old.pictures)
        kept = old if is_same else old.with_copies()
        return replace(
            new,
            known_by=kept.known_by,
            known_to_all=kept.known_to_all,
            found_in=kept.found_in,
            copies=kept.copies,
            as_revealed=kept.as_revealed,
        )
    return new


def filed_as(note: Note, other: Note) -> Note:
    """The note in another's adventure and place, which are not part of what it says."""
    if isinstance(note, Scene) and isinstance(other, Scene):
        note = replace(note, place=other.place)
    return replace(note, adventure=other.adventure, under=other.under, order=other.order)


def _is_another(was: Cue, now: Cue) -> bool:
    """Whether a cue was replaced, not edited. Any two passages share many letters, so words are compared."""
    if now.kind in ("aloud", "peril"):
        return ratio(names.words_of(was.text), names.words_of(now.text)) < _FEW_WORDS_ALIKE
    return now.kind == "check" and ratio(was.text, now.text) < _HALF_ALIKE


def _as_played(old: Sequence[Cue], new: Sequence[Cue]) -> tuple[Cue, ...]:
    """Each cue keeps the tick of the one that it was. An edited cue was the most alike of those that went."""
    if not any(cue.sent for cue in (*old, *new)):
        return tuple(new)
    earlier, keys = {cue.key: cue for cue in old}, {cue.key for cue in new}
    gone = [cue for cue in old if cue.key not in keys]
    if any(cue.sent for cue in gone):
        pairs = ((was, now) for was in gone for now in new if was.kind == now.kind and now.key not in earlier)
        for was, now in sorted(pairs, key=lambda pair: -ratio(pair[0].text, pair[1].text)):
            if was in gone and now.key not in earlier and not _is_another(was, now):
                gone.remove(was)
                earlier[now.key] = was

    def as_played(cue: Cue) -> Cue:
        was = earlier.get(cue.key)
        if not was or not was.sent:
            return replace(cue, sent=None, sent_as=None)
        sent_as = was.text if was.sent_as is None else was.sent_as
        is_as_sent = (
            sent_as == cue.text and cue.pictures == was.pictures and not (cue.pictures and was.sent_as)
        )
        return replace(cue, sent=was.sent, sent_as=None if is_as_sent else sent_as)

    return tuple(map(as_played, new))


def kind_of(note: Note) -> str:
    """Its kind as a GM is told it. A list of treasure is stored as a scene, but is none."""
    return "note" if isinstance(note, Scene) and note.is_hoard else note.kind


def pictures_of(note: Note) -> tuple[Illustration, ...]:
    if isinstance(note, Scene):
        return tuple(picture for cue in note.cues for picture in cue.pictures)
    if isinstance(note, NpcNote):
        return (note.portrait,) if note.portrait else ()
    return note.pictures if isinstance(note, Revealable) else ()


def for_the_log(note: Note) -> Note:
    """A note as the log keeps it. The log keeps no list of players, whom forgetting would not find there."""
    return replace(note, tried_by=()) if isinstance(note, History) else note


class Heading(NamedTuple):
    """A note without its text, which is enough to find it by."""

    id: int
    kind: str
    title: str

    @property
    def name(self) -> str:
        return self.title


def read_ways(text: str) -> tuple[str, ...]:
    """Read a scene's ways on, one a line or with semicolons between."""
    parts = text.splitlines() if "\n" in text else text.split(";")
    ways = tuple(way for part in parts if (way := one_line(part).lstrip("-•* ")))
    limits.at_most(len(ways), limits.WAYS_FORWARD, "The limit is {most:,} ways forward a scene.")
    limits.at_most(
        max(map(len, ways), default=0),
        limits.REMARK_LENGTH,
        "The limit is {most:,} characters a way forward.",
    )
    return ways


def read_ingredients(text: str, known: Collection[str] = ()) -> tuple[Things, ...]:
    """Read a list of ingredients.

    `2 herbs, flask`, `herb x2 + flask` and `herb, herb, flask` are one recipe.
    """
    merged: list[Things] = []
    for lot in read_lots(text, known):
        place = next(
            (place for place, each in enumerate(merged) if same_thing(each.name, lot.name)), len(merged)
        )
        earlier = merged[place] if merged[place:] else Things(lot.name, 0)
        merged[place : place + 1] = [Things(earlier.name, earlier.quantity + lot.quantity)]
        limits.at_most(merged[place].quantity, limits.QUANTITY, "The limit is {most:,} of one item.")
    limits.at_most(len(merged), limits.INGREDIENTS, "The limit is {most:,} ingredients a recipe.")
    if sum(ingredient.quantity for ingredient in merged) < 2:
        raise Refusal(
            tr("A recipe combines at least two things, with commas between them."), "2 herbs, flask"
        )
    return tuple(merged)


def as_in_its_form(note: Note) -> tuple[object, ...]:
    """What a form shows of a note. Its mark tells whether that has changed since."""
    return note.title, note.text, getattr(note, "ways", ()), getattr(note, "reason", "")
