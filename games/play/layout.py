"""Deciding where each of a view's panels and buttons goes on the game's screen."""

from collections.abc import Collection
from dataclasses import dataclass

from msgspec.structs import replace

from games.web.drawing import drawing
from scoring.engine.maps import Map
from scoring.engine.prompts import Button, Form, Panel
from scoring.engine.view import View


@dataclass(frozen=True)
class Layout:
    prompt: list[Panel]  # The present step, less the button that is `next_action`.
    next_action: tuple[Form, Button] | None  # It stays in one place, in the bar.
    pressing: list[Panel]  # What else wants an answer now.
    folded: list[Panel]  # What can be recorded when it happens.
    map: Map | None
    on_map: dict[str, Form]  # By key, the forms whose buttons stand beside their markers.


def layout(view: View) -> Layout:
    prompt, extras = view.prompt, view.extras
    mains = [(f, b) for panel in prompt for f in panel.forms for b in f.buttons if b.tone == "main"]
    next_action = mains[0] if len(mains) == 1 else None
    # Before the battle, a step that asks something of each side needs the whole width.
    battlefield = view.map if view.state.turn or len(prompt) == 1 else None
    return Layout(
        prompt=[_without(panel, next_action) for panel in prompt],
        next_action=next_action,
        pressing=[panel for panel in extras if panel.pressing],
        folded=[panel for panel in extras if not panel.pressing],
        map=battlefield,
        on_map=_on_map(battlefield, [*prompt, *extras]) if battlefield else {},
    )


def _without(panel: Panel, action: tuple[Form, Button] | None) -> Panel:
    """The form stays, because the bar's button sends it."""
    if not action or action[0] not in panel.forms:
        return panel
    form, button = action
    rest = replace(form, buttons=tuple(b for b in form.buttons if b != button))
    return replace(panel, forms=tuple(rest if f == form else f for f in panel.forms))


def _on_map(battlefield: Map, panels: Collection[Panel]) -> dict[str, Form]:
    keys = {marker.form for marker in battlefield.markers}
    forms = {f.key: f for panel in panels for f in panel.forms if f.key in keys and f.buttons}
    return forms if drawing(battlefield).has_room_for(forms) else {}
