"""The sample club's players and lists. All of them are made up."""

from collections.abc import Iterator
from decimal import Decimal
from random import Random

from rosters.models import Unit

PLAYERS = (
    "Maud Ellery", "Tomasz Wren", "Priya Calder", "Otto Brandt", "Inês Moura", "Callum Reid",
    "Yusuf Demir", "Hana Sato", "Greta Lindqvist", "Dai Morgan", "Amara Okoye", "Léo Marchand",
    "Nell Hartley", "Rafa Ortega", "Sunil Rao", "Bridget Kane", "Anton Veselý", "Mei Tan",
    "Owen Pike", "Farah Nasser",
)  # fmt: skip

# Each is a faction, what its rosters are called, its characters, its regiments and its machine.
ARMIES = (
    (
        "The Empire",
        "Muster",
        "Elector Count/Battle Wizard/Captain",
        "Spearmen/Swordsmen/Knights/Crossbowmen",
        "Cannon",
    ),
    (
        "Orcs and Goblins",
        "Mob",
        "Warboss/Shaman/Big Boss",
        "Orc Boyz/Night Goblins/Boar Boyz/Arrer Boyz",
        "Rock Lobber",
    ),
    (
        "Dwarfs",
        "Throng",
        "Dwarf Lord/Runesmith/Thane",
        "Warriors/Longbeards/Slayers/Thunderers",
        "Bolt Thrower",
    ),
    (
        "High Elves",
        "Host",
        "Prince/Mage/Commander",
        "Spearmen/Archers/Silver Helms/Shadow Warriors",
        "Bolt Thrower",
    ),
    (
        "Undead",
        "Legion",
        "Vampire Count/Necromancer/Wight Lord",
        "Skeletons/Zombies/Wights/Ghouls",
        "Skull Catapult",
    ),
)
# Each is a faction, what its rosters are called, its Elites and its troops.
WARBANDS = (
    ("New Antioch", "Company", "Lieutenant/Sniper Priest/Trench Cleric", "Yeoman/Shock Trooper"),
    ("Heretic Legion", "Choir", "Heretic Priest/Death Commando/Chorister", "Heretic/Anointed"),
    (
        "Trench Pilgrims",
        "Procession",
        "War Prophet/Castigator/Communicant",
        "Pilgrim/Stigmatic Nun",
    ),
    ("Iron Sultanate", "Column", "Yüzbaşı/Alchemist/Assassin", "Azeb/Janissary"),
)
EPITHETS = (
    "Ashen", "Black Water", "Copper", "Dunmarsh", "Eastgate", "Ferrow", "Grey Tor", "Hollow Hill",
    "Iron Ford", "Jackdaw", "Kestrel", "Long Mile", "Mirefield", "Ninth", "Old Road", "Pale",
    "Quarry", "Raven", "Saltmarsh", "Thornwood",
)  # fmt: skip

# For the warbands whose progress is followed.
VETERANS = (
    "Candlemas", "Last Ditch", "Sallow", "Tallow", "Vesper", "Winterborne", "Lych Gate", "Rust",
    "Gallows Hill", "Low Tide", "Bellfounders'", "Wormwood",
)  # fmt: skip
FIGHTERS = (
    "Abel", "Agnes", "Anselm", "Baruch", "Berthe", "Casimir", "Clemence", "Dagny", "Edric", "Elke",
    "Emre", "Fenna", "Gaspard", "Gudrun", "Hamid", "Hesper", "Idris", "Ilse", "Jorun", "Josse",
    "Kemal", "Konrad", "Leofric", "Lucan", "Malik", "Marthe", "Nadir", "Odile", "Orsolya", "Piet",
    "Quill", "Rainer", "Roswitha", "Selim", "Sibyl", "Tancred", "Thekla", "Ulric", "Ursula", "Veit",
    "Wendel", "Wystan", "Yeva", "Yorick", "Zeki", "Zofia", "Corvin", "Dorcas", "Ebba", "Florian",
)  # fmt: skip
ELITE_KIT, TROOP_KIT = ("Pistol", "Sword", "Armour"), ("Rifle", "Trench knife")
PURCHASES = (
    ("Gas mask", 5),
    ("Helmet", 5),
    ("Grenades", 7),
    ("Shield", 10),
    ("Medi-kit", 5),
    ("Automatic rifle", 30),
    ("Reinforced armour", 25),
    ("Flamethrower", 30),
)


def unit(
    name: str, cost: float, *tags: str, size: int = 1, champion: str = "", standard: bool = False
) -> Unit:
    return Unit(
        name=name,
        cost=Decimal(str(cost)),
        tags=list(tags),
        size=size,
        champion=champion,
        standard=standard,
    )


def army(characters: str, regiments: str, machine: str, random: Random) -> Iterator[Unit]:
    general, wizard, bearer = characters.split("/")
    yield unit(general, random.randint(150, 260), "general", "character")
    yield unit(wizard, random.randint(90, 190), "character")
    yield unit(bearer, random.randint(80, 120), "army_standard", "character")
    for name in regiments.split("/"):
        size = random.choice((10, 12, 15, 20))
        yield unit(name, size * random.randint(8, 16), "regiment", size=size, standard=size > 10)
    for number in (1, 2):
        yield unit(f"{machine} {number}", 72.5, "war_machine")


def warband(elites: str, troops: str, random: Random) -> Iterator[Unit]:
    for place, name in enumerate(elites.split("/")):
        tags = ("elite",) if place else ("elite", "leader")
        yield unit(name, random.randrange(85, 125, 5), *tags)
    for name, most, cost in zip(troops.split("/"), (4, 3), (40, 55), strict=True):
        for number in range(1, random.randint(most - 1, most) + 1):
            yield unit(f"{name} {number}", cost)


def worked_lists() -> dict[str, tuple[str, str, list[Unit]]]:
    """The four lists of the worked games, each with its name and faction."""
    return {
        "red army": (
            "The Count's Column",
            "The Empire",
            [
                unit("General", 160, "general", "character"),
                unit("Wizard", 118, "character"),
                unit("Halberdiers", 210, "regiment", size=20, champion="Champion", standard=True),
                unit("Knights", 276, "regiment", size=6, standard=True),
                unit("Cannon", 100, "war_machine"),
                unit("Mortar", 100, "war_machine"),
                unit("Handgunners", 80, "regiment", size=10),
            ],
        ),
        "blue army": (
            "The Split Fang",
            "Orcs and Goblins",
            [
                unit("Warlord", 140, "general", "character"),
                unit("Standard Bearer", 95, "army_standard", "character"),
                unit("Orc Boyz", 199, "regiment", size=24, standard=True),
                unit("Boar Boyz", 300, "regiment", size=10, standard=True),
                unit("Wolf Riders", 60, "regiment", size=6),
                unit("Bolt Thrower 1", 42.5, "war_machine"),
                unit("Bolt Thrower 2", 42.5, "war_machine"),
            ],
        ),
        "red warband": (
            "The Lantern Company",
            "New Antioch",
            [
                unit("Lieutenant", 120, "leader", "elite"),
                unit("Sniper", 105, "elite"),
                unit("Cleric", 95, "elite"),
                *(unit(f"Trooper {number}", 55) for number in range(1, 6)),
            ],
        ),
        "blue warband": (
            "The Cinder Choir",
            "Heretic Legion",
            [
                unit("Priest", 125, "leader", "elite"),
                unit("Commando", 115, "elite", "infiltrator"),
                unit("Chorister", 90, "elite"),
                *(unit(f"Heretic {number}", 45) for number in range(1, 7)),
            ],
        ),
    }
