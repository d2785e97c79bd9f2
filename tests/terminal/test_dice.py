import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.terminal import as_json, direperil

EXAMPLES = json.loads((Path(__file__).parents[1] / "fixtures/worked_examples.json").read_bytes())


@pytest.mark.parametrize("name", EXAMPLES)
def test_worked_example(name):
    example = EXAMPLES[name]
    if "refusal" in example:
        result = direperil(*example["arguments"], "--json")
        assert (result.exit_code, result.stdout) == (2, "")
        assert example["refusal"] in result.stderr.lower()
    else:
        printed = as_json(*example["arguments"])
        for key, value in example["gives"].items():
            assert printed[key] == (pytest.approx(value, abs=1e-6) if isinstance(value, float) else value)


def test_a_roll_reads_well_and_needs_no_quotes():
    assert direperil(
        "roll", "6+5", "-2", "dark", "--system", "victory", "--faces", "14 10 7 2 18"
    ).stdout.splitlines() == [
        "Success: 1 VP",
        "VP [2] · hit 7 · miss 10 14 18",
        "1 VP and 1 plain success.",
        "5d20 · goal 9 (6 + 5, −2 dark) · VP target 6",
    ]


def test_a_contest_and_odds_read_well():
    contest = direperil("contest", "6+2", "6+1", "--faces", "2,3,7").stdout
    assert contest.startswith("The attacker wins\n") and contest.endswith("keeps 1 VP: 1 extra damage die.\n")
    assert direperil("odds", "3d10").stdout.startswith("Success: 87.5%\nCritical success: 4.4%\n")


@pytest.mark.parametrize(("defence", "goal"), [("dodge", 8), ("dex 9 dodge 2", 11)])
def test_a_defence_uses_the_sheet_unless_it_brings_its_own_numbers(defence, goal):
    printed = as_json("contest", "shoot", defence, "--sheet", "dex 6, shoot 1, dodge 2", "--faces", "2,3,4")
    assert (printed["attack"]["goal"], printed["defence"]["goal"]) == (7, goal)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["roll", "2d10", "--faces", "1,2"], "Too few faces"),
        (["roll", "2d10", "--faces", "1,2,3,4"], "Too many faces"),
        (["roll", "2d10", "--faces", "11,2,3"], "d10 cannot show"),
        (["roll", "2d10", "--faces", "a,b"], "whole numbers"),
        (["roll", "2d10", "--rule", "hints"], "NAME=VALUE"),
        (["roll", "2d10", "--rule", "hnts=off"], "hints"),
        (["roll", "2d10", "--jsno"], "No such option"),
        (["contest", "4", "3", "--system", "tweak"], "no contests"),
        (["odds", "2d6"], "not plain dice"),
    ],
)
def test_refusals_go_to_standard_error(arguments, cause):
    result = direperil(*arguments)
    assert (result.exit_code, result.stdout) == (2, "") and cause in result.stderr


def test_real_dice_show_every_face():
    faces = [face for _ in range(5) for face in as_json("roll", "200d6")["faces"]]
    assert set(faces) == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize("arguments", [["roll", "3"], ["contest", "6+5", "6+5"], ["odds", "3"]])
def test_dice_commands_load_neither_discord_nor_charts(arguments, tmp_path):
    ran = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "bot", *arguments],
        capture_output=True,
        text=True,
        cwd=tmp_path,
        check=True,
    )
    loaded = {line.rpartition("|")[2].strip() for line in ran.stderr.splitlines()}
    assert "core.notation" in loaded and not loaded & {"discord", "matplotlib"}
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("attack", "worn", "faces", "damage"),
    [
        (
            "shoot",
            "Armour 2d",
            "2,17,2,3,14,14,2,14",
            {"dice": 4, "wounds": 2, "armour": 1, "taken": 1, "vitality": 7},
        ),
        ("knife", "", "2,17,2,3,4,14,14", {"dice": 5, "taken": 3, "vitality": 5}),
        ("fight", "", "2,17,2,3,4,5,6", {"dice": 5, "vitality": 3}),
        ("bow", "Armour 2d\nShield 2/3, 1 hit", "2,17,2,3,14,14", {"shield": 2, "armour": 0, "taken": 0}),
        ("bow", "Shield 2/3, 1 hit", "2,17,2,14,14,14", {"shield": 0, "taken": 1}),
        ("bow", "Shield 2/3, 0 hits", "2,17,2,3,4,5", {"shield": 0, "taken": 4}),
    ],
)
def test_an_attack_is_scored_down_to_vitality(attack, worn, faces, damage):
    sheet = "str 9, dex 6, shoot 1, melee 1, fight 1\nWeapons: Bow 3d (shoot), Knife 2d"
    scored = as_json(
        "contest",
        attack,
        "dodge",
        "--sheet",
        sheet,
        "--defender-sheet",
        f"dex 3, dodge 1, end 3\n{worn}",
        "--faces",
        faces,
    )
    assert damage.items() <= scored["damage"].items()
