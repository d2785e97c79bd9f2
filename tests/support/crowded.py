"""One party at every limit, less the few places that its commands need in order to do anything."""

import sqlite3
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import islice, product

from bot.actions import calls, party, rolls
from bot.actions.fights import roster
from bot.actions.turn import Caller, Turn
from bot.entropy import system_die
from bot.store import database, schema
from core import limits
from core.bag import STASH, Item, Things
from core.check import Condition
from core.records.party import Character, Person
from core.records.prep import Clue, Cue, History, NpcNote, Recipe, Scene
from core.sheet import Armour, Boon, SavedRoll, Sheet, Trait, Weapon
from tests.standin.payloads import snowflake
from tests.support.readings import AtOnce

SPARE = 3
WORDS = ["".join(letters).title() for letters in product("bdgklmprtz", "aeiou", "bdgkz", "aeiou", "x")]
TEXT = ("The café's tide rose, and fell. " * 200)[: limits.NOTE_LENGTH - 20]
_KNOWN = {"Dexterity": 6, "Wits": 6, "Endurance": 60, "Shoot": 5, "Dodge": 2, "Climb": 4, "Arcana": 2}
SHEET = Sheet(
    (
        *(Trait(*each) for each in _KNOWN.items()),
        *(Trait(f"Lore ({word})", 3) for word in WORDS[: limits.TRAITS - 9]),
    ),
    tuple(Weapon(f"{word} pistol", 1, "Shoot") for word in WORDS[200 : 200 + limits.WEAPONS]),
    Armour("Coat", 2),
    None,
    tuple(Boon("gear", word, 1, skills=("Swim",)) for word in WORDS[300 : 300 + limits.BOONS]),
    tuple(SavedRoll(word, "shoot -1") for word in WORDS[400 : 400 + limits.SAVED_ROLLS - 1]),
    tuple(f"{word} {TEXT[:55]}" for word in WORDS[: limits.SHEET_NOTES - 1]),
    wounds=3,
)
_CUES = (
    Cue("aloud", TEXT[:3400]),
    Cue("loot", ", ".join(WORDS[: limits.LISTED_ITEMS // 2])),
    *(Cue("check", f"dodge # {word} {TEXT[:200]}", WORDS[1]) for word in WORDS[: limits.CUES - 2]),
)
_CONDITIONS = tuple(
    Condition(word, 1, tuple(WORDS[: limits.CONDITION_SKILLS]))
    for word in WORDS[500 : 499 + limits.CONDITIONS]
)


@contextmanager
def new_party(path, channel_id, gm_user, system="victory"):
    """Yields a function that gives a person, or else the GM, a turn at it."""
    path.parent.mkdir(exist_ok=True)
    schema.migrate(path, schema.migrations())
    gm = Person(gm_user["id"], gm_user["username"])
    with (
        closing(sqlite3.connect(path, isolation_level=None)) as connection,
        database.transaction(connection, "BEGIN"),
    ):

        def turn(person=gm):
            return Turn(connection, Caller(snowflake(), person, channel_id), system_die, AtOnce())

        party.start(turn(), "The crowd", system)
        yield turn


def make_largest_prep(path, channel_id, gm_user):
    """One adventure of as many of the largest scenes as a party may have."""
    with new_party(path, channel_id, gm_user) as turn:
        notes = turn().store.notes
        for place, own in enumerate(notes.new_ids(limits.NOTES - SPARE), 1):
            common = {"id": own, "title": WORDS[place], "text": TEXT, "adventure": "The tide"}
            notes.save(Scene(kind="scene", cues=_CUES, place=place, order=place, **common))


def make_party(path, channel_id, gm_user, player_user, system="victory"):
    """The player has Mira, among as many characters as a player may. A fight and checks are open."""
    gm, player = (Person(each["id"], each["username"]) for each in (gm_user, player_user))
    with new_party(path, channel_id, gm_user, system) as turn:
        setting_up = turn()
        store, others = setting_up.store, (Person(snowflake(), word) for word in WORDS)
        setting_up.save_party(replace(setting_up.party, gms=(gm, *islice(others, limits.GMS - 2))))
        for _ in range(limits.LINKED_CHANNELS - SPARE):
            setting_up.parties.link(snowflake(), setting_up.seat.party_id)
        characters = _characters(store, player)
        _notes(store, characters, _items(store, characters))
        for each in characters[limits.CHARACTERS_A_PLAYER : limits.CHARACTERS - SPARE]:
            rolls.roll(turn(Person(each.owner_id, f"{each.name}'s player")), "shoot", None, False)
        for _ in range(limits.OPEN_MATTERS):
            call = calls.open_call(turn(), "dodge", "", None, None, 0)[0].call
        calls.roll_for_the_rest(turn(), call.id)
        npcs = [each.name for each in characters if each.is_npc]
        allies = [each.name for each in characters if each.in_use][: limits.FIGHTERS // 2]
        roster.bring_in(turn(), ", ".join(npcs[: limits.FIGHTERS // 2 - 1]), ", ".join(allies))


def _characters(store, player):
    owners = [player.id] * (limits.CHARACTERS_A_PLAYER - 1)
    owners += [snowflake() for _ in range(limits.CHARACTERS - SPARE - len(owners))] + [None] * (
        limits.NPCS - SPARE
    )
    names = ["Mira", *WORDS[1 : len(owners)]]
    return [
        store.characters.save(
            Character(
                id=own,
                name=name,
                owner_id=owner,
                has_sheet=True,
                in_use=name == "Mira" or owner not in (None, player.id),
                sheet=SHEET.with_traits(
                    [Trait(f"Lore ({WORDS[0]})", own % 99), Trait("Arcana", 1 + own // 99 % 20)]
                ),
                conditions=_CONDITIONS,
            )
        )
        for own, name, owner in zip(store.characters.new_ids(len(names)), names, owners, strict=True)
    ]


def _items(store, characters):
    holders = [STASH, *(each.id for each in characters[: limits.PARTY_ITEMS // limits.ITEMS - 1])]
    places = list(product(holders, WORDS[: limits.ITEMS - SPARE]))
    return [
        store.items.save(Item(id=own, holder_id=holder, name=f"{word} of the deep", quantity=99, added_at=1))
        for own, (holder, word) in zip(store.items.new_ids(len(places)), places, strict=True)
    ]


def _notes(store, characters, items):
    knowers = tuple(each.id for each in characters[: limits.CHARACTERS - SPARE])
    ids, scene_id = store.notes.new_ids(limits.NOTES - SPARE), None
    for place, (own, word) in enumerate(zip(ids, WORDS, strict=False)):
        common = {"id": own, "title": word, "text": TEXT, "scene_id": scene_id}
        if place % 5 == 0:
            note = Scene(
                kind="scene",
                ways=tuple(WORDS[0:50:5]),
                cues=_CUES,
                played=True,
                **common | {"scene_id": None},
            )
            scene_id = own
        elif place % 5 == 1:
            note = Clue(kind="clue", known_by=knowers * (place % 2 == 0), **common)
        elif place % 5 == 2:
            note = History(kind="lore", skill="Arcana", item_id=items[limits.ITEMS + place].id, **common)
        elif place % 5 == 3:
            parts = (Things(f"{each} of the deep") for each in (WORDS[0], word))
            note = Recipe(kind="recipe", skill="Arcana", difficulty=1, ingredients=tuple(parts), **common)
        else:
            note = NpcNote(kind="npc", **common | {"title": characters[-1 - place // 5].name})
        store.notes.save(note)
