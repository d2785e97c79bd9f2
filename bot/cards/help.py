"""/help: the panel and a first roll, then the notation and rules of the party's system."""

import re
from collections.abc import Collection, Mapping
from typing import Literal

from bot.cards import settings
from bot.cards.card import Card, Select, control_id
from core.phrases import Phrase, is_english, tr
from core.records.party import Party

Topic = Literal["start", "tweak", "victory", "dice", "sheets", "table", "bag", "gm", "prep"]

_TITLES: dict[Topic, Phrase] = {
    "start": Phrase("Start here"),
    "tweak": Phrase("Tweak: d10s rolled high"),
    "victory": Phrase("Victory: d20s rolled low"),
    "dice": Phrase("Plain dice"),
    "sheets": Phrase("Sheets"),
    "table": Phrase("At the table"),
    "bag": Phrase("Bags"),
    "gm": Phrase("For the GM"),
    "prep": Phrase("Prep and data"),
}
_PAGES: dict[Topic, Phrase] = {
    "tweak": Phrase("""\
Roll one d10 for each rank. Each die at or above the target ({target} unless named) is a success, \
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
A tweak of {high} or more is critically high, and of {low} or less critically low. \
A critical success banks a die and a point. {earning}."""),
    "victory": Phrase("""\
Roll one d20 for each rank of the skill. The goal is attribute + skill: a die at or under it hits, \
and a low one is a victory point (VP).
`6+5` attribute and skill, without a sheet
`dex+shoot` or `shoot` from your sheet, as are your weapons and saved rolls
`shoot -2 dark` a modifier
`6+0` unskilled, and `pure 6` an attribute alone
`5d20 gn 11` the numbers themselves
`shoot +1d +1vp`, `shoot cap 15`, `shoot nocap` gear and abilities
`wits spend 1 wyrd` pays for a rite
`shoot ignore shoulder` waives a condition
`shoot # any words` a label
Each 1 adds a die, and two or more can buy a special effect. 19 and 20 botch, and each 20 cancels a hit. \
A roll with more botches than hits is a fumble."""),
    "dice": Phrase("""\
`/dice` takes all of these, and `/roll` any that are not a pool.
`2d6+3`, `(2d6+6)*5`, `d%`, `4dF` sums
`4d6kh3`, `4d6dl`, `d20+5 adv` keep or drop
`3d6!` the highest face adds a die
`2d6ro1`, `2d6rr1` reroll once, or until it is gone
`5d8>=5` counts the dice that reach 5
`3x 2d6+1` three totals
`1d8 [+1 sword]`, `2d6 # any words` labels"""),
    "sheets": Phrase("""\
On your panel, press **Make a character** to pick a ready-made one, or **Paste a sheet…** to bring your own. \
`/sheet set` takes a file too. The answer shows how each line was read.
`dex 6, shoot 5, Lore (Heraldry) 2` traits
`Vitality 7/10`, `Wyrd 5` tracks, in victory
`Weapons: Rapier 5d`, `Armour: 3d`, `Shield: 5/10, 15 hits`
`Blessing: Handsome (+1 Charm)` a named modifier
`Rolls: Snipe = shoot +1d -2` a saved roll
`Abilities: Snap shot = shoot -2 +1 dmg` an ability, or set one up under **Use…**
`XP 12`, `Cash: 50 silver`, `Equipment: rope`
Any other line is kept as a note. `shoot +1` changes a value, and `remove shoot` takes it away.
When you have enough experience, **Improve** appears on your panel.
`/sheet show` shows a sheet, and `/sheet use` switches between your characters."""),
    "table": Phrase("""\
Anything that is waiting for you is at the top of your panel. In a fight, the newest card has the buttons \
that you need.
**Use…** has your abilities, and items with an effect.
**Say** speaks as your character, and **Catch up** tells what you missed.
**Add to the journal**, in a message's Apps menu, keeps it in the party's journal.
`/fight` shows the board again.
`/odds` gives your exact chances, in private.
`/intervene` asks the GM to spend the party's intervention point, when characters would die.
`/journal` keeps what was read aloud and what you learnt.
`/party status` shows the banks, the intervention point and Dire Peril.
`/party log` lists rolls and changes.
`/party forget-me` removes what is stored about you."""),
    "bag": Phrase("""\
Press **Bag** on your panel, or send `/bag show`. Pick an item to give, drop, equip or study it.
**Add…** takes a list, such as `3 torches, 40 silver, Sabre (5d)`.
**Pay…** gives money to another character, to the party's stash, or to nobody.
**Combine with…** lists what your character knows how to make.
**Study** is one try at learning an item's history.
`/bag container` gives your bag a capacity."""),
    "gm": Phrase("""\
`/table` opens your panel, which starts the party and runs an evening.
**Scene** opens the scene that you are running.
**Say** narrates, or speaks as an NPC.
**Check**, **Fight** and **Peril** need no prep, and **Screen** is a roll of your own.
**Party** shows every character. You can rest them there, and give experience, rewards and conditions.
**Split…**, under **Party** in a thread, gives some characters a place of their own.
**Start a session** seals the dice, and ending it posts a recap.
**Undo** lists the latest changes, and `/gm void` undoes the last roll.
**More…** has loot, shops, clocks, NPCs and the settings.
You can also type `/gm call` for a check, `/gm roll` and `/fight`. `/gm add` makes somebody else a GM."""),
    "prep": Phrase("""\
`/prep import` reads an outline, which is a scenario in Markdown. Each heading is a scene.
`> Water rises.` a passage to read aloud
`Check: observe -> Wet prints` a check, and the clue that it earns
`Clue: Wet prints: Small and bare.`
`Foes: 3 Eel`, `Loot: 40 silver`, `Shop: rope 5 silver`
`Clock: The riders catch up 6`
`## NPC: Eel`, `## Table: Omens` headings that are not scenes
Any other line is your own note. Players see nothing until you send it.
`/prep run` opens a scene, and `/prep review` lists the clues that nobody has found.
`/gm export` gives you the whole party as files."""),
}


