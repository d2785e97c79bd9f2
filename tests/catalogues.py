"""`python -m tests.catalogues de` brings a language's file up to date with the source, or begins one."""

import sys
from functools import cache
from pathlib import Path

from babel.messages import pofile
from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "bot" / "languages"
# The functions that take a phrase, and which of their arguments it is.
KEYWORDS = {
    **dict.fromkeys(("tr", "Phrase", "english", "Option"), (1,)),
    "tr_count": (1, 2),
    "tr_as": ((1, "c"), 2),
    "slash": (2,),
    "at_most": (3,),
}


@cache
def template():
    """Every phrase in the source."""
    found = Catalog()
    for package in ("bot", "core"):
        for path, _, phrase, _, sense in extract_from_dir(ROOT / package, keywords=KEYWORDS):
            found.add(phrase, locations=[(f"{package}/{path}", None)], context=sense)
    return found


def forms(text):
    """A phrase or a translation, as a list of its singular and any plurals."""
    return list(text) if isinstance(text, tuple | list) else [text]


def read(code):
    with (FOLDER / f"{code}.po").open("rb") as file:
        return pofile.read_po(file)


def write(code, catalogue):
    with (FOLDER / f"{code}.po").open("wb") as file:
        pofile.write_po(file, catalogue, width=None, no_location=True, ignore_obsolete=True)


def update(code):
    is_new = not (FOLDER / f"{code}.po").exists()
    blank = dict.fromkeys(
        ("header_comment", "version", "msgid_bugs_address", "last_translator", "language_team"), " "
    )
    catalogue = (
        Catalog(code.replace("-", "_"), project="direperil", fuzzy=False, **blank) if is_new else read(code)
    )
    catalogue.version = "1"
    catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    write(code, catalogue)
    return sum(not all(forms(each.string)) for each in catalogue)


if __name__ == "__main__":
    print(f"{update(sys.argv[1])} phrases have no translation.")
