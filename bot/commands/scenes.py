"""/prep run, and the buttons of a scene."""

from typing import Annotated, Literal

from pydantic import StringConstraints

from bot.actions import adventures, peril, prep, scenes
from bot.actions.fights import ending
from bot.cards import contents, notices
from bot.cards import peril as peril_cards
from bot.cards import prep as prep_cards
from bot.cards import scenes as cards
from bot.cards import sending as sending_cards
from bot.cards.card import Card, control_id
from bot.cards.fights import spoils
from bot.commands import loot, sending
from bot.commands.answers import asking
from bot.commands.inputs import LongText, Reference, Remark, Story
from bot.commands.prep import scene_titles
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core.cues import as_a_list
from core.gate import NOTHING
from core.limits import Count, Id, OptionalTitle
from core.phrases import tr
from core.records import sendings
from core.records.contents import Contents
from core.records.copies import Wording
from core.records.party import Party
from core.records.prep import Clue
from core.refusal import Refusal
from core.text import one_line

Way = Annotated[str, StringConstraints(pattern="^[0-9]{1,15} [0-9]$")]


@slash("prep run", "Run the current scene, or the one named")
async def run(
    ctx: Context,
    scene: Annotated[Reference | None, Option("The current one if left out", scene_titles)] = None,
) -> None:
    if scene:
        await sending.show_scene(ctx, await ctx.change(scenes.enter, scene), anew=True)
    else:
        await scene_open(ctx)


@control
async def scene_open(ctx: Context) -> None:
    await adventure_run(ctx, 0)


@control
async def adventure_run(ctx: Context, note_id: Id) -> None:
    """The party comes to a note's adventure. With an id of 0, it stays where it is."""
    opening = await ctx.read(scenes.to_run, note_id)
    if isinstance(opening, Contents):
        await ctx.reply.private(contents.contents(opening, 1, None))
    elif note_id:
        await scene_begin(ctx, opening.id)
    else:
        await sending.show_scene(ctx, opening.id, anew=True)


@control
async def scene_begin(ctx: Context, scene_id: Id) -> None:
    await run(ctx, f"id:{scene_id}")


@control
async def scene_show(ctx: Context, scene_id: Id) -> None:
    """Show a scene or, with an id of 0, the current one."""
    await sending.show_scene(ctx, scene_id)


@control
async def scene_view(ctx: Context, view: Literal["more", "whole", "less"], scene_id: Id) -> None:
    await sending.show_scene(ctx, scene_id, whole=view != "less")


@control
async def scene_whole(ctx: Context, scene_id: Id) -> None:
    await ctx.reply.private(prep_cards.note(await ctx.read(prep.show, f"id:{scene_id}")))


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
    nowhere = tr("That way names no scene of yours, so this one is over. Where do they go?")
    listed = await ctx.read(adventures.contents, scene_id)
    await ctx.reply.update(contents.contents(listed, 0, sending.back_to(ctx, scene_id), scene_id, nowhere))


@control
async def scene_cue(ctx: Context, scene_id: Id, key: Count = 0, *, choice: Count | None = None) -> None:
    scene, cue, is_out = await ctx.read(scenes.cue_of, scene_id, key if choice is None else choice)
    if cue.kind == "loot":
        await scene_loot(ctx, scene_id, cue.key, "")
        return
    screening = await ctx.read(lambda _: sendings.screening(scene, cue))
    fight_id = await ctx.read(scenes.other_fight, cue)
    texts = (
        scene.title_for_players if cue.kind == "aloud" else "",
        cue.text,
        cue.stakes,
        *(each.alt for each in cue.pictures),
    )
    form = sending_cards.form(screening, control_id("scene_checked", scene_id, cue.key), cue.kind)
    send_id = control_id("scene_cue", scene_id, cue.key)
    # Foes who are to check get their form once the GM has said which fight they are for.
    is_settled = is_out or (fight_id and screening.is_to_check)
    if not (
        is_settled or await sending.is_cleared(ctx, texts, send_id, form, to_check=screening.is_to_check)
    ):
        return
    if fight_id:
        await ctx.reply.update(
            cards.second_fight(scene_id, cue.key, fight_id, sending.back_to(ctx, scene_id))
        )
    else:
        await _send(ctx, scene_id, cue.key)
        if cue.kind == "shop" and not is_out:
            await loot.tell_what_is_not_sold(ctx, screening.text.text)


