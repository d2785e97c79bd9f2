"""Reading an outline's pictures, clocks and random tables."""

import pytest

from core.outline.drafts import Destination, draft
from core.records.prep import pictures_of

PICTURE = "![The quay](https://example.org/a.png)"


def read(text):
    drafted = draft(text, Destination())
    return drafted.outline.notes, "\n".join((*drafted.gaps, *drafted.outline.left_out))


@pytest.mark.parametrize(
    "text",
    [
        f"> Rain.\n{PICTURE}",
        f"> Rain.\n\n{PICTURE}",
        f"{PICTURE}\n\n> Rain.",
        f"> {PICTURE}\n> Rain.",
        f"> Rain. {PICTURE}",
        f"> Rain.\n>\n> [{PICTURE}](https://example.org)",
        '> Rain.\n\n<img alt="The quay" src="https://example.org/a.png">',
    ],
)
def test_a_passages_picture(text):
    (scene,), _ = read(f"## Dock\n{text}")
    assert [(cue.text, [each.alt for each in cue.pictures]) for cue in scene.cues] == [
        ("Rain.", ["The quay"])
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"## Dock\n> Rain.\n\nThe map is mine.\n\n{PICTURE}",
        f"## Dock\n> Rain. ||{PICTURE}||",
        f"## Handout: Letter\nDear sir.\n\nGM: {PICTURE}",
        f"## Handout: Letter\nDear sir. %% {PICTURE} %%",
    ],
)
def test_a_picture_in_the_gms_own_text_is_never_sent(text):
    notes, gaps = read(text)
    assert not any(map(pictures_of, notes)) and "“The quay” (a picture with no place" in gaps


@pytest.mark.parametrize(
    ("picture", "told"),
    [
        ("![Map](maps/quay%20side.png)", "“maps/quay side.png” (a file"),
        ("![[quay.png]]", "“quay.png” (a file"),
        ("![Map](http://example.org/a.png)", "not a sound https address"),
        ("![Map](https://example.org:99999/a.png)", "not a sound https address"),
        ("![Map](https://localhost/a.png)", "not a sound https address"),
        ("![Map](https://me:secret@example.org/a.png)", "not a sound https address"),
    ],
)
def test_a_picture_that_cannot_be_shown_is_named(picture, told):
    (scene,), gaps = read(f"## Dock\n> Rain.\n{picture}")
    assert told in gaps and [cue.text for cue in scene.cues] == ["Rain."] and not pictures_of(scene)


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        (
            "https://cdn.discordapp.com/attachments/1/2/a.png?ex=1&hm=2",
            "https://cdn.discordapp.com/attachments/1/2/a.png",
        ),
        ("https://münchen.example/straße.png?w=2", "https://xn--mnchen-3ya.example/stra%C3%9Fe.png?w=2"),
    ],
)
def test_an_address_is_sent_as_discord_needs_it(typed, sent):
    (scene,), _ = read(f"## Dock\n> Rain.\n![Map]({typed})")
    assert [each.address for each in pictures_of(scene)] == [sent]


@pytest.mark.parametrize(
    ("line", "filled"),
    [
        ("Clock: Gate 2 falls 6", 0),
        ("- **Clock:** Gate 2 falls (6 steps)", 0),
        ("### Clock: Gate 2 falls 2/6", 2),
    ],
)
def test_a_clock(line, filled):
    (scene, clock), _ = read(f"# Tale\n## Dock\n{line}")
    assert (clock.title, clock.filled, clock.steps, clock.scene_id) == ("Gate 2 falls", filled, 6, scene.id)


@pytest.mark.parametrize(
    "line",
    [
        "Clock: Dawn",
        "Clock: Dawn 99",
        "Clock: Dawn 7/6",
        "Clock: 6",
        "Clocks: Dawn 4, Riders 6",
        "Clock: Alarm (4) - guards in 2",
    ],
)
def test_a_doubtful_clock_stays_the_gms_text(line):
    (scene,), gaps = read(f"## Dock\n{line}")
    assert scene.text == line and "its steps" in gaps


