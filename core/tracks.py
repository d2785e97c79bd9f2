"""What play wears down: Vitality, Wyrd and a shield's hits. Each is counted as how much of it is spent."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Annotated, Literal, get_args

from annotated_types import Interval

from core import limits
from core.limits import Id, Score
from core.sheet import Sheet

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

    def after(self, spent: int) -> int:
        return min(max(self.loss + (0 if self.afresh else min(spent, self.most)), 0), self.most)


def strain(holder_id: int, sheet: Sheet, track: Track, loss: int, *, of_item: bool = False) -> Strain:
    return Strain(holder_id, track, loss, most(sheet, track), spent(sheet, track), of_item=of_item)


def writing(holder_id: int, was: Sheet, now: Sheet, track: Track, *, of_item: bool = False) -> Strain:
    return Strain(holder_id, track, spent(now, track), limits.NUMBER, spent(was, track), True, of_item)


def replayed(start: int, strains: Iterable[Strain]) -> int:
    for each in strains:
        start = each.after(start)
    return start


def most(sheet: Sheet, track: Track) -> int:
    """A shield has no most, so its hits count down from the largest number."""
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
        return (
            replace(sheet, shield=replace(sheet.shield, hits=limits.NUMBER - amount))
            if sheet.shield
            else sheet
        )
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
    return sheet


def as_edited(sheet: Sheet, shown: Sheet, edited: Sheet) -> Sheet:
    """A sheet with the counts that were changed in a form. If only a most was, later losses stay."""
    for track in differing(shown, edited):
        was_left, is_left = (most(each, track) - spent(each, track) for each in (shown, edited))
        since = spent(sheet, track) - spent(shown, track) if was_left == is_left else 0
        sheet = with_spent(sheet, track, min(max(spent(edited, track) + since, 0), most(sheet, track)))
    return sheet


def uncounted(sheet: Sheet) -> Sheet:
    """A sheet without its counts, for comparing what is written on it."""
    return counted_as(sheet, Sheet())


def differing(one: Sheet, other: Sheet) -> list[Track]:
    return [track for track in TRACKS if spent(one, track) != spent(other, track)]