def card(party: Party, topic: Topic, command_ids: Mapping[str, int], commands: Collection[str]) -> Card:
    lines = [f"## {_TITLES[topic]}", *(_start(party) if topic == "start" else [_page(party, topic)])]
    topics = [(title(), other) for other, title in _TITLES.items() if other != topic]

    def tappable(typed: re.Match[str]) -> str:
        command_id = command_ids.get(typed[1].split()[0])
        return f"</{typed[1]}:{command_id}>" if command_id and typed[1] in commands else typed[0]

    lines = [re.sub(r"`/([a-z -]+)`", tappable, line) for line in lines]
    return Card(lines, rows=[Select(tr("More help"), control_id("help_topic"), topics)])


def _start(party: Party) -> list[str]:
    lines = [
        tr("`/table` opens your panel, and is the only command that you need."),
        tr(
            "To roll by typing, send `/roll` with `{roll}`. There is nothing to set up.",
            roll=party.game.first_roll,
        ),
        ""
        if is_english()
        else tr(
            "What you type stays in English: commands, rolls, the labels in sheets and outlines, and "
            "victory's traits. So do the terminal and the manual."
        ),
    ]
    if party.system:
        return [*lines, f"### {_TITLES[party.system]}", _page(party, party.system)]
    return [
        *lines,
        tr("That is a **tweak** roll. For **victory**, try `5d20 gn 11`; for plain dice, `2d6+3`."),
        tr("The GM chooses a system with **Start a party…** on the panel."),
    ]


def _page(party: Party, topic: Topic) -> str:
    rules = party.rules
    earning = settings.effect_of("point_threshold", rules.point_threshold)
    return _PAGES[topic](target=rules.base_target, high=rules.crit_from, low=rules.fail_to, earning=earning)
