"""Phrases are whole, and a translation keeps all that the code relies on."""

import ast
import re

import pytest

from bot import languages
from core import phrases
from tests import catalogues
from tests.catalogues import ROOT, forms

TRANSLATED = [each for each in languages.CODES if each != languages.ENGLISH]
_TRANSLATING = ("tr", "tr_count", "tr_as")


def source():
    for path in (*(ROOT / "bot").rglob("*.py"), *(ROOT / "core").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            yield f"{path.name}:{getattr(node, 'lineno', 0)}", node


def is_a_phrase(node):
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") in _TRANSLATING


def is_wording(node):
    """A phrase, or a text with a word in it. A bar of `"▰" * filled` is neither."""
    parts = node.values if isinstance(node, ast.JoinedStr) else [node]
    texts = (each.value for each in parts if isinstance(each, ast.Constant) and isinstance(each.value, str))
    return is_a_phrase(node) or any(re.search("[A-Za-z]", each) for each in texts)


def test_no_text_is_switched_on_by_multiplying_it():
    assert not [
        place
        for place, node in source()
        if isinstance(node, ast.BinOp)
        and isinstance(node.op, ast.Mult)
        and (is_wording(node.left) or is_wording(node.right))
    ]


def test_no_phrase_is_put_together_before_it_is_looked_up():
    assert not [
        place
        for place, node in source()
        if is_a_phrase(node) and any(isinstance(each, ast.JoinedStr | ast.BinOp) for each in node.args[:1])
    ]


def relied_on(text):
    """Its places, and whether its markup is closed. A translation may leave out the commas in a number."""
    return set(re.findall(r"\{(.*?):?\}", text.replace(",", ""))), text.count("**") % 2, text.count("`") % 2


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_translation_has_the_places_of_its_english(code):
    for message in filter(lambda each: each.id, catalogues.read(code)):
        english = forms(message.id)
        for number, translated in enumerate(forms(message.string)):
            original = english[min(number, len(english) - 1)]
            assert not translated or relied_on(translated) == relied_on(original), translated


@pytest.mark.parametrize("code", TRANSLATED)
def test_a_phrase_with_no_translation_is_english(code):
    assert languages.speaking(code, lambda: phrases.tr("A {kind} phrase", kind="new")) == "A new phrase"
    assert languages.name_of(code) != "English"


def test_a_new_language_is_one_file(tmp_path, monkeypatch):
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    assert catalogues.update("pt-BR") == len(catalogues.template()) > 2000
    begun = catalogues.read("pt-BR")
    begun["Undo"].string = "Desfazer"
    catalogues.write("pt-BR", begun)
    monkeypatch.setitem(languages._FILES, "pt-BR", tmp_path / "pt-BR.po")
    said = languages.speaking("pt-BR", lambda: (languages.in_use(), phrases.tr("Undo"), phrases.tr("Roll")))
    assert said == ("pt-BR", "Desfazer", "Roll")
