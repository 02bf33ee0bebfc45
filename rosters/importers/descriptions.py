"""From the lines that describe one unit to its name, size, options and kind."""

import re
from dataclasses import dataclass, field, replace
from decimal import Decimal

from rosters.importers import kinds, words
from rosters.importers.lines import Line
from rosters.importers.listing import SINGLES, ListedUnit
from rosters.importers.prices import SEPARATORS, Price, Style
from rosters.importers.values import bare_words, tidy
from scoring.engine.forces import MOST_UNITS

_COUNT = re.compile(
    r"(?:(\d{1,9})(?: ?[x×*] ?(?=[^a-z])| [x×] |[x×] | [-–] | )|[x×](\d{1,9}) )", re.I
)
_COUNT_AFTER = re.compile(r" ?(?:(?<!\w)[x×] ?(\d{1,3})|\([x×] ?(\d{1,3})\))$")
_NAME_ENDS = re.compile(
    r"[,;:(\[\t=]| @|@ ?\d|(?: \d+)? \+ | (?:[-–—|]|-{2,9}) |\.\.|…|  "
    r"| (?:with|incl?|including)\b| w/"
)
_OPTION_ENDS = re.compile(r"[,;:()\[\]\t]| [-–—+&] | with | and ")
_ROLE = re.compile(r"([^\W\d][\w ]{0,24}?)(?: ?: ?| [-–] )(?=\w)")
# Lists of rules and free notes mention generals and standards without having them.
_PROSE = re.compile(r"(?:special rules|rules|notes?|sonderregeln|r[eè]g\w+ \w+) ?:", re.I)
# A key to a map, “[SP] 20 Spearmen”, or a picture before the name.
_KEYED = re.compile(r"^(?:\[[A-Z]\w{0,3}\]|[\u2600-\u27bf\ufe0f\U0001f300-\U0001faff])+ ?(?=\w)")
_IN_WORDS = ("a", "two", "three", "four", "five", "six")
_UNITS_OF = re.compile(
    rf"^(?:({'|'.join(_IN_WORDS)}|\d)x? )?(?:unit|regiment|mob)s? of (?=\d)", re.I
)
# Below this for each model, the number beside a machine's name counts its crew too.
_CHEAPEST_MACHINE = 30
# Points for each model, and the models taken to be in a unit that does not say.
DEAREST_GEAR, _USUAL_SIZE = 3, 15


@dataclass
class Draft:
    line: Line
    section: str
    price: Price | None
    details: list[Line] = field(default_factory=list)
    # No later line can change its price.
    closed: bool = False
    # A list builder wrote it.
    exported: bool = False

    @property
    def cost(self) -> Decimal:
        return self.price.cost if self.price else Decimal(0)

    @property
    def extras(self) -> Decimal:
        """What the lines under it say their options cost."""
        return sum((line.price.cost for line in self.details if line.price), Decimal(0))

    def cost_with_extras(self) -> None:
        self.price = replace(self.price or Price(self.cost), cost=self.cost + self.extras)
        self.closed = True


def split_count(text: str) -> tuple[int | None, str]:
    if (match := _COUNT.match(text)) and text[match.end() :].strip():
        return int(match[1] or match[2]), text[match.end() :].strip()
    if (match := _COUNT_AFTER.search(text)) and match.start():
        return int(match[1] or match[2]), text[: match.start()]
    return None, text


def stands_alone(name: str) -> bool:
    """Mounts and champions may be part of a unit. Other characters, and machines, are not."""
    if kinds.is_character(name):
        return not re.search("champion|boss|bearer", bare_words(name))
    return kinds.single_by_name(name) == "war_machine"


def too_dear_for_gear(name: str, cost: Decimal, above: Draft) -> bool:
    """Under twenty Spearmen, “Crossbows - 60” may be their weapons. “Crossbows - 110” is a unit."""
    size = split_count(above.line.words)[0] or _USUAL_SIZE
    return bool(words.TROOPS_OR_GEAR.search(kinds.subject(name))) and cost > DEAREST_GEAR * size


def has_section(line: Line) -> bool:
    """Like “Core: 20 Spearmen - 160”."""
    role = _ROLE.match(line.text)
    return bool(role and words.kind_named(bare_words(role[1])))


