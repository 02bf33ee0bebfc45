"""Trench Companion's JSON."""

from rosters.importers import kinds
from rosters.importers.listing import WARBAND, ListedUnit, Listing
from rosters.importers.tree import Node, amount, child, children, text


def read(root: Node) -> Listing:
    listing = Listing(
        "Trench Companion",
        WARBAND,
        name=text(root, "warband-name"),
        stated=amount(root, "ducat-rating") or None,
        has_keywords=True,
    )
    for model in children(root, "models"):
        name, profile = text(model, "name", "model-name"), text(model, "model-name")
        cost = child(model, "cost")
        keywords = (text(keyword, "keyword-id") for keyword in children(model, "keywords"))
        listing.add(
            ListedUnit(
                name,
                amount(cost, "ducats"),
                tags=kinds.keywords(keyword.removeprefix("kw_") for keyword in keywords),
                glory=int(amount(cost, "glory")),
                profile="" if profile == name else profile,
                kit=[text(item, "equipment-name") for item in children(model, "equipment")],
            )
        )
    return listing
