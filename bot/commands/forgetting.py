"""/party forget-me."""

from bot.actions import forgetting
from bot.cards import archives as cards
from bot.cards import notices
from bot.interaction.context import Context
from bot.interaction.registry import control, slash
from bot.store import unseated
from core.limits import Id
from core.phrases import tr


@slash("party forget-me", "Remove what this party stores about you")
async def forget_me(ctx: Context) -> None:
    await ctx.reply.private(cards.confirm_forget(*await ctx.read(forgetting.preview)))


@control
async def confirm_forget(ctx: Context, party_id: Id) -> None:
    # Their cards are redrawn too, so every message's id has to be known.
    await ctx.services.upkeep.save(ctx.services.database)
    while await ctx.change(forgetting.forget_some, party_id):
        pass
    await unseated.purge(ctx.services.database)
    await ctx.reply.update(notices.said(tr("This party no longer stores anything about you.")))
