"""The top of a text list: its name, its faction and the total that it claims."""

import re
from dataclasses import dataclass
from decimal import Decimal

from rosters.importers import unit_kinds, vocabulary
from rosters.importers.listing import WARBAND, Listing
from rosters.importers.text.drafts import Draft, sum_of
from rosters.importers.text.lines import Shape, TextLine
from rosters.importers.text.prices import Style
from rosters.importers.values import bare_words, tidy

_SMALLEST_ARMY = 250
# Old World Builder's second line: the game, the faction, then the rules of composition.
GAME = re.compile(
    r"(?:warhammer(?::| (?:the|fantasy|armies))|the old world|战锤)[^,]{0,40}, ?(?P<faction>[^,]+)",
    re.I,
)
_TITLE_WORDS = re.compile(r"\b(?:army|list|roster|warband|tournament|gt)\b(?! (?:standard|gen))")


def read_title(listing: Listing, line: TextLine) -> bool:
    """Take what a line above the units says. False if it is no title."""
    title, price = tidy(line.words), line.price
    # “Orc 2,000 Point Army” and “Cup 1999” are all name.
    if price and price.style is not Style.BUILDER and (price.after or price.style is Style.LOOSE):
        title = tidy(line.text)
    force = re.fullmatch(r"(.+?) \((.+?)(?: v?[\d.]+)?\)", title)
    if line.mark == "++" and force:
        listing.faction = listing.faction or force[2]
    elif line.mark == "+++" and force:
        listing.name = force[1]
    elif line.mark == "+":
        return False
    elif listing.name:
        # New Recruit repeats the total beside the kind of force.
        if line.mark != "#":
            return False
    elif price and price.before.endswith(" - ") and " - " in title:
        listing.faction, *_, listing.name = title.split(" - ")
    else:
        listing.name = title
    if price and listing.stated is None and price.style is not Style.LOOSE:
        listing.stated = price.cost
    return True


@dataclass
class Opening:
    """What was read as a list's first unit, and may be its title with the army's total."""

    first: Draft
    others: list[Draft]
    # The line under the first one.
    below: TextLine | None
    listing: Listing

    @property
    def rest(self) -> Decimal:
        return sum_of(self.others) + self.first.extras

    @property
    def units(self) -> int:
        """Under a title, bulleted units have been read as its options."""
        return len(self.others) + len(self.first.priced_options)

    @property
    def says_army(self) -> bool:
        return bool(_TITLE_WORDS.search(bare_words(self.first.line.text)))

    @property
    def is_only_a_name(self) -> bool:
        """It has neither options nor a number of models."""
        line = self.first.line
        return "," not in line.words and not re.match(r"\d{1,2} ", line.text)

    @property
    def names_no_unit(self) -> bool:
        words = self.first.line.words
        known = unit_kinds.is_character(words) or unit_kinds.single_by_name(words)
        return self.is_only_a_name and not known

    @property
    def could_be_the_limit(self) -> bool:
        """A round figure that the other units do not exceed."""
        cost = self.first.cost
        return self.names_no_unit and self.units > 1 and not cost % 50 and cost >= self.rest


def is_surely_a_unit(opening: Opening) -> bool:
    """It is under a heading, is in the list's own total, or has its cost first like the rest."""
    first, rest = opening.first, sum_of(opening.others)
    cost_first = [draft.line.style is Style.FIRST for draft in [first, *opening.others]]
    like_the_rest = cost_first[0] and any(cost_first[1:]) and not opening.says_army
    in_total = rest and opening.listing.stated == first.cost + rest
    return bool(first.section or first.line.opens or like_the_rest or in_total)


def is_a_builders_title(opening: Opening) -> bool:
    """Old World Builder names the game under it. New Recruit has “Faction - Name - [500 pts]”."""
    price, below = opening.first.line.price, opening.below
    dashed = price and price.style is Style.BUILDER and price.before.endswith(" - ")
    return bool(dashed or (below and GAME.match(below.text)))


def says_that_it_is_an_army(opening: Opening) -> bool:
    """“Marsh army - 500 pts”, or “Marsh army” with its cost on a later line."""
    first = opening.first
    cost_is_later = first.line.price is None and bool(first.details)
    covers_the_rest = opening.units > 0 and first.cost >= opening.rest * 3 / 4
    return opening.says_army and (cost_is_later or covers_the_rest)


def stands_above_the_headings(opening: Opening) -> bool:
    """It costs about as much as the units in the sections below it, or more."""
    cost, below = opening.first.cost, opening.below
    headed = below and below.shape is Shape.HEADING and opening.is_only_a_name
    if headed and opening.units and cost >= opening.rest * 3 / 4:
        return not vocabulary.GENERAL.fullmatch(bare_words(opening.first.line.words))
    filed = sum_of([draft for draft in opening.others if draft.section])
    large = cost >= _SMALLEST_ARMY and cost >= filed * 3 / 4 > 0
    return opening.units > 1 and opening.names_no_unit and large


def costs_as_much_as_the_rest(opening: Opening) -> bool:
    """“Marsh Lords - 500” above units that come to 500, or nearly."""
    cost, rest = opening.first.cost, opening.rest
    near = opening.units > 2 and not cost % _SMALLEST_ARMY and abs(cost - rest) <= rest / 20
    large = opening.units > 1 and cost >= _SMALLEST_ARMY
    return opening.names_no_unit and large and (cost == rest or near)


def costs_more_than_any_unit(opening: Opening) -> bool:
    """500 ducats or 1,000 points, and about as much as the rest or more."""
    cost, rest = opening.first.cost, opening.rest
    if opening.listing.system == WARBAND and opening.units > 1 and cost >= 500 and cost >= rest:
        return True
    return opening.units > 2 and opening.is_only_a_name and cost >= 1000 and cost >= rest * 9 / 10


def is_a_limit_set_apart(opening: Opening) -> bool:
    """“Gutter Saints - 500” over a cheaper list: in bold, above a blank line or in the plural."""
    line, below = opening.first.line, opening.below
    if not opening.could_be_the_limit or opening.first.cost < _SMALLEST_ARMY:
        return False
    later = [draft.line for draft in opening.others]
    spaced = bool(below and below.after_gap) and not all(x.after_gap for x in later)
    bold = line.bold and not any(x.bold for x in later)
    plural = bool(vocabulary.PLURAL.search(unit_kinds.subject(line.words)))
    return spaced or bold or (plural and not opening.first.cost % _SMALLEST_ARMY)


# Any one of these takes a typed list's first line for its title.
GUESSES = [
    says_that_it_is_an_army,
    stands_above_the_headings,
    costs_as_much_as_the_rest,
    costs_more_than_any_unit,
    is_a_limit_set_apart,
]
