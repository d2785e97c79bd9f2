"""A party's settings: the places where tables play the rules differently."""

from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from annotated_types import Interval

from core.games import System as System
from core.limits import NUMBER
from core.refusal import Refusal
from core.text import fold, near_miss, squash

Switch = Literal["on", "off"]
Face = Annotated[int, Interval(ge=1, le=20)]


@dataclass(frozen=True, slots=True)
class Rules:
    double_ones: Literal["ask", "roll"] = "ask"
    fumble_count: Literal["before", "after"] = "before"
    wound_on: Face = 13
    base_target: Annotated[int, Interval(ge=1, le=NUMBER)] = 6
    crit_from: Face = 20
    fail_to: Face = 1
    hints: Switch = "on"
    point_threshold: Literal["target", "face"] = "target"
    point_on_failure: Switch = "on"
    rewards_stack: Switch = "on"
    bank: Literal["personal", "shared"] = "personal"
    earning: Literal["any", "called"] = "any"
    peril_safety: Switch = "off"
    pings: Literal["away", "always", "never"] = "away"
    dice: Literal["pictures", "text"] = "pictures"


@dataclass(frozen=True, slots=True)
class Setting:
    name: str
    system: System | None
    values: tuple[str, ...] | range
    meaning: str

    @property
    def allowed(self) -> str:
        if isinstance(self.values, range):
            return f"{self.values[0]} to {self.values[-1]}"
        return " or ".join(self.values)


_SWITCH = ("on", "off")
SETTINGS = (
    Setting(
        "double_ones", "victory", ("ask", "roll"), "Two or more 1s: offer a special effect, or roll them."
    ),
    Setting("fumble_count", "victory", ("before", "after"), "Count hits before or after the 20s cancel."),
    Setting("wound_on", "victory", range(1, 21), "Damage and armour dice count at or under this."),
    Setting("base_target", "tweak", range(1, NUMBER + 1), "The target when none is named."),
    Setting("crit_from", "tweak", range(2, 21), "A tweak from here up is critically high."),
    Setting("fail_to", "tweak", range(1, 20), "A tweak up to here is critically low."),
    Setting("hints", "tweak", _SWITCH, "Cards suggest what a cost or a stroke of luck might be."),
    Setting(
        "point_threshold",
        "tweak",
        ("target", "face"),
        "A point is earned above twice the target, or twice the face needed.",
    ),
    Setting("point_on_failure", "tweak", _SWITCH, "A failed roll can earn that point too."),
    Setting("rewards_stack", "tweak", _SWITCH, "That point adds to a critical success's reward."),
    Setting("bank", "tweak", ("personal", "shared"), "Each character has a bank, or the party pools them."),
    Setting("earning", "tweak", ("any", "called"), "Any roll earns bonuses, or only checks that a GM calls."),
    Setting("peril_safety", None, ("off", "on"), "When on, characters can die only under Dire Peril."),
    Setting("pings", None, ("away", "always", "never"), "Who is called when the table waits for them."),
    Setting("dice", None, ("pictures", "text"), "How cards show the dice."),
)
_SYNONYMS = {"true": "on", "yes": "on", "false": "off", "no": "off"}


def settings_of(system: System | None) -> list[Setting]:
    return [setting for setting in SETTINGS if not system or setting.system in (system, None)]


def find_setting(name: str) -> Setting:
    by_key = {squash(setting.name): setting for setting in SETTINGS}
    if setting := by_key.get(squash(name)):
        return setting
    if meant := near_miss(squash(name), by_key):
        raise Refusal(f"There is no setting called “{name}”.", by_key[meant].name)
    raise Refusal(f"There is no setting called “{name}”. There are: {', '.join(s.name for s in SETTINGS)}.")


def check_criticals(crit_from: int, fail_to: int) -> None:
    if fail_to >= crit_from:
        raise Refusal(f"The critical ranges may not overlap, and 1–{fail_to} meets {crit_from}–20.")


def _with_setting(rules: Rules, name: str, typed: str) -> Rules:
    setting = find_setting(name)
    text = fold(typed)
    by_text: dict[str, Any] = {str(value): value for value in setting.values}
    value = by_text.get(_SYNONYMS.get(text, text))
    if value is None:
        raise Refusal(f"{setting.name} can be {setting.allowed}, not “{typed}”.")
    return replace(rules, **{setting.name: value})


def changed(rules: Rules, *settings: tuple[str, str]) -> Rules:
    """Apply settings as people type them, refusing any that leave the rules at odds."""
    for name, typed in settings:
        rules = _with_setting(rules, name, typed)
    check_criticals(rules.crit_from, rules.fail_to)
    return rules
