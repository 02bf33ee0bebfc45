"""The top of a text list: its name, its faction and the total that it claims."""

import re

from rosters.importers import kinds
from rosters.importers.descriptions import Draft
from rosters.importers.lines import Kind, Line
from rosters.importers.listing import WARBAND, Listing
from rosters.importers.prices import Style
from rosters.importers.values import bare_words, tidy

# Old World Builder's second line: the game, the faction, then the rules of composition.
GAME = re.compile(
    r"(?:warhammer(?::| (?:the|fantasy|armies))|the old world|战锤)[^,]{0,40}, ?(?P<faction>[^,]+)",
    re.I,
)
_TITLE_WORDS = re.compile(r"\b(?:army|list|roster|warband|tournament|gt)\b(?! (?:standard|gen))")


def read_title(listing: Listing, line: Line) -> bool:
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


def title_index(lines: list[Line], drafts: list[Draft], system: str) -> int | None:
    """Where a title was mistaken for the first unit."""
    if not drafts:
        return None
    first, others = drafts[0], drafts[1:]
    line = first.line
    index = lines.index(line)
    named = bool(_TITLE_WORDS.search(bare_words(line.text)))
    like_the_rest = line.style is Style.FIRST and any(d.line.style is Style.FIRST for d in others)
    if first.section or line.opens or (like_the_rest and not named):
        return None
    following = lines[index + 1 : index + 2]
    rest = sum((draft.cost for draft in others), first.extras)
    units = len(others) + sum(detail.price is not None for detail in first.details)
    headed = bool(following) and following[0].kind is Kind.HEADING
    bare = "," not in line.words and not re.match(r"\d{1,2} ", line.text)
    # Nothing in its words says that it is a unit.
    vague = bare and not kinds.is_character(line.words) and not kinds.single_by_name(line.words)
    filed = sum(draft.cost for draft in others if draft.section)
    is_title = (
        bool(following and GAME.match(following[0].text))
        or bool(line.price and line.style is Style.BUILDER and line.price.before.endswith(" - "))
        or (named and line.price is None and bool(first.details))
        or (units > 0 and first.cost >= rest * 3 / 4 and (named or (headed and bare)))
        or (units > 1 and vague and filed > 0 and first.cost >= 250 and first.cost * 4 >= filed * 3)
        or (units > 1 and system == WARBAND and first.cost >= 500 and first.cost >= rest)
        or (units > 1 and bare and first.cost == rest and first.cost >= 250)
        or (units > 2 and bare and not first.cost % 250 and abs(first.cost - rest) <= rest / 20)
        or (units > 2 and bare and first.cost >= 1000 and first.cost >= rest * 9 / 10)
    )
    return index if is_title else None
