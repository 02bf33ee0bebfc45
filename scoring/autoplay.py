"""Plays games by pressing, at random, the buttons that the mechanics offer. It knows no rule."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from scoring.engine import units, view
from scoring.engine.asides import LOOK
from scoring.engine.correcting import Unconfirmed
from scoring.engine.forces import SIDES, Side
from scoring.engine.game import Entry, Game
from scoring.engine.prompts import Button, Field, Form, read_tap
from scoring.engine.ruling import decide
from scoring.engine.state import END, State
from scoring.engine.taps import Actor, Refused

Move = tuple[Actor, str, dict[str, list[str]]]


def _answer(field: Field, random: Random) -> list[str]:
    values = [option.value for option in field.options]
    if field.kind == "checks":
        most = min(field.high or len(values), len(values))
        return random.sample(values, max(random.randint(0, most), random.randint(0, most)))
    if field.kind == "number":
        return [str(random.randint(field.low, field.high))]
    return [random.choice(values) if values else field.value or "Agreed at the table."]


def _press(actor: Actor, pressed: Button, fields: tuple[Field, ...], random: Random) -> Move:
    do, arguments = read_tap(pressed.tap)
    return actor, do, {field.name: _answer(field, random) for field in fields} | arguments


def _weight(form: Form, pressed: Button) -> float:
    """People mostly press the obvious button, seldom open a fold, and hardly ever roll in one."""
    weight = (3 if pressed.tone == "main" else 1) / len(form.buttons)
    if form.layout != "fold":
        return weight
    return weight / (9 if form.fields else 200)


def _any(actor: Actor, forms: list[Form], random: Random) -> Iterator[Move]:
    offers = [(form, b) for form in forms for b in form.buttons if b.do != LOOK]
    if offers:
        weights = [_weight(form, pressed) for form, pressed in offers]
        ((form, pressed),) = random.choices(offers, weights)
        yield _press(actor, pressed, form.fields, random)


def _incident(state: State, random: Random) -> Iterator[Move]:
    if random.random() < 0.65:
        unit = random.choice(state.setup.force(random.choice(SIDES)).units)
        if card := units.unit_forms(state, unit):
            form = card[0] if random.random() < 0.8 else random.choice(card)
            # An optional question, whose first option is blank, is often left alone.
            fields = tuple(f for f in form.fields if f.options[0].value or random.random() < 0.5)
            yield _press("referee", random.choice(form.buttons), fields, random)
    else:
        # Endings are left out here: `moves` tries them as part of its `mischief`.
        endings = {ending.tap for ending in view.endings(state)}
        forms = (form for panel in view.extras(state) for form in panel.forms)
        yield from _any("referee", [f for f in forms if f.buttons[0].tap not in endings], random)


def _in_private(state: State, random: Random) -> tuple[Side, ...]:
    """Who looks at their private screen: whoever is awaited, and in battle both now and then."""
    if not state.turn:
        return view.awaited(state)
    return SIDES if random.random() < 0.1 else ()


def moves(game: Game, random: Random, mischief: float = 0) -> Iterator[Move]:
    """Moves to try, best first. `mischief` is the chance of a correction or an early end."""
    state = game.state
    if random.random() < mischief:
        forms = list(view.corrections(state))
        if random.random() < 0.05:
            forms.append(Form("endings", view.endings(state)))
        yield from _any("referee", forms, random)
    for side in _in_private(state, random):
        yield from _any(side, [f for p in view.private(game, side).panels for f in p.forms], random)
    if state.turn and state.step != END and random.random() < 0.5:
        yield from _incident(state, random)
    yield from _any("referee", [f for panel in view.prompt(state) for f in panel.forms], random)


def agreeing(game: Game, move: Move, random: Random, at: float = 0) -> Entry:
    """The entry for a move. If it is a correction, whatever follows from it is agreed to."""
    actor, do, values = move
    try:
        return decide(game, actor, do, values, random=random, at=at)
    except Unconfirmed as asked:
        values = {**values, "agreed": [asked.preview.digest]}
        return decide(game, actor, do, values, random=random, at=at)


def play_one(game: Game, random: Random, mischief: float = 0, pace: float = 0) -> Game:
    """The game after one more entry, made `pace` seconds after the last."""
    at = game.entries[-1].at + pace
    for _ in range(200):
        for move in moves(game, random, mischief):
            with suppress(Refused):
                return game.extended([agreeing(game, move, random, at)])
    raise AssertionError(f"no move is accepted at {game.state.step}, turn {game.state.turn}")


def play_out(game: Game, random: Random, mischief: float = 0, pace: float = 0) -> Game:
    while not game.state.over:
        game = play_one(game, random, mischief, pace)
    return game
