"""The order in which two forces are placed on the table."""

from collections.abc import Sequence
from itertools import zip_longest

from scoring.engine.events import Event
from scoring.engine.forces import SIDES, Side, enemy, larger
from scoring.engine.presence import on_table
from scoring.engine.prompts import Item
from scoring.engine.state import Setup, State
from scoring.engine.words import listed
from scoring.mechanics.battle import BattleChosen, defender_of
from scoring.mechanics.roll_offs import roll_off_winner

_TOGETHER = {"war_machine": "machines", "chariot": "machines", "monster": "monsters"}


class Queued(Event, frozen=True, tag="deployment.queued/1"):
    side: Side
    entry: str
    name: str

    def tell(self, setup: Setup) -> str:
        return f"Next in {setup.name(self.side)}'s order of march: {self.name}."


def alternating(first: Side, entries: dict[Side, Sequence[str]]) -> tuple[Item, ...]:
    """One placement each in turn; when a side runs out, the other places the rest."""
    sides = first, enemy(first)
    rounds = zip_longest(*(entries[side] for side in sides))
    return tuple(
        Item(name, side)
        for names in rounds
        for side, name in zip(sides, names, strict=True)
        if name
    )


def placements(state: State, side: Side) -> dict[str, str]:
    """A side's placements in order: as queued, then regiments, machines, monsters, characters."""
    names: dict[str, list[str]] = {}
    for unit in on_table(state)[side]:
        entry = unit.id if unit.kind == "regiment" else _TOGETHER.get(unit.kind, "characters")
        names.setdefault(entry, []).append(unit.name)
    queue = [fact.entry for fact in state.all(Queued) if fact.side == side]
    rank = {"machines": 1, "monsters": 2, "characters": 3}
    rank |= {entry: place - len(queue) for place, entry in enumerate(queue)}
    return {entry: listed(names[entry]) for entry in sorted(names, key=lambda e: rank.get(e, 0))}


def queueable(state: State, side: Side) -> dict[str, str]:
    queued = {fact.entry for fact in state.all(Queued) if fact.side == side}
    barred = {"characters", *(queued or ("machines", "monsters"))}
    return {entry: name for entry, name in placements(state, side).items() if entry not in barred}


def battle_of(state: State) -> BattleChosen:
    battle = state.last(BattleChosen)
    assert battle
    return battle


def places_first(state: State) -> Side | None:
    """None until a roll-off settles it, or where both sides deploy at once."""
    match battle_of(state).plan.placing:
        case "defender":
            return defender_of(state)
        case "units":
            more = larger(*(len(on_table(state)[side]) for side in SIDES))
        case "entries":
            more = larger(*(len(placements(state, side)) for side in SIDES))
        case "roll" | "together":
            more = None
    return more or roll_off_winner(state, "deploy")


def awaits_roll_off(state: State) -> bool:
    return battle_of(state).plan.placing != "together" and not places_first(state)


def _entries(state: State) -> dict[Side, Sequence[str]]:
    return {side: list(placements(state, side).values()) for side in SIDES}


def placing_order(state: State, starter: Side) -> tuple[Item, ...]:
    plan, entries = battle_of(state).plan, _entries(state)
    if plan.placing == "defender":
        return tuple(Item(name, s) for s in (starter, enemy(starter)) for name in entries[s])
    if plan.free_move and (done := finishes_first(state)):
        # A move fills each go that falls before the other side's last placement.
        goes = len(entries[enemy(done)]) - (done != starter)
        moves = [f"Move a unit {plan.free_move}″"] * (goes - len(entries[done]))
        entries[done] = [*entries[done], *moves]
    return alternating(starter, entries)


def finishes_first(state: State) -> Side | None:
    """Where the sides place in turn."""
    starter = places_first(state)
    order = alternating(starter, _entries(state)) if starter else ()
    return enemy(last) if order and (last := order[-1].side) else None
