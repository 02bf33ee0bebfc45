"""Walk down a text list, and gather its lines into units, headings and totals."""

import re
from dataclasses import dataclass, field
from decimal import Decimal

from rosters.importers import vocabulary
from rosters.importers.listing import WARBAND, Listing, check_count
from rosters.importers.source import Mark, SourceLine
from rosters.importers.text import export_rules, typed_rules
from rosters.importers.text.drafts import REACH, Draft, Place, Verdict, cost_follows, sum_of
from rosters.importers.text.lines import SKIPPED, Shape, TextLine
from rosters.importers.text.prices import Price, Style
from rosters.importers.text.titles import GAME, read_title

RULES = [*export_rules.RULES, *typed_rules.RULES]
_REMARKS = re.compile(r"(?:notes?|tactics|comments?) ?:", re.IGNORECASE)
_REMARK_SECTIONS = ("notes", "tactics")


@dataclass
class Reader:
    lines: list[TextLine]
    listing: Listing
    drafts: list[Draft] = field(default_factory=list)
    # The account of each line. A unit's own lines are marked later, once it is complete.
    source: dict[TextLine, SourceLine] = field(default_factory=dict)
    # The unit that later lines may belong to.
    current: Draft | None = None
    # The kind of unit that the last heading names.
    section: str = ""
    # The heading of a section that holds no units, while we are in it.
    skipping: str = ""
    past_title: bool = False
    # The index of the first draft since the last heading or subtotal.
    section_start: int = 0
    # A typed heading with a cost may be a unit, like “Heavy Cavalry - 200”.
    priced_heading: TextLine | None = None

    def run(self) -> "Reader":
        totals = [line for line in self.lines if line.shape is Shape.TOTAL]
        for index, line in enumerate(self.lines):
            self.source[line] = SourceLine(line.number, line.raw, line.piece, flags=[*line.guesses])
            if line.overruled:
                self._obey(line, index)
            elif line.shape is Shape.HEADING:
                self._heading(line, index)
            elif self.skipping:
                self._skip(line)
            elif line.shape is Shape.TOTAL:
                self._total(line, is_last=line is totals[-1])
            elif line.shape is Shape.SUBTOTAL:
                self._subtotal(line)
            elif line.shape is Shape.FACT:
                self._fact(line)
            elif line.shape is Shape.TEXT:
                self._text(line, index)
            else:
                self._pass_over(line)
            check_count(len(self.drafts))
        self._end_section()
        return self

    def _open(self, line: TextLine) -> None:
        self._close()
        self.current = Draft(line, self.section, line.price)
        self.drafts.append(self.current)

    def _close(self) -> None:
        """A draft that never got a cost is no unit, and its lines stay not understood."""
        draft, self.current = self.current, None
        if draft and draft.price is None and not draft.line.overruled:
            self.drafts.pop()

    def _end_section(self) -> None:
        self._close()
        line, self.priced_heading = self.priced_heading, None
        below = self.drafts[self.section_start :]
        if line and line.price and not _is_near(sum_of(below), line.cost):
            self.source[line].take_as(Mark.UNUSED)
        self.section_start = len(self.drafts)

    def _obey(self, line: TextLine, index: int) -> None:
        if line.overruled is Mark.UNIT:
            self._open(line)
        elif line.overruled is Mark.UNUSED:
            if line.shape is Shape.TEXT and self._verdict(line, index) is Verdict.APART:
                self._close()
            self.source[line] = SourceLine(line.number, line.raw, line.piece, reading="Not a unit")
        elif self.drafts:
            self.current = self.drafts[-1]
            if self.current.price is None and line.price:
                self.current.end_with(line)
            else:
                self.current.details.append(line)

    def _skip(self, line: TextLine) -> None:
        if self.skipping not in _REMARK_SECTIONS:
            self.source[line].take_as(Mark.UNUSED, f"Left out with “{self.skipping}”")
        elif line.shape is not Shape.TEXT:
            self.source[line].take_as(Mark.UNUSED, "After the list")

    def _pass_over(self, line: TextLine) -> None:
        if line.shape is Shape.SIGNATURE:
            self.source[line].take_as(Mark.UNUSED, "About the list builder")
        else:
            mark = Mark.PART if self.current and self.current.price else Mark.UNUSED
            self.source[line].take_as(mark, "Characteristics or rules")

    def _heading(self, line: TextLine, index: int) -> None:
        kind = vocabulary.kind_named(line.label)
        if self.listing.system == WARBAND and line.label.startswith("leader"):
            kind = "elite leader"
        following = self.lines[index + 1 : index + 2]
        empty = not following or following[0].shape in (Shape.HEADING, Shape.TOTAL)
        if kind and line.cost and empty and not line.mark:
            self._open(line)
            self.source[line].flags.append("Taken for a unit: as a heading it would be empty.")
            return
        self._end_section()
        self.source[line].take_as(Mark.HEADING)
        if kind and not line.mark:
            self.priced_heading = line
        if line.label in SKIPPED or line.label in _REMARK_SECTIONS:
            self.skipping = line.label
            if line.label in SKIPPED - {"configuration"}:
                self.listing.notes.append(f"The section “{line.words}” was left out.")
        elif kind or self.past_title or not self._title(line):
            self._start_section(line, kind)

    def _start_section(self, line: TextLine, kind: str) -> None:
        self.section, self.skipping, self.past_title = kind, "", True
        if line.label.startswith("reserve"):
            self.listing.notes.append("Reserves are included. Tick any that are Elite.")
        if not kind and not line.mark.startswith(("+", "##")):
            self.source[line].take_as(Mark.UNUSED)

    def _title(self, line: TextLine) -> bool:
        if is_title := read_title(self.listing, line):
            self.source[line].take_as(Mark.HEADING, "Title")
        return is_title

    def _fact(self, line: TextLine) -> None:
        if self.current and (line.bullet or line.label in ("name", "size")) and not line.after_gap:
            self.current.details.append(line)
        elif line.label == "faction":
            self.listing.faction = line.words
            self.source[line].take_as(Mark.HEADING, "Faction")
        elif line.label == "name":
            self.listing.name = line.text
            self.source[line].take_as(Mark.HEADING, "Title")
        else:
            self.source[line].take_as(Mark.UNUSED, "About the list")

    def _total(self, line: TextLine, *, is_last: bool) -> None:
        draft, price = self.current, line.price
        if price is None:
            return
        self.source[line].take_as(Mark.TOTAL)
        if not is_last and (items := self._itemised(price)):
            for each in items:
                each.add_costs(each.priced_options)
                each.closed = True
            self._close()
        elif draft and (not is_last or draft.price is None) and self._is_unit_total(draft, price):
            draft.end_with(line)
        else:
            self._close()
            if is_last or not self.drafts:
                self.listing.stated = price.cost
            if is_last and self.drafts and _is_near(sum_of(self.drafts), price.cost):
                self.skipping = "notes"

    def _itemised(self, price: Price) -> list[Draft]:
        """A regiment and its champion, if they and their options come to this total."""
        items = [draft for draft in self.drafts[self.section_start :] if not draft.closed]
        whole = sum(draft.cost + draft.extras for draft in items)
        return items if len(items) > 1 and whole == price.cost else []

    def _subtotal(self, line: TextLine) -> None:
        draft = self.current
        self.source[line].take_as(Mark.TOTAL)
        if draft and line.price and (draft.price is None or line.label.startswith("unit ")):
            draft.end_with(line)
        self._end_section()

    def _is_unit_total(self, draft: Draft, price: Price) -> bool:
        if draft.closed:
            return False
        if draft.price is None or price.cost == draft.cost + draft.extras or draft.price.each:
            return True
        section = self.drafts[self.section_start :]
        summed = len(section) > 1 and price.cost in (sum_of(section), sum_of(self.drafts))
        return draft.price.style is Style.LOOSE and not summed

    def _lone_price(self, line: TextLine, price: Price, index: int) -> None:
        """A line that is only a figure totals a unit, a section or the list."""
        if self.current and self._is_unit_total(self.current, price):
            self.current.end_with(line)
            return
        self._close()
        rest = self.lines[index + 1 : index + REACH]
        if index and self.lines[index - 1].shape is Shape.HEADING and self.past_title:
            self.source[line].take_as(Mark.TOTAL)
        elif not self.drafts or all(later.price is None for later in rest):
            self.listing.stated = price.cost
            self.source[line].take_as(Mark.TOTAL)
            if self.drafts and price.cost != sum_of(self.drafts):
                self.source[line].flags.append("Taken for the list's total, and not counted.")
        elif price.cost == sum_of(self.drafts[self.section_start :]):
            self.section_start = len(self.drafts)
            self.source[line].take_as(Mark.TOTAL)

    def _text(self, line: TextLine, index: int) -> None:
        if line.price and line.style is Style.ALONE:
            self._lone_price(line, line.price, index)
        elif not self.drafts and (game := GAME.match(line.text)):
            self.listing.faction = self.listing.faction or game["faction"]
            self.source[line].take_as(Mark.HEADING, "Faction")
        elif self.drafts and any(GAME.match(x.text) for x in self.lines[index : index + 2]):
            # The title of a second list, whose total is no unit.
            self._close()
        elif line.after_gap and self.drafts and not self.current and _REMARKS.match(line.text):
            self.skipping = "notes"
        else:
            self._place(line, index)

    def _place(self, line: TextLine, index: int) -> None:
        verdict = self._verdict(line, index)
        if self.current and verdict is Verdict.PART:
            self.current.details.append(line)
        elif self.current and verdict is Verdict.LAST_PART:
            self.current.end_with(line)
        elif verdict is Verdict.STRAY:
            return
        elif line.price or line.opens or cost_follows(self.lines, index):
            self._open(line)
        elif self.drafts or self.past_title or self.listing.name or not self._title(line):
            self._close()

    def _verdict(self, line: TextLine, index: int) -> Verdict:
        if self.current is None or line.opens:
            return Verdict.APART
        if line.opens is False:
            return Verdict.LAST_PART if line.closes else Verdict.PART
        place = Place(self.lines, index, self.current)
        rule = next((rule for rule in RULES if rule.applies(place)), None)
        if rule and rule.guess:
            self.source[line].flags.append(rule.guess)
        return rule.verdict if rule else Verdict.APART


def _is_near(found: Decimal, claimed: Decimal) -> bool:
    return abs(found - claimed) <= claimed / 20
