"""Which of the numbers on a line of text is the cost."""

import re
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import Enum, auto
from itertools import islice
from math import prod

from rosters.importers import vocabulary
from rosters.importers.values import NUMBER, bare_words, number

_UNIT = (
    r"(?:points?|pts?|pnts|pkte?|punkte?|puntos|ptos|punti|punkt\w+|ducats?|gc|gold crowns"
    r"|p|分|点|очк\w*)"
)
_GLORY = r"glory(?: points?)?"
# A space parts thousands only where no count or level could come before the cost.
_SPACED = r"(?:^|(?<=[\[(=:])|(?<=[-–=:.] ))[1-9]\d? \d{3}(?!\d)(?:[.,]\d\d?)?"
_AMOUNT = re.compile(
    rf"(?:(?<![\w/#'’])(?<!\d\.)|(?<=[x×]))(?:(?P<only_glory>\d{{1,6}}) ?{_GLORY}"
    rf"(?: ?[|,/+] ?(?P<then>{NUMBER}) ?ducats?)?"
    rf"|(?P<cost>{_SPACED}|{NUMBER})(?: ?(?P<unit>{_UNIT})\b\.?"
    rf"(?: ?(?:[|,/+]|and) ?(?P<glory>\d{{1,6}}) ?{_GLORY})?"
    r"|(?P<foreign> [^\W\d]{1,7}\.?(?=\])))?"
    r"(?P<each> ?(?:each|ea\b\.?|apiece|per (?:model|figure)|/ ?model))?)(?![\w%\"”/])",
    re.IGNORECASE,
)
_COST_LABEL = re.compile(r"[(\[]?(?:(?:unit )?(?:cost|points|pts|price) ?[:=-]? ?|= ?)?", re.I)
_NOT_A_COST = re.compile(r"(?:\b(?:level|lvl|lv|l|of|at|x|v|no|mk|page|p|size)\.?|[×+#]) ?$", re.I)
_NOT_MONEY = {"crew", "models", "model", "wounds", "strong"}
_TERM = r"\d{1,5}(?:[.,]\d\d?)?"
_WORKINGS = re.compile(rf"(?<= ){_TERM}(?: ?[+x×*] ?{_TERM}){{1,20}}(?: {_UNIT})? ?[=≈] ?(?=\d)")
_OPEN_SUM = re.compile(rf"(?<= ){_TERM}(?: ?\+ ?{_TERM}){{1,20}}(?= ?{_UNIT}?\.?$)", re.I)
_SUM_IN_BRACKETS = re.compile(
    rf"(?:(?<![\w.,])(?P<cost>{_TERM})(?P<unit> ?{_UNIT})?(?P<space> ?))?"
    rf"\((?P<terms>{_TERM}(?: ?[+x×*] ?{_TERM}){{1,20}})\)",
    re.I,
)
SEPARATORS = "-–—−=:.…,;|_@~>→\t"
_MOST_NUMBERS = 80
_MOST_IN_RANKS = 60


class Style(Enum):
    BUILDER = auto()  # Name [120 pts]
    FIRST = auto()  # 120 - Name
    FIRM = auto()  # Name - 120, Name 120 pts
    LOOSE = auto()  # Name 120, Name (110) with boar (10): a later line may know better
    ALONE = auto()  # 120 Points


@dataclass(frozen=True)
class Price:
    cost: Decimal
    style: Style = Style.ALONE
    glory: int = 0
    each: bool = False
    bracketed: bool = False
    # The line's words on either side of it.
    before: str = ""
    after: str = ""
    # It is the sum of several figures on the line.
    summed: bool = False


@dataclass(frozen=True)
class _Amount:
    price: Price
    has_unit: bool
    bracket: str

    @property
    def lead(self) -> str:
        return self.price.before.rstrip(" ")[-1:]

    @property
    def is_last(self) -> bool:
        return not self.price.after.strip(" .,;")

    @property
    def is_set_off(self) -> bool:
        """Dashes, dots or a gap come between it and the name."""
        before = self.price.before
        return bool(self.lead) and (self.lead in SEPARATORS or before.endswith("  "))

    @property
    def fills_bracket(self) -> bool:
        closed = self.price.after.lstrip()[:1] in (")", "]")
        return bool(self.bracket) and closed and self.lead in ("(", "[", "+")


