"""Outlines as editors save them."""

from dataclasses import replace
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import limits
from core.bag import Things
from core.notation import Reader
from core.outline.drafts import Destination, draft
from core.outline.files import text_of
from core.outline.reading import read_outline
from core.outline.updating import updated
from core.outline.writing import write_outline
from core.records.adventures import Prep
from core.records.prep import Clue, Cue, History, Memo, NpcNote, Recipe, Scene, filed_as
from core.refusal import Refusal
from core.sheet import Sheet
from core.text import one_line, printable
from tests.support.sheets import sheet_from

PLAIN = """# The archive

## The stairs
> Water stands on the fourth step.

The keeper left.
- Check: observe vs 7 +1 dark -> Wet prints
- Clue: Wet prints: Small, bare, and going down!
- Foes: 3 Eel
- Loot: 2 candles, 40 silver
- Next: The stacks, The keeper's house

## The stacks
Pace: incidental

## NPC: Eel
bite 3, swim 5
Reason: The flood.
"""
SAVED_BY = {
    "Obsidian": """---
tags: [rpg]
aliases:
  - Archive
---
# The archive
### The stairs
> [!quote]- Read aloud
> Water stands on the ==fourth== step.
The keeper left.
![[map.png]]
- [ ] **Check**:: observe vs 7 +1 dark → [[#Wet prints]]
- [x] **Foes:** 3 [[Bestiary/Eel|eels]]
- Loot: 2 candles, 40 silver
- Next:
\t- [[The stacks]]
\t- [[Town#The keeper's house|home]]

> [!clue] Wet prints
> Small, bare, and going down!

### The stacks
pace: Incidental
### Eel (NPC)
```
bite 3
swim 5
```
REASON: The flood.
""",
    "Notion": """# The archive

## 1. The stairs

> Water stands on the fourth step.
>\x20

<aside>
The keeper left.

</aside>

- **Check:** observe vs 7 +1 dark → Wet prints
- **Clue:** **Wet prints** — Small, bare,
    and going down!
- **Foes:** 3 [Eel](https://www.notion.so/Eel-12ab)
- **Loot:** 2 candles, 40 silver
- **Next:** 2 or [The keeper's house](The%20house%2012ab.md)

---

## Scene 2: The stacks

Pace: incidental

## NPCs

### Eel

#### Stats

| Trait | Value |
| --- | --- |
| bite | 3 |
| swim | 5 |

#### Motivation

The flood.
""",
    "Google Docs": """# **The archive** {#the-archive}

## **1\\. The stairs** {#1.-the-stairs}

**Read aloud:** *Water stands on the fourth step.*

The keeper left.

* Check: observe vs 7 \\+1 dark \\-\\> Wet prints\x20\x20
* Clue: Wet prints: Small, bare, and going down\\!\x20\x20
* Foes: 3 Eel\x20\x20
* Loot: 2 candles, 40 silver\x20\x20
* Next: [The stacks](#2.-the-stacks); The keeper's house

![][image1]

2. ## **The stacks**

Pace \\- incidental

## **NPC \\- Eel**

bite 3, swim 5\x20\x20
Reason: The flood.

[image1]: <data:image/png;base64,iVBORw0KGgo=>
""",
    "bold lines for headings": PLAIN.replace("## ", "**")
    .replace("# The archive", "**The archive**")
    .replace("stairs\n", "stairs**\n")
    .replace("stacks\n", "stacks**\n")
    .replace(": Eel\n", ": Eel**\n"),
    "no headings at all": PLAIN.replace("## The s", "Scene: The s").replace("## ", ""),
    "no space after the hashes": PLAIN.replace("## ", "##"),
    "a web page, with hard spaces": PLAIN.replace(" ", "\xa0"),
    "Notepad": PLAIN.replace("\n", "\r\n"),
    "a chat's code block": f"```markdown\n{PLAIN}```\n",
}


def gist(text):
    read = draft(text, Destination())
    return read.outline.title, sorted(map(repr, without_ids(read.outline.notes))), read.sheets, read.gaps


def without_ids(notes):
    places = {note.id: note.title for note in notes}
    for note in notes:
        cues = {"cues": sorted(note.cues, key=repr), "place": 0} if note.kind == "scene" else {}
        yield replace(note, id=0, scene_id=places.get(note.scene_id), under=None, order=0, **cues)


