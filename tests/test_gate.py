"""Only the gate can call a text public, so the type checker finds any way round it."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def names_in(node):
    return {getattr(node, "id", None), getattr(node, "attr", None)}


def makes(node, name):
    """By calling it, mapping it over something, casting to it, or importing it under another name."""
    if isinstance(node, ast.alias):
        return node.name == name and node.asname not in (None, name)
    if not isinstance(node, ast.Call):
        return False
    handed = node.args[:1] if names_in(node.func) & {"map", "cast", "partial"} else []
    return any(name in names_in(each) for each in (node.func, *handed))


@pytest.mark.parametrize(
    ("name", "home"), [("Public", "core/gate.py"), ("PublicGoods", "core/records/sendings.py")]
)
def test_what_is_public_is_made_in_one_module(name, home):
    sources = {
        path: path.read_text("utf-8") for top in ("bot", "core") for path in (ROOT / top).rglob("*.py")
    }
    makers = {
        path.relative_to(ROOT).as_posix()
        for path, source in sources.items()
        if name in source and any(makes(node, name) for node in ast.walk(ast.parse(source)))
    }
    assert makers == {home}
