"""Army lists in any format that players bring, read into one shape. Nothing here needs Django."""

from rosters.importers.formats import read
from rosters.importers.listing import ListedUnit, Listing, Unreadable

__all__ = ["ListedUnit", "Listing", "Unreadable", "read"]