def test_the_plain_form():
    stairs, clue, stacks, eel = (read := draft(PLAIN, Destination())).outline.notes
    assert stairs.cues == (
        Cue("aloud", "Water stands on the fourth step."),
        Cue("check", "observe vs 7 +1 dark", "Wet prints"),
        Cue("foes", "3 Eel"),
        Cue("loot", "2 candles, 40 silver"),
    )
    assert (stairs.text, stairs.ways) == ("The keeper left.", ("The stacks", "The keeper's house"))
    assert (clue.title, clue.text, clue.scene_id) == ("Wet prints", "Small, bare, and going down!", stairs.id)
    assert (stacks.pace, eel.reason, eel.text) == ("incidental", "The flood.", "")
    assert read.sheets[0].after == sheet_from("bite 3, swim 5")


@pytest.mark.parametrize("editor", SAVED_BY)
def test_every_editor_gives_the_same(editor):
    assert gist(SAVED_BY[editor]) == gist(PLAIN)


def test_what_is_left_out_is_named():
    assert read_outline(SAVED_BY["Obsidian"]).left_out == (
        "the front matter",
        "pictures",
        "“map.png” (a file on your computer)",
    )


def test_each_kind_of_gap():
    text = """## Dock
- Check: 2d6
- Check: climb vs 700
- Check: swim -> Nothing
- Foes: Rat, 2 Ghost
- Loot: 2d6 silver
- Loot: Widowmaker (5d)
- Pace: brisk
- Next: The moon
- Check: swim vs 7. If they fail he escapes
- Loot: ring (cursed)
## Recipe: Tea
Leaves and water
## NPCs
- Ada: brawl 3
## NPC: Rat
## History: Crown
Old.
"""
    read = draft(text, Destination(Reader("tweak")))
    gaps, advice = "\n".join(read.gaps), "\n".join(read.advice)
    assert "fewer than two ways forward" in advice and "2 NPCs have no reason: Ada, Rat" in advice
    for gap in (
        "the way “The moon” leads nowhere",
        "“2d6” cannot be read",
        "“climb vs 700” cannot be read",
        "earns “Nothing”, which is no clue",
        "the foe “Rat” has no sheet",
        "the foe “Ghost” has no sheet",
        "“2d6 silver” cannot be read",
        "“Widowmaker (5d)” is only a name",
        "Crown: no loot or bag has the item",
        "Tea: the recipe cannot be read",
        "Line 8: “Pace: brisk” is neither",
    ):
        assert gap in gaps
    assert len(gaps.splitlines()) == 11
    assert "leads nowhere" in gaps.splitlines()[0]


