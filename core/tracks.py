"""What play wears down: Vitality, Wyrd and a shield's hits. Each is counted as how much of it is spent."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Literal, NamedTuple, Self, get_args

from annotated_types import Interval

from core import limits
from core.limits import Id, Score
from core.sheet import Sheet, Shield
from core.text import fold

Track = Literal["vitality", "wyrd", "shield"]
TRACKS: tuple[Track, ...] = get_args(Track)


@dataclass(frozen=True, slots=True)
class Strain:
    """A blow, a healing or a writing, as it happened. A track is what those that still stand add up to."""

    # A character or, for a shield from the bag, an item's lineage.
    holder_id: Id
    track: Track
    # Not cut down to what was left. A negative one gives back.
    loss: Annotated[int, Interval(ge=-limits.STRAIN, le=limits.STRAIN)]
    most: Score
    # What was spent just before. The count starts from the first strain's.
    spent_before: Score
    # The track was written, so `loss` is all that is spent.
    afresh: bool = False
    of_item: bool = False
    # For a shield: its full charge just before, and the one that this writing sets outright.
    charge_before: Score | None = None
    charge: Score | None = None

    @property
    def starts_afresh(self) -> bool:
        """Whether nothing before it matters to its track, as after a writing or a full rest."""
        return self.afresh or self.is_a_full_rest

    @property
    def is_a_full_rest(self) -> bool:
        return self.loss <= -limits.NUMBER

    @property
    def full_before(self) -> int:
        """Logs from before shields had a full charge give only the hits."""
        return limits.NUMBER - self.spent_before if self.charge_before is None else self.charge_before

    def charge_after(self, charge: int) -> int:
        """Writing more hits than a shield's full charge raises that, and writing fewer leaves it."""
        if self.charge is not None:
            return self.charge
        return max(charge, limits.NUMBER - self.loss) if self.afresh else charge

    def after(self, spent: int) -> int:
        return min(max(self.loss + (0 if self.afresh else min(spent, self.most)), 0), self.most)


class Counted(NamedTuple):
    """One count: a character's or an item's track, or a clock."""

    holder_id: int
    track: Track | Literal["clock"]
    of_item: bool = False

    @classmethod
    def of(cls, strain: Strain) -> Self:
        return cls(strain.holder_id, strain.track, strain.of_item)


@dataclass(frozen=True, slots=True)
class Recount:
    """A count that has to be worked out afresh, because of the entries from `since` on."""

    count: Counted
    since: Id


def strain(holder_id: int, sheet: Sheet, track: Track, loss: int, *, of_item: bool = False) -> Strain:
    full = charge(sheet) if track == "shield" else None
    return Strain(holder_id, track, loss, most(sheet, track), spent(sheet, track), False, of_item, full)


def writing(holder_id: int, was: Sheet, now: Sheet, track: Track, *, of_item: bool = False) -> Strain:
    written = replace(
        strain(holder_id, was, track, spent(now, track), of_item=of_item), most=limits.NUMBER, afresh=True
    )
    follows = is_the_same(was.shield, now.shield) and written.charge_after(charge(was)) == charge(now)
    return written if track != "shield" or follows else replace(written, charge=charge(now))


def is_the_same(one: Shield | None, other: Shield | None) -> bool:
    """A shield with another name or other thresholds is another shield."""
    return bool(
        one and other and (fold(one.name), one.least, one.most) == (fold(other.name), other.least, other.most)
    )


def charge(sheet: Sheet) -> int:
    return sheet.shield.charge if sheet.shield else 0


def with_charge(sheet: Sheet, full: int) -> Sheet:
    if not (shield := sheet.shield):
        return sheet
    return replace(sheet, shield=replace(shield, full=None if full == shield.hits else full))


def rewritten(was: Sheet, now: Sheet) -> Sheet:
    """A sheet that has just been written. A shield that is given only its hits keeps its full charge."""
    is_kept = now.shield and now.shield.full is None and is_the_same(was.shield, now.shield)
    return with_charge(now, max(charge(was), charge(now)) if is_kept else charge(now))


def replayed(start: int, strains: Iterable[Strain]) -> int:
    for each in strains:
        start = each.after(start)
    return start


def most(sheet: Sheet, track: Track) -> int:
    """The most that a track holds. A shield has no most, so its hits count down from the largest number."""
    trait = {"vitality": sheet.vitality, "wyrd": sheet.wyrd}.get(track)
    return trait.value if trait else limits.NUMBER


def spent(sheet: Sheet, track: Track) -> int:
    if track == "shield":
        return limits.NUMBER - (sheet.shield.hits if sheet.shield else 0)
    if written := sheet.get(track):
        return written.lost
    return sheet.wounds if track == "vitality" else 0


def with_spent(sheet: Sheet, track: Track, amount: int) -> Sheet:
    if track == "shield":
        shield = sheet.shield and replace(sheet.shield, hits=limits.NUMBER - amount)
        return with_charge(replace(sheet, shield=shield), charge(sheet))
    if track == "vitality":
        sheet = replace(sheet, wounds=0 if sheet.get(track) else amount)
    return replace(
        sheet,
        traits=tuple(replace(each, lost=amount) if each.key == track else each for each in sheet.traits),
    )


def counted_as(sheet: Sheet, other: Sheet, tracks: Iterable[Track] = TRACKS) -> Sheet:
    """A sheet with as much spent as another has."""
    for track in tracks:
        if spent(sheet, track) != (amount := spent(other, track)):
            sheet = with_spent(sheet, track, amount)
        if track == "shield":
            sheet = with_charge(sheet, charge(other))
    return sheet


def as_edited(sheet: Sheet, shown: Sheet, edited: Sheet) -> Sheet:
    """A sheet with the counts that were changed in a form. If only a most was, later losses stay."""
    for track in differing(shown, edited):
        was_left, is_left = (most(each, track) - spent(each, track) for each in (shown, edited))
        since = spent(sheet, track) - spent(shown, track) if was_left == is_left else 0
        sheet = with_spent(sheet, track, min(max(spent(edited, track) + since, 0), most(sheet, track)))
        if track == "shield":
            sheet = with_charge(sheet, charge(edited))
    return sheet


def uncounted(sheet: Sheet) -> Sheet:
    """A sheet without its counts, for comparing what is written on it."""
    return counted_as(sheet, Sheet())


def differing(one: Sheet, other: Sheet) -> list[Track]:
    return [
        track
        for track in TRACKS
        if spent(one, track) != spent(other, track) or (track == "shield" and charge(one) != charge(other))
    ]
