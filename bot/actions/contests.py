"""Victory contests, from the attack to the damage."""

from collections.abc import Callable
from dataclasses import replace

from bot.actions import conditions, damage, deeds, entries, sheets, who
from bot.actions.fights import board, front
from bot.actions.throwing import contest_reader, make_roll, reader_for
from bot.actions.turn import Turn, found
from core import abilities, combat, edges, limits, notation
from core.check import Timer
from core.phrases import tr
from core.reading import names
from core.records.attacks import Contest
from core.records.contests import ContestReport
from core.records.events import Deed
from core.records.fights import Aim, Standing
from core.records.log import Seen
from core.records.moves import ConditionMove
from core.records.party import Character, Listed
from core.records.subjects import Subject
from core.records.suggestions import Suggestion
from core.refusal import Refusal
from core.systems import wyrd_due
from core.text import fold, matches
from core.victory import DamageRoll, VictoryRoll


class NoUsableDefence(Refusal):
    """The proposed defence cannot be rolled from the defender's sheet, so they have to type one."""


def start(
    turn: Turn, attack: str, defender_name: str, defence: str | None, attacker_name: str | None
) -> ContestReport:
    attacker = who.to_roll_as(turn, attacker_name)
    roll = notation.read_contest_roll(attack, reader_for(turn, attacker, for_an_action=True))
    if not (combat.is_attack(roll) or attacker.sheet.ability(roll.saved_as)):
        roll = notation.read_contest_roll(attack, reader_for(turn, attacker))
    # A player may name any opponent. The card is the same whether or not the GM keeps such an NPC.
    known = who.look_up(turn, defender_name, who.known(turn))
    if not names.quoted(defender_name) and (foe := _on_the_board(turn, defender_name, known)):
        return begin(turn, attacker, roll, foe.character, foe.name, defence)
    defender = None if names.quoted(defender_name) else who.one_of(turn, known, defender_name)
    if not defender and defender_name.startswith("@"):
        raise who.Unheard(defender_name)
    if not defender and not defence and _is_a_roll(defender_name):
        defender_name, defence = "Opponent", defender_name
    elif not defender:
        defender_name = _stranger(turn, defender_name)
    shown = (
        who.public_name(turn, defender, defender.name if known.whole else defender_name)
        if defender
        else defender_name
    )
    return begin(turn, attacker, roll, defender, shown, defence)


def _on_the_board(turn: Turn, typed: str, known: names.Match[Listed]) -> Standing | None:
    state = board.running(turn)
    foes = names.match(typed, [each for each in state.standings if each.character.is_npc] if state else [])
    if not foes.whole and any(not each.is_npc for each in known.fits):
        return None
    if len(foes.fits) > 1:
        raise Refusal(
            tr("“{typed}” fits several on the board.", typed=typed), *(each.name for each in foes.fits[:5])
        )
    return foes.only if foes.whole or not known.whole else None


def begin(
    turn: Turn,
    attacker: Character,
    roll: VictoryRoll,
    defender: Character | None,
    defender_name: str,
    defence: str | None = None,
    volley_id: int | None = None,
    aim: Aim | None = None,
    cures: str = "",
) -> ContestReport:
    """Throw an attack.

    `volley_id` is that of the first of a mob's attacks, or 0 for the first itself. The roll has the modifiers
    of its `aim` already. `cures` is for an ability that ends a condition.
    """
    if defender and defender.id == attacker.id:
        raise Refusal(tr("{name} cannot be both sides of a contest.", name=attacker.name))
    if defender:
        turn.require_within_earshot(defender)
    state, aim = board.running(turn), aim or Aim()
    own, target = (
        (state.of(attacker.id), state.of(defender.id if defender else None)) if state else (None, None)
    )
    ability, reader = attacker.sheet.ability(roll.saved_as), reader_for(turn, attacker, for_an_action=True)
    # An ability that is resisted is no attack, unless it harms.
    is_a_deed = bool(
        ability and ability.needs_a_target and not abilities.is_an_attack(ability, roll, reader.sheet)
    )
    arms = reader.sheet
    if not is_a_deed:
        roll, arms = abilities.armed(roll, reader, combat.in_hand(arms, own.fighter.weapon if own else ""))
    attacks = not is_a_deed and combat.is_attack(roll)
    if own and (attacks or is_a_deed) and own.is_down:
        raise Refusal(tr("{name} is down.", name=own.name))
    if attacks:
        roll = combat.with_edges(roll, attacker.conditions, "attack")
    resistance = ability.against if ability else ""
    proposed, automatic = _defence_for(
        turn,
        defender,
        defender_name,
        resistance or defence,
        attacks=attacks and not resistance,
        on_board=bool(target),
    )
    deed = None
    if ability and is_a_deed:
        deed = Deed(name=ability.name, target_id=0)
        if defender:
            deed = deeds.begun(
                turn, state, ability.name, ability.effect, defender, cures=cures, is_resisted=True
            )
    is_on_the_board = own is not None and (attacks or is_a_deed) and turn.is_at_a_table
    exposed: list[ConditionMove] = []
    if state and aim.all_out:
        timer = Timer(attacker.id, state.fight.round + 1)
        exposed = conditions.renewing(turn, attacker, replace(edges.ALL_OUT, timer=timer))
    contest_id = turn.store.contests.new_id()
    entry = make_roll(
        turn,
        roll,
        attacker,
        claims_peril=True,
        contest_id=contest_id,
        offer_effect=volley_id is None,
        causing=lambda _: exposed,
        deed=deed,
        is_free=is_on_the_board,
    )
    contest = Contest(
        id=contest_id,
        attack_id=entry.id,
        defender_id=defender.id if defender else None,
        defender_name=target.name if target else defender_name,
        proposed_defence=proposed,
        automatic=automatic,
        undefended=attacks and defender is not None and combat.is_down(defender.sheet),
        strike=combat.strike(roll, arms) if attacks else None,
        volley_id=None if volley_id is None else volley_id or contest_id,
    )
    if is_on_the_board:
        state = found(board.running(turn))
        remembered = _to_remember(roll, attacker, contest, aim) if attacks else {}
        contest = board.open_attack(turn, state, found(state.of(attacker.id)), contest, **remembered)
        front.move_to(turn, Subject("contest", contest.volley_id or contest.id))
    turn.store.contests.save(contest)
    _move_on(turn, contest_id)
    return _alone(turn, contest_id) if contest.volley_id else report(turn, contest_id)


