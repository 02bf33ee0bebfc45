"""A game to play in a test, with the worked games' forces. Units are called by name."""

from decimal import Decimal
from random import Random

import pytest

from games.demo.lists import worked_lists
from games.demo.worked import WORKED, as_form
from scoring.engine.correcting import preview
from scoring.engine.forces import SIDES, Force, Unit, muster
from scoring.engine.game import replay
from scoring.engine.prompts import read_tap
from scoring.engine.ruling import decide, start
from scoring.engine.settings import adapted
from scoring.engine.state import END, Setup
from scoring.engine.sums import score, score_by_turn
from scoring.engine.taps import Refused
from scoring.engine.view import extras, private, told, view
from scoring.scenarios import built_in


def unit(name, cost, *tags, **more):
    return Unit(name, Decimal(str(cost)), frozenset(tags), **more)


def usual_units(side, system):
    _, _, rows = worked_lists()[f"{side} {system}"]
    return [
        unit(r.name, r.cost, *r.tags, size=r.size, champion=r.champion, standard=r.standard)
        for r in rows
    ]


def setup_of(scenario, red=None, blue=None, **more):
    forces = (
        Force(
            f"{side.title()} player",
            f"{side.title()} roster",
            units=muster(side, scenario.system, units or usual_units(side, scenario.system)),
        )
        for side, units in zip(SIDES, (red, blue), strict=True)
    )
    return Setup(scenario, *forces, **more)


class Play:
    def __init__(self, setup):
        self.game = replay([start(setup)])
        self.random = Random(0)

    def tap(self, do, actor="referee", seen=None, **values):
        form = as_form(self.state.setup, values)
        entry = decide(self.game, actor, do, form, random=self.random, seen=seen)
        self.game = self.game.extended([entry])
        return self

    def refuses(self, words, do, **values):
        """The field that the refusal points at."""
        with pytest.raises(Refused) as refusal:
            self.tap(do, **values)
        assert words in refusal.value.message
        return refusal.value.field

    def secretly(self, side, do, **values):
        return self.tap(do, actor=side, side=side, **values)

    def undo(self, times=1, actor="referee"):
        for _ in range(times):
            self.tap("undo", actor, entry=self.game.latest.newest)
        return self

    def falls(self, *names, fate="out", **values):
        for name in names:
            self.tap("casualties.record", unit=name, fate=fate, **values)
        return self

    def correct(self, mechanic, **values):
        """Make a correction, and agree to whatever follows from it."""
        do, values = f"{mechanic}.correct", {"reason": "misheard", **values}
        return self.tap(do, agreed=self.preview(do, **values).digest, **values)

    def preview(self, do, **values):
        return preview(self.game, do, as_form(self.state.setup, {"reason": "misheard", **values}))

    def march(self, red, blue):
        self.secretly("red", "march.seal", speed=red).secretly("blue", "march.seal", speed=blue)
        return self.tap("march.reveal")

    def hold(self, *holds):
        """Play to this turn's Objectives, and score them."""
        self.to(self.state.turn, "objectives")
        for place, hold in enumerate(holds):
            self.tap("objectives.set", place=place, hold=hold)
        return self.tap("objectives.score")

    def to(self, turn, step="play"):
        """Go on, with nothing happening on the way."""
        while (self.state.turn, self.state.step) != (turn, step):
            self._uneventful_step()
        return self

    def to_the_end(self):
        while self.state.step != END:
            self._uneventful_step()
        return self

    def finish(self):
        return self.to_the_end().tap("end.finish")

    def _uneventful_step(self):
        awaited = view(self.game, None).awaited
        match self.state.step:
            case "march":
                self.march(3, 2)
            case "stragglers":
                for one in self.state.setup.units.values():
                    if not one.leads and one.side in view(self.game, None).awaited:
                        self._arrives(one)
            case "marks":
                for side in awaited:
                    self.secretly(side, "marks.seal", **_USUAL_MARKS[self.system][side])
                self.tap("marks.lock")
            case "priority":
                for side in awaited:
                    self.secretly(side, "priority.seal", place=0)
                self.tap("priority.lock")
            case "mines":
                self.secretly(awaited[0], "mines.seal", duds=[1, 2, 3, 4]).tap("mines.lock")
            case "zones":
                if "zones.pick" in self.commands:
                    self.tap("zones.pick", winner="red")
                if "zones.tie" in self.commands:
                    self.tap("zones.tie", winner="red")
                self.tap("zones.done")
            case "deployment" if "deployment.tie" in self.commands:
                self.tap("deployment.tie", winner="red")
            case "morale":
                self.tap("morale.check", side=awaited[0], roll=12)
            case step:
                do, values = _UNEVENTFUL[step]
                self.tap(do, **values)

    def _arrives(self, one):
        try:
            self.tap("stragglers.roll", side=one.side, unit=one.id, roll=12)
        except Refused as refusal:
            if "Already rolled" not in refusal.message:
                raise

    @property
    def state(self):
        return self.game.state

    @property
    def system(self):
        return self.state.setup.scenario.system

    @property
    def view(self):
        return view(self.game, "referee")

    @property
    def totals(self):
        return score(self.state).red.total, score(self.state).blue.total

    @property
    def by_turn(self):
        return [(turn.red.total, turn.blue.total) for turn in score_by_turn(self.state)]

    @property
    def outcome(self):
        return *self.totals, self.state.result.winner or "draw"

    @property
    def said(self):
        """The newest sentence of the log."""
        return told(self.game, 1)[0].text

    @property
    def chips(self):
        return {chip.label: chip.text for chip in self.view.chips}

    @property
    def commands(self):
        return {b.do for panel in self.view.prompt for form in panel.forms for b in form.buttons}

    @property
    def house_rules(self):
        return " ".join(rule for panel in self.view.prompt for rule in panel.house)

    def asked(self, side):
        """The titles on a side's private screen."""
        return [panel.title for panel in private(self.game, side).panels]


