"""Applying what was read to the sheet that is there."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from rapidfuzz import fuzz

from core import abilities, limits, notation, tracks
from core.games import game_of
from core.phrases import in_quotes, tr
from core.reading import names
from core.refusal import Refusal
from core.rules import System
from core.sheet import PORTRAIT, TRACKS, Armour, Boon, SavedRoll, Sheet, Shield, Trait, Weapon, trait_key
from core.sheet_text import wealth
from core.sheet_text.edit import Doubt, Entry, SheetEdit, entries_of, sheet_of
from core.sheet_text.equipment import skill_named_like
from core.sheet_text.writing import identity, kind_of, line_of
from core.text import squash

_A_SHORT_LINE = 4
# Per cent. Low, since keeping a line by mistake costs little.
_ALIKE = 55


@dataclass(frozen=True, slots=True)
class Merged:
    sheet: Sheet
    doubts: tuple[Doubt, ...]
    # Gone from the form, but kept, since a line that was not understood may have been meant for them.
    spared: tuple[Entry, ...] = ()


def merge(before: Sheet, edit: SheetEdit, system: System | None, *, whole: bool = False) -> Merged:
    """Apply an edit to a sheet.

    `whole` says that the text is all of the sheet, so that what it leaves out is removed.
    """
    if edit.shifts:
        return Merged(_shifted(before, edit, system), ())
    given = entries_of(replace(edit.rest, traits=edit.traits))
    if not (given or edit.removals or edit.superseded) and (edit.doubts or not (edit.rest.notes or whole)):
        causes = "".join(f" {in_quotes(doubt.line)}: {doubt.cause}" for doubt in edit.doubts[:3])
        raise Refusal(
            tr("There is no trait in that. Each needs a name and a number.{causes}", causes=causes),
            "dex 6, shoot 5 (dex), climb 4",
        )
    old, doubts = entries_of(before), list(edit.doubts)
    removed: list[Entry] = []
    by_name = names.Index(old, _aliases)
    for name in edit.removals:
        removed += (fits := _called(name, by_name, before))
        doubts += [] if fits else [Doubt(f"remove {name}", tr("The sheet has nothing of that name."))]
    removed += filter(None, map(before.get, edit.superseded))
    if edit.removals and not (given or removed or edit.rest.notes) and doubts:
        raise Refusal(tr("The sheet has no “{removal}” to remove.", removal=edit.removals[0]))
    spared = _spared(old, given, edit) if whole else []
    if whole:
        entries = _in_order(old, [*given, *spared], removed)
    else:
        entries = _added([each for each in old if each not in removed], given, before)
    learnt = [trait for trait in edit.traits if not before.get(trait.name)]
    entries = [_with_its_skill(each, learnt) if each in before.weapons else each for each in entries]
    notes = wealth.without_cash_given_again(before.notes, edit.rest.notes)
    if edit.rest.portrait:
        notes = [each for each in notes if not each.startswith(PORTRAIT)]
    sheet = sheet_of(entries, edit.rest.notes if whole else (*notes, *edit.rest.notes))
    for saved in sheet.rolls:
        if saved not in before.rolls and (cause := _unrollable(saved, sheet, system)):
            doubts.append(Doubt(line_of(saved), cause))
            earlier = (each for each in before.rolls if identity(each) == identity(saved))
            entries[entries.index(saved) : entries.index(saved) + 1] = earlier
            sheet = sheet_of(entries, (*sheet.notes, line_of(saved)))
    if not sheet.get("Vitality"):
        sheet = tracks.counted_as(sheet, before, ["vitality"])
    return Merged(
        tracks.rewritten(before, sheet), tuple(doubts), tuple(each for each in spared if each not in removed)
    )


def _with_its_skill(entry: Entry, learnt: list[Trait]) -> Entry:
    """A weapon takes up a new skill of its own name."""
    if isinstance(entry, Weapon) and (skill := skill_named_like(entry.name, learnt)):
        return replace(entry, skill=skill)
    return entry


def losses_in(edit: SheetEdit, system: System | None) -> dict[tracks.Track, int]:
    """What `vitality -3` and the like take from each track, before any is cut down to what is left."""
    losses: dict[tracks.Track, int] = {}
    for track in tracks.TRACKS if game_of(system).has_tracks else ():
        if own := [
            shift.amount for shift in edit.shifts if trait_key(shift.name) == track and track in TRACKS
        ]:
            losses[track] = -sum(own)
            limits.at_most(abs(losses[track]), limits.STRAIN, "The limit is {most:,} for a change.")
    return losses


def _shifted(sheet: Sheet, edit: SheetEdit, system: System | None) -> Sheet:
    losses = losses_in(edit, system)
    for shift in edit.shifts:
        is_track = trait_key(shift.name) in losses
        trait = sheet.vitality if is_track and trait_key(shift.name) == "vitality" else sheet.get(shift.name)
        if not trait:
            raise Refusal(tr("The sheet has no {name} to change.", name=shift.name))
        if is_track:
            continue
        if not 0 <= trait.value + shift.amount <= limits.NUMBER:
            raise Refusal(
                tr(
                    "{name} is {value}, and a trait goes from 0 to {number}.",
                    name=trait.name,
                    value=trait.value,
                    number=limits.NUMBER,
                )
            )
        sheet = sheet.with_traits([replace(trait, value=trait.value + shift.amount)])
    for track, loss in losses.items():
        sheet = tracks.with_spent(
            sheet, track, tracks.strain(0, sheet, track, loss).after(tracks.spent(sheet, track))
        )
    return sheet


def _called(name: str, entries: names.Index[Entry], sheet: Sheet) -> list[Entry]:
    """Only a whole name removes anything."""
    return entries.whole(name).fits or list(filter(None, [sheet.get(name)]))


def _aliases(entry: Entry) -> Iterable[str]:
    if isinstance(entry, Trait):
        return entry.aliases[:1]
    return (
        (kind_of(entry), ("armor" if isinstance(entry, Armour) else ""))
        if isinstance(entry, Armour | Shield)
        else ()
    )


def _added(old: list[Entry], given: list[Entry], before: Sheet) -> list[Entry]:
    """A named modifier that is given again is replaced in all its parts."""
    renewed = {squash(each.name) for each in given if isinstance(each, Boon)}
    kept = (each for each in old if not (isinstance(each, Boon) and squash(each.name) in renewed))
    traits = {
        trait.key: trait for trait in before.with_traits(t for t in given if isinstance(t, Trait)).traits
    }
    given = [traits[each.key] if isinstance(each, Trait) else each for each in given]
    return list({identity(each): each for each in (*kept, *given)}.values())


def _in_order(old: list[Entry], given: list[Entry], removed: list[Entry]) -> list[Entry]:
    """The form groups traits by heading, which is no reason to reorder them. Weapons go as it has them."""
    places = {identity(each): place for place, each in enumerate(old) if isinstance(each, Trait)}
    gone = set(map(identity, removed))
    return sorted(
        (each for each in given if identity(each) not in gone),
        key=lambda each: places.get(identity(each), len(places)),
    )


def _spared(old: list[Entry], given: list[Entry], edit: SheetEdit) -> list[Entry]:
    """A mistyped line never deletes anything. One that resembles no entry could have been any."""
    had, has = set(map(identity, old)), set(map(identity, given))
    boons = {squash(each.name) for each in given if isinstance(each, Boon)}
    missing = [
        each
        for each in old
        if identity(each) not in has and not (isinstance(each, Boon) and squash(each.name) in boons)
    ]
    doubtful = {doubt.line for doubt in edit.doubts}
    new = [each.name for each in given if identity(each) not in had]
    for line in edit.skipped:
        unread = line in doubtful or len(line.split()) <= _A_SHORT_LINE or any(map(str.isdigit, line))
        if unread and not any(_resembles(line, each) for each in missing):
            return missing
    return [each for each in missing if any(_resembles(line, each) for line in (*edit.skipped, *new))]


def _resembles(line: str, entry: Entry) -> bool:
    name, typed = squash(entry.name or kind_of(entry)), "".join(filter(str.isalpha, squash(line)))
    return name in squash(line) or fuzz.ratio(typed, name) >= _ALIKE or (len(typed) > 2 and typed in name)


def _unrollable(saved: SavedRoll, sheet: Sheet, system: System | None) -> str:
    if sheet.get(saved.name) or any(squash(each.name) == squash(saved.name) for each in sheet.weapons):
        return tr("A trait or a weapon has that name already.")
    others = replace(sheet, rolls=tuple(each for each in sheet.rolls if each != saved))
    try:
        roll = notation.read(saved.text, notation.Reader(system, sheet=others))
        if saved.is_ability:
            abilities.check(saved, roll, game_of(system))
    except Refusal as refusal:
        return str(refusal)
    return ""
