"""Steps through an outline that has a GM's remarks in every kind of line and heading."""

import re
from functools import partial

# Each `{kind}` becomes a marked remark, an unmarked bracket, both or neither.
OUTLINE = """# Zzadventure
## Zzheading
Title: The stairs{title}

> Rain NUMBER{passage}. SECRET: zzmark

![A stair{picture}](https://example.org/stair.png)

> Snow{passage}.

The keeper has left{paragraph}.
- Check: climb{check} -> Mud
- Stakes: You fall{stakes}
- Clue: Mud: Red NUMBER{clue}.
- Clue: Ash{cluetitle}: Grey.
- Foes: NUMBER Thug{foes}
- Foes: Warden{npc}
- Loot: NUMBER THING{loot}, Key
- Shop: THING{shop} 2 silver
- Clock: Dawn{clock} STEPS
- Peril: The roof gives way{peril}

### Table: Zztable{table}
- Wind NUMBER{entry}.
- Frost{entry}.

## Zzcellar{scene}
> Dust{passage}.
- Foes: Porter
- Foes: Lurker as Shade{foealias}

## NPC: Warden{npc}
SHEET
Reason: zzreason
![A tall man{portrait}](https://example.org/warden.png)

## NPC: Porter
Known as: Hooded man{alias}
SHEET

## Character: Anselm{character}
Concept: A monk{concept}.
SHEET
Background: You ran (GM: zzbackground).

## Character: Berit
Concept: A scout{concept}.
SHEET

## Handout: Letter{handouttitle}
Keep out NUMBER{handout}.
![A seal{picture}](https://example.org/seal.png)

## History: Key{historytitle}
It opens the door{history}.
Skill: climb
"""
MARKED, UNMARKED = " (GM: zzmarked{0})", " (zz{0})"
_REMARKS = ("", "", MARKED, UNMARKED, UNMARKED, UNMARKED + MARKED)
# The forms in which a GM looks words over.
TRIMMING = (
    *("scene_checked", "scene_loot_listed", "note_checked", "character_checked"),
    *("clock_checked", "say_sent", "part_read"),
)
_SENDING = "scene_fight scene_loot note_send table_send character_offer answer"
_SENT_NOTES = ("clue", "handout", "character", "lore", "table")


def trimmed(form, text):
    """A marked remark is left in, since the bot should have cut it. Only a part may be all the GM's own."""
    if form == "part_read":
        return re.sub(r"(?i)\S*zz\w+\S*", "", text).strip()
    return re.sub(r" ?\(zz\w+\)", "", text)