_UNEVENTFUL = {
    "roles": ("roles.cast", {"attacker": "red"}),
    "battle": ("battle.choose", {"kind": "pitched"}),
    "length": ("length.agree", {"turns": 5}),
    "vanguard": ("waves.lead", {"roll": 1}),
    "wave": ("waves.roll", {"roll": 1}),
    "deployment": ("deployment.begin", {"first": "red"}),
    "unforeseen": ("unforeseen.roll", {"roll": 1}),
    "play": ("turns.end", {}),
    "reply": ("turns.end", {}),
    "objectives_placed": ("objectives.place", {"count": 3}),
    "extra_turn": ("extra_turn.roll", {"roll": 1}),
    "objectives": ("objectives.score", {}),
}
_USUAL_MARKS = {
    "warband": {
        "red": {"marks": ["Priest", "Commando"], "asset": "Cleric"},
        "blue": {"marks": ["Lieutenant", "Sniper", "Cleric"], "asset": "Chorister"},
    },
    "army": {
        "red": {"marks": ["Warlord", "Standard Bearer"], "asset": "Wizard"},
        "blue": {"marks": ["General"], "asset": "Warlord"},
    },
}


def rare_moves(game):
    """Now and then, a button in a fold that `autoplay` hardly ever opens, such as an explosion."""
    random = Random(f"{game.version} {len(game.state.facts)}")
    folds = (f for p in extras(game.state) for f in p.forms if f.layout == "fold" and not f.fields)
    buttons = [b for form in folds for b in form.buttons if not b.do.startswith("morale.")]
    if buttons and random.random() < 0.15:
        yield "referee", *read_tap(random.choice(buttons).tap)


def armies(key="treasure_hunt", settings=None, **more):
    return _begin(key, "army", settings, more)


def warbands(key="hunt_for_heroes", settings=None, **more):
    return _begin(key, "warband", settings, more)


def _begin(key, system, settings, more):
    values = {name: [str(value)] for name, value in (settings or {}).items()}
    return Play(setup_of(adapted(built_in(key, system), values), **more))


def worked(title):
    game = WORKED[title]
    play = Play(setup_of(adapted(built_in(game.scenario, game.system), game.settings)))
    for do, values in game.taps:
        play.tap(do, **values)
    return play
