"""Text copied from a builder's page for printing, where a unit and its parts look alike."""

import re

from rosters.importers.listing import Unreadable

# The builder, and lines that its page always has.
_PAGES = [
    ("BattleScribe", ["(?:Selections|Categories): ", r".{1,200}\d ?(?:pts|Ducats)\]$"]),
    ("New Recruit", ["Model: ", "Unit: ", r".{0,200}\([\d,]+ pts\)"]),
    ("New Recruit", [r"UNIT: .{1,200}\sSIZE: .{0,9}\sPTS: "]),
]
# Their text exports set sections off like this.
_SECTION = re.compile(r"[\\*]{0,3}(?:\+ .{1,80} \+|## )")


def refuse_print_view(lines: list[str]) -> None:
    lines = [line.strip() for line in lines]
    if any(map(_SECTION.match, lines)):
        return
    for builder, signs in _PAGES:
        if all(any(map(re.compile(sign).match, lines)) for sign in signs):
            raise Unreadable(
                f"This was copied from {builder}'s HTML or PDF view, which does not tell units "
                "from their parts. Export the list as text or .rosz."
            )
