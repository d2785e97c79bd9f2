"""The start of a session, and its recap."""

from collections.abc import Sequence

from bot.cards import story
from bot.cards.card import Button, Card, Field, File, Form, control_id
from bot.cards.markup import dotted, escape, small
from bot.cards.party import OPEN_PANEL
from bot.cards.sizes import with_the_whole_text
from core import limits
from core.phrases import Phrase, tr, tr_count
from core.records.calls import Call
from core.records.party import Party
from core.records.sessions import Session
from core.records.story import Recap, Story

_STORY = 3600
_UNCHECKABLE = Phrase(
    "This session was imported while it ran, without its secret, so its rolls cannot be checked."
)


def started(session: Session, previously: Story | None, party: Party) -> Card:
    told = story.within(previously, _STORY) if previously else []
    lines = [
        tr("## Session {number} begins", number=session.number),
        *([tr("### Previously…"), *told] if told else []),
        ""
        if party.peril == "off"
        else dotted(tr("☠️ The party is still in **Dire Peril**"), escape(party.peril_reason)),
        small(tr("The dice are sealed, so anyone can check every roll when the session ends. Their hash:")),
        small(f"`{session.commitment}`"),
    ]
    return _whole(Card(lines, "good", [[OPEN_PANEL]]), previously)


def recap(report: Recap, seconds: int, rolls: File | None) -> Card:
    session, minutes = report.session, seconds // 60
    lines = [
        tr("## Session {number} ends", number=session.number),
        *story.within(report.story, _STORY),
        small(tr("{hours} h {minutes} min", hours=minutes // 60, minutes=minutes % 60)),
        small("" if session.secret else _UNCHECKABLE()),
    ]
    buttons = [Button(tr("Check the dice"), control_id("session_seal", session.id))] if session.secret else []
    buttons.append(Button(tr("GM: rewrite it…"), control_id("recap_rewrite", session.id)))
    return _whole(Card(lines, rows=[buttons], files=[rolls] if rolls else []), report.story)


def _whole(card: Card, told: Story | None) -> Card:
    """A GM's own words are attached, if the card has no room for all of them."""
    return with_the_whole_text(card, told.retold) if told and told.retold else card


def remembered(report: Recap, *, may_rewrite: bool) -> Card:
    """As the party's journal has it."""
    told = story.within(report.story, _STORY) or [tr("Nothing was told of it.")]
    buttons = (
        [Button(tr("Rewrite it…"), control_id("recap_rewrite", report.session.id))] if may_rewrite else []
    )
    return _whole(
        Card([tr("## Session {number}", number=report.session.number), *told], rows=[buttons]), report.story
    )


def recap_form(report: Recap) -> Form:
    text = "\n".join(story.within(report.story, limits.NOTE_LENGTH, story.AS_TEXT))
    field = Field("text", tr("What the table will read"), limits.NOTE_LENGTH, text, long=True)
    return Form(
        tr("Session {number}", number=report.session.number),
        control_id("recap_rewritten", report.session.id),
        [field],
    )


def loose_ends(party: Party, left_open: Sequence[Call], done: str = "") -> Card:
    """What the GM is offered once the session has ended."""
    buttons = [Button(tr("Give experience…"), control_id("panel_gm", "experience"), "primary")]
    if left_open:
        last = max(call.id for call in left_open)
        buttons.append(
            Button(
                tr_count("Close {count:,} open check", "Close {count:,} open checks", len(left_open)),
                control_id("session_tidy", last),
            )
        )
    if party.peril == "off":
        return Card([tr("### Before you go"), done], "secret", [buttons])
    question = tr(
        "☠️ The party is still in **Dire Peril**. Has it passed? If not, it holds in the next session too."
    )
    ending = Button(tr("End the Dire Peril"), control_id("session_calm"), "success")
    return Card([tr("### Before you go"), done, question], "secret", [[ending], buttons])


def seal(session: Session) -> Card:
    lines = [
        tr("## Session {number}'s sealed dice", number=session.number),
        tr("Secret: `{secret}`", secret=session.secret),
        tr("Hash: `{commitment}`", commitment=session.commitment),
        tr(
            "Check every roll with `direperil verify session-{number}.json`, on the recap's file.",
            number=session.number,
        ),
    ]
    return Card(lines)