class Prep:
    def __init__(self, steps, fates, sheet, things):
        self.steps, self.fates, self.sheet, self.things = steps, fates, sheet, things
        self.gm, self.pick, self.random = steps.gm, steps.pick, steps.random

    def next(self):
        if not self._notes("scene"):
            return self.import_it()
        weights = {
            self.import_it: 4,
            self.send_a_cue: 14,
            self.use_a_note: 8,
            self.use_a_clock_or_table: 4,
            self.read_a_part: 3,
            self.open_the_contents: 2,
            self.remove_the_adventure: 1,
            self.study: 2,
            self.speak: 2,
            self.change_a_clue: 1,
            self.look_as_a_player: 4,
        }
        return self.random.choices(list(weights), list(weights.values()))[0]()

    def tour(self, remark):
        """Steps that send everything once, with the same kind of remark in every line."""
        self.steps.sends_at_once = 1
        yield partial(self.gm, "prep import", file=("prep.md", self.outline([remark]).encode()))
        for scene in self._notes("scene"):
            yield partial(self._send_every_cue, scene)
        for own in self._notes(*_SENT_NOTES):
            yield partial(self._send_note, own)
        for own in self._notes("clock"):
            yield partial(self._press, f"clock:{own}:0:1:show")
        yield from (self.read_a_part, self.open_the_contents, self.study, self.look_as_a_player)
        yield self.remove_the_adventure

    async def _send_every_cue(self, scene):
        for _, part in self.steps.named((await self._scene(scene)).messages, ["scene_cue"]):
            for key in [f":{each['value']}" for each in part.get("options", ())] or [""]:
                sent = await self._press(part["custom_id"] + key)
                for call, roll in self.steps.named(sent.messages, ["call_roll"])[:1]:
                    # Only a critical failure shows the stakes.
                    await self.steps.table.ana.press(call, roll["label"], faces=[1, 1, 1])

    def _notes(self, *kinds):
        return [each["id"] for each in self.fates.party["notes"] if each["kind"] in kinds]

    def outline(self, remarks=_REMARKS):
        text = re.sub(r"\{(\w+)\}", lambda kind: self.pick(*remarks).format(kind[1]), OUTLINE)
        for word, choices in {
            "NUMBER": "123",
            "THING": self.things,
            "STEPS": ("2", "4", "1/3"),
            "SHEET": [self.sheet],
        }.items():
            text = text.replace(word, self.pick(*choices))
        return text

    async def _through(self, answer, *stages):
        """Use a control of each stage's kinds in turn, and then whatever sends the words."""
        for names in (*stages, _SENDING, _SENDING):
            answer = await self.steps.go_on(self.gm, answer, *names.split())
        return answer

    async def _scene(self, own=None):
        scenes = self._notes("scene")
        brief = await self.gm("prep run", scene=f"id:{own or self.pick(scenes[0], *scenes)}")
        return await self.steps.go_on(self.gm, brief, "scene_view")

    async def import_it(self):
        answer = await self.gm("prep import", file=("prep.md", self.outline().encode()))
        way = self.pick("characters_offer", "adventure_remove dropped_keep", "adventure_run")
        return await self._through(answer, "answer", way)

    async def send_a_cue(self):
        for _ in range(2):
            answer = await self._through(await self._scene(), "scene_cue")
        return answer

    async def use_a_note(self):
        if self.random.random() < 0.3:
            return await self._through(await self._scene(), "scene_note", "scene_reveal reveal_note")
        return await self._send_note(self.pick(*self._notes(*_SENT_NOTES) or [0]))

    async def _send_note(self, own):
        shown = await self.gm.send_control("open_note", await self.gm("table"), choice=own)
        return await self._through(shown, "reveal_note character_offer character_withdraw table_roll")

    async def use_a_clock_or_table(self):
        if self.random.random() < 0.5:
            return await self._through(await self._scene(), "table_roll")
        if not (clocks := self._notes("clock")):
            return await self.import_it()
        return await self._press(f"clock:{self.pick(*clocks)}:0:1:show")

    async def _press(self, control):
        return await self._through(
            await self.steps.use(self.gm, await self.gm("table"), {"custom_id": control})
        )

    async def read_a_part(self):
        return await self._through(await self._scene(), "parts_page", "part_open")

    async def open_the_contents(self):
        return await self._through(
            await self._scene(), "scene_list", "contents_open", "parts_page", "part_open"
        )

    async def remove_the_adventure(self):
        """Most often it is undone at once."""
        removed = await self._through(await self._scene(), "scene_list", "adventure_remove")
        return await self._through(removed, "undo") if self.random.random() < 0.7 else removed

    async def study(self):
        player = self.pick(*self.steps.players[:2])
        await player("bag add", item="Key")
        await player("bag study", item="Key")
        await self._through(await self.gm("table"), "note_send")
        return await player("journal")

    async def speak(self):
        return await self._through(await self._scene(), "say")

    def change_a_clue(self):
        if self.random.random() < 0.5:
            return self.gm("prep reveal", note="Mud", who=self.pick(self.steps.name(), "everyone"))
        return self.gm("prep edit", note="Mud", text=f"Wet {self.pick(1, 2, 3)}. ||zzspoiler||")

    async def look_as_a_player(self):
        player = self.pick(*self.steps.players)
        await self.steps.go_on(player, await player("journal"), "read_entry")
        offered = await self.steps.use(player, await player("table"), {"custom_id": "start_page:1"})
        return await self.steps.go_on(player, offered, "start_as") if self.random.random() < 0.3 else offered
