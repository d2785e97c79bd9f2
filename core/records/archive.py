"""A whole party as one versioned document."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Any, Self

from annotated_types import MaxLen

from core import limits
from core.bag import STASH, Item, check_wearable
from core.bank import Bank
from core.phrases import english, tr
from core.reading.quantities import metal_of
from core.records import events, format_3
from core.records.attacks import Contest
from core.records.blows import Blow
from core.records.calls import Call
from core.records.copies import EVERYONE
from core.records.documents import Document
from core.records.fights import Fight
from core.records.groups import THE_REST
from core.records.log import Entry
from core.records.party import Character, Party
from core.records.plans import Plan
from core.records.prep import Clock, History, Note, RandomTable, Recipe, Revealable
from core.records.sessions import Session
from core.refusal import Refusal
from core.rules import check_criticals
from core.text import fold
from core.throw import check_faces

# Leaves ids, roll numbers and banks room to go on rising.
_LARGEST = limits.LARGEST_COUNT // 2


class Archive(Document):
    FORMAT = "direperil-party"
    NEWEST = 7
    WHAT = english("That file is not a party from /gm export.")

    party: Party
    characters: tuple[Character, ...]
    items: Annotated[tuple[Item, ...], MaxLen(limits.PARTY_ITEMS)]
    notes: tuple[Note, ...]
    plans: tuple[Plan, ...]
    calls: tuple[Call, ...]
    contests: tuple[Contest, ...]
    fights: tuple[Fight, ...] = ()
    blows: tuple[Blow, ...] = ()
    sessions: tuple[Session, ...]
    log: tuple[Entry, ...]

    @classmethod
    def upgraded(cls, content: dict[str, Any]) -> dict[str, Any]:
        if content["version"] > 1 or not isinstance(log := content.get("log"), list):
            return content
        # One at a time, so that nothing after the first damaged entry is looked at.
        entries = (
            format_3.entry(each)
            if isinstance(each, dict) and isinstance(each.get("roll") or {}, dict)
            else each
            for each in log
        )
        return content | {"log": entries}

    def at_rest(self) -> Self:
        """The party as it can be exported, without a running session's secret or knowledge of gone foes."""
        sessions = (
            each if each.ended_at is not None else replace(each, secret=None) for each in self.sessions
        )
        ids = {character.id for character in self.characters}
        notes = (
            note.only_among(ids.__contains__) if isinstance(note, Revealable) else note for note in self.notes
        )
        return self.model_copy(update={"sessions": tuple(sessions), "notes": tuple(notes)})

    def with_one_stack_a_coin(self) -> Self:
        """Join the stacks of each coin. Older bags could hold `gp` and `gold` apart."""
        storied = {note.item_id for note in self.notes if isinstance(note, History)}
        stacks: dict[object, list[Item]] = {}
        for item in self.items:
            metal = "" if item.has_stats or item.id in storied else metal_of(item.name)
            stacks.setdefault((item.holder_id, metal) if metal else item.id, []).append(item)
        items: list[Item] = []
        for alike in stacks.values():
            total = sum(item.quantity for item in alike)
            items += [replace(alike[0], quantity=total)] if total <= limits.QUANTITY else alike
        return self.model_copy(update={"items": tuple(items)})

    def check(self) -> None:
        """Refuse a file whose parts disagree, as one edited by hand may."""
        check_criticals(self.party.rules.crit_from, self.party.rules.fail_to)
        in_play = sum(not each.retired for each in self.characters)
        limits.at_most(
            in_play,
            limits.CHARACTERS + limits.NPCS,
            "The limit is {most:,} characters and NPCs in play a party.",
        )
        limits.at_most(
            sum(each.kind != "keepsake" for each in self.notes),
            limits.NOTES,
            "The limit is {most:,} notes a party.",
        )
        for character in self.characters:
            check_wearable(character.containers)
        for problem in (
            *self._numbering_problems(),
            *self._holding_problems(),
            *self._roll_problems(),
            *self._fight_problems(),
        ):
            raise Refusal(tr("That file's parts disagree: {problem}.", problem=problem))

    def _numbering_problems(self) -> Iterator[str]:
        numbers = {table: [record.id for record in getattr(self, table)] for table in TABLES}
        numbers["public rolls"] = [entry.number for entry in self.log if entry.number is not None]
        numbers["session numbers"] = [session.number for session in self.sessions]
        for what, used in numbers.items():
            if len(set(used)) < len(used) or not all(0 < number <= _LARGEST for number in used):
                yield tr("a number among its {what} is repeated or out of range", what=what)

    def _holding_problems(self) -> Iterator[str]:
        logged = {character.id: Bank() for character in self.characters}
        for change in (change for entry in self.log for change in entry.bank_changes):
            if change.character_id in logged:
                logged[change.character_id] += change.amount
        for character in self.characters:
            if character.bank != logged[character.id] or max(character.dice, character.points) > _LARGEST:
                yield tr("{name}'s bank is not the sum of the log", name=character.name)
            if character.dead and not character.retired:
                yield tr("{name} is both dead and in play", name=character.name)
        piles = {entry.event.loot_id for entry in self.log if isinstance(entry.event, events.Looted)} - {None}
        if piles & {STASH, *logged}:
            yield tr("somebody's bag is on offer as loot")
        if not {item.holder_id for item in self.items} <= {STASH, *logged, *piles}:
            yield tr("an item belongs to nobody in it")
        if len({(item.holder_id, fold(item.name)) for item in self.items}) < len(self.items):
            yield tr("a bag holds two stacks of one item")
        if max(Counter(item.holder_id for item in self.items).values(), default=0) > limits.ITEMS:
            yield tr("a bag holds more than {items:,} kinds of item", items=limits.ITEMS)

        for note in self.notes:
            if isinstance(note, Revealable) and len(set(note.known_by)) < len(note.known_by):
                yield tr("note {id} is known to somebody twice", id=note.id)
            if isinstance(note, Revealable) and set(note.held) != {
                *note.known_by,
                *[EVERYONE] * note.known_to_all,
            }:
                yield tr("note {id} is not held by those who know it", id=note.id)
            if isinstance(note, Clock) and note.begins > note.steps:
                yield tr("clock {id} is more than full", id=note.id)
            if isinstance(note, RandomTable) and any(each.low > each.high for each in note.entries):
                yield tr("a range of table {id} goes downward", id=note.id)
            if isinstance(note, Recipe) and len(set(map(fold, note.more_words))) < len(note.ingredients):
                yield tr("recipe {id} names an ingredient twice", id=note.id)

    def _roll_problems(self) -> Iterator[str]:
        systems: dict[int | None, str] = {}
        for entry in self.log:
            is_numbered = entry.roll is not None and entry.audience == "table"
            is_broken = isinstance(entry.event, events.Worded) and entry.event.of == "roll"
            if is_broken or is_numbered != (entry.number is not None):
                yield tr("log entry {id} is only partly a roll", id=entry.id)
            elif entry.roll:
                systems[entry.id] = entry.throw.roll.system
                if not _is_whole(entry):
                    yield tr("the faces or outcome of log entry {id} do not fit its dice", id=entry.id)
        for contest in self.contests:
            rolls = (
                (contest.attack_id, "victory"),
                (contest.defence_id, "victory"),
                (contest.damage_id, "damage"),
            )
            if any(entry_id is not None and systems.get(entry_id) != system for entry_id, system in rolls):
                yield tr("contest {id} has lost a roll", id=contest.id)
        for call in self.calls:
            if call.against_id is not None and systems.get(call.against_id) != "victory":
                yield tr("check {id} has lost a roll", id=call.id)
        for blow in self.blows:
            if any(systems.get(each) != "tweak" for each in filter(None, (*blow.tries, blow.fall_id))):
                yield tr("finishing blow {id} has lost a roll", id=blow.id)

    def _fight_problems(self) -> Iterator[str]:
        groups, running = self.party.groups, [fight.group_id for fight in self.fights if not fight.ended]
        if len(set(running)) < len(running):
            yield tr("two fights are running at once")
        if not {THE_REST, *(each.id for each in groups)}.issuperset(running):
            yield tr("a fight has lost its group")
        apart = [
            own
            for each in groups
            for own in (each.id, each.channel_id, *map("#{}".format, each.character_ids))
        ]
        if len(set(apart)) < len(apart):
            yield tr("two groups share a place or a character")
        contests = {contest.id for contest in self.contests}
        npcs = {character.id for character in self.characters if character.is_npc}
        for fight in (fight for fight in self.fights if not fight.ended):
            if len({each.character_id for each in fight.fighters}) < len(fight.fighters):
                yield tr("somebody is in fight {id} twice", id=fight.id)
            if any(each.group and each.character_id not in npcs for each in fight.fighters):
                yield tr("a copy in fight {id} is no NPC", id=fight.id)
            if not contests.issuperset(fight.pending):
                yield tr("fight {id} has lost an attack", id=fight.id)


TABLES = tuple(name for name in Archive.model_fields if name not in ("format", "version", "party"))


def _is_whole(entry: Entry) -> bool:
    try:
        check_faces(entry.throw)
    except Refusal:
        return False
    return entry.outcome == entry.throw.outcome
