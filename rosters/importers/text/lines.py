"""What each line of a text list is, judged by itself."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from enum import Enum, auto

from rosters.importers import vocabulary
from rosters.importers.listing import check_lines
from rosters.importers.source import MAX_LENGTH, Mark
from rosters.importers.text.joined_lines import split_line
from rosters.importers.text.prices import Price, Style, find_price, lone_price, worked_out
from rosters.importers.values import bare_words, tidy, visible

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
_ASIDE = re.compile(
    r"\b(?:lol|please|thanks|cheers|bring|remember|forget|todo|maybe|need to)\b|\?$", re.IGNORECASE
)
_DANGLES = re.compile(r"(?:[,&+/]|\b(?:and|with|of|the|a|on))$|\([^)]{0,200}$", re.IGNORECASE)
_RUNS_ON = re.compile(
    r"(?:led by|with|incl\w*|(?:equipped|armed) with|mounted on|rides|riding|carries|wears)\b",
    re.IGNORECASE,
)
# The “Core” of “Core: 20 Spearmen”, or the “General” of “General - Baron”.
ROLE = re.compile(r"([^\W\d][\w ]{0,24}?)(?: ?: ?| [-–] )(?=\w)")
# 1998/2000, Total points: 1998 of 2000, or 1998 in total.
_BARE_TOTAL = re.compile(
    r"(?P<label>[^\d]{0,30}?)(?P<spent>\d[\d.,]{1,8})(?: ?[a-z]{1,6}\.?)??"
    r"(?: ?(?:/|(?:out )?of) ?\d[\d.,]{2,8}[ a-z.)\]]*| (?:in )?total)",
    re.IGNORECASE,
)
_SPENT = re.compile(r"(?:(?:points|pts|cost|spent|used) ?){0,2}")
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


class Shape(Enum):
    SIGNATURE = auto()
    FACT = auto()
    HEADING = auto()
    SUBTOTAL = auto()
    TOTAL = auto()
    PROFILE = auto()
    TEXT = auto()


@dataclass(eq=False)
class TextLine:
    """A line, or a piece of one that holds several units, with what its own text shows."""

    number: int
    piece: int
    # As it is shown, and without its bullet and other markup.
    raw: str
    text: str
    shape: Shape = Shape.TEXT
    indent: int = 0
    bullet: str = ""
    # The #, ++ or == that sets a heading off.
    mark: str = ""
    bold: bool = False
    after_gap: bool = False
    price: Price | None = None
    # For a fact, which; for a heading, its folded words.
    label: str = ""
    # Whether it starts a unit, where the list's layout has settled that.
    opens: bool | None = None
    # The layout has settled that it ends a unit, and gives that unit's whole cost.
    closes: bool = False
    guesses: list[str] = field(default_factory=list)
    # What a person says that it is.
    overruled: Mark | None = None

    @property
    def style(self) -> Style | None:
        return self.price.style if self.price else None

    @property
    def cost(self) -> Decimal:
        return self.price.cost if self.price else Decimal(0)

    @property
    def exported(self) -> bool:
        """Its cost is written as a builder writes it."""
        return self.style in (Style.BUILDER, Style.FIRST)

    @property
    def firm(self) -> bool:
        """It has a name, and a figure that is plainly a cost."""
        return self.exported or self.style is Style.FIRM

    @property
    def words(self) -> str:
        """The line up to its price."""
        price = self.price
        said = (price.before or price.after) if price else self.text
        return said.strip(" -–—:+=#.,([\t")

    @property
    def dangles(self) -> bool:
        """It stops in the middle of a phrase."""
        return bool(_DANGLES.search(self.text))

    @property
    def runs_on(self) -> bool:
        """It starts in the middle of a phrase."""
        return bool(_RUNS_ON.match(self.text))

    @property
    def is_remark(self) -> bool:
        sentence = self.text.count(" ") > 1 and _CHATTER.search(self.text)
        return bool(sentence or _ASIDE.search(self.text)) and self.text[0] != "("

    @property
    def has_section(self) -> bool:
        """Like “Core: 20 Spearmen - 160”."""
        role = ROLE.match(self.text)
        return bool(role and vocabulary.kind_named(bare_words(role[1])))


def scan(raw_lines: list[str]) -> list[TextLine]:
    lines, gap = [], True
    for number, raw in enumerate(raw_lines, 1):
        spaced = re.sub(r"[^\S\t]", " ", visible(raw[: MAX_LENGTH + 1]))
        shown, spaced = tidy(spaced), _POSTED.sub("", spaced)
        text = re.sub(r" {3,}", "  ", _EMPHASIS.sub("", spaced)).strip()
        if not any(map(str.isalnum, text)):
            gap = True
            continue
        indent = len(spaced.expandtabs(4)) - len(spaced.expandtabs(4).lstrip())
        pieces = split_line(text)
        for piece, part in enumerate(pieces):
            line = TextLine(number, piece, shown, part, indent=indent, after_gap=gap)
            line.bold = shown.startswith(("**", "__", "[b]"))
            if len(pieces) > 1:
                line.raw = tidy(part)
            if piece:
                line.guesses.append("Split from the same line as the one above.")
            if len(raw) <= MAX_LENGTH:
                _judge(line)
            else:
                line.guesses.append("This line is too long to read.")
            lines.append(line)
            gap = False
        check_lines(len(lines))
    # Some pastes arrive with an empty line after every line.
    if all(line.after_gap for line in lines):
        for line in lines[1:]:
            line.after_gap = False
    return lines


def _judge(line: TextLine) -> None:
    if mark := _MARKED.match(line.text):
        line.mark = mark[0]
        line.text = re.sub(r" ?\+\+ ?", " ", line.text.strip("#+=~- ")).strip()
    elif bullet := _BULLET.match(line.text):
        line.bullet = "1" if bullet[0][0].isdigit() else bullet[0].strip()
        line.text = line.text[bullet.end() :].strip()
    if line.text.startswith("*") or line.text.endswith("*"):
        line.text = line.text.replace("*", "").strip()
    if re.search(r"\d|WS", line.text):
        _read_numbers(line)
    if line.shape is not Shape.TEXT:
        return
    said = bare_words(line.words)
    labelled = _LABEL.fullmatch(line.text)
    label = bare_words(labelled[1]) if labelled else ""
    fact = next((fact for fact, labels in _FACTS.items() if label in labels), "")
    if line.style not in (Style.BUILDER, Style.FIRST) and _SIGNATURE.search(line.text):
        line.shape = Shape.SIGNATURE
    elif line.price and (vocabulary.TALLY.fullmatch(said) or vocabulary.TALLY.fullmatch(label)):
        line.shape, line.label = Shape.FACT, "aside"
    elif line.price and vocabulary.is_subtotal(said):
        line.shape, line.label = Shape.SUBTOTAL, said
    elif line.price and (vocabulary.TOTAL.fullmatch(said) or vocabulary.TOTAL.fullmatch(label)):
        line.shape = Shape.TOTAL
    elif labelled and fact and (labelled[2] or fact == "aside"):
        line.shape, line.label, line.text = Shape.FACT, fact, labelled[2]
        line.price = None
    elif labelled and line.bullet == "+" and labelled[1].isupper():
        # The head of New Recruit's tournament layout.
        line.shape, line.label = Shape.FACT, "aside"
    elif line.mark or (not line.bullet and _is_heading(line)):
        line.shape, line.label = Shape.HEADING, _heading_words(line)
    elif line.style is Style.LOOSE and re.search(r" (?:19[89]\d|20[0-3]\d)$", line.text):
        # A year, or the size of the game.
        line.price = None


def _read_numbers(line: TextLine) -> None:
    if _is_profile(line.text):
        line.shape = Shape.PROFILE
        return
    if spent := _spent(line.text):
        line.shape, line.price = Shape.TOTAL, spent
        return
    line.text = _CHARACTERISTICS.sub(" -", line.text)
    line.text = re.sub(r"(?<=\d) ?[dD](?=$|[)\]]| each| \|)", " Ducats", line.text)
    line.text = re.sub(r"(?<=Ducats \| )(\d+) ?G\b", r"\1 Glory", line.text)
    line.text = worked_out(line.text)
    line.price = find_price(line.text)
    if line.style in (Style.FIRM, Style.LOOSE) and len(_CHATTER.findall(line.text)) > 1:
        line.price = None


def _spent(text: str) -> Price | None:
    match = _BARE_TOTAL.fullmatch(text)
    if match is None:
        return None
    label = bare_words(match["label"])
    is_total = _SPENT.fullmatch(label) or vocabulary.TOTAL.fullmatch(label)
    is_less = vocabulary.is_subtotal(label) or vocabulary.TALLY.fullmatch(label)
    return lone_price(match["spent"]) if is_total and not is_less else None


def _is_profile(text: str) -> bool:
    """A row of characteristics that ends in Leadership or a save, and not in a cost."""
    row = _CHARACTERISTICS.search(text)
    ends = row and re.fullmatch(r"\s+(?:\d\+?|10|-|\[\d+\])", text[row.end() :])
    return bool(ends or _PROFILE.search(text))


def _heading_words(line: TextLine) -> str:
    return bare_words(re.split(r"[(\[\d]", line.words)[0])


def _is_heading(line: TextLine) -> bool:
    said = _heading_words(line)
    if said == "leader":
        return line.text.lower() == "leader:" or line.text == "LEADER"
    if said in SKIPPED or said in ("notes", "tactics"):
        return line.price is None and bare_words(line.text) == said
    # “Core: 20 Spearmen - 160” is a unit, and so is a lone “Hero” or “Chariot”.
    after = line.price.after if line.price and line.price.before else ""
    # Figures in brackets may break a heading's own figure down.
    after_figure = re.fullmatch(r" ?\(\d[^()]*\)", after)
    rest = bare_words(line.words if after_figure else f"{line.words} {after}").removeprefix(said)
    singular = said in ("hero", "lord", "character", "monster", "chariot", "elite", "unit")
    if singular and not line.text.endswith(":") and not line.text.isupper():
        return False
    leftover = re.sub(
        r"\b(?:\d+|pts|points|pkte?|punkte|min\w*|max\w*|of|out|spent|total)\b", "", rest
    ).strip()
    return bool(vocabulary.kind_named(said)) and not leftover
