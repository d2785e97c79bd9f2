"""Taking an entry back. Voiding a roll and undoing anything else are this one thing."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from bot.actions import counting, deaths, reversals
from bot.actions.fights import board, front, mercy, timers
from bot.actions.moves import behaviour_of
from bot.actions.turn import Turn, found
from core import limits
from core.phrases import tr
from core.records.attacks import Contest
from core.records.calls import help_for
from core.records.events import Affected, Consequence, Handled, Revived, Undone
from core.records.log import Around, Entry, Reversal
from core.records.moves import ConditionMove, Intervention, Move, Rewrite, Unwriting
from core.records.subjects import Subject
from core.refusal import Refusal
from core.tracks import Strain

_OFFERED = 15


def reversible(turn: Turn) -> list[Entry]:
    turn.require_gm()
    candidates = (
        entry
        for entry in turn.store.log.latest_standing()
        if entry.is_reversible and entry.event.kind != "wrote" and whole_of(turn, entry) == entry
    )
    return list(islice(candidates, _OFFERED))


def whole_of(turn: Turn, entry: Entry) -> Entry:
    """The entry that stands for a whole act.

    That is the attack for its defence and damage, a mob's first attack that stands for its others, a deed for
    its effect, and a plan's approval for those whom it saved.
    """
    log = turn.store.log
    if isinstance(entry.event, Revived):
        approval = log.get(entry.event.approval_id)
        return approval if approval and approval.is_reversible else entry
    if isinstance(entry.event, Affected):
        return log.get(entry.event.cause_id) or entry
    contest = turn.store.contests.get(entry.roll.contest_id) if entry.roll else None
    if not (contest and (contest.is_one_stroke or found(log.get(contest.attack_id)).deed)):
        return entry
    return next(iter(_standing_attacks(turn, contest)), entry)


def _standing_attacks(turn: Turn, contest: Contest) -> list[Entry]:
    """Those that share a contest's card."""
    volley = turn.store.contests.of_volley(contest.volley_id) if contest.volley_id else [contest]
    attacks = (turn.store.log.get(each.attack_id) for each in volley)
    return [each for each in attacks if each and not each.voided]


def undo_for_all(turn: Turn, entry_id: int) -> Reversal:
    """Undo from the GM's list, whose notice is posted."""
    turn.require_gm()
    return announced(turn, undo(turn, entry_id))


def announced(turn: Turn, reversal: Reversal) -> Reversal:
    """Make an undo's notice the fight's newest card, since the table is about to see it."""
    notice = reversal.notice
    is_here = notice and notice.place == turn.place and turn.party.group(notice.group_id) == turn.group
    if notice and is_here and turn.is_at_a_table and front.is_fought_here(turn):
        front.move_to(turn, Subject("entry", notice.id))
    return reversal


def is_theirs(turn: Turn, entry: Entry) -> bool:
    """Whether a player may undo an entry. Words are their author's, whoever has the character."""
    if not (entry.undoing and entry.undoing.by == "maker"):
        return False
    if entry.event.kind in ("wrote", "kept", "said"):
        return turn.user.id in (entry.user_id, entry.person_id)
    own = (each.id for each in turn.store.characters.owned_by(turn.user.id))
    return entry.user_id == turn.user.id and entry.audience != "gm" and entry.character_id in (None, *own)


def undo(turn: Turn, entry_id: int) -> Reversal:
    entry = turn.store.log.get(entry_id)
    if not (entry and is_theirs(turn, entry)):
        turn.require_gm()
    entry = found(entry)
    entry = whole_of(turn, entry) if isinstance(entry.event, Affected) else entry
    if not entry.is_reversible:
        raise Refusal(tr("That has been undone already.") if entry.voided else tr("That cannot be undone."))
    return reverse(turn, entry)


def reverse(turn: Turn, entry: Entry, *, alone: bool = False) -> Reversal:
    """Void an entry and what followed from it. A mob's attack takes its others, unless it is `alone`."""
    if (
        entry.audience == "table"
        and entry.channel_id != turn.caller.channel_id
        and entry.event.kind not in ("shared", "kept")
    ):
        turn.require_whole_table()
    log, dependents = turn.store.log, _dependents(turn, entry, alone=alone)
    staying = [each for each in dependents if _would_be_split(turn, each)]
    falling = [entry, *(each for each in dependents if each not in staying)]
    restored = _to_restore(turn, entry.event) if isinstance(entry.event, Undone) else []
    for each in restored or falling:
        _require_nothing_built_on(turn, each)
    changed = [*falling, *restored]
    made, stays = _take_back(turn, falling)
    if stays and restored:
        raise Refusal(tr("That cannot be brought back: what it took or gave has been used or moved since."))
    if stays and entry.undoing and entry.undoing.if_partial:
        raise Refusal(entry.undoing.if_partial())
    if stays and not (made or entry.roll or any(isinstance(move, Strain) for move in entry.changes)):
        return Reversal((entry,), None, Around(), stays=tuple(stays))
    restored = [turn.amend(replace(each, voided=False)) for each in restored]
    _keep_conditions_secret(turn, (restored or falling)[0], made)
    for each in restored or falling:
        _tell_the_board(turn, each, -1 if restored else 1)
    notice = replace(
        turn.entry(
            Undone("void", tuple(each.id for each in falling), entry.event.kind, entry.shown_number)
        ).beside(entry),
        channel_id=entry.channel_id if entry.audience == "thread" else turn.caller.channel_id,
        character_id=entry.character_id,
        person_id=entry.user_id if entry.goes_by_its_roller else entry.person_id,
        name=entry.name,
        changes=tuple(made),
    )
    for each in falling:
        turn.amend(replace(each, voided=True))
    log.save(notice)
    changed.append(notice)
    counts = (count for each in changed for move in each.changes for count in behaviour_of(move).replay(move))
    counting.replay(turn, counts, since=min(each.id for each in changed))
    for fight in (each for each in turn.store.fights.running() if each.game.has_turns):
        timers.turn_back(turn, board.report(turn, fight))
    board.keep_time(turn)
    reversal = found(reversals.report(turn, notice, with_figures=False))
    return replace(reversal, stays=tuple(stays), left_standing=tuple(staying))


