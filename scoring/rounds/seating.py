"""Where a round's pairs play, and who is Red."""

from collections.abc import Sequence
from random import Random

from scoring.rounds.matching import Costs, cheapest
from scoring.rounds.pairing import Entrant

Opponents = tuple[Entrant, Entrant]


def red_and_blue(pair: Opponents, random: Random) -> Opponents:
    """Red goes to whoever has had it less, and then to whoever was Blue last."""

    def claim(entrant: Entrant) -> tuple[int, int, float]:
        sides = [1 if side == "red" else -1 for side in entrant.sides]
        return sum(sides), sum(sides[-1:]), random.random()

    red, blue = sorted(pair, key=claim)
    return red, blue


def tables_for(pairs: Sequence[Opponents], tables: Sequence[int]) -> list[int]:
    """A table for each pair: one that they have not had, and otherwise the first for the first."""

    def costs(place: int, index: int) -> Costs:
        had = [entrant.tables for entrant in pairs[place]]
        again = sum(each.count(tables[index]) for each in had)
        running = sum(tables[index] in each[-1:] for each in had)
        return running, again, (place - index) ** 2

    count = len(pairs)
    edges = {
        (place, count + index): costs(place, index)
        for place in range(count)
        for index in range(len(tables))
    }
    return [tables[node - count] for _, node in cheapest(count + len(tables), edges)]
