"""Taking an entry back. Voiding a roll and undoing anything else are this one thing."""

from dataclasses import replace
from itertools import islice

from bot.actions import counting
from bot.actions.fights import board
from bot.actions.inverses import inverse
from bot.actions.turn import Turn, found
from core import limits
from core.records.events import Consequence, Handled, Undone
from core.records.log import Entry, Reversal
from core.records.moves import ConditionMove, Move, Tick
from core.refusal import Refusal
from core.tracks import Strain

_OFFERED = 15
_A_PLAYERS_OWN = (
    "sheet",
    "item_added",
    "item_dropped",
    "item_edited",
    "character_made",
    "unpacked",
    "improved",
    "bought",
    "money_paid",
    "wrote",
)


def reversible(turn: Turn) -> list[Entry]:
    turn.require_gm()
    candidates = (
        entry
        for entry in turn.store.log.latest_standing()
        if entry.is_reversible and entry.event.kind != "wrote" and whole_of(turn, entry) == entry
    )
    return list(islice(candidates, _OFFERED))


def whole_of(turn: Turn, entry: Entry) -> Entry:
    """The attack, for a defence or damage that was part of the one stroke. For a mob, its first attack."""
    contest = turn.store.contests.get(entry.roll.contest_id) if entry.roll else None
    if contest and contest.volley_id:
        contest = turn.store.contests.get(contest.volley_id)
    return (
        found(turn.store.log.get(contest.attack_id), "attack") if contest and contest.is_one_stroke else entry
    )


def undo(turn: Turn, entry_id: int) -> Reversal:
    entry = turn.store.log.get(entry_id)
    if not (
        entry
        and entry.user_id == turn.user.id
        and entry.event.kind in _A_PLAYERS_OWN
        and (entry.audience != "gm" or entry.event.kind == "wrote")
        and entry.character_id in (None, *(each.id for each in turn.store.characters.owned_by(turn.user.id)))
    ):
        turn.require_gm()
    entry = found(entry, "change")
    if not entry.is_reversible:
        raise Refusal("That has been undone already." if entry.voided else "That cannot be undone.")
    return reverse(turn, entry)


def reverse(turn: Turn, entry: Entry) -> Reversal:
    if entry.audience == "table":
        turn.require_whole_table()
    dependents = _dependents(turn, entry)
    staying = [each for each in dependents if _is_an_exchange(each) and not _can_be_reversed(turn, each)]
    falling = [entry, *(each for each in dependents if each not in staying)]
    restored = _to_restore(turn, entry.event) if isinstance(entry.event, Undone) else []
    made: list[Move] = []
    kept: list[Move] = []
    wholes = list(filter(None, (turn.store.log.whole(each.id) for each in falling)))
    for move in reversed([move for each in wholes for move in each.changes]):
        opposites, stays = inverse(turn, move)
        made += map(turn.make, opposites)
        # Whoever saw a roll is told of its void, and must not hear of a hidden clock that it moved.
        kept += () if entry.roll and isinstance(move, Tick) else stays
    if kept and restored:
        raise Refusal("That cannot be brought back: what it took or gave has been used or moved since.")
    if kept and entry.event.kind == "improved":
        raise Refusal("That trait has changed again since, so its experience cannot be given back.")
    if kept and _is_an_exchange(entry):
        raise Refusal("Some of those things are no longer in the bag, so nothing can be exchanged for them.")
    if kept and entry.event.kind in ("loot_offered", "money_split"):
        raise Refusal("Some of that has been taken or passed on since. Undo those changes first.")
    if kept and not (made or entry.roll or any(isinstance(move, Strain) for move in entry.changes)):
        return Reversal((entry,), None, tuple(kept))
    restored = [turn.amend(replace(each, voided=False)) for each in restored]
    _keep_conditions_secret(turn, (restored or falling)[0], made)
    for each in restored or falling:
        _tell_the_board(turn, each, -1 if restored else 1)
    notice = replace(
        turn.entry(Undone("void", tuple(each.id for each in falling), entry.event.kind, entry.number)),
        audience=entry.audience,
        channel_id=entry.channel_id if entry.audience == "thread" else turn.caller.channel_id,
        character_id=entry.character_id,
        person_id=entry.user_id if entry.goes_by_its_roller else entry.person_id,
        name=entry.name,
        changes=tuple(made),
    )
    voided = tuple(turn.amend(replace(each, voided=True)) for each in falling)
    turn.store.log.save(notice)
    counted = [
        move
        for each in (*wholes, *filter(None, (turn.store.log.whole(each.id) for each in restored)))
        for move in each.changes
    ]
    counting.recount(turn.store, [*counted, *made])
    if any(isinstance(move, Strain) for move in counted):
        turn.touch_board()
    told = (each for each in restored if each.audience != "gm" or notice.audience == "gm")
    return Reversal(voided, notice, tuple(kept), tuple(told), tuple(staying))


