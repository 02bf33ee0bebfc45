"""Showing and saving a sheet, for the editor and the preview alike."""

from dataclasses import dataclass
from functools import cached_property

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.access.visitors import Request
from games.web.ids import whole_number
from rosters import sheets
from rosters.changes import compare
from rosters.checking import check, name_fault
from rosters.importers.values import tidy
from rosters.models import Player, Roster, Unit
from rosters.saving import Stale, save_roster, saved_by
from rosters.sheets import Sheet


@dataclass
class Desk:
    request: Request
    # None for a new roster.
    roster: Roster | None

    @cached_property
    def saved(self) -> list[Unit]:
        """Every unit that the roster has had."""
        return list(Unit.objects.filter(roster=self.roster)) if self.roster else []

    def show(self, sheet: Sheet) -> HttpResponse:
        visitor = self.request.visitor
        players = Player.objects.filter(archived=False)
        if not visitor.is_referee:
            players = Player.objects.filter(pk=visitor.player_id or 0)
        elif self.roster:
            players |= Player.objects.filter(pk=self.roster.player_id)
        context = {
            "sheet": sheet,
            "roster": self.roster,
            "players": [(str(pk), name) for pk, name in players.values_list("pk", "name")],
            "changes": compare(sheet, self.saved) if self.roster and sheet.reading else None,
            "kinds": sheets.KINDS,
            "keywords": sheets.KEYWORDS,
            "spare": sheets.Row("KEY"),
        }
        status = 422 if sheet.errors else 200
        return render(self.request, "rosters/sheet.html", context, status=status)

    def submit(self, sheet: Sheet) -> HttpResponse:
        if "more" in self.request.POST:
            sheet.add_rows(3)
            return self.show(sheet)
        if self.roster and sheet.revision != str(self.roster.revision):
            twin = saved_by(sheet)
            return _done(twin) if twin else self._stale(sheet, self.roster)
        player = self._owner(sheet)
        units = check(sheet, self.saved)
        if sheet.errors or player is None:
            return self.show(sheet)
        pk = self.roster.pk if self.roster else None
        try:
            return _done(save_roster(sheet=sheet, units=units, player=player, pk=pk))
        except Stale:
            return self._stale(sheet, Roster.objects.get(pk=pk or 0))

    def _stale(self, sheet: Sheet, roster: Roster) -> HttpResponse:
        sheet.revision = str(roster.revision)
        sheet.errors["stale"] = (
            "This roster was changed after you opened this page, so nothing was saved. "
            "Save again to replace those changes with what is here."
        )
        return self.show(sheet)

    def _owner(self, sheet: Sheet) -> Player | None:
        """A phone's list is always its own player's. A new name is saved with the roster."""
        visitor = self.request.visitor
        if not visitor.is_referee:
            return Player.objects.get(pk=visitor.player_id or 0)
        if fault := name_fault(sheet.new_player):
            sheet.errors["new_player"] = fault
            return None
        if name := tidy(sheet.new_player):
            known = Player.objects.filter(name__iexact=name).order_by("archived").first()
            return known or Player(name=name)
        chosen = Player.objects.filter(pk=whole_number(sheet.player) or 0).first()
        if not chosen:
            sheet.errors["player"] = "Say whose roster this is."
        return chosen


def _done(pk: int) -> HttpResponse:
    return redirect(reverse("rosters:detail", args=[pk]) + "?saved")
