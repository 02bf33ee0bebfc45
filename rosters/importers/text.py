"""One reader for every text layout: the builders' exports, and lists that players type."""

import re
from dataclasses import dataclass, field, replace
from decimal import Decimal
from itertools import pairwise

from rosters.importers import kinds, words
from rosters.importers.descriptions import (
    DEAREST_GEAR,
    Draft,
    army_units,
    has_section,
    is_option,
    split_count,
    stands_alone,
    too_dear_for_gear,
    warband_models,
)
from rosters.importers.heads import GAME, read_title, title_index
from rosters.importers.layout import settle_extras, settle_layout, squared
from rosters.importers.lines import SKIPPED, Kind, Line, scan
from rosters.importers.listing import WARBAND, Listing, check_count
from rosters.importers.prices import Price, Style
from rosters.importers.values import bare_words

_FIRM = (Style.BUILDER, Style.FIRST, Style.FIRM)
_DANGLES = re.compile(r"(?:[,&+/]|\b(?:and|with|of|the|a|on))$|\([^)]{0,200}$", re.IGNORECASE)
_OPTION_LABEL = re.compile(
    r"(?:special rules|rules|notes?|selections|categories|equipment|magic items?|options"
    r"|upgrades[\w &]*|battlekit|enhancement|(?:melee |ranged )?weapons?|armou?r|wargear"
    r"|sonderregeln|r[eè]g\w+ \w+) ?:"
    r"|(?:led by|with|incl\w*|(?:equipped|armed) with|mounted on|rides|riding|carries|wears)\b",
    re.IGNORECASE,
)
_REMARKS = re.compile(r"(?:notes?|tactics|comments?) ?:", re.IGNORECASE)
# How many lines a unit may take before the line that gives its cost.
_REACH = 12
_MOST_TITLES = 3


def read(raw_lines: list[str], system: str) -> Listing:
    lines = scan(squared(raw_lines))
    if any(re.search(r"\d ?(?:ducats|glory)\b|^trench crusade", x.text, re.I) for x in lines):
        system = WARBAND
    settle_layout(lines)
    reader = _Reader(lines, Listing("text", system)).run()
    # A title with the army's total looks like a unit, until the units have been added up.
    for found in range(_MOST_TITLES):
        index = title_index(lines, reader.drafts, system)
        if index is None or (found and not any(draft.section for draft in reader.drafts)):
            break
        lines[index].kind, lines[index].mark = Kind.HEADING, "title"
        reader = _Reader(lines, Listing("text", system)).run()
    listing, drafts = reader.listing, reader.drafts
    by_builder = any(
        x.kind is Kind.SIGNATURE or GAME.match(x.text) or x.mark == "++" for x in lines
    )
    listing.lines = [] if by_builder else raw_lines
    settle_extras(listing, drafts)
    for draft in drafts:
        draft.exported = by_builder
        for entry in (warband_models if system == WARBAND else army_units)(draft):
            if "pile of stuff" in entry.name.lower():
                listing.notes.append(f"{entry.name} is the stash, and was left out.")
            elif entry.name and entry.models:
                listing.add(entry)
            else:
                listing.unread.append(draft.line.raw)
    if not by_builder:
        kinds.read_titles(listing.entries)
    return listing


