"""Playing where the bot can neither post nor edit, but for what its interactions allow."""

import pytest

from tests.support.campaign import SECRET
from tests.support.fights import MISS, arm, finishing_blow, four_setbacks, step_in
from tests.support.scenario import running
from tests.support.table import Player

A_MISS = [MISS] * 5


@pytest.fixture(params=["channel", "thread"])
def let_in(table, request):
    """Shuts the bot out, and gives what lets it in again."""
    return table.shut_the_bot_out() if request.param == "channel" else table.move_to_a_private_thread()


@pytest.fixture
def no_tokens(monkeypatch):
    """As if a quarter of an hour passed before each thing that somebody does."""
    act = Player._act

    async def later(player, *args, **kwargs):
        await player.table.env.advance_time(15 * 60)
        return await act(player, *args, **kwargs)

    monkeypatch.setattr(Player, "_act", later)


async def shown(gm, answer):
    (message,) = (await gm.press(answer, "Show the table")).in_public
    return message


@pytest.mark.parametrize(
    ("command", "options", "button"),
    [
        ("gm call", {"check": "climb", "stakes": SECRET}, "Show the table"),
        ("fight", {"foes": f"Ogre {SECRET} as Shadow"}, "Show the table"),
        ("gm roll", {"dice": f"3d10 # {SECRET}"}, "Let the table hear it"),
        ("gm roll", {"dice": SECRET, "mode": "sound"}, "Let the table hear it"),
    ],
)
async def test_nothing_public_follows_a_secret_command_until_its_button_is_pressed(
    let_in, tweak, command, options, button
):
    await tweak.gm("gm rules", setting="pings", value="always")
    await tweak.gm("gm npc", name=f"Ogre {SECRET}", traits="smash 2")
    answer = await tweak.gm(command, **options)
    assert answer.private and not answer.in_public and not answer.calls
    await tweak.restart()
    pressed = await tweak.gm.press(answer, button)
    assert len(pressed.in_public) == 1 and SECRET not in pressed.in_public[0]
    assert button not in answer.buttons
    assert pressed.pinged == ({tweak.ana.id, tweak.bo.id} if command == "gm call" else set())


async def test_a_scene_is_played_to_its_end(let_in, tweak, no_tokens):
    gm, ana = tweak.gm, tweak.ana
    scene = await running(tweak)

    async def sent(label):
        (message,) = (await gm.press(scene, next(each for each in scene.buttons if label in each))).in_public
        return message

    assert "Water stands" in await sent("Read aloud")
    await sent("Check")
    (check,) = (await ana.press(await ana("table"), "Roll", faces=[9, 2, 2, 2, 8])).in_public
    assert "Mira: Success" in check and "Yet to roll: Tobin" in check
    await gm.press(scene, "Refresh")
    assert "**Mira** learns something" in await sent("→ Mira")
    assert "Eel 3" in await sent("Fight")
    loot = await sent("loot")
    await ana.press(loot, "Take brass key")
    assert "Mira takes" in loot


async def test_a_blow_and_an_intervention_are_played_to_their_end(let_in, tweak, no_tokens):
    gm, ana, bo = tweak.gm, tweak.ana, tweak.bo
    await gm("gm npc", name="Ogre", traits="smash 2")
    await gm("gm intervention", action="grant")
    board = await shown(gm, await gm("fight", foes="Ogre"))
    await four_setbacks(ana, board)
    await gm.choose(board, "Target 6")
    blow = await finishing_blow(gm, board, "Mira")
    (blow,) = (await step_in(bo, blow, "Swim", faces=[2, 2, 2, 8])).in_public
    assert "Tobin steps in: Failure" in blow
    await gm.press(blow, "GM: let it fall", faces=[9, 2, 8])
    await ana.submit(await ana.press(blow, "Intervene"), plan="The floor gives way")
    assert "Intervention approved" in (await gm.press(await gm("table"), "Approve")).in_public[0]


async def test_the_board_takes_a_legal_choice_although_it_could_not_be_redrawn(let_in, table, no_tokens):
    await arm(table)
    gm, ana = table.gm, table.ana
    board = await shown(gm, await gm("fight", foes="2 Thug"))
    assert "Mira misses Thug 1" in await ana.choose(board, "Thug 1", faces=A_MISS)
    # The board is still on Mira's turn, and is put right when a choice on it is refused.
    assert (await gm.choose(board, "Thug 2")).refused and "Thug 1's turn" in board
    for thug in ("Thug 1", "Thug 2"):
        table.die.queued.extend([MISS] * 3)
        attack = await gm.send_control(board.option("Mira", "GM:")[0], board, choice=last_id(table, "Mira"))
        assert f"{thug} misses Mira" in attack


def last_id(table, name):
    return table.query("SELECT id FROM characters WHERE name = ?", name)[0][0]


async def test_a_board_that_is_up_to_date_still_refuses_the_same_choice_twice(let_in, table):
    await arm(table)
    board = await shown(table.gm, await table.gm("fight", foes="2 Thug"))
    list_id, thug = board.option("Thug 1")
    await table.ana.choose(board, "Thug 1", faces=A_MISS)
    assert "Thug 1's turn" in board
    assert "moved on" in await table.ana.send_control(list_id, board, choice=thug)


async def test_an_old_board_never_throws_against_another_target_than_it_shows(let_in, tweak, no_tokens):
    await tweak.gm("gm npc", name="Ogre", traits="smash 2")
    old = await shown(tweak.gm, await tweak.gm("fight", foes="Ogre"))
    await tweak.gm.choose(await tweak.gm("fight"), "Target 9")
    answer = await tweak.ana.choose(old, "Climb")
    assert answer.refused and "target 9" in old


async def test_the_gm_is_told_once_and_all_works_again_when_the_bot_is_let_in(table, let_in, no_tokens):
    gm, ana = table.gm, table.ana
    answers = [await gm("party start", name="Night Owls", system="tweak")]
    await ana("sheet set", name="Mira", traits="climb 4")
    answers.append(call := await gm("gm call", check="climb"))
    assert not (await ana.press(await ana("table"), "Roll")).advice and "Mira:" not in call
    assert (await gm("sheet set")).form
    answers.append(await gm("party status"))
    await table.restart()
    answers += [await gm("gm roll", dice="2d6"), await gm("party status")]
    (advice,) = (each for answer in answers for each in answer.advice)
    remedy = (
        "@mention me"
        if table.channel.name == "thread"
        else "Edit Channel → Permissions, with **View Channel**"
    )
    assert advice.private and remedy in advice and "older cards are not kept up to date" in advice

    let_in()
    (call,) = (await gm("gm call", check="climb", stakes="a fall")).in_public
    assert not (await ana.press(await ana("table"), "Roll")).in_public and "Mira:" in call


async def test_a_gm_is_not_told_of_a_lack_that_has_been_mended(tweak):
    let_in = tweak.shut_the_bot_out()
    await tweak.ana("roll", dice="climb")
    let_in()
    assert not (await tweak.gm("party status")).advice
