"""Form fields for names. This is where a player's name is checked."""

from typing import Any

from django import forms

from rosters.folding import fold
from rosters.importers.listing import MAX_NAME
from rosters.importers.values import tidy
from rosters.models import Player


class NameField(forms.CharField):
    """One line that is safe to store, and short enough for any name's column."""

    default_error_messages = {
        "max_length": "Use at most %(limit_value)d characters. This has %(show_value)d."
    }

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=MAX_NAME, **options)
        # Browsers would cut a pasted name short without a word.
        del self.widget.attrs["maxlength"]

    def to_python(self, value: Any) -> str:
        return tidy(super().to_python(value) or "")


class PlayerNameField(NameField):
    """A name that no other player has, whatever its capitals and accents.

    To rename a player, set `player` to them. With `or_existing`, a player's exact name in any
    capitals is accepted too, and `Player.objects.get_or_add` then gives that player.
    """

    default_error_messages = {"required": "Type the player's name."}
    player: Player | None = None

    def __init__(self, *, or_existing: bool = False, **options: Any) -> None:
        super().__init__(**options)
        self.or_existing = or_existing

    def validate(self, value: str) -> None:
        super().validate(value)
        if not value or (self.player and self.player.name == value):
            return
        alike = Player.objects.filter(name__folded=fold(value))
        others = [player for player in alike if player != self.player]
        if self.or_existing and any(other.name.lower() == value.lower() for other in others):
            return
        if others:
            raise forms.ValidationError(name_taken(others[0]), code="taken")


def name_taken(by: Player) -> str:
    if by.archived:
        return f"{by.name} is among the archived players. Restore them, or add an initial."
    return f"{by.name} is already a player. Add an initial to tell them apart."
