"""Outlines and sheets with the habits of the people, and the editors, that wrote them."""

import pytest

from tests.support.terminal import as_json


def outline(text):
    return as_json("outline", "-", stdin=text)


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_a_label_between_two_quotations_keeps_them_apart(gap):
    lines = ("> A boat is upturned.", "**Read aloud (if they lift it):**", "> A child is asleep there.")
    read = outline(f"# The weir\n## The bank\n{gap.join(lines)}\n\n## The path\nNettles.\n")
    assert read["scenes"] == ["The bank", "The path"]
    assert read["passages"] == ["A boat is upturned.", "A child is asleep there."]


@pytest.mark.parametrize(
    "heading", ["# DM Notes: The forge\n## The truth", "# Background (DM)", "# Keeper's notes\n## The truth"]
)
def test_a_quotation_under_a_gms_heading_is_no_passage(heading):
    read = outline(f"{heading}\n> The smith set the fire.\n\n# The forge\n## The anvil\n> Sparks drift up.\n")
    assert read["passages"] == ["Sparks drift up."]


def test_a_label_between_two_quotations_is_no_heading_in_an_outline_of_one_scene():
    read = outline("## The bank\n> A boat.\n**Read aloud (if they lift it):**\n> A child.")
    assert (read["scenes"], read["passages"]) == (["The bank"], ["A boat.", "A child."])


def test_a_lone_scene_stays_one_above_its_table():
    read = outline(
        "## Quay\n> Gulls.\n\n### Table: Tide\n| d6 | Tide |\n|---|---|\n| 1-3 | Ebb |\n| 4-6 | Flood |"
    )
    assert (read["scenes"], read["passages"], read["tables"]) == (["Quay"], ["Gulls."], ["Tide"])


def test_a_title_that_is_a_template_comes_from_the_front_matter():
    read = outline("---\ntitle: The amber coast\n---\n# {{ title }}\n## The pier\nRotten.\n")
    assert (read["title"], read["scenes"]) == ("The amber coast", ["The pier"])


def test_the_terminal_keeps_advice():
    read = outline("## The pier\n> Rotten.\n- Next: The hut\n\n## The hut\n> Cold.\n")
    assert any("fewer than two ways forward" in each for each in read["advice"])
    assert read["gaps"] == read["advice"]


@pytest.mark.parametrize(
    ("rows", "traits"),
    [
        (
            [
                "| Skill | Rank |",
                "|---|---|",
                "| [Sneak](../../handbook/skills/skills-of-the-body.md#sneak) | 3 |",
                "| [First Aid](https://example.org/handbook/skills#first-aid) | 1 |",
            ],
            {"Sneak": 3, "First Aid": 1},
        ),
        (
            [
                "| Skill | Modifier | Skill | Modifier |",
                "|---|---|---|---|",
                "| Sneak | +3 | Cook | +2 |",
                "| Row | +1 | Sing | +5 |",
            ],
            {"Sneak": 3, "Cook": 2, "Row": 1, "Sing": 5},
        ),
    ],
    ids=["linked names", "two pairs of columns"],
)
def test_a_sheets_table(rows, traits):
    assert as_json("sheet", "-", stdin="\n".join(rows))["traits"] == traits
