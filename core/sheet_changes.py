"""How one sheet differs from another, and taking such a difference back."""

from dataclasses import dataclass, replace

from core.limits import LongText
from core.sheet import Sheet, Trait
from core.sheet_text.edit import entries_of, sheet_of
from core.sheet_text.writing import identity, kind_of, particulars


@dataclass(frozen=True, slots=True)
class Difference:
    name: LongText
    # Empty for what is new.
    was: LongText = ""
    # None for what was removed.
    now: LongText | None = None

    def __str__(self) -> str:
        if self.now is None:
            return f"{self.name} removed"
        return f"{self.name} {self.was} → {self.now}" if self.was else f"{self.name} {self.now}"


def differences(before: Sheet, after: Sheet, *, tracks: bool = True) -> tuple[Difference, ...]:
    """Notes are left out, since the whole party may read this."""
    old, new = ({identity(each): each for each in entries_of(sheet)} for sheet in (before, after))
    if tracks and (derived := before.vitality) and identity(derived) in new:
        old.setdefault(identity(derived), derived)
    found = []
    for key in new | old:
        was, now = (particulars(side[key]) if key in side else None for side in (old, new))
        entry = new.get(key) or old[key]
        if was != now:
            found.append(Difference(entry.name or kind_of(entry), was or "", now))
    return tuple(found)


def taken_back(present: Sheet, before: Sheet, after: Sheet) -> tuple[Sheet, Sheet]:
    """The sheet without an edit, and those of its entries that stay because they have changed since."""
    old, new, now = (
        {identity(each): each for each in entries_of(sheet)} for sheet in (before, after, present)
    )
    kept = []
    for key in old | new:
        was, made, stands = old.get(key), new.get(key), now.get(key)
        if was == made or stands == was:
            continue
        if (
            isinstance(made, Trait)
            and isinstance(stands, Trait)
            and stands.lost != made.lost
            and replace(stands, lost=made.lost) == made
        ):
            # Wounds taken since are no reason to keep an edit.
            base = was if isinstance(was, Trait) else replace(made, lost=0)
            now[key] = replace(base, lost=min(max(stands.lost - made.lost + base.lost, 0), base.value))
        elif stands != made:
            kept.append(stands or made or was)
        elif was:
            now[key] = was
        else:
            del now[key]
    entries = list(({key: now[key] for key in old if key in now} | now).values())
    notes = (note for note in present.notes if note in before.notes or note not in after.notes)
    return sheet_of(
        entries, (*(n for n in before.notes if n in present.notes or n not in after.notes), *notes)
    ), sheet_of(list(filter(None, kept)), ())
