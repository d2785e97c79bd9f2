"""Characters' sheets."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import get_args

from bot.cards import log, using
from bot.cards.card import Button, Card, Field, File, Form, Row, Tone, control_id, in_rows, selects
from bot.cards.health import gauge
from bot.cards.markup import MARKDOWN, PLAIN, Style, bold, dotted, escape, small
from bot.cards.sizes import MESSAGE, first_of, fits, length, page_of
from core import combat, growth, vocabulary
from core.games import Game, game_of
from core.phrases import Phrase, in_digits, in_quotes, tr, tr_count
from core.records.illustrations import portrait_of
from core.records.log import SETBACKS_FOR_A_CUE
from core.records.party import Character, CharacterReport, Listed, Party
from core.records.sheets import SheetChange
from core.rules import System
from core.sheet import PAIRINGS, TRACKS, Sheet, Trait, known_attribute
from core.sheet_changes import differences
from core.sheet_text import Merged, SheetEdit, fingerprint, wealth, write_sheet
from core.sheet_text.edit import Entry, entries_of
from core.sheet_text.item_stats import write_stats
from core.sheet_text.writing import kind_of, particulars
from core.tracks import Track, spent

_TRAITS_A_LINE = 20
_SET_UP_BUTTONS = 10
_LONGEST_NOTE_SHOWN = 1200


def card(party: Party, report: CharacterReport, page_number: int = 1) -> Card:
    character, sheet = report.character, report.character.sheet
    notes = [escape(part) for note in (report.about, *sheet.notes) for part in _in_parts(note)]
    notes[:1] = [tr("**Notes** (for the owner and GMs)") + f"\n{note}" for note in notes[:1]]
    reason = [tr("**Reason:** {reason}", reason=escape(report.reason))] * bool(report.reason)
    gear = [
        tr(
            "**Equipped:** {name} · {write_stats}",
            name=escape(entries_of(each)[0].name),
            write_stats=escape(write_stats(each)),
        )
        for each in character.gear
        if entries_of(each)
    ]
    page = page_of(
        [*reason, *sheet_lines(sheet, party.system, MARKDOWN), *gear, *conditions(character), *notes],
        page_number,
        30,
    )
    lines = [
        tr("## {name} (dead)", name=escape(character.name))
        if character.dead
        else f"## {escape(character.name)}",
        "" if sheet else tr("No traits yet. Make a character, or paste a sheet, from `/table`."),
        *page.lines,
        tr("Bank: {bank}", bank=report.bank) if has_bank(party, report) else "",
        (tr("Experience: {experience:,}", experience=character.experience) if character.experience else ""),
        setback_run(report),
        small(dotted(tr("NPC: only GMs see this") if character.is_npc else "", page.place)),
    ]
    buttons = page.buttons(lambda number: control_id("sheet_page", character.id, number))
    if character.dead and report.is_theirs:
        buttons.append(Button(tr("Journal"), control_id("journal_page", character.id, 1, "")))
    return Card(lines, "secret" if character.is_npc else "plain", [buttons])


def own_rows(character: Character, others: Sequence[Listed], dead: Sequence[Listed]) -> list[Row]:
    """For a sheet that its player opened from their panel."""
    switching = selects(
        tr("Play another of yours…"),
        lambda _: control_id("sheet_switch"),
        [(each.name, each.id) for each in others],
    )
    remembering = selects(
        tr("Read one who has died…"),
        lambda _: control_id("sheet_of_the_dead", 0),
        [(each.name, each.id) for each in dead],
    )
    return [
        *switching,
        *remembering,
        [Button(tr("Edit…"), control_id("panel_go", "edit")), *packing_button(character)],
    ]


def _in_parts(note: str) -> list[str]:
    return [note[start : start + _LONGEST_NOTE_SHOWN] for start in range(0, len(note), _LONGEST_NOTE_SHOWN)]


def changed(change: SheetChange) -> Card:
    """Accounts for every line. What a message has no room for is in a file beside it."""
    character = change.character
    head = [
        tr("## {name}'s sheet", name=escape(character.name)),
        (
            tr("This is a new character, and now in use. `/sheet use` switches back.")
            if change.is_another
            else ""
        ),
    ]
    account = list(_account(change, MARKDOWN))
    foot = [
        small(
            tr_count(
                "Read {count:,} trait; the sheet has {number}.",
                "Read {count:,} traits; the sheet has {number}.",
                len(change.edit.traits),
                number=len(character.sheet.traits),
            )
        )
    ]
    files = []
    if not fits([*head, *account, *foot]):
        account = [*first_of(account, MESSAGE - 600), small(tr("The whole reading is attached."))]
        files = [File("reading.txt", "\n".join(_account(change, _AS_TEXT)).encode())]
    tone: Tone = "secret" if character.is_npc else "mixed" if change.merged.doubts else "good"
    return Card(
        [*head, *account, *(foot if change.edit.traits else [])],
        tone,
        [
            filling_button(character, game_of(change.system))
            + packing_button(character)
            + log.undo_button(change.entry),
            *in_rows([using.setting_up(character.id, name) for name in change.edit.unset[:_SET_UP_BUTTONS]]),
        ],
        files=files,
    )


def filling_button(character: Character, game: Game) -> list[Button]:
    missing = character.sheet.missing_starting_values if game.has_attributes else ()
    label = tr_count("Fill in {count:,} starting value", "Fill in {count:,} starting values", len(missing))
    return [Button(label, control_id("fill_sheet", character.id))] if missing else []


def packing_button(character: Character) -> list[Button]:
    has_any = any(map(wealth.is_for_the_bag, character.sheet.notes))
    return [
        Button(tr("Put belongings in the bag"), control_id("sheet_unpack", character.id), "primary")
    ] * has_any


_AS_TEXT = replace(PLAIN, strong=str)


def _account(change: SheetChange, style: Style) -> Iterator[str]:
    before, edit = change.before, change.edit
    moved = differences(before, change.character.sheet, tracks=game_of(change.system).has_tracks)
    changes = {
        tr("Added"): [
            str(each) for each in moved if each.now and not each.was and change.from_form and before
        ],
        tr("Changed"): [str(each) for each in moved if each.now and each.was],
        tr("Removed"): [each.name for each in moved if each.now is None],
    }
    if change.from_form and before:
        yield from [] if change.entry else [tr("Nothing changed.")]
    else:
        kept = (change.character.sheet.get(trait.name) for trait in edit.traits)
        rolls = tuple(each for each in edit.rest.rolls if each in change.character.sheet.rolls)
        read = replace(edit.rest, traits=tuple(filter(None, kept)), rolls=rolls)
        yield from sheet_lines(read, change.system, style, derived=not before)
    yield from (f"{verb}: {style.text(', '.join(each))}" for verb, each in changes.items() if each)
    if change.experience_before not in (0, change.character.experience):
        yield tr(
            "⚠️ Unspent experience: {experience_before:,} → {experience:,}",
            experience_before=change.experience_before,
            experience=change.character.experience,
        )
    if change.is_over_budget:
        yield (
            growth.budget(game_of(change.system))
            + " "
            + tr("This one has more, which is for your GM to judge.")
        )
    yield from _warnings(change.character.sheet, change.system, style)
    yield from leftovers(edit, change.merged, style, known=before.notes if change.from_form else ())


def _warnings(sheet: Sheet, system: System | None, style: Style) -> list[str]:
    warnings = combat.weapon_warnings(sheet) if system and game_of(system).has_contests else ()
    lines = [f"⚠️ {style.text(warning)}" for warning in warnings]
    if sheet.portrait and not portrait_of(sheet, ""):
        lines.append(tr("⚠️ The portrait cannot be shown. It needs an address that begins with https."))
    return lines


def terminal_lines(edit: SheetEdit, merged: Merged, system: System | None) -> list[str]:
    sheet = merged.sheet
    return [
        *sheet_lines(sheet, system, _AS_TEXT),
        *_warnings(sheet, system, _AS_TEXT),
        *leftovers(edit, merged, _AS_TEXT),
    ]


def leftovers(edit: SheetEdit, merged: Merged, style: Style, known: tuple[str, ...] = ()) -> Iterator[str]:
    """The lines that became no part of the sheet but its notes."""
    if merged.spared:
        spared = ", ".join(entry.name or kind_of(entry) for entry in merged.spared)
        yield style.text(
            tr(
                "⚠️ Kept, in case a line was mistyped: {spared}. “remove” before a name takes it away.",
                spared=spared,
            )
        )
    if merged.doubts:
        yield "⚠️ " + style.strong(tr("Not read, and kept as notes"))
        yield from (f"- {style.text(f'{in_quotes(doubt.line)}: {doubt.cause}')}" for doubt in merged.doubts)
    doubtful = {doubt.line for doubt in merged.doubts}.union(known)
    if edit.experience is not None:
        yield style.strong(tr("Experience")) + f": {in_digits(edit.experience)}"
    notes = [note for note in edit.rest.notes if note not in doubtful]
    if belongings := list(filter(wealth.is_for_the_bag, notes)):
        yield style.strong(tr("For the bag"))
        yield from (f"- {style.text(note)}" for note in belongings)
    if notes := [note for note in notes if note not in belongings]:
        yield style.strong(tr("Kept as notes"))
        yield from (f"- {style.text(note)}" for note in notes)
    if edit.headings and not known:
        headings = tr("Headings: {names}", names=style.text("; ".join(edit.headings)))
        yield small(headings) if style is MARKDOWN else headings


def sheet_lines(sheet: Sheet, system: System | None, style: Style, *, derived: bool = True) -> list[str]:
    """Everything but the notes, grouped as a character sheet is."""
    tracks = (
        [sheet.vitality if derived else sheet.get("Vitality"), sheet.wyrd]
        if game_of(system).has_tracks
        else []
    )
    lines = [_track(track, sheet, style) for track in tracks if track]
    groups: dict[str, list[str]] = {title: [] for title in _TITLES}
    for trait in sheet.traits:
        if not (tracks and trait.key in TRACKS):
            groups[_group(trait, system)].append(_trait(trait, system, style))
    for entry in entries_of(sheet):
        if not isinstance(entry, Trait):
            groups[kind_of(entry)].append(_equipment(entry, style))
    for title, shown in groups.items():
        each = _TRAITS_A_LINE if title in _TRAIT_GROUPS else 4
        for start in range(0, len(shown), each):
            titled = "" if start or (title == "Traits" and not lines) else f"{style.strong(_TITLES[title])}: "
            lines.append(titled + dotted(*shown[start : start + each]))
    return lines


_TRAIT_GROUPS = {
    each.english: each
    for each in (
        *(Phrase("Body"), Phrase("Mind"), Phrase("Spirit"), Phrase("Occult"), Phrase("Attributes")),
        *(Phrase("Natural skills"), Phrase("Learned skills"), Phrase("Skills"), Phrase("Traits")),
    )
}
_TITLES = _TRAIT_GROUPS | {
    "Weapon": Phrase("Weapons"),
    "Armour": Phrase("Armour"),
    "Shield": Phrase("Shield"),
    "Blessing": Phrase("Blessings"),
    "Curse": Phrase("Curses"),
    "Gear": Phrase("Gear"),
    "Roll": Phrase("Saved rolls"),
    "Ability": Phrase("Abilities"),
}


def _group(trait: Trait, system: System | None) -> str:
    if not game_of(system).has_attributes and (system or not trait.kind):
        return {"attribute": "Attributes", "skill": "Skills", None: "Traits"}[trait.heading]
    if trait.kind == "attribute":
        name = known_attribute(trait.name)
        return next((title for title, group in vocabulary.GROUPS.items() if name in group), "Attributes")
    return "Natural skills" if trait.key in PAIRINGS else "Learned skills" if trait.kind else "Traits"


def _trait(trait: Trait, system: System | None, style: Style) -> str:
    name = (
        known_attribute(trait.name) if game_of(system).has_attributes and trait.kind == "attribute" else None
    )
    pairing = f" ({style.text(trait.paired_with)})" if trait.paired_with else ""
    return f"{style.text(name or trait.name)} {style.strong(trait.value)}{pairing}"


def _equipment(entry: Entry, style: Style) -> str:
    return style.text(f"{entry.name} {particulars(entry)}".strip())


def _track(track: Trait, sheet: Sheet, style: Style) -> str:
    penalty = sheet.wound_penalty if track.key == "vitality" else 0
    state = dotted(
        (tr("down") if track.key == "vitality" and (not track.left) else ""),
        (tr("goals −{penalty}", penalty=penalty) if penalty else ""),
    )
    return dotted(f"{style.strong(track.key.title())} {gauge(track)}", state)


def form(character: Character, stored: bool, game: Game) -> Form:
    """A sheet too long for a form gets an empty one, which adds to the sheet instead of replacing it."""
    text = write_sheet(character.sheet)
    is_short = length(text) <= MESSAGE
    label = tr("Your sheet, pasted or typed") if is_short else tr("Lines to add or change")
    field = Field("traits", label, MESSAGE, text if is_short else "", game.sheet_example, long=True)
    shown = fingerprint(character.sheet) if is_short else 0
    if stored:
        counts = " ".join(str(spent(character.sheet, track)) for track in get_args(Track))
        saving = control_id("save_sheet", character.id, shown, counts)
    else:
        saving = control_id("first_sheet", character.owner_id or "npc", character.name)
    return Form(tr("{name}'s sheet", name=character.name), saving, [field])


def in_use(character: Character) -> Card:
    return Card([tr("You are playing {name}.", name=bold(character.name))])


def conditions(character: Character) -> list[str]:
    return [
        tr("Condition: {condition}", condition=escape(str(condition))) for condition in character.conditions
    ]


def has_bank(party: Party, report: CharacterReport) -> bool:
    """Victory tables have no use for a bank, but one that holds something is never hidden."""
    return not report.character.is_npc and (party.game.has_banks or bool(report.bank))


def setback_run(report: CharacterReport) -> str:
    if not report.setbacks:
        return ""
    run = tr_count(
        "{count:,} setback in a row (GMs only).", "{count:,} setbacks in a row (GMs only).", report.setbacks
    )
    return (
        run + " " + tr("⚠️ Time for an open, dangerous roll?")
        if report.setbacks >= SETBACKS_FOR_A_CUE
        else run
    )
