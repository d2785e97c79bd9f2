"""What Vitality, shields, banks and bags should hold, worked out from the log with none of the bot's code."""

from collections import Counter

# The walk's one shield that is an item.
CARRIED = "the carried shield"
CARRIED_HITS = 3
# What each of the walk's abilities and items heals.
HEALING = 2


def value_of(character, name):
    traits = character.get("sheet", {}).get("traits", ())
    return next((each["value"] for each in traits if each["name"] in (name, f"{name}urance")), None)


def most_vitality(character):
    endurance = value_of(character, "End")
    return value_of(character, "Vitality") or (endurance and endurance + 5)


def charge_of(shield):
    return shield["hits"], shield.get("full", shield["hits"])


class Model:
    """It is given the party as an export has it. Holders are ids, and None is nowhere."""

    def __init__(self):
        self.last_id = 0
        # By entry: blows, healings and writings, as (whose, track, how, number, most).
        # A shield's most is the full charge that a writing sets, if it sets one.
        self.counts = {}
        # By entry: what went from one holder to another, as (source, target, thing, quantity).
        self.transfers = {}
        self.exchanges = set()
        self.held = Counter()
        self.has_vitality_written = set()

    def take_in(self, party, before, meant):
        """`meant` is what the last step wrote on a sheet or an item, as (track, how, number).

        For a shield the number is its second threshold, its hits, and its full charge if that was given.
        """
        characters = {each["id"]: each for each in party["characters"]}
        for entry in (each for each in party["log"] if each["id"] > self.last_id):
            self.last_id, event, whose = entry["id"], entry["event"], entry.get("character_id")
            if event["kind"] == "void":
                self._take_back(entry, {*characters, 0, None, *self._piles(party)})
                self._empty_the_bags_of_the_dead(entry, characters, before)
                continue
            self._transfer(entry)
            counts = self.counts[entry["id"]] = []
            if event["kind"] == "hurt":
                counts.append((whose, "vitality", "loses", meant[0][2], most_vitality(characters[whose])))
            elif event["kind"] == "affected" and event["how"] == "heal":
                # A ready-made character's abilities heal other amounts, which are taken on trust.
                is_ours = all(each["event"]["kind"] != "character_made" for each in party["log"])
                loss = -HEALING if is_ours else sum(each.get("loss", 0) for each in entry.get("changes", ()))
                counts.append((whose, "vitality", "loses", loss, most_vitality(characters[whose])))
            elif event["kind"] == "rested":
                counts += self._rest(entry, characters)
            elif event["kind"] == "character_made" and (shield := characters[whose]["sheet"].get("shield")):
                counts.append((whose, "shield", "is", *charge_of(shield)))
            elif event["kind"] in ("sheet", "item_edited"):
                for track, how, number in meant:
                    owner = whose if event["kind"] == "sheet" else CARRIED
                    if track == "shield":
                        counts.append(self._writing(owner, before, *number))
                    else:
                        counts.append((whose, track, how, number, most_vitality(characters[whose])))
                    if (track, how) == ("vitality", "is"):
                        self.has_vitality_written.add(whose)
            elif event["kind"] == "roll" and event["throw"]["roll"]["system"] == "damage":
                counts += self._blow(entry, party, before, characters)

    def _writing(self, whose, before, threshold, hits, full):
        """A shield with another name or other thresholds starts afresh. Those of the walk have no name."""
        if whose == CARRIED:
            was = next(
                each["stats"]["shield"] for each in before["items"] if "shield" in each.get("stats", {})
            )
        else:
            was = next(each for each in before["characters"] if each["id"] == whose)["sheet"].get("shield")
        is_the_same = was and (was["least"], was["most"]) == (1, threshold)
        return whose, "shield", "is", hits, full or (None if is_the_same else hits)

    def _rest(self, entry, characters):
        """It heals all wounds, and gives a shield its full charge."""
        for move in (each for each in entry["changes"] if "track" in each):
            whose = CARRIED if move.get("of_item") else move["holder_id"]
            if move["track"] == "vitality":
                yield whose, "vitality", "loses", -999, most_vitality(characters[whose])
            elif move["track"] == "shield":
                yield whose, "shield", "loses", -999, None

    def _blow(self, entry, party, before, characters):
        contest = next(each for each in party["contests"] if each["id"] == entry["event"]["contest_id"])
        attacker = next(each for each in party["log"] if each["id"] == contest["attack_id"]).get(
            "character_id"
        )
        loser = contest.get("defender_id") if entry.get("character_id") == attacker else attacker
        if loser not in characters:
            return
        if most := most_vitality(characters[loser]):
            yield loser, "vitality", "loses", int(entry["event"]["outcome"]), most
        roll, faces = (entry["event"]["throw"][key] for key in ("roll", "faces"))
        dealt = sum(face <= 13 for face in faces[: roll["weapon"] + roll.get("strength", 0) + roll["vp"]])
        if roll.get("shield") and dealt >= roll["shield"][0]:
            shields = (each for each in before["items"] if "shield" in each.get("stats", {}))
            is_carried = any(each["holder_id"] == loser and each.get("in_use") for each in shields)
            yield CARRIED if is_carried else loser, "shield", "loses", 1, None

    def _transfer(self, entry):
        made = self.transfers[entry["id"]] = []
        for move in entry.get("changes", ()):
            if "things" in move:
                things = move["things"]
                made.append((move["source_id"], move["target_id"], things["name"], things.get("quantity", 1)))
            elif gain := move.get("experience"):
                ends = (None, move["character_id"]) if gain > 0 else (move["character_id"], None)
                made.append((*ends, "bank experience", abs(gain)))
            elif isinstance(move.get("amount"), dict):
                for kind, amount in move["amount"].items():
                    ends = (None, move["character_id"]) if amount > 0 else (move["character_id"], None)
                    made.append((*ends, f"bank {kind}", abs(amount)))
        if entry["event"].get("how") == "damaged":
            self.exchanges.add(entry["id"])
        for transfer in made:
            self._move(*transfer)

    def _take_back(self, void, holders):
        """As much goes back as is still there. An exchange goes back whole or not at all."""
        made = self.transfers[void["id"]] = []
        for entry_id in reversed(void["event"]["targets"]):
            for source, target, thing, quantity in reversed(self.transfers[entry_id]):
                there = quantity if target is None else min(quantity, self.held[target, thing])
                if there < quantity and entry_id in self.exchanges:
                    break
                if there and source in holders and target in holders:
                    made.append((target, source, thing, there))
                    self._move(*made[-1])

    def _empty_the_bags_of_the_dead(self, void, characters, before):
        """Whoever is dead again by an undo leaves what they have gained since in the stash."""
        living = (each["id"] for each in before["characters"] if not each.get("dead"))
        dead = {own for own in living if characters.get(own, {}).get("dead")}
        for (holder, thing), quantity in list(self.held.items()):
            if holder in dead and quantity and not thing.startswith("bank "):
                self.transfers[void["id"]].append((holder, 0, thing, quantity))
                self._move(holder, 0, thing, quantity)

    def _move(self, source, target, thing, quantity):
        self.held[source, thing] -= quantity
        self.held[target, thing] += quantity

    def _piles(self, party):
        return {each["event"]["loot_id"] for each in party["log"] if "loot_id" in each["event"]}

    def _counts(self, standing, whose, track):
        counts = (count for each in standing for count in self.counts.get(each, ()))
        return (count[2:] for count in counts if count[:2] == (whose, track))

    def _wounds(self, standing, whose):
        wounds = 0
        for how, amount, most in self._counts(standing, whose, "vitality"):
            wounds = amount if how == "is" else min(max(min(wounds, most) + amount, 0), most)
        return wounds

    def _charge(self, standing, whose, start):
        """Its hits and its full charge, which a writing of hits alone can only raise."""
        hits = full = start
        for how, amount, given in self._counts(standing, whose, "shield"):
            if how == "is":
                hits, full = amount, given or max(full, amount)
            else:
                hits = min(max(hits - amount, 0), full)
        return hits, full

    def check(self, party, vitality_shown):
        """`vitality_shown` is what each character has left and at most, by their ids."""
        standing = [each["id"] for each in party["log"] if not each.get("voided")]
        stored = Counter(
            {(each["holder_id"], each["name"]): each.get("quantity", 1) for each in party["items"]}
        )
        for character in party["characters"]:
            own = character["id"]
            stored.update(
                {(own, f"bank {kind}"): character.get(kind, 0) for kind in ("dice", "points", "experience")}
            )
            assert own in self.has_vitality_written or value_of(character, "Vitality") is None, character
            if most := most_vitality(character):
                left = max(most - self._wounds(standing, own), 0)
                assert vitality_shown[own] == (left, most), character
            if shield := character.get("sheet", {}).get("shield"):
                assert charge_of(shield) == self._charge(standing, own, 0), "a sheet's shield"
        for shield in filter(None, (each.get("stats", {}).get("shield") for each in party["items"])):
            assert charge_of(shield) == self._charge(standing, CARRIED, CARRIED_HITS), "the carried shield"
        holders = {0, *self._piles(party), *(each["id"] for each in party["characters"])}
        assert +stored == {key: count for key, count in self.held.items() if key[0] in holders and count}
