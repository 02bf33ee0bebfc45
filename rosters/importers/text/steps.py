"""The steps from a text list's lines to its units, and to the account of each line."""

import re
from dataclasses import replace

from rosters.importers import unit_kinds, vocabulary
from rosters.importers.listing import WARBAND, Listing
from rosters.importers.source import Mark, Overrules, SourceLine
from rosters.importers.text import titles
from rosters.importers.text.descriptions import army_units, warband_models
from rosters.importers.text.drafts import Draft, sum_of
from rosters.importers.text.layout import settle_layout, squared
from rosters.importers.text.lines import Shape, TextLine, scan
from rosters.importers.text.prices import Style, find_price, possible_costs
from rosters.importers.text.reader import Reader
from scoring.engine.words import figure

_MOST_TITLES = 3
_CHEAPEST_UNIT = 5
_WARBAND = re.compile(r"\d ?(?:ducats|glory)\b|^trench crusade", re.IGNORECASE)


def read(raw_lines: list[str], system: str, overrules: Overrules) -> Listing:
    lines = scan(squared(raw_lines))
    if any(_WARBAND.search(line.text) for line in lines):
        system = WARBAND
    settle_layout(lines)
    for line in lines:
        _overrule(line, overrules.get(SourceLine(line.number, "", line.piece).key))
    reader = _read_under_titles(lines, system)
    listing = reader.listing
    by_builder = any(map(_shows_a_builder, lines))
    listing.system_assumed = not by_builder
    _settle_priced_options(listing, reader.drafts)
    for draft in reader.drafts:
        draft.exported = by_builder
        _add_units(reader, draft)
    if not by_builder:
        unit_kinds.read_titles(listing.entries)
    # A list whose own total comes out has left no cost uncounted inside a unit.
    if listing.stated != listing.total:
        for draft in reader.drafts:
            _flag_uncounted(reader, draft)
        _flag_priced_headings(reader)
    listing.lines = list(reader.source.values())
    return listing


def _shows_a_builder(line: TextLine) -> bool:
    return line.shape is Shape.SIGNATURE or line.mark == "++" or bool(titles.GAME.match(line.text))


def _overrule(line: TextLine, mark: Mark | None) -> None:
    line.overruled = mark
    if mark:
        line.guesses = []
    if mark is Mark.UNIT:
        line.price = line.price or find_price(line.text)


def _read_under_titles(lines: list[TextLine], system: str) -> Reader:
    """A title with the army's total looks like a unit, until the units have been added up."""
    reader = Reader(lines, Listing("text", system)).run()
    for found in range(_MOST_TITLES):
        # Only above headings can there be several titles.
        if not reader.drafts or (found and not any(draft.section for draft in reader.drafts)):
            break
        first, *others = reader.drafts
        below = next(iter(lines[lines.index(first.line) + 1 :]), None)
        if not _take_for_title(titles.Opening(first, others, below, reader.listing)):
            break
        reader = Reader(lines, Listing("text", system)).run()
    return reader


def _take_for_title(opening: titles.Opening) -> bool:
    line = opening.first.line
    if line.overruled or titles.is_surely_a_unit(opening):
        return False
    if not titles.is_a_builders_title(opening):
        if not any(guess(opening) for guess in titles.GUESSES):
            if opening.could_be_the_limit:
                opening.first.guesses.append("Taken for a unit, but it could be the list's title.")
            return False
        if line.price:
            line.guesses.append(f"Taken for the title, so {figure(line.cost)} was not counted.")
    line.shape, line.mark = Shape.HEADING, "title"
    return True


def _settle_priced_options(listing: Listing, drafts: list[Draft]) -> None:
    """Prices under a unit are part of its cost or on top of it. The list's total says which."""
    stated = listing.stated
    # A line that a person has moved keeps its cost, unless the total comes out without it.
    if stated != sum_of(drafts):
        for draft in drafts:
            if moved := [line for line in draft.priced_options if line.overruled]:
                draft.add_costs(moved)
    doubtful = [d for d in drafts if d.extras and not d.closed and d.line.style != Style.BUILDER]
    base, extras = sum_of(drafts), sum(draft.extras for draft in doubtful)
    for draft in doubtful:
        added = draft.extras > draft.cost or all(x.bullet == "+" for x in draft.priced_options)
        if stated is not None and min(abs(stated - base), abs(stated - base - extras)) <= 10:
            added = abs(stated - base - extras) < abs(stated - base)
        if stated not in (base, base + extras):
            how = "added to its cost" if added else "taken as part of its cost"
            listing.notes.append(
                f"The {figure(draft.extras)} points under “{draft.line.words[:60]}” were {how}."
            )
        if added:
            draft.add_costs(draft.priced_options)


def _add_units(reader: Reader, draft: Draft) -> None:
    listing, first = reader.listing, reader.source[draft.line]
    entries = (warband_models if listing.system == WARBAND else army_units)(draft)
    if draft.line.overruled:
        entries = [replace(e, name=e.name or draft.line.raw, models=e.models or 1) for e in entries]
    elif any("pile of stuff" in entry.name.lower() for entry in entries):
        listing.notes.append(f"{entries[0].name} is the stash, and was left out.")
        for line in [draft.line, *draft.details]:
            reader.source[line].take_as(Mark.UNUSED, "Left out with the stash")
        return
    elif not all(entry.name and entry.models for entry in entries):
        return
    for entry in entries:
        listing.add(entry, first)
    first.flags += draft.guesses
    if draft.price is None:
        first.flags.append("It has no cost. Enter one below.")
    elif 0 < draft.cost < _CHEAPEST_UNIT and not draft.exported:
        first.flags.append("Taken for a unit, though it costs very little.")
    elif draft.price.summed and listing.stated is None:
        first.flags.append("The figures on this line were added up.")
    for line in draft.details:
        reader.source[line].take_as(Mark.PART)


def _flag_priced_headings(reader: Reader) -> None:
    """“## Baron - 120” names no kind of unit, so it may be a unit itself."""
    for line, source in reader.source.items():
        typed = line.cost and line.style is not Style.BUILDER
        is_heading = source.mark is Mark.HEADING and not vocabulary.kind_named(line.label)
        if typed and is_heading and not source.flags:
            source.flag_uncounted([line.cost])


def _flag_uncounted(reader: Reader, draft: Draft) -> None:
    """Point out figures that could be costs, where no builder has done the sums."""
    top = draft.line
    if top.style is Style.BUILDER or reader.source[top].mark is not Mark.UNIT:
        return
    for line in draft.details:
        if line not in draft.counted and line.label != "size":
            reader.source[line].flag_uncounted(possible_costs(line.text))
    if top.price and not draft.closed and not top.price.summed:
        # Figures before a final cost are its workings, unless they are more than it.
        before = [cost for cost in possible_costs(top.price.before) if cost > top.cost]
        reader.source[top].flag_uncounted([*before, *possible_costs(top.price.after)])
