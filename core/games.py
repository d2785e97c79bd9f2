"""What each system has. Code outside a system's own modules asks this, and never the system's name."""

from dataclasses import dataclass, replace
from typing import Literal

from core.phrases import Phrase
from core.ready_made import FOR_TWEAK, FOR_VICTORY, ReadyMade

System = Literal["tweak", "victory"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Game:
    name: System
    title: Phrase
    # Bonus dice and points, which rolls earn and spend.
    has_banks: bool
    # A roll is against a target that the GM names. Without targets, it has a goal that modifiers move.
    has_targets: bool
    # A skill is rolled with an attribute, and a new character has starting values.
    has_attributes: bool
    # Vitality, Wyrd and shields.
    has_tracks: bool
    # One roll against another, and so attacks and damage.
    has_contests: bool
    # A fight has an order and rounds. Without them, it has runs of setbacks and finishing blows.
    has_turns: bool
    # The die of its pools, and the word before the number that they need.
    sides: int
    difficulty_word: str
    first_roll: str
    sheet_example: str
    item_example: str
    loot_example: Phrase
    check_example: str
    shop_example: Phrase
    ready_made: tuple[ReadyMade, ...]


TWEAK = Game(
    name="tweak",
    title=Phrase("Tweak: d10s rolled high"),
    has_banks=True,
    has_targets=True,
    has_attributes=False,
    has_tracks=False,
    has_contests=False,
    has_turns=False,
    sides=10,
    difficulty_word="vs",
    first_roll="4d10 vs 7",
    sheet_example="climb 4\nsneak 3\nGear: Rope +1d climb",
    item_example="+1d Climb\n+1 Sneak when it is dark",
    loot_example=Phrase("3 torches\n40 silver\nLantern (+1d Search)"),
    check_example="observe vs 7",
    shop_example=Phrase("rope 5 silver\nLantern (+1d Search) 12 silver"),
    ready_made=FOR_TWEAK,
)
VICTORY = Game(
    name="victory",
    title=Phrase("Victory: d20s rolled low"),
    has_banks=False,
    has_targets=False,
    has_attributes=True,
    has_tracks=True,
    has_contests=True,
    has_turns=True,
    sides=20,
    difficulty_word="gn",
    first_roll="6+5",
    sheet_example="dex 6\nshoot 5\nWeapon: Pistol 4d",
    item_example="weapon 5d (melee)\narmour 2d\nshield 5/10, 15 hits\n+1d Search",
    loot_example=Phrase("3 torches\n40 firebirds\nSabre (5d)"),
    check_example="per+observe -2",
    shop_example=Phrase("rope 5 firebirds\nSabre (5d) 30 firebirds"),
    ready_made=FOR_VICTORY,
)
GAMES = (TWEAK, VICTORY)

# Until a party chooses, it rolls as tweak does, and keeps whatever either system would.
_UNCHOSEN = replace(TWEAK, has_tracks=True, has_contests=True)


def game_of(system: System | None) -> Game:
    return next((each for each in GAMES if each.name == system), _UNCHOSEN)
