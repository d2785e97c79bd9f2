"""Nothing is lost, and nobody ends up in the wrong place."""

import asyncio
import json
import sqlite3
from contextlib import closing

import pytest
from pydantic import ValidationError

from bot.store import unseated
from core import limits
from core.records.archive import Archive
from core.refusal import Refusal
from tests.support import query_plans
from tests.table.test_archives import edited, zipped


def last_in(channel, viewer):
    return str(channel.history(viewer=viewer.actor)[-1].components[0].to_dict())


async def export_of(gm):
    return ("party.json", (await gm("gm export")).files["party.json"])


async def test_forget_me_leaves_anothers_import_waiting(tweak):
    question = await tweak.gm("gm import", file=await export_of(tweak.gm))
    await tweak.ana.press(await tweak.ana("party forget-me"), "Forget me")
    assert "has been imported" in (await tweak.gm.press(question, "Replace")).in_public[0]
    assert "Tobin" in await tweak.bo("party status") and "Mira" not in str(tweak.contents())


async def test_an_import_in_a_thread_plays_there_alone(tweak):
    other = tweak.gm.at(tweak.new_channel())
    await other("party start", name="Side story", system="victory")
    in_a_thread = tweak.gm.at(tweak.new_thread())
    (told,) = (await in_a_thread("gm import", file=await export_of(other))).in_public
    assert "`/gm link` again" in told
    assert "Side story" in await in_a_thread("party status") and "Night Owls" in await tweak.ana(
        "party status"
    )


async def test_an_import_in_a_thread_starts_nothing_in_its_parent(tweak):
    parent = tweak.new_channel()
    await tweak.gm.at(tweak.new_thread(parent))("gm import", file=await export_of(tweak.gm))
    assert "No GM yet" in await tweak.ana.at(parent)("party status")


async def test_taking_over_is_public_and_gives_no_right_to_delete(table):
    elsewhere = table.cy.at(table.new_channel())
    await elsewhere("party start", name="Mine", system="tweak")
    file = await export_of(elsewhere)
    await table.ana("sheet set", name="Mira", traits="climb 4")
    assert "Manage Server" in await table.cy("gm import", file=file)
    (told,) = (await table.cy("party start", name="Mine now", system="tweak")).in_public
    assert "Cy has taken over the play of 1 other player" in told
    await table.ana("roll", dice="climb")
    for answer in (await table.cy("gm delete"), await table.cy("gm import", file=file)):
        assert answer.refused and "Manage Server" in answer
    admin = table.join("Di", manages_server=True)
    await admin("gm add", who=admin)
    assert "Delete" in (await admin("gm delete")).buttons
    table.let_a_day_pass()
    await table.ana("roll", dice="climb", private=True)
    assert (await table.cy("gm delete")).refused
    await table.ana("roll", dice="climb")
    assert "Delete" in (await table.cy("gm delete")).buttons


async def test_a_channel_in_play_is_told_that_it_was_linked(tweak):
    annex = tweak.new_channel()
    await tweak.cy.at(annex)("roll", dice="4d10")
    await tweak.gm("gm link", channel=annex)
    assert "Gil linked" in last_in(annex, tweak.cy)


async def test_only_listed_servers_and_their_members_are_served(tweak):
    await tweak.restart(servers=frozenset([1]))
    before = tweak.contents()
    for player in (tweak.ana, tweak.alone("Eve")):
        answer = await player("roll", dice="4d10")
        assert answer.refused and "private bot" in answer
    assert not await tweak.ana.typing("roll", "dice") and tweak.contents() == before
    await tweak.restart(servers=frozenset([tweak.guild.id]))
    member = type(tweak.ana)(tweak, tweak.ana.actor.user, tweak.ana.actor.user.dm_channel)
    assert (
        not (await tweak.ana("roll", dice="4d10")).refused and not (await member("roll", dice="4d10")).refused
    )
    assert (await tweak.alone("Fay")("roll", dice="4d10")).refused


async def test_no_form_has_an_id_that_a_phone_has_seen(tweak):
    note = await tweak.gm("prep add", kind="note", title="Old")
    forms = [await tweak.gm.press(note, "Edit…") for _ in range(2)]
    assert forms[0].form["custom_id"] != forms[1].form["custom_id"]
    assert "New" in await tweak.gm.submit(forms[1], title="New")


