"""A fourth player splits off into a private thread, where all that is played holds a marker, and rejoins."""

import json


class Apart:
    def __init__(self, steps, sheet):
        self.steps, self.table, self.sheet = steps, steps.table, sheet
        self.thread = self.table.new_thread(private=True)
        self.gm, self.player = self.table.gm.at(self.thread), self.table.join("Di").at(self.thread)
        self.table.env.backend.add_thread_member(self.thread.id, self.player.id)

    @property
    def group(self):
        ((groups,),) = self.table.query("SELECT groups FROM parties ORDER BY id LIMIT 1")
        return next(iter(json.loads(groups)), None)

    def was_handed_to(self, person):
        """Whoever now plays one of the group may read what that character saw."""
        return self.table.query(
            """SELECT 1 FROM characters, log, json_each(apart)
               WHERE owner_id = ? AND value = characters.id AND group_id LIMIT 1""",
            str(person.id),
        )

    async def send(self, person, control, **given):
        return await person.send_control(control, await person("help"), **given)

    async def next(self):
        own = self.table.query(
            "SELECT id FROM characters WHERE owner_id = ? AND NOT retired", str(self.player.id)
        )
        if not own:
            return await self.player("sheet set", name=f"Wren {self.steps.new_plan()}", traits=self.sheet)
        if not self.group:
            return await self.send(self.gm, "party_split", choice=own[-1][0])
        gm, player = self.gm, self.player
        return await self.steps.pick(
            lambda: self.send(gm, "say_sent:0", fields={"text": "zzsaid", "name": "zzvoice"}),
            lambda: self.send(player, "story_written", fields={"text": "zznote"}),
            lambda: player("roll", dice="climb # zzroll"),
            lambda: gm("gm call", check="climb # zzcheck"),
            lambda: gm("gm peril", state="on", reason="zzperil"),
            lambda: gm("fight", foes="2 Zzfoe rabble" if self.steps.system == "victory" else "Zzfoe"),
            lambda: player("contest", attack="shoot", defender="Zzfoe 1"),
            lambda: gm("gm void"),
            self.rejoin,
        )()

    async def rejoin(self):
        for (fight_id,) in self.table.query("SELECT id FROM fights WHERE NOT ended AND group_id"):
            return await self.send(self.gm, f"fight_end:{fight_id}")
        return await self.send(self.gm, f"party_rejoin:{self.group['id']}:0")
