"""What a unit is, from what its list says or else from its name, and who commands it."""

import re
from collections.abc import Iterable

from rosters.importers import vocabulary
from rosters.importers.listing import ListedUnit
from rosters.importers.text.counts import split_count
from rosters.importers.values import bare_words

_KEYWORDS = {"leader", "elite", "infiltrator"}
_STATED = {"character", "regiment", "chariot", "war_machine", "monster"}
# More than this under a monster's or machine's name are a regiment of something.
_MOST_SINGLES = 6


def keywords(labels: Iterable[str]) -> set[str]:
    """A warband model's tags."""
    return {bare_words(label).removesuffix("s") for label in labels} & _KEYWORDS


def subject(name: str) -> str:
    """The part of a name that says what it is: the Lord in “Lord of Ruin on Dragon”."""
    said = re.sub(r"^(?:level|lvl) \d (?=\w)", "", bare_words(name))
    ends = r" (?:of|on|in|riding|rides|with|and|mounted|level|lvl) | (?:lvl?|l)?\d"
    return re.split(ends, said)[0]


def is_character(name: str) -> bool:
    return bool(vocabulary.CHARACTER.search(subject(name)))


def is_gear(name: str) -> bool:
    """“Light armour” is; “Sword Masters” and “Army Standard” are not."""
    head = subject(re.split(r"[,;(\[:]| [-–—+] | w/", name)[0])
    last = head.removesuffix(" bearer").rpartition(" ")[2]
    return bool(vocabulary.GEAR.fullmatch(last)) and not vocabulary.ARMY_STANDARD.search(head)


def is_option(text: str) -> bool:
    """“Barded horse, lance” is. “Shaman with staff” is a unit that has lost its cost."""
    said = bare_words(text)
    rank = vocabulary.GENERAL.fullmatch(said) or vocabulary.ARMY_STANDARD.fullmatch(said)
    if rank or re.match(r"\(|(?i:level|lvl) ", text):
        return True
    head = split_count(re.split(r"[,(]", text)[0])[1]
    is_general = vocabulary.GENERAL.fullmatch(bare_words(head))
    if head[:1].isdigit() or (stands_alone(head) and not is_general):
        return False
    command = vocabulary.STANDARD.search(said) or vocabulary.CHAMPION.search(said)
    return bool(vocabulary.GEAR.search(said) or (command and text[:1].islower()))


def stands_alone(name: str) -> bool:
    """Mounts and champions may be part of a unit. Other characters, and machines, are not."""
    if is_character(name):
        return not re.search("champion|boss|bearer", bare_words(name))
    return single_by_name(name) == "war_machine"


def single_by_name(name: str) -> str:
    head = subject(name)
    if vocabulary.TROOPERS.search(head) or vocabulary.CHARACTER.search(head):
        return ""
    if vocabulary.CHARIOT.search(head):
        return "chariot"
    if vocabulary.WAR_MACHINE.search(head) or vocabulary.WAR_MACHINE.match(bare_words(name)):
        return "war_machine"
    return "monster" if vocabulary.MONSTER.search(head) else ""


def classify(entry: ListedUnit, options: Iterable[str], stated: str = "", *, counted: bool) -> None:
    """Set an army unit's tags, champion and standard.

    `stated` is a kind from `vocabulary.kind_named`. `counted` means that the list gave its size.
    """
    folded = {bare_words(option): option for option in options}
    if any(map(vocabulary.GENERAL.fullmatch, folded)):
        entry.tags = {"general", "character"}
    elif any(map(vocabulary.ARMY_STANDARD.fullmatch, folded)):
        entry.tags = {"army_standard", "character"}
    elif stated in _STATED:
        entry.tags = {stated}
    else:
        entry.tags = {_guess(entry, among_troops=bool(stated), counted=counted)}
        entry.guessed = not (entry.tags == {"regiment"} and entry.models > 1)
    if "regiment" in entry.tags:
        entry.standard = entry.standard or any(map(vocabulary.STANDARD.search, folded))
        entry.champion = entry.champion or _champion(folded)


def read_titles(entries: list[ListedUnit]) -> None:
    """Players who write their own lists put the rank in the name. Builders never mean that."""
    characters = [entry for entry in entries if "character" in entry.tags]
    for tag, title in (("general", r"\bgeneral\b"), ("army_standard", vocabulary.ARMY_STANDARD)):
        named = [entry for entry in characters if re.search(title, bare_words(entry.name))]
        if len(named) == 1 and not any(tag in entry.tags for entry in entries):
            named[0].tags = named[0].tags - {"army_standard"} | {tag}
    if not any("regiment" in entry.tags for entry in entries):
        return
    for entry in characters:
        if entry.tags == {"character"} and is_champion(entry.name):
            entry.apart = True


def is_champion(name: str) -> bool:
    head = subject(name)
    last = head.rpartition(" ")[2]
    return bool(vocabulary.CHAMPION.fullmatch(last) or last == "boss") and not (
        vocabulary.NO_CHAMPION.search(head)
    )


def stems(name: str) -> set[str]:
    """Enough of each word for Marksman to meet Marksmen, and Boy Boyz."""
    return {word.rstrip("sz")[:5] for word in bare_words(name).split()} - {"of", "the", ""}


def _guess(entry: ListedUnit, *, among_troops: bool, counted: bool) -> str:
    name = entry.profile or entry.name
    head = subject(name)
    single = single_by_name(name)
    if single and entry.models <= _MOST_SINGLES:
        return single
    titled = vocabulary.CHARACTER.search(head) or (counted and vocabulary.CHARACTERS.search(head))
    if titled and not among_troops and entry.models <= 3:
        return "character"
    if entry.models > 1 or vocabulary.PLURAL.search(head) or (among_troops and counted):
        return "regiment"
    return "monster" if among_troops else "character"


def _champion(options: dict[str, str]) -> str:
    previous = ""
    for folded, option in options.items():
        if vocabulary.CHAMPION.search(folded) and not is_gear(option):
            return re.sub(r"\s?\(.*|^\d+x? |^[Ll]ed by (?:an? )?", "", option) or "Champion"
        if vocabulary.CHAMPION_TITLE.fullmatch(folded) and not folded[0].isdigit():
            previous = option
    if not previous and options.keys() & {"full command", "full cmd", "fc"}:
        return "Champion"
    return previous
