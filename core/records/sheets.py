"""Changes to a character, as they are reported."""

from dataclasses import dataclass

from core.check import Condition
from core.records.log import Entry
from core.records.party import Character
from core.rules import System
from core.sheet import Sheet
from core.sheet_text import Merged, SheetEdit


@dataclass(frozen=True, slots=True)
class SheetChange:
    character: Character
    edit: SheetEdit
    merged: Merged
    before: Sheet
    system: System | None
    from_form: bool
    # The player had a character already, and this is one more.
    is_another: bool
    # None when nothing changed.
    entry: Entry | None
    # A ready-made character has been changed past what a new one may have.
    is_over_budget: bool
    experience_before: int


@dataclass(frozen=True, slots=True)
class ConditionAdded:
    entry: Entry
    condition: Condition
    # What it touches on the character's sheet.
    touched: tuple[str, ...]
    # An earlier condition of the same name.
    namesake: str
