"""Deploying two warbands: a roll-off for zones, then one model at a time."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from scoring.engine.events import Event
from scoring.engine.forces import SIDES, Side, System, larger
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
from scoring.engine.prompts import Diagram, Form, Listing, Panel, Zone, button
from scoring.engine.settings import setting
from scoring.engine.state import Setup, State
from scoring.engine.taps import Tap, refuse
from scoring.engine.words import listed
from scoring.mechanics.placing import alternating
from scoring.mechanics.roll_offs import roll_off, roll_off_form, roll_off_winner
from scoring.mechanics.waves import fielded


class Deployed(Event, frozen=True, tag="zones.deployed/1"):
    first: Side

    def tell(self, setup: Setup) -> str:
        return f"Both warbands are deployed; {self.first.title()} placed first."


def _starter(state: State) -> Side | None:
    return larger(*(fielded(state, side) for side in SIDES)) or roll_off_winner(state, "deploy")


class Zones(Mechanic, frozen=True, tag="zones"):
    title: ClassVar[str] = "Deployment (warbands)"
    system: ClassVar[System] = "warband"

    zone: Annotated[int, setting("Zone depth, in inches (0 to use your map)", "text", 0, 12)] = 4
    infiltration: Annotated[bool, setting("Infiltrators may deploy specially", "text")] = True
    keep_off: Annotated[int, setting("…keeping this far from Objectives", "text", 0, 24)] = 8
    size: Annotated[int, setting("Table size, in inches", "house", 30, 72)] = 48

    def uses(self, name: str) -> bool:
        return name != "keep_off" or self.infiltration

    def steps(self) -> Iterable[Step]:
        yield Step("zones", "Deployment")

    def waiting(self, state: State) -> bool:
        return not state.last(Deployed)

    def _diagram(self) -> Diagram:
        size, zone = self.size, self.zone
        zones = (
            Zone(0, 0, size, zone, f"Blue, {zone}″ deep", "blue"),
            Zone(0, zone, size, size - 2 * zone, f"{size - 2 * zone}″ between"),
            Zone(0, size - zone, size, zone, f"Red, {zone}″ deep", "red"),
        )
        return Diagram(size, size, zones)

    def _infiltrators(self, state: State) -> Iterable[str]:
        names = [u.title for s in SIDES for u in taking_part(state)[s] if "infiltrator" in u.tags]
        who = f"Infiltrators ({listed(names)})" if names else "Infiltrators"
        if not self.infiltration:
            yield f"{who} deploy like everybody else here."
        elif self.keep_off:
            special = f"specially and not within {self.keep_off}″ of an Objective"
            yield f"{who} deploy normally, or {special}."

    def prompt(self, state: State) -> Iterable[Panel]:
        winner, starter = roll_off_winner(state, "zones"), _starter(state)
        diagram = (self._diagram(),) if self.zone else ()
        house = (f"The table is {self.size}″ square.",) if self.zone else ()
        if not winner:
            form = roll_off_form("zones.pick", "Who won the roll-off?")
            rule = "Roll off. The winner picks a zone."
            yield Panel("Deployment zones", (rule,), (form,), diagram, house)
            return
        zone = f"{self.zone}″ deep" if self.zone else "as on the scenario's map"
        rules = (
            f"{winner.title()} picks a zone, {zone}. Models stand wholly inside their zone.",
            "Place one model each in turn, the larger force first.",
            *self._infiltrators(state),
        )
        if not starter:
            form = roll_off_form("zones.tie", "The forces are level. Who won the roll-off?")
            yield Panel("Deployment", rules, (form,), diagram, house)
            return
        order = alternating(
            starter, {s: [f"model {n + 1}" for n in range(fielded(state, s))] for s in SIDES}
        )
        listing = Listing(f"{starter.title()} places first", order, ticks=True)
        done = Form("deployed", (button("Everybody is deployed", "zones.done", tone="main"),))
        yield Panel("Deployment", rules, (done,), (*diagram, listing), house)

    @command(Who.SCORER, ("zones",))
    def pick(self, state: State, tap: Tap) -> Events:
        yield roll_off(state, tap, "zones", "for zones")

    @command(Who.SCORER, ("zones",))
    def tie(self, state: State, tap: Tap) -> Events:
        if _starter(state):
            refuse("It is already settled who places first.")
        yield roll_off(state, tap, "deploy", "to place first")

    @command(Who.SCORER, ("zones",))
    def done(self, state: State, tap: Tap) -> Events:
        starter = _starter(state)
        if not starter or not roll_off_winner(state, "zones"):
            refuse("Settle the roll-off first.")
        yield Deployed(starter)
