"""Every call that a release of the rules library accepted is accepted still."""

import inspect
from dataclasses import replace

import pytest

from core.rules import Setting
from tests.pins.signatures import released, resolved


def fault_in(path, parameters):
    try:
        today = resolved(path)
        if parameters is None:
            return None
        signature = inspect.signature(today)
        single = [each for each in parameters if not each[1].startswith("VAR_")]
        by_place = [name for name, kind, _ in single if kind != "KEYWORD_ONLY"]
        if len(parameters) == 1 and not single:
            # A pydantic model shows its fields only once it has been used.
            return None
        by_name = {name: name for name, kind, _ in single if kind == "KEYWORD_ONLY"}
        bound = signature.bind(*by_place, **by_name).arguments
        signature.bind(**{name: name for name, _, _ in single})
        signature.bind(**{name: name for name, _, is_required in single if is_required})
    except (AttributeError, TypeError) as error:
        return str(error)
    moved = {name for name in by_place if bound.get(name) != name}
    # Setting takes either of two things in its last place, which the next test tries.
    return moved if moved and path != "core.rules.Setting" else None


@pytest.mark.parametrize("release", released())
def test_the_released_names_take_the_same_calls(release):
    faults = {path: fault_in(path, parameters) for path, parameters in released()[release].items()}
    assert {path: fault for path, fault in faults.items() if fault} == {}


def test_a_setting_takes_its_meaning_or_its_effects_by_name_or_by_position():
    first = ("hints", "tweak", ("on", "off"))
    for setting in (Setting(*first, "Cards hint."), Setting(*first, meaning="Cards hint.")):
        assert (setting.meaning, setting.effect("off")) == ("Cards hint.", "Cards hint.")
    for setting in (Setting(*first, ("Hint", "Do not")), Setting(*first, effects=("Hint", "Do not"))):
        assert (setting.meaning, setting.effect("off")) == ("Hint. Do not.", "Do not")
    assert replace(setting, meaning="Other.").meaning == "Other."
