"""Which lines belong to a unit in a list that a player typed. These are habits, not certainties.

The first rule that applies decides. A line that none fits does not belong to the unit above.
"""

import re

from rosters.importers import unit_kinds, vocabulary
from rosters.importers.text.counts import split_count
from rosters.importers.text.drafts import Place, Rule, Verdict
from rosters.importers.text.prices import Style
from rosters.importers.values import bare_words

# Points for each model, and the models taken to be in a unit that does not say.
_DEAREST_GEAR, _USUAL_SIZE = 3, 15


def is_set_under_the_unit(place: Place) -> bool:
    """A bullet, an indent, or a first word such as “with”."""
    return place.line.runs_on or place.nested


def starts_a_paragraph(place: Place) -> bool:
    """It comes after a blank line, or after the line that gave the last unit's whole cost."""
    priced = bool(place.line.price) or place.cost_follows
    return place.after_break or (place.draft.closed and priced)


def ends_a_wrapped_line(place: Place) -> bool:
    """“light armour - 160” under “20 Spearmen with shields and”."""
    return place.above.dangles and place.line.firm and not place.top.firm


def continues_a_wrapped_line(place: Place) -> bool:
    """“light armour” under “20 Spearmen - 160, with shields and”."""
    return place.above.dangles and not place.line.firm


def counts_troops(place: Place) -> bool:
    """“20 Spearmen”. So do “20 Spears - 160” and “Spears (20) - 160”, but not “20 spears - 20”."""
    line = place.line
    bracketed = re.search(r" \((\d{1,3})\)", line.words) if line.firm else None
    count = place.count or (int(bracketed[1]) if bracketed else 0)
    return place.counts_troops or (count > 3 and line.cost > count * _DEAREST_GEAR)


def prices_options_in_brackets(place: Place) -> bool:
    """“Sword (20), net (3)” under “Baron - 120”, whose own cost has no brackets."""
    price, own = place.line.price, place.top.price
    if not (price and own and price.bracketed) or own.bracketed:
        return False
    return own.style is Style.FIRM and unit_kinds.is_option(place.line.text)


def is_too_dear_for_gear(place: Place) -> bool:
    """Under twenty Spearmen, “Crossbows - 60” may be their weapons. “Crossbows - 110” is a unit."""
    size = split_count(place.top.words)[0] or _USUAL_SIZE
    either = vocabulary.TROOPS_OR_GEAR.search(unit_kinds.subject(place.name))
    return place.line.firm and bool(either) and place.line.cost > _DEAREST_GEAR * size


def comes_before_the_units_cost(place: Place) -> bool:
    """Anything between “20 Spearmen” and “160 points”, except a character with his own cost."""
    line = place.line
    if place.top.firm or line.firm or not place.cost_follows:
        return False
    return not (line.price and unit_kinds.stands_alone(place.name))


def is_priced_gear(place: Place) -> bool:
    """“Shields - 20”."""
    champion = vocabulary.CHAMPION.search(bare_words(place.name))
    return bool(place.line.price) and unit_kinds.is_gear(place.name) and not champion


def is_a_remark(place: Place) -> bool:
    """“bring the spare dice”, or any other words in lower case that name no option."""
    line = place.line
    unknown = line.text[:1].islower() and not unit_kinds.is_option(line.text)
    return not line.price and (line.is_remark or unknown)


def names_options(place: Place) -> bool:
    """“Barded horse, lance”."""
    return not place.line.price and unit_kinds.is_option(place.line.text)


RULES = [
    Rule(is_set_under_the_unit, Verdict.PART),
    Rule(starts_a_paragraph, Verdict.APART),
    Rule(ends_a_wrapped_line, Verdict.LAST_PART, "Taken for the end of the line above."),
    Rule(continues_a_wrapped_line, Verdict.PART),
    Rule(counts_troops, Verdict.APART),
    Rule(prices_options_in_brackets, Verdict.PART),
    Rule(is_too_dear_for_gear, Verdict.APART, "Taken for a unit: it costs too much for weapons."),
    Rule(comes_before_the_units_cost, Verdict.PART),
    Rule(is_priced_gear, Verdict.PART, "Taken for equipment, by its name."),
    Rule(is_a_remark, Verdict.STRAY),
    Rule(names_options, Verdict.PART),
]
