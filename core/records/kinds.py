"""What each kind of event needs. Nothing has a default, and a test fails if a kind is missing."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

Reach = Literal["log", "panel", "catch-up", "recap"]
"""How far news of an entry goes. Each place also tells all that the later ones do."""

Erasure = Literal["nothing", "reason", "words", "all", "own"]
"""What forgetting a person takes from an event.

`reason` and `words` take what was typed, and keep the numbers. `all` takes the whole event if it was about
that person, and `own` if they made it.
"""


@dataclass(frozen=True, slots=True)
class Undoing:
    # A GM can undo anything. `maker` adds the player who did it.
    by: Literal["gm", "maker"]
    # Without moves there is nothing to take back, as in logs from before moves were kept.
    needs_moves: bool
    # The refusal for an entry that is undone whole or not at all. Without one, as much is undone as can be.
    if_partial: str


@dataclass(frozen=True, slots=True)
class Kind:
    # Its line in the log. `bot/cards/sentences.py` fills the places.
    sentence: str
    # None if it cannot be undone.
    undoing: Undoing | None
    reach: Reach
    erasure: Erasure


_GM = Undoing("gm", True, "")
_OWN = Undoing("maker", True, "")
_STRUCK = Undoing("gm", False, "")
_OWN_WORDS = Undoing("maker", False, "")
EXCHANGE = Undoing(
    "gm", True, "Some of those things are no longer in the bag, so nothing can be exchanged for them."
)
_OWN_EXCHANGE = replace(EXCHANGE, by="maker")
_IMPROVEMENT = Undoing(
    "maker", True, "That trait has changed again since, so its experience cannot be given back."
)
_SHARING = Undoing("gm", True, "Some of that has been taken or passed on since. Undo those changes first.")

KINDS = {
    "roll": Kind("{text}", _STRUCK, "panel", "words"),
    "void": Kind("{text}", _STRUCK, "panel", "nothing"),
    "sound": Kind("{user} rattled the dice", None, "panel", "nothing"),
    "bonus": Kind("{name} {amounts}", _GM, "panel", "reason"),
    "carried": Kind(
        "{name} {amounts}, as their bank moves to a thread's own party", None, "panel", "nothing"
    ),
    "taken_over": Kind("{user} took over a party that had no GM", None, "panel", "nothing"),
    "started": Kind("{user} started {text}", None, "panel", "all"),
    "rules": Kind("{user} set {text}", None, "log", "all"),
    "gm_added": Kind("{user} made {name} a GM", None, "panel", "nothing"),
    "gm_removed": Kind("{user} removed {name} as a GM", None, "panel", "nothing"),
    "linked": Kind("{user} linked {text} to the party", None, "panel", "all"),
    "unlinked": Kind("{user} unlinked {text} from the party", None, "panel", "all"),
    "intervention_granted": Kind("{user} granted the intervention point", None, "panel", "nothing"),
    "intervention_removed": Kind("{user} took back the intervention point", None, "panel", "nothing"),
    "plan": Kind("{name} proposed an intervention", None, "panel", "all"),
    "intervention_spent": Kind("{user} approved {name}'s intervention", _GM, "recap", "all"),
    "intervention_declined": Kind("{user} declined {name}'s intervention", None, "panel", "all"),
    "peril_on": Kind("{user} declared Dire Peril", None, "recap", "reason"),
    "peril_once": Kind("{user} declared Dire Peril for one roll", None, "recap", "reason"),
    "peril_off": Kind("{user} ended the Dire Peril", None, "recap", "reason"),
    "call": Kind("{user} called a check", None, "panel", "all"),
    "call_closed": Kind("{user} closed a check", None, "log", "all"),
    "sheet": Kind("{user} edited {name}'s sheet", _OWN, "log", "all"),
    "renamed": Kind("{text} is now called {name}", None, "panel", "all"),
    "retired": Kind("{name} retired", _GM, "recap", "nothing"),
    "returned": Kind("{name} came out of retirement", _GM, "panel", "nothing"),
    "condition_added": Kind("{name} has a condition", _GM, "panel", "all"),
    "condition_cleared": Kind("{name} is rid of {text}", _GM, "panel", "all"),
    "fight_started": Kind("{user} started a fight", None, "recap", "nothing"),
    "fight_ended": Kind("{user} ended the fight", _GM, "catch-up", "nothing"),
    "finishing_blow": Kind(
        "A finishing blow was raised over {name}, in Dire Peril", None, "recap", "nothing"
    ),
    "npc_kept": Kind("{user} kept {name} as an NPC", _GM, "panel", "nothing"),
    "experience": Kind("{whom} {amounts}", _GM, "panel", "reason"),
    "improved": Kind("{name} improves {text}", _IMPROVEMENT, "recap", "all"),
    "rested": Kind("The party rests", _GM, "panel", "nothing"),
    "died": Kind("{name} is dead", _GM, "recap", "nothing"),
    "revived": Kind("{name} is alive after all", _GM, "recap", "nothing"),
    "went_away": Kind("{name} is away", _GM, "panel", "nothing"),
    "came_back": Kind("{name} is back", _GM, "panel", "nothing"),
    "handed_over": Kind("{name} is now played by {text}", _GM, "panel", "all"),
    "character_made": Kind("{name} joins the party", _OWN, "recap", "all"),
    "wrote": Kind("{name} wrote in their journal", _OWN_WORDS, "log", "own"),
    "shared": Kind("{user} wrote in the party's journal", _OWN_WORDS, "panel", "own"),
    "kept": Kind("{user} added a message by {name} to the party's journal", _OWN_WORDS, "recap", "all"),
    "retold": Kind("{user} rewrote the recap of session {text}", _STRUCK, "panel", "all"),
    "corrected": Kind("{user} corrected what they said", _OWN, "log", "all"),
    "split": Kind("The party splits: {whom}", _GM, "recap", "nothing"),
    "rejoined": Kind("Back with the party: {whom}", _GM, "recap", "nothing"),
    "shop": Kind("{user} opened a shop with {text}", _STRUCK, "panel", "all"),
    "bought": Kind("{name} buys {text}", _OWN_EXCHANGE, "panel", "all"),
    "money_paid": Kind("{name} pays {text}", _OWN, "panel", "all"),
    "unpacked": Kind("{name} packs {text}", _OWN_EXCHANGE, "panel", "all"),
    "said": Kind("{text}", _OWN_WORDS, "recap", "all"),
    "clock_made": Kind("{user} made the clock {text}", _GM, "panel", "all"),
    "clock_moved": Kind("{user} moved the clock {text}", _GM, "panel", "all"),
    "clock_shown": Kind("{user} showed the clock {text}", _GM, "panel", "all"),
    "table_rolled": Kind("{user} rolled on {text}", None, "panel", "all"),
    "hurt": Kind("{name} {text}", _GM, "panel", "all"),
    "consequence": Kind("{name} {text}", _GM, "panel", "all"),
    "consumed": Kind("{name} uses {text}", _GM, "panel", "all"),
    "affected": Kind("{name} {text}", _GM, "panel", "all"),
    "acted": Kind("{name} took a stance", _GM, "panel", "all"),
    "ran_out": Kind("{text} wears off {name}", None, "panel", "all"),
    "session_started": Kind("Session {text} began", None, "panel", "all"),
    "session_ended": Kind("Session {text} ended", None, "panel", "all"),
    "item_added": Kind("{name} gains {text}", _OWN, "panel", "all"),
    "item_dropped": Kind("{name} drops {text}", _OWN, "panel", "all"),
    "item_given": Kind("{name} hands over {text}", None, "panel", "all"),
    "item_received": Kind("{name} receives {text}", _GM, "panel", "all"),
    "item_made": Kind("{name} makes {text}", EXCHANGE, "panel", "all"),
    "item_studied": Kind("{name} studied {text}", None, "panel", "all"),
    "item_used": Kind("{name} equips {text}", _GM, "panel", "all"),
    "item_stowed": Kind("{name} puts {text} away", _GM, "panel", "all"),
    "item_edited": Kind("{user} edited {text}", _OWN, "panel", "all"),
    "loot_offered": Kind("{user} offered {text}", _SHARING, "recap", "all"),
    "loot_taken": Kind("{name} takes {text}", _GM, "panel", "all"),
    "money_split": Kind(
        "{user} split the money: {text} each for {whom}{left_over}", _SHARING, "panel", "all"
    ),
    "read_aloud": Kind("{user} read aloud {text}", _STRUCK, "recap", "all"),
    "outline": Kind("{user} imported an outline", _STRUCK, "panel", "all"),
    "notes_removed": Kind("{user} removed {text}", _STRUCK, "panel", "all"),
    "notes_kept": Kind("{user} kept {text}", _STRUCK, "panel", "all"),
    "containers": Kind("{name} {text}", None, "log", "all"),
    "note_revealed": Kind("{user} revealed “{text}” to {name_or_all}", _GM, "recap", "all"),
    "note_removed": Kind("{user} removed the note “{text}”", _GM, "panel", "all"),
    "worded": Kind("{user}", None, "panel", "all"),
}


def reaching(place: Reach) -> list[str]:
    """The kinds that a place tells of."""
    places = get_args(Reach)
    return [name for name, kind in KINDS.items() if places.index(kind.reach) >= places.index(place)]
