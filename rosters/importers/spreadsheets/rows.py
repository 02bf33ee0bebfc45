"""CSV, cells pasted from a spreadsheet, and rows ruled with bars, such as our own text export."""

import csv
import re
from collections.abc import Mapping
from decimal import Decimal
from itertools import islice

from rosters.importers import unit_kinds, vocabulary
from rosters.importers.cells import unguarded
from rosters.importers.listing import WARBAND, ColumnChoice, ListedUnit, Listing, Unreadable
from rosters.importers.source import Mark, SourceLine
from rosters.importers.spreadsheets import columns as find
from rosters.importers.text.counts import split_count
from rosters.importers.text.prices import lone_price, possible_costs
from rosters.importers.values import bare_words, tidy
from scoring.engine.words import figure

MAX_COLUMNS = 60
_DELIMITERS = "\t;|,"
# How far down a header may be, under a title and notes.
_TOP = 30
_PICKED = ("name", "cost", "each", "models", "kind")
_KIT_ROW = re.compile(r"[-–+•*>↳](?: |[^\W\d])")
_YES = {"yes", "y", "x", "true", "1", "ja", "oui", "si", "✓", "✔"}
_NO = {"", "no", "n", "false", "0", "nein", "non", "-", "–", "none"}


# A row's cells, and the account of the line where it starts.
Row = tuple[list[str], SourceLine]


def read(lines: list[str], system: str, picked: Mapping[str, int] | None) -> Listing | None:
    """None unless these lines are a spreadsheet."""
    lines = ["" if re.match(r"sep=.$", line) else line for line in lines]
    top = list(islice(filter(str.strip, lines), _TOP))
    marks = [mark for mark in _DELIMITERS if any(mark in line for line in top)]
    tops = {mark: [cells for cells, _ in _split(top, mark)[0]] for mark in marks}
    headed = [mark for mark, rows in tops.items() if _header(rows) is not None]
    regular = [mark for mark, rows in tops.items() if _is_regular(rows)]
    for mark in headed or regular or (marks if picked else []):
        rows, wrapped = _split(lines, mark)
        if rows and (listing := _read_rows(rows, system, picked)):
            listing.lines = [*(line for _, line in rows), *wrapped]
            return listing
    return None


def read_aligned(lines: list[str], system: str, picked: Mapping[str, int] | None) -> Listing | None:
    """Columns lined up with spaces, as in a PDF. Empty cells leave no trace, so none may be."""
    tabbed = [re.sub(r" {2,}", "\t", line.strip()) for line in lines]
    grid = [line.split("\t") for line in tabbed if "\t" in line]
    if len(grid) < 2 or not {"name", "cost"} <= find.by_headings(grid[0]).keys():
        return None
    ragged = (row for row in grid if len(row) != len(grid[0]))
    if not all(vocabulary.TOTAL.fullmatch(bare_words(row[0])) for row in ragged):
        return None
    # A total's figure goes under the last heading.
    padded = (x.replace("\t", "\t" * (len(grid[0]) - x.count("\t")), 1) for x in tabbed)
    return read(list(padded), system, picked)


