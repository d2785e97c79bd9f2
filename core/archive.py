"""A whole party as one versioned document."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Self

from annotated_types import MaxLen

from core import limits
from core.bag import STASH, Item, check_wearable
from core.bank import Bank
from core.documents import Document
from core.log import Entry
from core.party import Character, Party
from core.play import Call, Contest, Plan, Session
from core.prep import Note
from core.refusal import Refusal
from core.rules import check_criticals
from core.text import fold
from core.throw import check_faces

# Leaves ids, roll numbers and banks room to go on rising.
_LARGEST = limits.LARGEST_COUNT // 2


class Archive(Document):
    FORMAT = "direperil-party"
    NEWEST = 2
    WHAT = "a party from /gm export"

    party: Party
    characters: Annotated[tuple[Character, ...], MaxLen(limits.CHARACTERS + limits.NPCS)]
    items: Annotated[tuple[Item, ...], MaxLen(limits.PARTY_ITEMS)]
    notes: Annotated[tuple[Note, ...], MaxLen(limits.NOTES)]
    plans: tuple[Plan, ...]
    calls: tuple[Call, ...]
    contests: tuple[Contest, ...]
    sessions: tuple[Session, ...]
    log: tuple[Entry, ...]

    def at_rest(self) -> Self:
        """Without what belongs to one running bot: its messages' ids, and the secret of dice to come."""
        calls = tuple(replace(call, message_id=None) for call in self.calls)
        sessions = tuple(
            each if each.ended_at is not None else replace(each, secret=None) for each in self.sessions
        )
        return self.model_copy(update={"calls": calls, "sessions": sessions})

    def check(self) -> None:
        """Refuse a file whose parts disagree, as one edited by hand may."""
        check_criticals(self.party.rules.crit_from, self.party.rules.fail_to)
        for character in self.characters:
            check_wearable(character.containers)
        for problem in (*self._numbering_problems(), *self._holding_problems(), *self._roll_problems()):
            raise Refusal(f"That file's parts disagree: {problem}.")

    def _numbering_problems(self) -> Iterator[str]:
        numbers = {table: [record.id for record in getattr(self, table)] for table in TABLES}
        numbers["public rolls"] = [entry.number for entry in self.log if entry.number is not None]
        numbers["session numbers"] = [session.number for session in self.sessions]
        for what, used in numbers.items():
            if len(set(used)) < len(used) or not all(0 < number <= _LARGEST for number in used):
                yield f"a number among its {what} is repeated or out of range"

    def _holding_problems(self) -> Iterator[str]:
        logged = {character.id: Bank() for character in self.characters}
        for change in (change for entry in self.log for change in entry.changes):
            if change.character_id in logged:
                logged[change.character_id] += change.amount
        for character in self.characters:
            if character.bank != logged[character.id] or max(character.dice, character.points) > _LARGEST:
                yield f"{character.name}'s bank is not the sum of the log"
        if any(item.holder_id not in logged and item.holder_id != STASH for item in self.items):
            yield "an item belongs to nobody in it"
        if len({(item.holder_id, fold(item.name)) for item in self.items}) < len(self.items):
            yield "a bag holds two stacks of one item"
        if max(Counter(item.holder_id for item in self.items).values(), default=0) > limits.ITEMS:
            yield f"a bag holds more than {limits.ITEMS:,} kinds of item"

        for note in self.notes:
            if len(logged.keys() & note.known_by) < len(note.known_by):
                yield f"note {note.id} is known to somebody twice, or to nobody in it"
            if len(note.ingredient_keys) < len(note.ingredients):
                yield f"recipe {note.id} names an ingredient twice"

    def _roll_problems(self) -> Iterator[str]:
        systems: dict[int | None, str] = {}
        for entry in self.log:
            is_numbered = entry.kind == "roll" and entry.audience == "table"
            if (entry.kind == "roll") != bool(entry.roll) or is_numbered != (entry.number is not None):
                yield f"log entry {entry.id} is only partly a roll"
            elif entry.roll:
                systems[entry.id] = entry.throw.roll.system
                if not _is_whole(entry):
                    yield f"the faces or outcome of log entry {entry.id} do not fit its dice"
        for contest in self.contests:
            rolls = (
                (contest.attack_id, "victory"),
                (contest.defence_id, "victory"),
                (contest.damage_id, "damage"),
            )
            if any(entry_id is not None and systems.get(entry_id) != system for entry_id, system in rolls):
                yield f"contest {contest.id} has lost a roll"


TABLES = tuple(name for name in Archive.model_fields if name not in ("format", "version", "party"))


def _is_whole(entry: Entry) -> bool:
    try:
        check_faces(entry.throw)
    except Refusal:
        return False
    return entry.outcome == entry.throw.outcome
