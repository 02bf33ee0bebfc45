"""The campaign's tables: names and numbers only. What an entry does at the table is in the book."""

import re
from functools import lru_cache
from typing import NamedTuple

DEAD, CAPTURED, ROBBED, RECOVERY = "Dead", "Captured", "Robbed", "Full Recovery"
EYE, HEAD_WOUND, MINOR_WOUND = "Lost an Eye", "Head Wound", "Minor Wound"
TREATMENT, LESSONS = "Expensive Treatment", "Bitter Lessons"
DARK_MEMORY, PROMINENT_SCAR = "Dark Memory", "Prominent Scar"

D66 = tuple(10 * tens + units for tens in range(1, 7) for units in range(1, 7))
INJURIES = {
    13: "Severe Nerve Damage",
    14: "Hand Wound",
    15: EYE,
    16: "Chest Wound",
    21: "Insomniac",
    22: HEAD_WOUND,
    23: "Shell-shocked",
    24: DARK_MEMORY,
    25: "Paranoid",
    26: "Lost Arm",
    31: "Leg Wound",
    32: TREATMENT,
    33: "Possessed",
    34: "Muscle Damage",
    35: MINOR_WOUND,
}
TRAUMA = (
    dict.fromkeys(D66, RECOVERY)
    | INJURIES
    | {11: DEAD, 12: CAPTURED, 36: ROBBED, 64: "Hardened", 65: LESSONS, 66: PROMINENT_SCAR}
)
TREATMENT_DUCATS = 10
SET_UP_REMINDERS = {
    "Insomniac": "deploys first, and cannot infiltrate",
    "Paranoid": "deploys 8″ from friends",
    "Shell-shocked": "roll a D6 for this game; it is worse on 1 or 2",
}
TROOP_DIES_ON, FATAL_SCARS, SCARS_TO_RETIRE = 2, 3, 2

MOST_ELITES, LONGEST_RUN = 6, 5
SKILLS_AT = (2, 4, 7, 10, 14, 18)
LIMITED_EXPERIENCE, LATECOMER_EXPERIENCE = 7, 4
# Deeds that are the whole warband's, and give its Leader experience.
LEADER_DEEDS = ("Hold Your Ground", "Victory or Death")
NEVER_PROMOTED = re.compile(
    r"\b(Ecclesiastic Prisoner|Anchorite Shrine|War Wolf Assault Beast|Wretched|Grail Thrall"
    r"|Fly Thrall|Hounds? of the Black Grail|Amalgam|Yoke Fiend|Trench Dog)s?\b",
    re.IGNORECASE,
)
SLOW_TO_LEARN = re.compile(
    r"\b(Communicant|Lions? of Jabir|Brazen Bull|Homuncul(i|us)|Artillery Witch|Pit Locust"
    r"|Desecrated Saint)s?\b",
    re.IGNORECASE,
)

WAR_LUCK, SCRATCH, BAD_COMPANY = "War-Luck", "'Tis But a Scratch", "Bad Company"
SHOW_OFF, GLORY_HOUND, WAR_STORIES = "Show Off", "Glory Hound", "War Stories"
PATRON = "A Patron's skill"
# Each table's title, and its skills for a 2D6 of 3 to 11.
SKILLS = {
    "melee": ("Melee & Strength", (
        "Stand Firm", "Parry", "Close Quarters Combat", "Relentless Charge", "Melee Proficiency",
        "Strength of Samson", "Hard as Nails", "Surgical Strike", "Champion",
    )),
    "ranged": ("Ranged", (
        "Hunter", "Gunslinger", "Far Shot", "Sharp Eyes", "Ranged Proficiency", "Sniper's Nest",
        "Point Blank", "Hip Shot", "Headshot",
    )),
    "stealth": ("Stealth & Speed", (
        "Sixth Sense", "Assassinate", "Shadow Walker", "Athletic", "Sprinter", "Disengage",
        "Incoming", "Nimble", "Dodge",
    )),
    "wildcard": ("Wildcard", (
        WAR_LUCK, SCRATCH, BAD_COMPANY, "Scavenger", "Skill & Expertise", SHOW_OFF,
        "Friends In High Places", GLORY_HOUND, WAR_STORIES,
    )),
}  # fmt: skip

