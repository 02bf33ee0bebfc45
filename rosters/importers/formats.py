"""Tell formats apart by their content, and hand each to its reader."""

import codecs
import io
import json
import re
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal

from rosters.importers import accounting
from rosters.importers.builders import (
    army_builder,
    battlescribe,
    companion_print,
    old_world_builder,
    trench_companion,
)
from rosters.importers.builders.print_views import refuse_print_view
from rosters.importers.builders.tree import child, children
from rosters.importers.code_pages import CODE_PAGES, guess_encoding
from rosters.importers.listing import (
    ARMY,
    MAX_DEPTH,
    MAX_NAME,
    Listing,
    Unreadable,
    check_brackets,
    check_characters,
    check_depth,
    check_lines,
    check_size,
)
from rosters.importers.pdf import pdf_text
from rosters.importers.source import Overrules
from rosters.importers.spreadsheets import rows
from rosters.importers.spreadsheets.workbook import sheet_texts
from rosters.importers.text import steps

_INSTEAD = "Paste the list as text, or export it from the list builder as text, JSON or .rosz."
# Chat programs put a fence around a pasted export.
_FENCE = re.compile(r"(?m)^\ufeff?```\w*\r?$")
_YAML_PAIR = re.compile(r"(?P<indent> *(?:- +)?)(?P<key>[a-z][\w-]*):(?: +(?P<value>\S.*)?)?")
_OTHER_FILES = [
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|\0...ftyp|BM....\0", "an image"),
    (rb"\{\\rtf", "a word processor's document"),
    (rb"\xd0\xcf\x11\xe0", "an old or password-protected Office file (save it as .xlsx or CSV)"),
    (rb"\x1f\x8b|Rar!|7z\xbc\xaf|BZh\d1AY|\xfd7zXZ", "a packed archive (unpack it first)"),
]


@dataclass(frozen=True)
class _Choices:
    system: str
    columns: Mapping[str, int] | None
    overrules: Overrules
    code_page: str


def read(
    data: bytes | str,
    *,
    system: str = ARMY,
    columns: Mapping[str, int] | None = None,
    overrules: Overrules | None = None,
    code_page: str = "",
) -> Listing:
    """Read a file or a paste, or raise Unreadable.

    `system` is assumed where the list does not say. The other options are a person's word on a
    spreadsheet's columns, on single lines, and on which of `CODE_PAGES` a file is in.
    """
    check_size(len(data))
    choices = _Choices(system, columns, overrules or {}, code_page)
    if isinstance(data, str):
        listing = _read_text(data, choices)
    elif data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        listing = _read_zip(data, choices)
    elif data.startswith(b"%PDF"):
        listing = _read_text(pdf_text(data), choices)
        listing.taken_from = "a PDF"
    else:
        listing = _read_bytes(data, choices)
    if not listing.entries:
        raise Unreadable(
            "No unit with a name and a cost was found. Export the list with its points showing, "
            "or type one unit a line, like “20 Spearmen - 160”."
        )
    _settle(listing)
    accounting.describe_lines(listing)
    return listing


def _read_bytes(data: bytes, choices: _Choices) -> Listing:
    for signature, what in _OTHER_FILES:
        if re.match(signature, data, re.DOTALL):
            raise Unreadable(f"This is {what}, which cannot be read. {_INSTEAD}")
    encoding = choices.code_page or guess_encoding(data)
    if encoding is None:
        raise Unreadable(f"This is not text: it holds binary data. {_INSTEAD}")
    listing = _read_text(data.decode(encoding, "replace"), choices)
    codec = codecs.lookup(encoding).name
    if codec in CODE_PAGES and not data.isascii():
        listing.code_page, listing.encoded = codec, data
    return listing


def _read_zip(data: bytes, choices: _Choices) -> Listing:
    try:
        archive = zipfile.ZipFile(io.BytesIO(data))
        files = [f for f in archive.infolist() if not f.is_dir() and "__MACOSX" not in f.filename]
        check_size(sum(file.file_size for file in archive.infolist()))
        names = {file.filename for file in files}
        packed = archive.open(files[0]).read(files[0].file_size) if len(files) == 1 else None
    except Unreadable:
        raise
    # Each compression method fails with errors of its own.
    except Exception as error:
        raise Unreadable(
            "This packed file is cut off, damaged or locked. Export the list again."
        ) from error
    if "xl/workbook.xml" in names:
        return _read_workbook(data, choices)
    if "word/document.xml" in names:
        raise Unreadable("This is a Word document. Copy the list out of it and paste it here.")
    if "content.xml" in names:
        raise Unreadable("This is an OpenDocument file. Save it as .xlsx or CSV, or paste it.")
    if packed is None or packed.startswith(b"PK\x03\x04"):
        raise Unreadable("This archive does not hold exactly one list. Unpack it and send one.")
    return _read_bytes(packed, choices)


def _read_workbook(data: bytes, choices: _Choices) -> Listing:
    """The first sheet with headings that we know, else the first that lists anything."""
    sheets = {title: _read_lines(text, choices) for title, text in sheet_texts(data).items()}
    found = {title: listing for title, listing in sheets.items() if listing.entries}
    if not found:
        raise Unreadable(
            "No sheet of this workbook has units with costs. Give it the headings Name and Cost."
        )
    headed = (t for t, each in found.items() if each.column_choice and each.column_choice.settled)
    title = next(headed, next(iter(found)))
    if len(sheets) > 1:
        found[title].taken_from = f"only the sheet “{title}”, of {len(sheets)} in the workbook"
    return found[title]


