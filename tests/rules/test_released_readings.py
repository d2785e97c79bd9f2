"""Every text that the release accepted reads the same, unless it is of a kind that the release misread."""

import gzip
import json
import re

from tests.pins import readings
from tests.pins.__main__ import PINNED

PINS = json.loads(gzip.decompress(PINNED.read_bytes()))

ROLLS_CORRECTED = {
    "an operator became a label": r"\S(?:dl|d1|-L|ro1|rr1|>=5)|(?<!ly|ge)!|\*2|(?<!1)/2|x2",
    "another bot's operator became a label": r" (?:r1|t5)|\b(?:adv|dis)\b",
    "a trait in a sum became a label": r"\+ ?(?:climb|str|nonsense|luck)|guards.*\+shoot",
    "a label's numbers were counted": r"10-20|\+1 sword|k\.o\.|(?:vs 15|goblin 2|[a-z])(?: ?[-+] ?)\d",
    "two signs were read as one": r"- -1",
    "text after an arrow was dropped": r"→",
    "spending became a label": r"spending a point",
    "a speciality was missed or mistaken": r"jumproads|lore,? [(\[]?[a-z]{4}",
    "a weapon or a skill was taken for an attribute": r"rapier|etiquette.*unskilled",
    "a label's word and number were taken for a skill": r"dodging 2.*etiquette|etiquette,? dodging 2",
}
SHEETS_CORRECTED = {
    "an age, a total or a die became a trait": r"Age|Total 12|Agility d8",
    "belongings became traits": r"Equipment",
    "a heading became part of a name": r"Mind|Backstory|Mira of the Hills|(?:Attributes|Skills) \S",
    "armour became a trait": r"Armor \d+d",
}


def changed(pins, reading):
    return [pin[0] for pin in pins if pin[-1] is not None and reading(pin) != pin[-1]]


def check_accounted_for(texts, corrected):
    assert [text for text in texts if not re.search("|".join(corrected.values()), text)] == []
    assert [
        kind for kind, pattern in corrected.items() if not any(re.search(pattern, t) for t in texts)
    ] == []


def test_rolls():
    check_accounted_for(changed(PINS["rolls"], lambda pin: readings.of_roll(*pin[:2])), ROLLS_CORRECTED)


def test_sheets():
    def under_no_heading(traits):
        """Tracks are no longer sorted as attributes or skills."""
        return traits and [[n, v, None if n in ("Vitality", "Wyrd") else h, p] for n, v, h, p in traits]

    pins = [(text, under_no_heading(traits)) for text, traits in PINS["sheets"]]
    check_accounted_for(changed(pins, lambda pin: readings.of_sheet(pin[0])), SHEETS_CORRECTED)