def _read_rows(rows: list[Row], system: str, picked: Mapping[str, int] | None) -> Listing | None:
    grid = [cells for cells, _ in rows]
    top = _header(grid[:_TOP])
    if top is None and not picked and not _is_regular(grid[:_TOP]):
        return None
    named = {} if top is None else find.by_headings(grid[top])
    if top is None:
        top = next((i for i, row in enumerate(grid) if sum(map(bool, row)) > 1), 0)
    has_header = bool(named) or not any(map(lone_price, grid[top]))
    header = grid[top] if has_header else [""] * len(grid[top])
    body = grid[top + has_header :]
    if "models" in named and _numbers_the_rows(header, body, named["models"]):
        del named["models"]
    settled = "name" in named and find.names_a_cost(named)
    columns = named if settled else find.by_content(body, named, header)
    if picked:
        kept = {f: i for f, i in named.items() if f not in _PICKED}
        columns = kept | {field: i for field, i in picked.items() if 0 <= i < len(header)}
    elif not settled and len(named) == len(header):
        missing = "Cost" if "name" in named else "Name"
        raise Unreadable(f"This spreadsheet has no {missing} column. Add one and try again.")
    if "name" not in columns or not find.names_a_cost(columns):
        return None

    listing = Listing("a spreadsheet", system, has_keywords="kind" in columns, system_assumed=True)
    listing.column_choice = ColumnChoice(_titles(header, body), columns, settled or bool(picked))
    labels = [row[columns["kind"]] for row in body] if "kind" in columns else []
    if "glory" in columns or "ducats" in bare_words(" ".join(header)) or _has_only_keywords(labels):
        listing.system = WARBAND
    if settled and not picked and find.prices_one_model(body, columns):
        columns["each"] = columns.pop("cost")
        listing.notes.append(f"“{header[columns['each']]}” was read as the cost of one model.")
    for row in rows[:top]:
        _read_title(listing, *row)
    if has_header:
        rows[top][1].take_as(Mark.HEADING)
    _read_body(listing, header, rows[top + has_header :], columns)
    return listing


def _split(lines: list[str], mark: str) -> tuple[list[Row], list[SourceLine]]:
    """Tidy rows of one width, and the further lines of any cell that has line breaks in it."""
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=mark, skipinitialspace=True)
    rows, wrapped, start = [], [], 1
    try:
        for raw in reader:
            markdown = lines[start - 1].lstrip().startswith("|")
            cells = [_tidy_cell(cell, markdown) if cell else "" for cell in raw[:MAX_COLUMNS]]
            # Empty rows and Markdown's rules are no rows.
            if "".join(cells).strip("-:=+ "):
                rows.append((cells, SourceLine(start, " | ".join(filter(None, cells)))))
                wrapped += [
                    SourceLine(number, text, reading="Read with the row above")
                    for number in range(start + 1, reader.line_num + 1)
                    if (text := tidy(lines[number - 1]))
                ]
            start = reader.line_num + 1
    except csv.Error:
        return [], []
    width = max((i + 1 for cells, _ in rows for i, cell in enumerate(cells) if cell), default=0)
    return [((cells + [""] * width)[:width], line) for cells, line in rows], wrapped


def _tidy_cell(cell: str, markdown: bool) -> str:
    # A column formatted as Scientific is saved that way.
    if re.fullmatch(r"\d(?:\.\d{1,15})?[eE][+-]0?\d", cell):
        return f"{Decimal(cell).normalize():f}"
    return unguarded(tidy(cell.replace("**", "") if markdown else cell))


def _header(rows: list[list[str]]) -> int | None:
    best, found = 1, None
    for index, row in enumerate(rows):
        if (row[0] and not any(row[1:])) or any(map(lone_price, row)):
            continue
        columns = find.by_headings(row)
        # The names' column may have no heading.
        if found is None and not row[0] and find.names_a_cost(columns) and find.all_known(row):
            found = index
        if len(columns) > best and ("name" in columns or find.names_a_cost(columns)):
            best, found = len(columns), index
    return found


def _is_regular(rows: list[list[str]]) -> bool:
    """With no known headings, a spreadsheet has three columns or more, and one is all numbers."""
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


def _read_title(listing: Listing, row: list[str], source: SourceLine) -> None:
    source.take_as(Mark.HEADING, "Title")
    line = " ".join(filter(None, row))
    label, value = line.split(":", 1) if ":" in line else (row[0], line[len(row[0]) :])
    field = next(iter(find.by_headings([label])), "") if value.strip() else ""
    if field == "faction":
        listing.faction = value.strip()
    elif field in ("roster", "name"):
        listing.name = value.strip()
    elif field == "cost" and (price := lone_price(value)):
        listing.stated = price.cost
        source.take_as(Mark.TOTAL)
    elif not listing.name:
        listing.name = line.lstrip("# ")
        source.flag_uncounted(possible_costs(line))
    else:
        source.take_as(Mark.UNUSED)


