"""A warband whose steps are taken in the rules alone, and the worked steps' taps."""

from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest
from msgspec import structs

from scoring.engine.taps import Refused
from scoring.warbands import ruling
from scoring.warbands.facts import Battle, Recruit, Situation
from scoring.warbands.log import Log, decode, encode

# Each tap is a command and its values. Fighters are named.
W1_RED = [
    ("opening.open", {"ducats": 15, "glory": 0}),
    ("trauma.roll", {"fighter": "Trooper 1", "roll": 2}),
    ("trauma.roll", {"fighter": "Cleric", "roll": 12}),
    ("trauma.offer", {"fighter": "Cleric", "ducats": 15}),
]
W1_RED_AFTER_THE_RANSOM = [
    *(("promotions.assign", {"fighter": f"Trooper {n}"}) for n in (2, 2, 3)),
    *(("promotions.roll", {"fighter": "Trooper 2", "roll": roll}) for roll in (4, 3)),
    ("promotions.roll", {"fighter": "Trooper 3", "roll": 5}),
    ("skills.choose", {"fighter": "Cleric", "table": "ranged"}),
    ("skills.roll", {"fighter": "Cleric", "table": "ranged", "roll": 7}),
    ("skills.choose", {"fighter": "Cleric", "table": "wildcard"}),
    ("skills.roll", {"fighter": "Cleric", "table": "wildcard", "roll": 6}),
    ("skills.keep", {"fighter": "Cleric", "table": "wildcard"}),
    ("exploration.start", {"table": "common"}),
    *(("exploration.roll", {"roll": roll}) for roll in (2, 2, 3, 1)),
    ("exploration.reroll", {"place": 3}),
    ("exploration.roll", {"roll": 4}),
    ("exploration.keep", {}),
    ("find.choose", {"place": 0}),
    ("quartermaster.close", {}),
]
W1_BLUE = [
    ("opening.open", {"ducats": 40, "glory": 0}),
    ("trauma.roll", {"fighter": "Priest", "roll": 65}),
    ("trauma.learn", {"fighter": "Priest", "roll": 2}),
    ("trauma.roll", {"fighter": "Commando", "roll": 31}),
    *[("promotions.assign", {"fighter": "Heretic 1"})] * 2,
    ("promotions.roll", {"fighter": "Heretic 1", "roll": 6}),
    ("skills.choose", {"fighter": "Priest", "table": "melee"}),
    ("skills.roll", {"fighter": "Priest", "table": "melee", "roll": 4}),
    ("skills.choose", {"fighter": "Priest", "table": "stealth"}),
    ("skills.roll", {"fighter": "Priest", "table": "stealth", "roll": 9}),
    ("skills.keep", {"fighter": "Priest", "table": "melee"}),
    ("skills.choose", {"fighter": "Heretic 1", "table": "melee"}),
    ("skills.roll", {"fighter": "Heretic 1", "table": "melee", "roll": 12}),
    ("skills.choose", {"fighter": "Heretic 1", "table": "ranged"}),
    ("skills.roll", {"fighter": "Heretic 1", "table": "ranged", "roll": 3}),
    ("skills.keep", {"fighter": "Heretic 1", "table": "melee", "name": "Iron Faith"}),
    ("exploration.start", {"table": "common"}),
    *(("exploration.roll", {"roll": roll}) for roll in (6, 5, 2)),
    ("exploration.keep", {}),
    ("quartermaster.close", {}),
]
W2_GAME_2 = [
    ("promotions.assign", {"fighter": "Trooper 2"}),
    ("promotions.roll", {"fighter": "Trooper 2", "roll": 1}),
]
W2_GAME_3 = [
    *[("promotions.assign", {"fighter": "Trooper 2"})] * 2,
    ("promotions.roll", {"fighter": "Trooper 2", "roll": 2}),
]
W2_EXPLORATION = [
    ("exploration.start", {"table": "rare"}),
    *(("exploration.roll", {"roll": roll}) for roll in (5, 3, 1, 1, 2)),
    ("exploration.reroll", {"place": 2}),
    ("exploration.roll", {"roll": 4}),
    ("exploration.reroll", {"place": 3}),
    ("exploration.roll", {"roll": 5}),
    ("exploration.keep", {}),
]


def figures(sheet):
    """Ducats, Glory, models and Elites."""
    return sheet.ducats, sheet.glory, len(sheet.living), len(sheet.elites)


def experience(sheet):
    return {elite.name: elite.experience for elite in sheet.elites}


def as_form(values, ids):
    return {
        name: [str(ids.get(one, one)) for one in (value if isinstance(value, list) else [value])]
        for name, value in values.items()
    }


