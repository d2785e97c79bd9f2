"""Run with the released commit's `core` on the path. It never replaces the fixture."""

import gzip
import json
import random
from pathlib import Path

from tests.pins import readings

PINNED = Path(__file__).parents[1] / "fixtures/released-readings.json.gz"

_POOLS = (
    "4|4d10|d10|6d10+2|climb|cl|climb 4|first aid|swim|swim 2|etiquette|lore|jumproads|rapier|wyrd|luck|"
    "dex+shoot|shoot|shoot dex|dex 6 shoot 5|6+5|6+0|wits|pure 6|wits+knavery|wits+jumproads|wits+wyrd|"
    "wits+etiquette|luck+shoot|etiquette+shoot|melee with rapier|melee with luck|5d20 gn 11|5d20 vs 11|"
    "lore heraldry|I climb the wall|per+search|Climb|ＣＬＩＭＢ|dex and melee|str+rapier"
)
_CLAUSES = (
    "vs 7|tn 8|dc 9|>=7|vs 7+2|vs 7 +1 rain|+1 rain|+2|-2 dark|−1|+1d|+1vp|cap 15|nocap|need 2|spend 1d|"
    "spend 1 die 2 points|spending a point|crit 19|fail 3|practice|ignore shoulder|the cliff|# up 2d6+1|"
    "dodging 2 guards|(carefully)|[rope]|quickly!|- at last|x2|*2|adv|unskilled|at 1/2 speed|+ luck|with rope"
)
_DICE = "2d6|d20|1d20|4d6kh3|2d20kl1|d%|3D8|4d6 keep 3|1d4|-1d4|3 d6|2d10kh1|8d6|d100|attack 1d20|(2d6)"
_TAILS = (
    "+3|-1| + 2| - 1d4|+1d6 fire| fire| + 3 str| at 10-20 ft| [+1 sword]| (+1 sword)| [fire]| # 2d6+1| vs 15|"
    " k.o. punch| - -1|dl|d1|-L|!|ro1|rr1|>=5| adv| dis| r1| t5|*2|/2|+climb|+str|+nonsense| - sneak attack|"
    " with my +1 sword| goblin 2| 10 ft|, quickly| damage!| → 2d6 + 3"
)
_NAMES = (
    "dex|Dexterity|STR|Wits|Tech|Shoot|climb|First Aid|Sleight of Hand|Épée|Lore (Heraldry)|Luck|Vitality|"
    "Wyrd|Shield|Curse|Armor|Body|Weapons|Gear|Hide/Sneak|Skill Focus|The Sight|Pick up|Age|Rank|Ride (dex)"
)
_ENTRIES = (
    "{} {}|{}: {}|{}={}|{}\t{}|{},{}|- {} {}|**{}** {}|{} ({})|{} x{}|{} {}d|{} +{}|{} {} (wits)|{} - {}"
)
_OTHER_LINES = (
    "Attributes|Skills|Learned skills|Mira of the Hills|Total 12|Agility d8|Backstory|Equipment|Mind"
)


def _pick(chance, choices, count=1):
    return chance.sample(choices.split("|"), count)


def _roll(chance):
    if chance.random() < 0.6:
        parts = _pick(chance, _POOLS) + _pick(chance, _CLAUSES, chance.randint(0, 3))
        if chance.random() < 0.15:
            chance.shuffle(parts)
        return chance.choice([" ", " ", ", "]).join(parts), chance.choice(["tweak", "victory", "none"])
    parts = _pick(chance, _DICE) + _pick(chance, _TAILS, chance.randint(0, 2))
    return "".join(parts), chance.choice(["tweak", "victory", "sum"])


def _sheet(chance):
    names = _pick(chance, _NAMES, chance.randint(1, 5))
    values = [str(chance.randint(0, 12)) for _ in names]
    if chance.random() < 0.1:
        between = chance.choice(["\t", ",", ";", " | "])
        return f"{between.join(names)}\n{between.join(values)}"
    (entry,) = _pick(chance, _ENTRIES)
    lines = list(map(entry.format, names, values))
    for other in _pick(chance, _OTHER_LINES, chance.choice([0, 0, 1, 2])):
        lines.insert(chance.randint(0, len(lines)), other)
    return chance.choice(["\n", "\n", "\r\n", ", ", "; ", " "]).join(lines)


def main():
    chance = random.Random(1)
    rolls = dict.fromkeys(_roll(chance) for _ in range(6000))
    sheets = dict.fromkeys(_sheet(chance) for _ in range(2000))
    pinned = {
        "rolls": [[text, table, readings.of_roll(text, table)] for text, table in rolls],
        "sheets": [[text, readings.of_sheet(text)] for text in sheets],
    }
    with PINNED.open("xb") as file:
        file.write(gzip.compress(json.dumps(pinned).encode(), mtime=0))


if __name__ == "__main__":
    main()
