"""A party's settings: the places where tables play the rules differently."""

from dataclasses import dataclass, fields, replace
from typing import Annotated, Any, Literal

from annotated_types import Interval, MaxLen

from core.games import System as System
from core.limits import NUMBER
from core.phrases import catalogue, either, english, tr
from core.refusal import Refusal
from core.text import fold, near_miss, squash

Switch = Literal["on", "off"]
Face = Annotated[int, Interval(ge=1, le=20)]
Cost = Annotated[int, Interval(ge=1, le=20)]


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
    skill_cost: Cost = 2
    attribute_cost: Cost = 3
    language: Annotated[str, MaxLen(10)] = "en"


@dataclass(frozen=True, slots=True, init=False)
class Setting:
    name: str
    system: System | None
    # None are listed for the language, since they are those that an installation has.
    values: tuple[str, ...] | range
    # What each value does, in order, or one text that says what the whole setting means.
    # For a number there is one effect, with {} or {value} in its place.
    effects: tuple[str, ...] | str

    def __init__(
        self,
        name: str,
        system: System | None,
        values: tuple[str, ...] | range,
        effects: tuple[str, ...] | str = "",
        *,
        meaning: str = "",
    ) -> None:
        """`meaning` is what the first releases called `effects`."""
        for field, value in zip(fields(self), (name, system, values, meaning or effects), strict=True):
            object.__setattr__(self, field.name, value)

    @property
    def allowed(self) -> str:
        if isinstance(self.values, range):
            return tr("{least} to {most}", least=self.values[0], most=self.values[-1])
        return either(self.values)

    def effect(self, value: object) -> str:
        if isinstance(self.effects, str):
            return self.effects
        is_listed = self.values and not isinstance(self.values, range)
        effect = self.effects[list(self.values).index(str(value)) if is_listed else 0]
        return catalogue.get().gettext(effect).format(value, value=value)

    @property
    def meaning(self) -> str:
        if isinstance(self.effects, str):
            return self.effects
        return " ".join(
            f"{effect.format('a number', value='a number' if self.values else 'a code')}."
            for effect in self.effects
        )


_SWITCH = ("on", "off")
SETTINGS = (
    Setting(
        "double_ones",
        "victory",
        ("ask", "roll"),
        (english("Ask before rolling double 1s"), english("Roll double 1s without asking")),
    ),
    Setting(
        "fumble_count",
        "victory",
        ("before", "after"),
        (
            english("Judge a fumble before the 20s cancel hits"),
            english("Judge a fumble after the 20s cancel hits"),
        ),
    ),
    Setting(
        "wound_on", "victory", range(1, 21), (english("Damage and armour dice count at {value} or under"),)
    ),
    Setting("base_target", "tweak", range(1, NUMBER + 1), (english("The usual target is {value}"),)),
    Setting("crit_from", "tweak", range(2, 21), (english("A tweak of {value} or more is critically high"),)),
    Setting("fail_to", "tweak", range(1, 20), (english("A tweak of {value} or less is critically low"),)),
    Setting("hints", "tweak", _SWITCH, (english("Hint at costs and luck"), english("Give no hints"))),
    Setting(
        "point_threshold",
        "tweak",
        ("target", "face"),
        (
            english("A tweak above twice the target earns a point"),
            english("A tweak above twice the face needed earns a point"),
        ),
    ),
    Setting(
        "point_on_failure",
        "tweak",
        _SWITCH,
        (english("A failed roll can earn a point"), english("A failed roll earns nothing")),
    ),
    Setting(
        "rewards_stack",
        "tweak",
        _SWITCH,
        (
            english("A critical success can earn a second point"),
            english("A critical success earns only one point"),
        ),
    ),
    Setting(
        "bank",
        "tweak",
        ("personal", "shared"),
        (english("Each character has a bank"), english("The party shares one bank")),
    ),
    Setting(
        "earning",
        "tweak",
        ("any", "called"),
        (english("Any roll earns bonuses"), english("Only the GM's checks earn bonuses")),
    ),
    Setting("skill_cost", None, range(1, 21), (english("Raising a skill costs {value} times its rank"),)),
    Setting(
        "attribute_cost",
        "victory",
        range(1, 21),
        (english("Raising an attribute costs {value} times its rank"),),
    ),
    Setting(
        "peril_safety",
        None,
        ("off", "on"),
        (english("Characters can die at any time"), english("Characters can die only in Dire Peril")),
    ),
    Setting(
        "pings",
        None,
        ("away", "always", "never"),
        (
            english("Ping awaited players who have been quiet"),
            english("Always ping awaited players"),
            english("Never ping anybody"),
        ),
    ),
    Setting(
        "dice", None, ("pictures", "text"), (english("Show dice as pictures"), english("Show dice as text"))
    ),
    Setting("language", None, (), (english("Language: {value}"),)),
)
_SYNONYMS = {"true": "on", "yes": "on", "false": "off", "no": "off"}


def settings_of(system: System | None) -> list[Setting]:
    return [setting for setting in SETTINGS if not system or setting.system in (system, None)]


def find_setting(name: str) -> Setting:
    by_key = {squash(setting.name): setting for setting in SETTINGS}
    if setting := by_key.get(squash(name)):
        return setting
    if meant := near_miss(squash(name), by_key):
        raise Refusal(tr("There is no setting called “{name}”.", name=name), by_key[meant].name)
    raise Refusal(
        tr(
            "There is no setting called “{name}”. There are: {names}.",
            name=name,
            names=", ".join(s.name for s in SETTINGS),
        )
    )


def check_criticals(crit_from: int, fail_to: int) -> None:
    if fail_to >= crit_from:
        raise Refusal(
            tr(
                "The critical ranges may not overlap, and 1–{fail_to} meets {crit_from}–20.",
                fail_to=fail_to,
                crit_from=crit_from,
            )
        )


def _with_setting(rules: Rules, name: str, typed: str, languages: tuple[str, ...]) -> Rules:
    setting = find_setting(name)
    setting = setting if setting.values else Setting(setting.name, None, languages)
    text = fold(typed)
    by_text: dict[str, Any] = {fold(str(value)): value for value in setting.values}
    value = by_text.get(_SYNONYMS.get(text, text))
    if value is None:
        raise Refusal(
            tr(
                "{name} can be {allowed}, not “{typed}”.",
                name=setting.name,
                allowed=setting.allowed,
                typed=typed,
            )
        )
    return replace(rules, **{setting.name: value})


def changed(rules: Rules, *settings: tuple[str, str], languages: tuple[str, ...] = ("en",)) -> Rules:
    """Apply settings as people type them, refusing any that leave the rules at odds."""
    for name, typed in settings:
        rules = _with_setting(rules, name, typed, languages)
    check_criticals(rules.crit_from, rules.fail_to)
    return rules
