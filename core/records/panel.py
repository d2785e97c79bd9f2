"""One person's view of the table."""

from collections.abc import Mapping
from dataclasses import dataclass

from core.bag import Item
from core.bank import Bank
from core.games import Game
from core.records.choices import Prepared
from core.records.log import Around, Entry
from core.records.party import Character, Listed, Party
from core.records.prep import Heading
from core.records.stage import Bar
from core.records.story import Story
from core.records.waits import Wait
from core.sheet import Trait, known_attribute


@dataclass(frozen=True, slots=True)
class Panel:
    party: Party
    is_gm: bool
    # The first is the one to answer now. If that is a check, this is the roll that would answer it.
    waits: tuple[Wait, ...]
    answer: Prepared | None
    # The first thing that waits for them in each other place, by its channel's id.
    elsewhere: Mapping[str, Wait]
    # None until they have a sheet.
    character: Character | None
    bank: Bank
    # The rolls that get a button, as they would be typed.
    usual: tuple[str, ...]
    # The latest entries since they last acted.
    missed: tuple[Entry, ...]

    around: Around
    story: Story
    # How much they have to catch up on, apart from that story.
    unread: int
    # What they alone were given, and have not opened their journal to read.
    has_news: bool
    can_improve: bool
    in_session: bool
    # The clocks that have been shown, and are not full.
    bars: tuple[Bar, ...]
    # The fight that their character is in.
    fight_id: int | None
    # For a GM: the histories that studies have earned, and that have to be looked over.
    untold: tuple[Heading, ...]
    # The character whose next roll is in Dire Peril.
    endangered: str
    # Their last character to die, while they have no other.
    mourned: Listed | None
    # Their character's conditions, with the rounds that are left of each.
    conditions: tuple[str, ...]
    # Armour that they carry, while they wear none.
    unworn: Item | None


@dataclass(frozen=True, slots=True)
class Cast:
    """What a GM's forms list."""

    party: Party
    players: tuple[Character, ...]
    npcs: tuple[Character, ...]


def skills_of(character: Character, game: Game) -> list[Trait]:
    """Best first, with attributes after every skill. Tracks are left out."""
    sheet = character.sheet
    tracks = (sheet.vitality, sheet.wyrd) if game.has_tracks else ()
    rollable = (trait for trait in sheet.traits if trait not in tracks)
    return sorted(rollable, key=lambda trait: (bool(known_attribute(trait.name)), -trait.value))


def rollable_names(character: Character, game: Game) -> list[str]:
    """The saved rolls that need no target, and then skills, each once."""
    parts = ([each for each in character.sheet.rolls if not each.needs_a_target], skills_of(character, game))
    return list(dict.fromkeys(each.name for part in parts for each in part))
