"""Deeds that the app awards by itself, from what is recorded."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import Annotated, ClassVar, NamedTuple

from scoring.engine.briefs import Brief
from scoring.engine.ending import Reopened
from scoring.engine.events import Event, InTurn
from scoring.engine.forces import Side, Unit
from scoring.engine.mechanic import Correction, Events, Mechanic, Report, Who, command
from scoring.engine.prompts import Field, Option
from scoring.engine.scenario import Scenario
from scoring.engine.settings import setting
from scoring.engine.state import Setup, State
from scoring.engine.taps import Tap
from scoring.engine.words import listed
from scoring.mechanics.casualties import NOBODY, fallen, is_out, killers
from scoring.mechanics.deeds import Deed, Deeds, listed_deeds
from scoring.mechanics.deeds_done import DeedDone, done
from scoring.mechanics.doers import Credit, Crediting, DeedJudge, doer, doer_options
from scoring.mechanics.morale import MoraleChecked
from scoring.mechanics.roles import playing
from scoring.mechanics.tallies import Tally

KILL, ELITE_KILL, MORALE = "kill", "Elite kill", "Morale check passed"
_LINE = re.compile(
    r"(?P<deed>[^:]+?)\s*:\s*(?P<times>[1-9]\d?)\s*[x×]\s*(?P<what>.+?)(?P<one> by one model)?",
    re.IGNORECASE | re.ASCII,
)


class _Rule(NamedTuple):
    deed: str
    times: int
    what: str  # In lower case.
    one_model: bool


@lru_cache(maxsize=1024)
def _read(line: str) -> _Rule | None:
    parts = _LINE.fullmatch(line)
    if not parts:
        return None
    return _Rule(parts["deed"], int(parts["times"]), parts["what"].casefold(), bool(parts["one"]))


class DeedEarned(InTurn, frozen=True, tag="deed.earned/1"):
    """It follows the fact that earned it, and goes if a correction takes that fact away."""

    done: DeedDone

    def apply(self, state: State) -> State:
        return self.done.apply(super().apply(state))

    def tell(self, setup: Setup) -> str:
        return f"That earns {self.done.doer(setup)} the Deed “{self.done.deed}”."


class DeedOverruled(InTurn, frozen=True, tag="deed.overruled/1"):
    """The referee's ruling on a Deed, after which the app leaves that Deed alone."""

    done: DeedDone

    def apply(self, state: State) -> State:
        return self.done.apply(super().apply(state))

    def tell(self, setup: Setup) -> str:
        return self.done.tell(setup)


def _credits(state: State) -> Iterator[Credit]:
    units = state.setup.units
    for id, killer in killers(state).items():
        for what in (KILL, ELITE_KILL) if units[id].elite else (KILL,):
            yield Credit(what, units[killer].side, killer, fallen(state)[id])
    for check in state.all(MoraleChecked):
        if check.outcome in ("passed", "recovered"):
            yield Credit(MORALE, check.side, "", check)
    for mechanic in state.setup.scenario.mechanics:
        if isinstance(mechanic, Crediting):
            yield from mechanic.credits(state)


def _completes(rule: _Rule, latest: Credit, credits: list[Credit]) -> bool:
    if latest.what.casefold() != rule.what or (rule.one_model and not latest.unit):
        return False
    things = {
        place if credit.thing is None else (credit.thing,)
        for place, credit in enumerate(credits)
        if (credit.what, credit.side) == (latest.what, latest.side)
        and (credit.unit == latest.unit or not rule.one_model)
    }
    return len(things) >= rule.times


def _overruled(state: State) -> list[str]:
    return [fact.done.deed for fact in state.all(DeedOverruled)]


def _listed(state: State) -> dict[str, Deed]:
    deeds = state.mechanic(Deeds)
    assert deeds
    return listed_deeds(deeds)


