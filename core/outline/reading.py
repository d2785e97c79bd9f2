"""An outline's sections as notes. Whatever fits no label stays with the GM."""

import re
from dataclasses import replace
from functools import cache
from itertools import chain, count, pairwise
from typing import Any, cast

from pydantic import TypeAdapter

from core import asides, gate, limits
from core.outline.clock_lines import clock_fields
from core.outline.files import refuse_other_formats
from core.outline.labels import Labelled, group_named, label_meant_by, with_labels
from core.outline.markdown import Document, Line
from core.outline.sections import SCENE_LABELS, Section, sections
from core.outline.stat_blocks import held_back_stats, ready_made_lines, sheet_lines
from core.outline.table_lines import table_lines
from core.outline.ways import Ways
from core.phrases import Phrase, tr
from core.random_tables import read_entries
from core.reading import names
from core.reading.lists import without_tables
from core.reading.quantities import read_lot, same_thing
from core.records.contents import title_beside
from core.records.outlines import Outline
from core.records.prep import ARROW, Cue, CueKind, Note, cues_length, read_ingredients, told_apart
from core.refusal import Refusal
from core.sheet_text.item_stats import has_free_words, with_stats
from core.text import capitalised, first_words, fold, one_line, printable, shortened

_NOTE: TypeAdapter[Note] = TypeAdapter(Note)
_OWN_LABELS = {
    "scene": (*SCENE_LABELS, "aloud", "stakes", "title"),
    "npc": ("reason", "alias"),
    "recipe": ("ingredients", "skill", "rank", "units"),
    "lore": ("skill", "rank"),
}
_FOR_PLAYERS = ("clue", "handout", "lore")
_NOTES_IN_A_LINE = ("clue", "handout", "clock")
_NOTHING = ("none", "no", "nothing", "n/a", "-")
# Leaves a message room for the scene's title.
_A_PASSAGE = 3500
_A_LIST = 2 * limits.PLAN_LENGTH
_AFTER_A_TITLE = re.compile(r" ?[:：] | [-–—] |—")
_BETWEEN_DASHES = re.compile(r"[^:：–—]+([–—]) ?[a-z][^:：–—]*\1 ?[a-z][^:：]+")
_RULE_OF_A_TABLE = re.compile(r"\|[-:| ]+\|")


def read_outline(text: str, difficulty: int = 0) -> Outline:
    """Read an outline's text as notes. `difficulty` is that of a history which names none."""
    refuse_other_formats(text)
    document = Document(text)
    title, parts = sections(document)
    reading = _Reading(document, parts, difficulty)
    for section in parts:
        _SectionReader(reading, section).read()
    if not reading.notes:
        raise Refusal(
            tr("There is nothing in that outline. Each scene begins with a heading."), "## The stairs"
        )
    notes = tuple(sorted(reading.notes, key=lambda note: note.id))
    return Outline(
        # A heading such as `{{ title }}` is a template for the front matter's.
        one_line(
            document.title if "{{" in title and document.title else document.shown(title) or document.title
        ),
        notes,
        reading.sheets,
        tuple(reading.doubts),
        (*reading.left_out, *document.unplaced_pictures())[: limits.OUTLINE_GAPS],
    )


class _Unread(Exception):
    """Why a line is not what its label says."""


class _Reading:
    def __init__(self, document: Document, parts: list[Section], difficulty: int) -> None:
        self.document, self.difficulty = document, difficulty
        self.ids = count(1)
        self.notes: list[Note] = []
        self.sheets: dict[int, str] = {}
        self.doubts: list[str] = []
        self.left_out = dict(document.left_out)
        self.scene_ids: dict[int, int] = {}
        self.ways = Ways(document, parts)

    def add(self, **fields: Any) -> None:
        limits.at_most(len(self.notes) + 1, limits.NOTES, "The limit is {most:,} notes a party.")
        self.notes.append(_NOTE.validate_python(fields | {"order": fields["id"]}))


