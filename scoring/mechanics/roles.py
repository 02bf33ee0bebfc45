"""One side attacks and the other defends, for tallies, Deeds and ambushes."""

from collections.abc import Iterable
from decimal import Decimal
from typing import Annotated, ClassVar, Literal

from scoring.engine.briefs import Brief
from scoring.engine.events import Event
from scoring.engine.forces import SIDES, Side, enemy, larger
from scoring.engine.mechanic import (
    Events,
    Mechanic,
    Step,
    Who,
    command,
)
from scoring.engine.prompts import Chip, Form, Panel, button
from scoring.engine.settings import setting
from scoring.engine.state import Setup, Started, State
from scoring.engine.taps import Tap
from scoring.engine.words import figure
from scoring.mechanics.roll_offs import roll_off, roll_off_form, roll_off_winner

_WAYS = {"agreed": "The players say who", "larger": "The larger roster; a tie is rolled off"}


class Attacks(Event, frozen=True, tag="roles.cast/1"):
    side: Side

    def tell(self, setup: Setup) -> str:
        return f"{setup.name(self.side)} attacks, and {setup.name(enemy(self.side))} defends."


def playing(state: State, role: str) -> tuple[Side, ...]:
    """The sides in a role: attacker, defender or either."""
    if role == "either":
        return SIDES
    cast = state.last(Attacks)
    return (cast.side if role == "attacker" else enemy(cast.side),) if cast else ()


class Roles(Mechanic, frozen=True, tag="roles"):
    title: ClassVar[str] = "Attacker and defender"

    chosen: Annotated[
        Literal["agreed", "larger"], setting("Who attacks", "book", choices=_WAYS)
    ] = "agreed"
    attacker_share: Annotated[int, setting("The attacker's points…", "book", 1, 10)] = 1
    defender_share: Annotated[int, setting("…for this many of the defender's", "book", 1, 10)] = 1
    winner_chooses: Annotated[
        bool, setting("After a tie, the roll-off's winner chooses who attacks", "book")
    ] = False

    def uses(self, name: str) -> bool:
        return name != "winner_chooses" or self.chosen == "larger"

    def _excess(self, setup: Setup, attacker: Side) -> str:
        """How the army that should be the smaller is over its share, if this side attacks."""
        if self.attacker_share == self.defender_share:
            return ""
        fewer, more = sorted((self.attacker_share, self.defender_share))
        side = attacker if self.attacker_share == fewer else enemy(attacker)
        # An agreed value is that of the larger army.
        full = setup.force(enemy(side)).cost if setup.limit is None else setup.limit
        allowed, cost = full * fewer / more, setup.force(side).cost
        if cost <= allowed:
            return ""
        whose = "" if side == attacker else f"{setup.name(side)} is "
        return f"{whose}worth {figure(cost)}, over its {figure(allowed.quantize(Decimal('0.1')))}"

    def _shares(self) -> str:
        return (
            f"The attacker has {self.attacker_share} points' worth of troops "
            f"for the defender's {self.defender_share}."
        )

    def warnings(self, setup: Setup) -> Iterable[str]:
        if all(self._excess(setup, side) for side in SIDES):
            role = "attack" if self.attacker_share < self.defender_share else "defend"
            yield f"{self._shares()} Neither force is small enough to {role}."

    def steps(self) -> Iterable[Step]:
        yield Step("roles", "Roles")

    def waiting(self, state: State) -> bool:
        return not state.last(Attacks)

    def react(self, state: State, event: Event, tap: Tap) -> Events:
        if self.chosen == "larger" and isinstance(event, Started):
            red, blue = (len(f.units + f.left_out) for f in (state.setup.red, state.setup.blue))
            if attacker := larger(red, blue):
                return (Attacks(attacker),)
        return ()

    def briefing(self, state: State) -> Iterable[Brief]:
        shares = "" if self.attacker_share == self.defender_share else f" {self._shares()}"
        choice = ", and its winner chooses" if self._chooses else ""
        yield Brief("setup", "Who attacks", f"{_WAYS[self.chosen]}{choice}.{shares}")

    @property
    def _chooses(self) -> bool:
        return self.chosen == "larger" and self.winner_chooses

    def prompt(self, state: State) -> Iterable[Panel]:
        winner = roll_off_winner(state, "roles")
        if self.chosen == "larger" and not winner:
            rule = "The larger roster attacks. These are the same size, so roll off."
            yield Panel(
                "Who attacks?", (rule,), (roll_off_form("roles.tie", "Who won?", state.setup),)
            )
            return
        buttons = tuple(
            button(
                f"{state.setup.name(side)} attacks",
                "roles.cast",
                tone=side,
                note=self._excess(state.setup, side),
                attacker=side,
            )
            for side in SIDES
        )
        rules = () if self.attacker_share == self.defender_share else (self._shares(),)
        label = f"{state.setup.name(winner)} won, and chooses" if winner else ""
        yield Panel("Who attacks?", rules, (Form("roles", buttons, label),))

    def chips(self, state: State) -> Iterable[Chip]:
        return [
            Chip("Attacker", state.setup.name(side), side) for side in playing(state, "attacker")
        ]

    def findings(self, state: State, side: Side) -> Iterable[tuple[str, str]]:
        if cast := state.last(Attacks):
            yield "Role", "Attacker" if cast.side == side else "Defender"

    @command(Who.SCORER, ("roles",))
    def cast(self, state: State, tap: Tap) -> Events:
        yield Attacks(tap.side("attacker"))

    @command(Who.SCORER, ("roles",))
    def tie(self, state: State, tap: Tap) -> Events:
        words = "to choose who attacks" if self._chooses else "to attack"
        yield (rolled := roll_off(state, tap, "roles", words))
        if not self._chooses:
            yield Attacks(rolled.winner)
