"""Marks and the Asset: Elites picked in secret, and scored at the reveal."""

from collections.abc import Iterable, Mapping
from typing import Annotated, ClassVar

from scoring.engine.briefs import Brief
from scoring.engine.events import Event, Secret
from scoring.engine.forces import SIDES, Side, Unit, enemy
from scoring.engine.mechanic import (
    Events,
    Mechanic,
    Step,
    Who,
    command,
)
from scoring.engine.presence import (
    missing,
    taking_part,
)
from scoring.engine.prompts import Field, Form, Item, Listing, Option, Panel, button, unit_options
from scoring.engine.score import ScoreLine, line
from scoring.engine.settings import setting
from scoring.engine.state import Setup, State
from scoring.engine.taps import Tap, refuse
from scoring.engine.words import listed
from scoring.mechanics.casualties import Casualties, is_out
from scoring.mechanics.sealing import seal, sealed_values, sealing_panel, unsealed

MARKS, ASSET, NO_MARKS = "marks", "asset", "no_marks"
_GO_WITHOUT = Option("yes", "I mean to pick no Marks")


class MarksLocked(Event, frozen=True, tag="marks.locked/1"):
    def tell(self, setup: Setup) -> str:
        return "Marks and Assets are locked."


def _elites(state: State, side: Side) -> list[Unit]:
    return [unit for unit in taking_part(state)[side] if unit.elite]


def secret_of(label: str, units: Iterable[Unit]) -> Secret:
    picked = list(units)
    return Secret(label, tuple(u.id for u in picked), listed(u.name for u in picked))


def _known(state: State, side: Side, key: str) -> list[Unit]:
    shown = state.shown.get((side, key))
    return [state.setup.units[id] for id in shown.secret.values] if shown else []