class _SectionReader:
    """One section, and the notes that come of it."""

    def __init__(self, reading: _Reading, section: Section) -> None:
        self._reading, self._section, self._document = reading, section, reading.document
        whole_title = one_line(self._document.shown(section.title)) or "Untitled"
        self._title = first_words(whole_title, limits.TITLE_LENGTH)
        self._id = next(reading.ids)
        if section.kind == "scene":
            reading.scene_ids[id(section)] = self._id
        self._scene_id = reading.scene_ids.get(id(section.scene or section))
        self._fields: dict[str, Any] = {}
        self._cues: list[Cue] = []
        self._ways: list[str] = []
        self._prose: list[Line] = []
        self._secrets: list[Line] = []
        if self._title != whole_title:
            kept = self._secrets if section.kind in _FOR_PLAYERS else self._prose
            kept.append(Line(section.title, section.heading.number))
        # The rows so far of a table of loot.
        self._rows: list[Line] = []
        self._is_plain = cache(asides.is_plain_prose)
        # The list or quotation that the last cue came from.
        self._block = 0
        # Whether the last line was a passage's, and the pictures that wait for the next one.
        self._after_a_passage = False
        self._waiting = ""

    def read(self) -> None:
        line = self._section.heading
        try:
            labelled = with_labels(self._section.lines, has_toggles=self._section.kind == "scene")
            for said, following in pairwise(chain(labelled, [Labelled(line)])):
                line = said.line
                self._take(said, following)
                self._make_room(line)
            line = self._section.heading
            self._finish()
        except Refusal as refusal:
            raise Refusal(
                tr(
                    "Line {line:,}, under “{title}”: {cause}",
                    line=line.number,
                    title=shortened(self._title, 40),
                    cause=refusal.cause,
                ),
                *refusal.spellings,
            ) from refusal

    def _make_room(self, line: Line) -> None:
        """In a scene that is too full, passages give way, and those to check go first."""
        while len(self._cues) > limits.CUES or cues_length(self._cues) > limits.CUES_LENGTH:
            spare = [each for each in reversed(self._cues) if each.kind == "aloud" or self._section.gathers]
            if not spare:
                limits.at_most(
                    len(self._cues),
                    limits.CUES,
                    "The limit is {most:,} checks, fights and lists of loot a scene.",
                )
                limits.at_most(
                    cues_length(self._cues),
                    limits.CUES_LENGTH,
                    "The limit is {most:,} characters to send a scene.",
                )
            self._cues.remove(cue := min(spare, key=lambda each: self._is_plain(each.text)))
            self._prose.append(own := Line(cue.text, line.number, opens_paragraph=True))
            self._block = 0
            self._doubt(
                own,
                Phrase("“{words}” is more than one scene can hold ready, so it is kept as your own text."),
            )

    def _take(self, said: Labelled, following: Labelled) -> None:
        kind, line, label = self._section.kind, said.line, said.label
        is_own = label in _OWN_LABELS.get(kind, ()) or (
            label in _NOTES_IN_A_LINE and kind not in (*_FOR_PLAYERS, "table") and not self._section.is_marked
        )
        if kind == "table" and (doubt := self._doubt_in_a_table(said)):
            self._doubt(line, doubt)
        if kind == "npc" and not label and re.search(r"(?i)\bknown as ?:", line.text):
            self._doubt(
                line,
                Phrase(
                    "“{words}” gives no alias, since “Known as:” needs a line of its own, so it is kept as "
                    "your own text."
                ),
            )
        was_a_passage, self._after_a_passage = self._after_a_passage, False
        if kind == "scene" and line.role in ("text", "quote") and self._document.is_only_pictures(line.text):
            self._illustrate(said, following, was_a_passage=was_a_passage)
            return
        if line.role == "text" and not said.is_listed:
            # Markdown would let a quotation run on past it.
            self._block = 0
        if kind == "scene" and line.role == "quote" and not label:
            self._aloud(said, line.text)
            return
        is_a_head = following.under == line.number or (label == "aloud" and following.line.role == "quote")
        if is_own and not said.value and is_a_head:
            return
        if is_own and (said.value or label == "peril") and fold(said.value).rstrip(".") not in _NOTHING:
            try:
                self._labelled(said, following)
                return
            except _Unread as unread:
                self._doubt(line, unread.args[0])
        elif kind == "scene" and not label and (meant := label_meant_by(line)):
            self._doubt(
                line,
                Phrase(
                    "“{words}” would need the label “{label}:” to get a button, so it is kept as your own "
                    "text.",
                    label=meant,
                ),
            )
        elif kind == "note" and label in (*SCENE_LABELS, *_NOTES_IN_A_LINE) and not said.is_listed:
            self._doubt(
                line,
                Phrase(
                    "“{words}” stands under a heading that is marked as yours, so it is kept as your own "
                    "text."
                )
                if self._section.is_marked
                else Phrase("“{words}” stands in no scene, so it is kept as your own text."),
            )
        is_the_gms = is_own or line.role in ("aside", "comment")
        (self._secrets if is_the_gms and kind in _FOR_PLAYERS else self._prose).extend((line, *said.more))

    def _doubt(self, line: Line, doubt: Phrase) -> None:
        words = shortened(self._document.shown(line.text), 60)
        self._reading.doubts.append(tr("Line {line:,}: {doubt}", line=line.number, doubt=doubt(words=words)))

    def _doubt_in_a_table(self, said: Labelled) -> Phrase | None:
        """What to say of a line that may not have been meant as it is read."""
        line = said.line
        if line.role == "comment" and line.is_an_outer_bullet:
            return Phrase("“{words}” is marked as yours, so it is not one of the table's entries.")
        is_a_scenes = line.role == "quote" or said.label in (*_OWN_LABELS["scene"], *_NOTES_IN_A_LINE)
        if self._section.scene and is_a_scenes and line.marker in ("", "- "):
            return Phrase(
                "“{words}” stands under a table, so it is not the scene's. Put the table last in its scene."
            )
        return None

    def _labelled(self, said: Labelled, following: Labelled) -> None:
        document, value = self._document, said.value
        match said.label:
            case "aloud":
                self._aloud(said, value)
            case "check":
                if len(document.shown(value)) > 2 * limits.ROLL_LENGTH + len(" -> "):
                    raise _Unread(
                        Phrase("“{words}” is too long for a check, so it is kept as your own text.")
                    )
                check, *earns = ARROW.split(
                    value if ARROW.search(value) else document.shown(value), maxsplit=1
                )
                check, clue = (
                    document.shown(check),
                    document.named(re.sub(r"(?i)^clue ?: ?|\.$", "", "".join(earns))),
                )
                if not check or max(len(check), len(clue)) > limits.ROLL_LENGTH:
                    raise _Unread(Phrase("“{words}” is no check, so it is kept as your own text."))
                self._cues.append(Cue("check", check, clue))
            case "stakes":
                last = self._cues[-1] if self._cues else None
                if not last or last.kind != "check" or last.stakes:
                    raise _Unread(Phrase("“{words}” follows no check, so it is kept as your own text."))
                self._cues[-1] = replace(last, stakes=_remark(document.shown(value)))
            case "loot" if value.startswith("|"):
                self._row(
                    said, is_last=not (following.under == said.under and following.value.startswith("|"))
                )
            case "foes" | "loot" | "shop":
                self._list(said, cast(CueKind, said.label))
            case "peril":
                self._cues.append(
                    Cue("peril", "" if fold(value) == "yes" else _remark(document.shown(value)))
                )
            case "next":
                self._ways += [_remark(way) for way in self._reading.ways.read(value, is_one=said.is_listed)]
                limits.at_most(
                    len(self._ways), limits.WAYS_FORWARD, "The limit is {most:,} ways forward a scene."
                )
            case "title":
                if (
                    "public_title" in self._fields
                    or len(title := document.shown(value)) > limits.TITLE_LENGTH
                ):
                    raise _Unread(
                        Phrase(
                            "“{words}” is not the scene's one title of up to {most} characters, so it is "
                            "kept as your own text.",
                            most=limits.TITLE_LENGTH,
                        )
                    )
                self._fields["public_title"] = one_line(title)
            case "clock":
                try:
                    clock = clock_fields(one_line(document.shown(value)))
                except Refusal as refusal:
                    raise _Unread(
                        Phrase(
                            "“{words}” is not one name and then its steps, up to {most}, so it is kept as "
                            "your own text.",
                            most=limits.CLOCK_STEPS,
                        )
                    ) from refusal
                self._reading.add(id=next(self._reading.ids), kind="clock", scene_id=self._scene_id, **clock)
            case "clue" | "handout":
                self._in_a_line(said)
            case _:
                self._field(said)

    def _begun(self, said: Labelled, kind: CueKind) -> str:
        """Takes back the cue that this line goes on with, if there is one."""
        goes_on = said.block and said.block == self._block and self._cues and self._cues[-1].kind == kind
        self._block = said.block
        return self._cues.pop().text if goes_on else ""

    def _row(self, said: Labelled, *, is_last: bool) -> None:
        """A table is read once it is whole. If it says more than names and counts, the GM keeps it too."""
        self._rows.append(replace(said.line, text=said.value))
        if not is_last:
            return
        rows, self._rows = self._rows, []
        things, left_out = without_tables([self._document.shown(row.text) for row in rows])
        is_too_long = len("\n".join(things)) > _A_LIST
        self._prose += rows if left_out or is_too_long or not things else []
        if is_too_long:
            self._doubt(
                rows[0],
                Phrase(
                    "“{words}” heads more than {most:,} characters of loot, so it is kept as your own text.",
                    most=_A_LIST,
                ),
            )
        elif things:
            self._cues += (
                Cue("loot", each) for each in (things if self._section.gathers else ["\n".join(things)])
            )

    def _list(self, said: Labelled, kind: CueKind) -> None:
        if _RULE_OF_A_TABLE.fullmatch(said.value):
            return
        if said.value.startswith("|") and kind != "shop":
            raise _Unread(
                Phrase("“{words}” is a table's row, where a list is wanted, so it is kept as your own text.")
            )
        document = self._document
        if kind != "foes":
            listed = document.shown(said.value)
        else:
            listed = (
                document.named(said.value) if "\x02 as " in said.value else document.named(said.value, _foe)
            )
        if len(listed) > _A_LIST:
            raise _Unread(
                Phrase(
                    "“{words}” is past the limit of {most:,} characters a list, so it is kept as your own "
                    "text.",
                    most=_A_LIST,
                )
            )
        begun = self._begun(said, kind) if said.is_listed else ""
        lists = [begun, listed] if len(begun + listed) >= _A_LIST else [f"{begun}\n{listed}".lstrip()]
        self._cues += (Cue(kind, each) for each in lists if each)

    def _aloud(self, said: Labelled, text: str) -> None:
        line, earlier = said.line, self._cues[-1].pictures if self._cues else ()
        begun = self._begun(said, "aloud")
        pictures = earlier if begun else ()
        pictures += self._document.take_pictures(self._waiting + text, limits.PICTURES - len(pictures))
        self._waiting, self._after_a_passage = "", True
        text = (
            _markup(line, is_first=not begun) * (not said.label or said.is_listed)
            + line.marker * (not said.label)
            + self._document.prose(text)
        )
        text = begun + "\n" * (1 + line.opens_paragraph) + text
        *first, last = _in_parts(printable(text) or ", ".join(each.alt for each in pictures), _A_PASSAGE)
        self._cues += (Cue("aloud", part) for part in first if part)
        self._cues += [Cue("aloud", last, pictures=pictures)] if last else []

    def _illustrate(self, said: Labelled, following: Labelled, *, was_a_passage: bool) -> None:
        """A picture on a line of its own goes with the passage that it is in, or next to."""
        line, last = said.line, self._cues[-1] if self._cues else None
        is_its_own = line.role == "quote" and said.block != self._block
        if last and last.kind == "aloud" and was_a_passage and not is_its_own:
            more = self._document.take_pictures(line.text, limits.PICTURES - len(last.pictures))
            self._cues[-1], self._after_a_passage = replace(last, pictures=last.pictures + more), True
        elif is_its_own and following.block != said.block:
            self._aloud(said, line.text)
        elif following.label == "aloud" or (following.line.role == "quote" and not following.label):
            self._waiting += line.text

    def _in_a_line(self, said: Labelled) -> None:
        """`Wet prints: Small, and going down`, or only one of the two."""
        is_one_sentence = said.label == "clue" and _BETWEEN_DASHES.fullmatch(said.value)
        title, *rest = [said.value] if is_one_sentence else _AFTER_A_TITLE.split(said.value, maxsplit=1)
        title, text = one_line(self._document.shown(title)), self._document.prose("".join(rest)).strip()
        if not title or (said.label == "handout" and not text):
            raise _Unread(
                Phrase("“{words}” needs a title, a colon and its text, so it is kept as your own text.")
            )
        if len(title) > limits.TITLE_LENGTH:
            title, text = first_words(title, limits.NAME_LENGTH), self._document.prose(said.value)
        limits.at_most(len(text), limits.NOTE_LENGTH, "The limit is {most:,} characters a note.")
        title = title if text else title.removesuffix(".") or title
        self._reading.add(
            id=next(self._reading.ids),
            kind=said.label,
            title=title,
            text=text,
            scene_id=self._scene_id,
            pictures=self._document.take_pictures(said.value, limits.PICTURES),
        )

    def _field(self, said: Labelled) -> None:
        label, value, fields = said.label, one_line(self._document.shown(said.value)), self._fields
        if label == "ingredients":
            fields[label] = f"{fields.get(label, '')}\n{value}"
            limits.at_most(
                len(fields[label]), limits.PLAN_LENGTH, "The limit is {most:,} characters of ingredients."
            )
        elif ("difficulty" if label == "rank" else label) in fields:
            raise _Unread(Phrase("“{words}” is given twice, so it is kept as your own text."))
        elif label == "reason":
            fields[label] = _remark(value)
        elif label == "alias":
            self._alias(said.line, names.quoted(value) or value.removesuffix("."))
        elif label == "pace" and (pace := fold(value).rstrip(".")) in ("action", "incidental"):
            fields[label] = pace
        elif label == "rank" and re.fullmatch(r"-?\d\d?", fold(value)):
            fields["difficulty"] = abs(int(fold(value)))
        elif label == "units" and re.fullmatch(r"\d{1,4}(?:\.\d+)?|10000", value):
            fields[label] = float(value)
        elif label == "skill" and (skill := _SKILL.fullmatch(said.value)):
            name = one_line(self._document.shown(skill[1]))
            limits.at_most(len(name), limits.NAME_LENGTH, "The limit is {most:,} characters a name.")
            fields |= {label: capitalised(name)} | ({"difficulty": int(skill[2])} if skill[2] else {})
        else:
            raise _Unread(
                Phrase("“{words}” is neither action nor incidental, so it is kept as your own text.")
                if label == "pace"
                else Phrase("“{words}” cannot be read, so it is kept as your own text.")
            )

    def _alias(self, line: Line, written: str) -> None:
        name = gate.bare_name(written)
        if not 0 < len(name) <= limits.NAME_LENGTH:
            raise _Unread(
                Phrase(
                    "“{words}” needs a name of up to {most} characters, so it is kept as your own text.",
                    most=limits.NAME_LENGTH,
                )
            )
        self._fields["alias"] = capitalised(name)
        if name != written:
            self._prose.append(Line(written, line.number, "comment", opens_paragraph=True))

    def _finish(self) -> None:
        kind, fields, reading = self._section.kind, self._fields, self._reading
        said = "".join(line.text for line in self._prose if line.role in ("text", "quote"))
        if kind in _FOR_PLAYERS:
            fields["pictures"] = self._document.take_pictures(said, limits.PICTURES)
        elif kind == "npc":
            fields["portrait"] = next(iter(self._document.take_pictures(said, 1)), None)
        if kind in ("clock", "table"):
            kind, fields = self._clock_or_table()
        elif kind == "scene":
            fields |= {"ways": self._ways, "cues": told_apart(self._cues), "place": self._id}
            fields = {"public_title": "", "is_hoard": bool(self._section.gathers)} | fields
            if self._section.gathers and not self._cues:
                kind, fields = "note", {}
        elif kind == "npc" and len(self._title) <= limits.NAME_LENGTH:
            sheet, self._prose = sheet_lines(self._prose, self._document)
            reading.sheets |= {self._id: sheet} if sheet else {}
        elif kind == "character":
            fields, self._prose = ready_made_lines(self._prose, self._document)
            fields["held_back"] = True
            for line in held_back_stats(self._prose, self._document)[:1]:
                self._doubt(
                    line,
                    Phrase("“{words}” is part of what you marked as yours, so it is kept as your own text."),
                )
        elif kind == "lore":
            fields |= {"skill": "Arcana", "difficulty": reading.difficulty, "by_name": True} | fields
        elif kind == "recipe":
            try:
                fields |= self._recipe(fields.get("ingredients", "").strip())
                fields |= {"held_back": True, "difficulty": fields.get("difficulty", 1) * ("skill" in fields)}
            except Refusal as refusal:
                reading.doubts.append(
                    tr(
                        "{title}: the recipe cannot be read, and is kept as a note. {cause}",
                        title=self._title,
                        cause=refusal.cause,
                    )
                )
                kind, fields, self._prose, self._secrets = "note", {}, self._section.lines, []
        elif self._section.gathers in ("npc", "handout", "recipe", "lore") and any(
            each.marker for each in self._prose
        ):
            self._doubt(
                self._section.heading,
                Phrase(
                    "“{words}” lists some that have no heading of their own, so it is kept as your own text."
                ),
            )
        first, *more = _in_parts(
            self._text(self._prose, for_players=kind in _FOR_PLAYERS), limits.NOTE_LENGTH
        )
        if first or (self._section.heading.text and not self._section.gathers) or kind == "scene":
            scene_id = None if kind == "scene" else self._scene_id
            under = (self._document.shown(each) for each in self._section.under)
            fields = {"title": self._title, "under": [_as_a_title(each) for each in under]} | fields
            reading.add(id=self._id, kind=kind, text=first, scene_id=scene_id, **fields)
        elif self._section.gathers == "scene" and not group_named(self._title):
            reading.left_out[tr("the heading “{title}”", title=self._title)] = None
        for number, text in enumerate(more, start=2):
            self._beside(kind if kind in ("clue", "handout") else "note", str(number), text)
        for number, text in enumerate(filter(None, _in_parts(self._text(self._secrets), limits.NOTE_LENGTH))):
            self._beside("note", f"for the GM {number + 1}" if number else "for the GM", text)

    def _recipe(self, listed: str) -> dict[str, Any]:
        """Its title and ingredients. Whoever is taught it sees both, so a remark in either is set aside."""
        read_lot(self._title)
        name, stats = with_stats(self._title)
        title: str = gate.bare_name(name) or "Something"
        if has_free_words(stats):
            self._doubt(
                self._section.heading,
                Phrase("“{words}” may hold a remark in its bracket, so its result does nothing."),
            )
        else:
            title += self._title.removeprefix(name)
        written = read_ingredients(listed or "nothing")
        ingredients = tuple(
            each
            if with_stats(each.name)[0] != each.name
            else replace(each, name=gate.bare_name(each.name) or each.name)
            for each in written
        )
        if (title, ingredients) != (self._title, written):
            whole = f"{self._title}: {', '.join(map(str, written))}"
            self._prose.append(Line(whole, self._section.heading.number, "comment", opens_paragraph=True))
        return {"title": title, "ingredients": ingredients}

    def _clock_or_table(self) -> tuple[str, dict[str, Any]]:
        """Its kind and fields, or those of a note if it cannot be read."""
        kind = self._section.kind
        try:
            if kind == "clock":
                return kind, clock_fields(one_line(self._document.shown(self._section.title)))
            lines, dice, others = table_lines(self._prose, self._document)
            (entries, dice), self._prose = read_entries(lines, dice), others
            return kind, {"entries": entries, "dice": dice}
        except Refusal as refusal:
            places = {"title": self._title, "cause": refusal.cause}
            self._reading.doubts.append(
                tr("{title}: the clock cannot be read, and is kept as a note. {cause}", **places)
                if kind == "clock"
                else tr("{title}: the table cannot be read, and is kept as a note. {cause}", **places)
            )
            return "note", {}

    def _beside(self, kind: str, mark: str, text: str) -> None:
        title = title_beside(self._title, mark)
        self._reading.add(
            id=next(self._reading.ids), kind=kind, title=title, text=text, scene_id=self._scene_id
        )

    def _text(self, lines: list[Line], *, for_players: bool = False) -> str:
        written = (
            "\n" * (line.opens_paragraph and not line.marker)
            + "  " * (line.depth - 1)
            + _markup(line, is_first=not place) * for_players
            + line.marker
            + line.text
            for place, line in enumerate(lines)
            if not _RULE_OF_A_TABLE.fullmatch(line.text)
        )
        return printable(self._document.prose("\n".join(written)))


