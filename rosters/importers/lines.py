"""What each line of a text list is, judged by itself."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from rosters.importers import kinds, words
from rosters.importers.listing import check_lines
from rosters.importers.prices import Price, Style, find_price, lone_price, worked_out
from rosters.importers.values import bare_words, tidy, visible

MAX_LENGTH = 2000
_EMPHASIS = re.compile(r"\*\*|(?<!_)__(?!_)|`+|\[/?(?:[biu]|size|color|quote)(?:=[^\]]{1,20})?\]")
# What a forum or a chat adds: backslashes before punctuation, and the time and the sender.
_POSTED = re.compile(r"\\(?=[^\w\s])|^\[[\d/., -]{0,14}\d:\d\d[\d/.,: APM]{0,16}\] [^:]{1,40}: ")
_BULLET = re.compile(
    r"(?:-#|[-= ]{1,8}>|·+|[•▪◦‣●○■→]|[-–—*+>](?![-–—*+>])|\.(?: ?\.)*(?= )|\d\d?[.)](?= )) ?"
)
_MARKED = re.compile(r"#{1,6}(?= |[^\W\d])|(?:\++|={2,}|-{2,}|~+)(?=.*[+=~\-\]]$)")
_SIGNATURE = re.compile(
    r"old.world.builder|battlescribe|new ?recruit|trench.companion|^\W*view online|^\W*https?://"
    r"|^data version",
    re.IGNORECASE,
)
_PROFILE = re.compile(r"(?:\w{1,3}\((?:[^()]|\([^()]{0,6}\)){0,9}\) ?){5}|\bWS\s+BS\s+S")
# Characteristics written out in a row: 4 3 3 3 4/5 1 2 1 7 5+
_CHARACTERISTICS = re.compile(r"(?:\s{1,4}(?:(?:\d?D6|\d\d?)[+*]?(?:/\d\d?\+?)?|-)(?=\s)){7,20}")
# Words that turn up in a player's remarks, and not in a unit's entry.
_CHATTER = re.compile(
    r"\b(?:I|[Ww]e|you|[Ii]t|[Tt]his|[Tt]hey|[Hh]ere|my|is|are|was|will|but|because)\b"
)
# 1998/2000, or 1998 in total.
_BARE_TOTAL = re.compile(
    r"(?:total\W*)?([\d.,]{3,9})(?: ?/ ?[\d.,]{3,9}[ a-z.]*| (?:in )?total)", re.IGNORECASE
)
_LABEL = re.compile(r"([^\W\d][^:\[(\d]{0,30}?) ?[:：] ?(.*)")
_FACTS = {
    "faction": {"faction", "faction keyword", "race", "army", "army book", "volk"},
    "name": {"list", "list name", "roster", "army name", "warband", "warband name", "name"},
    "size": {"models", "size", "unit size"},
    "aside": {"player", "player name", "patron", "game", "game system", "date"},
}
# Sections that hold no units of the roster.
SKIPPED = {
    *("stash", "dead", "lost captured", "lost and captured", "fireteams", "exploration"),
    *("configuration", "modifiers", "arsenal", "campaign", "special list rules", "locations"),
}


class Kind(Enum):
    SIGNATURE = auto()
    FACT = auto()
    HEADING = auto()
    SUBTOTAL = auto()
    TOTAL = auto()
    PROFILE = auto()
    TEXT = auto()


@dataclass(eq=False)
class Line:
    raw: str
    text: str
    kind: Kind = Kind.TEXT
    indent: int = 0
    bullet: str = ""
    # The #, ++ or == that sets a heading off.
    mark: str = ""
    after_gap: bool = False
    price: Price | None = None
    # For a fact, which; for a heading, its folded words.
    label: str = ""
    # Whether it starts a unit, where the list's layout leaves no doubt.
    opens: bool | None = None

    @property
    def style(self) -> Style | None:
        return self.price.style if self.price else None

    @property
    def words(self) -> str:
        """The line up to its price."""
        price = self.price
        said = (price.before or price.after) if price else self.text
        return said.strip(" -–—:+=#.,([\t")


def scan(raw_lines: list[str]) -> list[Line]:
    lines, gap = [], True
    for raw in raw_lines:
        spaced = re.sub(r"[^\S\t]", " ", visible(raw[: MAX_LENGTH + 1]))
        spaced = _POSTED.sub("", spaced)
        if not any(map(str.isalnum, spaced)):
            gap = True
            continue
        indent = len(spaced.expandtabs(4)) - len(spaced.expandtabs(4).lstrip())
        for text in _parts(re.sub(r" {3,}", "  ", _EMPHASIS.sub("", spaced)).strip()):
            line = Line(tidy(spaced), text, indent=indent, after_gap=gap)
            if len(raw) <= MAX_LENGTH:
                _judge(line)
            lines.append(line)
            gap = False
        check_lines(len(lines))
    # Some pastes arrive with an empty line after every line.
    if all(line.after_gap for line in lines):
        for line in lines[1:]:
            line.after_gap = False
    return lines


def _parts(text: str) -> list[str]:
    """Units may share a line, and a heading in capitals may run on into its first unit."""
    pieces = text.split("; ")
    if len(pieces) > 1 and all(map(_is_whole_unit, pieces)):
        return pieces
    match = re.fullmatch(r"([A-Z][A-Z ]{3,20}):? (\d+ (?!(?i:p[kotu]))[^\W\d].*)", text)
    return list(match.groups()) if match and words.kind_named(bare_words(match[1])) else [text]


def _is_whole_unit(text: str) -> bool:
    price = find_price(text)
    return bool(price and price.style is Style.FIRM and not kinds.is_gear(price.before))


def _judge(line: Line) -> None:
    if mark := _MARKED.match(line.text):
        line.mark = mark[0]
        line.text = re.sub(r" ?\+\+ ?", " ", line.text.strip("#+=~- ")).strip()
    elif bullet := _BULLET.match(line.text):
        line.bullet = "1" if bullet[0][0].isdigit() else bullet[0].strip()
        line.text = line.text[bullet.end() :].strip()
    if line.text.startswith("*") or line.text.endswith("*"):
        line.text = line.text.replace("*", "")
    if re.search(r"\d|WS", line.text):
        _read_numbers(line)
    if line.kind is not Kind.TEXT:
        return
    said = bare_words(line.words)
    labelled = _LABEL.fullmatch(line.text)
    label = bare_words(labelled[1]) if labelled else ""
    fact = next((fact for fact, labels in _FACTS.items() if label in labels), "")
    if line.style not in (Style.BUILDER, Style.FIRST) and _SIGNATURE.search(line.text):
        line.kind = Kind.SIGNATURE
    elif line.price and words.TALLY.fullmatch(said):
        line.kind, line.label = Kind.FACT, "aside"
    elif line.price and words.is_subtotal(said):
        line.kind, line.label = Kind.SUBTOTAL, said
    elif line.price and (words.TOTAL.fullmatch(said) or words.TOTAL.fullmatch(label)):
        line.kind = Kind.TOTAL
    elif labelled and fact and (labelled[2] or fact == "aside"):
        line.kind, line.label, line.text = Kind.FACT, fact, labelled[2]
        line.price = None
    elif labelled and line.bullet == "+" and labelled[1].isupper():
        # The head of New Recruit's tournament layout.
        line.kind, line.label = Kind.FACT, "aside"
    elif line.mark or (not line.bullet and _is_heading(line)):
        line.kind, line.label = Kind.HEADING, _heading_words(line)
    elif line.style is Style.LOOSE and re.search(r" (?:19[89]\d|20[0-3]\d)$", line.text):
        # A year, or the size of the game.
        line.price = None


def _read_numbers(line: Line) -> None:
    if _is_profile(line.text):
        line.kind = Kind.PROFILE
        return
    if used := _BARE_TOTAL.fullmatch(line.text):
        line.kind, line.price = Kind.TOTAL, lone_price(used[1])
        return
    line.text = _CHARACTERISTICS.sub(" -", line.text)
    line.text = re.sub(r"(?<=\d) ?[dD](?=$|[)\]]| each| \|)", " Ducats", line.text)
    line.text = re.sub(r"(?<=Ducats \| )(\d+) ?G\b", r"\1 Glory", line.text)
    line.text = worked_out(line.text)
    line.price = find_price(line.text)
    if line.style in (Style.FIRM, Style.LOOSE) and len(_CHATTER.findall(line.text)) > 1:
        line.price = None


def _is_profile(text: str) -> bool:
    """A row of characteristics that ends in Leadership or a save, and not in a cost."""
    row = _CHARACTERISTICS.search(text)
    ends = row and re.fullmatch(r"\s+(?:\d\+?|10|-|\[\d+\])", text[row.end() :])
    return bool(ends or _PROFILE.search(text))


def _heading_words(line: Line) -> str:
    return bare_words(re.split(r"[(\[\d]", line.words)[0])


def _is_heading(line: Line) -> bool:
    said = _heading_words(line)
    if said == "leader":
        return line.text.lower() == "leader:" or line.text == "LEADER"
    if said in SKIPPED or said in ("notes", "tactics"):
        return line.price is None and bare_words(line.text) == said
    # “Core: 20 Spearmen - 160” is a unit, and so is a lone “Hero” or “Chariot”.
    after = line.price.after if line.price and line.price.before else ""
    rest = bare_words(f"{line.words} {after}").removeprefix(said)
    singular = said in ("hero", "lord", "character", "monster", "chariot", "elite", "unit")
    if singular and not line.text.endswith(":") and not line.text.isupper():
        return False
    leftover = re.sub(
        r"\b(?:\d+|pts|points|pkte?|punkte|min\w*|max\w*|of|out|spent|total)\b", "", rest
    ).strip()
    return bool(words.kind_named(said)) and not leftover
