"""Characters' sheets."""

from collections.abc import Iterable
from itertools import groupby

from bot.cards.card import Card, Field, Form, control_id
from bot.cards.markup import bold, dotted, escape, listed, small
from bot.cards.sizes import MESSAGE, first_of, length, page_of
from core.log import SETBACKS_FOR_A_CUE
from core.party import Character, Party
from core.reports import CharacterReport, SheetChange
from core.sheet import Trait
from core.sheet_text import fingerprint, write_sheet
from core.text import counted

_TRAITS_A_LINE = 20


def card(party: Party, report: CharacterReport, page_number: int = 1) -> Card:
    character = report.character
    page = page_of(_trait_lines(character.sheet.traits) + conditions(character), page_number)
    lines = [
        f"## {escape(character.name)}",
        "" if character.sheet else "No traits yet. `/sheet set` takes a pasted sheet.",
        *page.lines,
        f"Bank: {report.bank}" if has_bank(party, report) else "",
        setback_run(report),
        small(dotted("NPC: only GMs see this" if character.is_npc else "", page.place)),
    ]
    buttons = page.buttons(lambda number: control_id("sheet_page", character.id, number))
    return Card(lines, "secret" if character.is_npc else "plain", [buttons])


def changed(change: SheetChange) -> Card:
    character = change.character
    removed = [trait.name for trait in change.before.traits if not character.sheet.get(trait.name)]
    read = [kept for trait in change.edit.traits if (kept := character.sheet.get(trait.name))]
    lines = [
        f"## {escape(character.name)}'s sheet",
        *first_of(_trait_lines(read), 2400),
        "This is a new character, and now in use. `/sheet use` switches back." * change.is_another,
        f"Removed: {listed(removed)}" if removed else "",
        f"Skipped, as not a trait: {listed(change.edit.skipped)}" if change.edit.skipped else "",
        small(f"Read {counted(len(read), 'trait')}; the sheet has {len(character.sheet.traits)}."),
    ]
    return Card(lines, "secret" if character.is_npc else "good")


def form(character: Character, stored: bool) -> Form:
    """A sheet too long for a form gets an empty one, which adds to the sheet instead of replacing it."""
    text = write_sheet(character.sheet)
    fits = length(text) <= MESSAGE
    label = "Traits: a name and a number each" if fits else "Traits to add or change"
    field = Field("traits", label, MESSAGE, text if fits else "", "dex 6\nshoot 5 (dex)\nclimb 4", long=True)
    shown = fingerprint(character.sheet) if fits else 0
    saving = (
        ("save_sheet", character.id, shown) if stored else ("new_sheet", character.is_npc, character.name)
    )
    return Form(f"{character.name}'s sheet", control_id(*saving), [field])


def in_use(character: Character) -> Card:
    return Card([f"You are playing {bold(character.name)}."])


def conditions(character: Character) -> list[str]:
    return [f"Condition: {escape(str(condition))}" for condition in character.conditions]


def has_bank(party: Party, report: CharacterReport) -> bool:
    """Victory tables have no use for a bank, but one that holds something is never hidden."""
    return not report.character.is_npc and (party.system != "victory" or bool(report.bank))


def setback_run(report: CharacterReport) -> str:
    if not report.setbacks:
        return ""
    cue = " ⚠️ Time for an open, dangerous roll?" if report.setbacks >= SETBACKS_FOR_A_CUE else ""
    return f"{counted(report.setbacks, 'setback')} in a row (GMs only).{cue}"


def _trait_lines(traits: Iterable[Trait]) -> list[str]:
    lines = []
    attributes_first = sorted(traits, key=lambda trait: trait.kind != "attribute")
    for _, group in groupby(attributes_first, key=lambda trait: trait.kind == "attribute"):
        shown = [
            f"{escape(t.name)} **{t.value}**" + f" ({escape(t.paired_with)})" * bool(t.paired_with)
            for t in group
        ]
        lines += [
            dotted(*shown[start : start + _TRAITS_A_LINE]) for start in range(0, len(shown), _TRAITS_A_LINE)
        ]
    return lines