# Exploration skills. They are called knacks here, to keep them apart from a fighter's skills.
EXTRA_DICE, REROLL, DUPLICATE, SET_DICE = "Extra Dice", "Re-roll", "Duplicate", "Set Dice"
SEEK, CIRCLE_BACK, LUCKY = "Seek", "Circle Back", "Lucky"
KNACKS = (EXTRA_DICE, REROLL, DUPLICATE, SET_DICE, SEEK, CIRCLE_BACK, LUCKY)
KNACK_OF_SKILL = {"Scavenger": EXTRA_DICE, "Friends In High Places": REROLL}
LOOT, MANNA_DUCATS, MOST_GLORY_TRADED = 10, 10, 10
MANNA, WORKSHOP = "Pot of Manna", "Ransacked Alchemist Workshop"
MACHINES = "Abandoned Resurrection Machines"


class Reward(NamedTuple):
    label: str
    ducats: int = 0
    glory: int = 0
    knack: str = ""
    asks: str = ""  # What more it needs from the player: a key of `finds.QUESTIONS`.


class Location(NamedTuple):
    name: str
    rewards: tuple[Reward, ...] = ()  # The player chooses one. With none, it gives kit or a model.


def _ducats(amount: int) -> Reward:
    return Reward(f"{amount} ducats", ducats=amount)


def _glory(amount: int, who: str = "") -> Reward:
    return Reward(f"{amount} Glory{who}", glory=amount)


def _knack(name: str) -> Reward:
    return Reward(f"The Exploration skill {name}", knack=name)


def _items(most: int) -> Reward:
    return Reward(f"Glory Items of up to {most} Glory may be bought")


def _at(name: str, *rewards: Reward) -> Location:
    return Location(name, rewards)


_KIT = Reward("Something else, from the book")
LOCATIONS = {
    "common": {
        4: _at(
            "Moonshine Stash",
            _ducats(30),
            Reward("1 experience for two Elites (some factions)", asks="drinkers"),
            _KIT,
        ),
        5: _at("Heavy Weapons Cache"),
        6: _at("Trench Shrine", _glory(2), _KIT),
        8: _at("Ruined House"),
        9: _at("Survivor"),
        10: _at("Fallen Soldier"),
        11: _at("Trench Merchant", _glory(2), _items(5)),
        14: _at("Map & Document Bag", _knack(REROLL)),
        16: _at("Sniper's Lair"),
        18: _at("Fallen Knight", _glory(2), _KIT),
        20: _at("Warband Strongbox"),
    },
    "rare": {
        5: _at("Angelic Instrument"),
        9: _at("Abandoned Prophetic Radio Post", _knack(EXTRA_DICE)),
        11: _at(MANNA, Reward(f"{MANNA_DUCATS} ducats at every Exploration")),
        12: _at(WORKSHOP, Reward("Once, a scar can be removed")),
        15: _at("Black Market", _items(8)),
        17: _at("Book of Golems"),
        19: _at("Ruined Church, Masjid or Synagogue", _glory(4), _KIT),
        21: _at("Stash of Drugs & Erotica", _ducats(120), _glory(4), _KIT),
        23: _at("Saint's Reliquary"),
        25: _at("High-Ranking Captive", _ducats(100), _glory(4), _knack(SET_DICE), _KIT),
        32: _at(MACHINES, Reward("Once, a scar and its injury can be removed")),
    },
    "legendary": {
        6: _at("Battlefield of Corpses"),
        8: _at(
            "Esoteric Library",
            Reward("6D6 × 10 ducats", asks="books_sold"),
            Reward("3 + D3 Glory (some factions)", asks="books_burnt"),
            _KIT,
        ),
        10: _at("Hidden Passages", _knack(DUPLICATE)),
        12: _at("Jabirean Alchemical Book", _ducats(150), _glory(5), _KIT),
        14: _at("Black Network Contact", _items(12)),
        16: _at("Treasure of the Holies", Reward("D3 campaign points", asks="treasure")),
        18: _at("Skull of a Saint"),
        20: _at("Lock of Samson's Hair"),
        23: _at("Patron's Visit", Reward("Glory becomes campaign points", asks="visit")),
        26: _at("Sample of Holy DNA"),
        30: _at("Golgotha Tektites", _glory(15, " (one faction)"), _KIT),
        36: _at(
            "Fruit from the Tree of Good and Evil Knowledge", Reward("Any one skill", asks="fruit")
        ),
    },
}


def exploration(game: int) -> tuple[int, tuple[str, ...]]:
    """The dice, and the tables to choose from, after a warband's nth game."""
    if game <= 2:
        return 3, ("common",)
    if game <= 5:
        return 4, ("common", "rare")
    return (5, ("rare",)) if game <= 9 else (6, ("rare", "legendary"))


@lru_cache(maxsize=1024)
def plain(name: str) -> str:
    """A skill or an injury as it is compared: builders differ in capitals, marks and notes."""
    return re.sub(r"\(.*|\[.*|\W", "", name).casefold()
