"""What the referee can do to a pass."""

from typing import Any

from django import forms

from games.access import passes
from games.access.visitors import Role
from rosters.models import Player


class PairingForm(forms.Form):
    """Each field is a button. With neither, the player's code is shown."""

    cancel = forms.BooleanField(required=False)
    unpair = forms.BooleanField(required=False)

    def save(self, player: Player) -> None:
        if self.cleaned_data["unpair"]:
            passes.unpair(player.pk)
        elif self.cleaned_data["cancel"]:
            passes.cancel_code(player.pk)
        else:
            passes.pairing_path(player.pk)


class ReplaceForm(forms.Form):
    """Which shared pass to replace."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # "pass" is a Python keyword, so the field cannot be declared in the class.
        self.fields["pass"] = forms.TypedChoiceField(
            choices=[("watcher", "The room's code"), ("referee", "The referee's pass")],
            coerce=lambda name: Role[name.upper()],
            widget=forms.HiddenInput,
        )
