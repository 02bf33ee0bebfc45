"""Events and scenarios to and from JSON."""

from collections.abc import Iterator, Sequence
from functools import reduce
from operator import or_
from typing import Any

import msgspec

# These two define events that no mechanic does.
import scoring.engine.ruling
import scoring.paper  # noqa: F401
from scoring.engine.events import Event
from scoring.engine.scenario import Mechanics, Scenario
from scoring.engine.story import ActEvents
from scoring.mechanics import CATALOGUE


def _family(kind: type[Event]) -> Iterator[type[Event]]:
    for child in kind.__subclasses__():
        yield child
        yield from _family(child)


EVENT_TYPES = {
    str(tag): kind for kind in _family(Event) if (tag := kind.__struct_config__.tag) is not None
}
_ANY_EVENT: Any = reduce(or_, EVENT_TYPES.values())
_ANY_MECHANIC: Any = reduce(or_, {type(mechanic) for mechanic in CATALOGUE})


def _nested(kind: type, value: Any) -> Mechanics | ActEvents:
    if kind is ActEvents:
        return ActEvents(msgspec.convert(value, list[_ANY_EVENT], dec_hook=_nested))
    return Mechanics(msgspec.convert(value, list[_ANY_MECHANIC]))


_events = msgspec.json.Decoder(tuple[_ANY_EVENT, ...], dec_hook=_nested)
_scenario = msgspec.json.Decoder(Scenario, dec_hook=_nested)
# Tags are sets, and equal games must give equal bytes.
_encoder = msgspec.json.Encoder(order="deterministic")


def encode(value: Sequence[Event] | Scenario) -> str:
    return _encoder.encode(value).decode()


def decode_events(text: str | bytes) -> tuple[Event, ...]:
    """Raises `msgspec.DecodeError` for anything that is not a list of known events."""
    return _events.decode(text)


def decode_scenario(text: str | bytes) -> Scenario:
    return _scenario.decode(text)