def is_option(text: str) -> bool:
    """“Barded horse, lance” is. “Shaman with staff” is a unit that has lost its cost."""
    said = bare_words(text)
    if words.GENERAL.fullmatch(said) or words.ARMY_STANDARD.fullmatch(said) or text[0] == "(":
        return True
    if re.match(r"(?:level|lvl) ", said):
        return True
    head = split_count(re.split(r"[,(]", text)[0])[1]
    if head[:1].isdigit() or (stands_alone(head) and not words.GENERAL.fullmatch(bare_words(head))):
        return False
    return bool(words.GEAR.search(said)) or text[0].islower()


def army_units(draft: Draft) -> list[ListedUnit]:
    entry, options, copies, count = _outline(draft, warband=False)
    entry.models = count or _size_from_options(entry.name, draft, options) or 1
    stated = draft.section
    roles = [words.kind_named(bare_words(option)) for option in options[:1]]
    if roles and roles[0] and not stated:
        stated = roles[0]
    if stated == "character" and entry.models >= 5 and not kinds.is_character(entry.name):
        # The heading of the regiments was not one that we know.
        stated = ""
    # In the fifth edition, chariots come under war machines.
    if stated in SINGLES | {"regiment"} and entry.models <= 3:
        stated = kinds.single_by_name(entry.name) or stated
    if stated in ("regiment", "troops") and entry.models == 1 and kinds.is_champion(entry.name):
        stated = "character"
    if not count and (stated == "character" or (not stated and kinds.is_character(entry.name))):
        entry.models = 1
    kinds.classify(entry, options, stated, counted=count is not None)
    if draft.price and draft.price.each and copies == 1:
        entry.cost *= entry.models
    elif copies > 1 and not (draft.price and draft.price.each):
        entry.cost /= copies
    if entry.tags & SINGLES and entry.cost < _CHEAPEST_MACHINE * entry.models:
        entry.models = entry.models if words.PLURAL.search(kinds.subject(entry.name)) else 1
    if "character" in entry.tags:
        entry.apart = any(words.CHAMPION.fullmatch(bare_words(option)) for option in options)
    return [replace(entry, tags=set(entry.tags)) for _ in range(min(copies, MOST_UNITS + 1))]


def warband_models(draft: Draft) -> list[ListedUnit]:
    entry, options, copies, count = _outline(draft, warband=True)
    entry.models = copies * (count or 1)
    entry.tags = kinds.keywords([*draft.section.split(), *options])
    if draft.price and draft.price.each:
        entry.cost *= entry.models
        entry.glory *= entry.models
    return [entry]


def _outline(draft: Draft, *, warband: bool) -> tuple[ListedUnit, list[str], int, int | None]:
    """The entry with its name and price, its options, how many such units, and of what size."""
    line, price = draft.line, draft.price or Price(Decimal(0))
    entry = ListedUnit("", price.cost, glory=price.glory)
    head, tail = line.text, ""
    if line.price:
        head, tail = line.price.before, line.price.after
        if line.style is Style.FIRST:
            head, tail = tail, ""
    head = _KEYED.sub("", head.strip(f" {SEPARATORS}"))
    options: list[str] = []
    if (role := _ROLE.match(head)) and _is_role(role[1]):
        options, rest = [role[1]], head[role.end() :]
        # In “General: lance, shield” the rank is the only name.
        head = head if kinds.is_character(role[1]) and kinds.is_gear(rest) else rest

    # Trench Companion's title line is a name and a profile, with the cost on the next line.
    titled = warband and any(detail.text.startswith("Cost:") for detail in draft.details)
    copies, count = 1, None
    if titled:
        named = re.fullmatch(r"(.+) - (.+)|(.+?) \((.+)\)", line.text)
        name, profile = filter(None, named.groups()) if named else (line.text, "")
        entry.profile, rest = ("" if profile == name else profile), ""
    else:
        head = _UNITS_OF.sub(_as_copies, head)
        count, head = split_count(head) if head[:1] in "0123456789x×" else (None, head)
        size, inner = split_count(head)
        if count and size and head[0].isdigit():
            copies, count, head = count, size, inner
        if count and (times := _COUNT_AFTER.search(head)):
            copies, head = int(times[1] or times[2]) or 1, head[: times.start()]
        name, rest = _cut_name(head, draft)
        if count is None:
            count, name = split_count(name)
        # “Spearmen 20” are twenty, and “Spearmen 2” the second regiment.
        sized = re.fullmatch(r"(\D+) ([5-9]|[1-9]\d) ?", name)
        if count is None and not warband and sized and words.PLURAL.search(bare_words(sized[1])):
            count, name = int(sized[2]), sized[1]
    entry.name = tidy(name).strip(" -–—.,:")
    texts = [rest, tail, *(d.text for d in draft.details if not _PROSE.match(d.text))]
    options += filter(None, (tidy(o) for text in texts for o in _options(text)))
    if count is None and not warband:
        count = _count_beside(entry, rest, draft)
    return entry, options, copies, count


