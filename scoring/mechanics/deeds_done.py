"""The Glorious Deeds that have been done, and which of two claims came first."""

from collections.abc import Iterable

from scoring.engine.events import InTurn
from scoring.engine.forces import Side
from scoring.engine.state import Setup, State, derived
from scoring.engine.taps import refuse
from scoring.engine.words import because
from scoring.mechanics.casualties import FateRecorded, fallen, not_out_before


class DeedDone(InTurn, frozen=True, tag="deed.done/1"):
    deed: str
    side: Side | None  # None takes the Deed back.
    unit: str | None
    points: int
    reason: str = ""
    victims: tuple[str, ...] = ()  # Units that must be out for it to stand.
    ruled: bool = False  # The referee gave out a secret Deed, and no claim overrules that.
    fall: str = ""  # The unit whose fall earned it, if the two were entered together.
    glory: int = 1
    unnamed: bool = False  # The app awarded it to a side, which may still say which model did it.

    def apply(self, state: State) -> State:
        earlier = [fact for fact in state.ever(DeedDone) if fact.deed == self.deed]
        return super().apply(state.without(DeedDone, earlier))

    def doer(self, setup: Setup) -> str:
        if self.unit:
            return setup.title(setup.units[self.unit])
        return setup.name(self.side) if self.side else "Nobody"

    def tell(self, setup: Setup) -> str:
        if not self.side:
            return f"The Deed “{self.deed}” is taken back.{because(self.reason)}"
        when = f" in turn {self.turn}" if self.reason else ""
        return f"{self.doer(setup)} did the Deed “{self.deed}”{when}.{because(self.reason)}"


@derived
def done(state: State) -> dict[str, DeedDone]:
    return {fact.deed: fact for fact in state.all(DeedDone) if fact.side}


def require_unclaimed(state: State, name: str) -> None:
    if fact := done(state).get(name):
        refuse(
            f"“{name}” has already gone to {fact.doer(state.setup)}, in turn {fact.turn}.", "deed"
        )


def require_not_out_before(state: State, id: str | None, turn: int) -> None:
    if id and not not_out_before(state, id, turn):
        refuse(
            f"{state.setup.title(state.setup.units[id])} was out before turn {turn} began.", "unit"
        )


def last_fall(state: State, victims: Iterable[str]) -> int:
    """The turn of a Deed that needs these units out, however late it is claimed."""
    return max((fallen(state)[id].turn for id in victims), default=state.turn_played)


def last_blow(state: State, victims: Iterable[str]) -> str | None:
    """Who took out the last of these units to fall, if that was noted."""
    falls = [fallen(state).get(id) for id in victims]
    recorded = [fact for fact in state.all(FateRecorded) if fact in falls]
    # Those who went in a wipe-out fell last, and to nobody in particular.
    return (recorded[-1].by or None) if recorded and len(recorded) >= len(falls) else None


def when_done(state: State, deed: DeedDone) -> tuple[int, int]:
    """The turn of a Deed that has victims, and then the place in the log of the last one's fall."""
    order = {fact: n for n, fact in enumerate(state.all(FateRecorded))}
    falls = (fallen(state).get(id) for id in deed.victims)
    return deed.turn, max(order.get(fall, len(order)) if fall else len(order) for fall in falls)


def comes_first(state: State, deed: DeedDone) -> bool:
    """Whether the Deed is still free, or this side did it before the side that has claimed it."""
    held = done(state).get(deed.deed)
    if not held:
        return True
    rivals = held.side != deed.side and held.victims and deed.victims and not held.reason
    return bool(rivals) and when_done(state, deed) < when_done(state, held)
