"""Victory contests, from the attack to the damage."""

from dataclasses import replace

from bot.actions import who
from bot.actions.throwing import claim_peril, make_roll, reader_for
from bot.actions.turn import Turn, found
from core import limits, notation
from core.reading import names
from core.records.attacks import Contest
from core.records.contests import ContestReport
from core.records.party import Character
from core.refusal import Refusal
from core.text import fold
from core.victory import DamageRoll, VictoryRoll

_DEFAULT_DEFENCE = "Dodge"


class NoUsableDefence(Refusal):
    """The proposed defence cannot be rolled from the defender's sheet, so they have to type one."""


def start(
    turn: Turn, attack: str, defender_name: str, defence: str | None, attacker_name: str | None
) -> ContestReport:
    attacker = who.to_roll_as(turn, attacker_name)
    roll = notation.read_contest_roll(attack, reader_for(turn, attacker))
    # A player may name any opponent. The card is the same whether or not the GM keeps such an NPC.
    known = who.look_up(turn, defender_name, who.known(turn))
    defender = None if names.quoted(defender_name) else who.one_of(known, defender_name)
    if not defender and defender_name.startswith("@"):
        raise who.Unheard(defender_name)
    if not defender and not defence and _is_a_roll(defender_name):
        defender_name, defence = "Opponent", defender_name
    elif not defender:
        defender_name = _stranger(turn, defender_name)
    if defender and defender.id == attacker.id:
        raise Refusal(f"{attacker.name} cannot be both sides of a contest.")
    automatic = turn.acts_as_gm and (not defender or defender.is_npc)
    if automatic and not defender and not defence:
        raise Refusal(
            f"There is no character or NPC called “{defender_name}”. Pick a suggestion, "
            "or give their defence.",
            "defence:7+6",
        )
    proposed = notation.without_preview(defence or _DEFAULT_DEFENCE)
    if automatic:
        _proposed_roll(turn, proposed, defender)
    elif defence and defender:
        notation.parse(proposed, _reader(turn, defender))
    contest_id = turn.store.contests.new_id()
    entry = make_roll(turn, roll, attacker, peril=claim_peril(turn), contest_id=contest_id)
    contest = Contest(
        id=contest_id,
        attack_id=entry.id,
        defender_id=defender.id if defender else None,
        # Part of an NPC's name must not publish the rest.
        defender_name=defender.name if defender and (known.whole or not defender.is_npc) else defender_name,
        proposed_defence=proposed,
        automatic=automatic,
    )
    turn.store.contests.save(contest)
    move_on(turn, contest_id)
    return report(turn, contest_id)


def move_on(turn: Turn, contest_id: int) -> None:
    """Roll a defence that nobody has to ask for, once the attack is settled."""
    state = report(turn, contest_id)
    if state.contest.automatic and not state.contest.answered and not state.waiting_roll:
        defender = _defender(turn, state.contest)
        try:
            _defend(turn, state, defender, _proposed_roll(turn, state.contest.proposed_defence, defender))
        except NoUsableDefence:
            # The sheet changed while the attack waited; the card's buttons take over.
            turn.store.contests.save(replace(state.contest, automatic=False))


def awaiting_defence(turn: Turn, contest_id: int) -> ContestReport:
    """A contest that this person may answer now."""
    state = report(turn, contest_id)
    if not (
        turn.is_gm or turn.user.id == state.defender_user_id or not (state.defender_user_id or turn.party.gms)
    ):
        who_may = f"{state.contest.defender_name}'s player or a GM" if state.defender_user_id else "a GM"
        raise Refusal(f"This attack is not on your character. Only {who_may} can answer it.")
    _require_live(state)
    if state.contest.answered:
        raise Refusal("That attack has been answered already.")
    if state.waiting_roll:
        raise Refusal("The attacker's 1s have to be settled first.")
    return state


def defend(turn: Turn, contest_id: int, text: str | None) -> ContestReport:
    state = awaiting_defence(turn, contest_id)
    defender = _defender(turn, state.contest)
    if text:
        roll = notation.read_contest_roll(text, _reader(turn, defender))
    else:
        roll = _proposed_roll(turn, state.contest.proposed_defence, defender)
    _defend(turn, state, defender, roll)
    return report(turn, contest_id)


