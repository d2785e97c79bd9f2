"""/table: one panel to play from. Its controls do what the commands do, by calling them."""

from collections.abc import Awaitable, Callable
from typing import Literal

from bot.actions import panel as panels
from bot.actions import plans, who
from bot.cards import blows
from bot.cards.panel import home
from bot.commands import bags, history, journal, party, party_journal, rolls, sheets
from bot.commands.inputs import Name, OptionalName, RollText, SheetText, Title, game
from bot.interaction.context import Context
from bot.interaction.registry import control, slash
from core.limits import Id
from core.rules import System


@slash("table", "Your panel: what waits for you, your rolls, and all the rest")
async def table(ctx: Context) -> None:
    await ctx.reply.private(home.card(await ctx.read(panels.home)))


@control
async def panel_open(ctx: Context) -> None:
    await table(ctx)


@control
async def panel(ctx: Context) -> None:
    await ctx.reply.update(home.card(await ctx.read(panels.home)))


@control
async def panel_start(ctx: Context) -> None:
    await ctx.reply.ask(home.start_form())


@control
async def panel_started(ctx: Context, *, name: Title, system: System, language: OptionalName = "") -> None:
    await party.found_a_party(ctx, name, system, language)
    await table(ctx)


@control
async def panel_pasted(ctx: Context, npc: bool, *, name: Name, traits: SheetText) -> None:
    await sheets.first_sheet(ctx, "npc" if npc else ctx.caller.person.id, name, traits=traits)
    await table(ctx)


@control
async def panel_go(
    ctx: Context,
    place: Literal["sheet", "edit", "bag", "journal", "news", "log", "story", "paste", "intervene"],
) -> None:
    if place == "paste":
        await ctx.reply.ask(home.sheet_form(await game(ctx), npc=False))
    elif place == "story":
        await party_journal.catch_up(ctx)
    elif place == "intervene":
        await ctx.read(plans.require_point)
        await ctx.reply.ask(blows.plan_form())
    else:
        commands: dict[str, Callable[[Context], Awaitable[None]]] = {
            "sheet": sheets.show,
            "edit": sheets.set_sheet,
            "bag": bags.show,
            "journal": journal.journal,
            "news": journal.journal,
            "log": history.show_log,
        }
        await commands[place](ctx)


@control
async def panel_roll(ctx: Context, character_id: Id, dice: RollText) -> None:
    await rolls.roll(ctx, dice, f"id:{character_id}")


@control
async def panel_skill(ctx: Context, character_id: Id, row: str, *, choice: Name) -> None:
    await ctx.read(who.controlled_by_id, character_id)
    await panel(ctx)
    await panel_roll(ctx, character_id, choice)
