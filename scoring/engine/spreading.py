"""Starting places for the markers that a scenario's map leaves to the players."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product
from math import cos, dist, pi, sin

Place = tuple[float, float]
# How far a ring of markers reaches along x and y, as shares of the table. The best comes first.
_REACHES = (0.22, 0.3), (0.3, 0.41), (0.13, 0.18), (0.12, 0.42)
# How far a ring is turned, as a share of the step from one of its markers to the next.
_STEPS = 0, 0.5, 0.25, 0.75, 0.125, 0.375, 0.625, 0.875
_ROOM = 5  # Inches between two markers that are drawn clear of each other.


def _rings(count: int, width: float, depth: float) -> Iterator[tuple[Place, ...]]:
    """Patterns that favour neither side: a ring, with any odd marker in the centre first."""
    for centred in (True, False) if count % 2 else (False,):
        around = count - centred
        # Half a step puts four on the diagonals: round a centre, or clear of two armies' zones.
        steps = (0.5, 0) if around == 4 and (centred or depth > width) else _STEPS
        for (along_x, along_y), step in product(_REACHES, steps):
            angles = (2 * pi * (n + step) / around for n in range(around))
            ring = [
                (round(width * along_x * sin(angle)), round(depth * along_y * cos(angle)))
                for angle in angles
            ]
            yield ((0, 0), *ring) if centred else tuple(ring)


# Each tap draws the map again, and spreading six caches afresh takes it from 0.1 ms to 0.4 ms.
@lru_cache(maxsize=256)
def spread(count: int, width: float, depth: float, taken: tuple[Place, ...]) -> tuple[Place, ...]:
    """Places for so many markers: the first pattern with room for all, or else the roomiest."""

    def room(places: tuple[Place, ...]) -> float:
        pairs = *combinations(places, 2), *product(places, taken)
        return min([_ROOM, *(dist(one, other) for one, other in pairs)])

    return max(_rings(count, width, depth), key=room)
