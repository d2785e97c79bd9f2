"""How hurt somebody is, in words and as a bar."""

from bot.cards.markup import dotted, escape
from core.combat import Health
from core.phrases import Phrase, tr
from core.sheet import Trait, wound_penalty

_BAR = 10
# Each state as a label, and as a sentence.
_STATES: dict[Health, tuple[Phrase, Phrase]] = {
    "unhurt": (Phrase("unhurt"), Phrase("{name} is unhurt.")),
    "hurt": (Phrase("hurt"), Phrase("{name} is hurt.")),
    "badly hurt": (Phrase("badly hurt"), Phrase("{name} is badly hurt.")),
    "barely standing": (Phrase("barely standing"), Phrase("{name} is barely standing.")),
    "down": (Phrase("down"), Phrase("{name} is down.")),
}


def health_named(health: Health | None) -> str:
    return _STATES[health][0]() if health else ""


def gauge(track: Trait) -> str:
    width = min(track.value, _BAR)
    full = -(-track.left * width // track.value) if track.value else 0
    return f"{'▰' * full}{'▱' * (width - full)} {track.left}/{track.value}"


def how_they_stand(name: str, health: Health, vitality: Trait | None) -> str:
    """An NPC has no `vitality` that may be shown."""
    if not vitality:
        return _STATES[health][1](name=escape(name))
    if health == "down":
        return tr("{name} {gauge}, and down.", name=escape(name), gauge=gauge(vitality))
    penalty = wound_penalty(vitality)
    effect = (
        tr("wound penalty −{penalty}", penalty=penalty)
        if penalty
        else (tr("no wound penalty yet") if vitality.lost else "")
    )
    return dotted(f"{escape(name)} {gauge(vitality)}", effect)


def wounds_title(name: str, hurting: bool) -> str:
    return tr("Hurt {name}", name=name) if hurting else tr("Heal {name}", name=name)
