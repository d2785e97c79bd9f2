"""Going through a sheet line by line, so that every line is accounted for."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import replace

from core import limits, vocabulary
from core.phrases import tr
from core.reading.names import words_of
from core.refusal import Refusal
from core.sheet import PORTRAIT, TRACKS, Sheet, Trait, TraitKind, in_the_game
from core.sheet_text import abilities, equipment, files, headings, tables, traits, wealth, writing
from core.sheet_text.cleaning import cut, masked, plain
from core.sheet_text.edit import Doubt, Entry, SheetEdit, Shift, entries_of, sheet_of
from core.sheet_text.headings import Section
from core.sheet_text.skills import is_a_skill
from core.sheet_text.tables import Source
from core.sheet_text.traits import Aside
from core.sheet_text.wealth import Wealth
from core.text import LETTER, one_line, printable, squash

_BETWEEN = re.compile(
    r"[;|]|(?<!\d),|,(?!\d++(?!(?:/\d+)? ?(?:hits|charges)| ?d\b))|(?<=[\d\0,]) and (?![+-])", re.I
)
_REMOVAL = re.compile(
    r"^(?=.{0,99}$)(?:\W*(?:remove|delete) (.*\D|.+[a-z]\d+)|(\D+?)[ :=]+(?:none|remove|delete))$", re.I
)
_SHIFT = re.compile(r"([^\d:=]{1,40}?) ?([+-]) ?(\d{1,3})(?: ?\([^()\d]*\))?\.?")
_AFTER_A_SHIFT = re.compile(r"[,;]|(?<=[\d\0]) (?:and )?(?=[^\W\d])")
_SPECIALITIES = re.compile(
    rf"({'|'.join(sorted(vocabulary.SPECIALISED))}) ?\(((?:[a-z ]+ \d+(?:, )?)+)\)", re.I
)
_A_BLESSING = re.compile(r"[^\d():]+ \([+-]\d[^()]* [^()]+\)")
_SPREADSHEET_ERROR = re.compile(r"#(?:DIV/0|N/A|REF|VALUE|NAME)", re.I)
_ANY_WORD = re.compile(rf"{LETTER}|\d")
_EQUIPMENT: tuple[Section, ...] = (
    "weapons",
    "armour",
    "shield",
    "blessing",
    "curse",
    "gear",
    "rolls",
    "belongings",
)
_A_SENTENCE = 5
_LONGEST_ENTRY = 500

Found = Entry | Doubt | Aside | Wealth


_PORTRAIT = re.compile(r"(?i)\bportrait[*_: ]{1,6}(?:!?\[[^\]]{0,300}\]\(|<)?(https?://[^\s)>]+)[)>]?")


def read_sheet(text: str, onto: Sheet = Sheet(), name: str = "", *, is_typed_anew: bool = False) -> SheetEdit:
    """Read a sheet's text as an edit.

    `onto` is the sheet being edited, and `name` its character's. No doubtful line costs the rest. A stored
    trait such as `XP: 12` stays one, unless the text `is_typed_anew` and is not the sheet's own.
    """
    limits.at_most(len(text), limits.SHEET_LENGTH, "The limit is {most:,} characters a pasted sheet.")
    files.refuse_other_formats(text)
    lines = [printable(f"|{line}|")[1:-1] for line in text.splitlines()]
    limits.at_most(
        max(map(len, lines), default=0), limits.SHEET_LINE, "The limit is {most:,} characters a sheet's line."
    )
    lines = list(_with_portraits_apart(lines))
    if shifts := _shifts(lines, onto):
        return SheetEdit(shifts=shifts)
    staying = (each for each in entries_of(onto) if not (is_typed_anew and wealth.names_wealth(each.name)))
    written = {writing.line_of(entry): entry for entry in staying}
    sources = list(
        tables.sources(
            lines,
            name,
            lambda line: (
                line.strip() in written
                or _is_note(line)
                or wealth.has_thousands(line)
                or _has_an_ability(line)
            ),
        )
    )
    edit = _Reading(onto, name, written).of(sources)
    # Weapons, modifiers and pairings may name traits that come after them.
    if (
        edit.rest.weapons
        or edit.rest.boons
        or edit.rest.abilities
        or any(re.search(r"\d ?\(", line) for line in lines)
    ):
        known = Sheet(tuple({trait.key: trait for trait in (*onto.traits, *edit.traits)}.values()))
        edit = _Reading(known, name, written).of(sources)
    return edit


def _with_portraits_apart(lines: Iterable[str]) -> Iterator[str]:
    """A portrait's address becomes a note as it stands, since its commas and underscores mean nothing."""
    for line in lines:
        found = None if _is_note(line) else _PORTRAIT.search(line)
        if not found:
            yield line
            continue
        yield from filter(str.strip, (line[: found.start()].rstrip("-*_ "), line[found.end() :]))
        yield f"{writing.NOTE} {PORTRAIT}{found[1].rstrip(',;')}"


