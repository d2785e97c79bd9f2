"""A made-up sheet that uses every kind of line."""

from core.sheet import Sheet
from core.sheet_text import merge, read_sheet

KNIGHT = """\
Sir Ysolde Marrow
Rank: Baronet
Body: Strength 5, Dexterity 8, Endurance 5
Mind: Wits 6, Perception 5, Tech 4
Spirit: Extrovert 6 / Introvert 2, Passion/Calm 4/2
Natural skills: Charm 6, Dodge 4, Melee 7, Observe 3, Shoot 5
Learned skills: Lore: Jumproads 3, Social 2 (Oratory), Drive (Aircraft) 1, Search 2, Speak Latin (2 pts), \
Think Machine 1
Blessings: Gracious (+2 Extrovert with guests), Keen (+1 to Observe and Search)
Curse: Rash (-2 Calm when insulted)
Gear: Lens +1d +1vp Search
Weapons: Sabre 6d, Heavy revolver (5 DMG) +1
Armor: Leather jerkin 4d
Shield: Standard (5/10, 10 hits)
Wyrd: 4
Vitality: -10/-8/-6/-4/-2/0/0/0/0/0
Rolls: Feint = sabre -2 +1d
Knighted at Pandemonium in 4996, the 2nd of her house.
"""


def sheet_from(text, system="victory"):
    return merge(Sheet(), read_sheet(text), system).sheet
