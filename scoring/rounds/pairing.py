"""Who meets whom in a round.

The whole field is paired at once, since pairing from the top down makes rematches that could be
avoided. Nothing is banned: six players can have no fourth round without a rematch.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from random import Random
from typing import NamedTuple

from scoring.rounds.matching import Edge, cheapest

SWISS, EVERYBODY, RANDOM = "swiss", "everybody", "random"
MOST_PLAYERS = 256
_LOTS = 1000  # Pairings that cost the same are told apart by a lot below this for each pair.


@dataclass(frozen=True)
class Entrant:
    """A player who is here, and what they have had so far."""

    id: int
    points: int = 0
    place: int = 1
    byes: int = 0
    met: Mapping[int, int] = field(default_factory=dict)  # How often, by the opponent's id.
    tables: Sequence[int] = ()  # Oldest first.
    sides: Sequence[str] = ()  # Likewise.


Pair = tuple[Entrant, Entrant | None]  # With no opponent, it is the bye.


class Cost(NamedTuple):
    """What is wrong with a pair. Each outweighs all of those after it."""

    second_bye: int = 0  # The byes that the player has had.
    rematch: int = 0  # The times that the two have met.
    high_bye: int = 0  # The players who are placed lower.
    kept_apart: int = 0
    gap: int = 0  # In points, squared.


def total(costs: Iterable[Cost]) -> Cost:
    return Cost(*map(sum, zip(*costs, strict=True)))


@dataclass(frozen=True)
class Field:
    """Everybody who is to be paired, and on what terms. The pairs of ids are the referee's."""

    entrants: Sequence[Entrant]
    method: str = SWISS
    first_round: bool = False
    apart: Collection[frozenset[int]] = ()
    fixed: Collection[frozenset[int]] = ()

    def cost(self, one: Entrant, other: Entrant | None) -> Cost:
        if other is None:
            lower = 0 if self.first_round else sum(e.place > one.place for e in self.entrants)
            return Cost(second_bye=one.byes, high_bye=lower)
        by_points = self.method == SWISS and not self.first_round
        return Cost(
            rematch=one.met.get(other.id, 0),
            kept_apart=int(self.first_round and frozenset((one.id, other.id)) in self.apart),
            gap=(one.points - other.points) ** 2 if by_points else 0,
        )

    def pairs(self, random: Random) -> list[Pair]:
        """The cheapest pairing, with the best placed first and any bye last."""
        by_id = {entrant.id: entrant for entrant in self.entrants}
        pairs: list[Pair] = [
            (by_id.pop(one), by_id.pop(other)) for one, other in map(sorted, self.fixed)
        ]
        free = [by_id[id] for id in sorted(by_id)]
        seats: list[Entrant | None] = [*free, *[None] * (len(free) % 2)]
        costs = {
            (one, other): self.cost(free[one], seats[other])
            for one, other in combinations(range(len(seats)), 2)
        }
        planned = _next_of_rotation(len(seats), costs, random) if self.method == EVERYBODY else ()
        edges = {
            edge: (*cost, int(edge not in planned), random.randrange(_LOTS))
            for edge, cost in costs.items()
        }
        pairs += [(free[one], seats[other]) for one, other in cheapest(len(seats), edges)]
        return sorted(pairs, key=lambda pair: (not pair[1], sorted(e.place for e in pair if e)))


def _next_of_rotation(size: int, costs: Mapping[Edge, Cost], random: Random) -> set[Edge]:
    """The cheapest round of a fixed rotation, in whose rounds everybody meets everybody once.

    Choosing freely among those who have not met can leave no way to finish.
    """
    last, rounds = size - 1, defaultdict(set)
    for one, other in costs:
        rounds[(one + (one if other == last else other)) % last].add((one, other))
    return min(
        rounds.values(),
        key=lambda edges: (total(costs[edge] for edge in edges), random.random()),
        default=set(),
    )