def _read_text(content: str, choices: _Choices) -> Listing:
    body = _FENCE.sub("", content).strip("\ufeff\x00\x1a \xa0\t\r\n")
    if not body.strip():
        raise Unreadable("There is nothing here to read. Paste a list or choose a file.")
    if re.search(r"[\x00-\x06]", body):
        raise Unreadable(f"This is not text: it holds binary data. {_INSTEAD}")
    if re.match(r"<(?:[?!]|[\w:]+[\s>])", body):
        check_brackets(body.count("<"))
        return battlescribe.read_xml(body)
    if re.match(r'\{\s*(?:["}]|$)|\[\s*(?:[\[{"\]]|$)', body):
        check_brackets(body.count("{") + body.count("["))
        return _read_json(body)
    if re.fullmatch(r"https?://\S+", body):
        raise Unreadable(f"This is a link, and the app does not go online. {_INSTEAD}")
    if len(re.findall(r'"[\w-]{1,40}" ?: ?["\d\[{]', body[:5000])) > 5:
        raise Unreadable(
            "This JSON export has lost its start, or has other text before it. "
            "Send the file just as it was exported."
        )
    check_characters(len(body))
    return _read_lines(content, choices)


def _read_lines(content: str, choices: _Choices) -> Listing:
    raw_lines = content.lstrip("\ufeff").splitlines()
    check_lines(len(raw_lines))
    lines = [_FENCE.sub("", line) for line in raw_lines]
    refuse_print_view(lines)
    _refuse_yaml(lines)
    listing = army_builder.read(lines) or companion_print.read(lines) or _as_rows(lines, choices)
    if listing:
        accounting.add_missing_lines(listing, raw_lines)
        accounting.overrule_rows(listing, choices.overrules)
    else:
        listing = steps.read(lines, choices.system, choices.overrules)
        accounting.add_missing_lines(listing, raw_lines)
    listing.text = content
    return listing


def _as_rows(lines: list[str], choices: _Choices) -> Listing | None:
    listing = rows.read(lines, choices.system, choices.columns)
    listing = listing or rows.read_aligned(lines, choices.system, choices.columns)
    if listing is None or listing.column_choice is None:
        return None
    if listing.column_choice.settled or (listing.entries and not listing.unread):
        return listing
    # Without headings, ragged rows may be a typed list that happens to use commas.
    typed = steps.read(lines, choices.system, {})
    return listing if len(listing.entries) >= len(typed.entries) else None


def _refuse_yaml(lines: list[str]) -> None:
    """Its keys would be read as units. Unlike a typed list's names, they nest and repeat."""
    filled = [line for line in lines if line.strip()]
    pairs = [pair for pair in map(_YAML_PAIR.fullmatch, filled) if pair]
    fields = [p["key"] for p in pairs if p["value"] and not p["value"][0].isdigit()]
    fields += [p["key"] for p in pairs if p["key"] in ("cost", "points", "pts")]
    nests = any(not pair["value"] for pair in pairs) and any(pair["indent"] for pair in pairs)
    if nests and len(pairs) * 2 > len(filled) and len(set(fields)) < len(fields):
        raise Unreadable(
            "This is YAML, whose keys could mean anything. "
            "Type one unit a line, like “20 Spearmen - 160”."
        )


def _read_json(body: str) -> Listing:
    try:
        root = json.loads(
            body.replace("\xa0", " "),
            strict=False,
            parse_int=Decimal,
            parse_float=Decimal,
            parse_constant=Decimal,
        )
    except RecursionError:
        check_depth(MAX_DEPTH + 1)
    except (ValueError, ArithmeticError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise Unreadable(
            f"This JSON export is cut off or damaged{where}. Export it again, and send the "
            "file itself if a paste lost its end."
        ) from error
    level, depth = [root], 0
    while level:
        check_depth(depth := depth + 1)
        inside = (item.values() if isinstance(item, dict) else item for item in level)
        level = [value for values in inside for value in values if isinstance(value, dict | list)]
    lists = children({"lists": root}, "lists")
    if len(lists) == 1 and "lists" in lists[0]:
        lists = children(lists[0], "lists")
    if len(lists) > 1 and "army" in lists[0]:
        raise Unreadable(f"This file holds {len(lists)} lists. Export the one you want by itself.")
    node = lists[0] if len(lists) == 1 else {}
    if "roster" in node or "forces" in node:
        return battlescribe.read(child(node, "roster") or node)
    if "catalogue" in node or "gameSystem" in node:
        raise Unreadable(battlescribe.CATALOGUE)
    if "warband-name" in node or "ducat-rating" in node:
        return trench_companion.read(node)
    if "army" in node and node.keys() & old_world_builder.SECTIONS:
        return old_world_builder.read(node)
    raise Unreadable(
        "This JSON is not a list from New Recruit, Old World Builder or Trench Companion. "
        "Export it from one of those (in Trench Companion, as TTS JSON), or paste it as text."
    )


def _settle(listing: Listing) -> None:
    """Keep the promises that every roster makes, whatever its format."""
    for tag, title in (("general", "general"), ("leader", "Leader")):
        heads = [entry for entry in listing.entries if tag in entry.tags]
        for other in heads[1:]:
            other.tags.remove(tag)
        if len(heads) > 1:
            listing.notes.append(f"The list has more than one {title}. {heads[0].name} was kept.")
    for entry in listing.entries:
        if len(entry.name) > MAX_NAME:
            listing.notes.append(f"“{entry.name[:30]}…” was cut to {MAX_NAME} characters.")
        entry.name = entry.name[:MAX_NAME].strip() or "Unnamed"
        entry.champion = entry.champion[:MAX_NAME].strip()
    listing.name = listing.name[:MAX_NAME].strip()
    listing.faction = listing.faction[:MAX_NAME].strip()
