"""Finding the character that a person means, among those that they may know of."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import replace

from bot.actions.turn import Turn, found
from core import limits, markers
from core.bag import STASH_NAME
from core.phrases import either, tr
from core.reading import names
from core.records.faces import Face, face_of
from core.records.party import Character, L, Listed, Person
from core.records.suggestions import Suggestion
from core.refusal import Refusal
from core.sheet import Sheet
from core.text import fold, matches

MENTION = re.compile(r"<@!?([0-9]{1,20})>")
# Tells namesakes apart in suggestions. Bounded, so that it fits an SQLite integer.
_BY_ID = re.compile(r"id:([0-9]{1,16})")


def own(turn: Turn) -> Character:
    return played_by(turn, turn.user)


def own_if_any(turn: Turn) -> Character:
    """The person's character, or a blank one that is not stored: looking does not join the party."""
    return own(turn) if living(turn, turn.user.id) else _unsaved(turn, turn.user.name, turn.user.id)


def _unsaved(turn: Turn, name: str, owner_id: str | None) -> Character:
    return Character(id=turn.store.characters.next_id(), name=name, owner_id=owner_id)


def by_id(turn: Turn, character_id: int) -> Character:
    """The character that a button names."""
    character = found(turn.store.characters.get(character_id))
    if character.is_npc:
        turn.require_gm()
    return character


def controlled_by_id(turn: Turn, character_id: int) -> Character:
    character = by_id(turn, character_id)
    require_control(turn, character)
    return character


def to_act_as(turn: Turn, character_id: int) -> Character:
    """The character that a button names, if they are in play and this person may act for them."""
    character = controlled_by_id(turn, character_id)
    if character.retired:
        raise Refusal(character.why_gone)
    return character


def face(turn: Turn, character: Listed) -> Face:
    """A character as players know them. An NPC goes by its name on the board, or else by its alias."""
    if not character.is_npc:
        return face_of(character, "")
    fighter = turn.fighter(character.id)
    return face_of(character, fighter.name if fighter else alias_of(turn, character))


def alias_of(turn: Turn, npc: Listed) -> str:
    """The name that a fight last gave an NPC, or else the one that its outline does."""
    return turn.store.characters.aliases().get(npc.id) or turn.store.notes.aliases().get(fold(npc.name), "")


def public_name(turn: Turn, character: Listed, typed: str) -> str:
    """What a card calls a character whom a GM has named. Part of an NPC's name never publishes the rest."""
    name = face(turn, character).name
    return typed if character.is_npc and name == character.name and fold(typed) != fold(name) else name


def id_in(typed: str) -> int | None:
    """The id that a suggestion gave in place of a name."""
    match = _BY_ID.fullmatch(typed)
    return int(match[1]) if match else None


def means_stash(typed: str | None) -> bool:
    translated = (tr("stash"), markers.name(STASH_NAME), tr("The party's stash"))
    spellings = ("stash", "the stash", "party", "party stash", "the party's stash", *map(fold, translated))
    return fold(typed or "") in spellings


def living(turn: Turn, user_id: str) -> list[Listed]:
    return [character for character in turn.store.characters.owned_by(user_id) if not character.retired]


def dead_of(turn: Turn, user_id: str) -> list[Listed]:
    """A player's dead characters, in the order of their deaths."""
    dead = (character for character in turn.store.characters.owned_by(user_id) if character.dead)
    return sorted(dead, key=lambda each: [own.id for own in turn.store.log.standing_of("died", each.id, 1)])


def in_use(characters: Sequence[L]) -> L | None:
    """Which of one player's characters they are playing. A sole one is picked by itself."""
    return characters[0] if len(characters) == 1 else next((c for c in characters if c.in_use), None)


def playing(turn: Turn) -> list[Listed]:
    """Each player's character in use. A GM's counts once it has a sheet."""
    by_owner: dict[str | None, list[Listed]] = {}
    for character in turn.store.characters.of_players():
        if character.has_sheet or not turn.party.has_gm(character.owner_id):
            by_owner.setdefault(character.owner_id, []).append(character)
    return list(filter(None, map(in_use, by_owner.values())))


def present(turn: Turn) -> list[Listed]:
    """Those who play here, and are not away."""
    return [character for character in playing(turn) if not character.away and turn.is_here(character)]


def players_here(turn: Turn) -> list[Listed]:
    return list(filter(turn.is_here, turn.store.characters.of_players()))


def npcs(turn: Turn) -> list[Listed]:
    """The NPCs who can be named here. A foe's copy exists only where its fight is."""
    elsewhere = (each for each in turn.store.fights.running() if each.group_id != turn.group_id)
    copies = {each.character_id for fight in elsewhere for each in fight.fighters if each.group}
    return [each for each in turn.store.characters.npcs() if each.id not in copies]


