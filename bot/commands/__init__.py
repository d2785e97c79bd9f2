"""Slash commands, buttons and forms, one module per subject. Importing a module registers its handlers."""

from importlib import import_module
from pkgutil import iter_modules

GROUPS = {
    "party": "The party that plays in this channel",
    "sheet": "Your characters",
    "bag": "What your character carries",
    "gm": "For the party's GMs",
    "gm condition": "Wounds and other conditions",
    "gm session": "An evening of play",
    "prep": "The GM's private notes",
}

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
