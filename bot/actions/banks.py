"""Bonus dice and points.

A shared bank is the sum of the characters' own, so changing the `bank` setting moves nothing.
"""

from bot.actions import who
from bot.actions.turn import Turn
from core import limits
from core.bank import Bank, Change, withdraw
from core.phrases import tr
from core.records import events
from core.records.log import Entry
from core.records.party import Character
from core.refusal import Refusal
from core.systems import can_spend
from core.tweak import TweakRoll
from core.victory import VictoryRoll


def available(turn: Turn, character: Character) -> Bank:
    if turn.party.rules.bank == "personal" or character.is_npc:
        return character.bank
    return pooled(turn)


def spendable(turn: Turn, character: Character, roll: TweakRoll | VictoryRoll) -> Bank:
    """The most that could be spent on a roll."""
    room = Bank(limits.POOL - roll.dice, limits.NUMBER) if can_spend(roll) else Bank()
    return available(turn, character).up_to(room)


def pooled(turn: Turn) -> Bank:
    return sum(turn.store.characters.banks().values(), Bank())


def require(turn: Turn, character: Character, cost: Bank) -> None:
    bank = available(turn, character)
    if not bank.covers(cost):
        if turn.party.rules.bank == "shared":
            cause = tr(
                "The party's bank holds {bank}, which does not cover {cost}. Nothing was rolled.",
                bank=bank,
                cost=cost,
            )
        else:
            cause = tr(
                "{name}'s bank holds {bank}, which does not cover {cost}. Nothing was rolled.",
                name=character.name,
                bank=bank,
                cost=cost,
            )
        affordable = cost.up_to(bank)
        raise Refusal(
            cause,
            *([f"spend {affordable.dice}d {affordable.points}p"] if affordable else []),
        )


def spend(turn: Turn, character: Character, cost: Bank) -> tuple[Change, ...]:
    require(turn, character, cost)
    return withdraw(cost, turn.banks_of(character.id)) if cost else ()


def give_bonus(turn: Turn, name: str, amount: Bank, reason: str) -> tuple[Entry, Bank]:
    """Give or take, never below zero. Returns the bank as it then stands."""
    turn.require_gm()
    if not amount:
        raise Refusal(
            tr("Say how many dice or points to give. A negative number takes them."),
            "/gm bonus dice:1 points:2",
        )
    character = who.find(turn, name)
    if character.is_npc:
        raise Refusal(tr("NPCs have no bank."))
    before = available(turn, character)
    given = (Change(character.id, amount.gains),) if amount.gains else ()
    changes = (*withdraw(amount.losses, turn.banks_of(character.id)), *given)
    if not changes:
        raise Refusal(tr("There is none of that to take: the bank holds {before}.", before=before))
    entry = turn.log(events.Declared("bonus", reason), character, *changes)
    return entry, before + entry.gains - entry.losses
