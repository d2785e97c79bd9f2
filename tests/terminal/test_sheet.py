from tests.support.sheets import KNIGHT
from tests.support.terminal import as_json, direperil


def test_a_file_is_shown_as_it_is_read(tmp_path):
    (tmp_path / "knight.md").write_text(KNIGHT, encoding="utf-8-sig")
    shown = direperil("sheet", tmp_path / "knight.md").stdout
    assert "Body: Strength 5 · Dexterity 8 · Endurance 5\n" in shown and "- Rank: Baronet\n" in shown
    data = as_json("sheet", tmp_path / "knight.md")
    assert (data["vitality"], data["armour"]) == ({"left": 10, "most": 10}, 4)
    assert data["shield"] == {"least": 5, "most": 10, "hits": 10}
    assert data["weapons"]["Heavy revolver"] == {"skill": "Shoot", "dice": 5, "goal": 1}


def test_standard_input_and_a_table_of_several():
    table = "Name,STR,Swim\nMira,4,1\nTam,2,5\n"
    assert as_json("sheet", "-", "--name", "Tam", stdin=table)["traits"] == {"Strength": 2, "Swim": 5}
    asked = direperil("sheet", "-", stdin=table)
    assert asked.exit_code == 2 and "“Mira” or “Tam”" in asked.stderr


def test_a_roll_names_doubtful_lines_and_goes_on():
    result = direperil("roll", "climb", "--sheet", "climb 4\nAgility d8")
    assert result.exit_code == 0 and "4d10" in result.stdout and "“Agility d8”" in result.stderr