def recruits(elites=("Captain", "Priest"), troops=("Ann", "Bob", "Cy")):
    """The first Elite leads."""
    lines = [(name, 100, True) for name in elites] + [(name, 50, False) for name in troops]
    return tuple(
        Recruit(n, name, Decimal(cost), elite=elite, leader=n == 1)
        for n, (name, cost, elite) in enumerate(lines, 1)
    )


class Steps:
    """What the tests do to a warband, however it is kept."""

    def play(self, taps, actor="player"):
        for do, values in taps:
            self.tap(do, actor, **values)

    def __getitem__(self, name):
        return next(f for f in reversed(self.sheet.fighters.values()) if f.name == name)

    def overrule(self, what, /, **values):
        self.tap(f"overrule.{what}", "referee", reason="An item", **values)

    def give(self, kind, name, fighter=""):
        self.overrule("give", kind=kind, name=name, fighter=fighter)

    def set(self, figure, value, fighter=None):
        if fighter:
            self.overrule("fighter", figure=figure, value=value, fighter=fighter)
        else:
            self.overrule("figure", figure=figure, value=value)

    def until(self, step=None):
        """Go on as plainly as can be: no die does anything, and the first choice is taken."""
        while self.step != step:
            now = self.now
            form = now.step.ask(now.sheet, now.situation, "player").forms[0]
            plain = {"trauma": 4 if form.key == "troop" else 41, "skills": 7}.get(self.step, 1)
            taps = [button.tap for button in form.buttons]
            tap = next((tap for tap in taps if tap.endswith(f"roll={plain}")), taps[0])
            if form.key == "assign":
                tap = min(form.buttons, key=lambda button: button.note).tap
            do, *pairs = tap.split()
            typed = {field.name: list(field.present) for field in form.fields}
            self.tap(do, **typed | dict(pair.split("=") for pair in pairs))

    @property
    def sheet(self):
        return self.now.sheet

    @property
    def step(self):
        return self.now.step.key if self.now.step else None


class Band(Steps):
    def __init__(self, lines=None, *, ducats=100, **situation):
        self.log, self.random, self.battles = Log(), Random(1), []
        self.outside = Situation(lines or recruits(), **situation)
        if ducats is not None:
            self.tap("opening.open", ducats=ducats, glory=0)

    @property
    def ids(self):
        known = {fighter.name: id for id, fighter in self.log.sheet.fighters.items()}
        return known | {recruit.name: recruit.id for recruit in self.outside.recruits}

    @property
    def situation(self):
        known = self.log.sheet.aftermaths | self.log.sheet.passed
        first, second, *_ = *(b for b in self.battles if b.key not in known), None, None
        return replace(
            self.outside, played=len(self.battles), next_battle=first, battle_after=second
        )

    @property
    def now(self):
        return ruling.position(self.log, self.situation)

    def battle(self, outcome="draw", *, number=None, away=(), **facts):
        key, ids = len(self.battles) + 1, self.ids
        named = {k: tuple(sorted(map(ids.get, v))) for k, v in facts.items() if isinstance(v, list)}
        everybody = [f.id for f in self.log.sheet.living] or sorted(ids.values())
        present = tuple(id for id in everybody if id not in map(ids.get, away))
        given = {"took_part": present} | facts | named
        return Battle(key, key, 1, number or key, "A skirmish", "The Foe", 99, outcome, **given)

    def fights(self, outcome="draw", **facts):
        self.battles.append(self.battle(outcome, **facts))
        return self

    def corrects(self, **facts):
        """The newest game, as it is after a correction."""
        named = {k: tuple(map(self.ids.get, v)) for k, v in facts.items() if isinstance(v, list)}
        new = structs.replace(self.battles[-1], version=2, **facts | named)
        self.outside = replace(self.outside, changed={new.key: new})

    def sends(self, lines=None, **stated):
        lines = lines or self.outside.recruits
        self.outside = replace(
            self.outside, recruits=lines, revision=self.outside.revision + 1, **stated
        )

    def tap(self, do, actor="player", **values):
        form = as_form(values, self.ids)
        self.log = ruling.decide(self.log, self.situation, actor, do, form, random=self.random)
        events = self.log.entries[-1].events
        assert decode(encode(events)) == events
        assert self.log.sheet == self.log.replayed()

    def refused(self, do, actor="player", **values):
        before = self.log.replayed()
        with pytest.raises(Refused) as refusal:
            self.tap(do, actor, **values)
        assert self.log.sheet == before
        return refusal.value.message
