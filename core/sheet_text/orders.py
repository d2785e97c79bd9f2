"""Text such as `heal 2`, which reads as a new trait and is more likely an order."""

import re

from core.phrases import tr
from core.reading.names import Question
from core.sheet import Sheet
from core.text import capitalised, fold

_AN_ORDER = re.compile(r"(heal|healed|hurt|damage|wounds?|shield):? ?([+-]?) ?(\d\d?)[.!]?")


def ask_if_an_order(text: str, sheet: Sheet) -> None:
    """Asks what was meant, if that is the whole text and the sheet has no such trait."""
    found = _AN_ORDER.fullmatch(fold(text))
    if not found or sheet.get(word := found[1]) or (word == "shield" and not found[2]):
        return
    amount, answers = int(found[3]), []
    if word == "shield" and (shield := sheet.shield):
        hits = max(shield.hits + int(found[2] + found[3]), 0)
        line = f"Shield: {shield.name} {shield.least}/{shield.most}, {hits} hits"
        answers.append((tr("The shield has {hits} hits", hits=hits), line))
    elif word != "shield":
        change = f"{'+' if word.startswith('heal') else '-'}{amount}"
        answers.append((f"Vitality {change}", f"vitality {change}"))
    answers.append(
        (
            tr("A trait: {word} {amount}", word=capitalised(word), amount=amount),
            f"Traits: {word} {amount}",
        )
    )
    raise Question(tr("What does “{text}” mean?", text=text.strip()), "traits", *answers)
