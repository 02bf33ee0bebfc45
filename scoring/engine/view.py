"""What one viewer may see, built up from the public state and that viewer's own secrets alone.

Pages, streams and printouts get a view, and never the game.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from scoring.engine import asides, correcting, units
from scoring.engine.battlefield import map_of
from scoring.engine.commands import find_command, where
from scoring.engine.ending import ENDING, adjustment
from scoring.engine.events import Secret
from scoring.engine.forces import SIDES, Side
from scoring.engine.game import Game
from scoring.engine.log_lines import LogLine as LogLine
from scoring.engine.log_lines import told as told
from scoring.engine.maps import Map
from scoring.engine.prompts import Button, Chip, Form, Panel
from scoring.engine.reveal import Reveal, reveal
from scoring.engine.ruling import may, may_undo
from scoring.engine.score import Score
from scoring.engine.state import END, State, derived
from scoring.engine.sums import score
from scoring.engine.taps import Actor
from scoring.engine.units import Row as Row
from scoring.engine.verdicts import headline_of


class Stage(Struct, frozen=True):
    title: str
    place: str  # past, now or ahead


class Envelope(Struct, frozen=True):
    """What everybody may know of a secret: whose it is, and whatever has been revealed."""

    side: Side
    label: str
    words: str


class Private(Struct, frozen=True):
    side: Side
    secrets: tuple[Secret, ...]
    panels: tuple[Panel, ...]


def private(game: Game, side: Side) -> Private:
    state, secrets = game.state, game.secrets_of(side)
    mechanics = () if state.over else state.setup.scenario.mechanics
    panels = tuple(panel for m in mechanics for panel in m.private(state, side, secrets))
    hidden = (secret for key, secret in secrets.items() if state.revealed(side, key) is None)
    return Private(side, tuple(hidden), panels)


@derived
def prompt(state: State) -> tuple[Panel, ...]:
    if state.over:
        return ()
    mechanic = ENDING if state.step == END else state.setup.scenario.steps[state.step][1]
    return tuple(mechanic.prompt(state))


@derived
def extras(state: State) -> tuple[Panel, ...]:
    mechanics = state.setup.scenario.mechanics if state.turn and not state.over else ()
    return tuple(panel for mechanic in mechanics for panel in mechanic.extras(state))


@derived
def chips(state: State) -> tuple[Chip, ...]:
    return tuple(chip for m in state.setup.scenario.mechanics for chip in m.chips(state))


def awaited(state: State) -> tuple[Side, ...]:
    if state.over or state.step == END:
        return ()
    return tuple(state.setup.scenario.steps[state.step][1].awaits(state))


def endings(state: State) -> tuple[Button, ...]:
    """A later mechanic's ending takes the place of one with the same label."""
    mechanics = () if state.over else (*state.setup.scenario.mechanics, ENDING)
    return tuple({b.label: b for mechanic in mechanics for b in mechanic.endings(state)}.values())


def corrections(state: State) -> tuple[Form, ...]:
    return () if state.over else (*correcting.forms(state), adjustment(state.setup))


