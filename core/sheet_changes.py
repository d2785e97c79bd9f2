"""How one sheet differs from another, and carrying such a difference over to a third."""

from dataclasses import dataclass

from core.limits import LongText
from core.phrases import tr
from core.sheet import Sheet
from core.sheet_text.edit import Entry, entries_of, sheet_of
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
            return tr("{name} removed", name=self.name)
        return f"{self.name} {self.was} → {self.now}" if self.was else f"{self.name} {self.now}"


def differences(before: Sheet, after: Sheet, *, tracks: bool = True) -> tuple[Difference, ...]:
    """What has changed between two sheets. Notes are left out, since the whole party may read this."""
    old, new = ({identity(each): each for each in entries_of(sheet)} for sheet in (before, after))
    was_left, is_left = before.vitality, after.vitality
    if tracks and was_left and is_left and (identity(is_left) in old | new or was_left.lost != is_left.lost):
        old[identity(was_left)], new[identity(is_left)] = was_left, is_left
    found = []
    for key in new | old:
        was, now = (particulars(side[key]) if key in side else None for side in (old, new))
        entry = new.get(key) or old[key]
        if was != now:
            found.append(Difference(entry.name or kind_of(entry), was or "", now))
    return tuple(found)


def carried_over(present: Sheet, was: Sheet, now: Sheet, *, overruling: bool = False) -> tuple[Sheet, Sheet]:
    """Make the change from `was` to `now` on a sheet that may have changed since.

    Also returns the entries that were left alone for having changed, of which there are none if `overruling`.
    """
    old, new, result = ({identity(each): each for each in entries_of(sheet)} for sheet in (was, now, present))
    kept: list[Entry] = []
    for key in new | old:
        earlier, wanted, stands = old.get(key), new.get(key), result.get(key)
        if wanted in (earlier, stands):
            continue
        if stands != earlier and not overruling:
            kept += filter(None, [stands or earlier or wanted])
        elif wanted:
            result[key] = wanted
        else:
            del result[key]
    entries = list(({key: result[key] for key in new if key in result} | result).values())
    wanted_notes = (note for note in now.notes if note in present.notes or note not in was.notes)
    other_notes = (note for note in present.notes if note in now.notes or note not in was.notes)
    return sheet_of(entries, (*wanted_notes, *other_notes)), sheet_of(kept, ())
