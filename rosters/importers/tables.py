"""CSV, cells pasted from a spreadsheet, and tables ruled with bars, such as our own text export."""

import csv
import re
from collections.abc import Mapping
from decimal import Decimal

from rosters.importers import columns as find
from rosters.importers import kinds, words
from rosters.importers.cells import unguarded
from rosters.importers.descriptions import split_count
from rosters.importers.listing import WARBAND, ListedUnit, Listing, Table, Unreadable
from rosters.importers.prices import lone_price
from rosters.importers.values import bare_words, tidy
from scoring.engine.words import figure

MAX_COLUMNS = 60
_DELIMITERS = "\t;|,"
# How far down a header may be, under a title and notes.
_TOP = 30
_YES = {"yes", "y", "x", "true", "1", "ja", "oui", "si", "✓", "✔"}
_NO = {"", "no", "n", "false", "0", "nein", "non", "-", "–", "none"}


def read_delimited(
    lines: list[str], system: str, picked: Mapping[str, int] | None
) -> Listing | None:
    """None unless these lines are a table."""
    lines = [line for line in lines if line.strip() and not re.match(r"sep=.$", line)]
    marks = [mark for mark in _DELIMITERS if any(mark in line for line in lines[:_TOP])]
    tops = {mark: _grid(_split(lines[:_TOP], mark)) for mark in marks}
    headed = [mark for mark, top in tops.items() if _header(top) is not None]
    regular = [mark for mark, top in tops.items() if _is_regular(top)]
    for mark in headed or regular or ("," if picked else ""):
        if listing := read_rows(_split(lines, mark), system, picked):
            return listing
    return None


def read_rows(
    cells: list[list[str]], system: str, picked: Mapping[str, int] | None
) -> Listing | None:
    rows = _grid(cells)
    top = _header(rows[:_TOP])
    if top is None and not picked and not _is_regular(rows[:_TOP]):
        return None
    named = {} if top is None else find.by_headings(rows[top])
    if top is None:
        top = next((i for i, row in enumerate(rows) if sum(map(bool, row)) > 1), 0)
    has_header = bool(named) or not any(map(lone_price, rows[top]))
    header = rows[top] if has_header else [""] * len(rows[top])
    body = rows[top + has_header :]
    if "models" in named and _numbers_the_rows(header, body, named["models"]):
        del named["models"]
    settled = "name" in named and find.names_a_cost(named)
    if not picked and not settled and len(named) == len(header):
        missing = "Cost" if "name" in named else "Name"
        raise Unreadable(f"This table has no {missing} column. Add one and try again.")
    columns = named if settled else find.by_content(body, named)
    if picked:
        kept = {
            f: i for f, i in named.items() if f not in ("name", "cost", "each", "models", "kind")
        }
        columns = kept | {field: i for field, i in picked.items() if 0 <= i < len(header)}
    if "name" not in columns or not find.names_a_cost(columns):
        return None

    listing = Listing("a table", system, has_keywords="kind" in columns)
    listing.table = Table(rows, _titles(header, body), columns, settled or bool(picked))
    labels = [row[columns["kind"]] for row in body] if "kind" in columns else []
    if "glory" in columns or "ducats" in bare_words(" ".join(header)) or _has_only_keywords(labels):
        listing.system = WARBAND
    if settled and not picked and find.prices_one_model(body, columns):
        columns["each"] = columns.pop("cost")
        listing.notes.append(f"“{header[columns['each']]}” was read as the cost of one model.")
    for row in rows[:top]:
        _read_title(listing, row)
    _read_body(listing, header, body, columns)
    return listing


def _split(lines: list[str], mark: str) -> list[list[str]]:
    try:
        return list(csv.reader((f"{x}\n" for x in lines), delimiter=mark, skipinitialspace=True))
    except csv.Error:
        return []


def _grid(cells: list[list[str]]) -> list[list[str]]:
    """Tidy rows of one width, without the empty ones and Markdown's rules."""
    rows = [[unguarded(tidy(c)) if c else "" for c in row[:MAX_COLUMNS]] for row in cells]
    rows = [row for row in rows if "".join(row).strip("-:=+ ")]
    width = max((i + 1 for row in rows for i, cell in enumerate(row) if cell), default=0)
    return [(row + [""] * width)[:width] for row in rows]


def _header(rows: list[list[str]]) -> int | None:
    best, found = 1, None
    for index, row in enumerate(rows):
        if sum(map(bool, row)) < 2 or any(map(lone_price, row)):
            continue
        columns = find.by_headings(row)
        if len(columns) > best and ("name" in columns or find.names_a_cost(columns)):
            best, found = len(columns), index
    return found


def _is_regular(rows: list[list[str]]) -> bool:
    """With no known headings, a table has three columns or more, and one is all numbers."""
    wide = [row for row in rows if sum(map(bool, row)) > 2]
    if len(wide) < 2 or len(wide) * 2 <= len(rows):
        return False
    numbers = (sum(map(bool, map(lone_price, column))) for column in zip(*wide, strict=True))
    return max(numbers) >= max(2, len(wide) - 1)


def _numbers_the_rows(header: list[str], body: list[list[str]], index: int) -> bool:
    return bare_words(header[index]) in ("", "no", "nr", "n") and find.counts_rows(body, index)


def _has_only_keywords(cells: list[str]) -> bool:
    said = {word for cell in cells for word in bare_words(cell).split()}
    return bool(said & {"leader", "infiltrator"}) and not said & {"regiment", "general", "core"}


def _titles(header: list[str], body: list[list[str]]) -> list[str]:
    examples = (next((row[i] for row in body if row[i]), "empty") for i in range(len(header)))
    return [f"{i + 1}: {(header[i] or example)[:30]}" for i, example in enumerate(examples)]


