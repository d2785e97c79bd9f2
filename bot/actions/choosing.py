"""The one chooser. It prepares a roll, shows it, and throws exactly that or asks again."""

from dataclasses import replace

from bot.actions import banks, calls, entries, who
from bot.actions.fights import blows
from bot.actions.throwing import make_roll, reader_for, skill_check
from bot.actions.turn import Turn
from core import answers, limits, notation
from core.answers import AnyCheck
from core.bank import Bank
from core.games import game_of
from core.notation.fitting import check_pool
from core.phrases import tr
from core.records.calls import Call
from core.records.choices import NO_SKILL, Choice, Prepared
from core.records.log import EntryReport
from core.records.panel import rollable_names, skills_of
from core.records.party import Character
from core.sheet import Boon, trait_key
from core.systems import spending

_BLESSINGS_OFFERED = 6


def prepare(turn: Turn, choice: Choice) -> Prepared:
    """Work out the roll that a choice stands for. A spend is cut down to what the bank now covers."""
    skills: list[tuple[str, str]] = []
    may_repeat, circumstances, lacks_ranks = choice.purpose == "f", list[Boon](), False
    if choice.purpose == "c":
        call, character = calls.open_for(turn, choice.subject_id, choice.character_id)
        skills, may_repeat = _other_skills(call, character, choice.name), bool(call.total)
        roll, circumstances = _answer(turn, call, character, choice)
        lacks_ranks = not choice.name and bool(notation.missing_traits(call.check, character.sheet))
    elif choice.purpose == "b":
        state, character = blows.ally(turn, choice.subject_id)
        skills = [(f"{each.name} {each.value}", each.name) for each in skills_of(character, state.party.game)]
        skills.append((tr("No skill: one die"), NO_SKILL))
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
        circumstances=tuple(circumstances),
        lacks_ranks=lacks_ranks,
    )


def _other_skills(call: Call, character: Character, chosen: str) -> list[tuple[str, str]]:
    game, called = game_of(call.check.system), call.check.skill.name
    own = (
        each for each in skills_of(character, game) if not (game.has_attributes and each.kind == "attribute")
    )
    others = [(f"{each.name} {each.value}", each.name) for each in own if each.key != trait_key(called)]
    return [(tr("As it was called"), NO_SKILL), *others] if chosen else others


def _answer(turn: Turn, call: Call, character: Character, choice: Choice) -> tuple[AnyCheck, list[Boon]]:
    """The roll that answers a check as a player has changed it, and the blessings that they could name."""
    sheet = character.equipped
    check = answers.with_skill(call.check, choice.name, sheet) if choice.name else call.check
    check = answers.with_modifier(check, choice.modifier)
    touching = answers.circumstances(calls.roll_of(turn, call, character, check), sheet)
    offered = [each for each in touching if each.name not in check.invoking][:_BLESSINGS_OFFERED]
    named = (each.name for place, each in enumerate(offered) if choice.blessings >> place & 1)
    return calls.roll_of(turn, call, character, replace(check, invoking=(*check.invoking, *named))), offered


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