@dataclass
class _Reader:
    lines: list[Line]
    listing: Listing
    drafts: list[Draft] = field(default_factory=list)
    current: Draft | None = None
    section: str = ""
    skipping: str = ""
    in_body: bool = False
    # What the units since the last heading or subtotal cost.
    section_start: int = 0
    # A typed heading with a cost may be a unit, like “Heavy Cavalry - 200”.
    priced_heading: Line | None = None

    def run(self) -> "_Reader":
        totals = [line for line in self.lines if line.kind is Kind.TOTAL]
        for index, line in enumerate(self.lines):
            if line.kind is Kind.HEADING:
                self._heading(line, index)
            elif line.kind is Kind.TOTAL and not self.skipping:
                self._total(line, is_last=line is totals[-1])
            elif self.skipping:
                if self.skipping in ("notes", "tactics") and line.kind is Kind.TEXT:
                    self.listing.unread.append(line.raw)
            elif line.kind is Kind.FACT:
                self._fact(line)
            elif line.kind is Kind.SUBTOTAL:
                self._subtotal(line)
            elif line.kind is Kind.TEXT:
                self._text(line, index)
            check_count(len(self.drafts))
        self._end_section()
        return self

    def _close(self) -> None:
        draft, self.current = self.current, None
        if draft is None:
            return
        if draft.price is None:
            self.drafts.pop()
            self.listing.unread += [line.raw for line in [draft.line, *draft.details]]

    def _end_section(self) -> None:
        self._close()
        line, self.priced_heading = self.priced_heading, None
        if line and line.price:
            below = self.drafts[self.section_start :]
            if below and not _is_near(_sum(below), line.price.cost):
                self.listing.unread.append(line.raw)
        self.section_start = len(self.drafts)

    def _heading(self, line: Line, index: int) -> None:
        kind = words.kind_named(line.label)
        if self.listing.system == WARBAND and line.label.startswith("leader"):
            kind = "elite leader"
        following = self.lines[index + 1 : index + 2]
        empty = not following or following[0].kind in (Kind.HEADING, Kind.TOTAL)
        if kind and line.price and line.price.cost and empty and not line.mark:
            self._open(line)
            return
        self._end_section()
        if kind and not line.mark:
            self.priced_heading = line
        if line.label in SKIPPED or line.label in ("notes", "tactics"):
            self.skipping = line.label
            if line.label in SKIPPED - {"configuration"}:
                self.listing.notes.append(f"The section “{line.words}” was left out.")
        elif kind or self.in_body or not read_title(self.listing, line):
            self.section, self.skipping, self.in_body = kind, "", True
            if line.label.startswith("reserve"):
                self.listing.notes.append("Reserves are included. Tick any that are Elite.")
            if not kind and not line.mark.startswith(("+", "##")):
                self.listing.unread.append(line.raw)

    def _fact(self, line: Line) -> None:
        if self.current and (line.bullet or line.label in ("name", "size")) and not line.after_gap:
            self.current.details.append(line)
        elif line.label == "faction":
            self.listing.faction = line.words
        elif line.label == "name":
            self.listing.name = line.text

    def _total(self, line: Line, *, is_last: bool) -> None:
        draft, price = self.current, line.price
        if price is None:
            self.listing.unread.append(line.raw)
        elif not is_last and (items := self._itemised(price)):
            for each in items:
                each.cost_with_extras()
            self._close()
        elif draft and (not is_last or draft.price is None) and self._is_unit_total(draft, price):
            draft.price, draft.closed = price, True
        else:
            self._close()
            if is_last or not self.drafts:
                self.listing.stated = price.cost
            if is_last and self.drafts and _is_near(_sum(self.drafts), price.cost):
                self.skipping = "notes"

    def _itemised(self, price: Price) -> list[Draft]:
        """A regiment and its champion, if they and their options come to this total."""
        items = [draft for draft in self.drafts[self.section_start :] if not draft.closed]
        whole = sum(draft.cost + draft.extras for draft in items)
        return items if len(items) > 1 and whole == price.cost else []

    def _subtotal(self, line: Line) -> None:
        draft = self.current
        if draft and line.price and (draft.price is None or line.label.startswith("unit ")):
            draft.price, draft.closed = line.price, True
        self._end_section()

    def _is_unit_total(self, draft: Draft, price: Price) -> bool:
        if draft.closed:
            return False
        if draft.price is None or price.cost == draft.cost + draft.extras or draft.price.each:
            return True
        section = self.drafts[self.section_start :]
        summed = len(section) > 1 and price.cost in (_sum(section), _sum(self.drafts))
        return draft.price.style is Style.LOOSE and not summed

    def _lone_price(self, line: Line, price: Price, index: int) -> None:
        draft = self.current
        if draft and self._is_unit_total(draft, price):
            draft.price, draft.closed = price, True
            draft.details.append(replace(line, price=None))
            return
        self._close()
        after_heading = index and self.lines[index - 1].kind is Kind.HEADING and self.in_body
        rest = self.lines[index + 1 : index + _REACH]
        if after_heading:
            return
        if not self.drafts or all(later.price is None for later in rest):
            self.listing.stated = price.cost
        elif price.cost == _sum(self.drafts[self.section_start :]):
            self.section_start = len(self.drafts)
        else:
            self.listing.unread.append(line.raw)

    def _text(self, line: Line, index: int) -> None:
        listing = self.listing
        if line.price and line.style is Style.ALONE:
            self._lone_price(line, line.price, index)
        elif not self.drafts and (game := GAME.match(line.text)):
            listing.faction = listing.faction or game["faction"]
        elif self.drafts and any(GAME.match(x.text) for x in self.lines[index : index + 2]):
            # The head of a second list, whose total is no unit.
            self._close()
            listing.unread.append(line.raw)
        elif line.after_gap and self.drafts and not self.current and _REMARKS.match(line.text):
            self.skipping = "notes"
            listing.unread.append(line.raw)
        elif self.current and self._continues(self.current, line, index):
            self.current.details.append(line)
        elif line.price or line.opens or self._price_follows(index):
            self._open(line)
        elif self.drafts or self.in_body or listing.name or not read_title(listing, line):
            self._close()
            listing.unread.append(line.raw)

    def _open(self, line: Line) -> None:
        self._close()
        self.current = Draft(line, self.section, line.price)
        self.drafts.append(self.current)

    def _price_follows(self, index: int) -> bool:
        """Whether a line that holds only a cost ends the paragraph that starts here."""
        for above, line in pairwise(self.lines[index : index + _REACH]):
            if line.style in _FIRM and not line.after_gap and _DANGLES.search(above.text):
                return True
            if line.kind is Kind.TOTAL:
                return sum(each.kind is Kind.TOTAL for each in self.lines[index : index + 99]) > 1
            if line.style is Style.ALONE or line.label.startswith("unit "):
                return True
            if (line.kind is not Kind.TEXT and line.label != "size") or line.after_gap:
                return False
            if line.style in _FIRM and not (line.bullet or kinds.is_gear(line.words)):
                return False
            if not line.bullet and re.match(r"\d+ ", line.text):
                return False
        return False

    def _continues(self, draft: Draft, line: Line, index: int) -> bool:
        """Whether this line belongs to the unit above."""
        top, above = draft.line, self.lines[index - 1]
        firm = line.style in _FIRM
        count, name = split_count(line.words)
        if line.opens is not None:
            return not line.opens
        if _OPTION_LABEL.match(line.text) or line.bullet.startswith((".", "··", "-#")):
            return True
        if line.after_gap and (line.price or not line.bullet):
            return False
        if line.bullet and line.bullet != top.bullet:
            return True
        # A stray space, or right-aligned numbers, indent a unit without making it an option.
        could_be_unit = firm and not line.bullet
        aligned = line.text[0].isdigit() and not re.match(r"\d+x ", line.text)
        lined_up = aligned or (
            line.style is Style.FIRM and (has_section(top) or stands_alone(name))
        )
        if line.indent > top.indent + could_be_unit and not (could_be_unit and lined_up):
            return True
        if line.style in (Style.BUILDER, Style.FIRST):
            return False
        if draft.closed and (line.price or self._price_follows(index)):
            return False
        if _DANGLES.search(above.text) and not (firm and draft.price and top.style in _FIRM):
            if firm and line.price:
                # The cost comes at the end of a wrapped line.
                draft.price, draft.closed = line.price, True
            return True
        if count and not re.match(r"\d+x", line.text) and not kinds.is_gear(name):
            return False
        # “20 Spears - 160” and “Spears (20) - 160” are troops, and “20 shields - 20” are not.
        if firm and (size := re.search(r" \((\d{1,3})\)", line.words)):
            count = count or int(size[1])
        if line.price and count and count > 3 and line.price.cost > count * DEAREST_GEAR:
            return False
        # Where a unit's own cost has no brackets, those in brackets are its options'.
        itemises = line.price and line.price.bracketed and top.price and not top.price.bracketed
        if itemises and top.style is Style.FIRM and is_option(line.text):
            return True
        if line.price:
            if firm and too_dear_for_gear(name, line.price.cost, draft):
                return False
            waiting = top.style not in _FIRM and not firm and self._price_follows(index)
            waiting = waiting and not stands_alone(name)
            return waiting or (kinds.is_gear(name) and not words.CHAMPION.search(bare_words(name)))
        if top.style is Style.BUILDER or (top.style not in _FIRM and self._price_follows(index)):
            return True
        return is_option(line.text)


def _is_near(found: Decimal, claimed: Decimal) -> bool:
    return abs(found - claimed) <= claimed / 20


def _sum(drafts: list[Draft]) -> Decimal:
    return sum((draft.cost for draft in drafts), Decimal(0))
