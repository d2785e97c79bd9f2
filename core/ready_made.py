"""The characters that a new player can start from."""

from dataclasses import dataclass

from core.phrases import english, tr


@dataclass(frozen=True, slots=True)
class ReadyMade:
    title: str
    concept: str
    # As it would be pasted. In victory, starting values that it leaves out are filled in.
    sheet: str
    # For its player and the GMs.
    background: str = ""
    # More lines for its sheet. They stand apart, since buttons on old messages hold a mark of the others.
    knacks: str = ""

    @property
    def translated(self) -> "ReadyMade":
        """The bot's own follow the party's language, and a GM's are as written."""
        if self not in (*FOR_TWEAK, *FOR_VICTORY):
            return self
        return ReadyMade(tr(self.title), tr(self.concept), tr(self.sheet), knacks=tr(self.knacks))


FOR_TWEAK = (
    ReadyMade(
        english("Burglar"),
        english("You steal only things that were stolen first."),
        english(
            "sneak 4, climb 3, locks 3, observe 2, bluff 2, fight 1\nEquipment: rope, lockpicks, dark cloak\n"
            "Cash: 15 silver"
        ),
        knacks=english(
            "Abilities: Case the place = observe then give Forewarned +1 on sneak, locks for 3 rounds\n"
            "Equipment: 2 Smoke pots (give Hidden +2 on sneak for 2 rounds)"
        ),
    ),
    ReadyMade(
        english("Deserter"),
        english("You refused one order, and would again."),
        english(
            "fight 4, endure 3, shoot 3, command 2, climb 2, observe 1\n"
            "Equipment: sword, dented helmet, 3 rations\nCash: 10 silver"
        ),
        knacks=english("Abilities: Rally = command then give Heartened +1 on combat for 3 rounds"),
    ),
    ReadyMade(
        english("Hedge witch"),
        english("Your cures work. So do your grudges."),
        english(
            "heal 4, arcana 3, alchemy 3, observe 2, persuade 2, sneak 1\n"
            "Equipment: 4 herbs, kettle, bone needle\nCash: 8 silver"
        ),
        knacks=english(
            "Abilities: Set a bone = heal vs 8 then cure\n"
            "Abilities: Hex = arcana vs 8 then give Hexed -1 for 2 rounds\n"
            "Equipment: Antidote (cure)"
        ),
    ),
    ReadyMade(
        english("False noble"),
        english("The ring is real. The name is not."),
        english(
            "persuade 4, bluff 4, observe 2, fight 2, ride 2, lore 1\n"
            "Equipment: signet ring, fine coat, forged letter\nCash: 30 silver"
        ),
        knacks=english("Abilities: Unnerve = bluff vs 7 then give Rattled -1 for 2 rounds"),
    ),
    ReadyMade(
        english("Pathfinder"),
        english("You came back alone, and you know the way."),
        english(
            "observe 4, shoot 3, climb 2, swim 2, jump 2, sneak 2\nEquipment: bow, 12 arrows, half a map\n"
            "Cash: 10 silver"
        ),
        knacks=english(
            "Abilities: Show the way = observe then give Guided +1 on climb, jump, swim for 3 rounds\n"
            "Equipment: Salve (cure)"
        ),
    ),
    ReadyMade(
        english("Archivist"),
        english("You read the book before they burned it."),
        english(
            "lore 4, arcana 3, tinker 3, observe 3, persuade 1, jump 1\n"
            "Equipment: lantern, notebook, scorched page\nCash: 20 silver"
        ),
        knacks=english(
            "Abilities: Recall a weakness = lore vs 7 then give Forearmed +1 on combat for 2 rounds"
        ),
    ),
)