class View(Struct, frozen=True, dict=True):
    state: State
    version: int
    actor: Actor | None  # None is a watcher.
    log: list[LogLine]
    undo: LogLine | None
    private: Private | None
    unfinished: State | None = None

    def _allowed(self, buttons: Iterable[Button]) -> tuple[Button, ...]:
        if self.actor in (None, "referee"):
            return tuple(buttons) if self.actor else ()
        return tuple(
            item
            for item in buttons
            if (found := find_command(self.state.setup, item.do))
            and may(self.state, self.actor, found[1].who, item.side)
        )

    def _for_viewer(self, panels: Iterable[Panel]) -> Iterator[Panel]:
        for panel in panels:
            forms = (replace(form, buttons=self._allowed(form.buttons)) for form in panel.forms)
            yield replace(panel, forms=tuple(f for f in forms if f.buttons or f.status))

    @property
    def prompt(self) -> list[Panel]:
        """The current step. A player's own side comes first."""
        panels = self._for_viewer(prompt(self.state))
        return sorted(
            panels, key=lambda p: self.actor in SIDES and p.side not in (None, self.actor)
        )

    @property
    def extras(self) -> list[Panel]:
        return [
            panel for panel in self._for_viewer(extras(self.state)) if panel.forms or panel.figures
        ]

    @property
    def endings(self) -> tuple[Button, ...]:
        return self._allowed(endings(self.state))

    @property
    def corrections(self) -> tuple[Form, ...]:
        return corrections(self.state) if self.actor == "referee" else ()

    @property
    def desk(self) -> tuple[Form, ...]:
        return tuple(asides.forms(self.state)) if self.actor == "referee" else ()

    @property
    def hidden(self) -> bool:
        """Whether anything is still sealed."""
        return bool(self.state.keepers)

    @property
    def asks_privately(self) -> bool:
        """Whether the step already leads to the private screens."""
        forms = (form for panel in prompt(self.state) for form in panel.forms)
        return any(item.do == asides.LOOK for form in forms for item in form.buttons)

    @property
    def report(self) -> list[Panel]:
        mechanics = self.state.setup.scenario.mechanics
        return [panel for mechanic in mechanics for panel in mechanic.report(self.state)]

    @property
    def score(self) -> Score:
        return score(self.state)

    @cached_property
    def chips(self) -> tuple[Chip, ...]:
        return chips(self.state)

    @property
    def where(self) -> str:
        return where(self.state)

    @property
    def may_go_on(self) -> bool:
        return self.state.may_go_on

    @property
    def awaited(self) -> tuple[Side, ...]:
        return awaited(self.state)

    @property
    def callers(self) -> tuple[Side, ...]:
        return asides.callers(self.state)

    @property
    def confirmed_by(self) -> tuple[Side, ...]:
        return asides.confirmed_by(self.state)

    @property
    def notes(self) -> str:
        return asides.notes(self.state)

    @property
    def players_score(self) -> bool:
        return asides.players_score(self.state)

    @property
    def stages(self) -> list[Stage]:
        """The stepper: each step of the set-up, each turn, and the result."""
        state = self.state
        steps = [step for step, _ in state.setup.scenario.steps.values() if not step.each_turn]
        turns = [f"Turn {n}" for n in range(1, state.length + 1)] or ["Battle"]
        titles = [*(step.title for step in steps), *turns, "Result"]
        if state.step == END:
            now = len(titles) - 1
        elif state.turn:
            now = len(steps) + state.turn - 1
        else:
            now = [step.key for step in steps].index(state.step)
        reached = len(steps) + state.turn if state.step == END else now
        return [
            Stage(title, "now" if n == now else "past" if n < reached else "ahead")
            for n, title in enumerate(titles)
        ]

    @property
    def envelopes(self) -> list[Envelope]:
        found = []
        for (side, key), (label, _) in self.state.sealed.items():
            shown = self.state.shown.get((side, key))
            words = shown.secret.words if shown else "sealed"
            if shown and not shown.whole:
                words += "; any others are sealed"
            found.append(Envelope(side, label, words))
        return found

    @property
    def _scores(self) -> bool:
        return self.actor == "referee" or bool(self.actor and self.players_score)

    def rows(self, side: Side) -> list[Row]:
        return units.rows(self.state, side, scores=self._scores)

    def unit_forms(self, unit_id: str) -> tuple[Form, ...]:
        """A unit's card. It is empty for an id that is not in this game."""
        unit = self.state.setup.units.get(unit_id)
        forms = units.unit_forms(self.state, unit) if unit and self._scores else ()
        return tuple(sorted(forms, key=lambda form: not form.leads))

    def force_notes(self, side: Side) -> tuple[str, ...]:
        """Short lines for the heading of a side's force."""
        mechanics = self.state.setup.scenario.mechanics
        return tuple(note for m in mechanics for note in m.force_notes(self.state, side))

    @property
    def verdict(self) -> str:
        """Such as "Ida beats Lou 24–11". Empty until there is a result."""
        result = self.state.result
        return headline_of(result, self.state.setup.names) if result else ""

    @property
    def map(self) -> Map | None:
        return map_of(self.state)

    @property
    def reveal(self) -> Reveal | None:
        result = self.state.result
        return reveal(result.score, self.unfinished) if result and self.unfinished else None


def _unfinished(game: Game) -> State | None:
    """The state just before the game was given the result that it now has."""
    moments = reversed(game.moments) if game.state.result else ()
    return next((moment.state for moment in moments if not moment.state.result), None)


def view(game: Game, actor: Actor | None, *, log: int | None = None) -> View:
    """The game for the referee's shared screen, a player's own phone, or a watcher (None)."""
    undo = None
    if actor and may_undo(game, actor):
        undo = told(game, 1, game.latest.newest)[0]
    own = private(game, actor) if actor == "red" or actor == "blue" else None
    return View(game.state, game.version, actor, told(game, log), undo, own, _unfinished(game))
