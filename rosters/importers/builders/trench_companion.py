"""Trench Companion's JSON."""

from rosters.importers import unit_kinds
from rosters.importers.builders.tree import Node, amount, child, children, text
from rosters.importers.listing import WARBAND, Career, ListedUnit, Listing, as_count, as_names


def read(root: Node) -> Listing:
    listing = Listing(
        "Trench Companion",
        WARBAND,
        name=text(root, "warband-name"),
        stated=amount(root, "ducat-rating") or None,
        has_keywords=True,
    )
    if "ducat-bank" in root:
        listing.banks["ducats"] = as_count(amount(root, "ducat-bank"))
    if "glory-bank" in root:
        listing.banks["glory"] = as_count(amount(root, "glory-bank"))
    for model in children(root, "models"):
        name, profile = text(model, "name", "model-name"), text(model, "model-name")
        cost = child(model, "cost")
        keywords = (text(keyword, "keyword-id") for keyword in children(model, "keywords"))
        listing.add(
            ListedUnit(
                name,
                amount(cost, "ducats"),
                tags=unit_kinds.keywords(keyword.removeprefix("kw_") for keyword in keywords),
                glory=int(amount(cost, "glory")),
                profile="" if profile == name else profile,
                kit=[text(item, "equipment-name") for item in children(model, "equipment")],
                career=_career(model),
            )
        )
    return listing


def _career(model: Node) -> Career:
    injuries = (text(item, "injury-name") for item in children(model, "injuries"))
    skills = (text(item, "advancement-name") for item in children(model, "advancements"))
    return Career(injuries=as_names(injuries), skills=as_names(skills))
