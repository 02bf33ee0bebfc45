"""The hobby's vocabulary. Each pattern is matched against folded text."""

import re


def _any(words: str) -> str:
    """Words apart by spaces; an underscore is a space inside one."""
    return "(?:" + "|".join(words.split()).replace("_", " ") + ")"


GENERAL = re.compile(
    _any("(?:the_|army_|my_|armee)?generale? general_(?:de_l_armee|del_ejercito) 将军 генерал")
)
ARMY_STANDARD = re.compile(
    _any(
        r"""bsb (?:battle|army)_standard(?:_bearer)? army_battle_standard(?:_bearer)?
        armeestandarte(?:ntrager)? (?:porteur_de_(?:la_)?)?grande_banniere
        portaestandarte_de_batalla (?:alfiere|portastendardo)_d[ai]_battaglia
        alfiere_dello_stendardo_d[ai]_battaglia chorazy_armii"""
    )
)
STANDARD = re.compile(
    r"\b"
    + _any(
        """standard banner std full_command full_cmd fc command_group standartentrager
        porte_etendard portaestandarte alfiere portastendardo chorazy"""
    )
    + r"\b"
)
MUSICIAN = re.compile(_any(r"musician mus musiker musicien musico muzyk"))
CHAMPION = re.compile(r"\b" + _any("champion champ campeon campione czempion") + r"\b")
# What a regiment's champion is called when he is among its options.
CHAMPION_TITLE = re.compile(
    r"(?:(?!of )\w+ )*"
    + _any(
        r"""boss sergeant veteran elder officer gallant herald hag \w*master knight preceptor
        marksman seneschal \w*leader lordling sentinel guardian handmaiden bladesinger
        hellwraith assassin bloodshade gatekeeper crusher warden villein yeoman deacon"""
    )
    + r"(?: of .*)?"
)
GEAR = re.compile(
    r"\b"
    + _any(
        r"""shields? armou?rs? swords? blades? axes? spears? lances? halberds? flails? \w*bows?
        weapons? pistols? javelins? slings? maces? barding banner standard musician command
        scrolls? amulet talisman staff wand rod ring potion helm crown cloak runes? items? level
        lvl \w*horse steed \w*boar mounts? mounted equipment options? upgrades? magic
        daggers? knife knives clubs? helmets? cutlass(?:es)? bucklers?"""
    )
    + r"\b"
)
# Troops that go by the name of what they carry or ride.
TROOPS_OR_GEAR = re.compile(
    r"\b" + _any(r"swords axes spears lances halberds flails \w*bows slings javelins horse") + "$"
)
CREW = re.compile(r"\b" + _any(r"crew\w* handlers? loaders? bully packmasters? slaves?") + r"\b")

CHARACTER = re.compile(
    r"\b"
    + _any(
        r"""\w*lord general hero \w*boss shaman \w*mage wizard sorcerer sorceress necromancer
        vampire count king queen prince princess duke baron captain commander chieftain chief
        thane runesmith engineer priest(?:ess)? noble paladin damsel prophetess seer assassin
        champion herald spellsinger spellweaver liche? slann tyrant butcher bearer banshee"""
    )
    + "$"
)
# Other titles, in the plural, also name regiments: Dragon Princes, Storm Heralds.
CHARACTERS = re.compile(
    r"\b" + _any(r"heroes \w*mages wizards shamans sorcerers necromancers \w*bosses") + "$"
)
# Champions in name only: wizards and heroes.
NO_CHAMPION = re.compile(_any("shaman mage wizard sorcer necromancer big_?boss aspiring exalted"))
CHARIOT = re.compile(
    r"\b"
    + _any(
        r"""chariots? wagons? doomwheels? coach(?:es)? carts? lanterns? steam_tanks? \w*streitwagen
        skycutters? ironblasters? iron_daemons? chars? carros? carri"""
    )
    + r"\b"
)
WAR_MACHINE = re.compile(
    r"\b"
    + _any(
        r"""\w*cannons? mortars? catapults? trebuchets? ballistae?s? lobb(?:er|a)s? chukkas?
        (?:bolt|stone|grudge|rock|spear)_?throwers? doom_?divers? (?:organ|volley)_guns? artillery
        hel+blasters? helstorms? rockets? earth_?shakers? screaming_skulls? gyro(?:copter|bomber)s?
        bombards? casket_of_souls \w*kanonen? \w*schleudern? \w*katapulte? canon(?:es|s)?
        catapultes? balistes? mortiers? morser"""
    )
    + r"\b"
)
MONSTER = re.compile(
    r"\b"
    + _any(
        r"""dragons? giants? hydras? griff[oi]ns? hippogr[iy]ffs? manticores? chimerae?s? wyverns?
        cockatrices? eagles? treem[ae]n stegadons? carnosaurs? bastiladons? abominations? spawns?
        shaggoths? ghorgons? cygors? jabberslythes? kharibdyss varghulfs? terrorgheists?
        \w*sphinx(?:es)? colossus arachnaroks?(?:_spiders?)? (?:giant|gigantic|tomb)_scorpions?
        gigantic_spiders? phoenix(?:es)? medusas? stonehorns? thundertusks? mangler_squigs?
        soul_grinders? pegasus unicorns? basilisks? riesen? geants? drachen?"""
    )
    + "$"
)
TROOPERS = re.compile(r"\b" + _any("riders knights guards? boyz warriors team teams") + "$")
PLURAL = re.compile(r"(?:[^su]s|z|men|folk|guard|infantry|cavalry|militia|levy|mob|herd|pack)$")

