"""/prep run, and the buttons of a scene."""

from typing import Annotated, Literal

from pydantic import StringConstraints

from bot.actions import peril, prep, scenes
from bot.cards import journal
from bot.cards import peril as peril_cards
from bot.cards import prep as prep_cards
from bot.cards import scenes as cards
from bot.cards.card import Card
from bot.commands.inputs import Reference
from bot.commands.prep import scene_titles
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core.limits import Count, Id
from core.records.party import Party
from core.records.prep import Clue
from core.records.subjects import Subject

Way = Annotated[str, StringConstraints(pattern="^[0-9]{1,15} [0-9]$")]


@slash("prep run", "Run the current scene, or the one named")
async def run(
    ctx: Context,
    scene: Annotated[Reference | None, Option("The current one if left out", scene_titles)] = None,
) -> None:
    await ctx.reply.private(await _card(ctx, await ctx.change(scenes.enter, scene) if scene else None))


async def _card(ctx: Context, scene_id: int | None) -> Card:
    return await ctx.read(lambda turn: cards.card(scenes.show(turn, scene_id)))


@control
async def scene_open(ctx: Context) -> None:
    await run(ctx)


@control
async def scene_show(ctx: Context, scene_id: Id) -> None:
    await ctx.reply.update(await _card(ctx, scene_id))


@control
async def scene_whole(ctx: Context, scene_id: Id) -> None:
    await ctx.reply.private(prep_cards.note(await ctx.read(prep.show, f"id:{scene_id}")))


@control
async def scene_list(ctx: Context, scene_id: Id) -> None:
    await ctx.reply.update(cards.chooser(await ctx.read(scenes.show, scene_id)))


@control
async def scene_enter(ctx: Context, scene_id: Id, row: str = "", *, choice: Id = 0) -> None:
    await scene_show(
        ctx, await ctx.change(scenes.enter, f"id:{choice or scene_id}", scene_id if choice else 0)
    )


@control
async def scene_way(ctx: Context, scene_id: Id, way: Way = "0 0", *, choice: Way | None = None) -> None:
    next_id = int((choice or way).split()[0])
    await ctx.change(scenes.go_on, scene_id, next_id)
    if next_id:
        await scene_show(ctx, next_id)
        return
    nowhere = "That way names no scene of yours, so this one is over. Where do they go?"
    await ctx.reply.update(cards.chooser(await ctx.read(scenes.show, scene_id), nowhere))


@control
async def scene_cue(ctx: Context, scene_id: Id, key: Count = 0, *, choice: Count | None = None) -> None:
    shown = await ctx.change(scenes.send, scene_id, key if choice is None else choice)
    await scene_show(ctx, scene_id)
    if isinstance(shown, Party):
        await ctx.reply.post(peril_cards.announcement(shown, None))
    else:
        await ctx.show.move_down(shown)


@control
async def scene_peril(ctx: Context, scene_id: Id, declared: bool) -> None:
    await ctx.read(prep.show, f"id:{scene_id}")
    announced = await ctx.change(peril.set_peril, "on" if declared else "off", "", None)
    await scene_show(ctx, scene_id)
    await ctx.reply.public(peril_cards.announcement(*announced))


@control
async def scene_note(ctx: Context, scene_id: Id, note_id: Id = 0, *, choice: Id = 0) -> None:
    shown = await ctx.read(prep.show, f"id:{choice or note_id}")
    if isinstance(shown.note, Clue):
        await ctx.reply.update(cards.clue(await ctx.read(scenes.show, scene_id), shown.note))
    else:
        await ctx.reply.private(prep_cards.note(shown))


@control
async def scene_reveal(
    ctx: Context, scene_id: Id, note_id: Id, to: Literal["all", "earners", "one"], *, choice: Id = 0
) -> None:
    chosen = await ctx.read(scenes.earners_of, scene_id, note_id) if to == "earners" else [choice]
    note, entries = await ctx.change(scenes.reveal, scene_id, note_id, None if to == "all" else chosen)
    await scene_show(ctx, scene_id)
    if to == "all":
        await ctx.show.post(Subject("entry", entries[0].id), journal.entry(note))
    elif to == "earners":
        await ctx.reply.post(cards.learnt(entries))
