"""What the preview's buttons ask for when a list is read again, and which edits outlast that."""

from collections import defaultdict
from collections.abc import Sequence

from django.http import QueryDict
from msgspec.structs import replace

from games.web.ids import whole_number
from rosters.importers import Listing
from rosters.importers.code_pages import CODE_PAGES
from rosters.importers.listing import ARMY, WARBAND
from rosters.importers.source import Mark
from rosters.readings import Reading
from rosters.rows import Row

_COLUMNS = ("name", "cost", "models", "kind")


def choices(post: QueryDict, reading: Reading, system: str) -> tuple[Reading, str]:
    """The reading with one more choice made, and the game to read the list as.

    The button's value is a game, a code page, "columns", or a mark and a line, such as "unit 12".
    """
    asked, _, key = post.get("reread", "").partition(" ")
    if asked in (ARMY, WARBAND):
        return reading, asked
    if asked in CODE_PAGES:
        return replace(reading, code_page=asked), system
    if asked == "columns":
        return replace(reading, picked_columns=_picked_columns(post, reading)), system
    overrules = {line: mark for line, mark in reading.overrules.items() if line != key}
    if asked in (Mark.UNIT, Mark.PART, Mark.UNUSED):
        overrules[key] = Mark(asked)
    return replace(reading, overrules=overrules), system


def _picked_columns(post: QueryDict, reading: Reading) -> dict[str, int]:
    picks = {name: whole_number(post.get(f"column-{name}", "")) for name in _COLUMNS}
    columns = {name: pick for name, pick in picks.items() if pick is not None}
    used = reading.column_choice.columns if reading.column_choice else {}
    if "cost" not in columns and "each" in used:
        columns["each"] = used["each"]
    return columns


def edited_rows(
    rows: Sequence[Row], before: Listing, after: Listing
) -> tuple[dict[int, Row], list[Row]]:
    """The rows whose units read as before, by their new index, and the rows that were added."""
    by_key = {row.key: row for row in rows}
    earlier = defaultdict(list)
    for index, entry in enumerate(before.entries):
        earlier[entry.line].append((entry, by_key.pop(str(index), None)))
    kept = {}
    for index, entry in enumerate(after.entries if after.system == before.system else []):
        was, row = earlier[entry.line].pop(0) if earlier[entry.line] else (None, None)
        if row and was == entry:
            kept[index] = row
    return kept, [row for row in by_key.values() if row.filled]
