"""What can happen at a table. Events hold facts, and cards make the words."""

from dataclasses import dataclass
from typing import Annotated, Literal

import pydantic
from annotated_types import Len, MaxLen

from core import limits
from core.bag import Description, Things, Units
from core.bank import Bank
from core.check import Condition, Modifier
from core.combat import Health
from core.cues import Ware
from core.edges import Stance
from core.gate import Public
from core.limits import (
    Count,
    DiscordId,
    Id,
    LongText,
    Name,
    OptionalName,
    OptionalTitle,
    Remark,
    Score,
    Signed,
    Title,
)
from core.records.copies import OptionalPublicTitle, PublicText, PublicTitle
from core.records.illustrations import Illustration, Illustrations
from core.rules import System
from core.seal import Draw
from core.sheet import Effect, Trait
from core.sheet_changes import Difference
from core.throw import Throw
from core.tweak import TweakRoll
from core.victory import VictoryRoll

PERILS = ("peril_on", "peril_once", "peril_off")
# After one of these, or its group's next fight, the point can no longer answer a blow that has landed.
ENDING_A_MOMENT = ("intervention_spent", "peril_off", "session_ended")
POINT_CHANGES = ("intervention_granted", "intervention_removed", "intervention_spent")


@dataclass(frozen=True, slots=True)
class Aftermath:
    """How damage left its target."""

    health: Health
    # None for an NPC, whose numbers are secret.
    track: Trait | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Deed:
    """An ability or an item as it was used on somebody."""

    name: OptionalTitle
    effect: Effect | None = None
    target_id: Id
    # As the table knew them then.
    target_name: OptionalName = ""
    # The mark of the name of the condition to be cured.
    cures: Count = 0
    # The fight and its round, if the target was in one.
    fight_id: Id = 0
    round: Count = 0
    by_player: bool = False
    # If it succeeds, its effect waits for a GM.
    needs_gm: bool = False
    # The entry that holds its effect.
    outcome_id: Id | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Rolled:
    kind: Literal["roll"]
    throw: Throw
    # The throw's own, kept so that queries can count it.
    outcome: OptionalName
    typed: Remark = ""
    # Empty unless the roll was sealed.
    draws: tuple[Draw, ...] = ()
    bank_after: Bank | None = None
    peril: bool = False
    # A GM rolled for somebody else's character.
    by_proxy: bool = False
    effect: Remark = ""
    revealed: bool = False
    call_id: Id | None = None
    contest_id: Id | None = None
    # An NPC's, whose dice are public and whose sheet is not.
    veiled: bool = False
    blow_id: Id | None = None
    aftermath: Aftermath | None = None
    # A void has changed what came before it, so what it says was left no longer holds.
    overtaken: bool = False
    # The edges that helped it and that the table knows of, each with by how much.
    edges: Annotated[tuple[Modifier, ...], MaxLen(limits.CONDITIONS)] = ()
    deed: Deed | None = None
    # The character whom it helps on a check.
    helps: Id | None = None
    # A fighter's, in a fight without turns, where the GM may follow any roll with its next step.
    is_a_step: bool = False
    # Its number in a private thread's group.
    own_number: Count | None = None

    @property
    def is_damage(self) -> bool:
        return self.throw.roll.system == "damage"


@dataclass(frozen=True, slots=True)
class Happened:
    """Its entry's who and when say all."""

    kind: Literal[
        "sound",
        "carried",
        "taken_over",
        "gm_added",
        "gm_removed",
        "intervention_granted",
        "intervention_removed",
        "retired",
        "returned",
        "fight_started",
        "fight_ended",
        "finishing_blow",
        "npc_kept",
        "rested",
        "died",
        "went_away",
        "came_back",
        "corrected",
    ]


@dataclass(frozen=True, slots=True)
class Undone:
    kind: Literal["void"]
    # The entry picked, and then those that fall with it. A released void has only the roll's number.
    targets: Annotated[tuple[Id, ...], MaxLen(limits.CHARACTERS)] = ()
    of: OptionalName = "roll"
    number: Count | None = None


@dataclass(frozen=True, slots=True)
class Declared:
    kind: Literal["bonus", "experience", "peril_on", "peril_once", "peril_off"]
    reason: Remark = ""


@dataclass(frozen=True, slots=True)
class Started:
    kind: Literal["started"]
    name: Title
    system: System


@dataclass(frozen=True, slots=True)
class RuleSet:
    kind: Literal["rules"]
    setting: Name
    value: Name


@dataclass(frozen=True, slots=True)
class Linked:
    kind: Literal["linked", "unlinked"]
    channel_id: DiscordId