TOTAL = re.compile(
    r"(?:(?:grand|army|list|roster|warband|overall|final|points?|for a) )?"
    r"(?:(?:totals?|totale|gesamt\w*)(?: \w+){0,3}|sum|summe|insgesamt|rating|итого)"
    r"|(?:\w+ ){1,3}total|(?:that |which )?comes to"
)
_PURSE = _any(
    """gold(?:_crowns)? gc crowns coins money cash funds treasury bank strongbox pay_?chest stash
    ducats? glory wyrdstones? shards experience xp"""
)
_PURSE_WORDS = _any("warband starting current remaining unspent spare stored left in the")
# Figures that players note beside a list, which are no unit's cost.
TALLY = re.compile(
    _any(
        r"""(?:points?_|pts_|ducats_)?(?:limit|left(?:_over)?|remaining|unspent|allowed|budget)
        (?:remaining|unspent|spare|max)_(?:points|pts|ducats) (?:casting|power|dispel)_(?:dice|pool)
        (?:total|number_of)_(?:models|units|figures|wounds|deployments) (?:total_)?drops
        auxiliaries models_in_army model_count break_?point"""
    )
    + rf"|(?:{_PURSE_WORDS} )*{_PURSE}(?: {_PURSE}| {_PURSE_WORDS})*"
)

# What a heading, a category or a kind column says. "troops" is any unit that is no character.
_KINDS = {
    "character": r"""(?:named_|special_)?characters? lords?(?:_(?:and_)?heroes)? hero(?:es|s)?
        wizards bosses personnages? charakter(?:e|modelle)? held(?:en)? kommandanten personajes?
        personaggi postacie bohaterowie seigneurs comandantes 角色""",
    "war_machine": r"""war_?machines? machines? artillery engines_of_war kriegsmaschinen?
        machines?_de_guerre maquinas?_de_guerra""",
    "monster": "monsters? behemoths? monstrous_creatures? monstres? monstruos?",
    "chariot": "(?:light_|heavy_)?chariots? streitwagen",
    "regiment": r"""regiments? mobs? (?:regular_|light_|heavy_|monstrous_)?(?:infantry|cavalry)
        swarms? war_beasts? regimenter regimientos? rank_(?:and_)?file""",
    "elite": "elites?",
    "troops": r"""core special rare troops? units? mercenar(?:y|ies) allies reserves?
        dogs_of_war kern selten (?:kern|elite|seltene_)einheiten unites_(?:de_base|speciales|rares)
        unidades_(?:basicas|especiales|singulares)""",
}
_KIND = re.compile(
    "(?:"
    + "|".join(f"(?P<{kind}>{_any(words)})" for kind, words in _KINDS.items())
    + ")(?: (?:units?|choices?|models?))?"
)
_MIXED = re.compile(
    "(?:core|special|rare|war machines|chariots|monsters)"
    "(?: (?:and )?(?:special|rare|war machines|chariots|monsters|allies|troops)){1,2}"
)


def kind_named(folded: str) -> str:
    if match := _KIND.fullmatch(folded):
        return match.lastgroup or ""
    return "troops" if _MIXED.fullmatch(folded) else ""


def is_subtotal(folded: str) -> bool:
    rest = re.sub(r"^total (?:for )?| total$", "", folded)
    named = re.search(r"\bsub ?totale?\b|^zwischensumme$|^sous total$", folded)
    return bool(named or (rest != folded and kind_named(rest)))
