"""Steps toward death and back, which chance alone would seldom take. They favour what can be done now."""

from tests.support.table import Message
from tests.walk.fates import kind_of

_TAKEN_BACK = {
    *("died", "revived", "retired", "intervention_spent", "fight_ended", "consequence"),
    *("clock_moved", "clock_shown", "note_removed", "rested"),
}
_QUESTIONS = ("plan_saves", "party_rename", "cost_clock")


class Dangers:
    def __init__(self, steps, fates, sheet):
        self.steps, self.fates, self.sheet = steps, fates, sheet
        self.gm, self.pick, self.random = steps.gm, steps.pick, steps.random

    def next(self):
        fates, is_tweak = self.fates, self.steps.system == "tweak"
        dead, hangs, held = bool(fates.dead()), bool(fates.hanging()), fates.holds_the_point()
        is_planned = any(fates.plan(each["text"]) == "open" for each in fates.party["plans"])
        weights = {
            self.mark_dead: (2 if dead else 4) + 4 * is_planned,
            self.bring_back: 3 * dead,
            self.take_a_name: 3 * dead + 8 * (len(self._living()) < 2),
            self.grant_or_remove: 1 if held else 8,
            self.propose: held * (1 if is_planned else 8 + 12 * hangs),
            self.decide: 8 if is_planned else 0.5,
            self.answer: 12 * bool(self._questions()),
            self.raise_a_blow: is_tweak * (1 if hangs else 8),
            self.meet_the_blow: is_tweak * (14 if hangs else 0.5),
            self.change_the_fight: 4,
            self.declare_peril: 4,
            self.move_a_clock: 8,
            self.name_a_cost: 3 * is_tweak,
            self.charge_a_shield: 8 * (not is_tweak),
            self.take_back: 16,
            self.restart: 1,
        }
        return self.random.choices(list(weights), list(weights.values()))[0]()

    def _living(self):
        return [
            each for each in self.fates.party["characters"] if "owner_id" in each and "retired" not in each
        ]

    def _victim(self):
        """Most often somebody whom a blow or a peril waits for."""
        fates = self.fates
        marked = {fates.peril()[1], *(fates.blows[own]["character_id"] for own in fates.hanging())}
        living = [each["id"] for each in self._living()]
        return self.pick(*living, *[own for own in living if own in marked] * 4) if living else 0

    def _fight(self):
        return next(
            (each for each in self.fates.party["fights"] if not (each.get("ended") or each.get("group_id"))),
            None,
        )

    def _recent(self, records):
        return self.pick(records[-1], *records[-3:])

    async def _in_private(self, control, **given):
        beside = (await self.gm("table")).messages[0]
        if given:
            return await self.gm.send_control(control, beside, **given)
        return await self.steps.use(self.gm, beside, {"custom_id": control})

    async def _on_its_card(self, person, kind, own, control):
        """On any of a subject's messages, which may have lost that control since the person looked."""
        table = self.steps.table
        await table.env.bot.services.upkeep.save(table.env.bot.services.database)
        found = table.query("SELECT message_id FROM messages WHERE kind = ? AND id = ? ORDER BY 1", kind, own)
        if not found:
            return await person("table")
        message = Message(table.env, table.channel.id, int(self.pick(*found)[0]))
        return await self.steps.use(person, message, {"custom_id": control})

    def mark_dead(self):
        return self._in_private(f"party_do:{self._victim()}:dead")

    async def bring_back(self):
        """They gain something at once, which an undo then has to put somewhere."""
        own = self.pick(*self.fates.dead())
        await self._in_private(f"party_do:{own}:revive")
        return await self.gm("bag add", item="Moss", who=f"id:{own}")

    def take_a_name(self):
        """A player's new character is called what their first was, who may be dead."""
        taken = {each["name"] for each in self._living()}
        free = [player for player, name in self.steps.names.items() if name not in taken]
        player = self.pick(*free or self.steps.players)
        return player("sheet set", name=self.steps.names[player], traits=self.sheet)

    def grant_or_remove(self):
        return self.gm("gm intervention", action="remove" if self.fates.holds_the_point() else "grant")

    def propose(self):
        return self.pick(*self.steps.players)("intervene", plan=self.steps.new_plan())

    async def decide(self):
        if not (plans := self.fates.party["plans"]):
            return await self.propose()
        still_open = [each for each in plans if self.fates.plan(each["text"]) == "open"]
        own = self.pick(self._recent(plans), *still_open * 5)["id"]
        asked = await self._on_its_card(self.gm, "plan", own, f"decide_plan:{own}:{self.pick(0, *[1] * 7)}")
        return await self.steps.go_on(self.gm, asked, "plan_saves") if self.random.random() < 0.5 else asked

    def _questions(self):
        return self.steps.named(self.steps.messages[self.gm][-15:], _QUESTIONS)

    def answer(self):
        return self.steps.use(self.gm, *self.pick(*self._questions()))

    async def raise_a_blow(self):
        victim, fight = self._victim(), self._fight()
        if not fight or all(each["character_id"] != victim for each in fight.get("fighters", ())):
            return await self.gm("fight", foes="Ogre", who="everyone")
        for _ in range(4):
            await self.gm("roll", dice="1d10 vs 11", who=f"id:{victim}")
        weighed = await self._on_its_card(self.gm, "fight", fight["id"], f"blow_raise:{fight['id']}:{victim}")
        return await self.steps.go_on(self.gm, weighed, "answer")

    async def meet_the_blow(self):
        if not self.fates.blows:
            return await self.raise_a_blow()
        own = self._recent(sorted(self.fates.hanging() or self.fates.blows))
        way = self.pick("fall", "fall", "step", "step", "step", "remove", "die")
        player = self.pick(*self.steps.players)
        victim = self.fates.blows[own]["character_id"]
        if way == "fall":
            return await self._on_its_card(self.gm, "blow", own, f"blow_fall:{own}")
        if way == "die":
            return await self._in_private(f"party_do:{victim}:dead")
        if way == "remove":
            return await self._in_private(f"fight_remove:{self.fates.party['fights'][-1]['id']}:{victim}")
        chooser = await self._on_its_card(player, "blow", own, f"blow_step:{own}")
        return await self.steps.go_on(player, await self.steps.go_on(player, chooser, "choose"), "throw")

    def change_the_fight(self):
        if not (fight := self._fight()):
            return self.gm("fight", foes="2 Thug")
        edge = f"fight_edge:{fight['id']}:{self._victim()}:{self.pick('Cover', 'Aim', 'High ground')}:1"
        return self._in_private(self.pick(edge, edge, f"fight_end:{fight['id']}"))

    def declare_peril(self):
        if self.fates.peril()[0] == "on":
            return self.gm("gm peril", state="off")
        named = {"state": "once", "who": f"id:{self._victim()}"}
        return self.gm("gm peril", **self.pick(named, named, named, {"state": "once"}, {"state": "on"}))

    async def move_a_clock(self):
        """Clocks are short, so that a replay often meets an end."""
        clocks = [each for each in self.fates.party["notes"] if each["kind"] == "clock"]
        if not clocks:
            return await self._in_private(
                "clock_made:0", fields={"title": "Flood", "steps": self.pick("2", "3")}
            )
        own = self.pick(*clocks)["id"]
        for doing in self.random.choices(["on", "back", "show", "remove"], [10, 8, 2, 1], k=self.pick(1, 3)):
            answer = await self._in_private(f"clock:{own}:0:1:{doing}")
        return answer

    async def name_a_cost(self):
        roll = await self.gm("roll", dice="1d10 vs 11 fail 19", who=f"id:{self._victim()}")
        chooser = await self.steps.go_on(self.gm, roll, "consequence")
        self.steps.following = self.gm
        return await self.steps.go_on(
            self.gm, chooser, "cost_clock", self.pick("cost_item", "cost_condition")
        )

    async def charge_a_shield(self):
        """Rest, or write hits, a full charge or other thresholds on a sheet or on the carried shield."""
        way, hits = self.pick("rest", "sheet", "sheet", "item"), self.random.randint(1, 7)
        if way == "rest":
            return await self._in_private("party_rest")
        most, full = self.pick(2, 2, 2, 3), self.pick(None, None, None, hits + 2)
        text = f"1/{most}, {hits}/{full} hits" if full else f"1/{most}, {hits} hits"
        meant = [("shield", "is", (most, hits, full))]
        if way == "sheet":
            return await self.steps.write(self.pick(*self.steps.players[:2]), f"Shield: {text}", meant)
        for item in (each for each in self.fates.party["items"] if "shield" in each.get("stats", {})):
            asked = await self.gm.send_control(f"item_edit:{item['id']}", await self.gm("table"))
            if asked.form:
                self.steps.meant = meant
                return await self.gm.submit(asked, does=f"shield {text}")
        return None

    async def take_back(self):
        """Undo one of the latest of these things or, by undoing a void, do it again."""
        entries = [each for each in self.fates.party["log"] if not each.get("voided") and self._matters(each)]
        listed = await self.gm("gm undo")
        if not entries or not self.steps.named(listed.messages, ["undo_picked"]):
            return listed
        picked = self.pick(entries[-1], *entries[-6:])
        return await self.gm.send_control("undo_picked", listed.messages[0], choice=picked["id"])

    def _matters(self, entry):
        event, moves = entry["event"], entry.get("changes", ())
        if kind_of(entry) == "void":
            return event.get("of") != "void" and self._matters(self.fates.log[event["targets"][0]])
        if kind_of(entry) in ("sheet", "item_edited"):
            return any(each.get("track") == "shield" for each in moves)
        if kind_of(entry) == "roll":
            return "blow_id" in event or any(each["move"] in ("peril", "condition") for each in moves)
        # Those whom a plan saved are undone only with its approval.
        return kind_of(entry) in _TAKEN_BACK and "approval_id" not in event

    def restart(self):
        return self.steps.table.restart()