def played_by(turn: Turn, person: Person) -> Character:
    if usual := turn.store.characters.played_by(person.id):
        return usual
    characters = living(turn, person.id)
    if not characters:
        return create(turn, person.name, person.id)
    character = in_use(characters)
    if not character:
        listed = ", ".join(character.name for character in characters)
        raise Refusal(
            tr("{name} has several characters and none in use: {listed}.", name=person.name, listed=listed),
            "/sheet use",
        )
    if not character.has_sheet and character.name != person.name and turn.writing:
        turn.store.characters.save(replace(whole(turn, character), name=person.name))
        turn.touch_open_calls()
        turn.touch_board()
    return whole(turn, character)


def whole(turn: Turn, listed: Listed) -> Character:
    return turn.store.characters.whole(listed)


def whole_if_any(turn: Turn, listed: Listed | None) -> Character | None:
    return whole(turn, listed) if listed else None


def create(turn: Turn, name: str, owner_id: str | None, sheet: Sheet | None = None) -> Character:
    characters = turn.store.characters
    if not turn.writing:
        return _unsaved(turn, name, owner_id)
    characters.require_room_for(owner_id)
    turn.has_a_newcomer |= owner_id is not None
    return characters.save(
        Character(
            id=characters.new_id(),
            name=name,
            owner_id=owner_id,
            has_sheet=sheet is not None,
            sheet=sheet or Sheet(),
        )
    )


def known(turn: Turn) -> list[Listed]:
    """The characters whom the caller may know of. To a player, NPCs do not exist."""
    return turn.store.characters.of_players() + (npcs(turn) if turn.is_gm else [])


def controlled(turn: Turn) -> list[Listed]:
    return known(turn) if turn.is_gm else living(turn, turn.user.id)


class Unheard(Refusal):
    """A name that fits no character. It may yet be a member's, which only Discord can say."""

    def __init__(self, name: str, *spellings: str) -> None:
        cause = tr(
            "There is no character or player called “{name}” here. Pick one of the suggestions.", name=name
        )
        super().__init__(cause, *spellings)
        self.args = (name, *spellings)
        self.name = name


def look_up(turn: Turn, typed: str, among: Sequence[Listed]) -> names.Match[Listed]:
    """Look for a character by @mention, name or fragment. A member's name means their active character."""
    if mention := MENTION.fullmatch(typed):
        return names.Match([_mentioned(turn, mention[1])], True)
    if character_id := id_in(typed):
        return names.Match([character for character in among if character.id == character_id], True)
    found = names.match(typed.removeprefix("@"), among)
    if alias := _by_alias(turn, typed, among, only_on_the_board=found.whole and bool(found.fits)):
        return names.Match(alias, True)
    is_named = found.whole and all(each.has_sheet for each in found.fits) and not typed.startswith("@")
    if is_named and found.only:
        return found
    if not is_named and (members := _members_called(turn, typed.removeprefix("@"), among)):
        return names.Match(members, True)
    shown = [each for each, label in zip(among, _labels(among), strict=True) if fold(label) == fold(typed)]
    return names.Match(shown, True) if shown else _by_first_name(typed, found)


def _by_alias(turn: Turn, typed: str, among: Sequence[Listed], *, only_on_the_board: bool) -> list[Listed]:
    """An NPC answers to the name that players know. Outside a fight, somebody's real name comes first."""
    if not turn.is_gm:
        return []
    fight = turn.fight
    aliases = {each.id: alias_of(turn, each) for each in among if each.is_npc and not only_on_the_board} | {
        each.character_id: each.name for each in (fight.fighters if fight else ())
    }
    called = {own for own, alias in aliases.items() if fold(alias) == fold(typed)}
    return [character for character in among if character.id in called]


def _by_first_name(typed: str, found: names.Match[Listed]) -> names.Match[Listed]:
    """`Mira` is Mira Vale sooner than Mirabel."""
    first = [each for each in found.fits if names.words_of(each.name)[:1] == names.words_of(typed)]
    return found if found.whole or not first else names.Match(first, False)


def _members_called(turn: Turn, name: str, among: Sequence[Listed]) -> list[Listed]:
    if person := turn.user if fold(name) == fold(turn.user.name) else turn.caller.members.get(fold(name)):
        return [played_by(turn, person)]
    owners = dict.fromkeys(character.owner_id for character in among if character.owner_id)
    people = (Person(owner, last) for owner, last in turn.store.log.last_names_of(owners).items() if last)
    return [played_by(turn, person) for person in names.match(name, list(people), names.never).fits]


def one_of(turn: Turn, found: names.Match[Listed], typed: str) -> Character | None:
    if len(found.fits) > 1:
        labels = _labels(found.fits)
        raise Refusal(
            tr(
                "“{typed}” could be {names}. Pick one of the suggestions, or @mention the player.",
                typed=typed,
                names=either(labels[:5]),
            )
        )
    if found.only and (name := face(turn, found.only).name) != found.only.name and fold(typed) != fold(name):
        turn.named_a_secret = True
    return whole_if_any(turn, found.only)


