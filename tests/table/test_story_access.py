"""Every control of the story, of speaking and of splitting, tried by everyone."""

from tests.support.fights import STORY_CONTROLS
from tests.support.panel import fill, partys_journal, split_off
from tests.table.test_access import ANYONE, GM, OWNER, OWNER_OR_GM, chosen, typed
from tests.table.test_fight_access import last, try_each


async def a_story(tweak):
    gm, ana = tweak.gm, tweak.ana
    mira = last(tweak, "characters WHERE name = 'Mira'")
    await gm("gm session start")
    await fill(ana, "Say", text="Onward")
    speech = last(tweak, "log")
    await ana.submit(await ana.press(await partys_journal(ana), "Write…"), text="We owe the miller")
    note = last(tweak, "log")
    await gm("gm session end")
    await split_off(gm.at(tweak.new_thread()), "Tobin")
    ((group,),) = tweak.query("SELECT json_extract(groups, '$[0].id') FROM parties WHERE system IS NOT NULL")
    cases = {
        "story_page": ("all:1:", {}, ANYONE),
        "story_read": ("all", chosen(note), ANYONE),
        "story_search": ("", {}, ANYONE),
        "story_found": ("", typed(search="miller"), ANYONE),
        "story_write": ("", {}, ANYONE),
        "story_written": ("", typed(text="And the smith"), ANYONE),
        "story_remove": (note, {}, OWNER_OR_GM),
        "catch_up": (f"0:{note}:1", {}, ANYONE),
        "recap_rewrite": (last(tweak, "sessions"), {}, GM),
        "recap_rewritten": (last(tweak, "sessions"), typed(text="It rained"), GM),
        "speak": (mira, {}, OWNER_OR_GM),
        "spoken": (mira, typed(text="Hush"), OWNER_OR_GM),
        "say_open": ("", chosen(speech), OWNER),
        "say_correct": (speech, {}, OWNER),
        "say_corrected": (speech, typed(text="Back"), OWNER),
        "party_rejoin": (f"{group}:0", {}, GM),
    }
    # The party's own channel cannot be split off, so that one is tried in test_splitting.
    assert cases.keys() == STORY_CONTROLS - {"party_split"}
    return cases


async def test_as_everyone(tweak):
    await try_each(tweak, await a_story(tweak), from_a_rival=False)
