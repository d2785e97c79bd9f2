import pytest

from bot.demo.party import scenario
from tests.support.scenario import ARCHIVE
from tests.support.terminal import as_json, direperil


@pytest.fixture
def file(tmp_path):
    (path := tmp_path / "prep.md").write_bytes(
        ARCHIVE.replace("The stairs, The stacks", "Home").encode("utf-8-sig")
    )
    return path


def test_an_outline_is_checked_without_discord(file):
    read = as_json("outline", file)
    assert read["scenes"] == ["The stairs", "The stacks", "The keeper's house"]
    assert (read["clues"], read["npcs"]) == (["Wet prints", "A candle stub"], ["Eel"])
    assert read["handouts"] == ["The keeper's letter"]
    assert read["gaps"] == [
        "The keeper's house: the way “Home” leads nowhere.",
        "1 scene has fewer than two ways forward: The keeper's house. “Next:” can offer a choice.",
    ]
    assert "  Sheet: Bite: 3; Swim: 5" in direperil("outline", file).stdout


def test_a_file_that_is_not_text_is_refused(file):
    file.write_bytes(b"\x89PNG\r\n")
    result = direperil("outline", file)
    assert result.exit_code == 2 and "not text" in result.stderr


@pytest.mark.parametrize("system", ["tweak", "victory"])
def test_the_demos_scenarios_have_no_gaps(file, system):
    file.write_bytes(scenario(system))
    assert as_json("outline", file, "--system", system)["gaps"] == []
