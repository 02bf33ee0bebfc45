"""Deploying two warbands: a roll-off for zones, then one model at a time."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from scoring.engine.briefs import Brief
from scoring.engine.events import Event
from scoring.engine.forces import SIDES, Side, System, larger
from scoring.engine.maps import Area, Map
from scoring.engine.mechanic import (
    Events,
    Mechanic,
    Step,
    Who,
    command,
)
from scoring.engine.presence import (
    taking_part,
)
from scoring.engine.prompts import Form, Listing, Panel, button
from scoring.engine.scenario import Scenario
from scoring.engine.settings import setting
from scoring.engine.state import Setup, State
from scoring.engine.taps import Tap, refuse
from scoring.engine.words import listed
from scoring.mechanics.placing import alternating
from scoring.mechanics.roles import Roles, playing
from scoring.mechanics.roll_offs import roll_off, roll_off_form, roll_off_winner
from scoring.mechanics.waves import fielded

_TERRAIN = "Roll off for the terrain, and the winner sets it up. Markers go down last."


class Deployed(Event, frozen=True, tag="zones.deployed/1"):
    first: Side

    def tell(self, setup: Setup) -> str:
        return f"Both warbands are deployed; {setup.name(self.first)} placed first."


class Zones(Mechanic, frozen=True, tag="zones"):
    title: ClassVar[str] = "Deployment (warbands)"
    system: ClassVar[System] = "warband"

    zone: Annotated[int, setting("Zone depth, in inches (0 to use your map)", "text", 0, 12)] = 4
    infiltration: Annotated[bool, setting("Infiltrators may deploy specially", "text")] = True
    keep_off: Annotated[int, setting("…keeping this far from Objectives", "text", 0, 24)] = 8
    size: Annotated[int, setting("Table size, in inches", "house", 30, 72)] = 36
    table: Annotated[
        int, setting("A table size that this scenario needs (0 for the usual one)", "book", 0, 72)
    ] = 0
    gap: Annotated[
        int, setting("Inches between the zones (0 to go by the zone depth)", "book", 0, 70)
    ] = 0
    attacker_zone: Annotated[
        int, setting("…and the attacker's zone's depth (0 for equal zones)", "book", 0, 36)
    ] = 0
    attacker_first: Annotated[
        bool, setting("The roles fix the zones, and the attacker places first", "book")
    ] = False
    infiltrators: Annotated[str, setting("Any other limit on Infiltrators", "book")] = ""

    def uses(self, name: str) -> bool:
        return {
            "keep_off": self.infiltration,
            "attacker_first": self.attacker_first,
            "infiltrators": bool(self.infiltration and self.infiltrators),
            "size": not self.table,
            "zone": not self.gap,
            "table": bool(self.table),
            "gap": bool(self.gap),
            "attacker_zone": bool(self.gap and self.attacker_zone),
        }.get(name, True)

    def needs(self) -> Iterable[type[Mechanic]]:
        return (Roles,) if self.attacker_first or self.uses("attacker_zone") else ()

    def problems(self, scenario: Scenario) -> Iterable[str]:
        if self.gap and min(self.depths) <= 0:
            yield f"A {self.edge}″ table has no room for both zones and {self.gap}″ between them."
        elif sum(self.depths) >= self.edge:
            yield f"Zones {self.zone}″ deep would meet on a {self.edge}″ table."

    @property
    def edge(self) -> int:
        return self.table or self.size

    @property
    def depths(self) -> tuple[float, float]:
        """Of the first zone, which is the attacker's if there is one, and of the second."""
        if not self.gap:
            return self.zone, self.zone
        first = self.attacker_zone or (self.edge - self.gap) / 2
        return first, self.edge - self.gap - first

    def _starter(self, state: State) -> Side | None:
        if self.attacker_first:
            return next(iter(playing(state, "attacker")), None)
        return larger(*(fielded(state, side) for side in SIDES)) or roll_off_winner(state, "deploy")

    @property
    def _order(self) -> str:
        first = "the attacker" if self.attacker_first else "the larger force"
        return f"Place one model each in turn, {first} first."

    def steps(self) -> Iterable[Step]:
        yield Step("zones", "Deployment")

    def waiting(self, state: State) -> bool:
        return not state.last(Deployed)

    def ground(self, state: State) -> Map:
        """Positions are declared from the attacker's end, so the map turns to keep Red's left."""
        edge, areas = self.edge, []
        for end, role, colour, depth in zip(
            (-1, 1), ("attacker", "defender"), SIDES, self.depths, strict=True
        ):
            side: Side | None = colour
            label = state.setup.name(colour)
            if state.mechanic(Roles):
                side = next(iter(playing(state, role)), None)
                label = f"{state.setup.name(side)}, {role}" if side else role.title()
            if depth:
                x = end * (edge - depth) / 2
                areas.append(Area(x, 0, depth, edge, f"{label} · {depth:g}″", side))
        turns = 2 if playing(state, "attacker") == ("blue",) else 0
        return Map(edge, edge, tuple(areas), (), turns, not state.setup.scenario.own)

    def _extent(self) -> str:
        first, second = self.depths
        if first != second:
            return f"The attacker's zone is {first:g}″ deep, and the defender's {second:g}″."
        if first:
            return f"The zones are {first:g}″ deep, and {self.edge - 2 * first:g}″ apart."
        return "The zones are as on the scenario's map."

    def _infiltrators(self, state: State) -> Iterable[str]:
        units = (u for side in SIDES for u in taking_part(state)[side])
        names = [state.setup.title(u) for u in units if "infiltrator" in u.tags]
        who = f"Infiltrators ({listed(names)})" if names else "Infiltrators"
        if not self.infiltration:
            yield f"{who} deploy like everybody else here."
        elif self.keep_off:
            special = f"specially and not within {self.keep_off}″ of an Objective"
            yield f"{who} deploy normally, or {special}."
        if self.uses("infiltrators"):
            yield self.infiltrators

    def prompt(self, state: State) -> Iterable[Panel]:
        setup, winner, starter = state.setup, roll_off_winner(state, "zones"), self._starter(state)
        house = () if self.table else (f"The table is {self.size}″ square.",)
        if not (winner or self.attacker_first):
            form = roll_off_form("zones.pick", "Who won the roll-off for zones?", setup)
            first = _TERRAIN, "Then roll off again. That winner picks a zone."
            yield Panel("Terrain, then zones", first, (form,), house=house)
            return
        before = f"{setup.name(winner)} picks a zone." if winner else _TERRAIN
        rules = (
            f"{before} {self._extent()} Models stand wholly inside.",
            self._order,
            *self._infiltrators(state),
        )
        if not starter:
            form = roll_off_form("zones.tie", "The forces are level. Who won the roll-off?", setup)
            yield Panel("Deployment", rules, (form,), house=house)
            return
        order = alternating(
            starter, {s: [f"model {n + 1}" for n in range(fielded(state, s))] for s in SIDES}
        )
        listing = Listing(f"{setup.name(starter)} places first", order, ticks=True)
        done = Form("deployed", (button("Everybody is deployed", "zones.done", tone="main"),))
        yield Panel("Deployment", rules, (done,), (listing,), house)

    def briefing(self, state: State) -> Iterable[Brief]:
        yield Brief("setup", "Table", f"{self.edge}″ square.", house=not self.table)
        yield Brief("setup", "Terrain", _TERRAIN)
        who = (
            "The roles fix them" if self.attacker_first else "A second roll-off's winner picks one"
        )
        yield Brief("setup", "Zones", f"{who}. {self._extent()}")
        yield Brief("setup", "Deployment", " ".join((self._order, *self._infiltrators(state))))

    @command(Who.SCORER, ("zones",))
    def pick(self, state: State, tap: Tap) -> Events:
        if self.attacker_first:
            refuse("The roles fix the zones here, so nobody rolls for them.")
        yield roll_off(state, tap, "zones", "for zones")

    @command(Who.SCORER, ("zones",))
    def tie(self, state: State, tap: Tap) -> Events:
        if self._starter(state):
            refuse("It is already settled who places first.")
        yield roll_off(state, tap, "deploy", "to place first")

    @command(Who.SCORER, ("zones",))
    def done(self, state: State, tap: Tap) -> Events:
        starter = self._starter(state)
        if not starter or not (self.attacker_first or roll_off_winner(state, "zones")):
            refuse("Settle the roll-off first.")
        yield Deployed(starter)