def _read_body(
    listing: Listing, header: list[str], body: list[Row], columns: Mapping[str, int]
) -> None:
    section, takes_kit_rows = "", False
    extras = [] if "cost" in columns else find.extras(header)
    for row, line in body:
        cell = _by_field(row, header, columns, listing.system)
        filled = [text for text in row if text]
        name, label = cell["name"], bare_words(cell["name"] or filled[0])
        if (cost := _cost(cell)) is not None:
            cost += sum(price.cost for i in extras if (price := lone_price(row[i])))
        # A row that states a kind is a unit, whatever it is called.
        plain = not cell.get("kind") or not name
        if row == header:
            line.take_as(Mark.HEADING)
        elif plain and _read_sum(listing, line, label, cost, name):
            continue
        elif cost is None and len(filled) == 1 and vocabulary.kind_named(label):
            section = vocabulary.kind_named(label)
            line.take_as(Mark.HEADING)
        elif plain and takes_kit_rows and _KIT_ROW.match(name):
            line.take_as(Mark.PART)
            line.flag_uncounted([cost] if cost else [])
        elif name and cost is not None and (entry := _entry(cell, cost)):
            notes = [
                header[i] if text.lower() in _YES else text
                for i, text in enumerate(row)
                if text and i not in columns.values()
            ]
            _describe(listing, entry, cell, notes, section)
            listing.add(entry, line)
            takes_kit_rows = not _KIT_ROW.match(name) and "glory" not in columns
            if re.fullmatch(r"\d{1,3}\.\d{3}", written := cell.get("cost", "")):
                listing.notes.append(f"{name}: “{written}” was read as {figure(cost)}.")
            listing.name = cell.get("roster") or listing.name
            listing.faction = cell.get("faction") or listing.faction
    if "champion" not in columns:
        unit_kinds.read_titles(listing.entries)
    if not listing.entries and listing.column_choice and listing.column_choice.settled:
        raise Unreadable(
            "This spreadsheet has no row with both a name and a cost. Check that costs are "
            "numbers, under the heading Cost."
        )


def _by_field(
    row: list[str], header: list[str], columns: Mapping[str, int], system: str
) -> dict[str, str]:
    cell = {field: row[index] for field, index in columns.items()}
    # Someone who lines costs up with tabs pushes them past their heading.
    if "cost" in columns and not any(header[columns["cost"] + 1 :]):
        spilled = [text for text in row[columns["cost"] :] if lone_price(text)]
        cell["cost"] = spilled[0] if len(spilled) == 1 else cell["cost"]
    # A model with no name of its own goes by its type.
    if system == WARBAND and not cell["name"]:
        is_total = vocabulary.TOTAL.fullmatch(bare_words(next(filter(None, row))))
        cell["name"] = "" if is_total else cell.get("kind", "")
    return cell


def _read_sum(
    listing: Listing, line: SourceLine, label: str, cost: Decimal | None, name: str
) -> bool:
    """Take a row that is a total, a subtotal or a tally. False for any other."""
    if vocabulary.TALLY.fullmatch(label):
        line.take_as(Mark.UNUSED, "About the list")
    elif vocabulary.is_subtotal(label):
        line.take_as(Mark.TOTAL)
    elif vocabulary.TOTAL.fullmatch(label) or (not name and cost and cost == listing.total):
        listing.stated = cost or listing.stated
        line.take_as(Mark.TOTAL)
    return not line.unread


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
    counted = "cost" in cell and unit_kinds.is_gear(cell["name"])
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
        entry.tags = unit_kinds.keywords([section, *options, *cell.get("kind", "").split()])
        return
    stated = next(
        filter(None, (vocabulary.kind_named(bare_words(label)) for label in labels)), section
    )
    entry.apart = any(vocabulary.CHAMPION.fullmatch(bare_words(label)) for label in labels)
    if entry.apart:
        stated = "character"
    if not cell.get("kind"):
        options += re.findall(r"\(([^()]*)\)", entry.name)
    unit_kinds.classify(entry, options, stated, counted=entry.models > 1)
    champion = cell.get("champion", "")
    if champion.lower() not in _NO:
        entry.champion = "Champion" if champion.lower() in _YES else champion
    entry.standard = entry.standard or cell.get("standard", "").lower() not in _NO