def _to_remember(roll: VictoryRoll, attacker: Character, contest: Contest, aim: Aim) -> dict[str, object]:
    """What a fighter's next attack starts from, however this one was made."""
    remembered: dict[str, object] = {"last_target": contest.defender_id, "last_range": aim.range}
    if attacker.equipped.weapon(roll.weapon):
        remembered["weapon"] = roll.weapon
    elif not roll.weapon and fold(roll.skill.name) == "fight":
        remembered["weapon"] = combat.BARE_HANDS
    return remembered


def _defence_for(
    turn: Turn, defender: Character | None, name: str, typed: str | None, *, attacks: bool, on_board: bool
) -> tuple[str, bool]:
    """The defence to propose, and whether it is rolled unasked."""
    standing = combat.standing_defence(defender.sheet) if defender and attacks else ""
    if defender and defender.is_npc and not turn.acts_as_gm:
        # A player can name only those on the board, and learns nothing of their sheets from a refusal.
        return (
            (standing or combat.DEFAULT_DEFENCE, True)
            if attacks
            else (notation.without_preview(typed or combat.DEFAULT_DEFENCE), False)
        )
    proposed = notation.without_preview(typed or standing or combat.DEFAULT_DEFENCE)
    if not turn.acts_as_gm or (defender and not defender.is_npc):
        if typed and defender:
            notation.parse(proposed, contest_reader(turn, defender))
        return proposed, bool(standing and not typed)
    if not defender and not typed:
        raise Refusal(
            tr(
                "There is no character or NPC called “{name}”. Pick a suggestion, or give their defence.",
                name=name,
            ),
            "defence:7+6",
        )
    if typed or not on_board:
        _proposed_roll(turn, proposed, defender)
    return proposed, True


def move_on(turn: Turn, contest_id: int) -> ContestReport:
    _move_on(turn, contest_id)
    return report(turn, contest_id)


def _move_on(turn: Turn, contest_id: int) -> None:
    """Do all that nobody has to be asked about: a miss, a defence that needs no answer, and known damage."""
    state = _alone(turn, contest_id)
    _require_not_lapsed(state)
    if state.awaits_defence and state.is_a_plain_miss:
        turn.store.contests.save(replace(state.contest, undefended=True))
        state = _alone(turn, contest_id)
    elif state.contest.automatic and not state.contest.answered and not state.waiting_roll:
        defender = _defender(turn, state.contest)
        try:
            _defend(turn, state, defender, _proposed_roll(turn, state.contest.proposed_defence, defender))
        except NoUsableDefence:
            # The card's buttons take over.
            turn.store.contests.save(replace(state.contest, automatic=False))
        state = _alone(turn, contest_id)
    if not state.result:
        return
    defender = turn.store.characters.get(state.contest.defender_id)
    if state.victor == state.attack and state.contest.strike and defender:
        damage.deal(
            turn,
            state,
            combat.against(state.contest.strike, defender.equipped, state.result.left.vp),
            defender,
        )
    if state.deed:
        vp = state.result.left.vp if state.victor == state.attack else None
        deeds.settle(turn, found(turn.store.log.get(state.attack.id)), vp)
    board.settle(turn, state.contest, state.attack.character_id)


