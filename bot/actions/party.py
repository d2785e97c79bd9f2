"""Starting a party, its settings and GMs, and how it stands."""

from dataclasses import replace

from bot import languages
from bot.actions import banks, peril, takeovers, who
from bot.actions.fights import mercy
from bot.actions.turn import Turn
from core import limits, rules
from core.bank import Bank, Change
from core.phrases import tr
from core.records import events
from core.records.log import Entry
from core.records.party import Arrival, Character, CharacterReport, Party, Person, Status
from core.refusal import Refusal
from core.rules import System


def current(turn: Turn) -> Party:
    return turn.party


def start(turn: Turn, name: str, system: System, language: str = "") -> Arrival:
    """Start the party. Run again by a GM, it renames the party or changes its system."""
    if not turn.acts_as_gm:
        raise Refusal(
            tr(
                "{title} already plays here, and only its GM can change that: {names}.",
                title=turn.party.title,
                names=", ".join(gm.name for gm in turn.party.gms),
            )
        )
    left_behind = takeovers.left_behind(turn)
    carried = 0 if turn.in_own_channel else _leave_parent(turn)
    taken_over = 0 if turn.party.gms else len(takeovers.others_in(turn.store, turn.user.id))
    if taken_over:
        turn.log(events.Happened("taken_over"))
    settings = rules.changed(
        turn.party.rules, *[("language", language)] * bool(language), languages=languages.CODES
    )
    turn.save_party(
        replace(turn.party, name=name, system=system, rules=settings, gms=turn.party.gms or (turn.user,))
    )
    turn.log(events.Started("started", name, system))
    party_id = turn.seat.party_id
    to_tell = turn.parties.channels_concerned(party_id) if taken_over else ()
    if carried and left_behind and not turn.caller.in_private_thread:
        to_tell += (left_behind,)
    return Arrival(turn.party, turn.parties.channel_ids(party_id), taken_over, left_behind, carried, to_tell)


def _leave_parent(turn: Turn) -> int:
    """Give a thread a party of its own. Banks earned in it go along, unless a GM's party holds them.

    Returns how many did.
    """
    carried: list[tuple[Character, Bank]] = []
    if not turn.party.gms:
        for character_id, banked in turn.store.log.banked_in(turn.caller.channel_id).items():
            character = turn.store.characters.get(character_id)
            if character and (amount := banked.gains.up_to(character.bank)):
                turn.log(events.Happened("carried"), character, Change(character.id, -amount))
                carried.append((character, amount))
    turn.sit(turn.parties.establish(turn.caller.channel_id, Party()))
    for character, amount in carried:
        turn.store.characters.save(replace(character, dice=0, points=0))
        turn.log(events.Happened("carried"), character, Change(character.id, amount))
    return len(carried)


def change_rule(turn: Turn, name: str, value: str) -> Entry:
    turn.require_gm()
    turn.require_whole_table()
    setting, changed = (
        rules.find_setting(name),
        rules.changed(turn.party.rules, (name, value), languages=languages.CODES),
    )
    turn.save_party(replace(turn.party, rules=changed))
    return turn.log(events.RuleSet("rules", setting.name, str(getattr(changed, setting.name))))


def add_gm(turn: Turn, person: Person) -> Entry:
    _require_say_over_gms(turn)
    if turn.party.has_gm(person.id):
        raise Refusal(tr("{name} is a GM here already.", name=person.name))
    limits.at_most(len(turn.party.gms) + 1, limits.GMS, "The limit is {most:,} GMs a party.")
    turn.save_party(replace(turn.party, gms=(*turn.party.gms, person)))
    return turn.log(events.Happened("gm_added"), person)


def remove_gm(turn: Turn, person: Person, confirmed: bool) -> Entry:
    _require_say_over_gms(turn)
    if not turn.party.has_gm(person.id):
        raise Refusal(tr("{name} is not a GM here.", name=person.name))
    if len(turn.party.gms) == 1 and not confirmed:
        raise Refusal(
            tr(
                "{name} is the last GM. With none, anyone could start the party and read its secrets. "
                "Add another GM first, or confirm.",
                name=person.name,
            ),
            "/gm add",
            "/gm remove confirm:True",
        )
    turn.save_party(replace(turn.party, gms=tuple(gm for gm in turn.party.gms if gm.id != person.id)))
    return turn.log(events.Happened("gm_removed"), person)


def _require_say_over_gms(turn: Turn) -> None:
    if not turn.caller.manages_server:
        turn.require_gm()
    turn.require_whole_table()


def plays(party: Party, character: Character) -> bool:
    """Whether a character counts as one of the party.

    A GM's blank character, made by a stray roll, is none of the party.
    """
    return bool(character.has_sheet or character.bank or character.conditions) or not party.has_gm(
        character.owner_id
    )


def status(turn: Turn) -> Status:
    everybody = turn.store.characters.of_players_without_sheets()
    characters = [character for character in everybody if plays(turn.party, character)]
    shared = turn.party.rules.bank == "shared"
    return Status(
        peril.as_seen_in(turn, turn.place),
        tuple(CharacterReport(c, c.bank, _setbacks(turn, c)) for c in characters),
        banks.pooled(turn) if shared else None,
        turn.store.sessions.running(),
        turn.parties.channel_ids(turn.seat.party_id),
        peril.death_is_possible(turn),
        peril.endangered(turn),
    )


def describe(turn: Turn, character: Character) -> CharacterReport:
    if not (is_theirs := turn.is_gm or character.owner_id == turn.user.id):
        character = replace(character, sheet=replace(character.sheet, notes=()))
    return CharacterReport(character, banks.available(turn, character), _setbacks(turn, character), is_theirs)


def describe_named(turn: Turn, name: str | None) -> tuple[Party, CharacterReport]:
    return turn.party, _in_full(turn, who.to_read(turn, name))


def describe_again(turn: Turn, character_id: int) -> tuple[Party, CharacterReport]:
    return turn.party, _in_full(turn, who.by_id(turn, character_id))


def _in_full(turn: Turn, character: Character) -> CharacterReport:
    report, note = describe(turn, character), character.is_npc and turn.store.notes.npc_called(character.name)
    return replace(report, reason=note.reason, about=note.text) if note else report


def _setbacks(turn: Turn, character: Character) -> int | None:
    """The character's current run, for a GM's eyes only."""
    return mercy.run_of_setbacks(turn, character.id, public=False) if turn.is_gm else None
