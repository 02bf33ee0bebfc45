"""The two Deeds that depend on Marks and the Asset, and so are claimed in private."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Annotated, ClassVar

from scoring.engine.briefs import Brief
from scoring.engine.events import Event, Revealed, Secret
from scoring.engine.forces import SIDES, Side, Unit, enemy
from scoring.engine.mechanic import Events, Mechanic, Who, command
from scoring.engine.presence import (
    missing,
    taking_part,
)
from scoring.engine.prompts import Field, Form, Panel, button, unit_options
from scoring.engine.scenario import Scenario
from scoring.engine.settings import setting
from scoring.engine.state import State
from scoring.engine.taps import Tap, refuse
from scoring.mechanics.casualties import fallen, is_out, killers
from scoring.mechanics.deeds import Deeds, PrivateDeeds, listed_deeds
from scoring.mechanics.deeds_done import (
    DeedDone,
    comes_first,
    done,
    last_blow,
    last_fall,
    require_not_out_before,
    require_unclaimed,
    when_done,
)
from scoring.mechanics.marks import ASSET, MARKS, Marks, secret_of

HIGH_RISK, LEADERS = "High Risk, High Reward", "Kill their Leaders"


def _own(tap: Tap) -> dict[str, Secret]:
    return {key: secret for (side, key), secret in tap.vault.items() if side == tap.side()}


def _marks(state: State, secrets: Mapping[str, Secret]) -> tuple[str, ...]:
    """A side's Marks, less any that turn out to have taken no part."""
    return tuple(id for id in secrets[MARKS].values if id not in missing(state))


def _victims(state: State, secrets: Mapping[str, Secret]) -> list[Unit]:
    """The Marks that fell while the Asset could still have struck the blow, and to no other."""
    if ASSET not in secrets or not secrets[ASSET].values:
        return []
    (asset,), falls = secrets[ASSET].values, fallen(state)
    if asset in missing(state):
        return []
    until = falls[asset].turn if is_out(state, asset) else state.turn
    marks = [id for id in secrets[MARKS].values if killers(state).get(id, asset) == asset]
    return [state.setup.units[id] for id in marks if is_out(state, id) and falls[id].turn <= until]


def _deed(
    state: State, name: str, side: Side, doer: str | None, victims: tuple[str, ...]
) -> DeedDone:
    deeds = state.mechanic(Deeds)
    assert deeds
    return DeedDone(last_fall(state, victims), name, side, doer, deeds.points, victims=victims)


def _risk(state: State, side: Side, secrets: Mapping[str, Secret], victim: Unit) -> DeedDone:
    (asset,) = secrets[ASSET].values
    return _deed(state, HIGH_RISK, side, asset, (victim.id,))


