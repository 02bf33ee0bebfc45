"""Trench Companion's print view, copied as text or saved as a PDF."""

import re
from decimal import Decimal
from itertools import takewhile

from rosters.importers import unit_kinds
from rosters.importers.listing import WARBAND, ListedUnit, Listing
from rosters.importers.source import Mark, SourceLine, numbered

_FIELDED = re.compile(r"Fielded:\s*Elite:")
# Ducats and Glory. The page's icons for them do not survive copying.
_PAIR = r"(?P<ducats>\d{1,5})(?: ?Ducats)?[ |]+(?P<glory>\d{1,4})(?: ?Glory)?"
_MODEL = re.compile(rf"(?:(?P<name>.{{1,200}}?) )??{_PAIR}")
_SUMS = re.compile(rf"(?P<what>Rating|Strongbox): ?{_PAIR}")
_CHARACTERISTICS = re.compile(r"Movement (?:Melee Ranged|Ranged Melee)", re.IGNORECASE)
_FACTION = re.compile(r"☩ ?(.+?) ?☩")
# How far above its characteristics a model's cost may be.
_REACH = 3


def read(raw_lines: list[str]) -> Listing | None:
    """None unless Trench Companion printed these lines."""
    if not any(map(_FIELDED.search, raw_lines)):
        return None
    lines = numbered(raw_lines)
    if not (starts := _model_starts(lines)):
        return None
    listing = Listing("Trench Companion's print view", WARBAND, lines=lines, has_keywords=True)
    for line in lines[: starts[0]]:
        _read_summary(listing, line)
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        _read_model(listing, lines[start:end])
    return listing


def _model_starts(lines: list[SourceLine]) -> list[int]:
    starts = set()
    for index, line in enumerate(lines):
        if _CHARACTERISTICS.match(line.text):
            for at in range(index - 1, max(index - _REACH - 1, 0), -1):
                if model := _MODEL.fullmatch(lines[at].text):
                    # The cost may have a line to itself, under the name.
                    starts.add(at if model["name"] else at - 1)
                    break
    return sorted(starts)


def _read_summary(listing: Listing, line: SourceLine) -> None:
    sums = _SUMS.search(line.text)
    if sums and sums["what"] == "Rating":
        listing.stated = Decimal(sums["ducats"])
        line.take_as(Mark.TOTAL)
    elif sums:
        listing.banks = {"ducats": int(sums["ducats"]), "glory": int(sums["glory"])}
        line.take_as(Mark.HEADING, "Unspent")
    elif faction := _FACTION.fullmatch(line.text):
        listing.faction = faction[1]
        line.take_as(Mark.HEADING, "Faction")
    elif not listing.name:
        listing.name = line.text
        line.take_as(Mark.HEADING, "Title")
    else:
        line.take_as(Mark.UNUSED, "About the warband")


def _read_model(listing: Listing, lines: list[SourceLine]) -> None:
    first, *below = lines
    texts = [line.text for line in below]
    model = _MODEL.fullmatch(first.text) or _MODEL.fullmatch(texts.pop(0) if texts else "")
    if model is None:
        return
    entry = ListedUnit(model["name"] or first.text, Decimal(model["ducats"]))
    entry.glory = int(model["glory"])
    at = next((i for i, text in enumerate(texts) if _CHARACTERISTICS.match(text)), 0)
    entry.profile = texts[0] if at and texts[0] != entry.name else ""
    # Keywords may wrap on to rows of capitals. The rules further down mention keywords too.
    rows = [*texts[at + 1 : at + 2], *takewhile(str.isupper, texts[at + 2 :])]
    entry.tags = unit_kinds.keywords(re.findall(r"\b[A-Z]{4,}\b", " ".join(rows)))
    listing.add(entry, first)
    for line in below:
        # This one would be a model whose characteristics are missing.
        if not re.fullmatch(r"\D+ \d{2,4} \d{1,2}", line.text):
            line.take_as(Mark.PART)