@control
async def scene_fight(ctx: Context, scene_id: Id, key: Count, fight_id: Id, ends_it: bool) -> None:
    """The answer to whether a scene's foes join the fight that is running."""
    scene, cue, _ = await ctx.read(scenes.cue_of, scene_id, key)
    if (screening := sendings.screening(scene, cue)).is_to_check:
        form_id = control_id("scene_checked", scene_id, key, fight_id, ends_it)
        await ctx.reply.ask(sending_cards.form(screening, form_id, cue.kind))
    else:
        await _send(ctx, scene_id, key, None, fight_id, ends_it=ends_it)


@control
async def scene_checked(
    ctx: Context,
    scene_id: Id,
    key: Count,
    fight_id: Id = 0,
    ends_it: bool = False,
    *,
    title: OptionalTitle = "",
    text: LongText = "",
    stakes: Remark = "",
) -> None:
    _, cue, _ = await ctx.read(scenes.cue_of, scene_id, key)
    if not text and cue.kind != "peril":
        raise Refusal(tr("That leaves nothing to send."))
    words = sending.trimmed(title, one_line(text) if cue.kind == "peril" else text, stakes)
    await _send(ctx, scene_id, key, words, fight_id, ends_it=ends_it)
    if cue.kind == "shop":
        await loot.tell_what_is_not_sold(ctx, text)


@control
async def scene_loot(
    ctx: Context, scene_id: Id, key: Count, answer: Literal["", "all", "edit", "none"]
) -> None:
    """Offer a scene's loot, asking first if it is in doubt. The scene's own button has no `answer`."""
    cue, offering = await ctx.read(scenes.offering, scene_id, key)
    was_shown = ctx.was_shown(as_a_list(offering.goods) if answer else cue.text)
    if answer == "none":
        await ctx.change(scenes.send, scene_id, key, sending.trimmed("", ""))
        await scene_show(ctx, scene_id)
    elif answer == "edit" or (offering.is_to_check and not offering.gone and ctx.may_open_a_form):
        await ctx.reply.ask(sending_cards.loot_form(offering, scene_id, key))
    elif offering.is_to_check or (
        offering.goods and (not was_shown or (offering.needs_a_look and not answer))
    ):
        await ctx.reply.private(sending_cards.loot(offering, scene_id, key))
    else:
        await _send(ctx, scene_id, key)


@control
async def scene_loot_listed(ctx: Context, scene_id: Id, key: Count, *, items: Story) -> None:
    await _send(ctx, scene_id, key, sending.trimmed("", items))


async def _send(
    ctx: Context,
    scene_id: int,
    key: int,
    instead: Wording | None = None,
    fight_id: int = 0,
    *,
    ends_it: bool = False,
) -> None:
    """`fight_id` is a running fight that the cue's foes join, unless the GM ends it first."""
    if ends_it:
        ended = await ctx.change(ending.end, fight_id)
        await scene_show(ctx, scene_id)
        await ctx.show.apart(spoils.card(await ctx.read(ending.spoils, fight_id)), ended)

    async def attempt(ctx: Context, answer: str | None) -> None:
        words = sending.trimmed("", answer) if answer else instead
        shown = await ctx.change(scenes.send, scene_id, key, words, fight_id)
        await scene_show(ctx, scene_id)
        if isinstance(shown, Party):
            await ctx.reply.post(peril_cards.announcement(shown, None))
        elif not await ctx.show.move_down(shown):
            await ctx.reply.private(
                notices.held_back(Card([], "mixed"), notices.show_the_table(shown.subject))
            )

    _, cue, _ = await ctx.read(scenes.cue_of, scene_id, key)
    await (asking(ctx, attempt) if cue.kind == "foes" else attempt(ctx, None))


@control
async def scene_peril(ctx: Context, scene_id: Id, declared: bool) -> None:
    await ctx.read(prep.show, f"id:{scene_id}")
    announced = await ctx.change(peril.set_peril, "on" if declared else "off", NOTHING, None)
    await scene_show(ctx, scene_id)
    await ctx.reply.public(peril_cards.announcement(*announced))


@control
async def scene_note(ctx: Context, scene_id: Id, note_id: Id = 0, *, choice: Id = 0) -> None:
    shown = await ctx.read(prep.show, f"id:{choice or note_id}")
    if isinstance(shown.note, Clue):
        await ctx.reply.update(
            cards.clue(await ctx.read(scenes.show, scene_id), shown.note, sending.back_to(ctx, scene_id))
        )
    else:
        await ctx.reply.private(prep_cards.note(shown))


@control
async def scene_reveal(
    ctx: Context, scene_id: Id, note_id: Id, to: Literal["all", "earners", "one"], *, choice: Id = 0
) -> None:
    await sending.note_send(ctx, note_id, scene_id, choice if to == "one" else to)
