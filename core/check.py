"""What a roll in either system is made of."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import MaxLen

from core import limits, markers
from core.limits import Count, Id, Name, OptionalName, Remark, Score, Signed
from core.phrases import Phrase, tr, tr_count
from core.sheet import Skills, in_scope
from core.text import fold


@dataclass(frozen=True, slots=True)
class Modifier:
    amount: Signed
    name: OptionalName = ""


Modifiers = Annotated[tuple[Modifier, ...], MaxLen(limits.ROLL_LENGTH)]


def total(modifiers: Modifiers) -> int:
    return sum(modifier.amount for modifier in modifiers) if modifiers else 0


@dataclass(frozen=True, slots=True)
class Rating:
    """A trait as a roll uses it: with a typed value, or with one from the roller's sheet."""

    name: OptionalName = ""
    value: Score = 0
    from_sheet: bool = False


Side = Literal["attack", "defence"]

_HINDERING = {
    "attack": Phrase("hinders attacks by {amount}"),
    "defence": Phrase("hinders defences by {amount}"),
}
_HELPING = {
    "attack": Phrase("helps attacks by {amount}"),
    "defence": Phrase("helps defences by {amount}"),
    None: Phrase("helps by {amount}"),
}
_HELPING_ONCE = {
    "attack": Phrase("helps the next attack by {amount}"),
    "defence": Phrase("helps the next defence by {amount}"),
    None: Phrase("helps the next roll by {amount}"),
}


@dataclass(frozen=True, slots=True)
class Timer:
    """The turn at whose start a condition ends. If its giver gets none, it ends when that round does."""

    giver_id: Id
    round: Count


@dataclass(frozen=True, slots=True)
class Condition:
    name: Name
    # A negative penalty is an edge, which helps by as much.
    penalty: Signed = 1
    skills: Skills = ()
    sparing: Skills = ()
    # It counts only on that side of an attack.
    side: Side | None = None
    # It ends by itself: with the fight, the first roll that it helps, or the scene or session.
    lasts: Literal["fight", "roll", "scene"] | None = None
    timer: Timer | None = None
    # A player's ability or item gave it, so another can cure it without the GM.
    by_player: bool = False
    # It puts a foe down, where no wounds are kept.
    downs: bool = False

    def __str__(self) -> str:
        if (self.is_edge and not (self.skills or self.sparing)) or self.side or self.downs:
            return self.label
        skills = ", ".join(self.skills) or tr("everything")
        skills = (
            tr("{skills} but {spared}", skills=skills, spared=", ".join(self.sparing))
            if self.sparing
            else skills
        )
        if self.is_edge:
            return tr(
                "{name} (helps by {amount} on {skills})",
                name=self.shown_name,
                amount=-self.penalty,
                skills=skills,
            )
        return tr(
            "{name} (penalty {amount} on {skills})", name=self.shown_name, amount=self.penalty, skills=skills
        )

    @property
    def shown_name(self) -> str:
        """A fight's own edges are stored in English. What somebody typed is shown as it is."""
        return markers.term(self.name) if self.lasts else self.name

    @property
    def is_edge(self) -> bool:
        return self.penalty < 0

    @property
    def ends_with_the_fight(self) -> bool:
        return self.lasts in ("fight", "roll")

    @property
    def label(self) -> str:
        return self.label_with(None)

    def label_with(self, rounds_left: int | None, *, in_brief: bool = False) -> str:
        """Its name, for an edge how it helps, and for one with a timer how long it has left."""
        left = tr_count("{count:,} round left", "{count:,} rounds left", rounds_left) if rounds_left else ""
        remarks = ", ".join(filter(None, ["" if in_brief else self._how_it_counts, left]))
        return f"{self.shown_name} ({remarks})" if remarks else self.shown_name

    @property
    def _how_it_counts(self) -> str:
        if not self.is_edge:
            return _HINDERING[self.side](amount=self.penalty) if self.side else ""
        return (_HELPING_ONCE if self.lasts == "roll" else _HELPING)[self.side](amount=-self.penalty)

    def is_renewed_by(self, other: "Condition") -> bool:
        """Whether they are one condition given twice, whatever number follows its name."""
        names = {fold(each.name).rstrip(" 0123456789") for each in (self, other)}
        effects = {(each.penalty, each.skills, each.sparing, each.side) for each in (self, other)}
        return len(names) == len(effects) == 1

    def touches(self, *traits: str) -> bool:
        return not self.side and in_scope(self.skills, self.sparing, traits)


@dataclass(frozen=True, slots=True)
class Aid:
    """What a blessing, curse or piece of gear did for one roll."""

    name: OptionalName
    amount: Signed = 0
    dice: Signed = 0
    vp: Signed = 0


_UNAIDED = Aid("")


@dataclass(frozen=True, slots=True, kw_only=True)
class Check:
    skill: Rating = Rating()
    extra_dice: Signed = 0
    conditions: Modifiers = ()
    # What the roller asked to ignore, as typed, and the conditions that this set aside.
    ignoring: tuple[OptionalName, ...] = ()
    waived: tuple[Name, ...] = ()
    practice: bool = False
    label: Remark = ""
    weapon: OptionalName = ""
    saved_as: OptionalName = ""
    # The sheet's named modifiers: those that the roll asked for, and those that then applied.
    invoking: tuple[OptionalName, ...] = ()
    aids: Annotated[tuple[Aid, ...], MaxLen(limits.BOONS + 2)] = ()

    @property
    def aid(self) -> Aid:
        """All the aids together."""
        if not self.aids:
            return _UNAIDED
        return Aid(
            "", *map(sum, zip(*((each.amount, each.dice, each.vp) for each in self.aids), strict=True))
        )
