"""Deploying two armies for their kind of battle, and who takes the first turn."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from scoring.engine.briefs import Brief
from scoring.engine.dice import Dice
from scoring.engine.events import Event
from scoring.engine.forces import SIDES, Side, System, enemy
from scoring.engine.maps import Map
from scoring.engine.mechanic import (
    Events,
    Mechanic,
    Step,
    Who,
    command,
)
from scoring.engine.prompts import (
    ROLL_FOR_ME,
    Chip,
    Form,
    Listing,
    Panel,
    button,
    dice_pad,
)
from scoring.engine.settings import Setting, setting
from scoring.engine.state import END, Setup, State
from scoring.engine.taps import Tap, refuse
from scoring.mechanics.army_zones import zone_map
from scoring.mechanics.battle import BY_GAP, Battle, defender_of, plan_of
from scoring.mechanics.battle_plans import PLANS, FirstTurn, Plan
from scoring.mechanics.placing import (
    Queued,
    awaits_roll_off,
    battle_of,
    finishes_first,
    places_first,
    placing_order,
    queueable,
)
from scoring.mechanics.roll_offs import roll_off, roll_off_form, roll_off_winner

_AS_USUAL = "Victory points count as in any other battle."


class Faced(Event, frozen=True, tag="deployment.faced/1"):
    dice: Dice
    way: str

    def tell(self, setup: Setup) -> str:
        return f"The ambushed columns face {self.way} ({self.dice})."


class FirstTurnTaken(Event, frozen=True, tag="deployment.first_turn/1"):
    side: Side

    def tell(self, setup: Setup) -> str:
        return f"Both armies are deployed. {setup.name(self.side)} takes the first turn."


def _first_turn_rule(state: State, plan: Plan) -> FirstTurn:
    """The plan's rule, as this game's house values have it."""
    battle, deployment = state.mechanic(Battle), state.mechanic(Deployment)
    assert battle
    assert deployment
    kept = {"race": deployment.meeting_bonus, "defender": battle.defender_starts}
    dropped = plan.house_first_turn and not kept.get(plan.first_turn, True)
    return "roll" if dropped else plan.first_turn


def _first_by_rule(state: State) -> Side | None:
    """Who has the first turn, where no die decides it."""
    defender = defender_of(state)
    return {
        "finisher": finishes_first(state),
        "attacker": enemy(defender) if defender else None,
        "defender": defender,
    }.get(_first_turn_rule(state, battle_of(state).plan))


def _bonus(state: State) -> Side | None:
    races = _first_turn_rule(state, battle_of(state).plan) == "race"
    return finishes_first(state) if races else None


def _worded(state: State, plan: Plan) -> str:
    attacker, defender = (role.lower() for role in plan.roles)
    return {
        "race": "Roll a D6 each, adding 1 for finishing first. The winner chooses.",
        "roll": "Roll a D6 each. The winner chooses.",
        "finisher": "Whoever finished placing first takes the first turn.",
        "attacker": f"The {attacker} takes the first turn.",
        "defender": f"The {defender} takes the first turn.",
    }[_first_turn_rule(state, plan)]


class Deployment(Mechanic, frozen=True, tag="deployment"):
    title: ClassVar[str] = "Deployment (armies)"
    system: ClassVar[System] = "army"

    width: Annotated[int, setting("Table width, in inches", "house", 48, 144)] = 72
    depth: Annotated[int, setting("Table depth, in inches", "house", 36, 72)] = 48
    meeting_bonus: Annotated[
        bool, setting("Finishing first adds 1 to a first-turn roll that the book lacks", "house")
    ] = True

    def needs(self) -> Iterable[type[Mechanic]]:
        return (Battle,)

    def steps(self) -> Iterable[Step]:
        yield Step("deployment", "Deployment")

    def waiting(self, state: State) -> bool:
        return not state.last(FirstTurnTaken)

    def ground(self, state: State) -> Map:
        return zone_map(state, self.width, self.depth)

    def as_played(self, state: State, item: Setting) -> Setting | None:
        plan = plan_of(state)
        if item.key == "deployment.meeting_bonus" and plan:
            return item if plan.house_first_turn and plan.first_turn == "race" else None
        return item

    def briefing(self, state: State) -> Iterable[Brief]:
        yield Brief("setup", "Table", f"{self.width}″ by {self.depth}″.", house=True)
        known = plan_of(state)
        for plan in (known,) if known else BY_GAP.values():
            yield Brief("setup", "Deployment" if known else plan.title, " ".join(plan.rules))
        plan = known or PLANS["pitched"]
        yield Brief("setup", "First turn", _worded(state, plan), house=plan.house_first_turn)
        if reminder := plan.reminder:
            yield Brief("turn", reminder.label, f"The {plan.roles[1].lower()} {reminder.rule}")
        if plan.house_scoring:
            yield Brief("scoring", plan.title, _AS_USUAL, house=True)

    def prompt(self, state: State) -> Iterable[Panel]:
        plan, setup = battle_of(state).plan, state.setup
        forms = list(self._queue_forms(state)) if plan.placing == "entries" else []
        if awaits_roll_off(state):
            ask, house = "Who rolled higher?", "Tied rolls are rolled again."
            if plan.placing != "roll":
                ask = "The counts are level. Who won the roll-off?"
                house = "Level counts are rolled off, and tied rolls are rolled again."
            forms.append(roll_off_form("deployment.tie", ask, setup))
            yield Panel(plan.title, plan.rules, tuple(forms), house=(self._size, house))
            return
        if plan.strip:
            forms.append(self._facing(state))
        figures: tuple[Listing, ...] = ()
        if starter := places_first(state):
            title = f"{setup.name(starter)} places first"
            figures = (Listing(title, placing_order(state, starter), ticks=True),)
        yield Panel(plan.title, plan.rules, tuple(forms), figures, (self._size,))
        first = _first_by_rule(state)
        yield self._first_turn_given(state, first) if first else self._first_turn_rolled(state)

    @property
    def _size(self) -> str:
        return f"The table is {self.width}″ by {self.depth}″."

    def _facing(self, state: State) -> Form:
        if faced := state.last(Faced):
            return Form("facing", (), "The columns face", status=faced.way)
        return dice_pad("facing", "deployment.face", "Facing: 1–3 left, 4–6 right", 1, 6)

    def _queue_forms(self, state: State) -> Iterable[Form]:
        for side in SIDES:
            if len(entries := queueable(state, side)) > 1:
                buttons = tuple(
                    button(name, "deployment.queue", side=side, entry=entry)
                    for entry, name in entries.items()
                )
                label = f"Change {state.setup.name(side)}'s order of march: tap who comes next"
                yield Form(f"queue-{side}", buttons, label, layout="fold")

    def _first_turn_given(self, state: State, side: Side) -> Panel:
        plan, title = battle_of(state).plan, f"{state.setup.name(side)} goes first"
        begin = button("Both armies are deployed", "deployment.begin", tone="main", first=side)
        rule, forms = (_worded(state, plan),), (Form("begin", (begin,)),)
        if plan.house_first_turn:
            return Panel(title, forms=forms, house=rule)
        return Panel(title, rule, forms)

    def _first_turn_rolled(self, state: State) -> Panel:
        bonus, winner = _bonus(state), roll_off_winner(state, "first turn")
        name = state.setup.name
        adds = f", and {name(bonus)} adds 1 for finishing first" if bonus else ""
        rule = f"Roll a D6 each{adds}. The winner chooses who goes first."
        buttons = [
            button(f"{name(side)} goes first", "deployment.begin", tone=side, first=side)
            for side in SIDES
        ]
        if not winner:
            buttons.append(
                button("Roll for me", "deployment.roll", tone="quiet", winner=ROLL_FOR_ME)
            )
        form = Form("begin", tuple(buttons), f"{name(winner)} won, and chooses" if winner else "")
        if not battle_of(state).plan.house_first_turn:
            return Panel("First turn", (rule,), (form,))
        return Panel("First turn", forms=(form,), house=(rule,))

    def chips(self, state: State) -> Iterable[Chip]:
        if not state.turn or state.step == END:
            return
        reminder, defender = battle_of(state).plan.reminder, defender_of(state)
        if reminder and defender and (state.turn == 1 or not reminder.first_turn_only):
            name = state.setup.name(defender)
            yield Chip(reminder.label, name, defender, f"{name} {reminder.rule}")

    def closing(self, state: State) -> Iterable[Panel]:
        if (plan := battle_of(state).plan).house_scoring:
            yield Panel(plan.title, house=(_AS_USUAL,))

    def report(self, state: State) -> Iterable[Panel]:
        if first := state.last(FirstTurnTaken):
            battle, name = battle_of(state).name(state.setup), state.setup.name(first.side)
            yield Panel("Deployment", (f"{battle}. {name} took the first turn.",))

    def findings(self, state: State, side: Side) -> Iterable[tuple[str, str]]:
        if first := state.last(FirstTurnTaken):
            yield "First turn", "Went first" if first.side == side else "Went second"

    @command(Who.OWNER, ("deployment",))
    def queue(self, state: State, tap: Tap) -> Events:
        side = tap.side()
        entries = queueable(state, side) if battle_of(state).plan.placing == "entries" else {}
        rule = "Each entry marches once. Machines and monsters cannot lead; characters come last."
        entry = tap.choice("entry", entries, rule)
        yield Queued(side, entry, entries[entry])

    @command(Who.SCORER, ("deployment",))
    def tie(self, state: State, tap: Tap) -> Events:
        if not awaits_roll_off(state):
            refuse("It is already settled who places first.")
        yield roll_off(state, tap, "deploy", "to place first")

    @command(Who.SCORER, ("deployment",))
    def face(self, state: State, tap: Tap) -> Events:
        if not battle_of(state).ambushed or state.last(Faced):
            refuse("There is no facing to roll for.")
        dice = tap.dice(1, 6)
        yield Faced(dice, "left" if dice.total <= 3 else "right")

    @command(Who.SCORER, ("deployment",))
    def roll(self, state: State, tap: Tap) -> Events:
        if _first_by_rule(state) or awaits_roll_off(state):
            refuse("There is no roll for the first turn now.")
        yield roll_off(state, tap, "first turn", "for the first turn", _bonus(state))

    @command(Who.SCORER, ("deployment",))
    def begin(self, state: State, tap: Tap) -> Events:
        plan, first = battle_of(state).plan, tap.side("first")
        if plan.placing == "roll" and awaits_roll_off(state):
            refuse("Roll for who places first. That settles who takes the first turn.")
        if _first_by_rule(state) not in (None, first):
            refuse(_worded(state, plan))
        yield FirstTurnTaken(first)
