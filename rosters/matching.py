"""Knowing a roster's units again in a newer list.

Only a builder's id, or a person's word, tells namesakes apart. A cost does not: two Azebs at 30 and
35 ducats may come back at 35 and 50. Whatever is not certain is returned as a `Doubt`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from rosters.folding import fold
from rosters.importers import ListedUnit, Listing
from rosters.importers.listing import WARBAND
from rosters.models import Unit
from rosters.numbering import unnumbered

# The unit that each entry of a list is, by the entry's index.
Pairs = dict[int, Unit]

# New Recruit puts one of these before the name of a promoted model.
_PROMOTION = re.compile(r"^(favoured|exalted|blasphemous|putrid|ascendant|commissioned officer) ")
_RANKS = {"general", "army_standard", "leader", "elite"}


@dataclass
class Doubt:
    """Namesakes: saved units, and the indexes of the entries that any of them might be."""

    units: list[Unit] = field(default_factory=list)
    indexes: list[int] = field(default_factory=list)


class Matching:
    """`pairs` are certain, and `doubts` need a person. Any other entry is a recruit."""

    def __init__(
        self,
        listing: Listing,
        saved: Sequence[Unit],
        fallen: Collection[int] = (),
        elites: Collection[int] = (),
    ) -> None:
        """`saved` is every unit that the roster has had.

        `fallen` and `elites` are ids from its campaigns, which write neither fact to a unit.
        """
        self.fallen, self.elites = fallen, elites
        self.entries, self.system = listing.entries, listing.system
        self.pairs: Pairs = {}
        self.doubts: list[Doubt] = []
        self._waiting = {unit.pk: unit for unit in saved}
        self._by_builders_id()
        self._by_number_or_promotion()
        self._by_name()

    @property
    def unpaired(self) -> list[int]:
        return [index for index in range(len(self.entries)) if index not in self.pairs]

    def likeliest(self) -> Pairs:
        """For a roster with no record to lose: unchanged namesakes first, and the rest in order."""
        pairs = dict(self.pairs)
        for doubt in self.doubts:
            same = self._unchanged(doubt)
            indexes = [index for index in doubt.indexes if index not in same]
            units = [unit for unit in doubt.units if unit not in same.values()]
            pairs |= same | dict(zip(indexes, units, strict=False))
        return pairs

    def fits(self, index: int, unit: Unit, namesakes: Doubt) -> bool:
        """Whether that entry is the unit unchanged, but for a promotion in a campaign."""
        unchanged = is_unchanged(self.entries[index], unit, promoted=unit.pk in self.elites)
        return unchanged and not self._demotes(index, unit, namesakes)

    def _demotes(self, index: int, unit: Unit, namesakes: Doubt) -> bool:
        """Many lists cannot show a promotion. One that has an Elite of the same name can."""
        if unit.pk not in self.elites or is_elite(self.entries[index]):
            return False
        return any(is_elite(self.entries[other]) for other in namesakes.indexes)

    def _pair(self, pairs: Pairs) -> None:
        for index, unit in pairs.items():
            self.pairs[index] = self._waiting.pop(unit.pk)

    def _type(self, name: str) -> str:
        """“Favoured Azeb 2” is an azeb."""
        return _PROMOTION.sub("", _bare(name)) if self.system == WARBAND else _bare(name)

    def _by_builders_id(self) -> None:
        by_id: dict[str, Doubt] = defaultdict(Doubt)
        for unit in self._waiting.values():
            by_id[unit.builder_id].units.append(unit)
        for index, entry in enumerate(self.entries):
            by_id[entry.builder_id].indexes.append(index)
        by_id.pop("", None)
        # A list that was built afresh, or in another builder, shares no id with the roster.
        if not any(line.units and line.indexes for line in by_id.values()):
            return
        new = [self.entries[i] for line in by_id.values() if not line.units for i in line.indexes]
        new_types = {self._type(entry.profile or entry.name) for entry in new}
        for line in by_id.values():
            current = [unit for unit in line.units if not unit.removed]
            if len(current) > 1:
                # A stack's id cannot say which of its models left, or moved to a line of its own.
                split = self._type(current[0].profile) in new_types
                if split or len(line.indexes) < len(current):
                    continue
            returning = line.units if len(line.units) == 1 else []
            self._pair(dict(zip(line.indexes, current or returning, strict=False)))
            # The rest have left. A namesake with another id is somebody else.
            for unit in line.units:
                self._waiting.pop(unit.pk, None)

    def _by_number_or_promotion(self) -> None:
        """A list that says “Azeb 2” or “Favoured Azeb” means the unit of just that name."""
        times = Counter(fold(entry.name) for entry in self.entries)
        units = {fold(unit.name): unit for unit in self._waiting.values() if not unit.removed}
        alike = Counter(_bare(unit.name) for unit in units.values())
        types: dict[str, Doubt] = defaultdict(Doubt)
        named: dict[str, Pairs] = defaultdict(dict)
        for name, unit in units.items():
            types[self._type(name)].units.append(unit)
        for index in self.unpaired:
            name = fold(self.entries[index].name)
            types[self._type(name)].indexes.append(index)
            if name in units and times[name] == 1 and name != self._type(name) and alike[name] < 2:
                named[self._type(name)][index] = units[name]
        for name, pairs in named.items():
            if not self._renumbered(pairs, types[name]):
                self._pair(pairs)

    def _renumbered(self, pairs: Pairs, namesakes: Doubt) -> bool:
        """A list that drops one of the living and keeps one of the dead has closed up its ranks."""
        fewer = len(namesakes.indexes) < len(namesakes.units)
        return any(
            (fewer and unit.pk in self.fallen) or self._demotes(index, unit, namesakes)
            for index, unit in pairs.items()
        )

    def _by_name(self) -> None:
        for name, namesakes in self._namesakes().items():
            units, indexes = namesakes.units, namesakes.indexes
            if not units or not indexes:
                continue
            same = self._unchanged(namesakes)
            alike = len({likeness(self.entries[index]) for index in indexes}) == 1
            # Where only one has the name, the Quartermaster asks whether its line is a recruit.
            bereaved = len(units) + len(indexes) > 2 and any(u.pk in self.fallen for u in units)
            # A unit with a name of its own, which the list lacks, may have been replaced.
            if bereaved or any(u.removed or not self._answers_to(u, name, indexes) for u in units):
                self.doubts.append(namesakes)
            elif len(same) == len(units) == len(indexes):
                self._pair(same)
            elif alike and len(indexes) >= len(units):
                self._pair(dict(zip(indexes, units, strict=False)))
            else:
                self.doubts.append(namesakes)

    def _answers_to(self, unit: Unit, name: str, indexes: list[int]) -> bool:
        own = _bare(unit.name)
        return own == name or any(own == _bare(self.entries[index].name) for index in indexes)

    def _namesakes(self) -> dict[str, Doubt]:
        """Grouped by name. One whose name only the list or the roster has goes by its profile."""
        entries = {index: self.entries[index] for index in self.unpaired}
        current = [unit for unit in self._waiting.values() if not unit.removed]
        shared = {self._type(entry.name) for entry in entries.values()}
        shared &= {self._type(unit.name) for unit in current}

        def group_of(unit: Unit | ListedUnit) -> str:
            name = self._type(unit.name)
            return name if name in shared else self._type(unit.profile or unit.name)

        groups: dict[str, Doubt] = defaultdict(Doubt)
        for unit in current:
            groups[group_of(unit)].units.append(unit)
        for index, entry in entries.items():
            groups[group_of(entry)].indexes.append(index)
        # A former unit may be back, if the list has its very name and nobody else to give it to.
        former = {fold(unit.name): unit for unit in self._waiting.values() if unit.removed}
        for entry in entries.values():
            group = groups[group_of(entry)]
            if len(group.indexes) > len(group.units) and fold(entry.name) in former:
                group.units.append(former.pop(fold(entry.name)))
        return groups

    def _unchanged(self, namesakes: Doubt) -> Pairs:
        pairs, units = {}, list(namesakes.units)
        # A Leader's entry fits only the Leader, but a plain one fits anybody, so it chooses last.
        for index in sorted(namesakes.indexes, key=lambda i: -len(self.entries[i].tags & _RANKS)):
            if unit := next((u for u in units if self.fits(index, u, namesakes)), None):
                pairs[index] = unit
                units.remove(unit)
        return pairs


def _bare(name: str) -> str:
    return fold(unnumbered(name))


def likeness(entry: ListedUnit) -> tuple[object, ...]:
    """Entries that have the same are interchangeable, as the models of a stack are."""
    tags = frozenset(entry.tags)
    return entry.name, entry.cost, entry.models, entry.glory, tags, entry.builder_id, *entry.kit


def is_elite(entry: ListedUnit) -> bool:
    return "elite" in entry.tags or bool(_PROMOTION.match(fold(entry.name)))


def is_unchanged(entry: ListedUnit, unit: Unit, *, promoted: bool = False) -> bool:
    """As far as the list says. It may not say who leads, or what anybody carries."""
    if unit.champion and not entry.champion and entry.models == unit.size - 1:
        # Its champion is listed apart, and was saved as a part of it.
        return entry.cost <= unit.cost
    return (
        (entry.cost, entry.models, entry.glory) == (unit.cost, unit.size, unit.glory)
        and (entry.tags & _RANKS) <= set(unit.tags) | ({"elite"} if promoted else set())
        and (not entry.kit or not unit.kit or set(entry.kit) == set(unit.kit))
    )


def keeps_name(entry: ListedUnit, unit: Unit) -> bool:
    """A list that just says “Azeb” does not rename Azeb 2, or the Azeb who is called Yusuf."""
    return fold(entry.name) in (_bare(unit.name), fold(unit.profile))