class Marks(Mechanic, frozen=True, tag="marks"):
    title: ClassVar[str] = "Marks and Asset"

    most: Annotated[int, setting("Marks, at most", "text", 1, 10)] = 3
    mark: Annotated[int, setting("VP for each Mark Out of Action", "text", 0, 100)] = 2
    asset: Annotated[int, setting("VP if the Asset is not Out of Action", "text", 0, 100)] = 3
    no_elite_scores: Annotated[
        bool, setting("A side with no Elite still scores for an Asset", "house")
    ] = False

    def needs(self) -> Iterable[type[Mechanic]]:
        return (Casualties,)

    def warnings(self, setup: Setup) -> Iterable[str]:
        if setup.scenario.system != "warband":
            return
        for side in SIDES:
            if names := [unit.name for unit in setup.force(side).left_out if unit.elite]:
                yield f"{setup.name(side)} leaves out {listed(names)}, but must field every Elite."

    def steps(self) -> Iterable[Step]:
        yield Step("marks", "Marks and Asset")

    def waiting(self, state: State) -> bool:
        return not state.last(MarksLocked) and any(_elites(state, side) for side in SIDES)

    def awaits(self, state: State) -> Iterable[Side]:
        return unsealed(state, MARKS)

    def _rule(self, state: State) -> str:
        elites = "characters" if state.setup.scenario.system == "army" else "Elites"
        return (
            f"Pick up to {self.most} enemy {elites} as Marks ({self.mark} VP each if taken out), "
            f"and one of your own as the Asset ({self.asset} VP if it is not)."
        )

    def briefing(self, state: State) -> Iterable[Brief]:
        yield Brief("scoring", self.title, f"Secret, and scored at the end. {self._rule(state)}")

    def prompt(self, state: State) -> Iterable[Panel]:
        rules = [self._rule(state)]
        if state.setup.scenario.system == "army":
            rules.append("The general counts as a character.")
        lock = button("Lock them and begin", "marks.lock", tone="main")
        house = []
        if not all(_elites(state, side) for side in SIDES):
            scores = (
                "but still scores for one" if self.no_elite_scores else "and scores nothing for one"
            )
            house.append(f"A side with no Elite has no Asset, {scores}. Its enemy has no Marks.")
        waiting = unsealed(state, MARKS)
        yield sealing_panel(
            "Marks and Asset", tuple(rules), waiting, lock, tuple(house), setup=state.setup
        )

    def private(self, state: State, side: Side, secrets: Mapping[str, Secret]) -> Iterable[Panel]:
        if state.step != "marks" or (side, MARKS) in state.shown:
            return
        foes, own = (unit_options(state.setup, _elites(state, s)) for s in (enemy(side), side))
        marks, asset = sealed_values(secrets, MARKS), sealed_values(secrets, ASSET)
        without = (_GO_WITHOUT.value,) if MARKS in secrets and not marks else ()
        label = f"Your Marks, up to {self.most}"
        fields = (
            Field(MARKS, label, "checks", foes, high=self.most, ticked=marks),
            Field(
                NO_MARKS,
                "If you tick none",
                "checks",
                (_GO_WITHOUT,) if foes else (),
                ticked=without,
            ),
            Field(ASSET, "Your Asset", "radio", own, value=asset[0] if asset else ""),
        )
        done = button("Seal them", "marks.seal", side=side, tone="main")
        form = Form(f"marks-{side}", (done,), fields=tuple(f for f in fields if f.options))
        title = f"{'Change' if MARKS in secrets else 'Seal'} your Marks and Asset"
        rules = [self._rule(state)]
        if lost := [
            state.setup.title(state.setup.units[id]) for id in marks + asset if id in missing(state)
        ]:
            rules.append(f"{listed(lost)} went missing after all, so choose again.")
        yield Panel(title, tuple(rules), (form,), side=side)

    def lines(self, state: State, side: Side) -> Iterable[ScoreLine]:
        if not state.all_revealed or not state.turn:
            return
        for unit in _known(state, side, MARKS):
            if is_out(state, unit.id):
                yield line("Marks", f"{unit.name}, taken out", self.mark)
            else:
                yield line("Marks", f"{unit.name}, got away", 0)
        for unit in _known(state, side, ASSET):
            if is_out(state, unit.id) or unit.id in missing(state):
                yield line("Asset", f"{unit.name}, lost", 0)
            else:
                yield line("Asset", f"{unit.name}, survived", self.asset)
        if self.no_elite_scores and not _elites(state, side):
            yield line("Asset", "No Elite to lose", self.asset)

    def badges(self, state: State) -> Iterable[tuple[str, str]]:
        for side in SIDES:
            yield from ((unit.id, "Mark") for unit in _known(state, side, MARKS))
            yield from ((unit.id, "Asset") for unit in _known(state, side, ASSET))

    def feats(self, state: State) -> Iterable[tuple[str, str]]:
        return ((id, "marked" if word == "Mark" else "asset") for id, word in self.badges(state))

    def findings(self, state: State, side: Side) -> Iterable[tuple[str, str]]:
        if (marks := state.revealed(side, MARKS)) is not None:
            yield "Marks picked", str(len(marks))

    def report(self, state: State) -> Iterable[Panel]:
        listings = []
        for side in SIDES:
            items = tuple(
                Item(unit.name, unit.side, role + (", taken out" if is_out(state, unit.id) else ""))
                for key, role in ((MARKS, "Mark"), (ASSET, "Asset"))
                for unit in _known(state, side, key)
            )
            if items:
                listings.append(Listing(f"{state.setup.name(side)}'s choices", items))
        if listings:
            yield Panel("Marks and Assets", figures=tuple(listings))

    @command(Who.PRIVATE, ("marks",))
    def seal(self, state: State, tap: Tap) -> Events:
        side = tap.side()
        own, foes = _elites(state, side), _elites(state, enemy(side))
        marks = tap.units(MARKS, foes, "A Mark must be an enemy Elite who is on the field.")
        if len(marks) > self.most:
            refuse(f"That is {len(marks)} Marks. Pick at most {self.most}.", MARKS)
        asset = tap.units(ASSET, own, "Your Asset must be one of your Elites on the field.")
        if own and len(asset) != 1:
            refuse("Pick one of your Elites as the Asset.", ASSET)
        if foes and not marks and not tap.get(NO_MARKS):
            refuse(
                f"Seal no Marks, and score nothing for them? Then tick “{_GO_WITHOUT.label}”.",
                NO_MARKS,
            )
        yield seal(state, side, MARKS, secret_of("Marks", marks))
        yield seal(state, side, ASSET, secret_of("Asset", asset))

    @command(Who.SCORER, ("marks",))
    def lock(self, state: State, tap: Tap) -> Events:
        if waiting := unsealed(state, MARKS):
            refuse(f"{state.setup.name(waiting[0])} has not sealed Marks and an Asset yet.")
        yield MarksLocked()
