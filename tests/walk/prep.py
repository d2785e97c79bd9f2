"""Steps through an outline that has a GM's remarks in every kind of line and heading."""

import re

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
- Foes: Warden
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
Loot: Candle{gear}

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
_REMARKS = ("", "", " (GM: zzmarked{0})", " (zz{0})", " (zz{0})", " (zz{0}) (GM: zzmarked{0})")
# The forms in which a GM looks words over.
TRIMMING = (
    *("scene_checked", "scene_loot_listed", "note_checked", "character_checked"),
    *("clock_checked", "say_sent", "part_read"),
)
_SENDING = "scene_fight scene_loot note_send table_send character_offer answer"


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

    def _notes(self, *kinds):
        return [each["id"] for each in self.fates.party["notes"] if each["kind"] in kinds]

    def outline(self):
        text = re.sub(r"\{(\w+)\}", lambda kind: self.pick(*_REMARKS).format(kind[1]), OUTLINE)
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

    async def _scene(self):
        scenes = self._notes("scene")
        brief = await self.gm("prep run", scene=f"id:{self.pick(scenes[0], *scenes)}")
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
        own = self.pick(*self._notes("clue", "handout", "character", "lore") or [0])
        shown = await self.gm.send_control("open_note", await self.gm("table"), choice=own)
        return await self._through(shown, "reveal_note character_offer character_withdraw")

    async def use_a_clock_or_table(self):
        if self.random.random() < 0.5:
            return await self._through(await self._scene(), "table_roll")
        if not (clocks := self._notes("clock")):
            return await self.import_it()
        show = {"custom_id": f"clock:{self.pick(*clocks)}:0:1:show"}
        return await self.steps.use(self.gm, await self.gm("table"), show)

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
