"""The pydantic types of options and form fields that several commands share."""

import re
from collections.abc import Sequence
from typing import Annotated

from pydantic import BeforeValidator, StringConstraints

from bot.actions import suggestions, who
from bot.cards import previews
from bot.cards.sizes import SUGGESTION
from bot.interaction import people
from bot.interaction.context import Context
from bot.interaction.registry import Option
from core import limits
from core.bag import Quantity
from core.games import Game
from core.records.party import Person
from core.records.suggestions import Suggestion
from core.text import fold, one_line, printable

_OneLine = BeforeValidator(one_line)
_Lines = BeforeValidator(printable)


def _sized(most: int, least: int = 1) -> StringConstraints:
    return StringConstraints(min_length=least, max_length=most)


Name = Annotated[str, _sized(limits.NAME_LENGTH), _OneLine]
OptionalName = Annotated[str, _sized(limits.NAME_LENGTH, 0), _OneLine]
Title = Annotated[str, _sized(limits.TITLE_LENGTH), _OneLine]
# A suggestion's whole shown text has to fit, since some clients send that.
Reference = Annotated[str, _sized(SUGGESTION), _OneLine]
RollText = Annotated[str, _sized(limits.ROLL_LENGTH), _OneLine]
Remark = Annotated[str, _sized(limits.REMARK_LENGTH, 0), _OneLine]
Sentence = Annotated[str, _sized(limits.REMARK_LENGTH), _OneLine]
Search = Annotated[str, _sized(limits.SEARCH_LENGTH, 0), _OneLine]
Paragraph = Annotated[str, _sized(limits.PLAN_LENGTH), _OneLine]
LongText = Annotated[str, _sized(limits.NOTE_LENGTH, 0), _Lines]
ItemList = Annotated[str, _sized(limits.PLAN_LENGTH * 2), _Lines]
Speech = Annotated[str, _sized(limits.SPEECH_LENGTH), _Lines]
OwnNote = Annotated[str, _sized(limits.PLAN_LENGTH), _Lines]
Story = Annotated[str, _sized(limits.NOTE_LENGTH), _Lines]
# As pasted, because its tabs and line breaks mean something. This is the most that Discord sends.
SheetText = Annotated[str, _sized(6000)]
Member = Annotated[Person, BeforeValidator(people.person)]

# What was ticked in a form's list, with commas between.
Picked = Annotated[str, _sized(limits.PLAN_LENGTH, 0)]
Ticked = Annotated[str, StringConstraints(pattern="^[0-9]{1,16}(, ?[0-9]{1,16})*$", max_length=500)]

# Numbers typed into a form, in any keyboard's digits.
TypedScore = Annotated[limits.Score, BeforeValidator(fold)]
TypedQuantity = Annotated[
    Quantity, BeforeValidator(lambda typed: re.sub(r"[,.' ](?=\d{3}\b)", "", fold(typed)))
]
OptionalScore = Annotated[limits.Score | None, BeforeValidator(lambda typed: fold(typed) or None)]


def numbers_in(ticked: str) -> list[int]:
    return [int(each) for each in ticked.split(",") if each]


async def known_characters(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return who.suggest(await ctx.read(who.known), typed)


async def readable_characters(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return who.suggest(await ctx.read(who.readable), typed)


async def own_characters(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return who.suggest(await ctx.read(who.controlled), typed)


async def players_characters(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return who.suggest([each for each in await ctx.read(who.known) if not each.is_npc], typed)


async def previewed_rolls(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return previews.suggestions(await ctx.read(suggestions.rolls, typed, ctx.option("who")))


Anyone = Annotated[Reference, Option("A character, or an @mention", known_characters)]
About = Annotated[Reference | None, Option("A character, or an @mention", readable_characters)]
ActingAs = Annotated[Reference | None, Option("Another character of yours; for a GM, any", own_characters)]


async def one_more(ctx: Context, typed: str) -> Sequence[Suggestion]:
    """Completes the last name in a list."""
    earlier, comma, last = typed.rpartition(",")
    start = f"{earlier}, " if comma else ""
    return [Suggestion(start + each.shown, start + each.value) for each in await known_characters(ctx, last)]


async def game(ctx: Context) -> Game:
    """The party's system, whose examples its forms show."""
    return await ctx.read(lambda turn: turn.party.game)
