"""Split… and Rejoin."""

from bot.actions import groups, references
from bot.cards import groups as cards
from bot.cards.card import Card
from bot.cards.sentences import sentence
from bot.commands import company
from bot.commands.inputs import Ticked, numbers_in
from bot.interaction.context import Context
from bot.interaction.registry import control
from core.limits import Id
from core.records.log import Entry


@control
async def party_split(ctx: Context, *, choice: Ticked | None = None) -> None:
    """Make the ticked characters a group here. Without a `choice`, ask who they are."""
    if not choice:
        await ctx.reply.update(cards.splitting(await ctx.read(groups.splitting)))
        return
    entry = await ctx.change(groups.split, numbers_in(choice))
    await company.party_page(ctx, 1)
    await tell(ctx, entry)


@control
async def party_rejoin(ctx: Context, group_id: Id, is_sure: bool) -> None:
    if not is_sure and await ctx.read(groups.has_a_secret_fight, group_id):
        await ctx.reply.update(cards.confirm_rejoining(group_id))
        return
    entry = await ctx.change(groups.rejoin, group_id)
    await company.party_page(ctx, 1)
    await tell(ctx, entry)


async def tell(ctx: Context, entry: Entry) -> None:
    await ctx.show.entry(entry, Card([sentence(entry, around=await ctx.read(references.around, [entry]))]))