class KnownDeeds(DeedJudge, frozen=True, tag="known_deeds"):
    title: ClassVar[str] = "Deeds that the app awards"

    rules: Annotated[
        tuple[str, ...],
        setting("When each is done (one a line, as Reaper: 3 x kill by one model)", "book"),
    ] = ()

    def needs(self) -> Iterable[type[Mechanic]]:
        return (Deeds,)

    def problems(self, scenario: Scenario) -> Iterable[str]:
        others = (m.credited() for m in scenario.mechanics if isinstance(m, Crediting))
        counts = [KILL, ELITE_KILL, MORALE, *(what for credited in others for what in credited)]
        for line in self.rules:
            if not (rule := _read(line)):
                yield f"“{line}” is not a rule. Write it like “Reaper: 3 x kill by one model”."
            elif rule.what not in {what.casefold() for what in counts}:
                yield f"“{line}” counts something unknown. This scenario counts: {listed(counts)}."

    def _rules(self, state: State) -> list[_Rule]:
        """A club may have struck a Deed off its list, and then that Deed's rule is idle."""
        return [
            rule for line in self.rules if (rule := _read(line)) and rule.deed in _listed(state)
        ]

    def doubts(self, state: State, deed: str, side: Side, victim: Unit | None) -> str:
        """A claim by hand must not pass over a tally's own points, or come before the end."""
        tallies = [m for m in state.setup.scenario.mechanics if isinstance(m, Tally)]
        for rule in (rule for rule in self._rules(state) if rule.deed == deed):
            if (
                victim
                and rule.what in (KILL, ELITE_KILL.casefold())
                and not is_out(state, victim.id)
            ):
                return f"“{deed}” needs a kill, and {state.setup.title(victim)} is not out."
            for scored, *kept in (tally.credited() for tally in tallies):
                if rule.what in map(str.casefold, kept):
                    return f"“{deed}” is judged when the game is finished."
                if (rule.what, rule.times) == (scored.casefold(), 1):
                    return f"Count it under “{scored}”, and the app awards “{deed}” with it."
        return ""

    def _earned(self, state: State, fact: Event | None, but: str = "") -> Iterator[DeedEarned]:
        settled = {but, *done(state), *_overruled(state)}
        rules = [rule for rule in self._rules(state) if rule.deed not in settled]
        credits = list(_credits(state)) if rules else []
        turn = fact.turn if isinstance(fact, InTurn) else state.turn
        for latest in (credit for credit in credits if credit.fact is fact):
            for rule in rules:
                deed = _listed(state)[rule.deed]
                open_to = rule.deed not in settled and latest.side in playing(state, deed.role)
                if open_to and _completes(rule, latest, credits):
                    settled.add(rule.deed)
                    unnamed = bool(fact) and not latest.unit and latest.what != MORALE
                    yield DeedEarned(
                        turn, deed.done(turn, latest.side, latest.unit or None, unnamed=unnamed)
                    )

    def react(self, state: State, event: Event, tap: Tap) -> Events:
        if isinstance(event, Reopened):
            # What was earned by how the game ended is judged again when it is next finished.
            closing = {c.what.casefold() for c in _credits(state) if not c.fact}
            names = {rule.deed for rule in self._rules(state) if rule.what in closing}
            earned = (f.done for f in state.all(DeedEarned) if f.done.deed in names)
            held = {f.deed: f for f in earned if done(state).get(f.deed) == f}
            return [DeedDone(f.turn, name, None, None, 0) for name, f in held.items()]
        if isinstance(event, InTurn) and not isinstance(event, DeedEarned | DeedDone):
            # A Deed that was ticked in the same tap is about to be recorded anyway.
            return list(self._earned(state, event, but=tap.get("deed")))
        return ()

    def reckon(self, state: State) -> Events:
        return self._earned(state, None) if state.turn else ()

    def briefing(self, state: State) -> Iterable[Brief]:
        if names := listed(dict.fromkeys(rule.deed for rule in self._rules(state)), ""):
            rule = f"{names}. For a Deed of one model, note who did each thing."
            yield Brief("scoring", self.title, rule)

    def corrections(self, state: State) -> Iterable[Correction]:
        if names := dict.fromkeys(rule.deed for rule in self._rules(state)):
            doers = (Option(NOBODY, "Nobody"), *doer_options(state))
            fields = (
                Field("deed", "Which Deed", "select", tuple(Option(n, n) for n in names)),
                Field("by", "Goes to", "select", doers),
            )
            label = "Overrule a Deed that the app awards"
            yield Correction(label, "known_deeds.rule", (DeedOverruled,), fields, ("deed",), "once")

    def reported(self, event: Event) -> Report | None:
        if not isinstance(event, DeedOverruled):
            return None
        fact = event.done
        return Report(
            "known_deeds.rule", {"deed": fact.deed, "by": fact.unit or fact.side or NOBODY}
        )

    @command(Who.CORRECTION, "battle")
    def rule(self, state: State, tap: Tap) -> Events:
        deed = _listed(state)[tap.choice("deed", _listed(state), "Choose a Deed.")]
        side: Side | None
        side, unit = (None, "") if tap.get("by") == NOBODY else doer(state, tap)
        yield DeedOverruled(state.turn_played, deed.done(state.turn_played, side, unit or None))
