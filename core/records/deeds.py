"""Abilities and items in use: what somebody could use, on whom, and what came of it."""

from dataclasses import dataclass

from core import marks
from core.records.events import Affected
from core.records.faces import Figure
from core.records.party import Party
from core.sheet import Effect
from core.tweak import TweakRoll
from core.victory import VictoryRoll


@dataclass(frozen=True, slots=True)
class Usable:
    """An ability, or an item that has an effect."""

    # It rides on controls: `i` and an item's id, or `a` and an ability's mark.
    key: str
    name: str
    effect: Effect | None
    is_aimed: bool = True
    # An ability's, exactly as it would be thrown, and what its target resists with.
    roll: TweakRoll | VictoryRoll | None = None
    against: str = ""
    # How many of an item are left.
    quantity: int = 0
    # Why it cannot be used now.
    obstacle: str = ""


@dataclass(frozen=True, slots=True)
class Repertoire:
    party: Party
    character_id: int
    character_name: str
    usables: tuple[Usable, ...]
    # The user's latest entry. A press is refused if they have used something since, as a second press would.
    after: int


@dataclass(frozen=True, slots=True)
class Target:
    figure: Figure
    # The condition that would be cured.
    condition: str = ""

    @property
    def key(self) -> str:
        """What names it on a control."""
        own = self.figure.face.id
        return f"{own}-{marks.of(self.condition)}" if self.condition else str(own)


@dataclass(frozen=True, slots=True)
class Targeting:
    """Something that has been picked for use, and waits for its target."""

    repertoire: Repertoire
    usable: Usable
    targets: tuple[Target, ...]
    # The roll as it was typed, if that was more than the ability's name.
    typed: str = ""


@dataclass(frozen=True, slots=True)
class DeedReport:
    """A deed as the table sees it. An NPC's shows only the effect that it had."""

    name: str
    target_name: str
    outcome: Affected | None = None
    # The effect that waits for a GM, and the condition that it would cure.
    awaited: Effect | None = None
    cures: str = ""
    # Its user had no action left in that round.
    is_extra: bool = False
