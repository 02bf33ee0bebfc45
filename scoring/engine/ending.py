"""How any game ends: on time, by concession or stopped early; then the reveal and the sums."""

from collections.abc import Iterable
from typing import ClassVar

from msgspec.structs import replace

from scoring.engine.events import AtTheEnd, Event, InTurn, Revealed
from scoring.engine.forces import SIDES, Side, enemy
from scoring.engine.mechanic import Events, Mechanic, Report, Who, command
from scoring.engine.prompts import (
    REASON,
    Button,
    Field,
    Form,
    Item,
    Listing,
    Panel,
    button,
    side_options,
)
from scoring.engine.records import Recorded, record
from scoring.engine.score import Result
from scoring.engine.state import END, Setup, State
from scoring.engine.sums import Adjusted, score
from scoring.engine.taps import MOST_POINTS, Tap, refuse
from scoring.engine.verdicts import DEFEATS, headline_of
from scoring.engine.words import sentence


def adjustment(setup: Setup) -> Form:
    fields = (
        Field("side", "Side", "radio", side_options(setup)),
        Field("points", "Points, such as 2 or -1, before any doubling", "number", (), -9, 9),
        REASON,
    )
    return Form("adjust", (button("Adjust", "end.adjust"),), "Adjust points", fields, "fold")


class BattleEnded(AtTheEnd, frozen=True, tag="battle.called/1"):
    """The battle is cut short. Nothing is revealed yet, so a slip can still be undone."""

    how: str
    loser: Side | None
    step: str  # Where play stood, and would go on from.
    turn: int
    belated: bool = False  # It happened at the end of the turn before.
    words: str = ""  # A mechanic's own sentence for it. With no loser, it is then a draw.

    @property
    def decisive(self) -> bool:
        """Whether it settles the result, whatever the totals."""
        return bool(self.loser or self.words)

    def apply(self, state: State) -> State:
        state = replace(super().apply(state), step=END)
        if self.decisive and not self.belated:
            return state
        return replace(state, turn=self.turn - 1, as_of=self.turn - 1)

    def tell(self, setup: Setup) -> str:
        if self.words:
            return self.words
        if not self.loser:
            return f"Stopped early, and scored as of the end of turn {self.turn - 1}."
        if self.how == "wiped_out":
            return f"{setup.name(self.loser)} has no models left."
        lost = f"{setup.name(self.loser)} {DEFEATS[self.how]}"
        if self.turn:
            return f"{lost} in turn {self.turn - self.belated}."
        # Only a game played on paper is at its end without having had a turn.
        return f"{lost}." if self.step == END else f"{lost} before the battle."


def call(
    state: State, how: str, loser: Side | None, *, belated: bool = False, words: str = ""
) -> BattleEnded:
    """End the battle now.

    A mechanic with an ending of its own gives its sentence as `words`, and a key of at most 16
    characters as `how`. It names the loser, or None for a draw.
    """
    if earlier := state.last(BattleEnded):
        refuse(f"The battle is already over. {earlier.tell(state.setup)}")
    return BattleEnded(how, loser, state.step, state.turn, belated, words)


class Resumed(Event, frozen=True, tag="battle.resumed/1"):
    step: str
    turn: int

    def apply(self, state: State) -> State:
        return state.in_play(self.step, self.turn)

    def tell(self, setup: Setup) -> str:
        return "The totals decide after all." if self.step == END else "Play goes on."


class Finished(Event, frozen=True, tag="game.finished/1"):
    about_the_result: ClassVar[bool] = True

    result: Result

    def apply(self, state: State) -> State:
        return replace(state, result=self.result, step=END)

    def tell(self, setup: Setup) -> str:
        return f"{headline_of(self.result, setup.names)}."


class Abandoned(Event, frozen=True, tag="game.abandoned/1"):
    about_the_result: ClassVar[bool] = True

    def apply(self, state: State) -> State:
        return replace(state, abandoned=True)

    def tell(self, setup: Setup) -> str:
        return "The game was abandoned, with no result."


class Reopened(Event, frozen=True, tag="game.reopened/1"):
    about_the_result: ClassVar[bool] = True

    reason: str

    def apply(self, state: State) -> State:
        return replace(state, result=None, abandoned=False)

    def tell(self, setup: Setup) -> str:
        return f"The game was reopened: {sentence(self.reason)}"


def _between_turns(state: State) -> bool:
    return state.setup.scenario.steps[state.step][0].between_turns


def turn_reached(state: State) -> int:
    """The latest turn that has begun, even if an early stop has left it out."""
    return (state.last(BattleEnded) or state).turn


def left_out(state: State) -> list[InTurn]:
    """What was recorded in the unfinished turn, and so does not count."""
    if state.as_of is None:
        return []
    facts = (fact for kind in state.facts for fact in state.ever(kind))
    return [fact for fact in facts if isinstance(fact, InTurn) and fact.turn > state.as_of]


