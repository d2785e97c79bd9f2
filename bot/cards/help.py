"""/help: a first roll, then the notation and rules of the party's system."""

import re
from collections.abc import Collection, Mapping
from typing import Literal

from bot.cards.card import Card, Select, control_id
from core.records.party import Party

Topic = Literal["start", "tweak", "victory", "dice", "sheets", "table", "bag", "gm", "prep"]

_TITLES: dict[Topic, str] = {
    "start": "Start here",
    "tweak": "Tweak: d10s rolled high",
    "victory": "Victory: d20s rolled low",
    "dice": "Plain dice",
    "sheets": "Sheets",
    "table": "At the table",
    "bag": "Bags",
    "gm": "For the GM",
    "prep": "Prep and data",
}
_PAGES: dict[Topic, str] = {
    "tweak": """\
Roll one d10 a rank. Each die at or above the target ({rules.base_target} unless named) is a success, \
and one is enough. A d20, the *tweak*, says how well or badly it went, and never reverses it.
`4d10 vs 7` four dice, target 7
`climb` ranks from your sheet
`6d10+2` adds 2 to each die
`climb vs 7 +1 rain` a complication, after the target
`climb need 3` takes three successes
`climb spend 1d 2p` a die and two points from your bank
`climb ignore shoulder` waives a condition
`climb practice` leaves the bank alone
`climb # any words` a label
A tweak of {rules.crit_from} or more is critically high, and of {rules.fail_to} or less critically low. \
A critical success banks a die and a point. A tweak above twice the {threshold} banks a point.""",
    "victory": """\
Roll one d20 a rank of the skill. The goal is attribute + skill: a die at or under it hits, \
and a low one is a victory point (VP).
`6+5` attribute and skill, without a sheet
`dex+shoot` or `shoot` from your sheet, as are your weapons and saved rolls
`shoot -2 dark` a modifier
`6+0` unskilled, and `pure 6` an attribute alone
`5d20 gn 11` the numbers themselves
`shoot +1d +1vp`, `shoot cap 15`, `shoot nocap` gear and abilities
`shoot ignore shoulder` waives a condition
`shoot # any words` a label
Each 1 adds a die, and two or more can buy a special effect. 19 and 20 botch, and each 20 cancels a hit. \
More botches than hits is a fumble. `/contest` attacks somebody, and `/fight` keeps a board.""",
    "dice": """\
`/dice` takes all of these, and `/roll` any that are not a pool.
`2d6+3`, `(2d6+6)*5`, `d%`, `4dF` sums
`4d6kh3`, `4d6dl`, `d20+5 adv` keep or drop
`3d6!` the highest face adds a die
`2d6ro1`, `2d6rr1` reroll once, or until it is gone
`5d8>=5` counts the dice that reach 5
`3x 2d6+1` three totals
`1d8 [+1 sword]`, `2d6 # any words` labels""",
    "sheets": """\
`/sheet set` takes your sheet as you keep it: pasted, in a form, or as a `file`. \
It says how each line was read.
`dex 6, shoot 5, Lore (Heraldry) 2` traits
`Vitality 7/10`, `Wyrd 5` tracks, in victory
`Weapons: Rapier 5d`, `Armour: 3d`, `Shield: 5/10, 15 hits`
`Blessing: Handsome (+1 Charm)`, `Gear: Scanner +1d Search`
`Rolls: Snipe = shoot +1d -2`
Other lines are notes, and what you leave out is kept. \
`shoot +1` changes a value, and `remove shoot` takes it away.
Give a `name` to start another character, and switch with `/sheet use`.
`/sheet show`, `rename` and `retire` do what they say.""",
    "table": """\
`/dice` plain dice
`/fight` brings the board down the channel
`/odds` your exact chances, in private
`/party status` banks, the intervention point and Dire Peril
`/party log`, `stats` and `rules`
`/intervene` spends the party's point to escape death, if a GM approves
`/journal` what your character knows
`/party forget-me` removes what is stored about you""",
    "bag": """\
`/bag show` is one window: pick an item to give, drop, stash, edit, use, study or combine it.
`/bag add` takes a list too: `3 torches, 40 silver, Sabre (5d)`
`/bag drop`
`/bag give` to a character or the stash, and `take` from the stash
`/bag container` packs, pouches and pockets set its capacity
`/bag combine` makes what your character knows how to
`/bag study` looks for an item's history, once""",
    "gm": """\
`/party start` names the party, and makes you its GM
`/gm call` a check that players roll with one tap
`/fight` a board that keeps turns and wounds, or setbacks
`/gm roll` hidden, open or sound only
`/gm peril` and `intervention`
`/gm bonus`, `condition` and `npc`
`/gm void` strikes out a mistaken roll, and `undo` takes back other changes too
`/gm session start` seals the dice, and `end` posts a recap
`/gm rules`, `add`, `remove`, `link` and `unlink`""",
    "prep": """\
For GMs, and always private.
`/prep import` reads a Markdown outline: a heading a scene, `>` to read aloud, \
and lines such as `Check:`, `Clue:`, `Foes:`, `Loot:` and `Next:`
`/prep run` plays it by buttons
`/prep add` a scene, clue, NPC, handout or note; `edit`, `remove` and `list` them
`/prep reveal` puts one in a journal
`/prep review` finds what a stuck table has missed
`/prep lore` and `recipe` for items
`/gm export`, `import` and `delete` the whole party""",
}


def card(party: Party, topic: Topic, command_ids: Mapping[str, int], commands: Collection[str]) -> Card:
    lines = [f"## {_TITLES[topic]}", *(_start(party) if topic == "start" else [_page(party, topic)])]
    topics = [(title, other) for other, title in _TITLES.items() if other != topic]

    def tappable(typed: re.Match[str]) -> str:
        command_id = command_ids.get(typed[1].split()[0])
        return f"</{typed[1]}:{command_id}>" if command_id and typed[1] in commands else typed[0]

    lines = [re.sub(r"`/([a-z -]+)`", tappable, line) for line in lines]
    return Card(lines, rows=[Select("More help", control_id("help_topic"), topics)])


def _start(party: Party) -> list[str]:
    first = (
        "`/table` opens your panel, and is the only command that you need.\n"
        f"To roll by typing, send `/roll` with `{party.game.first_roll}`. There is nothing to set up."
    )
    if party.system:
        return [first, f"### {_TITLES[party.system]}", _page(party, party.system)]
    return [
        first,
        "That is a **tweak** roll. For **victory**, try `5d20 gn 11`; for plain dice, `2d6+3`.",
        "A GM chooses the table's system with `/party start`.",
    ]


def _page(party: Party, topic: Topic) -> str:
    threshold = "target" if party.rules.point_threshold == "target" else "face needed"
    return _PAGES[topic].format(rules=party.rules, threshold=threshold)
