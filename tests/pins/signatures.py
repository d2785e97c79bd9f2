"""The public names of the rules library, and the calls that they accept.

At a release, `python -m tests.pins.signatures COMMIT` adds that release's to the fixture.
"""

import gzip
import importlib
import inspect
import json
import pkgutil
import sys
from dataclasses import is_dataclass
from pathlib import Path

FIXTURE = Path("tests/fixtures/released-signatures.json.gz")
MODULES = (
    *("dice", "victory", "tweak", "plain", "odds", "notation", "throw", "check", "bank", "bag", "sheet"),
    *("sheet_text", "rules", "stats", "seal", "verify", "refusal"),
)


def parameters(function):
    """Each as its name, its kind, and whether it has to be given."""
    own = inspect.signature(function).parameters.values()
    return [[each.name, each.kind.name, each.default is each.empty] for each in own]


def signatures():
    """By dotted name. A property has None, since it only has to be there."""
    found = {}
    for module in (importlib.import_module(f"core.{name}") for name in MODULES):
        for name, value in vars(module).items():
            home = getattr(value, "__module__", "") if callable(value) else ""
            is_own = home == module.__name__ or name in getattr(module, "__all__", ())
            if is_own and not name.startswith("_") and (inspect.isclass(value) or inspect.isroutine(value)):
                found |= _with_members(f"{module.__name__}.{name}", value)
    return found


def _with_members(path, value):
    found = {path: parameters(value)}
    members = vars(value).items() if inspect.isclass(value) else ()
    for name, member in members:
        if not name.startswith(("_", "model_")):
            found[f"{path}.{name}"] = parameters(member) if inspect.isfunction(member) else None
    return found


def released():
    return json.loads(gzip.decompress(FIXTURE.read_bytes()))


def resolved(path):
    *owner, name = path.split(".")
    home = pkgutil.resolve_name(".".join(owner))
    is_a_field = is_dataclass(home) and name in home.__dataclass_fields__
    return None if is_a_field else getattr(home, name)


if __name__ == "__main__":
    FIXTURE.write_bytes(gzip.compress(json.dumps(released() | {sys.argv[1]: signatures()}).encode(), mtime=0))
