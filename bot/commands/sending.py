"""Sending prep to players. Nothing goes out at one press unless it is plain prose that its GM was shown."""

from typing import Literal

from bot.actions import entries, prep, scenes
from bot.cards import journal, scene_briefs
from bot.cards import prep as prep_cards
from bot.cards import scenes as scene_cards
from bot.cards import sending as cards
from bot.cards.card import Button, Form, control_id
from bot.commands.inputs import LongText, Title
from bot.interaction.context import Context
from bot.interaction.registry import control
from core import gate
from core.limits import Id
from core.phrases import tr
from core.records.copies import Wording
from core.records.log import Entry
from core.records.prep import Revealable
from core.text import one_line

Receivers = Literal["all", "earners", "awaited"] | Id
"""Everyone, those whose check or study has earned it, or one character."""


async def is_cleared(
    ctx: Context, texts: tuple[str, ...], send_id: str, form: Form | None, *, to_check: bool
) -> bool:
    """Whether some texts may go out at this press. If not, the GM is shown them, on a card or in `form`."""
    if not to_check and ctx.was_shown(*texts):
        return True
    opens_a_form = to_check or not cards.can_be_shown(*texts)
    if form and opens_a_form and ctx.may_open_a_form:
        await ctx.reply.ask(form)
    else:
        await ctx.reply.private(cards.preview(texts, send_id, opens_a_form=opens_a_form))
    return False


def form_for(note: Revealable, scene_id: int, to: Receivers) -> Form:
    return cards.form(note.screening, control_id("note_checked", note.id, scene_id, to), "note")


async def cleared_note(ctx: Context, note_id: int, scene_id: int, to: Receivers) -> Revealable | None:
    note = await ctx.read(prep.revealable, note_id)
    send_id, form = control_id("note_send", note_id, scene_id, to), form_for(note, scene_id, to)
    texts = (note.title, note.text, *(each.alt for each in note.pictures))
    is_clear = await is_cleared(ctx, texts, send_id, form, to_check=note.screening.is_to_check)
    return note if is_clear else None


@control
async def note_send(ctx: Context, note_id: Id, scene_id: Id, to: Receivers) -> None:
    if note := await cleared_note(ctx, note_id, scene_id, to):
        await send(ctx, note, scene_id, to, note.screening.passed)


@control
async def note_checked(
    ctx: Context, note_id: Id, scene_id: Id, to: Receivers, *, title: Title, text: LongText = ""
) -> None:
    await send(ctx, await ctx.read(prep.revealable, note_id), scene_id, to, trimmed(title, text))


async def send(ctx: Context, note: Revealable, scene_id: int, to: Receivers, words: Wording) -> None:
    """Put a note in journals, and redraw the scene. `scene_id` is 0 if it was sent from elsewhere."""
    given = await ctx.change(
        scenes.reveal, scene_id, note.id, await _characters(ctx, note, scene_id, to), words
    )
    if scene_id:
        await show_scene(ctx, scene_id)
    else:
        await ctx.reply.private(prep_cards.revealed_to(note, given))
    if to == "all":
        await post(ctx, given[0])
    elif to == "earners":
        await ctx.reply.post(scene_cards.learnt(given))


async def _characters(ctx: Context, note: Revealable, scene_id: int, to: Receivers) -> list[int] | None:
    if to == "earners":
        return await ctx.read(scenes.earners_of, scene_id, note.id)
    if to == "awaited":
        return [holder for holder, copy in note.held.items() if copy.is_awaited]
    return None if to == "all" else [to]


async def post(ctx: Context, revealing: Entry) -> None:
    report = await ctx.read(entries.report, revealing)
    if report.revealed:
        await ctx.show.post(report.subject, journal.entry(report.revealed))


def trimmed(title: str, text: str, stakes: str = "") -> Wording:
    """Words that a GM has sent from a form."""
    return Wording(gate.chosen(one_line(title)), gate.chosen(text), gate.chosen(stakes))


async def show_scene(ctx: Context, scene_id: int, *, whole: bool | None = None, anew: bool = False) -> None:
    """Show a scene in brief, unless it is asked for whole or the pressed card came from a whole one."""
    whole = is_on_a_whole_scene(ctx) if whole is None else whole
    draw = scene_cards.card if whole else scene_briefs.card
    await ctx.show_live(lambda turn: draw(scenes.show(turn, scene_id)), anew=anew)


def back_to(ctx: Context, scene_id: int) -> Button:
    """The button that leads back to a scene, brief or whole as its GM had it."""
    return Button(
        tr("Back"),
        control_id(scene_cards.STAYS_WHOLE if is_on_a_whole_scene(ctx) else "scene_show", scene_id),
    )


def is_on_a_whole_scene(ctx: Context) -> bool:
    return any(each.startswith(scene_cards.STAYS_WHOLE) for each in ctx.pressed_controls)
