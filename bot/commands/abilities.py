"""Setting up an ability."""

from dataclasses import replace
from typing import Literal

from bot.actions import abilities, who
from bot.cards import abilities as cards
from bot.commands.inputs import Name, OptionalName, Remark, game
from bot.interaction.context import Context
from bot.interaction.registry import control
from core.abilities import Knack, begun
from core.limits import Count, Id, Score, Signed
from core.sheet import Effect, SavedRoll
from core.sheet_text.skills import read_scope
from core.text import capitalised


@control
async def ability_new(ctx: Context, character_id: Id, name: OptionalName) -> None:
    await ctx.reply.ask(cards.form(await ctx.read(who.to_act_as, character_id), await game(ctx), name))


@control
async def ability_made(
    ctx: Context,
    character_id: Id,
    *,
    name: Name,
    knack: Knack,
    skill: Name,
    attribute: OptionalName = "",
    wyrd: Score = 0,
    target: Score | Literal[""] = "",
) -> None:
    parts = (
        f"{attribute}+{skill}" if attribute else skill,
        target and f"vs {target}",
        wyrd and f"spend {wyrd} wyrd",
    )
    ability = begun(capitalised(name), " ".join(each for each in parts if each), knack)
    await ctx.reply.private(cards.saved(await ctx.change(abilities.add, character_id, ability), is_new=True))


@control
async def ability_details(ctx: Context, character_id: Id, mark: Count) -> None:
    await ctx.reply.ask(
        cards.details_form(*await ctx.read(abilities.marked, character_id, mark), await game(ctx))
    )


@control
async def ability_refined(
    ctx: Context,
    character_id: Id,
    mark: Count,
    *,
    modifier: Signed = 0,
    damage: Signed = 0,
    amount: Score = 0,
    adds_vp: bool = False,
    condition: OptionalName = "",
    skills: Remark = "",
    rounds: Score = 0,
    against: Remark = "",
) -> None:
    character, _ = await ctx.read(abilities.marked, character_id, mark)
    scope = read_scope(skills, character.sheet.traits)

    def refined(ability: SavedRoll) -> SavedRoll:
        if not (was := ability.effect):
            parts = (
                ability.text,
                modifier and f"{modifier:+}",
                damage and f"{damage:+} dmg",
            )
            return replace(ability, text=" ".join(each for each in parts if each))
        effect = Effect(was.kind, -amount if was.hinders else amount, adds_vp, condition, *scope, rounds)
        return replace(ability, against=against, effect=effect)

    await ctx.reply.update(
        cards.saved(await ctx.change(abilities.refine, character_id, mark, refined), is_new=False)
    )
