"""Choice fields for lists of the club's players, rosters or campaigns.

Django inspects each choice in case it is a group of others, which takes 7 ms for 1,000 of them.
These take their choices as given, which must be flat pairs of a value and a label.
"""

from typing import Any

from django import forms


class LongChoiceField(forms.ChoiceField):
    """Add it in a form's `__init__`: it cannot be copied, as a declared field is."""

    choices: Any = ()


class LongMultipleChoiceField(forms.TypedMultipleChoiceField):
    choices: Any = ()
