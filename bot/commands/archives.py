"""The table's data: taking it away, bringing it back, and removing it."""

from functools import partial
from typing import Annotated

import discord

from bot import jobs
from bot.actions import archives
from bot.actions.turn import Turn
from bot.cards import archives as cards
from bot.cards import notices
from bot.cards.panel.gm import INVITE
from bot.commands.answers import cancel
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from bot.store import unseated
from bot.workers import LONG
from core.limits import Id
from core.phrases import tr
from core.refusal import Refusal


@slash("gm export", "Take the whole party away as files")
async def export(ctx: Context) -> None:
    await ctx.read(Turn.require_gm)
    await _hand_over(ctx, tr("The party's data"), is_the_last=False)


@slash("gm import", "Bring an exported party into this channel")
async def import_party(
    ctx: Context, file: Annotated[discord.Attachment, Option("party.json from /gm export, zipped or not")]
) -> None:
    present = await ctx.read(archives.prepare_import, file.size)
    with ctx.heavy():
        await ctx.reply.defer()
        data = await ctx.download(file)
        staged, rows = await ctx.services.workers.run(partial(archives.unpack, ctx.caller.person, data), LONG)
        party_id = await unseated.stage(
            ctx.services.database, staged.party, rows, ctx.caller.channel_id, ctx.caller.person.id
        )
    if present:
        await ctx.reply.private(cards.confirm_import(party_id, staged, *present))
    else:
        await _seat(ctx, party_id)
    await unseated.purge(ctx.services.database)


async def _seat(ctx: Context, party_id: int) -> None:
    try:
        arrived = cards.imported(await ctx.change(archives.seat, party_id, None))
    except Refusal:
        await ctx.services.database.write(partial(unseated.release, party_id=party_id))
        await unseated.purge(ctx.services.database)
        raise
    # The file holds the GM's secrets, and anyone could open it from the options of a public reply.
    await ctx.show.announce(arrived, arrived, INVITE)


@control
async def confirm_import(ctx: Context, party_id: Id, present_id: Id = 0) -> None:
    present_id = await ctx.read(archives.to_be_replaced, party_id, present_id)
    exported_at = await _hand_over(ctx, tr("The party that was here"))
    arrived = await ctx.change(archives.replace_with, party_id, present_id, exported_at)
    await ctx.reply.update(notices.said(tr("Replaced.")))
    await ctx.reply.tell_all(arrived.channel_ids, cards.imported(arrived))
    await unseated.purge(ctx.services.database)


@control
async def cancel_import(ctx: Context, party_id: Id) -> None:
    await ctx.change(archives.stop_waiting, party_id)
    await cancel(ctx)
    await unseated.purge(ctx.services.database)


@slash("gm delete", "Delete the party and everything in it")
async def delete(
    ctx: Context, export: Annotated[bool, Option("Hand over a last export first; true if left out")] = True
) -> None:
    await ctx.reply.private(cards.confirm_delete(*await ctx.read(archives.prepare_deletion), export))


@control
async def confirm_delete(ctx: Context, party_id: Id, with_export: bool) -> None:
    await ctx.read(archives.require_same_party, party_id)
    exported_at = await _hand_over(ctx, tr("The party's last export")) if with_export else None
    party, channel_ids = await ctx.change(archives.delete, party_id, exported_at)
    await ctx.reply.update(notices.said(tr("Deleted.")))
    await ctx.reply.tell_all(channel_ids, cards.deleted(party, ctx.caller.person.name))
    await unseated.purge(ctx.services.database)


async def _hand_over(ctx: Context, heading: str, *, is_the_last: bool = True) -> int:
    """Give the GM an export. Returns the last revision that it is sure to hold, so no later one is lost."""
    exported_at = await ctx.read(archives.revision)
    with ctx.heavy():
        await ctx.reply.defer()
        made = await ctx.read_in_worker(LONG, jobs.export_files, ctx.interaction.filesize_limit)
    if is_the_last and not made.can_be_imported:
        raise Refusal(
            f"{cards.PAST_IMPORTING} " + tr("Nothing was removed."),
            "/gm export",
            "/gm delete export:False",
        )
    if not await ctx.reply.private(cards.export(made, heading)) or "file" in ctx.reply.courier.left_out:
        raise Refusal(tr("Discord did not take the export, and nothing was changed. Try again in a moment."))
    return exported_at