def awaiting_defence(turn: Turn, contest_id: int) -> ContestReport:
    """The attack on a card that this person may answer now."""
    state = _first_on_the_card(turn, contest_id, lambda each: each.awaits_defence)
    if not (
        turn.is_gm or turn.user.id == state.defender_user_id or not (state.defender_user_id or turn.party.gms)
    ):
        raise Refusal(
            tr(
                "This attack is not on your character. Only {name}'s player or a GM can answer it.",
                name=state.contest.defender_name,
            )
            if state.defender_user_id
            else tr("This attack is not on your character. Only a GM can answer it.")
        )
    _require_live(state)
    if state.contest.answered:
        raise Refusal(tr("That attack has been answered already."))
    if state.waiting_roll:
        raise Refusal(tr("The attacker's 1s have to be settled first."))
    return state


def defend(turn: Turn, contest_id: int, text: str | None) -> ContestReport:
    for state in _unanswered(turn, contest_id):
        defender = _defender(turn, state.contest)
        if defender and state.contest.volley_id and combat.is_down(defender.sheet):
            turn.store.contests.save(replace(state.contest, undefended=True))
        elif text:
            _defend(turn, state, defender, notation.read_contest_roll(text, contest_reader(turn, defender)))
        else:
            _defend(turn, state, defender, _proposed_roll(turn, state.contest.proposed_defence, defender))
        _move_on(turn, state.contest.id)
    return report(turn, contest_id)


def _unanswered(turn: Turn, contest_id: int) -> list[ContestReport]:
    """One answer does for all of a mob's attacks."""
    awaiting_defence(turn, contest_id)
    return [each for each in _on_the_card(turn, contest_id) if each.awaits_defence]


def always_defend(turn: Turn, contest_id: int) -> ContestReport:
    """Defend as proposed, and make that the standing defence."""
    contest = awaiting_defence(turn, contest_id).contest
    defender = found(turn.store.characters.get(contest.defender_id))
    sheets.save_sheet(turn, defender, combat.with_standing_defence(defender.sheet, contest.proposed_defence))
    return defend(turn, contest_id, None)


def decline(turn: Turn, contest_id: int) -> ContestReport:
    turn.touch("contest", contest_id)
    for contest in (each.contest for each in _unanswered(turn, contest_id)):
        defender = _defender(turn, contest)
        turn.store.contests.save(
            replace(contest, undefended=True, defender_id=defender.id if defender else None)
        )
        _move_on(turn, contest.id)
    return report(turn, contest_id)


def awaiting_damage(turn: Turn, contest_id: int) -> ContestReport:
    state = _first_on_the_card(turn, contest_id, lambda each: each.offers_damage)
    _require_live(state)
    if not state.victor:
        raise Refusal(tr("Nobody has won that contest."))
    victor = turn.store.characters.get(state.victor.character_id)
    if not (turn.is_gm or (victor.owner_id == turn.user.id if victor else not turn.party.gms)):
        raise Refusal(tr("The damage is {name}'s to roll, or a GM's.", name=state.victor.name))
    if state.damage:
        raise Refusal(tr("The damage has been rolled already."))
    return state


def roll_damage(turn: Turn, contest_id: int, weapon: int, armour: int | None) -> ContestReport:
    """Armour that is not typed comes from the loser's sheet, as a shield does."""
    state = awaiting_damage(turn, contest_id)
    victor, result = found(state.victor), found(state.result)
    winning = found(turn.store.log.get(victor.id)).throw.roll
    extra = winning.extra_damage if isinstance(winning, VictoryRoll) else 0
    roll = DamageRoll(system="damage", weapon=weapon, vp=result.left.vp, armour=armour or 0, extra=extra)
    if not roll.damage_dice:
        raise Refusal(tr("With no weapon dice and no VPs there is no damage to roll."))
    loser = turn.store.characters.get(
        state.contest.defender_id if victor == state.attack else state.attack.character_id
    )
    if loser:
        worn = combat.against(roll, loser.equipped, roll.vp)
        roll = worn if armour is None and worn.armour else replace(roll, shield=worn.shield)
    damage.deal(turn, state, roll, loser)
    return report(turn, contest_id)


def report(turn: Turn, contest_id: int) -> ContestReport:
    """All that a contest's card shows: a mob's other attacks, and what comes next in its fight."""
    first, *others = _on_the_card(turn, contest_id)
    return replace(first, others=tuple(others), ahead=front.ahead_of(turn, first.subject))


def _on_the_card(turn: Turn, contest_id: int) -> list[ContestReport]:
    state = _alone(turn, contest_id)
    if not (volley_id := state.contest.volley_id):
        return [state]
    return [_alone(turn, each.id) for each in turn.store.contests.of_volley(volley_id)]


