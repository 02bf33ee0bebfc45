"""Each rule of the text reader, alone: a line that it fits, and a near one that it does not."""

import pytest

from rosters.importers.listing import Listing
from rosters.importers.text import titles
from rosters.importers.text.drafts import Draft, Place
from rosters.importers.text.lines import scan
from rosters.importers.text.reader import RULES, Reader

EXPORTED, TYPED, WRAPPED = "20 Eels [160 pts]", "20 Eels - 160", "20 Eels with nets and"
# The unit's first line, what the rule fits under it, and what it does not.
LINES = {
    "has_a_builders_label": (EXPORTED, "Selections: Nets", "Nets"),
    "breaks_an_exported_unit_down": (EXPORTED, "• 19x Eel [7 pts]", "19x Eel [7 pts]"),
    "is_an_exported_unit": (EXPORTED, "5 Newts [40 pts]", "5 Newts - 40"),
    "is_an_option_that_lost_its_bullet": (EXPORTED, "Frenzy", "5 Newts"),
    "is_set_under_the_unit": (TYPED, "    frenzy", "frenzy"),
    "starts_a_paragraph": (TYPED, "\nShields - 20\nx", "Shields - 20"),
    "ends_a_wrapped_line": (WRAPPED, "hats - 160", "hats"),
    "continues_a_wrapped_line": (WRAPPED, "hats", "hats - 160"),
    "counts_troops": (TYPED, "20 Spears - 160", "20 spears - 20"),
    "prices_options_in_brackets": (TYPED, "Sword (20), net (3)", "Newts (20)"),
    "is_too_dear_for_gear": (TYPED, "Crossbows - 110", "Crossbows - 60"),
    "comes_before_the_units_cost": ("20 Eels", "Frenzy\n160 points", "Frenzy"),
    "is_priced_gear": (TYPED, "Shields - 20", "Newts - 20"),
    "is_a_remark": (TYPED, "Please paint the shields", "shields"),
    "names_options": (TYPED, "Barded horse, lance", "Shaman with staff"),
}
REST = "\n20 Eels - 200\n10 Newts - 150\n10 Toads - 150"
TITLES = {
    "says_that_it_is_an_army": (f"Fen army - 480{REST}", f"Fen Folk - 480{REST}"),
    "stands_above_the_headings": (f"Fen - 480\nCore{REST}", f"Fen - 90\nCore{REST}"),
    "costs_as_much_as_the_rest": (f"Fen - 500{REST}", f"General - 500{REST}"),
    "costs_more_than_any_unit": (f"Fen - 1200{REST}", f"Fen - 900{REST}"),
    "is_a_limit_set_apart": (f"**Fen - 600**{REST}", f"Fen - 600{REST}"),
}


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.applies.__name__)
def test_a_rule_about_the_unit_above(rule):
    top, fits, misses = LINES[rule.applies.__name__]

    def applies(below):
        lines = scan(f"{top}\n{below}".splitlines())
        return rule.applies(Place(lines, 1, Draft(lines[0], "", lines[0].price)))

    assert applies(fits)
    assert not applies(misses)


@pytest.mark.parametrize("guess", titles.GUESSES, ids=lambda guess: guess.__name__)
def test_a_rule_about_the_title(guess):
    def applies(text):
        reader = Reader(scan(text.splitlines()), Listing("text")).run()
        first, *others = reader.drafts
        return guess(titles.Opening(first, others, reader.lines[1], reader.listing))

    assert [applies(text) for text in TITLES[guess.__name__]] == [True, False]
