"""A new kind of event, move, report, control or module cannot be half added."""

import ast
import graphlib
import zlib
from dataclasses import MISSING, dataclass, fields, make_dataclass
from pathlib import Path
from typing import get_args, get_type_hints

import grimp
import pytest
from pydantic import TypeAdapter, ValidationError

import bot.commands  # noqa: F401
from bot.actions import deaths
from bot.actions.moves import BEHAVIOURS
from bot.actions.moves.behaviour import Behaviour
from bot.cards.card import control_id
from bot.interaction.registry import CONTROLS
from core import marks
from core.records import events, moves
from core.records.kinds import KINDS, Kind, Undoing
from core.records.reports import place_of
from core.sheet import Shield

ROOT = Path(__file__).parents[1]


def members(union):
    return get_args(get_args(union)[0])


def test_every_kind_of_event_is_declared():
    assert KINDS.keys() == {
        kind for each in members(events.Event) for kind in get_args(get_type_hints(each)["kind"])
    }


def test_the_groups_of_kinds_name_only_kinds():
    assert KINDS.keys() >= {*events.PERILS, *events.ENDING_A_MOMENT, *events.POINT_CHANGES, *deaths.KINDS}


def test_every_move_has_a_tag_and_a_behaviour():
    assert set(members(moves.Move)) == moves.TAGS.keys() == BEHAVIOURS.keys()
    assert len(set(moves.TAGS.values())) == len(moves.TAGS)


@pytest.mark.parametrize("declaration", [Kind, Undoing, Behaviour])
def test_no_part_of_a_declaration_can_be_left_out(declaration):
    assert all(each.default is each.default_factory is MISSING for each in fields(declaration))


def test_a_move_is_read_by_its_tag_and_only_an_old_one_by_its_fields():
    adapter, old = TypeAdapter(moves.Move), {"character_id": 1, "lost": 2}
    assert adapter.validate_python(old) == moves.Wound(1, 2)
    assert adapter.dump_python(moves.Wound(1, 2), exclude_defaults=True) == {"move": "wound", **old}
    with pytest.raises(ValidationError):
        adapter.validate_python({"move": "poison", **old})


def test_an_unknown_kind_of_report_is_secret():
    @dataclass
    class Dream:
        text: str

    assert place_of(Dream("The mayor did it")) is None


def test_a_mark_outlasts_a_new_field_and_a_new_python():
    shield = Shield("Aegis", 5, 10, 15)
    older = make_dataclass("Shield", ["name", "least", "most", "hits"])("Aegis", 5, 10, 15)
    assert marks.of(shield) == marks.of(older)
    assert marks.as_released(shield) == zlib.crc32(repr(older).encode())
    assert marks.of(("\U0001fae8", 1)) == zlib.crc32(b'["\\ud83e\\udee8",1]') + 1


def test_no_module_imports_itself_through_others():
    graph = grimp.build_graph("bot", "core", cache_dir=None)
    imports = {each: graph.find_modules_directly_imported_by(each) for each in graph.modules}
    assert set(graphlib.TopologicalSorter(imports).static_order()) == graph.modules


def control_ids():
    """Each call of `control_id` with a name written out: where it is, the name, and its arguments."""
    for path in (ROOT / "bot").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") == "control_id":
                name, *arguments = node.args
                if isinstance(name, ast.Constant):
                    yield f"{path.name}:{node.lineno}", name.value, arguments


def test_every_control_id_names_a_handler_that_takes_its_arguments():
    """The table's harness checks the same of every control that is sent, whatever built its name."""
    found = list(control_ids())
    for place, name, arguments in found:
        assert name in CONTROLS, place
        taken = [each for each in CONTROLS[name].parameters if each.kind is not each.KEYWORD_ONLY]
        given = [each for each in arguments if not isinstance(each, ast.Starred)]
        assert len(given) <= len(taken), place
        assert given != arguments or len(given) >= sum(each.default is each.empty for each in taken), place
        for parameter, argument in zip(taken, arguments if given == arguments else (), strict=False):
            if isinstance(argument, ast.Constant):
                as_sent = control_id(name, argument.value).partition(":")[2]
                TypeAdapter(parameter.annotation).validate_python(as_sent)
    assert len(found) > 150