def _is_note(line: str) -> bool:
    return line.lstrip()[: len(writing.NOTE)].lower() == writing.NOTE.lower()


def _has_an_ability(line: str) -> bool:
    """Its commas divide no cells."""
    return (
        "=" in line
        and not re.search('[\t|"]', line)
        and bool(abilities.LABEL.match(line) or " then " in line)
    )


def _shifts(lines: list[str], onto: Sheet) -> tuple[Shift, ...]:
    """`shoot +1` is a change only when the sheet has the trait, and the text holds nothing else."""
    pieces = [piece for line in lines if onto for piece in cut(plain(line), _AFTER_A_SHIFT)][: limits.TRAITS]
    _refuse_bare_track(pieces, onto)
    signed = [found for piece in pieces if " - " not in piece and (found := _SHIFT.fullmatch(piece))]
    shifts = [(trait, int(each[2] + each[3])) for each in signed if (trait := _changeable(each[1], onto))]
    if len(signed) < len(pieces):
        return ()
    are_all_known = len(shifts) == len(signed)
    for trait, amount in shifts if len(signed) > 1 and all(each[2] == "+" for each in signed) else ():
        if trait.value == amount if are_all_known else trait.value > amount:
            raise Refusal(
                tr(
                    "Is “{name} +{amount}” the value that it has, or {amount} more? Give values without +, "
                    "or changes one at a time.",
                    name=trait.name,
                    amount=amount,
                ),
                f"{trait.name} {amount}",
                f"{trait.name} +{amount}",
            )
    return tuple(Shift(trait.name, amount) for trait, amount in shifts) if are_all_known else ()


def _refuse_bare_track(pieces: list[str], onto: Sheet) -> None:
    found = re.fullmatch(r"(\w+):? (\d\d?)", pieces[0]) if len(pieces) == 1 else None
    if found and (track := _changeable(found[1], onto)) and track.lost and int(found[2]) < track.value:
        raise Refusal(
            tr(
                "{name} is {left}/{value}. Is {found} what is left, or the most?",
                name=track.name,
                left=track.left,
                value=track.value,
                found=found[2],
            ),
            f"{track.name} {found[2]}/{track.value}",
            f"{track.name} {found[2]}/{found[2]}",
        )


def _changeable(name: str, onto: Sheet) -> Trait | None:
    fits = [trait for trait in onto.traits if squash(name) in map(squash, trait.aliases)]
    return (
        onto.vitality
        if squash(name) == "vitality"
        else onto.get(name) or (fits[0] if len(fits) == 1 else None)
    )


def _without_bare_numbers(found: Iterable[Found]) -> list[Found]:
    """A trait that leaves a bare number over, as `Luck 4,5` does, was not understood."""
    kept: list[Found] = []
    for each in found:
        if (
            isinstance(each, Aside)
            and each.text.isdecimal()
            and kept
            and isinstance(trait := kept[-1], Trait)
        ):
            kept[-1] = Doubt(f"{trait.name} {trait.value}, {each.text}", tr("It has more than one number."))
        else:
            kept.append(each)
    return kept


