"""What can be recorded for one unit: the buttons on its row, and the forms on its card."""

from msgspec import Struct
from msgspec.structs import replace

from scoring.engine.forces import Side, Unit
from scoring.engine.presence import absent, missing
from scoring.engine.prompts import Button, Field, Form
from scoring.engine.state import State, derived


class Row(Struct, frozen=True):
    unit: Unit
    badges: tuple[str, ...]
    gone: bool
    shrunk: bool  # Missing, or gone before this turn, so that no row moves during a turn.
    buttons: tuple[Button, ...] = ()
    has_card: bool = False  # This viewer has something to record for it.
    away: bool = False  # It takes part, but has yet to come on or has left alive.


def _in_battle(state: State) -> bool:
    return bool(state.turn) and not state.over


def unit_buttons(state: State, unit: Unit) -> tuple[Button, ...]:
    if not _in_battle(state):
        return ()
    return tuple([b for m in state.setup.scenario.mechanics for b in m.unit_buttons(state, unit)])


@derived
def unit_fields(state: State) -> dict[str, Field]:
    return dict(pair for m in state.setup.scenario.mechanics for pair in m.unit_fields(state))


def unit_forms(state: State, unit: Unit) -> tuple[Form, ...]:
    mechanics = state.setup.scenario.mechanics if _in_battle(state) else ()
    return tuple(form for mechanic in mechanics for form in mechanic.unit_forms(state, unit))


def _gone(state: State) -> set[str]:
    return {id for mechanic in state.setup.scenario.mechanics for id in mechanic.gone(state)}


@derived
def _marks(state: State) -> tuple[dict[str, tuple[str, ...]], set[str], set[str]]:
    """Each unit's badges, the units that are gone, and those of them whose rows shrink."""
    away, removed = absent(state), _gone(state)
    badges: dict[str, tuple[str, ...]] = {id: (why.badge,) for id, why in away.items()}
    for mechanic in state.setup.scenario.mechanics:
        for id, badge in mechanic.badges(state):
            badges[id] = (*badges.get(id, ()), badge)
    shrunk = set(missing(state))
    if removed and state.turn > 1:
        shrunk |= removed & _gone(replace(state.in_play("", state.turn), as_of=state.turn - 1))
    return badges, removed.union(away), shrunk


def rows(state: State, side: Side, *, scores: bool) -> list[Row]:
    badges, gone, shrunk = _marks(state)
    found = []
    for unit in state.setup.force(side).units:
        id, buttons = unit.id, unit_buttons(state, unit) if scores else ()
        has_card = bool(buttons) or (scores and bool(unit_forms(state, unit)))
        away = id in absent(state) and id not in missing(state)
        found.append(
            Row(unit, badges.get(id, ()), id in gone, id in shrunk, buttons, has_card, away)
        )
    return found
