"""The effect of an ability or an item on its target: whether it waits for a GM, and what it then does."""

from dataclasses import replace

from bot.actions import conditions, who
from bot.actions.turn import Turn, found
from core import abilities, combat, limits, marks, tracks
from core.check import Condition, Timer
from core.phrases import tr
from core.records import events
from core.records.attacks import Contest
from core.records.deeds import DeedReport
from core.records.events import Deed
from core.records.fights import FightReport
from core.records.forgetting import NOBODY
from core.records.log import Entry
from core.records.moves import Action, ConditionMove, Move
from core.records.party import Character
from core.refusal import Refusal
from core.sheet import Effect
from core.throw import SUCCESSES


def begun(
    turn: Turn,
    state: FightReport | None,
    name: str,
    effect: Effect | None,
    target: Character,
    *,
    cures: str = "",
    is_resisted: bool = False,
) -> Deed:
    """The deed that an effect on a target begins. `cures` names the condition that it would end.

    Players write their own sheets, so a hindrance that nobody resists waits for a GM, as does curing what
    a GM gave.
    """
    abilities.check_effect(effect, turn.party.game)
    shown, cured = (
        who.face(turn, target).name,
        next((each for each in target.conditions if each.name == cures), None),
    )
    if effect and effect.kind == "heal" and not target.sheet.vitality:
        raise Refusal(tr("{shown} has no Vitality to heal.", shown=shown))
    if effect and effect.kind == "cure" and not cured:
        raise Refusal(
            tr("{name} cures one condition, which has to be picked. Press Use… on your panel.", name=name)
        )
    if effect and effect.kind == "give":
        others = [
            each for each in target.conditions if not each.is_renewed_by(abilities.condition_of(effect))
        ]
        limits.at_most(len(others) + 1, limits.CONDITIONS, "The limit is {most:,} conditions a character.")
    is_for_a_gm = not cured.by_player if cured else bool(effect and effect.hinders)
    # A GM is asked for a foe's resistance, and one press is enough.
    is_answered = is_resisted and (target.is_npc or not cured)
    fight = state.fight if state and state.of(target.id) else None
    return Deed(
        name=name,
        effect=effect,
        target_id=target.id,
        target_name=shown,
        cures=marks.of(cured.name) if cured else 0,
        fight_id=fight.id if fight else 0,
        round=fight.round if fight else 0,
        by_player=not turn.is_gm,
        needs_gm=is_for_a_gm and not is_answered and not turn.acts_as_gm,
    )


def follow_roll(turn: Turn, entry: Entry) -> Entry:
    """Carry out the deed of a roll that nobody resists, once its 1s are settled."""
    if entry.is_waiting:
        return entry
    return settle(turn, entry, entry.throw.hits.vp if entry.outcome in SUCCESSES else None)


def settle(turn: Turn, entry: Entry, vp: int | None) -> Entry:
    """Finish a deed. `vp` is what a deed succeeded with, and None if it failed."""
    deed = entry.deed
    if not deed or deed.outcome_id or (deed.needs_gm and vp is not None):
        return entry
    outcome = None if vp is None else _carry_out(turn, entry, deed, vp)
    return _amended(turn, entry, replace(deed, needs_gm=False, outcome_id=outcome.id if outcome else None))


def awaiting_gm(turn: Turn, entry_id: int) -> Entry:
    turn.require_gm()
    entry = found(turn.store.log.get(entry_id))
    turn.require_place(entry.place)
    if not (told := report(turn, entry)) or not told.awaited:
        raise Refusal(tr("That no longer waits for a GM."))
    return entry


def allow(turn: Turn, entry_id: int) -> Entry:
    """Carry out an effect that waited for a GM. None of those depends on VPs."""
    entry = awaiting_gm(turn, entry_id)
    return settle(turn, _amended(turn, entry, replace(found(entry.deed), needs_gm=False)), 0)


def _amended(turn: Turn, entry: Entry, deed: Deed) -> Entry:
    if deed == entry.deed or not isinstance(entry.event, events.Rolled | events.Consumed):
        return entry
    return turn.amend(replace(entry, event=replace(entry.event, deed=deed)))


