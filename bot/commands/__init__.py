"""Slash commands, buttons and forms, one module per subject. Importing a module registers its handlers."""

from importlib import import_module
from pkgutil import iter_modules

from core.phrases import Phrase

GROUPS = {
    "party": Phrase("The party that plays in this channel"),
    "sheet": Phrase("Your characters"),
    "bag": Phrase("What your character carries"),
    "gm": Phrase("For the party's GMs"),
    "gm condition": Phrase("Wounds and other conditions"),
    "gm session": Phrase("An evening of play"),
    "prep": Phrase("The GM's private notes"),
}

for _module in iter_modules(__path__):
    import_module(f"{__name__}.{_module.name}")