@pytest.mark.parametrize(
    "text",
    [
        "## A\n> Hello.\nxyzzy",
        "## A\n> Hello. %% xyzzy %%",
        "## A\n> Hello. <!-- x\n>\n> xyzzy -->",
        "## A\n> Hello.\n> GM: xyzzy",
        "## A\n> [!note]\n> xyzzy",
        "## A\n> [!quote] If xyzzy\n> Hello.",
        "## A\n- Clue: B: Hello.\nThe xyzzy lies.",
        "## A\n- Clue: B: Hello.\n  - xyzzy",
        "## Handout: A\nHello.\n\n%%\n## xyzzy\n%%",
        "## Handout: A\nHello.\n> [!secret] xyzzy",
        "## Handout: A\nHello.\n\nGM note: xyzzy",
        "## A\n> Hello.\n\n> **GM:** Not this.\n>\n> Nor xyzzy.",
        "## A\n> Hello. ~~xyzzy~~",
        "## A\n> **DM:** xyzzy",
        "## Handout: A\nHello.\n\n<aside>\nOne.\n\nxyzzy\n\n</aside>",
        "## Handout: A\nHello.\n\nGM: Forged.\nBy xyzzy.",
        "## Handout: A\nHello.\n\nGM: two things\n- one\n- xyzzy",
        "## Handout: A\nHello.\n\n> [!secret] Truth\n> xyzzy",
        "## Clue: A\nHello.\nNote: one,\nxyzzy",
        "## A\n> Hello. SECRET: xyzzy",
        "## A\n> Hello.\n\n### Keeper's notes\nOne.\n\n> xyzzy\n>\n> xyzzy",
        "## A\n> Hello.\n\n**GM note:**\n> xyzzy\n>\n> xyzzy",
        "## A\n> Hello.\n## GM only\n> xyzzy",
        "## A\n> Hello. **Keeper's note.** xyzzy",
        "## A\n> Hello.\n>\n> **Secret** xyzzy",
        "## A\n> Hello. ||One\n>\n> xyzzy|| ",
        "## A\n> Hello. ||xyzzy\n> too||",
        "## A\n> Hello.\n\n>!xyzzy!<",
        "## A\n> Hello. >!xyzzy!<",
        "## A\n> Hello.\n> **Storyteller.** xyzzy",
        "## A\n> Hello.\n> referee's note - xyzzy",
        "## A\n> Hello. <span class='big secret'>a <span>b</span> xyzzy</span>",
        '## Handout: A\nHello.\n\n<section class="secret">\n\nOne.\n\n## xyzzy\n</section>',
        "## A\nxyzzy <div class='descriptive'>Hello.</div> xyzzy",
        "## A\n{{descriptive\nHello.\n}}\nxyzzy\n{{note\n> xyzzy\n}}",
        "## Handout: A\nHello.\n### GM notes\nOne.\n\nxyzzy",
        "## Handout: A\nHello.\n\n## ~~Cut~~\nxyzzy",
        "## A\n> Hello.\n\n## ~~Cut~~\n> xyzzy",
        "## A\n> Hello. (GM: it (all) is xyzzy)",
        "## A\n> Hello. ~~a (GM: b) xyzzy~~",
        "## A\n> Hello.\n> (GM: it (all)\n> is xyzzy)",
        "## Handout: A\nHello. GM: forged by\nxyzzy",
        "## Handout: A\nHello.[^1]\n\n[^1]: xyzzy",
        "## Handout: A\nHello.\n### GM only\nxyzzy",
        "## A\n> Hello.\n## ~~Cut~~\n- Clue: B: xyzzy\n### Cellar\n> xyzzy",
        "## A\nClue: B: Hello. Note: xyzzy",
        "## A\n> [!quote] xyzzy (GM: slowly)\n> Hello.",
        "## A\n> Hello.\nxyzzy\n>\n",
        "## A\n- Read aloud:\n  Hello.\n\n  xyzzy",
        "## Handout: A\nHello.\n\nD.M.: xyzzy",
        "## Handout: A\nHello.\n\nG.M. notes: xyzzy",
        "## Handout: A\nHello.\n\nGM-only: xyzzy",
        "## A\n> Hello. [Secret: xyzzy]",
        "## A\n> Hello.^[xyzzy] ^door",
        "## A\n- Clue: B: Hello. GM: xyzzy",
        "## A\n> Hello.\n\n> GM - xyzzy",
        "## A\n> Hello.\n\n> DM’s note — xyzzy",
        "## A\n> Hello.\n\n> **GM's eyes only:** xyzzy",
        "## A\n> Hello.\n\n> Note to self: xyzzy",
        "## A\n> Hello.\nxyzzy\n>\n> GM: more",
    ],
)
def test_the_gms_asides_are_kept_and_never_for_players(text):
    notes = read_outline(text).notes
    for_players = [note.text for note in notes if note.kind in ("clue", "handout")]
    for_players += [cue.text for note in notes if note.kind == "scene" for cue in note.cues]
    assert for_players in (["Hello."], []) and "xyzzy" in repr(notes)


