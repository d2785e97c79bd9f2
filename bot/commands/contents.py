"""Pointing at any part of an adventure, and what a GM does with one as a whole."""

from typing import Annotated

from pydantic import StringConstraints

from bot.actions import adventures, prep, scenes
from bot.cards import contents as cards
from bot.cards import prep as prep_cards
from bot.cards import sending as sending_cards
from bot.cards.card import Button, control_id
from bot.commands import sending
from bot.commands.inputs import LongText, Story, Title
from bot.interaction.context import Context
from bot.interaction.registry import control
from core import gate, limits
from core.limits import Count, Id, OptionalTitle
from core.phrases import tr
from core.records import sendings
from core.refusal import Refusal
from core.text import one_line

Heading = Annotated[str, StringConstraints(pattern="^[0-9]{1,15} [0-9]{1,2}$")]


@control
async def scene_list(ctx: Context, scene_id: Id, page: Count = 0, note_id: Id = 0, *, choice: Id = 0) -> None:
    """The contents of a note's adventure, or else of the scene's that the GM came from."""
    listed = await ctx.read(adventures.contents, choice or note_id or scene_id)
    back = sending.back_to(ctx, scene_id) if scene_id else None
    await ctx.reply.update(cards.contents(listed, page, back, scene_id))


@control
async def contents_open(ctx: Context, *, choice: Heading) -> None:
    shown = await ctx.read(prep.show, f"id:{choice.split()[0]}")
    if shown.note.kind == "scene":
        await sending.show_scene(ctx, await ctx.change(scenes.enter, f"id:{shown.note.id}"))
    else:
        await ctx.reply.private(prep_cards.note(shown))


@control
async def parts_page(ctx: Context, note_id: Id, page: Count) -> None:
    note, paragraphs = await ctx.read(adventures.parts, note_id)
    is_a_scene = note.kind == "scene"
    back = (
        sending.back_to(ctx, note_id)
        if is_a_scene
        else Button(tr("Contents"), control_id("scene_list", 0, 1, note_id))
    )
    await ctx.reply.update(cards.parts(note, paragraphs, page, back))


@control
async def part_open(ctx: Context, note_id: Id, key: Count) -> None:
    note, paragraphs = await ctx.read(adventures.parts, note_id)
    if not (part := next((each for each in paragraphs if each.key == key), None)):
        raise Refusal(tr("That text has changed since the card was drawn. Press Read a part… again."))
    form_id = (
        control_id("scene_checked", note_id, part.cue.key) if part.cue else control_id("part_read", note_id)
    )
    await ctx.reply.ask(sending_cards.form(sendings.of_a_part(note, part.text), form_id, "aloud"))


@control
async def part_read(ctx: Context, note_id: Id, *, title: OptionalTitle = "", text: Story) -> None:
    passage, scene_id = await ctx.change(scenes.read_part, note_id, sending.trimmed(title, text))
    if scene_id:
        await sending.show_scene(ctx, scene_id)
    await ctx.show.post(passage.subject, ctx.show.card(passage))


@control
async def adventure_remove(ctx: Context, note_id: Id, only_dropped: bool) -> None:
    card = cards.tidied(await ctx.change(adventures.remove, note_id, only_dropped))
    await (ctx.reply.private(card) if only_dropped else ctx.reply.update(card))


@control
async def dropped_keep(ctx: Context, note_id: Id) -> None:
    await ctx.reply.private(cards.tidied(await ctx.change(adventures.keep_dropped, note_id)))


@control
async def characters_offer(ctx: Context, note_id: Id) -> None:
    """Offer an adventure's ready-made characters. Each that is to check gets a button of its own."""
    offered, to_check = await ctx.change(adventures.offer_all, note_id)
    if len(to_check) == 1 and not offered:
        await character_offer(ctx, to_check[0].id)
    else:
        await ctx.reply.private(cards.offered(offered, to_check))


@control
async def character_offer(ctx: Context, note_id: Id) -> None:
    note = await ctx.read(adventures.character, note_id)
    if note.screening.is_to_check:
        await ctx.reply.ask(sending_cards.character_form(note))
    else:
        await ctx.change(adventures.offer, note_id)
        await ctx.reply.update(prep_cards.note(await ctx.read(prep.show, f"id:{note_id}"), tr("Offered")))


@control
async def character_checked(
    ctx: Context,
    note_id: Id,
    *,
    title: Title,
    text: LongText = "",
    sheet: LongText = "",
    background: LongText = "",
) -> None:
    limits.at_most(len(text), limits.REMARK_LENGTH, "The limit is {most:,} characters a concept.")
    offered = await ctx.change(
        adventures.offer,
        note_id,
        sending.trimmed(title, one_line(text)),
        (gate.chosen(sheet), gate.chosen(background)),
    )
    await ctx.reply.private(cards.offered([offered], []))


@control
async def character_withdraw(ctx: Context, note_id: Id) -> None:
    await ctx.change(adventures.withdraw, note_id)
    await ctx.reply.update(prep_cards.note(await ctx.read(prep.show, f"id:{note_id}"), tr("Withdrawn")))
