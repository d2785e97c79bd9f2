"""The one place that asks which kind of dice a roll is, for its wording."""

from typing import Any

from bot.cards.systems import damage, plain, tweak, victory
from bot.cards.systems.wording import Wording
from core.systems import Roll

_WORDINGS: dict[str, Wording[Any, Any]] = {
    "tweak": tweak.WORDING,
    "victory": victory.WORDING,
    "plain": plain.WORDING,
    "damage": damage.WORDING,
}


def wording(roll: Roll) -> Wording[Any, Any]:
    return _WORDINGS[roll.system]
