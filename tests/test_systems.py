"""Only a system's own modules, and the reading of notation, may ask which system they have."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
MAY_ASK = ("core/notation/", "core/tweak", "core/victory", "core/systems", "core/games", "bot/cards/systems/")
ASKING = re.compile(r"""(?:system|\.name)(?:\))? (?:==|!=|in|not in) \(?"(?:tweak|victory)\"""")


def test_nothing_else_compares_a_systems_name():
    sources = (path.relative_to(ROOT) for top in ("bot", "core") for path in (ROOT / top).rglob("*.py"))
    others = [path for path in sources if not path.as_posix().startswith(MAY_ASK)]
    assert len(others) > 200
    assert not [path for path in others if ASKING.search((ROOT / path).read_text(encoding="utf-8"))]