def _is_an_exchange(entry: Entry) -> bool:
    """One thing became another, so taking back only a part would make or lose something."""
    event = entry.event
    return event.kind in ("item_made", "bought", "unpacked") or (
        isinstance(event, Consequence) and event.how == "damaged"
    )


def _can_be_reversed(turn: Turn, entry: Entry) -> bool:
    return not any(inverse(turn, move)[1] for move in entry.changes)


def _keep_conditions_secret(turn: Turn, origin: Entry, made: list[Move]) -> None:
    """The board shows only those of an NPC's conditions that were given while it was on the board."""
    for move in (each for each in made if isinstance(each, ConditionMove) and each.gained):
        fight = turn.store.fights.running()
        fighter = fight.fighter(move.character_id) if fight else None
        if fight and fighter and fighter.name and origin.id <= max(fight.first_entry, fighter.joined_after):
            secrets = tuple(dict.fromkeys((*fighter.secrets, move.condition.name)))[-limits.CONDITIONS :]
            turn.store.fights.save(fight.with_fighter(replace(fighter, secrets=secrets)))


def _tell_the_board(turn: Turn, entry: Entry, actions_returned: int) -> None:
    if not entry.roll or not (contest := turn.store.contests.get(entry.roll.contest_id)):
        return
    attacker_id = found(turn.store.log.get(contest.attack_id), "attack").character_id
    if entry.id == contest.attack_id:
        board.give_back(turn, contest, attacker_id, actions_returned)
    else:
        board.settle(turn, contest, attacker_id)


def _dependents(turn: Turn, entry: Entry) -> list[Entry]:
    """An attack takes its defence and damage with it, a roll its cost, and a gift its other half."""
    ids: list[int | None] = []
    if isinstance(entry.event, Handled):
        ids = [entry.event.given_id]
    elif entry.roll and (contest := turn.store.contests.get(entry.roll.contest_id)):
        ids = contest.after(entry.id)
        if contest.id == contest.volley_id and entry.id == contest.attack_id:
            ids += (own for each in turn.store.contests.of_volley(contest.id)[1:] for own in each.roll_ids)
    elif entry.roll:
        return list(turn.store.log.consequences_of([entry], hidden_too=True))
    return [each for each in map(turn.store.log.get, ids) if each and not each.voided]


def _to_restore(turn: Turn, void: Undone) -> list[Entry]:
    log = turn.store.log
    targets = [log.get(each) for each in void.targets] or [log.numbered(void.number or 0)]
    if not targets[0] or not targets[0].voided or targets[0].event.kind == "worded":
        raise Refusal("What that took back is no longer there to bring back.")
    for entry in filter(None, targets):
        if entry.roll and _was_rolled_again(turn, entry):
            raise Refusal(f"{entry.name} has rolled in its place since. Void that roll first.")
    if any(each and each.voided for each in map(log.get, _rests_on(turn, targets[0]))):
        raise Refusal("That followed from a roll that is void. Bring that roll back first.")
    return list(filter(None, targets))


def _rests_on(turn: Turn, entry: Entry) -> list[int | None]:
    if isinstance(entry.event, Consequence):
        return [entry.event.roll_id]
    contest = turn.store.contests.get(entry.roll.contest_id) if entry.roll else None
    return contest.roll_ids[: contest.roll_ids.index(entry.id)] if contest else []


def _was_rolled_again(turn: Turn, entry: Entry) -> bool:
    rolled = entry.logged
    if contest := turn.store.contests.get(rolled.contest_id):
        return entry.id not in contest.roll_ids
    if blow := turn.store.blows.get(rolled.blow_id):
        return entry.id not in (*blow.tries, blow.fall_id)
    answers = turn.store.log.of_call(rolled.call_id) if rolled.call_id else []
    return any(each.character_id == entry.character_id and not each.voided for each in answers)
