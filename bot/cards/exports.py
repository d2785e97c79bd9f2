"""A party as files: JSON to bring back, CSV for a spreadsheet, and a chronicle to read."""

import csv
import io
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime

from bot.cards import arithmetic, log, story
from bot.cards.card import File
from bot.cards.markup import PLAIN, dotted, escape, listed, quote
from bot.cards.party import gm_line, system_line
from bot.cards.prep import kind_named, particulars_of
from core import limits, markers
from core.bag import STASH
from core.phrases import tr
from core.records.adventures import Prep
from core.records.archive import Archive
from core.records.events import Kept, Said, Wrote
from core.records.log import Around, Entry
from core.records.story import Stories
from core.refusal import Refusal
from core.sheet_text import write_sheet
from core.text import one_line
from core.verify import SessionFile

_REQUEST_BYTES = 24 * 2**20
_COLUMNS = (
    *("time_utc", "roll", "seen_by", "character", "rolled_by", "system", "typed", "about", "dice", "faces"),
    *(
        "outcome",
        "dice_spent",
        "points_spent",
        "dice_earned",
        "points_earned",
        "dire_peril",
        "sealed",
        "voided",
    ),
)


@dataclass(frozen=True, slots=True)
class Export:
    files: list[File]
    can_be_imported: bool


def export(archive: Archive, stories: Stories, most_bytes: int) -> Export:
    # The byte-order mark is what tells Excel that a CSV file is UTF-8.
    contents = {
        "party.json": archive.as_json(),
        "rolls.csv": _roll_log(archive).encode("utf-8-sig"),
        "chronicle.md": "\n".join(_chronicle(archive, stories)).encode(),
    }
    fits = len(contents["party.json"]) <= limits.UNPACKED_MEBIBYTES * limits.MEBIBYTE
    return Export(_uploadable(contents, most_bytes), fits)


def session_file(session: SessionFile, most_bytes: int) -> File:
    return _uploadable({f"session-{session.session}.json": session.as_json()}, most_bytes)[0]


def _uploadable(contents: dict[str, bytes], most_bytes: int) -> list[File]:
    zip_above = min(most_bytes, _REQUEST_BYTES // len(contents))
    ready = [
        File(name, data) if len(data) <= zip_above else _zipped(name, data) for name, data in contents.items()
    ]
    sizes = [len(file.data) for file in ready]
    if max(sizes) > most_bytes or sum(sizes) > _REQUEST_BYTES:
        raise Refusal(
            tr(
                "Even zipped, that is more than Discord takes here ({number:.0f} MiB a file). "
                "Whoever hosts me can copy everything with “direperil backup”.",
                number=most_bytes / 2**20,
            )
        )
    return ready


def _zipped(name: str, data: bytes) -> File:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(name, data)
    return File(f"{name}.zip", packed.getvalue())


def _roll_log(archive: Archive) -> str:
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(_COLUMNS)
    writer.writerows(map(_cell, _row(entry)) for entry in archive.log if entry.roll)
    return text.getvalue()


def _row(entry: Entry) -> tuple[str | int, ...]:
    logged, roll = entry.logged, entry.throw.roll
    outcome = int(entry.outcome) if roll.system in ("plain", "damage") else entry.outcome
    return (
        *(
            _time(entry, "%Y-%m-%d %H:%M:%S"),
            entry.shown_number or "",
            entry.audience,
            entry.name,
            entry.user_name,
        ),
        *(roll.system, logged.typed, arithmetic.subject(roll, PLAIN), arithmetic.notation(roll)),
        *(" ".join(map(str, entry.throw.faces)), outcome),
        *(entry.losses.dice, entry.losses.points, entry.gains.dice, entry.gains.points),
        *("yes" if flag else "no" for flag in (logged.peril, logged.draws, entry.voided)),
    )


def _cell(value: str | int) -> str | int:
    """An apostrophe keeps a spreadsheet from running text as a formula."""
    risky = isinstance(value, str) and value.lstrip().startswith(tuple("=+-@＝＋－＠"))
    return f"'{value}" if risky else value


def _chronicle(archive: Archive, stories: Stories) -> Iterator[str]:
    party = archive.party
    yield f"# {escape(party.title)}\n"
    yield dotted(system_line(party), gm_line(party)) + "\n"
    yield tr("This is the GM's copy: it includes secret rolls and notes.\n\n## The story")
    for session, told in stories:
        yield (
            tr("\n### Session {number}\n", number=session.number)
            if session
            else tr("\n### Outside a session\n")
        )
        yield from (f"{line}\n" for line in (escape(told.retold), *story.lines(told)) if line)
    yield tr("\n## Characters")
    bags: dict[int, list[str]] = {}
    for item in archive.items:
        bags.setdefault(item.holder_id, []).append(item.label(item.quantity))
    for character in archive.characters:
        yield f"\n### {escape(character.label)}\n"
        facts = {
            tr("Traits"): listed(line for line in write_sheet(character.sheet).splitlines() if ":" in line),
            tr("Bank"): "" if character.is_npc else str(character.bank),
            tr("Experience"): str(character.experience or ""),
            tr("Conditions"): listed(map(str, character.conditions)),
            tr("Wears"): listed(
                tr("{name} ({units:g} units)", name=markers.term(each.name), units=each.units)
                for each in character.containers
            ),
            tr("Bag"): listed(bags.get(character.id, [])),
        }
        yield from (f"- {name}: {fact}" for name, fact in facts.items() if fact)
    if STASH in bags:
        yield tr("\n### The party's stash\n\n{names}", names=listed(bags[STASH]))
    if archive.notes:
        yield tr("\n## Notes")
    prep = Prep(archive.notes, {character.id: character.name for character in archive.characters})
    for note in archive.notes:
        yield f"\n### {escape(note.title)} ({kind_named(note.kind)})\n\n{quote(note.text)}\n"
        yield from (f"{line.removeprefix('-# ')}\n" for line in particulars_of(note, prep) if line)
    yield tr("\n## What happened")
    day, around = (
        "",
        Around(
            prep.characters,
            {contest.id: contest for contest in archive.contests},
            {entry.id: entry for entry in archive.log},
        ),
    )
    for entry in archive.log:
        if day != (day := _time(entry, "%Y-%m-%d")):
            yield tr("\n### {day} (UTC)\n", day=day)
        details = log.details(entry, around)
        details = (
            escape(one_line(entry.event.text)) if isinstance(entry.event, Wrote | Said | Kept) else details
        )
        yield f"- {_time(entry, '%H:%M')} {log.headline(entry, around)}{f' ({details})' if details else ''}"


def _time(entry: Entry, pattern: str) -> str:
    return datetime.fromtimestamp(entry.at, UTC).strftime(pattern)
