"""The GM's notes. Every answer is private."""

from collections.abc import Sequence
from typing import Annotated

from bot.actions import adventures, prep
from bot.actions.prep import Edit
from bot.cards import contents
from bot.cards import prep as cards
from bot.cards.card import Card
from bot.commands import sending, sheets
from bot.commands.inputs import LongText, Reference, Remark, Search, Title, players_characters
from bot.interaction.context import Context
from bot.interaction.registry import Option, control, slash
from core.limits import Count, Id
from core.phrases import tr
from core.records.adventures import NoteReport
from core.records.prep import REVEALABLE, Pace, WrittenKind
from core.records.suggestions import Suggestion


async def _notes(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return await ctx.read(prep.suggest, typed)


async def _removable(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return [*(await ctx.read(adventures.suggest, typed))[-5:], *await _notes(ctx, typed)]


async def scene_titles(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return await ctx.read(prep.suggest, typed, ["scene"])


async def _revealable(ctx: Context, typed: str) -> Sequence[Suggestion]:
    return await ctx.read(prep.suggest, typed, REVEALABLE)


AnyNote = Annotated[Reference, Option("The note", _notes)]
Text = Annotated[LongText | None, Option("Its text; Edit… on the note opens a form for long text")]
InScene = Annotated[Reference | None, Option("The scene that it belongs to, or none", scene_titles)]
ScenePace = Annotated[Pace | None, Option("For a scene: action or incidental")]
Ways = Annotated[LongText | None, Option("For a scene: its ways forward, with ; between")]
Reason = Annotated[Remark | None, Option("For an NPC: why they do what they do")]


@slash("prep add", "Write a scene, clue, NPC, handout or note")
async def add(
    ctx: Context,
    kind: Annotated[WrittenKind, Option("What it is")],
    title: Annotated[Title, Option("What to call it")],
    text: Text = None,
    scene: InScene = None,
    pace: ScenePace = None,
    ways: Ways = None,
    reason: Reason = None,
) -> None:
    changes = Edit(text=text, scene=scene, pace=pace, ways=ways, reason=reason)
    await show_saved(ctx, await ctx.change(prep.add, kind, title, changes))


@slash("prep edit", "Change a note; with no other option, opens a form")
async def edit(
    ctx: Context,
    note: AnyNote,
    title: Annotated[Title | None, Option("A new title")] = None,
    text: Text = None,
    scene: InScene = None,
    pace: ScenePace = None,
    played: Annotated[bool | None, Option("For a scene: whether it has been played")] = None,
    ways: Ways = None,
    reason: Reason = None,
) -> None:
    changes = Edit(title=title, text=text, scene=scene, pace=pace, played=played, ways=ways, reason=reason)
    if changes == Edit():
        await ctx.reply.ask(cards.form((await ctx.read(prep.show, note)).note))
    else:
        await show_saved(ctx, await ctx.change(prep.edit, note, changes))


@control
async def edit_note(ctx: Context, note_id: Id) -> None:
    await edit(ctx, f"id:{note_id}")


@control
async def npc_sheet(ctx: Context, note_id: Id) -> None:
    await sheets.npc(ctx, (await ctx.read(prep.show, f"id:{note_id}")).note.title)


@control
async def save_note(
    ctx: Context,
    note_id: Id,
    shown: Count = 0,
    *,
    title: Title,
    text: LongText = "",
    ways: LongText | None = None,
    reason: Remark | None = None,
) -> None:
    # The closing line break says that these come one a line, whatever semicolons they hold.
    await _change(ctx, note_id, Edit(title=title, text=text, ways=ways and f"{ways}\n", reason=reason), shown)


@control
async def mark_played(ctx: Context, note_id: Id, played: bool) -> None:
    await _change(ctx, note_id, Edit(played=played))


async def _change(ctx: Context, note_id: int, changes: Edit, shown: int = 0) -> None:
    await ctx.reply.update(
        cards.note(await ctx.change(prep.edit, f"id:{note_id}", changes, shown), tr("Saved"))
    )


@slash("prep remove", "Remove a note or an adventure")
async def remove(
    ctx: Context, note: Annotated[Reference, Option("The note, or a whole adventure", _removable)]
) -> None:
    if note_id := await ctx.read(adventures.named, note):
        await ctx.reply.private(contents.tidied(await ctx.change(adventures.remove, note_id, False)))
    else:
        await ctx.reply.private(cards.removed(await ctx.change(prep.remove, note)))


@slash("prep list", "List and search your notes")
async def listing(ctx: Context, search: Annotated[Search, Option("Words in a note, or a kind")] = "") -> None:
    await ctx.reply.private(await _listing(ctx, 1, search))


@control
async def prep_page(ctx: Context, page: Count, search: Search) -> None:
    await ctx.reply.update(await _listing(ctx, page, search))


@control
async def open_note(ctx: Context, *, choice: Id) -> None:
    await ctx.reply.private(cards.note(await ctx.read(prep.show, f"id:{choice}")))


@slash("prep reveal", "Put a clue or handout in one character's journal, or in everyone's")
async def reveal(
    ctx: Context,
    note: Annotated[Reference, Option("The clue or handout", _revealable)],
    who: Annotated[
        Reference | None, Option("One character, unannounced; all if left out", players_characters)
    ] = None,
) -> None:
    shown, receiver = await ctx.read(prep.to_reveal, note, who)
    if shown.screening.is_to_check:
        await ctx.reply.ask(sending.form_for(shown, 0, receiver or "all"))
    else:
        await sending.send(ctx, shown, 0, receiver or "all", shown.screening.passed)


@control
async def reveal_note(ctx: Context, note_id: Id) -> None:
    if note := await sending.cleared_note(ctx, note_id, 0, "all"):
        entry = await ctx.change(prep.make_known, note_id, None, note.screening.passed)
        await ctx.reply.update(cards.note(await ctx.read(prep.show, f"id:{note_id}"), tr("Revealed to all")))
        await sending.post(ctx, entry)


@slash("prep review", "Find what a stuck table has missed")
async def review(ctx: Context) -> None:
    await ctx.reply.private(await _review(ctx, 1))


@control
async def review_page(ctx: Context, page: Count) -> None:
    await ctx.reply.update(await _review(ctx, page))


@control
async def reveal_missed(ctx: Context, note_id: Id, page: Count) -> None:
    if note := await sending.cleared_note(ctx, note_id, 0, "all"):
        entry = await ctx.change(prep.make_known, note_id, None, note.screening.passed)
        await ctx.reply.update(await _review(ctx, page))
        await sending.post(ctx, entry)


async def _listing(ctx: Context, page: int, search: str) -> Card:
    return await ctx.read(lambda turn: cards.listing(prep.everything(turn), page, search))


async def _review(ctx: Context, page: int) -> Card:
    return await ctx.read(lambda turn: cards.review(prep.everything(turn), page))


async def show_saved(ctx: Context, report: NoteReport) -> None:
    await ctx.reply.private(cards.note(report, tr("Saved")))
    if report.replaced:
        await ctx.reply.private(cards.removed(NoteReport(report.replaced, report.prep), is_replaced=True))