@pytest.mark.parametrize(
    ("entries", "ranges", "gap"),
    [
        ("- 2 wolves\n- 3 bears", [(1, 1, "2 wolves"), (2, 2, "3 bears")], ""),
        ("1. Rain\n1. Fog", [(1, 1, "Rain"), (2, 2, "Fog")], ""),
        ("Roll at dusk.\n\n1–3 Rain\n4 Fog", [(1, 3, "Rain"), (4, 4, "Fog")], ""),
        (
            "| d100 | Sky |\n|---|---|\n| 01-60 | Rain |\n| 61-00 | Fog |",
            [(1, 60, "Rain"), (61, 100, "Fog")],
            "",
        ),
        ("- 1-3: Rain\n- 3-4: Fog", [(1, 3, "Rain"), (3, 4, "Fog")], "overlap at 3"),
        ("- 1-2 Rain\n- 5-6 Fog", [(1, 2, "Rain"), (5, 6, "Fog")], "no entry has 3, 4"),
        ("- 1-2 Rain\n- Fog", [(1, 1, "1-2 Rain"), (2, 2, "Fog")], "only some entries"),
    ],
)
def test_a_random_table(entries, ranges, gap):
    (table,), gaps = read(f"## Table: Sky\n{entries}")
    assert [(each.low, each.high, each.text) for each in table.entries] == ranges
    assert gap in gaps and bool(gap) == bool(gaps)


@pytest.mark.parametrize(
    "picture",
    [
        "![GM: trap map](https://example.org/t.png)",
        "![Map, secret: a door](https://example.org/t.png)",
        '<img class="secret" src="https://example.org/t.png">',
    ],
)
def test_a_picture_that_is_marked_as_the_gms_is_held_back(picture):
    (scene,), gaps = read(f"## Dock\n> Rain.\n\n{picture}")
    assert not pictures_of(scene) and "marked as yours" in gaps


@pytest.mark.parametrize(
    ("lines", "alias"),
    [("Known as: Monk (really the abbot)", "Monk"), ("Alias: Fox", "Fox"), ("Also known as: Fox", "Fox")],
)
def test_an_alias(lines, alias):
    (npc,), _ = read(f"## NPC: Crane\n{lines}")
    assert npc.alias == alias and ("abbot" in npc.text) == ("abbot" in lines)


def test_an_alias_in_the_middle_of_a_line_is_reported():
    assert "a line of its own" in read("## NPCs\n- Vane: the traitor. Known as: Masked man")[1]


def test_a_list_of_clocks_and_a_remark_in_a_title():
    notes, _ = read("# Tale\n## Dock\n> Rain.\n## Clocks\n- Dawn 4\n- The rite (on the mayor) 6")
    assert [(each.title_for_players, each.scene_id) for each in notes[1:]] == [
        ("Dawn", None),
        ("The rite", None),
    ]


@pytest.mark.parametrize(
    ("entries", "texts"),
    [
        ("- A pedlar.\n  - He is the prince.\n- Fog", ["A pedlar. (He is the prince.)", "Fog"]),
        ("| d2 | Rumour | True |\n|-|-|-|\n| 1 | He is dead | No |", ["He is dead (No)"]),
        ("1. A pedlar\n2. 2-4 wolves", ["A pedlar", "2-4 wolves"]),
        ("- Clue: A boot: wet\n- Fog", ["Clue: A boot: wet", "Fog"]),
    ],
)
def test_what_an_entry_holds(entries, texts):
    (table,), _ = read(f"## Table: Sky\n{entries}")
    assert [each.text for each in table.entries] == texts


@pytest.mark.parametrize(
    ("lines", "gap"),
    [
        ("- Fog\n- Check: climb vs 7", "“Check: climb vs 7” stands under a table"),
        ("- Fog\n\n> A second passage.", "“A second passage.” stands under a table"),
        ("- Fog\n- Secret: a door opens", "not one of the table's entries"),
        ("| d4 | Name | d4 | Name |\n|-|-|-|-|\n| 1 | Al | 3 | Cy |", "Its columns repeat"),
    ],
)
def test_a_doubtful_line_of_a_table_is_reported(lines, gap):
    assert gap in read(f"# Tale\n## Dock\n> Rain.\n### Table: Sky\n{lines}")[1]


@pytest.mark.parametrize(
    ("line", "label"), [("- Fight: three Ghouls", "Foes"), ("**Timer:** Dawn 4", "Clock")]
)
def test_a_word_that_is_nearly_a_label_is_asked_about(line, label):
    (scene,), gaps = read(f"## Dock\n{line}")
    assert not scene.cues and scene.text and f"would need the label “{label}:”" in gaps
