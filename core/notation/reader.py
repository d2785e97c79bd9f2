"""What a typed roll is read against."""

from dataclasses import dataclass

from core.check import Condition
from core.rules import Rules, System
from core.sheet import Sheet


@dataclass(frozen=True, slots=True)
class Reader:
    system: System | None = None
    rules: Rules = Rules()
    sheet: Sheet = Sheet()
    conditions: tuple[Condition, ...] = ()
    may_widen_criticals: bool = True
    # A check called for several characters: the sheet only lends its names, and no values.
    for_many: bool = False
