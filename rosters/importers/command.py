"""What `tablemarshal roster FILE` prints."""

import json
from decimal import Decimal
from pathlib import Path

from rosters.importers.code_pages import CODE_PAGES, samples
from rosters.importers.formats import read
from rosters.importers.listing import MAX_BYTES, WARBAND, ListedUnit, Listing, Unreadable
from scoring.engine.forces import TAGS
from scoring.engine.words import figure


def show(path: Path, as_json: bool, code_page: str = "") -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise Unreadable(f"Cannot open {path}: {error.strerror}.") from error
    if code_page and code_page not in CODE_PAGES:
        raise Unreadable(f"The code page must be one of {', '.join(CODE_PAGES)}.")
    listing = read(data, code_page=code_page)
    return _as_json(listing) if as_json else _as_text(listing)


def _tags(entry: ListedUnit) -> list[str]:
    return [tag for tag in TAGS if tag in entry.tags]


def _number(value: Decimal) -> int | float:
    return int(value) if value == int(value) else float(value)


def _notes(listing: Listing) -> list[str]:
    taken = [f"The text was taken from {listing.taken_from}."] if listing.taken_from else []
    return [*taken, *listing.notes]


def _code_pages(listing: Listing) -> list[str]:
    shown = samples(listing.encoded)
    return [
        f"The file was read as {CODE_PAGES[listing.code_page]}. For another, add --code-page:",
        *(f"  {name:<10} {title}: {shown[name]}" for name, title in CODE_PAGES.items()),
    ]


def _account(listing: Listing) -> list[str]:
    rows = []
    for line in listing.lines:
        reading = f"  -> {line.reading}" if line.reading else ""
        rows.append(f"{line.number:>4}  {line.mark:<7}  {line.text}{reading}")
        rows += [f"{'!':>13}  {flag}" for flag in line.flags]
    return rows


def _as_json(listing: Listing) -> str:
    units = [
        {
            "name": entry.name,
            "cost": _number(entry.cost),
            "models": entry.models,
            "tags": _tags(entry),
            "glory": entry.glory,
            "type": entry.profile or entry.name,
            "champion": entry.champion or None,
            "standard": entry.standard,
            "line": int(entry.line.partition(".")[0]) if entry.line else None,
        }
        for entry in listing.entries
    ]
    document = {
        "name": listing.name or None,
        "faction": listing.faction or None,
        "system": listing.system,
        "total": _number(listing.total),
        "stated_total": None if listing.stated is None else _number(listing.stated),
        "unread": listing.unread,
        "notes": _notes(listing),
        "units": units,
        "lines": [
            {
                "line": x.number,
                "text": x.text,
                "mark": x.mark,
                "reading": x.reading,
                "flags": x.flags,
            }
            for x in listing.lines
            if listing.text
        ],
        "code_page": listing.code_page or None,
    }
    return json.dumps(document, indent=2)


def _as_text(listing: Listing) -> str:
    currency = "ducats" if listing.system == WARBAND else "points"
    width = max(len(entry.name) for entry in listing.entries)
    title = " · ".join(filter(None, [listing.name, listing.faction]))
    lines = [title or "(no name)", f"Read as {listing.source}.", ""]
    for entry in listing.entries:
        said = [tag.replace("_", " ") for tag in _tags(entry)]
        said += [f"{entry.glory} Glory"] * bool(entry.glory) + ["standard"] * entry.standard
        said += [f"champion: {entry.champion}"] * bool(entry.champion)
        row = f"{entry.models:>4}  {entry.name:<{width}}  {figure(entry.cost):>7}"
        lines.append(f"{row}  {', '.join(said)}".rstrip())
    lines += ["", f"Total: {figure(listing.total)} {currency}"]
    if listing.stated not in (None, listing.total):
        lines.append(f"The list itself says {figure(listing.stated or Decimal(0))}.")
    lines += _notes(listing)
    if listing.unread:
        lines += ["", "Not understood:", *(f"  {line}" for line in listing.unread)]
    if listing.code_page:
        lines += ["", *_code_pages(listing)]
    if listing.text:
        lines += ["", "Line by line:", *_account(listing)]
    return "\n".join(lines)
