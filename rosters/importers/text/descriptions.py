"""From the lines that describe one unit to its name, size, options and kind."""

import re
from dataclasses import replace
from decimal import Decimal

from rosters.importers import unit_kinds, vocabulary
from rosters.importers.listing import SINGLES, ListedUnit
from rosters.importers.text.counts import COUNT_AFTER, split_count
from rosters.importers.text.drafts import Draft
from rosters.importers.text.lines import ROLE, TextLine
from rosters.importers.text.prices import SEPARATORS, Price, Style
from rosters.importers.values import bare_words, tidy
from scoring.engine.forces import MOST_UNITS
from scoring.engine.words import figure

_NAME_ENDS = re.compile(
    r"[,;:(\[\t=]| @|@ ?\d|(?: \d+)? \+ | (?:[-–—|]|-{2,9}) |\.\.|…|  "
    r"| (?:with|incl?|including)\b| w/"
)
_OPTION_ENDS = re.compile(r"[,;:()\[\]\t]| [-–—+&] | with | and ")
# Lists of rules and free notes mention generals and standards without having them.
_PROSE = re.compile(r"(?:special rules|rules|notes?|sonderregeln|r[eè]g\w+ \w+) ?:", re.I)
# A key to a map, “[SP] 20 Spearmen”, or a picture before the name.
_KEYED = re.compile(r"^(?:\[[A-Z]\w{0,3}\]|[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff])+ ?(?=\w)")
_IN_WORDS = ("a", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_UNITS_OF = re.compile(
    rf"^(?:({'|'.join(_IN_WORDS)}|\d)x? )?(?:unit|regiment|mob)s? of (?=\d)", re.I
)
# Below this for each model, the number beside a machine's name counts its crew too.
_CHEAPEST_MACHINE = 30


def army_units(draft: Draft) -> list[ListedUnit]:
    entry, options, copies, count = _outline(draft, warband=False)
    entry.models = count or _size_from_options(entry.name, draft, options) or 1
    stated = draft.section
    roles = [vocabulary.kind_named(bare_words(option)) for option in options[:1]]
    if roles and roles[0] and not stated:
        stated = roles[0]
    if stated == "character" and entry.models >= 5 and not unit_kinds.is_character(entry.name):
        # The heading of the regiments was not one that we know.
        stated = ""
    # In the fifth edition, chariots come under war machines.
    if stated in SINGLES | {"regiment"} and entry.models <= 3:
        stated = unit_kinds.single_by_name(entry.name) or stated
    if (
        stated in ("regiment", "troops")
        and entry.models == 1
        and unit_kinds.is_champion(entry.name)
    ):
        stated = "character"
    if not count and (
        stated == "character" or (not stated and unit_kinds.is_character(entry.name))
    ):
        entry.models = 1
    unit_kinds.classify(entry, options, stated, counted=count is not None)
    if draft.price and draft.price.each and copies == 1:
        entry.cost *= entry.models
    elif copies > 1 and not (draft.price and draft.price.each):
        draft.guesses.append(f"{figure(entry.cost)} was shared among {copies} units.")
        entry.cost /= copies
    too_cheap = entry.models > 1 and entry.cost < _CHEAPEST_MACHINE * entry.models
    plural = vocabulary.PLURAL.search(unit_kinds.subject(entry.name))
    if entry.tags & SINGLES and too_cheap and not plural:
        draft.guesses.append(f"{entry.models} was taken to count its crew too.")
        entry.models = 1
    if "character" in entry.tags:
        entry.apart = any(vocabulary.CHAMPION.fullmatch(bare_words(option)) for option in options)
    return [replace(entry, tags=set(entry.tags)) for _ in range(min(copies, MOST_UNITS + 1))]


def warband_models(draft: Draft) -> list[ListedUnit]:
    entry, options, copies, count = _outline(draft, warband=True)
    entry.models = copies * (count or 1)
    entry.tags = unit_kinds.keywords([*draft.section.split(), *options])
    if draft.price and draft.price.each:
        entry.cost *= entry.models
        entry.glory *= entry.models
    elif copies > 1:
        draft.guesses.append(f"{figure(entry.cost)} was shared among {entry.models} models.")
    return [entry]


def _outline(draft: Draft, *, warband: bool) -> tuple[ListedUnit, list[str], int, int | None]:
    """The entry with its name and price, its options, how many such units, and of what size."""
    price = draft.price or Price(Decimal(0))
    entry = ListedUnit("", price.cost, glory=price.glory)
    head, tail = _around_the_cost(draft.line)
    options, head = _split_role(head)
    copies, count, rest = 1, None, ""
    # Trench Companion's title line is a name and a profile, with the cost on the next line.
    if warband and any(detail.text.startswith("Cost:") for detail in draft.details):
        name, entry.profile = _name_and_profile(draft.line.text)
    else:
        copies, count, head = _leading_counts(head)
        name, rest = _cut_name(head, draft)
        if count is None:
            count, name = split_count(name)
        if count is None:
            count, name = _guess_count(name, draft, warband=warband)
    entry.name = tidy(name).strip(" -–—.,:|")
    texts = [rest, tail, *(d.text for d in draft.details if not _PROSE.match(d.text))]
    options += filter(None, (tidy(o) for text in texts for o in _options(text)))
    if count is None and not warband:
        count = _count_beside(entry, rest, draft)
    return entry, options, copies, count


def _around_the_cost(line: TextLine) -> tuple[str, str]:
    """The words that start with the unit's name, and any that follow its cost."""
    head, tail = (line.price.before, line.price.after) if line.price else (line.text, "")
    if line.style is Style.FIRST:
        head, tail = tail, ""
    return _KEYED.sub("", head.strip(f" {SEPARATORS}")), tail


def _split_role(head: str) -> tuple[list[str], str]:
    """“General: Baron” is a Baron. In “General: lance, shield” the rank is the only name."""
    role = ROLE.match(head)
    if not role or not _is_role(role[1]):
        return [], head
    rest = head[role.end() :]
    return [role[1]], head if unit_kinds.is_character(role[1]) and unit_kinds.is_gear(
        rest
    ) else rest


def _name_and_profile(text: str) -> tuple[str, str]:
    named = re.fullmatch(r"(.+) - (.+)|(.+?) \((.+)\)", text)
    name, profile = filter(None, named.groups()) if named else (text, "")
    return name, "" if profile == name else profile


def _leading_counts(head: str) -> tuple[int, int | None, str]:
    """“2x 10 Archers” and “10 Archers x2” are both two units of ten."""
    head = _UNITS_OF.sub(_as_copies, head)
    copies = 1
    count, head = split_count(head) if head[:1] in "0123456789x×" else (None, head)
    size, inner = split_count(head)
    if count and size and head[0].isdigit():
        copies, count, head = count, size, inner
    if count and (times := COUNT_AFTER.search(head)):
        copies, head = int(times[1] or times[2]) or 1, head[: times.start()]
    return copies, count, head


def _guess_count(name: str, draft: Draft, *, warband: bool) -> tuple[int | None, str]:
    """“Four Spearmen” are four and “Spearmen 20” twenty, but “Spearmen 2” the second regiment."""
    first, _, troops = name.partition(" ")
    sized = None if warband else re.fullmatch(r"(\D+) ([5-9]|[1-9]\d) ?", name)
    if first.lower() in _IN_WORDS[1:]:
        count = _IN_WORDS.index(first.lower()) + 1
    elif sized:
        count, troops = int(sized[2]), sized[1]
    else:
        return None, name
    if not vocabulary.PLURAL.search(bare_words(troops)):
        return None, name
    draft.guesses.append(f"{count} was taken for the number of models.")
    return count, troops


def _as_copies(units_of: re.Match[str]) -> str:
    said = (units_of[1] or "a").lower()
    return f"{_IN_WORDS.index(said) + 1 if said in _IN_WORDS else said}x "


def _options(text: str) -> list[str]:
    """“Sergeant (champion)” stays whole, so that the champion keeps his title."""
    titles = re.findall(r"(?:^|(?<=[,(]))[^,()]{1,40} \((?i:champion)\)", text)
    return [*titles, *(option.strip(" .*-") for option in _OPTION_ENDS.split(text))]


def _is_role(label: str) -> bool:
    said = bare_words(label)
    ranks = (vocabulary.GENERAL, vocabulary.ARMY_STANDARD, vocabulary.CHAMPION)
    numbered = re.fullmatch(r"(?:char|unit) ?\d+|leader", said)
    return bool(numbered or vocabulary.kind_named(said) or any(r.fullmatch(said) for r in ranks))


def _cut_name(head: str, draft: Draft) -> tuple[str, str]:
    """A builder puts only the name before the cost. A player runs on into the options."""
    end = _NAME_ENDS.search(head, 1)
    if end is None:
        return head, ""
    name, rest = head[: end.start()], head[end.start() :]
    said = bare_words(rest)
    if draft.line.style is not Style.BUILDER or said.isdecimal():
        return name, rest
    typed_options = _is_role(said) or (vocabulary.GEAR.search(said) and rest[0] != " ")
    ranked = vocabulary.GENERAL.fullmatch(said) or vocabulary.ARMY_STANDARD.fullmatch(said)
    return (name, rest) if ranked or (typed_options and not draft.exported) else (head, "")


def _count_beside(entry: ListedUnit, rest: str, draft: Draft) -> int | None:
    """“Spearmen (20) - 160”, “Spearmen, 20 models, 160” and “The Reeds - 20 Spearmen - 160”."""
    for line in draft.details:
        if line.label == "size" and re.fullmatch(r"[1-9]\d{0,2}", line.text):
            return int(line.text)
    if draft.line.price is None or unit_kinds.is_character(entry.name):
        return None
    troops = re.match(r"(?: [-–]|:) ([1-9]\d{0,2}) ([A-Z][^,(]*)", rest)
    if (
        troops
        and vocabulary.PLURAL.search(unit_kinds.subject(troops[2]))
        and not unit_kinds.is_gear(troops[2])
    ):
        return None if vocabulary.CREW.search(bare_words(troops[2])) else int(troops[1])
    match = re.match(
        r" ?(?:[(\[,:\t ]|--?) ?[x×]? ?(\d{1,3})(?: ?(models|strong|men)\b|[)\],\t]| [-@x]|$)", rest
    )
    if match is None:
        return None
    size = int(match[1])
    plausible = size * 2 <= entry.cost and vocabulary.PLURAL.search(unit_kinds.subject(entry.name))
    return size if size and (match[2] or plausible) else None


def _size_from_options(name: str, draft: Draft, options: list[str]) -> int | None:
    """Builders count the models among the options, “16x Marksman”, beside “2x Rune”."""
    bulleted = [line.text for line in draft.details if line.bullet in ("•", ".")]
    counted = [
        (int(match[1]), match[2])
        for option in options
        if (match := re.fullmatch(r"([1-9]\d{0,2})x (.+)", option))
        and not unit_kinds.is_gear(match[2])
        and not vocabulary.CREW.search(bare_words(match[2]))
    ]
    own = unit_kinds.stems(name)
    alike = [count for count, what in counted if unit_kinds.stems(what) & own]
    if unit_kinds.single_by_name(name):
        return min(alike, default=None)
    leading = [text for text in bulleted if re.match(r"\d+x ", text)]
    if alike and len(leading) > 1:
        return sum(alike[: len(leading)])
    return max(alike or [count for count, _ in counted], default=None)