def lone_price(text: str) -> Price | None:
    """The price, if this line or cell holds nothing else."""
    text = text.strip()
    if len(text) > 60 or not any(map(str.isdigit, text)):
        return None
    # A spreadsheet may have formatted the column as money.
    if (plain := number(text.strip("$€£ "))) is not None:
        return Price(plain)
    label = _COST_LABEL.match(text)
    rest = text[label.end() if label else 0 :].rstrip(")]. ")
    # A sum worked out in full: 185 + 85 = 270.
    rest = re.sub(r"^[\d .,+x×*]+= ?", "", rest)
    amounts = _amounts(rest) if rest[:1].isdigit() else []
    if len(amounts) == 1 and not amounts[0].price.before and amounts[0].is_last:
        return replace(amounts[0].price, after="")
    return None


def worked_out(text: str) -> str:
    """“Baron 90+60” and “Baron 3 x 50 = 150” are both “Baron = 150”."""
    text = _SUM_IN_BRACKETS.sub(_without_its_sum, _WORKINGS.sub("= ", text))
    terms = _OPEN_SUM.search(text)
    if terms is None or _NOT_A_COST.search(text[: terms.start()][-8:]):
        return text
    total = sum(number(term) or 0 for term in terms[0].split("+"))
    return f"{text[: terms.start()]}= {total}"


def _without_its_sum(match: re.Match[str]) -> str:
    """In “28 (25+3)” the brackets explain the cost. In “Level 2 (85+35)” they are the cost."""
    products = (re.split("[xX×*]", term) for term in match["terms"].split("+"))
    total = sum(prod(number(factor) or 0 for factor in factors) for factors in products)
    cost = match["cost"]
    if cost and (number(cost) == total or match["unit"] or not match["space"]):
        return f"{cost}{match['unit'] or ''}"
    # Without a plus, “(5x4)” may be ranks and files.
    return match[0].replace(match["terms"], str(total)) if "+" in match["terms"] else match[0]


def possible_costs(text: str) -> list[Decimal]:
    """Every figure that is called points, or that is large enough and counts nothing."""
    return [
        amount.price.cost
        for amount in _amounts(text)
        if amount.price.cost and (amount.has_unit or _is_bare_figure(amount.price))
    ]


def _is_bare_figure(price: Price) -> bool:
    counts = re.match(r" ?[x×]\b| [^\W\d]", price.after) and price.cost <= _MOST_IN_RANKS
    return price.cost >= 10 and not counts and not _NOT_A_COST.search(price.before[-8:])


def find_price(text: str) -> Price | None:
    if alone := lone_price(text):
        return alone
    amounts = _amounts(text)
    if not amounts:
        return None
    outside = [amount for amount in amounts if not amount.bracket]
    first, last = amounts[0], amounts[-1]
    ends = last.is_last and not last.bracket and bool(last.lead)
    closes = ends and (last.has_unit or last.is_set_off)
    builder = next((a for a in amounts if a.bracket == "[" and a.has_unit), None)
    if not first.price.before and _leads(first, closes and last.lead != ","):
        return replace(first.price, style=Style.FIRST)
    if len(first.price.before) == 1 and first.fills_bracket and not closes:
        return _bracketed(first, Style.FIRST)
    if builder and not (closes and last.lead in "-–—=."):
        return _bracketed(builder, Style.BUILDER)
    return _chosen(amounts, outside, closes) or _loose(amounts, ends)


def leading_price(text: str) -> Price | None:
    """For a list whose other lines show that each starts with its cost."""
    amounts = _amounts(text)
    starts = amounts and not amounts[0].price.before and amounts[0].price.after
    return replace(amounts[0].price, style=Style.FIRST) if starts else None


def _leads(first: _Amount, closes: bool) -> bool:
    after = first.price.after
    if first.has_unit:
        return True
    return not closes and bool(re.match(r" ?(?:[-–—−:=|…\t]|\.\.|, )|  +\S| \d+x? [^\W\d]", after))


