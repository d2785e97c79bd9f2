"""What the games, and the people who play them, call things."""

from core.text import squash

GROUPS = {
    "Body": ("Strength", "Dexterity", "Endurance"),
    "Mind": ("Wits", "Perception", "Tech"),
    "Spirit": ("Extrovert", "Introvert", "Passion", "Calm", "Faith", "Ego", "Human", "Alien"),
    "Occult": ("Psi", "Urge", "Theurgy", "Hubris"),
}
NATURAL_SKILLS = {
    "Charm": "Extrovert",
    **dict.fromkeys(("Dodge", "Fight"), "Dexterity"),
    "Impress": "Passion",
    "Melee": "Dexterity",
    "Observe": "Perception",
    **dict.fromkeys(("Shoot", "Sneak"), "Dexterity"),
    "Vigor": "Strength",
}
_LEARNED = {
    "Dexterity": "Acrobatics, Archery, Artisan, Crossbow, Drive, Lockpicking, Ride, Sleight of Hand, "
    "Throwing, Warfare (Gunnery)",
    "Wits": "Academia, Beast Lore, Bureaucracy, Etiquette, Gambling, Inquiry, Knavery, Lore, Read, Remedy, "
    "Science, Social (Debate), Speak, Streetwise, Survival, Torture, Warfare",
    "Perception": "Disguise, Empathy, Search, Tracking, Xeno-Empathy",
    "Tech": "Drive (Aircraft), Drive (Spacecraft), Physick, Science (Cybernetics), Science (Engineering), "
    "Science (Terraforming), Spacesuit, Tech Redemption, Think Machine, Warfare (Artillery), "
    "Warfare (Demolitions)",
    "Extrovert": "Performance, Social",
    "Passion": "Social (Oratory)",
    "Calm": "Focus, Stoic Body, Stoic Mind",
    "Introvert": "Arts",
    "Faith": "Alchemy",
}
LEARNED_SKILLS = {skill: attribute for attribute, skills in _LEARNED.items() for skill in skills.split(", ")}


def keys(names: str) -> frozenset[str]:
    return frozenset(map(squash, names.split(",")))


SPECIALISED = keys(
    "academia, artisan, arts, drive, lore, performance, read, science, social, speak, tech redemption, "
    "warfare"
)
GUNS_AND_BOWS = keys(
    "arbalest, arquebus, autofeed, autofire, blaster, blunderbuss, bow, cannon, carbine, crossbow, "
    "derringer, "
    "flamegun, flamer, flintlock, gun, handgun, laser, launcher, longbow, machinegun, musket, needler, "
    "pistol, "
    "revolver, rifle, screecher, shortbow, shotgun, sling, slug, smg, stunner, "
    "armbrust, bogen, flinte, gewehr, karabiner, muskete, pistole, schleuder, schrotflinte"
)
WEAPONS = GUNS_AND_BOWS | keys(
    "axe, blade, broadsword, club, cutlass, dagger, dirk, flail, glankesh, hammer, katana, knife, lance, "
    "longsword, mace, rapier, saber, sabre, scimitar, spear, staff, sword, whip, "
    "axt, beil, degen, dolch, keule, klinge, knüppel, lanze, messer, peitsche, säbel, schwert, speer, stab"
)
ARMOUR = keys(
    "armor, armour, breastplate, brigandine, chainmail, coat, cuirass, gambeson, hauberk, helm, helmet, "
    "jacket, "
    "jerkin, leathers, mail, plate, synthsilk, vest, harnisch, kettenhemd, lederrüstung, panzer, rüstung, "
    "weste"
)
COMBAT = WEAPONS | keys(
    "archery, attack, block, brawl, brawling, defence, defend, defense, dodge, fencing, fight, fighting, "
    "firearms, grapple, guns, melee, parry, ranged, shoot, shooting, swordplay, throw, throwing, unarmed, "
    "warfare, ausweichen, fechten, fernkampf, kämpfen, nahkampf, parieren, raufen, schießen, "
    "bogenschießen, kampf, schwertkampf, werfen"
)
# Tweak has no list of skills. These only help to tell `run jump` from `first aid`.
COMMON_SKILLS = keys("climb, hide, jump, lift, listen, persuade, run, spot, stealth, swim, talk, track")


# What a condition can be on, in place of skills.
DEFENCES = ("defence", "defences", "defense", "defenses")
