"""Short messages: refusals, apologies and confirmations."""

from bot.cards.card import Button, Card, File, control
from bot.cards.markup import code, escape, quote, small
from bot.cards.sizes import length
from core.refusal import Refusal

CANCEL = Button("Cancel", control("cancel"))
_ECHOED = 3000


def said(text: str) -> Card:
    return Card([escape(text)])


def refusal(refused: Refusal, typed: str = "") -> Card:
    """A form is gone once it is sent, so what was typed in it is handed back."""
    tries = " or ".join(map(code, refused.spellings))
    lines = [escape(refused.cause), tries and f"Try {tries}"]
    if length(quote(typed)) > _ECHOED:
        return Card(
            [*lines, small("What you typed is attached.")], "bad", files=[File("typed.txt", typed.encode())]
        )
    return Card([*lines, typed and small("You typed:"), quote(typed)], "bad")


def apology(reference: str, *, saved: bool) -> Card:
    state = "Your change was saved: see `/party log`." if saved else "Nothing was changed."
    return Card(
        [
            f"Sorry, something went wrong on my side. {state}",
            small(f"For whoever hosts me: reference {reference}"),
        ],
        "bad",
    )


def lacking(permissions: list[str]) -> Card:
    if not permissions:
        return said(
            "I could not post in this channel. It may be archived or locked, or Discord may be having trouble."
        )
    names = " and ".join(f"**{name}**" for name in permissions)
    return Card(
        [f"I could not post that here: I need {names} in this channel. A server admin can grant it."], "bad"
    )
