"""Choices that each side makes in secret."""

from collections.abc import Iterable, Mapping

from scoring.engine.asides import LOOK
from scoring.engine.events import Sealed, Secret
from scoring.engine.forces import SIDES, Side
from scoring.engine.prompts import Button, Form, Panel, button
from scoring.engine.state import Setup, State
from scoring.engine.taps import refuse


def unsealed(state: State, key: str, sides: Iterable[Side] = SIDES) -> list[Side]:
    return [side for side in sides if (side, key) not in state.sealed]


def sealed_values(secrets: Mapping[str, Secret], key: str) -> tuple[str, ...]:
    """What a side has sealed so far, for its own private form to open with."""
    return secrets[key].values if key in secrets else ()


def sealing_panel(
    title: str,
    rules: tuple[str, ...],
    waiting: list[Side],
    go_on: Button,
    house: tuple[str, ...] = (),
    *,
    setup: Setup,
    sides: Iterable[Side] = SIDES,
) -> Panel:
    """Who has sealed a choice, the way to each private screen, and the way on."""
    forms = []
    for side in sides:
        name, due = setup.name(side), side in waiting
        look = button(
            f"Pass the laptop to {name}" if due else f"{name}'s private screen",
            LOOK,
            side=side,
            tone=side if due else "quiet",
        )
        label = f"{name} is choosing" if due else f"{name} has sealed"
        # Viewers who may not press a form's buttons see it only if it has a status.
        forms.append(Form(f"look-{side}", (look,), label, layout="inline", status=" "))
    if not waiting:
        forms.append(Form("go-on", (go_on,)))
    return Panel(title, rules, tuple(forms), house=house)


def seal(state: State, side: Side, key: str, secret: Secret) -> Sealed:
    if (side, key) in state.shown:
        refuse("That has been revealed. To change it, the referee must undo the sealing.")
    return Sealed(side, key, secret)
