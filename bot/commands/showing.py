"""Ways of showing a result that several subjects share."""

from bot.cards import calls, log, prep
from bot.interaction.context import Context
from core.log import Entry
from core.reports import CallReport, NoteReport


async def announce(ctx: Context, entry: Entry) -> None:
    """Tell of a change to those who can see it in the log."""
    await ctx.reply.show(log.announcement(entry), secret=entry.audience == "gm")


async def refresh_call(ctx: Context, report: CallReport | None) -> bool:
    """Bring a check's card up to date from another message. Await it straight after the change."""
    if not report or not report.call.message_id:
        return False
    return await ctx.reply.refresh(
        int(report.call.channel_id), int(report.call.message_id), calls.card(report)
    )


async def show_saved(ctx: Context, report: NoteReport) -> None:
    await ctx.reply.private(prep.note(report, "Saved"))
    if report.replaced:
        await ctx.reply.private(prep.removed(NoteReport(report.replaced, report.prep), "That replaced"))
