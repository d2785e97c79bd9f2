"""Things that stay open while the table answers them: plans, called checks, contests and sessions."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import MaxLen

from core import limits
from core.limits import Count, DiscordId, Id, Name, OptionalName, Remark, Timestamp
from core.tweak import TweakRoll
from core.victory import VictoryRoll


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    id: Id
    user_id: DiscordId
    user_name: Name
    text: Annotated[str, MaxLen(limits.PLAN_LENGTH)]
    # A plan lapses when the point that it asked for goes some other way.
    state: Literal["open", "approved", "declined", "lapsed"] = "open"


@dataclass(frozen=True, slots=True, kw_only=True)
class Call:
    id: Id
    check: TweakRoll | VictoryRoll
    stakes: Remark = ""
    for_everyone: bool
    invited: Annotated[tuple[Id, ...], MaxLen(limits.CALLED_CHARACTERS)] = ()
    peril: bool = False
    closed: bool = False
    channel_id: DiscordId
    # Learned from the first press, so that the card can be updated from other messages.
    message_id: DiscordId | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Contest:
    id: Id
    attack_id: Id
    defender_id: Id | None = None
    defender_name: OptionalName
    proposed_defence: Remark
    # Nobody has to answer: the defence is rolled as soon as the attack is settled.
    automatic: bool = False
    defence_id: Id | None = None
    undefended: bool = False
    damage_id: Id | None = None

    @property
    def answered(self) -> bool:
        return self.undefended or self.defence_id is not None


Digest = Annotated[str, MaxLen(64)]


@dataclass(frozen=True, slots=True, kw_only=True)
class Session:
    id: Id
    number: Count
    started_at: Timestamp
    ended_at: Timestamp | None = None
    # Its entries lie between these two in the log, and its public rolls between these two numbers.
    first_entry: Id
    last_entry: Id | None = None
    first_roll: Count
    last_roll: Count | None = None
    commitment: Digest = ""
    secret: Digest | None = None