def _first_on_the_card(turn: Turn, contest_id: int, wanted: Callable[[ContestReport], bool]) -> ContestReport:
    attacks = _on_the_card(turn, contest_id)
    return next(filter(wanted, attacks), attacks[-1])


def _alone(turn: Turn, contest_id: int) -> ContestReport:
    contest = found(turn.store.contests.get(contest_id))
    defender = turn.store.characters.get(contest.defender_id)
    whole = found(turn.store.log.get(contest.attack_id))
    attack, dealt = Seen.of(whole), turn.store.log.seen(contest.damage_id)
    fight = turn.store.fights.get(contest.fight_id) if contest.fight_id else None
    return ContestReport(
        turn.party,
        contest,
        attack,
        turn.store.log.seen(contest.defence_id),
        None if dealt and dealt.voided else dealt,
        defender.owner_id if defender else None,
        fight is not None and fight.ended,
        entries.peril_reason(turn, attack),
        board.has_lost_a_side(turn, contest, attack),
        deed=deeds.report(turn, whole),
    )


def seen(turn: Turn, contest_id: int) -> ContestReport:
    state = report(turn, contest_id)
    elsewhere = state.attack.audience == "thread" and state.attack.channel_id != turn.caller.channel_id
    return found(None if elsewhere else state)


def _require_not_lapsed(state: ContestReport) -> None:
    if state.lapsed and state.fight_is_over:
        raise Refusal(tr("That fight is over."))
    if state.lapsed:
        raise Refusal(tr("One of the two is dead or has retired, so that contest is over."))


def _require_live(state: ContestReport) -> None:
    _require_not_lapsed(state)
    if state.voided:
        raise Refusal(tr("A roll of that contest was undone, so it is over. Start another with /contest."))


def _defender(turn: Turn, contest: Contest) -> Character | None:
    if contest.defender_id or not turn.is_gm:
        return turn.store.characters.get(contest.defender_id)
    npcs = who.npcs(turn)

    found = names.match(
        contest.defender_name, npcs, names.never, lambda npc: [*npc.name.split()[:1], who.alias_of(turn, npc)]
    )
    return who.whole_if_any(turn, found.only)


def _is_a_roll(text: str) -> bool:
    """Plain numbers in place of a name. `Alien 2` is a name, though it would read as an attribute."""
    try:
        return notation.read_contest_roll(text, notation.Reader()).method != "pure" or "pure" in fold(text)
    except Refusal:
        return False


def _stranger(turn: Turn, name: str) -> str:
    """An opponent who is no known character. Quotes say that a near miss is meant."""
    limits.at_most(len(name), limits.NAME_LENGTH, "The limit is {most:,} characters a name.")
    if not names.quoted(name) and (meant := names.meant(name, turn.store.characters.of_players())):
        raise Refusal(
            tr("Is “{name}” {meant}? If not, put the name in quotes.", name=name, meant=meant.name),
            meant.name,
            f'"{name}"',
        )
    return names.quoted(name) or name


def _proposed_roll(turn: Turn, proposed: str, defender: Character | None) -> VictoryRoll:
    try:
        roll = notation.read_contest_roll(proposed, reader := contest_reader(turn, defender))
        wyrd_due(roll, reader.sheet)
        return roll
    except Refusal as refusal:
        raise NoUsableDefence(
            tr("The defender cannot roll “{proposed}”. {cause}", proposed=proposed, cause=refusal.cause),
            *refusal.spellings,
        ) from refusal


def _defend(turn: Turn, state: ContestReport, defender: Character | None, roll: VictoryRoll) -> None:
    name = "" if defender and not defender.is_npc else state.contest.defender_name
    contest = state.contest
    # Whoever is not asked to defend is not asked about their 1s.
    unasked = contest.volley_id or (contest.automatic and (contest.fight_id or state.defender_user_id))
    if defender and state.is_attack:
        roll = combat.with_edges(roll, defender.conditions, "defence")
    entry = make_roll(
        turn,
        roll,
        defender,
        name=name,
        peril=state.attack.logged.peril,
        contest_id=contest.id,
        offer_effect=not unasked,
        is_free=True,
    )
    turn.store.contests.save(
        replace(contest, defence_id=entry.id, defender_id=defender.id if defender else None)
    )


def suggest_defenders(turn: Turn, typed: str) -> list[Suggestion]:
    state = board.running(turn)
    foes = [each for each in state.standings if each.character.is_npc] if state else []
    others = [each for each in who.known(turn) if all(each.id != foe.id for foe in foes)]
    return [Suggestion(each.name, each.name) for each in foes if matches(typed, each.name)] + who.suggest(
        others, typed
    )