def result_of(state: State) -> Result:
    totals, called = score(state), state.last(BattleEnded)
    if called and called.loser:
        why = f"{called.tell(state.setup)} That loses the game, whatever the totals."
        return Result(totals, enemy(called.loser), called.how, why)
    if called and called.decisive:
        return Result(totals, None, called.how, called.tell(state.setup))
    for mechanic in state.setup.scenario.mechanics:
        if ruled := mechanic.verdict(state):
            why = f"{called.tell(state.setup)} {ruled.words}" if called else ruled.words
            return Result(totals, ruled.winner, ruled.how, why)
    leader = totals.leader
    why = f"{state.setup.name(leader)} has the higher total." if leader else "The totals are equal."
    if called:
        return Result(totals, leader, called.how, f"{called.tell(state.setup)} {why}")
    return Result(totals, leader, "points", why)


class Ending(Mechanic, frozen=True, tag="end"):
    title: ClassVar[str] = "Result"

    def prompt(self, state: State) -> Iterable[Panel]:
        if state.turn:
            for mechanic in state.setup.scenario.mechanics:
                yield from mechanic.closing(state)
        called = state.last(BattleEnded)
        rules = [called.tell(state.setup) if called else "The last turn is over."]
        if state.all_revealed:
            buttons = [button("Finish the game", "end.finish", tone="main")]
        else:
            rules.append("Make any last private claims first: the reveal cannot be unseen.")
            buttons = [button("Reveal and finish", "end.finish", tone="main")]
        if called:
            label = "Let the totals decide" if called.step == END else "Play on instead"
            buttons.append(button(label, "end.resume", tone="quiet"))
        house = ("What happened in the unfinished turn does not count.",) if state.as_of else ()
        items = tuple(Item(fact.tell(state.setup), struck=True) for fact in left_out(state))
        if items:
            rules.append("If anything that is left out really happened earlier, correct its turn.")
        figures = (Listing("Left out", items),) if items else ()
        finish = Form("finish", tuple(buttons))
        yield Panel("The final sums", tuple(rules), (finish,), figures, house)

    def endings(self, state: State) -> Iterable[Button]:
        if not state.last(BattleEnded):
            for side in SIDES:
                yield button(
                    f"{state.setup.name(side)} concedes", "end.concede", side=side, tone=side
                )
        if state.turn > 1 and state.step != END and not _between_turns(state):
            note = f"scored as of turn {state.turn - 1}"
            yield button("Stop early", "end.stop", note=note)
        yield button("Abandon", "end.abandon", note="no result")

    def reported(self, event: Event) -> Report | None:
        return Report("end.resume", {}) if isinstance(event, Resumed) else None

    def undermined(self, event: Event, was: State, now: State) -> bool:
        """A battle ends only once, and what was noted at its end goes if play went on.

        Playing on takes back the ending that the referee saw, and no other.
        """
        if isinstance(event, Resumed):
            seen, ending = was.last(BattleEnded), now.last(BattleEnded)
            return not (seen and ending) or (seen.how, seen.loser) != (ending.how, ending.loser)
        if isinstance(event, BattleEnded) and now.last(BattleEnded):
            return True
        return isinstance(event, AtTheEnd) and was.step == END != now.step

    @command(Who.SCORER, "unfinished")
    def concede(self, state: State, tap: Tap) -> Events:
        yield call(state, "conceded", tap.side())

    @command(Who.REFEREE, "battle")
    def stop(self, state: State, tap: Tap) -> Events:
        if state.step == END:
            refuse("The battle is already over. Finish the game instead.")
        if _between_turns(state):
            refuse(f"Turn {state.turn} is complete. Say that there is no time for another.")
        if state.turn < 2:
            refuse("No turn is finished yet, so there is nothing to score. Abandon it instead.")
        yield call(state, "stopped", None)

    @command(Who.REFEREE, (END,))
    def resume(self, state: State, tap: Tap) -> Events:
        called = state.last(BattleEnded) or refuse("The last turn has been played.")
        yield Resumed(called.step, called.turn)

    @command(Who.REFEREE, "unfinished")
    def abandon(self, state: State, tap: Tap) -> Events:
        yield Abandoned()

    @command(Who.SCORER, (END,))
    def finish(self, state: State, tap: Tap) -> Events:
        on_paper = not state.setup.scenario.mechanics
        if on_paper and not state.last(Adjusted):
            refuse("The result from paper was undone. Enter it again, or abandon this game.")
        for mechanic in state.setup.scenario.mechanics:
            if why := mechanic.unsettled(state):
                refuse(why)
        for (side, key), secret in sorted(tap.vault.items(), reverse=True):
            if state.revealed(side, key) is None:
                yield (reveal := Revealed(side, key, secret))
                state = reveal.apply(state)
        for mechanic in state.setup.scenario.mechanics:
            for event in mechanic.reckon(state):
                yield event
                state = event.apply(state)
        yield (finished := Finished(result_of(state)))
        # No mechanic can work out the Glory that was copied from paper.
        copied = state.last(Recorded) if on_paper else None
        yield copied or record(finished.apply(state))

    @command(Who.REFEREE, "always")
    def reopen(self, state: State, tap: Tap) -> Events:
        if not state.over:
            refuse("This game is already open.")
        yield Reopened(tap.reason())

    @command(Who.REFEREE, "unfinished")
    def adjust(self, state: State, tap: Tap) -> Events:
        side, points = tap.side(), tap.points("points", -MOST_POINTS)
        if not points:
            refuse("An adjustment of 0 changes nothing.", "points")
        yield Adjusted(side, points, tap.reason(), state.turn)


ENDING = Ending()