def find(turn: Turn, typed: str | None, among: Sequence[Listed] | None = None, asking: str = "") -> Character:
    """Find a character, or refuse.

    `asking` is the option to ask about, where acting on a fragment would reveal, remove or overwrite.
    """
    if not typed:
        return own(turn)
    among = known(turn) if among is None else among
    found = look_up(turn, typed, among)
    if not (character := one_of(turn, found, typed)):
        meant = names.meant(typed, among)
        raise Unheard(typed, *([meant.name] if meant else []))
    if asking and not found.whole:
        require_control(turn, character)
        raise names.Question(
            tr("Does “{typed}” mean {name}?", typed=typed, name=character.name),
            asking,
            (tr("Yes, {name}", name=character.name), f"id:{character.id}"),
        )
    return character


def find_controlled(turn: Turn, typed: str | None, asking: str = "") -> Character:
    character = find(turn, typed, asking=asking)
    require_control(turn, character)
    return character


def readable(turn: Turn) -> list[Listed]:
    """Those whose sheet, journal and log can be opened, which the dead's still can."""
    return known(turn) + turn.store.characters.dead()


def to_read(turn: Turn, typed: str | None) -> Character:
    """The character whose sheet, journal or log is meant. The living come first, and then the dead."""
    among_the_living = look_up(turn, typed, known(turn)) if typed else None
    is_alive = among_the_living and among_the_living.whole and among_the_living.fits
    character = find(turn, typed, known(turn) if is_alive else readable(turn))
    if character.dead or not character.owner_id or living(turn, character.owner_id):
        return character
    dead = dead_of(turn, character.owner_id)
    return whole(turn, dead[-1]) if dead else character


def existing(turn: Turn, refusal: str) -> Character:
    """The person's own character, who has to be here, for an act that must not make one for an onlooker."""
    if not living(turn, turn.user.id):
        raise Refusal(refusal)
    turn.require_here(character := own(turn))
    return character


def to_roll_as(turn: Turn, typed: str | None) -> Character:
    """Find whom to roll for. A card gives the whole name of an NPC with no alias, which may be a secret."""
    character = find_controlled(turn, typed)
    is_nameless = character.is_npc and face(turn, character).name == character.name
    return find(turn, typed, asking="who") if is_nameless else character


def rivals_for_a_name(turn: Turn, npc: bool) -> list[Listed]:
    """Those whose names are taken. A player may take an NPC's name: refusing it would give the NPC away."""
    return known(turn) if npc else turn.store.characters.of_players()


def taken_names(turn: Turn, *, npc: bool) -> set[str]:
    return {fold(other.name) for other in rivals_for_a_name(turn, npc)}


def objection_to(name: str, taken: Collection[str]) -> str:
    """Why a character cannot be called that; empty if they can."""
    if len(name) > limits.NAME_LENGTH:
        return tr("The limit is {name_length} characters a name.", name_length=limits.NAME_LENGTH)
    if MENTION.search(name) or id_in(name) or means_stash(name) or not fold(name):
        return tr("“{name}” cannot be a character's name.", name=name)
    return (
        tr("There is already a character called “{name}” in this party.", name=name)
        if fold(name) in taken
        else ""
    )


def require_control(turn: Turn, character: Listed) -> None:
    if not turn.is_gm and character.owner_id != turn.user.id:
        raise Refusal(
            tr("{name} is not your character. Only their player or a GM can do that.", name=character.name)
        )


def find_several(turn: Turn, typed: str) -> list[Listed]:
    """Find the characters in a list of names and @mentions."""
    among = known(turn)
    if (found := look_up(turn, typed, among)).whole and found.only:
        return [find(turn, typed, among)]
    parts = re.split(r",|;|&|\band\b", MENTION.sub(r",\g<0>,", typed))
    characters = (find(turn, part.strip(), among) for part in parts if part.strip())
    return list({character.id: character for character in characters}.values())


def suggest(characters: Sequence[Listed], typed: str) -> list[Suggestion]:
    namesakes = Counter(fold(character.name) for character in characters)
    return [
        Suggestion(label, character.name if namesakes[fold(character.name)] == 1 else f"id:{character.id}")
        for character, label in zip(characters, _labels(characters), strict=True)
        if matches(typed, label)
    ]


def _labels(characters: Sequence[Listed]) -> list[str]:
    """Characters' names as suggestions show them. Discord sends this text once it has been touched."""
    return names.told_apart(each.label for each in characters)


def _mentioned(turn: Turn, user_id: str) -> Listed:
    person = turn.user if user_id == turn.user.id else turn.caller.mentioned.get(user_id)
    if person:
        return played_by(turn, person)
    if character := in_use(living(turn, user_id)):
        return character
    raise Refusal(tr("That @mention is not a player in this server."))


def means_everyone(typed: str | None) -> bool:
    return fold(typed or "all") in ("all", "everyone", "@everyone", "@here", fold(tr("everyone")))
