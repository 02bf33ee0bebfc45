"""The page on which the referee changes the built-in scenarios' values once, for the whole club."""

from functools import cache
from typing import NamedTuple

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from msgspec.structs import replace

from games.access.visitors import Request, Role, open_to
from games.house.design import with_values
from games.house.values import club_values, offered, stored_key
from games.models import HouseValue
from games.web.merging import merged, shown
from scoring.engine.forces import SYSTEMS
from scoring.engine.scenario import Mechanics
from scoring.engine.settings import Setting, settings_of
from scoring.mechanics import CATALOGUE
from scoring.scenarios import BUILT_IN


class Group(NamedTuple):
    title: str
    house: bool
    # With their usual values, each under the key that it is stored by.
    settings: tuple[Setting, ...]


@cache
def groups() -> list[Group]:
    """House values by mechanic, and then each scenario's own."""
    shared = {i.key: i for s in BUILT_IN for i in offered(s) if i.standing == "house"}
    found = [
        Group(m.title, True, tuple(shared[i.key] for i in settings_of(m) if i.key in shared))
        for m in CATALOGUE
    ]
    for scenario in BUILT_IN:
        twin = sum(other.key == scenario.key for other in BUILT_IN) > 1
        own = (item for item in offered(scenario) if item.key not in shared)
        found.append(
            Group(
                scenario.title + f", for {SYSTEMS[scenario.system]}" * twin,
                False,
                tuple(replace(item, key=stored_key(scenario, item)) for item in own),
            )
        )
    return [group for group in found if group.settings]


def _checked(typed: dict[str, str]) -> tuple[dict[str, str], dict[str, str]]:
    """The values that are not the usual ones, and messages by field. Every scenario must work."""
    unusual: dict[str, str] = {}
    errors: dict[str, str] = {}
    for scenario in BUILT_IN:
        usual = {item.key: item for item in offered(scenario)}
        keys = {key: stored_key(scenario, item) for key, item in usual.items()}
        values = {key: [typed[at]] for key, at in keys.items() if at in typed}
        read = [with_values(mechanic, values) for mechanic in scenario.mechanics]
        adapted = replace(scenario, mechanics=Mechanics(mechanic for mechanic, _ in read))
        for mechanic, faults in read:
            errors |= {keys[key]: message for key, message in faults.items()}
            for item in settings_of(mechanic):
                if item.key in usual and item.value != usual[item.key].value:
                    unusual[keys[item.key]] = item.value
        # A problem is shown beside the values whose usual ones would be rid of it.
        for key in usual if (problems := adapted.problems()) else ():
            others = {name: value for name, value in values.items() if name != key}
            without = Mechanics(with_values(m, others)[0] for m in scenario.mechanics)
            left = replace(scenario, mechanics=without).problems()
            if cured := [problem for problem in problems if problem not in left]:
                errors.setdefault(keys[key], " ".join(cured))
        if problems and not errors:
            errors[""] = f"{scenario.title}: {' '.join(problems)}"
    return unusual, errors


@open_to(Role.REFEREE)
def house_values(request: Request) -> HttpResponse:
    typed, errors = club_values(), dict[str, str]()
    stored = {i.key: [typed.get(i.key, i.value)] for group in groups() for i in group.settings}
    if request.method == "POST":
        reset, sent = request.POST.get("usual"), merged(request.POST, stored)
        for group in groups():
            for item in group.settings:
                value = (sent[item.key] or stored[item.key])[-1]
                typed[item.key] = item.value if reset in ("all", group.title) else value
        unusual, errors = _checked(typed)
        if not errors:
            rows = [HouseValue(key=key, value=value) for key, value in unusual.items()]
            with transaction.atomic():
                HouseValue.objects.exclude(key__in=unusual).delete()
                HouseValue.objects.bulk_create(
                    rows, update_conflicts=True, update_fields=["value"], unique_fields=["key"]
                )
            return redirect(f"{reverse('house:values')}?saved")
    context = {
        "groups": groups(),
        "typed": typed,
        "shown": shown(stored),
        "errors": errors,
        "saved": "saved" in request.GET,
    }
    return render(request, "house/values.html", context, status=422 if errors else 200)
