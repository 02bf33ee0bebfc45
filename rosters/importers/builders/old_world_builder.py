"""Old World Builder's JSON. It stores every option on offer and no total, so we do its sums."""

import re
from collections.abc import Iterator
from decimal import Decimal

from rosters.importers import unit_kinds, vocabulary
from rosters.importers.builders.tree import Node, amount, child, children, text
from rosters.importers.listing import ListedUnit, Listing
from rosters.importers.values import bare_words

_CHARACTERS = ("characters", "lords", "heroes")
SECTIONS = (*_CHARACTERS, "core", "special", "rare", "mercenaries", "allies")


def read(root: Node) -> Listing:
    faction = text(root, "army").replace("-", " ").title().replace(" Of ", " of ")
    listing = Listing(
        "Old World Builder", name=text(root, "name"), faction=faction.replace(" And ", " and ")
    )
    composition = text(root, "armyComposition", "army")
    for section in SECTIONS:
        for unit in children(root, section):
            listing.add(_entry(unit, section, composition))
    return listing


def _name(node: Node, *keys: str) -> str:
    return re.sub(r" ?\{[^{}]*\}", "", text(node, *keys, "name_en")).strip()


def _entry(unit: Node, section: str, composition: str) -> ListedUnit:
    size = amount(unit, "strength", "minimum") or Decimal(1)
    chosen = list(_chosen(unit, composition))
    cost = size * amount(unit, "points") + sum(_price(option, size) for option in chosen)
    items = [item for group in children(unit, "items") for item in children(group, "selected")]
    cost += sum(_item_price(item, None if section in _CHARACTERS else size) for item in items)
    for detachment in children(unit, "detachments"):
        strength = amount(detachment, "strength")
        cost += strength * amount(detachment, "points")
        cost += sum(_price(option, strength) for option in _chosen(detachment, composition))

    entry = ListedUnit(_name(unit, "name"), cost, int(size), builder_id=text(unit, "id"))
    if entry.name != _name(unit):
        entry.profile = _name(unit)
    command = [_name(option) for option in children(unit, "command") if option.get("active")]
    roles = set(command)
    entry.kit = [name for name in map(_name, chosen + items) if name not in roles]
    # An allied or mercenary character is filed with the troops, and says what it is here.
    is_character = section in _CHARACTERS or text(unit, "unitType") in _CHARACTERS
    # Daemons call theirs “Daemonic Locus (Battle Standard Bearer)”.
    options = [part for option in chosen for part in re.split(r"[()]", _name(option))]
    counted = bool(amount(unit, "strength", "minimum"))
    unit_kinds.classify(entry, options, "character" if is_character else "troops", counted=counted)
    if "regiment" in entry.tags:
        others = (vocabulary.STANDARD, vocabulary.MUSICIAN)
        titles = (c for c in command if not any(other.search(bare_words(c)) for other in others))
        entry.champion = next(titles, "").partition(" (")[0]
    return entry


def _chosen(unit: Node, composition: str) -> Iterator[Node]:
    """The options that the unit pays for, sub-options included."""
    items = {
        text(item, "name_en").lower()
        for holder in [*children(unit, "items"), *(child(c, "magic") for c in _command(unit))]
        for item in children(holder, "selected")
    }

    def taken(options: list[Node]) -> Iterator[Node]:
        for option in options:
            required = text(option, "requiredMagicItem").lower()
            if required and required not in items:
                continue
            if option.get("stackable"):
                if amount(option, "stackableCount", "minimum"):
                    yield option
            elif option.get("active") or _always(option, composition):
                yield option
                yield from taken(children(option, "options"))

    for group in ("equipment", "armor", "options", "mounts"):
        yield from taken(children(unit, group))
    yield from taken(_command(unit))


def _command(unit: Node) -> list[Node]:
    """A detachment's command is free."""
    options = children(unit, "options")
    detached = any(o.get("active") and text(o, "name_en") == "Detachment" for o in options)
    return [] if detached else children(unit, "command")


def _always(option: Node, composition: str) -> bool:
    only = option.get("armyComposition")
    allowed = not only or composition in (only if isinstance(only, list | dict) else [only])
    return bool(option.get("alwaysActive")) and allowed


def _price(option: Node, size: Decimal) -> Decimal:
    if option.get("stackable"):
        return amount(option, "stackableCount", "minimum") * amount(option, "points")
    magic = sum(_item_price(item, None) for item in children(child(option, "magic"), "selected"))
    return amount(option, "points") * (size if option.get("perModel") else 1) + magic


def _item_price(item: Node, size: Decimal | None) -> Decimal:
    """`size` is None where one model carries the item."""
    if size is None:
        each = amount(item, "points")
    elif item.get("perModel"):
        each = size * amount(item, "perModelPoints")
    else:
        each = amount(item, "perUnitPoints", "points")
    return each * (amount(item, "amount") or 1)
