"""Reading what was typed into a form or an address."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date
from typing import Any, TypeVar

from games.web.ids import whole_number
from scoring.engine.taps import Answers, Refused, refuse

T = TypeVar("T")


@dataclass
class Asked(Answers):
    """Answers that note each refusal beside its field, so that all of them show at once."""

    errors: dict[str, str] = field(default_factory=dict)

    def attempt(self, read: Callable[..., T], *arguments: Any) -> T | None:
        try:
            return read(*arguments)
        except Refused as refusal:
            self.errors.setdefault(refusal.field, refusal.message)
            return None

    def line(self, name: str, missing: str = "", most: int = 120) -> str:
        return " ".join(self.text(name, missing, most).split())

    def day(self, name: str) -> date:
        try:
            return date.fromisoformat(self.get(name))
        except ValueError:
            refuse("Give a date such as 2027-01-31.", name)

    def id(self, name: str) -> int:
        return whole_number(self.get(name)) or refuse("Choose one from the list.", name)
