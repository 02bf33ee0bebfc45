"""The editor's form, filled in."""

from games.house.editor import BARE, ScenarioForm, values_of
from games.house.fields import overlaid
from games.house.values import house_scenario
from games.models import HouseScenario


def form(source=BARE, on=(), **fields):
    """Settings are named with two underscores for the dot, as in `length__turns`."""
    values = dict(values_of(source, {}).lists()) | {"title": ["The Bridge"]}
    values["on"] += on
    return values | {name.replace("__", "."): [str(value)] for name, value in fields.items()}


def editor(values):
    return ScenarioForm(overlaid(values))


def save(client, values, path="/scenarios/new/"):
    return client.post(path, values | {"save": ""})


def saved(client, values):
    response = save(client, values)
    assert response.status_code == 302, response.text
    row = HouseScenario.objects.get(pk=response.url.partition("=")[2])
    return row, house_scenario(row)
