"""Deaths, the point, plans, blows, peril and clocks, worked out from the log with none of the bot's code."""

_SUCCESSES = ("success", "critical_success", "awkward_success")
_POINT = ("intervention_granted", "intervention_removed", "intervention_spent")
_ENDING_A_MOMENT = ("intervention_spent", "peril_off", "fight_started", "session_ended")
_TOLD = ("targets", "text", "blow_id", "outcome")


def kind_of(entry):
    """A group's fights have no bearing on the rest's."""
    kind = entry["event"]["kind"]
    return "elsewhere" if entry.get("group_id") and kind.startswith("fight_") else kind


class Fates:
    """It is given the party as an export has it, after every step."""

    def __init__(self):
        # Entries as they were first seen, since forgetting a person empties theirs.
        self.log, self.voided = {}, set()
        # By character: the entry since which they have been dead, which may be an undo.
        self.dead_since = {}
        # By id: the entry that raised each blow, and the last one before its victim was taken off the board.
        self.blows, self.removed = {}, {}
        # By their words, which are never the same: how plans were decided, and the blows that they answer.
        self.decided, self.answers = {}, {}
        # The latest declaration of peril, and the entries that have used it up, if it was for one roll.
        self.declared, self.users, self.is_used = {"event": {"kind": "peril_off"}}, set(), False

    def take_in(self, party, saves):
        """`saves` is whom the last step told a plan to save: "all", some ids, or None if it did not say."""
        self.party = party
        self.characters = {each["id"]: each for each in party["characters"]}
        for entry in [each for each in party["log"] if each["id"] not in self.log]:
            held, restored = self.holds_the_point(), self._restored_by(entry)
            for each in (entry, *restored):
                if kind_of(each) == "intervention_spent":
                    self._check_approval(each, saves if each is entry else None)
            self.log[entry["id"]] = entry
            struck = entry["event"].get("targets", ())
            self.voided = self.voided.union(struck) - {each["id"] for each in restored}
            self.dead_since = {own: self.dead_since.get(own, entry["id"]) for own in self.dead()}
            if kind_of(entry) == "finishing_blow":
                (own,) = (each["id"] for each in party["blows"] if each["entry_id"] == entry["id"])
                self.blows[own] = entry
                for words in [each for each in self.answers if self.plan(each) == "open"]:
                    self.answers[words].add(own)
            if held != self.holds_the_point():
                self.decided = {words: self.decided.get(words, "lapsed") for words in self.answers}
            for each in (entry, *restored, *map(self.log.get, struck)):
                self._follow_plan(each)
            self._follow_peril(entry, struck, restored)
        for own, raised in self.blows.items():
            if not self._endings(raised) and raised["character_id"] not in self._fighters():
                self.removed.setdefault(own, max(self.log))

    def story(self):
        """The log in brief, to read when a check fails."""
        for own, entry in list(self.log.items())[-150:]:
            facts = {key: entry["event"][key] for key in _TOLD if key in entry["event"]}
            yield own, kind_of(entry), entry.get("character_id"), facts, "void" * (own in self.voided)

    def _restored_by(self, entry):
        """Undoing a void brings back what that took."""
        struck = map(self.log.get, entry["event"].get("targets", ()))
        return [self.log[own] for each in struck for own in each["event"].get("targets", ())]

    def _standing(self, *kinds):
        return [each for own, each in self.log.items() if own not in self.voided and kind_of(each) in kinds]

    def _after(self, entry, *kinds):
        return [each for each in self._standing(*kinds) if each["id"] > entry["id"]]

    def _endings(self, raised):
        """Of a blow's fight or a later one. An ending that was redone may be older than the blow."""
        starts = (each for each in self.log.values() if kind_of(each) == "fight_started")
        return self._after([each for each in starts if each["id"] < raised["id"]][-1], "fight_ended")

    def _fighters(self):
        running = (each for each in self.party.get("fights", ()) if not each.get("ended"))
        return {each["character_id"] for fight in running for each in fight.get("fighters", ())}

    def dead(self):
        """The entry of each one's death, by their ids."""
        last = {each["character_id"]: each for each in self._standing("died", "revived")}
        return {own: each for own, each in last.items() if kind_of(each) == "died" and own in self.characters}

    def holds_the_point(self):
        return [kind_of(each) for each in self._standing(*_POINT)][-1:] == ["intervention_granted"]

    def blow(self, own):
        """It "hangs", has "struck" (it landed, or its victim died under it), or came to "nothing"."""
        return self._settled(own)[1]

    def _settled(self, own):
        """When a blow was settled, as a place in the log, and how."""
        raised = self.blows[own]
        victim = raised["character_id"]
        rolls = [each for each in self._after(raised, "roll") if each["event"].get("blow_id") == own]
        # The blow's own roll is no character's.
        hits = [each for each in rolls if each["event"]["outcome"] in _SUCCESSES]
        if stops := [each for each in hits if "character_id" in each]:
            return stops[0]["id"], "nothing"
        if falls := [each for each in rolls if "character_id" not in each]:
            return falls[-1]["id"], "struck" if hits else "nothing"
        # Otherwise the first of these settles it. Whoever has been brought back since was dead since.
        later = self._after(raised, "died", "revived", "retired", "went_away")
        ends = [(each["id"], kind_of(each)) for each in later if each.get("character_id", victim) == victim]
        ends += [(max(each["id"], raised["id"]), "ended") for each in self._endings(raised)]
        ends += [(self.dead_since[victim], "died")] if victim in self.dead_since else []
        ends += [(self.removed[own] + 0.5, "removed")] if own in self.removed else []
        if victim not in self.characters:
            return raised["id"], "nothing"
        if ends:
            when, how = min(ends)
            return when, "struck" if how in ("died", "revived") else "nothing"
        is_gone = self.characters[victim].get("retired") or self.characters[victim].get("away")
        return raised["id"], "nothing" if is_gone else "hangs"

    def answerable(self):
        """The blows that have struck, and on which the party can still intervene."""
        return {own for own in self.blows if self.holds_the_point() and self._is_of_this_moment(own)}

    def _is_of_this_moment(self, own):
        raised, (when, how) = self.blows[own], self._settled(own)
        later = self._after({"id": when}, "revived", *_ENDING_A_MOMENT)
        is_over = any(
            kind_of(each) != "revived" or each["character_id"] == raised["character_id"] for each in later
        )
        # A point that is granted after the fight comes too late.
        endings = self._endings(raised)
        return how == "struck" and not (is_over or (endings and self._after(endings[0], _POINT[0])))

    def _dead_since_the_point(self):
        grant = self._standing("intervention_granted")[-1]
        return {own: death["id"] for own, death in self.dead().items() if death["id"] > grant["id"]}

    def hanging(self):
        return {own for own in self.blows if self.blow(own) == "hangs"}

    def plan(self, words):
        """It lapses once its blows have all come to nothing, unless somebody was dead by then."""
        if words in self.decided:
            return self.decided[words]
        settled = [self._settled(own) for own in self.answers[words]]
        if {how for _, how in settled} != {"nothing"}:
            return "open"
        deaths = self._dead_since_the_point().values() if self.holds_the_point() else ()
        return "open" if any(each < max(settled)[0] for each in deaths) else "lapsed"

    def _follow_plan(self, entry):
        words = entry["event"].get("text")
        if kind_of(entry) == "plan":
            self.answers[words] = self.hanging() | self.answerable()
            assert self.holds_the_point(), "a plan was proposed with no point"
        elif kind_of(entry) == "intervention_declined":
            assert self.plan(words) == "open", "a plan that was not open was declined"
            self.decided[words] = "declined"
        elif kind_of(entry) == "intervention_spent":
            self.decided[words] = "approved"
            if entry["id"] in self.voided:
                del self.decided[words]

    def _check_approval(self, entry, saves):
        assert not self.hanging(), "a plan was approved while a blow hung"
        assert self.holds_the_point(), "a plan was approved with no point"
        assert self.plan(entry["event"]["text"]) == "open", "a plan that was not open was approved"
        if saves is not None:
            dead = set(self._dead_since_the_point())
            revivals = (each for each in self.party["log"] if each["event"].get("approval_id") == entry["id"])
            saved = {each["character_id"] for each in revivals}
            assert saved == (dead if saves == "all" else dead & saves), "a plan saved the wrong people"

    def peril(self):
        """The flag, and the character whose roll it waits for."""
        if self.is_used:
            return "off", None
        return kind_of(self.declared).removeprefix("peril_"), self.declared.get("character_id")

    def _follow_peril(self, entry, struck, restored):
        if kind_of(entry) in ("peril_on", "peril_once", "peril_off"):
            self.declared, self.users, self.is_used = entry, set(), False
        whose = self.declared.get("character_id")
        has_left = self.characters.get(whose, {}).get("retired")
        if self.users.intersection(struck) and not has_left:
            self.is_used = False
        elif self.users.intersection(each["id"] for each in restored):
            self.is_used = True
        elif self.peril()[0] == "once" and (has_left or self._is_the_one_roll(entry, whose)):
            self.users |= {each["id"] for each in (entry, *restored)}
            self.is_used = True

    def _is_the_one_roll(self, entry, whose):
        """The named character's next check or, with none, the next that the GM begins in the open."""
        event, roll = entry["event"], entry["event"].get("throw", {}).get("roll", {})
        is_check = roll.get("system") in ("tweak", "victory") and not roll.get("practice")
        is_theirs = whose or entry["channel_id"] == self.declared["channel_id"]
        is_in_their_group = is_theirs and entry.get("audience") == "thread" and entry.get("group_id")
        if entry.get("audience", "table") != "table" and not is_in_their_group:
            return False
        if whose:
            return is_check and entry.get("character_id") == whose
        is_attack = any(each["attack_id"] == entry["id"] for each in self.party["contests"])
        is_begun = is_attack or not event.keys() & {"call_id", "contest_id", "blow_id"}
        is_the_gms = entry.get("user_id") in (each["id"] for each in self.party["party"]["gms"])
        return is_the_gms and (kind_of(entry) == "call" or (is_check and is_begun))

    def clock(self, note):
        """Its count, which stops at empty and at full, and whether it is shown."""
        filled, shown = note.get("begins", 0), False
        for entry in self._standing("clock_moved", "clock_shown", "consequence"):
            for move in (each for each in entry.get("changes", ()) if each.get("note_id") == note["id"]):
                filled = min(max(filled + move["ticks"], 0), note["steps"])
                shown |= kind_of(entry) == "clock_shown"
        return filled, shown

    def check(self, blows, answerable, plans, clocks):
        """Each is what the bot reports: blows and clocks by their ids, and plans by their words."""
        party, characters = self.party["party"], self.characters
        assert {each["id"] for each in self.party["log"] if each.get("voided")} == self.voided, "voids"
        assert {own for own, each in characters.items() if each.get("dead")} == set(self.dead()), "the dead"
        assert party.get("intervention", False) == self.holds_the_point(), "the point"
        assert blows == {own: self.blow(own) for own in self.blows}, "blows"
        assert answerable == self.answerable(), "the chance to intervene"
        assert plans == {words: self.plan(words) for words in plans}, "plans"
        assert (party.get("peril", "off"), party.get("peril_for")) == self.peril(), "peril"
        notes = (each for each in self.party["notes"] if each["kind"] == "clock")
        assert clocks == {each["id"]: self.clock(each) for each in notes}, "clocks"
        for own in characters.keys() - self._fighters():
            held = {each["name"] for each in characters[own].get("conditions", ())}
            assert not held & {"Cover", "Aim", "High ground"}, "an edge is held outside a fight"
