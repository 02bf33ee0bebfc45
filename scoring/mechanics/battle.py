"""The kind of battle between two armies: fixed, or set by the gap between their march speeds."""

from collections.abc import Iterable
from typing import Annotated, ClassVar, Literal

from scoring.engine.briefs import Brief
from scoring.engine.events import Event
from scoring.engine.forces import SIDES, Side, System, enemy
from scoring.engine.mechanic import (
    Events,
    Mechanic,
    Step,
    Who,
    command,
)
from scoring.engine.prompts import Chip, Form, Panel, button
from scoring.engine.scenario import Scenario
from scoring.engine.settings import setting
from scoring.engine.state import Setup, Started, State
from scoring.engine.taps import Tap
from scoring.mechanics.battle_plans import PLANS, Plan
from scoring.mechanics.march import March, Marched, RaceWon
from scoring.mechanics.roles import Attacks, Roles, playing

BY_GAP = {kind: PLANS[kind] for kind in ("meeting", "pitched", "ambush")}
_FIXED = {"gap": "By the gap between the march speeds"} | {k: p.title for k, p in PLANS.items()}
Kind = Literal[
    "gap", "meeting", "pitched", "ambush", "secret", "surprise", "flank", "last_stand", "break",
    "tournament",
]  # fmt: skip


class BattleChosen(Event, frozen=True, tag="battle.chosen/1"):
    kind: str
    ambushed: Side | None = None

    @property
    def plan(self) -> Plan:
        return PLANS[self.kind]

    def name(self, setup: Setup) -> str:
        if self.ambushed:
            return f"{setup.name(enemy(self.ambushed))} ambushes {setup.name(self.ambushed)}"
        return self.plan.title

    def tell(self, setup: Setup) -> str:
        if self.ambushed:
            return f"{self.name(setup)}."
        return f"It is a {self.name(setup)}." if self.kind in BY_GAP else ""


class Battle(Mechanic, frozen=True, tag="battle"):
    title: ClassVar[str] = "Kind of battle"
    system: ClassVar[System] = "army"

    kind: Annotated[Kind, setting("Kind of battle", "text", choices=_FIXED)] = "pitched"
    pitched_from: Annotated[
        int, setting("Least speed gap for a Pitched Battle", "house", 0, 10)
    ] = 2
    ambush_from: Annotated[int, setting("Least speed gap for an Ambush", "house", 0, 10)] = 4
    first_is_ambushed: Annotated[
        bool, setting("The side that arrives first is the one ambushed", "house")
    ] = True
    defender_starts: Annotated[
        bool, setting("Last Stand: the defender has the first turn, with no roll", "house")
    ] = True

    def uses(self, name: str) -> bool:
        if name == "defender_starts":
            return self.kind in PLANS and PLANS[self.kind].first_turn == "defender"
        return name == "kind" or self.kind == "gap"

    def needs(self) -> Iterable[type[Mechanic]]:
        if self.kind == "gap":
            yield March
        elif PLANS[self.kind].placing == "defender":
            yield Roles

    def problems(self, scenario: Scenario) -> Iterable[str]:
        if self.pitched_from > self.ambush_from:
            yield "The speed gap for an Ambush cannot be less than that for a Pitched Battle."

    def steps(self) -> Iterable[Step]:
        if self.kind == "gap":
            yield Step("battle", "Kind of battle")

    def waiting(self, state: State) -> bool:
        return not state.last(BattleChosen)

    def react(self, state: State, event: Event, tap: Tap) -> Events:
        if self.kind == "ambush" and isinstance(event, Attacks):
            return (BattleChosen("ambush", enemy(event.side)),)
        if self.kind in PLANS and not PLANS[self.kind].strip and isinstance(event, Started):
            return (BattleChosen(self.kind),)
        return ()

    def prompt(self, state: State) -> Iterable[Panel]:
        marched, race = state.last(Marched), state.last(RaceWon)
        assert marched
        assert race
        gap = abs(marched.red - marched.blue)
        if gap >= self.ambush_from:
            due = BattleChosen("ambush", race.side if self.first_is_ambushed else enemy(race.side))
        else:
            due = BattleChosen("pitched" if gap >= self.pitched_from else "meeting")
        kinds = [BattleChosen("meeting"), BattleChosen("pitched")]
        kinds += [BattleChosen("ambush", side) for side in SIDES]
        first, *others = (
            button(
                kind.name(state.setup),
                "battle.choose",
                tone="main" if kind == due else "",
                kind=kind.kind,
                ambushed=kind.ambushed or "",
            )
            for kind in sorted(kinds, key=lambda kind: kind != due)
        )
        yield Panel(
            "What kind of battle?",
            (f"The speeds are {marched.red} and {marched.blue}, a gap of {gap}.",),
            (Form("battle", (first,)), Form("other-battle", tuple(others), "Or change it")),
            house=(self._by_gap(),),
        )

    def _by_gap(self) -> str:
        ambushed = "first" if self.first_is_ambushed else "second"
        return (
            f"A gap of {self.pitched_from} or more is a Pitched Battle, of {self.ambush_from} or "
            "more an Ambush, and anything less a Meeting Engagement. "
            f"The side that arrived {ambushed} is the one ambushed."
        )

    def briefing(self, state: State) -> Iterable[Brief]:
        if self.kind == "gap" and not state.last(BattleChosen):
            yield Brief("setup", self.title, f"Compare the speeds. {self._by_gap()}", house=True)

    def chips(self, state: State) -> Iterable[Chip]:
        if self.kind == "gap" and not state.turn and (chosen := state.last(BattleChosen)):
            yield Chip("Battle", chosen.name(state.setup))

    def findings(self, state: State, side: Side) -> Iterable[tuple[str, str]]:
        if self.kind == "gap" and (chosen := state.last(BattleChosen)):
            part = {None: "", side: ", ambushed", enemy(side): ", ambushing"}[chosen.ambushed]
            yield "Kind of battle", chosen.plan.title + part

    @command(Who.SCORER, ("battle",))
    def choose(self, state: State, tap: Tap) -> Events:
        kind = tap.choice("kind", BY_GAP, "Choose a kind of battle.")
        yield BattleChosen(kind, tap.side("ambushed") if PLANS[kind].strip else None)


def plan_of(state: State) -> Plan | None:
    """None while the kind of battle waits on the march."""
    chosen, battle = state.last(BattleChosen), state.mechanic(Battle)
    assert battle
    return PLANS.get(chosen.kind if chosen else battle.kind)


def defender_of(state: State) -> Side | None:
    """The side that deploys first and all at once, if this battle has one and it is known."""
    if not (chosen := state.last(BattleChosen)) or chosen.plan.placing != "defender":
        return None
    return chosen.ambushed or next(iter(playing(state, "defender")), None)
