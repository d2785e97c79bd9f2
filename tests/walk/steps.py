"""What a GM and three players might do next. Every secret holds a marker that begins with `zz`."""

import json
import re

from tests.support.discord_limits import components_in
from tests.walk.apart import Apart
from tests.walk.dangers import Dangers
from tests.walk.model import CARRIED_HITS, HEALING
from tests.walk.prep import TRIMMING, Prep, trimmed

VILLAIN, ALIAS = "Zzname", "Masked woman"

SHEETS = {
    "tweak": "climb 2, swim 1, sneak 3\n"
    "Abilities: Urge = sneak then give Urged +1 for 1 round, Ease = sneak then cure",
    "victory": "dex 6, end 4, wits 5, shoot 4, dodge 1, climb 2 (dex)\nWeapons: Pistol 6d\n"
    f"Abilities: Mend = shoot then heal {HEALING}, Jeer = shoot then give Rattled -1 for 1 round\n"
    "Abilities: Daze = shoot against dodge then give Dazed -2 for 2 rounds, Ease = shoot then cure",
}
_FOR_THE_GM = (
    "blow_raise",
    "blow_fall",
    "consequence",
    "reveal",
    "decide_plan",
    "call_close",
    "fight_gm",
    "fight_turn",
    "fight_end",
    "fight_resume",
    "fight_loot",
    "fight_keep",
    "fight_edge",
    "deed_decide",
    "fight_step",
    "foe_step",
    "clock",
    "table_roll",
    "table_send",
    "say_undo",
    "scene_view",
)
_FOR_PLAYERS = (
    "blow_step",
    "blow_intervene",
    "defend",
    "call_roll",
    "call_spend",
    "call_help",
    "fight_stance",
    "item_picked",
    "roll_ones",
    "shop_buy",
    "improve_pick",
    "fight_turn",
)
THINGS = ("Rope", "Moss", "silver")
# These would end the walk's party, or only keep a worker busy.
_NOT_PRESSED = re.compile(
    "confirm_(delete|import)|share_odds|stats_page|prep_outline|panel_gm:(scene|npc|outline|begin|end)|panel_start"
    # A GM who is asked first may show the table a private group's fight.
    r"|party_rejoin:\d+:1"
)


