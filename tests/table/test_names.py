import pytest

from bot.interaction.registry import COMMANDS, Option, option_name
from bot.tree import unwrapped


async def test_ones_own_discord_name_starts_a_character_and_overwrites_none(tweak):
    form = await tweak.ana("sheet set", name="Ana")
    assert form.fields == {"traits": ""}
    await tweak.ana.submit(form, traits="climb 1")
    assert "Climb **4**" in await tweak.ana("sheet show", who="Mira")


async def test_a_first_name_asks_whether_it_is_a_new_character(tweak):
    await tweak.ana("sheet rename", name="Mira Vale")
    before = tweak.contents()
    questions = [await tweak.ana("sheet set", name="Mira", traits="ride 2") for _ in range(2)]
    assert tweak.contents() == before
    answer_id = questions[0].parts[-3]["custom_id"]
    assert (await tweak.bo.send_control(answer_id, await tweak.bo("help"))).refused
    assert "## Mira Vale's sheet" in await tweak.ana.press(questions[0], "No, edit Mira Vale")
    assert "This is a new character" in await tweak.ana.press(questions[1], "Yes, start Mira")


@pytest.mark.parametrize("name", ["Bo", "@Bo", "@bo", "tob", "@Tobin"])
async def test_a_member_means_their_active_character(victory, name):
    assert "Mira attacks Tobin" in await victory.ana("contest", attack="6+2", defender=name, faces=[2, 3])
    assert "## Tobin" in await victory.ana("sheet show", who=name)


async def test_discord_is_asked_about_a_name_that_the_party_has_not_seen(victory):
    victory.join("di_k", nick="Di")
    assert "**Di** gains" in await victory.gm("gm bonus", who="@di_k", dice=1)
    assert "**Cy** gains" in await victory.gm("gm bonus", who="Cy", dice=1)
    assert (await victory.ana("contest", attack="6+2", defender="@Nobody")).refused


@pytest.mark.parametrize(
    ("command", "options", "yes", "done"),
    [
        ("prep reveal", {"note": "ledger"}, "Reveal", "**A wet ledger** is now in everyone's"),
        ("prep reveal", {"note": "A wet ledger", "who": "tob"}, "Yes, Tobin", "**Tobin**'s journal"),
        ("prep remove", {"note": "wet"}, "Remove", "Removed **A wet ledger**"),
        ("prep edit", {"note": "wet", "text": "Dry"}, "Change", "Dry"),
        ("sheet retire", {"who": "tob"}, "Yes, Tobin", "Tobin retired"),
        ("sheet set", {"who": "tob", "traits": "swim 9"}, "Yes, Tobin", "Swim 3 → 9"),
        (
            "bag drop",
            {"item": "2 tallow", "who": "Mira"},
            "Yes, tallow candles ×2",
            "drops tallow candles ×2",
        ),
    ],
)
async def test_a_fragment_asks_before_it_reveals_removes_or_overwrites(tweak, command, options, yes, done):
    await tweak.gm("prep add", kind="clue", title="A wet ledger", text="Wet")
    await tweak.ana("bag add", item="3 tallow candles")
    before = tweak.contents()
    question = await tweak.gm(command, **options)
    assert question.private and question.buttons == [yes, "Cancel"] and tweak.contents() == before
    assert done in await tweak.gm.press(question, yes)


async def test_every_suggester_accepts_its_own_displayed_name(victory):
    gm, ana = victory.gm, victory.ana
    await gm("sheet set", name="Gwen", traits="dex 4, wits 5, dodge 1")
    await victory.cy("sheet set", name="Raider", traits="dex 4, dodge 1")
    for player in (gm, ana):
        await player("bag add", item='"3 wishes" , Rope, 50 ft, 2 herbs')
        await player("bag container", action="add", kind="pouch")
    await gm("bag add", item="x" * 80, who="stash")
    await gm("prep recipe", ingredients='"3 wishes", herb, Rope, 50 ft', result="Charm")
    for kind in ("scene", "clue", "clue"):
        await gm("prep add", kind=kind, title="Docks")
    await gm("gm condition add", who="Mira", name="Hurt")
    await ana("roll", dice="dodge", faces=[5, 5])
    given = {
        **{"dice": "dodge", "attack": "dodge", "defender": "Tobin", "check": "dodge", "name": "Hurt"},
        **{"item": "herbs", "with": '"3 wishes", Rope, 50 ft', "note": "Docks (clue)", "kind": "pouch"},
        **{
            "action": "remove",
            "who": "Mira",
            "setting": "hints",
            "value": "on",
            "title": "New",
            "state": "once",
        },
    }
    tried = 0
    for command, handler in COMMANDS.items():
        required = [option_name(each.name) for each in handler.parameters if each.default is each.empty]
        for parameter in handler.parameters:
            if not any(isinstance(note, Option) and note.suggest for note in unwrapped(parameter.annotation)):
                continue
            option = option_name(parameter.name)
            others = {name: given[name] for name in required if name != option}
            others |= {"kind": "clue"} if command == "prep add" else {}
            for shown, value in list((await gm.typing(command, option, **others)).items())[-4:]:
                if shown != value:
                    answers = [
                        await victory.as_a_trial(gm(command, **others, **{option: t})) for t in (shown, value)
                    ]
                    assert answers[0] == answers[1], (command, option, shown)
                    tried += 1
    assert tried > 40