@pytest.mark.parametrize("typed", [" ", "\u200b", "\t "])
async def test_no_suggestion_is_blank(tweak, typed):
    offered = await tweak.gm.typing("gm call", "check", typed)
    assert all(each.strip(" \t\u200b") for pair in offered.items() for each in pair)


async def test_an_emojis_name_stays_text(tweak):
    assert "Mira \\:x: at 10:30" in await tweak.ana("sheet rename", name="Mira :x: at 10:30")
    assert "Kit \\:x" in await tweak.ana("sheet rename", name="Kit :x")


@pytest.mark.parametrize("version", [1, Archive.NEWEST])
async def test_a_file_of_invalid_entries_is_refused_at_the_first(tweak, version):
    _, data = await export_of(tweak.gm)
    for log, cause in (
        ([{}] * 500_000, "mostly empty records"),
        ([dict.fromkeys(map(str, range(5000)))], "5,000 fields"),
        ([{"id": "not a number"}] * 50_000, "damaged at log.0"),
    ):
        bad = edited(data, lambda file, log=log: file.update(log=log, version=version))
        assert cause in await tweak.gm("gm import", file=("party.zip", zipped(bad)))


async def test_errors_are_not_collected_at_any_depth(tweak):
    content = json.loads((await export_of(tweak.gm))[1])
    content["characters"][0]["sheet"]["traits"] = [0] * 150
    content["log"][0]["changes"] = [{"replaced": [0] * 900, "written": []}] * 900
    with pytest.raises(ValidationError) as raised:
        Archive.model_validate(content | {"plans": [0] * 5000})
    assert raised.value.error_count() < 100


async def test_text_full_of_brackets_is_no_reason_to_refuse(tweak):
    for number in range(5):
        await tweak.gm("prep add", kind="note", title=f"N{number}", text='\\"{[' * 1000)
    assert (await tweak.gm.at(tweak.new_channel())("gm import", file=await export_of(tweak.gm))).in_public


@pytest.mark.parametrize(
    ("statement", "is_faulty"),
    [
        ("SELECT 1 FROM notes WHERE item_id = 1", True),
        ("SELECT 1 FROM log WHERE party_id = 1 AND name = 'Mira'", True),
        ("SELECT 1 FROM log WHERE party_id = 1 AND number = 1", False),
    ],
)
async def test_a_query_that_goes_through_a_table_would_be_caught(table, statement, is_faulty):
    with closing(sqlite3.connect(table.database)) as connection:
        assert bool(list(query_plans.faults_in(connection, statement))) == is_faulty


async def test_a_strangers_link_can_be_undone_and_hides_nobody_from_forgetting(table):
    await table.ana("sheet set", name="Wren", traits="climb 4")
    await table.bo("sheet set", name="Tobin", traits="climb 2")
    side = table.cy.at(table.new_channel())
    await side("party start", name="Mine", system="tweak")
    await side("gm link", channel=table.channel)
    await table.ana.press(await table.ana("party forget-me"), "Forget me")
    assert "Wren" not in str(table.contents())
    await table.join("Di", manages_server=True)("gm unlink")
    assert "Tobin" in await table.bo("sheet show")


async def test_a_takeover_from_a_linked_channel_is_told_at_home(table):
    await table.ana("sheet set", name="Wren", traits="climb 4")
    await table.cy("gm link", channel=(side := table.new_channel()))
    await table.cy.at(side)("party start", name="Mine", system="tweak")
    assert "has taken over" in last_in(table.channel, table.ana)


async def test_a_thread_that_gets_a_party_says_where_earlier_play_is(tweak):
    assert f"<#{tweak.channel.id}>" in await tweak.gm.at(tweak.new_thread())(
        "party start", name="B", system="tweak"
    )


async def test_an_old_form_never_overwrites_newer_text(tweak):
    note = await tweak.gm("prep add", kind="note", title="Old", text="First")
    forms = [await tweak.gm.press(note, "Edit…") for _ in range(2)]
    await tweak.gm.submit(forms[0], text="Second")
    answer = await tweak.gm.submit(forms[1], title="Mine")
    assert answer.refused and "Mine" in answer and "Second" in note