class Steps:
    def __init__(self, table, system, random, fates):
        self.table, self.system, self.random = table, system, random
        self.gm, self.players = table.gm, [table.ana, table.bo, table.cy]
        self.names = {table.ana: "Mira", table.bo: "Tobin", table.cy: "Kael"}
        # What this step means to write on a sheet or an item, as the model takes it.
        self.meant = []
        # Whom this step tells a plan to save, as the model takes it.
        self.saves = None
        self.labels = self.plans = 0
        # Whoever has just opened something private, which usually leads on.
        self.following = None
        # Each person's forms that are still open, and controls that they once saw.
        self.forms, self.once_seen = [], []
        # The chance that a form is sent as soon as it opens.
        self.sends_at_once = 0.6
        self.messages = {person: [] for person in (self.gm, *self.players)}
        self.dangers = Dangers(self, fates, SHEETS[system])
        self.prep = Prep(self, fates, SHEETS[system], THINGS)
        self.apart = Apart(self, SHEETS[system])
        # The kinds of control and form that have been used.
        self.used = set()

    def opening(self):
        gm, sheet = self.gm, SHEETS[self.system]
        yield lambda: gm("party start", name="Walkers", system=self.system)
        for player in self.players[:2]:
            yield lambda player=player: player("sheet set", name=self.names[player], traits=sheet)
        yield lambda: gm(
            "gm npc", name=VILLAIN, traits=f"{sheet}\nzztrait 1\nRolls: Defence = climb -1 zzward"
        )
        yield lambda: gm("gm npc", name="Thug", traits=sheet)
        yield lambda: gm("gm condition add", who=VILLAIN, name="zzcurse")
        yield lambda: gm("gm roll", dice="climb", who=VILLAIN, mode="hidden")
        yield lambda: gm("fight", foes=f"{VILLAIN} as {ALIAS}, 2 Thug")
        yield lambda: gm("bag add", item=f"Aegis (shield 1/2, {CARRIED_HITS} hits)", who="Mira")
        yield self.use_the_shield
        yield lambda: gm("gm session start")

    def next(self):
        """One thing to do, as something to await."""
        if self.following and self.random.random() < 0.6:
            return self.follow()
        weights = {self.press: 20, self.press_an_old_control: 4, self.send_a_form: 6, self.roll: 9}
        weights |= {self.attack: 9, self.undo: 12, self.direct: 10, self.edit: 6, self.carry: 7, self.look: 6}
        weights |= {
            self.press_for_its_kind: 16,
            self.hurt_or_heal: 4 * (self.system == "victory"),
            self.leave: 1,
            self.apart.next: 14,
            self.use_something: 12,
            self.prep.next: 16,
            self.campaign: 8,
            self.dangers.next: 30,
        }
        return self.random.choices(list(weights), list(weights.values()))[0]()

    def pick(self, *choices):
        return self.random.choice(choices)

    def anybody(self):
        return self.pick(self.gm, *self.players)

    def name(self):
        return self.pick(*self.names.values())

    def npc(self):
        return self.pick(VILLAIN, ALIAS, "Thug 1", "Thug")

    def new_plan(self):
        self.plans += 1
        return f"Run {self.plans}"

    def named(self, messages, names):
        """The controls of some kinds that some messages offer."""
        return [
            (message, part)
            for message in filter(self._is_there, messages)
            for part in message.parts
            if part.get("custom_id", "").partition(":")[0] in names and not part.get("disabled")
        ]

    def _controls(self, person):
        """On the latest messages that they can see, and now and then on any."""
        seen = [each for each in self.messages[person] if self._is_there(each)]
        return [
            (message, part)
            for message in (seen if self.random.random() < 0.25 else seen[-3:])[-60:]
            for part in message.parts
            if "custom_id" in part and not part.get("disabled") and not _NOT_PRESSED.match(part["custom_id"])
        ]

    def _option(self, part):
        """A GM who rolls a secret trait has told it."""
        return self.pick(*(each for each in part["options"] if "zztrait" not in each["value"].lower()))

    async def use(self, person, message, part):
        choice = self._option(part)["value"] if "options" in part else None
        if part["custom_id"].startswith("plan_saves"):
            self.saves = "all" if part["custom_id"].endswith("all") else {int(choice or 0)}
        elif part["custom_id"].startswith("decide_plan"):
            # It is approved unasked only if there is nobody to save.
            self.saves = "all"
        self.used.add(part["custom_id"].partition(":")[0])
        answer = await person.send_control(part["custom_id"], message, choice=choice)
        if answer.form:
            self.forms.append((person, answer))
            if self.random.random() < self.sends_at_once:
                return await self.send_a_form(-1)
        return answer

    async def go_on(self, person, answer, *names):
        """Use one of the controls of some kinds that an answer offers. Without one, the answer stands."""
        offered = self.named(answer.messages, names)
        return await self.use(person, *self.pick(*offered)) if offered else answer

    async def press(self):
        person = self.pick(self.gm, self.anybody())
        if not (controls := self._controls(person)):
            return await person("table")
        self.once_seen.append((person, *self.pick(*controls)))
        self.following = person
        return await self.use(person, *self.pick(*controls))

    async def follow(self):
        person, self.following = self.following, None
        latest = self.messages[person][-1]
        controls = [each for each in self._controls(person) if each[0] is latest and latest.private]
        if not controls:
            return await self.look()
        self.following = person
        return await self.use(person, *self.pick(*controls))

    async def press_for_its_kind(self):
        """The latest control of a kind that chance alone would seldom reach, by somebody who may use it."""
        kinds = {self.gm: _FOR_THE_GM, self.pick(*self.players): _FOR_PLAYERS}
        found = {
            part["custom_id"].partition(":")[0]: (person, message, part)
            for person, names in kinds.items()
            for message in self.messages[person][-25:]
            for part in message.parts
            if part.get("custom_id", "").partition(":")[0] in names and self._is_there(message)
        }
        if not found:
            return await self.look()
        self.following, *control = self.pick(*found.values())
        return await self.use(self.following, *control)

    async def hurt_or_heal(self):
        controls = await self.gm("fight")
        for fight_id, fighters in self.table.query(
            "SELECT id, fighters FROM fights WHERE NOT (ended OR group_id)"
        ):
            for fighter in self.random.sample(json.loads(fighters), min(len(json.loads(fighters)), 1)):
                wounds = f"fight_wounds:{fight_id}:{fighter['character_id']}:{self.pick(0, 1, 1)}"
                return await self.use(self.gm, controls.messages[0], {"custom_id": wounds})
        return controls

    def _is_there(self, message):
        return message.live.id in self.table.env.backend.messages[self.table.channel.id]

    async def press_an_old_control(self):
        old = [each for each in self.once_seen if self._is_there(each[1])]
        return await (self.use(*self.pick(*old)) if old else self.look())

    async def send_a_form(self, place=0):
        there = self.table.env.backend.messages[self.table.channel.id]
        self.forms = [
            each for each in self.forms if each[1].result._interaction.source_message_id in (None, *there)
        ]
        if not self.forms:
            return await self.look()
        person, asked = self.forms.pop(place)
        name, *arguments = re.split("[.:]", asked.form["custom_id"])
        number = self.random.randint(1, 9)
        typed = {
            **{"skill": "2", "attribute": "5", "weapon": "6", "wounds": str(number), "plan": self.new_plan()},
            **{"effect": "Sparks", "items": "2 Moss, 7 silver", "foes": "Thug", "dice": "climb"},
            **{"name": f"Ache {number}", "traits": SHEETS[self.system], "reason": f"Reason {number}"},
        }
        typed |= {"amount": str(number), "text": f"Words {number}", "title": f"Dusk {number}"}
        shown = {
            field: trimmed(name, was) if name in TRIMMING else was for field, was in asked.fields.items()
        }
        values = {field: was or typed.get(field, "") for field, was in shown.items()}
        self.used.add(name)
        if name in ("fight_hurt", "party_hurt"):
            self.meant = [("vitality", "loses", number if arguments[-1] == "1" else -number)]
        elif name == "save_sheet":
            values["traits"] = re.sub("Climb: \\d", f"Climb: {number % 3 + 1}", values["traits"])
        elif name == "say_sent" and number > 3:
            # Otherwise a typed name speaks in place of the NPC.
            values["name"] = ""
        elif name == "item_edited":
            values["units"] = str(number)
        for part in (each for each in components_in(asked.form) if each["type"] == 3):
            if (part.get("required") or self.random.random() < 0.6) and part["options"]:
                values[part["custom_id"]] = [self._option(part)["label"]]
        return await person.submit(asked, **values)

    def roll(self):
        spend = self.pick("", "", " spend 1d", " spend 1p") if self.system == "tweak" else ""
        harder = self.pick("", " vs 10") if self.system == "tweak" else ""
        self.labels += 1
        return self.pick(
            lambda: self.pick(*self.players)("roll", dice=f"climb{harder}{spend}"),
            lambda: self.pick(*self.players)("roll", dice=f"climb{harder}"),
            lambda: self.gm("gm roll", dice=f"climb # zzlabel{self.labels}z", who=self.npc(), mode="hidden"),
            lambda: self.gm("gm roll", dice="climb", who=self.npc(), mode="open"),
        )()

    def attack(self):
        if self.system == "tweak":
            # Failing, often at a cost, brings on consequences and finishing blows.
            return (
                self.table.ana("roll", dice="1d10 vs 11")
                if self.random.random() < 0.6
                else self.gm("roll", dice="1d10 vs 11 fail 15", who=self.name())
            )
        return self.pick(
            lambda: self.pick(*self.players)(
                "contest", attack="shoot", defender=self.pick(ALIAS, "Thug 1", self.name())
            ),
            lambda: self.gm("contest", attack="shoot", who=self.npc(), defender=self.name()),
            lambda: self.gm("contest", attack="shoot", who=self.name(), defender=self.npc()),
        )()

    async def undo(self):
        if self.random.random() < 0.3:
            return await self.gm("gm void", roll=str(self.random.randint(1, self.labels + 2)))
        listed = await self.gm("gm undo")
        lists = [part for part in listed.parts if "options" in part]
        return await self.use(self.gm, listed.messages[0], lists[0]) if lists else listed

    def direct(self):
        gm, number = self.gm, self.random.randint(1, 3)
        return self.pick(
            lambda: gm("gm call", check="climb"),
            lambda: gm("gm call", check="climb", who=f"{self.name()}, {self.npc()}"),
            lambda: gm("gm peril", state=self.pick("on", "off", "once"), reason=f"Reason {number}"),
            lambda: gm("gm peril", state="once", who=self.name()),
            lambda: gm("gm bonus", who=self.name(), dice=number - 1, points=self.pick(-1, 1)),
            lambda: gm("gm condition add", who=self.name(), name="Sore"),
            lambda: gm("gm condition clear", who=self.name(), name="all"),
            lambda: gm("gm intervention", action=self.pick("grant", "grant", "remove")),
            lambda: gm("fight", foes=self.pick(VILLAIN, "2 Thug", "Thug")),
            lambda: gm("fight", foes=self.pick("3 Rat rabble", "Ogre")),
            lambda: gm("gm condition add", who=self.name(), name="Blessed", penalty=-1),
            lambda: gm("fight"),
        )()

    async def campaign(self):
        gm, player, number = self.gm, self.pick(*self.players), self.random.randint(1, 9)
        known = self.table.query("SELECT id FROM characters WHERE owner_id IS NOT NULL") or [(0,)]
        (whose,) = self.pick(*known)
        person, control, given = self.pick(
            (gm, "party_rest", {}),
            (gm, "party_experience", {"fields": {"amount": str(number)}}),
            (gm, f"party_do:{whose}:{self.pick('away', 'back', 'back', 'hurt', 'dead')}", {}),
            (gm, f"party_hand:{whose}", {"choice": player.id}),
            (gm, "loot_offered", {"fields": {"wares": f"Rope {number} silver, Moss 1 silver"}}),
            (gm, "say:0", {}),
            (gm, "clock_page:0:1", {}),
            (gm, "clock_page:0:1", {}),
            (player, f"improve:{whose}", {}),
            (player, f"bag_paying:{whose}", {}),
            (player, f"journal_write:{whose}", {}),
            (player, "start_page:1", {}),
            (player, "story_page:all:1:", {}),
            (player, "panel_go:story", {}),
        )
        beside, self.following = (await person("table")).messages[0], person
        if given:
            return await person.send_control(control, beside, **given)
        return await self.use(person, beside, {"custom_id": control})

    def edit(self):
        player, number = self.pick(*self.players), self.random.randint(1, 7)
        writings = [(f"end {number + 2}", None), ("climb 3", None)]
        if self.system == "victory":
            writings += [
                (f"vitality -{number}", ("vitality", "loses", number)),
                (f"vitality +{number}", ("vitality", "loses", -number)),
                (f"Vitality {number}/8", ("vitality", "is", 8 - number)),
                (f"Shield: 1/2, {number} hits", ("shield", "is", (2, number, None))),
            ]
        text, meant = self.pick(*writings)
        if self.random.random() < 0.2:
            return player("sheet set", name=self.names[player], traits=SHEETS[self.system])
        return self.write(player, text, [meant] if meant else [])

    def write(self, player, text, meant):
        if meant and not self.table.query(_HAS_ENDURANCE, str(player.id)):
            return player("sheet set", traits="end 4")
        self.meant = meant
        return player("sheet set", traits=text)

    def carry(self):
        player, thing, number = self.pick(*self.players), self.pick(*THINGS), self.random.randint(1, 4)
        return self.pick(
            lambda: player("bag add", item=thing, quantity=number),
            lambda: player("bag add", item=thing, quantity=number),
            lambda: player("bag give", item=self.pick(thing, "Aegis"), who=self.pick(self.name(), "stash")),
            lambda: player("bag drop", item=thing),
            lambda: self.gm("bag add", item=thing, who=self.npc()),
            lambda: self.gm("prep lore", item=thing, who=self.npc(), text="Old", skill="Climb", difficulty=0),
            lambda: self.gm("bag study", item=thing, who=self.npc()),
            self.use_the_shield,
        )()

    async def use_something(self):
        player = self.pick(*self.players)
        if self.random.random() < 0.3:
            await player("bag add", item=f"Salve (heal {HEALING}), Smoke (give Hidden +1 for 1 round)")
        answer = await player("table")
        for name in ("use_list", "use_pick", "use_on"):
            answer = await self.go_on(player, answer, name)
        return answer

    async def use_the_shield(self):
        for (item_id,) in self.table.query("SELECT id FROM items WHERE name LIKE 'Aegis%'"):
            control = {
                "custom_id": self.pick(
                    f"item_use:{item_id}:1", f"item_use:{item_id}:1", f"item_edit:{item_id}"
                )
            }
            return await self.use(self.gm, await self.gm("bag show", who="stash"), control)
        return await self.look()

    async def look(self):
        person = self.anybody()
        answer = await person(self.pick("table", "table", "table", "party log", "bag show", "sheet set"))
        self.forms += [(person, answer)] * bool(answer.form)
        return answer

    async def leave(self):
        player = self.pick(*self.players)
        if self.random.random() < 0.4:
            await self.table.restart()
            return await player("table")
        return await self.pick(
            lambda: player("party forget-me"),
            lambda: player("sheet retire"),
            lambda: player("sheet rename", name=self.pick(self.names[player], f"{self.names[player]} Vale")),
        )()


_HAS_ENDURANCE = "SELECT 1 FROM characters WHERE owner_id = ? AND in_use AND sheet LIKE '%\"End%'"