class SecretDeeds(PrivateDeeds, frozen=True, tag="secret_deeds"):
    title: ClassVar[str] = "The two secret Deeds"
    conditions: ClassVar[dict[str, str]] = {
        HIGH_RISK: "your Asset takes out one of your Marks; claimed in private",
        LEADERS: "all your Marks are taken out; claimed in private",
    }

    need_a_mark: Annotated[bool, setting(f"{LEADERS} needs at least one Mark", "house")] = True

    def needs(self) -> Iterable[type[Mechanic]]:
        return Marks, Deeds

    def problems(self, scenario: Scenario) -> Iterable[str]:
        deeds = scenario.mechanic(Deeds)
        for name in (HIGH_RISK, LEADERS):
            if deeds and name in listed_deeds(deeds):
                yield f"“{name}” is claimed in private, so leave it out of the list of Deeds."

    def _all_out(self, state: State, secrets: Mapping[str, Secret]) -> bool:
        if MARKS not in secrets:
            return False
        marks = _marks(state, secrets)
        return all(is_out(state, id) for id in marks) if marks else not self.need_a_mark

    def private(self, state: State, side: Side, secrets: Mapping[str, Secret]) -> Iterable[Panel]:
        if state.step == "marks":
            rule = (
                "Claim one here if your Asset takes out a Mark, and the other once all your Marks "
                "are out."
            )
            house = ("The second needs at least one Mark.",) if self.need_a_mark else ()
            yield Panel(self.title, (rule,), house=house, side=side)
        if not state.turn:
            return
        victims = [
            unit
            for unit in _victims(state, secrets)
            if comes_first(state, _risk(state, side, secrets, unit))
        ]
        if victims:
            known = all(unit.id in killers(state) for unit in victims)
            answer = "Claim it for" if known else "Yes, it took out"
            buttons = tuple(
                button(f"{answer} {unit.name}", "secret_deeds.risk", side=side, unit=unit.id)
                for unit in victims
            )
            question = "Your Asset struck the blow" if known else "Did your Asset strike the blow?"
            form = Form(f"risk-{side}", buttons, question)
            rule = "A Mark has fallen. Claiming this reveals your Asset and that one Mark."
            yield Panel(HIGH_RISK, (rule,), (form,), side=side)
        if LEADERS not in done(state) and self._all_out(state, secrets):
            doers = unit_options(state.setup, taking_part(state)[side])
            who = Field("unit", "Who struck the last blow?", "select", doers, blank="Not noted")
            claim = button(f"Claim {LEADERS}", "secret_deeds.leaders", side=side)
            fields = () if last_blow(state, _marks(state, secrets)) else (who,)
            rule = "All your Marks are taken out. Claiming this reveals them."
            yield Panel(
                LEADERS, (rule,), (Form(f"leaders-{side}", (claim,), "", fields),), side=side
            )

    def occasions(self, state: State, side: Side) -> Iterable[int]:
        """Any enemy Elite who is out might be a Mark."""
        foes = state.setup.force(enemy(side)).units
        return [
            fallen(state)[unit.id].turn for unit in foes if unit.elite and is_out(state, unit.id)
        ]

    def undermined(self, event: Event, was: State, now: State) -> bool:
        """High Risk goes if its Mark fell to somebody else, and the other if a Mark still stood."""
        if not (isinstance(event, DeedDone) and event.side and event.victims):
            return False
        if event.deed == LEADERS:
            # Whichever way it was awarded, the side's Marks were revealed.
            shown = now.shown.get((event.side, MARKS))
            marks = {MARKS: shown.secret} if shown else {}
            return self._all_out(was, marks) and not self._all_out(now, marks)
        return last_blow(now, event.victims) not in (
            None,
            event.unit,
            last_blow(was, event.victims),
        )

    def reckon(self, state: State) -> Events:
        """Kill their Leaders goes to whoever did it first, claimed or not, short of a ruling."""
        if any(
            fact.deed == LEADERS and (fact.ruled or fact.reason) for fact in state.all(DeedDone)
        ):
            return
        earned = []
        for side in SIDES:
            shown = state.shown.get((side, MARKS))
            secrets = {MARKS: shown.secret} if shown else {}
            if self._all_out(state, secrets) and (marks := _marks(state, secrets)):
                earned.append(_deed(state, LEADERS, side, last_blow(state, marks), marks))
        first = min(earned, key=partial(when_done, state), default=None)
        claim = done(state).get(LEADERS)
        if first and (not claim or first.turn < claim.turn):
            yield first

    def briefing(self, state: State) -> Iterable[Brief]:
        for name, condition in self.conditions.items():
            fact = done(state).get(name)
            yield Brief("deeds", name, condition, done_by=fact.side if fact else None)

    @command(Who.PRIVATE, "battle")
    def risk(self, state: State, tap: Tap) -> Events:
        side, secrets, victim = tap.side(), _own(tap), tap.unit()
        if victim not in _victims(state, secrets):
            refuse("That needs your Asset to have taken out one of your Marks.")
        deed = _risk(state, side, secrets, victim)
        if not comes_first(state, deed):
            require_unclaimed(state, HIGH_RISK)
        yield deed
        yield Revealed(side, ASSET, secrets[ASSET])
        yield Revealed(side, MARKS, secret_of("Marks", [victim]), whole=False)

    @command(Who.PRIVATE, "battle")
    def leaders(self, state: State, tap: Tap) -> Events:
        side, secrets = tap.side(), _own(tap)
        require_unclaimed(state, LEADERS)
        if not self._all_out(state, secrets):
            refuse("That needs all your Marks to be Out of Action.")
        doers = tap.units("unit", taking_part(state)[side], "Choose one of your own who is here.")
        marks = _marks(state, secrets)
        doer = last_blow(state, marks) or (doers[0].id if doers else None)
        deed = _deed(state, LEADERS, side, doer, marks)
        require_not_out_before(state, deed.unit, deed.turn)
        yield deed
        yield Revealed(side, MARKS, secrets[MARKS])
