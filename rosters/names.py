"""Telling units with one name apart, and knowing them again in a newer list."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from rosters.importers.listing import MAX_NAME, ListedUnit
from rosters.models import Unit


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


_Keys = tuple[Callable[[ListedUnit], Hashable], Callable[[Unit], Hashable]]
_HEADS = {"general", "leader", "army_standard"}
# From the surest likeness to the least, so that the Azeb who is unchanged keeps his own record.
_LIKENESSES: list[_Keys] = [
    (lambda e: (e.name.casefold(), e.cost), lambda u: (u.name.casefold(), u.cost)),
    (
        lambda e: (e.name.casefold(), frozenset(e.tags & _HEADS) or None),
        lambda u: (unnumbered(u.name), frozenset(_HEADS.intersection(u.tags))),
    ),
    (
        lambda e: (e.name.casefold(), e.cost, e.models),
        lambda u: (unnumbered(u.name), u.cost, u.size),
    ),
    (lambda e: e.name.casefold(), lambda u: u.name.casefold()),
    (lambda e: (e.name.casefold(), e.models), lambda u: (unnumbered(u.name), u.size)),
    # A champion who is listed apart was saved as one of his regiment's models.
    (
        lambda e: (e.name.casefold(), e.models),
        lambda u: (unnumbered(u.name), u.size - bool(u.champion)),
    ),
    (lambda e: e.name.casefold(), lambda u: unnumbered(u.name)),
    # A model who has earned a name.
    (lambda e: (e.profile.casefold(), e.cost), lambda u: (unnumbered(u.name), u.cost)),
    (lambda e: e.profile.casefold(), lambda u: unnumbered(u.name)),
]


def match(entries: Sequence[ListedUnit], units: Sequence[Unit]) -> dict[int, Unit]:
    """The unit that each entry is, by the entry's index."""
    pairs: dict[int, Unit] = {}
    current = [unit for unit in units if not unit.removed]
    for of_entry, of_unit in _LIKENESSES:
        _pair(pairs, entries, current, of_entry, of_unit)
    # Only a name of its own brings a unit back: a new Azeb is a recruit, not a dead one.
    gone = [unit for unit in units if unit.removed]
    _pair(pairs, entries, gone, lambda e: e.name.casefold(), lambda u: u.name.casefold())
    return pairs


def _pair(
    pairs: dict[int, Unit],
    entries: Sequence[ListedUnit],
    units: Sequence[Unit],
    of_entry: Callable[[ListedUnit], Hashable],
    of_unit: Callable[[Unit], Hashable],
) -> None:
    paired = {unit.pk for unit in pairs.values()}
    waiting = defaultdict(list)
    for unit in units:
        if unit.pk not in paired:
            waiting[of_unit(unit)].append(unit)
    for index, entry in enumerate(entries):
        if index not in pairs and (alike := waiting.get(of_entry(entry))):
            pairs[index] = alike.pop(0)
