"""A sequence that never changes, and shares its older items with the sequence that it grew from.

A game keeps its state after every entry. With a tuple in each, memory would grow with the square
of the log's length.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Generic, TypeVar

T = TypeVar("T")
_LINK = 16  # Items in each link. Adding an item copies only the newest link.


class Chain(Generic[T]):
    __slots__ = ("_earlier", "_newest")

    def __init__(self, earlier: Chain[T] | None = None, newest: tuple[T, ...] = ()) -> None:
        self._earlier, self._newest = earlier, newest

    @property
    def last(self) -> T | None:
        return self._newest[-1] if self._newest else None

    def plus(self, item: T) -> Chain[T]:
        if len(self._newest) < _LINK:
            return Chain(self._earlier, (*self._newest, item))
        return Chain(self, (item,))

    def changed_to(self, items: Iterable[T]) -> Chain[T]:
        """A chain of these items, which shares this one's links as far as the two agree."""
        wanted, done = tuple(items), 0
        shared: Chain[T] | None = None
        for link in self._links():
            if not link._newest or link._newest != wanted[done : done + _LINK]:
                break
            shared, done = link, done + len(link._newest)
        for start in range(done, len(wanted), _LINK):
            shared = Chain(shared, wanted[start : start + _LINK])
        return shared or Chain()

    def _links(self) -> list[Chain[T]]:
        links = [self]
        while earlier := links[-1]._earlier:
            links.append(earlier)
        return links[::-1]

    def items(self) -> tuple[T, ...]:
        if not self._earlier:
            return self._newest
        return tuple(chain.from_iterable([link._newest for link in self._links()]))

    def __iter__(self) -> Iterator[T]:
        return iter(self.items())

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Chain) and self.items() == other.items()

    def __hash__(self) -> int:
        return hash(self.items())

    def __repr__(self) -> str:
        return f"Chain{self.items()}"