def _target_of(turn: Turn, deed: Deed) -> Character | None:
    """None if the effect has come too late: its target is gone, or its rounds, or what it was to cure."""
    target = turn.store.characters.get(deed.target_id)
    if not (target and deed.effect) or target.retired or (deed.cures and not _to_cure(deed, target)):
        return None
    fight = turn.store.fights.get(deed.fight_id) if deed.effect.rounds and deed.fight_id else None
    return None if fight and (fight.ended or not fight.fighter(target.id)) else target


def _to_cure(deed: Deed, target: Character) -> Condition | None:
    return next((each for each in target.conditions if marks.of(each.name) == deed.cures), None)


def _carry_out(turn: Turn, cause: Entry, deed: Deed, vp: int) -> Entry | None:
    target, effect = _target_of(turn, deed), deed.effect
    if not (target and effect):
        return None
    moves: list[Move]
    if effect.kind == "heal":
        healed = effect.healing(vp)
        moves = [turn.make(tracks.strain(target.id, target.sheet, "vitality", -healed))]
        sheet = found(turn.store.characters.get(target.id)).sheet
        health = combat.health(sheet)
        aftermath = events.Aftermath(health, None if target.is_npc else sheet.vitality) if health else None
        event = events.Affected(
            kind="affected",
            cause_id=cause.id,
            how="heal",
            amount=0 if target.is_npc else min(healed, found(target.sheet.vitality).lost),
            aftermath=aftermath,
        )
    else:
        cured = _to_cure(deed, target)
        changes = (
            [ConditionMove(target.id, cured, False)]
            if cured
            else conditions.renewing(turn, target, _given(turn, cause, deed, effect))
        )
        moves = [turn.make(each) for each in changes]
        event = events.Affected(
            kind="affected",
            cause_id=cause.id,
            how="cure" if cured else "give",
            condition=changes[-1].condition,
        )
    entry = turn.entry(event, target, *moves, name=deed.target_name)
    return turn.note(entry.beside(cause))


def _given(turn: Turn, cause: Entry, deed: Deed, effect: Effect) -> Condition:
    """Without rounds to count, a timed condition ends with the fight, or else with the scene."""
    condition = replace(abilities.condition_of(effect), by_player=deed.by_player)
    if not effect.rounds:
        return condition
    if not (fight := turn.store.fights.get(deed.fight_id)):
        return replace(condition, lasts="scene")
    timer = Timer(cause.character_id or 0, deed.round + effect.rounds) if fight.game.has_turns else None
    return replace(condition, lasts="fight", timer=timer)


def report(turn: Turn, entry: Entry) -> DeedReport | None:
    if not (deed := entry.deed):
        return None
    outcome = turn.store.log.get(deed.outcome_id) if deed.outcome_id else None
    event = outcome.event if outcome and not outcome.voided else None
    contest = turn.store.contests.get(entry.roll.contest_id) if entry.roll else None
    is_due = deed.needs_gm and not (
        entry.voided or entry.is_waiting or (contest and not _has_been_won(turn, contest))
    )
    target = _target_of(turn, deed) if is_due else None
    cured = _to_cure(deed, target) if target else None
    fight = turn.store.fights.get(deed.fight_id) if deed.fight_id and not contest else None
    takes_an_action = bool(fight and fight.game.has_turns and fight.fighter(entry.character_id))
    return DeedReport(
        deed.name,
        deed.target_name or NOBODY,
        event if isinstance(event, events.Affected) else None,
        deed.effect if target else None,
        cured.name if cured else "",
        takes_an_action and not any(isinstance(move, Action) for move in entry.changes),
    )


def _has_been_won(turn: Turn, contest: Contest) -> bool:
    """A deed that loses its contest no longer needs a GM, so one that is decided and still does has won."""
    defence = turn.store.log.get(contest.defence_id)
    return contest.answered and not (defence and (defence.voided or defence.is_waiting))