@pytest.mark.parametrize(
    ("text", "cues"),
    [
        ("> [!quote] Now\n> Shut.\n\n> [!quote] Later\n> Open.", [("aloud", "Shut."), ("aloud", "Open.")]),
        ("> One. %% x %%\n> Two.", [("aloud", "One.\nTwo.")]),
        ("> One.\nTwo.\nThree.\n> \n\nMine.", [("aloud", "One.\nTwo.\nThree.")]),
        (
            "- Read aloud\n\n    One.\n\n    Two.\n\n- Loot\n    - rope",
            [("aloud", "One.\n\nTwo."), ("loot", "rope")],
        ),
        ("- Check: climb\n- Loot:\n  - Nothing\n  - rope", [("check", "climb"), ("loot", "rope")]),
        ("Loot: key\n\nLoot:\n- None\n- rope\n- hook", [("loot", "key"), ("loot", "rope\nhook")]),
        ("**Loot**\n\n| Item | Qty |\n|---|---|\n| Rope | 2 |", [("loot", "2 Rope")]),
        ("Loot:\n- a (GM: x)\n- ~~b~~\n- c. GM: x\n- d\n\n~~Foes:~~\n- e", [("loot", "a\nc.\nd")]),
        ("Read aloud:\nOne (GM: pause).\nTwo.", [("aloud", "One.\nTwo.")]),
        ("> Door 12. GM: a trap", [("aloud", "Door 12.")]),
        ("- Read\n  - the rules", []),
        ("### DM note\nx\n- Loot: rope", []),
        ("Foes: [[Captain Rusk|Rusk]] as Mask", [("foes", "Captain Rusk as Mask")]),
        ("Foes: [[Eel|3 eels]]", [("foes", "3 Eel")]),
        ("- Peril:", [("peril", "")]),
        ("Foes: [[Abbot Crane|Hooded monk]]", [("foes", "Abbot Crane as Hooded monk")]),
        ("> [A man](https://www.notion.so/Miller-the-werewolf-ab1) sits.", [("aloud", "A man sits.")]),
    ],
)
def test_what_a_scene_holds_ready(text, cues):
    (scene,) = read_outline(f"## A\n{text}").notes
    assert [(cue.kind, cue.text) for cue in scene.cues] == cues


@pytest.mark.parametrize(
    ("text", "gap"),
    [
        ("### Loot\nNothing here, unless they dig.", "you will be asked about the loot"),
        ("**Foes**\n\n| Eel | 2 |", "is a table's row"),
        ("Check: dodge against Wardn: sneak", "against “Wardn”, who has no sheet"),
    ],
)
def test_what_would_go_wrong_at_the_table_is_a_gap(text, gap):
    assert gap in "".join(draft(f"## A\n{text}", Destination(Reader("victory"))).gaps)


def test_an_abbreviation_in_loot_is_no_remark():
    text = "## A\nLoot: 10 ft. pole, Map of Mt. Doom, The Only Ring\nNext: A, A"
    assert draft(text, Destination()).gaps == ()


def test_words_between_dashes_do_not_end_a_clues_title():
    _, clue = read_outline("## A\nClue: The gardener — not the lord — has the key.").notes
    assert (clue.title, clue.text) == ("The gardener — not the lord — has the key", "")
    assert read_outline("## A\nClue: Ledger – for 1820–1825").notes[1].title == "Ledger"


def test_prose_about_an_npc_is_no_trait():
    read = draft("## NPC: Ona\nShe has 3 children.\nLost 2 ships in the war.\nsail 4", Destination())
    assert read.sheets[0].after == sheet_from("sail 4")
    assert read.outline.notes[0].text == "She has 3 children.\nLost 2 ships in the war."


