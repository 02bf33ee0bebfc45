"""A roll-off: people name its winner, or the app rolls it."""

from scoring.engine.dice import Dice, roll
from scoring.engine.events import Event
from scoring.engine.forces import SIDES, Side, larger
from scoring.engine.prompts import ROLL_FOR_ME, Form, button
from scoring.engine.state import Setup, State
from scoring.engine.taps import Tap, refuse


class RolledOff(Event, frozen=True, tag="roll_off.won/1"):
    topic: str
    words: str
    winner: Side
    dice: tuple[tuple[Dice, Dice], ...] = ()  # Red's and Blue's, with any ties rolled again.
    bonus: Side | None = None

    def tell(self, setup: Setup) -> str:
        pairs = ", then ".join(setup.both(red.total, blue.total) for red, blue in self.dice)
        bonus = f"; {setup.name(self.bonus)} adds 1" if self.bonus else ""
        dice = f" (the app's D6: {pairs}{bonus})" if pairs else ""
        return f"{setup.name(self.winner)} won the roll-off {self.words}{dice}."


def roll_off_winner(state: State, topic: str) -> Side | None:
    return next((fact.winner for fact in state.all(RolledOff) if fact.topic == topic), None)


def roll_off(
    state: State, tap: Tap, topic: str, words: str, bonus: Side | None = None
) -> RolledOff:
    if winner := roll_off_winner(state, topic):
        refuse(f"{state.setup.name(winner)} has already won that roll-off.")
    if tap.get("winner") != ROLL_FOR_ME:
        return RolledOff(topic, words, tap.side("winner"))
    dice = []
    adds = {side: 1 if side == bonus else 0 for side in SIDES}
    while not winner:
        red, blue = roll(tap.random, 1, 6), roll(tap.random, 1, 6)
        dice.append((red, blue))
        winner = larger(red.total + adds["red"], blue.total + adds["blue"])
    return RolledOff(topic, words, winner, tuple(dice), bonus)


def roll_off_form(do: str, label: str, setup: Setup) -> Form:
    sides = (button(f"{setup.name(side)} won", do, tone=side, winner=side) for side in SIDES)
    return Form(do, (*sides, button("Roll for me", do, tone="quiet", winner=ROLL_FOR_ME)), label)
