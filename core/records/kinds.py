"""What each kind of event needs. Nothing has a default, and a test fails if a kind is missing."""

from dataclasses import dataclass, replace
from typing import Literal, get_args

from core.phrases import Phrase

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
    if_partial: Phrase | None


@dataclass(frozen=True, slots=True)
class Kind:
    # Its line in the log. `bot/cards/sentences.py` fills the places, and has other wordings for some events.
    sentence: Phrase
    # None if it cannot be undone.
    undoing: Undoing | None
    reach: Reach
    erasure: Erasure


_GM = Undoing("gm", True, None)
_OWN = Undoing("maker", True, None)
_STRUCK = Undoing("gm", False, None)
_OWN_WORDS = Undoing("maker", False, None)
EXCHANGE = Undoing(
    "gm", True, Phrase("Some of those things are no longer in the bag, so nothing can be exchanged for them.")
)
_OWN_EXCHANGE = replace(EXCHANGE, by="maker")
_IMPROVEMENT = Undoing(
    "maker", True, Phrase("That trait has changed again since, so its experience cannot be given back.")
)
_SHARING = Undoing(
    "gm", True, Phrase("Some of that has been taken or passed on since. Undo those changes first.")
)

_TEXT, _NAME_AND_TEXT = Phrase("{text}"), Phrase("{name} {text}")