def test_a_title_may_hold_a_comma_and_long_prose_goes_on_in_another_note():
    first, _, more = read_outline("## A\nNext: Up, then down, A\n\n## Up, then down\n" + "word " * 1000).notes
    assert first.ways == ("Up, then down", "A")
    assert (more.kind, more.title, more.text.split()) == ("note", "Up, then down (2)", ["word"] * 200)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "nothing in that outline"),
        (b"%PDF-1.7", "a PDF"),
        (b"PK\x03\x04\x00", "a zip or a Word file"),
        ("## A".encode("utf-16"), "not text in UTF-8"),
        (b"{\\rtf1 A}", "another program's format"),
        (b"## A\n" + b"x" * limits.MEBIBYTE, "1 MiB"),
        (b"## A\n" * 1001, "1,000 notes"),
        (b"## A\n" + b"- Check: a\n" * 26, "Line 27, under “A”: The limit is 25"),
        (b"## A\n" + b">" * 50 + b" x", "nested too deeply at line 2"),
        (b"## A\n%% x\n## B", "begins on line 2 is never closed"),
        (b"## Recipe: A\nIngredients: " + b"a " * 600, "1,000 characters"),
        (b"## A\nNext: " + b"a, " * 2000, "3,000 characters"),
        (b"![" * 20_001, "20,000 links"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_name_their_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_outline(text_of(data))


_BITS = [
    *'#>*_`[]\\|:-!%<=.,;()"',
    "\n",
    "\n\n",
    " ",
    "  ",
    "1",
    "é",
    "\xa0",
    "GM: ",
    "Check: ",
    "Clue",
    "Next: ",
    "- ",
    "## ",
    "```",
    "%%",
    "->",
]
JUMBLE = st.lists(
    st.sampled_from([*_BITS, "fog", "The", "Loot", "bite 3", "NPC: ", "[[", "]]", "&amp;"]), max_size=12
).map("".join)
TEXT = JUMBLE.map(printable)
LINE = JUMBLE.map(one_line).filter(bool)
TITLE = LINE.filter(lambda title: len(title) <= limits.NAME_LENGTH)


@settings(max_examples=400)
@given(st.lists(JUMBLE, max_size=6).map("\n".join))
def test_any_text_gives_an_outline_that_reads_back_or_a_refusal(text):
    try:
        notes = draft(f"## Start\n{text}", Destination()).outline.notes
    except Refusal as refusal:
        assert refusal.cause
    else:
        assert_reads_back(notes)


_OPENINGS = [
    "",
    "",
    "> ",
    "- ",
    "  ",
    "  - ",
    "## ",
    "### ",
    "## Handout: ",
    "## NPC: ",
    "## History: ",
    "> [!tip] ",
    "<aside>",
]
_LABELS = [
    "",
    "",
    "",
    "GM: ",
    "Clue: ",
    "Check: ",
    "Loot: ",
    "Next: ",
    "Read aloud: ",
    "Reason: ",
    "Skill: ",
    "Pace: ",
    "Stakes: ",
]
_LINES = st.tuples(
    st.sampled_from(_OPENINGS),
    st.sampled_from(_LABELS),
    st.sampled_from(["", ",", ".", ":", "\n", "\n> ", " (GM: ", ". GM:"]),
)


@settings(max_examples=400)
@given(st.lists(_LINES, min_size=1, max_size=8))
def test_no_word_is_dropped_in_silence(lines):
    words = [f"zq{letter}x" for letter in "bcdfghjk"[: len(lines)]]
    text = "\n".join(
        f"{opening}{label}{word}{end}" for word, (opening, label, end) in zip(words, lines, strict=True)
    )
    try:
        kept = repr(read_outline(text)).lower()
    except Refusal as refusal:
        assert "nothing in that outline" in refusal.cause
    else:
        assert [word for word in words if word not in kept] == [], text


def test_one_scene_with_its_parts_under_headings_and_a_table_as_prose():
    (mill,) = read_outline(
        "## Mill\n> Wheel\n\n| Check | Target |\n|--|--|\n| climb | 7 |\n### Loot\n- rope"
    ).notes
    assert mill.cues == (Cue("aloud", "Wheel"), Cue("loot", "rope")) and "| climb | 7 |" in mill.text


def assert_reads_back(notes, sheets=()):
    (written,) = write_outline(Prep(tuple(notes), {}), {name.lower(): sheet for name, sheet in sheets})
    fresh = draft(written, Destination())
    assert sorted(map(repr, without_ids(fresh.outline.notes))) == sorted(map(repr, without_ids(notes))), (
        written
    )
    assert [(each.name, each.after) for each in fresh.sheets if each.after != Sheet()] == list(sheets)
    change, _ = updated(notes, fresh.outline, count(100))
    assert tuple(map(filed_as, change.written, change.replaced)) == change.replaced
    assert len(change.written) == len(change.replaced)


@settings(max_examples=200)
@given(st.lists(TITLE, min_size=7, max_size=7), st.lists(TEXT, min_size=7, max_size=7), LINE, st.booleans())
def test_any_prep_reads_back(titles, texts, line, nested):
    parts = [
        {"id": number + 1, "title": title, "text": text, "scene_id": 1 if nested and number else None}
        for number, (title, text) in enumerate(zip(titles, texts, strict=True))
    ]
    cues = (*[Cue("aloud", texts[1])] * bool(texts[1]), Cue("check", "climb", line, line), Cue("loot", line))
    cues = cues[::-1] if nested else cues
    notes = [
        Scene(
            kind="scene", ways=(line, "B"), cues=cues, pace="incidental", public_title=titles[1], **parts[0]
        ),
        Clue(kind="clue", **parts[1]),
        Clue(kind="handout", **parts[2]),
        Memo(kind="note", **parts[3]),
        NpcNote(kind="npc", reason=line, **parts[4] | {"title": "Eel"}),
        History(kind="lore", skill="Arcana", difficulty=3, by_name=True, **parts[5]),
        Recipe(
            kind="recipe",
            ingredients=(Things("herb", 2), Things("Rope, 20 m")),
            skill="Alchemy",
            difficulty=2,
            units=0.25,
            held_back=True,
            **parts[6] | {"title": "2 tonics"},
        ),
    ]
    assert_reads_back(notes, [("Eel", sheet_from("bite 3, Vitality 4/6\nWeapons: Teeth 2d\nSlippery"))])


def test_more_than_one_outline_holds_comes_as_several():
    notes = tuple(Memo(id=each, kind="note", title=f"N{each}", text="é" * 4000) for each in range(1, 141))
    files = write_outline(Prep(notes, {}), {})
    assert len(files) == 2
    assert sum(len(read_outline(text_of(each.encode())).notes) for each in files) == len(notes)


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("## A\nMud.\nnpc: Bosun\n---\nsail 3", [("scene", "A"), ("npc", "Bosun")]),
        (
            "## Scenes\n- Meet Capt. Voss\n## Monsters\n- 4 bandits",
            [("scene", "Meet Capt. Voss"), ("npc", "bandits")],
        ),
        ("## Locations\n- A cave\n### Cellar\nWet.", [("note", "Locations"), ("scene", "Cellar")]),
        ("## Secrets and clues\n1. Secret: the well is dry", [("clue", "the well is dry")]),
        ("A\n---\nIt is over.\n---\nMud.", [("scene", "A")]),
        (f"## <a href='{'x' * 90}'>The <em>mill</em></a>", [("scene", "The mill")]),
        (f"## {'Long ' * 20}", [("scene", f"{'Long ' * 14}Long…")]),
        (
            "# T\n## Upper floor\n### 1. Hall\nDust.\n## Vault\n### Loot\n- key",
            [("scene", "Hall"), ("scene", "Vault")],
        ),
        (
            "## A\n## Notable NPCs\n**Ode:** A nun.\n\nOld.\n\n**Bo:** A smith.",
            [("scene", "A"), ("npc", "Ode"), ("npc", "Bo")],
        ),
    ],
)
def test_headings(text, titles):
    assert [(note.kind, note.title) for note in read_outline(text).notes] == titles


