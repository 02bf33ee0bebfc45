"""Numbering the units of a roster that have one name: Azeb 1, Azeb 2."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from rosters.importers.listing import MAX_NAME


def unnumbered(name: str) -> str:
    return re.sub(r" \d{1,3}$", "", name).casefold()


def tell_apart(names: Sequence[str], retired: Iterable[str] = ()) -> list[str]:
    """Number the repeats. A number that a unit has had is not given to another."""
    counts = Counter(name.casefold() for name in names)
    numbered = {unnumbered(name) for name in counts if unnumbered(name) != name}
    taken = {*counts, *(name.casefold() for name in retired)}
    last: Counter[str] = Counter()

    def free(name: str) -> str:
        while True:
            last[name] += 1
            candidate = f"{name[: MAX_NAME - 5].rstrip()} {last[name]}"
            if candidate.casefold() not in taken:
                taken.add(candidate.casefold())
                return candidate

    return [
        free(name) if counts[name.casefold()] > 1 or name.casefold() in numbered else name
        for name in names
    ]