@dataclass(frozen=True, slots=True)
class Planned:
    kind: Literal["plan", "intervention_spent", "intervention_declined"]
    text: Annotated[str, MaxLen(limits.PLAN_LENGTH)]


@dataclass(frozen=True, slots=True)
class Called:
    kind: Literal["call", "call_closed"]
    check: TweakRoll | VictoryRoll


@dataclass(frozen=True, slots=True)
class SheetEdited:
    kind: Literal["sheet"]
    differences: Annotated[tuple[Difference, ...], MaxLen(limits.SHEET_PARTS)] = ()
    # The check that ranks were added for.
    call_id: Id | None = None


@dataclass(frozen=True, slots=True)
class Renamed:
    kind: Literal["renamed"]
    was: Name


@dataclass(frozen=True, slots=True)
class Afflicted:
    kind: Literal["condition_added"]
    condition: Condition


@dataclass(frozen=True, slots=True)
class Relieved:
    kind: Literal["condition_cleared"]
    names: Annotated[tuple[Name, ...], MaxLen(limits.CONDITIONS)]


@dataclass(frozen=True, slots=True)
class Hurt:
    kind: Literal["hurt"]
    # Negative for healing.
    lost: Signed


@dataclass(frozen=True, slots=True)
class Consequence:
    kind: Literal["consequence"]
    roll_id: Id
    how: Literal["condition", "edge", "down", "damaged", "lost", "clock"]
    name: Title
    # How many of a stack. A lone item has none.
    quantity: Count = 0


@dataclass(frozen=True, slots=True)
class Consumed:
    """An item is used up, for its effect."""

    kind: Literal["consumed"]
    deed: Deed


@dataclass(frozen=True, slots=True, kw_only=True)
class Affected:
    """What a deed did to its target."""

    kind: Literal["affected"]
    cause_id: Id
    how: Literal["heal", "give", "cure"]
    # The Vitality healed, which for an NPC is left out.
    amount: Count = 0
    condition: Condition | None = None
    aftermath: Aftermath | None = None
    overtaken: bool = False


@dataclass(frozen=True, slots=True)
class Acted:
    """A fighter takes a stance, or a mob does."""

    kind: Literal["acted"]
    stance: Stance
    # A mob's, if there are several.
    names: Annotated[tuple[Name, ...], MaxLen(limits.FIGHTERS)] = ()


@dataclass(frozen=True, slots=True)
class RanOut:
    """A condition has ended by itself."""

    kind: Literal["ran_out"]
    name: Name
    # In a fight: the round, and the fighter at the start of whose turn it ended.
    round: Count = 0
    turn_of: Id = 0


@dataclass(frozen=True, slots=True)
class Revived:
    kind: Literal["revived"]
    death_id: Id
    # If the intervention point saved them: the plan, and the entry that approved it.
    plan_id: Id | None = None
    approval_id: Id | None = None


@dataclass(frozen=True, slots=True)
class SessionMarked:
    kind: Literal["session_started", "session_ended"]
    number: Count


@dataclass(frozen=True, slots=True)
class Handled:
    kind: Literal[
        "item_added",
        "item_dropped",
        "item_given",
        "item_received",
        "item_made",
        "item_studied",
        "item_used",
        "item_stowed",
        "money_paid",
        "unpacked",
    ]
    things: Annotated[tuple[Things, ...], MaxLen(limits.LISTED_ITEMS)]
    # A gift is two entries, since one side may be an NPC's secret. This is the giver's.
    given_id: Id | None = None


@dataclass(frozen=True, slots=True)
class ItemEdited:
    kind: Literal["item_edited"]
    was: Description
    now: Description


@dataclass(frozen=True, slots=True)
class Looted:
    kind: Literal["loot_offered", "loot_taken", "money_split"]
    # For a split, each one's share.
    things: Annotated[tuple[Things, ...], MaxLen(limits.LISTED_ITEMS)]
    # The holder that the things are in, or came from. None for money that was split from a bag.
    loot_id: Id | None = None
    shares: Count = 0
    # For a split: the money that would not divide.
    left_over: Annotated[tuple[Things, ...], MaxLen(limits.LISTED_ITEMS)] = ()
    # For a scene's offer: the key of its lot, and then those of the others.
    lots: Annotated[tuple[Count, ...], MaxLen(limits.CUES)] = ()
    # What the scene listed, if the GM offered something else for it.
    stands_for: Annotated[tuple[Things, ...], MaxLen(limits.LISTED_ITEMS)] = ()