FOR_VICTORY = (
    ReadyMade(
        english("Duellist"),
        english("You won the one duel that you had to lose."),
        english("""Strength 5, Dexterity 8, Endurance 6, Wits 5, Perception 5
        Extrovert 5, Introvert 1, Passion 6, Calm 1, Faith 1, Ego 4
        Melee 8, Dodge 7, Impress 6, Charm 5, Shoot 5, Observe 4, Vigor 4
        Etiquette 4, Ride 3, Acrobatics 3, Gambling 2
        Weapons: Rapier 5d
        Shield: Duelling 5/10, 15 hits
        Equipment: silk cloak, unopened letter
        Cash: 150 firebirds"""),
        knacks=english(
            "Abilities: Lunge = rapier -2 +2 dmg\n"
            "Abilities: Disarm = melee against dex+melee then give Disarmed -4 on combat for 1 round"
        ),
    ),
    ReadyMade(
        english("Pilot"),
        english("You know a route that is on no chart."),
        english("""Dexterity 7, Endurance 5, Wits 5, Perception 6, Tech 7
        Extrovert 4, Introvert 1, Passion 1, Calm 5, Faith 1, Ego 5
        Shoot 6, Dodge 5, Observe 5, Charm 4
        Drive (Spacecraft) 7, Tech Redemption 5, Think Machine 4, Spacesuit 3, Streetwise 3
        Weapons: Pistol 4d
        Armour: Flight jacket 2d
        Equipment: toolkit, worn key
        Cash: 100 firebirds"""),
        knacks=english("Abilities: Double tap = pistol -1 +1 dmg\nEquipment: Elixir (heal 3)"),
    ),
    ReadyMade(
        english("Healer"),
        english("Your prayers are answered. You fear by whom."),
        english("""Dexterity 4, Endurance 5, Wits 6, Perception 5, Tech 4
        Extrovert 4, Introvert 1, Passion 1, Calm 5, Faith 7, Ego 1, Theurgy 4
        Charm 6, Observe 5, Dodge 4, Melee 4
        Remedy 7, Empathy 6, Physick 5, Focus 5
        Wyrd 7
        Weapons: Staff 4d
        Rolls: Pray = faith+focus spend 1 wyrd
        Equipment: 5 bandages, prayer beads
        Cash: 40 firebirds"""),
        knacks=english(
            "Abilities: Mend = faith+focus spend 1 wyrd then heal 1+vp\n"
            "Abilities: Cleanse = faith+focus spend 1 wyrd then cure"
        ),
    ),
    ReadyMade(
        english("Veteran"),
        english("Your regiment is gone. These fools will do."),
        english("""Strength 7, Dexterity 6, Endurance 8, Wits 4, Perception 5, Tech 4
        Extrovert 1, Introvert 4, Passion 1, Calm 6, Faith 3, Ego 1
        Shoot 8, Fight 6, Vigor 6, Dodge 5, Melee 5, Observe 5, Impress 4
        Survival 4, Warfare 3, Remedy 2, Stoic Body 3
        Weapons: Rifle 6d, Knife 3d
        Armour: Flak coat 3d
        Equipment: 3 rations, torn banner
        Cash: 60 firebirds"""),
        knacks=english(
            "Abilities: Burst = rifle -1 +3 dmg\n"
            "Abilities: Rally = impress then give Heartened +1 on combat for 3 rounds"
        ),
    ),
    ReadyMade(
        english("Thief"),
        english("You stole a relic, and now it talks at night."),
        english("""Dexterity 8, Endurance 4, Wits 7, Perception 7, Tech 4
        Extrovert 6, Introvert 1, Passion 1, Calm 4, Faith 1, Ego 4
        Sneak 8, Dodge 6, Observe 5, Melee 5, Charm 4
        Lockpicking 6, Knavery 5, Streetwise 3, Sleight of Hand 3
        Weapons: Dagger 3d
        Armour: Leathers 2d
        Equipment: lockpicks, rope, wrapped relic
        Cash: 80 firebirds"""),
        knacks=english(
            "Abilities: Feint = knavery against per+observe then give Off balance -2 for 2 rounds\n"
            "Equipment: 2 Smoke pots (give Hidden +2 on sneak for 2 rounds)"
        ),
    ),
    ReadyMade(
        english("Heretic"),
        english("You did the sums. The stars are going out."),
        english("""Dexterity 4, Endurance 4, Wits 8, Perception 7, Tech 6
        Extrovert 1, Introvert 6, Passion 4, Calm 1, Faith 1, Ego 5
        Observe 6, Shoot 4, Dodge 4
        Lore 7, Inquiry 6, Search 5, Think Machine 4, Read 3
        Weapons: Derringer 3d
        Equipment: banned almanac, brass telescope
        Cash: 70 firebirds"""),
        knacks=english(
            "Abilities: Spot a flaw = observe then give Forearmed +2 on combat for 2 rounds\n"
            "Equipment: Antidote (cure)"
        ),
    ),
)
