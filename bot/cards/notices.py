"""Short messages: refusals, apologies and confirmations."""

from collections.abc import Iterable
from dataclasses import replace

from bot.cards.card import Button, Card, File, control_id, in_rows
from bot.cards.markup import code, escape, listed, quote, small
from bot.cards.sizes import length
from core.phrases import Phrase, all_of, either, tr
from core.reading.names import Question
from core.records.subjects import Subject
from core.refusal import Refusal

CANCEL = Button(Phrase("Cancel"), control_id("cancel"))


_ECHOED = 3000
_PERMISSIONS = {
    each.english: each
    for each in (
        Phrase("View Channel"),
        Phrase("Send Messages"),
        Phrase("Send Messages in Threads"),
        Phrase("Attach Files"),
        Phrase("Connect"),
    )
}


def said(text: str) -> Card:
    return Card([escape(text)])


def refusal(refused: Refusal) -> Card:
    tries = either([code(each) for each in refused.spellings])
    return Card([escape(refused.cause), tries and tr("Try {tries}", tries=tries)], "bad")


def question(asked: Question, token: str) -> Card:
    answers = [
        Button(label, control_id("answer", token, number), "primary")
        for number, (label, _) in enumerate(asked.answers)
    ]
    return Card([escape(asked.cause)], "mixed", in_rows([*answers, CANCEL]))


def with_typed(card: Card, typed: str) -> Card:
    """A form is gone once it is sent, so what was typed in it is handed back."""
    if length(quote(typed)) > _ECHOED:
        attached = [File("typed.txt", typed.encode())]
        return replace(card, lines=[*card.lines, small(tr("What you typed is attached."))], files=attached)
    return replace(card, lines=[*card.lines, typed and small(tr("You typed:")), quote(typed)])


def without_its_files(card: Card) -> Card:
    names = listed(each.name for each in card.files)
    remark = small(
        tr("Discord would not take {names}. Giving me **Attach Files** here may help.", names=names)
    )
    return replace(card, lines=[*card.lines, remark], files=())


def apology(reference: str, *, saved: bool) -> Card:
    sorry = (
        tr("Sorry, something went wrong on my side. Your change was saved: see `/party log`.")
        if saved
        else tr("Sorry, something went wrong on my side. Nothing was changed.")
    )
    return Card(
        [
            sorry,
            small(tr("For whoever hosts me: reference {reference}", reference=reference)),
        ],
        "bad",
    )


def _permissions(names: list[str]) -> str:
    return all_of([f"**{_PERMISSIONS[each]}**" for each in names])


def lacking(permissions: list[str]) -> Card:
    if not permissions:
        return said(
            tr(
                "I could not post in this channel. It may be archived or locked, or Discord may be having "
                "trouble."
            )
        )
    names = _permissions(permissions)
    return Card(
        [
            tr(
                "I could not post that here: I need {names} in this channel. A server admin can grant it.",
                names=names,
            )
        ],
        "bad",
    )


def not_told(channel_ids: Iterable[str]) -> Card:
    channels = " ".join(f"<#{each}>" for each in channel_ids)
    return Card(
        [tr("⚠️ I could not say so in {channels}. Please tell those who play there.", channels=channels)],
        "mixed",
    )


def show_the_table(subject: Subject) -> Button:
    return Button(tr("Show the table"), control_id("show_table", subject.kind, subject.id), "primary")


def held_back(answer: Card, button: Button) -> Card:
    """A private answer, with the button that sends its public part."""
    return replace(
        answer,
        lines=[*answer.lines, small(tr("The table has not been told yet."))],
        rows=[[button], *answer.rows],
    )


def shut_out(permissions: list[str], *, in_private_thread: bool) -> Card:
    """Tells a GM why the bot cannot post or edit here, what that costs, and how to mend it."""
    if in_private_thread and not permissions:
        cause = tr("I was refused in this private thread, so I seem not to be in it.")
        remedy = tr("@mention me in this thread, which adds me to it.")
    else:
        names = _permissions(permissions or ["View Channel"])
        cause = tr("I lack {names} here.", names=names)
        remedy = tr(
            "Somebody who manages the channel can add me under Edit Channel → Permissions, with {names}.",
            names=names,
        )
    cost = tr("You can play on, but a command with a secret in it takes one more press to reach the table.")
    if not permissions or {"View Channel", "Connect"}.intersection(permissions):
        cost += " " + tr("Also, older cards are not kept up to date.")
    return Card([f"### {cause}", cost, remedy, small(tr("I will say this only once."))], "mixed")


def done() -> Card:
    return Card([tr("Done.")])


def name_kept() -> Card:
    return Card(
        [tr("Your command names an NPC whom players know by an alias, so only you see it.")], "secret"
    )


def picture_refused() -> Card:
    return Card(
        [tr("Discord refused a picture's address, so the words went without it. Its outline needs another.")],
        "mixed",
    )


def still_there() -> Card:
    return Card(
        [
            tr(
                "Those words are gone from the log, but I cannot reach their message. "
                "If it is there, delete it by hand."
            )
        ],
        "mixed",
    )
