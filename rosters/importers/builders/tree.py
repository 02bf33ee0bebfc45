"""Reading parsed JSON or XML in which any key may be missing, null or of another type."""

from decimal import Decimal
from typing import Any

from rosters.importers.listing import Unreadable
from rosters.importers.values import number, tidy

Node = dict[str, Any]


def child(node: Node, key: str) -> Node:
    value = node.get(key)
    return value if isinstance(value, dict) else {}


def children(node: Node, key: str) -> list[Node]:
    value = node.get(key)
    items = value if isinstance(value, list) else [value]
    return [item for item in items if isinstance(item, dict)]


def text(node: Node, *keys: str) -> str:
    """The first of these keys that says anything. New Recruit writes the name 1999 as a number."""
    for key in keys:
        value = node.get(key)
        if isinstance(value, str | Decimal) and (found := tidy(str(value))):
            return found
    return ""


def amount(node: Node, *keys: str) -> Decimal:
    """The first of these keys that is a number other than zero, else zero."""
    for key in keys:
        value = node.get(key) or Decimal(0)
        if isinstance(value, str):
            size = number(value.removeprefix("-"))
            value = -size if size and value.startswith("-") else size
        if not isinstance(value, Decimal) or not value.is_finite() or value.adjusted() > 9:
            raise Unreadable(
                f"This file is damaged: its “{key}” is “{tidy(str(node[key]))[:30]}”, "
                "which is not a usable number. Export the list again."
            )
        if value:
            return value
    return Decimal(0)