_SKILL = re.compile(r"(\D+?|\x01\d+\x02)(?:,? \(?(?:vs\.? |rank |difficulty |-)?(\d\d?)\)?)?")


def _as_a_title(text: str) -> str:
    return first_words(one_line(text) or "Untitled", limits.TITLE_LENGTH)


def _markup(line: Line, *, is_first: bool) -> str:
    """A rule before a text divides nothing in it."""
    return "" if is_first and line.markup == "--- " else line.markup


def _foe(target: str, shown: str) -> str:
    """`[[Abbot Crane|Hooded monk]]` must not put the abbot's name on the board."""
    name = re.sub(r"^\d+ ", "", shown) if shown != target else shown
    return shown.removesuffix(name) + (target if same_thing(target, name) else f"{target} as {name}")


def _remark(text: str) -> str:
    if len(text) > limits.REMARK_LENGTH:
        raise _Unread(
            Phrase(
                "“{words}” is past the limit of {most} characters, so it is kept as your own text.",
                most=limits.REMARK_LENGTH,
            )
        )
    return text


def _in_parts(text: str, most: int) -> list[str]:
    """Cut between paragraphs, or else lines, or else words."""
    parts, start = [], 0
    while len(text) - start > most:
        gaps = (text.rfind(gap, start + most // 2, start + most) for gap in ("\n\n", "\n", ". ", " "))
        end = next((each + 1 for each in gaps if each > 0), start + most)
        parts.append(text[start:end].strip())
        start = end
    return [*parts, text[start:].strip()]