class _Reading:
    def __init__(self, known: Sheet, name: str, written: dict[str, Entry]) -> None:
        self._context = traits.Context(known, name)
        # The sheet's own lines stand for what they were written from, whatever odd names they hold.
        self._written = written
        self._kind: TraitKind | None = None
        self._kind_was_inline = False
        self._section: Section = "traits"
        self._listing = self._lists_belongings = self._lists_abilities = self._has_only_a_label = False
        self._ability_names: dict[str, None] = {}
        self._wealth: list[Wealth] = []
        self._entries: dict[tuple[object, ...], Entry] = {}
        self._removals: dict[str, None] = {}
        self._headings: dict[str, None] = {}
        self._notes: dict[str, bool] = {}
        self._notes_length = self._parts = 0
        self._doubts: dict[str, Doubt] = {}

    def of(self, sources: list[Source]) -> SheetEdit:
        for source in sources:
            self._source(source)
        sheet = sheet_of(self._entries.values(), self._notes)
        skipped = tuple(note for note, asked in self._notes.items() if not asked)
        doubts = tuple(self._doubts.values())
        return SheetEdit(
            sheet.traits,
            tuple(self._removals),
            skipped,
            doubts,
            replace(sheet, traits=()),
            headings=tuple(self._headings),
            experience=next((each.amount for each in self._wealth if not each.coin), None),
            superseded=tuple(each.label for each in self._wealth),
            unset=tuple(name for name in self._ability_names if any(name in note for note in skipped)),
        )

    def _source(self, source: Source) -> None:
        if source.is_heading:
            self._headings[source.written] = None
        elif source.cause or source.is_note:
            self._keep(Doubt(source.written, source.cause) if source.cause else Aside(source.written))
        elif entry := self._written.get(source.text.strip()):
            self._keep(replace(entry, heading=self._kind) if isinstance(entry, Trait) else entry)
        elif _is_note(source.text):
            self._note(one_line(source.text)[len(writing.NOTE) :].strip(), asked=True)
        elif text := plain(source.text):
            lines = headings.unglued(text)
            if lines[1:] and headings.is_label(lines[-1]) and not source.text.rstrip().endswith(":"):
                *lines, last, label = lines
                *start, before = cut(last, _BETWEEN)
                lines += [", ".join(start)] if start else []
                self._keep(
                    Doubt(
                        f"{before} {label}",
                        tr("“{label}” is left over. A label comes first, with a colon.", label=label),
                    )
                )
            for line in filter(None, map(self._without_abilities, lines)):
                self._line(line, source.written if line == text else line)
        else:
            self._lists_abilities = self._has_only_a_label
            if self._section != "prose" and (self._entries or not self._listing):
                self._section, self._listing = "traits", False

    def _without_abilities(self, text: str) -> str:
        """Keep the abilities in a line. Gives the rest of it, to be read as if they were not there."""
        label = abilities.LABEL.match(text)
        self._has_only_a_label = label is not None and label.end() == len(text)
        if label or headings.split_heading(text):
            self._lists_abilities = self._has_only_a_label
        if not (label or self._lists_abilities):
            return text
        known, start = self._context.known.traits, label.end() if label else 0
        entries, others = abilities.entries_in(text[start:], known)
        self._count(len(entries))
        for name, written in entries:
            try:
                self._keep(abilities.read_ability(name, written, known))
            except Refusal as refusal:
                self._keep(Doubt(f"{name} = {written}", refusal.cause))
        self._ability_names |= dict.fromkeys(abilities.bare_names(others)[: limits.SAVED_ROLLS])
        if not entries:
            return text
        return text[:start] + ", ".join(others) if others else ""

    def _line(self, text: str, written: str) -> None:
        if _SPREADSHEET_ERROR.search(written):
            self._keep(Doubt(written, tr("The spreadsheet has an error there.")))
            return
        opened = None if _REMOVAL.match(text) and self._removes(text) else headings.split_heading(text)
        if opened:
            section, heading, text = opened
            if section == "prose":
                self._section, self._listing = (
                    "traits" if text and self._section != "prose" else "prose",
                    False,
                )
                self._keep(Aside(written))
                return
            self._open(section, heading, inline=bool(text))
        elif self._section == "prose" and squash(text.partition(" ")[0]) not in TRACKS:
            self._keep(self._in_prose(text, written))
            return
        inline = opened is not None
        found = _without_bare_numbers(self._pieces(text, inline=inline))
        is_listed = self._lists_belongings and self._section in _EQUIPMENT and (inline or self._listing)
        if is_listed and (carried := [each for each in found if isinstance(each, Aside)]):
            self._note(f"{wealth.EQUIPMENT} {', '.join(each.text for each in carried)}", asked=True)
            found = [each for each in found if each not in carried]
        if self._section in ("armour", "shield") and not self._listing:
            self._section = "traits"
        read = [each for each in found if not isinstance(each, Doubt | Aside)]
        doubts = [each for each in found if isinstance(each, Doubt)]
        if found and not inline and self._is_prose(found):
            found = [Aside(written)]
        elif found and not read and len(doubts) < 2 and (len(found) == 1 or not doubts):
            found = [Doubt(written, doubts[0].cause) if doubts else Aside(written)]
        elif opened:
            self._headings[heading] = None
        for each in found:
            if (
                read
                and isinstance(each, Aside)
                and each.text.endswith(":")
                and not self._context.known.get(each.text)
            ):
                self._headings[each.text[:-1]] = None
            else:
                self._keep(each)

    def _in_prose(self, text: str, written: str) -> Doubt | Aside:
        """Notes are private and traits are not, so nothing under a heading such as Background is a trait."""
        first = traits.read_traits(text.partition(",")[0][:_LONGEST_ENTRY], self._context)
        if len(first) == 1 and isinstance(first[0], Trait) and traits.is_known(first[0], self._context):
            return Doubt(
                written, tr("It stands under a heading for notes. If it is a trait, put “Traits” above it.")
            )
        return Aside(written)

    def _open(self, section: Section, heading: str, *, inline: bool) -> None:
        self._lists_belongings = headings.heads_belongings(heading)
        self._section, self._listing = section, not inline
        if (
            section in ("attribute", "skill")
            or (section == "traits" and self._kind != "attribute")
            or (section == "traits" and not inline)
        ):
            self._kind = "attribute" if section == "attribute" else "skill" if section == "skill" else None
            self._kind_was_inline = inline

    def _is_prose(self, found: list[Found]) -> bool:
        """`He fought at Stigmata, level 3, and never spoke of it` holds no trait."""
        read = [each for each in found if not isinstance(each, Doubt | Aside)]
        sure = any(not isinstance(each, Trait) or traits.is_known(each, self._context) for each in read)
        asides = [
            each.text
            for each in found
            if isinstance(each, Aside) and not (each.is_a_remark or each.text.endswith(":"))
        ]
        return (
            not sure
            and len(read) <= len(asides)
            and any(len(text.split()) >= _A_SENTENCE for text in asides)
            and len(read) < 2
        )

    def _pieces(self, text: str, *, inline: bool) -> list[Found]:
        pieces = deque(cut(text, _BETWEEN))
        found: list[Found] = []
        whole = True
        while pieces:
            piece = pieces.popleft()
            self._count(1)
            if several := _SPECIALITIES.fullmatch(piece):
                pieces.extendleft(f"{several[1]}: {each}" for each in reversed(several[2].split(", ")))
                continue
            if pieces and pieces[0].isdecimal() and not re.search(r"\d", piece):
                piece += f": {pieces.popleft()}"
            piece, *glued = wealth.unglued(piece)
            pieces.extendleft(glued)
            in_prose = not (self._lists_belongings and (inline or self._listing)) and any(
                isinstance(each, Aside) for each in found
            )
            after_money = any(
                isinstance(each, Wealth) and each.coin for each in (*self._wealth[-1:], *found[-1:])
            )
            if amount := wealth.take(piece, in_prose=in_prose, after_money=after_money):
                found.append(amount[0])
                pieces.extendleft(filter(None, amount[1:]))
                continue
            while pieces and self._continues(piece, pieces[0]):
                piece += f", {pieces.popleft()}"
            if (removal := _REMOVAL.match(piece)) and self._removes(piece):
                self._removals[removal[1] or removal[2]] = None
                continue
            if (
                (opened := headings.split_heading(piece))
                and (opened[2] or opened[0] in ("attribute", "skill"))
                and opened[0] != "prose"
            ):
                self._open(opened[0], opened[1], inline=True)
                self._headings[opened[1]], inline = None, True
                pieces.extendleft(filter(None, opened[2:]))
                continue
            try:
                taken = self._equipment(
                    piece[:_LONGEST_ENTRY], listed=whole and (inline or self._listing), inline=inline
                )
            except Refusal as refusal:
                found.append(Doubt(piece, refusal.cause))
                continue
            if taken and len(piece) > _LONGEST_ENTRY:
                if not taken.rest:
                    found.append(
                        Doubt(
                            piece,
                            tr(
                                "One entry takes at most {longest_entry} characters.",
                                longest_entry=_LONGEST_ENTRY,
                            ),
                        )
                    )
                    continue
                taken = replace(taken, rest=taken.rest + piece[_LONGEST_ENTRY:])
            whole = not (taken and _ANY_WORD.search(taken.rest))
            if taken:
                found += [
                    *taken.entries,
                    *([Aside(piece.removesuffix(taken.rest))] if taken.says_more else []),
                ]
                pieces.extendleft([] if whole else [taken.rest.lstrip(" ,.")])
            else:
                found += self._traits(
                    piece, inline, heads_a_list=bool(pieces) and ":" not in masked(pieces[0])
                )
        return found

    def _removes(self, piece: str) -> bool:
        """`Weapons: none` and `Curse: none` say that there are none."""
        return not (piece.lower().endswith("none") and headings.split_heading(piece))

    def _continues(self, piece: str, following: str) -> bool:
        if len(piece) > limits.ROLL_LENGTH or headings.split_heading(following):
            return False
        if self._section == "rolls":
            return "=" in piece and not re.search("[=:]", following)
        if self._section in ("blessing", "curse", "gear") and re.search(r"[+-]\d", masked(piece)):
            return (
                in_the_game(following)
                or bool(self._context.known.get(following))
                or bool(equipment.CONTINUES.match(following))
            )
        equipped = (
            self._section in _EQUIPMENT or re.search(r"\d/\d", piece) or equipment.states_damage(following)
        )
        return bool(equipped and equipment.CONTINUES.match(following))

    def _equipment(self, piece: str, *, listed: bool, inline: bool) -> equipment.Taken | None:
        known, section = self._context.known, self._section
        name = re.split(r"[\d(:=+]", piece, maxsplit=1)[0].strip(" -")
        is_trait = in_the_game(name) or (known.get(name) is not None and not inline)
        if squash(name) in TRACKS:
            return None
        if section == "weapons" and (inline or self._listing) and re.search(r"[ (]\d+d\b", piece):
            is_trait = False
        if section == "rolls" and not re.fullmatch(r"[^=:]+[=:] ?\d+", piece):
            return equipment.saved_roll(piece)
        is_arms = (
            section == "gear"
            and not vocabulary.WEAPONS.isdisjoint(words_of(name))
            and re.search(r"[ (]\d+d\b", piece)
        )
        shields = section in ("armour", "shield") or "shield" in name.lower().split()[-1:]
        if shields and not is_trait and (taken := equipment.shield(piece)):
            return taken
        if equipment.states_damage(piece) or (not is_trait and (section == "weapons" or is_arms)):
            bare = (
                listed and section == "weapons" and (inline or not re.search(r"\d|[.!?:]$|:", masked(piece)))
            )
            return equipment.weapon(piece, known, listed=bare)
        if section == "armour" and not is_trait:
            return equipment.armour(piece)
        if section in ("blessing", "curse", "gear") and not (is_trait and re.fullmatch(r"\D+\d+", piece)):
            taken = equipment.boons(piece, section, known)
            if not taken and section == "gear" and re.search(r"\d ?d\b|\d/\d", piece):
                raise Refusal(
                    tr(
                        "If it is a weapon, armour or a shield, put it after “Weapon:”, “Armour:” or "
                        "“Shield:”."
                    )
                )
            return taken
        if _A_BLESSING.fullmatch(piece) and not is_trait and section in ("traits", "attribute", "skill"):
            taken = equipment.boons(piece, "curse" if "(-" in piece else "blessing", known)
            aims = [
                skill for each in (taken.entries if taken else ()) for skill in getattr(each, "skills", ())
            ]
            return taken if aims and all(is_a_skill(each, known.traits) for each in aims) else None
        return None

    def _traits(self, piece: str, inline: bool, *, heads_a_list: bool) -> list[Found]:
        found = traits.read_traits(piece, replace(self._context, heads_a_list=heads_a_list))
        self._count(len(found) - 1)
        read = [each for each in found if isinstance(each, Trait)]
        if read and self._section in _EQUIPMENT:
            belongs = inline or (self._listing and self._section in ("gear", "belongings"))
            if belongs and not any(traits.is_known(trait, self._context) for trait in read):
                worn = self._section in ("armour", "shield", "weapons")
                return [
                    Doubt(piece, tr("Dice are written as 3d, and a shield as 5/10, 15 hits."))
                    if worn
                    else Aside(piece)
                ]
            self._section, self._listing = "traits", False
        return [
            replace(each, heading=self._heading_of(each, inline)) if isinstance(each, Trait) else each
            for each in found
        ]

    def _heading_of(self, trait: Trait, inline: bool) -> TraitKind | None:
        """A heading with traits on its own line does not overrule the game for the lines after it."""
        overruled = self._kind_was_inline and not inline and trait.kind not in (None, self._kind)
        return None if overruled or trait.key in TRACKS else self._kind

    def _keep(self, found: Found) -> None:
        if isinstance(found, Doubt):
            self._doubts[found.line] = found
            self._note(found.line)
        elif isinstance(found, Aside):
            self._note(found.text)
        elif isinstance(found, Wealth):
            self._keep_wealth(found)
        elif (earlier := self._entries.setdefault(writing.identity(found), found)) != found:
            if isinstance(found, Trait) and isinstance(earlier, Trait) and earlier.value == found.value:
                return
            cause = tr("That is given twice. The first stands: {line_of}.", line_of=writing.line_of(earlier))
            self._keep(Doubt(writing.line_of(found), cause))
        if len(self._entries) > 2 * limits.TRAITS:
            # Refuses as soon as a limit is passed, rather than at the end of a long file.
            sheet_of(self._entries.values(), ())

    def _keep_wealth(self, found: Wealth) -> None:
        if not found.coin and any(not each.coin and each != found for each in self._wealth):
            self._keep(
                Doubt(f"{found.label} {found.amount}", tr("Experience is given twice. The first stands."))
            )
            return
        self._wealth.append(found)
        if found.coin and found.amount:
            self._note(found.note, asked=True)

    def _count(self, parts: int) -> None:
        self._parts += parts
        limits.at_most(
            self._parts, limits.SHEET_PARTS, "The limit is {most:,} lines, cells and entries a sheet."
        )

    def _note(self, text: str, *, asked: bool = False) -> None:
        if (text := one_line(text)) and text not in self._notes:
            self._notes[text] = asked
            self._notes_length += len(text)
            limits.at_most(
                len(self._notes), limits.SHEET_NOTES, "The limit is {most:,} lines of notes a sheet."
            )
            limits.at_most(
                self._notes_length,
                limits.SHEET_NOTES_LENGTH,
                "The limit is {most:,} characters of notes a sheet.",
            )