async def test_an_outline_never_overwrites_what_changed_while_it_was_read(tweak, monkeypatch):
    await tweak.gm("prep add", kind="scene", title="Dock")
    run = tweak.workers.run

    async def overtaken(*job):
        result = await run(*job)
        tweak.query("UPDATE notes SET record = json_set(record, '$.played', json('true'))")
        return result

    monkeypatch.setattr(tweak.workers, "run", overtaken)
    assert "Your prep changed" in await tweak.gm("prep import", file=("prep.md", b"## Dock\nFog."))


async def test_a_name_that_ends_in_an_emojis_is_no_heading(tweak):
    assert "Ruby \\:gem:" in await tweak.ana("bag add", item="rope, Ruby :gem:, torch")
    assert "Cave \\:bat:" in await tweak.gm("prep import", file=("prep.md", b"## Cave :bat:"))


async def test_work_that_runs_out_is_an_error_and_not_a_hang(table):
    services = table.env.bot.services

    def runs_out(connection):
        return next(iter(()))

    tries = (services.database.write(runs_out), services.readers.read("1", runs_out))
    assert [type(each) for each in await asyncio.gather(*tries, return_exceptions=True)] == [RuntimeError] * 2


async def test_no_party_is_removed_whose_export_could_not_come_back(tweak, monkeypatch):
    questions = {
        "Delete": await tweak.gm("gm delete"),
        "Replace": await tweak.gm("gm import", file=await export_of(tweak.gm)),
    }
    # Workers would not see the lower limit.
    monkeypatch.setattr(tweak.workers, "run", lambda job, caps: asyncio.to_thread(job))
    monkeypatch.setattr(limits, "UNPACKED_MEBIBYTES", 0.001)
    assert "only a backup" in await tweak.gm("gm export")
    for label, question in questions.items():
        assert "Nothing was removed" in (await tweak.gm.press(question, label)).messages[-1]
    assert "Mira" in await tweak.ana("party status")


async def test_an_old_question_replaces_no_party_but_the_one_it_named(tweak):
    question = await tweak.gm("gm import", file=await export_of(tweak.gm))
    main = tweak.gm.at(tweak.new_channel())
    await main("party start", name="Main campaign", system="tweak")
    await main("gm link", channel=tweak.channel)
    answer = await tweak.gm.press(question, "Replace")
    assert "no longer plays here" in answer and not answer.files
    assert "Main campaign" in await main("party status")


async def test_long_rows_are_imported_a_few_at_a_time(tweak):
    outline = "".join(f"## S{number}\n{'fog ' * 990}\n" for number in range(200))
    await tweak.gm("prep import", file=("prep.md", outline.encode()))
    batches = unseated.batches(Archive.read((await export_of(tweak.gm))[1]))
    tables = [name for name, _ in batches]
    assert tables.count("notes") == tables.count("bundles") == 4


async def test_a_channel_hears_of_a_takeover_of_the_party_that_it_set_aside(table):
    await table.ana("sheet set", name="Wren", traits="climb 4")
    annex, own = table.new_channel(), table.cy.at(table.new_channel("own"))
    await table.cy("gm link", channel=annex)
    await own("party start", name="Mine", system="tweak")
    await own("gm link", channel=table.channel)
    await table.cy.at(annex)("party start", name="Hers", system="tweak")
    assert "has taken over" in last_in(table.channel, table.ana)
    await own("gm unlink", channel=table.channel)
    assert "unlinked" in last_in(table.channel, table.ana)


async def test_every_channel_hears_of_a_deletion(tweak):
    await tweak.gm("gm link", channel=(annex := tweak.new_channel()))
    await tweak.gm.press(await tweak.gm("gm delete", export=False), "Delete")
    assert "has been deleted" in last_in(annex, tweak.ana)


async def test_a_parent_hears_that_banks_have_left_with_a_thread(table):
    thread = table.new_thread()
    await table.ana.at(thread)("roll", dice="1d10 vs 7", faces=[9, 20])
    await table.cy.at(thread)("party start", name="Mine", system="tweak")
    assert "what 1 character banked in the thread has gone" in last_in(table.channel, table.ana)


@pytest.mark.parametrize(
    ("log", "cause"),
    [(b"-9," * 1_500_000, "mostly empty"), (b"{" + b'"a":0,' * 1_100_000, "too many fields")],
    ids=["numbers", "fields"],
)
def test_what_would_cost_more_than_a_sound_file_is_never_parsed(log, cause):
    with pytest.raises(Refusal, match=cause):
        Archive.read(b'{"log":[' + log * 2)