@pytest.mark.parametrize(
    "text",
    [
        "## A\n> ##### Running this\n> Be kind.",
        "## A\n> **Running this**\n> Be kind.",
        "## A\n> ***Bite.*** It hurts.",
        "## A\n> Rain.\n> - one",
        "## A\n> | a | b |",
        "## A\n> Rain. <span class='gm-only'>It is acid.</span>",
        "## A\n<div hidden>\n\n> It is acid.\n\n</div>",
        "## A\n<div class='descriptive'>\nRain.\n\nIt is acid.",
        "## A\n> Rain.\n>\n> > It is acid.",
        "## A\n> Rain. Note for the one who runs this game: it is acid.",
        "## A\nTitle: The hall (a trap)\n> Rain.",
        "## Clue: A\nAsh.\n### Loot\nA ring",
        "## Clue: A\nAsh.\n\n---\n\nHe did it.",
        "# T\n## History: A\nTin.\n\n**Truth**\n\nHe stole it.",
        "## A\n> Rain <ins>falls</ins>.",
        "## A\n> Rain (it is acid).",
        "## A\n> Rain. If they ask about the old butler: he lies.",
        "## A\n> It creaks, and the GM rolls.",
        "## Handout: A\nDear Ann,\nNext: the mill.",
    ],
)
def test_what_is_not_plain_prose_is_to_check(text):
    outline = read_outline(text)
    assert (outline.passages, len(outline.texts_to_check), len(outline.notes)) == ([], 1, 1)


def test_prose_with_a_colon_or_a_time_is_plain():
    text = "It is 10:30, and there is only one rule in this house: nobody goes up."
    assert read_outline(f"## A\n> {text}").passages == [text]


def test_passages_give_way_in_a_scene_that_is_too_full():
    outline = read_outline("## A\n> Mine: x\n\n" + "".join(f"> Rain {each}.\n\n" for each in range(25)))
    assert len(outline.passages) == 25 and outline.notes[0].text == "Mine: x" and outline.doubts


def test_front_matter_can_give_the_title():
    assert read_outline("---\ntitle: 'Ash'\n---\n## Inn\n## Road").title == "Ash"
