"""Lines that hold more than one unit, by design or because a line break was lost."""

import re

from rosters.importers import unit_kinds, vocabulary
from rosters.importers.text.prices import Style, find_price
from rosters.importers.values import bare_words

# Where a line may be cut, and how every piece must then give its cost.
_SEAMS = [
    # Baron, 120; 20 Spearmen, 160
    (re.compile(r"; "), Style.FIRM),
    # 120 - Baron, Shield 160 - 20 Spearmen
    (re.compile(r"(?<=[^\s-]) +(?=\d{2,4}(?:[.,]5)? ?[-–] ?(?:\d+x? )?[^\W\d])"), Style.FIRST),
    # Baron - 120 Mage - 60. A figure under 70 before a name may count its models instead.
    (
        re.compile(r"(?:(?<=[- ][7-9]\d)|(?<=\d{3})|(?<=pts)),? +(?=[A-Z]\D{3}|\d+x? [A-Z])"),
        Style.FIRM,
    ),
    # Mage - 60 20 Spearmen - 160
    (re.compile(r"(?<=[- ]\d\d),? +(?=\d+x? [A-Z]\D{3})"), Style.FIRM),
    # Baron [120 pts] 20 Spearmen [160 pts]
    (re.compile(r"(?<=pts\]) +(?=[A-Z\d][^:]*$)"), Style.BUILDER),
]
_TWO_NUMBERS = re.compile(r"\d\D+\d")
_LONGEST_UNIT = 200
_CAPITALS_THEN_UNIT = re.compile(r"([A-Z][A-Z ]{3,20}):? (\d+ (?!(?i:p[kotu]))[^\W\d].*)")


def split_line(text: str) -> list[str]:
    for seam, style in _SEAMS if _TWO_NUMBERS.search(text) else []:
        pieces = _pieces(text, seam, style)
        if len(pieces) > 1:
            return pieces
    # A heading may run on into its first unit.
    match = _CAPITALS_THEN_UNIT.fullmatch(text)
    return list(match.groups()) if match and vocabulary.kind_named(bare_words(match[1])) else [text]


def _pieces(text: str, seam: re.Pattern[str], style: Style) -> list[str]:
    """Cut at each seam that has a whole unit before it, if what is left is one too."""
    pieces, start = [], 0
    for match in seam.finditer(text):
        if _is_whole_unit(piece := text[start : match.start()], style):
            pieces.append(piece)
            start = match.end()
        elif match.start() - start > _LONGEST_UNIT:
            return [text]
    return [*pieces, text[start:]] if pieces and _is_whole_unit(text[start:], style) else [text]


def _is_whole_unit(text: str, style: Style) -> bool:
    price = find_price(text)
    if price is None or price.style is not style or text.count("(") != text.count(")"):
        return False
    if style is Style.FIRST:
        return True
    name = bare_words(price.before)
    is_sum = vocabulary.TOTAL.fullmatch(name) or name in ("cost", "points", "each")
    return not is_sum and not vocabulary.kind_named(name) and not unit_kinds.is_gear(price.before)
