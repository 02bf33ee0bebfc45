"""Taking a warband's steps at random, from their prompts alone, for tests and the sample club."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from scoring.engine.prompts import Field, Form, read_tap
from scoring.engine.taps import Refused
from scoring.warbands import ruling
from scoring.warbands.facts import Situation
from scoring.warbands.lists import is_newer
from scoring.warbands.log import Entry, Log
from scoring.warbands.opening import shareable
from scoring.warbands.quartermaster import NEW_RECRUIT, QUARTERMASTER
from scoring.warbands.sheet import Sheet

PATRONS_SKILLS = ("Zealous Strength", "Iron Faith", "Blessed Aim", "Martyr's Resolve", "Old Hand")
MOST_REFUSALS = 300
PACE = 15  # Seconds between taps.


def _filled(field: Field, random: Random) -> list[str]:
    values = [option.value for option in field.options]
    if field.kind == "checks":
        return list(field.ticked) or random.sample(values, random.randint(0, min(2, len(values))))
    if values:
        return [random.choice(values)]
    if field.kind == "text":
        return [random.choice(PATRONS_SKILLS) if field.name == "name" else field.value]
    return [field.value or str(random.randrange(0, 35, 5))]


def _shares(sheet: Sheet, random: Random) -> dict[str, list[str]]:
    shares = {elite.id: 0 for elite in sheet.elites}
    for _ in range(shareable(sheet)):
        with_room = [e.id for e in sheet.elites if e.can_gain(shares[e.id] + 1) > shares[e.id]]
        shares[random.choice(with_room)] += 1
    return {f"share-{id}": [str(share)] for id, share in shares.items()}


def _weight(form: Form) -> int:
    """What is folded away, or gives a fighter up, is seldom chosen."""
    return 1 if form.layout == "fold" or form.key == "abandon" else 25


def random_tap(now: ruling.Position, random: Random) -> tuple[str, dict[str, list[str]]]:
    """One of the taps that the referee is offered. The rules may still refuse it."""
    assert now.step
    forms = now.step.ask(now.sheet, now.situation, "referee").forms
    offered = [form for form in forms if form.buttons[0].do != NEW_RECRUIT]
    form = random.choices(offered, list(map(_weight, offered)))[0]
    do, arguments = read_tap(random.choice(form.buttons).tap)
    typed = {field.name: _filled(field, random) for field in form.fields}
    return do, (_shares(now.sheet, random) if now.step.key == "sharing" else typed) | arguments


def _afresh(log: Log, situation: Situation) -> ruling.Position:
    if situation.next_battle and situation.next_battle.key in log.sheet.aftermaths:
        situation = replace(situation, next_battle=None)
    return ruling.working_position(log, situation)


def take_steps(log: Log, situation: Situation, random: Random, at: float = 0) -> Iterator[Log]:
    """The log after each tap, until the steps are done or wait for a newer list."""
    now, refusals = _afresh(log, situation), 0
    while now.step and (now.step is not QUARTERMASTER or is_newer(now.sheet, now.situation)):
        do, values = random_tap(now, random)
        try:
            events = ruling.events_of(now, "referee", do, values, random)
        except Refused:
            if (refusals := refusals + 1) > MOST_REFUSALS:
                raise
            now = _afresh(log, situation)
            continue
        at += PACE
        log = log.plus(Entry(log.version + 1, "referee", events, at))
        yield log
        now = _afresh(log, situation) if now.situation.next_battle else now._replace(unstored=())
