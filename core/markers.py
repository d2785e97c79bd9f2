"""English that the bot itself stores as a name. It is translated when drawn, and read in both forms."""

from core.phrases import Phrase, is_english
from core.text import fold

_DAMAGED = Phrase("{item} (damaged)")
DAMAGED = _DAMAGED.english.format(item="")
_STAND_INS = {
    each.english: each
    for each in (
        *(Phrase("Someone"), Phrase("The stash"), Phrase("(removed)")),
        *(Phrase("The opposition"), Phrase("Opponent"), Phrase("The foe"), Phrase("Tweak, for inspiration")),
        *(Phrase("A clock"), Phrase("A history"), Phrase("A note"), Phrase("Something")),
    )
}
_TERMS = {
    each.english: each
    for each in (
        *(Phrase("Cover"), Phrase("Aim"), Phrase("High ground"), Phrase("Full defence"), Phrase("Down")),
        *(Phrase("All-out attack"), Phrase("Disarmed"), Phrase("Knocked down"), Phrase("Cornered")),
        *(Phrase("long range"), Phrase("extreme range"), Phrase("all-out"), Phrase("extra actions")),
        *(Phrase("wounds"), Phrase("Unskilled"), Phrase("A picture")),
        *(Phrase("rabble"), Phrase("trained"), Phrase("elite")),
        *(Phrase("Pack"), Phrase("Pouch"), Phrase("Leg pockets"), Phrase("Chest pockets")),
    )
}


def name(stored: str) -> str:
    """A name as it is shown, if it only stands in for one."""
    return str(_STAND_INS.get(stored, stored))


def term(stored: str) -> str:
    """A name as it is shown, if it is one of the game's own. A number after it stays, as in `Pouch 2`."""
    bare = stored.rstrip(" 0123456789")
    return f"{_TERMS[bare]}{stored.removeprefix(bare)}" if bare in _TERMS else stored


def item(stored: str) -> str:
    whole = stored.removesuffix(DAMAGED)
    return stored if whole == stored else _DAMAGED(item=whole)


def as_stored(typed: str) -> str:
    """What somebody typed, with a translated marker put back into English."""
    if is_english():
        return typed
    ending = _DAMAGED(item="")
    if typed.lower().endswith(ending.lower()):
        return typed[: -len(ending)] + DAMAGED
    markers = (*_STAND_INS.values(), *_TERMS.values())
    return next((each.english for each in markers if fold(each()) == fold(typed)), typed)
