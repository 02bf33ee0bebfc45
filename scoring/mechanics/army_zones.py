"""The deployment zones that each kind of battle draws on the map."""

from collections.abc import Iterator

from scoring.engine.forces import SIDES, Side, enemy
from scoring.engine.maps import Area, Map
from scoring.engine.state import State
from scoring.mechanics.battle import defender_of, plan_of
from scoring.mechanics.battle_plans import PLANS, Plan


def first_zone(state: State) -> Side:
    """Whose end of the table the map's x runs from."""
    defender = defender_of(state)
    return enemy(defender) if defender else "red"


def zone_map(state: State, width: int, depth: int) -> Map:
    """It lies landscape, with Red's edge at the bottom."""
    plan = plan_of(state)
    draw = _around_a_square if plan and plan.square else _at_each_end
    areas = tuple(draw(state, plan or PLANS["pitched"], width, depth))
    turns = 3 if first_zone(state) == "red" else 1
    return Map(depth, width, areas, (), turns, not state.setup.scenario.own)


def _owners(state: State, plan: Plan) -> list[tuple[str, Side | None]]:
    """The name and the side for the first zone and the second, as far as they are known."""
    if plan.placing == "defender" and not defender_of(state):
        return [(role, None) for role in plan.roles]
    sides = SIDES if first_zone(state) == "red" else reversed(SIDES)
    return [(state.setup.name(side), side) for side in sides]


def _at_each_end(state: State, plan: Plan, width: int, depth: int) -> Iterator[Area]:
    across = width - 2 * plan.flank
    for end, (name, side), deep in zip(
        (-1, 1), _owners(state, plan), plan.depths(depth), strict=True
    ):
        x = end * (depth - deep) / 2
        if plan_of(state):
            yield Area(x, 0, deep, across, f"{name} · {deep:g}″", side)
        else:
            yield Area(x, 0, deep, across, "The zones depend on the march")


def _around_a_square(state: State, plan: Plan, width: int, depth: int) -> Iterator[Area]:
    (attackers, attacker), (defenders, defender) = _owners(state, plan)
    band, hole = plan.square + 2 * plan.clear, plan.square + 2 * plan.gap
    yield Area(0, 0, band, band, "")
    yield Area(0, 0, plan.square, plan.square, f"{defenders} · {plan.square}″", defender)
    across = width - 2 * plan.flank
    deep, wide = (depth - hole) / 2, (across - hole) / 2
    for end in (-1, 1):
        label = f"{attackers} · {plan.gap}″ from the square"
        yield Area(end * (hole + deep) / 2, 0, deep, across, label, attacker)
        if wide > 0:
            yield Area(0, end * (hole + wide) / 2, hole, wide, attackers, attacker)