def _chosen(amounts: list[_Amount], outside: list[_Amount], closes: bool) -> Price | None:
    """A cost that the line marks as one, with a word or a separator."""
    last = amounts[-1]
    worded = [amount for amount in outside if amount.has_unit or amount.price.each]
    results = [a for a in outside if a.lead == "=" or re.search(r"total:? ?$", a.price.before[-8:])]
    whole = [amount for amount in worded if not amount.price.each]
    if results:
        return replace(results[-1].price, style=Style.FIRM)
    if closes and (last.lead != "," or not whole) and (last.is_set_off or len(whole) < 2):
        return replace(last.price, style=Style.FIRM)
    if whole and re.match(r" ?(?:\+|with\b|and \d)", whole[0].price.after):
        cost = _sum_of([amount.price for amount in whole])
        return replace(whole[0].price, style=Style.FIRM, cost=cost, summed=len(whole) > 1)
    bracketed = [a for a in amounts if a.bracket and a.has_unit]
    if whole or (worded and not bracketed):
        return replace((whole or worded)[0].price, style=Style.FIRM)
    if len(bracketed) == 1 or (bracketed and bracketed[0].price.after.startswith("):")):
        return _bracketed(bracketed[0], Style.FIRM)
    for amount in outside:
        dashed = amount.price.before.endswith(("- ", "– ", ": "))
        if dashed and re.match(r" ?[-–(\[,:]", amount.price.after):
            return replace(amount.price, style=Style.FIRM)
    return None


def _loose(amounts: list[_Amount], ends: bool) -> Price | None:
    last = amounts[-1]
    if ends and last.price.before.endswith(" ") and not _NOT_A_COST.search(last.price.before[-8:]):
        return replace(last.price, style=Style.LOOSE)
    # A characteristic such as WS(4), or an index such as Knights[2], touches its bracket.
    parts = [a for a in amounts if a.fills_bracket and not _is_characteristic(a)]
    if not parts:
        return None
    if len(parts) == 2 and _is_size(parts[0].price, parts[1].price):
        del parts[0]
    price = _bracketed(parts[0], Style.LOOSE)
    if price.after.startswith(":"):
        return price
    return replace(price, cost=_sum_of([part.price for part in parts]), summed=len(parts) > 1)


def _is_size(first: Price, second: Price) -> bool:
    """The 20 in “Spearmen (20) with shields (160)”, where nothing else counts them."""
    uncounted = not any(map(str.isdigit, first.before)) and vocabulary.PLURAL.search(
        bare_words(first.before)
    )
    return bool(uncounted) and first.cost * 2 <= second.cost and first.cost <= _MOST_IN_RANKS


def _sum_of(prices: list[Price]) -> Decimal:
    return sum((price.cost for price in prices), Decimal(0))


def _is_characteristic(amount: _Amount) -> bool:
    before = amount.price.before[-6:]
    index = amount.price.cost < 10 and re.search(r"\w\[$", before)
    return bool(index or re.search(r"(?:^|\W)[^\W\d]{1,3}\($", before))


def _bracketed(amount: _Amount, style: Style) -> Price:
    """Take the brackets away with the price, and keep whatever else they hold as options."""
    price = amount.price
    before, _, inside = price.before.rpartition(amount.bracket)
    rest, _, after = price.after.partition(")" if amount.bracket == "(" else "]")
    others = f"{inside} {rest}".strip(" ,+")
    after = f"{after}, {others}".rstrip(", ")
    return replace(price, style=style, bracketed=True, before=before, after=after)


def _amounts(text: str) -> list[_Amount]:
    found, seen = [], 0
    opened: list[str] = []
    for match in islice(_AMOUNT.finditer(text), _MOST_NUMBERS):
        for bracket in re.findall(r"[()\[\]]", text[seen : match.start()]):
            opened = [*opened[-3:], bracket] if bracket in "([" else opened[:-1]
        seen = match.start()
        cost = number(match["cost"] or match["then"] or "0")
        foreign = (match["foreign"] or "").strip().lower()
        if cost is None or foreign in _NOT_MONEY or (foreign and text[seen - 1 : seen] != "["):
            continue
        price = Price(
            cost,
            glory=int(match["only_glory"] or match["glory"] or 0),
            each=bool(match["each"]) or text[:seen].rstrip().endswith("@"),
            before=text[:seen],
            after=text[match.end() :],
        )
        has_unit = bool(match["unit"] or match["only_glory"] or foreign)
        found.append(_Amount(price, has_unit, opened[-1] if opened else ""))
    return found
