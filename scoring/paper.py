"""A game that was played away from the app. Its log holds the result, and nothing of the play."""

from decimal import Decimal
from typing import ClassVar

from msgspec.structs import replace

from scoring.engine.asides import Noted
from scoring.engine.ending import BattleEnded, Finished, result_of
from scoring.engine.events import Event, StepBegan
from scoring.engine.forces import SIDES, Side, System
from scoring.engine.game import Entry, Game, replay
from scoring.engine.records import Recorded, SideRecord
from scoring.engine.scenario import Mechanics, Scenario
from scoring.engine.state import END, Setup, Started, State
from scoring.engine.sums import Adjusted
from scoring.engine.verdicts import DEFEATS
from scoring.engine.words import figure

_REMINDER = (
    "This game was played on paper. A result that the totals did not decide stands when it is "
    "finished again. To change anything else, such as its Glory, enter it again from its report."
)


class _Verdict(BattleEnded, frozen=True, tag=False):
    """Never stored. Nobody knows in which turn it happened, so it is told without one."""

    @property
    def decisive(self) -> bool:
        return True

    def tell(self, setup: Setup) -> str:
        if not self.loser:
            return "It was ruled a draw, whatever the totals."
        return f"{setup.name(self.loser)} {DEFEATS[self.how]}."


class Transcribed(Event, frozen=True, tag="paper.transcribed/1"):
    # Without it the game would be empty, and would finish as a draw at 0–0.
    irreversible: ClassVar[bool] = True

    red: Decimal
    blue: Decimal
    red_glory: int = 0
    blue_glory: int = 0
    loser: Side | None = None  # Set if it lost whatever the totals.
    how: str = "points"  # With no loser, "ruled" is a draw whatever the totals.

    def apply(self, state: State) -> State:
        """Leave the facts that the final sums read, so that a reopened game keeps its result."""
        totals = tuple(Adjusted(side, getattr(self, side), "Total on paper") for side in SIDES)
        state = super().apply(state).with_facts(Adjusted, totals)
        if self.how == "points":
            return state
        return state.with_facts(BattleEnded, [_Verdict(self.how, self.loser, END, 0)])

    def tell(self, setup: Setup) -> str:
        red, blue = setup.names.values()
        totals = f"{red} scored {figure(self.red)} and {blue} {figure(self.blue)}"
        told = f"Entered from paper: {totals}."
        if self.red_glory or self.blue_glory:
            told += f" {red} earned {self.red_glory} Glory and {blue} {self.blue_glory}."
        return told


def scenario(key: str, title: str, system: System) -> Scenario:
    return Scenario(key, title, system, "Played on paper.", Mechanics(), (_REMINDER,))


def transcribe(
    setup: Setup, sheet: Transcribed, *, drawn: bool = False, notes: str = "", at: float = 0
) -> Game:
    """The whole log. `drawn` makes it a draw whatever the totals."""
    if drawn and sheet.red != sheet.blue:
        sheet = replace(sheet, how="ruled")
    taps: list[tuple[Event, ...]] = [
        (Started(setup), StepBegan(END, 0)),
        (
            sheet,
            Finished(result_of(sheet.apply(State(setup)))),
            Recorded(SideRecord(sheet.red_glory), SideRecord(sheet.blue_glory)),
        ),
    ]
    if notes:
        taps.append((Noted(notes),))
    return replay(Entry(n, "referee", events, at) for n, events in enumerate(taps, 1))


def is_paper(state: State) -> bool:
    return not state.setup.scenario.mechanics