def _read_title(listing: Listing, row: list[str]) -> None:
    line = " ".join(filter(None, row))
    label, value = line.split(":", 1) if ":" in line else (row[0], line[len(row[0]) :])
    field = next(iter(find.by_headings([label])), "") if value.strip() else ""
    if field == "faction":
        listing.faction = value.strip()
    elif field in ("roster", "name"):
        listing.name = value.strip()
    elif field == "cost" and (price := lone_price(value)):
        listing.stated = price.cost
    elif not listing.name:
        listing.name = line.lstrip("# ")
    else:
        listing.unread.append(line)


def _read_body(
    listing: Listing, header: list[str], body: list[list[str]], columns: Mapping[str, int]
) -> None:
    section = ""
    extras = [] if "cost" in columns else find.extras(header)
    for row in body:
        cell = {field: row[index] for field, index in columns.items()}
        filled = [text for text in row if text]
        # Someone who lines costs up with tabs pushes them past their heading.
        if "cost" in columns and not any(header[columns["cost"] + 1 :]):
            spilled = [text for text in row[columns["cost"] :] if lone_price(text)]
            cell["cost"] = spilled[0] if len(spilled) == 1 else cell["cost"]
        # A model with no name of its own goes by its type.
        if (
            listing.system == WARBAND
            and not cell["name"]
            and not words.TOTAL.fullmatch(bare_words(filled[0]))
        ):
            cell["name"] = cell.get("kind", "")
        name, label = cell["name"], bare_words(cell["name"] or filled[0])
        if (cost := _cost(cell)) is not None:
            cost += sum(price.cost for i in extras if (price := lone_price(row[i])))
        # A row that states a kind is a unit, whatever it is called.
        plain = not cell.get("kind") or not name
        if row == header or (plain and (words.is_subtotal(label) or words.TALLY.fullmatch(label))):
            continue
        if plain and words.TOTAL.fullmatch(label):
            listing.stated = cost or listing.stated
        elif not name and cost == listing.total and cost:
            listing.stated = cost
        elif cost is None and len(filled) == 1 and words.kind_named(label):
            section = words.kind_named(label)
        elif name and cost is not None and (entry := _entry(cell, cost)):
            notes = [
                header[i] if text.lower() in _YES else text
                for i, text in enumerate(row)
                if text and i not in columns.values()
            ]
            _describe(listing, entry, cell, notes, section)
            listing.add(entry)
            if re.fullmatch(r"\d{1,3}\.\d{3}", written := cell.get("cost", "")):
                listing.notes.append(f"{name}: “{written}” was read as {figure(cost)}.")
            listing.name = cell.get("roster") or listing.name
            listing.faction = cell.get("faction") or listing.faction
        else:
            listing.unread.append(" | ".join(filled))
    if "champion" not in columns:
        kinds.read_titles(listing.entries)
    if not listing.entries and listing.table and listing.table.settled:
        raise Unreadable(
            "This table has no row with both a name and a cost. Check that costs are numbers, "
            "under the heading Cost."
        )


def _count(cell: Mapping[str, str]) -> tuple[int | None, str]:
    """The number of models, from its column or else from the name, and the name without it."""
    if not cell.get("models"):
        # Where Glory has a column, each row is one model, and “3 Fingers” is a name.
        return (None, cell["name"]) if cell.get("glory") else split_count(cell["name"])
    match = re.match(r"[x×]? ?(\d{1,9})(?:[.,]0+)?(?![\d.,])", cell["models"])
    return (int(match[1]) if match else 0), cell["name"]


def _cost(cell: Mapping[str, str]) -> Decimal | None:
    if price := lone_price(cell.get("cost", "")):
        return price.cost
    # No model costs thousands, so 8.125 here is a share of a unit's cost.
    each = re.sub(r"^(\d+[.,]\d{3})$", r"\g<1>0", cell.get("each", ""))
    # An option with an empty total is already counted in its unit's.
    counted = "cost" in cell and kinds.is_gear(cell["name"])
    if not cell.get("cost") and not counted and (price := lone_price(each)):
        return price.cost * (_count(cell)[0] or 1)
    return Decimal(0) if not cell.get("cost") and lone_price(cell.get("glory", "")) else None


def _entry(cell: Mapping[str, str], cost: Decimal) -> ListedUnit | None:
    count, name = _count(cell)
    glory = lone_price(cell.get("glory", ""))
    if count == 0:
        return None
    return ListedUnit(name, cost, count or 1, glory=int(glory.cost or glory.glory) if glory else 0)


def _describe(
    listing: Listing, entry: ListedUnit, cell: Mapping[str, str], notes: list[str], section: str
) -> None:
    labels = re.split(r"[,;/()]", cell.get("kind", ""))
    options = [*labels, *(part for note in notes for part in re.split(r"[,;()]", note))]
    options = [option.strip() for option in options]
    if listing.system == WARBAND:
        entry.tags = kinds.keywords([section, *options, *cell.get("kind", "").split()])
        return
    stated = next(filter(None, (words.kind_named(bare_words(label)) for label in labels)), section)
    entry.apart = any(words.CHAMPION.fullmatch(bare_words(label)) for label in labels)
    if entry.apart:
        stated = "character"
    if not cell.get("kind"):
        options += re.findall(r"\(([^()]*)\)", entry.name)
    kinds.classify(entry, options, stated, counted=entry.models > 1)
    champion = cell.get("champion", "")
    if champion.lower() not in _NO:
        entry.champion = "Champion" if champion.lower() in _YES else champion
    entry.standard = entry.standard or cell.get("standard", "").lower() not in _NO
