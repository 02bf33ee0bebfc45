"""Which column of a spreadsheet holds what: by its heading, else by what is in it."""

import re

from rosters.importers import vocabulary
from rosters.importers.text.prices import lone_price
from rosters.importers.values import bare_words

_MONEY = r"(?:cost|costs|points?|pts?|price|value|ducats|punkte|kosten|cout|puntos|coste|punti)"
# For each field, headings from the most telling to the least.
_HEADINGS = {
    "cost": [
        rf"(?:(?:unit|line|sub) ?)?total(?: {_MONEY}){{0,2}}|{_MONEY} total|gesamt\w*|summe",
        rf"(?:unit )?{_MONEY}(?: (?:in )?{_MONEY})?|punkty|koszt|costo|prix|очки|стоимость",
    ],
    "each": [
        rf"(?:{_MONEY} )?(?:each|ea|per (?:model|figure|mini))|{_MONEY} (?:model|figure)"
        rf"|(?:model|base) {_MONEY}|ppm"
    ],
    "name": [
        r"(?:(?:unit|model|troop|regiment) )?names?|nom|nombre|nome|nazwa|имя|название",
        r"units?|regiments?|troops?|entry|fighter|warrior|einheit|unite|unidad|unita|отряд",
        r"model|item|description|selection|(?:unit|troop) type",
    ],
    "models": [
        r"count|qty|quantity|(?:unit )?size|amount|anzahl|cantidad|quantite|effectif|количество"
        r"|(?:(?:number|no) of |no |num )?(?:models|figures|figs|minis)|model count|modelle",
        r"number|no|num|nr|n|strength|figurines",
    ],
    "kind": [r"kind|keywords?|tags?|role", r"(?:unit |troop )?type|category|class|slot|typ|tipo"],
    "glory": [r"glory(?: points| cost)?"],
    "champion": ["champion"],
    "standard": [r"standard(?: bearer)?|banner"],
    "roster": [r"(?:roster|list|army|warband)(?: name)?"],
    "faction": ["faction|race"],
}
_EXTRAS = re.compile(
    rf"(?:extras?|upgrades?|options?|equipment|command|(?:magic )?items)(?: {_MONEY})?"
)
_PATTERNS = {field: [re.compile(p) for p in patterns] for field, patterns in _HEADINGS.items()}
_ANY_HEADING = re.compile("|".join(p for patterns in _HEADINGS.values() for p in patterns))


def by_headings(row: list[str]) -> dict[str, int]:
    titles = {
        i: "no" if cell == "#" else bare_words(cell[:60]) for i, cell in enumerate(row) if cell
    }
    titles = {i: title for i, title in titles.items() if _ANY_HEADING.fullmatch(title)}
    columns: dict[str, int] = {}
    if not titles:
        return columns
    for field, patterns in _PATTERNS.items():
        found = (i for p in patterns for i, title in titles.items() if p.fullmatch(title))
        if (index := next(found, None)) is not None:
            columns[field] = index
            del titles[index]
    return columns


def all_known(row: list[str]) -> bool:
    return all(by_headings([cell]) for cell in row if cell)


def names_a_cost(columns: dict[str, int]) -> bool:
    return "cost" in columns or "each" in columns


def counts_rows(rows: list[list[str]], index: int) -> bool:
    """A column headed “No.” that runs 1, 2, 3 numbers the rows, not the models."""
    cells = [row[index] for row in rows if row[index]]
    return len(cells) > 2 and cells == [str(n + 1) for n in range(len(cells))]


def by_content(rows: list[list[str]], known: dict[str, int], header: list[str]) -> dict[str, int]:
    """Fill in `known`: the dearest numbers are costs, and the first words are names."""
    rows = [row for row in rows if sum(map(bool, row)) > 1][:200]
    columns = dict(known)
    sums, texts = {}, []
    for index, column in enumerate(zip(*rows, strict=True)):
        cells = [cell for cell in column if cell]
        if index in known.values() or len(cells) * 2 < len(rows):
            continue
        prices = [price.cost for cell in cells if (price := lone_price(cell))]
        if len(prices) * 3 >= len(cells) * 2:
            if not counts_rows(rows, index):
                sums[index] = sum(prices)
        elif sum(bool(vocabulary.kind_named(bare_words(cell))) for cell in cells) * 2 > len(cells):
            columns.setdefault("kind", index)
        else:
            texts.append(index)
    dearest = sorted(sums, key=sums.__getitem__, reverse=True)
    if dearest and not names_a_cost(columns):
        columns["cost"] = dearest.pop(0)
    if counts := [index for index in dearest if not names_a_cost(by_headings([header[index]]))]:
        columns.setdefault("models", min(counts))
    if texts:
        columns.setdefault("name", texts[0])
    return columns


def extras(header: list[str]) -> list[int]:
    """Columns that may price a unit's options, on top of its models."""
    return [index for index, title in enumerate(header) if _EXTRAS.fullmatch(bare_words(title))]


def prices_one_model(rows: list[list[str]], columns: dict[str, int]) -> bool:
    """No model costs under a point, so “Spearmen, 20, 8” shows what the whole column means."""
    # Our own export has a Champion column, and may hold any cost at all.
    if columns.keys() & {"each", "champion"} or not {"cost", "models"} <= columns.keys():
        return False
    pairs = ((lone_price(r[columns["cost"]]), lone_price(r[columns["models"]])) for r in rows)
    return any(cost and models and 1 <= cost.cost < models.cost for cost, models in pairs)
