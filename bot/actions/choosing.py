"""The one chooser. It prepares a roll, shows it, and throws exactly that or asks again."""

from dataclasses import replace

from bot.actions import banks, calls, entries, who
from bot.actions.fights import blows
from bot.actions.throwing import make_roll, reader_for, skill_check
from bot.actions.turn import Turn
from core import limits, notation
from core.bank import Bank
from core.notation.fitting import check_pool
from core.records.choices import NO_SKILL, Choice, Prepared
from core.records.log import EntryReport
from core.records.panel import rollable_names, skills_of
from core.systems import spending


def prepare(turn: Turn, choice: Choice) -> Prepared:
    """Changes nothing. A spend that the bank no longer covers is cut down to what it does."""
    skills: list[tuple[str, str]] = []
    may_repeat = choice.purpose == "f"
    if choice.purpose == "c":
        call, character = calls.open_for(turn, choice.subject_id, choice.character_id)
        roll, may_repeat = calls.roll_of(turn, call, character), bool(call.total)
    elif choice.purpose == "b":
        state, character = blows.ally(turn, choice.subject_id)
        skills = [(f"{each.name} {each.value}", each.name) for each in skills_of(character, state.party.game)]
        skills.append(("No skill: one die", NO_SKILL))
        choice = replace(choice, character_id=character.id, name=choice.name or skills[0][1])
        roll = skill_check(turn, character, choice.name, state.blow.target)
    else:
        character = who.to_act_as(turn, choice.character_id)
        skills = [(name, name) for name in rollable_names(character, turn.party.game)]
        unspent, reader = replace(choice, spend=Bank()).text, reader_for(turn, character)
        roll, _ = notation.read_for_odds(unspent, None, reader, reader)
    bank = banks.spendable(turn, character, roll)
    choice = replace(choice, spend=choice.spend.up_to(bank))
    after_roll = turn.store.log.last_roll_by(turn.user.id) if may_repeat else 0
    roll = spending(roll, choice.spend)
    return Prepared(
        choice,
        character.name,
        roll,
        turn.party.rules,
        bank,
        tuple(skills[: limits.LISTED_SKILLS]),
        after_roll,
    )


def throw(turn: Turn, choice: Choice, mark: str) -> EntryReport | Prepared:
    prepared = prepare(turn, choice)
    if not prepared.has_mark(mark) or prepared.choice.spend != choice.spend:
        return replace(prepared, has_changed=True)
    choice, roll = prepared.choice, prepared.roll
    character = who.by_id(turn, choice.character_id)
    check_pool(roll)
    if choice.purpose == "c":
        entry = calls.answer(turn, calls.open_for(turn, choice.subject_id, character.id)[0], character, roll)
    elif choice.purpose == "b":
        entry = blows.step_in(turn, choice.subject_id, character, roll)
    else:
        entry = make_roll(turn, roll, character, typed=choice.text, claims_peril=not roll.practice)
    return entries.report(turn, entry)
