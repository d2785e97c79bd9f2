"""/prep run, and the buttons of a scene."""

from typing import Annotated, Literal

from pydantic import StringConstraints

from bot.actions import peril, prep, scenes
from bot.actions.fights import ending
from bot.cards import peril as peril_cards
from bot.cards import prep as prep_cards
from bot.cards import scenes as cards
from bot.cards import sending as sending_cards
from bot.cards.card import Button, control_id
from bot.cards.fights import spoils
from bot.commands import sending
from bot.commands.answers import asking
from bot.commands.inputs import Reference, Story
from bot.commands.prep import scene_titles
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core.cues import as_a_list
from core.limits import Count, Id, OptionalTitle
from core.records.copies import Wording
from core.records.party import Party
from core.records.prep import Clue
from core.text import one_line

Way = Annotated[str, StringConstraints(pattern="^[0-9]{1,15} [0-9]$")]


@slash("prep run", "Run the current scene, or the one named")
async def run(
    ctx: Context,
    scene: Annotated[Reference | None, Option("The current one if left out", scene_titles)] = None,
) -> None:
    await ctx.reply.private(
        await sending.scene_card(ctx, await ctx.change(scenes.enter, scene) if scene else None)
    )


@control
async def scene_open(ctx: Context) -> None:
    await run(ctx)


@control
async def scene_begin(ctx: Context, scene_id: Id) -> None:
    await run(ctx, f"id:{scene_id}")


@control
async def scene_show(ctx: Context, scene_id: Id) -> None:
    await ctx.reply.update(await sending.scene_card(ctx, scene_id))


@control
async def scene_view(ctx: Context, view: Literal["more", "whole", "less"], scene_id: Id) -> None:
    await ctx.reply.update(await sending.scene_card(ctx, scene_id, whole=view != "less"))


def _back(ctx: Context, scene_id: int) -> Button:
    """To the scene, as the GM had it."""
    if sending.is_on_a_whole_scene(ctx):
        return Button("Back", control_id(cards.STAYS_WHOLE, scene_id))
    return Button("Back", control_id("scene_show", scene_id))


@control
async def scene_whole(ctx: Context, scene_id: Id) -> None:
    await ctx.reply.private(prep_cards.note(await ctx.read(prep.show, f"id:{scene_id}")))


@control
async def scene_list(ctx: Context, scene_id: Id) -> None:
    await ctx.reply.update(cards.chooser(await ctx.read(scenes.show, scene_id), _back(ctx, scene_id)))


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
    await ctx.reply.update(
        cards.chooser(await ctx.read(scenes.show, scene_id), _back(ctx, scene_id), nowhere)
    )


@control
async def scene_cue(ctx: Context, scene_id: Id, key: Count = 0, *, choice: Count | None = None) -> None:
    scene, cue, has_been_heard = await ctx.read(scenes.cue_of, scene_id, key if choice is None else choice)
    if cue.kind == "loot":
        await scene_loot(ctx, scene_id, cue.key, "")
        return
    texts: tuple[str, ...] = (cue.text, cue.stakes)
    form = None
    if cue.kind == "aloud":
        form_id = control_id("scene_checked", scene_id, cue.key)
        texts, form = (
            (scene.title_for_players, cue.text, *(each.alt for each in cue.pictures)),
            sending_cards.form(scene.wording(cue), form_id, needs_a_title=False),
        )
    send_id = control_id("scene_cue", scene_id, cue.key)
    if not (
        has_been_heard or await sending.is_cleared(ctx, texts, send_id, form, to_check=scene.is_to_check(cue))
    ):
        return
    if fight_id := await ctx.read(scenes.other_fight, cue):
        await ctx.reply.update(cards.second_fight(scene_id, cue.key, fight_id, _back(ctx, scene_id)))
    elif cue.kind == "foes":
        await _send_foes(ctx, scene_id, cue.key, 0)
    else:
        await _send(ctx, scene_id, cue.key)


@control
async def scene_fight(ctx: Context, scene_id: Id, key: Count, fight_id: Id, ends_it: bool) -> None:
    """The answer to whether a scene's foes join the fight that is running."""
    await ctx.read(scenes.cue_of, scene_id, key)
    if ends_it:
        ended = await ctx.change(ending.end, fight_id)
        await scene_show(ctx, scene_id)
        await ctx.show.apart(spoils.card(await ctx.read(ending.spoils, fight_id)), ended)
    await _send_foes(ctx, scene_id, key, fight_id)


async def _send_foes(ctx: Context, scene_id: int, key: int, joining: int) -> None:
    async def attempt(ctx: Context, foes: str | None) -> None:
        await _send(ctx, scene_id, key, Wording("", foes) if foes else None, joining)

    await asking(ctx, attempt)


@control
async def scene_checked(
    ctx: Context, scene_id: Id, key: Count, *, title: OptionalTitle = "", text: Story
) -> None:
    await _send(ctx, scene_id, key, Wording(one_line(title), text))


@control
async def scene_loot(
    ctx: Context, scene_id: Id, key: Count, answer: Literal["", "all", "edit", "none"]
) -> None:
    """With no `answer`, this is the scene's own button, and the GM has not been asked yet."""
    cue, offering = await ctx.read(scenes.offering, scene_id, key)
    was_shown = ctx.was_shown(as_a_list(offering.goods) if answer else cue.text)
    if answer == "edit":
        await ctx.reply.ask(sending_cards.loot_form(offering, scene_id, key))
    elif answer == "none":
        await ctx.change(scenes.send, scene_id, key, Wording("", ""))
        await scene_show(ctx, scene_id)
    elif offering.goods and (not was_shown or (offering.needs_a_look and not answer)):
        await ctx.reply.private(sending_cards.loot(offering, scene_id, key))
    else:
        await _send(ctx, scene_id, key)


@control
async def scene_loot_listed(ctx: Context, scene_id: Id, key: Count, *, items: Story) -> None:
    await _send(ctx, scene_id, key, Wording("", items))


async def _send(
    ctx: Context, scene_id: int, key: int, instead: Wording | None = None, joining: int = 0
) -> None:
    shown = await ctx.change(scenes.send, scene_id, key, instead, joining)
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
        await ctx.reply.update(
            cards.clue(await ctx.read(scenes.show, scene_id), shown.note, _back(ctx, scene_id))
        )
    else:
        await ctx.reply.private(prep_cards.note(shown))


@control
async def scene_reveal(
    ctx: Context, scene_id: Id, note_id: Id, to: Literal["all", "earners", "one"], *, choice: Id = 0
) -> None:
    await sending.note_send(ctx, note_id, scene_id, choice if to == "one" else to)
