"""Entering a game that was played on paper, or with a scenario that the app does not know."""

import secrets
from datetime import date
from hashlib import blake2b
from typing import Any, cast

from django.db import transaction
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.utils.timezone import localdate

from games.access.visitors import Request, Role, open_to
from games.house.values import playable
from games.log import writing
from games.log.reading import load
from games.models import Campaign, Game
from games.notices import GAME, announce
from games.play.details import day_fault, enrol
from games.play.loading import with_game
from games.web.asking import Asked
from rosters.models import Player, Roster
from scoring import paper
from scoring.engine import asides
from scoring.engine import game as rules
from scoring.engine.forces import SIDES, Force, Side, System, enemy
from scoring.engine.state import Setup
from scoring.engine.taps import MOST_POINTS, refuse
from scoring.engine.words import figure

MOST_GLORY = 99
NO_ROSTER = "an unlisted force"
RESULTS = {
    "": "The higher total wins, and equal totals draw",
    "draw": "A draw, whatever the totals",
    **{
        f"{side} {how}": f"{enemy(side).title()} wins: {side.title()} {words}"
        for side in reversed(SIDES)
        for how, words in paper.DEFEATS.items()
    },
}


def _key(force: Force) -> str:
    return f"{force.player_id}.{force.roster_id or ''}"


class Sheet:
    """The form: what may be chosen on it, and the game that its answers make."""

    def __init__(self, asked: Asked, earlier: Game | None) -> None:
        self.asked, self.titles = asked, {s.title: s.key for s in playable()}
        campaigns, players, rosters = Q(archived=False), Q(archived=False), Q(archived=False)
        if earlier:
            campaigns |= Q(pk=earlier.campaign_id)
            players |= Q(pk__in=(earlier.red_player_id, earlier.blue_player_id))
            rosters |= Q(pk__in=earlier.seats.values("roster"))
        self.campaigns = {str(c.pk): c for c in Campaign.objects.filter(campaigns)}
        names = dict(Player.objects.filter(players).values_list("pk", "name"))
        lists = Roster.objects.filter(rosters, player__in=names)
        self.systems = {roster.pk: roster.system for roster in lists}
        forces = [
            Force(names[r.player_id], r.name, r.faction, player_id=r.player_id, roster_id=r.pk)
            for r in lists
        ] + [Force(name, NO_ROSTER, player_id=pk) for pk, name in names.items()]
        self.forces = {_key(f): f for f in sorted(forces, key=lambda f: f.player.casefold())}

    def _force(self, side: Side) -> Force:
        force = self.forces[self.asked.choice(side, self.forces, f"Choose who was {side.title()}.")]
        red = self.forces.get(self.asked.get("red"))
        if side == "blue" and red and red.player_id == force.player_id:
            refuse(f"{force.player} cannot play both sides.", side)
        return force

    def _glory(self, name: str) -> int:
        return self.asked.number(name, "Glory", 0, MOST_GLORY) if self.asked.get(name) else 0

    def _day(self) -> date:
        day = self.asked.day("played_on")
        if fault := day_fault(day):
            refuse(fault, "played_on")
        return day

    def _campaign(self) -> Campaign | None:
        gone = "That campaign has been archived. Choose another, or none."
        return self.campaigns.get(self.asked.choice("campaign", ("", *self.campaigns), gone))

    def _scenario(self) -> tuple[str, str]:
        """A scenario that the app knows keeps its key, so that the game joins its figures."""
        typed = self.asked.line("scenario", "Name the scenario.")
        for title, key in self.titles.items():
            if title.casefold() == typed.casefold():
                return key, title
        return f"other-{blake2b(typed.casefold().encode(), digest_size=6).hexdigest()}", typed

    def read(self) -> tuple[rules.Game, dict[str, Any]] | None:
        """The game and what it is filed under, unless there are errors."""
        asked, attempt = self.asked, self.asked.attempt
        red, blue = (attempt(self._force, side) for side in SIDES)
        totals: list[Any] = [attempt(asked.points, f"{side}_vp", -MOST_POINTS) for side in SIDES]
        totals += [attempt(self._glory, f"{side}_glory") for side in SIDES]
        named, campaign = attempt(self._scenario), attempt(self._campaign)
        result = attempt(asked.choice, "result", RESULTS, "Say how the game ended.") or ""
        notes = attempt(asked.text, "notes", "", asides.LONGEST_NOTES) or ""
        filed = {"title": attempt(asked.line, "title"), "played_on": attempt(self._day)}
        if asked.errors or not (red and blue and named):
            return None
        usual = "warband" if campaign and campaign.trench_crusade else "army"
        system = cast("System", self.systems.get(red.roster_id or blue.roster_id or 0, usual))
        setup = Setup(paper.scenario(*named, system), red, blue, in_campaign=bool(campaign))
        sheet = paper.Transcribed(*totals, *(result.split() if " " in result else ()))
        game = paper.transcribe(setup, sheet, drawn=result == "draw", notes=notes, at=writing.now())
        return game, filed | {"campaign": campaign}


def _answers_of(row: Game) -> dict[str, list[str]]:
    state = load(row).state
    values = {
        "title": row.title,
        "played_on": str(row.played_on),
        "campaign": str(row.campaign_id or ""),
        "scenario": row.scenario_title,
        "notes": asides.notes(state),
    }
    if (result := state.result) and result.how in paper.DEFEATS:
        values["result"] = f"{enemy(result.winner)} {result.how}" if result.winner else "draw"
    for side in SIDES:
        values[side] = _key(state.setup.force(side))
        # The score so far of a game that went on to paper must not pass for its result.
        if paper.is_paper(state):
            values[f"{side}_vp"] = figure(getattr(row, f"{side}_vp"))
            values[f"{side}_glory"] = str(paper.glory(state, side) or "")
    return {name: [value] for name, value in values.items()}


def _page(request: Request, shown: dict[str, list[str]], earlier: Game | None) -> HttpResponse:
    posted = request.method == "POST"
    asked = Asked(dict(request.POST.lists()) if posted else shown)
    sheet = Sheet(asked, earlier)
    origin = asked.get("origin").replace("\0", "")[:64] or secrets.token_hex(16)
    if posted and earlier and earlier.archived and not Game.objects.filter(origin=origin).exists():
        asked.errors["form"] = "That game is archived, and may have been entered again already."
    if posted and (read := sheet.read()):
        game, filed = read
        with transaction.atomic():
            row = writing.store(game, origin=origin, **filed)
            enrol(row.campaign, row)
            if earlier:
                Game.objects.filter(pk=earlier.pk).update(archived=True)
                announce(f"{GAME}{earlier.pk}")
        return redirect("history:report", row.pk)
    context = {"asked": asked, "sheet": sheet, "origin": origin, "earlier": earlier}
    context["results"] = RESULTS
    return render(request, "history/paper.html", context, status=422 if posted else 200)


@open_to(Role.REFEREE)
def enter(request: Request) -> HttpResponse:
    shown = {"played_on": [str(localdate())], "campaign": request.GET.getlist("campaign")}
    return _page(request, shown, None)


@open_to(Role.REFEREE)
@with_game
def enter_again(request: Request, row: Game) -> HttpResponse:
    """For a paper game that was entered wrongly, and for a game that was finished on paper.

    A log never changes, so the new game takes the place of the old one, which is archived.
    """
    state = load(row).state
    if state.result and not paper.is_paper(state):
        raise Http404
    return _page(request, _answers_of(row), row)
