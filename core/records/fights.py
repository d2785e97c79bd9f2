"""A fight, and its board."""

from dataclasses import dataclass, replace
from typing import Annotated, Self, get_args

from annotated_types import Interval, MaxLen

from core import limits
from core.check import Condition, Timer
from core.combat import Health, Range, is_down
from core.cues import Goods
from core.games import Game, game_of
from core.limits import Count, Id, Name, OptionalDiscordId, OptionalName, Score
from core.records.party import Character, Party
from core.records.subjects import Subject
from core.rules import System

Actions = Annotated[int, Interval(ge=1, le=3)]
PUNCH = -2


@dataclass(frozen=True, slots=True, kw_only=True)
class Fighter:
    character_id: Id
    # What players may call a foe. A player's character has none until the fight is over.
    name: OptionalName = ""
    is_foe: bool = False
    # What a numbered copy is one of. It goes when the fight does.
    group: OptionalName = ""
    # For the GM: the NPC that it is a copy of, or its grade.
    origin: OptionalName = ""
    is_improvised: bool = False
    # Whom they attacked last, and from how far.
    last_target: Id | None = None
    last_range: Range = "short"
    # The conditions that an NPC came with, which the board does not tell.
    secrets: Annotated[tuple[Name, ...], MaxLen(limits.CONDITIONS)] = ()
    # The log's last entry when they joined.
    joined_after: Count = 0
    # The weapon in hand, if it is not the sheet's first.
    weapon: OptionalName = ""
    # This round's.
    actions: Actions = 1
    used: Score = 0
    # The last round's, in case a void goes back to it.
    actions_before: Actions = 1
    # The board's step after their last act. A press on an earlier board would be that act again.
    seen: Count = 0
    # How they stood when the fight ended.
    health: Health | None = None

    @property
    def has_acted(self) -> bool:
        return self.used >= self.actions


@dataclass(frozen=True, slots=True, kw_only=True)
class Fight:
    id: Id
    system: System
    first_entry: Id
    # In their order.
    fighters: Annotated[tuple[Fighter, ...], MaxLen(limits.FIGHTERS)] = ()
    round: Count = 1
    # Rises with every change, and rides on the board's controls.
    step: Count = 0
    # Tweak's.
    target: Score = 6
    # Attacks that wait for a defence or for their 1s.
    pending: Annotated[tuple[Id, ...], MaxLen(limits.FIGHTERS)] = ()
    ended: bool = False
    # The newest card of the fight, which carries its controls. None is the board.
    front: Subject | None = None
    # In a split party: whose it is, and the private thread that it stays in.
    group_id: Id = 0
    thread_id: OptionalDiscordId = ""

    def is_left_out(self, fighter: Fighter, party: Party) -> bool:
        """Whether this is a player's character who has gone with another group."""
        return not fighter.name and not party.has_in(self.group_id, fighter.character_id)

    @property
    def game(self) -> Game:
        return game_of(self.system)

    @property
    def newest_card(self) -> Subject:
        return self.front or Subject("fight", self.id)

    def fighter(self, character_id: int | None) -> Fighter | None:
        return next((each for each in self.fighters if each.character_id == character_id), None)

    def has_had(self, character_id: int | None, *, since: int) -> bool:
        """Whether somebody has been in the fight ever since an entry was made."""
        fighter = self.fighter(character_id)
        return fighter is not None and max(self.first_entry, fighter.joined_after) < since

    def with_fighter(self, fighter: Fighter) -> "Fight":
        fighters = (fighter if each.character_id == fighter.character_id else each for each in self.fighters)
        return replace(self, fighters=tuple(fighters))

    def previous_round(self) -> "Fight":
        done = (
            replace(each, actions=each.actions_before, used=each.actions_before) for each in self.fighters
        )
        return replace(self, round=self.round - 1, fighters=tuple(done))

    @property
    def is_between_rounds(self) -> bool:
        return not self.pending and not any(each.used for each in self.fighters)

    def next_round(self) -> "Fight":
        fresh = (replace(each, actions=1, used=0, actions_before=each.actions) for each in self.fighters)
        return replace(self, round=self.round + 1, fighters=tuple(fresh))

    def with_actions_used(self, character_id: int | None, round_: int, more: int) -> "Fight":
        """An action that is given back returns to its round, unless the next is under way."""
        is_back = more < 0 and self.round == round_ + 1 and self.is_between_rounds
        fight = self.previous_round() if is_back else self
        if not (fighter := fight.fighter(character_id)) or fight.round != round_:
            return fight
        return fight.with_fighter(replace(fighter, used=min(max(fighter.used + more, 0), fighter.actions)))


