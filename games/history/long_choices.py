"""Choice fields for lists of the club's players, rosters or campaigns.

Django inspects each choice in case it is a group of others, which takes about 6 ms for 1,000.
These take their choices as given, which must be flat pairs of a value and a label.
"""

from typing import Any, NamedTuple

from django import forms
from django.db.models import QuerySet

from rosters.models import Roster


class LongChoiceField(forms.ChoiceField):
    """Add it in a form's `__init__`: it cannot be copied, as a declared field is."""

    choices: Any = ()


class LongMultipleChoiceField(forms.TypedMultipleChoiceField):
    choices: Any = ()


class RosterOption(NamedTuple):
    """As much of a roster as a list to choose from needs."""

    pk: int
    player_id: int
    name: str
    system: str
    faction: str


def roster_options(rosters: QuerySet[Roster]) -> dict[int, RosterOption]:
    rows = rosters.values_list("pk", "player_id", "name", "system", "faction")
    return {row[0]: RosterOption(*row) for row in rows}
