"""BattleScribe and New Recruit: one tree of forces and selections, as XML or as JSON."""

import io
import re
from collections.abc import Iterator
from decimal import Decimal
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException  # type: ignore[import-untyped]
from defusedxml.ElementTree import iterparse  # type: ignore[import-untyped]

from rosters.importers import unit_kinds, vocabulary
from rosters.importers.builders.tree import Node, amount, children, text
from rosters.importers.listing import (
    SINGLES,
    WARBAND,
    Career,
    ListedUnit,
    Listing,
    Unreadable,
    as_count,
    as_names,
    check_depth,
)
from rosters.importers.source import SourceLine
from rosters.importers.values import bare_words
from scoring.engine.words import figure

CATALOGUE = (
    "This is a BattleScribe catalogue or game system: the rules for building lists, not a list. "
    "Export the roster itself, as .rosz, .ros or text."
)
_POINTS = {"pts", "pt", "points", "ducats"}
_GLORY = {"glory points", "glory"}
# What the builders call a roster until the player names it.
_UNNAMED = re.compile(r"(?:unnamed|new) (?:list|roster)(?: ?\(?\d+\)?)?", re.IGNORECASE)
_STASH = "pile of stuff"
_NOT_KIT = {"General", "Battle Standard Bearer", "Experience", "Scar(s)", "Elite Promotion"}


def read_xml(body: str) -> Listing:
    """Rebuild the XML as New Recruit's JSON has it: <costs><cost/></costs> is a list, `costs`."""
    stack: list[tuple[str, Node]] = [("", {})]
    # The text is already decoded, whatever encoding its declaration names.
    source = io.StringIO(re.sub(r"^<\?xml[^>]*>", "", body))
    try:
        for event, element in iterparse(source, ("start", "end"), forbid_dtd=True):
            if event == "start":
                tag = element.tag.rpartition("}")[2]
                if len(stack) == 1 and tag != "roster":
                    raise Unreadable(_not_a_roster(tag))
                stack.append((tag, dict(element.attrib)))
                check_depth(len(stack))
                continue
            tag, node = stack.pop()
            if len(stack) == 1:
                roster = node
            elif len(stack) % 2:
                stack[-2][1].setdefault(f"<{stack[-1][0]}", []).append(node)
                node["$text"] = element.text
            else:
                stack[-1][1][tag] = stack[-1][1].pop(f"<{tag}", [])
    except DefusedXmlException as error:
        page = body[:14].lower() == "<!doctype html"
        raise Unreadable(_not_a_roster("html" if page else "")) from error
    except (ParseError, UnicodeError) as error:
        raise Unreadable("This XML export is cut off or damaged. Export it again.") from error
    return read(roster)


def _not_a_roster(tag: str) -> str:
    if tag in ("catalogue", "gameSystem", "dataIndex"):
        return CATALOGUE
    what = "a web page" if tag.lower() == "html" else "XML, but not a BattleScribe roster"
    return f"This is {what}. Export the list as .rosz, .ros or text, or copy and paste its text."


def read(roster: Node) -> Listing:
    listing = Listing("BattleScribe or New Recruit", name=text(roster, "customName", "name"))
    forces = list(_below(roster, "forces"))
    selections = [selection for force in forces for selection in children(force, "selections")]
    currencies = {
        text(cost, "name").lower() for n in [roster, *selections] for cost in children(n, "costs")
    }
    if "ducats" in currencies or "trench" in text(roster, "gameSystemName").lower():
        listing.system, listing.has_keywords = WARBAND, True
    if forces and (not listing.name or _UNNAMED.fullmatch(listing.name)):
        listing.name = text(forces[0], "customName") or listing.name
    listing.faction = text(forces[0], "catalogueName") if forces else ""
    listing.stated = _own(roster, _POINTS) or None
    for selection in selections:
        name, cost = text(selection, "customName", "name"), _cost(selection, _POINTS)
        if _STASH in text(selection, "name").lower():
            listing.notes.append(f"{name} is the stash, and was left out ({figure(cost)} ducats).")
        elif not _is_unit(selection, cost):
            if cost:
                listing.lines.append(SourceLine(0, f"{name} [{figure(cost)}]"))
        elif listing.system == WARBAND:
            for entry in _warband_models(selection):
                listing.add(entry)
        else:
            listing.add(_army_unit(selection))
    return listing


def _below(node: Node, key: str = "selections") -> Iterator[Node]:
    for item in children(node, key):
        yield item
        yield from _below(item, key)


def _own(node: Node, currency: set[str]) -> Decimal:
    costs = (cost for cost in children(node, "costs") if text(cost, "name").lower() in currency)
    return sum((amount(cost, "value") for cost in costs), Decimal(0))


def _cost(selection: Node, currency: set[str]) -> Decimal:
    """A cost is already multiplied by its number, and leaves out its children."""
    return sum((_own(node, currency) for node in [selection, *_below(selection)]), Decimal(0))


def _number(selection: Node) -> int:
    return int(amount(selection, "number")) or 1


def _categories(*nodes: Node) -> list[str]:
    return [text(category, "name") for node in nodes for category in children(node, "categories")]


