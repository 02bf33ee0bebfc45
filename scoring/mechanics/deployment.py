"""Deploying two armies for their kind of battle, and who takes the first turn."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from scoring.engine.briefs import Brief
from scoring.engine.dice import Dice
from scoring.engine.events import Event
from scoring.engine.forces import SIDES, Side, System, enemy
from scoring.engine.maps import Area, Map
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
    Item,
    Listing,
    Panel,
    button,
    dice_pad,
)
from scoring.engine.settings import setting
from scoring.engine.state import END, Setup, State
from scoring.engine.taps import Tap, refuse
from scoring.mechanics.battle import Battle, BattleChosen
from scoring.mechanics.battle_plans import PLANS, Plan
from scoring.mechanics.placing import (
    Queued,
    battle_of,
    finishes_first,
    placements,
    places_first,
    placing_order,
    queueable,
)
from scoring.mechanics.roll_offs import roll_off, roll_off_form, roll_off_winner


class Faced(Event, frozen=True, tag="deployment.faced/1"):
    dice: Dice
    way: str

    def tell(self, setup: Setup) -> str:
        return f"The ambushed columns face {self.way} ({self.dice})."


class FirstTurnTaken(Event, frozen=True, tag="deployment.first_turn/1"):
    side: Side

    def tell(self, setup: Setup) -> str:
        return f"Both armies are deployed. {setup.name(self.side)} takes the first turn."


def _plan(state: State) -> Plan | None:
    """None while the kind of battle waits on the march."""
    chosen, battle = state.last(BattleChosen), state.mechanic(Battle)
    assert battle
    return PLANS.get(chosen.kind if chosen else battle.kind)


class Deployment(Mechanic, frozen=True, tag="deployment"):
    title: ClassVar[str] = "Deployment (armies)"
    system: ClassVar[System] = "army"

    width: Annotated[int, setting("Table width, in inches", "house", 48, 144)] = 72
    depth: Annotated[int, setting("Table depth, in inches", "house", 36, 72)] = 48
    meeting_bonus: Annotated[
        bool, setting("Meeting Engagement: finishing first adds 1 to the first-turn roll", "house")
    ] = True

    def needs(self) -> Iterable[type[Mechanic]]:
        return (Battle,)

    def steps(self) -> Iterable[Step]:
        yield Step("deployment", "Deployment")

    def waiting(self, state: State) -> bool:
        return not state.last(FirstTurnTaken)

    def ground(self, state: State) -> Map:
        """It lies landscape, with Red's edge at the bottom."""
        battle, plan = state.last(BattleChosen), _plan(state)
        ambushed = battle.ambushed if battle else None
        zones = tuple(self._zones(state.setup, plan, ambushed))
        turns = 1 if ambushed == "red" else 3
        return Map(self.depth, self.width, zones, (), turns, not state.setup.scenario.own)

    def _zones(self, setup: Setup, plan: Plan | None, ambushed: Side | None) -> Iterable[Area]:
        shape = plan or PLANS["pitched"]
        sides = (enemy(ambushed), ambushed) if ambushed else SIDES
        known = plan and (ambushed or not plan.strip)
        for end, side, depth in zip((-1, 1), sides, shape.depths(self.depth), strict=True):
            role = "Ambusher" if end < 0 else "Ambushed"
            label = f"{setup.name(side) if known else role} · {depth:g}″"
            yield Area(
                end * (self.depth - depth) / 2,
                0,
                depth,
                self.width - 2 * shape.flank,
                label if plan else "The zones depend on the march",
                side if known else None,
            )

    def briefing(self, state: State) -> Iterable[Brief]:
        yield Brief("setup", "Table", f"{self.width}″ by {self.depth}″.", house=True)
        known = _plan(state)
        for plan in (known,) if known else PLANS.values():
            yield Brief("setup", plan.title, " ".join(plan.rules))
        if not known or not known.strip:
            rule = "Roll a D6 each, adding 1 for finishing first. The winner chooses."
            borrowed = bool(known and known.borrows_first_turn)
            if borrowed and not self.meeting_bonus:
                rule = "Roll a D6 each. The winner chooses."
            yield Brief("setup", "First turn", rule, house=borrowed)

    def _bonus(self, state: State) -> Side | None:
        earned = self.meeting_bonus or not battle_of(state).plan.borrows_first_turn
        return finishes_first(state) if earned else None

    def prompt(self, state: State) -> Iterable[Panel]:
        battle = battle_of(state)
        if battle.ambushed:
            yield self._ambush(state, battle.ambushed)
            return
        setup, title, rules = state.setup, battle.plan.title, battle.plan.rules
        forms = tuple(self._queue_forms(state)) if battle.plan.order_of_march else ()
        if starter := places_first(state):
            items = placing_order(state, starter)
            order = Listing(f"{setup.name(starter)} places first", items, ticks=True)
            yield Panel(title, rules, forms, (order,), (self._size,))
            yield self._first_turn(state)
        else:
            ask = "The counts are level. Who won the roll-off?"
            tie = roll_off_form("deployment.tie", ask, setup)
            house = self._size, "Level counts are rolled off, and tied rolls are rolled again."
            yield Panel(title, rules, (*forms, tie), house=house)

    @property
    def _size(self) -> str:
        return f"The table is {self.width}″ by {self.depth}″."

    def _ambush(self, state: State, ambushed: Side) -> Panel:
        sides = ambushed, enemy(ambushed)
        order = tuple(
            Item(name, side) for side in sides for name in placements(state, side).values()
        )
        done = button("Both armies are deployed", "deployment.begin", tone="main", first=sides[1])
        facing = dice_pad("facing", "deployment.face", "Facing: 1–3 left, 4–6 right", 1, 6)
        if faced := state.last(Faced):
            facing = Form("facing", (), "The columns face", status=faced.way)
        listing = Listing(f"{state.setup.name(ambushed)} places first", order, ticks=True)
        forms, plan = (facing, Form("begin", (done,))), battle_of(state).plan
        return Panel(plan.title, plan.rules, forms, (listing,), (self._size,))

    def _queue_forms(self, state: State) -> Iterable[Form]:
        for side in SIDES:
            if len(entries := queueable(state, side)) > 1:
                buttons = tuple(
                    button(name, "deployment.queue", side=side, entry=entry)
                    for entry, name in entries.items()
                )
                label = f"Change {state.setup.name(side)}'s order of march: tap who comes next"
                yield Form(f"queue-{side}", buttons, label, layout="fold")

    def _first_turn(self, state: State) -> Panel:
        bonus, winner = self._bonus(state), roll_off_winner(state, "first turn")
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
        house = []
        if battle_of(state).plan.borrows_first_turn:
            but = "" if self.meeting_bonus else ", but finishing first adds nothing"
            house.append(f"The first turn is rolled for as in a Pitched Battle{but}.")
        return Panel("First turn", (rule,), (form,), house=tuple(house))

    def chips(self, state: State) -> Iterable[Chip]:
        if state.turn == 1 and state.step != END and (ambushed := battle_of(state).ambushed):
            rule = "cannot use war machines or chariots in its first turn."
            name = state.setup.name(ambushed)
            yield Chip("Ambushed", name, ambushed, f"{name} {rule}")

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
        entries = queueable(state, side) if battle_of(state).plan.order_of_march else {}
        rule = "Each entry marches once. Machines and monsters cannot lead; characters come last."
        entry = tap.choice("entry", entries, rule)
        yield Queued(side, entry, entries[entry])

    @command(Who.SCORER, ("deployment",))
    def tie(self, state: State, tap: Tap) -> Events:
        if battle_of(state).ambushed or places_first(state):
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
        if battle_of(state).ambushed or not places_first(state):
            refuse("There is no roll for the first turn now.")
        yield roll_off(state, tap, "first turn", "for the first turn", self._bonus(state))

    @command(Who.SCORER, ("deployment",))
    def begin(self, state: State, tap: Tap) -> Events:
        if tap.side("first") == battle_of(state).ambushed:
            refuse("The ambusher takes the first turn.")
        yield FirstTurnTaken(tap.side("first"))