@dataclass(frozen=True, slots=True)
class Standing:
    """A place in a fight, with its character's present state."""

    fighter: Fighter
    character: Character
    # In tweak: the run in this fight's public rolls, and whether the GM may bring the finishing blow.
    setbacks: int = 0
    at_mercy: bool = False

    @property
    def name(self) -> str:
        return self.fighter.name or self.character.name

    @property
    def id(self) -> int:
        return self.character.id

    @property
    def kind(self) -> tuple[str, str] | int:
        """A key that is the same for all copies of one foe."""
        return (self.fighter.group, self.fighter.origin) if self.fighter.group else self.id

    @property
    def is_down(self) -> bool:
        return is_down(self.character.sheet)

    @property
    def is_put_down(self) -> bool:
        return any(each.downs for each in self.character.conditions)


@dataclass(frozen=True, slots=True)
class FightReport:
    party: Party
    fight: Fight
    standings: tuple[Standing, ...]
    # Each pending attack's attacker, and its defender's name.
    awaited: tuple[tuple[int | None, str], ...] = ()
    # What ended by itself as this turn began: each fighter's name, and the condition's.
    ran_out: tuple[tuple[str, str], ...] = ()

    @property
    def subject(self) -> Subject:
        return Subject("fight", self.fight.id)

    @property
    def up(self) -> list[Standing]:
        return [
            each
            for each in self.standings
            if not (each.is_down if self.fight.game.has_tracks else each.is_put_down)
        ]

    @property
    def current(self) -> Standing | None:
        """The first in the order who is up and has yet to act. Tweak has no order."""
        yet_to_act = (each for each in self.up if not each.fighter.has_acted)
        return next(yet_to_act, None) if self.fight.game.has_turns else None

    @property
    def group(self) -> list[Standing]:
        """The like foes who can attack together now."""
        if not (current := self.current) or not current.fighter.group:
            return []
        return [each for each in self.up if each.kind == current.kind and not each.fighter.has_acted]

    @property
    def is_decided(self) -> bool:
        """One side is all down."""
        return len({each.fighter.is_foe for each in self.up}) < len(
            {each.fighter.is_foe for each in self.standings}
        )

    def of(self, character_id: int | None) -> Standing | None:
        return next((each for each in self.standings if each.id == character_id), None)

    def mob_of(self, standing: Standing) -> list[Standing]:
        """A fighter, and the like foes who can act with them now."""
        return self.group if standing in self.group else [standing]

    def rounds_left(self, timer: Timer) -> int:
        """How many more of its giver's turns have to begin. A giver who is down has none this round."""
        giver = self.of(timer.giver_id)
        has_begun = giver is not None and (giver.fighter.used > 0 or giver in (self.current, *self.group))
        return timer.round - self.fight.round + (not has_begun)

    def rounds_left_of(self, character: Character) -> dict[Condition, int | None]:
        return {each: self.rounds_left(each.timer) if each.timer else None for each in character.conditions}


@dataclass(frozen=True, slots=True)
class Aim:
    """How an attack differs from the usual one."""

    # Its place on the sheet, or PUNCH. None is the weapon in hand.
    weapon: int | None = None
    range: Range = "short"
    actions: int | None = None
    modifier: str = ""
    all_out: bool = False
    # The whole of the attacker's mob does it.
    together: bool = False

    @property
    def manner(self) -> str:
        """The range and the two switches, as they ride on a control."""
        switches = {"all-out": self.all_out, "mob": self.together}
        return ".".join([self.range, *(name for name, is_on in switches.items() if is_on)])

    @property
    def packed(self) -> str:
        """Its range, all-out and modifier in a few characters, to ride where a typed roll would."""
        return f">{self.range[0]}{int(self.all_out)}{self.modifier}"

    @classmethod
    def unpacked(cls, text: str) -> Self | None:
        far = next((each for each in get_args(Range) if text.startswith(f">{each[0]}")), None)
        return cls(range=far, all_out=text[2:3] == "1", modifier=text[3:]) if far else None


@dataclass(frozen=True, slots=True)
class Spoils:
    """What a GM can take from a fight that is over."""

    fight_id: int
    # The entry that ended it.
    entry_id: int
    # The fallen foes' weapons and armour that have not been offered, each by its key.
    goods: dict[int, Goods]
    # One of each kind of improvised foe that is no NPC yet.
    improvised: tuple[Standing, ...]