@dataclass(frozen=True, slots=True)
class Stocked:
    """A shop, which is open for as long as its entry stands."""

    kind: Literal["shop"]
    wares: Annotated[tuple[Ware, ...], MaxLen(limits.LISTED_ITEMS)]


@dataclass(frozen=True, slots=True)
class Bought:
    kind: Literal["bought"]
    shop_id: Id
    things: Things
    price: Things


@dataclass(frozen=True, slots=True)
class Improved:
    kind: Literal["improved"]
    trait: Name
    rank: Score


@dataclass(frozen=True, slots=True)
class Made:
    kind: Literal["character_made"]
    # For an outline's ready-made character, who is offered only once.
    note_id: Id | None = None


@dataclass(frozen=True, slots=True)
class HandedOver:
    kind: Literal["handed_over"]
    receiver: Name


@dataclass(frozen=True, slots=True)
class Wrote:
    """A note in a player's own journal, or in the party's."""

    kind: Literal["wrote", "shared"]
    text: Annotated[str, MaxLen(limits.PLAN_LENGTH)]


@dataclass(frozen=True, slots=True)
class Kept:
    """A copy of a message from the chat. Its entry is about its author."""

    kind: Literal["kept"]
    text: Annotated[str, Len(1, limits.NOTE_LENGTH)]
    # The ids of its server, its channel and itself, as they end a link to it.
    link: Annotated[str, pydantic.StringConstraints(pattern="^([0-9]{1,20}|@me)(/[0-9]{1,20}){2}$")]


@dataclass(frozen=True, slots=True)
class Retold:
    """A session's recap in a GM's own words."""

    kind: Literal["retold"]
    number: Count
    text: Annotated[Public, Len(1, limits.NOTE_LENGTH)]


@dataclass(frozen=True, slots=True)
class Regrouped:
    kind: Literal["split", "rejoined"]
    character_ids: Annotated[tuple[Id, ...], MaxLen(limits.CALLED_CHARACTERS)]


@dataclass(frozen=True, slots=True)
class ReadAloud:
    kind: Literal["read_aloud"]
    scene_id: Id
    title: OptionalPublicTitle
    text: PublicText
    pictures: Illustrations = ()


@dataclass(frozen=True, slots=True)
class Said:
    kind: Literal["said"]
    # As players know them. Empty for narration.
    speaker: OptionalName
    text: Annotated[Public, Len(1, limits.SPEECH_LENGTH)]
    portrait: Illustration | None = None


@dataclass(frozen=True, slots=True)
class Clocked:
    """A clock as it stood afterwards."""

    kind: Literal["clock_made", "clock_moved", "clock_shown"]
    title: PublicTitle
    filled: Score
    steps: Score


@dataclass(frozen=True, slots=True)
class Drawn:
    kind: Literal["table_rolled"]
    table_id: Id
    title: Title
    face: Count
    text: Remark
    # The entry before its own dice were rolled, if it has any.
    written: Remark = ""


@dataclass(frozen=True, slots=True)
class Outlined:
    kind: Literal["outline"]
    made: Count
    updated: Count


@dataclass(frozen=True, slots=True)
class Tidied:
    """Many notes at once: a whole adventure, or what its file no longer has."""

    kind: Literal["notes_removed", "notes_kept"]
    adventure: OptionalTitle
    count: Count


@dataclass(frozen=True, slots=True)
class Worn:
    kind: Literal["containers"]
    action: Literal["add", "upgrade", "remove"]
    name: Name
    units: Units


@dataclass(frozen=True, slots=True)
class Noted:
    kind: Literal["note_revealed", "note_removed"]
    title: Title


@dataclass(frozen=True, slots=True)
class Worded:
    """Words with no facts behind them: those left for a forgotten person, or old ones that fit no event."""

    kind: Literal["worded"]
    of: OptionalName
    text: LongText


Event = Annotated[
    Rolled
    | Happened
    | Undone
    | Declared
    | Started
    | RuleSet
    | Linked
    | Planned
    | Called
    | SheetEdited
    | Renamed
    | Afflicted
    | Relieved
    | Hurt
    | Consequence
    | Consumed
    | Affected
    | Acted
    | RanOut
    | Revived
    | SessionMarked
    | Handled
    | ItemEdited
    | Looted
    | Stocked
    | Bought
    | Improved
    | Made
    | HandedOver
    | Wrote
    | Kept
    | Retold
    | Regrouped
    | ReadAloud
    | Said
    | Clocked
    | Drawn
    | Outlined
    | Tidied
    | Worn
    | Noted
    | Worded,
    pydantic.Field(discriminator="kind"),
]
