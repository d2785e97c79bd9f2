"""Every stated limit, and the field types that hold stored values to them."""

from typing import Annotated

from annotated_types import Interval, Len, MaxLen, Predicate

from core.phrases import tr
from core.refusal import Refusal

ROLL_LENGTH = 300
POOL = 30
NUMBER = 99
ADDED_DICE = 100
PLAIN_DICE = 200
PLAIN_SIDES = 1000
PLAIN_CONSTANT = 1_000_000
PLAIN_TOTAL = 10**12
REPEATS = 20
NESTING = 20

SHEET_KIBIBYTES = 256
SHEET_LENGTH = SHEET_KIBIBYTES * 1024
SHEET_LINE = 12_000
SHEET_PARTS = 2000
SHEET_CELLS = 1000
TRAITS = 200
WEAPONS = 25
BOONS = 50
SAVED_ROLLS = 25
SHEET_NOTES = 500
SHEET_NOTES_LENGTH = 32_000
NAME_LENGTH = 40
TITLE_LENGTH = 80
REMARK_LENGTH = 300
PLAN_LENGTH = 1000
NOTE_LENGTH = 4000
SEARCH_LENGTH = 30

CHARACTERS_A_PLAYER = 25
CHARACTERS = 500
NPCS = 500
CONDITIONS = 12
CONDITION_SKILLS = 12
SKILL_LIST_LENGTH = 1200
GMS = 25
LINKED_CHANNELS = 50
CALLED_CHARACTERS = 30
FIGHTERS = 40
GROUPS = 8
# The latest of a group's cues that are remembered as sent.
GROUP_CUES = 100
VOTES = 30
# Of each kind, the latest that a panel looks at.
OPEN_MATTERS = 20
BONUS_GIFT = 999
EXPERIENCE = 9999
HIGHEST_RANK_BOUGHT = 10
STRAIN = 999
MOVES = 1001
LISTED_SKILLS = 100

ITEMS = 1000
LISTED_ITEMS = 50
QUANTITY = 1_000_000
UNITS = 10_000
NOTES = 1000
PARTY_ITEMS = 20_000
ITEMS_IN_USE = 12
ITEM_MODIFIERS = 4
INGREDIENTS = 5
WAYS_FORWARD = 10
JOURNAL_PASSAGES = 500
JOURNAL_NOTES = 500
SHARED_NOTES = 1000
CUES = 25
WORDINGS = 10
PICTURES = 4
ADDRESS_LENGTH = 500
SPEECH_LENGTH = 2000
CLOCK_STEPS = 20
TABLE_ENTRIES = 100
TABLE_DIE = 1000
CUES_LENGTH = 12_000
OUTLINE_MEBIBYTES = 1
OUTLINE_LINES = 50_000
OUTLINE_BRACKETS = 20_000
OUTLINE_GAPS = 1000
OUTLINE_SHEET_ENTRIES = 10_000

MEBIBYTE = 2**20
IMPORT_MEBIBYTES = 25
UNPACKED_MEBIBYTES = 128
HEAVY_A_MINUTE = 20

# Far inside what SQLite and any JSON reader hold exactly.
LARGEST_COUNT = 2**50

Count = Annotated[int, Interval(ge=0, le=LARGEST_COUNT)]
Id = Count
Experience = Annotated[int, Interval(ge=-EXPERIENCE, le=EXPERIENCE)]
Timestamp = Annotated[int, Interval(ge=0, le=2**33)]
Score = Annotated[int, Interval(ge=0, le=NUMBER)]
Signed = Annotated[int, Interval(ge=-NUMBER, le=NUMBER)]
Name = Annotated[str, Len(1, NAME_LENGTH)]
OptionalName = Annotated[str, MaxLen(NAME_LENGTH)]
Title = Annotated[str, Len(1, TITLE_LENGTH)]
OptionalTitle = Annotated[str, Len(0, TITLE_LENGTH)]
Remark = Annotated[str, MaxLen(REMARK_LENGTH)]
LongText = Annotated[str, MaxLen(NOTE_LENGTH)]
# Text, because JSON tools round whole numbers as large as Discord's.
DiscordId = Annotated[str, Len(1, 20), Predicate(str.isdecimal)]
OptionalDiscordId = Annotated[str, MaxLen(20)]


def at_most(value: float, most: int, refusal: str, /, **places: object) -> None:
    """Refuse a value past its limit. `refusal` is a phrase in English, with a place for `most`."""
    if value > most:
        raise Refusal(tr(refusal, most=most, **places))
