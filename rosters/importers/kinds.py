"""What a unit is, from what its list says or else from its name, and who commands it."""

import re
from collections.abc import Iterable

from rosters.importers import words
from rosters.importers.listing import ListedUnit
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
    return bool(words.CHARACTER.search(subject(name)))


def is_gear(name: str) -> bool:
    """“Light armour” is; “Sword Masters” and “Army Standard” are not."""
    head = subject(re.split(r"[,;(\[:]| [-–—+] | w/", name)[0])
    last = head.removesuffix(" bearer").rpartition(" ")[2]
    return bool(words.GEAR.fullmatch(last)) and not words.ARMY_STANDARD.search(head)


def single_by_name(name: str) -> str:
    head = subject(name)
    if words.TROOPERS.search(head) or words.CHARACTER.search(head):
        return ""
    if words.CHARIOT.search(head):
        return "chariot"
    if words.WAR_MACHINE.search(head) or words.WAR_MACHINE.match(bare_words(name)):
        return "war_machine"
    return "monster" if words.MONSTER.search(head) else ""


def classify(entry: ListedUnit, options: Iterable[str], stated: str = "", *, counted: bool) -> None:
    """Set an army unit's tags, champion and standard.

    `stated` is a kind from `words.kind_named`. `counted` means that the list gave its size.
    """
    folded = {bare_words(option): option for option in options}
    if any(map(words.GENERAL.fullmatch, folded)):
        entry.tags = {"general", "character"}
    elif any(map(words.ARMY_STANDARD.fullmatch, folded)):
        entry.tags = {"army_standard", "character"}
    elif stated in _STATED:
        entry.tags = {stated}
    else:
        entry.tags = {_guess(entry, among_troops=bool(stated), counted=counted)}
        entry.guessed = not (entry.tags == {"regiment"} and entry.models > 1)
    if "regiment" in entry.tags:
        entry.standard = entry.standard or any(map(words.STANDARD.search, folded))
        entry.champion = entry.champion or _champion(folded)


def read_titles(entries: list[ListedUnit]) -> None:
    """Players who write their own lists put the rank in the name. Builders never mean that."""
    characters = [entry for entry in entries if "character" in entry.tags]
    for tag, title in (("general", r"\bgeneral\b"), ("army_standard", words.ARMY_STANDARD)):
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
    return bool(words.CHAMPION.fullmatch(last) or last == "boss") and not (
        words.NO_CHAMPION.search(head)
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
    one = head.removesuffix("s") if counted else head
    if not among_troops and entry.models <= 3 and any(map(words.CHARACTER.search, (head, one))):
        return "character"
    if entry.models > 1 or words.PLURAL.search(head) or (among_troops and counted):
        return "regiment"
    return "monster" if among_troops else "character"


def _champion(options: dict[str, str]) -> str:
    previous = ""
    for folded, option in options.items():
        if words.CHAMPION.search(folded) and not is_gear(option):
            return re.sub(r"\s?\(.*|^\d+x? |^[Ll]ed by (?:an? )?", "", option) or "Champion"
        if words.CHAMPION_TITLE.fullmatch(folded) and not folded[0].isdigit():
            previous = option
    if not previous and options.keys() & {"full command", "full cmd", "fc"}:
        return "Champion"
    return previous