def _as_copies(units_of: re.Match[str]) -> str:
    said = (units_of[1] or "a").lower()
    return f"{_IN_WORDS.index(said) + 1 if said in _IN_WORDS else said}x "


def _options(text: str) -> list[str]:
    """“Sergeant (champion)” stays whole, so that the champion keeps his title."""
    titles = re.findall(r"(?:^|(?<=[,(]))[^,()]{1,40} \((?i:champion)\)", text)
    return [*titles, *(option.strip(" .*-") for option in _OPTION_ENDS.split(text))]


def _is_role(label: str) -> bool:
    said = bare_words(label)
    ranks = (words.GENERAL, words.ARMY_STANDARD, words.CHAMPION)
    numbered = re.fullmatch(r"(?:char|unit) ?\d+|leader", said)
    return bool(numbered or words.kind_named(said) or any(r.fullmatch(said) for r in ranks))


def _cut_name(head: str, draft: Draft) -> tuple[str, str]:
    """A builder puts only the name before the cost. A player runs on into the options."""
    end = _NAME_ENDS.search(head, 1)
    if end is None:
        return head, ""
    name, rest = head[: end.start()], head[end.start() :]
    said = bare_words(rest)
    if draft.line.style is not Style.BUILDER or said.isdecimal():
        return name, rest
    typed_options = _is_role(said) or (words.GEAR.search(said) and rest[0] != " ")
    ranked = words.GENERAL.fullmatch(said) or words.ARMY_STANDARD.fullmatch(said)
    return (name, rest) if ranked or (typed_options and not draft.exported) else (head, "")


def _count_beside(entry: ListedUnit, rest: str, draft: Draft) -> int | None:
    """“Spearmen (20) - 160”, “Spearmen, 20 models, 160” and “The Reeds - 20 Spearmen - 160”."""
    for line in draft.details:
        if line.label == "size" and re.fullmatch(r"[1-9]\d{0,2}", line.text):
            return int(line.text)
    if draft.line.price is None or kinds.is_character(entry.name):
        return None
    troops = re.match(r"(?: [-–]|:) ([1-9]\d{0,2}) ([A-Z][^,(]*)", rest)
    if troops and words.PLURAL.search(kinds.subject(troops[2])) and not kinds.is_gear(troops[2]):
        return None if words.CREW.search(bare_words(troops[2])) else int(troops[1])
    match = re.match(
        r" ?(?:[(\[,:\t]|--?) ?[x×]? ?(\d{1,3})(?: ?(models|strong|men)\b|[)\],\t]| [-@x]|$)", rest
    )
    if match is None:
        return None
    size = int(match[1])
    plausible = size * 2 <= entry.cost and words.PLURAL.search(kinds.subject(entry.name))
    return size if size and (match[2] or plausible) else None


def _size_from_options(name: str, draft: Draft, options: list[str]) -> int | None:
    """Builders count the models among the options, “16x Marksman”, beside “2x Rune”."""
    bulleted = [line.text for line in draft.details if line.bullet in ("•", ".")]
    counted = [
        (int(match[1]), match[2])
        for option in options
        if (match := re.fullmatch(r"([1-9]\d{0,2})x (.+)", option))
        and not kinds.is_gear(match[2])
        and not words.CREW.search(bare_words(match[2]))
    ]
    own = kinds.stems(name)
    alike = [count for count, what in counted if kinds.stems(what) & own]
    if kinds.single_by_name(name):
        return min(alike, default=None)
    leading = [text for text in bulleted if re.match(r"\d+x ", text)]
    if alike and len(leading) > 1:
        return sum(alike[: len(leading)])
    return max(alike or [count for count, _ in counted], default=None)