KINDS = {
    "roll": Kind(_TEXT, _STRUCK, "panel", "words"),
    "void": Kind(_TEXT, _STRUCK, "panel", "nothing"),
    "sound": Kind(Phrase("{user} rattled the dice"), None, "panel", "nothing"),
    "bonus": Kind(Phrase("{name} was given a bonus"), _GM, "panel", "reason"),
    "carried": Kind(Phrase("{name}'s bank moved to a thread's own party"), None, "panel", "nothing"),
    "taken_over": Kind(Phrase("{user} took over a party that had no GM"), None, "panel", "nothing"),
    "started": Kind(Phrase("{user} started {text}"), None, "panel", "all"),
    "rules": Kind(Phrase("{user} set {text}"), None, "log", "all"),
    "gm_added": Kind(Phrase("{user} made {name} a GM"), None, "panel", "nothing"),
    "gm_removed": Kind(Phrase("{user} removed {name} as a GM"), None, "panel", "nothing"),
    "linked": Kind(Phrase("{user} linked {text} to the party"), None, "panel", "all"),
    "unlinked": Kind(Phrase("{user} unlinked {text} from the party"), None, "panel", "all"),
    "intervention_granted": Kind(Phrase("{user} granted the intervention point"), None, "panel", "nothing"),
    "intervention_removed": Kind(Phrase("{user} removed the intervention point"), None, "panel", "nothing"),
    "plan": Kind(Phrase("{name} proposed an intervention"), None, "panel", "all"),
    "intervention_spent": Kind(Phrase("{user} approved {name}'s intervention"), _GM, "recap", "all"),
    "intervention_declined": Kind(Phrase("{user} declined {name}'s intervention"), None, "panel", "all"),
    "peril_on": Kind(Phrase("{user} declared Dire Peril"), None, "recap", "reason"),
    "peril_once": Kind(Phrase("{user} declared Dire Peril for one roll"), None, "recap", "reason"),
    "peril_off": Kind(Phrase("{user} ended the Dire Peril"), None, "recap", "reason"),
    "call": Kind(Phrase("{user} called a check"), None, "panel", "all"),
    "call_closed": Kind(Phrase("{user} closed a check"), None, "log", "all"),
    "sheet": Kind(Phrase("{user} edited {name}'s sheet"), _OWN, "log", "all"),
    "renamed": Kind(Phrase("{text} is now called {name}"), None, "panel", "all"),
    "retired": Kind(Phrase("{name} retired"), _GM, "recap", "nothing"),
    "returned": Kind(Phrase("{name} came out of retirement"), _GM, "panel", "nothing"),
    "condition_added": Kind(Phrase("{name} has a condition"), _GM, "panel", "all"),
    "condition_cleared": Kind(Phrase("{name} is rid of {text}"), _GM, "panel", "all"),
    "fight_started": Kind(Phrase("{user} started a fight"), None, "recap", "nothing"),
    "fight_ended": Kind(Phrase("{user} ended the fight"), _GM, "catch-up", "nothing"),
    "finishing_blow": Kind(
        Phrase("A finishing blow was raised over {name}, in Dire Peril"), None, "recap", "nothing"
    ),
    "npc_kept": Kind(Phrase("{user} kept {name} as an NPC"), _GM, "panel", "nothing"),
    "experience": Kind(Phrase("{whom} was given experience"), _GM, "panel", "reason"),
    "improved": Kind(Phrase("{name} improves {text}"), _IMPROVEMENT, "recap", "all"),
    "rested": Kind(Phrase("The party rests"), _GM, "panel", "nothing"),
    "died": Kind(Phrase("{name} is dead"), _GM, "recap", "nothing"),
    "revived": Kind(Phrase("{name} is alive after all"), _GM, "recap", "nothing"),
    "went_away": Kind(Phrase("{name} is away"), _GM, "panel", "nothing"),
    "came_back": Kind(Phrase("{name} is back"), _GM, "panel", "nothing"),
    "handed_over": Kind(Phrase("{name} is now played by {text}"), _GM, "panel", "all"),
    "character_made": Kind(Phrase("{name} joins the party"), _OWN, "recap", "all"),
    "wrote": Kind(Phrase("{name} wrote in their journal"), _OWN_WORDS, "log", "own"),
    "shared": Kind(Phrase("{user} wrote in the party's journal"), _OWN_WORDS, "panel", "own"),
    "kept": Kind(
        Phrase("{user} added a message by {name} to the party's journal"), _OWN_WORDS, "recap", "all"
    ),
    "retold": Kind(Phrase("{user} rewrote the recap of session {text}"), _STRUCK, "panel", "all"),
    "corrected": Kind(Phrase("{user} corrected what they said"), _OWN, "log", "all"),
    "split": Kind(Phrase("The party splits: {whom}"), _GM, "recap", "nothing"),
    "rejoined": Kind(Phrase("Back with the party: {whom}"), _GM, "recap", "nothing"),
    "shop": Kind(Phrase("{user} opened a shop with {text}"), _STRUCK, "panel", "all"),
    "bought": Kind(Phrase("{name} buys {text}"), _OWN_EXCHANGE, "panel", "all"),
    "money_paid": Kind(Phrase("{name} pays {text}"), _OWN, "panel", "all"),
    "unpacked": Kind(Phrase("{name} packs {text}"), _OWN_EXCHANGE, "panel", "all"),
    "said": Kind(_TEXT, _OWN_WORDS, "recap", "all"),
    "clock_made": Kind(Phrase("{user} made the clock {text}"), _GM, "panel", "all"),
    "clock_moved": Kind(Phrase("{user} moved the clock {text}"), _GM, "panel", "all"),
    "clock_shown": Kind(Phrase("{user} showed the clock {text}"), _GM, "panel", "all"),
    "table_rolled": Kind(Phrase("{user} rolled on {text}"), None, "panel", "all"),
    "hurt": Kind(_NAME_AND_TEXT, _GM, "panel", "all"),
    "consequence": Kind(_NAME_AND_TEXT, _GM, "panel", "all"),
    "consumed": Kind(Phrase("{name} uses {text}"), _GM, "panel", "all"),
    "affected": Kind(_NAME_AND_TEXT, _GM, "panel", "all"),
    "acted": Kind(Phrase("{name} took a stance"), _GM, "panel", "all"),
    "ran_out": Kind(Phrase("{text} wears off {name}"), None, "panel", "all"),
    "session_started": Kind(Phrase("Session {text} began"), None, "panel", "all"),
    "session_ended": Kind(Phrase("Session {text} ended"), None, "panel", "all"),
    "item_added": Kind(Phrase("{name} gains {text}"), _OWN, "panel", "all"),
    "item_dropped": Kind(Phrase("{name} drops {text}"), _OWN, "panel", "all"),
    "item_given": Kind(Phrase("{name} hands over {text}"), None, "panel", "all"),
    "item_received": Kind(Phrase("{name} receives {text}"), _GM, "panel", "all"),
    "item_made": Kind(Phrase("{name} makes {text}"), EXCHANGE, "panel", "all"),
    "item_studied": Kind(Phrase("{name} studied {text}"), None, "panel", "all"),
    "item_used": Kind(Phrase("{name} equips {text}"), _GM, "panel", "all"),
    "item_stowed": Kind(Phrase("{name} puts {text} away"), _GM, "panel", "all"),
    "item_edited": Kind(Phrase("{user} edited {text}"), _OWN, "panel", "all"),
    "loot_offered": Kind(Phrase("{user} offered {text}"), _SHARING, "recap", "all"),
    "loot_taken": Kind(Phrase("{name} takes {text}"), _GM, "panel", "all"),
    "money_split": Kind(Phrase("{user} split the money: {text} each for {whom}"), _SHARING, "panel", "all"),
    "read_aloud": Kind(Phrase("{user} read aloud {text}"), _STRUCK, "recap", "all"),
    "outline": Kind(Phrase("{user} imported an outline"), _STRUCK, "panel", "all"),
    "notes_removed": Kind(Phrase("{user} removed {text}"), _STRUCK, "panel", "all"),
    "notes_kept": Kind(Phrase("{user} kept {text}"), _STRUCK, "panel", "all"),
    "containers": Kind(_NAME_AND_TEXT, None, "log", "all"),
    "note_revealed": Kind(Phrase("{user} revealed “{text}” to {name}"), _GM, "recap", "all"),
    "note_removed": Kind(Phrase("{user} removed the note “{text}”"), _GM, "panel", "all"),
    "worded": Kind(Phrase("{user}"), None, "panel", "all"),
}


def reaching(place: Reach) -> list[str]:
    """The kinds that a place tells of."""
    places = get_args(Reach)
    return [name for name, kind in KINDS.items() if places.index(kind.reach) >= places.index(place)]
