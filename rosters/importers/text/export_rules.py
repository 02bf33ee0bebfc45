"""Which lines belong to a unit in the builders' text exports. Their layouts leave no doubt.

The first rule that applies decides. A line that none fits, such as one that a player has added,
goes on to `typed_rules`.
"""

import re

from rosters.importers.text.drafts import Place, Rule, Verdict
from rosters.importers.text.prices import Style

_LABEL = re.compile(
    r"(?:special rules|rules|notes?|selections|categories|equipment|magic items?|options"
    r"|upgrades[\w &]*|battlekit|enhancement|(?:melee |ranged )?weapons?|armou?r|wargear"
    r"|sonderregeln|r[eè]g\w+ \w+) ?:",
    re.IGNORECASE,
)


def has_a_builders_label(place: Place) -> bool:
    """“Selections: Shield”, BattleScribe's “. Shield” and Old World Builder's “-# (Shield)”."""
    line = place.line
    return bool(_LABEL.match(line.text)) or line.bullet.startswith((".", "··", "-#"))


def breaks_an_exported_unit_down(place: Place) -> bool:
    """“• 19x Spearman [7 pts]” under “Spearmen [160 pts]”."""
    return place.top.exported and place.nested


def is_an_exported_unit(place: Place) -> bool:
    """“20 Spearmen [160 pts]”, or New Recruit's “160 - 20 Spearmen”."""
    return place.line.exported and not place.nested and not place.line.runs_on


def is_an_option_that_lost_its_bullet(place: Place) -> bool:
    """“Shields” under “20 Spearmen [160 pts]”, where copying has dropped every bullet."""
    line = place.line
    if place.top.style is not Style.BUILDER or any(x.bullet for x in place.draft.details[:1]):
        return False
    return not (line.price or line.is_remark or place.after_break or place.counts_troops)


RULES = [
    Rule(has_a_builders_label, Verdict.PART),
    Rule(breaks_an_exported_unit_down, Verdict.PART),
    Rule(is_an_exported_unit, Verdict.APART),
    Rule(is_an_option_that_lost_its_bullet, Verdict.PART),
]