def _models(selection: Node) -> list[Node]:
    return [s for s in children(selection, "selections") if text(s, "type") in ("model", "unit")]


def _is_unit(selection: Node, cost: Decimal) -> bool:
    if text(selection, "type") in ("unit", "model"):
        return True
    # Upgrades up here are settings, except where a catalogue's author mistyped a unit.
    filed = any(vocabulary.kind_named(bare_words(category)) for category in _categories(selection))
    return cost > 0 and (filed or bool(_models(selection)))


def _entry(selection: Node) -> ListedUnit:
    custom, name = text(selection, "customName"), text(selection, "name")
    return ListedUnit(
        custom or name,
        _cost(selection, _POINTS),
        _number(selection),
        glory=int(_cost(selection, _GLORY)),
        profile=name if custom else "",
        builder_id=text(selection, "id"),
        kit=list(_kit(selection)),
    )


def _kit(selection: Node) -> Iterator[str]:
    for node in children(selection, "selections"):
        name = text(node, "name")
        if name in _NOT_KIT or text(node, "group").startswith("Advancement"):
            continue
        # An upgrade with selections inside it is a heading for them, such as Magic Standard.
        kind, inside = text(node, "type"), children(node, "selections")
        if kind == "mount" or (kind == "upgrade" and not inside):
            yield name
        else:
            yield from _kit(node)


def _career(selection: Node) -> Career:
    """A stack's numbers are the sum of its models'."""
    parts = list(_below(selection))

    def counted(name: str) -> int:
        whole = sum(_number(part) for part in parts if text(part, "name") == name)
        return as_count(whole // _number(selection))

    def named(group: str) -> list[str]:
        return as_names(text(p, "name") for p in parts if text(p, "group").startswith(group))

    return Career(
        experience=counted("Experience"),
        scars=counted("Scar(s)"),
        injuries=named("Advancement::Injuries"),
        skills=named("Advancement::Skills"),
    )


def _warband_models(selection: Node) -> list[ListedUnit]:
    whole = _entry(selection)
    whole.tags = unit_kinds.keywords(_categories(selection))
    whole.career = _career(selection)
    inner = _models(selection) if text(selection, "type") != "model" else []
    entries = [_entry(model) for model in inner]
    for entry, model in zip(entries, inner, strict=True):
        entry.tags = whole.tags | unit_kinds.keywords(_categories(model))
        entry.career = _career(model)
    if not entries:
        return [whole]
    first = entries[0]
    first.cost += whole.cost - sum(entry.cost for entry in entries)
    first.glory += whole.glory - sum(entry.glory for entry in entries)
    if len(entries) == 1:
        first.builder_id, first.kit, first.career = whole.builder_id, whole.kit, whole.career
    if len(entries) == 1 and (whole.profile or not first.profile):
        first.name, first.profile = whole.name, whole.profile
    return entries


def _army_unit(selection: Node) -> ListedUnit:
    entry = _entry(selection)
    models = _models(selection)
    # Some catalogues put the models under an option, such as their choice of weapon.
    counted = models or [node for node in _below(selection) if text(node, "type") == "model"]
    fighters = [
        model for model in counted if not vocabulary.CREW.search(bare_words(text(model, "name")))
    ]
    if fighters and text(selection, "type") != "model":
        entry.models = sum(map(_number, fighters))
    options = [text(node, "name") for node in _below(selection) if node.get("type") != "model"]
    for node in children(selection, "selections"):
        name = text(node, "name")
        in_command = node.get("type") == "crew" and text(node, "group") == "Command"
        if in_command and not (
            unit_kinds.is_gear(name) or vocabulary.STANDARD.search(bare_words(name))
        ):
            entry.champion = text(node, "customName", "name")
    options += [c for c in _categories(selection) if vocabulary.GENERAL.fullmatch(bare_words(c))]
    options += [text(node, "name") for node in models[1:] if _number(node) == 1]
    unit_kinds.classify(entry, options, _stated_kind(selection, models), counted=entry.models > 1)
    if "character" in entry.tags:
        entry.models, entry.champion = _number(selection), ""
    elif entry.tags & SINGLES and fighters and text(selection, "type") != "model":
        # Crew and beasts go by all sorts of names, and are never fewer than their machines.
        entry.models = min(map(_number, fighters))
    return entry


def _stated_kind(selection: Node, models: list[Node]) -> str:
    own = [vocabulary.kind_named(bare_words(category)) for category in _categories(selection)]
    if "character" in own:
        return "character"
    troop_types = [
        text(characteristic, "$text", "value")
        for profile in children(selection, "profiles")
        for characteristic in children(profile, "characteristics")
        if text(characteristic, "name").lower() == "troop type"
    ]
    if any("character" in troop_type.lower() for troop_type in troop_types):
        return "character"
    labels = [*troop_types, *_categories(*models[:1])]
    said = [*own, *(vocabulary.kind_named(bare_words(label)) for label in labels)]
    exact = (kind for kind in said if kind in SINGLES or kind == "regiment")
    return next(exact, "troops" if "troops" in own else "")