def decline(turn: Turn, contest_id: int) -> ContestReport:
    turn.touch("contest", contest_id)
    turn.store.contests.save(replace(awaiting_defence(turn, contest_id).contest, undefended=True))
    return report(turn, contest_id)


def awaiting_damage(turn: Turn, contest_id: int) -> ContestReport:
    state = report(turn, contest_id)
    _require_live(state)
    if not state.victor:
        raise Refusal("Nobody has won that contest.")
    victor = turn.store.characters.get(state.victor.character_id)
    if not (turn.is_gm or (victor.owner_id == turn.user.id if victor else not turn.party.gms)):
        raise Refusal(f"The damage is {state.victor.name}'s to roll, or a GM's.")
    if state.damage:
        raise Refusal("The damage has been rolled already.")
    return state


def roll_damage(turn: Turn, contest_id: int, weapon: int, armour: int) -> ContestReport:
    state = awaiting_damage(turn, contest_id)
    victor, result = found(state.victor, "victor"), found(state.result, "result")
    roll = DamageRoll(system="damage", weapon=weapon, vp=result.left.vp, armour=armour)
    if not roll.weapon + roll.vp:
        raise Refusal("With no weapon dice and no VPs there is no damage to roll.")
    character = turn.store.characters.get(victor.character_id)
    entry = make_roll(
        turn, roll, character, name=victor.name, peril=state.attack.logged.peril, contest_id=contest_id
    )
    turn.store.contests.save(replace(state.contest, damage_id=entry.id))
    return report(turn, contest_id)


def report(turn: Turn, contest_id: int) -> ContestReport:
    contest, log = found(turn.store.contests.get(contest_id), "contest"), turn.store.log
    defender = turn.store.characters.get(contest.defender_id)
    damage = log.get(contest.damage_id)
    return ContestReport(
        turn.party,
        contest,
        found(log.get(contest.attack_id), "attack"),
        log.get(contest.defence_id),
        None if damage and damage.voided else damage,
        defender.owner_id if defender else None,
    )


def _require_live(state: ContestReport) -> None:
    if state.voided:
        raise Refusal("A roll of that contest was voided, so it is over. Start another with /contest.")


def _defender(turn: Turn, contest: Contest) -> Character | None:
    if contest.defender_id or not turn.is_gm:
        return turn.store.characters.get(contest.defender_id)
    npcs = turn.store.characters.npcs()
    return names.match(contest.defender_name, npcs, names.never, lambda npc: npc.name.split()[:1]).only


def _is_a_roll(text: str) -> bool:
    """Plain numbers in place of a name. `Alien 2` is a name, though it would read as an attribute."""
    try:
        return notation.read_contest_roll(text, notation.Reader()).method != "pure" or "pure" in fold(text)
    except Refusal:
        return False


def _stranger(turn: Turn, name: str) -> str:
    """An opponent who is no known character. Quotes say that a near miss is meant."""
    limits.at_most(len(name), limits.NAME_LENGTH, "characters a name")
    if not names.quoted(name) and (meant := names.meant(name, turn.store.characters.of_players())):
        raise Refusal(f"Is “{name}” {meant.name}? If not, put the name in quotes.", meant.name, f'"{name}"')
    return names.quoted(name) or name


def _reader(turn: Turn, defender: Character | None) -> notation.Reader:
    """A contest that has begun stays a victory one, even if the party changes its system."""
    return replace(reader_for(turn, defender), system="victory")


def _proposed_roll(turn: Turn, proposed: str, defender: Character | None) -> VictoryRoll:
    try:
        return notation.read_contest_roll(proposed, _reader(turn, defender))
    except Refusal as refusal:
        raise NoUsableDefence(
            f"The defender cannot roll “{proposed}”. {refusal.cause}", *refusal.spellings
        ) from refusal


def _defend(turn: Turn, state: ContestReport, defender: Character | None, roll: VictoryRoll) -> None:
    name = "" if defender and not defender.is_npc else state.contest.defender_name
    entry = make_roll(
        turn, roll, defender, name=name, peril=state.attack.logged.peril, contest_id=state.contest.id
    )
    turn.store.contests.save(replace(state.contest, defence_id=entry.id))