def _take_back(turn: Turn, entries: Sequence[Entry]) -> tuple[list[Move], list[str]]:
    """Make the opposite of each move, the last first. Gives those opposites, and what had to stay."""
    made: list[Move] = []
    stays: list[str] = []
    for entry in reversed(entries):
        # A large change is worked out before anything else is done, since asking for it ends this attempt.
        large_last = sorted(entry.changes, key=lambda move: isinstance(move, Rewrite | Unwriting))
        for move in reversed(large_last):
            inverse = behaviour_of(move).reverse(turn, move, entry)
            made += map(turn.make, inverse.moves)
            stays += inverse.stays.splitlines()
    return made, stays


def _would_be_split(turn: Turn, entry: Entry) -> bool:
    """Whether only a part could be taken back, of an entry that is undone whole or not at all."""
    is_whole = entry.undoing and entry.undoing.if_partial
    return bool(is_whole) and any(
        behaviour_of(move).reverse(turn, move, entry).stays for move in entry.changes
    )


def _require_nothing_built_on(turn: Turn, entry: Entry) -> None:
    """Deaths and returns are taken back in order, and a blow only after the intervention that answered it."""
    log = turn.store.log
    if entry.event.kind in deaths.KINDS and log.first_about(entry.character_id or 0, entry.id, *deaths.KINDS):
        raise Refusal(tr("{name} has died or been brought back since. Undo that first.", name=entry.name))
    is_a_redo = entry.event.kind == "intervention_spent" and entry.voided
    if is_a_redo and any(each.is_waiting for each in mercy.of_the_last_fight(turn, entry.group_id)):
        raise Refusal(tr("A finishing blow hangs, so the point cannot be spent yet. Let it fall first."))
    if entry.roll and (blow := turn.store.blows.get(entry.roll.blow_id)) and entry.id == blow.fall_id:
        approval = log.get(mercy.report(turn, blow).intervention_id)
        if approval and approval.is_reversible:
            raise Refusal(
                tr("The party has spent its intervention point on that blow. Undo the intervention first.")
            )


def _keep_conditions_secret(turn: Turn, origin: Entry, made: list[Move]) -> None:
    """The board shows only those of an NPC's conditions that were given while it was on the board."""
    for move in (each for each in made if isinstance(each, ConditionMove) and each.gained):
        for fight in turn.store.fights.running():
            fighter = fight.fighter(move.character_id)
            if fighter and fighter.name and not fight.has_had(move.character_id, since=origin.id):
                secrets = tuple(dict.fromkeys((*fighter.secrets, move.condition.name)))[-limits.CONDITIONS :]
                turn.store.fights.save(fight.with_fighter(replace(fighter, secrets=secrets)))


def _tell_the_board(turn: Turn, entry: Entry, actions_returned: int) -> None:
    if not entry.roll or not (contest := turn.store.contests.get(entry.roll.contest_id)):
        return
    attacker_id = found(turn.store.log.get(contest.attack_id)).character_id
    if entry.id == contest.attack_id:
        board.give_back(turn, contest, attacker_id, actions_returned)
    else:
        board.settle(turn, contest, attacker_id)


def _dependents(turn: Turn, entry: Entry, *, alone: bool) -> list[Entry]:
    """What falls with an entry.

    An attack takes its defence and damage, a roll its cost, a deed its effect, a gift its other half, and a
    plan's approval those whom it saved.
    """
    log, ids = turn.store.log, list[int | None]()
    if isinstance(entry.event, Handled):
        ids = [entry.event.given_id]
    elif entry.roll and (contest := turn.store.contests.get(entry.roll.contest_id)):
        deed = found(log.get(contest.attack_id)).deed
        ids = [*contest.after(entry.id), deed.outcome_id if deed else None]
        if contest.volley_id and entry.id == contest.attack_id and not alone:
            others = (each for each in turn.store.contests.of_volley(contest.volley_id) if each != contest)
            ids += (own for each in others for own in each.roll_ids)
    elif entry.roll or entry.deed:
        costs = log.consequences_of([entry], hidden_too=True)
        ids = [entry.deed.outcome_id if entry.deed else None, *(each.id for each in costs)]
    elif entry.event.kind == "intervention_spent":
        return [
            each
            for move in entry.changes
            if isinstance(move, Intervention)
            for each in log.revivals_by(move.plan_id)
        ]
    return [each for each in map(log.get, ids) if each and not each.voided]


def _to_restore(turn: Turn, void: Undone) -> list[Entry]:
    log = turn.store.log
    targets = [log.get(each) for each in void.targets] or [log.numbered(void.number or 0)]
    if not targets[0] or not targets[0].voided or targets[0].event.kind == "worded":
        raise Refusal(tr("What that undid is no longer there to bring back."))
    for entry in filter(None, targets):
        if entry.roll and _was_rolled_again(turn, entry):
            raise Refusal(tr("{name} has rolled in its place since. Undo that roll first.", name=entry.name))
    if any(each and each.voided for each in map(log.get, _rests_on(turn, targets[0]))):
        raise Refusal(tr("That followed from a roll that is undone. Bring that roll back first."))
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
    if rolled.helps and help_for(rolled.helps, answers):
        return True
    return any(each.character_id == entry.character_id and not each.voided for each in answers)
