"""How hurt somebody is, in words and as a bar."""

from bot.cards.markup import dotted, escape
from core.combat import Health
from core.sheet import Trait, wound_penalty

_BAR = 10


def gauge(track: Trait) -> str:
    width = min(track.value, _BAR)
    full = -(-track.left * width // track.value) if track.value else 0
    return f"{'▰' * full}{'▱' * (width - full)} {track.left}/{track.value}"


def how_they_stand(name: str, health: Health, vitality: Trait | None) -> str:
    """An NPC has no `vitality` that may be shown."""
    if not vitality:
        return f"{escape(name)} is {health}."
    if health == "down":
        return f"{escape(name)} {gauge(vitality)}, and down."
    penalty = wound_penalty(vitality)
    effect = f"wound penalty −{penalty}" if penalty else "no wound penalty yet" * bool(vitality.lost)
    return dotted(f"{escape(name)} {gauge(vitality)}", effect)
