"""Deciding where each of a view's panels and buttons goes on the game's screen."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from itertools import combinations

from msgspec.structs import replace

from games.web.drawing import drawing
from scoring.engine.maps import Map
from scoring.engine.prompts import Button, Form, Panel
from scoring.engine.state import END
from scoring.engine.view import View
from scoring.scenarios import BUILT_IN

# The least that static/screen.css gives the map's longer edge where it puts buttons on it, and the
# room that those buttons take.
MAP_PIXELS, RING_PIXELS, RING_ROW_PIXELS = 420, 114, 45
_BUILT_IN_KEYS = {scenario.key for scenario in BUILT_IN}


@dataclass(frozen=True)
class Layout:
    prompt: list[Panel]  # The present step, less the button that is `next_action`.
    next_action: tuple[Form, Button] | None  # It stays in one place, in the bar.
    pressing: list[Panel]  # What else wants an answer now.
    folded: list[Panel]  # What can be recorded when it happens.
    map: Map | None
    on_map: dict[str, Form]  # By key, the forms whose buttons stand beside their markers.
    fighting: bool  # Before and after the battle, the step needs more room than the map.
    reminds: bool  # Whether the scenario's reminders are in view, and not only in a drawer.

    @property
    def room_under_map(self) -> bool:
        """A table that is much wider than it is deep leaves room for the pressing panels."""
        plan = drawing(self.map) if self.map and self.fighting else None
        return plan is not None and plan.across >= 1.4 * plan.down

    @property
    def asks(self) -> bool:
        """Whether the present step has a button for this viewer."""
        return any(form.buttons for panel in self.prompt for form in panel.forms)

    @property
    def form_classes(self) -> dict[str, str]:
        """By key. On a phone, a roll that is the only way on is docked under the thumb."""
        classes = dict.fromkeys(self.on_map, "on-map")
        pads = [f for panel in self.prompt for f in panel.forms if f.layout == "pad" and f.buttons]
        if len(pads) == 1 and not self.next_action:
            classes[pads[0].key] = "docked"
        return classes


def layout(view: View) -> Layout:
    prompt, extras = view.prompt, view.extras
    mains = [(f, b) for panel in prompt for f in panel.forms for b in f.buttons if b.tone == "main"]
    next_action = mains[0] if len(mains) == 1 else None
    # Before the battle, a step that asks something of each side needs the whole width.
    battlefield = view.map if view.state.turn or not any(p.side for p in prompt) else None
    if view.state.result:
        battlefield = None  # So do the two sides' sums.
    # The app cannot referee a house scenario's own rules, so their reminders always show.
    house = view.state.setup.scenario.key not in _BUILT_IN_KEYS
    return Layout(
        prompt=[_without(panel, next_action) for panel in prompt],
        next_action=next_action,
        pressing=[panel for panel in extras if panel.pressing],
        folded=[panel for panel in extras if not panel.pressing],
        map=battlefield,
        on_map=_on_map(battlefield, [*prompt, *extras]) if battlefield else {},
        fighting=bool(view.state.turn) and view.state.step != END,
        reminds=(house or not view.state.turn) and not view.state.over,
    )


def _without(panel: Panel, action: tuple[Form, Button] | None) -> Panel:
    """The form stays, because the bar's button sends it."""
    if not action or action[0] not in panel.forms:
        return panel
    form, button = action
    rest = replace(form, buttons=tuple(b for b in form.buttons if b != button))
    return replace(panel, forms=tuple(rest if f == form else f for f in panel.forms))


def _on_map(battlefield: Map, panels: Collection[Panel]) -> dict[str, Form]:
    """Nothing, if one marker's buttons would cover another's. They are then listed instead."""
    forms = {form.key: form for panel in panels for form in panel.forms if form.buttons}
    plan = drawing(battlefield)
    height = MAP_PIXELS * plan.down / max(plan.across, plan.down)
    width = height * plan.across / plan.down
    rings = [
        (box.x * width / 100, box.y * height / 100, forms[marker.form])
        for marker, box in plan.markers
        if marker.form in forms
    ]
    crowded = any(form.fields for _, _, form in rings) or any(
        abs(x - other_x) < RING_PIXELS
        and abs(y - other_y) < (_ring_height(form) + _ring_height(other)) / 2
        for (x, y, form), (other_x, other_y, other) in combinations(rings, 2)
    )
    return {} if crowded else {form.key: form for _, _, form in rings}


def _ring_height(form: Form) -> int:
    """Each side's buttons are in a column, and any others above and below the marker."""
    tones = Counter(button.tone for button in form.buttons)
    beside = max(tones.pop("red", 0), tones.pop("blue", 0))
    return RING_ROW_PIXELS * (2 if tones else beside)
